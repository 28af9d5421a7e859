//! Mends the two slips that need no judgement: a changed or lost literal, and a missing answer language.

use crate::analysis::Document;
use crate::contract::Repair;
use crate::finding::apply;
use crate::text::{BlockKind, Protection, excerpt, line_end};
use crate::{Edit, Rule};

/// The mended candidate and what was done to it, or `None` if nothing can be.
pub(super) fn repair(
    original: &str,
    candidate: &str,
    repairs: &[Repair],
    asked_line: Option<&str>,
) -> Option<(String, Vec<String>)> {
    let mut edits = Vec::new();
    let mut done = Vec::new();
    let mut line =
        asked_line.filter(|_| Document::parse(candidate, None).answer_language().is_none()).map(str::to_owned);
    for repair in repairs {
        match repair {
            Repair::NameLanguage(name) => line = Some(language_line(name)),
            Repair::Restore { original: lost, candidate: place } => {
                let lost = &original[lost.clone()];
                let lead = if place.is_empty() { line_end(candidate).repeat(2) } else { String::new() };
                edits.push(Edit::new(Rule::Filler, place.clone(), lead + lost));
                done.push(format!("restored \"{}\"", excerpt(lost)));
            }
        }
    }
    edits.sort_by_key(|edit| edit.start);
    edits.dedup();
    done.dedup();
    let mut text = apply(candidate, &edits);
    if let Some(line) = line {
        text = with_line(&text, &line);
        done.push(format!("added \"{line}\""));
    }
    Some((text, done)).filter(|(_, done)| !done.is_empty())
}

pub(super) fn language_line(name: &str) -> String {
    format!("Answer in {name}.")
}

pub(super) fn name_language(text: &str, name: &str) -> String {
    with_line(text, &language_line(name))
}

/// The line goes last, unless it would then read as part of a handed-over text or an open fence.
fn with_line(text: &str, line: &str) -> String {
    let gap = line_end(text).repeat(2);
    let (body, trailing) = text.split_at(text.trim_end().len());
    let appended = format!("{body}{gap}{line}{trailing}");
    let document = Document::parse(text, None);
    let ends_in_material =
        document.sentences().next_back().is_some_and(|last| last.protection(0) == Some(Protection::Material));
    if !ends_in_material && Document::parse(&appended, None).answer_language().is_some() {
        return appended;
    }
    let first = document.blocks().iter().find(|block| block.kind != BlockKind::Protected(Protection::FrontMatter));
    let (head, rest) = text.split_at(first.map_or(0, |block| block.span.start));
    format!("{head}{line}{gap}{rest}")
}
