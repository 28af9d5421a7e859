//! Splits a block into words, numbers, punctuation and protected spans.

use super::key::{is_mark, push_key};
use super::pairs::Pairs;
use super::tags::{ClosingTags, Tag, directive_at};
use super::{Block, BlockKind, SmallSpan, Span, code, literals};

/// Why a span must stay byte for byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Protection {
    Fence,
    /// Inline, indented or pasted bare; commands and logs too.
    Code,
    Url,
    Path,
    Identifier,
    Data,
    FrontMatter,
    Quotation,
    /// Template syntax, or a bracketed placeholder.
    Template,
    Tag,
    Comment,
    /// Text that the prompt hands over to be worked on.
    Material,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    Number,
    /// Marks and symbols. Emphasis marks and directives are not tokens at all.
    Punctuation,
    Protected(Protection),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    span: SmallSpan,
    /// By how many bytes its key is shorter than its spelling.
    shrinkage: u16,
}

impl Token {
    pub(super) fn protected(protection: Protection, span: Span) -> Self {
        Self { kind: TokenKind::Protected(protection), span: SmallSpan::new(span), shrinkage: 0 }
    }

    pub(crate) fn span(&self) -> Span {
        self.span.get()
    }

    /// Where its key stands in the folded text.
    pub(super) fn key_span(&self) -> Span {
        let Span { start, end } = self.span();
        start..if matches!(self.kind, TokenKind::Protected(_)) { start } else { end - usize::from(self.shrinkage) }
    }
}

/// The widest run of backticks that can open a code span.
const WIDEST_CODE_MARK: usize = 8;

pub(super) struct Tokenizer<'t> {
    text: &'t str,
    closing_tags: &'t ClosingTags<'t>,
    in_block: Pairs<'t>,
    in_text: Pairs<'t>,
    block_end: usize,
    /// The end of the last run that was found to be no literal, so that its parts are not examined again.
    plain_until: usize,
    /// The end of the last line that was examined for code after its first colon.
    line_read_until: usize,
    open_emphasis: usize,
    protected_until: usize,
    /// Room for one key, kept to spare an allocation for each word.
    key: String,
}

impl<'t> Tokenizer<'t> {
    pub(super) fn new(text: &'t str, closing_tags: &'t ClosingTags<'t>) -> Self {
        Self {
            text,
            closing_tags,
            in_block: Pairs::within(text, 0..0),
            in_text: Pairs::within(text, 0..text.len()),
            block_end: 0,
            plain_until: 0,
            line_read_until: 0,
            open_emphasis: 0,
            protected_until: 0,
            key: String::new(),
        }
    }

    /// The end of a quotation or element that ran past the block in which it opened.
    pub(super) fn protected_until(&self) -> usize {
        self.protected_until
    }

    pub(super) fn read(&mut self, block: &Block, tokens: &mut Vec<Token>, keys: &mut String) {
        if let BlockKind::Protected(protection) = block.kind {
            tokens.push(Token::protected(protection, block.span.clone()));
            return;
        }
        self.in_block = Pairs::within(self.text, block.content_start..block.span.end);
        self.block_end = block.span.end;
        self.open_emphasis = 0;
        let mut at = block.content_start;
        loop {
            at = self.read_plain_words(at, tokens);
            let Some(first) = self.text[at..self.block_end].chars().next() else { return };
            if first.is_whitespace() || first == '\u{feff}' {
                at += first.len_utf8();
            } else if let Some((len, _)) =
                (first == '<').then(|| directive_at(&self.text[at..self.block_end])).flatten()
            {
                at += len;
            } else if let Some(end) = self.emphasis_end(at, first) {
                at = end;
            } else {
                let (kind, end) = self.token(at, first);
                let is_folded = matches!(kind, TokenKind::Protected(_)) || self.text[at..end].is_ascii();
                let shrinkage = if is_folded { 0 } else { self.fold(at..end, keys) };
                tokens.push(Token { kind, span: SmallSpan::new(at..end), shrinkage });
                at = end;
            }
        }
    }

