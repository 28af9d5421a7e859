//! What an English request asks for, and the line that names its form.

use crate::lang::request::AnswerForm;
use crate::lang::{Class, Sentence, Table};
use crate::text::TokenKind;

/// The most words between a verb and the head of its object.
const OBJECT_REACH: usize = 7;

/// The form of the answer, and the position of the word that names the product.
pub(in crate::lang) fn answer_form(request: Sentence<'_>, verb: usize) -> Option<(AnswerForm, usize)> {
    match request.key(verb) {
        _ if has_second_request(request, verb) => return None,
        // "In the help text, list the flags" describes a program, not the answer.
        "list" | "enumerate"
            if request.skip_padding(0) == verb
                && request.key(verb + 2) != "number"
                // Without such a word after it, "list" may be a noun: "list comprehension".
                && (request.is_number(verb + 1) || matches!(request.key(verb + 1), "the" | "all" | "some" | "every")) =>
        {
            return Some((AnswerForm::list(request)?, verb));
        }
        "implement" => return Some((AnswerForm::of_product(request, "code", verb)?, verb)),
        "explain" => return Some((AnswerForm::explanation(request)?, verb)),
        _ if request.is(verb, Class::PRODUCING) => {}
        _ => return None,
    }
    let object = verb + 1 + usize::from(matches!(request.key(verb + 1), "me" | "us"));
    let in_object = |&at: &usize| {
        at == object || (request.kind(at) != Some(TokenKind::Punctuation) && !request.is(at, Class::FUNCTION))
    };
    let end = (object..request.len().min(object + OBJECT_REACH)).take_while(in_object).last()?;
    let is_head =
        |at: usize| request.phrase(at, Table::Products).filter(|found| found.end > end).map(|found| (at, found.value));
    let (product, form) = (object..=end).find_map(is_head).filter(|_| request.key(object) != "the")?;
    let is_other_patch = form == "diff" && matches!(request.key(end + 1), "for" | "of");
    Some((AnswerForm::of_product(request, form, product).filter(|_| !is_other_patch)?, product))
}

fn has_second_request(request: Sentence<'_>, verb: usize) -> bool {
    (verb + 1..request.len()).any(|at| {
        matches!(request.key(at - 1), "and" | "then" | "," | "also" | ";")
            && ((request.is(at, Class::VERB) && matches!(request.key(at + 1), "it" | "them" | "the"))
                || matches!(
                    request.key(at),
                    "explain"
                        | "describe"
                        | "write"
                        | "give"
                        | "provide"
                        | "show"
                        | "tell"
                        | "list"
                        | "suggest"
                        | "discuss"
                        | "compare"
                        | "create"
                        | "recommend"
                ))
    })
}

pub(in crate::lang) fn hint(form: AnswerForm) -> String {
    match form {
        AnswerForm::BulletedList => "Return as a bulleted list.".to_owned(),
        AnswerForm::NumberedList => "Return as a numbered list.".to_owned(),
        AnswerForm::Prose => "Return as prose paragraphs.".to_owned(),
        AnswerForm::Diff => "Return as a unified diff.".to_owned(),
        AnswerForm::Code(language) => format!("Return as a fenced {language} code block."),
    }
}
