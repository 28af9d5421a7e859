//! Runs a command over whole prompts, where one that fails does not stop the others.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use prompthone_project::discovery::worth_parsing;
use prompthone_project::files::walk;
use prompthone_project::parallel;
use prompthone_project::prompt::{self, Prompt};
use prompthone_project::settings::{Resolver, Settings};
use prompthone_project::source::Source;
use serde::Serialize;

use crate::input::{self, Inputs};
use crate::output;
use crate::prompts::{Read, Reading};
use crate::status::Status;

const NO_PROMPT: &str = "no prompt found; a comment `hone: prompt` marks a string as one";

pub(crate) struct Batch {
    jobs: Vec<Job>,
    several: bool,
    admit: Admit,
    /// The folders whose search found code and data, but no prose.
    proseless: Vec<PathBuf>,
}

struct Job {
    source: Source,
    settings: Settings,
    reading: Reading,
    /// A search came upon it among the code and data, and nobody expects a prompt in it.
    is_scanned: bool,
}

/// Refuses a file by its name.
type Admit = fn(&Path) -> Result<()>;

impl Batch {
    /// For a command that takes one prompt from each input.
    pub(crate) fn new(inputs: Inputs, resolver: &Resolver) -> Result<Self> {
        Self::reading(Inputs { holders: Vec::new(), ..inputs }, Reading::One, resolver)
    }

    /// Settles every prompt's settings first, so that a broken configuration stops the run before any file is written.
    pub(crate) fn reading(inputs: Inputs, reading: Reading, resolver: &Resolver) -> Result<Self> {
        let job = |(source, is_scanned): (Source, bool)| {
            let mut settings = resolver.settings_for(source.path())?;
            settings.charset = inputs.charset.unwrap_or(settings.charset);
            settings.skims = is_scanned;
            Ok(Job { source, settings, reading: if is_scanned { Reading::Strings } else { reading }, is_scanned })
        };
        let scanned = worth_parsing(inputs.holders).into_iter().map(|path| (Source::File(path), true));
        let sources = inputs.sources.into_iter().map(|source| (source, false));
        let named: Vec<(Source, bool)> = sources.collect();
        let is_new = |(source, _): &(Source, bool)| source.path().and_then(walk::real_place);
        let mut seen: HashSet<PathBuf> =
            named.iter().filter(|(source, _)| holds_strings(source)).filter_map(is_new).collect();
        let scanned = scanned.filter(|found| is_new(found).is_none_or(|place| seen.insert(place)));
        let jobs: Vec<Job> = named.into_iter().chain(scanned).map(job).collect::<Result<_>>()?;
        let is_list =
            |job: &Job| job.reading == Reading::Strings && holds_strings(&job.source) && job.source.part().is_none();
        let several = inputs.several || jobs.iter().any(is_list);
        Ok(Self { jobs, several, admit: |_| Ok(()), proseless: inputs.proseless })
    }

    /// A file that `admit` refuses fails without being read.
    pub(crate) fn admitting(self, admit: Admit) -> Self {
        Self { admit, ..self }
    }

    pub(crate) fn adjusting(self, adjust: impl Fn(&Source, Settings) -> Settings) -> Self {
        let adjusted = |job: Job| Job { settings: adjust(&job.source, job.settings), ..job };
        Self { jobs: self.jobs.into_iter().map(adjusted).collect(), ..self }
    }

    /// Reads each file only when its turn comes.
    pub(crate) fn run_in_order<T>(self, mut work: impl FnMut(&Prompt) -> Result<T>) -> Results<T> {
        self.run_by_file(|prompts| prompts.iter().map(&mut work).collect())
    }

    /// The same, where `work` has all the prompts of a file at once, and gives a result for each.
    pub(crate) fn run_by_file<T>(self, mut work: impl FnMut(&[Prompt]) -> Result<Vec<T>>) -> Results<T> {
        let files = self.jobs.iter().map(|job| job.attempt(job.read(self.admit), &mut work)).collect();
        self.results(files)
    }

    pub(crate) fn run_in_parallel<T: Send>(self, work: impl Fn(&Prompt) -> Result<T> + Sync) -> Results<T> {
        let each = |prompts: &[Prompt]| parallel::map(prompts.iter().collect(), &work).into_iter().collect();
        let files = parallel::map(self.jobs.iter().collect(), |job| job.attempt(job.read(self.admit), each));
        self.results(files)
    }

