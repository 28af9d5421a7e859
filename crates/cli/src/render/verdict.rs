//! A verdict, and the changes behind it.

use anstyle::Style;
use prompthone_core::{Change, Verdict};

use super::style::{BAD, CAUTION, GOOD};
use super::text::visible;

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
    format!("{style}{}:{style:#} {}", change.kind, visible(&change.message))
}
