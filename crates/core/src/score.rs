//! The specificity score. It reads the user's own words only, so placeholders, empty headings and padding earn nothing.

use std::cell::LazyCell;
use std::fmt;
use std::ops::Range;

use serde::Serialize;

use crate::analysis::{Document, Sentence};
use crate::lang::{Class, Marker, Sign, Table, Unit};
use crate::text::{BlockKind, Protection, TokenKind, excerpt, is_shouted};

/// How specific a prompt is, from 0 to 100.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Score {
    /// The sum of the dimensions' points.
    pub total: u8,
    /// The total in a word.
    pub band: Band,
    /// What the total is made of.
    pub dimensions: Vec<Dimension>,
}

/// A range of totals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Band {
    /// Under 30.
    Low,
    /// From 30 to 69.
    Medium,
    /// 70 and up.
    High,
}

impl fmt::Display for Band {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        })
    }
}

/// One thing that a specific prompt has.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Dimension {
    /// Such as `goal_verb`.
    pub name: &'static str,
    /// What the prompt earned.
    pub points: u8,
    /// What it could earn.
    pub max: u8,
    /// The words that earned the points.
    pub evidence: Option<String>,
    /// What would earn them.
    pub hint: Option<&'static str>,
}

/// Finds the tokens that earn a dimension.
type Evidence = fn(Sentence<'_>) -> Option<Range<usize>>;

const DIMENSIONS: [(&str, u8, Evidence, &str); 7] = [
    ("goal_verb", 20, goal_verb, "say what to do with a verb, such as add, fix or explain"),
    ("concrete_entities", 15, concrete_entity, "name the files, functions or identifiers involved"),
    ("success_criterion", 15, success_criterion, "say how to tell that it is done, such as \"the tests must pass\""),
    ("output_format", 15, output_format, "name the form or length of the answer"),
    ("constraints", 10, constraint, "state a limit, such as \"use only the standard library\""),
    ("do_not_instructions", 10, ban, "say what must not happen"),
    ("code_references", 15, code_reference, "point to the code, such as `src/auth.ts:42-90`"),
];

impl Score {
    pub(crate) fn of(document: &Document<'_>) -> Self {
        let mut dimensions =
            DIMENSIONS.map(|(name, max, _, hint)| Dimension { name, points: 0, max, evidence: None, hint: Some(hint) });
        for sentence in document.sentences().filter(|&sentence| is_filled_in(sentence)) {
            for (dimension, (_, _, find, _)) in dimensions.iter_mut().zip(&DIMENSIONS) {
                if let Some(tokens) = dimension.evidence.is_none().then(|| find(sentence)).flatten() {
                    (dimension.points, dimension.hint) = (dimension.max, None);
                    dimension.evidence = Some(excerpt(sentence.source_of(tokens)));
                }
            }
        }
        let total = dimensions.iter().map(|dimension| dimension.points).sum();
        let band = match total {
            ..30 => Band::Low,
            30..70 => Band::Medium,
            _ => Band::High,
        };
        Self { total, band, dimensions: dimensions.into() }
    }
}

/// Whether the sentence says something, as a heading, an empty label or a blank form does not.
pub(crate) fn is_filled_in(sentence: Sentence<'_>) -> bool {
    sentence.block().kind != BlockKind::Heading && !is_empty_label(sentence) && !is_unfilled(sentence)
}

/// A label with nothing after it but a placeholder or the next label.
fn is_empty_label(sentence: Sentence<'_>) -> bool {
    let is_blank = |next: Sentence<'_>| {
        let is_placeholder = |at: usize| {
            next.kind(at) == Some(TokenKind::Punctuation)
                || matches!(next.protection(at), Some(Protection::Tag | Protection::Template))
                || next.signals(at, Sign::Placeholder)
        };
        next.is_label() || next.block().kind == BlockKind::Heading || (0..next.len()).all(is_placeholder)
    };
    sentence.is_label() && sentence.next().is_none_or(is_blank)
}

/// A frame whose blank was never filled in: "Do not <thing>", "Return as TODO". A `{variable}` is filled by a program.
fn is_unfilled(sentence: Sentence<'_>) -> bool {
    let last = sentence.body_len().wrapping_sub(1);
    let is_blank = sentence.protection(last) == Some(Protection::Tag)
        || (sentence.protection(last) == Some(Protection::Template) && sentence.text(last).starts_with('['))
        || (sentence.signals(last, Sign::Placeholder) && is_shouted(sentence.text(last)));
    is_blank && sentence.body_len() <= 4
}

fn goal_verb(sentence: Sentence<'_>) -> Option<Range<usize>> {
    sentence.goal_verb().map(|verb| verb..verb + 1)
}

fn concrete_entity(sentence: Sentence<'_>) -> Option<Range<usize>> {
    let may_name_type = has_hump(sentence.source_of(0..sentence.len()));
    let is_entity = |&at: &usize| match sentence.protection(at) {
        Some(Protection::Path | Protection::Identifier | Protection::Url) => !sentence.text(at).starts_with('$'),
        Some(Protection::Code) => !sentence.block().is_protected() && !is_placeholder_code(sentence.text(at)),
        Some(_) => false,
        None => may_name_type && has_hump(sentence.text(at)) && sentence.phrase(at, Table::CodeLanguages).is_none(),
    };
    (0..sentence.len()).find(is_entity).map(|at| at..at + 1)
}

