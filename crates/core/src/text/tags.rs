//! XML-like tags. Some wrap instructions, which stay prose; any other element is data.

use rustc_hash::FxHashMap;

use super::breaks::{self, Break};
use super::key_of;

/// Longer than any real tag; bounds the search for `>`.
const LONGEST_TAG: usize = 400;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Tag<'t> {
    pub(crate) name: &'t str,
    pub(crate) closes: bool,
    pub(crate) len: usize,
}

impl<'t> Tag<'t> {
    /// The tag that `text` starts with.
    pub(crate) fn at(text: &'t str) -> Option<Self> {
        let inside = text.strip_prefix('<')?;
        let (closes, inside) = inside.strip_prefix('/').map_or((false, inside), |rest| (true, rest));
        if !inside.starts_with(char::is_alphabetic) {
            return None;
        }
        let window = &text.as_bytes()[1..text.len().min(LONGEST_TAG)];
        let end = memchr::memchr3(b'>', b'<', b'\n', window).filter(|&at| window[at] == b'>')?;
        let name_len = inside.find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | ':' | '.'))?;
        Some(Self { name: &inside[..name_len], closes, len: end + 2 })
    }

    /// Judged by the last part of the name: `output_rules` holds rules, `task_example` an example.
    pub(crate) fn holds_instructions(&self) -> bool {
        let head = self.name.rsplit(['_', '-']).next().unwrap_or_default();
        let head = key_of(head.trim_end_matches(|c: char| c.is_ascii_digit()));
        [&*head, head.trim_end_matches('s')].into_iter().any(|name| breaks::of(name) == Some(Break::InstructionTag))
    }

    pub(crate) fn gives_form(&self) -> bool {
        self.name.split(['_', '-']).all(|word| breaks::of(&key_of(word)) == Some(Break::FormTag))
    }
}

/// The length of the `<!-- hone: ... -->` comment that `text` starts with, and its words after the colon.
pub(crate) fn directive_at(text: &str) -> Option<(usize, &str)> {
    let (name, rest) = text.strip_prefix("<!--")?.trim_start().split_at_checked("hone".len())?;
    // The colon is easily forgotten, but "hone your skills" is no directive.
    let has_action = || [" disable", " enable"].iter().any(|action| rest.starts_with(action));
    let rest = rest.strip_prefix(':').or_else(|| has_action().then_some(rest))?;
    let window = &rest.as_bytes()[..rest.len().min(LONGEST_TAG)];
    let len = name.eq_ignore_ascii_case("hone").then(|| memchr::memmem::find(window, b"-->"))??;
    (!rest[..len].contains("<!--")).then(|| (text.len() - rest.len() + len + "-->".len(), &rest[..len]))
}

/// `{% else %}` or `{{#if a}}`, as opposed to a variable.
pub(crate) fn is_template_control(template: &str) -> bool {
    let inside = template.trim_start_matches(['{', '[', '-', '~', ' ']);
    let word = inside.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
    inside.starts_with(['%', '#', '/', '^', ':'])
        || ["if", "else", "elif", "elseif", "end", "endif"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// Where each element ends, indexed once so that unclosed tags cost no search.
pub(super) struct ClosingTags<'t> {
    ends: FxHashMap<&'t str, Vec<usize>>,
    elements: Elements,
}

/// Which elements are read as prose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Elements {
    Instructions,
    /// Also those that give the answer's form, which may be a pattern and so must not be rewritten.
    Forms,
    All,
}

impl<'t> ClosingTags<'t> {
    pub(super) fn index(text: &'t str, elements: Elements) -> Self {
        let mut ends: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for start in memchr::memchr_iter(b'<', text.as_bytes()).filter(|&at| text[at..].starts_with("</")) {
            if let Some(tag) = Tag::at(&text[start..]) {
                ends.entry(tag.name).or_default().push(start + tag.len);
            }
        }
        Self { ends, elements }
    }

    pub(super) fn holds_prose(&self, tag: Tag<'_>) -> bool {
        let is_opened = self.elements == Elements::All || (self.elements == Elements::Forms && tag.gives_form());
        tag.holds_instructions() || (is_opened && self.ends.contains_key(tag.name))
    }

    /// The end of the data element that `tag`, standing at `start`, opens.
    pub(super) fn end_of_data(&self, tag: Tag<'_>, start: usize) -> Option<usize> {
        let ends = self.ends.get(tag.name).filter(|_| !tag.closes && !self.holds_prose(tag))?;
        ends.get(ends.partition_point(|&end| end <= start)).copied()
    }
}
