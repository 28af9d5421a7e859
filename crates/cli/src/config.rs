//! Finds and parses configuration files.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use prompthone_core::internal::hide_secrets;
use prompthone_core::{Language, Rule, Severity};
use prompthone_router::{ModelConfig, ProviderConfig};
use prompthone_tokens::{Counter, Encoding};
use serde::{Deserialize, Deserializer, de};

use crate::encoding::{self, Charset, lookalikes};
use crate::files::globs::{Glob, Globs};
use crate::files::{folders, read, walk};

pub(crate) const BEST_SCORE: u8 = 100;
const PROJECT_FILE: &str = "hone.toml";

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

/// What one file, or the command line, has to say. Whatever it leaves out comes from the layer below.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Layer {
    pub(crate) select: Option<Vec<Rule>>,
    pub(crate) ignore: Vec<Rule>,
    pub(crate) severity: BTreeMap<Rule, Severity>,
    #[serde(deserialize_with = "rules_by_glob")]
    pub(crate) per_file_ignores: Vec<(Globs, Vec<Rule>)>,
    pub(crate) include: Globs,
    pub(crate) exclude: Globs,
    pub(crate) force_exclude: Option<bool>,
    #[serde(deserialize_with = "charset_by_label")]
    pub(crate) input_encoding: Option<Charset>,
    pub(crate) language: Option<Language>,
    pub(crate) unsafe_fixes: Option<bool>,
    pub(crate) strict: Option<bool>,
    pub(crate) fail_on: Option<Severity>,
    pub(crate) max_tokens: Option<usize>,
    #[serde(deserialize_with = "score")]
    pub(crate) min_score: Option<u8>,
    #[serde(deserialize_with = "encoding_by_name")]
    pub(crate) encoding: Option<Counter>,
    #[serde(deserialize_with = "model_by_name")]
    pub(crate) model: Option<Counter>,
    pub(crate) providers: BTreeMap<String, ProviderConfig>,
    pub(crate) models: Vec<ModelConfig>,
    pub(crate) deadline_ms: Option<NonZeroU32>,
    /// Where its globs start; `None` for the current folder.
    #[serde(skip)]
    pub(crate) root: Option<PathBuf>,
}

impl ConfigArgs {
    pub(crate) fn isolated() -> Self {
        Self { config: None, isolated: true }
    }

    /// Where the user's file is, or would be.
    pub(crate) fn user_file(&self) -> Option<PathBuf> {
        if self.isolated { None } else { folders::config().map(|folder| folder.join("config.toml")) }
    }

    /// The project's file for the current folder.
    pub(crate) fn project_file(&self) -> Option<PathBuf> {
        let nearest = || Path::new(".").canonicalize().ok()?.ancestors().find_map(project_file_in);
        if self.isolated { None } else { self.config.clone().or_else(nearest) }
    }

    pub(crate) fn user_layer(&self) -> Result<Layer> {
        self.user_file().filter(|path| path.exists()).map_or_else(|| Ok(Layer::default()), |path| load(&path))
    }

    pub(crate) fn project_layer(&self) -> Result<Layer> {
        self.project_file().map_or_else(|| Ok(Layer::default()), |path| load_project(&path))
    }
}

/// The project's layer for each folder. Every file is read, and its globs are compiled, once.
pub(crate) struct Projects<'a> {
    config: &'a ConfigArgs,
    by_folder: Mutex<HashMap<PathBuf, Arc<Layer>>>,
}

impl<'a> Projects<'a> {
    pub(crate) fn new(config: &'a ConfigArgs) -> Self {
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
                break Arc::new(load_project(&path)?);
            }
        };
        by_folder.extend(passed.into_iter().map(|step| (step.to_owned(), Arc::clone(&layer))));
        Ok(layer)
    }
}

fn project_file_in(folder: &Path) -> Option<PathBuf> {
    Some(folder.join(PROJECT_FILE)).filter(|path| path.is_file())
}

fn load_project(path: &Path) -> Result<Layer> {
    let layer = load(path)?;
    ensure!(
        layer.providers.is_empty() && layer.models.is_empty() && layer.deadline_ms.is_none(),
        "{}: `providers`, `models` and `deadline-ms` belong in your own config.toml, so that a project cannot \
         redirect prompts or keys; `hone doctor` shows where that is",
        path.display()
    );
    Ok(Layer { root: walk::real_place(path).and_then(|path| path.parent().map(Path::to_owned)), ..layer })
}

fn load(path: &Path) -> Result<Layer> {
    let parse = || {
        let layer = parse_leniently(read::file(path)?)?;
        ensure!(layer.encoding.is_none() || layer.model.is_none(), "set `encoding` or `model`, not both");
        Ok(layer)
    };
    parse().with_context(|| path.display().to_string())
}

/// Where a line does not parse, its non-breaking spaces and curly quotes are taken for plain ones.
fn parse_leniently(mut text: String) -> Result<Layer> {
    // Each mended line costs a pass over the file.
    const MAX_MENDED_LINES: usize = 200;
    let mut mended_lines = 0;
    loop {
        let error = match toml::from_str(&text) {
            Ok(layer) => return Ok(layer),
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

fn model_by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Counter>, D::Error> {
    Counter::for_model(&String::deserialize(deserializer)?)
        .map(Some)
        .map_err(|error| de::Error::custom(format_args!("{error}; set `encoding` instead")))
}
