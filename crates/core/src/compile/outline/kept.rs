//! The sentences that no test may cut. Cases cannot show that a rule is useless, only that none of them needs it.

use serde::Serialize;

use crate::analysis::{Scopes, Sentence, Voice, is_fronted};
use crate::lang::{Class, Demand, Feature, Marker, Referring, Sign};
use crate::text::{BlockKind, Protection, TokenKind};

/// Why a sentence is never pruned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kept {
    /// It holds a negation, or stands under one.
    Ban,
    /// It sets a condition or an exception, or stands under one.
    Condition,
    /// It holds a number, a bound or an "only", or gives a check on the answer.
    Limit,
    /// It says "must", "should" or "always".
    Must,
    /// It holds a variable, code, a quotation or the like.
    Protected,
    /// A kept sentence builds on it.
    ReferredTo,
    /// It is an item whose label is an answer that the cases expect.
    Definition,
}

impl Kept {
    /// Whether it is a rule that a case could exercise.
    pub fn is_rule(self) -> bool {
        !matches!(self, Self::Protected | Self::ReferredTo | Self::Definition)
    }

    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ban => "ban",
            Self::Condition => "condition",
            Self::Limit => "limit",
            Self::Must => "must",
            Self::Protected => "protected",
            Self::ReferredTo => "referred-to",
            Self::Definition => "definition",
        }
    }

    pub(super) fn of(sentence: Sentence<'_>, scopes: &Scopes<'_>, gives_check: bool) -> Option<Self> {
        let place = scopes.place(sentence);
        let any = |test: &dyn Fn(usize) -> bool| (0..sentence.len()).any(test);
        let marks = |markers: &[Marker]| markers.iter().any(|&marker| sentence.has_role(marker));
        let forbids = |at: usize| {
            sentence.is_negated(at)
                || sentence.is(at, Class::NEGATION)
                || sentence.plays(at, Feature::Without)
                || sentence.signals(at, Sign::Exclusion)
        };
        let limits = |at: usize| sentence.kind(at) == Some(TokenKind::Number) || sentence.bound(at).is_some();
        let counts =
            |at: usize| sentence.number_word(at).is_some_and(|number| number.value != "1") && sentence.instructs();
        let binds = |at: usize| {
            (sentence.is_marker(at, Marker::Required) && !sentence.has_sign(Sign::Persona))
                || (sentence.plays(at, Demand::Always) && sentence.instructs())
        };
        let is_heading = |sentence: Sentence<'_>| sentence.block().kind == BlockKind::Heading;
        let is_foreign = !(sentence.is_prose() || is_heading(sentence)) || sentence.voice() == Voice::Other;
        // A heading that only names its subject sets no condition.
        let sets_case = |title: Sentence<'_>| {
            !is_heading(title) || title.has_condition() || title.has_role(Marker::If) || title.has(Class::NEGATION)
        };
        let mut titles = scopes.titles(place).filter_map(|(index, _)| sentence.document.sentence(index));
        let is_under_case = place.case != 0 && titles.next().is_some_and(sets_case);
        Some(match () {
            () if is_foreign || any(&|at| sentence.protection(at) == Some(Protection::Template)) => Self::Protected,
            () if place.is_banned || sentence.forbids() || any(&forbids) => Self::Ban,
            () if is_under_case
                || sentence.has_condition()
                || sets_case_in_other_words(sentence)
                || (is_fronted(sentence) && sentence.instructs())
                || marks(&[Marker::If, Marker::Unless, Marker::Except, Marker::Otherwise, Marker::Until]) =>
            {
                Self::Condition
            }
            () if gives_check
                || any(&limits)
                || any(&counts)
                || sentence.has_sign(Sign::Limit)
                || marks(&[Marker::Only]) =>
            {
                Self::Limit
            }
            () if place.is_absolute || (sentence.instructs() && sentence.command_verb().is_none()) || any(&binds) => {
                Self::Must
            }
            () if sentence.block().kind == BlockKind::TableRow
                || holds_marker(sentence)
                || any(&|at| sentence.protection(at).is_some()) =>
            {
                Self::Protected
            }
            () => return None,
        })
    }
}

/// "Should it fail, retry", "Escalate as soon as it fails", and both halves of "Is it late? Apologise."
fn sets_case_in_other_words(sentence: Sentence<'_>) -> bool {
    let is_inverted = sentence.is(0, Class::AUXILIARY | Class::COPULA)
        && sentence.command_verb() != Some(0)
        && (0..sentence.len()).any(|at| sentence.key(at) == ",");
    let is_answered =
        |question: Sentence<'_>| question.is_question() && question.next().is_some_and(|next| !next.starts_line());
    is_inverted
        || sentence.has_sign(Sign::Scope)
        || (sentence.instructs() && sentence.has(Class::SUBORDINATOR))
        || is_answered(sentence)
        || sentence.previous().is_some_and(is_answered)
}

/// The "a)" of a lettered list belongs to the rest of its line too.
fn holds_marker(sentence: Sentence<'_>) -> bool {
    let has_marker = sentence.starts_line() && (1..=2).any(|at| sentence.key(at) == ")");
    has_marker && sentence.next().is_some_and(|next| !next.starts_line())
}

/// "Skip step 3."
pub(super) fn names_step(sentence: Sentence<'_>) -> bool {
    sentence.has_sign(Sign::StepTitle) && (0..sentence.len()).any(|at| sentence.is_number(at))
}

/// "Never do that" and "If gold, waive it" mean nothing alone.
pub(super) fn points_back(sentence: Sentence<'_>, kept: Kept) -> bool {
    const OPENING_WORDS: usize = 4;
    let is_in_block = sentence.previous().is_some_and(|previous| previous.block_index() == sentence.block_index());
    let stands_for_it = |at: usize| match sentence.referring(at) {
        Some(Referring::Demonstrative) => sentence.is_standalone_pronoun(at),
        _ => at < OPENING_WORDS && sentence.is(at, Class::ANAPHOR),
    };
    let weighs_result = kept == Kept::Condition && sentence.previous().is_some_and(|previous| previous.instructs());
    is_in_block && (weighs_result || sentence.has_role(Marker::Otherwise) || (0..sentence.len()).any(stands_for_it))
}
