//! What a Turkish request asks for, and the line that names its form.

use std::ops::Range;

use super::commands::commands;
use super::requests::is_plural;
use super::suffix::{ends_with_any, is_any};
use crate::lang::{AnswerForm, Asked, Class, Product, Table, Words};

/// The most words between "bir" and the head of its noun phrase.
const PHRASE_REACH: usize = 4;

pub(super) fn asked_for(request: Words<'_>, verb: usize, object: Range<usize>) -> Option<Asked> {
    let chains_work = |at: usize| request.is(at, Class::REQUEST) && ends_with_any(request.key(at), &["Ip"]);
    if commands(request).nth(1).is_some() || (0..verb).any(chains_work) {
        return None;
    }
    let key = request.key(verb);
    if key.starts_with("listele") {
        return Some(Asked::Product(Product::List, verb));
    }
    if key.starts_with("acikla") {
        // "Bu hatayı açıkla" may well need code for an answer.
        return (!request.has(Class::POINTER)).then_some(Asked::Explanation);
    }
    let product = object.last().filter(|_| request.is(verb, Class::PRODUCING))?;
    let (noun, endings) = request.noun_role::<Product>(product)?;
    // "Bir Python fonksiyonu" is a new one; "bu fonksiyonu" is there already.
    let is_new = endings.is_empty()
        || (is_any(endings, &["I", "sI", "'I"])
            && (product.saturating_sub(PHRASE_REACH)..product).any(|at| request.key(at) == "bir"))
        || (is_any(endings, &["I", "sI"])
            && request.phrase(product.wrapping_sub(1), Table::CodeLanguages).is_some()
            && !request.has(Class::POINTER))
        || (noun.value == Product::List && is_any(endings, &["sI", "sInI"]));
    is_new.then_some(Asked::Product(noun.value, product))
}

pub(super) fn hint(request: Words<'_>, verb: usize, form: AnswerForm) -> String {
    let form = match form {
        AnswerForm::BulletedList => "madde işaretli liste".to_owned(),
        AnswerForm::NumberedList => "numaralı liste".to_owned(),
        AnswerForm::Prose => "düzyazı".to_owned(),
        AnswerForm::Diff => "unified diff".to_owned(),
        AnswerForm::Code(language) => format!("{language} kod bloğu"),
    };
    format!("Yanıtı {form} olarak {}.", if is_plural(request, verb) { "verin" } else { "ver" })
}
