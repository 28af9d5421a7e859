//! The candidates that a model writes for `compile`.

use std::cell::RefCell;

use anyhow::Result;
use prompthone_core::internal::{Masked, ModelCandidate, clean_reply, redacted};
use prompthone_core::{
    Candidate, Compilation, CompileOptions, EnhanceOptions, Evidence, Language, Verdict, VerifyOptions, enhance, verify,
};

use crate::confirm::Judgement;
use crate::models::Models;
use crate::request::{Bill, Task, output_tokens};
use crate::unanswered::MAX_PROMPT_BYTES;

const MAX_COMPLAINTS: usize = 5;

pub(crate) struct Version {
    pub(crate) name: &'static str,
    pub(crate) instructions: &'static str,
    /// `None` for the original's.
    language: Option<Language>,
}

const COMPACT: Version = Version {
    name: "model",
    instructions: concat!(include_str!("instructions/compact.txt"), include_str!("instructions/version.txt")),
    language: None,
};
const ENGLISH: Version = Version {
    name: "english",
    instructions: concat!(include_str!("instructions/english.txt"), include_str!("instructions/version.txt")),
    language: Some(Language::English),
};

/// What the user should know of the models' part in a compilation.
pub enum Note {
    /// The judge did not confirm that the candidate keeps this item of the contract.
    Loses { judge: String, candidate: &'static str, item: String },
    /// The judge found that the candidate asks for more than the original.
    Adds { judge: String, candidate: &'static str },
    /// The provider reported no usage for this many calls.
    Unbilled(usize),
    /// Every sentence is of a kind that is never pruned.
    NothingToPrune,
    /// None is left to confirm a cut.
    TooFewCases,
    /// On the cases of the search.
    WeakOriginal { passed: usize, cases: usize },
    /// The calls did not reach this many sentences.
    Untried(usize),
}

/// The engine's compiler, for one prompt.
pub(crate) type Compile<'a> = &'a dyn Fn(&CompileOptions) -> Result<Compilation>;

/// The prompt, as each call needs it.
pub(crate) struct Job<'a> {
    compile: Compile<'a>,
    /// Without a choice by name, which fails while the candidate is yet to come.
    options: CompileOptions,
    original: &'a str,
    pub(crate) masked: Masked,
    language: Option<Language>,
    tier: u8,
}

impl Models {
    /// What `compile` gives with `options`, once the models' candidates and their cost are among them.
    pub async fn compile(&self, mut options: CompileOptions, compile: Compile<'_>) -> Result<(Compilation, Vec<Note>)> {
        let mut open_choice = options.clone();
        let named = open_choice.use_candidate.take();
        let may_win = |version: &Version| named.as_deref().is_none_or(|name| name == version.name);
        if options.stage.is_some() || !(may_win(&COMPACT) || may_win(&ENGLISH)) {
            return Ok((compile(&options)?, Vec::new()));
        }
        let offline = compile(&open_choice)?;
        let Some(job) = Job::new(compile, &open_choice, &offline) else { return Ok((compile(&options)?, Vec::new())) };

        let (mut bill, mut written) = (Bill::default(), Vec::new());
        for version in Job::versions(&offline).filter(may_win) {
            if let Some(masked_text) = self.write(&job, &version, &mut bill).await {
                options.model_candidates.push(ModelCandidate::new(version.name, job.masked.restore(&masked_text)));
                written.push((version.name, masked_text));
            }
        }
        let mut notes = self.confirm_winners(&job, written, &mut options, &mut bill).await?;
        if bill.unreported_calls > 0 {
            notes.push(Note::Unbilled(bill.unreported_calls));
        }
        options.optimizer_tokens = options.optimizer_tokens.saturating_add(bill.tokens.try_into().unwrap_or(u32::MAX));
        Ok((compile(&options)?, notes))
    }

    /// Still masked. Failing a sound version, the last violated one, so that the report can show what went wrong.
    async fn write(&self, job: &Job<'_>, version: &Version, bill: &mut Bill) -> Option<String> {
        let task = Task {
            instructions: version.instructions,
            input: job.masked.text(),
            reply_bytes: job.masked.text().len(),
            schema: None,
            min_tier: job.tier,
            otherwise: &format!("`{}` is not among the usable candidates", version.name),
        };
        let violated = RefCell::new(None);
        let check = |reply: &str| job.check(version, reply, &mut violated.borrow_mut());
        let answer = self.ask(task, bill, check).await;
        answer.map(|answer| answer.value).or(violated.into_inner())
    }

