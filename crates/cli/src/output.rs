//! Standard output carries results; standard error carries everything said about them.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use prompthone_project::text::{is_obeyed, visible_lines};
use serde::Serialize;

use crate::render::diff;
use crate::render::style::{BAD, CAUTION};
use crate::workflow_commands::{self, BRACKETED};

const CANNOT_WRITE: &str = "cannot write to standard output";
/// [`BRACKETED`] as it may stand in a string of JSON.
const BRACKETED_IN_JSON: &str = r"##\u005b";

/// Writes a result byte for byte.
pub(crate) fn print_exact(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context(CANNOT_WRITE)
}

/// Writes a prompt exactly or not at all, since a program may be reading it.
pub(crate) fn print_prompt(prompt: &str) -> Result<()> {
    ensure!(
        std::env::var_os("GITHUB_ACTIONS").is_none() || !workflow_commands::any_in(prompt) || stdout_is_file(),
        "not printed: GitHub Actions would run a line of it as a command; redirect it to a file, or use --json"
    );
    print_exact(prompt.as_bytes())
}

/// Writes a result for people, dropping its colours where they are unwanted.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write_styled(io::stdout().lock(), text).context(CANNOT_WRITE)
}

/// Writes a patch exactly, unless it is for people.
pub(crate) fn print_patch(patch: &str) -> Result<()> {
    if stdout_is_terminal() || stdout_takes_colour() {
        print_styled(&diff::coloured(patch))
    } else if workflow_commands::any_in(patch) && !stdout_is_file() {
        warn("the diff hides a workflow command, so it will not apply; redirect it to a file for one that does");
        print_exact(workflow_commands::defused(patch).as_bytes())
    } else {
        print_exact(patch.as_bytes())
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    let json = if stdout_is_terminal() { serde_json::to_string_pretty(value) } else { serde_json::to_string(value) }?;
    print_exact((inert_json(&json) + "\n").as_bytes())
}

/// Writes lines of JSON exactly, unless a terminal or a log would obey them.
pub(crate) fn print_json_lines(lines: &[u8]) -> Result<()> {
    if stdout_is_terminal() {
        print_exact(inert_json(&String::from_utf8_lossy(lines)).as_bytes())
    } else if memchr::memmem::find(lines, BRACKETED.as_bytes()).is_some() {
        print_exact(String::from_utf8_lossy(lines).replace(BRACKETED, BRACKETED_IN_JSON).as_bytes())
    } else {
        print_exact(lines)
    }
}

/// JSON lets what a terminal obeys stand as it is. That can only be in strings, where an escape means the same.
fn inert_json(json: &str) -> String {
    let mut inert = String::with_capacity(json.len() + 1);
    for c in json.replace(BRACKETED, BRACKETED_IN_JSON).chars() {
        if c != '\n' && is_obeyed(c) {
            inert += &format!("\\u{:04x}", u32::from(c));
        } else {
            inert.push(c);
        }
    }
    inert
}

pub(crate) fn stdout_is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// A pipe may lead to the log of a CI job, and a file does not.
fn stdout_is_file() -> bool {
    same_file::Handle::stdout().and_then(|handle| handle.as_file().metadata()).is_ok_and(|metadata| metadata.is_file())
}

/// The columns that a report may fill.
pub(crate) fn stdout_width() -> usize {
    const WITHOUT_TERMINAL: usize = 100;
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    asked.or_else(measured).unwrap_or(WITHOUT_TERMINAL).clamp(20, 140)
}

fn stdout_takes_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Writes to standard error. A failure there has nowhere to be reported, and must not cost the result.
pub(crate) fn tell(message: impl Display) {
    let _ = write_styled(io::stderr().lock(), &message.to_string());
}

pub(crate) fn warn(message: impl Display) {
    tell(format_args!("{CAUTION}warning:{CAUTION:#} {}\n", visible_lines(&message.to_string())));
}

pub(crate) fn report_error(error: &anyhow::Error) {
    let causes = format!("{error:#}");
    tell(format_args!("{BAD}error:{BAD:#} {}\n", visible_lines(causes.trim_end())));
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// For a command that is a gate: `| head` must not turn its failure into a pass.
pub(crate) fn tolerate_closed_pipe(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn write_styled<S>(mut stream: S, text: &str) -> io::Result<()>
where
    S: anstream::stream::RawStream + anstream::stream::AsLockedWrite,
{
    if AutoStream::choice(&stream) == ColorChoice::Never {
        // Stripping on the way out would cost a system call for each run of plain text.
        let plain = anstream::adapter::strip_str(text).to_string();
        stream.write_all(workflow_commands::defused(&plain).as_bytes())?;
        return stream.flush();
    }
    let mut stream = AutoStream::auto(stream);
    stream.write_all(workflow_commands::defused(text).as_bytes())?;
    stream.flush()
}
