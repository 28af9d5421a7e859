//! Finds and parses configuration files.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use prompthone_core::{Language, Rule, Severity};
use prompthone_router::{ModelConfig, ProviderConfig};
use prompthone_tokens::{Counter, Encoding};
use serde::{Deserialize, Deserializer, de};

use crate::files::{folders, read};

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
    pub(crate) language: Option<Language>,
    pub(crate) unsafe_fixes: Option<bool>,
    pub(crate) strict: Option<bool>,
    pub(crate) fail_on: Option<Severity>,
    #[serde(deserialize_with = "encoding_by_name")]
    pub(crate) encoding: Option<Counter>,
    #[serde(deserialize_with = "model_by_name")]
    pub(crate) model: Option<Counter>,
    pub(crate) providers: BTreeMap<String, ProviderConfig>,
    pub(crate) models: Vec<ModelConfig>,
    pub(crate) deadline_ms: Option<NonZeroU32>,
}

impl ConfigArgs {
    pub(crate) fn isolated() -> Self {
        Self { config: None, isolated: true }
    }

    /// Where the user's file is, or would be.
    pub(crate) fn user_file(&self) -> Option<PathBuf> {
        if self.isolated { None } else { folders::config().map(|folder| folder.join("config.toml")) }
    }

    /// The file of the project that holds `prompt_file`, or the current folder if there is no file.
    pub(crate) fn project_file(&self, prompt_file: Option<&Path>) -> Option<PathBuf> {
        if self.isolated { None } else { self.config.clone().or_else(|| nearest(prompt_file)) }
    }

    pub(crate) fn user_layer(&self) -> Result<Layer> {
        self.user_file().filter(|path| path.exists()).map_or_else(|| Ok(Layer::default()), |path| load(&path))
    }

    pub(crate) fn project_layer(&self, prompt_file: Option<&Path>) -> Result<Layer> {
        let Some(path) = self.project_file(prompt_file) else { return Ok(Layer::default()) };
        let layer = load(&path)?;
        ensure!(
            layer.providers.is_empty() && layer.models.is_empty() && layer.deadline_ms.is_none(),
            "{}: `providers`, `models` and `deadline-ms` belong in your own config.toml, so that a project cannot \
             redirect prompts or keys; `hone doctor` shows where that is",
            path.display()
        );
        Ok(layer)
    }
}

fn nearest(prompt_file: Option<&Path>) -> Option<PathBuf> {
    // A shell's `<(...)` has a path but is no file, and belongs to the current folder like any other pipe.
    let folder = prompt_file.filter(|path| path.is_file()).and_then(Path::parent);
    let start = Path::new(".").join(folder.unwrap_or(Path::new(""))).canonicalize().ok()?;
    start.ancestors().map(|folder| folder.join("hone.toml")).find(|path| path.is_file())
}

fn load(path: &Path) -> Result<Layer> {
    let parse = || {
        let text = read::file(path)?;
        let layer: Layer = toml::from_str(&text).map_err(|error| describe(&error, &text))?;
        ensure!(layer.encoding.is_none() || layer.model.is_none(), "set `encoding` or `model`, not both");
        Ok(layer)
    };
    parse().with_context(|| path.display().to_string())
}

/// Shows the line at fault, unless someone may have pasted a key into it.
fn describe(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let index = before.matches('\n').count();
    let line = text.lines().nth(index).unwrap_or_default().to_lowercase().replace(' ', "");
    if ["key=", "key_env=", "token="].iter().any(|name| line.contains(name)) {
        anyhow!("line {} (not shown, as it may hold a key): {}", index + 1, error.message())
    } else {
        anyhow!("{error}")
    }
}

// Names are looked up while parsing, so that the error for a wrong one shows its line.
fn encoding_by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Counter>, D::Error> {
    let encoding: Encoding = String::deserialize(deserializer)?.parse().map_err(de::Error::custom)?;
    Ok(Some(encoding.into()))
}

fn model_by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Counter>, D::Error> {
    Counter::for_model(&String::deserialize(deserializer)?)
        .map(Some)
        .map_err(|error| de::Error::custom(format_args!("{error}; set `encoding` instead")))
}
