//! `refine -i`: asks about each finding.

use anyhow::{Context, Result};
use prompthone_core::internal::{hide_secrets, redacted};
use prompthone_core::{Finding, Refinement, Safety};
use prompthone_project::prompt::Prompt;
use prompthone_project::rewriting::Change;
use prompthone_project::text::visible;

use crate::input::Inputs;
use crate::output;
use crate::render::style::STRONG;
use crate::render::{diagnostic, diff};
use crate::terminal_input::TerminalInput;

pub(super) struct Session {
    answers: TerminalInput,
    has_quit: bool,
}

impl Session {
    pub(super) fn open(inputs: &Inputs) -> Result<Self> {
        Ok(Self { answers: TerminalInput::open(inputs)?, has_quit: false })
    }

    pub(super) fn refine(&mut self, prompt: &Prompt) -> Result<(Refinement, Change)> {
        let name = prompt.label();
        let refinement = prompt.settings.for_rewriting().refine_with(&prompt.text, |text, options| {
            prompthone_core::refine_interactively(text, options, &mut |text, finding| {
                // Earlier answers have moved the offsets, so only the first text can tell what cannot be written.
                if *text == *prompt.text && finding.fixes.iter().all(|fix| prompt.spell(&fix.edits).is_none()) {
                    return None;
                }
                let mut finding = redacted(finding.clone(), &[text]);
                prompt.settings.grade(&mut finding);
                self.choose(&name, &hide_secrets(text), &finding)
            })
        });
        self.answers.ensure_answers_were_read()?;
        let change =
            Change::new(prompt, &refinement.edits).context("the chosen fixes cannot be written in this string")?;
        Ok((refinement, change))
    }

    /// Returns the index of the chosen fix.
    fn choose(&mut self, name: &str, text: &str, finding: &Finding) -> Option<usize> {
        if self.has_quit {
            return None;
        }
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
                    self.has_quit = true;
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
        Some(self.answers.ask(question)?.to_lowercase())
    }
}
