//! An empty project folder and an empty home for each test.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const HONE: &str = env!("CARGO_BIN_EXE_hone");
pub(crate) const WORDY: &str = "Please fix the auth issue.";
pub(crate) const TIGHT: &str = "Fix the auth issue.";

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("")).unwrap();
        sandbox
    }

    /// A path from the project folder, where commands run.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join("project").join(name)
    }

    pub(crate) fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub(crate) fn user_config(&self, content: &str) -> &Self {
        self.file("../hone-home/config.toml", content)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn environment(&self) -> [(&'static str, OsString); 2] {
        [("HOME", self.0.path().into()), ("HONE_HOME", self.0.path().join("hone-home").into())]
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(HONE);
        command.args(args).current_dir(self.path("")).env_clear().envs(self.environment());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        self.pipe("", args)
    }

    pub(crate) fn pipe(&self, stdin: impl AsRef<[u8]>, args: &[&str]) -> Run {
        Run::of(&mut self.command(args), stdin.as_ref())
    }
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // The command may rightly stop without reading everything.
            scope.spawn(move || stdin.write_all(input).ok());
            Self::finish(child)
        })
    }

    pub(crate) fn finish(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn output(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }

    #[track_caller]
    pub(crate) fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, message: &str) {
        assert_eq!((self.status, &*self.stdout, &*self.stderr), (2, "", &*format!("error: {message}\n")));
    }

    pub(crate) fn transcript(&self) -> String {
        format!("exit {}\n--- stdout\n{}--- stderr\n{}", self.status, self.stdout, self.stderr)
    }
}

/// The value of `key` in each object of `array`.
pub(crate) fn column<'a>(array: &'a Value, key: &str) -> Vec<&'a str> {
    array.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}
