//! Whole processes beside other programs, as ratios. The two sides take turns, so that a busy machine slows both alike.

mod timing;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::json;

use self::timing::{Cost, manual_as_records, median};

const SENTENCE: &str = "Could you please add a retry to upload() in src/net.rs?";
const ROUNDS: usize = 15;
const MOST_TO_GZIP: f64 = 1.8;
/// Of what a second core gives two gzips. That is 1.7 times on an idle machine, and less on a busy one.
const LEAST_SHARE_OF_GAIN: f64 = 0.85;
const LEAST_TO_TIKTOKEN: f64 = 30.0;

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
    let two_gzips = ["sh", "-c", r#"gzip -6 <"$0" & gzip -6 <"$0"; wait"#].map(OsStr::new);
    let two_gzips = [&two_gzips[..], &[prompts.as_os_str()]].concat();
    let on_one_and_two = |line| {
        ["0", "0,1"].map(|cores| words("taskset --cpu-list").chain(words(cores)).chain(Vec::clone(line)).collect())
    };
    let count: Vec<_> = [hone].into_iter().chain(words("count --isolated")).chain([OsStr::new(SENTENCE)]).collect();
    let (cpu, wall): (Measure, Measure) = (|cost| cost.cpu(), |cost| cost.wall);

    let rows = [
        ("CPU of refine --jsonl, to gzip -6", [batch.clone(), words("gzip -6").collect()], cpu),
        ("Time of that on one core, to two", on_one_and_two(&batch), wall),
        ("Time of two gzips on one core, to two", on_one_and_two(&two_gzips), wall),
        ("Time of tiktoken-rs, to hone count", [vec![itself.as_os_str(), OsStr::new("--tiktoken")], count], wall),
    ];
    let mut costs = rows.each_ref().map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((_, [first, second], measure), rounds) in rows.iter().zip(&mut costs) {
            rounds.push([measure(run(first, &prompts)?), measure(run(second, &prompts)?)]);
        }
    }

    let ratios = costs.each_ref().map(|rounds| median(rounds.iter().map(|round| round[0] / round[1])));
    let title = format!("Medians of {ROUNDS} rounds");
    writeln!(report, "{title:38}{:>10}{:>10}{:>8}", "first ms", "second ms", "ratio")?;
    for (((name, ..), rounds), ratio) in rows.iter().zip(&costs).zip(ratios) {
        let [first, second] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side] * 1000.0)));
        writeln!(report, "{name:38}{first:10.1}{second:10.1}{ratio:8.2}")?;
    }
    let [to_gzip, gain, gain_of_gzips, to_tiktoken] = ratios;
    let least_gain = LEAST_SHARE_OF_GAIN * gain_of_gzips.min(2.0);
    ensure!(to_gzip <= MOST_TO_GZIP, "the batch takes over {MOST_TO_GZIP} times the CPU of gzip");
    ensure!(gain >= least_gain, "a second core makes the batch under {least_gain:.2} times as fast");
    ensure!(to_tiktoken >= LEAST_TO_TIKTOKEN, "hone count is under {LEAST_TO_TIKTOKEN} times as fast as tiktoken-rs");
    Ok(())
}

type Measure = fn(Cost) -> f64;

fn manual_as_prompts(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("prompts.jsonl");
    fs::write(&path, manual_as_records(|section| json!({"text": section}))?)?;
    Ok(path)
}

fn run(line: &[&OsStr], input: &Path) -> Result<Cost> {
    Cost::of(
        Command::new(line[0]).args(&line[1..]).stdin(File::open(input).with_context(|| input.display().to_string())?),
    )
}
