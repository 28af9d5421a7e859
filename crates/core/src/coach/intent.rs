//! What kind of thing a prompt asks for. The thing asked for outweighs the topics around it.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::clues::{Clue, Meaning};
use super::details::{Details, is_pasted};
use crate::analysis::Sentence;
use crate::lang::{Class, Sign};
use crate::name::{UnknownName, find_named};
use crate::text::Protection;

/// What kind of thing a prompt asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Intent {
    /// Code, or help with it.
    Coding,
    /// A text.
    Writing,
    /// A picture.
    Image,
    /// A moving picture.
    Video,
    /// Music, sound or speech.
    Audio,
    /// What others have found.
    Research,
    /// Conclusions from data.
    Analysis,
    /// Anything else.
    General,
}

/// In the order of the variants, which also breaks ties.
const NAMES: [(&str, Intent); 8] = [
    ("coding", Intent::Coding),
    ("writing", Intent::Writing),
    ("image", Intent::Image),
    ("video", Intent::Video),
    ("audio", Intent::Audio),
    ("research", Intent::Research),
    ("analysis", Intent::Analysis),
    ("general", Intent::General),
];

impl fmt::Display for Intent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Intent {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_named("intent", name, NAMES.into_iter())
    }
}

impl Intent {
    pub(super) const ALL: [Self; NAMES.len()] = [
        Self::Coding,
        Self::Writing,
        Self::Image,
        Self::Video,
        Self::Audio,
        Self::Research,
        Self::Analysis,
        Self::General,
    ];

    pub(super) fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// What a prompt of this kind should settle.
    pub(super) fn needs(self) -> Details {
        match self {
            Self::Coding => Details::LANGUAGE | Details::RUNTIME | Details::INPUT_SHAPE | Details::EXPECTED_OUTPUT,
            Self::Writing => Details::LENGTH | Details::TONE | Details::AUDIENCE | Details::FORMAT,
            Self::Image => Details::ASPECT_RATIO | Details::STYLE | Details::LIGHTING | Details::SUBJECT,
            Self::Video => Details::DURATION | Details::CAMERA | Details::MOTION | Details::SETTING,
            Self::Audio => Details::GENRE | Details::MOOD | Details::DURATION | Details::VOICE_TYPE,
            Self::Research => Details::DEPTH | Details::CITATIONS | Details::RECENCY | Details::FORMAT,
            Self::Analysis => Details::DATA_SOURCE | Details::AXES | Details::DECISION_CONTEXT,
            Self::General => Details::AUDIENCE | Details::FORMAT,
        }
    }

    pub(super) fn is_media(self) -> bool {
        matches!(self, Self::Image | Self::Video | Self::Audio)
    }
}

/// Weights are on the scale of `intents.tsv`.
const LEAST_WEIGHT: u32 = 3;
const ASKED_PRODUCT: u32 = 8;
const MENTIONED_PRODUCT: u32 = 2;
const PASTED_CODE: u32 = 6;
const LANGUAGE_AS_MEANS: u32 = 6;
/// Identifiers also name columns and settings, so only the first few count.
const MOST_IDENTIFIERS: u32 = 3;

/// The evidence for each intent, gathered a token at a time.
#[derive(Default)]
pub(super) struct Votes {
    /// In halves, since a word that only names the subject counts half.
    halves: [u32; NAMES.len()],
    /// The intents of the thing asked for, one bit each.
    asked: u8,
    /// The sentence that names that thing, and the position of its noun.
    pub(super) product: Option<(usize, usize)>,
    /// Where the subject of that thing starts in the sentence at hand.
    subject_start: Option<usize>,
    is_in_subject: bool,
    identifiers: u32,
    has_code: bool,
}

