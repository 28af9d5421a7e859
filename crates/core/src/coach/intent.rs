//! What kind of thing a prompt asks for. The thing asked for outweighs the topics around it.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::cues::{Cue, Meaning};
use super::details::{Details, is_pasted};
use crate::lang::{Class, Sentence};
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
        formatter.pad(NAMES[*self as usize].0)
    }
}

impl FromStr for Intent {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_named("intent", name, NAMES.into_iter())
    }
}

impl Intent {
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
/// How many tokens may lie between a verb and the head of its object.
const LONGEST_OBJECT: usize = 12;

/// The evidence for each intent, gathered a token at a time.
#[derive(Default)]
pub(super) struct Votes {
    /// In halves, since a word that only names the subject counts half.
    halves: [u32; NAMES.len()],
    /// The intents of the thing asked for, one bit each.
    asked: u8,
    /// The sentence and the position at which the name of that thing ends.
    asked_at: (usize, usize),
    /// The position before which a noun of this sentence is the thing asked for.
    object_end: usize,
    is_in_subject: bool,
    identifiers: u32,
    has_code: bool,
}

impl Votes {
    /// Follows the sentence's grammar. Every token comes here, in order, with its cues.
    pub(super) fn follow(&mut self, sentence: Sentence<'_>, at: usize, cues: &[&Cue]) {
        if at == 0 {
            self.is_in_subject = false;
            // Turkish puts the thing asked for last, and a prompt may open with it and have no verb.
            self.object_end = match sentence.is_inflected() {
                true => sentence.len(),
                false
                    if sentence.index == 0
                        && !sentence.is(0, Class::VERB | Class::PRONOUN | Class::AUXILIARY | Class::QUESTION) =>
                {
                    LONGEST_OBJECT
                }
                false => 0,
            };
        }
        let products = cues.iter().filter_map(|cue| match cue.meaning {
            Meaning::Product(intent) => Some((1 << intent as u8, at + cue.len)),
            _ => None,
        });
        let product = products.reduce(|(all, end), (bit, _)| (all | bit, end));
        let is_open = self.asked == 0 || (self.asked_at.0 == sentence.index && self.asked_at.1 <= at);
        if let Some((intents, end)) = product.filter(|_| is_open && at < self.object_end) {
            (self.asked, self.asked_at) = (intents, (sentence.index, end));
        } else if !sentence.is_inflected() {
            self.follow_english(sentence, at);
        }
        self.weigh_protected(sentence, at);
    }

    /// An answer names a programming language.
    pub(super) fn add_code_language(&mut self) {
        self.add(Intent::Coding, LANGUAGE_AS_MEANS);
    }

    fn follow_english(&mut self, sentence: Sentence<'_>, at: usize) {
        let key = sentence.key(at);
        let takes_product = sentence.is(at, Class::PRODUCING | Class::DELEGABLE)
            || matches!(key, "tell" | "draw" | "conduct" | "construct");
        if self.asked == 0 && takes_product {
            self.object_end = at + LONGEST_OBJECT;
        } else if sentence.is(at, Class::PREPOSITION | Class::SUBORDINATOR | Class::QUESTION | Class::AUXILIARY)
            || (self.asked != 0 && (sentence.is(at, Class::FUNCTION) || key == "," || key.ends_with("ing")))
        {
            // "A series of stories" asks for stories.
            if key != "of" || self.asked != 0 {
                self.object_end = 0;
            }
            self.is_in_subject |= self.asked != 0 && key == "about";
        }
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

    /// Counts a cue, which the caller gives only once however often it is repeated.
    pub(super) fn weigh(&mut self, sentence: Sentence<'_>, at: usize, cue: &Cue) {
        match cue.meaning {
            Meaning::Topic(intent, weight) => self.add(intent, weight),
            Meaning::Product(intent) => self.add(intent, MENTIONED_PRODUCT),
            Meaning::Detail(Details::LANGUAGE)
                if matches!(sentence.key(at.wrapping_sub(1)), "using" | "in" | "with")
                    && !self.is_in_subject
                    && sentence.key(at) != "html" =>
            {
                self.add(Intent::Coding, LANGUAGE_AS_MEANS);
            }
            Meaning::Detail(_) => {}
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

    pub(super) fn winner(&self) -> Intent {
        let halves = |intent: Intent| {
            self.halves[intent as usize].saturating_add(2 * ASKED_PRODUCT * u32::from(self.names_product(intent)))
        };
        let best = NAMES.into_iter().map(|(_, intent)| intent).rev().max_by_key(|&intent| halves(intent));
        best.filter(|&intent| halves(intent) >= 2 * LEAST_WEIGHT).unwrap_or(Intent::General)
    }
}

/// JSON has the braces of code, but no statements.
fn is_program(pasted: &str) -> bool {
    pasted.contains(['=', ';', '(']) && super::complexity::code_hits(pasted) > 1
}
