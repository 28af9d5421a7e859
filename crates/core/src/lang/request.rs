//! What kind of answer a one-shot prompt plainly asks for.

use super::{Class, Document, Sentence, Table, en, tr};
use crate::text::Protection;

/// Longer prompts ask for too many things for one line to describe.
const MOST_SENTENCES: usize = 6;

#[derive(Debug, Clone, Copy)]
pub(super) enum AnswerForm {
    BulletedList,
    NumberedList,
    Prose,
    Diff,
    /// A fenced block in the named language.
    Code(&'static str),
}

/// The line that names the form of the answer, with the sentence that asks for it. `None` if the prompt names a
/// format or a length itself, or if there is any doubt.
pub(crate) fn format_hint<'d>(document: &'d Document<'d>) -> Option<(Sentence<'d>, String)> {
    if document.readings.len() > MOST_SENTENCES || document.quotes_itself || document.gives_standing_instructions() {
        return None;
    }
    let mut commands = document.prose().filter_map(|sentence| Some((sentence, sentence.command_verb()?)));
    let (request, verb) = commands.next()?;
    let words =
        |sentence: Sentence<'d>| (sentence.skip_padding(0)..sentence.body_len()).map(move |at| sentence.key(at));
    let mut commands = commands.filter(|&(sentence, _)| !words(sentence).eq(words(request)));
    let asks_more = commands
        .any(|(sentence, verb)| sentence.is(verb, Class::REQUEST | Class::OUTPUT_VERB) && sentence.key(verb) != "use")
        || document.prose().any(|other| other.index != request.index && asks_question(other));
    let answer_form = if request.is_inflected() { tr::answer_form } else { en::answer_form };
    let (form, product) = answer_form(request, verb).filter(|_| !asks_more)?;
    let hint = if request.is_inflected() { tr::hint(request, verb, form) } else { en::hint(form) };
    // In "a function that parses a CSV file" the format is the function's business.
    let is_handled_by_code = |sentence: Sentence<'_>, at: usize| {
        matches!(form, AnswerForm::Code(language) if language != "JSON")
            && sentence.index == request.index
            && !sentence.is_inflected()
            && at > product
            && sentence.is(at, Class::FORMAT)
            && !sentence.governors(at, 2).any(|near| sentence.signals(near, "form-of"))
    };
    let names_form = |sentence: Sentence<'_>| {
        (0..sentence.len()).any(|at| {
            (sentence.index, at) != (request.index, product)
                && sets_form(sentence, at)
                && !is_handled_by_code(sentence, at)
        })
    };
    (!document.sentences().any(names_form)).then_some((request, hint))
}

/// A polite command is none, so that the hint is the same before and after the filler goes.
fn asks_question(sentence: Sentence<'_>) -> bool {
    let is_command = sentence.padding().iter().any(|cut| cut.ends_question && cut.is_safe);
    !is_command && (sentence.is_question() || sentence.is(0, Class::QUESTION))
}

fn sets_form(sentence: Sentence<'_>, at: usize) -> bool {
    let is_counted =
        || (at.saturating_sub(2)..at).any(|before| sentence.is_number(before) || sentence.signals(before, "count"));
    sentence.is(at, Class::FORMAT | Class::ANSWER_SIZE)
        || (sentence.is(at, Class::LENGTH) && is_counted())
        || sentence.phrase(at, Table::Cues).is_some_and(|cue| cue.value == "format" && sentence.key(at + 1) != "list")
        || sentence.signals(at, "shaping")
}

impl AnswerForm {
    pub(super) fn list(request: Sentence<'_>) -> Self {
        if request.has_sign("ordered") { Self::NumberedList } else { Self::BulletedList }
    }

    /// Prose would be the wrong form for steps, code or worked examples.
    pub(super) fn explanation(request: Sentence<'_>) -> Option<Self> {
        let wants_more = |sentence: Sentence<'_>| {
            (0..sentence.len()).any(|at| {
                sentence.protection(at).is_some()
                    || sentence.noun(at, Table::CodeLanguages).is_some()
                    || sentence.signals(at, "worked")
            })
        };
        (!request.document.sentences().any(wants_more)).then_some(Self::Prose)
    }

    /// The form that suits a value of `products.tsv`.
    pub(super) fn of_product(request: Sentence<'_>, product: &str) -> Option<Self> {
        match (product, code_language(request)) {
            ("list", _) => Some(Self::list(request)),
            ("diff", _) => Some(Self::Diff),
            ("json", _) => Some(Self::Code("JSON")),
            // Code meant for a named file goes there, not into the answer.
            _ if (0..request.len()).any(|at| request.protection(at) == Some(Protection::Path)) => None,
            ("code", Some(name))
            | ("query", Some(name @ "SQL"))
            | ("command", Some(name @ ("shell" | "PowerShell"))) => Some(Self::Code(name)),
            _ => None,
        }
    }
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
        _ => sentence.noun(at, Table::CodeLanguages).map(|(found, _)| found.value),
    };
    let mut names =
        request.document.sentences().flat_map(|sentence| (0..sentence.len()).filter_map(move |at| named(sentence, at)));
    let first = names.next()?;
    // "A video about Python" and "a program for Java developers" are not written in those.
    let is_medium = |sentence: Sentence<'_>| {
        (0..sentence.len()).filter(|&at| named(sentence, at).is_some()).any(|at| {
            sentence.is_inflected()
                || matches!(sentence.key(at.wrapping_sub(1)), "in" | "using" | "with" | "use")
                || (at + 1..at + 4).any(|next| sentence.phrase(next, Table::Products).is_some())
        })
    };
    (names.all(|name| name == first) && request.document.sentences().any(is_medium)).then_some(first)
}
