//! The very words that differ between paired clauses, and how much each change is worth a look. A few are plain enough
//! to be violations: a listed opposite, another period or format, and shorthand that nobody defined.

use std::cmp::Ordering;
use std::ops::Range;

use super::compare::Aim;
use super::cues::Cue;
use super::difference::{Difference, Risk};
use super::pairing::View;
use super::pool::{Pool, Word};
use super::terms::{Role, Sense};
use crate::diff::DiffKind;
use crate::lang::{Language, Marker, PartOfSpeech, Relation, Table};
use crate::message::{Joined, Message, say};
use crate::text::key_of;

/// How many changes of a group are paired, and how many words of a change are compared each with each.
const MOST_CHANGES: usize = 60;
const MOST_COMPARED: usize = 8;
/// How many changes a message names. The marks show them all.
const MOST_NAMED: usize = 3;

/// Words that went, words that came, or both in one place.
#[derive(Clone)]
struct Edit {
    lost: Option<Range<usize>>,
    gained: Option<Range<usize>>,
}

impl Edit {
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let [lost, gained] = [&self.lost, &self.gained].map(|run| run.clone().unwrap_or(0..0).take(MOST_COMPARED));
        lost.flat_map(move |old| gained.clone().map(move |new| (old, new)))
    }
}

/// The runs of words that the other half lacks. Words of grammar count where nothing else differs.
fn runs(view: View<'_, '_>, is_strict: bool) -> Vec<Range<usize>> {
    let is_new = |word: &Word<'_>| {
        word.has(Cue::SURPLUS)
            && (is_strict || word.has(Cue::ABSENT) || !word.role.is_topic())
            && word.role != Role::Step
    };
    let places: Vec<usize> = view.here.places.iter().copied().filter(|&at| is_new(view.word(at))).collect();
    let runs = places.chunk_by(|left, right| left + 1 == *right && !view.word(*right).has(Cue::OPENS));
    let trimmed = runs.filter_map(|run| {
        let mut words = run.iter().filter(|&&at| {
            is_strict || view.word(at).role != Role::Link || view.word(at).has(Cue::PERSON) && run.len() == 1
        });
        let first = *words.next()?;
        Some(first..words.next_back().unwrap_or(&first) + 1)
    });
    trimmed.take(MOST_CHANGES).collect()
}

fn edits(view: View<'_, '_>) -> Vec<Edit> {
    let both = |is_strict: bool| (runs(view, is_strict), runs(view.mirrored(), is_strict));
    let (lost, mut gained) = Some(both(false)).filter(|(a, b)| a.len() + b.len() > 0).unwrap_or_else(|| both(true));
    let anchors =
        |pool: &Pool<'_>, run: &Range<usize>| [pool.words[run.start].anchors[0], pool.words[run.end - 1].anchors[1]];
    let mut edits: Vec<Edit> = lost.into_iter().map(|run| Edit { lost: Some(run), gained: None }).collect();
    // The surest pairs go first: opposites, and then those with the same words on both sides.
    for edit in edits.iter_mut().take(MOST_COMPARED) {
        let is_opposed = |(at, twin): (usize, usize)| {
            view.word(at).informs() && view.word(at).has(Cue::GONE) && contrast(view, at, twin).is_some()
        };
        let fits = |run: &Range<usize>| Edit { gained: Some(run.clone()), ..edit.clone() }.pairs().any(is_opposed);
        edit.gained = gained.iter().take(MOST_COMPARED).position(fits).map(|index| gained.remove(index));
    }
    for least in [2, 1] {
        for edit in edits.iter_mut().filter(|edit| edit.gained.is_none()).rev() {
            let Some(own) = edit.lost.as_ref().map(|run| anchors(view.own, run)) else { continue };
            let fits =
                |run: &Range<usize>| own.iter().zip(anchors(view.other, run)).filter(|(a, b)| *a == b).count() >= least;
            edit.gained = gained.iter().rposition(fits).map(|index| gained.remove(index));
        }
    }
    // A verb may have moved, as a passive's does.
    let is_verb = |pool: &Pool<'_>, at: usize| {
        pool.words[at].informs()
            && pool.words[at].has(Cue::GONE)
            && pool.token(at).is_some_and(|(sentence, at)| {
                sentence.language().is_some_and(|it| it.entry(&sentence.word(at).lemma).can_be(PartOfSpeech::Verb))
            })
    };
    for edit in edits.iter_mut().filter(|edit| edit.gained.is_none()) {
        let fits = |run: &Range<usize>| {
            Edit { gained: Some(run.clone()), ..edit.clone() }.pairs().any(|(at, twin)| {
                view.other.words[twin].has(Cue::VERB) && is_verb(view.other, twin) && is_verb(view.own, at)
            })
        };
        edit.gained = gained.iter().take(MOST_COMPARED).position(fits).map(|index| gained.remove(index));
    }
    edits.extend(gained.into_iter().map(|run| Edit { lost: None, gained: Some(run) }));
    edits
}

