//! Compares two Contracts: equal clauses cancel out, and the rest are paired and examined.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::align::{self, Loose};
use super::cues::Cue;
use super::difference::{Comparison, Difference};
use super::pairing::{Pairings, View};
use super::terms::{Marks, Role, Sense, Term};
use super::{Clause, Contract, exchange, facts, hidden, omissions, sequence, steps, translation, wording};
use crate::analysis::{Document, format_hint};
use crate::lang::Language;
use crate::message::say;
use crate::text::{LONGEST_TEXT, excerpt};

/// A prompt with its Contract.
pub(crate) type Reading<'r> = (&'r Document<'r>, &'r Contract);

/// A clause's meaning in its context.
pub(super) type Key = (u64, u64);

/// The first clause with each key.
pub(super) type Index<'c> = FxHashMap<Key, &'c Clause>;

pub(super) fn key(clause: &Clause) -> Key {
    (clause.meaning, clause.context)
}

/// What the candidate is meant to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The same request.
    Verify,
    /// A fuller one, so only what it loses or alters counts.
    Improve,
}

pub(crate) fn compare(original: Reading<'_>, candidate: Reading<'_>, aim: Aim) -> Comparison {
    let is_translated = original.0.language != candidate.0.language && is_translation(original.1, candidate.1);
    let mut comparison = match is_translated {
        true => translation::compare(original, candidate),
        false => compare_clauses(original, candidate, aim),
    };
    if original.0.text.len().max(candidate.0.text.len()) > LONGEST_TEXT {
        comparison.differences.push(Difference::rewording(say::too_long_to_read(), None, None));
    }
    comparison.differences.extend(hidden::added(&original.0.text, &candidate.0.text));
    comparison
}

/// Whether a candidate in the same language surely gives no difference. It needs only the candidate's text.
pub(crate) fn is_plainly_kept(original: Reading<'_>, candidate: (&str, &Contract)) -> bool {
    are_in_place(original, candidate) && hidden::added(&original.0.text, candidate.0).into_iter().next().is_none()
}

/// Most fixes leave every clause in its place, and then nothing has to be searched for.
fn are_in_place(original: Reading<'_>, candidate: (&str, &Contract)) -> bool {
    let place = |clause: &Clause| (key(clause), clause.subject, clause.case, clause.is_ban);
    original.1.clauses.iter().map(place).eq(candidate.1.clauses.iter().map(place))
        && small_changes(original, candidate, &Index::default()).is_empty()
}

fn compare_clauses(original: Reading<'_>, candidate: Reading<'_>, aim: Aim) -> Comparison {
    let mut comparison = Comparison::default();
    let (old, new) = (original.1, candidate.1);
    if are_in_place(original, (&candidate.0.text, new)) {
        return comparison;
    }
    let (old_index, new_index) = (index(old), index(new));
    let mut lost = loose(old, &new_index);
    let mut gained = loose(new, &old_index);
    gained.retain(|loose| {
        let span = new.clauses[loose.clause].span();
        let fits = is_fitting_addition(original.0, candidate, &new.clauses[loose.clause]);
        comparison.additions.extend(fits.then_some(span));
        !fits
    });
    let rehoused = sequence::take_rehoused((old, &mut lost), (new, &mut gained));
    if lost.len() + gained.len() > 0 {
        let groups = align::groups((original, &lost), (candidate, &gained));
        let pairings = Pairings::new([original, candidate], [&lost, &gained], &groups, aim);
        comparison.differences.extend(pairings.views().flat_map(examine));
        let topics = pairings.pools[0]
            .words
            .iter()
            .filter(|word| word.informs() && word.has(Cue::GONE) && !word.has(Cue::NEGATED | Cue::REFUSES));
        comparison.lost_topics = topics.map(|word| word.span()).collect();
    }
    // A reworded title is news once, and not for each clause under it.
    let is_explained = !comparison.differences.is_empty();
    let news = rehoused.into_iter().filter(|(_, has_left)| *has_left || !is_explained);
    comparison.differences.extend(news.map(|(difference, _)| difference));
    comparison.differences.extend(small_changes(original, (&candidate.0.text, new), &new_index));
    comparison.differences.extend(moves(original, new, &new_index));
    if comparison.differences.is_empty() {
        comparison.differences.extend(moves(candidate, old, &old_index).into_iter().map(Difference::mirrored));
    }
    if comparison.differences.is_empty() {
        comparison.differences.extend(sequence::moved(old, &new_index));
        comparison.differences.extend(sequence::lost_repeats(original, new));
        comparison.differences.extend(sequence::lost_repeats(candidate, old).into_iter().map(Difference::mirrored));
    }
    let is_told = comparison.differences.iter().any(|difference| difference.violation == Some("order"));
    if !comparison.differences.is_empty() && !is_told {
        comparison.differences.extend(steps::reordered(original, candidate));
    }
    comparison
}

