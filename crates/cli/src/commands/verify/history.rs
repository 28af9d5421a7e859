//! `hone verify --git`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use prompthone_core::{Verification, verify};
use serde::Serialize;

use super::passages::Version;
use super::removals::Removals;
use super::{Detail, gate, report};
use crate::batch::{Batch, Prompt};
use crate::encoding::Charset;
use crate::git::Revision;
use crate::input::{Inputs, Source};
use crate::output;
use crate::render::style::{BAD, STRONG};
use crate::render::text::visible;
use crate::render::verdict;
use crate::settings::Resolver;
use crate::status::Status;

const NEEDS_FILES: &str = "--git needs one or more files or folders";

#[derive(Default, Serialize)]
struct Outcome {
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
    let deleted: Vec<_> =
        deleted.into_iter().map(|path| (Source::File(path), Outcome { deleted: true, ..Outcome::default() })).collect();
    let results = Batch::new(inputs, resolver)?.run_in_parallel(|prompt| {
        let path = prompt.source.path().context(NEEDS_FILES)?;
        let (former, charset) = (renamed.get(path), Some(prompt.settings.charset));
        let original =
            former.map_or_else(|| revision.read(path, charset), |file| revision.read_removed(file, charset))?;
        let original = original.map(|decoded| decoded.text);
        let options = prompt.settings.verify_options();
        let verification = original.as_ref().map(|original| verify(original, &prompt.text, &options));
        let renamed_from = former.map(|file| file.path.clone());
        Ok(Outcome {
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
            let described = results.successes().map(|(prompt, outcome)| describe(prompt, outcome, name, detail));
            let gone = deleted.iter().map(|(source, _)| {
                format!("{STRONG}{}:{STRONG:#} {BAD}deleted{BAD:#} since {}\n", source.name(), visible(name))
            });
            output::print_styled(&described.chain(gone).collect::<String>())
        }
    })?;
    let verifications = results.successes().filter_map(|(_, outcome)| outcome.verification.as_ref());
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

fn describe(prompt: &Prompt, outcome: &Outcome, revision: &str, detail: Detail) -> String {
    let (name, revision) = (prompt.source.name(), visible(revision));
    let finding = match (&outcome.verification, detail) {
        (None, _) => format!("new since {revision}\n"),
        (Some(verification), Detail::Verdict) => format!("{}\n", verdict::word(verification.verdict)),
        (Some(verification), _) => {
            let versions = [
                Version { name: revision, text: &outcome.original },
                Version { name: "working tree".to_owned(), text: &prompt.text },
            ];
            let report = report::render(verification, &versions);
            // A blank line keeps a long report apart from the next file.
            if report.lines().nth(1).is_some() { report + "\n" } else { report }
        }
    };
    let former = outcome.renamed_from.as_deref().map(|former| format!(" (was {})", visible(former)));
    format!("{STRONG}{name}{}:{STRONG:#} {finding}", former.unwrap_or_default())
}
