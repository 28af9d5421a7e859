//! The specificity score.

use prompthone_core::{Band, Dimension, Score};
use prompthone_project::text::quoted;

use super::style::{ADDED, BAD, CAUTION, FAINT, GOOD};
use super::text::widest;

pub(crate) fn total(score: &Score) -> String {
    let style = match score.band {
        Band::High => GOOD,
        Band::Low => BAD,
        _ => CAUTION,
    };
    format!("{} of 100, {style}{}{style:#}", score.total, score.band)
}

/// A line for each dimension, with its evidence and what would earn the points that it lacks.
pub(crate) fn dimensions(score: &Score) -> String {
    let width = widest(score.dimensions.iter().map(|dimension| dimension.name));
    let row = |Dimension { name, points, max, evidence, hint, .. }: &Dimension| {
        let (style, mark) = if *points > 0 { (ADDED, '✓') } else { (FAINT, '·') };
        let hint = hint.filter(|_| points < max).map(|hint| format!("{FAINT}{hint}{FAINT:#}"));
        let notes: Vec<String> = evidence.as_deref().map(quoted).into_iter().chain(hint).collect();
        let name = name.replace('_', " ");
        format!("  {style}{mark}{style:#} {name:width$}  {points:>2}/{max}  {}\n", notes.join("  "))
    };
    score.dimensions.iter().map(row).collect()
}
