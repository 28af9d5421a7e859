//! Runs a command over whole prompts, where one that fails does not stop the others.

use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::Serialize;

use crate::encoding::{Decoded, Form};
use crate::files::write;
use crate::input::{Inputs, Source};
use crate::output;
use crate::render::text::visible_lines;
use crate::settings::{Resolver, Settings};
use crate::status::Status;

pub(crate) struct Prompt {
    pub(crate) source: Source,
    pub(crate) settings: Settings,
    pub(crate) text: String,
    pub(crate) form: Form,
}

impl Prompt {
    /// Writes a version of the prompt exactly, unless a terminal would obey it.
    pub(crate) fn print(&self, text: &str) -> Result<()> {
        let on_terminal = output::stdout_is_terminal();
        let mut shown = if on_terminal { visible_lines(text) } else { self.form.with_line_ends(text).into_owned() };
        if (on_terminal || matches!(self.source, Source::Text(_))) && !shown.is_empty() && !shown.ends_with('\n') {
            shown.push('\n');
        }
        output::print_prompt(&shown).with_context(|| self.source.name())
    }

    /// Writes `new` over the prompt's file, and says whether there was a file and a change to make.
    pub(crate) fn save(&self, new: &str) -> Result<bool> {
        let Some(path) = self.source.path().filter(|_| new != self.text) else { return Ok(false) };
        write::replace(path, &self.form, &self.text, new).context("not written")?;
        Ok(true)
    }

    /// A patch is UTF-8 with lines that end in LF, whatever its file is.
    pub(crate) fn warn_if_unpatchable(&self) {
        if !self.form.is_utf8() || self.form.with_line_ends(&self.text) != self.text {
            let name = self.source.name();
            output::warn(format_args!("{name}: the diff has another encoding or line ends, so it will not apply"));
        }
    }
}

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

    pub(crate) fn run_in_order<T>(self, mut work: impl FnMut(&Prompt) -> Result<T>) -> Results<T> {
        Results::new(self.jobs.into_iter().map(|job| attempt(job, self.admit, &mut work)).collect(), self.several)
    }

    pub(crate) fn run_in_parallel<T: Send>(self, work: impl Fn(&Prompt) -> Result<T> + Sync) -> Results<T> {
        // Starting the thread pool takes longer than most single prompts do.
        if self.jobs.len() < 2 {
            return self.run_in_order(work);
        }
        Results::new(self.jobs.into_par_iter().map(|job| attempt(job, self.admit, &work)).collect(), self.several)
    }
}

type Attempt<T> = Result<(Prompt, T), (Source, anyhow::Error)>;

fn attempt<T>(
    (source, settings): (Source, Settings),
    admit: Admit,
    work: impl FnOnce(&Prompt) -> Result<T>,
) -> Attempt<T> {
    let admitted = source.path().filter(|path| path.is_file()).map_or(Ok(()), admit).with_context(|| source.name());
    let prompt = match admitted.and_then(|()| source.decode(settings.charset)) {
        Ok(Decoded { text, form }) => Prompt { source, settings, text, form },
        Err(error) => return Err((source, error)),
    };
    match work(&prompt) {
        Ok(result) => Ok((prompt, result)),
        Err(error) => {
            let error = error.context(prompt.source.name());
            Err((prompt.source, error))
        }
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

    pub(crate) fn failures(&self) -> impl Iterator<Item = &(Source, anyhow::Error)> {
        self.attempts.iter().filter_map(|attempt| attempt.as_ref().err())
    }

    pub(crate) fn successes(&self) -> impl Iterator<Item = &(Prompt, T)> {
        self.attempts.iter().flatten()
    }

    pub(crate) fn status(&self) -> Status {
        if self.attempts.iter().any(Result::is_err) { Status::CouldNotRun } else { Status::Fine }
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
            Ok((prompt, result)) => FileEntry::Done { path: prompt.source.exact_name(), result },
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
