//! The rules that need the files around a prompt. `prompthone-core` holds their names and their documentation.

mod accidental_argument;
mod broken_import;
mod front_matter;
mod gone_names;
pub(crate) mod missing_command;
mod never_loaded;
pub(crate) mod run;
mod together;
mod truncated;

use std::ops::Range;

use prompthone_core::internal::Message;
use prompthone_core::{Edit, Finding, Rule, Safety, Severity};

use crate::agents::profile::{Kind, Role};
use crate::agents::repository::Repository;
use crate::files::conventions::is_project_guide;
use crate::paths::nearest::is_sample;
use crate::paths::tree::split;

/// One prompt, as a file of its repository.
struct File<'a> {
    repository: &'a Repository,
    path: &'a str,
    text: &'a str,
    roles: &'a [Role<'a>],
    /// It is a guide of this very project, or a guide imports it.
    is_own_guide: bool,
    is_imported: bool,
}

impl File<'_> {
    /// Whether an agent loads it in this repository, as opposed to wherever it is installed.
    fn is_local(&self) -> bool {
        self.is_own_guide || self.roles.iter().any(|role| !role.is_shipped && !is_sample(role.base))
    }

    /// An agent's folders are hidden ones, so an instruction file in any other is there to be installed elsewhere.
    fn is_portable(&self) -> bool {
        let (folder, _) = split(self.path);
        let is_reference = folder.split('/').any(|step| step == "references");
        let is_kept_for_agents =
            self.path.split('/').any(|step| step.starts_with('.')) || is_project_guide(self.path.as_ref());
        let is_template = is_project_guide(self.path.as_ref()) && is_sample(folder);
        !self.is_imported && (is_reference || is_template || !(is_kept_for_agents || folder.is_empty()))
    }

    fn is_listed(&self) -> bool {
        self.roles.iter().any(|role| role.place.kind == Kind::Listed)
    }
}

/// An error only if the fault can be shown.
fn found(rule: Rule, span: Range<usize>, message: Message, is_shown: bool) -> Finding {
    let mut finding = Finding::new(rule, span, message);
    finding.severity = if is_shown { Severity::Error } else { Severity::Warning };
    finding
}

fn with_edit(finding: Finding, title: &str, safety: Safety, span: Range<usize>, text: impl Into<String>) -> Finding {
    let edit = Edit::new(finding.rule, span, text);
    finding.with_fix(title, safety, vec![edit])
}

/// The place of a slice in the text that it was cut from.
fn span_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}
