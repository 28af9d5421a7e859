//! What the benchmarks of whole processes share.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::{ResourceUsage, Wait4};

pub(crate) struct Cost {
    pub(crate) wall: f64,
    pub(crate) usage: ResourceUsage,
}

impl Cost {
    /// Status 1 is a verdict, and no failure.
    pub(crate) fn of(command: &mut Command) -> Result<Self> {
        // Cargo's library path would slow every start.
        command.env_remove("LD_LIBRARY_PATH").stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let ended = command.spawn().with_context(|| command.get_program().display().to_string())?.wait4()?;
        let wall = start.elapsed().as_secs_f64();
        ensure!(matches!(ended.status.code(), Some(0 | 1)), "{command:?} failed");
        Ok(Self { wall, usage: ended.rusage })
    }

    pub(crate) fn cpu(&self) -> f64 {
        (self.usage.utime + self.usage.stime).as_secs_f64()
    }
}

pub(crate) fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A JSON line for each section of the manual, which is longer than gzip's window, so repeating it gives gzip no gain.
pub(crate) fn manual_as_records(record: impl Fn(&str) -> serde_json::Value) -> Result<String> {
    const BYTES: usize = 2_000_000;
    let mut records = String::new();
    for page in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs"))? {
        let text = fs::read_to_string(page?.path()).unwrap_or_default();
        records.extend(text.split("\n## ").map(|section| format!("{}\n", record(section))));
    }
    Ok(records.repeat(BYTES.div_ceil(records.len())))
}
