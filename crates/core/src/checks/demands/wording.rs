//! Demands on the words of an answer, their case and their language.

use super::{Demand, one};
use crate::checks::measure::Measure;
use crate::checks::phrases::Phrase;
use crate::checks::requirement::{Case, Requirement};
use crate::checks::terms::{Kind, Term};
use crate::lang::Class;
use crate::lang::Feature::*;

/// "First repeat the request word for word."
pub(super) fn repetition(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let Demand { phrase, sentence, .. } = demand;
    let (repeat, text) = (phrase.terms.iter().position(|term| term.kind == Kind::Is(Repeat))?, &sentence.document.text);
    let names_request = phrase.terms[repeat..].iter().take(5).any(|term| term.kind == Kind::Is(Request));
    let is_banned = phrase.terms[..repeat].iter().any(|term| term.kind == Kind::Ban);
    if is_banned || !names_request || !demand.is_one_request || !demand.says(Kind::Sequence) {
        return None;
    }
    let (start, end) = (sentence.span().start, sentence.span().end);
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let below = text[end..].split_once('\n').map_or("", |(_, below)| below);
    let request =
        [&text[..line_start], below, &text[..start]].into_iter().map(str::trim).find(|part| !part.is_empty())?;
    one(Requirement::Repeats(request.to_owned())).filter(|_| !request.contains('{'))
}

/// The opening of the answer or of one paragraph, and the ending.
pub(super) fn edges(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let whole = demand.listing.and_then(|listing| listing.whole).filter(|_| phrase.has_any(&[Keyword, Word, Sentence]));
    let options: Vec<String> =
        phrase.quotes().chain(whole.filter(|_| phrase.quotes().next().is_none())).map(str::to_owned).collect();
    let number = phrase.terms.windows(2).find_map(|pair| match (pair[0].kind, pair[1].kind) {
        (Kind::Ordinal(number), Kind::Is(Paragraph)) => Some(Some(number)),
        (Kind::Is(Paragraph), Kind::Count(count)) if count.bound.is_none() => Some(Some(count.least)),
        (Kind::Is(Last), Kind::Is(Paragraph)) => Some(None),
        _ => None,
    });
    let is_first = phrase.holds(Kind::Ordinal(1)) && phrase.has_any(&[Word, Sentence]);
    let rest: Vec<Term<'_>> =
        phrase.terms.iter().copied().filter(|term| !matches!(term.kind, Kind::Ordinal(_))).collect();
    let rest = Phrase { terms: &rest, ..phrase };
    if options.is_empty() || (options.len() > 1 && !phrase.holds(Kind::Or) && !phrase.is_banned) {
        return None;
    }
    if let Some(number) = number.filter(|_| (phrase.has(Begin) || is_first) && !phrase.is_banned) {
        let is_plain = Phrase { is_borrowed: false, ..rest }.is_only_of(&[Begin, Paragraph, Word, Keyword, Last]);
        return is_plain.then(|| vec![Requirement::ParagraphOpens { number, options }]);
    }
    let is_wanted = !phrase.is_banned;
    // "Open "notes.md"" and "Close "main"" name things, and no words.
    let is_bare = phrase.terms.len() == 1 + phrase.quotes().count() + usize::from(phrase.is_banned);
    if !demand.is_of_answer() || phrase.is_in_task || (is_bare && !demand.sentence.grammar().verb_comes_last()) {
        None
    } else if (phrase.has(Begin) && rest.is_only_of(&[Begin, Word, Keyword]))
        || (is_first && rest.is_only_of(&[Word, Sentence]))
    {
        one(Requirement::Opens { options, is_wanted })
    } else if phrase.has_any(&[End, Last]) && phrase.is_only_of(&[End, Last, Word, Keyword, Sentence, Line, Request]) {
        one(Requirement::Ends { options, is_wanted })
    } else {
        None
    }
}

/// "Reply with one of these words: red, amber, green."
pub(super) fn label(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let (phrase, options) = (demand.phrase, demand.words());
    let is_choice = phrase.has(Choice) || (phrase.holds(Kind::Or) && phrase.has(Whole));
    // After "Think first, then", the label is only how the answer ends.
    let comes_later = phrase.terms[0].kind == Kind::Sequence && phrase.has(Whole);
    let phrase = Phrase { terms: &phrase.terms[usize::from(comes_later)..], ..phrase };
    let is_plain = phrase.is_only_of(&[Choice, Word, Keyword]) && demand.is_of_answer() && !phrase.is_in_task;
    let is_being = phrase.holds(Kind::Must) && !phrase.has_any(&[Have, Contain]) && !phrase.has(Medium);
    let is_alone = !phrase.has(Contain) && !comes_later && (demand.says(Kind::Only) || is_being);
    (is_choice && is_plain && !phrase.is_banned && options.len() > 1)
        .then(|| vec![Requirement::Label { options: options.into_iter().map(str::to_owned).collect(), is_alone }])
}

