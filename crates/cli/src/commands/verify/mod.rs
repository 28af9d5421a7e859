//! `hone verify`

mod gate;
mod history;
mod passages;
mod report;

use anyhow::{Result, bail, ensure};
use clap::Arg;
use clap::builder::{OsStringValueParser, PathBufValueParser, TypedValueParser};
use prompthone_core::verify;
use prompthone_project::config::ConfigFiles;
use prompthone_project::encoding::Charset;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;

use self::gate::{Detail, gate};
use self::passages::Version;
use crate::flags::{InputEncodingArgs, LanguageArgs};
use crate::input::{self, Inputs};
use crate::jsonl::{FormatArgs, Stream};
use crate::ordered::{FromFlags, Ordered};
use crate::render::verdict;
use crate::status::Status;
use crate::{output, prompts};

#[derive(clap::Args)]
#[command(override_usage = "hone verify [OPTIONS] <ORIGINAL> <CANDIDATE>
       hone verify [OPTIONS] --git <REV> <FILE>...
       hone verify [OPTIONS] --jsonl [FILE]")]
pub(crate) struct Args {
    /// Compare each file with its content at this revision
    #[arg(long, value_name = "REV", conflicts_with_all = ["jsonl", "text"])]
    git: Option<String>,
    /// Print only the verdict, and no progress
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    sources: Ordered<Source>,
    #[command(flatten)]
    encoding: InputEncodingArgs,
    #[command(flatten)]
    format: FormatArgs,
}

impl FromFlags for Source {
    fn flags() -> Vec<Arg> {
        let flag = |id, value_name, help| Arg::new(id).value_name(value_name).help(help).help_heading("Input");
        vec![
            flag("arguments", "INPUT", "The original, then the candidate: each a prompt, a file or `-`")
                .value_parser(OsStringValueParser::new().map(Self::from_argument)),
            (flag("file", "PATH", "Read the next input from this file").short('f').long("file"))
                .value_parser(PathBufValueParser::new().map(Self::File)),
            (flag("text", "TEXT", "Take this as the next input, even if it names a file").short('t').long("text"))
                .allow_hyphen_values(true)
                .value_parser(OsStringValueParser::new().map(Self::Text)),
        ]
    }
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let Ordered(sources) = args.sources;
    let charset = args.encoding.input_encoding;
    let resolver = Resolver::new(config, args.format.over(args.language.into_layer()))?;
    if args.format.jsonl {
        return Stream {
            inputs: &Inputs::new(sources, charset, &resolver)?,
            resolver: &resolver,
            format: args.format,
            quiet: args.quiet,
        }
        .answer_records(|text, record, settings| {
            let verification = verify(text, &record.string("candidate")?, &settings.verify_options());
            let status = gate(&verification);
            Ok((verification, status))
        });
    }
    let detail = match (args.format.json, args.quiet) {
        (true, _) => Detail::Json,
        (false, true) => Detail::Verdict,
        (false, false) => Detail::Report,
    };
    match args.git {
        Some(revision) => history::compare(&revision, sources, charset, &resolver, detail),
        None => compare_pair(&sources, charset, &resolver, detail),
    }
}

fn compare_pair(sources: &[Source], charset: Option<Charset>, resolver: &Resolver, detail: Detail) -> Result<Status> {
    let [original, candidate] = sources else {
        input::explain_wrong_number(sources)?;
        bail!("verify takes two prompts, the original and the candidate, but got {}", sources.len());
    };
    ensure!(!(original.is_stdin() && candidate.is_stdin()), Source::STDIN_TWICE);
    let settings = resolver.settings_for(original.path().or(candidate.path()))?;
    let (before, after) =
        (prompts::one(original, charset, resolver)?.text, prompts::one(candidate, charset, resolver)?.text);
    let verification = verify(&before, &after, &settings.verify_options());
    output::tolerate_closed_pipe(match detail {
        Detail::Json => output::print_json(&verification),
        Detail::Verdict => output::print_styled(&format!("{}\n", verdict::word(verification.verdict))),
        Detail::Report => {
            let name = |source: &Source, role: &str| source.path().map_or_else(|| role.to_owned(), |_| source.name());
            let versions = [
                Version { name: name(original, "original"), text: &before },
                Version { name: name(candidate, "candidate"), text: &after },
            ];
            output::print_styled(&report::render(&verification, &versions))
        }
    })?;
    Ok(gate(&verification))
}
