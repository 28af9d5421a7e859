use std::ops::Range;

use super::{Definition, repair};
use crate::analysis::{Document, Sentence, Voice};
use crate::lang::{Aside, Courtesy, Sign};
use crate::message::{Message, say};
use crate::text::excerpt;
use crate::{Edit, Finding, Options, Rule, Safety, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "filler",
    alias: Some("fillerStrip"),
    severity: Severity::Advice,
    summary: "Politeness, intensifiers and hedges that add tokens and no information",
    explanation: "\
Words such as \"please\", \"could you\", \"I want you to\" and \"basically\" are paid for on every call and tell the \
model nothing. The fix removes them and repairs the sentence.

The rule goes by a word's role. \"Just\" meaning only, \"to please\", \"not very\", \"the very first\", \"how can you\", \
\"help me understand\" and \"make sure the tests pass\" all stay, as does any stressed word.

A cut is safe only on evidence. The sentence must plainly speak to the model, and not be pasted, mentioned or an \
example. A question or a wish needs a \"please\" or a pointer to your own things, so \"Can you list a house without a \
realtor?\" stays. \"Very\" and \"really\" must only stress the instruction, as in \"be very careful\". Any other cut is \
unsafe, and so is that of \"etc.\" or \"make sure you\".

In an instruction file, `check` reports the unsafe ones only with `--strict`, except an \"etc.\" that ends a list which \
is not marked as examples.",
    example: ("Could you please add an old record to the fixture?", "Add an old record to the fixture."),
    find,
};

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for sentence in document.prose() {
        let first = findings.len();
        let (tied, free): (Vec<&Courtesy>, Vec<&Courtesy>) =
            sentence.courtesies().iter().partition(|part| part.is_tied);
        findings.extend(free.chunks(1).chain([&tied[..]]).filter_map(|parts| courtesy(sentence, parts)));
        let mut read = 0;
        for (at, aside) in sentence.roles::<Aside>() {
            let found = match aside.value {
                _ if at < read || sentence.is_courtesy(at) => None,
                Aside::Intensifier | Aside::Degree => intensifier(sentence, at),
                Aside::OpenEnd => open_end(sentence, at..aside.end),
                _ => None,
            };
            read = found.as_ref().map_or(read, |finding| sentence.position_of(finding.end));
            findings.extend(found);
        }
        if findings.len() > first && sentence.voice() == Voice::Other {
            findings.truncate(first);
        }
    }
    findings
}

/// One finding for parts that change together. It stands at the last of them.
fn courtesy(sentence: Sentence<'_>, parts: &[&Courtesy]) -> Option<Finding> {
    let last = parts.last()?;
    let mut edits = Vec::new();
    for part in parts {
        match &part.plain_verb {
            Some((verb, _)) => edits.push(repair::shorten(Rule::Filler, sentence, part.tokens.clone(), verb)?),
            None => edits.extend(repair::cut(Rule::Filler, sentence, part.tokens.clone())?),
        }
    }
    edits.extend(repair::end_as_command(Rule::Filler, sentence).filter(|_| last.ends_question));
    let is_safe = parts.iter().all(|part| sentence.is_idle(part));
    let Some((verb, _)) = &last.plain_verb else {
        let fault = if last.is_hedge { say::hedge } else { say::adds_nothing };
        return Some(report(sentence, last.tokens.clone(), fault, is_safe, edits));
    };
    let mut finding = report(sentence, last.tokens.clone(), say::long_command, is_safe, edits);
    finding.fixes[0].title = format!("Write \"{verb}\"");
    Some(finding)
}

fn intensifier(sentence: Sentence<'_>, at: usize) -> Option<Finding> {
    let tokens = sentence.grammar().intensifiers(*sentence, at)?;
    let is_safe = tokens.len() == 1 && sentence.only_stresses(at);
    let edits = repair::cut(Rule::Filler, sentence, tokens.clone())?;
    Some(report(sentence, tokens, say::intensifier, is_safe, edits))
}

/// "Etc." or its like, with the comma before it and any full stop of its own.
fn open_end(sentence: Sentence<'_>, words: Range<usize>) -> Option<Finding> {
    let is_open = sentence.grammar().leaves_list_open(*sentence, words.clone());
    let start = words.start - usize::from(is_open && sentence.key(words.start - 1) == ",");
    let has_own_stop = sentence.key(words.end) == "." && words.end + 1 < sentence.len();
    let tokens = Some(start..words.end + usize::from(has_own_stop)).filter(|_| is_open)?;
    let edits = repair::cut(Rule::Filler, sentence, tokens.clone())?;
    // After "such as" or in brackets, a list only illustrates, so its open end leaves nothing to guess.
    let is_quibble = sentence.find_sign(Sign::Illustrating).is_some_and(|sign| sign.start < start);
    Some(Finding { is_quibble, ..report(sentence, tokens, say::open_list, false, edits) })
}

fn report(
    sentence: Sentence<'_>,
    tokens: Range<usize>,
    fault: fn(String) -> Message,
    is_safe: bool,
    edits: Vec<Edit>,
) -> Finding {
    let words = excerpt(sentence.source_of(tokens.clone()).trim_matches([',', ' ']));
    let safety = if is_safe && sentence.is_own() { Safety::Safe } else { Safety::Unsafe };
    let finding = Finding::new(Rule::Filler, sentence.span_of(tokens), fault(words.clone()));
    Finding { is_quibble: safety != Safety::Safe, ..finding.with_fix(format!("Remove \"{words}\""), safety, edits) }
}
