//! Sentences that set the scene for those after them, though no colon or heading says so: "For guests, show the
//! banner. Show ads." Where a prompt has several, a sentence that moves from one to another may change its sense.

use rustc_hash::{FxHashMap, FxHashSet};

use super::difference::Difference;
use super::{Clause, Contract};
use crate::lang::{Class, Sentence};

pub(super) fn sets_scene(sentence: Sentence<'_>) -> bool {
    let block = sentence.block();
    let has_children = || block.is_item() && sentence.next().is_some_and(|next| next.block().indent > block.indent);
    let start = sentence.skip_padding(0);
    let is_fronted =
        || sentence.is(start, Class::PREPOSITION | Class::SUBORDINATOR) && sentence.command_verb().is_some();
    let starts_work = |verb: usize| {
        sentence.signals(verb, "scene") || (sentence.is(verb, Class::PRODUCING) && sentence.starts_task(verb))
    };
    let asks = sentence.is_question() && sentence.command_verb().is_none();
    sentence.is_prose()
        && (asks
            || sentence.is_plain_title()
            || has_children()
            || is_fronted()
            || sentence.command_verb().is_some_and(starts_work))
}

impl Contract {
    pub(crate) fn has_several_scenes(&self) -> bool {
        let mut scenes = self.clauses.iter().map(|clause| clause.scene).filter(|&scene| scene != 0);
        scenes.next().is_some_and(|first| scenes.any(|scene| scene != first))
    }
}

pub(super) fn changed_scenes(old: &Contract, new: &Contract) -> Vec<Difference> {
    if !old.has_several_scenes() || !new.has_several_scenes() {
        return Vec::new();
    }
    let places: FxHashSet<(u64, u64)> = new.clauses.iter().map(|clause| (clause.meaning, clause.scene)).collect();
    let twins: FxHashMap<u64, &Clause> = new.clauses.iter().map(|clause| (clause.meaning, clause)).collect();
    let scenes: FxHashSet<u64> = new.clauses.iter().map(|clause| clause.scene).chain([0]).collect();
    // A repeated sentence counts once.
    let mut seen = FxHashSet::default();
    let moved = old.clauses.iter().filter(|clause| {
        seen.insert(clause.meaning)
            && scenes.contains(&clause.scene)
            && !places.contains(&(clause.meaning, clause.scene))
    });
    let report = |clause: &Clause| {
        let twin = twins.get(&clause.meaning)?;
        Some(Difference::rewording(
            "this now follows another task, question or title",
            Some(clause.span.clone()),
            Some(twin.span.clone()),
        ))
    };
    moved.filter_map(report).collect()
}