/// The violations in a group of paired clauses, or else its rewording.
pub(super) fn examine(view: View<'_, '_>) -> Vec<Difference> {
    let mut found = omissions::faults(view);
    found.extend(omissions::faults(view.mirrored()));
    facts::faults(view, &mut found);
    let overlaps = |one: &Difference, other: &Difference| {
        one.marks[0].iter().any(|mark| other.marks[0].iter().any(|it| it.start < mark.end && mark.start < it.end))
    };
    for fault in wording::faults(view) {
        if !found.iter().any(|known| overlaps(known, &fault)) {
            found.push(fault);
        }
    }
    if found.is_empty() {
        let rewording = wording::rewording(view);
        let exchange = exchange::find(view);
        let is_said = exchange.is_some() && rewording.marks.iter().all(Vec::is_empty);
        found.extend(exchange.into_iter().chain((!is_said).then_some(rewording)));
    }
    found
}

/// A small edit can tip the balance of a prompt in two languages; a translation replaces most words.
pub(crate) fn is_translation(old: &Contract, new: &Contract) -> bool {
    let words = |contract: &Contract| -> FxHashSet<u64> {
        contract.terms.iter().filter(|term| term.role == Role::Content).map(|term| term.id).collect()
    };
    let (before, after) = (words(old), words(new));
    !before.is_empty()
        && !after.is_empty()
        && 3 * before.intersection(&after).count() < 2 * before.len().min(after.len())
}

fn index(contract: &Contract) -> Index<'_> {
    contract.clauses.iter().rev().map(|clause| (key(clause), clause)).collect()
}

/// The clauses that the other side lacks.
fn loose(contract: &Contract, other: &Index<'_>) -> Vec<Loose> {
    let mut seen = FxHashSet::default();
    let mut gap = (0, 0);
    let mut found = Vec::new();
    for (at, clause) in contract.clauses.iter().enumerate() {
        if other.contains_key(&key(clause)) {
            gap = key(clause);
        } else if seen.insert(key(clause)) {
            found.push(Loose { clause: at, gap });
        }
    }
    found
}

/// The format hint that `refine` would add, or a bare line that names the language the answer has anyway.
fn is_fitting_addition(original: &Document<'_>, (candidate, contract): Reading<'_>, added: &Clause) -> bool {
    const LONGEST_ADDITION: usize = 8;
    let terms = contract.terms_of(added);
    let names_language = || {
        let sentence = candidate.sentence_at(added.span().start)?;
        let is_bare = terms.iter().filter(|term| term.role.is_topic() && term.sense != Sense::Generic).count() <= 2;
        sentence
            .asked_language()
            .filter(|_| is_bare && terms.iter().all(|term| term.role.fact_kind().is_none_or(|kind| kind == "name")))
    };
    terms.len() <= LONGEST_ADDITION
        && (format_hint(original).is_some_and(|(_, hint)| hint == candidate.text[added.span()])
            || names_language().is_some_and(|name| {
                original.language.map(Language::name) == Some(name) && !original.speaks_of_language()
            }))
}

