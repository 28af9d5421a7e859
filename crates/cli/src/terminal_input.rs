//! Reads the user's answers to questions that a command asks.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal};

use anyhow::{Context, Result};

use crate::encoding::stream::{Lines, guess_line};
use crate::encoding::{SAVE_AS_UTF8, warn_of_guess};
use crate::input::{Inputs, Source};
use crate::output;

const TERMINAL: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

pub(crate) struct TerminalInput {
    lines: Box<dyn BufRead>,
    /// A terminal echoes the Enter key; for answers from a pipe the line has to be ended here.
    echoes: bool,
}

impl TerminalInput {
    pub(crate) fn open(inputs: &Inputs) -> Result<Self> {
        if inputs.sources.iter().any(Source::is_stdin) {
            let terminal = File::open(TERMINAL)
                .ok()
                .context("-i needs a terminal for its answers when the prompt comes from standard input")?;
            return Ok(Self { lines: Box::new(Lines::new(terminal, None)), echoes: true });
        }
        Ok(Self { lines: Box::new(Lines::new(io::stdin(), None)), echoes: io::stdin().is_terminal() })
    }

    /// `None` when no more answers can be read.
    pub(crate) fn ask(&mut self, question: &str) -> Option<String> {
        output::tell(question);
        let mut line = Vec::new();
        let answered = self.lines.read_until(b'\n', &mut line).is_ok_and(|length| length > 0);
        if !self.echoes || !answered {
            output::tell("\n");
        }
        let guessed = guess_line(&line).inspect(|(_, charset)| warn_of_guess("the answer", charset, SAVE_AS_UTF8));
        let answer = guessed.map_or_else(|| String::from_utf8_lossy(&line), |(answer, _)| answer);
        answered.then(|| answer.trim().to_owned())
    }
}
