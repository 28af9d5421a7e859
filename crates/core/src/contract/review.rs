//! An edit as its reviewer reads it: what happened to each instruction, whatever that does to the verdict.

use super::compare::Reading;
use super::cues::Cue;
use super::difference::{Difference, Risk};
use super::pairing::View;
use super::terms::Role;
use crate::analysis::{Document, Sentence};
use crate::diff::DiffKind;
use crate::lang::Class;
use crate::text::{BlockKind, Protection, Span};

/// How many topics make a phrase that came or went worth its own name.
const LEAST_NEWS: usize = 3;
const MOST_BESIDE_MARKER: usize = 8;

/// A group's differences, one for each kind. Its rewording is news only by itself.
pub(super) fn sum_up(view: View<'_, '_>, examine: impl FnOnce() -> Vec<Difference>) -> Vec<Difference> {
    let is_tag = |view: View<'_, '_>| !view.mirrored().other_has(|word| word.role != Role::Literal(Protection::Tag));
    let is_heading = |view: View<'_, '_>| {
        let sentence = view.here.places.first().and_then(|&at| view.own.token(at));
        sentence.is_none_or(|(sentence, _)| sentence.block().kind == BlockKind::Heading && !sentence.forbids())
    };
    let ids = |view: View<'_, '_>| view.here.places.iter().map(|&at| view.word(at).id).collect::<Vec<_>>();
    let mirror = view.mirrored();
    if (is_tag(view) && is_tag(mirror)) || ids(view) == ids(mirror) {
        return Vec::new();
    }
    if is_heading(view) && is_heading(mirror) {
        // "Python" for "Ruby" changes what the rules below are about.
        let is_news = |difference: &Difference| {
            difference.original.is_some() && difference.candidate.is_some() && difference.violation.is_some()
        };
        return examine().into_iter().filter(is_news).collect();
    }
    let (before, after) = (view.here.span.clone(), view.there.span.clone());
    let lost = |view: View<'_, '_>| {
        view.here.places.iter().filter(|&&at| view.word(at).informs() && view.word(at).has(Cue::SURPLUS)).count()
    };
    let (went, came) = (lost(view), lost(mirror));
    let kept = view.here.places.iter().filter(|&&at| view.word(at).informs()).count() - went;
    // Where most words are others, one instruction has taken the place of another.
    if before.is_none() || after.is_none() || went.min(came) > kept.max(LEAST_NEWS) {
        let whole =
            |effect, before, after| Difference { effect: Some(effect), ..Difference::rewording("", before, after) };
        let removed = before.map(|span| whole(DiffKind::Removed, Some(span), None));
        return removed.into_iter().chain(after.map(|span| whole(DiffKind::Added, None, Some(span)))).collect();
    }
    let mut found = examine();
    found.retain(|difference| difference.effect.is_some());
    // Whatever words took its place, a reviewer wants to hear of a ban that is gone.
    let bans = |view: View<'_, '_>| {
        view.mirrored().others(|word| word.has(Cue::BANS) && word.has(Cue::INSTRUCTS) && !word.has(Cue::FRAMES)).next()
    };
    let is_told = found.iter().any(|difference| matches!(difference.violation, Some("negation" | "omission")));
    if let Some(ban) = bans(view).filter(|_| !is_told && went > 1 && !view.other_has(|word| word.is_negative())) {
        found.push(view.fault("negation", DiffKind::Removed, ban..ban + 1, None));
    }
    for difference in &mut found {
        difference.effect = difference.effect.map(|effect| match (effect, went, came) {
            // Words that only came, or only went, are more than a rewording.
            (DiffKind::Reworded | DiffKind::Changed, 0, LEAST_NEWS..) => DiffKind::Added,
            (DiffKind::Reworded | DiffKind::Changed, LEAST_NEWS.., 0) => DiffKind::Removed,
            (DiffKind::Reworded, ..) if difference.risk == Some(Risk::Roles) || went.min(came) >= LEAST_NEWS => {
                DiffKind::Changed
            }
            (DiffKind::Reworded | DiffKind::Removed | DiffKind::Added, ..) => effect,
            // Among many other words, one marker does not show which way the instruction went.
            _ if went.min(came) > 1 && went + came > kept.min(MOST_BESIDE_MARKER) => DiffKind::Changed,
            _ => effect,
        });
    }
    found.sort_by_key(|difference| difference.effect);
    found.dedup_by(|other, whole| {
        let is_alike = other.effect == whole.effect;
        if is_alike {
            whole.message = format!("{}; {}", whole.message, other.message);
            whole.marks.iter_mut().zip(&other.marks).for_each(|(marks, more)| marks.extend_from_slice(more));
            whole.marks.iter_mut().for_each(|marks| marks.sort_by_key(|mark| mark.start));
        }
        is_alike
    });
    found
}

/// What kind of thing came or went.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nature {
    Code,
    Note,
    Rule,
    Ban,
}

fn sentences<'d>(document: &'d Document<'d>, span: &Span) -> impl Iterator<Item = Sentence<'d>> {
    let end = span.end;
    std::iter::successors(document.sentence_at(span.start), |sentence| sentence.next())
        .take_while(move |it| it.span().start < end)
}

fn nature(document: &Document<'_>, span: &Span) -> Nature {
    let of_sentence = |sentence: Sentence<'_>| match () {
        () if sentence.forbids()
            || (sentence.is(0, Class::NEGATION)
                && sentence.is(0, Class::DETERMINER)
                && !sentence.grammar().asserts(*sentence)) =>
        {
            Nature::Ban
        }
        () if sentence.instructs() => Nature::Rule,
        () if sentence.body_len() == 1 && sentence.protection(0).is_some() => Nature::Code,
        () => Nature::Note,
    };
    sentences(document, span).map(of_sentence).max().unwrap_or(Nature::Note)
}

/// Says of each part that came or went whole what it is. Lines of code are joined, and so are the notes of one paragraph.
pub(super) fn name_wholes(readings: [Reading<'_>; 2], differences: &mut Vec<Difference>) {
    let whole = |difference: &Difference| match (&difference.original, &difference.candidate) {
        (Some(span), None) => Some((0, span.clone())),
        (None, Some(span)) => Some((1, span.clone())),
        _ => None,
    };
    let mut last: [Option<(usize, Nature)>; 2] = [None; 2];
    let mut named: Vec<Difference> = Vec::new();
    for mut difference in std::mem::take(differences) {
        let Some((side, span)) = whole(&difference) else {
            named.push(difference);
            continue;
        };
        let document = readings[side].0;
        let nature = nature(document, &span);
        if let Some((index, _)) = last[side].filter(|&(_, earlier)| earlier == nature && nature <= Nature::Note) {
            let earlier = if side == 0 { &mut named[index].original } else { &mut named[index].candidate };
            if let Some(earlier) = earlier.as_mut().filter(|earlier| adjoin(document, earlier, &span)) {
                earlier.end = span.end;
                continue;
            }
        }
        difference.message = match nature {
            Nature::Code => "code",
            Nature::Note => "note",

            Nature::Rule => "rule",
            Nature::Ban => "ban",
        }
        .to_owned();
        last[side] = Some((named.len(), nature));
        named.push(difference);
    }
    *differences = named;
}

/// Whether two parts of one block have no word between them.
fn adjoin(document: &Document<'_>, first: &Span, next: &Span) -> bool {
    let block = |offset: usize| document.sentence_at(offset).map(|sentence| sentence.block_index());
    block(first.start) == block(next.start)
        && document.text.get(first.end..next.start).is_some_and(|between| !between.contains(char::is_alphanumeric))
}