    /// Writes a word's key over its spelling, and returns the bytes left over. The rare key that is longer is not written.
    fn fold(&mut self, word: Span, keys: &mut String) -> u16 {
        self.key.clear();
        push_key(&self.text[word.clone()], &mut self.key);
        let Some(shrinkage) = word.len().checked_sub(self.key.len()) else { return 0 };
        self.key.extend(std::iter::repeat_n(' ', shrinkage));
        keys.replace_range(word, &self.key);
        shrinkage.try_into().unwrap_or(u16::MAX)
    }

    /// The common case: ordinary words with one space before each. A colon may introduce code, so none may precede.
    fn read_plain_words(&self, mut at: usize, tokens: &mut Vec<Token>) -> usize {
        let bytes = &self.text.as_bytes()[..self.block_end];
        if matches!(bytes[..at], [.., b':'] | [.., b':', b' ']) {
            return at;
        }
        while let [b' ', rest @ ..] = &bytes[at..]
            && let Some(len) = plain_word_len(rest)
        {
            tokens.push(Token { kind: TokenKind::Word, span: SmallSpan::new(at + 1..at + 1 + len), shrinkage: 0 });
            at += 1 + len;
        }
        at
    }

    fn emphasis_end(&mut self, at: usize, first: char) -> Option<usize> {
        if first != '*' {
            return None;
        }
        let (before, rest) = (&self.text[..at], &self.text[at..self.block_end]);
        if before.ends_with('*') {
            return None;
        }
        let after = rest.trim_start_matches('*');
        let end = self.block_end - after.len();
        if self.open_emphasis > 0 && closes_emphasis(before, after) {
            self.open_emphasis -= 1;
            return Some(end);
        }
        let opens = !before.ends_with(char::is_alphanumeric)
            && after.starts_with(|c: char| !c.is_whitespace() && !matches!(c, '.' | '/'))
            && self.in_block.closer_end("*", end, closes_emphasis).is_some();
        self.open_emphasis += usize::from(opens);
        opens.then_some(end)
    }

    fn token(&mut self, at: usize, first: char) -> (TokenKind, usize) {
        let rest = &self.text[at..self.block_end];
        if let Some(end) = self.code_after_colon(at) {
            return (TokenKind::Protected(Protection::Code), end);
        }
        if let Some(len) = plain_word_len(rest.as_bytes()) {
            return (TokenKind::Word, at + len);
        }
        if is_closing_mark(rest.as_bytes()) || matches!(first, '|' | '(' | ')') {
            return (TokenKind::Punctuation, at + 1);
        }
        if let Some((protection, end)) = self.enclosed(at, first).or_else(|| self.literal(at)) {
            self.protected_until = self.protected_until.max(end);
            return (TokenKind::Protected(protection), end.min(self.block_end));
        }
        let before = &self.text[..at];
        let second = &rest[first.len_utf8()..];
        let is_sign =
            matches!(first, '-' | '−') && starts_word(before) && second.starts_with(|c: char| c.is_ascii_digit());
        let is_suffix = matches!(first, '\'' | '’') && !starts_word(before) && second.starts_with(char::is_alphabetic);
        if first.is_ascii_digit() || is_sign {
            (TokenKind::Number, at + first.len_utf8() + number_len(second))
        } else if first.is_alphanumeric() || is_suffix {
            self.word(at, at + first.len_utf8() + word_len(second))
        } else if matches!(first, '.' | '!' | '?') {
            (TokenKind::Punctuation, self.block_end - rest.trim_start_matches(['.', '!', '?']).len())
        } else if matches!(first, '-' | '`') {
            (TokenKind::Punctuation, self.block_end - rest.trim_start_matches(first).len())
        } else {
            (TokenKind::Punctuation, at + first.len_utf8())
        }
    }

