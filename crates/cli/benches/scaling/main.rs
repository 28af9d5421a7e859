//! How the work and the peak memory of each command grow with its input. Fails if ten times the bytes cost over twelve
//! times as much. CPU time is noisy, so where it looks too steep, Valgrind's count of instructions decides.

mod growth;
mod memory;
mod process;
mod shapes;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use self::process::{Hone, prepare};
use self::shapes::Shape;

/// A name, and a command line for the folder that `prepare` makes.
type Job = (&'static str, &'static str);

const ON_PROMPTS: &[Job] = &[
    ("refine", "refine AGENTS.md"),
    ("diff", "refine --diff AGENTS.md"),
    ("unsafe", "refine --unsafe-fixes --json AGENTS.md"),
    ("check", "check AGENTS.md"),
    ("concise", "check --format concise AGENTS.md"),
    ("json", "check --format json AGENTS.md"),
    ("github", "check --format github AGENTS.md"),
    ("sarif", "check --format sarif AGENTS.md"),
    ("fix", "check --fix fixed.md"),
    ("count", "count AGENTS.md"),
    ("contract", "contract AGENTS.md"),
    ("verify", "verify AGENTS.md other.md"),
    ("grade", "grade AGENTS.md --answer other.md"),
    ("compile", "compile AGENTS.md"),
    ("enhance", "enhance AGENTS.md"),
    ("hook", "hook <prompt.txt"),
];
const STREAM: Job = ("jsonl", "refine --jsonl <AGENTS.md");
const SUITES: [(&[Shape], &[Job]); 5] = [
    (shapes::PROSE, ON_PROMPTS),
    (shapes::PROMPTS, ON_PROMPTS),
    (shapes::STREAMS, &[STREAM]),
    (shapes::TRANSCRIPTS, &[("hook", "hook <payload.json")]),
    (shapes::CONFIGS, &[("config", "refine --config AGENTS.md --text Go.")]),
];

#[derive(Parser)]
struct Args {
    /// Only these shapes
    #[arg(long, value_delimiter = ',')]
    shapes: Vec<String>,
    /// Only these commands
    #[arg(long, value_delimiter = ',')]
    commands: Vec<String>,
    /// The smaller size; the larger is ten times that
    #[arg(long, default_value_t = 1000)]
    kilobytes: usize,
    /// Stop a run after this much CPU time
    #[arg(long, default_value_t = 60)]
    seconds: u32,
    /// Instead, measure the peak memory of `refine --jsonl` on a stream of this size
    #[arg(long)]
    stream_megabytes: Option<usize>,
    /// Instead, measure the peak memory of `refine` on 10 MB of prose
    #[arg(long, conflicts_with = "stream_megabytes")]
    prose_memory: bool,
    /// The binary to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_hone"))]
    hone: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let hone = Hone { binary: args.hone.canonicalize().context("the binary")?, most_seconds: args.seconds };
    if let Some(megabytes) = args.stream_megabytes {
        return memory::of_stream(&Hone { most_seconds: u32::MAX, ..hone }, megabytes);
    }
    if args.prose_memory {
        return memory::of_prose(&hone);
    }

    let is_chosen = |names: &[String], name: &str| names.is_empty() || names.iter().any(|chosen| chosen == name);
    let (mut rows, mut faults) = (0, 0);
    let mut report = io::stdout().lock();
    writeln!(report, "{:31}{}", "", growth::HEADING)?;
    for (shapes, jobs) in SUITES {
        let jobs: Vec<_> = jobs.iter().filter(|(name, _)| is_chosen(&args.commands, name)).collect();
        for shape in shapes.iter().filter(|shape| !jobs.is_empty() && is_chosen(&args.shapes, shape.name)) {
            let folders = [prepare(shape, args.kilobytes * 1000)?, prepare(shape, args.kilobytes * 10_000)?];
            for (name, line) in &jobs {
                let (row, holds) = growth::judge(&hone, shape, line, folders.each_ref().map(|folder| folder.path()))?;
                writeln!(report, "{:22}{name:9}{row}", shape.name)?;
                (rows, faults) = (rows + 1, faults + usize::from(!holds));
            }
        }
    }
    ensure!(rows > 0, "no shape and command have those names");
    ensure!(faults == 0, "{faults} of {rows} crashed, were refused, ran out of time or grew too steeply");
    Ok(())
}