/// An article may go, but "a file" is not "the file", nor "10 Mb" "10 MB", nor "No, tests" "No tests". In what may be
/// someone else's words, everything counts.
fn small_changes(
    (before, old): Reading<'_>,
    (after, new): (&str, &Contract),
    new_index: &Index<'_>,
) -> Vec<Difference> {
    // A repeat is compared with the same repeat, where both prompts have the same clauses.
    let are_parallel = old.clauses.iter().map(key).eq(new.clauses.iter().map(key));
    let mut seen = FxHashSet::default();
    let changed = old.clauses.iter().enumerate().filter_map(|(at, clause)| {
        let twin = if are_parallel {
            &new.clauses[at]
        } else {
            *new_index.get(&key(clause)).filter(|_| seen.insert(key(clause)))?
        };
        let (text, twin_text) = (&before.text[clause.span()], &after[twin.span()]);
        if text == twin_text {
            return None;
        }
        let pairs = || old.terms_of(clause).iter().zip(new.terms_of(twin));
        let is_marked_otherwise = |(left, right): (&Term, &Term)| {
            (left.marks ^ right.marks).contains(Marks::TELLING_CASE)
                || (left.marks | right.marks).contains(Marks::DEFINITE | Marks::INDEFINITE)
        };
        let message = if pairs().any(is_marked_otherwise) {
            say::article_or_case_changed()
        } else if pairs().skip(1).any(|(left, right)| left.follows_comma() != right.follows_comma()) {
            say::comma_changed()
        } else if !before.sentence_at(clause.span().start)?.is_own() && letters(text) != letters(twin_text) {
            say::pasted_words_changed()
        } else {
            return None;
        };
        Some(Difference::layout(message, Some(clause.span()), Some(twin.span())))
    });
    changed.collect()
}

/// The words without marks or capitals. "Don't" is "do not".
fn letters(text: &str) -> String {
    let plain: String = text.nfc().flat_map(char::to_lowercase).collect();
    plain.replace("n't", "not").replace("n’t", "not").matches(char::is_alphanumeric).collect()
}

/// Clauses that lean on the one before them, and follow another one on the other side.
fn moves((document, contract): Reading<'_>, other: &Contract, other_index: &Index<'_>) -> Vec<Difference> {
    let sequence = |pair: &[Clause]| (pair[0].meaning, pair[1].meaning);
    let other_sequences: FxHashSet<_> = other.clauses.windows(2).map(sequence).collect();
    // A repeated sentence counts once, but a repeated step or block of code has its own place.
    let mut seen: FxHashSet<Key> = contract.clauses.first().map(key).into_iter().collect();
    let has_place = |clause: &Clause| {
        matches!(contract.terms_of(clause), [Term { role: Role::Literal(_), .. }])
            || contract.terms_of(clause).iter().any(Term::follows_in_order)
    };
    let moved = contract.clauses.windows(2).filter(|pair| {
        (seen.insert(key(&pair[1])) || has_place(&pair[1]))
            && pair[1].is_anchored
            && !other_sequences.contains(&sequence(pair))
    });
    let differences = moved.filter_map(|pair| {
        let (before, twin) = (other_index.get(&key(&pair[0]))?, other_index.get(&key(&pair[1]))?);
        let states_order = contract.terms_of(&pair[1]).iter().any(Term::follows_in_order)
            || contract.terms_of(&pair[0]).first().is_some_and(Term::leads_in_order);
        let [first, second] = [&pair[0], &pair[1]].map(|clause| excerpt(&document.text[clause.span()]));
        let message = say::follows_in_one(second, first);
        let (original, candidate) = (Some(pair[1].span()), Some(twin.span()));
        Some(match states_order && twin.span().start < before.span().start {
            true => Difference::violation("order", message, original, candidate),
            false => Difference::layout(message, original, candidate),
        })
    });
    differences.collect()
}
