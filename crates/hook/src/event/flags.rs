//! Groups the engine's findings into flags, one for each kind.

use prompthone_core::{Finding, Options, Rule};
use prompthone_project::settings::Settings;

/// Enough to make the point, and few enough that the flags always fit the token budget.
const MAX_WORDS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Pronoun,
    VagueReferent,
    BareImperative,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Pronoun, Self::VagueReferent, Self::BareImperative];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pronoun => "pronoun",
            Self::VagueReferent => "vague_referent",
            Self::BareImperative => "bare_imperative",
        }
    }

    pub fn rule(self) -> Rule {
        match self {
            Self::Pronoun => Rule::AmbiguousPronoun,
            Self::VagueReferent => Rule::VagueReferent,
            Self::BareImperative => Rule::BareImperative,
        }
    }
}

pub(super) struct Flag {
    pub(super) kind: Kind,
    /// In order of appearance, each once.
    pub(super) words: Vec<String>,
    pub(super) subtype: Option<&'static str>,
}

pub(super) fn raise(text: &str, settings: &Settings) -> Vec<Flag> {
    let findings = settings.run(text, find);
    Kind::ALL.into_iter().filter_map(|kind| flag(kind, &findings)).collect()
}

/// `word` as a flag would give it, if it is one that can be flagged. Such words say nothing private.
pub fn flaggable(word: &str) -> Option<String> {
    let mut options = Options::default();
    options.strict = true;
    let is_the_word = |found: &String| found.to_lowercase() == word.to_lowercase();
    // Some words are flagged only as an object, and some languages put the verb last.
    let uses = [word.to_owned(), format!("use the {word}"), format!("{word} sil")];
    uses.iter().flat_map(|text| find(text, &options)).filter_map(|finding| finding.word).find(is_the_word)
}

fn find(text: &str, options: &Options) -> Vec<Finding> {
    let mut options = options.clone();
    options.rules = Kind::ALL.map(Kind::rule).into_iter().filter(|&rule| options.rules.contains(rule)).collect();
    prompthone_core::check(text, &options).findings
}

fn flag(kind: Kind, findings: &[Finding]) -> Option<Flag> {
    let mut found = findings.iter().filter(|finding| finding.rule == kind.rule()).peekable();
    let subtype = found.peek()?.subtype;
    let most = if kind == Kind::BareImperative { 1 } else { MAX_WORDS };
    let mut words = Vec::new();
    for word in found.filter_map(|finding| finding.word.as_ref()) {
        if words.len() < most && !words.contains(word) {
            words.push(word.clone());
        }
    }
    Some(Flag { kind, words, subtype })
}
