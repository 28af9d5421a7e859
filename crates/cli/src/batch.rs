//! Runs a command over whole prompts, where one that fails does not stop the others.

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::Serialize;

use crate::encoding::{Charset, Decoded, Form, OVERRIDE};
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
        output::print_exact(shown.as_bytes())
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

    fn warn_of_guess(&self) {
        self.form.warn_of_guess(self.source.name(), OVERRIDE);
    }
}

pub(crate) struct Batch {
    jobs: Vec<(Source, Settings)>,
    several: bool,
    charset: Option<Charset>,
}

impl Batch {
    /// Settles every prompt's settings first, so that a broken configuration stops the run before any file is written.
    pub(crate) fn new(inputs: Inputs, resolver: &Resolver) -> Result<Self> {
        let with_settings = |source: Source| resolver.settings_for(source.path()).map(|settings| (source, settings));
        Ok(Self {
            jobs: inputs.sources.into_iter().map(with_settings).collect::<Result<_>>()?,
            several: inputs.several,
            charset: inputs.charset,
        })
    }

    pub(crate) fn run_in_order<T>(self, mut work: impl FnMut(&Prompt) -> Result<T>) -> Results<T> {
        let mut work = |prompt: &Prompt| {
            prompt.warn_of_guess();
            work(prompt)
        };
        Results::new(self.jobs.into_iter().map(|job| attempt(job, self.charset, &mut work)).collect(), self.several)
    }

    pub(crate) fn run_in_parallel<T: Send>(self, work: impl Fn(&Prompt) -> Result<T> + Sync) -> Results<T> {
        // Starting the thread pool takes longer than most single prompts do.
        if self.jobs.len() < 2 {
            return self.run_in_order(work);
        }
        let attempts: Vec<_> = self.jobs.into_par_iter().map(|job| attempt(job, self.charset, &work)).collect();
        // Afterwards, so that the warnings come in order.
        attempts.iter().flatten().for_each(|(prompt, _)| prompt.warn_of_guess());
        Results::new(attempts, self.several)
    }
}

type Attempt<T> = Result<(Prompt, T), (Source, anyhow::Error)>;

fn attempt<T>(
    (source, settings): (Source, Settings),
    charset: Option<Charset>,
    work: impl FnOnce(&Prompt) -> Result<T>,
) -> Attempt<T> {
    let prompt = match source.decode(charset) {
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
