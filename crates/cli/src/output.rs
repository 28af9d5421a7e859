//! Standard output carries results; standard error carries everything said about them.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use serde::Serialize;

use crate::render::style::{BAD, CAUTION};
use crate::render::text::visible_lines;

const CANNOT_WRITE: &str = "cannot write to standard output";

/// Writes a result byte for byte.
pub(crate) fn print_exact(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context(CANNOT_WRITE)
}

/// Writes a result for people, dropping its colours where they are unwanted.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write_styled(io::stdout().lock(), text).context(CANNOT_WRITE)
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    let mut json = if stdout_is_terminal() { serde_json::to_vec_pretty(value) } else { serde_json::to_vec(value) }?;
    json.push(b'\n');
    print_exact(&json)
}

pub(crate) fn stdout_is_terminal() -> bool {
    io::stdout().is_terminal()
}

pub(crate) fn stdout_takes_colour() -> bool {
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

fn write_styled<S>(mut stream: S, text: &str) -> io::Result<()>
where
    S: anstream::stream::RawStream + anstream::stream::AsLockedWrite,
{
    if AutoStream::choice(&stream) == ColorChoice::Never {
        // Stripping on the way out would cost a system call for each run of plain text.
        stream.write_all(anstream::adapter::strip_str(text).to_string().as_bytes())?;
        return stream.flush();
    }
    let mut stream = AutoStream::auto(stream);
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
