//! `compile` with cases: the model's answers decide between the candidates, and which sentences can go.

mod bench;
mod search;
mod split;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use prompthone_core::internal::{Kept, ModelCandidate, Outline, hide_secrets};
use prompthone_core::{Compilation, CompileOptions};
use serde::Serialize;

use self::bench::{Bench, passes};
use self::search::Search;
pub use self::search::Status;
use self::split::Split;
use super::caller::{Caller, Question};
use super::suite::{Case, Suite};
use crate::compile::{Compile, Job, Note, Version};

const PRUNED: &str = "pruned";

/// What the tests of a compilation took and found.
#[derive(Serialize)]
pub struct Testing {
    pub model: String,
    pub cases: usize,
    pub calls: usize,
    pub cached: usize,
    /// Why the run ended early.
    pub stopped: Option<String>,
    pub pruning: Option<Pruning>,
}

#[derive(Serialize)]
pub struct Pruning {
    pub search_cases: usize,
    pub confirm_cases: usize,
    /// Every sentence but the titles.
    pub sentences: Vec<Sentence>,
}

#[derive(Serialize)]
pub struct Sentence {
    pub text: String,
    pub start: usize,
    pub end: usize,
    pub status: Status,
    /// Why it is never pruned.
    pub kept: Option<Kept>,
    /// Whether cases were run without it.
    pub tried: bool,
}

