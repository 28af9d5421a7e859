//! `hone compile`

mod candidates;
mod html;
mod pruning;
mod report;
mod savings;
mod tested;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PathBufValueParser, StringValueParser, TypedValueParser};
use clap::{Arg, value_parser};
use prompthone_core::{CompileOptions, Destination};
use prompthone_project::config::ConfigFiles;
use prompthone_project::counting::CounterChoice;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;
use prompthone_serve::compiler::Compiler;
use prompthone_tokens::Encoding;

use crate::batch::Batch;
use crate::flags::LanguageArgs;
use crate::input::{InputArgs, Inputs};
use crate::jsonl::{FormatArgs, Stream};
use crate::ordered::{FromFlags, Ordered};
use crate::prompt_output::print_version;
use crate::providers::ProviderArgs;
use crate::status::Status;
use crate::{output, prompts};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print only the prompt
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    testing: tested::TestArgs,
    #[command(flatten)]
    usage: UsageArgs,
    #[command(flatten)]
    providers: ProviderArgs,
    #[command(flatten)]
    counters: Ordered<CounterChoice>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Candidates")]
struct ChoiceArgs {
    /// Who reads the result: `chat` (a person too), `system` (a model) or `workflow` (a program)
    #[arg(long, value_name = "KIND", default_value = "system")]
    destination: Destination,
    /// Compile the project context and this stage alone, as XML
    #[arg(long, value_name = "N")]
    stage: Option<u32>,
    /// The language that the answer must be in, such as Turkish
    #[arg(long, value_name = "NAME")]
    answer_language: Option<String>,
    /// Also weigh the version in this file, or `-` for standard input (repeatable)
    #[arg(long, value_name = "FILE", conflicts_with = "jsonl")]
    candidate: Vec<PathBuf>,
    /// Take this preserved candidate, whatever it saves
    #[arg(long = "use", value_name = "NAME")]
    use_candidate: Option<String>,
    /// Let an unverified candidate win if it saves over 20%
    #[arg(long)]
    accept_unverified: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Savings")]
struct UsageArgs {
    /// How many calls will use the result
    #[arg(long, value_name = "CALLS", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    reuse: u32,
    /// Tokens in each answer [default: estimated from the length that the prompt asks for]
    #[arg(long, value_name = "TOKENS")]
    expected_output: Option<u32>,
    /// Tokens spent on making the supplied candidates
    #[arg(long, value_name = "TOKENS", default_value_t = 0)]
    optimizer_tokens: u32,
}

impl FromFlags for CounterChoice {
    fn flags() -> Vec<Arg> {
        let flag = |name, value_name, help| {
            let heading = "Counting (repeatable; the first decides)";
            Arg::new(name).long(name).value_name(value_name).help(help).help_heading(heading)
        };
        vec![
            flag("encoding", "NAME", "Count in this encoding, `o200k_base` or `cl100k_base` [default: o200k_base]")
                .value_parser(|name: &str| name.parse::<Encoding>().map(Self::Encoding)),
            flag("model", "NAME", "Count as this model does; one without a public tokenizer gets a labelled estimate")
                .value_parser(StringValueParser::new().map(Self::Model)),
            flag("tokenizer", "PATH", "Count with an open model's tokenizer.json")
                .value_parser(PathBufValueParser::new().map(Self::Tokenizer)),
        ]
    }
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let resolver = Resolver::new(config, args.format.over(args.language.into_layer()))?;
    let inputs = args.input.resolve(&resolver)?;
    let supplied = read_candidates(&args.choice.candidate, &inputs, &resolver)?;
    let here = resolver.settings_for(inputs.sources.first().and_then(Source::path))?;
    let mut compiler = Compiler::new(args.counters.0, options(&args.choice, &args.usage), &here)?;
    compiler.models = args.providers.blocking_models(&resolver)?;
    if args.format.jsonl {
        return Stream { inputs: &inputs, resolver: &resolver, format: args.format, quiet: args.quiet }.answer_records(
            move |text, record, settings| {
                let supplied = record.optional_string("candidate")?;
                Ok((compiler.compile(text, supplied.as_slice(), settings)?, Status::Fine))
            },
        );
    }

    if let Some(cases) = &args.testing.cases {
        let source = inputs.only("--cases belong to one prompt, not to several")?;
        let reads_stdin = source.is_stdin() || args.choice.candidate.iter().any(|path| path.as_os_str() == "-");
        ensure!(!(reads_stdin && cases.as_os_str() == "-"), Source::STDIN_TWICE);
        let prompt = prompts::one(source, inputs.charset, &resolver)?;
        let (charset, json, quiet) = (inputs.charset, args.format.json, args.quiet);
        let run = tested::Run { args: &args.testing, compiler: &compiler, resolver: &resolver, charset, json, quiet };
        return run.start(&prompt, &supplied, cases);
    }
    if !args.format.json {
        inputs.only("several prompts need --json")?;
    }
    let results = Batch::new(inputs, &resolver)?
        .run_in_parallel(|prompt| compiler.compile(&prompt.text, &supplied, &prompt.settings));
    if args.format.json {
        results.print_json()?;
    } else if let Some((prompt, compiled)) = results.successes().next() {
        if !args.quiet {
            output::tell(report::before_prompt(compiled, ""));
        }
        print_version(prompt, &compiled.compilation.prompt)?;
        if !args.quiet {
            output::tell(report::after_prompt(&compiled.compilation));
        }
    }
    Ok(results.status())
}

fn read_candidates(paths: &[PathBuf], inputs: &Inputs, resolver: &Resolver) -> Result<Vec<String>> {
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let prompt = inputs.only("--candidate is a version of one prompt, not of several")?;
    let sources: Vec<Source> = paths.iter().cloned().map(Source::from_path).collect();
    ensure!(sources.iter().chain([prompt]).filter(|source| source.is_stdin()).count() < 2, Source::STDIN_TWICE);
    sources.iter().map(|source| Ok(prompts::one(source, inputs.charset, resolver)?.text.to_string())).collect()
}

fn options(choice: &ChoiceArgs, usage: &UsageArgs) -> CompileOptions {
    let mut options = CompileOptions::default();
    options.destination = choice.destination;
    options.stage = choice.stage;
    options.answer_language.clone_from(&choice.answer_language);
    options.use_candidate.clone_from(&choice.use_candidate);
    options.accept_unverified = choice.accept_unverified;
    options.reuse = usage.reuse;
    options.expected_output = usage.expected_output;
    options.optimizer_tokens = usage.optimizer_tokens;
    options
}
