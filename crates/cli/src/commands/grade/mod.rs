//! `hone grade`

mod chat;
mod report;
mod summary;

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use prompthone_core::internal::Checklist;
use prompthone_core::{Grade, GradeOptions, grade};
use prompthone_project::config::ConfigFiles;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;

use self::summary::Summary;
use crate::flags::{InputEncodingArgs, LanguageArgs};
use crate::input::Inputs;
use crate::jsonl::{FormatArgs, Stream};
use crate::status::Status;
use crate::{output, prompts};

#[derive(clap::Args)]
#[command(override_usage = "hone grade [OPTIONS] <PROMPT> --answer <FILE>
       hone grade [OPTIONS] --jsonl [FILE]")]
pub(crate) struct Args {
    /// A prompt, a file, or `-` for standard input; with --jsonl, the records
    #[arg(value_name = "INPUT", help_heading = "Input")]
    input: Option<OsString>,
    /// Take this as the prompt, even if it names a file
    #[arg(short, long, allow_hyphen_values = true, conflicts_with_all = ["input", "jsonl"], help_heading = "Input")]
    text: Option<OsString>,
    /// The file that holds the answer, or `-` for standard input
    #[arg(
        long,
        value_name = "FILE",
        required_unless_present = "jsonl",
        conflicts_with = "jsonl",
        help_heading = "Input"
    )]
    answer: Option<PathBuf>,
    #[command(flatten)]
    encoding: InputEncodingArgs,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    format: FormatArgs,
    /// Print only `passed` or `failed`; with --jsonl, no progress and no summary
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let resolver = Resolver::new(config, args.format.over(args.language.into_layer()))?;
    let named = args.input.map(Source::from_argument).or(args.text.map(Source::Text));
    let inputs = Inputs::new(named.into_iter().collect(), args.encoding.input_encoding, &resolver)?;
    let Some(answer) = args.answer else {
        return grade_records(Stream { inputs: &inputs, resolver: &resolver, format: args.format, quiet: args.quiet });
    };
    let prompt = inputs.only("grade takes one prompt")?;
    let answer = if answer.as_os_str() == "-" { Source::Stdin } else { Source::File(answer) };
    ensure!(!(prompt.is_stdin() && answer.is_stdin()), Source::STDIN_TWICE);
    let (text, answer) =
        (prompts::one(prompt, inputs.charset, &resolver)?.text, answer.read(inputs.charset, &resolver)?);
    let grade = grade(&text, &answer, &resolver.settings_for(prompt.path())?.grade_options());
    output::tolerate_closed_pipe(match (args.format.json, args.quiet) {
        (true, _) => output::print_json(&grade),
        (false, true) => output::print_styled(&format!("{}\n", report::verdict(&grade))),
        (false, false) => output::print_styled(&report::render(&grade, &text)),
    })?;
    Ok(gate(&grade))
}

fn gate(grade: &Grade) -> Status {
    if grade.passed { Status::Fine } else { Status::Failed }
}

fn grade_records(stream: Stream<'_>) -> Result<Status> {
    let (summary, quiet, field) = (Arc::new(Summary::default()), stream.quiet, stream.format.record_key());
    let tally = Arc::clone(&summary);
    let status = stream.answer_any_records(move |record, settings| {
        let (prompt, answer) = chat::prompt_and_answer(record, &field)?;
        let grade = grade_as_last_time(prompt, &answer, &settings.grade_options());
        tally.add(&grade);
        let status = gate(&grade);
        Ok((grade, status))
    });
    if !quiet {
        output::tell(summary.render());
    }
    status
}

/// A log repeats one prompt, and reading it costs more than grading an answer.
fn grade_as_last_time(prompt: String, answer: &str, options: &GradeOptions) -> Grade {
    thread_local!(static LAST: RefCell<Option<(String, Checklist)>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| {
        last.take_if(|(known, _)| *known != prompt);
        let read = || {
            let checklist = Checklist::new(&prompt, options);
            (prompt, checklist)
        };
        last.get_or_insert_with(read).1.grade(answer)
    })
}
