//! The Contract as users see it.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Contract;
use super::terms::{Role, Sense, Term};
use crate::Language;
use crate::analysis::{Document, Purpose, Sentence};
use crate::lang::{Class, Marker, Sign, Unit, numbers};
use crate::text::{BlockKind, Protection, Span, excerpt};

/// What a prompt asks for, in its own words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Contract"))]
#[non_exhaustive]
pub struct PromptContract {
    /// The language of most of the prompt; `None` for one without rules.
    pub language: Option<Language>,
    /// The first thing that it asks for.
    pub task: Option<String>,
    /// Further tasks, and what the answer must take in.
    pub coverage: Vec<String>,
    /// Limits on the work, exclusions included.
    pub constraints: Vec<String>,
    /// What must be left out or not be done.
    pub exclusions: Vec<String>,
    /// What must be handed back.
    pub deliverables: Vec<String>,
    /// Names, paths and terms of art, each once.
    pub entities: Vec<String>,
    /// What the answer must look like.
    pub output: Output,
    /// What no rewrite may change, in order.
    pub facts: Vec<Fact>,
}

/// What a prompt says about its answer. Each field is `None` where it says nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Output {
    /// By its English name.
    pub language: Option<String>,
    /// Such as "table".
    pub format: Option<String>,
    /// A length, or a word such as "brief".
    pub depth: Option<String>,
    /// Who will read it.
    pub audience: Option<String>,
}

/// A hard fact.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Fact {
    /// Such as `number`, `negation` or `code`.
    pub kind: &'static str,
    /// As the prompt spells it. A number comes with its bound and unit.
    pub text: String,
    /// Its first byte.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
    /// For a negation, a scope term, a condition or a modality: the start of the clause that it governs.
    pub governs: Option<String>,
}

/// A length that the prompt asks of the answer.
pub(crate) struct AskedLength {
    pub(crate) amount: f64,
    pub(crate) unit: Unit,
    pub(crate) span: Span,
}

impl Contract {
    pub(crate) fn summary(&self, document: &Document<'_>) -> PromptContract {
        let purposes = document.purposes();
        let says_something = |sentence: &Sentence<'_>| {
            sentence.is_prose() && !sentence.is_label() && sentence.skip_courtesy(0) < sentence.len()
        };
        let with = |wanted: &'static [Purpose]| {
            let purposes = &purposes;
            document
                .sentences()
                .filter(says_something)
                .filter(move |sentence| wanted.contains(&purposes[sentence.index]))
        };
        let texts = |wanted| distinct(with(wanted));
        let task = with(&[Purpose::Task]).next();
        let further = with(&[Purpose::Task, Purpose::Coverage])
            .filter(|sentence| task.is_none_or(|task| task.index != sentence.index));
        let produces = |sentence: &Sentence<'_>| {
            purposes[sentence.index] == Purpose::Deliverable
                || sentence.command_verb().is_some_and(|verb| sentence.is(verb, Class::PRODUCING))
        };
        let word_of = |class: Class| {
            with(&[Purpose::Deliverable, Purpose::Task, Purpose::Constraint]).find_map(|sentence| {
                (0..sentence.len())
                    .find(|&at| sentence.is(at, class) && !sentence.is(at, Class::ANY_FORMAT))
                    .map(|at| sentence.text(at).to_owned())
            })
        };
        let length = self.asked_length(document).map(|length| document.text[length.span].to_owned());
        PromptContract {
            language: document.language.filter(|_| document.prose().next().is_some()),
            task: task.map(wording),
            coverage: distinct(further),
            constraints: texts(&[Purpose::Constraint, Purpose::Exclusion]),
            exclusions: texts(&[Purpose::Exclusion]),
            deliverables: distinct(with(&[Purpose::Task, Purpose::Deliverable]).filter(produces)),
            entities: self.entities(&document.text),
            output: Output {
                language: document.answer_language().map(|(_, name)| name.to_owned()),
                format: word_of(Class::FORMAT),
                depth: length.or_else(|| word_of(Class::ANSWER_SIZE)),
                audience: document.prose().find_map(audience),
            },
            facts: self.facts(&document.text),
        }
    }

    fn entities(&self, text: &str) -> Vec<String> {
        let is_entity = |term: &&Term| match term.role {
            Role::Name | Role::Literal(Protection::Path | Protection::Identifier) => true,
            Role::Literal(Protection::Code) => text[term.span()].starts_with('`'),
            _ => false,
        };
        let mut seen = FxHashSet::default();
        self.terms
            .iter()
            .filter(is_entity)
            .filter(|term| seen.insert(term.id))
            .map(|term| text[term.span()].to_owned())
            .collect()
    }

    fn facts(&self, text: &str) -> Vec<Fact> {
        let mut facts = Vec::new();
        for clause in &self.clauses {
            for run in quantities(self.terms_of(clause)) {
                let Some(kind) = fact_kind(&run[0]) else { continue };
                let span = span_of(run);
                let governs = matches!(run[0].role, Role::Negation | Role::Scope | Role::Condition | Role::Modality);
                let governs = governs.then(|| excerpt(&text[clause.span()]));
                // Both ends of "3-5" span the one token.
                if facts.last().is_some_and(|last: &Fact| last.kind == kind && last.start == span.start) {
                    facts.pop();
                }
                facts.push(Fact {
                    kind,
                    text: text[span.clone()].trim().to_owned(),
                    start: span.start,
                    end: span.end,
                    governs,
                });
            }
        }
        facts
    }

    /// The longest length that an instruction gives in units of text.
    pub(crate) fn asked_length(&self, document: &Document<'_>) -> Option<AskedLength> {
        let is_instruction = |span: &Span| {
            let sentence = document.sentence_at(span.start);
            sentence.is_some_and(|sentence| {
                // "This 300 page book" measures the input, and "500 words each" only a part of the answer.
                let (first, last) = (sentence.position_of(span.start), sentence.position_of(span.end - 1));
                // In "bir sayfayı aç" the page is an object.
                let is_partial = sentence.is_definite(last)
                    || sentence.is(first.wrapping_sub(1), Class::POINTER)
                    || sentence.is_definite(first)
                    || sentence.signals(last + 1, Sign::Distributive);
                !is_partial
                    && sentence.block().kind != BlockKind::TableRow
                    && (sentence.command_verb().is_some()
                        || sentence.has_sign(Sign::Answer)
                        || sentence.previous().is_some_and(|sentence| sentence.is_label()))
            })
        };
        let lengths = self.clauses.iter().flat_map(|clause| quantities(self.terms_of(clause))).filter_map(|run| {
            let number = run.iter().find(|term| term.role == Role::Number)?;
            let unit = run.iter().find_map(|term| match term.sense {
                Sense::Unit(unit) => words_per(unit).map(|_| unit),
                _ => None,
            })?;
            let sentence = document.sentence_at(number.span().start)?;
            let digits = numbers::at(*sentence, sentence.position_of(number.span().start))?.spelling;
            let amount = digits.rsplit('-').next()?.parse().ok()?;
            Some(AskedLength { amount, unit, span: span_of(run) }).filter(|length| is_instruction(&length.span))
        });
        lengths.max_by(|left, right| left.words().total_cmp(&right.words()))
    }
}

