//! `hone rule`

use anyhow::Result;
use prompthone_core::{Rule, Severity};
use serde::Serialize;

use crate::output;
use crate::render::style::{ADDED, FAINT, REMOVED, STRONG};
use crate::render::text::widest;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The rule to explain; without one, all are listed
    name: Option<Rule>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Description {
    name: &'static str,
    alias: Option<&'static str>,
    severity: Severity,
    summary: &'static str,
    explanation: &'static str,
    before: &'static str,
    after: &'static str,
}

#[derive(Serialize)]
struct Catalogue {
    rules: Vec<Description>,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let catalogue = || Catalogue { rules: Rule::ALL.iter().copied().map(describe).collect() };
    match (args.name.map(describe), args.json) {
        (Some(rule), true) => output::print_json(&rule),
        (Some(rule), false) => output::print_styled(&explain(&rule)),
        (None, true) => output::print_json(&catalogue()),
        (None, false) => output::print_styled(&list(&catalogue().rules)),
    }?;
    Ok(Status::Fine)
}

fn describe(rule: Rule) -> Description {
    let (before, after) = rule.example();
    Description {
        name: rule.name(),
        alias: rule.alias(),
        severity: rule.severity(),
        summary: rule.summary(),
        explanation: rule.explanation(),
        before,
        after,
    }
}

fn list(rules: &[Description]) -> String {
    let width = widest(rules.iter().map(|rule| rule.name));
    let row = |Description { name, severity, summary, .. }: &Description| {
        format!("{STRONG}{name:width$}{STRONG:#}  {FAINT}{:7}{FAINT:#}  {summary}\n", severity.to_string())
    };
    rules.iter().map(row).collect()
}

fn explain(rule: &Description) -> String {
    let Description { name, severity, summary, .. } = rule;
    let alias = rule.alias.map(|alias| format!(", also accepted as {alias}")).unwrap_or_default();
    let explanation = rule.explanation.trim_end();
    let mut page = format!("{STRONG}{name}{STRONG:#} ({severity}{alias})\n{summary}\n\n{explanation}\n");
    for (heading, style, example) in [("Before", REMOVED, rule.before), ("After", ADDED, rule.after)] {
        page += &format!("\n{STRONG}{heading}{STRONG:#}\n");
        page.extend(example.lines().map(|line| match line {
            "" => "\n".to_owned(),
            _ => format!("  {style}{line}{style:#}\n"),
        }));
    }
    page
}
