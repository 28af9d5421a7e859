//! The flows that call a model. Nothing here is set up unless a provider is switched on.

mod blocking;
mod compile;
mod confirm;
mod enhance;
mod request;
mod unanswered;

use anyhow::Result;
use prompthone_router::{Config, ModelHealth, Router, SystemClock};

pub(crate) use self::blocking::BlockingModels;
use self::unanswered::Unanswered;
use crate::settings::Resolver;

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

/// The models that the user switched on.
pub(crate) struct Models {
    router: Router,
    /// Told whenever a result has to do without a model. The router logs each attempt in any case.
    on_unanswered: Box<dyn Fn(&Unanswered) + Send + Sync>,
}

impl Models {
    /// `None` if no provider is switched on. Only the user's own file has a say, never a project's.
    pub(crate) fn from_settings(resolver: &Resolver, args: &ProviderArgs) -> Result<Option<Self>> {
        let mut config = Config::default();
        config.providers.clone_from(&resolver.user.providers);
        config.models.clone_from(&resolver.user.models);
        config.deadline_ms = resolver.user.deadline_ms;
        config.only.clone_from(&args.provider);
        if args.offline || !config.is_on() {
            return Ok(None);
        }
        let router = Router::new(&config, |name| std::env::var(name).ok(), SystemClock)?;
        Ok(Some(Self { router, on_unanswered: Box::new(|_| ()) }))
    }

    /// Each model, in the order in which they are tried.
    pub(crate) fn health(&self) -> Vec<ModelHealth> {
        self.router.health()
    }
}
