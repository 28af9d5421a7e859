use super::Definition;
use crate::analysis::{Document, format_hint};
use crate::message::say;
use crate::text::line_end;
use crate::{Edit, Finding, Options, Rule, Safety, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "missing-format",
    alias: Some("outputFormatHint"),
    severity: Severity::Advice,
    summary: "A one-shot request that names no format or length",
    explanation: "\
When a short prompt plainly asks for code in a named language, a diff, a list, JSON, SQL, shell commands or the \
reason for something, the fix adds one line that names the form of the answer.

Nothing is added to an instruction file or a role prompt, to a prompt that asks for two things, or to one that may end \
in pasted text, which the line would seem to be part of. Nor is anything added where another word points to another \
form, as \"in Excel\" or a comparison does.",
    example: (
        "Write a TypeScript function that parses ISO dates.",
        "Write a TypeScript function that parses ISO dates.\n\nReturn as a fenced TypeScript code block.",
    ),
    find,
};

fn find(document: &Document<'_>, options: &Options<'_>) -> Vec<Finding> {
    let Some((request, hint)) = format_hint(document).filter(|_| !options.instruction_file) else { return Vec::new() };
    let Some(last) = document.sentences().next_back() else { return Vec::new() };
    let is_closed_fence = last.text(0).contains('\n') && last.text(0).ends_with("```");
    if !(last.is_prose() || is_closed_fence) || last.end_mark() == ":" {
        return Vec::new();
    }
    let end = document.text.trim_end().len();
    let edit = Edit::new(Rule::MissingFormat, end..end, line_end(&document.text).repeat(2) + &hint);
    let finding = Finding::new(Rule::MissingFormat, request.span(), say::no_format());
    vec![finding.with_fix(format!("Add \"{hint}\""), Safety::Safe, vec![edit])]
}
