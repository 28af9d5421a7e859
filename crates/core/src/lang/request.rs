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
    // Whether or not "Can you write a script?" is an order, its answer is code.
    let is_in_doubt = request.may_be_real_question() && !matches!(form, AnswerForm::Code(_));
    if is_in_doubt || !document.prose().all(Sentence::is_own) {
        return None;
    }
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
    /// "List the files in bash" asks for a command, not for the files.
    pub(super) fn list(request: Sentence<'_>) -> Option<Self> {
        let form = if request.has_sign("ordered") { Self::NumberedList } else { Self::BulletedList };
        (!request.document.sentences().any(names_tool)).then_some(form)
    }

    /// Prose suits the reason for one thing. It would be the wrong form for steps, code, examples or a comparison.
    pub(super) fn explanation(request: Sentence<'_>) -> Option<Self> {
        let wants_more = |sentence: Sentence<'_>| {
            names_tool(sentence)
                || sentence.has_sign("worked")
                || (sentence.skip_padding(0)..sentence.body_len())
                    .any(|at| sentence.key(at) == "," || sentence.is(at, Class::CONJUNCTION))
        };
        (request.has_sign("reason") && !request.document.sentences().any(wants_more)).then_some(Self::Prose)
    }

    /// The form that suits a value of `products.tsv`.
    pub(super) fn of_product(request: Sentence<'_>, product: &str, noun: usize) -> Option<Self> {
        match (product, code_language(request, noun)) {
            ("list", _) => Self::list(request),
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

fn names_tool(sentence: Sentence<'_>) -> bool {
    sentence.has(Class::NAME)
        || (0..sentence.len())
            .any(|at| sentence.protection(at).is_some() || sentence.noun(at, Table::CodeLanguages).is_some())
}

/// The language of the product at a position, if the prompt names one right beside it and no other.
fn code_language(request: Sentence<'_>, noun: usize) -> Option<&'static str> {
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
    let is_language = |at: usize| named(request, at).is_some();
    let is_medium = |at: usize| matches!(request.key(at), "in" | "using");
    let before = noun.wrapping_sub(1);
    // "Java Script" and "Objective C" are other languages than their last or first word.
    let is_part_of_name = |at: usize| {
        let joined = [request.key(at), request.key(at + 1)].concat();
        request.language().is_some_and(|language| language.value(&joined, Table::CodeLanguages).is_some())
            || (at > 1 && request.stands_out(at - 1) && !request.is(at - 1, Class::VERB))
    };
    let mut media = (0..request.len()).filter(|&at| is_medium(at) && request.is_word(at + 1));
    // "A function in Excel" is written in no listed language, whatever else the prompt names.
    let has_other_medium = media.clone().any(|at| at == noun + 1 && !is_language(at + 1));
    let is_attached = is_language(before)
        || media.any(|at| is_language(at + 1) && (at == noun + 1 || at + 2 == request.body_len()))
        || (request.is_inflected() && (0..noun).any(is_language));
    let is_plain = !has_other_medium && !(0..request.len()).any(|at| is_language(at) && is_part_of_name(at));
    (is_attached && is_plain && names.all(|name| name == first)).then_some(first)
}