    /// The end of the line, if all that follows its colon is code.
    fn code_after_colon(&mut self, at: usize) -> Option<usize> {
        let follows_colon = matches!(
            self.text.as_bytes()[..at],
            [.., b':', b' ' | b'\t'] | [.., b':', b' ', b' '] | [.., b':', 0xc2, 0xa0]
        );
        if at < self.line_read_until || !follows_colon {
            return None;
        }
        let line = self.text[at..self.block_end].lines().next()?.trim_end();
        self.line_read_until = at + line.len();
        (!line.starts_with(['"', '`']) && code::is_code(line)).then_some(self.line_read_until)
    }

    fn word(&mut self, at: usize, end: usize) -> (TokenKind, usize) {
        if let Some(call_end) = self.call_end(end) {
            return (TokenKind::Protected(Protection::Identifier), call_end);
        }
        let after = &self.text[end..self.block_end];
        if end - at == 1 && after.starts_with('.') && self.plain_until > end {
            let run = &self.text[at..self.plain_until];
            if literals::is_initials(run) {
                return (TokenKind::Word, self.plain_until);
            }
        }
        // C++, C# and F# are one word each.
        let sharp = ["++", "#"].into_iter().find(|sign| end - at == 1 && after.starts_with(sign));
        (TokenKind::Word, end + sharp.map_or(0, str::len))
    }

    /// The end of an argument list that starts right at `at`. "file(s)" is no call.
    fn call_end(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..self.block_end];
        (rest.starts_with('(') && !rest.starts_with("(s)")).then(|| self.in_block.bracket_end(at)).flatten()
    }

    fn literal(&mut self, at: usize) -> Option<(Protection, usize)> {
        // The slash in "`a`/b" roots no path.
        if at < self.plain_until
            || (self.text[at..].starts_with('/')
                && self.text[..at].ends_with(|c: char| c.is_alphanumeric() || "`)\"".contains(c)))
        {
            return None;
        }
        let rest = &self.text[at..self.block_end];
        let run = literals::run(rest);
        let Some((len, protection)) = literals::at(rest, run) else {
            self.plain_until = at + run.len();
            return None;
        };
        Some(match self.call_end(at + len) {
            Some(end) => (Protection::Identifier, end),
            None => (protection, at + len),
        })
    }

    /// A protected span between two delimiters. It may end in a later block.
    fn enclosed(&mut self, at: usize, first: char) -> Option<(Protection, usize)> {
        let rest = &self.text[at..self.block_end];
        let inside = at + first.len_utf8();
        let before = &self.text[..at];
        match first {
            '`' => self.code_span_end(at).map(|end| (Protection::Code, end)),
            '"' if !before.ends_with(|c: char| c.is_ascii_digit()) => Some(self.quotation("\"", inside)),
            '“' | '”' => Some(self.quotation("”", inside)),
            '„' => Some(self.quotation("“", inside)),
            '«' => Some(self.quotation("»", inside)),
            '「' => Some(self.quotation("」", inside)),
            '\'' | '‘' if starts_word(before) => {
                let closer = if first == '‘' { "’" } else { "'" };
                let is_no_apostrophe = |_: &str, after: &str| !after.starts_with(char::is_alphanumeric);
                self.in_block.closer_end(closer, inside, is_no_apostrophe).map(|end| (Protection::Quotation, end))
            }
            '{' => self.in_block.bracket_end(at).map(|end| (Protection::Template, end)),
            '$' if rest.starts_with("${") || rest.starts_with("$(") => {
                self.in_block.bracket_end(inside).map(|end| (Protection::Template, end))
            }
            '%' if rest.starts_with("%(") => {
                let end = self.in_block.bracket_end(inside)?;
                let has_type = self.text[end..self.block_end].starts_with(|c: char| c.is_ascii_alphabetic());
                Some((Protection::Template, end + usize::from(has_type)))
            }
            '[' => {
                let end = self.in_block.bracket_end(at)?;
                Some(self.call_end(end).map_or((Protection::Template, end), |end| (Protection::Url, end)))
            }
            '<' if rest.starts_with("<!--") => {
                Some((Protection::Comment, self.in_text.closer_end("-->", inside, anywhere).unwrap_or(self.block_end)))
            }
            '<' => Tag::at(rest).map(|tag| match self.closing_tags.end_of_data(tag, at) {
                Some(end) => (Protection::Data, end),
                None => (Protection::Tag, at + tag.len),
            }),
            _ => None,
        }
    }

    fn code_span_end(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..self.block_end];
        let mark = &rest[..rest.len() - rest.trim_start_matches('`').len()];
        if mark.len() > WIDEST_CODE_MARK {
            return Some(self.block_end);
        }
        let is_whole_run = |before: &str, after: &str| !before.ends_with('`') && !after.starts_with('`');
        let inside = at + mark.len();
        // People open a fence at the end of a sentence.
        self.in_block.closer_end(mark, inside, is_whole_run).or_else(|| {
            (mark.len() >= 3).then(|| self.in_text.closer_end(mark, inside, is_whole_run).unwrap_or(self.text.len()))
        })
    }

    /// A quotation that its block does not close runs on to the next closing mark, or else to the block's end.
    fn quotation(&mut self, closer: &'static str, inside: usize) -> (Protection, usize) {
        let closes = |_: &str, after: &str| !after.starts_with(char::is_alphanumeric);
        let end = self.in_block.closer_end(closer, inside, anywhere);
        let end = end.or_else(|| self.in_text.closer_end(closer, inside, closes));
        (Protection::Quotation, end.unwrap_or(self.block_end))
    }
}

