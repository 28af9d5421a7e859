//! How a string is quoted, and so how text must be written inside it.

use super::Escapes;

#[derive(Clone, Copy)]
pub(in crate::embedded) struct Quoting {
    /// What ends the string. It is empty for one without quotes.
    pub(in crate::embedded) quote: &'static str,
    pub(in crate::embedded) escapes: Escapes,
    pub(in crate::embedded) lines: Lines,
    pub(in crate::embedded) holes: Holes,
    /// A quote is written twice to stand for itself.
    pub(in crate::embedded) doubles_quote: bool,
    /// What else would end the string.
    pub(in crate::embedded) forbidden: &'static [&'static str],
}

/// What a line break in the file means.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::embedded) enum Lines {
    /// There can be none.
    One,
    /// A line break. The indentation that all lines share is a margin.
    Indented,
    /// A line break, and no more.
    Kept,
    /// A space, as in YAML.
    Folded,
    /// The same, in a block, where a blank line can be written for a line break.
    FoldedBlock,
}

/// How a value is interpolated.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::embedded) enum Holes {
    None,
    Braces,
    Dollar,
}

const QUOTES: [&str; 5] = ["\"\"\"", "'''", "\"", "'", "`"];

impl Quoting {
    pub(in crate::embedded) const fn new(quote: &'static str, escapes: Escapes, lines: Lines) -> Self {
        Self { quote, escapes, lines, holes: Holes::None, doubles_quote: false, forbidden: &[] }
    }

    /// The quote that `text` starts with.
    pub(in crate::embedded) fn opening(text: &str) -> Option<&'static str> {
        QUOTES.into_iter().find(|quote| text.starts_with(quote))
    }

    pub(super) fn folds(self) -> bool {
        matches!(self.lines, Lines::Folded | Lines::FoldedBlock)
    }

    /// Adds a character, unless it cannot be written. Line breaks that need no escape are the caller's.
    pub(super) fn write(self, character: char, source: &mut String) -> Option<()> {
        let is_quote = self.quote.starts_with(character) && (self.quote.len() == 1 || source.ends_with(character));
        match character {
            _ if is_quote && self.doubles_quote => source.extend([character; 2]),
            '{' | '}' if self.holes == Holes::Braces => source.extend([character; 2]),
            '{' if self.holes == Holes::Dollar && source.ends_with('$') => *source += &self.escapes.write('{')?,
            '\\' if self.escapes != Escapes::None => *source += &self.escapes.write('\\')?,
            '\t' if self.lines == Lines::Indented || self.lines == Lines::Kept => source.push('\t'),
            _ if is_quote || character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}') => {
                *source += &self.escapes.write(character)?;
            }
            _ => source.push(character),
        }
        (!self.forbidden.iter().any(|forbidden| source.ends_with(forbidden))).then_some(())
    }

    /// Whether two pieces of the file mean something else once they touch.
    pub(super) fn fuses(self, left: &str, right: &str) -> bool {
        let crosses =
            |whole: &str| (1..whole.len()).any(|at| left.ends_with(&whole[..at]) && right.starts_with(&whole[at..]));
        let is_digit = |character: char| character.is_ascii_digit();
        let is_open_escape = left.trim_end_matches(is_digit).ends_with('\\')
            && (self.escapes == Escapes::Raw
                || (self.escapes == Escapes::Python && left.ends_with('\\'))
                || (self.escapes != Escapes::None && right.starts_with(is_digit)));
        is_open_escape
            || crosses(self.quote)
            || (self.holes == Holes::Dollar && crosses("${"))
            || self.forbidden.iter().copied().any(crosses)
    }
}
