//! `hone verify --git`

use anyhow::{Context, Result, bail, ensure};
use prompthone_core::{Verification, verify};
use serde::Serialize;

use super::passages::Version;
use super::{Detail, gate, report};
use crate::batch::{Batch, Prompt};
use crate::encoding::Charset;
use crate::git::Revision;
use crate::input::{Inputs, Source};
use crate::output;
use crate::render::style::STRONG;
use crate::render::text::visible;
use crate::render::verdict;
use crate::settings::Resolver;
use crate::status::Status;

const NEEDS_FILES: &str = "--git needs one or more files or folders";

#[derive(Serialize)]
struct Outcome {
    /// The revision has no such file, so there is nothing to verify.
    new: bool,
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
    let inputs = Inputs { several: true, ..Inputs::new(files, charset, resolver)? };
    let revision = Revision::find(name, inputs.sources.iter().filter_map(Source::path))?;
    let results = Batch::new(inputs, resolver)?.run_in_parallel(|prompt| {
        let original = revision.read(prompt.source.path().context(NEEDS_FILES)?, Some(prompt.settings.charset))?;
        let original = original.map(|decoded| decoded.text);
        let options = prompt.settings.verify_options();
        let verification = original.as_ref().map(|original| verify(original, &prompt.text, &options));
        Ok(Outcome { new: original.is_none(), original: original.unwrap_or_default(), verification })
    });

    output::tolerate_closed_pipe(match detail {
        Detail::Json => results.print_json(),
        Detail::Verdict | Detail::Report => {
            let described = results.successes().map(|(prompt, outcome)| describe(prompt, outcome, name, detail));
            output::print_styled(&described.collect::<String>())
        }
    })?;
    let verifications = results.successes().filter_map(|(_, outcome)| outcome.verification.as_ref());
    Ok(verifications.map(gate).fold(results.status(), Status::max))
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
    format!("{STRONG}{name}:{STRONG:#} {finding}")
}
