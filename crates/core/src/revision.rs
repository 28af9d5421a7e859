//! Keeps the edits of many passes as one list in the original's coordinates.

use crate::Edit;
use crate::text::Span;

/// How the current text differs from the original.
#[derive(Debug, Default)]
pub(crate) struct Revision {
    changes: Vec<Change>,
}

#[derive(Debug)]
struct Change {
    edit: Edit,
    /// Where the replacement stands in the current text.
    now: Span,
}

impl Revision {
    pub(crate) fn of(edits: Vec<Edit>) -> Self {
        let (mut old_end, mut new_end) = (0, 0);
        let changes = edits.into_iter().map(|edit| {
            let start = new_end + (edit.start - old_end);
            (old_end, new_end) = (edit.end, start + edit.replacement.len());
            Change { edit, now: start..new_end }
        });
        Self { changes: changes.collect() }
    }

    pub(crate) fn into_edits(self) -> Vec<Edit> {
        self.changes.into_iter().map(|change| change.edit).collect()
    }

    /// Adds sorted edits of the `current` text. Edits that overlap or touch become one.
    pub(crate) fn extend(&mut self, current: &str, edits: &[&Edit]) {
        let kept = self.changes.iter().map(|change| (change.now.clone(), change.edit.rule, None));
        let added = edits.iter().map(|&edit| (edit.start..edit.end, edit.rule, Some(edit)));
        let mut parts: Vec<_> = kept.chain(added).collect();
        parts.sort_by_key(|(span, ..)| span.start);
        let mut merged = Vec::new();
        let mut rest = &parts[..];
        while let Some((first, rule, _)) = rest.first() {
            let mut end = first.end;
            let touches = |(span, ..): &&(Span, _, _)| {
                let touches = span.start <= end;
                end = if touches { end.max(span.end) } else { end };
                touches
            };
            let (group, later) = rest.split_at(rest.iter().take_while(touches).count());
            let span = first.start..end;
            let replacement = splice(current, span.clone(), group.iter().filter_map(|(.., edit)| *edit));
            merged.push(Edit::new(*rule, self.widen(span).1, replacement));
            rest = later;
        }
        *self = Self::of(merged);
    }

    /// The bytes of the original that a span of the current text came from.
    pub(crate) fn original_span(&self, span: Span) -> Span {
        self.resolve(span, false).1
    }

    /// Sorted edits of the `current` text as edits of the original, to the same effect on the words they touch.
    /// `None` if one lies inside a large change, all of which it would have to repeat.
    pub(crate) fn original_edits(&self, current: &str, edits: &[Edit]) -> Option<Vec<Edit>> {
        const MOST_WIDENING: usize = 300;
        let resolve = |edit: &Edit| self.resolve(edit.start..edit.end, false);
        let groups = edits.chunk_by(|left, right| resolve(left).0.end > resolve(right).0.start);
        let edits = groups.map(|group| {
            let span = group[0].start..group[group.len() - 1].end;
            let (now, then) = self.resolve(span.clone(), false);
            (now.len() <= span.len() + MOST_WIDENING)
                .then(|| Edit::new(group[0].rule, then, splice(current, now, group)))
        });
        edits.collect()
    }

    fn widen(&self, span: Span) -> (Span, Span) {
        self.resolve(span, true)
    }

    /// A span grown to hold whole changes, in the current text and in the original.
    fn resolve(&self, span: Span, takes_touching: bool) -> (Span, Span) {
        let first = self.changes.partition_point(|change| change.now.end < span.start + usize::from(!takes_touching));
        let last = self.changes.partition_point(|change| change.now.start < span.end + usize::from(takes_touching));
        let shifted = |offset: usize, changes_before: usize| match changes_before.checked_sub(1) {
            Some(index) => self.changes[index].edit.end + (offset - self.changes[index].now.end),
            None => offset,
        };
        let inside = self.changes.get(first..last).unwrap_or_default();
        let (start, then_start) = match inside.first().filter(|change| change.now.start <= span.start) {
            Some(change) => (change.now.start, change.edit.start),
            None => (span.start, shifted(span.start, first)),
        };
        let (end, then_end) = match inside.last().filter(|change| change.now.end >= span.end) {
            Some(change) => (change.now.end, change.edit.end),
            None => (span.end, shifted(span.end, last.max(first))),
        };
        (start..end, then_start..then_end)
    }
}

/// The text of `span` with the edits inside it applied.
fn splice<'e>(text: &str, span: Span, edits: impl IntoIterator<Item = &'e Edit>) -> String {
    let inside = |edit: &Edit| Edit { start: edit.start - span.start, end: edit.end - span.start, ..edit.clone() };
    crate::finding::apply(&text[span.clone()], &edits.into_iter().map(inside).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Rule;
    use crate::finding::apply;

    #[test]
    fn an_edit_of_changed_words_takes_the_change_with_it() {
        let revision = Revision::of(vec![Edit::new(Rule::Filler, 0..8, "H")]);
        let edits = revision.original_edits("Handle it", &[Edit::new(Rule::VagueVerb, 0..6, "Route")]).unwrap();
        assert_eq!(apply("Please handle it", &edits), "Route it");
        assert_eq!(revision.original_span(7..9), 14..16);
    }

    #[test]
    fn an_edit_inside_a_large_change_has_no_place_in_the_original() {
        let current = "x".repeat(1000);
        let revision = Revision::of(vec![Edit::new(Rule::Unstructured, 0..900, current.clone())]);
        assert_eq!(revision.original_edits(&current, &[Edit::new(Rule::VagueVerb, 5..6, "y")]), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn composed_edits_give_the_last_text(
            passes in prop::collection::vec(prop::collection::vec((0..4usize, 0..4usize, "[A-Z]{0,3}"), 0..5), 1..5)
        ) {
            let original = "abcdefghijklmnopqrstuvwxyz";
            let (mut current, mut revision) = (original.to_owned(), Revision::default());
            for pass in passes {
                let mut end = 0;
                let mut edits: Vec<Edit> = pass.into_iter().map(|(gap, len, replacement)| {
                    end += gap + len;
                    Edit::new(Rule::Filler, end - len..end, replacement)
                }).collect();
                edits.retain(|edit| edit.end <= current.len());
                revision.extend(&current, &edits.iter().collect::<Vec<_>>());
                current = apply(&current, &edits);
            }
            let edits = revision.into_edits();
            prop_assert!(edits.windows(2).all(|pair| pair[0].end < pair[1].start));
            prop_assert_eq!(apply(original, &edits), current);
        }
    }
}
