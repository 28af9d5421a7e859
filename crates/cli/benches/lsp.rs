//! The time from an edit to its diagnostics, against `hone check` on the same file. The two take turns, so that a busy
//! machine slows both alike.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod timing;

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::timing::{Cost, median};

const ROUNDS: usize = 100;
const LINES: usize = 500;
const MOST_TO_CHECK: f64 = 2.0;
/// Typed in and taken out by turns, so that each answer shows that its edit was read.
const TYPED: &str = "Always use tabs. Never use tabs.\n\n";

fn main() -> Result<()> {
    let prose = manual_lines()?;
    let program = format!("SYSTEM_PROMPT = r'''\n{prose}'''\n");
    let mut report = io::stdout().lock();
    writeln!(report, "{:24}{:>8}{:>10}{:>10}{:>8}", "Medians", "bytes", "edit ms", "check ms", "ratio")?;
    let mut holds = true;
    for (name, text, first_line) in [("system.prompt.md", &prose, 0), ("AGENTS.md", &prose, 0), ("app.py", &program, 1)]
    {
        let rounds = measure(name, text, first_line)?;
        let [edit, check] = [0, 1].map(|side| median(rounds.iter().map(|times| times[side] * 1000.0)));
        let ratio = median(rounds.iter().map(|[edit, check]| edit / check));
        writeln!(report, "{name:24}{:8}{edit:10.1}{check:10.1}{ratio:8.2}", text.len())?;
        holds &= ratio <= MOST_TO_CHECK;
    }
    ensure!(holds, "an edit must be answered within {MOST_TO_CHECK} times the time of `hone check`");
    Ok(())
}

/// The paragraphs of the rule reference, a sentence to a line.
fn manual_lines() -> Result<String> {
    let page = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules.md"))?;
    let page = page.replace(". ", ".\n");
    let lines: Vec<&str> = page.lines().filter(|line| !line.starts_with("```")).take(LINES).collect();
    ensure!(lines.len() == LINES, "the page is too short");
    Ok(lines.join("\n") + "\n")
}

/// The seconds of an edit and of a check, for each round.
fn measure(name: &str, text: &str, first_line: usize) -> Result<Vec<[f64; 2]>> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    fs::write(folder.join(name), text)?;
    let uri = format!("file://{}", folder.join(name).display());
    let mut server = Server::start(folder)?;
    let document = json!({"uri": uri, "languageId": "", "version": 0, "text": text});
    let untouched = server.diagnose("textDocument/didOpen", json!({"textDocument": document}))?;

    let mut rounds = Vec::new();
    for version in 1..=ROUNDS {
        let (typed, lines) = if version % 2 == 1 { (TYPED, 0) } else { ("", TYPED.lines().count()) };
        let [start, end] = [first_line, first_line + lines].map(|line| json!({"line": line, "character": 0}));
        let change = json!({"range": {"start": start, "end": end}, "text": typed});
        let params = json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]});
        let began = Instant::now();
        let found = server.diagnose("textDocument/didChange", params)?;
        let edit = began.elapsed().as_secs_f64();
        ensure!((found == untouched) == typed.is_empty(), "{name}: version {version} was not checked");
        rounds.push([edit, Cost::of(hone(folder).args(["check", "--format", "concise", name]))?.wall]);
    }
    server.stop()?;
    Ok(rounds)
}

fn hone(folder: &Path) -> Command {
    let mut hone = Command::new(env!("CARGO_BIN_EXE_hone"));
    hone.current_dir(folder).env_clear().env("HOME", folder);
    hone
}

struct Server {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start(folder: &Path) -> Result<Self> {
        let mut child = hone(folder).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let mut server = Self { child, input, output: BufReader::new(output) };
        server.exchange(&json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}))?;
        Ok(server)
    }

    /// The number of diagnostics that the notification brings.
    fn diagnose(&mut self, method: &str, params: Value) -> Result<usize> {
        let answer = self.exchange(&json!({"jsonrpc": "2.0", "method": method, "params": params}))?;
        ensure!(answer["params"]["version"] == params["textDocument"]["version"], "{answer}");
        Ok(answer["params"]["diagnostics"].as_array().context("no diagnostics")?.len())
    }

    fn exchange(&mut self, message: &Value) -> Result<Value> {
        let message = message.to_string();
        self.input.write_all(format!("Content-Length: {}\r\n\r\n{message}", message.len()).as_bytes())?;
        let mut header = String::new();
        self.output.read_line(&mut header)?;
        let length: usize = header.trim_start_matches("Content-Length:").trim().parse()?;
        let mut body = vec![0; "\r\n".len() + length];
        self.output.read_exact(&mut body)?;
        Ok(serde_json::from_slice(&body)?)
    }

    fn stop(mut self) -> io::Result<()> {
        drop(self.input);
        self.child.wait().map(drop)
    }
}
