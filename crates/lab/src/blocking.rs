//! The models, for commands that are not asynchronous.

use anyhow::{Context, Result};
use prompthone_router::{ModelHealth, ProviderCheck};
use tokio::runtime::{Builder, Runtime};

use crate::models::Models;
use crate::unanswered::Unanswered;

pub struct BlockingModels {
    models: Models,
    runtime: Runtime,
}

impl BlockingModels {
    /// `on_unanswered` is told whenever a result has to do without a model.
    pub fn new(models: Models, on_unanswered: impl Fn(&Unanswered) + Send + Sync + 'static) -> Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.context("cannot start the runtime for model calls")?;
        Ok(Self { models: Models { on_unanswered: Box::new(on_unanswered), ..models }, runtime })
    }

    /// Waits for one of the flows. Several threads may do so at once.
    pub fn run<'a, F: Future>(&'a self, flow: impl FnOnce(&'a Models) -> F) -> F::Output {
        self.runtime.block_on(flow(&self.models))
    }

    pub fn health(&self) -> Vec<ModelHealth> {
        self.models.health()
    }

    pub fn check_providers(&self) -> Vec<ProviderCheck> {
        self.run(|models| models.router.check_providers())
    }
}