/// How two words rule each other out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Contrast {
    /// They are a listed pair, or one is the other with "un".
    Sure,
    /// They are different periods of time.
    Period,
    /// They are of one kind, as two colours are, or the thesaurus has them as opposites in some sense.
    Likely,
}

pub(super) fn contrast(view: View<'_, '_>, at: usize, twin: usize) -> Option<Contrast> {
    let forms = |pool: &Pool<'_>, at: usize| {
        // "Don't forget" reads as "remember".
        let full = pool.token(at).and_then(|(sentence, at)| sentence.grammar().full_form(*sentence, at));
        let spelling = full.filter(|full| !full.value.contains(' ')).map(|full| full.value.into_owned());
        [spelling.unwrap_or_else(|| key_of(pool.text(at))), pool.lemma(at).into_owned()]
    };
    let language = view
        .own
        .token(at)?
        .0
        .language()
        .filter(|_| view.word(at).role.fact_kind().is_none() || view.word(at).role == Role::Order)?;
    let (own, other) = (forms(view.own, at), forms(view.other, twin));
    let listed = |forms: &[String; 2], table| forms.iter().find_map(|form| language.entry(form).value(table));
    let rivals = |table| listed(&own, table).zip(listed(&other, table)).filter(|(left, right)| left != right);
    // Opposites have the values `name+` and `name-`, and the members of a set `set/member`.
    let are_opposed =
        |(left, right): (&str, &str)| left.trim_end_matches(['+', '-']) == right.trim_end_matches(['+', '-']);
    let set = rivals(Table::Contrasts).and_then(|(left, right)| {
        Some(left.split_once('/')?.0).filter(|set| right.split_once('/').is_some_and(|other| other.0 == *set))
    });
    let grammar = language.grammar();
    if rivals(Table::Opposites).is_some_and(are_opposed)
        || grammar.negates(&own[0], &other[0])
        || grammar.negates(&other[0], &own[0])
    {
        Some(Contrast::Sure)
    } else if set == Some("period") {
        Some(Contrast::Period)
    } else {
        (set.is_some() || grammar.related(&own[1], Relation::Opposite).contains(&&*other[1]))
            .then_some(Contrast::Likely)
    }
}

/// "Do not include" is "exclude".
fn opposition(view: View<'_, '_>, at: usize, twin: usize) -> Option<Contrast> {
    let is_denied = |pool: &Pool<'_>, at: usize| {
        pool.clause_around(at).any(|ban| {
            ban != at
                && pool.words[ban].has(Cue::BANS)
                && !pool.words[ban].has(Cue::FRAMES)
                && pool.reach(ban).contains(&at)
        })
    };
    contrast(view, at, twin).filter(|_| is_denied(view.own, at) == is_denied(view.other, twin))
}

