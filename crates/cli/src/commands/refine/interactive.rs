//! `refine -i`: asks about each finding.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};

use anyhow::{Context, Result};
use prompthone_core::{Finding, Refinement, Safety};

use crate::batch::Prompt;
use crate::input::{Inputs, Source};
use crate::output;
use crate::render::style::STRONG;
use crate::render::text::visible;
use crate::render::{diagnostic, diff};

const TERMINAL: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

pub(super) struct Session {
    /// `None` once the user has quit.
    answers: Option<Box<dyn BufRead>>,
    /// A terminal echoes the Enter key; for answers from a pipe the line has to be ended here.
    echoes: bool,
}

impl Session {
    pub(super) fn open(inputs: &Inputs) -> Result<Self> {
        if inputs.sources.iter().any(|source| matches!(source, Source::Stdin)) {
            let terminal = File::open(TERMINAL)
                .ok()
                .context("-i needs a terminal for its answers when the prompt comes from standard input")?;
            return Ok(Self { answers: Some(Box::new(BufReader::new(terminal))), echoes: true });
        }
        Ok(Self { answers: Some(Box::new(io::stdin().lock())), echoes: io::stdin().is_terminal() })
    }

    pub(super) fn refine(&mut self, prompt: &Prompt) -> Refinement {
        let name = prompt.source.name();
        prompt.settings.run(&prompt.text, |text, options| {
            prompthone_core::refine_interactively(text, options, &mut |text, finding| self.choose(&name, text, finding))
        })
    }

    /// Returns the index of the chosen fix.
    fn choose(&mut self, name: &str, text: &str, finding: &Finding) -> Option<usize> {
        self.answers.as_ref()?;
        let offered: Vec<_> =
            finding.fixes.iter().enumerate().filter(|(_, fix)| fix.safety != Safety::Display).collect();
        let mut screen = format!("\n{}\n", diagnostic::without_fixes(name, text, finding));
        for (number, (_, fix)) in (1..).zip(&offered) {
            let caveat = if fix.safety == Safety::Safe { "" } else { " (unsafe)" };
            let title = visible(&fix.title);
            screen += &format!("{STRONG}{number}. {title}{STRONG:#}{caveat}\n{}", diff::preview(text, fix));
        }
        output::tell(screen);

        let accept = if offered.len() == 1 { "y accept".to_owned() } else { format!("1-{} choose", offered.len()) };
        loop {
            let answer = self.ask(&format!("{STRONG}{accept}, n skip, q skip the rest [n]:{STRONG:#} "));
            let number = match answer.as_deref() {
                None | Some("q" | "quit") => {
                    self.answers = None;
                    return None;
                }
                Some("" | "n" | "no") => return None,
                Some("y" | "yes") if offered.len() == 1 => 1,
                Some(other) => other.parse().unwrap_or(0_usize),
            };
            if let Some((index, _)) = number.checked_sub(1).and_then(|position| offered.get(position)) {
                return Some(*index);
            }
        }
    }

    /// `None` when no more answers can be read.
    fn ask(&mut self, question: &str) -> Option<String> {
        output::tell(question);
        let mut line = Vec::new();
        let answered = self.answers.as_mut()?.read_until(b'\n', &mut line).is_ok_and(|length| length > 0);
        if !self.echoes || !answered {
            output::tell("\n");
        }
        answered.then(|| String::from_utf8_lossy(&line).trim().to_lowercase())
    }
}
