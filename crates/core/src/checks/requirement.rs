//! What can be required of an answer, and whether an answer meets it.

use std::mem::discriminant;

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::language;
use super::measure::{Answer, Measure, paragraphs};
use crate::message::{Joined, Message, say};
use crate::text::excerpt;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Requirement {
    Count(Measure, Bounds),
    /// A bare one may not even stand in a fence.
    Json {
        keys: Vec<String>,
        is_bare: bool,
    },
    OnlyCodeBlock,
    Label {
        options: Vec<String>,
        is_alone: bool,
    },
    Case(Case),
    Opens {
        options: Vec<String>,
        is_wanted: bool,
    },
    Ends {
        options: Vec<String>,
        is_wanted: bool,
    },
    /// Without a number, it is the last paragraph.
    ParagraphOpens {
        number: Option<usize>,
        options: Vec<String>,
    },
    Quoted,
    Repeats(String),
    Postscript {
        is_second: bool,
    },
    /// By its English name.
    Language(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Case {
    Upper,
    Lower,
}

/// Both ends count.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub(super) least: usize,
    pub(super) most: usize,
}

impl Bounds {
    pub(super) const NONE: Self = Self { least: 0, most: 0 };
    pub(super) const SOME: Self = Self { least: 1, most: usize::MAX };

    /// What is left when this is forbidden, if that is one range.
    pub(super) fn opposite(self) -> Option<Self> {
        match (self.least, self.most) {
            (0, most) => Some(Self { least: most.checked_add(1)?, most: usize::MAX }),
            (least, usize::MAX) => Some(Self { least: 0, most: least - 1 }),
            _ => None,
        }
    }

    fn meets(self, other: Self) -> bool {
        self.least <= other.most && other.least <= self.most
    }
}

pub(super) struct Outcome {
    pub(super) passed: bool,
    /// In our own words, since an answer may hold a secret.
    pub(super) found: Option<Message>,
}

impl Outcome {
    fn of(passed: bool) -> Self {
        Self { passed, found: None }
    }

    fn unless(fault: Option<Message>) -> Self {
        Self { passed: fault.is_none(), found: fault }
    }
}

impl Requirement {
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Count(Measure::Term(_), Bounds::NONE) => "banned-word",
            Self::Count(measure, _) => measure.kind(),
            Self::Json { .. } => "json",
            Self::OnlyCodeBlock => "code-block",
            Self::Label { .. } => "label",
            Self::Case(_) => "case",
            Self::Opens { .. } | Self::ParagraphOpens { .. } | Self::Repeats(_) => "opening",
            Self::Ends { .. } | Self::Postscript { .. } => "ending",
            Self::Quoted => "quoted",
            Self::Language(_) => "language",
        }
    }

    pub(super) fn names_words(&self) -> bool {
        match self {
            Self::Json { keys, .. } => !keys.is_empty(),
            _ => matches!(
                self,
                Self::Count(Measure::Term(_), _) | Self::Label { .. } | Self::Opens { .. } | Self::Ends { .. }
            ),
        }
    }

    pub(super) fn has_subject_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Count(one, _), Self::Count(other, _)) => one == other,
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// Whether no answer could meet both.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Count(measure, one), Self::Count(same, other)) => measure == same && !one.meets(*other),
            (Self::Opens { is_wanted: true, .. }, Self::Opens { is_wanted: true, .. })
            | (Self::Ends { is_wanted: true, .. }, Self::Ends { is_wanted: true, .. })
            | (Self::Case(_), Self::Case(_))
            | (Self::Language(_), Self::Language(_)) => self != other,
            _ => false,
        }
    }

    pub(super) fn describe(&self) -> Message {
        let quoted =
            |words: &[String], joint| Joined(words.iter().map(|word| say::quoted(excerpt(word))).collect(), joint);
        match self {
            Self::Count(measure, bounds) => measure.describe(*bounds),
            Self::Json { keys, is_bare } => {
                let form = if *is_bare { say::only_json() } else { say::json() };
                if keys.is_empty() { form } else { say::with_keys(form, quoted(keys, ", ")) }
            }
            Self::OnlyCodeBlock => say::only_code_block(),
            Self::Label { options, is_alone: true } => say::only_one_of(quoted(options, ", ")),
            Self::Label { options, .. } => say::one_of(quoted(options, ", ")),
            Self::Case(Case::Upper) => say::only_capitals(),
            Self::Case(Case::Lower) => say::only_lower_case(),
            Self::Opens { options, is_wanted: true } => say::opening(quoted(options, " or ")),
            Self::Opens { options, .. } => say::no_opening(quoted(options, " or ")),
            Self::Ends { options, is_wanted: true } => say::ending(quoted(options, " or ")),
            Self::Ends { options, .. } => say::no_ending(quoted(options, " or ")),
            Self::ParagraphOpens { number: Some(number), options } => {
                say::paragraph_opening(*number, quoted(options, " or "))
            }
            Self::ParagraphOpens { options, .. } => say::last_paragraph_opening(quoted(options, " or ")),
            Self::Quoted => say::quoted_answer(),
            Self::Repeats(_) => say::repeated_request(),
            Self::Postscript { is_second: true } => say::second_postscript(),
            Self::Postscript { .. } => say::postscript(),
            Self::Language(name) => say::answer_in(say::language(*name)),
        }
    }

    /// `None` if this answer gives too little to tell.
    pub(super) fn judge(&self, answer: &Answer<'_>) -> Option<Outcome> {
        let text = answer.text;
        let any =
            |options: &[String], test: &dyn Fn(&str) -> bool| options.iter().any(|option| test(&spelling(option)));
        Some(match self {
            Self::Count(measure, bounds) => {
                let miss = |&count: &usize| count.abs_diff(count.clamp(bounds.least, bounds.most));
                let nearest = measure.of(answer).into_iter().min_by_key(miss)?;
                let found = if nearest == 0 { say::found_none() } else { say::verbatim(nearest) };
                Outcome { passed: miss(&nearest) == 0, found: Some(found) }
            }
            Self::Json { keys, is_bare } => Outcome::unless(json_fault(text, keys, *is_bare)),
            Self::OnlyCodeBlock => Outcome::of(unfenced(text).is_some()),
            Self::Label { options, is_alone: true } => Outcome::of(any(options, &|option| answer.spelling() == option)),
            Self::Label { options, .. } => Outcome::of(any(options, &|option| answer.spelling().contains(option))),
            Self::Case(case) => {
                let count =
                    |is_wrong: fn(&char) -> bool| Some(text.chars().filter(is_wrong).count()).filter(|&it| it > 0);
                Outcome::unless(match case {
                    Case::Upper => count(|letter| letter.is_lowercase()).map(say::found_lower_case),
                    Case::Lower => count(|letter| letter.is_uppercase()).map(say::found_capitals),
                })
            }
            Self::Opens { options, is_wanted } => {
                Outcome::of(any(options, &|option| answer.spelling().starts_with(option)) == *is_wanted)
            }
            Self::Ends { options, is_wanted } => {
                Outcome::of(any(options, &|option| answer.spelling().ends_with(option)) == *is_wanted)
            }
            Self::ParagraphOpens { number, options } => {
                let opens = |counts_titles: bool| {
                    let mut all = paragraphs(text, counts_titles);
                    let paragraph = number.map_or_else(
                        || paragraphs(text, counts_titles).last(),
                        |number| all.nth(number.saturating_sub(1)),
                    );
                    paragraph.is_some_and(|paragraph| any(options, &|option| spelling(paragraph).starts_with(option)))
                };
                Outcome::of(opens(false) || opens(true))
            }
            Self::Quoted => {
                Outcome::of(text.chars().count() > 1 && text.starts_with(['"', '“']) && text.ends_with(['"', '”']))
            }
            Self::Repeats(request) => Outcome::of(answer.spelling().starts_with(&spelling(request))),
            Self::Postscript { is_second } => {
                let marks: &[&str] = if *is_second { &[" p p s ", " pps "] } else { &[" p s ", " ps "] };
                Outcome::of(marks.iter().any(|mark| answer.spelling().contains(mark)))
            }
            Self::Language(name) => Outcome::unless(language::other_than(name, text)?.map(say::language)),
        })
    }
}

