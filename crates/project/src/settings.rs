//! Merges flags and configuration files into the settings for one prompt.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use prompthone_core::{
    EnhanceOptions, Finding, Fix, GradeOptions, Language, Options, PathFinder, Refinement, Report, Rule, RuleSet,
    Safety, Severity, VerifyOptions,
};
use prompthone_tokens::Counter;

use crate::config::{ConfigFiles, Layer, Projects};
use crate::counting::{Lent, unknown_model};
use crate::encoding::Charset;
use crate::files::locator::Locator;
use crate::files::{conventions, walk};
use crate::prices::{Model, Prices};

/// The layers that hold for a whole run. The project's layer depends on where each prompt is.
pub struct Resolver<'a> {
    pub user: Layer,
    projects: Projects<'a>,
    flags: Layer,
    here: PathBuf,
}

impl<'a> Resolver<'a> {
    pub fn new(config: &'a ConfigFiles, flags: Layer) -> Result<Self> {
        let here = Path::new(".").canonicalize().unwrap_or_default();
        Ok(Self { user: config.user_layer()?, projects: Projects::new(config), flags, here })
    }

    /// The current folder, with its symlinks resolved.
    pub fn here(&self) -> &Path {
        &self.here
    }

    /// `folder` is absolute, with its symlinks resolved.
    pub(crate) fn layers_in(&self, folder: &Path) -> Result<Layers<'_>> {
        Ok(Layers { resolver: self, project: self.projects.layer_in(folder)? })
    }

    pub fn settings_for(&self, prompt_file: Option<&Path>) -> Result<Settings> {
        self.settings(prompt_file, &self.here)
    }

    /// `folder` is absolute, with its symlinks resolved.
    pub fn settings_in(&self, folder: &Path) -> Result<Settings> {
        self.settings(None, folder)
    }

    fn settings(&self, prompt_file: Option<&Path>, otherwise: &Path) -> Result<Settings> {
        let mut settings = Settings {
            rules: RuleSet::default(),
            severities: BTreeMap::new(),
            charset: encoding_rs::UTF_8,
            language: None,
            unsafe_fixes: false,
            strict: false,
            instruction_file: prompt_file.is_some_and(conventions::is_instruction_file),
            is_piece: false,
            field: None,
            skims: false,
            reads_files: true,
            fail_on: Severity::Error,
            max_tokens: None,
            max_context_tokens: None,
            has_selection: false,
            is_measured: true,
            min_score: None,
            counter: Counter::default(),
            model: None,
            prices: Prices::default(),
        };
        let file = prompt_file.and_then(walk::real_place);
        let layers = self.layers_in(file.as_deref().and_then(Path::parent).unwrap_or(otherwise))?;
        for (layer, _) in layers.with_roots() {
            settings.apply(layer).map_err(unknown_model)?;
        }
        // Last, so that `--select` does not bring a rule back to a file that is excused from it.
        for (layer, root) in layers.with_roots() {
            for (glob, rules) in &layer.per_file_ignores {
                if file.as_ref().is_some_and(|file| glob.picks(root, file)) {
                    settings.ignore(rules);
                }
            }
        }
        Ok(settings)
    }
}

/// The layers that hold in one folder.
pub struct Layers<'a> {
    resolver: &'a Resolver<'a>,
    project: Arc<Layer>,
}

impl Layers<'_> {
    /// From the lowest to the highest, each with the folder that its globs start from.
    pub(crate) fn with_roots(&self) -> [(&Layer, &Path); 3] {
        let Resolver { user, flags, here, .. } = self.resolver;
        [user, &self.project, flags].map(|layer| (layer, layer.root.as_deref().unwrap_or(here)))
    }
}

#[derive(Clone)]
pub struct Settings {
    pub rules: RuleSet,
    severities: BTreeMap<Rule, Severity>,
    pub charset: Charset,
    pub language: Option<Language>,
    pub unsafe_fixes: bool,
    pub strict: bool,
    instruction_file: bool,
    /// The prompt is a string, which a program may well join to others.
    is_piece: bool,
    /// The key or column that holds the prompts of a data file.
    pub field: Option<String>,
    /// Whether a program is parsed only where a quick look finds a sign of a prompt.
    pub skims: bool,
    reads_files: bool,
    pub fail_on: Severity,
    pub max_tokens: Option<usize>,
    pub(crate) max_context_tokens: Option<usize>,
    /// The rules were chosen by name.
    has_selection: bool,
    /// Whether a check's tokens and score will be shown. If not, they are worked out only for a gate, and are else zero.
    pub is_measured: bool,
    pub min_score: Option<u8>,
    pub counter: Counter,
    /// The model that `counter` counts for, if one was named.
    pub model: Option<Model>,
    prices: Prices,
}

