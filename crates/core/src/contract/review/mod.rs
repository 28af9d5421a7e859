//! An edit as its reviewer reads it: what happened to each instruction, whatever that does to the verdict.

mod kept;
mod kinds;
mod related;
mod rewrites;
mod units;
mod versions;
mod wholes;

pub use self::units::topic_key;
use self::units::{Form, Units};
use self::versions::Versions;
pub use self::wholes::binding;
use super::align::{Group, Loose};
use super::compare::Aim;
use super::difference::Difference;
use super::pairing::Pairings;
use super::{hidden, steps};
use crate::analysis::Document;
use crate::diff::DiffKind;
use crate::message::say;
use crate::text::{LONGEST_TEXT, Span};

pub(crate) struct Reviewed {
    pub(crate) difference: Difference,
    /// The title that it stands under, as the new text has it if it still does.
    pub(crate) section: Option<String>,
}

/// In the old text's order.
pub(crate) fn review(before: &Document<'_>, after: &Document<'_>) -> Vec<Reviewed> {
    let (old, new) = (Units::of(before), Units::of(after));
    let versions = Versions::of(&old, &new);
    let mut differences = edited([&old, &new], &versions);
    for (side, units) in [&old, &new].into_iter().enumerate() {
        differences.extend(wholes::describe(units, versions.alone(side), side == 0));
    }
    differences.extend(swapped_steps(&old, &new));
    differences.extend(hidden::added(&before.text, &after.text));
    if before.text.len().max(after.text.len()) > LONGEST_TEXT {
        differences.push(Difference::rewording(say::too_long_to_read(), None, None));
    }

    let places = versions.old_places();
    differences.sort_by_cached_key(|difference| {
        let [was, is] = [&difference.original, &difference.candidate].map(|span| span.as_ref().map(|span| span.start));
        let place = was.map(|start| old.index_at(start)).or_else(|| places.get(new.index_at(is?)).copied());
        (place, was, is)
    });
    let untouched = related::Untouched::of(&new, &versions);
    let reviewed = differences.into_iter().map(|mut difference| {
        let section = match (&difference.original, &difference.candidate) {
            (_, Some(span)) => new.title_above(new.index_at(span.start)),
            (Some(span), None) => {
                let at = old.index_at(span.start);
                let heir = old.list.get(at).and_then(|unit| versions.partner(0, unit.heading?));
                heir.map_or_else(|| old.title_above(at), |heir| new.title_above(heir))
            }
            (None, None) => None,
        };
        difference.related = match (&difference.original, &difference.candidate) {
            (Some(span), None) => untouched.related(&old, span),
            (None, Some(span)) => untouched.related(&new, span),
            _ => None,
        };
        Reviewed { difference, section }
    });
    reviewed.collect()
}

/// The differences within each instruction that both texts have a version of.
fn edited(units: [&Units<'_>; 2], versions: &Versions) -> Vec<Difference> {
    let mut loose = [Vec::new(), Vec::new()];
    let group = |(index, pair): (u64, &[std::ops::Range<usize>; 2])| {
        let [original, candidate] = [0, 1].map(|side| {
            let start = loose[side].len();
            loose[side].extend(pair[side].clone().map(|clause| Loose { clause, gap: (index, 0) }));
            (start..loose[side].len()).collect()
        });
        Group { original, candidate }
    };
    let groups: Vec<Group> = (0..).zip(&versions.pairs).map(group).collect();
    let pairings = Pairings::new(units.map(Units::reading), [&loose[0], &loose[1]], &groups, Aim::Verify);
    let views = pairings.views().zip(&versions.pairs);
    let differences = views.flat_map(|(view, [old, _])| match units[0].list[old.start].form {
        Form::Heading => kinds::of_heading(view),
        Form::Prose | Form::Code => kinds::of_instruction(view),
    });
    differences.collect()
}

/// Only steps that kept their very words are sure to be the same two.
fn swapped_steps(old: &Units<'_>, new: &Units<'_>) -> impl Iterator<Item = Difference> {
    steps::reordered(old.reading(), new.reading()).into_iter().filter_map(|difference| {
        let [[first, second], [new_second, new_first]] =
            difference.marks.each_ref().map(|marks| <[Span; 2]>::try_from(marks.clone()).unwrap_or_default());
        let is_same = |was: &Span, is: &Span| {
            old.document.text[was.clone()].to_lowercase() == new.document.text[is.clone()].to_lowercase()
        };
        (is_same(&first, &new_first) && is_same(&second, &new_second)).then(|| Difference {
            effect: Some(DiffKind::Changed),
            ..Difference::rewording(difference.message, Some(second), Some(new_second))
        })
    })
}
