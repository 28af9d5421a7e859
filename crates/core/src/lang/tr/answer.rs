//! What a Turkish request asks for, and the line that names its form.

use super::commands::commands;
use super::requests::is_plural;
use super::suffix::{ends_with_any, is_any};
use crate::lang::request::AnswerForm;
use crate::lang::{Class, Sentence, Table};

/// The most words between "bir" and the head of its noun phrase.
const PHRASE_REACH: usize = 4;

/// The form of the answer, and the position of the word that names the product.
pub(in crate::lang) fn answer_form(request: Sentence<'_>, verb: usize) -> Option<(AnswerForm, usize)> {
    let chains_work = |at: usize| request.is(at, Class::REQUEST) && ends_with_any(request.key(at), &["Ip"]);
    if commands(request).nth(1).is_some() || (0..verb).any(chains_work) {
        return None;
    }
    let key = request.key(verb);
    if key.starts_with("listele") {
        return Some((AnswerForm::list(request)?, verb));
    }
    if key.starts_with("acikla") {
        // "Bu hatayı açıkla" may well need code for an answer.
        return Some((AnswerForm::explanation(request).filter(|_| !request.has(Class::POINTER))?, verb));
    }
    let product = (0..verb).rfind(|&at| !request.is_padding(at)).filter(|_| request.is(verb, Class::PRODUCING))?;
    let (noun, endings) = request.noun(product, Table::Products)?;
    // "Bir Python fonksiyonu" is a new one; "bu fonksiyonu" is there already.
    let is_new = endings.is_empty()
        || (is_any(endings, &["I", "sI", "'I"])
            && (product.saturating_sub(PHRASE_REACH)..product).any(|at| request.key(at) == "bir"))
        || (is_any(endings, &["I", "sI"])
            && request.phrase(product.wrapping_sub(1), Table::CodeLanguages).is_some()
            && !request.has(Class::POINTER))
        || (noun.value == "list" && is_any(endings, &["sI", "sInI"]));
    Some((AnswerForm::of_product(request, noun.value, product).filter(|_| is_new)?, product))
}

pub(in crate::lang) fn hint(request: Sentence<'_>, verb: usize, form: AnswerForm) -> String {
    let form = match form {
        AnswerForm::BulletedList => "madde işaretli liste".to_owned(),
        AnswerForm::NumberedList => "numaralı liste".to_owned(),
        AnswerForm::Prose => "düzyazı".to_owned(),
        AnswerForm::Diff => "unified diff".to_owned(),
        AnswerForm::Code(language) => format!("{language} kod bloğu"),
    };
    format!("Yanıtı {form} olarak {}.", if is_plural(request, verb) { "verin" } else { "ver" })
}
