//! Courtesy that is no part of a verb, and intensifiers.

use std::ops::Range;

use super::clause::{form, is_closing_aside, may_end_clause};
use super::commands::is_command;
use super::nouns::is_ablative;
use super::suffix::ends_with_any;
use super::verbs::Form;
use crate::lang::{Aside, Class, Courtesy, Opener, Sign, Words, courtesy};
use crate::text::is_shouted;

/// `is_request` tells that the sentence asks for something in a polite form.
pub(super) fn at(sentence: Words<'_>, at: usize, is_request: bool) -> Option<Courtesy> {
    let instructs = || is_request || instructs(sentence);
    if let Some(opener) = sentence.role::<Opener>(at) {
        let is_mentioned = sentence.is(opener.end, Class::MENTION | Class::CONJUNCTION | Class::PREPOSITION)
            || (at > 0 && sentence.signals(opener.end, Sign::Uttering))
            || sentence.key(at.wrapping_sub(2)) == sentence.key(at);
        let is_idle = match opener.value {
            Opener::Polite => instructs() || sentence.is_question(),
            Opener::Frame => instructs() && !matches!(sentence.key(opener.end), "su" | "sudur" | "olan"),
            Opener::Wonder => is_request || sentence.has(Class::QUESTION),
            _ => false,
        };
        if is_idle && !is_mentioned {
            return Some(Courtesy::polite(with_comma(sentence, at, opener.end)));
        }
    }
    if let Some(next) = sentence.sign_end(at, Sign::Favour).filter(|_| at == 0) {
        sentence.role::<Aside>(next).filter(|it| it.value == Aside::Thanks && it.end == sentence.body_len())?;
        return courtesy::whole_sentence(sentence, false);
    }
    let aside = sentence.role::<Aside>(at)?;
    let end = aside.end;
    let opens_long_sentence = at == 0 && end + 3 < sentence.body_len();
    match aside.value {
        Aside::Greeting | Aside::Thanks if at == 0 && end == sentence.body_len() => {
            courtesy::whole_sentence(sentence, aside.value == Aside::Greeting)
        }
        Aside::Greeting if at == 0 && end + 1 == sentence.len() && sentence.key(end) == "," => {
            courtesy::whole_sentence(sentence, true)
        }
        _ if sentence.has(Class::MENTION) || sentence.has_sign(Sign::Meaning) => None,
        Aside::Greeting if opens_long_sentence && sentence.index == 0 && !sentence.block().is_item() => {
            let is_set_off = sentence.key(end) == "," || sentence.role::<Opener>(end).is_some();
            let asks = instructs() || sentence.is_question() || sentence.next().is_some();
            (is_set_off && asks).then(|| Courtesy::polite(with_comma(sentence, at, end)))
        }
        Aside::Thanks if sentence.key(at.wrapping_sub(1)) == "," && is_closing_aside(sentence, at) => {
            (sentence.next().is_none() && instructs()).then(|| Courtesy::polite(with_comma(sentence, at, end)))
        }
        Aside::Remark | Aside::Frame if opens_long_sentence && !sentence.is_question() => {
            Some(Courtesy::hedge(with_comma(sentence, at, end)))
        }
        _ => None,
    }
}

/// Whether some clause ends in a command, a ban or a "let it be".
fn instructs(sentence: Words<'_>) -> bool {
    (0..sentence.body_len()).filter(|&at| sentence.is_word(at) && may_end_clause(sentence, at)).any(|at| {
        is_command(sentence, at)
            || sentence.endings(at).is_ban
            || (form(sentence, at) == Some(Form::Positive) && ends_with_any(sentence.key(at), &["sIn", "AlIm"]))
    })
}

/// Whether the sentence holds another's words without quotation marks: "Ekrana lütfen bekleyin yaz."
pub(super) fn quotes_speech(sentence: Words<'_>) -> bool {
    let is_spoken = |at: usize| {
        matches!(form(sentence, at), Some(Form::PluralCommand | Form::PluralBan))
            || ends_with_any(sentence.key(at), &["mIsIn", "mIsInIz"])
    };
    let reports = |at: usize| {
        let is_verb =
            matches!(sentence.key(at), "de" | "yaz" | "yazin" | "yazsin" | "yazdir" | "soyle" | "mesaji" | "mesajini");
        is_verb || sentence.role::<Opener>(at).is_some_and(|found| found.value == Opener::Quote)
    };
    let last = sentence.body_len().wrapping_sub(1);
    (1..sentence.len()).any(|at| reports(at) && is_spoken(at - 1))
        || sentence.role::<Opener>(last).is_some_and(|found| found.value == Opener::Report)
        || sentence.key(last) == "de"
}

/// The words with the comma that sets them off.
fn with_comma(sentence: Words<'_>, start: usize, end: usize) -> Range<usize> {
    let follows_comma = sentence.key(start.wrapping_sub(1)) == ",";
    let opens_clause = follows_comma || start == 0 || sentence.is(start - 1, Class::CONNECTIVE);
    match sentence.key(end) {
        "," if opens_clause => start..end + 1,
        _ if follows_comma && end == sentence.body_len() => start - 1..end,
        _ => start..end,
    }
}

/// "Çok" is also "many" and "too", so it goes only before a few adjectives of praise and weight.
pub(super) fn intensifiers(sentence: Words<'_>, at: usize) -> Option<Range<usize>> {
    let mut end = at;
    while let Some(word) =
        sentence.role::<Aside>(end).filter(|it| matches!(it.value, Aside::Intensifier | Aside::Degree))
    {
        end = word.end;
    }
    let previous = sentence.key(at.wrapping_sub(1));
    let is_graded = matches!(previous, "en" | "daha" | "pek" | "bir" | "kadar" | "az" | "veya" | "cok" | "gercekten")
        || (is_ablative(previous) && !matches!(previous, "senden" | "sizden"));
    let is_stressed = sentence.stands_out(at) && (at > 0 || is_shouted(sentence.text(at)));
    if !sentence.is(end, Class::GRADED | Class::ANSWER_SIZE) || is_graded || is_stressed || sentence.has(Class::MENTION)
    {
        return None;
    }
    let is_in_doubt = |later: usize| sentence.is_negated(later) || matches!(sentence.key(later), "mi" | "mu" | "olup");
    let is_label = sentence.end_mark() == ":" || end + 1 - at == sentence.body_len();
    (!is_label && !(end..sentence.len()).any(is_in_doubt)).then_some(at..end)
}
