//! Works an answer into the request itself: "a function" and `Rust` give "a Rust function".
//!
//! Only a stock choice or the name of a programming language goes in, since other words may not fit the sentence. A
//! later answer can therefore find it again, and take its place.

use super::details::Details;
use super::notes::Note;
use super::{Intent, questions};
use crate::analysis::{Document, Sentence};
use crate::lang::{Language, Modifier, Table};
use crate::text::{Span, capitalize, key_of};

/// The request with an answer in it, or at least without an older one.
pub(super) struct Woven {
    pub(super) text: String,
    /// The words that now give the answer.
    pub(super) words: Option<String>,
}

/// `None` if the request stays as it is.
pub(super) fn weave(request: &Document<'_>, noun: (usize, usize), answer: &Note) -> Option<Woven> {
    let sentence = request.sentence(noun.0).filter(|sentence| sentence.is_prose() && !sentence.forbids())?;
    let detail = questions::detail(&answer.key)?;
    let modifier = match detail {
        Details::LANGUAGE => Modifier::Means,
        Details::DURATION => Modifier::Duration,
        _ => Modifier::Quality,
    };
    let grammar = sentence.grammar();
    let slot = grammar.modifier_slot(*sentence, noun.1, modifier)?;
    let choices: Vec<&str> = questions::choices(detail, sentence.language()).collect();
    let is_known = |value: &str| {
        choices.iter().any(|choice| key_of(choice) == key_of(value))
            || (modifier == Modifier::Means
                && Language::DEFAULT.entry(&key_of(value)).value(Table::CodeLanguages).is_some())
    };
    let words =
        Some(&*answer.value).filter(|value| is_known(value)).and_then(|value| grammar.modifier(value, modifier));
    let written = slot.reach.clone().map(|at| sentence.text(at)).filter(|word| is_known(word));
    let old = choices.iter().copied().chain(written).filter_map(|value| grammar.modifier(value, modifier));
    let old = old.filter_map(|old| find(sentence, slot.reach.clone(), &old)).max_by_key(|tokens| tokens.len());
    // Two of a kind, as in "a Python to Java script", are the user's own words and no answer.
    let is_alone = |old: &Span| !slot.reach.clone().any(|at| !old.contains(&at) && is_known(sentence.text(at)));
    let replaced = match old {
        Some(old) if is_alone(&old) => old,
        None if words.is_some() => slot.at..slot.at,
        _ => return None,
    };
    Some(Woven { text: replace(sentence, replaced, words.as_deref()), words })
}

/// Whether such an answer can describe what such a request asks for.
pub(super) fn may_weave(intent: Intent, answer: &Note) -> bool {
    let describing = match intent {
        Intent::Coding => Details::LANGUAGE,
        Intent::Writing => Details::TONE,
        Intent::Image => Details::STYLE | Details::MOOD | Details::ASPECT_RATIO,
        Intent::Video => Details::DURATION | Details::STYLE | Details::ASPECT_RATIO,
        Intent::Audio => Details::DURATION | Details::GENRE | Details::MOOD,
        _ => Details::empty(),
    };
    questions::detail(&answer.key).is_some_and(|detail| describing.contains(detail))
}

/// The tokens that spell some words, whatever their case.
fn find(sentence: Sentence<'_>, reach: Span, words: &str) -> Option<Span> {
    const MOST_TOKENS: usize = 3;
    let words = key_of(words);
    let mut runs =
        reach.clone().flat_map(|start| (start + 1..=reach.end.min(start + MOST_TOKENS)).map(move |end| start..end));
    runs.find(|run| key_of(sentence.source_of(run.clone())) == words)
}

/// Mends the capital or the article that the change disturbs.
fn replace(sentence: Sentence<'_>, tokens: Span, words: Option<&str>) -> String {
    let grammar = sentence.grammar();
    let next = tokens.end;
    let has_capital = tokens.start == 0 && sentence.text(0).starts_with(char::is_uppercase);
    let following = match words {
        Some(_) if next == 0 => grammar.without_capital(*sentence, 0),
        None if has_capital => grammar.capitalized(sentence.text(next)),
        _ => sentence.text(next).to_owned(),
    };
    let mut text = words.map_or(following.clone(), |words| format!("{words} {following}"));
    let mut start = tokens.start;
    if has_capital && words.is_some() {
        text = grammar.capitalized(&text);
    } else if let Some(article) = grammar.article_for(sentence.key(start.wrapping_sub(1)), &key_of(&text)) {
        start -= 1;
        let is_capital = sentence.text(start).starts_with(char::is_uppercase);
        text = format!("{} {text}", if is_capital { capitalize(article) } else { article.to_owned() });
    }
    let mut request = sentence.document.text.to_string();
    request.replace_range(sentence.span_of(start..next + 1), &text);
    request
}
