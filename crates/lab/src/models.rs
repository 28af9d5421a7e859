//! The models that the user switched on. Nothing is set up unless there is one.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use anyhow::Result;
use prompthone_router::{Config, ModelConfig, ModelHealth, ProviderConfig, Router, SystemClock};
use serde::Deserialize;

use crate::unanswered::Unanswered;

/// What a configuration file says about models.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct ModelTables {
    providers: BTreeMap<String, ProviderConfig>,
    models: Vec<ModelConfig>,
    deadline_ms: Option<NonZeroU32>,
}

pub struct Models {
    pub(crate) router: Router,
    /// Told whenever a result has to do without a model. The router logs each attempt in any case.
    pub(crate) on_unanswered: Box<dyn Fn(&Unanswered) + Send + Sync>,
}

impl Models {
    /// `None` if no provider is switched on. Any that `only` names stand in for those of the tables.
    pub fn new(tables: ModelTables, only: &[String]) -> Result<Option<Self>> {
        let mut config = Config::default();
        config.providers = tables.providers;
        config.models = tables.models;
        config.deadline_ms = tables.deadline_ms;
        config.only = only.to_vec();
        if !config.is_on() {
            return Ok(None);
        }
        let router = Router::new(&config, |name| std::env::var(name).ok(), SystemClock)?;
        Ok(Some(Self { router, on_unanswered: Box::new(|_| ()) }))
    }

    /// Each model, in the order in which they are tried.
    pub fn health(&self) -> Vec<ModelHealth> {
        self.router.health()
    }
}
