//! The questions that rules ask of one word, each answered by its language's grammar.

use std::ops::Range;

use super::{Class, Language, Match, Sentence, Table, tr};
use crate::text::{capitalize, is_capitalized, is_program, is_shouted};

/// What a word's endings say, in a language that puts its grammar there.
#[derive(Debug, Clone, Default)]
pub(crate) struct Inflection {
    /// A key, equal for the forms of one word. Empty for a word that only negates.
    pub(crate) stem: String,
    /// Lower case with its diacritics. A polite plural command is spelled as the plain one.
    pub(crate) spelling: String,
    pub(crate) is_negated: bool,
    /// The negation is a matter of form: "silmeden önce" is "before deleting".
    pub(crate) is_idiom: bool,
    /// A negated command.
    pub(crate) is_ban: bool,
    /// A value of `markers.tsv`: "required" or "optional".
    pub(crate) modality: Option<&'static str>,
    pub(crate) is_condition: bool,
}

impl<'d> Sentence<'d> {
    /// Whether the language puts negation, modality and conditions into the endings of words.
    pub(crate) fn is_inflected(self) -> bool {
        self.language() == Some(Language::Turkish)
    }

    pub(crate) fn inflection(self, at: usize) -> Inflection {
        if self.is_inflected() {
            return tr::inflection(self, at);
        }
        Inflection { stem: self.key(at).to_owned(), spelling: self.text(at).to_lowercase(), ..Inflection::default() }
    }

    /// The phrase of `markers.tsv` at a position, in the sense that it has here.
    pub(crate) fn marker(self, at: usize) -> Option<Match> {
        if self.is_inflected() { tr::marker(self, at) } else { self.phrase(at, Table::Markers) }
    }

    /// Whether the marker from `at` to `end` bounds a number, as "under" and "up to" need not.
    pub(crate) fn bounds_number(self, at: usize, end: usize) -> bool {
        if self.is_inflected() {
            return tr::bounds_number(self, at, end);
        }
        self.key(at) == "at"
            || (at.saturating_sub(2)..end + 2).any(|near| self.is_number(near) && (near > at || self.key(at) == "or"))
    }

    pub(crate) fn number_word(self, at: usize) -> Option<Match> {
        if self.is_inflected() { tr::number_word(self, at) } else { self.phrase(at, Table::Numbers) }
    }

    /// The noun of a table at a position, and the key of any endings that it has.
    pub(crate) fn noun(self, at: usize, table: Table) -> Option<(Match, &'d str)> {
        if self.is_inflected() { tr::noun(self, at, table) } else { Some((self.phrase(at, table)?, "")) }
    }

    pub(crate) fn unit(self, at: usize) -> Option<(Match, &'d str)> {
        self.noun(at, Table::Units)
    }

    /// Whether the word negates, by itself or through an ending.
    pub(crate) fn is_negated(self, at: usize) -> bool {
        self.is(at, Class::NEGATION) || (self.is_inflected() && self.is_word(at) && self.inflection(at).is_negated)
    }

    /// The first of two capitalised words in running text, as in "Ahmet Yılmaz için". A title such as "Test Paketi"
    /// ends in a possessive or is set off by a mark.
    pub(crate) fn starts_full_name(self, at: usize) -> bool {
        let is_part = |at: usize| {
            self.is_word(at)
                && is_capitalized(self.text(at))
                && !is_shouted(self.text(at))
                && !self.is(at, Class::all().difference(Class::NOUN | Class::ACCENTED))
                && !Language::English.class(self.key(at)).intersects(Class::all())
        };
        let is_running =
            || self.text(at + 2).starts_with(char::is_lowercase) || self.text(at + 1).contains(['\'', '’']);
        self.is_inflected()
            && is_part(at)
            && is_part(at + 1)
            && is_running()
            && !self.key(at + 1).split('\'').next().is_some_and(|name| name.ends_with(['i', 'u']))
    }

    /// Whether a known thing is meant: "the table", "tabloyu".
    pub(crate) fn is_definite(self, at: usize) -> bool {
        if self.is_inflected() { tr::is_definite(self.key(at)) } else { self.key(at.wrapping_sub(1)) == "the" }
    }

    /// Whether the word says that something is left out: "without", "kullanmadan".
    pub(crate) fn leaves_out(self, at: usize) -> bool {
        if self.is_inflected() {
            return tr::is_omission(self.key(at)) && self.is_negated(at) && !self.inflection(at).is_idiom;
        }
        self.key(at) == "without"
    }

    /// Whether the word says how a thing is to be done: "by", "kullanarak".
    pub(crate) fn states_means(self, at: usize) -> bool {
        self.signals(at, "means") || (self.is_inflected() && tr::is_manner(self.key(at)))
    }

    /// Whether the word says what must or should be, and not what the writer has to do.
    pub(crate) fn binds(self, at: usize) -> bool {
        if self.is_inflected() {
            return tr::binds(self, at);
        }
        self.marker(at).is_some_and(|marker| matches!(marker.value, "modality:required" | "modality:advised"))
            && !matches!(self.key(at.wrapping_sub(1)), "i" | "we")
    }

    /// The positions of the nearest words that can govern a noun: before it in English, after it in Turkish.
    pub(crate) fn governors(self, at: usize, reach: usize) -> Range<usize> {
        if self.is_inflected() { at + 1..at + 1 + reach } else { at.saturating_sub(reach)..at }
    }

    /// The word's first letter as it opens a sentence: a capital, unless the word is a name from code.
    pub(crate) fn capital(self, at: usize) -> String {
        let initial = String::from_iter(self.text(at).chars().next());
        let is_code = is_program(self.key(at))
            || (self.text(at).is_ascii() && self.signals(at + 1, "code-noun") && !self.is(at, Class::FUNCTION));
        if is_code {
            initial
        } else if self.is_inflected() {
            tr::capital(self, at)
        } else {
            capitalize(&initial)
        }
    }
}
