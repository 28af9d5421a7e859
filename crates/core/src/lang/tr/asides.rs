//! Padding that can simply go: "lütfen", greetings, thanks, intensifiers, remarks and open list ends.

use super::clause::{form, is_closing_aside, may_end_clause};
use super::commands::is_command;
use super::nouns::is_ablative;
use super::suffix::ends_with_any;
use super::verbs::Form;
use crate::lang::{Class, Padding, PaddingKind, Sentence, Table, courtesy};
use crate::text::is_shouted;

/// `is_request` tells that the sentence asks for something in a polite form.
pub(super) fn at(sentence: Sentence<'_>, at: usize, is_request: bool) -> Option<Padding> {
    let instructs = || is_request || instructs(sentence);
    if let Some(opener) = sentence.phrase(at, Table::Openers) {
        let is_mentioned = sentence.is(opener.end, Class::MENTION | Class::CONJUNCTION | Class::PREPOSITION)
            || (at > 0 && sentence.signals(opener.end, "uttering"))
            || sentence.key(at.wrapping_sub(2)) == sentence.key(at);
        let is_idle = match opener.value {
            "polite" => instructs() || sentence.is_question(),
            "frame" => instructs() && !matches!(sentence.key(opener.end), "su" | "sudur" | "olan"),
            "wonder" => is_request || sentence.has(Class::QUESTION),
            _ => false,
        };
        if is_idle && !is_mentioned {
            return Some(with_comma(sentence, at, opener.end, PaddingKind::Politeness));
        }
    }
    let aside = sentence.phrase(at, Table::Asides)?;
    let end = aside.end;
    let opens_long_sentence = at == 0 && end + 3 < sentence.body_len();
    match aside.value {
        "greeting" | "thanks" if at == 0 && end == sentence.body_len() => {
            courtesy::whole_sentence(sentence, aside.value == "greeting")
        }
        "greeting" if at == 0 && end + 1 == sentence.len() && sentence.key(end) == "," => {
            courtesy::whole_sentence(sentence, true)
        }
        "open-end" if at > 1 && (sentence.key(at) != "vs" || sentence.key(end) == ".") => {
            Some(Padding::open_end(sentence, at..end))
        }
        _ if sentence.has(Class::MENTION) || sentence.has_sign("meaning") => None,
        "greeting" if opens_long_sentence && sentence.index == 0 && !sentence.block().is_item() => {
            let is_set_off = sentence.key(end) == "," || sentence.phrase(end, Table::Openers).is_some();
            let asks = instructs() || sentence.is_question() || sentence.next().is_some();
            (is_set_off && asks).then(|| with_comma(sentence, at, end, PaddingKind::Politeness))
        }
        "thanks" if sentence.key(at.wrapping_sub(1)) == "," && is_closing_aside(sentence, at) => {
            (sentence.next().is_none() && instructs()).then(|| with_comma(sentence, at, end, PaddingKind::Politeness))
        }
        "remark" | "frame" if opens_long_sentence && !sentence.is_question() => {
            Some(with_comma(sentence, at, end, PaddingKind::Hedge))
        }
        "intensifier" | "degree" => intensifier(sentence, at),
        _ => None,
    }
}

/// Whether some clause ends in a command, a ban or a "let it be".
fn instructs(sentence: Sentence<'_>) -> bool {
    (0..sentence.body_len()).filter(|&at| sentence.is_word(at) && may_end_clause(sentence, at)).any(|at| {
        is_command(sentence, at)
            || sentence.inflection(at).is_ban
            || (form(sentence, at) == Some(Form::Positive) && ends_with_any(sentence.key(at), &["sIn", "AlIm"]))
    })
}

/// Whether the sentence holds another's words without quotation marks: "Ekrana lütfen bekleyin yaz."
pub(super) fn quotes_speech(sentence: Sentence<'_>) -> bool {
    let is_spoken = |at: usize| {
        matches!(form(sentence, at), Some(Form::PluralCommand | Form::PluralBan))
            || ends_with_any(sentence.key(at), &["mIsIn", "mIsInIz"])
    };
    let reports = |at: usize| {
        let is_verb =
            matches!(sentence.key(at), "de" | "yaz" | "yazin" | "yazsin" | "yazdir" | "soyle" | "mesaji" | "mesajini");
        is_verb || sentence.phrase(at, Table::Openers).is_some_and(|found| found.value == "quote")
    };
    let last = sentence.body_len().wrapping_sub(1);
    (1..sentence.len()).any(|at| reports(at) && is_spoken(at - 1))
        || sentence.phrase(last, Table::Openers).is_some_and(|found| found.value == "report")
        || sentence.key(last) == "de"
}

/// The words with the comma that sets them off.
fn with_comma(sentence: Sentence<'_>, start: usize, end: usize, kind: PaddingKind) -> Padding {
    let follows_comma = sentence.key(start.wrapping_sub(1)) == ",";
    let opens_clause = follows_comma || start == 0 || sentence.is(start - 1, Class::CONNECTIVE);
    let tokens = match sentence.key(end) {
        "," if opens_clause => start..end + 1,
        _ if follows_comma && end == sentence.body_len() => start - 1..end,
        _ => start..end,
    };
    Padding::safe(tokens, kind)
}

/// "Çok" is also "many" and "too", so it goes only before a few adjectives of praise and weight.
fn intensifier(sentence: Sentence<'_>, at: usize) -> Option<Padding> {
    let (mut end, mut is_safe) = (at, true);
    while let Some(word) = sentence.phrase(end, Table::Asides).filter(|it| matches!(it.value, "intensifier" | "degree"))
    {
        (end, is_safe) = (word.end, is_safe && word.value == "intensifier");
    }
    let previous = sentence.key(at.wrapping_sub(1));
    let is_graded = matches!(previous, "en" | "daha" | "pek" | "bir" | "kadar" | "az" | "veya" | "cok" | "gercekten")
        || (is_ablative(previous) && !matches!(previous, "senden" | "sizden"));
    let is_stressed = sentence.stands_out(at) && (at > 0 || is_shouted(sentence.text(at)));
    if !sentence.is(end, Class::GRADED | Class::ANSWER_SIZE) || is_graded || is_stressed {
        return None;
    }
    let is_in_doubt = |later: usize| sentence.is_negated(later) || matches!(sentence.key(later), "mi" | "mu" | "olup");
    let is_label = sentence.end_mark() == ":" || end + 1 - at == sentence.body_len();
    // "Çok dikkatli ol" stresses the command. Anywhere else the word grades a thing.
    is_safe &=
        sentence.key(end).starts_with("dikkatli") && end + 2 == sentence.body_len() && is_command(sentence, end + 1);
    (!is_label && !(end..sentence.len()).any(is_in_doubt))
        .then(|| Padding { is_safe, ..Padding::safe(at..end, PaddingKind::Intensifier) })
}
