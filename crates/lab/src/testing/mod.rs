//! Runs versions of a prompt on a user's cases, and compares them.

mod cache;
mod caller;
mod cases;
mod evidence;
mod expectation;
mod generate;
mod judge;
mod report;
mod run;
mod statistics;
mod suite;
mod template;

pub use caller::{CallOptions, Caller};
pub use cases::{CaseFile, CaseFormat};
pub use evidence::{Pruning, Sentence, Status, Testing};
pub use generate::generate;
pub use report::{CaseResult, Obedience, Reply, Report, VersionResult};
pub use run::{Forecast, RunOptions};
pub use statistics::{Comparison, Verdict};
pub use suite::{Suite, Version};
pub use template::variables;
