//! A server's log on standard error, which holds no prompt text.

use std::{io, panic};

use anyhow::Result;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

pub(crate) fn start(level: LevelFilter) -> Result<()> {
    // What a dependency logs is not ours to vouch for.
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level).with_target("prompthone", level);
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
    tracing::subscriber::set_global_default(tracing_subscriber::registry().with(lines).with(ours))?;
    // The usual hook prints the message, and that of a bad slice quotes the text.
    panic::set_hook(Box::new(|panic| tracing::error!(at = panic.location().map(ToString::to_string), "panic")));
    Ok(())
}
