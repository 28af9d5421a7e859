//! Finds and parses configuration files.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use prompthone_core::internal::hide_secrets;
use prompthone_core::{Language, Rule, Severity};
use prompthone_tokens::{Counter, Encoding};
use serde::de::{self, DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};

use crate::encoding::{self, Charset, lookalikes};
use crate::files::globs::{Glob, Globs};
use crate::files::{folders, read, walk};
use crate::prices::Prices;

pub const BEST_SCORE: u8 = 100;
const PROJECT_FILE: &str = "hone.toml";

/// The configuration files that a run may read.
pub struct ConfigFiles {
    /// Stands in for the nearest project file.
    config: Option<PathBuf>,
    isolated: bool,
    check_models: CheckModels,
}

/// Finds the faults in a file's tables about models, whose types this crate does not know.
type CheckModels = fn(&str) -> Result<(), toml::de::Error>;

/// What one file, or the command line, has to say. Whatever it leaves out comes from the layer below.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Layer {
    pub select: Option<Vec<Rule>>,
    pub ignore: Vec<Rule>,
    pub severity: BTreeMap<Rule, Severity>,
    #[serde(deserialize_with = "rules_by_glob")]
    pub per_file_ignores: Vec<(Globs, Vec<Rule>)>,
    pub include: Globs,
    pub exclude: Globs,
    pub force_exclude: Option<bool>,
    #[serde(deserialize_with = "charset_by_label")]
    pub input_encoding: Option<Charset>,
    pub language: Option<Language>,
    pub unsafe_fixes: Option<bool>,
    pub strict: Option<bool>,
    pub fail_on: Option<Severity>,
    pub max_tokens: Option<usize>,
    pub max_context_tokens: Option<usize>,
    #[serde(deserialize_with = "score")]
    pub min_score: Option<u8>,
    #[serde(deserialize_with = "encoding_by_name")]
    pub encoding: Option<Counter>,
    pub model: Option<String>,
    pub prices: Prices,
    pub providers: BTreeMap<String, IgnoredAny>,
    pub models: Vec<IgnoredAny>,
    pub deadline_ms: Option<IgnoredAny>,
    /// From `--field`.
    #[serde(skip)]
    pub field: Option<String>,
    /// Where its globs start; `None` for the current folder.
    #[serde(skip)]
    pub root: Option<PathBuf>,
    /// The file as it was parsed.
    #[serde(skip)]
    pub text: String,
}

impl Layer {
    /// Reads `providers`, `models` and `deadline-ms` into the caller's type, which must pass over the other keys.
    pub fn model_tables<M: DeserializeOwned>(&self) -> Result<M> {
        Ok(toml::from_str(&self.text)?)
    }

    fn has_model_tables(&self) -> bool {
        !self.providers.is_empty() || !self.models.is_empty() || self.deadline_ms.is_some()
    }
}

impl ConfigFiles {
    /// `M` is the type for [`Layer::model_tables`]. A file that does not fit it is refused by every command.
    pub fn new<M: DeserializeOwned>(config: Option<PathBuf>, isolated: bool) -> Self {
        Self { config, isolated, check_models: |text| toml::from_str::<M>(text).map(drop) }
    }

    /// No files at all.
    pub fn isolated(&self) -> Self {
        Self { config: None, isolated: true, ..*self }
    }

    /// The same files, wherever the current folder is later.
    pub fn with_absolute_path(&self) -> Result<Self> {
        Ok(Self { config: self.config.as_deref().map(std::path::absolute).transpose()?, ..*self })
    }

    /// Where the user's file is, or would be.
    pub fn user_file(&self) -> Option<PathBuf> {
        if self.isolated { None } else { folders::config().map(|folder| folder.join("config.toml")) }
    }

    /// The project's file for the current folder.
    pub fn project_file(&self) -> Option<PathBuf> {
        let nearest = || Path::new(".").canonicalize().ok()?.ancestors().find_map(project_file_in);
        if self.isolated { None } else { self.config.clone().or_else(nearest) }
    }

    pub fn user_layer(&self) -> Result<Layer> {
        self.user_file()
            .filter(|path| path.exists())
            .map_or_else(|| Ok(Layer::default()), |path| load(&path, self.check_models))
    }

    pub fn project_layer(&self) -> Result<Layer> {
        self.project_file().map_or_else(|| Ok(Layer::default()), |path| load_project(&path, self.check_models))
    }
}

/// The project's layer for each folder. Every file is read, and its globs are compiled, once.
pub struct Projects<'a> {
    config: &'a ConfigFiles,
    by_folder: Mutex<HashMap<PathBuf, Arc<Layer>>>,
}

impl<'a> Projects<'a> {
    pub fn new(config: &'a ConfigFiles) -> Self {
        Self { config, by_folder: Mutex::default() }
    }

