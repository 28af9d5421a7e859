//! One grade, for people.

use prompthone_core::Grade;
use prompthone_project::text::{counted, quoted, visible};

use crate::render::list;
use crate::render::style::{BAD, CAUTION, FAINT, GOOD};
use crate::render::text::line_at;

const MOST_UNCHECKED: usize = 10;

pub(super) fn verdict(grade: &Grade) -> String {
    if grade.passed { format!("{GOOD}passed{GOOD:#}") } else { format!("{BAD}failed{BAD:#}") }
}

pub(super) fn render(grade: &Grade, prompt: &str) -> String {
    let place = |start| format!("{FAINT}line {}{FAINT:#}", line_at(prompt, start));
    let held = grade.checks.iter().filter(|check| check.passed).count();
    let mut report = match grade.checks.len() {
        0 => format!("{CAUTION}nothing checked{CAUTION:#}: no instruction can be checked without a model\n"),
        all => format!("{}: {held} of {} held\n", verdict(grade), counted(all, "check")),
    };
    for check in &grade.checks {
        let (mark, said) = if check.passed {
            (format!("{GOOD}ok{GOOD:#}  "), &check.expected)
        } else {
            (format!("{BAD}FAIL{BAD:#}"), &check.message)
        };
        report += &format!("  {mark}  {}  {}\n", place(check.start), visible(said));
    }
    report
        + &list::section("Not checked", &grade.unchecked, MOST_UNCHECKED, |it| {
            format!("  {}  {}\n", place(it.start), quoted(&it.text))
        })
}
