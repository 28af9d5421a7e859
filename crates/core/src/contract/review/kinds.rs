//! What kind of change leads from one version of an instruction to the other. A direction is named only where the words
//! that turn it are nearly all that changed.

use super::wholes::Nature;
use crate::contract::compare::examine;
use crate::contract::cues::Cue;
use crate::contract::difference::{Difference, Risk};
use crate::contract::pairing::View;
use crate::contract::pool::Word;
use crate::contract::terms::Role;
use crate::contract::wording;
use crate::diff::DiffKind;
use crate::lang::Marker;
use crate::message::say;
use crate::text::is_shouted;

/// How many topics make a phrase that came or went worth its own name.
const LEAST_NEWS: usize = 3;
/// How many other topics may differ beside the words that turn an instruction.
const MOST_BESIDE_TURN: usize = 1;
const EMPHASES: [&str; 6] = ["critical", "important", "kritik", "mandatory", "onemli", "zorunlu"];

/// The words that the other version lacks.
fn surplus<'v, 'r>(view: View<'v, 'r>) -> impl Iterator<Item = (usize, &'v Word<'r>)> {
    view.here.places.iter().map(move |&at| (at, view.word(at))).filter(|(_, word)| word.has(Cue::SURPLUS))
}

fn has_other_facts(view: View<'_, '_>) -> bool {
    let is_fact = |word: &Word<'_>| {
        !word.has(Cue::FRAMES | Cue::LOOSE)
            && !matches!(
                word.role,
                Role::Content | Role::Link | Role::Step | Role::Choice | Role::Extent | Role::Modality
            )
    };
    surplus(view).chain(surplus(view.mirrored())).any(|(_, word)| is_fact(word))
}

/// "Python" for "Ruby" changes what the rules below are about.
pub(super) fn of_heading(view: View<'_, '_>) -> Vec<Difference> {
    if is_ban(view) || is_ban(view.mirrored()) {
        return of_instruction(view);
    }
    let effect = Some(if has_other_facts(view) { DiffKind::Changed } else { DiffKind::Reworded });
    vec![Difference { effect, message: say::verbatim("heading"), ..wording::rewording(view) }]
}

pub(super) fn of_instruction(view: View<'_, '_>) -> Vec<Difference> {
    let ids = |view: View<'_, '_>| view.here.places.iter().map(|&at| view.word(at).id).collect::<Vec<_>>();
    let mirror = view.mirrored();
    if ids(view) == ids(mirror) {
        return Vec::new();
    }
    if let Some(turn) = other_emphasis(view) {
        return vec![turn];
    }
    let is_turn = |difference: &Difference| {
        matches!(difference.effect, Some(DiffKind::Reversed | DiffKind::Weakened | DiffKind::Strengthened))
    };
    let (turns, others): (Vec<_>, Vec<_>) = examine(view).into_iter().partition(is_turn);
    let [went, came] = [view, mirror].map(|view| surplus(view).filter(|(_, word)| word.informs()).count());
    let has = |kind: DiffKind| others.iter().any(|other| other.effect == Some(kind));
    let only_grows = |view: View<'_, '_>| surplus(view).all(|(_, word)| matches!(word.role, Role::Link | Role::Step));
    // A word that went here and one that came there are no synonyms.
    let place = |view: View<'_, '_>| {
        let informing = view.here.places.iter().map(|&at| view.word(at)).filter(|word| word.informs());
        informing.take_while(|word| !word.has(Cue::SURPLUS)).count()
    };
    let binds = |view: View<'_, '_>| {
        let is_firm = |word: &Word<'_>| word.is(Marker::Required) || word.is(Marker::Always);
        surplus(view).any(|(_, word)| is_firm(word)) && !surplus(view.mirrored()).any(|(_, word)| is_firm(word))
    };
    let is_slight = went == came
        && went <= 1
        && place(view).abs_diff(place(mirror)) <= 1
        && !binds(view)
        && !binds(mirror)
        && !others.iter().any(|other| matches!(other.risk, Some(Risk::Opposite | Risk::Roles)));
    let effect = match () {
        () if only_grows(view) && (came >= LEAST_NEWS || has(DiffKind::Added)) => DiffKind::Added,
        () if only_grows(mirror) && (went >= LEAST_NEWS || has(DiffKind::Removed)) => DiffKind::Removed,
        () if is_slight && turns.is_empty() && !has(DiffKind::Changed) && !has_other_facts(view) => DiffKind::Reworded,
        () => DiffKind::Changed,
    };
    let is_agreed = turns.iter().all(|turn| turn.effect == turns[0].effect);
    let turn = turns.into_iter().find(|turn| is_agreed && is_plain(view, turn)).or_else(|| other_modal(view));
    let fact = others.into_iter().find(|other| other.effect == Some(effect) && other.violation.is_some());
    let rest = fact.filter(|_| went + came <= LEAST_NEWS);
    let edit = || Difference { effect: Some(effect), ..wording::rewording(view) };
    match turn {
        Some(turn) if beside(view, &turn) > MOST_BESIDE_TURN => vec![turn, rest.unwrap_or_else(edit)],
        Some(turn) => std::iter::once(turn).chain(rest.filter(|_| effect == DiffKind::Changed)).collect(),
        None => {
            let ban = lost_ban(view).or_else(|| lost_ban(mirror));
            let is_all = ban.as_ref().is_some_and(|ban| ban.effect == Some(effect));
            ban.into_iter().chain((!is_all).then(|| rest.unwrap_or_else(edit))).collect()
        }
    }
}