    /// Hands `work` all the prompts that could be read. It gives each back, in the same order, with its result.
    pub(crate) fn run_together<T>(self, work: impl FnOnce(Vec<Prompt>) -> Vec<(Prompt, Result<T>)>) -> Results<T> {
        let mut files = parallel::map(self.jobs.iter().collect(), |job| job.read(self.admit));
        let counts: Vec<usize> = files.iter().map(|read| read.as_ref().map_or(0, |read| read.prompts.len())).collect();
        let prompts = files.iter_mut().flatten().flat_map(|read| std::mem::take(&mut read.prompts));
        let mut done = work(prompts.collect()).into_iter();
        let file = |((job, read), count): ((&Job, Result<Read>), usize)| {
            let (prompts, results): (Vec<_>, Vec<_>) = done.by_ref().take(count).unzip();
            job.attempt(read.map(|read| Read { prompts, ..read }), |_| results.into_iter().collect())
        };
        let files = self.jobs.iter().zip(files).zip(counts).map(file).collect();
        self.results(files)
    }

    /// `files` has what each job came to.
    fn results<T>(self, files: Vec<Done<T>>) -> Results<T> {
        let outcomes = || self.jobs.iter().zip(&files);
        let is_list = |(job, done): (&Job, &Done<T>)| {
            let has_strings = done.attempts.iter().flatten().any(|(prompt, _)| prompt.name().is_some());
            has_strings && job.reading != Reading::One && job.source.part().is_none()
        };
        let several = self.several || outcomes().any(is_list);
        let has_gaps = files.iter().flat_map(|done| &done.warning).map(output::warn).count() > 0;
        let fruitful =
            outcomes().filter(|(_, done)| !done.attempts.is_empty()).filter_map(|(job, _)| job.source.path());
        input::warn_of_barren(&self.proseless, &fruitful.collect::<Vec<_>>());
        let results =
            Results { attempts: files.into_iter().flat_map(|done| done.attempts).collect(), several, has_gaps };
        results.failures().for_each(|(_, error)| output::report_error(error));
        results
    }
}

fn holds_strings(source: &Source) -> bool {
    source.path().is_some_and(prompt::holds_strings)
}

impl Job {
    fn read(&self, admit: Admit) -> Result<Read> {
        let Self { source, settings, reading, is_scanned } = self;
        // What is no file gets its error when it is read.
        let check = |path: &Path| {
            admit(path).or_else(|why| if path.is_file() || source.is_stdin() { Err(why) } else { Ok(()) })
        };
        source.path().map_or(Ok(()), check).with_context(|| source.name())?;
        match source.decode(settings.charset).and_then(|decoded| reading.of(source, decoded, settings.clone())) {
            // With --field, most data files have no such key.
            Err(error) if *is_scanned => {
                Ok(Read { warning: settings.field.is_none().then(|| format!("{error:#}")), ..Read::default() })
            }
            Ok(Read { prompts, warning: None }) if prompts.is_empty() && !is_scanned => {
                Ok(Read { prompts, warning: Some(format!("{}: {NO_PROMPT}", source.name())) })
            }
            read => read,
        }
    }

    fn attempt<T>(&self, read: Result<Read>, work: impl FnOnce(&[Prompt]) -> Result<Vec<T>>) -> Done<T> {
        let done = read.and_then(|Read { prompts, warning }| {
            let results =
                if prompts.is_empty() { Vec::new() } else { work(&prompts).with_context(|| self.source.name())? };
            Ok(Done { attempts: prompts.into_iter().zip(results).map(Ok).collect(), warning })
        });
        done.unwrap_or_else(|error| Done { attempts: vec![Err((self.source.clone(), error))], warning: None })
    }
}

/// A file's prompts with their results, or its one failure.
struct Done<T> {
    attempts: Vec<Attempt<T>>,
    warning: Option<String>,
}

pub(crate) type Failure = (Source, anyhow::Error);
type Attempt<T> = Result<(Prompt, T), Failure>;

pub(crate) struct Results<T> {
    attempts: Vec<Attempt<T>>,
    pub(crate) several: bool,
    /// There was a warning that a file gave no prompt.
    pub(crate) has_gaps: bool,
}

impl<T> Results<T> {
    /// The successes, a file at a time.
    pub(crate) fn by_file(&self) -> Vec<Vec<&(Prompt, T)>> {
        let all: Vec<_> = self.successes().collect();
        all.chunk_by(|one, next| one.0.shares_file_with(&next.0)).map(<[_]>::to_vec).collect()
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
        Results {
            attempts: self.attempts.into_iter().filter_map(some).collect(),
            several: self.several,
            has_gaps: self.has_gaps,
        }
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
            Ok((prompt, result)) => FileEntry::Done {
                path: prompt.file.source.exact_name(),
                name: prompt.name(),
                line: prompt.name().map(|_| prompt.position().0),
                result,
            },
            Err((source, error)) => FileEntry::Failed { path: source.exact_name(), error: format!("{error:#}") },
        });
        let more = more.iter().map(|(source, result)| FileEntry::Done {
            path: source.whole().exact_name(),
            name: source.part(),
            line: None,
            result,
        });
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
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<usize>,
        #[serde(flatten)]
        result: &'a T,
    },
    Failed {
        path: String,
        error: String,
    },
}
