//! Reads what stands in braces.

use crate::text::Span;

const LONGEST_CONTENT: usize = 100;

pub(super) struct Braces<'t> {
    pub(super) span: Span,
    content: &'t str,
    pub(super) is_doubled: bool,
}

impl<'t> Braces<'t> {
    /// Every `{x}`, `${x}`, `{{ x }}` and `{{{ x }}}` that is not part of a path, a word or an assignment.
    pub(super) fn all(text: &'t str) -> impl Iterator<Item = Self> {
        memchr::memchr_iter(b'{', text.as_bytes()).filter_map(|at| Self::at(text, at))
    }

    fn at(text: &'t str, at: usize) -> Option<Self> {
        let depth = text[at..].bytes().take(3).take_while(|&byte| byte == b'{').count();
        let rest = &text[at + depth..];
        let len = rest.bytes().take(LONGEST_CONTENT).position(|byte| matches!(byte, b'{' | b'}' | b'\n'))?;
        let after = rest[len..].strip_prefix(&"}}}"[..depth])?;
        let before = text[..at].strip_suffix('$').filter(|_| depth == 1).unwrap_or(&text[..at]);
        let joins = |letter: char| letter.is_alphanumeric() || "{/\\_=$".contains(letter);
        (!before.ends_with(joins) && !after.starts_with(joins)).then(|| Self {
            span: before.len()..text.len() - after.len(),
            content: &rest[..len],
            is_doubled: depth > 1,
        })
    }

    /// Double braces may also hold spaces, a call or a filter, as in `{{ now() | date }}`.
    pub(super) fn name(&self) -> Option<&'t str> {
        let name = match self.is_doubled {
            true => self.content.split(['|', '(']).next()?.trim().trim_start_matches(['$', '.']),
            false => self.content,
        };
        let is_part = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '.');
        (name.starts_with(char::is_alphabetic) && name.chars().all(is_part)).then_some(name)
    }

    /// Such as `{one short sentence}`, which only a reader can fill in.
    pub(super) fn is_blank_for_reader(&self) -> bool {
        let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic);
        !self.is_doubled && self.content.contains(' ') && self.content.split(' ').all(is_word)
    }
}
