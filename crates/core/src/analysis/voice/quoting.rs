//! Where a prompt may quote words without quotation marks. That is weaker evidence than material needs: the words
//! are still read, and only a change to them is in doubt.

use crate::analysis::Sentence;
use crate::lang::{Aside, Class, Opener, Sign};
use crate::text::{BlockKind, is_capitalized, is_shouted};

/// How far up a list its head is looked for.
const MOST_ITEMS: usize = 32;

/// Whether a title, a label or a letter presents the sentence as words to be said or judged.
pub(super) fn is_introduced(sentence: Sentence<'_>) -> bool {
    let opens_item = sentence.block().is_item() && sentence.index == sentence.block().sentences.start;
    let is_led_to = |lead_in: Sentence<'_>| {
        titles_wording(lead_in) || leads_by_colon(lead_in, sentence) || scripts_question(lead_in, sentence)
    };
    is_lettered(sentence)
        || sentence.has_sign(Sign::Formula)
        || if opens_item { is_scripted_item(sentence) } else { sentence.previous().is_some_and(is_led_to) }
}

/// "Close the door -> request".
pub(super) fn is_example_line(first: Sentence<'_>) -> bool {
    let rest = &first.document.text[first.span().start..first.block().span.end];
    let line = rest.lines().next().and_then(|line| line.split("<!--").next()).unwrap_or_default();
    line.contains(['→', '\t', '|']) || ["->", "=>", " = ", " // "].iter().any(|arrow| line.contains(arrow))
}

/// Whether other words may start inside the sentence, at a position: "When done, reply Done, please review."
pub(in crate::analysis) fn may_start_quote(sentence: Sentence<'_>, at: usize) -> bool {
    let introduces = |word: usize| {
        (sentence.is(word, Class::SPEECH | Class::MENTION) && !sentence.is(word, Class::FUNCTION))
            || [Sign::Showing, Sign::Message, Sign::Reported, Sign::Asking]
                .into_iter()
                .any(|sign| sentence.signals(word, sign))
    };
    (0..at).any(introduces)
}

/// Whether the sentence holds the start of other words. Courtesy opens them where it has a capital or no place in the
/// grammar: "Reply with Thank you!", "translate to German please wait here".
pub(super) fn opens_quote(sentence: Sentence<'_>) -> bool {
    let has_capital = |at: usize| {
        sentence.stands_out(at) && !is_shouted(sentence.text(at)) && !sentence.signals(at, Sign::AlwaysCapital)
    };
    let openers = sentence.roles::<Opener>().map(|(at, found)| (at, found.end, found.value == Opener::Polite, false));
    let asides = sentence.roles::<Aside>().map(|(at, found)| (at, found.end, false, found.value == Aside::Greeting));
    let is_misplaced = openers.chain(asides).any(|(at, end, pleads, greets)| {
        let is_inside = sentence.is_word(at.wrapping_sub(1)) && sentence.skip_courtesy(0) < at;
        let starts_anew = has_capital(at) && !sentence.is(at, Class::PERSONAL);
        let is_stray = (pleads || greets) && !sentence.is_courtesy(at) && end < sentence.body_len();
        // "Please Please Me" is a title.
        let is_title = pleads && has_capital(end) && sentence.is(end, Class::FUNCTION | Class::VERB);
        (is_inside && (starts_anew || is_stray)) || is_title
    });
    // "Hangi gün uygun? diye sor" goes on after its question.
    let goes_on = |next: Sentence<'_>| !next.starts_line() && next.text(0).starts_with(char::is_lowercase);
    is_misplaced || (sentence.is_question() && is_capitalized(sentence.text(0)) && sentence.next().is_some_and(goes_on))
}

/// "B) Could you pass the salt?" is one of the answers to choose from.
fn is_lettered(sentence: Sentence<'_>) -> bool {
    let letter = usize::from(sentence.key(0) == "(");
    matches!(sentence.key(letter).as_bytes(), [b'a'..=b'e']) && sentence.key(letter + 1) == ")"
}

fn last_content_word(sentence: Sentence<'_>) -> Option<usize> {
    (0..sentence.len()).rfind(|&at| sentence.is_word(at) && !sentence.is(at, Class::FUNCTION))
}

/// "## Refusal message".
fn titles_wording(title: Sentence<'_>) -> bool {
    title.block().kind == BlockKind::Heading
        && last_content_word(title)
            .is_some_and(|at| title.signals(at, Sign::Wording) || title.signals(at, Sign::Scripted))
}

/// "Auto-reply:", as opposed to "Task:".
fn leads_by_colon(lead_in: Sentence<'_>, sentence: Sentence<'_>) -> bool {
    let briefs = |head: usize| {
        [Sign::Briefing, Sign::SectionLabel, Sign::GeneralTitle].into_iter().any(|sign| lead_in.signals(head, sign))
    };
    // In "- Errors: please keep them short", the title's own sentence goes on.
    let goes_on = || lead_in.block().is_item() && !is_capitalized(sentence.text(0));
    lead_in.end_mark() == ":" && last_content_word(lead_in).is_some_and(|head| !briefs(head)) && !goes_on()
}

/// "Ask a follow-up. Could you describe the problem?"
fn scripts_question(lead_in: Sentence<'_>, sentence: Sentence<'_>) -> bool {
    sentence.is_question()
        && lead_in.has_sign(Sign::Asking)
        && !lead_in.is_question()
        && !lead_in.signals(0, Sign::AlwaysCapital)
}

/// An item under a head such as "Canned replies".
fn is_scripted_item(item: Sentence<'_>) -> bool {
    /// A longer head is no title, and would be read again for each item.
    const MOST_TOKENS: usize = 60;
    let above = item.document.blocks()[..item.block_index()].iter().rev().take(MOST_ITEMS);
    let head = above.into_iter().find(|block| !block.is_item());
    head.and_then(|head| item.document.sentences_in(head).next_back()).is_some_and(|head| {
        head.len() > MOST_TOKENS || head.has_sign(Sign::Utterances) || head.has_sign(Sign::Scripted)
    })
}
