//! What kind of answer a one-shot prompt plainly asks for.

use super::{Class, Document, Language, Sentence, Table};
use crate::text::{Protection, TokenKind};

/// Longer prompts ask for too many things for one line to describe.
const MOST_SENTENCES: usize = 6;

/// The most words between a verb and the head of its object.
const OBJECT_REACH: usize = 7;

/// The line that names the form of the answer, with the sentence that asks for it. `None` if the prompt names a
/// format or a length itself, or if there is any doubt.
pub(crate) fn format_hint<'d>(document: &'d Document<'d>) -> Option<(Sentence<'d>, String)> {
    if document.readings.len() > MOST_SENTENCES || document.quotes_itself || document.gives_standing_instructions() {
        return None;
    }
    let mut commands = document.prose().filter_map(|sentence| Some((sentence, sentence.command_verb()?)));
    let (request, verb) = commands.next().filter(|(sentence, _)| sentence.language() == Some(Language::English))?;
    let asks_more = commands
        .any(|(sentence, verb)| sentence.is(verb, Class::REQUEST | Class::OUTPUT_VERB) && sentence.key(verb) != "use")
        || document
            .prose()
            .any(|other| other.index != request.index && (other.is_question() || other.is(0, Class::QUESTION)))
        || has_second_request(request, verb);
    let (hint, product) = hint_for(request, verb).filter(|_| !asks_more)?;
    let names_form = |sentence: Sentence<'_>| {
        (0..sentence.len()).any(|at| (sentence.index, at) != (request.index, product) && sets_form(sentence, at))
    };
    (!document.sentences().any(names_form)).then_some((request, hint))
}

fn has_second_request(request: Sentence<'_>, verb: usize) -> bool {
    (verb + 1..request.len()).any(|at| {
        matches!(request.key(at - 1), "and" | "then" | "," | "also" | ";")
            && matches!(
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
            )
    })
}

fn sets_form(sentence: Sentence<'_>, at: usize) -> bool {
    let is_counted = || {
        (at.saturating_sub(2)..at).any(|before| {
            sentence.kind(before) == Some(TokenKind::Number)
                || sentence.phrase(before, Table::Numbers).is_some()
                || matches!(sentence.key(before), "a" | "single" | "few")
        })
    };
    sentence.is(at, Class::FORMAT | Class::ANSWER_SIZE)
        || (sentence.is(at, Class::LENGTH) && is_counted())
        || sentence.phrase(at, Table::Cues).is_some_and(|cue| cue.value == "format" && sentence.key(at + 1) != "list")
        || matches!(
            sentence.key(at),
            "response" | "answer" | "reply" | "briefly" | "concisely" | "only" | "style" | "detail"
        )
}

/// The hint, and the position of the word that names the product.
fn hint_for(request: Sentence<'_>, verb: usize) -> Option<(String, usize)> {
    match request.key(verb) {
        // "In the help text, list the flags" describes a program, not the answer.
        "list" | "enumerate" if request.skip_padding(0) == verb && request.key(verb + 2) != "number" => {
            return Some((list_hint(request), verb));
        }
        "explain" if is_open_explanation(request) => return Some(("Return as prose paragraphs.".to_owned(), verb)),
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
    let hint = match (form, code_language(request)) {
        ("list", _) => list_hint(request),
        ("diff", _) if request.key(end + 1) != "for" && request.key(end + 1) != "of" => {
            "Return as a unified diff.".to_owned()
        }
        ("json", _) => "Return as a fenced JSON code block.".to_owned(),
        // Code meant for a named file goes there, not into the answer.
        _ if (0..request.len()).any(|at| request.protection(at) == Some(Protection::Path)) => return None,
        ("code", Some(name)) | ("query", Some(name @ "SQL")) | ("command", Some(name @ ("shell" | "PowerShell"))) => {
            format!("Return as a fenced {name} code block.")
        }
        _ => return None,
    };
    Some((hint, product))
}

fn list_hint(request: Sentence<'_>) -> String {
    let is_ordered =
        (0..request.len()).any(|at| matches!(request.key(at), "steps" | "top" | "order" | "ranked" | "instructions"));
    format!("Return as a {} list.", if is_ordered { "numbered" } else { "bulleted" })
}

/// Prose would be the wrong form for steps, code or worked examples.
fn is_open_explanation(request: Sentence<'_>) -> bool {
    let wants_more = |sentence: Sentence<'_>| {
        (0..sentence.len()).any(|at| {
            sentence.protection(at).is_some()
                || sentence.phrase(at, Table::CodeLanguages).is_some()
                || sentence.reads(at, &["how", "to"])
                || matches!(
                    sentence.key(at),
                    "code" | "example" | "examples" | "steps" | "using" | "poem" | "song" | "rap" | "form"
                )
        })
    };
    !request.document.sentences().any(wants_more)
}

/// The one programming language that the prompt names.
fn code_language(request: Sentence<'_>) -> Option<&'static str> {
    let named = |sentence: Sentence<'_>, at: usize| match sentence.text(at) {
        "Go" if at > 0 => Some("Go"),
        "C" => Some("C"),
        "R" => Some("R"),
        // "A python" is a snake and "a shell" lies on a beach, unless a noun follows.
        _ if sentence.is(at.wrapping_sub(1), Class::ARTICLE)
            && (!sentence.is_word(at + 1) || sentence.is(at + 1, Class::FUNCTION)) =>
        {
            None
        }
        _ => sentence.phrase(at, Table::CodeLanguages).map(|found| found.value),
    };
    let mut names =
        request.document.sentences().flat_map(|sentence| (0..sentence.len()).filter_map(move |at| named(sentence, at)));
    let first = names.next()?;
    names.all(|name| name == first).then_some(first)
}