impl Settings {
    /// Fails if the layer names a model that has neither a known tokenizer nor a configured price.
    pub fn apply(&mut self, layer: &Layer) -> Result<(), prompthone_tokens::Error> {
        if let Some(selected) = &layer.select {
            (self.rules, self.has_selection) = (selected.iter().copied().collect(), true);
        }
        self.ignore(&layer.ignore);
        self.severities.extend(&layer.severity);
        self.charset = layer.input_encoding.unwrap_or(self.charset);
        self.field = layer.field.clone().or(self.field.take());
        self.language = layer.language.or(self.language);
        self.unsafe_fixes = layer.unsafe_fixes.unwrap_or(self.unsafe_fixes);
        self.strict = layer.strict.unwrap_or(self.strict);
        self.fail_on = layer.fail_on.unwrap_or(self.fail_on);
        self.max_tokens = layer.max_tokens.or(self.max_tokens);
        self.max_context_tokens = layer.max_context_tokens.or(self.max_context_tokens);
        self.min_score = layer.min_score.or(self.min_score);
        self.prices.extend(&layer.prices);
        // An earlier layer's model is looked up again, since this layer may price it.
        let earlier = self.model.take().map(|model| model.name);
        if let Some(counter) = &layer.encoding {
            self.counter = counter.clone();
        } else if let Some(name) = layer.model.as_ref().or(earlier.as_ref()) {
            self.counter = self.model.insert(self.prices.model(name)?).counter.clone();
        }
        Ok(())
    }

    /// The counter and the price of a model that a flag names, whichever model these settings count for.
    pub fn model_named(&self, name: &str) -> Result<Model> {
        self.prices.model(name).map_err(unknown_model)
    }

    fn ignore(&mut self, ignored: &[Rule]) {
        self.rules = ignored.iter().fold(self.rules, |rules, &rule| rules.without(rule));
    }

    /// Gives the finding the severity that the configuration sets for its rule.
    pub fn grade(&self, finding: &mut Finding) {
        finding.severity = self.severities.get(&finding.rule).copied().unwrap_or(finding.severity);
    }

    pub fn is_instruction_file(&self) -> bool {
        self.instruction_file
    }

    /// For a file that instructions import. It is read by people too, so its style is neither judged nor fixed.
    pub fn for_import(mut self) -> Self {
        self.rules = Rule::ALL.iter().copied().filter(|&rule| self.rules.contains(rule) && !is_style(rule)).collect();
        Self { instruction_file: true, ..self }
    }

    /// For a string in code or data. Unless it `is_authored`, it holds a user's words, whose style is their own.
    pub(crate) fn for_string(&self, disabled: &[Rule], is_authored: bool) -> Self {
        let runs = |rule: &Rule| {
            // The paths in such a prompt are those of whoever runs the program.
            let is_foreign = *rule == Rule::MissingPath && !self.is_named(*rule);
            self.rules.contains(*rule) && !disabled.contains(rule) && !is_foreign && (is_authored || !is_style(*rule))
        };
        let rules = Rule::ALL.iter().copied().filter(runs).collect();
        Self { rules, is_piece: self.field.is_none(), ..self.clone() }
    }

    /// Whether `check` reports the rule. In an instruction file it gives style advice only when asked, and in a string
    /// only that which holds for a piece of a prompt.
    pub fn reports(&self, rule: Rule) -> bool {
        let is_quiet = (self.instruction_file && is_style(rule)) || (self.is_piece && needs_whole_prompt(rule));
        self.rules.contains(rule) && (self.is_asked(rule) || !is_quiet)
    }