fn anywhere(_before: &str, _after: &str) -> bool {
    true
}

fn closes_emphasis(before: &str, after: &str) -> bool {
    !before.ends_with(char::is_whitespace) && !after.starts_with(char::is_alphanumeric)
}

fn starts_word(before: &str) -> bool {
    before.chars().next_back().is_none_or(|c| {
        c.is_whitespace() || matches!(c, '(' | '[' | '{' | ':' | '=' | '*' | '/' | ',' | '—' | '\u{feff}')
    })
}

/// A word that needs no search for a literal: ASCII letters before a space, a comma or a closing mark.
fn plain_word_len(bytes: &[u8]) -> Option<usize> {
    let (first, rest) = bytes.split_first()?;
    let len = 1 + rest.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
    let ends = matches!(bytes.get(len), None | Some(b' ' | b',' | b'\n' | b'\r')) || is_closing_mark(&bytes[len..]);
    (first.is_ascii_alphabetic() && ends).then_some(len)
}

fn is_closing_mark(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [b',', ..] | [b'.' | b':' | b';' | b'?' | b'!'] | [b'.' | b':' | b';' | b'?' | b'!', b' ' | b'\n', ..]
    )
}

/// Letters and digits, joined by single hyphens and apostrophes.
fn word_len(text: &str) -> usize {
    let is_part = |at: usize, c: char| {
        c.is_alphanumeric()
            || is_mark(c)
            || (matches!(c, '-' | '\'' | '’') && text[at + c.len_utf8()..].starts_with(char::is_alphanumeric))
    };
    text.char_indices().find(|&(at, c)| !is_part(at, c)).map_or(text.len(), |(at, _)| at)
}

/// Digits, joined by the single marks of decimals, versions, times, dates and ranges.
fn number_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_part = |at: usize| {
        bytes[at].is_ascii_digit()
            || (b".,:/-".contains(&bytes[at]) && bytes.get(at + 1).is_some_and(u8::is_ascii_digit))
    };
    (0..bytes.len()).find(|&at| !is_part(at)).unwrap_or(bytes.len())
}
