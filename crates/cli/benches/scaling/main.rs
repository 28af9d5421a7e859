//! How the CPU time and the peak memory of each command grow with its input. Fails if ten times the bytes cost over
//! twelve times as much. The figures are the kernel's for one process, so other work on the machine matters little.

mod shapes;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::json;
use wait4::Wait4;

use self::shapes::Shape;

const MOST_GROWTH: f64 = 12.0;
/// A shorter run is mostly noise.
const LEAST_SECONDS: f64 = 0.005;
const CAREFUL_ROUNDS: usize = 3;
const MOST_STREAM_MEGABYTES: f64 = 100.0;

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
    ("compile", "compile AGENTS.md"),
    ("enhance", "enhance AGENTS.md"),
    ("hook", "hook <prompt.txt"),
];
const STREAM: Job = ("jsonl", "refine --jsonl <AGENTS.md");
const SUITES: [(&[Shape], &[Job]); 4] = [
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
    /// The binary to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_hone"))]
    hone: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Cost {
    seconds: f64,
    megabytes: f64,
    /// `None` if it was stopped or crashed.
    status: Option<i32>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut report = io::stdout().lock();
    if let Some(megabytes) = args.stream_megabytes {
        let folder = tempfile::tempdir()?;
        shapes::STREAMS[0].write(megabytes * 1_000_000, 0, File::create(folder.path().join("AGENTS.md"))?)?;
        let cost = run(&args, STREAM.1, folder.path(), "unlimited")?;
        writeln!(report, "{megabytes} MB: {:.1} s, peak {:.1} MB", cost.seconds, cost.megabytes)?;
        ensure!(cost.status == Some(0), "the stream was not answered");
        ensure!(cost.megabytes < MOST_STREAM_MEGABYTES, "the peak is over {MOST_STREAM_MEGABYTES} MB");
        return Ok(());
    }

    let is_chosen = |names: &[String], name: &str| names.is_empty() || names.iter().any(|chosen| chosen == name);
    let (mut rows, mut faults) = (0, 0);
    writeln!(report, "{:31}{:>24}{:>24}", "", "CPU seconds, growth", "peak MB, growth")?;
    for (shapes, jobs) in SUITES {
        let jobs: Vec<_> = jobs.iter().filter(|(name, _)| is_chosen(&args.commands, name)).collect();
        for shape in shapes.iter().filter(|shape| !jobs.is_empty() && is_chosen(&args.shapes, shape.name)) {
            let folders = [prepare(shape, args.kilobytes * 1000)?, prepare(shape, args.kilobytes * 10_000)?];
            for (name, line) in &jobs {
                let may_refuse = shape.name == "nested-toml";
                let (row, holds) = compare(&args, line, folders.each_ref().map(|folder| folder.path()), may_refuse)?;
                writeln!(report, "{:22}{name:9}{row}", shape.name)?;
                (rows, faults) = (rows + 1, faults + usize::from(!holds));
            }
        }
    }
    ensure!(rows > 0, "no shape and command have those names");
    ensure!(faults == 0, "{faults} of {rows} crashed, were refused, ran out of time or grew over {MOST_GROWTH} times");
    Ok(())
}

/// Nothing is held in memory, since a child's peak counts that of the process which started it.
fn prepare(shape: &Shape, bytes: usize) -> Result<tempfile::TempDir> {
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

/// A row of the table, and whether it is within bounds.
fn compare(args: &Args, line: &str, folders: [&Path; 2], may_refuse: bool) -> Result<(String, bool)> {
    let measure = |folder: &Path| {
        fs::copy(folder.join("AGENTS.md"), folder.join("fixed.md"))?;
        run(args, line, folder, &args.seconds.to_string())
    };
    let growth = |[small, large]: [f64; 2]| large / small.max(LEAST_SECONDS);
    let (small, large) = (measure(folders[0])?, measure(folders[1])?);
    let mut seconds = [small.seconds, large.seconds];
    if growth(seconds) > MOST_GROWTH && large.status.is_some() {
        // One short run can catch a fast spell of a shared machine. Ten around the long one share its luck.
        let five_small = || (0..5).map(|_| Ok(measure(folders[0])?.seconds)).sum::<Result<f64>>();
        let round = |_| {
            let (before, large, after) = (five_small()?, measure(folders[1])?.seconds, five_small()?);
            Ok([(before + after) / 10.0, large])
        };
        let mut rounds: Vec<_> = (0..CAREFUL_ROUNDS).map(round).collect::<Result<_>>()?;
        rounds.sort_by(|a, b| growth(*a).total_cmp(&growth(*b)));
        seconds = rounds[CAREFUL_ROUNDS / 2];
    }
    let (time, memory) = (growth(seconds), large.megabytes / small.megabytes);
    let (remark, holds) = match (small.status, large.status) {
        (Some(0..=2), Some(0..=2)) if time.max(memory) > MOST_GROWTH => ("  too steep", false),
        (Some(0 | 1), Some(0 | 1)) => ("", true),
        (Some(0..=2), Some(0..=2)) => ("  refused", may_refuse),
        _ => ("  crashed or stopped", false),
    };
    let times = format!("{:9.3}{:8.2}{time:7.1}", seconds[0], seconds[1]);
    Ok((format!("{times}{:9.0}{:8.0}{memory:7.1}{remark}", small.megabytes, large.megabytes), holds))
}

fn run(args: &Args, line: &str, folder: &Path, most_seconds: &str) -> Result<Cost> {
    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(format!("ulimit -t {most_seconds}; exec \"$0\" {line}"));
    shell.arg(args.hone.canonicalize().context("the binary")?).current_dir(folder).env_clear().env("HOME", folder);
    let ended = shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    Ok(Cost {
        seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        megabytes: ended.rusage.maxrss as f64 / 1e6,
        status: ended.status.code(),
    })
}
