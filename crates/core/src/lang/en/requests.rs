//! What an English request asks for, and the line that names its form.

use std::ops::Range;

use super::commands::object;
use crate::lang::{AnswerForm, Asked, Class, Product, Sign, Words, Work};
use crate::text::Protection;

/// How many tokens may lie between a verb and the thing that it asks for.
const LONGEST_OBJECT: usize = 12;

pub(super) fn asked_for(request: Words<'_>, verb: usize, object: Range<usize>) -> Option<Asked> {
    // Without such a word after it, "list" may be a noun: "list comprehension".
    let is_counted = request.is_number(verb + 1) || matches!(request.key(verb + 1), "the" | "all" | "some" | "every");
    match request.key(verb) {
        _ if has_second_request(request, verb) => None,
        // "In the help text, list the flags" describes a program, not the answer.
        "list" | "enumerate" if request.skip_courtesy(0) == verb && request.key(verb + 2) != "number" && is_counted => {
            Some(Asked::Product(Product::List, verb))
        }
        "implement" => Some(Asked::Product(Product::Code, verb)),
        "explain" => Some(Asked::Explanation),
        _ if request.is(verb, Class::PRODUCING) && request.key(object.start) != "the" => {
            let is_head =
                |at: usize| Some((at, request.role::<Product>(at).filter(|found| found.end >= object.end)?.value));
            let (noun, product) = object.clone().find_map(is_head)?;
            let is_other_patch = product == Product::Diff && matches!(request.key(object.end), "for" | "of");
            (!is_other_patch).then_some(Asked::Product(product, noun))
        }
        _ => None,
    }
}

fn has_second_request(request: Words<'_>, verb: usize) -> bool {
    (verb + 1..request.len()).any(|at| {
        let has_object = request.is(at, Class::VERB) && matches!(request.key(at + 1), "it" | "them" | "the");
        let asks_for_text = request.is(at, Class::REQUEST) && request.is(at, Class::OUTPUT_VERB | Class::PRODUCING);
        let asks_for_thought = request.role::<Work>(at).is_some_and(|work| work.value == Work::Explain)
            || matches!(request.key(at), "suggest" | "discuss" | "compare" | "recommend");
        matches!(request.key(at - 1), "and" | "then" | "," | "also" | ";")
            && (has_object || asks_for_text || asks_for_thought)
    })
}

/// "Show me", "fix my code", "explain this", "fix the crash in `parse()`", "write a function that sorts users".
pub(super) fn points_at_work(question: Words<'_>, after_courtesy: usize) -> bool {
    let verb = (after_courtesy..question.len()).find(|&at| !question.is(at, Class::ADVERB)).unwrap_or(question.len());
    let is_for_user = (verb..question.len()).any(|at| question.reads(at, &["for", "me"]));
    let is_in_project =
        |at: usize| question.protection(at) == Some(Protection::Path) && question.text(at).contains('/');
    let describes_text = || {
        let end = object(question, verb).end;
        let is_text =
            question.is(end - 1, Class::MATERIAL | Class::VERSE) || question.role::<Product>(end - 1).is_some();
        question.is(verb, Class::PRODUCING) && is_text && matches!(question.key(end), "that" | "which" | "to" | "about")
    };
    match question.key(verb + 1) {
        "me" | "us" | "this" | "these" => true,
        // "Can you give my baby honey?" is about a deed that no model does.
        "my" | "our" => !question.signals(verb, Sign::Deed) || question.has(Class::MATERIAL) || question.holds_code(),
        "the" => is_for_user || question.holds_code() || question.is(verb + 2, Class::POINTER | Class::BACK_POINTER),
        "a" | "an" if describes_text() => true,
        _ => is_for_user || question.protection(verb + 1).is_some() || (verb..question.len()).any(is_in_project),
    }
}

/// The last noun of the first phrase that a verb of making governs. A prompt may also open with it and have no verb.
pub(super) fn wanted(sentence: Words<'_>, nouns: &[Range<usize>]) -> Option<usize> {
    let opens_bare =
        sentence.index == 0 && !sentence.is(0, Class::VERB | Class::PRONOUN | Class::AUXILIARY | Class::QUESTION);
    let mut object_end = if opens_bare { LONGEST_OBJECT } else { 0 };
    let (mut found, mut later) = (None, nouns.iter().peekable());
    for at in 0..nouns.last()?.end {
        let key = sentence.key(at);
        let is_open =
            |noun: &&Range<usize>| at < object_end && found.is_none_or(|last: &Range<usize>| last.end <= noun.start);
        if let Some(noun) = later.next_if(|noun| noun.start == at).filter(is_open) {
            found = Some(noun);
        } else if found.is_none() {
            if sentence.is(at, Class::PRODUCING | Class::DELEGABLE)
                || matches!(key, "tell" | "draw" | "conduct" | "construct")
            {
                object_end = at + LONGEST_OBJECT;
            // "A series of stories" asks for stories.
            } else if key != "of"
                && sentence.is(at, Class::PREPOSITION | Class::SUBORDINATOR | Class::QUESTION | Class::AUXILIARY)
            {
                object_end = 0;
            }
        } else if sentence.is(at, Class::FUNCTION) || key == "," || key.ends_with("ing") {
            break;
        }
    }
    found.map(|noun| noun.start)
}

pub(super) fn hint(form: AnswerForm) -> String {
    match form {
        AnswerForm::BulletedList => "Return as a bulleted list.".to_owned(),
        AnswerForm::NumberedList => "Return as a numbered list.".to_owned(),
        AnswerForm::Prose => "Return as prose paragraphs.".to_owned(),
        AnswerForm::Diff => "Return as a unified diff.".to_owned(),
        AnswerForm::Code(language) => format!("Return as a fenced {language} code block."),
    }
}