    /// Advice on a string is worth a report only if `--fix` can carry it out.
    pub(crate) fn shows(&self, finding: &Finding) -> bool {
        let is_fixed = |fix: &Fix| fix.safety == Safety::Safe || (self.unsafe_fixes && fix.safety == Safety::Unsafe);
        // Pieces of a program, such as samples for two frameworks, are often alike on purpose.
        let is_advice = is_style(finding.rule) || (finding.rule == Rule::DuplicateBlock && finding.fixes.is_empty());
        !self.is_piece || !is_advice || self.is_asked(finding.rule) || finding.fixes.iter().any(is_fixed)
    }

    fn is_asked(&self, rule: Rule) -> bool {
        self.strict || self.fail_on == Severity::Advice || self.is_named(rule)
    }

    fn is_named(&self, rule: Rule) -> bool {
        self.has_selection || self.severities.contains_key(&rule)
    }

    /// Without the rules that would shape a piece as if it were a whole prompt.
    pub fn for_rewriting(&self) -> Self {
        let runs = |rule: &Rule| !self.is_piece || !needs_whole_prompt(*rule) || self.is_asked(*rule);
        Self {
            rules: Rule::ALL.iter().copied().filter(|rule| self.rules.contains(*rule) && runs(rule)).collect(),
            ..self.clone()
        }
    }

    /// With only the rules that `check` reports, since it fixes nothing that it would not show.
    pub(crate) fn as_reported(&self) -> Self {
        Self { rules: self.reported(), ..self.clone() }
    }

    fn reported(&self) -> RuleSet {
        Rule::ALL.iter().copied().filter(|&rule| self.reports(rule)).collect()
    }

    /// `found` is what the rules that need a repository have found.
    pub(crate) fn check(&self, prompt: &str, finder: Option<&dyn PathFinder>, found: Vec<Finding>) -> Report {
        let mut report = self.run(prompt, |prompt, options| {
            let mut options = options.clone();
            options.rules = self.reported();
            options.path_finder = finder.filter(|_| self.reads_files);
            prompthone_core::internal::check_with(prompt, &options, found, self.is_measured || self.min_score.is_some())
        });
        report.findings.iter_mut().for_each(|finding| self.grade(finding));
        report
    }

    pub fn refine(&self, prompt: &str) -> Refinement {
        self.refine_with(prompt, prompthone_core::refine)
    }

    pub fn refine_with(&self, prompt: &str, engine: impl FnOnce(&str, &Options) -> Refinement) -> Refinement {
        let mut refinement = self.run(prompt, engine);
        refinement.suggestions.iter_mut().for_each(|finding| self.grade(finding));
        refinement
    }

    pub fn lenient(self) -> Self {
        Self { strict: false, ..self }
    }

    /// For prompts that come from elsewhere, and must learn nothing of the files here.
    pub fn without_files(self) -> Self {
        Self { reads_files: false, ..self }
    }

    pub fn enhance_options(&self, answers: &BTreeMap<String, String>) -> EnhanceOptions {
        let mut options = EnhanceOptions::default();
        options.language = self.language;
        options.answers.clone_from(answers);
        options
    }

    pub fn grade_options(&self) -> GradeOptions {
        let mut options = GradeOptions::default();
        options.language = self.language;
        options
    }

    pub fn verify_options(&self) -> VerifyOptions {
        let mut options = VerifyOptions::default();
        options.language = self.language;
        options
    }

    /// Calls one of the engine's entry points on `prompt` with these settings.
    pub fn run<T>(&self, prompt: &str, engine: impl FnOnce(&str, &Options) -> T) -> T {
        let (locator, counter) = (Locator { prompt }, Lent(&self.counter));
        let mut options = Options::default();
        options.rules = self.rules;
        options.language = self.language;
        options.unsafe_fixes = self.unsafe_fixes;
        options.strict = self.strict;
        options.instruction_file = self.instruction_file;
        options.code_locator = self.reads_files.then_some(&locator);
        options.token_counter = Some(&counter);
        engine(prompt, &options)
    }
}

/// A vague word holds up one request. In standing instructions it is only a manner of writing.
fn is_style(rule: Rule) -> bool {
    rule.severity() == Severity::Advice
        || matches!(rule, Rule::AmbiguousPronoun | Rule::VagueReferent | Rule::BareImperative)
}

/// What one piece lacks or leaves vague, another may supply.
fn needs_whole_prompt(rule: Rule) -> bool {
    is_style(rule) && !matches!(rule, Rule::Filler | Rule::ScatteredNegatives)
}
