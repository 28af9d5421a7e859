//! Runs the engine's compiler with real token counters.

use std::cell::OnceCell;

use anyhow::Result;
use prompthone_core::internal::{Message, say};
use prompthone_core::{Compilation, CompileOptions, TokenCounter};
use prompthone_lab::{BlockingModels, Models, Note};
use prompthone_project::counting::{self, CounterChoice};
use prompthone_project::results::compile::Compiled;
use prompthone_project::settings::Settings;
use prompthone_project::text::quoted;
use prompthone_tokens::Counter;

pub struct Compiler {
    /// Empty if the configuration decides.
    choices: Vec<Choice>,
    options: CompileOptions,
    pub models: Option<BlockingModels>,
}

/// A model's counter may depend on a prompt's configuration, which can price one that has no known tokenizer.
enum Choice {
    Counter(Counter),
    Model(String),
}

impl Compiler {
    /// A wrong name is refused now, by the `settings` of the first prompt.
    pub fn new(choices: Vec<CounterChoice>, options: CompileOptions, settings: &Settings) -> Result<Self> {
        let load = |choice| match choice {
            CounterChoice::Model(name) => settings.model_named(&name).map(|_| Choice::Model(name)),
            other => other.load().map(Choice::Counter),
        };
        Ok(Self { choices: choices.into_iter().map(load).collect::<Result<_>>()?, options, models: None })
    }

    fn counters(&self, settings: &Settings) -> Result<Vec<Counter>> {
        let mut counters = Vec::from_iter(self.choices.is_empty().then(|| settings.counter.clone()));
        for choice in &self.choices {
            let counter = match choice {
                Choice::Counter(counter) => counter.clone(),
                Choice::Model(name) => settings.model_named(name)?.counter,
            };
            // Many models share an encoding.
            if counters.iter().all(|earlier| earlier.label() != counter.label()) {
                counters.push(counter);
            }
        }
        Ok(counters)
    }

    /// With the models' notes, and the cost for each model that is named.
    pub fn finish(&self, mut compilation: Compilation, notes: Vec<Note>, settings: &Settings) -> Result<Compiled> {
        for Message { english, coded } in notes.into_iter().rev().map(in_words) {
            compilation.notes.insert(0, english);
            compilation.coded_notes.insert(0, coded);
        }
        let mut priced = Vec::from_iter(settings.model.clone().filter(|_| self.choices.is_empty()));
        for choice in &self.choices {
            if let Choice::Model(name) = choice
                && priced.iter().all(|earlier| earlier.name != *name)
            {
                priced.push(settings.model_named(name)?);
            }
        }
        Compiled::new(compilation, &priced)
    }

    pub fn compile(&self, text: &str, supplied: &[String], settings: &Settings) -> Result<Compiled> {
        match &self.models {
            Some(models) => models.run(|models| self.compile_with(models, text, supplied, settings)),
            None => {
                self.finish(self.run_engine(text, &self.options(supplied, settings), settings)?, Vec::new(), settings)
            }
        }
    }

    pub(crate) async fn compile_with(
        &self,
        models: &Models,
        text: &str,
        supplied: &[String],
        settings: &Settings,
    ) -> Result<Compiled> {
        let engine = |options: &CompileOptions| self.run_engine(text, options, settings);
        let (compilation, notes) = models.compile(self.options(supplied, settings), &engine).await?;
        self.finish(compilation, notes, settings)
    }

    pub fn options(&self, supplied: &[String], settings: &Settings) -> CompileOptions {
        let mut options = self.options.clone();
        options.language = settings.language;
        options.candidates = supplied.to_vec();
        options
    }

    pub fn run_engine(&self, text: &str, options: &CompileOptions, settings: &Settings) -> Result<Compilation> {
        let failure = OnceCell::new();
        let counters = self.counters(settings)?;
        let watched: Vec<_> = counters.iter().map(|counter| WatchedCounter { counter, failure: &failure }).collect();
        let counters: Vec<_> = watched.iter().map(|counter| counter as &dyn TokenCounter).collect();
        let compilation = prompthone_core::compile(text, &counters, options);
        match failure.into_inner() {
            Some(error) => Err(error),
            None => Ok(compilation?),
        }
    }
}

fn in_words(note: Note) -> Message {
    match note {
        Note::Loses { judge, candidate, item } => say::judge_misses(judge, say::candidate(candidate), quoted(&item)),
        Note::Adds { judge, candidate } => say::judge_finds_more(judge, say::candidate(candidate)),
        Note::NothingToPrune => say::nothing_to_prune(),
        Note::TooFewCases => say::too_few_cases(),
        Note::WeakOriginal { passed, cases } => say::weak_original(passed, cases, say::cases(cases)),
        Note::Untried(sentences) => say::untried(sentences, say::sentences(sentences)),
        Note::Unbilled(calls) => say::unbilled(calls, say::model_calls(calls)),
    }
}

/// The engine takes counters that cannot fail, so a failure is noted here and voids the whole result.
struct WatchedCounter<'a> {
    counter: &'a Counter,
    failure: &'a OnceCell<anyhow::Error>,
}

impl TokenCounter for WatchedCounter<'_> {
    fn label(&self) -> &str {
        self.counter.label()
    }

    fn is_exact(&self) -> bool {
        self.counter.is_exact()
    }

    fn count(&self, text: &str) -> usize {
        counting::count(self.counter, text).unwrap_or_else(|error| {
            self.failure.get_or_init(|| error);
            0
        })
    }
}
