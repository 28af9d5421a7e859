//! Standard output carries results; standard error carries everything said about them.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use serde::Serialize;

use crate::input::Source;
use crate::render::diff;
use crate::render::style::{BAD, CAUTION};
use crate::render::text::{is_obeyed, visible_lines};

const CANNOT_WRITE: &str = "cannot write to standard output";
/// GitHub Actions takes this for the start of a command wherever it stands in a line of the log.
const LOG_COMMAND: &str = "##[";

/// Writes a result byte for byte.
pub(crate) fn print_exact(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context(CANNOT_WRITE)
}

/// Writes a result for people, dropping its colours where they are unwanted.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write_styled(io::stdout().lock(), text).context(CANNOT_WRITE)
}

/// Writes a prompt exactly, unless a terminal would obey it.
pub(crate) fn print_prompt(source: &Source, prompt: &str) -> Result<()> {
    let on_terminal = stdout_is_terminal();
    let mut shown = if on_terminal { visible_lines(prompt) } else { prompt.to_owned() };
    if (on_terminal || matches!(source, Source::Text(_))) && !shown.is_empty() && !shown.ends_with('\n') {
        shown.push('\n');
    }
    print_exact(shown.as_bytes())
}

/// Writes a patch exactly, unless it is for people.
pub(crate) fn print_patch(patch: &str) -> Result<()> {
    if stdout_is_terminal() || stdout_takes_colour() {
        print_styled(&diff::coloured(patch))
    } else {
        print_exact(patch.as_bytes())
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    let json = if stdout_is_terminal() { serde_json::to_string_pretty(value) } else { serde_json::to_string(value) }?;
    // JSON lets these stand as they are. They can only be in strings, where an escape means the same.
    let mut inert = String::with_capacity(json.len() + 1);
    for c in json.replace(LOG_COMMAND, r"##\u005b").chars().chain(['\n']) {
        if c != '\n' && is_obeyed(c) {
            inert += &format!("\\u{:04x}", u32::from(c));
        } else {
            inert.push(c);
        }
    }
    print_exact(inert.as_bytes())
}

pub(crate) fn stdout_is_terminal() -> bool {
    io::stdout().is_terminal()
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
    tell(format_args!("{CAUTION}warning:{CAUTION:#} {message}\n"));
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
    let text = &text.replace(LOG_COMMAND, "##⟦");
    if AutoStream::choice(&stream) == ColorChoice::Never {
        // Stripping on the way out would cost a system call for each run of plain text.
        stream.write_all(anstream::adapter::strip_str(text).to_string().as_bytes())?;
        return stream.flush();
    }
    let mut stream = AutoStream::auto(stream);
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
