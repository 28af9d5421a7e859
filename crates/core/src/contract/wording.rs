//! Changes of wording that are plain enough to be violations: a topic that went or came with no other words in its
//! place, a word turned into its opposite, another format, and shorthand that nobody defined.

use super::difference::Fault;
use super::facts::Side;
use super::terms::{Role, Sense, Term};
use crate::lang::{Language, Table};
use crate::text::key_of;

/// A run of this many content words is a topic even outside a list.
const LEAST_TOPIC_WORDS: usize = 3;

/// How many changed words are compared each with each.
const MOST_COMPARED: usize = 40;

pub(super) fn fault(before: &Side<'_>, after: &Side<'_>) -> Option<Fault> {
    let (lost, gained) = (before.unshared(after), after.unshared(before));
    let missing = |kind, fate, (side, own): (&Side<'_>, &[usize]), (other, others): (&Side<'_>, &[usize])| {
        let (first, last) = missing_topic(side, own, other, others.len())?;
        Some(Fault::new(kind, format!("{} was {fate}", side.quote(first, last))))
    };
    let format = || {
        let &at = lost.iter().find(|&&at| before.terms[at].sense == Sense::Format)?;
        let fate = gained
            .iter()
            .find(|&&at| after.terms[at].sense == Sense::Format)
            .map(|&at| format!("became {}", after.quote(at, at)));
        let is_reworded = fate.is_none() && !gained.is_empty();
        (!is_reworded).then(|| {
            Fault::new("format", format!("{} {}", before.quote(at, at), fate.as_deref().unwrap_or("was lost")))
        })
    };
    missing("omission", "dropped", (before, &lost), (after, &gained))
        .or_else(|| missing("addition", "added", (after, &gained), (before, &lost)))
        .or_else(format)
        .or_else(|| replaced_word(before, after))
}

/// The first and last term of a topic that `other` neither has nor puts in other words.
fn missing_topic(side: &Side<'_>, missing: &[usize], other: &Side<'_>, stand_ins: usize) -> Option<(usize, usize)> {
    if other.terms.is_empty() {
        return side.terms.iter().any(|term| term.role != Role::Link).then(|| (0, side.terms.len() - 1));
    }
    let ends = |run: &[usize]| (run[0], run[run.len() - 1]);
    let mut runs =
        missing.chunk_by(|left, right| left + 1 == *right).map(ends).filter(|_| stand_ins == 0).take(MOST_COMPARED);
    runs.find(|&(first, last)| is_list_item(side, first, last, other) || is_phrase(side, first, last, other)).or_else(
        || {
            let mut stretches = missing.chunk_by(|left, right| right - left <= 3);
            stretches.find(|stretch| stretch.len() >= LEAST_TOPIC_WORDS * (stand_ins + 1)).map(ends)
        },
    )
}

fn is_list_item(side: &Side<'_>, first: usize, last: usize, other: &Side<'_>) -> bool {
    let term = |at: usize| side.terms.get(at);
    let opens_item =
        side.terms[first].follows_comma || term(first.wrapping_sub(1)).is_some_and(|term| term.role == Role::Choice);
    let closes_item =
        term(last + 1).is_none_or(|next| next.role == Role::Choice || next.follows_comma || next.role == Role::Link);
    let joint_went = term(last + 1).is_some_and(|next| match next.role {
        Role::Choice => !other.stems.contains(&next.stem),
        _ => next.follows_comma && other.find(|twin| twin.id == next.id && !twin.follows_comma).is_some(),
    });
    // The last item of a Turkish list stands right before the verb.
    let ends_list =
        term(first.wrapping_sub(1)).is_some_and(|joint| joint.role == Role::Choice) && last + 2 == side.terms.len();
    (opens_item && closes_item) || joint_went || ends_list
}

/// "for beginners", gone with its preposition. "In your answer" says nothing.
fn is_phrase(side: &Side<'_>, first: usize, last: usize, other: &Side<'_>) -> bool {
    let count = |side: &Side<'_>, id: u64| side.terms.iter().take(500).filter(|term| term.id == id).count();
    let went = |term: &&&Term| term.sense == Sense::Preposition && count(other, term.id) < count(side, term.id);
    let before = side.terms.get(first.wrapping_sub(1)).filter(|term| !term.governs_previous);
    let after = side.terms.get(last + 1).filter(|term| term.governs_previous);
    before.or(after).filter(went).is_some() && side.terms[first..=last].iter().any(|term| term.sense != Sense::Generic)
}

fn replaced_word(before: &Side<'_>, after: &Side<'_>) -> Option<Fault> {
    let changed = |side: &Side<'_>, other: &Side<'_>| -> Vec<(usize, String)> {
        let words =
            (0..side.terms.len()).filter(|&at| matches!(side.terms[at].role, Role::Content | Role::Link | Role::Order));
        let words = words.filter(|&at| !other.ids.contains(&side.terms[at].id)).take(MOST_COMPARED);
        // "Don't forget" reads as "remember".
        let spelling = |term: &Term| {
            let sentence = side.document.sentence_at(term.span().start);
            let full = sentence
                .and_then(|sentence| sentence.grammar().full_form(*sentence, sentence.position_of(term.span().start)));
            full.filter(|full| !full.value.contains(' '))
                .map_or_else(|| key_of(&side.text[term.span()]), |full| full.value.into_owned())
        };
        words.map(|at| (at, spelling(side.terms[at]))).collect()
    };
    let (lost, gained) = (changed(before, after), changed(after, before));
    let mut pairs = lost.iter().flat_map(|old| gained.iter().map(move |new| (old, new)));
    pairs.find_map(|((old_at, old), (new_at, new))| {
        let change = || format!("{} became {}", before.quote(*old_at, *old_at), after.quote(*new_at, *new_at));
        let spelled = (&before.text[before.terms[*old_at].span()], &after.text[after.terms[*new_at].span()]);
        if old == new && Language::ALL.iter().any(|language| language.grammar().are_told_apart(spelled.0, spelled.1)) {
            Some(Fault::new("spelling", change()))
        } else if are_opposites(old, new) {
            Some(Fault::new("opposite", change()))
        } else {
            is_shorthand(new, old).then(|| Fault::new("shorthand", format!("{}, which is never defined", change())))
        }
    })
}

/// The table gives the two sides of a pair the values `name+` and `name-`.
fn are_opposites(left: &str, right: &str) -> bool {
    Language::ALL.into_iter().any(|language| {
        let sides = language.entry(left).value(Table::Opposites).zip(language.entry(right).value(Table::Opposites));
        let are_paired = |(left, right): (&str, &str)| {
            left != right && left.trim_end_matches(['+', '-']) == right.trim_end_matches(['+', '-'])
        };
        sides.is_some_and(are_paired)
            || language.grammar().negates(left, right)
            || language.grammar().negates(right, left)
    })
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
