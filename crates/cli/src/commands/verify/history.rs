//! `hone verify --git`

use anyhow::{Result, bail, ensure};
use prompthone_core::{Verification, verify};
use prompthone_project::encoding::Charset;
use prompthone_project::prompt::Prompt;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;
use prompthone_project::text::visible;
use serde::Serialize;

use super::gate::{Detail, gate};
use super::passages::Version;
use super::report;
use crate::batch::Batch;
use crate::history::{Former, History, Reach};
use crate::output;
use crate::prompts::Reading;
use crate::render::style::{BAD, STRONG};
use crate::render::verdict;
use crate::status::Status;

const NEEDS_FILES: &str = "--git needs one or more files or folders";

#[derive(Default, Serialize)]
struct Comparison {
    /// The revision has no such file, so there is nothing to verify.
    new: bool,
    /// Only the revision has it.
    deleted: bool,
    /// Its name at the revision, from the root of the repository.
    renamed_from: Option<String>,
    #[serde(skip)]
    original: String,
    #[serde(flatten)]
    verification: Option<Verification>,
}

pub(super) fn compare(
    name: &str,
    sources: Vec<Source>,
    charset: Option<Charset>,
    resolver: &Resolver,
    detail: Detail,
) -> Result<Status> {
    ensure!(!sources.is_empty(), NEEDS_FILES);
    let paths = sources.into_iter().map(as_path).collect::<Result<_>>()?;
    let (history, inputs) = History::since(name, paths, Reach::Prose, charset, resolver)?;
    let gone = |source| (source, Comparison { deleted: true, ..Comparison::default() });
    let deleted: Vec<_> = history.deleted_names().into_iter().map(gone).collect();
    let results = Batch::reading(inputs, Reading::StringsOrWhole, resolver)?.run_in_parallel(|prompt| {
        let Former { prompt: former, renamed_from } = history.former(prompt)?;
        let original = former.map(|former| former.text.to_string());
        let options = prompt.settings.verify_options();
        let verification = original.as_ref().map(|original| verify(original, &prompt.text, &options));
        Ok(Comparison {
            new: original.is_none(),
            deleted: false,
            renamed_from,
            original: original.unwrap_or_default(),
            verification,
        })
    });

    output::tolerate_closed_pipe(match detail {
        Detail::Json => results.print_json_with(&deleted),
        Detail::Verdict | Detail::Report => {
            let described = results.successes().map(|(prompt, comparison)| describe(prompt, comparison, name, detail));
            let gone = deleted.iter().map(|(source, _)| {
                format!("{STRONG}{}:{STRONG:#} {BAD}deleted{BAD:#} since {}\n", source.name(), visible(name))
            });
            output::print_styled(&described.chain(gone).collect::<String>())
        }
    })?;
    let verifications = results.successes().filter_map(|(_, comparison)| comparison.verification.as_ref());
    Ok(verifications.map(gate).chain(deleted.iter().map(|_| Status::Failed)).fold(results.status(), Status::max))
}

/// No argument is a prompt here, so one that names nothing is a missing file.
fn as_path(source: Source) -> Result<Source> {
    match source {
        Source::File(_) | Source::Part(..) => Ok(source),
        Source::Unclear(path) => Ok(Source::File(path)),
        Source::Text(path) => Ok(Source::File(path.into())),
        Source::Piped(_) | Source::Stdin => bail!(NEEDS_FILES),
    }
}

fn describe(prompt: &Prompt, comparison: &Comparison, revision: &str, detail: Detail) -> String {
    let (name, revision) = (prompt.label(), visible(revision));
    let finding = match (&comparison.verification, detail) {
        (None, _) => format!("new since {revision}\n"),
        (Some(verification), Detail::Verdict) => format!("{}\n", verdict::word(verification.verdict)),
        (Some(verification), _) => {
            let versions = [
                Version { name: revision, text: &comparison.original },
                Version { name: "working tree".to_owned(), text: &prompt.text },
            ];
            let report = report::render(verification, &versions);
            // A blank line keeps a long report apart from the next file.
            if report.lines().nth(1).is_some() { report + "\n" } else { report }
        }
    };
    let former = comparison.renamed_from.as_deref().map(|former| format!(" (was {})", visible(former)));
    format!("{STRONG}{name}{}:{STRONG:#} {finding}", former.unwrap_or_default())
}
