//! Reads the versions of the prompt.

use anyhow::{Context, Result, bail, ensure};
use prompthone_lab::testing::Version;
use prompthone_project::counting;
use prompthone_project::git::Revision;
use prompthone_project::settings::{Resolver, Settings};
use prompthone_project::source::Source;
use prompthone_project::text::visible;

use super::args::TestInputArgs;
use crate::{output, prompts};

const MOST_VERSIONS: usize = 16;

/// The first is the one that the others are compared with. The settings are those of the first file.
pub(super) fn versions(args: &TestInputArgs, resolver: &Resolver) -> Result<(Vec<Version>, Settings)> {
    let sources: Vec<Source> = args.prompts.iter().cloned().map(Source::from_argument).collect();
    ensure!(sources.len() <= MOST_VERSIONS, "at most {MOST_VERSIONS} versions can be compared");
    ensure!(sources.len() == 1 || args.generate.is_none(), "--generate takes one prompt");
    let from_stdin =
        sources.iter().filter(|source| source.is_stdin()).count() + usize::from(args.cases.as_os_str() == "-");
    ensure!(from_stdin < 2, Source::STDIN_TWICE);
    let settings = resolver.settings_for(sources.iter().find_map(Source::path))?;
    let charset = args.encoding.input_encoding;
    let mut texts = Vec::new();
    for (number, source) in (1..).zip(&sources) {
        let name = source.path().map_or_else(|| format!("prompt {number}"), |_| source.exact_name());
        texts.push((name, prompts::one(source, charset, resolver)?.as_sent().into_owned()));
    }
    if let Some(revision) = &args.git {
        let [source @ (Source::File(path) | Source::Part(path, _))] = &sources[..] else {
            bail!("--git takes one prompt, which must be a file")
        };
        let name = format!("{}@{revision}", source.exact_name());
        match Revision::find(revision, [path.as_path()].into_iter())?
            .read(path, Some(charset.unwrap_or(settings.charset)))?
        {
            Some(former) => {
                let former = prompts::one_in(source, former, settings.clone())
                    .with_context(|| format!("at {}", visible(revision)))?;
                texts.insert(0, (name, former.as_sent().into_owned()));
            }
            None => output::warn(format_args!("{name}: the revision has no such file, so nothing is compared")),
        }
    }
    let version = |(name, text): (String, String)| {
        ensure!(!text.trim().is_empty(), "{}: the prompt is empty", visible(&name));
        Ok(Version { tokens: counting::count(&settings.counter, &text)?, name, text })
    };
    Ok((texts.into_iter().map(version).collect::<Result<_>>()?, settings))
}
