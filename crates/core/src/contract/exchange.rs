//! Two words that traded places: each now has a neighbour that the other had.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cues::Cue;
use super::difference::{Difference, Risk};
use super::pairing::View;
use super::pool::{Pool, Word};
use super::terms::{Role, Sense};
use crate::message::say;

/// A larger group is a rewrite in which neighbours tell nothing.
const MOST_WORDS: usize = 200;

/// The root of a neighbour, and whether it comes after.
type Neighbour = (u32, bool);

/// For each root, its first place and all its neighbours.
type Neighbours = FxHashMap<u32, (usize, FxHashSet<Neighbour>)>;

/// Words that the other prompt lacks are passed over.
fn neighbours(pool: &Pool<'_>, places: &[usize], reach: usize) -> Neighbours {
    let plays = |word: &Word<'_>| (word.informs() || word.has(Cue::PERSON)) && !word.has(Cue::ABSENT);
    let counts = |word: &Word<'_>| plays(word) || word.sense == Sense::Preposition || word.role == Role::Modality;
    let places: Vec<usize> = places.iter().copied().filter(|&at| counts(&pool.words[at])).collect();
    let mut found = Neighbours::default();
    let pairs = (1..=reach).flat_map(|distance| places.iter().zip(places.iter().skip(distance)).map(|(&a, &b)| [a, b]));
    for pair in pairs.filter(|pair| pool.clause_around(pair[0]).contains(&pair[1])) {
        for (at, other, follows) in [(pair[0], pair[1], true), (pair[1], pair[0], false)] {
            if plays(&pool.words[at]) {
                let entry = found.entry(pool.words[at].stem).or_insert_with(|| (at, FxHashSet::default()));
                entry.1.insert((pool.words[other].stem, follows));
            }
        }
    }
    found
}

/// A violation if the two are facts of one kind and traded their very next neighbours, and otherwise a rewording.
pub(super) fn find(view: View<'_, '_>) -> Option<Difference> {
    within(view, 1).or_else(|| within(view, 2))
}

fn within(view: View<'_, '_>, reach: usize) -> Option<Difference> {
    if view.here.places.len().max(view.there.places.len()) > MOST_WORDS {
        return None;
    }
    let (old, new) =
        (neighbours(view.own, &view.here.places, reach), neighbours(view.other, &view.there.places, reach));
    let took_from = |taker: u32, giver: u32| {
        let is_taken = |neighbour: &Neighbour| {
            ![taker, giver].contains(&neighbour.0)
                && old[&giver].1.contains(neighbour)
                && !old[&taker].1.contains(neighbour)
                && !new[&giver].1.contains(neighbour)
        };
        new[&taker].1.iter().any(is_taken)
    };
    let has_moved = |stem: &u32| new.get(stem).is_some_and(|now| !now.1.is_subset(&old[stem].1));
    let mut moved: Vec<(usize, u32)> = old.keys().copied().filter(has_moved).map(|stem| (old[&stem].0, stem)).collect();
    moved.sort_unstable();
    let pairs =
        moved.iter().enumerate().flat_map(|(index, first)| moved[index + 1..].iter().map(move |it| (*first, *it)));
    let traded = pairs.filter(|&((first, one), (second, other))| {
        // Neighbours in a list may trade places.
        let is_listed = |word: &Word<'_>| word.role == Role::Choice || word.role == view.word(first).role;
        let between = &view.own.words[first + 1..=second];
        let is_list =
            between.iter().all(is_listed) && between.iter().any(|it| it.role == Role::Choice || it.follows_comma());
        // "2 years" and "200 words" may stand in any order.
        let counted =
            |found: &Neighbours, pool: &Pool<'_>, stem: u32| pool.words.get(found[&stem].0 + 1).map(|next| next.stem);
        let [own, others] = [one, other].map(|stem| counted(&old, view.own, stem));
        let keeps_counted =
            own != others && own == counted(&new, view.other, one) && others == counted(&new, view.other, other);
        !(view.word(first).role == Role::Number && keeps_counted)
            && view.word(first).role == view.word(second).role
            && !is_list
            && took_from(one, other)
            && took_from(other, one)
    });
    let has_same_words = !view.other_gains(|_| true);
    let kind = |at: usize| view.word(at).role.fact_kind().filter(|_| reach == 1 || has_same_words);
    let ((first, one), (second, other)) = traded.min_by_key(|&((first, _), _)| kind(first).is_none())?;
    let message = say::traded_places(view.own.excerpt(first..first + 1), view.own.excerpt(second..second + 1));
    let (before, after) = (view.here.span.clone(), view.there.span.clone());
    let difference = match kind(first) {
        Some(kind) => Difference::violation(kind, message, before, after),
        None => Difference { risk: Some(Risk::Roles), ..Difference::rewording(message, before, after) },
    };
    let mut twins = [new[&one].0, new[&other].0];
    twins.sort_unstable();
    let marks = [[first, second].map(|at| view.word(at).span()), twins.map(|at| view.other.words[at].span())];
    Some(Difference { marks: marks.map(Vec::from), ..difference })
}
