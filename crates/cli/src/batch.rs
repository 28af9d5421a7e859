//! Runs a command over whole prompts, where one that fails does not stop the others.

use std::path::Path;

use anyhow::{Context, Result};
use prompthone_project::parallel;
use prompthone_project::prompt::{self, Prompt};
use prompthone_project::settings::{Resolver, Settings};
use prompthone_project::source::Source;
use serde::Serialize;

use crate::input::Inputs;
use crate::output;
use crate::status::Status;

pub(crate) struct Batch {
    jobs: Vec<(Source, Settings)>,
    several: bool,
    admit: Admit,
}

/// Refuses a file by its name.
type Admit = fn(&Path) -> Result<()>;

impl Batch {
    /// Settles every prompt's settings first, so that a broken configuration stops the run before any file is written.
    pub(crate) fn new(inputs: Inputs, resolver: &Resolver) -> Result<Self> {
        let with_settings = |source: Source| {
            let mut settings = resolver.settings_for(source.path())?;
            settings.charset = inputs.charset.unwrap_or(settings.charset);
            Ok((source, settings))
        };
        Ok(Self {
            jobs: inputs.sources.into_iter().map(with_settings).collect::<Result<_>>()?,
            several: inputs.several,
            admit: |_| Ok(()),
        })
    }

    /// A file that `admit` refuses fails without being read.
    pub(crate) fn admitting(self, admit: Admit) -> Self {
        Self { admit, ..self }
    }

    pub(crate) fn adjusting(self, adjust: impl Fn(&Source, Settings) -> Settings) -> Self {
        let adjusted = |(source, settings): (Source, Settings)| {
            let settings = adjust(&source, settings);
            (source, settings)
        };
        Self { jobs: self.jobs.into_iter().map(adjusted).collect(), ..self }
    }

    /// Reads each file only when its turn comes.
    pub(crate) fn run_in_order<T>(self, mut work: impl FnMut(&Prompt) -> Result<T>) -> Results<T> {
        let prompts = self.jobs.into_iter().flat_map(|job| read(job, self.admit));
        Results::new(prompts.map(|prompt| attempt(prompt?, &mut work)).collect(), self.several)
    }

    pub(crate) fn run_in_parallel<T: Send>(self, work: impl Fn(&Prompt) -> Result<T> + Sync) -> Results<T> {
        let attempts = parallel::map(self.jobs, |job| -> Vec<Attempt<T>> {
            read(job, self.admit).into_iter().map(|prompt| attempt(prompt?, &work)).collect()
        });
        Results::new(attempts.into_iter().flatten().collect(), self.several)
    }

    /// Hands `work` all the prompts that could be read. It gives each back, in the same order, with its result.
    pub(crate) fn run_together<T>(self, work: impl FnOnce(Vec<Prompt>) -> Vec<(Prompt, Result<T>)>) -> Results<T> {
        let mut prompts = Vec::new();
        let all = parallel::map(self.jobs, |job| read(job, self.admit)).into_iter().flatten();
        let failures: Vec<Option<Failure>> = all.map(|read| read.map(|prompt| prompts.push(prompt)).err()).collect();
        let mut done = work(prompts).into_iter().map(|(prompt, result)| attempt(prompt, |_| result));
        let attempts = failures.into_iter().filter_map(|failure| failure.map(Err).or_else(|| done.next()));
        Results::new(attempts.collect(), self.several)
    }
}

pub(crate) type Failure = (Source, anyhow::Error);
type Attempt<T> = Result<(Prompt, T), Failure>;

/// The file's prompts, or its one failure.
fn read((source, settings): (Source, Settings), admit: Admit) -> Vec<Result<Prompt, Failure>> {
    let admitted = source.path().filter(|path| path.is_file()).map_or(Ok(()), admit).with_context(|| source.name());
    match admitted.and_then(|()| prompt::read(&source, settings)) {
        Ok(prompts) => prompts.into_iter().map(Ok).collect(),
        Err(error) => vec![Err((source, error))],
    }
}

fn attempt<T>(prompt: Prompt, work: impl FnOnce(&Prompt) -> Result<T>) -> Attempt<T> {
    match work(&prompt) {
        Ok(result) => Ok((prompt, result)),
        Err(error) => Err((prompt.file.source.clone(), error.context(prompt.file.source.name()))),
    }
}

pub(crate) struct Results<T> {
    attempts: Vec<Attempt<T>>,
    pub(crate) several: bool,
}

impl<T> Results<T> {
    fn new(attempts: Vec<Attempt<T>>, several: bool) -> Self {
        let results = Self { attempts, several };
        results.failures().for_each(|(_, error)| output::report_error(error));
        results
    }

    pub(crate) fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.attempts.iter().filter_map(|attempt| attempt.as_ref().err())
    }

    pub(crate) fn successes(&self) -> impl Iterator<Item = &(Prompt, T)> {
        self.attempts.iter().flatten()
    }

    pub(crate) fn successes_mut(&mut self) -> impl Iterator<Item = &mut (Prompt, T)> {
        self.attempts.iter_mut().flatten()
    }

    pub(crate) fn status(&self) -> Status {
        if self.attempts.iter().any(Result::is_err) { Status::CouldNotRun } else { Status::Fine }
    }
}

impl<T> Results<Option<T>> {
    /// Without the prompts that gave nothing.
    pub(crate) fn flatten(self) -> Results<T> {
        let some = |attempt: Attempt<Option<T>>| attempt.map(|(prompt, result)| Some((prompt, result?))).transpose();
        Results { attempts: self.attempts.into_iter().filter_map(some).collect(), several: self.several }
    }
}

impl<T: Serialize> Results<T> {
    /// Prints one prompt's result as it is, and several as `{"files": [...]}`.
    pub(crate) fn print_json(&self) -> Result<()> {
        if !self.several {
            return self.successes().try_for_each(|(_, result)| output::print_json(result));
        }
        self.print_json_with(&[])
    }

    /// Prints `{"files": [...]}`, which ends with the results for `more` files that could not be among the inputs.
    pub(crate) fn print_json_with(&self, more: &[(Source, T)]) -> Result<()> {
        let entries = self.attempts.iter().map(|attempt| match attempt {
            Ok((prompt, result)) => FileEntry::Done { path: prompt.file.source.exact_name(), result },
            Err((source, error)) => FileEntry::Failed { path: source.exact_name(), error: format!("{error:#}") },
        });
        let more = more.iter().map(|(source, result)| FileEntry::Done { path: source.exact_name(), result });
        output::print_json(&Files { files: entries.chain(more).collect() })
    }
}

#[derive(Serialize)]
struct Files<'a, T> {
    files: Vec<FileEntry<'a, T>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum FileEntry<'a, T> {
    Done {
        path: String,
        #[serde(flatten)]
        result: &'a T,
    },
    Failed {
        path: String,
        error: String,
    },
}
