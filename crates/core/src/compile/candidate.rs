//! Verifies and counts each version of the prompt.

use std::collections::BTreeMap;

use serde::Serialize;

use super::savings::saving_rate;
use super::{Evidence, PRUNED, TokenCounter, repair};
use crate::guard::Draft;
use crate::verify::Checked;
use crate::{Change, Language, Verdict, Verification};

/// One version of the prompt.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Candidate {
    /// `original`, `compact`, `xml`, `supplied`, `model`, `english` or `pruned`.
    pub name: String,
    /// After any repair.
    pub text: String,
    /// The language of most of it.
    pub language: Option<Language>,
    /// By the first counter.
    pub tokens: usize,
    /// The share of the original's tokens that it saves, by the first counter.
    pub saving_rate: f64,
    /// By each counter.
    pub counts: Vec<TokenCount>,
    /// Against the original, or against the context and the chosen stage.
    pub verdict: Verdict,
    /// Why it is violated.
    pub violations: Vec<Change>,
    /// Why it is unverified, the riskiest first.
    pub rewordings: Vec<Change>,
    /// What the trust in it rests on.
    pub evidence: Evidence,
    /// Why it lost, unless it is the original: `violated`, `no-shorter`, `small-saving`, `short-translation`, `worse`,
    /// `unconfirmed`, `unverified`, `unverified-small-saving`, or `outdone` by another.
    pub objection: Option<&'static str>,
    /// Lines that it has and the original lacks.
    pub additions: Vec<String>,
    /// What was mended before it was counted.
    pub repairs: Vec<String>,
    /// It would be chosen if a model confirmed it.
    #[serde(skip)]
    #[doc(hidden)]
    pub wins_if_confirmed: bool,
    /// It could be chosen if it tested well.
    #[serde(skip)]
    #[doc(hidden)]
    pub deserves_test: bool,
}

/// A candidate's size by one counter.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TokenCount {
    /// The counter's label.
    pub encoding: String,
    /// A count, or an estimate.
    pub tokens: usize,
    /// False for an estimate.
    pub exact: bool,
    /// The share of the original's tokens that the candidate saves.
    pub saving_rate: f64,
}

pub(super) struct List<'l> {
    original: &'l Draft<'l>,
    counters: &'l [&'l dyn TokenCounter],
    /// The answer-language line that every candidate got.
    added: Option<String>,
    candidates: Vec<Candidate>,
}

impl<'l> List<'l> {
    pub(super) fn new(original: &'l Draft<'l>, counters: &'l [&'l dyn TokenCounter], added: Option<String>) -> Self {
        let mut list = Self { original, counters, added, candidates: Vec::new() };
        list.add("original", original.document.text.to_string(), original);
        list
    }

    pub(super) fn add(&mut self, name: &str, text: String, against: &Draft<'_>) {
        let checked = Checked::new(against, &text);
        self.push(name.to_owned(), text, checked, Vec::new());
    }

    /// A repair is kept only if it leaves no violation.
    pub(super) fn add_repaired(&mut self, name: String, text: &str) {
        let text = &Draft::new(text, self.original.language).without_directives();
        let checked = Checked::new(self.original, text);
        let repaired = repair::repair(&self.original.document.text, text, &checked.repairs, self.added.as_deref());
        let rechecked = repaired.map(|(text, repairs)| (Checked::new(self.original, &text), text, repairs));
        match rechecked.filter(|(checked, ..)| checked.verification.verdict != Verdict::Violated) {
            Some((checked, text, repairs)) => self.push(name, text, checked, repairs),
            None => self.push(name, text.to_owned(), checked, Vec::new()),
        }
    }

    /// Its cuts are meant, so they are no violations, and only a test can vouch for it.
    pub(super) fn add_pruned(&mut self, text: &str) {
        let (violations, rewordings, additions) = Default::default();
        let verification = Verification { verdict: Verdict::Unverified, violations, rewordings, additions };
        let checked = Checked { verification, language: self.candidates[0].language, repairs: Vec::new() };
        self.push(PRUNED.to_owned(), text.to_owned(), checked, Vec::new());
    }

    fn push(&mut self, name: String, text: String, checked: Checked, repairs: Vec<String>) {
        let count = |(index, counter): (usize, &&dyn TokenCounter)| {
            let tokens = counter.count(&text);
            let original = self.candidates.first().map_or(tokens, |original| original.counts[index].tokens);
            TokenCount {
                encoding: counter.label().to_owned(),
                tokens,
                exact: counter.is_exact(),
                saving_rate: saving_rate(original, tokens),
            }
        };
        let counts: Vec<TokenCount> = self.counters.iter().enumerate().map(count).collect();
        let (tokens, saving_rate) = counts.first().map_or((0, 0.0), |first| (first.tokens, first.saving_rate));
        let Checked { verification, language, .. } = checked;
        let additions =
            self.added.iter().filter(|line| text.contains(*line)).cloned().chain(verification.additions).collect();
        let Verification { verdict, violations, rewordings, .. } = verification;
        self.candidates.push(Candidate {
            name,
            text,
            language,
            tokens,
            saving_rate,
            counts,
            verdict,
            violations,
            rewordings,
            evidence: Evidence::READ,
            objection: None,
            additions,
            repairs,
            wins_if_confirmed: false,
            deserves_test: false,
        });
    }

    pub(super) fn finish(mut self, evidence: &BTreeMap<String, Evidence>) -> Vec<Candidate> {
        for candidate in &mut self.candidates {
            candidate.evidence = evidence.get(&candidate.name).cloned().unwrap_or(Evidence::READ);
        }
        self.candidates
    }
}