/// "The word "dose" should appear at least 5 times."
pub(super) fn frequency(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let (count, _) = demand.only_count().filter(|(_, unit)| *unit == Some(Kind::Is(Times)))?;
    let bounds = demand
        .bounds(count)
        .filter(|_| demand.is_loosely_of(&[Word, Keyword, Letter, Times]) && !phrase.holds(Kind::Or))?;
    Some(phrase.quotes().map(|word| Requirement::Count(measure_of(word, &phrase), bounds)).collect())
}

fn measure_of(word: &str, phrase: &Phrase<'_, '_>) -> Measure {
    let mut letters = word.chars();
    match (letters.next(), letters.next()) {
        (Some(letter), None) if phrase.has(Letter) || !letter.is_alphanumeric() => Measure::Character(letter),
        _ => Measure::Term(word.trim_end_matches([',', '.']).to_owned()),
    }
}

/// "Use at least 3 words in capitals."
pub(super) fn capital_words(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let (count, unit) = demand.only_count().filter(|(count, _)| count.bound.is_some() || count.least < count.most)?;
    let is_counted = matches!(unit, None | Some(Kind::Is(Times | Upper | All | Word)) | Some(Kind::Content));
    let sizes_answer = unit == Some(Kind::Is(Word)) && phrase.names_answer() && !phrase.has_any(&[Have, Contain]);
    let is_plain = phrase.has(Upper)
        && phrase.has(Word)
        && is_counted
        && !sizes_answer
        && demand.is_loosely_of(&[Upper, Word, Letter, Times]);
    one(Requirement::Count(Measure::CapitalWords, demand.bounds(count)?)).filter(|_| is_plain)
}

pub(super) fn case_and_language(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let Demand { phrase, sentence, .. } = demand;
    let has_size = phrase.counts().any(|(count, _)| !phrase.is_banned || count.most != 1);
    let is_plain =
        phrase.is_only_of(&[Upper, Lower, Letter, Character, Tongue, Word]) && !has_size && !phrase.holds(Kind::Or);
    if !is_plain || phrase.quotes().next().is_some() {
        return None;
    }
    let case = match (phrase.has(Upper), phrase.has(Lower), phrase.is_banned) {
        _ if phrase.has(Word) && !phrase.is_banned => None,
        // "Never use all caps" leaves ordinary capitals alone.
        (true, false, true)
            if !phrase.has(Word)
                && !phrase
                    .terms
                    .windows(2)
                    .any(|pair| pair[1].kind == Kind::Is(Upper) && pair[0].kind == Kind::Is(All))
                && !sentence.source_of(0..sentence.len()).contains('-') =>
        {
            Some(Case::Lower)
        }
        (true, false, false) | (false, true, true) => Some(Case::Upper),
        (false, true, false) => Some(Case::Lower),
        _ => None,
    };
    let mut languages = phrase.terms.iter().filter_map(|term| match term.kind {
        Kind::Language(name) => Some((term.at, name)),
        _ => None,
    });
    let language = languages.next().filter(|&(at, _)| {
        let is_medium = (demand.is_labelled || phrase.has_any(&[Medium, Whole, Have]))
            && (!sentence.grammar().verb_comes_last()
                || sentence.grammar().is_medium(**sentence, at)
                || sentence.body_len() == 1);
        // "Explain greetings in Spanish" may well be answered in English.
        let follows_product = || {
            sentence.commands().any(|(verb, clause)| {
                sentence.is(verb, Class::PRODUCING) && at.saturating_sub(2) <= clause.object().end
            })
        };
        let is_sure = !phrase.is_in_task
            || phrase.has_any(&[Tongue, All])
            || phrase.holds(Kind::Only)
            || case.is_some()
            || follows_product();
        languages.next().is_none() && !phrase.is_banned && is_medium && is_sure
    });
    let language = language.map(|(_, name)| Requirement::Language(name));
    Some(case.map(Requirement::Case).into_iter().chain(language).collect())
}

/// Required and banned words.
pub(super) fn words(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let is_named = phrase.has_any(&[Word, Keyword, Letter]);
    let is_code = phrase.terms.iter().any(|term| matches!(term.kind, Kind::Code(_)));
    let is_quoted = phrase.quotes().next().is_some() && !is_code;
    let is_demand = match phrase.is_banned {
        true => is_named || (is_quoted && phrase.has_any(&[Have, Contain])),
        false => {
            (is_named && phrase.has_any(&[Have, Contain, Medium]) || is_quoted && phrase.has(Contain))
                && (demand.sentence.instructs() || phrase.is_in_task || phrase.has(Whole))
                && !phrase.holds(Kind::Or)
                && !phrase.holds(Kind::Only)
        }
    };
    let is_plain = phrase.is_only_of(&[Word, Keyword, Letter, Line]) && phrase.counts().next().is_none();
    let is_said = !phrase.is_in_task || phrase.is_banned || is_named;
    let words = demand
        .words()
        .into_iter()
        .filter(|_| is_demand && is_plain && is_said && (phrase.is_banned || demand.is_of_answer()));
    Some(words.map(|word| Requirement::Count(measure_of(word, &phrase), demand.presence_bounds())).collect())
}
