//! One run of `hone` in a prepared folder, and what it costs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use wait4::Wait4;

use crate::shapes::Shape;

const COUNTER: &str = "valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=instructions";
/// How many times its CPU limit a run gets under Valgrind.
const COUNTER_SLOWDOWN: u32 = 10;

pub(crate) struct Hone {
    pub(crate) binary: PathBuf,
    /// A run is stopped after this much CPU time.
    pub(crate) most_seconds: u32,
}

pub(crate) struct Cost {
    pub(crate) seconds: f64,
    pub(crate) megabytes: f64,
    /// `None` if it was stopped or crashed.
    pub(crate) status: Option<i32>,
}

impl Hone {
    pub(crate) fn run(&self, line: &str, folder: &Path) -> Result<Cost> {
        self.run_under("", self.most_seconds, line, folder)
    }

    pub(crate) fn instructions(&self, line: &str, folder: &Path) -> Result<f64> {
        let cost = self.run_under(COUNTER, self.most_seconds.saturating_mul(COUNTER_SLOWDOWN), line, folder)?;
        ensure!(cost.status != Some(127), "valgrind was not found. Install it with your package manager");
        ensure!(matches!(cost.status, Some(0..=2)), "`{line}` crashed or was stopped under Valgrind");
        let counts = fs::read_to_string(folder.join("instructions")).context("Valgrind's counts")?;
        let total = counts.lines().find_map(|line| line.strip_prefix("summary:")).context("Valgrind gave no total")?;
        Ok(total.trim().parse()?)
    }

    fn run_under(&self, wrapper: &str, most_seconds: u32, line: &str, folder: &Path) -> Result<Cost> {
        // `check --fix` rewrites it.
        if line.contains("fixed.md") {
            fs::copy(folder.join("AGENTS.md"), folder.join("fixed.md"))?;
        }
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(format!("ulimit -t {most_seconds}; exec {wrapper} \"$0\" {line}")).arg(&self.binary);
        shell
            .current_dir(folder)
            .env_clear()
            .env("HOME", folder)
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        let ended = shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        Ok(Cost {
            seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            megabytes: ended.rusage.maxrss as f64 / 1e6,
            status: ended.status.code(),
        })
    }
}

/// Nothing is held in memory, since a child's peak counts that of the process which started it.
pub(crate) fn prepare(shape: &Shape, bytes: usize) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    let at = |name: &str| folder.path().join(name);
    shape.write(bytes, 0, File::create(at("AGENTS.md"))?)?;
    shape.write(bytes, 7, File::create(at("other.md"))?)?;
    // A path counts as missing only in a folder that the project has.
    fs::create_dir(at("src"))?;
    fs::write(at("src/main.rs"), "")?;
    // The hook would take a prompt that starts with a brace for a payload.
    let mut prompt = File::create(at("prompt.txt"))?;
    prompt.write_all(b"Fix it.\n")?;
    io::copy(&mut File::open(at("AGENTS.md"))?, &mut prompt)?;
    let payload = json!({"session_id": "a", "prompt": "fix it", "transcript_path": at("AGENTS.md")});
    fs::write(at("payload.json"), payload.to_string())?;
    Ok(folder)
}