    /// Asks about each version that would win if it were confirmed, the shortest first. Returns notes on refusals.
    async fn confirm_winners(
        &self,
        job: &Job<'_>,
        mut unasked: Vec<(&'static str, String)>,
        options: &mut CompileOptions,
        bill: &mut Bill,
    ) -> Result<Vec<Note>> {
        let mut notes = Vec::new();
        while !unasked.is_empty() {
            let candidates = (job.compile)(options)?.candidates;
            let hopeful = candidates.iter().filter(|candidate| candidate.wins_if_confirmed).filter_map(|candidate| {
                Some((candidate.tokens, unasked.iter().position(|(name, _)| *name == candidate.name)?))
            });
            let Some((name, text)) = hopeful.min().map(|(_, index)| unasked.remove(index)) else { break };
            let Some(answer) = self.confirm(job.masked.text(), &text, job.tier, bill).await else { continue };
            let judge = answer.model;
            match answer.value {
                Judgement::Confirmed => _ = options.evidence.insert(name.to_owned(), Evidence::judged(judge)),
                Judgement::Loses(item) => {
                    let item = redacted(job.masked.restore(&item), &[job.original]);
                    notes.push(Note::Loses { judge, candidate: name, item });
                }
                Judgement::Adds => notes.push(Note::Adds { judge, candidate: name }),
            }
        }
        Ok(notes)
    }
}

impl<'a> Job<'a> {
    /// `None` for an empty prompt.
    pub(crate) fn new(compile: Compile<'a>, options: &CompileOptions, offline: &'a Compilation) -> Option<Self> {
        let original = offline.candidates.first().filter(|original| !original.text.trim().is_empty())?;
        Some(Self {
            compile,
            options: options.clone(),
            original: &original.text,
            masked: Masked::protected(&original.text),
            language: original.language,
            tier: enhance(&original.text, &EnhanceOptions::default()).tier,
        })
    }

    pub(crate) fn versions(offline: &Compilation) -> impl Iterator<Item = Version> + use<> {
        [COMPACT].into_iter().chain(offline.is_long_turkish.then_some(ENGLISH))
    }

    pub(crate) fn fits_in_a_call(&self) -> bool {
        self.masked.text().len() <= MAX_PROMPT_BYTES
    }

    pub(crate) fn output_tokens(&self) -> u32 {
        output_tokens(self.masked.text().len())
    }

    /// The version in a reply, or a complaint. A violated version is left in `violated`.
    pub(crate) fn check(
        &self,
        version: &Version,
        reply: &str,
        violated: &mut Option<String>,
    ) -> Result<String, String> {
        let text = clean_reply(reply);
        let candidate = self.weigh(version.name, text).ok_or("reply with the new prompt alone")?;
        if candidate.verdict == Verdict::Violated {
            *violated = Some(text.to_owned());
            return Err(self.complaint(text, &candidate));
        }
        if candidate.language != version.language.or(self.language) {
            let wanted = if version.language.is_some() { "English" } else { "the language of the original" };
            return Err(format!("write the prompt in {wanted}"));
        }
        Ok(text.to_owned())
    }

    fn weigh(&self, name: &str, masked_text: &str) -> Option<Candidate> {
        let mut options = self.options.clone();
        options.candidates.clear();
        options.model_candidates = vec![ModelCandidate::new(name, self.masked.restore(masked_text))];
        let candidates = (self.compile)(&options).ok()?.candidates;
        candidates.into_iter().find(|candidate| candidate.name == name && !candidate.text.is_empty())
    }

    /// Worded from the masked texts, since the candidate's own violations quote what must not be sent.
    fn complaint(&self, masked_text: &str, candidate: &Candidate) -> String {
        let violations = verify(self.masked.text(), masked_text, &VerifyOptions::default()).violations;
        let mut faults: Vec<&str> = violations.iter().map(|change| change.message.as_str()).collect();
        if faults.is_empty() {
            faults.extend(candidate.violations.iter().map(|change| change.kind));
        }
        faults.truncate(MAX_COMPLAINTS);
        format!("this changes what the prompt asks for, so write it again: {}", faults.join("; "))
    }
}
