//! Answers a stream of JSON records on all cores, in order and in bounded memory.
//!
//! One thread cuts the input into chunks and hands each to the pool. It also queues a receiver for the chunk's
//! answers, and the calling thread drains that queue: its order is the input's, and its length bounds the memory.

mod chunks;
mod progress;

use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::{Context, Result};
use prompthone_project::config::Layer;
use prompthone_project::files::read;
use prompthone_project::record::Record;
use prompthone_project::settings::{Resolver, Settings};
use prompthone_project::text::counted;
use serde::Serialize;

use self::chunks::{Chunk, Chunks};
use self::progress::Progress;
use crate::input::Inputs;
use crate::output;
use crate::status::Status;

/// Enough that one slow chunk does not leave the other cores idle.
const QUEUED_CHUNKS_PER_CORE: usize = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct FormatArgs {
    /// Print the result as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    /// Read one JSON record a line, and print one result a line
    #[arg(long, conflicts_with = "json")]
    pub(crate) jsonl: bool,
    /// The key that holds the prompt in each record; without --jsonl, a key or CSV column of a data file, with no default
    #[arg(long, value_name = "KEY", default_value = "text", default_value_if("jsonl", "false", None))]
    field: Option<String>,
}

impl FormatArgs {
    pub(crate) fn record_key(&self) -> String {
        self.field.clone().unwrap_or_default()
    }

    pub(crate) fn over(&self, layer: Layer) -> Layer {
        Layer { field: self.field.clone(), ..layer }
    }
}

pub(crate) struct Stream<'a> {
    pub(crate) inputs: &'a Inputs,
    pub(crate) resolver: &'a Resolver<'a>,
    pub(crate) format: FormatArgs,
    pub(crate) quiet: bool,
}

impl Stream<'_> {
    /// Prints what `answer` makes of each record's prompt, and returns the worst status.
    pub(crate) fn answer<T: Serialize + 'static>(
        self,
        answer: fn(&str, &Settings) -> Result<(T, Status)>,
    ) -> Result<Status> {
        self.answer_records(move |text, _, settings| answer(text, settings))
    }

    /// Like [`Self::answer`], for a command that reads further keys of the record.
    pub(crate) fn answer_records<T: Serialize>(
        self,
        answer: impl Fn(&str, &Record, &Settings) -> Result<(T, Status)> + Send + Sync + 'static,
    ) -> Result<Status> {
        let field = self.format.record_key();
        self.answer_any_records(move |record, settings| answer(&record.string(&field)?, record, settings))
    }

    /// Like [`Self::answer_records`], for a command that finds the prompt in the record itself.
    pub(crate) fn answer_any_records<T: Serialize>(
        self,
        answer: impl Fn(&Record, &Settings) -> Result<(T, Status)> + Send + Sync + 'static,
    ) -> Result<Status> {
        let source = self.inputs.only("--jsonl reads one file, or standard input")?;
        // A record belongs to no project, and searching one would hold every core up.
        let settings = self.resolver.settings_for(source.path())?.without_files();
        let chunks = Chunks::new(source.open()?, self.inputs.charset.unwrap_or(settings.charset));
        let answer = Arc::new(move |record: &Record| answer(record, &settings));

        let (queue, queued) = mpsc::sync_channel(rayon::current_num_threads() * QUEUED_CHUNKS_PER_CORE);
        // Never joined: when the output closes, this thread may be waiting for input that will not come.
        thread::Builder::new().spawn(move || {
            for chunk in chunks {
                let (sender, receiver) = mpsc::sync_channel(1);
                if queue.send(receiver).is_err() {
                    return;
                }
                let answer = Arc::clone(&answer);
                rayon::spawn(move || {
                    let answers = chunk.map_err(read::plain_cause).and_then(|chunk| answer_chunk(&chunk, &*answer));
                    // Nobody is listening once the output has closed.
                    let _ = sender.send(answers);
                });
            }
        })?;

        let mut progress = Progress::new(source, self.quiet);
        let (mut status, mut bad_records) = (Status::Fine, 0);
        for receiver in queued {
            let answers = receiver.recv()?.with_context(|| source.name())?;
            status = status.max(answers.status);
            if let Err(error) = output::print_json_lines(&answers.lines) {
                return output::tolerate_closed_pipe(Err(error)).map(|()| status);
            }
            progress.advance(answers.input_bytes, answers.records);
            bad_records += answers.bad_records;
        }
        drop(progress);
        anyhow::ensure!(
            bad_records == 0,
            "{}: {}; see `error` in the output",
            source.name(),
            counted(bad_records, "bad record")
        );
        Ok(status)
    }
}

struct Answers {
    lines: Vec<u8>,
    input_bytes: usize,
    records: usize,
    bad_records: usize,
    status: Status,
}

#[derive(Serialize)]
struct Failure {
    error: String,
}

fn answer_chunk<T: Serialize>(chunk: &Chunk, answer: &impl Fn(&Record) -> Result<(T, Status)>) -> Result<Answers> {
    let mut answers = Answers {
        lines: Vec::with_capacity(chunk.len() * 4),
        input_bytes: chunk.len(),
        records: 0,
        bad_records: 0,
        status: Status::Fine,
    };
    for (number, line) in chunk.lines().filter(|(_, line)| !line.trim_ascii().is_empty()) {
        let mut record = Record::default();
        let parsed = Record::parse(line).or_else(|error| {
            // A line that is too large was cut, perhaps inside a character.
            if line.len() <= read::MAX_BYTES {
                chunk.reading.text(line)?;
            }
            Err(error)
        });
        let outcome = parsed.and_then(|parsed| {
            record = parsed;
            answer(&record)
        });
        match outcome {
            Ok((result, status)) => {
                record.write_answer(&result, &mut answers.lines)?;
                answers.status = answers.status.max(status);
            }
            Err(error) => {
                record.write_answer(&Failure { error: format!("line {number}: {error:#}") }, &mut answers.lines)?;
                answers.bad_records += 1;
            }
        }
        answers.records += 1;
    }
    Ok(answers)
}