/// As in "userId". Without an early exit, many bytes are tested at once.
fn has_hump(text: &str) -> bool {
    let pairs = text.as_bytes().iter().zip(text.as_bytes().get(1..).unwrap_or_default());
    pairs.fold(false, |found, (first, second)| found | (first.is_ascii_lowercase() & second.is_ascii_uppercase()))
}

fn is_placeholder_code(code: &str) -> bool {
    let inside = code.trim_matches(['`', '~', ' ', '\n', '\r']);
    !inside.contains(char::is_alphanumeric)
        || (inside.starts_with(['<', '{', '[', '$']) && inside.ends_with(['>', '}', ']']) && !inside.contains('\n'))
}

fn success_criterion(sentence: Sentence<'_>) -> Option<Range<usize>> {
    // "Should load in under 200 ms" can be measured; "should be under 200 words" is a format.
    let is_measured = || {
        let is_measure = |at: usize| matches!(unit(sentence, at), Some(Unit::Ms | Unit::Percent));
        sentence.grammar().is_binding(*sentence)
            && (1..sentence.len()).any(|at| sentence.is_number(at - 1) && is_measure(at))
    };
    (sentence.has_sign(Sign::Success) || is_measured()).then_some(0..sentence.len())
}

fn output_format(sentence: Sentence<'_>) -> Option<Range<usize>> {
    let names_format = |at: usize| {
        // "As a table" asks for one; "drop the users table" does not.
        let asks_for = |near: usize| {
            sentence.signals(near, Sign::FormOf) || sentence.is(near, Class::OUTPUT_VERB | Class::PRODUCING)
        };
        sentence.is(at, Class::FORMAT)
            && !sentence.is_definite(at)
            && (sentence.grammar().governors(at, 3).any(asks_for) || sentence.key(at + 1) == ":")
    };
    // The "2." of "2. madde" is an ordinal.
    let sets_length = |at: usize| {
        sentence.is(at, Class::LENGTH)
            && sentence.key(at.wrapping_sub(1)) != "."
            && (at.saturating_sub(2)..at).any(|before| sentence.is_number(before))
    };
    let is_named = sentence.has(Class::FORMAT | Class::LENGTH)
        && (0..sentence.len()).any(|at| names_format(at) || sets_length(at));
    let instructs = || !sentence.is_question() || sentence.command_verb().is_some();
    ((is_named || sentence.has_sign(Sign::Format)) && instructs()).then_some(0..sentence.len())
}

fn constraint(sentence: Sentence<'_>) -> Option<Range<usize>> {
    let is_command = LazyCell::new(|| sentence.command_verb().is_some());
    let grammar = sentence.grammar();
    let limits_at = |at: usize| match sentence.marker(at).map(|marker| marker.value) {
        Some(Marker::Only | Marker::Except) => *is_command && !sentence.is_courtesy(at),
        Some(marker) if marker.is_bound() => sentence.bound(at).is_some(),
        _ => false,
    };
    let limits =
        sentence.starts_of(Table::Markers).any(limits_at) || (grammar.is_binding(*sentence) && !sentence.is_question());
    let holds_back = || (sentence.has_sign(Sign::Limit) || grammar.leaves_out(*sentence)) && *is_command;
    (limits || holds_back()).then_some(0..sentence.len())
}

fn ban(sentence: Sentence<'_>) -> Option<Range<usize>> {
    let heads_list = sentence.is_label() && sentence.has(Class::NEGATION);
    (sentence.forbids() || heads_list).then_some(0..sentence.len())
}

fn code_reference(sentence: Sentence<'_>) -> Option<Range<usize>> {
    let has_line = |text: &str| text.as_bytes().windows(2).any(|pair| pair[0] == b':' && pair[1].is_ascii_digit());
    // "Line 42", "42. satırda".
    let names_line = |at: usize| {
        let is_digits = |at: usize| sentence.kind(at) == Some(TokenKind::Number);
        (is_digits(at + 1) || (is_digits(at.wrapping_sub(2)) && sentence.key(at - 1) == "."))
            && unit(sentence, at) == Some(Unit::Line)
    };
    let is_reference = |&at: &usize| match sentence.protection(at) {
        // A lone name in backticks has earned its points as an entity.
        Some(Protection::Code | Protection::Fence) => {
            !is_placeholder_code(sentence.text(at))
                && sentence.text(at).contains(|c: char| c.is_whitespace() || "(/:=".contains(c))
        }
        Some(Protection::Path) => has_line(sentence.text(at)) || sentence.text(at).contains('/'),
        Some(Protection::Identifier) => sentence.text(at).ends_with(')'),
        _ => names_line(at),
    };
    (0..sentence.len()).find(is_reference).map(|at| if sentence.is_word(at) { 0..sentence.len() } else { at..at + 1 })
}

fn unit(sentence: Sentence<'_>, at: usize) -> Option<Unit> {
    sentence.noun_role(at).map(|(unit, _)| unit.value)
}
