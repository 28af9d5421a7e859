//! What kind of answer a one-shot prompt plainly asks for.

use super::{Document, Mood, Sentence};
use crate::lang::{AnswerForm, Asked, Class, Language, Product, Sign, Table};
use crate::text::Protection;

/// Longer prompts ask for too many things for one line to describe.
const MOST_SENTENCES: usize = 6;

/// The line that names the form of the answer, with the sentence that asks for it. `None` if the prompt names a
/// format or a length itself, or if there is any doubt.
pub(crate) fn format_hint<'d>(document: &'d Document<'d>) -> Option<(Sentence<'d>, String)> {
    if document.sentence_count() > MOST_SENTENCES || document.quotes_itself || document.gives_standing_instructions() {
        return None;
    }
    let mut commands = document.prose().filter_map(|sentence| Some((sentence, sentence.commands().next()?)));
    let (request, (verb, clause)) = commands.next()?;
    let words =
        |sentence: Sentence<'d>| (sentence.skip_courtesy(0)..sentence.body_len()).map(move |at| sentence.key(at));
    let mut commands = commands.filter(|&(sentence, _)| !words(sentence).eq(words(request)));
    let asks_more = commands.any(|(sentence, (verb, _))| {
        sentence.is(verb, Class::REQUEST | Class::OUTPUT_VERB) && !sentence.signals(verb, Sign::Method)
    }) || document.prose().any(|other| other.index != request.index && other.mood() == Mood::Question);
    let (form, product) = match request.grammar().asked_for(*request, verb, clause.object()).filter(|_| !asks_more)? {
        Asked::Product(product, noun) => (of_product(request, product, noun)?, noun),
        Asked::Explanation => (explanation(request)?, verb),
    };
    // Whether or not "Can you write a script?" is an order, its answer is code.
    let is_in_doubt = clause.mood != Mood::Order && !matches!(form, AnswerForm::Code(_));
    if is_in_doubt || !document.prose().all(Sentence::is_own) {
        return None;
    }
    let hint = request.grammar().format_hint(*request, verb, form);
    // In "a function that parses a CSV file" the format is the function's business.
    let is_handled_by_code = |sentence: Sentence<'_>, at: usize| {
        matches!(form, AnswerForm::Code(language) if language != "JSON")
            && sentence.index == request.index
            && at > product
            && sentence.is(at, Class::FORMAT)
            && !sentence.grammar().governors(at, 2).any(|near| sentence.signals(near, Sign::FormOf))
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

fn sets_form(sentence: Sentence<'_>, at: usize) -> bool {
    let is_counted =
        || (at.saturating_sub(2)..at).any(|before| sentence.is_number(before) || sentence.signals(before, Sign::Count));
    sentence.is(at, Class::FORMAT | Class::ANSWER_SIZE)
        || (sentence.is(at, Class::LENGTH) && is_counted())
        || sentence.sign_end(at, Sign::Format).is_some_and(|_| !sentence.plays(at + 1, Product::List))
        || sentence.signals(at, Sign::Shaping)
}

/// "List the files in bash" asks for a command, not for the files.
fn list(request: Sentence<'_>) -> Option<AnswerForm> {
    let form = if request.has_sign(Sign::Ordered) { AnswerForm::NumberedList } else { AnswerForm::BulletedList };
    (!request.document.sentences().any(names_tool)).then_some(form)
}

/// Prose suits the reason for one thing. It would be the wrong form for steps, code, examples or a comparison.
fn explanation(request: Sentence<'_>) -> Option<AnswerForm> {
    let wants_more = |sentence: Sentence<'_>| {
        names_tool(sentence)
            || sentence.has_sign(Sign::Worked)
            || (sentence.skip_courtesy(0)..sentence.body_len())
                .any(|at| sentence.key(at) == "," || sentence.is(at, Class::CONJUNCTION))
    };
    (request.has_sign(Sign::Reason) && !request.document.sentences().any(wants_more)).then_some(AnswerForm::Prose)
}

/// The form that suits a product.
fn of_product(request: Sentence<'_>, product: Product, noun: usize) -> Option<AnswerForm> {
    match (product, code_language(request, noun)) {
        (Product::List, _) => list(request),
        (Product::Diff, _) => Some(AnswerForm::Diff),
        (Product::Json, _) => Some(AnswerForm::Code("JSON")),
        // Code meant for a named file goes there, not into the answer.
        _ if (0..request.len()).any(|at| request.protection(at) == Some(Protection::Path)) => None,
        (Product::Code, Some(name))
        | (Product::Query, Some(name @ "SQL"))
        | (Product::Command, Some(name @ ("shell" | "PowerShell"))) => Some(AnswerForm::Code(name)),
        _ => None,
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
        _ => sentence.noun(at, Table::CodeLanguages).map(|found| found.value),
    };
    let mut names =
        request.document.sentences().flat_map(|sentence| (0..sentence.len()).filter_map(move |at| named(sentence, at)));
    let first = names.next()?;
    let is_language = |at: usize| named(request, at).is_some();
    // "Java Script" and "Objective C" are other languages than their last or first word.
    let is_part_of_name = |at: usize| {
        let joined = [request.key(at), request.key(at + 1)].concat();
        Language::entries(&joined).any(|entry| entry.value(Table::CodeLanguages).is_some())
            || (at > 1 && request.stands_out(at - 1) && !request.is(at - 1, Class::VERB))
    };
    let mut media = (0..request.len()).filter(|&at| request.signals(at, Sign::Medium) && request.is_word(at + 1));
    // "A function in Excel" is written in no listed language, whatever else the prompt names.
    let has_other_medium = media.clone().any(|at| at == noun + 1 && !is_language(at + 1));
    let is_attached =
        request.clauses().iter().any(|clause| clause.object().contains(&noun) && clause.object().any(is_language))
            || media.any(|at| is_language(at + 1) && (at == noun + 1 || at + 2 == request.body_len()));
    let is_plain = !has_other_medium && !(0..request.len()).any(|at| is_language(at) && is_part_of_name(at));
    (is_attached && is_plain && names.all(|name| name == first)).then_some(first)
}
