use super::{Definition, repair};
use crate::lang::{Document, Padding, PaddingKind, Sentence};
use crate::text::excerpt;
use crate::{Finding, Options, Rule, Safety, Severity};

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
        let (tied, free): (Vec<&Padding>, Vec<&Padding>) = sentence.padding().iter().partition(|cut| cut.is_tied);
        let cuts = free.chunks(1).chain([&tied[..]]).filter(|parts| !parts.is_empty());
        findings.extend(cuts.filter_map(|parts| report(sentence, parts)));
    }
    findings
}

/// One finding for parts that change together. It stands at the last of them.
fn report(sentence: Sentence<'_>, parts: &[&Padding]) -> Option<Finding> {
    let padding = parts.last()?;
    let mut edits = Vec::new();
    for part in parts {
        match &part.plain_verb {
            Some(verb) => edits.push(repair::shorten(Rule::Filler, sentence, part.tokens.clone(), verb)?),
            None => edits.extend(repair::cut(Rule::Filler, sentence, part.tokens.clone())?),
        }
    }
    edits.extend(repair::end_as_command(Rule::Filler, sentence).filter(|_| padding.ends_question));
    let words = excerpt(sentence.source_of(padding.tokens.clone()).trim_matches([',', ' ']));
    let fault = match padding.kind {
        _ if padding.plain_verb.is_some() => "is a long way to give a command",
        PaddingKind::Politeness => "adds nothing to the request",
        PaddingKind::Intensifier => "adds force but no fact",
        PaddingKind::Hedge => "is a hedge",
        PaddingKind::OpenEnd => "leaves the model to guess the rest of the list",
    };
    let is_safe = parts.iter().all(|part| sentence.is_safe_cut(part)) && sentence.is_own();
    let safety = if is_safe { Safety::Safe } else { Safety::Unsafe };
    let finding = Finding::new(Rule::Filler, sentence.span_of(padding.tokens.clone()), format!("\"{words}\" {fault}"));
    let title =
        padding.plain_verb.as_ref().map_or_else(|| format!("Remove \"{words}\""), |verb| format!("Write \"{verb}\""));
    let is_quibble =
        !is_safe && (padding.kind != PaddingKind::OpenEnd || ends_examples(sentence, padding.tokens.start));
    Some(Finding { is_quibble, ..finding.with_fix(title, safety, edits) })
}

/// After "such as" or in brackets, a list only illustrates, so its open end leaves nothing to guess.
fn ends_examples(sentence: Sentence<'_>, end: usize) -> bool {
    (0..end).any(|at| matches!(sentence.key(at), "(" | "such" | "like" | "e.g" | "example" | "including" | "ornegin"))
}
