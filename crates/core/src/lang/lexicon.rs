//! The word lists of `data/`, which also give the reason for each row.

use super::Language;
use crate::text::{Packed, Run};

bitflags::bitflags! {
    /// What a word can be. A word may have several classes; its neighbours decide.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Class: u64 {
        const ARTICLE = 1;
        const DETERMINER = 1 << 1;
        const PRONOUN = 1 << 2;
        const ANAPHOR = 1 << 3;
        const PREPOSITION = 1 << 4;
        const CONJUNCTION = 1 << 5;
        const SUBORDINATOR = 1 << 6;
        const AUXILIARY = 1 << 7;
        const COPULA = 1 << 8;
        const QUESTION = 1 << 9;
        const NEGATION = 1 << 10;
        const CONNECTIVE = 1 << 11;
        const ADVERB = 1 << 12;
        const VERB = 1 << 13;
        const REQUEST = 1 << 14;
        const DELEGABLE = 1 << 15;
        const OUTPUT_VERB = 1 << 16;
        const PRODUCING = 1 << 17;
        const DESCRIBING_ING = 1 << 18;
        const NO_BAN = 1 << 19;
        const ABSOLUTE = 1 << 20;
        const ANSWER_SIZE = 1 << 21;
        const MENTION = 1 << 22;
        const HANDOVER = 1 << 23;
        const EXAMINING = 1 << 24;
        const MATERIAL = 1 << 25;
        const SPEAKER = 1 << 26;
        const POINTER = 1 << 27;
        const BACK_POINTER = 1 << 28;
        const SPEECH = 1 << 29;
        const SALUTATION = 1 << 30;
        const WORDING = 1 << 31;
        const FORMAT = 1 << 32;
        const LENGTH = 1 << 33;
        const FOREIGN = 1 << 34;
        const FORWARD = 1 << 35;
        const VERSE = 1 << 36;
        const FINITE = 1 << 37;
        const READER = 1 << 38;
        const MARKUP = 1 << 39;
        const REFUSING = 1 << 40;
        const PERMITTING = 1 << 41;
        const NAME = 1 << 42;
        const GENERIC = 1 << 43;
        /// Listed only so that it does not pass for shorthand.
        const CLIPPED = 1 << 44;
        const SINGLING = 1 << 45;
        const OCCASION = 1 << 46;
        const POSTPOSED = 1 << 47;
        const ROOT = 1 << 48;
        const NOUN = 1 << 49;
        const SOFTENING = 1 << 50;
        const STATIVE = 1 << 51;
        const FORBIDDABLE = 1 << 52;
        const GRADED = 1 << 53;
        const PERSONAL = 1 << 54;
        /// Its proper spelling has a diacritic. The build script sets this one.
        const ACCENTED = 1 << 55;

        /// Words of grammar, as opposed to content.
        const FUNCTION = Self::DETERMINER.bits() | Self::PRONOUN.bits() | Self::PREPOSITION.bits()
            | Self::CONJUNCTION.bits() | Self::SUBORDINATOR.bits() | Self::AUXILIARY.bits() | Self::QUESTION.bits()
            | Self::NEGATION.bits();
    }
}

/// A phrase table: the file of that name in each language's folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Table {
    Asides,
    CodeLanguages,
    Cues,
    Demands,
    Kindred,
    Languages,
    Markers,
    Names,
    Numbers,
    Openers,
    Opposites,
    Ordinals,
    Products,
    Purposes,
    References,
    Rivals,
    Scopes,
    Sections,
    Signs,
    Spellings,
    Units,
    VagueVerbs,
    VerbObjects,
    Wordy,
}

impl Table {
    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A set of tables.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tables(u32);

impl Tables {
    pub(super) fn has(self, table: Table) -> bool {
        self.0 & table.bit() != 0
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

struct Phrase {
    table: Table,
    /// The keys of the words after the first, with spaces between them.
    rest: Run,
    value: Run,
}

/// What one language knows of a word.
pub(super) struct Entry {
    pub(super) class: Class,
    /// A bit for each table that has a phrase here.
    tables: u32,
    /// The phrases that start with the word, longest first.
    phrases: Run,
}

impl Entry {
    pub(super) fn tables(&self) -> Tables {
        Tables(self.tables)
    }

    pub(super) fn is_listed(&self) -> bool {
        !self.class.is_empty() || !self.phrases.is_empty()
    }

    /// The later words and the value of each phrase of a table that starts with the word, longest first.
    pub(super) fn phrases(&self, table: Table) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let phrases = if self.tables().has(table) { LEXICON.items(self.phrases) } else { &[] };
        let own = phrases.iter().filter(move |phrase| phrase.table == table);
        own.map(|phrase| (LEXICON.text(phrase.rest), LEXICON.text(phrase.value)))
    }
}

/// A word's entries in English and in Turkish.
pub(super) type Entries = [Entry; 2];

const NO_ENTRY: Entry = Entry { class: Class::empty(), tables: 0, phrases: Run(0, 0) };
static UNKNOWN: Entries = [NO_ENTRY; 2];
static LEXICON: Packed<Entries, Phrase> = include!(concat!(env!("OUT_DIR"), "/lexicon.rs"));

pub(super) fn look_up(key: &str) -> &'static Entries {
    LEXICON.get(key).unwrap_or(&UNKNOWN)
}

impl Language {
    pub(super) fn entry(self, entries: &'static Entries) -> &'static Entry {
        match self {
            Self::English => &entries[0],
            Self::Turkish => &entries[1],
        }
    }

    /// The classes of a word that is not in the text as such: a stem, for one.
    pub(crate) fn class(self, key: &str) -> Class {
        self.entry(look_up(key)).class
    }

    /// The value that a table gives such a word.
    pub(crate) fn value(self, key: &str, table: Table) -> Option<&'static str> {
        self.entry(look_up(key)).phrases(table).find(|(rest, _)| rest.is_empty()).map(|(_, value)| value)
    }
}