    /// `folder` is absolute, with its symlinks resolved.
    pub(crate) fn layer_in(&self, folder: &Path) -> Result<Arc<Layer>> {
        let is_chosen = self.config.isolated || self.config.config.is_some();
        let folder = if is_chosen { Path::new("") } else { folder };
        let mut by_folder = self.by_folder.lock().unwrap_or_else(PoisonError::into_inner);
        let mut passed = Vec::new();
        let mut steps = folder.ancestors();
        let layer = loop {
            let Some(step) = steps.next() else { break Arc::default() };
            if let Some(known) = by_folder.get(step) {
                break Arc::clone(known);
            }
            passed.push(step);
            if is_chosen {
                break Arc::new(self.config.project_layer()?);
            }
            if let Some(path) = project_file_in(step) {
                break Arc::new(load_project(&path, self.config.check_models)?);
            }
        };
        by_folder.extend(passed.into_iter().map(|step| (step.to_owned(), Arc::clone(&layer))));
        Ok(layer)
    }
}

fn project_file_in(folder: &Path) -> Option<PathBuf> {
    Some(folder.join(PROJECT_FILE)).filter(|path| path.is_file())
}

fn load_project(path: &Path, check_models: CheckModels) -> Result<Layer> {
    let layer = load(path, check_models)?;
    ensure!(
        !layer.has_model_tables(),
        "{}: `providers`, `models` and `deadline-ms` belong in your own config.toml, so that a project cannot \
         redirect prompts or keys; `hone doctor` shows where that is",
        path.display()
    );
    Ok(Layer { root: walk::real_place(path).and_then(|path| path.parent().map(Path::to_owned)), ..layer })
}

fn load(path: &Path, check_models: CheckModels) -> Result<Layer> {
    let parse = || {
        let layer = parse_leniently(read::file(path)?, check_models)?;
        ensure!(layer.encoding.is_none() || layer.model.is_none(), "set `encoding` or `model`, not both");
        Ok(layer)
    };
    parse().with_context(|| path.display().to_string())
}

/// Where a line does not parse, its non-breaking spaces and curly quotes are taken for plain ones.
fn parse_leniently(mut text: String, check_models: CheckModels) -> Result<Layer> {
    // Each mended line costs a pass over the file.
    const MAX_MENDED_LINES: usize = 200;
    let mut mended_lines = 0;
    loop {
        let error = match parse(&text, check_models) {
            Ok(layer) => return Ok(Layer { text, ..layer }),
            Err(error) => error,
        };
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let plain: String = line.chars().map(lookalikes::plain).collect();
        if plain == line || mended_lines == MAX_MENDED_LINES {
            return Err(describe(&error, &text));
        }
        text.replace_range(start..start + line.len(), &plain);
        mended_lines += 1;
    }
}

fn parse(text: &str, check_models: CheckModels) -> Result<Layer, toml::de::Error> {
    let layer: Layer = toml::from_str(text)?;
    if layer.model.as_ref().is_some_and(|name| layer.prices.model(name).is_err()) {
        toml::from_str::<KnownModel>(text)?;
    }
    if layer.has_model_tables() {
        check_models(text)?;
    }
    Ok(layer)
}

/// Shows the line at fault, unless someone may have pasted a key into it, or it would fill the screen.
fn describe(error: &toml::de::Error, text: &str) -> anyhow::Error {
    const MAX_SHOWN_BYTES: usize = 400;
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let index = before.matches('\n').count();
    let line = text.lines().nth(index).unwrap_or_default().to_lowercase().replace(' ', "");
    if ["key=", "key_env=", "token="].iter().any(|name| line.contains(name)) {
        anyhow!("line {} (not shown, as it may hold a key): {}", index + 1, error.message())
    } else if line.len() > MAX_SHOWN_BYTES {
        anyhow!("line {} (too long to show): {}", index + 1, error.message())
    } else {
        anyhow!("{}", hide_secrets(&error.to_string()))
    }
}

fn rules_by_glob<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(Globs, Vec<Rule>)>, D::Error> {
    let compile = |(glob, rules)| Ok((Globs::try_from(vec![glob]).map_err(de::Error::custom)?, rules));
    BTreeMap::<Glob, Vec<Rule>>::deserialize(deserializer)?.into_iter().map(compile).collect()
}

fn score<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u8>, D::Error> {
    let score = u8::try_from(i64::deserialize(deserializer)?).ok().filter(|&score| score <= BEST_SCORE);
    score.map(Some).ok_or_else(|| de::Error::custom(format_args!("a score is from 0 to {BEST_SCORE}")))
}

// Names are looked up while parsing, so that the error for a wrong one shows its line.
fn encoding_by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Counter>, D::Error> {
    let encoding: Encoding = String::deserialize(deserializer)?.parse().map_err(de::Error::custom)?;
    Ok(Some(encoding.into()))
}

fn charset_by_label<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Charset>, D::Error> {
    encoding::by_label(&String::deserialize(deserializer)?).map(Some).map_err(de::Error::custom)
}

/// Refuses a `model` that the file gives no price for, with an error that shows its line.
#[derive(Deserialize)]
struct KnownModel {
    #[serde(rename = "model", deserialize_with = "model_by_name")]
    _counter: Counter,
}

fn model_by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Counter, D::Error> {
    Counter::for_model(&String::deserialize(deserializer)?)
        .map_err(|error| de::Error::custom(format_args!("{error}; set `encoding` instead")))
}
