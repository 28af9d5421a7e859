//! Tells a polite order from a real question, or from a wish that leaves the choice open.

use crate::lang::{Class, Padding, Sentence, Table};

/// The most words between a verb and the head of its object.
const OBJECT_REACH: usize = 7;

/// Whether the sentence may be no order, though the cut would make it one.
pub(super) fn may_be_no_order(sentence: Sentence<'_>, cut: &Padding) -> bool {
    let changes_mood = cut.ends_question || cut.plain_verb.is_some() || cut.tokens.len() > 3;
    let is_optional = || [Some(sentence), sentence.next()].into_iter().flatten().any(|it| it.has_sign("optional"));
    (changes_mood && is_optional())
        || (cut.ends_question
            && (sentence.block().is_item() || offers_choice(sentence) || asks_if_possible(sentence, cut)))
}

/// "Could you update it? Or is that risky?"
fn offers_choice(question: Sentence<'_>) -> bool {
    (0..question.len()).any(|at| question.reads(at, &[",", "or", "only"]))
        || question.next().is_some_and(|next| matches!(next.key(0), "or" | "yoksa" | "veya" | "ya"))
}

/// "Can you give honey to a baby?" opens its prompt, has no "please", and points at nothing in particular.
fn asks_if_possible(question: Sentence<'_>, cut: &Padding) -> bool {
    let has_word = |words: &[&str]| (0..question.len()).any(|at| words.contains(&question.key(at)));
    if question.has_opener("polite") || question.has_opener("help") {
        return false;
    }
    if has_word(&["able", "possible"]) && has_word(&["without"]) {
        return true;
    }
    let points = question.has(Class::POINTER) || (0..question.len()).any(|at| question.protection(at).is_some());
    if question.index > 0 || points || question.next().is_some_and(|next| !next.is_prose()) {
        return false;
    }
    match question.is_inflected() {
        true => question.signals(cut.tokens.start, "ability"),
        false => {
            let verb = cut.tokens.end;
            (question.key(0) == "can" && is_anyones_act(question, verb)) || is_anyones_case(question, verb)
        }
    }
}

/// "Can you write off a car?" and "Can you make bread if you have no yeast?" use "you" for "one".
fn is_anyones_case(question: Sentence<'_>, verb: usize) -> bool {
    let sets_case = |at: usize| {
        let state = match (question.key(at + 1), question.key(at + 2)) {
            ("you're" | "you've", _) => at + 2,
            ("you", "are" | "have") => at + 3,
            _ => return false,
        };
        question.is(at, Class::SUBORDINATOR) && !question.signals(state, "obliging")
    };
    let is_for_user = (verb..question.len()).any(|at| matches!(question.key(at), "me" | "us" | "my" | "our"));
    !is_for_user && (verb..question.len()).any(|at| sets_case(at) || question.signals(at, "feasible"))
}

/// Whether the verb names a deed that is no text, done to no thing in particular.
fn is_anyones_act(question: Sentence<'_>, verb: usize) -> bool {
    let is_particular = |at: usize| {
        matches!(question.key(at), "me" | "us" | "our" | "those")
            || (at == verb + 1 && matches!(question.key(at), "it" | "them" | "that"))
            || (question.key(at) == "the" && question.key(verb) != "tell")
    };
    let is_product =
        |at: usize| question.phrase(at, Table::Products).is_some() || question.is(at, Class::MATERIAL | Class::FORMAT);
    let is_produced = question.is(verb, Class::PRODUCING);
    // "Can you make a snake game?" names no circumstances in which that might be impossible.
    let is_bare = question.is(verb + 1, Class::ARTICLE)
        && question.key(verb) != "give"
        && !question.has(Class::PREPOSITION | Class::SUBORDINATOR);
    let orders =
        question.key(verb) == "add" || is_bare || (is_produced && (verb + 1..=verb + OBJECT_REACH).any(is_product));
    let is_constrained = (verb..question.len()).any(|at| question.key(at) == "without");
    question.signals(verb, "deed") && !(verb + 1..question.len()).any(is_particular) && (is_constrained || !orders)
}
