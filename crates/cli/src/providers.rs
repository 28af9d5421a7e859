//! Switches on the models that the flags and the user's file name.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use prompthone_lab::{BlockingModels, Models, Unanswered};
use prompthone_project::settings::Resolver;
use prompthone_project::text::visible;

use crate::output;

/// A stream of a million prompts must not warn a million times.
const MAX_WARNINGS: usize = 10;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Models")]
pub(crate) struct ProviderArgs {
    /// Send prompts to this provider, in place of those in config.toml: groq, gemini, huggingface, openai, anthropic,
    /// ollama, llamacpp or one of your own; NAME/MODEL also names the model (repeatable)
    #[arg(long, value_name = "NAME")]
    provider: Vec<String>,
    /// Call no model, whatever config.toml says
    #[arg(long, conflicts_with = "provider")]
    offline: bool,
}

impl ProviderArgs {
    /// `None` if no provider is switched on. Only the user's own file has a say, never a project's.
    pub(crate) fn models(&self, resolver: &Resolver) -> Result<Option<Models>> {
        if self.offline { Ok(None) } else { Models::new(resolver.user.model_tables()?, &self.provider) }
    }

    /// Like [`Self::models`], and warns on standard error when no model answers.
    pub(crate) fn blocking_models(&self, resolver: &Resolver) -> Result<Option<BlockingModels>> {
        self.models(resolver)?.map(|models| BlockingModels::new(models, warn_once())).transpose()
    }
}

fn warn_once() -> impl Fn(&Unanswered) {
    let given = Mutex::new(HashSet::new());
    move |unanswered| {
        let warning = unanswered.lines().map(|line| visible(&line)).collect::<Vec<_>>().join("\n  ");
        let mut given = given.lock().unwrap_or_else(PoisonError::into_inner);
        if given.len() < MAX_WARNINGS && given.insert(warning.clone()) {
            output::warn(warning);
        }
    }
}
