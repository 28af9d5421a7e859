//! The hook as a whole process, as ratios. The cases take turns, so that a busy machine slows them all alike.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

const HONE: &str = env!("CARGO_BIN_EXE_hone");
const ROUNDS: usize = 300;
/// The targets: the first case against `true`, and against the first every case that does not wait for the disk.
const MOST_TO_FLOOR: f64 = 4.0;
const MOST_TO_FIRST: f64 = 2.0;
const TRANSCRIPT_BYTES: usize = 100_000_000;
const FULL_LEDGER: usize = 100;
const CLEAR: &str = "Add a retry to upload() in src/net.rs";
const AMBIGUOUS: &str = "fix it";

struct Case {
    name: &'static str,
    prompt: &'static str,
    /// With a long transcript and a full ledger.
    is_loaded: bool,
    /// In one conversation, so that each message settles the one before. Otherwise each is in a new one.
    settles: bool,
}

const CASES: [Case; 4] = [
    Case { name: "flagged, no transcript or ledger", prompt: AMBIGUOUS, is_loaded: false, settles: false },
    Case { name: "clear, 100 MB and a full ledger", prompt: CLEAR, is_loaded: true, settles: false },
    Case { name: "flagged, 100 MB and a full ledger", prompt: AMBIGUOUS, is_loaded: true, settles: false },
    Case { name: "the same, and rewriting the ledger", prompt: AMBIGUOUS, is_loaded: true, settles: true },
];

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let floor = std::env::split_paths(&path).map(|folder| folder.join("true")).find(|program| program.is_file());
    let floor = floor.context("`true` is not on the PATH")?;

    let mut transcript = File::create(folder.join("transcript.jsonl"))?;
    let turn = turn();
    transcript.write_all(turn.repeat(TRANSCRIPT_BYTES.div_ceil(turn.len())).as_bytes())?;
    transcript.sync_all()?;
    for case in CASES.iter().filter(|case| case.is_loaded) {
        case.fill_ledger(folder)?;
    }

    let mut rounds = Vec::new();
    for round in 0..ROUNDS {
        transcript.write_all(turn.as_bytes())?;
        let mut times = vec![seconds(command(&floor, folder).stdin(Stdio::null()))?];
        for case in &CASES {
            times.push(case.time(folder, round)?);
        }
        rounds.push(times);
    }
    for case in CASES.iter().filter(|case| case.is_loaded) {
        case.check_work(folder)?;
    }

    let mut report = io::stdout().lock();
    writeln!(report, "{:36}{:>8}{:>10}{:>14}", format!("Medians of {ROUNDS} rounds"), "ms", "to true", "to the first")?;
    let mut holds = true;
    for (index, name) in ["true"].into_iter().chain(CASES.map(|case| case.name)).enumerate() {
        let milliseconds = median(rounds.iter().map(|times| times[index] * 1000.0));
        let [to_floor, to_first] = [0, 1].map(|base| median(rounds.iter().map(|times| times[index] / times[base])));
        writeln!(report, "{name:36}{milliseconds:8.2}{to_floor:10.2}{to_first:14.2}")?;
        let waits_for_disk = CASES.iter().any(|case| case.name == name && case.settles);
        holds &= if index == 1 { to_floor <= MOST_TO_FLOOR } else { waits_for_disk || to_first <= MOST_TO_FIRST };
    }
    ensure!(
        holds,
        "the first must stay under {MOST_TO_FLOOR} times `true`, and the rest under {MOST_TO_FIRST} times it"
    );
    Ok(())
}

impl Case {
    fn hone(&self, folder: &Path, args: &[&str]) -> Command {
        let mut hone = command(Path::new(HONE), folder);
        hone.args(args).env("HONE_HOME", self.home(folder));
        hone
    }

    fn home(&self, folder: &Path) -> PathBuf {
        folder.join(self.name)
    }

    fn fill_ledger(&self, folder: &Path) -> Result<()> {
        let entry = |index| {
            json!({"timestamp": "2020-01-01T00:00:00Z", "pronoun": "it", "prompt_hash": format!("{index}"),
                "resolved_to": "services/checkout/src/handlers/cart.rs", "tier_used": "yellow", "confidence": 0.8})
        };
        let entries: Vec<Value> = (0..FULL_LEDGER).map(entry).collect();
        fs::write(folder.join("old.json"), json!({"resolutions": entries}).to_string())?;
        seconds(&mut self.hone(folder, &["ledger", "import", "old.json"])).map(drop)
    }

    fn time(&self, folder: &Path, round: usize) -> Result<f64> {
        let payload = json!({
            "hook_event_name": "UserPromptSubmit",
            "session_id": if self.settles { 0 } else { round }.to_string(),
            "transcript_path": folder.join(if self.is_loaded { "transcript.jsonl" } else { "missing.jsonl" }),
            "cwd": folder,
            "prompt": self.prompt,
        });
        let (input, mut writer) = io::pipe()?;
        writer.write_all(payload.to_string().as_bytes())?;
        drop(writer);
        seconds(self.hone(folder, &["hook"]).stdin(input))
    }

    /// The hook exits with 0 even when it fails, so its files must show that the work was done.
    fn check_work(&self, folder: &Path) -> Result<()> {
        let output = self.hone(folder, &["ledger", "stats", "--json"]).stdout(Stdio::piped()).output()?;
        let stats: Value = serde_json::from_slice(&output.stdout)?;
        let flagged = if self.prompt == AMBIGUOUS { ROUNDS } else { 0 };
        let settled = if self.settles { ROUNDS - 1 } else { 0 };
        ensure!(stats["flagged"] == flagged && stats["resolution_count"] == FULL_LEDGER + settled, "{stats}");
        ensure!(!self.home(folder).join("hook-faults.jsonl").exists(), "the hook swallowed a fault");
        Ok(())
    }
}

/// A message and its answer in Claude Code's format, about 10 kB.
fn turn() -> String {
    let record = |role, block| format!("{}\n", json!({"type": role, "message": {"role": role, "content": [block]}}));
    let source = "    let total = items.iter().map(|item| item.price(\"EUR\")).sum::<u64>();\n".repeat(40);
    let call = |name, input, is_error| {
        record("assistant", json!({"type": "tool_use", "id": name, "name": name, "input": input}))
            + &record(
                "user",
                json!({"type": "tool_result", "tool_use_id": name, "is_error": is_error, "content": source}),
            )
    };
    [
        record("user", json!({"type": "text", "text": AMBIGUOUS})),
        call("Read", json!({"file_path": "src/cart.rs"}), false),
        call("Edit", json!({"file_path": "src/cart.rs", "old_string": "sum", "new_string": "product"}), false),
        call("Bash", json!({"command": "cargo test"}), true),
        record("assistant", json!({"type": "text", "text": "One test still fails, in `round_price`."})),
    ]
    .concat()
}

/// Cargo's environment has a library path, which would slow every start.
fn command(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env_clear().env("HOME", folder).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.status()?;
    let elapsed = start.elapsed();
    ensure!(status.success(), "{command:?} failed");
    Ok(elapsed.as_secs_f64())
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