impl Votes {
    /// Finds the thing asked for among a sentence's clues, each with its position, unless an earlier one named it.
    pub(super) fn enter(&mut self, sentence: Sentence<'_>, clues: &[(usize, &Clue)]) {
        let products = || {
            clues.iter().filter_map(|&(at, clue)| match clue.meaning {
                Meaning::Product(intent) => Some((at..at + clue.len, intent)),
                _ => None,
            })
        };
        let mut nouns: Vec<_> = products().filter(|_| self.asked == 0).map(|(noun, _)| noun).collect();
        nouns.dedup_by_key(|noun| noun.start);
        let wanted = sentence.grammar().wanted(*sentence, &nouns);
        if let Some(noun) = wanted {
            self.product = Some((sentence.index, noun));
        }
        self.asked |= products()
            .filter(|(noun, _)| Some(noun.start) == wanted)
            .fold(0, |all, (_, intent)| all | 1 << intent as u8);
        let mut subjects = sentence.signs(Sign::SubjectMatter).map(|sign| sign.start);
        self.subject_start = subjects.find(|&start| self.asked != 0 && wanted.is_none_or(|noun| noun < start));
    }

    /// Every token comes here, in order.
    pub(super) fn follow(&mut self, sentence: Sentence<'_>, at: usize) {
        self.is_in_subject = self.subject_start.is_some_and(|start| start <= at);
        self.weigh_protected(sentence, at);
    }

    fn weigh_protected(&mut self, sentence: Sentence<'_>, at: usize) {
        match sentence.protection(at) {
            Some(Protection::Fence | Protection::Code | Protection::Data | Protection::Material)
                if !self.has_code && is_pasted(sentence, at) && is_program(sentence.text(at)) =>
            {
                self.has_code = true;
                self.add(Intent::Coding, PASTED_CODE);
            }
            Some(Protection::Code | Protection::Identifier) if self.identifiers < MOST_IDENTIFIERS => {
                self.identifiers += 1;
                self.add(Intent::Coding, 1 + u32::from(sentence.text(at).contains('(')));
            }
            _ => {}
        }
    }

    /// Counts a clue, which the caller gives only once however often it is repeated.
    pub(super) fn weigh(&mut self, sentence: Sentence<'_>, at: usize, clue: &Clue) {
        match clue.meaning {
            Meaning::Topic(intent, weight) => self.add(intent, weight),
            Meaning::Product(intent) => self.add(intent, MENTIONED_PRODUCT),
            Meaning::Detail(Details::LANGUAGE)
                if sentence.grammar().is_medium(*sentence, at)
                    && !self.is_in_subject
                    && !sentence.is(at, Class::FORMAT) =>
            {
                self.add(Intent::Coding, LANGUAGE_AS_MEANS);
            }
            Meaning::Detail(_) | Meaning::Field(_) => {}
        }
    }

    fn add(&mut self, intent: Intent, weight: u32) {
        let halves = &mut self.halves[intent as usize];
        *halves = halves.saturating_add(if self.is_in_subject { weight } else { 2 * weight });
    }

    /// Whether the prompt names the thing that it asks for, and that is of this kind.
    pub(super) fn names_product(&self, intent: Intent) -> bool {
        self.asked & (1 << intent as u8) != 0
    }

    pub(super) fn weight(&self, intent: Intent) -> usize {
        (self.halves(intent) / 2) as usize
    }

    fn halves(&self, intent: Intent) -> u32 {
        self.halves[intent as usize].saturating_add(2 * ASKED_PRODUCT * u32::from(self.names_product(intent)))
    }

    /// By the word lists alone.
    pub(super) fn winner(&self) -> Intent {
        let best = Intent::ALL.into_iter().rev().max_by_key(|&intent| self.halves(intent));
        best.filter(|&intent| self.halves(intent) >= 2 * LEAST_WEIGHT).unwrap_or(Intent::General)
    }
}

/// JSON has the braces of code, but no statements.
fn is_program(pasted: &str) -> bool {
    pasted.contains(['=', ';', '(']) && super::complexity::code_hits(pasted) > 1
}