/// How many topics differ outside a difference's marks.
fn beside(view: View<'_, '_>, turn: &Difference) -> usize {
    let count = |view: View<'_, '_>, side: usize| {
        let is_marked = |word: &Word<'_>| turn.marks[side].iter().any(|mark| mark.contains(&word.span().start));
        surplus(view).filter(|(_, word)| word.informs() && !is_marked(word)).count()
    };
    count(view, 0).max(count(view.mirrored(), 1))
}

fn is_plain(view: View<'_, '_>, turn: &Difference) -> bool {
    let views = [view, view.mirrored()];
    let asks = views.map(|view| {
        let mut sentences = view.here.places.iter().filter_map(|&at| view.own.token(at));
        sentences.any(|(sentence, _)| sentence.clauses().iter().any(|clause| clause.strength.is_some()))
    }) == [true; 2];
    let changes = |wanted: fn(&Word<'_>) -> bool| views.map(|view| surplus(view).any(|(_, word)| wanted(word)));
    let is_shown = match turn.violation {
        // A ban that came with words of its own is another ban, and not the old order turned round.
        Some("negation") => !changes(|word| word.informs() && word.has(Cue::ABSENT)).contains(&true),
        // A second condition may narrow the first or widen it.
        // One that took the place of other words may only say them anew.
        Some("condition") => {
            asks && changes(|word| word.informs()) != [true; 2]
                && !views.iter().all(|view| view.other_has(|word| word.role == Role::Condition))
        }
        Some("opposite" | "order" | "modality") => true,
        None => asks && !changes(|word| word.informs()).contains(&true),
        // "Lint only:" names what follows, and limits nothing.
        _ => asks && !changes(|word| word.has(Cue::TITLES) && word.role == Role::Scope).contains(&true),
    };
    is_shown && beside(view, turn) <= MOST_BESIDE_TURN
}

/// "Must" for "should" before the same word shows the direction, whatever else changed.
fn other_modal(view: View<'_, '_>) -> Option<Difference> {
    fn sole_modal(view: View<'_, '_>) -> Option<(usize, usize, u64)> {
        let mut modals = surplus(view).filter(|(_, word)| word.role == Role::Modality);
        let (at, word) = modals.next().filter(|(_, word)| !word.has(Cue::FRAMES | Cue::NEGATED))?;
        let next = view.own.words.get(at + 1).filter(|next| next.role != Role::Negation && modals.next().is_none())?;
        let firmness = [Marker::Optional, Marker::Advised, Marker::Required].iter().position(|&it| word.is(it))?;
        Some((at, firmness, next.id))
    }
    let ((at, was, next), (twin, is, new_next)) = sole_modal(view).zip(sole_modal(view.mirrored()))?;
    let effect = if is < was { DiffKind::Weakened } else { DiffKind::Strengthened };
    (next == new_next && is != was).then(|| view.fault("modality", effect, at..at + 1, Some(twin..twin + 1)))
}

/// A label in capitals, such as "IMPORTANT:", tells a model which rule wins.
fn other_emphasis(view: View<'_, '_>) -> Option<Difference> {
    let view = match [view, view.mirrored()].map(|view| surplus(view).count()) {
        [1, 0] => view,
        [0, 1] => view.mirrored(),
        _ => return None,
    };
    let (at, _) = surplus(view).next()?;
    let (sentence, token) = view.own.token(at)?;
    let is_emphasis =
        sentence.is_label() && is_shouted(sentence.text(token)) && EMPHASES.contains(&sentence.key(token));
    is_emphasis.then(|| view.fault("modality", DiffKind::Weakened, at..at + 1, None))
}

fn is_ban(view: View<'_, '_>) -> bool {
    view.here.span.as_ref().is_some_and(|span| Nature::gravest(view.own.reading.0, span) == Nature::Ban)
}

/// Whatever words took its place, a reviewer wants to hear of a ban that is gone.
fn lost_ban(view: View<'_, '_>) -> Option<Difference> {
    let (at, _) = surplus(view).find(|(_, word)| word.has(Cue::BANS) && !word.has(Cue::FRAMES))?;
    (is_ban(view) && !view.other_has(|word| word.is_negative())).then(|| {
        let removal =
            Difference { effect: Some(DiffKind::Removed), ..Difference::rewording(say::verbatim("ban"), None, None) };
        view.report(removal, [Some(at..at + 1), None])
    })
}