impl AskedLength {
    pub(crate) fn words(&self) -> f64 {
        self.amount * words_per(self.unit).unwrap_or_default()
    }
}

/// Rules of thumb, for an estimate only. Lines are left out: they mostly measure code, not answers.
fn words_per(unit: Unit) -> Option<f64> {
    Some(match unit {
        Unit::Character => 1.0 / 6.0,
        Unit::Token => 0.75,
        Unit::Word => 1.0,
        Unit::Sentence => 20.0,
        Unit::Paragraph => 100.0,
        Unit::Page => 500.0,
        _ => return None,
    })
}

/// Splits terms into runs: a number with its bound and unit, or any other term alone.
pub(super) fn quantities(terms: &[Term]) -> impl Iterator<Item = &[Term]> {
    terms.chunk_by(|left, right| {
        let joins = matches!((left.role, right.role), (Role::Bound, Role::Number) | (Role::Number, Role::Unit));
        let bound_follows =
            matches!(left.role, Role::Number | Role::Unit) && right.role == Role::Bound && right.governs_previous();
        (joins && !left.governs_previous() || bound_follows) && !right.follows_comma()
    })
}

pub(super) fn span_of(run: &[Term]) -> Span {
    let start = run.iter().map(|term| term.span().start).min().unwrap_or_default();
    start..run.iter().map(|term| term.span().end).max().unwrap_or(start)
}

fn fact_kind(term: &Term) -> Option<&'static str> {
    let Role::Literal(protection) = term.role else {
        return term.role.fact_kind().filter(|_| !term.is(Marker::And));
    };
    Some(match protection {
        Protection::Fence | Protection::Code => "code",
        Protection::Url => "url",
        Protection::Path => "path",
        Protection::Identifier => "identifier",
        Protection::Data | Protection::FrontMatter | Protection::Tag | Protection::Comment => "data",
        Protection::Quotation => "quotation",
        Protection::Template => "template",
        Protection::Material => "material",
    })
}

fn distinct<'d>(sentences: impl Iterator<Item = Sentence<'d>>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    sentences.map(wording).filter(|text| seen.insert(text.clone())).collect()
}

fn wording(sentence: Sentence<'_>) -> String {
    sentence.source_of(0..sentence.len()).replace("**", "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// "for beginners", "to a child", or what follows the label "Audience:".
fn audience(sentence: Sentence<'_>) -> Option<String> {
    if sentence.previous().is_some_and(|label| label.is_label() && label.has_sign(Sign::Audience)) {
        return Some(sentence.source_of(0..sentence.body_len()).to_owned());
    }
    let at = (0..sentence.len()).find(|&at| sentence.is(at, Class::READER))?;
    let start =
        (at.saturating_sub(5)..at).rfind(|&before| sentence.signals(before, Sign::Recipient)).map(|before| before + 1);
    let is_followed = sentence.is(at + 1, Class::PREPOSITION) && sentence.grammar().governs_previous(*sentence, at + 1);
    start.or(is_followed.then_some(at)).map(|start| sentence.source_of(start..at + 1).to_owned())
}