/// A text's words, each between spaces, so that case and punctuation do not count. A text of marks stays itself.
pub(super) fn spelling(text: &str) -> String {
    // Accents do count, as "oldu" is not "öldü". A capital I may stand for either small one, so those are one letter.
    let folded = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => text
            .nfc()
            .map(|c| {
                if matches!(c, 'İ' | 'ı') {
                    'i'
                } else if c == '’' {
                    '\''
                } else {
                    c
                }
            })
            .flat_map(char::to_lowercase)
            .collect(),
    };
    let mut spelling = String::with_capacity(folded.len() + 2);
    spelling.push(' ');
    for word in folded
        .split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() || "“”‘«»—–…".contains(c))
        .filter(|word| !word.is_empty())
    {
        spelling.push_str(word);
        spelling.push(' ');
    }
    if spelling.len() == 1 { text.trim().to_owned() } else { spelling }
}

/// What is inside, if the text is one fenced block.
fn unfenced(text: &str) -> Option<&str> {
    let (_, inside) = text.strip_prefix("```")?.split_once('\n')?;
    inside.strip_suffix("```").filter(|inside| !inside.contains("\n```"))
}

fn json_fault(text: &str, keys: &[String], is_bare: bool) -> Option<Message> {
    let fenced = unfenced(text);
    let Ok(value) = serde_json::from_str::<Value>(fenced.unwrap_or(text)) else {
        return Some(say::found_other_text());
    };
    if is_bare && fenced.is_some() {
        return Some(say::found_in_code_block());
    }
    let missing = keys.iter().filter(|key| !has_key(&value, key)).count();
    (missing > 0).then(|| say::found_missing_keys(missing))
}

/// At any depth, since a prompt seldom says at which. An empty list has no item that could lack it.
fn has_key(value: &Value, key: &str) -> bool {
    match value {
        Value::Object(members) => {
            let is_filled = |inner: &&Value| inner.as_array().is_none_or(|items| !items.is_empty());
            members.contains_key(key) || members.values().filter(is_filled).any(|inner| has_key(inner, key))
        }
        Value::Array(items) => items.iter().all(|item| has_key(item, key)),
        _ => false,
    }
}
