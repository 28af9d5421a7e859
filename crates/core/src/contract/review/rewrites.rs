//! An instruction that was split, merged or marked up anew, found by how its words are spelt. That holds where the
//! analysis reads one version as code and the other as prose.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::units::{Form, Unit};

/// How many units each way a unit looks at, which keeps the work linear.
const REACH: usize = 40;
const LONGEST_RUN: usize = 6;
/// The least number and share of a unit's words that a run must have: near the unit's own place, and elsewhere.
const LEAST_HELD: [(usize, usize); 2] = [(4, 65), (6, 75)];
/// The least share of a run's words that are the unit's.
const LEAST_OWN: usize = 35;

/// A unit of one text, and the units in a row that say it in the other.
pub(super) struct Rewrite {
    pub(super) side: usize,
    pub(super) at: usize,
    pub(super) run: Range<usize>,
    /// How many words the two share.
    held: usize,
}

/// The surest come first, and may overlap later ones. `alone` holds the units without a version, and `is_near` takes
/// one of the old text and one of the new.
pub(super) fn find(
    units: [&[Unit]; 2],
    alone: &[Vec<usize>; 2],
    is_near: impl Fn(usize, usize) -> bool,
) -> Vec<Rewrite> {
    let mut found = Vec::new();
    for side in [0, 1] {
        let (others, free) = (units[1 - side], &alone[1 - side]);
        for (rank, &at) in alone[side].iter().enumerate().filter(|(_, at)| units[side][**at].form != Form::Heading) {
            let (own, expected) = (&units[side][at], rank * free.len() / alone[side].len());
            let rewrite = |start: usize| {
                let (run, held) = run_from(own, others, &free[start..])?;
                let places = if side == 0 { [at, run.start] } else { [run.start, at] };
                let is_near = is_near(places[0], places[1]);
                let (count, share) = LEAST_HELD[usize::from(!is_near)];
                let is_same = is_near && own.spelt == others[run.start].spelt;
                (is_same || (held >= count && 100 * held >= share * own.spelt.len())).then_some(Rewrite {
                    side,
                    at,
                    run,
                    held,
                })
            };
            let starts = expected.saturating_sub(REACH)..free.len().min(expected + REACH);
            found.extend(starts.filter_map(rewrite).min_by_key(|it| (Reverse(it.held), it.run.len())));
        }
    }
    found.sort_by_key(|it| (Reverse(it.held), it.side, it.at));
    found
}

/// The first of the `free` units and those right behind it that each have more of `own` or nothing else,
/// and how much they have in all.
fn run_from(own: &Unit, others: &[Unit], free: &[usize]) -> Option<(Range<usize>, usize)> {
    let (mut held, mut size, mut run) = (FxHashSet::default(), 0, free[0]..free[0]);
    for (at, other) in free.iter().take(LONGEST_RUN).map(|&at| (at, &others[at])) {
        // Two lines of code were compared already.
        let is_comparable = other.form != Form::Heading
            && [own.form, other.form] != [Form::Code; 2]
            && !own.is_fenced
            && !other.is_fenced;
        let news: Vec<u32> = own.spelt.intersection(&other.spelt).filter(|it| !held.contains(*it)).copied().collect();
        let is_all_held = !run.is_empty() && !other.spelt.is_empty() && other.spelt.is_subset(&own.spelt);
        if at != run.end || !is_comparable || (news.len() < 2 && !is_all_held) {
            break;
        }
        held.extend(news);
        size += other.spelt.len();
        run.end += 1;
    }
    (!run.is_empty() && 100 * held.len() >= LEAST_OWN * size).then_some((run, held.len()))
}
