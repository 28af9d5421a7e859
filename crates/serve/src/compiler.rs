//! Runs the engine's compiler with real token counters.

use std::cell::OnceCell;

use anyhow::Result;
use prompthone_core::{Compilation, CompileOptions, TokenCounter};
use prompthone_lab::{BlockingModels, Models, Note};
use prompthone_project::counting::{self, CounterChoice};
use prompthone_project::settings::Settings;
use prompthone_project::text::{counted, quoted};
use prompthone_tokens::Counter;

pub struct Compiler {
    /// Empty if the configuration decides.
    counters: Vec<Counter>,
    options: CompileOptions,
    pub models: Option<BlockingModels>,
}

impl Compiler {
    pub fn new(choices: Vec<CounterChoice>, options: CompileOptions) -> Result<Self> {
        let mut counters: Vec<Counter> = Vec::new();
        for choice in choices {
            let counter = choice.load()?;
            // Many models share an encoding.
            if counters.iter().all(|earlier| earlier.label() != counter.label()) {
                counters.push(counter);
            }
        }
        Ok(Self { counters, options, models: None })
    }

    pub fn compile(&self, text: &str, supplied: &[String], settings: &Settings) -> Result<Compilation> {
        match &self.models {
            Some(models) => models.run(|models| self.compile_with(models, text, supplied, settings)),
            None => self.run_engine(text, &self.options(supplied, settings), settings),
        }
    }

    pub(crate) async fn compile_with(
        &self,
        models: &Models,
        text: &str,
        supplied: &[String],
        settings: &Settings,
    ) -> Result<Compilation> {
        let engine = |options: &CompileOptions| self.run_engine(text, options, settings);
        let (mut compilation, notes) = models.compile(self.options(supplied, settings), &engine).await?;
        compilation.notes.splice(..0, notes.into_iter().map(in_words));
        Ok(compilation)
    }

    pub fn options(&self, supplied: &[String], settings: &Settings) -> CompileOptions {
        let mut options = self.options.clone();
        options.language = settings.language;
        options.candidates = supplied.to_vec();
        options
    }

    pub fn run_engine(&self, text: &str, options: &CompileOptions, settings: &Settings) -> Result<Compilation> {
        let failure = OnceCell::new();
        let counters = if self.counters.is_empty() { std::slice::from_ref(&settings.counter) } else { &self.counters };
        let watched: Vec<_> = counters.iter().map(|counter| WatchedCounter { counter, failure: &failure }).collect();
        let counters: Vec<_> = watched.iter().map(|counter| counter as &dyn TokenCounter).collect();
        let compilation = prompthone_core::compile(text, &counters, options);
        match failure.into_inner() {
            Some(error) => Err(error),
            None => Ok(compilation?),
        }
    }
}

pub fn in_words(note: Note) -> String {
    match note {
        Note::Loses { judge, candidate, item } => {
            format!("{judge} did not confirm that `{candidate}` keeps {}.", quoted(&item))
        }
        Note::Adds { judge, candidate } => format!("{judge} found that `{candidate}` asks for more than the original."),
        Note::NothingToPrune => {
            "Nothing was pruned, since every sentence is a rule or holds protected text.".to_owned()
        }
        Note::TooFewCases => "Nothing was pruned, since no case would be left to confirm it.".to_owned(),
        Note::WeakOriginal { passed, cases } => format!(
            "Nothing was pruned: the original passes only {passed} of the search's {}, so every cut would look free. `hone test` shows why.",
            counted(cases, "case")
        ),
        Note::Untried(sentences) => format!(
            "The limit on calls left {} untried. Run it again to go on from the cached answers, or raise --max-calls.",
            counted(sentences, "sentence")
        ),
        Note::Unbilled(calls) => {
            let calls = counted(calls, "model call");
            format!("The optimizer tokens leave out {calls} for which the provider reported no usage.")
        }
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
