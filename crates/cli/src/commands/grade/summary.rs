//! Which instructions a log breaks most.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use prompthone_core::Grade;
use prompthone_project::text::{counted, head};

use crate::render::style::STRONG;

/// A log in which every prompt differs must not fill the memory. Past this, checks are counted by their kind.
const MOST_TALLIED: usize = 10_000;
const MOST_SHOWN: usize = 10;

#[derive(Default)]
pub(super) struct Summary(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    answers: usize,
    failed: usize,
    without_checks: usize,
    /// How often each check was broken, and how often it was made.
    checks: HashMap<String, (usize, usize)>,
}

impl Summary {
    pub(super) fn add(&self, grade: &Grade) {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        counts.answers += 1;
        counts.failed += usize::from(!grade.passed);
        counts.without_checks += usize::from(grade.checks.is_empty());
        for check in &grade.checks {
            let has_room = counts.checks.len() < MOST_TALLIED || counts.checks.contains_key(&check.expected);
            let name = if has_room { check.expected.clone() } else { format!("other checks of {}", check.kind) };
            let (broken, made) = counts.checks.entry(name).or_default();
            (*broken, *made) = (*broken + usize::from(!check.passed), *made + 1);
        }
    }

    pub(super) fn render(&self) -> String {
        let counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut broken: Vec<_> = counts.checks.iter().filter(|(_, (broken, _))| *broken > 0).collect();
        broken.sort_by_key(|&(name, &(broken, _))| (Reverse(broken), name));
        let Counts { answers, failed, without_checks, .. } = *counts;
        if answers == 0 {
            return String::new();
        }
        let mut text = format!("{failed} of {} failed", counted(answers, "answer"));
        text += &if without_checks > 0 { format!(", and {without_checks} had no check\n") } else { "\n".to_owned() };
        text += &if broken.is_empty() { String::new() } else { format!("{STRONG}Broken most{STRONG:#}\n") };
        let shares: Vec<_> = broken
            .iter()
            .take(MOST_SHOWN)
            .map(|(name, (broken, made))| (format!("{broken} of {made}"), name))
            .collect();
        let width = shares.iter().map(|(share, _)| share.len()).max().unwrap_or_default();
        text.extend(shares.iter().map(|(share, name)| format!("  {share:>width$}  {}\n", head(name, 80))));
        text
    }
}
