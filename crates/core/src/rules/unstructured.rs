use super::Definition;
use crate::lang::{Class, Document, Sentence, Table};
use crate::text::{BlockKind, Span, line_end};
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Section {
    Goal,
    Context,
    Constraints,
    Output,
}

const SECTIONS: [(Section, &str); 4] = [
    (Section::Goal, "GOAL"),
    (Section::Context, "CONTEXT"),
    (Section::Constraints, "CONSTRAINTS"),
    (Section::Output, "OUTPUT"),
];

/// Sentences that move together.
struct Passage {
    section: Section,
    span: Span,
}

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let counts = |sentence: &Sentence<'_>| {
        sentence.block().kind == BlockKind::Paragraph && sentence.len() > 1 && sentence.end_mark() != ":"
    };
    if document.language != Some(crate::Language::English)
        || document.prose().filter(counts).nth(LEAST_SENTENCES - 1).is_none()
        || document.has_sections()
    {
        return Vec::new();
    }
    let passages = passages(document);
    let (Some(first), Some(last), Some(opening)) = (passages.first(), passages.last(), document.prose().next()) else {
        return Vec::new();
    };
    let newline = line_end(&document.text);
    let (mut sections, mut empty) = (Vec::new(), Vec::new());
    for (section, label) in SECTIONS {
        let own = passages.iter().filter(|passage| passage.section == section);
        let texts: Vec<&str> = own.map(|passage| &document.text[passage.span.clone()]).collect();
        let separator = newline.repeat(if texts.iter().any(|text| text.contains('\n')) { 2 } else { 1 });
        match texts.is_empty() {
            true => empty.push(label),
            false => sections.push(format!("{label}:{newline}{}", texts.join(&separator))),
        }
    }
    let edit = Edit::new(Rule::Unstructured, first.span.start..last.span.end, sections.join(&newline.repeat(2)));
    let finding = Finding::new(Rule::Unstructured, opening.span(), "the prompt has several sentences and no sections")
        .with_fix("Sort the sentences into sections", Safety::Unsafe, vec![edit]);
    vec![if empty.is_empty() {
        finding
    } else {
        finding.with_hint(format!("nothing in the prompt fits {}", empty.join(" or ")))
    }]
}

fn passages(document: &Document<'_>) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut has_goal = false;
    for block in document.blocks() {
        let mut sentences = document.sentences_in(block).peekable();
        let mut start = block.span.start;
        if sentences.peek().is_none() {
            add(&mut passages, None, block.span.clone());
        }
        for sentence in sentences {
            // Emphasis marks stand between sentences, so the cut falls at the white space among them.
            let gap = sentence.gap_before(sentence.len());
            let (closing, opening) =
                (gap.len() - gap.trim_start_matches('*').len(), gap.len() - gap.trim_end_matches('*').len());
            let end = if sentence.ends_block() { block.span.end } else { sentence.span().end + closing };
            let section = section(sentence, has_goal).filter(|_| passages.is_empty() || !leans_back(sentence));
            has_goal |= section == Some(Section::Goal);
            add(&mut passages, section, start..end);
            start = (sentence.span().end + gap.len() - opening).max(end);
        }
    }
    passages
}

/// Without a section of its own, the text joins the passage before it.
fn add(passages: &mut Vec<Passage>, section: Option<Section>, span: Span) {
    match passages.last_mut() {
        Some(last) if section.is_none_or(|section| section == last.section) => last.span.end = span.end,
        _ => passages.push(Passage { section: section.unwrap_or(Section::Context), span }),
    }
}

fn leans_back(sentence: Sentence<'_>) -> bool {
    let opens_with = |at: usize| sentence.is(at, Class::ANAPHOR) && !sentence.is(at + 1, Class::MATERIAL);
    sentence.previous().is_some_and(|previous| previous.end_mark() == ":")
        || opens_with(0)
        || matches!(
            sentence.key(0),
            "then" | "but" | "however" | "next" | "finally" | "after" | "afterwards" | "so" | "because" | "and" | "or"
        )
        || sentence.reads(0, &["for", "example"])
        || (0..sentence.len()).any(|at| matches!(sentence.key(at), "instead" | "otherwise"))
}

fn section(sentence: Sentence<'_>, has_goal: bool) -> Option<Section> {
    if !sentence.is_prose() || sentence.block().is_item() {
        return None;
    }
    let verb = sentence.command_verb();
    let has_cue = |cue: &str| sentence.phrases(Table::Cues).any(|(_, found)| found.value == cue);
    let limits = || {
        sentence
            .phrases(Table::Markers)
            .any(|(_, marker)| matches!(marker.value, "modality:required" | "modality:advised"))
            || verb.is_some_and(|verb| {
                matches!(
                    sentence.key(verb),
                    "keep"
                        | "use"
                        | "limit"
                        | "cap"
                        | "ensure"
                        | "preserve"
                        | "follow"
                        | "maintain"
                        | "be"
                        | "stick"
                        | "include"
                )
            })
            || sentence.reads(0, &["make", "sure"])
    };
    let shapes_answer = || {
        (sentence.has(Class::FORMAT) || has_cue("format")) && (verb.is_some() || limits())
            || verb
                .is_some_and(|verb| matches!(sentence.key(verb), "return" | "output" | "reply" | "respond" | "answer"))
    };
    let asks = verb
        .is_some_and(|verb| !matches!(sentence.key(verb), "act" | "pretend" | "imagine" | "assume" | "note"))
        || sentence.is_question();
    Some(if sentence.forbids() {
        Section::Constraints
    } else if !has_goal && verb.is_some_and(|verb| sentence.is(verb, Class::REQUEST)) {
        Section::Goal
    } else if shapes_answer() {
        Section::Output
    } else if limits() && (has_goal || !has_cue("goal")) {
        Section::Constraints
    } else if asks || has_cue("goal") {
        Section::Goal
    } else {
        Section::Context
    })
}
