//! `hone ledger import`

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use jiff::Timestamp;
use prompthone_hook::event::flags::{self, Kind};
use prompthone_hook::install::{Agent, Scope};
use prompthone_hook::learning::{Bands, Calibration, Entry, Signal, Tier, UNKNOWN, names};
use prompthone_hook::store::salt::Salt;
use prompthone_hook::store::{Locked, Store, analytics, ledger};
use prompthone_project::encoding::without_mark;
use prompthone_project::files::read;
use prompthone_project::text::counted;
use serde_json::Value;

use crate::output;

const USUAL_FOLDER: &str = "skills/pronoun-resolver";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Its folder, or its .json and .jsonl files [default: ~/.claude/skills/pronoun-resolver]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(Args { mut paths }: Args, store: &Store) -> Result<()> {
    if paths.is_empty() {
        paths.push(Agent::Claude.settings_file(Scope::User)?.with_file_name(USUAL_FOLDER));
    }
    for path in &paths {
        for file in files_at(path).with_context(|| path.display().to_string())? {
            let news = import(&file, store).with_context(|| file.display().to_string())?;
            output::tell(format_args!("Imported {news}.\n"));
        }
    }
    Ok(())
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let in_folder = |folder: PathBuf| [ledger::FILE_NAME, analytics::FILE_NAME].map(|name| folder.join(name));
    let candidates = [path.to_owned(), path.join(".claude")].into_iter().flat_map(in_folder);
    let files: Vec<PathBuf> = candidates.filter(|file| file.is_file()).collect();
    ensure!(!files.is_empty(), "holds neither {} nor {}", ledger::FILE_NAME, analytics::FILE_NAME);
    Ok(files)
}

fn import(file: &Path, store: &Store) -> Result<String> {
    let text = read::file(file)?;
    let text = without_mark(&text);
    let is_analytics = file.extension().is_some_and(|extension| extension == "jsonl");
    if is_analytics { import_analytics(text, &store.lock()?) } else { import_ledger(text, &store.lock()?) }
}

fn import_ledger(text: &str, store: &Locked) -> Result<String> {
    let old: Value = serde_json::from_str(text).map_err(|error| anyhow!("not JSON: {error}"))?;
    ensure!(old["version"].is_null(), "already in hone's format; copy it to {}", ledger::path(store).display());
    let records = old["resolutions"].as_array().context("not a ledger: it has no list of `resolutions`")?;
    let salt = Salt::load(store)?;
    let added = ledger::update(store, |ledger| {
        if ledger.resolution_count == 0 {
            adopt(&old, &mut ledger.calibration);
        }
        let (bands, mut words) = (ledger.calibration.bands(), HashMap::new());
        Ok(ledger.merge(records.iter().filter_map(|record| entry(record, bands, &salt, &mut words)).collect()))
    })?;
    Ok(format!("{added} of {}", counted(records.len(), "resolution")))
}

fn adopt(old: &Value, calibration: &mut Calibration) {
    if let Some(threshold) = old["adaptive_threshold"].as_f64() {
        calibration.set_threshold(threshold);
    }
    for signal in Signal::ALL {
        if let Some(reliability) = old["context_reliability"][signal.name()].as_f64() {
            calibration.set_reliability(signal, reliability);
        }
    }
}

/// The old entries hold free text and unsalted hashes; neither is carried over as it is.
fn entry<'a>(old: &'a Value, bands: Bands, salt: &Salt, words: &mut HashMap<&'a str, String>) -> Option<Entry> {
    let text = |key: &str| old[key].as_str().unwrap_or_default();
    let word = old["pronoun"].as_str().unwrap_or_default();
    let confidence = old["confidence"].as_f64().unwrap_or_default().clamp(0.0, 1.0);
    Some(Entry {
        timestamp: timestamp(text("timestamp"))?,
        pronoun: words.entry(word).or_insert_with(|| flags::flaggable(word).unwrap_or(UNKNOWN.to_owned())).clone(),
        prompt_hash: old["prompt_hash"].as_str().map(|hash| salt.hash(hash)),
        resolved_to: names::storable(text("resolved_to")).to_owned(),
        signal: None,
        tier_used: Tier::from_str(text("tier_used"), true).unwrap_or(bands.tier(confidence)),
        confidence,
        was_corrected: old["was_corrected"] == true,
    })
}

fn import_analytics(text: &str, store: &Locked) -> Result<String> {
    let records = text.lines().filter(|line| !line.trim().is_empty());
    let lines = records.clone().filter_map(|line| analytics_line(&serde_json::from_str(line).ok()?)).collect();
    Ok(format!("{} of {}", analytics::merge(store, lines)?, counted(records.count(), "analytics line")))
}

fn analytics_line(old: &Value) -> Option<analytics::Line> {
    let kind = |name| match name {
        "pronoun" => Some(Kind::Pronoun),
        "vague" => Some(Kind::VagueReferent),
        "implicit" => Some(Kind::BareImperative),
        _ => None,
    };
    let kinds = old["types"].as_str().unwrap_or_default().split(',').filter_map(kind);
    let types = kinds.map(|kind| kind.name().to_owned()).collect();
    Some(analytics::Line::new(timestamp(old["ts"].as_str()?)?, types, old["word_count"].as_u64()?.try_into().ok()?))
}

/// A time without a zone is taken as UTC.
fn timestamp(text: &str) -> Option<Timestamp> {
    text.parse().or_else(|_| format!("{text}Z").parse()).ok()
}