pub(super) fn faults(view: View<'_, '_>) -> Vec<Difference> {
    let fault = |edit: &Edit| {
        let (lost, gained) = (edit.lost.clone()?, edit.gained.clone()?);
        let is_in_place = view.word(lost.start).anchors[0] == view.other.words[gained.start].anchors[0]
            && view.word(lost.end - 1).anchors[1] == view.other.words[gained.end - 1].anchors[1];
        let is_word_for_word =
            view.own.topics(lost.clone()).count().max(view.other.topics(gained.clone()).count()) <= 1;
        edit.pairs().find_map(|(at, twin)| {
            let (old, new) = (view.own.text(at), view.other.text(twin));
            let is_format = [view.word(at), &view.other.words[twin]]
                .iter()
                .all(|word| word.sense == Sense::Format && word.has(Cue::GONE));
            let (kind, effect) = match opposition(view, at, twin) {
                Some(Contrast::Period)
                    if view.word(lost.start).anchors[0] == view.other.words[gained.start].anchors[0]
                        || is_word_for_word =>
                {
                    ("number", DiffKind::Changed)
                }
                Some(Contrast::Sure) if is_in_place && is_word_for_word => ("opposite", DiffKind::Reversed),
                _ if is_format && is_in_place && is_word_for_word && view.aim != Aim::Improve => {
                    ("format", DiffKind::Changed)
                }
                _ if is_shorthand(&key_of(new), &key_of(old)) && view.other.words[twin].role == Role::Content => {
                    ("shorthand", DiffKind::Reworded)
                }
                _ if key_of(old) == key_of(new)
                    && Language::ALL.iter().any(|it| it.grammar().are_told_apart(old, new)) =>
                {
                    ("spelling", DiffKind::Changed)
                }
                _ => return None,
            };
            let mut fault = view.fault(kind, effect, at..at + 1, Some(twin..twin + 1));
            if kind == "shorthand" {
                fault.message = say::became_shorthand(view.own.excerpt(at..at + 1), view.other.excerpt(twin..twin + 1));
            }
            Some(fault)
        })
    };
    edits(view).iter().filter_map(fault).collect()
}

fn risk(view: View<'_, '_>, edit: &Edit) -> Option<Risk> {
    let lost = edit.lost.clone().map_or(&[][..], |run| &view.own.words[run]);
    let gained = edit.gained.clone().map_or(&[][..], |run| &view.other.words[run]);
    let is_gone = |word: &Word<'_>| word.informs() && word.has(Cue::GONE);
    let is_other_verb = |word: &Word<'_>| word.has(Cue::VERB) && is_gone(word);
    let is_fact = |word: &Word<'_>| {
        let binds = word.role == Role::Modality && !word.is(Marker::Optional);
        let is_idle = binds || matches!(word.role, Role::Choice | Role::Extent) || word.is(Marker::Then);
        word.role.fact_kind().is_some() && !is_idle && !word.has(Cue::FRAMES) && word.sense != Sense::NumberWord(1)
    };
    // "Less stiff" may well be "more natural", and "keep" is often no more than "have".
    let grades = |at: usize| view.word(at).has(Cue::LIMITS | Cue::FRAMES) && lost.len() + gained.len() > 2;
    if edit.pairs().any(|(at, twin)| !grades(at) && opposition(view, at, twin).is_some()) {
        Some(Risk::Opposite)
    } else if gained.iter().any(is_other_verb)
        && lost.iter().any(|word| word.role == Role::Content && word.has(Cue::GONE))
    {
        Some(Risk::Verb)
    } else if lost.iter().chain(gained).any(is_fact) {
        Some(Risk::Fact)
    } else if lost.iter().any(is_gone) {
        Some(if gained.iter().any(is_gone) { Risk::Replaced } else { Risk::Dropped })
    } else {
        gained.iter().any(is_gone).then_some(Risk::Added)
    }
}

