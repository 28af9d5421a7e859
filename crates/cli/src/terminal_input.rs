//! Reads the user's answers to questions that a command asks.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, anyhow};
use prompthone_project::encoding::stream::Lines;
use prompthone_project::source::Source;

use crate::input::Inputs;
use crate::output;

const TERMINAL: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

pub(crate) struct TerminalInput {
    lines: Lines<Box<dyn Read>>,
    /// A terminal echoes the Enter key; for answers from a pipe the line has to be ended here.
    echoes: bool,
    /// Why an answer could not be read. None is read after it.
    fault: Option<String>,
}

impl TerminalInput {
    pub(crate) fn open(inputs: &Inputs) -> Result<Self> {
        if inputs.sources.iter().any(Source::is_stdin) {
            let terminal = File::open(TERMINAL)
                .ok()
                .context("-i needs a terminal for its answers when the prompt comes from standard input")?;
            return Ok(Self { lines: Lines::new(Box::new(terminal), None), echoes: true, fault: None });
        }
        Ok(Self { lines: Lines::new(Box::new(io::stdin()), None), echoes: io::stdin().is_terminal(), fault: None })
    }

    /// `None` when no more answers can be read.
    pub(crate) fn ask(&mut self, question: &str) -> Option<String> {
        self.ensure_answers_were_read().ok()?;
        output::tell(question);
        let mut line = Vec::new();
        let answered = self.lines.read_until(b'\n', &mut line).is_ok_and(|length| length > 0);
        if !self.echoes || !answered {
            output::tell("\n");
        }
        let answer = self.lines.reading().text(&line).inspect_err(|error| self.fault = Some(error.to_string())).ok()?;
        answered.then(|| answer.trim().to_owned())
    }

    pub(crate) fn ensure_answers_were_read(&self) -> Result<()> {
        self.fault.as_ref().map_or(Ok(()), |fault| Err(anyhow!("an answer is {fault}")))
    }
}
