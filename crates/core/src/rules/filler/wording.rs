//! Tells where a prompt may quote words without quotation marks. That is weaker evidence than material needs: the
//! words are still read, and only a cut in them is in doubt.

use crate::lang::{Class, Document, Sentence, Table};
use crate::text::{BlockKind, is_capitalized, is_shouted};

/// How far back a lead-in is looked for: along a line, and up a list.
const MOST_SENTENCES: usize = 6;
const MOST_ITEMS: usize = 32;

pub(super) fn may_be_quoted(sentence: Sentence<'_>, at: usize) -> bool {
    let line = std::iter::successors(Some(sentence), |later| later.previous().filter(|_| !later.starts_line()));
    let is_led_to = |first: Sentence<'_>| {
        first.previous().filter(|_| !(first.starts_line() && first.block().is_item())).is_some_and(|lead_in| {
            titles_wording(lead_in) || leads_by_colon(lead_in, first, sentence) || presents_message(lead_in, sentence)
        })
    };
    (0..at).any(|verb| quotes_after(sentence, verb))
        || starts_anew(sentence, at)
        || is_lettered(sentence)
        || sentence.has_sign("formula")
        || line.take(MOST_SENTENCES).any(is_led_to)
}

/// "Tabelada Lütfen sessiz olun yazsın": a capital right after a word opens other words.
fn starts_anew(sentence: Sentence<'_>, at: usize) -> bool {
    let before = at.wrapping_sub(1);
    let is_always_capital = sentence.key(at) == "i" || sentence.key(at).starts_with("i'");
    let is_opener = sentence.phrase(at, Table::Openers).is_some() && !is_always_capital;
    is_opener && sentence.is_word(before) && !sentence.is_padding(before) && sentence.stands_out(at)
}

/// "B) Could you pass the salt?" is one of the answers to choose from.
fn is_lettered(sentence: Sentence<'_>) -> bool {
    let letter = usize::from(sentence.key(0) == "(");
    matches!(sentence.key(letter).as_bytes(), [b'a'..=b'e']) && sentence.key(letter + 1) == ")"
}

/// "When done, reply Done, please review."
fn quotes_after(sentence: Sentence<'_>, verb: usize) -> bool {
    let first = sentence.text(verb + 1);
    (sentence.is(verb, Class::SPEECH) || sentence.signals(verb, "showing"))
        && is_capitalized(first)
        && !is_shouted(first)
        && sentence.key(verb + 1) != "i"
}

fn last_content_word(sentence: Sentence<'_>) -> Option<usize> {
    (0..sentence.len()).rfind(|&at| sentence.is_word(at) && !sentence.is(at, Class::FUNCTION))
}

/// "## Refusal message".
fn titles_wording(title: Sentence<'_>) -> bool {
    title.block().kind == BlockKind::Heading
        && last_content_word(title).is_some_and(|at| title.signals(at, "wording") || title.signals(at, "scripted"))
}

/// "Auto-reply:", as opposed to "Task:". `first` stands right after the lead-in, on the line of `sentence`.
fn leads_by_colon(lead_in: Sentence<'_>, first: Sentence<'_>, sentence: Sentence<'_>) -> bool {
    let briefs = |head: usize| {
        lead_in.signals(head, "briefing")
            || lead_in.phrase(head, Table::Sections).is_some()
            || lead_in.phrase(head, Table::Scopes).is_some_and(|word| word.value == "general")
    };
    // In "- Errors: please keep them short", the title's own sentence goes on.
    let goes_on = || lead_in.block().is_item() && !is_capitalized(first.text(0));
    let reaches = first.index == sentence.index || first.starts_line() || lead_in.is_label();
    lead_in.end_mark() == ":" && reaches && last_content_word(lead_in).is_some_and(|head| !briefs(head)) && !goes_on()
}

/// "Does this sound rude?", "My boss wrote this." or, before a question, "Ask a follow-up."
fn presents_message(lead_in: Sentence<'_>, sentence: Sentence<'_>) -> bool {
    const MOST_TOKENS: usize = 14;
    let judges = || lead_in.has_sign("manner") && lead_in.has(Class::POINTER);
    let scripts =
        || sentence.is_question() && lead_in.has_sign("asking") && !lead_in.is_question() && lead_in.key(0) != "i";
    lead_in.len() <= MOST_TOKENS && (judges() || reports_message(lead_in) || scripts())
}

/// "My boss wrote", as opposed to "I wrote a parser".
pub(super) fn reports_message(sentence: Sentence<'_>) -> bool {
    (1..sentence.len()).any(|at| sentence.signals(at, "reported") && !matches!(sentence.key(at - 1), "i" | "we"))
}

/// Whether the block is an item of a list under a head such as "Canned replies".
pub(super) fn is_scripted_item(document: &Document<'_>, block: usize) -> bool {
    let blocks = document.blocks();
    let head = blocks[..block].iter().rev().take(MOST_ITEMS).find(|above| !above.is_item());
    head.filter(|_| blocks[block].is_item())
        .and_then(|head| document.sentences_in(head).next_back())
        .is_some_and(|head| head.has_sign("utterances") || head.has_sign("scripted"))
}
