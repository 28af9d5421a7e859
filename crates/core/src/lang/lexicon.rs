//! The word lists of `data/`, packed into one table at build time.

use super::{
    Aside, Class, Demand, Feature, Language, Marker, Opener, PartOfSpeech, Product, Referring, Sign, Unit, Work,
};
use crate::text::{Packed, Run, key_bit};

/// A list of phrases: the file of that name in each language's folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Table {
    Asides,
    CodeLanguages,
    Contrasts,
    Demands,
    Features,
    Languages,
    /// The irregular forms of the dictionary.
    Lemmas,
    Markers,
    Months,
    Names,
    Numbers,
    Openers,
    Opposites,
    Ordinals,
    Products,
    References,
    Results,
    Rivals,
    Signs,
    Spellings,
    Units,
    VagueVerbs,
    VerbObjects,
    Wordy,
    Work,
}

impl Table {
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// The type of a table's values, where they are no text.
pub(crate) trait Role: Copy + PartialEq + 'static {
    const TABLE: Table;
    const ALL: &'static [Self];
}

macro_rules! roles {
    ($(#[$doc:meta])* $name:ident in $table:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl super::Role for $name {
            const TABLE: super::Table = super::Table::$table;
            const ALL: &'static [Self] = &[$(Self::$variant,)*];
        }
    };
}
pub(super) use roles;

impl Sign {
    /// Signs share bits, so a set bit only says that a look is worthwhile.
    pub(super) const fn bit(self) -> u64 {
        1 << (self as u32 % u64::BITS)
    }
}

impl Demand {
    pub(super) const fn bit(self) -> u16 {
        1 << self as u16
    }
}

pub(super) struct Phrase {
    table: Table,
    /// The keys of the words after the first, with spaces between them.
    rest: Run,
    role: u8,
    text: Run,
}

impl Phrase {
    pub(super) fn rest(&self) -> &'static str {
        LEXICON.text(self.rest)
    }

    /// A quick look, which spares comparing most phrases.
    pub(super) fn may_go_on_with(&self, next: &str) -> bool {
        LEXICON.may_start_with(self.rest, next.as_bytes().first())
    }

    pub(super) fn role<R: Role>(&self) -> R {
        R::ALL[usize::from(self.role)]
    }

    pub(super) fn text(&self) -> &'static str {
        LEXICON.text(self.text)
    }
}

/// What one language knows of a word.
pub(crate) struct Entry {
    pub(crate) class: Class,
    /// The bit of each sign, demand and table that has a phrase here.
    pub(super) signs: u64,
    pub(super) demands: u16,
    pub(super) tables: u32,
    parts: u8,
    pub(super) usual_part: Option<PartOfSpeech>,
    /// The phrases that start with the word, longest first.
    phrases: Run,
    /// How many of them have a second word, and the bits of those words.
    long_phrases: u8,
    second_words: u64,
}

impl Entry {
    pub(super) fn is_listed(&self) -> bool {
        !self.class.is_empty() | (self.tables & !(Table::Lemmas.bit() | Table::Features.bit()) != 0)
    }

    /// Whether the dictionary gives the word this part of speech.
    pub(crate) fn can_be(&self, part: PartOfSpeech) -> bool {
        self.parts & part.bit() != 0
    }

    /// The phrases of a table that may stand before the next word. Common words start dozens, and seldom one that does.
    pub(super) fn phrases(&self, table: Table, next: &str) -> impl Iterator<Item = &'static Phrase> + use<> {
        self.phrases_from(if self.second_words & key_bit(next) == 0 { self.long_phrases } else { 0 }, table)
    }

    fn alone(&self, table: Table) -> impl Iterator<Item = &'static Phrase> + use<> {
        self.phrases_from(self.long_phrases, table)
    }

    fn phrases_from(&self, first: u8, table: Table) -> impl Iterator<Item = &'static Phrase> + use<> {
        let phrases = if self.tables & table.bit() != 0 { &LEXICON.items(self.phrases)[first.into()..] } else { &[] };
        phrases.iter().filter(move |phrase| phrase.table == table)
    }

    /// The text that a table gives the word by itself.
    pub(crate) fn value(&self, table: Table) -> Option<&'static str> {
        self.alone(table).next().map(Phrase::text)
    }

    pub(crate) fn role<R: Role>(&self) -> Option<R> {
        self.alone(R::TABLE).next().map(Phrase::role)
    }

    pub(crate) fn signals(&self, sign: Sign) -> bool {
        self.alone(Table::Signs).any(|phrase| phrase.role::<Sign>() == sign)
    }
}

/// A word's entry in each language.
pub(super) type Entries = [Entry; Language::ALL.len()];

const NO_ENTRY: Entry = Entry {
    class: Class::empty(),
    signs: 0,
    demands: 0,
    tables: 0,
    parts: 0,
    usual_part: None,
    phrases: Run(0, 0),
    long_phrases: 0,
    second_words: 0,
};
pub(super) static UNKNOWN: Entries = [NO_ENTRY; Language::ALL.len()];
static LEXICON: Packed<Entries, Phrase> = include!(concat!(env!("OUT_DIR"), "/lexicon.rs"));

/// Where the lexicon keeps a word's entries.
#[derive(Clone, Copy)]
pub(super) struct Row(u16);

impl Row {
    pub(super) const NONE: Self = Self(u16::MAX);

    #[inline]
    pub(super) fn of(key: &str) -> Self {
        if key.is_empty() { Self::NONE } else { LEXICON.row(key).map_or(Self::NONE, Self) }
    }

    pub(super) fn entries(self) -> &'static Entries {
        LEXICON.values.get(usize::from(self.0)).unwrap_or(&UNKNOWN)
    }
}

impl Language {
    /// What the language knows of a word that is not in the text as such: a stem, for one.
    pub(crate) fn entry(self, key: &str) -> &'static Entry {
        &Row::of(key).entries()[self as usize]
    }

    /// What each language knows of such a word.
    pub(crate) fn entries(key: &str) -> impl Iterator<Item = &'static Entry> + use<> {
        Row::of(key).entries().iter()
    }
}
