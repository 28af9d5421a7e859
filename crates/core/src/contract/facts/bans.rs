//! A ban holds if what it forbids is forbidden in the other prompt too, by whatever word.

use crate::contract::compare::Aim;
use crate::contract::cues::Cue;
use crate::contract::difference::Difference;
use crate::contract::pairing::View;
use crate::contract::pool::Word;
use crate::contract::terms::Role;
use crate::contract::wording::contrast;
use crate::diff::DiffKind;
use crate::lang::Marker;

pub(super) fn fault(view: View<'_, '_>, at: usize) -> Option<Difference> {
    let reach = view.own.reach(at);
    let only_stresses =
        |word: &Word<'_>| word.role == Role::Link || word.is(Marker::Always) || word.is(Marker::Required);
    if view.word(at).role == Role::Negation
        && view.sole_edit(at..at + 1).is_some_and(|stand_ins| stand_ins.iter().all(only_stresses))
    {
        let twin = view.others(|word| word.has(Cue::SURPLUS) && word.role != Role::Link).next();
        return Some(view.fault("negation", DiffKind::Reversed, at..at + 1, twin.map(|twin| twin..twin + 1)));
    }
    // "60 kelimeyi geçme" sets a bound.
    if view.word(at).has(Cue::LIMITS) {
        return None;
    }
    let ban = at.min(reach.start)..reach.end.max(at + 1);
    let topics: Vec<usize> = view.own.topics(view.own.negated_by(at)).filter(|&topic| topic != at).collect();
    let twins = |topic: usize| {
        let word = view.word(topic);
        view.other.twins(word).chain(word.has(Cue::ABSENT).then(|| view.own.synonym(topic, view.other)).flatten())
    };
    let is_banned_there = |&topic: &usize| twins(topic).any(|twin| view.other.words[twin].has(Cue::NEGATED));
    // "Files" tells nothing in "edit source files, but not test files".
    let tells = |&topic: &usize| {
        let mut uses = twins(topic).take(1).flat_map(|twin| view.own.twins(&view.other.words[twin]));
        uses.all(|place| view.word(place).has(Cue::NEGATED))
    };
    let telling: Vec<usize> = topics.iter().copied().filter(tells).collect();
    let (gone, present): (Vec<usize>, Vec<usize>) = telling.iter().partition(|&&topic| view.word(topic).has(Cue::GONE));
    let (kept, freed): (Vec<usize>, Vec<usize>) = present.iter().partition(|topic| is_banned_there(topic));
    let freed: Vec<usize> = freed.into_iter().filter(|topic| reach.contains(topic)).collect();

    if let Some((topic, twin)) = freed.iter().find_map(|&topic| Some((topic, moved_ban(view, &topics)?))) {
        let is_only_moved = kept.iter().all(|&topic| view.word(topic).has(Cue::VERB)) || gone.is_empty();
        if is_only_moved {
            let places = ban.start..(topic + 1).max(at + 1);
            return Some(view.fault("negation", DiffKind::Reversed, places, Some(twin)));
        }
    }
    let is_put_otherwise = view.other_gains(|word| {
        matches!(word.role, Role::Bound | Role::Scope) || word.is(Marker::Unless) || word.is(Marker::Optional)
    }) || has_new_ban(view, at)
        || gone
            .iter()
            .any(|&topic| view.others(|word| word.has(Cue::ABSENT)).any(|twin| contrast(view, topic, twin).is_some()));
    if !kept.is_empty() || is_put_otherwise || (telling.is_empty() && topics.iter().any(is_banned_there)) {
        return None;
    }
    let stand_ins = view.stand_ins(ban.clone());
    let is_addition = view.is_mirrored && view.aim == Aim::Improve;
    if !freed.is_empty() {
        // A few new words, right where the negation stood, may refuse in an idiom of their own.
        let side = usize::from(view.word(at).has(Cue::LOOKS_BACK));
        let in_its_place = view.stand_ins_beside(view.word(at).anchors[side]);
        let is_shown = if gone.is_empty() {
            in_its_place <= usize::from(view.word(at).has(Cue::INSTRUCTS))
        } else {
            stand_ins == 0 && !is_addition
        };
        return is_shown.then(|| view.fault("negation", DiffKind::Reversed, ban, None));
    }
    let forbids = view.word(at).has(Cue::INSTRUCTS) || view.aim == Aim::Improve;
    (forbids && !is_addition && !gone.is_empty() && 2 * stand_ins <= gone.len())
        .then(|| view.fault("negation", DiffKind::Removed, ban, None))
}

/// A ban of the other half that covers none of these topics' objects, but one that this prompt leaves free.
fn moved_ban(view: View<'_, '_>, topics: &[usize]) -> Option<std::ops::Range<usize>> {
    let is_free_here = |&place: &usize| {
        let mut uses = view.own.twins(&view.other.words[place]).peekable();
        let mut own_uses =
            view.own.twins(&view.other.words[place]).take(1).flat_map(|at| view.other.twins(view.word(at)));
        uses.peek().is_some()
            && uses.all(|at| !view.word(at).has(Cue::NEGATED) && !topics.contains(&at))
            && own_uses.all(|at| view.other.words[at].has(Cue::NEGATED))
    };
    view.others(|word| word.has(Cue::BANS) && !word.has(Cue::FRAMES)).find_map(|ban| {
        let topic = view.other.topics(view.other.reach(ban)).find(is_free_here)?;
        Some(ban.min(topic)..ban.max(topic) + 1)
    })
}

/// Whether the other half denies something in words that this prompt lacks.
fn has_new_ban(view: View<'_, '_>, at: usize) -> bool {
    view.others(|word| word.is_negative()).any(|ban| {
        let word = &view.other.words[ban];
        // A fuller rewrite has words such as "remove" for reasons of its own.
        let is_in_place = word.anchors.iter().any(|anchor| view.word(at).anchors.contains(anchor));
        if view.aim == Aim::Improve && !word.has(Cue::BANS) && !is_in_place {
            return false;
        }
        let topics: Vec<&Word<'_>> = view.other.topics(view.other.reach(ban)).map(|at| &view.other.words[at]).collect();
        let mut objects = topics.iter().filter(|topic| !topic.has(Cue::VERB));
        let nearest = if word.has(Cue::LOOKS_BACK) { objects.next_back() } else { objects.next() };
        (word.has(Cue::SURPLUS) && (topics.is_empty() || word.role == Role::Content))
            || nearest.or(topics.first()).is_none_or(|topic| topic.has(Cue::ABSENT))
    })
}
