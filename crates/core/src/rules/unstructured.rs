use super::Definition;
use crate::analysis::{Document, Purpose, Sentence};
use crate::message::{Joined, say};
use crate::text::{BlockKind, line_end};
use crate::{Edit, Finding, Options, Rule, Safety, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "unstructured",
    alias: Some("structureScaffold"),
    severity: Severity::Advice,
    summary: "Three or more sentences with no heading or labelled section",
    explanation: "\
Labelled sections keep the goal apart from background and limits. The fix sorts your own sentences under GOAL, \
CONTEXT, CONSTRAINTS and OUTPUT, and adds no other word. A section that would be empty is named in a hint and left out.

A sentence that leans on the one before it (\"then\", \"it\"), a list and a code block move with that sentence. The fix \
is unsafe, because order can carry meaning.",
    example: (
        "The uploader fails on slow networks. Add a retry. Keep the public API.",
        "GOAL:\nAdd a retry.\n\nCONTEXT:\nThe uploader fails on slow networks.\n\nCONSTRAINTS:\nKeep the public API.",
    ),
    find,
};

const LEAST_SENTENCES: usize = 3;

/// What goes under each of the labels.
const SECTIONS: [&[Purpose]; 4] = [
    &[Purpose::Task],
    &[Purpose::Background],
    &[Purpose::Constraint, Purpose::Exclusion, Purpose::Coverage],
    &[Purpose::Deliverable],
];

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let counts = |sentence: &Sentence<'_>| {
        sentence.block().kind == BlockKind::Paragraph && sentence.len() > 1 && sentence.end_mark() != ":"
    };
    let Some(language) = document.language else { return Vec::new() };
    if document.prose().filter(counts).nth(LEAST_SENTENCES - 1).is_none() || document.has_sections() {
        return Vec::new();
    }
    let passages = document.passages();
    let (Some(first), Some(last), Some(opening)) = (passages.first(), passages.last(), document.prose().next()) else {
        return Vec::new();
    };
    let newline = line_end(&document.text);
    let (mut sections, mut empty) = (Vec::new(), Vec::new());
    for (purposes, label) in SECTIONS.into_iter().zip(language.grammar().labels().sections) {
        let text = document.join(passages.iter().filter(|passage| purposes.contains(&passage.purpose)), newline);
        match text.is_empty() {
            true => empty.push(label),
            false => sections.push(format!("{label}:{newline}{text}")),
        }
    }
    let edit = Edit::new(Rule::Unstructured, first.span.start..last.span.end, sections.join(&newline.repeat(2)));
    let finding = Finding::new(Rule::Unstructured, opening.span(), say::no_sections()).with_fix(
        "Sort the sentences into sections",
        Safety::Unsafe,
        vec![edit],
    );
    vec![if empty.is_empty() { finding } else { finding.with_hint(say::empty_sections(Joined(empty, " or "))) }]
}
