//! What a prompt asks for, laid out for reading.

use std::collections::HashSet;

use prompthone_core::{Fact, PromptContract};
use prompthone_project::text::{head, quoted};

use crate::render::list::section;
use crate::render::style::{FAINT, STRONG};
use crate::render::text::{line_at, widest};

const MAX_ITEMS: usize = 15;
const MAX_FACTS: usize = 40;
const MAX_ITEM_CHARS: usize = 200;

pub(super) fn render(text: &str, contract: &PromptContract) -> String {
    let sentences = |heading, sentences: &[&String]| {
        section(heading, sentences, MAX_ITEMS, |sentence| format!("  - {}\n", head(sentence, MAX_ITEM_CHARS)))
    };
    let all = |sentences| Vec::from_iter(sentences);
    // The exclusions are constraints too, and have their own heading.
    let exclusions: HashSet<&String> = contract.exclusions.iter().collect();
    let constraints: Vec<&String> = contract.constraints.iter().filter(|item| !exclusions.contains(item)).collect();
    [
        overview(contract),
        sentences("Coverage", &all(&contract.coverage)),
        sentences("Constraints", &constraints),
        sentences("Exclusions", &all(&contract.exclusions)),
        sentences("Deliverables", &all(&contract.deliverables)),
        sentences("Names and terms", &all(&contract.entities)),
        facts(text, &contract.facts),
    ]
    .concat()
}

fn overview(contract: &PromptContract) -> String {
    let language = contract.language.map(|language| format!("{language:?}"));
    let output = &contract.output;
    let rows = [
        ("Task", contract.task.as_deref().or(Some("none found"))),
        ("Language", language.as_deref().or(Some("not recognised"))),
        ("Answer in", output.language.as_deref()),
        ("Format", output.format.as_deref()),
        ("Depth", output.depth.as_deref()),
        ("Audience", output.audience.as_deref()),
    ];
    let width = widest(rows.iter().map(|(label, _)| label));
    let row = |(label, value): (&str, Option<&str>)| {
        Some(format!("{STRONG}{label:width$}{STRONG:#}  {}\n", head(value?, MAX_ITEM_CHARS)))
    };
    rows.into_iter().filter_map(row).collect()
}

fn facts(text: &str, facts: &[Fact]) -> String {
    let shown = || facts.iter().take(MAX_FACTS);
    let line_width = widest(shown().map(|fact| line_at(text, fact.start).to_string()));
    let kind_width = widest(shown().map(|fact| fact.kind));
    section("Hard facts, by line", facts, MAX_FACTS, |fact| {
        let (line, kind) = (line_at(text, fact.start), fact.kind);
        let clause = fact.governs.as_deref().map(|clause| format!(" {FAINT}in {}{FAINT:#}", quoted(clause)));
        let (fact, clause) = (quoted(&fact.text), clause.unwrap_or_default());
        format!("  {FAINT}{line:line_width$}{FAINT:#}  {kind:kind_width$}  {fact}{clause}\n")
    })
}
