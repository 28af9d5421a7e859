use super::Definition;
use crate::analysis::Document;
use crate::directive::Directives;
use crate::message::Message;
use crate::{Finding, Options, Rule, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "invalid-directive",
    alias: None,
    severity: Severity::Warning,
    summary: "A `<!-- hone: ... -->` comment that names no known action or rule",
    explanation: "\
`<!-- hone: disable RULE -->` switches a rule off up to `<!-- hone: enable RULE -->` or the end, and \
`<!-- hone: disable-next-line RULE -->` for the next line, table or fenced block. Each takes several rules, or none for all, \
and a reason after ` -- `. A misspelt one would silently do nothing.

A comment inside a fence, inline code or a quotation is only being shown, and has no effect.",
    example: ("<!-- hone: disable filer -->", "<!-- hone: disable filler -->"),
    find,
};

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let report = |(span, fault): (_, &Message)| Finding::new(Rule::InvalidDirective, span, fault.clone());
    Directives::read(document).faults().map(report).collect()
}
