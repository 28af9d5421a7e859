//! Sends a request to the smallest healthy language model that suits it, and falls back to the next.
//!
//! This crate is a part of `hone` and has no public API: any release may change it.
//!
//! Nothing is sent to a provider that the [`Config`] does not switch on, whatever keys there are. The futures need a
//! Tokio runtime, and dropping one cancels its call.
//!
//! ```no_run
//! use prompthone_router::{Config, Request, Router, SystemClock};
//!
//! # async fn example() -> Result<(), prompthone_router::ConfigError> {
//! let mut config = Config::default();
//! config.only = vec!["ollama".to_owned()];
//! let router = Router::new(&config, |name| std::env::var(name).ok(), SystemClock)?;
//!
//! let request = Request::new("Answer with a number.", "How many legs has a spider?");
//! let outcome = router.ask(&request, |reply| reply.trim().parse::<u32>().map_err(|_| "Digits only.".into())).await;
//! if let Some(answer) = outcome.answer {
//!     println!("{} says {}", answer.model, answer.value);
//! }
//! # Ok(())
//! # }
//! ```

#![doc(hidden)]

mod clock;
mod config;
mod failure;
mod health;
mod key;
mod lineup;
mod model;
mod pinned;
mod provider;
mod request;
mod router;
pub mod wire;

pub use clock::{Clock, SystemClock};
pub use config::{Config, ConfigError, MaxTokensField, ModelConfig, ProviderConfig, WireFormat};
pub use failure::{Failure, FailureKind};
pub use health::{ModelHealth, ModelState, Outlook};
pub use pinned::{Limits, Pinned, Spent, Stop};
pub use request::{Answer, Attempt, Outcome, Request};
pub use router::{ProviderCheck, Router};
