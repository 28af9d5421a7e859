//! The `xml` candidate: the user's own sentences under a few flat tags.

use super::stages::Stages;
use super::{CompileOptions, Destination};
use crate::Verdict;
use crate::analysis::{Document, Purpose};
use crate::guard::Draft;
use crate::lang::Sign;
use crate::text::{BlockKind, line_end};
use crate::verify::Checked;
use crate::xml::element;

/// Tags cost tokens, so length alone never earns them.
pub(super) fn is_relevant(document: &Document<'_>, options: &CompileOptions) -> bool {
    let sets_scope = || {
        let purposes = document.purposes();
        purposes.contains(&Purpose::Coverage) && purposes.contains(&Purpose::Exclusion)
    };
    let names_project = || {
        document.sentences().any(|title| {
            (title.is_label() || title.block().kind == BlockKind::Heading) && title.has_sign(Sign::Project)
        })
    };
    match options.destination {
        _ if document.blocks().is_empty() => false,
        Destination::Chat => false,
        Destination::Workflow => true,
        Destination::System => {
            !Stages::find(document).is_empty() || sets_scope() || (options.reuse > 1 && names_project())
        }
    }
}

/// The context, sorted under tags if that keeps its meaning and else in one, then the stage.
pub(super) fn tagged(context: &Draft<'_>, stage: Option<&str>) -> String {
    let text = &context.document.text;
    let newline = line_end(text);
    let xml = Some(sorted(&context.document, newline))
        .filter(|xml| Checked::new(context, xml).verification.verdict == Verdict::Preserved)
        .unwrap_or_else(|| element("task", text.trim_start_matches(['\u{feff}', '\r', '\n']).trim_end(), newline));
    let parts = [Some(xml).filter(|xml| !xml.is_empty()), stage.map(|stage| element("active_stage", stage, newline))];
    parts.into_iter().flatten().collect::<Vec<_>>().join(newline)
}

/// The same content without tags.
pub(super) fn plain(context: &str, stage: &str) -> String {
    if context.is_empty() { stage.to_owned() } else { [context, stage].join(&line_end(context).repeat(2)) }
}

fn sorted(document: &Document<'_>, newline: &str) -> String {
    let tag = |purpose: Purpose| match purpose {
        Purpose::Task | Purpose::Background => "task",
        Purpose::Coverage => "coverage",
        Purpose::Constraint => "rule",
        Purpose::Exclusion => "exclude",
        Purpose::Deliverable => "deliver",
    };
    let passages = document.passages();
    // In the order in which the prompt comes to them, since order can carry meaning.
    let mut names: Vec<&str> = Vec::new();
    for name in passages.iter().map(|passage| tag(passage.purpose)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let elements = names.into_iter().map(|name| {
        let own = passages.iter().filter(|passage| tag(passage.purpose) == name);
        element(name, &document.join(own, newline), newline)
    });
    elements.collect::<Vec<_>>().join(newline)
}
