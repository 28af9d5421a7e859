//! `hone grade` beside gzip, and `hone test` against a stand-in that answers at once.

mod timing;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Parser;
use prompthone_mock_provider::{MockProvider, Response};
use serde_json::json;

use self::timing::{Cost, manual_as_records, median};

const HONE: &str = env!("CARGO_BIN_EXE_hone");
const RULES: &str = "You answer questions about a manual. Always answer in English. Use at most 300 words and at most \
                     20 sentences. Do not use emoji. Never use the word \"delve\".";
const PROMPT: &str = "Name the parity of {{ number }}. Reply with exactly one of: even, odd.";
const ROUNDS: usize = 15;
const MOST_TO_GZIP: f64 = 3.0;
/// For ten times the cases. The text of their file is held, and nothing else may grow.
const MOST_GROWTH: f64 = 1.1;

#[derive(Parser)]
struct Args {
    /// JSONL records with a `text` and an `answer` [default: the sections of the manual, as answers to one prompt]
    #[arg(long)]
    log: Option<PathBuf>,
    /// Also time this promptfoo. Use scripts/bench-promptfoo, which leaves it only loopback
    #[arg(long)]
    promptfoo: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let (args, scratch) = (Args::parse(), tempfile::tempdir()?);
    // First, since a child's peak counts that of the process which started it.
    let growth = test_cases(scratch.path(), args.promptfoo.as_deref())?;
    let own_log = scratch.path().join("log.jsonl");
    fs::write(&own_log, manual_as_records(|section| json!({"text": RULES, "answer": section}))?)?;
    let to_gzip = grade_log(&args.log.unwrap_or(own_log))?;
    ensure!(growth <= MOST_GROWTH, "ten times the cases take {growth:.2} times the memory");
    ensure!(to_gzip <= MOST_TO_GZIP, "grading takes over {MOST_TO_GZIP} times the CPU of gzip");
    Ok(())
}

/// Returns the ratio to gzip.
fn grade_log(log: &Path) -> Result<f64> {
    let cpu = |program: &str, line: &str| {
        anyhow::Ok(Cost::of(Command::new(program).args(line.split(' ')).stdin(File::open(log)?))?.cpu())
    };
    let round = |_| Ok([cpu(HONE, "grade --isolated --jsonl")?, cpu("gzip", "-6")?]);
    let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    let [own, gzip] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side] * 1000.0)));
    let ratio = median(rounds.iter().map(|[own, gzip]| own / gzip));
    writeln!(io::stdout(), "CPU of grade --jsonl, to gzip -6: {own:.0} ms to {gzip:.0} ms, {ratio:.2}")?;
    Ok(ratio)
}

/// Returns how the peak memory grows from 1,000 cases to 10,000.
fn test_cases(folder: &Path, promptfoo: Option<&Path>) -> Result<f64> {
    let few = run_cases(folder, "hone", 1000, hone_test)?;
    let many = run_cases(folder, "hone", 10_000, hone_test)?;
    if let Some(program) = promptfoo {
        let peer = run_cases(folder, "promptfoo", 1000, |folder, url| promptfoo_eval(program, folder, url))?;
        writeln!(io::stdout(), "promptfoo takes {:.0} times as long", peer.wall / few.wall)?;
    }
    Ok(many.usage.maxrss as f64 / few.usage.maxrss as f64)
}

/// Each run has a new home, so every answer is asked for, and then cached.
fn run_cases(
    folder: &Path,
    name: &str,
    count: usize,
    command: impl Fn(&Path, &str) -> Result<Command>,
) -> Result<Cost> {
    let folder = folder.join(format!("{name}-{count}"));
    fs::create_dir(&folder)?;
    let mut cases = BufWriter::new(File::create(folder.join("cases.csv"))?);
    writeln!(cases, "number,expected")?;
    (0..count).try_for_each(|number| writeln!(cases, "{},even", 2 * number))?;
    cases.flush()?;
    let server = MockProvider::script([Response::chat("even")]);
    let cost = Cost::of(command(&folder, server.url())?.current_dir(&folder).env("HOME", &folder))?;
    ensure!(server.received().len() == count, "{name} did not make one call for each case");
    let megabytes = cost.usage.maxrss as f64 / 1e6;
    writeln!(io::stdout(), "{name}, {count} cases: {:.2} s, peak {megabytes:.1} MB", cost.wall)?;
    Ok(cost)
}

fn hone_test(folder: &Path, url: &str) -> Result<Command> {
    let config = format!(
        "models = [{{ provider = 'p', id = 'm', tier = 3 }}]\n[providers.p]\nkind = 'openai'\nbase_url = '{url}'"
    );
    fs::write(folder.join("config.toml"), config)?;
    let mut command = Command::new(HONE);
    command.args(["test", PROMPT, "--cases", "cases.csv", "--max-calls", "10000"]).env("HONE_HOME", folder);
    Ok(command)
}

/// Both programs have four calls under way by default.
fn promptfoo_eval(program: &Path, folder: &Path, url: &str) -> Result<Command> {
    let config = json!({
        "prompts": [PROMPT],
        "providers": [{"id": "openai:chat:m", "config": {"apiBaseUrl": url, "apiKey": "none"}}],
        "defaultTest": {"assert": [{"type": "equals", "value": "{{ expected }}"}]},
        "tests": "file://cases.csv",
    });
    fs::write(folder.join("config.json"), config.to_string())?;
    let mut command = Command::new(program);
    command.args(["eval", "--config", "config.json", "--no-table", "--no-progress-bar", "--no-share"]);
    command.envs(["TELEMETRY", "UPDATE", "REMOTE_GENERATION"].map(|name| (format!("PROMPTFOO_DISABLE_{name}"), "1")));
    Ok(command)
}
