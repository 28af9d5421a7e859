//! A verdict, and the changes behind it.

use anstyle::Style;
use prompthone_core::{Change, Verdict};
use prompthone_project::text::visible;

use super::style::{BAD, CAUTION, GOOD};

pub(crate) fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Preserved => GOOD,
        Verdict::Violated => BAD,
        _ => CAUTION,
    }
}

pub(crate) fn word(verdict: Verdict) -> String {
    let style = style(verdict);
    format!("{style}{verdict}{style:#}")
}

/// `verdict` is what the change makes of a candidate.
pub(crate) fn change(change: &Change, verdict: Verdict) -> String {
    let style = style(verdict);
    let risk = change.risk.map(|risk| format!(" ({risk})")).unwrap_or_default();
    format!("{style}{}{risk}:{style:#} {}", change.kind, visible(&change.message))
}
