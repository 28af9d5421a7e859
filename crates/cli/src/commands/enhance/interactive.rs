//! `enhance -i`: asks each open question.

use prompthone_core::Question;

use crate::render::style::{FAINT, STRONG};
use crate::terminal_input::TerminalInput;

/// The answers by key. A number picks a choice, and an empty line skips the question.
pub(super) fn ask(terminal: &mut TerminalInput, questions: &[Question]) -> Vec<(String, String)> {
    let answer = |Question { key, text, choices, .. }: &Question| {
        let menu: String = (1..).zip(*choices).map(|(number, choice)| format!("  {number}. {choice}\n")).collect();
        let ways = if choices.is_empty() { "One line" } else { "A number, your own words" };
        let typed =
            terminal.ask(&format!("\n{STRONG}{text}{STRONG:#}\n{menu}{FAINT}{ways}, or Enter to skip:{FAINT:#} "))?;
        let chosen = typed.parse().ok().and_then(|number: usize| choices.get(number.checked_sub(1)?));
        Some(((*key).to_owned(), chosen.map_or(typed, |&choice| choice.to_owned())))
    };
    questions.iter().map_while(answer).filter(|(_, answer)| !answer.is_empty()).collect()
}
