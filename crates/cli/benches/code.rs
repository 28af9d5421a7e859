//! The CPU time of `hone check` on trees of Python, beside that of `ruff check`. The two take turns.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod timing;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use self::timing::{Cost, median};

const ROUNDS: usize = 15;
const MOST_TO_RUFF: f64 = 2.0;

#[derive(Parser)]
struct Args {
    /// Folders of Python [default: the standard library of `python3`]
    trees: Vec<PathBuf>,
    /// The binary to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_hone"))]
    hone: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let trees = if args.trees.is_empty() { vec![standard_library()?] } else { args.trees };
    let mut report = io::stdout().lock();
    writeln!(report, "{:30}{:>10}{:>10}{:>8}", format!("Medians of {ROUNDS} rounds"), "hone ms", "ruff ms", "ratio")?;
    let mut worst: f64 = 0.0;
    for tree in &trees {
        let round = |_| Ok([cpu(&args.hone, &[], tree)?, cpu("ruff".as_ref(), &["--no-cache", "--quiet"], tree)?]);
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
        let [hone, ruff] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side] * 1000.0)));
        let ratio = median(rounds.iter().map(|[hone, ruff]| hone / ruff));
        let name = tree.file_name().unwrap_or_default().to_string_lossy();
        writeln!(report, "{name:30}{hone:10.1}{ruff:10.1}{ratio:8.2}")?;
        worst = worst.max(ratio);
    }
    ensure!(worst <= MOST_TO_RUFF, "hone check takes over {MOST_TO_RUFF} times the CPU of ruff check");
    Ok(())
}

/// Neither reads the tree's own configuration, which could have ruff fix files or run many more rules.
fn cpu(program: &Path, flags: &[&str], tree: &Path) -> Result<f64> {
    let mut command = Command::new(program);
    command.args(["check", ".", "--isolated"]).args(flags).current_dir(tree);
    Ok(Cost::of(&mut command)?.cpu())
}

fn standard_library() -> Result<PathBuf> {
    let script = "import sysconfig; print(sysconfig.get_path('stdlib'))";
    let output = Command::new("python3").args(["-c", script]).output().context("python3")?;
    Ok(String::from_utf8(output.stdout)?.trim().into())
}
