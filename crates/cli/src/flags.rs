//! The flags that several commands share, and the settings that they stand for.

use std::path::PathBuf;

use anyhow::Result;
use prompthone_core::{Language, Rule};
use prompthone_lab::ModelTables;
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::counting::CounterChoice;
use prompthone_project::encoding::{Charset, by_label};
use prompthone_tokens::Encoding;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Configuration")]
pub(crate) struct ConfigArgs {
    /// Use this file in place of the nearest hone.toml
    #[arg(long, global = true, value_name = "PATH")]
    config: Option<PathBuf>,
    /// Ignore every configuration file
    #[arg(long, global = true, conflicts_with = "config")]
    isolated: bool,
}

impl From<ConfigArgs> for ConfigFiles {
    fn from(args: ConfigArgs) -> Self {
        Self::new::<ModelTables>(args.config, args.isolated)
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct InputEncodingArgs {
    /// Read files and standard input in this encoding, such as `windows-1254` [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = by_label, help_heading = "Input")]
    pub(crate) input_encoding: Option<Charset>,
}

#[derive(clap::Args)]
pub(crate) struct LanguageArgs {
    /// The prompt's language, `en` or `tr` [default: decided for each sentence]
    #[arg(long)]
    language: Option<Language>,
}

impl LanguageArgs {
    pub(crate) fn into_layer(self) -> Layer {
        Layer { language: self.language, ..Layer::default() }
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct StrictArgs {
    /// Flag every pronoun and vague word, even one that is explained, and every point of style in an instruction file
    #[arg(long)]
    pub(crate) strict: bool,
}

impl StrictArgs {
    pub(crate) fn over(self, layer: Layer) -> Layer {
        Layer { strict: self.strict.then_some(true), ..layer }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct UnsafeFixArgs {
    /// Also apply the fixes that can shift the meaning
    #[arg(long, overrides_with = "no_unsafe_fixes")]
    unsafe_fixes: bool,
    /// Apply only safe fixes, whatever the configuration says
    #[arg(long)]
    no_unsafe_fixes: bool,
}

impl UnsafeFixArgs {
    pub(crate) fn over(self, layer: Layer) -> Layer {
        Layer { unsafe_fixes: (self.unsafe_fixes || self.no_unsafe_fixes).then_some(self.unsafe_fixes), ..layer }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleArgs {
    /// Run only these rules (comma-separated; `hone rule` lists them)
    #[arg(long, value_delimiter = ',', value_name = "RULES")]
    select: Option<Vec<Rule>>,
    /// Skip these rules (comma-separated)
    #[arg(long, value_delimiter = ',', value_name = "RULES")]
    ignore: Vec<Rule>,
    #[command(flatten)]
    language: LanguageArgs,
}

impl RuleArgs {
    pub(crate) fn into_layer(self) -> Layer {
        Layer { select: self.select, ignore: self.ignore, ..self.language.into_layer() }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Counting")]
#[group(multiple = false)]
pub(crate) struct CountingArgs {
    /// Count in this encoding, `o200k_base` or `cl100k_base` [default: o200k_base]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Count as this model does; one without a public tokenizer gets a labelled estimate
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Count with an open model's tokenizer.json
    #[arg(long, value_name = "PATH")]
    tokenizer: Option<PathBuf>,
}

impl CountingArgs {
    pub(crate) fn into_layer(self) -> Result<Layer> {
        let choice = self.encoding.map(CounterChoice::Encoding).or(self.tokenizer.map(CounterChoice::Tokenizer));
        Ok(Layer { encoding: choice.map(CounterChoice::load).transpose()?, model: self.model, ..Layer::default() })
    }
}
