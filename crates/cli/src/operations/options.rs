//! Reads the options of a request. Each means what the flag of the same name does.

use std::num::NonZeroU32;

use anyhow::{Result, anyhow, ensure};
use prompthone_core::CompileOptions;
use prompthone_tokens::{Counter, Encoding};

use crate::config::Layer;
use crate::jsonl::Record;
use crate::settings::Settings;

pub(super) fn reject_unknown(record: &Record, known: &[&str]) -> Result<()> {
    let unknown: Vec<&str> = record.fields().map(|(key, _)| key).filter(|key| !known.contains(key)).collect();
    ensure!(
        unknown.is_empty(),
        "unknown {} `{}`; expected one of {}",
        if unknown.len() == 1 { "option" } else { "options" },
        unknown.join("`, `"),
        known.join(", ")
    );
    Ok(())
}

pub(super) fn settings(record: &Record, defaults: &Settings) -> Result<Settings> {
    let mut settings = defaults.clone();
    settings.apply(&layer(record)?);
    Ok(settings)
}

fn layer(record: &Record) -> Result<Layer> {
    let encoding = record.optional_string("encoding")?.map(|name| name.parse::<Encoding>()).transpose()?;
    let model = record.optional_string("model")?.map(|name| Counter::for_model(&name)).transpose();
    let model = model.map_err(|error| anyhow!("{error}; set `encoding` instead"))?;
    ensure!(encoding.is_none() || model.is_none(), "set `encoding` or `model`, not both");
    Ok(Layer {
        select: record.optional("select")?,
        ignore: record.optional("ignore")?.unwrap_or_default(),
        language: record.optional("language")?,
        unsafe_fixes: record.optional("unsafe_fixes")?,
        strict: record.optional("strict")?,
        encoding: encoding.map(Counter::from),
        model,
        ..Layer::default()
    })
}

pub(super) fn for_compile(record: &Record) -> Result<CompileOptions> {
    let mut options = CompileOptions::default();
    options.destination = record.optional("destination")?.unwrap_or_default();
    options.stage = record.optional("stage")?;
    options.answer_language = record.optional("answer_language")?;
    options.use_candidate = record.optional("use")?;
    options.accept_unverified = record.optional("accept_unverified")?.unwrap_or_default();
    options.reuse = record.optional("reuse")?.map_or(options.reuse, NonZeroU32::get);
    options.expected_output = record.optional("expected_output")?;
    options.optimizer_tokens = record.optional("optimizer_tokens")?.unwrap_or_default();
    Ok(options)
}
