//! What `compile` says around the prompt that it prints.

use prompthone_core::Compilation;
use prompthone_project::results::compile::Compiled;
use prompthone_project::text::visible;

use super::{candidates, savings};
use crate::render::style::{CAUTION, FAINT, STRONG};

/// `tests` goes under the table of candidates.
pub(super) fn before_prompt(Compiled { compilation, costs }: &Compiled, tests: &str) -> String {
    let (candidates, savings) =
        (candidates::render(compilation), savings::render(compilation) + &savings::in_money(costs));
    format!("{candidates}{tests}\n{savings}\n{STRONG}Recommended: {}{STRONG:#}\n", visible(&compilation.selected))
}

pub(super) fn after_prompt(compilation: &Compilation) -> String {
    let mut report = format!("\n{STRONG}Fidelity:{STRONG:#} {}\n", visible(&compilation.fidelity));
    for warning in &compilation.warnings {
        report += &format!("{CAUTION}warning[{}]:{CAUTION:#} {}\n", warning.code, visible(&warning.message));
    }
    for note in &compilation.notes {
        report += &format!("{FAINT}note: {}{FAINT:#}\n", visible(note));
    }
    report
}
