//! The models, for commands that are not asynchronous.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use prompthone_router::{ModelHealth, ProviderCheck};
use tokio::runtime::{Builder, Runtime};

use super::unanswered::Unanswered;
use super::{Models, ProviderArgs};
use crate::output;
use crate::render::text::visible;
use crate::settings::Resolver;

/// A stream of a million prompts must not warn a million times.
const MAX_WARNINGS: usize = 10;

pub(crate) struct BlockingModels {
    models: Models,
    runtime: Runtime,
}

impl BlockingModels {
    /// Like [`Models::from_settings`], and warns on standard error when no model answers.
    pub(crate) fn from_settings(resolver: &Resolver, args: &ProviderArgs) -> Result<Option<Self>> {
        let Some(models) = Models::from_settings(resolver, args)? else { return Ok(None) };
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.context("cannot start the runtime for model calls")?;
        Ok(Some(Self { models: Models { on_unanswered: Box::new(warn_once()), ..models }, runtime }))
    }

    /// Waits for one of the flows. Several threads may do so at once.
    pub(crate) fn run<'a, F: Future>(&'a self, flow: impl FnOnce(&'a Models) -> F) -> F::Output {
        self.runtime.block_on(flow(&self.models))
    }

    pub(crate) fn health(&self) -> Vec<ModelHealth> {
        self.models.health()
    }

    pub(crate) fn check_providers(&self) -> Vec<ProviderCheck> {
        self.run(|models| models.router.check_providers())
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