impl Suite<'_> {
    /// Before any call.
    pub fn require_expectations(&self) -> Result<()> {
        ensure!(
            self.read_cases().flatten().any(|case| self.expects(&case)),
            "no case has `expected`, `contains`, `regex`, `schema` or, with --judge, `rubric`, so every cut would look free"
        );
        Ok(())
    }

    fn expects(&self, case: &Case) -> bool {
        !case.expectations.is_empty() || (self.judges && case.row.filled("rubric").is_some())
    }

    /// The suite's one version is the original. With an outline, it also prunes.
    pub async fn compile(
        &self,
        caller: &Caller<'_>,
        (mut options, compile): (CompileOptions, Compile<'_>),
        outline: Option<Outline>,
        margin: f64,
        on_answer: &dyn Fn(),
    ) -> Result<(Compilation, Testing, Vec<Note>)> {
        let (bench, mut notes) = (Bench::new(self, caller, margin, on_answer)?, Vec::new());
        let offline = compile(&options)?;
        if let Some(job) = Job::new(compile, &options, &offline).filter(|job| job.fits_in_a_call()) {
            for version in Job::versions(&offline) {
                let written = write(caller, &job, &version).await;
                options
                    .model_candidates
                    .extend(written.map(|text| ModelCandidate::new(version.name, job.masked.restore(&text))));
            }
        }
        let all: Vec<usize> = (0..bench.cases.len()).collect();
        let mut hopeful = compile(&options)?.candidates.split_off(1);
        hopeful.retain(|candidate| candidate.deserves_test);
        hopeful.sort_by_key(|candidate| candidate.tokens);
        for candidate in hopeful {
            options
                .evidence
                .extend(bench.compare(&candidate.text, &all).await.map(|evidence| (candidate.name, evidence)));
        }
        let pruning = match outline {
            Some(mut outline) => {
                outline.keep_definitions(bench.cases.iter().filter_map(|case| case.row.filled("expected")));
                Some(self.prune(&bench, &outline, (&mut options, compile), &mut notes).await?)
            }
            None => None,
        };

        let bill = caller.bill.take();
        notes.extend((bill.unreported_calls > 0).then_some(Note::Unbilled(bill.unreported_calls)));
        options.optimizer_tokens = options.optimizer_tokens.saturating_add(bill.tokens.try_into().unwrap_or(u32::MAX));
        let (calls, cached) = (caller.model.spent().calls, caller.cached.get());
        let testing =
            Testing { model: caller.model.label(), cases: self.cases, calls, cached, stopped: caller.stop(), pruning };
        Ok((compile(&options)?, testing, notes))
    }

    async fn prune(
        &self,
        bench: &Bench<'_>,
        outline: &Outline,
        (options, compile): (&mut CompileOptions, Compile<'_>),
        notes: &mut Vec<Note>,
    ) -> Result<Pruning> {
        let Split { search, confirm } =
            Split::of(bench.cases.iter().enumerate().filter(|(_, case)| self.expects(case)));
        let parts = |wanted: fn(Option<Kept>) -> bool| {
            (0..outline.parts.len()).filter(|&at| wanted(outline.parts[at].kept)).collect::<Vec<_>>()
        };
        let (free, rules) = (parts(|kept| kept.is_none()), parts(|kept| kept.is_some_and(Kept::is_rule)));
        let report = |is_needed: &BTreeMap<usize, bool>| Pruning {
            search_cases: search.len(),
            confirm_cases: confirm.len(),
            sentences: sentences(outline, is_needed),
        };
        if free.is_empty() || confirm.is_empty() {
            notes.push(if free.is_empty() { Note::NothingToPrune } else { Note::TooFewCases });
            return Ok(report(&BTreeMap::new()));
        }
        let Some(baseline) = bench.baseline(&search).await else { return Ok(report(&BTreeMap::new())) };
        if !bench.can_show_loss(&baseline) {
            notes.push(Note::WeakOriginal { passed: passes(&baseline), cases: search.len() });
            return Ok(report(&BTreeMap::new()));
        }

        let reserve = bench.calls_for(&confirm) + bench.calls_for_baseline(&confirm);
        let finder = Search { bench, outline, cases: &search, baseline: &baseline, reserve, is_cumulative: true };
        let mut is_needed = finder.run(free.clone()).await;
        if is_needed.values().any(|needed| !needed) {
            let text = outline.without(|part| is_needed.get(&part) == Some(&false));
            options.pruned = Some(text.clone());
            if compile(options)?.candidates.iter().any(|candidate| candidate.name == PRUNED && candidate.deserves_test)
            {
                options
                    .evidence
                    .extend(bench.compare(&text, &confirm).await.map(|evidence| (PRUNED.to_owned(), evidence)));
            }
        }

        // Only now may every case be used, to learn which of the kept rules any of them needs.
        let all = [&search[..], &confirm[..]].concat();
        let can_probe =
            !rules.is_empty() && bench.caller.calls_left() >= bench.calls_for(&all) + bench.calls_for_baseline(&all);
        if can_probe && let Some(baseline) = bench.baseline(&all).await {
            let prober = Search { cases: &all, baseline: &baseline, reserve: 0, is_cumulative: false, ..finder };
            is_needed.extend(prober.run(rules.clone()).await);
        }
        let untried = free.len() + rules.len() - is_needed.len();
        notes.extend((untried > 0 && !bench.caller.has_failed()).then_some(Note::Untried(untried)));
        Ok(report(&is_needed))
    }
}

/// Still masked. It goes through the cache, so that a second run tests the same version.
async fn write(caller: &Caller<'_>, job: &Job<'_>, version: &Version) -> Option<String> {
    let (mut instructions, mut violated) = (version.instructions.to_owned(), None);
    for _ in 0..2 {
        let mut question = Question::new(&instructions, job.masked.text());
        question.request.max_output_tokens = job.output_tokens();
        question.request.temperature = caller.options.temperature;
        let Some(Ok(reply)) = caller.ask(&question, 0, |_| true).await else { break };
        match job.check(version, &reply, &mut violated) {
            Ok(text) => return Some(text),
            Err(complaint) => instructions += &format!("\nAn earlier reply was rejected: {complaint}"),
        }
    }
    violated
}

fn sentences(outline: &Outline, is_needed: &BTreeMap<usize, bool>) -> Vec<Sentence> {
    // Stars keep every offset.
    let text = hide_secrets(&outline.text);
    let sentences = outline.parts.iter().enumerate().map(|(at, part)| Sentence {
        text: text[part.span.clone()].to_owned(),
        start: part.span.start,
        end: part.span.end,
        status: match is_needed.get(&at) {
            Some(true) => Status::Needed,
            Some(false) if part.kept.is_none() => Status::Cut,
            _ => Status::Untested,
        },
        kept: part.kept,
        tried: is_needed.contains_key(&at),
    });
    sentences.collect()
}