/// How firm a half is beside the other. A plain command is as firm as "must" and as "should".
fn firmness(view: View<'_, '_>) -> i32 {
    let counts = |word: &Word<'_>| !word.has(Cue::FRAMES | Cue::LOOSE | Cue::NEGATED);
    let has = |marker: Marker| view.mirrored().other_has(|word| word.is(marker) && counts(word));
    let is_optional = view.mirrored().other_has(|word| word.is(Marker::Optional) || word.has(Cue::PERMITS));
    let both_permit = is_optional && view.other_has(|word| word.is(Marker::Optional) || word.has(Cue::PERMITS));
    if has(Marker::Optional) && !both_permit {
        -2
    } else if has(Marker::Advised) && view.other_has(|word| word.is(Marker::Required) && counts(word)) {
        -1
    } else {
        i32::from(has(Marker::Always) && !view.other_has(|word| word.is(Marker::Required) || word.is(Marker::All)))
    }
}

/// All that differs in a group that has no violation.
pub(super) fn rewording(view: View<'_, '_>) -> Difference {
    let mut edits: Vec<(Option<Risk>, Edit)> = edits(view).into_iter().map(|edit| (risk(view, &edit), edit)).collect();
    let spans = |pool: &Pool<'_>, runs: Vec<Range<usize>>| {
        let mut spans: Vec<_> = runs.into_iter().map(|run| pool.span(run)).collect();
        spans.sort_by_key(|span| span.start);
        spans
    };
    let marks = [
        spans(view.own, edits.iter().filter_map(|(_, edit)| edit.lost.clone()).collect()),
        spans(view.other, edits.iter().filter_map(|(_, edit)| edit.gained.clone()).collect()),
    ];
    edits.sort_by_key(|(risk, _)| (risk.is_none(), *risk));
    let describe = |(_, edit): &(Option<Risk>, Edit)| match (
        edit.lost.clone().map(|run| view.own.excerpt(run)),
        edit.gained.clone().map(|run| view.other.excerpt(run)),
    ) {
        (Some(old), Some(new)) => say::became(old, new),
        (Some(old), None) => say::went(old),
        (None, new) => say::came(new.unwrap_or_default()),
    };
    let mut named: Vec<Message> = edits.iter().take(MOST_NAMED).map(describe).collect();
    named.extend((edits.len() > MOST_NAMED).then(|| say::more_edits(edits.len() - MOST_NAMED)));
    let message = if named.is_empty() { say::reordered() } else { say::edits(Joined(named, "; ")) };
    let risk = edits.first().and_then(|(risk, _)| *risk);
    let rewording = Difference::rewording(message, view.here.span.clone(), view.there.span.clone());
    Difference { risk, marks, effect: Some(effect(view, risk)), ..rewording }
}

fn effect(view: View<'_, '_>, risk: Option<Risk>) -> DiffKind {
    let is_new_fact = |word: &Word<'_>| {
        matches!(word.role, Role::Number | Role::Literal(_)) && word.has(Cue::ABSENT) && word.informs()
    };
    let has_other_facts = view.other_gains(is_new_fact) || view.mirrored().other_gains(is_new_fact);
    match firmness(view.mirrored()).cmp(&firmness(view)) {
        Ordering::Less => DiffKind::Weakened,
        Ordering::Greater => DiffKind::Strengthened,
        Ordering::Equal if has_other_facts || risk == Some(Risk::Opposite) => DiffKind::Changed,
        Ordering::Equal => DiffKind::Reworded,
    }
}

/// A word's first letters ("impl") or its consonants ("cfg"), unless that is a word itself.
fn is_shorthand(short: &str, long: &str) -> bool {
    let mut letters = long.chars();
    let is_skeleton =
        !short.contains(['a', 'e', 'i', 'o', 'u', 'y']) && short.chars().all(|letter| letters.any(|own| own == letter));
    let is_clipped = long.starts_with(short) && long.len() >= 2 * short.len() + 2;
    short.len() <= 4
        && short.bytes().all(|byte| byte.is_ascii_alphabetic())
        && short.len() + 3 <= long.len()
        && short.as_bytes().first() == long.as_bytes().first()
        && (is_skeleton || is_clipped)
        && Language::entries(short).all(|entry| entry.class.is_empty())
}
