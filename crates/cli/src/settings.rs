//! Merges flags and configuration files into the settings for one prompt.

use std::path::{Path, PathBuf};

use anyhow::Result;
use prompthone_core::{Language, Options, Rule, RuleSet, Severity, VerifyOptions};
use prompthone_tokens::{Counter, Encoding};

use crate::config::{ConfigArgs, Layer};
use crate::counting::CounterChoice;
use crate::files::conventions;
use crate::files::locator::Locator;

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
    /// Flag every pronoun and vague word, even where the prompt says what it stands for
    #[arg(long)]
    pub(crate) strict: bool,
}

impl StrictArgs {
    pub(crate) fn over(self, layer: Layer) -> Layer {
        Layer { strict: self.strict.then_some(true), ..layer }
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
        let choice = self.model.map(CounterChoice::Model).or(self.tokenizer.map(CounterChoice::Tokenizer));
        let model = choice.map(CounterChoice::load).transpose()?;
        Ok(Layer { encoding: self.encoding.map(Counter::from), model, ..Layer::default() })
    }
}

/// The layers that hold for a whole run. The project's layer depends on where each prompt is.
pub(crate) struct Resolver<'a> {
    config: &'a ConfigArgs,
    pub(crate) user: Layer,
    flags: Layer,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(config: &'a ConfigArgs, flags: Layer) -> Result<Self> {
        Ok(Self { config, user: config.user_layer()?, flags })
    }

    pub(crate) fn settings_for(&self, prompt_file: Option<&Path>) -> Result<Settings> {
        let mut settings = Settings {
            rules: RuleSet::default(),
            language: None,
            unsafe_fixes: false,
            strict: false,
            instruction_file: prompt_file.is_some_and(conventions::is_instruction_file),
            reads_files: true,
            fail_on: Severity::Error,
            counter: Counter::default(),
        };
        for layer in [&self.user, &self.config.project_layer(prompt_file)?, &self.flags] {
            settings.apply(layer);
        }
        Ok(settings)
    }
}

#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) rules: RuleSet,
    pub(crate) language: Option<Language>,
    unsafe_fixes: bool,
    pub(crate) strict: bool,
    instruction_file: bool,
    reads_files: bool,
    pub(crate) fail_on: Severity,
    pub(crate) counter: Counter,
}

impl Settings {
    pub(crate) fn apply(&mut self, layer: &Layer) {
        if let Some(selected) = &layer.select {
            self.rules = selected.iter().copied().collect();
        }
        self.rules = layer.ignore.iter().fold(self.rules, |rules, &rule| rules.without(rule));
        self.language = layer.language.or(self.language);
        self.unsafe_fixes = layer.unsafe_fixes.unwrap_or(self.unsafe_fixes);
        self.strict = layer.strict.unwrap_or(self.strict);
        self.fail_on = layer.fail_on.unwrap_or(self.fail_on);
        if let Some(counter) = layer.encoding.as_ref().or(layer.model.as_ref()) {
            self.counter = counter.clone();
        }
    }

    pub(crate) fn lenient(self) -> Self {
        Self { strict: false, ..self }
    }

    /// For prompts that come from elsewhere, and must learn nothing of the files here.
    pub(crate) fn without_files(self) -> Self {
        Self { reads_files: false, ..self }
    }

    pub(crate) fn verify_options(&self) -> VerifyOptions {
        let mut options = VerifyOptions::default();
        options.language = self.language;
        options
    }

    /// Calls one of the engine's entry points on `prompt` with these settings.
    pub(crate) fn run<T>(&self, prompt: &str, engine: impl FnOnce(&str, &Options) -> T) -> T {
        let locator = Locator { prompt };
        let mut options = Options::default();
        options.rules = self.rules;
        options.language = self.language;
        options.unsafe_fixes = self.unsafe_fixes;
        options.strict = self.strict;
        options.instruction_file = self.instruction_file;
        options.code_locator = self.reads_files.then_some(&locator);
        engine(prompt, &options)
    }
}
