//! Whole processes beside other programs, as ratios. The two sides take turns, so that a busy machine slows both alike.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::json;
use wait4::Wait4;

const SENTENCE: &str = "Could you please add a retry to upload() in src/net.rs?";
const ROUNDS: usize = 15;
const DEFAULT_BYTES: usize = 2_000_000;

#[derive(Parser)]
struct Args {
    /// JSONL records with a `text` [default: the paragraphs of the manual]
    #[arg(long)]
    prompts: Option<PathBuf>,
    /// The binary to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_hone"))]
    hone: PathBuf,
    /// Be the program that counts with `tiktoken-rs`
    #[arg(long, hide = true)]
    tiktoken: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Cost {
    wall: f64,
    cpu: f64,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut report = io::stdout().lock();
    if args.tiktoken {
        return Ok(writeln!(report, "{}", tiktoken_rs::o200k_base()?.encode_ordinary(SENTENCE).len())?);
    }
    let scratch = tempfile::tempdir()?;
    let prompts = args.prompts.map_or_else(|| manual_as_prompts(scratch.path()), Ok)?;
    let (hone, itself) = (args.hone.as_os_str(), std::env::current_exe()?);
    let words = |words: &'static str| words.split(' ').map(OsStr::new);
    let batch: Vec<_> = [hone].into_iter().chain(words("refine --isolated --jsonl")).collect();
    let pinned = |cores| words("taskset --cpu-list").chain(words(cores)).chain(batch.clone()).collect::<Vec<_>>();
    let count: Vec<_> = [hone].into_iter().chain(words("count --isolated")).chain([OsStr::new(SENTENCE)]).collect();
    let (cpu, wall): (Measure, Measure) = (|cost| cost.cpu, |cost| cost.wall);

    let rows = [
        ("CPU of refine --jsonl, to gzip -6", batch.clone(), words("gzip -6").collect(), cpu, 0.0..3.0),
        ("Time of that on one core, to two", pinned("0"), pinned("0,1"), wall, 1.7..f64::MAX),
        (
            "Time of tiktoken-rs, to hone count",
            vec![itself.as_os_str(), OsStr::new("--tiktoken")],
            count,
            wall,
            30.0..f64::MAX,
        ),
    ];
    writeln!(
        report,
        "{:38}{:>10}{:>10}{:>8}",
        format!("Medians of {ROUNDS} rounds"),
        "first ms",
        "second ms",
        "ratio"
    )?;
    let mut misses = 0;
    for (name, first, second, measure, wanted) in rows {
        let round = |_| Ok([measure(run(&first, &prompts)?), measure(run(&second, &prompts)?)]);
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
        let [first, second] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side] * 1000.0)));
        let ratio = median(rounds.iter().map(|round| round[0] / round[1]));
        misses += usize::from(!wanted.contains(&ratio));
        writeln!(report, "{name:38}{first:10.1}{second:10.1}{ratio:8.2}")?;
    }
    ensure!(misses == 0, "{misses} of the ratios miss their targets: under 3, over 1.7 and over 30");
    Ok(())
}

type Measure = fn(Cost) -> f64;

/// The manual is longer than gzip's window, so repeating it gives gzip no advantage.
fn manual_as_prompts(folder: &Path) -> Result<PathBuf> {
    let mut records = String::new();
    for page in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs"))? {
        let text = fs::read_to_string(page?.path()).unwrap_or_default();
        records.extend(text.split("\n## ").map(|section| format!("{}\n", json!({"text": section}))));
    }
    let path = folder.join("prompts.jsonl");
    fs::write(&path, records.repeat(DEFAULT_BYTES.div_ceil(records.len())))?;
    Ok(path)
}

fn run(line: &[&OsStr], input: &Path) -> Result<Cost> {
    let mut command = Command::new(line[0]);
    // Cargo's library path would slow every start.
    command.args(&line[1..]).env_remove("LD_LIBRARY_PATH").stdout(Stdio::null()).stderr(Stdio::null());
    command.stdin(File::open(input).with_context(|| input.display().to_string())?);
    let start = Instant::now();
    let ended = command.spawn().with_context(|| line[0].display().to_string())?.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    ensure!(ended.status.success(), "{command:?} failed");
    Ok(Cost { wall, cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64() })
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
