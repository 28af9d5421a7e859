//! The table of candidates, with a pair of columns for each counter.

use prompthone_core::{Candidate, Compilation, Evidence, Trial, Verdict};
use prompthone_project::results::basis::qualifier;
use prompthone_project::text::{counted, quoted, visible};

use super::savings::percent;
use crate::render::list::remainder;
use crate::render::style::{FAINT, STRONG};
use crate::render::text::widest;
use crate::render::verdict;

const MAX_REMARKS: usize = 4;

pub(super) fn render(Compilation { candidates, selected, .. }: &Compilation) -> String {
    let mut columns = vec![("Candidates".to_owned(), candidates.iter().map(|each| name(each, selected)).collect())];
    for (index, count) in candidates.iter().take(1).flat_map(|original| original.counts.iter().enumerate()) {
        let counts = || candidates.iter().filter_map(|candidate| candidate.counts.get(index));
        let about = qualifier(count.exact);
        let saving = |rate: f64| if rate == 0.0 { "-".to_owned() } else { format!("{about}{}", percent(rate)) };
        columns.push((visible(&count.encoding), counts().map(|count| format!("{about}{}", count.tokens)).collect()));
        columns.push(("saving".to_owned(), counts().map(|count| saving(count.saving_rate)).collect::<Vec<_>>()));
    }

    let (mut heading, mut rows) = (String::new(), vec![String::new(); candidates.len()]);
    for (index, (title, cells)) in columns.iter().enumerate() {
        let width = widest(cells.iter().chain([title]));
        let aligned = |cell: &str| if index == 0 { format!("{cell:<width$}  ") } else { format!("{cell:>width$}  ") };
        heading += &aligned(title);
        rows.iter_mut().zip(cells).for_each(|(row, cell)| *row += &aligned(cell));
    }
    let width = widest(candidates.iter().map(|candidate| candidate.verdict.to_string()));
    let mut table = format!("{STRONG}{heading}{:width$}  evidence{STRONG:#}\n", "verdict");
    for (row, candidate) in rows.iter().zip(candidates) {
        let (word, gap) = (verdict::word(candidate.verdict), " ".repeat(width - candidate.verdict.to_string().len()));
        table += &format!("{row}{word}{gap}  {}\n{}", visible(&evidence(&candidate.evidence)), remarks(candidate));
    }
    table
}

pub(super) fn evidence(Evidence { kind, model, test, .. }: &Evidence) -> String {
    match (model, test) {
        (Some(model), Some(trial)) => {
            let Trial { verdict, cases, passed, original_passed, unanswered, .. } = trial;
            let missing = if *unanswered > 0 { format!(", {unanswered} not graded") } else { String::new() };
            let cases = counted(*cases, "case");
            format!("{kind} on {cases} with {model}: {verdict}, {passed} passed against {original_passed}{missing}")
        }
        (Some(model), None) => format!("{kind} by {model}"),
        (None, _) => (*kind).to_owned(),
    }
}

fn name(candidate: &Candidate, selected: &str) -> String {
    format!("{} {}", if candidate.name == selected { '*' } else { ' ' }, visible(&candidate.name))
}

/// Why a candidate is violated, and what was done to it.
fn remarks(candidate: &Candidate) -> String {
    let violations = candidate.violations.iter().map(|change| verdict::change(change, Verdict::Violated));
    let repairs = candidate.repairs.iter().map(|repair| format!("{FAINT}repaired:{FAINT:#} {}", visible(repair)));
    // A line that a repair added has been mentioned.
    let additions = (candidate.additions.iter())
        .filter(|line| !candidate.repairs.iter().any(|repair| repair.contains(line.as_str())))
        .map(|line| format!("{FAINT}adds:{FAINT:#} {}", quoted(line)));
    let remarks: Vec<String> = violations.chain(repairs).chain(additions).collect();
    let shown: String = remarks.iter().take(MAX_REMARKS).map(|remark| format!("      {remark}\n")).collect();
    let rest = remainder(remarks.len(), MAX_REMARKS, "--json");
    if rest.is_empty() { shown } else { format!("{shown}    {rest}") }
}
