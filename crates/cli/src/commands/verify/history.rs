//! `hone verify --git`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use prompthone_core::{Verification, verify};
use prompthone_project::encoding::Charset;
use prompthone_project::git::Revision;
use prompthone_project::prompt::Prompt;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;
use prompthone_project::text::visible;
use serde::Serialize;

use super::gate::{Detail, gate};
use super::passages::Version;
use super::removals::Removals;
use super::report;
use crate::batch::Batch;
use crate::input::Inputs;
use crate::output;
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
    let files = sources.into_iter().map(as_file).collect::<Result<_>>()?;
    let mut inputs = Inputs { several: true, ..Inputs::new(files, charset, resolver)? };
    let folders = inputs.folders.iter().map(PathBuf::as_path);
    let revision = Revision::find(name, inputs.sources.iter().filter_map(Source::path).chain(folders))?;
    let Removals { deleted, linked, renamed } = Removals::since(&revision, &inputs, resolver)?;
    inputs.sources.extend(linked.into_iter().map(Source::File));
    let deleted: Vec<_> = deleted
        .into_iter()
        .map(|path| (Source::File(path), Comparison { deleted: true, ..Comparison::default() }))
        .collect();
    let results = Batch::new(inputs, resolver)?.run_in_parallel(|prompt| {
        let path = prompt.file.source.path().context(NEEDS_FILES)?;
        let (former, charset) = (renamed.get(path), Some(prompt.settings.charset));
        let original =
            former.map_or_else(|| revision.read(path, charset), |file| revision.read_removed(file, charset))?;
        let original = original.map(|decoded| decoded.text);
        let options = prompt.settings.verify_options();
        let verification = original.as_ref().map(|original| verify(original, &prompt.text, &options));
        let renamed_from = former.map(|file| file.path.clone());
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
fn as_file(source: Source) -> Result<Source> {
    match source {
        Source::File(path) | Source::Unclear(path) => Ok(Source::File(path)),
        Source::Text(path) => Ok(Source::File(path.into())),
        Source::Stdin => bail!(NEEDS_FILES),
    }
}

fn describe(prompt: &Prompt, comparison: &Comparison, revision: &str, detail: Detail) -> String {
    let (name, revision) = (prompt.file.source.name(), visible(revision));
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
