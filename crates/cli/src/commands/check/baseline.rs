//! A record of the findings that a team has accepted for now, so that only new ones are reported.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use prompthone_core::{Finding, Rule, RuleSet};
use prompthone_project::encoding::without_mark;
use prompthone_project::files::{read, write};
use prompthone_project::prompt::Prompt;
use prompthone_project::results::check::Checked;
use prompthone_project::source::Source;
use prompthone_project::text::visible;
use serde::{Deserialize, Serialize};

use super::fingerprint::of_words;
use super::problem::repository_path;

const VERSION: u32 = 1;

/// By file: each finding as its rule and a hash of its words, once for each time that it occurs.
type Files = BTreeMap<String, Vec<String>>;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    files: Files,
}

pub(super) struct Baseline {
    path: PathBuf,
    /// Its folder, with the symlinks resolved. Outside a repository, the paths start there.
    folder: PathBuf,
    files: Files,
    /// By file: how many more findings each entry can excuse.
    left: BTreeMap<String, BTreeMap<String, usize>>,
    /// How many findings it has kept out of the report.
    pub(super) known: usize,
}

impl Baseline {
    /// A missing file is an error unless it is about to be written, since a misspelt name must not pass.
    pub(super) fn open(path: PathBuf, may_be_new: bool) -> Result<Self> {
        let read = || {
            let folder =
                Path::new(".").join(path.parent().unwrap_or(&path)).canonicalize().map_err(read::plain_cause)?;
            if !path.exists() {
                ensure!(may_be_new, "no such file; `--update-baseline` writes it");
                return Ok((folder, Files::new()));
            }
            let stored = serde_json::from_str(without_mark(&read::file(&path)?));
            let Stored { version, files } = stored.map_err(|error| anyhow!("not a baseline: {error}"))?;
            ensure!(version == VERSION, "a baseline of version {version} needs a newer `hone`");
            Ok((folder, files))
        };
        let (folder, files) = read().with_context(|| visible(&path.display().to_string()))?;
        Ok(Self { path, folder, files, left: BTreeMap::new(), known: 0 })
    }

    fn name(&self, source: &Source) -> Option<String> {
        Some(repository_path(source, &self.folder)?.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
    }

    /// Replaces what it holds of the rules that ran on the prompts of one file. All else stays.
    pub(super) fn record(&mut self, file: &[&(Prompt, Checked)]) {
        let Some(name) = file.first().and_then(|(prompt, _)| self.name(&prompt.file.source)) else { return };
        let ran: RuleSet = Rule::ALL
            .iter()
            .copied()
            .filter(|&rule| file.iter().any(|(prompt, _)| prompt.settings.reports(rule)))
            .collect();
        let has_run = |entry: &String| {
            entry.split(' ').next().and_then(|rule| rule.parse().ok()).is_some_and(|rule| ran.contains(rule))
        };
        let mut entries = self.files.remove(&name).unwrap_or_default();
        entries.retain(|entry| !has_run(entry));
        for (prompt, checked) in file {
            entries.extend(checked.report.findings.iter().map(|finding| entry(prompt.file.without_secrets(), finding)));
        }
        entries.sort();
        self.files.extend((!entries.is_empty()).then_some((name, entries)));
    }

    pub(super) fn save(&self) -> Result<()> {
        let json = serde_json::to_string_pretty(&Stored { version: VERSION, files: self.files.clone() })? + "\n";
        write::shared(&self.path, &json)
            .with_context(|| format!("{}: not written", visible(&self.path.display().to_string())))
    }

    /// Each entry excuses one finding, so this uses it up. The prompts of a file share its entries.
    pub(super) fn drop_known(&mut self, prompt: &Prompt, checked: &mut Checked) {
        let Some(name) = self.name(&prompt.file.source) else { return };
        let entries = self.files.remove(&name).unwrap_or_default();
        let left = self.left.entry(name).or_default();
        entries.into_iter().for_each(|entry| *left.entry(entry).or_default() += 1);
        let before = checked.report.findings.len();
        checked.report.findings.retain(|finding| {
            let times = left.get_mut(&entry(prompt.file.without_secrets(), finding)).filter(|times| **times > 0);
            times.map(|times| *times -= 1).is_none()
        });
        self.known += before - checked.report.findings.len();
    }
}

/// It holds no line number, so it outlasts edits elsewhere in the file.
fn entry(text: &str, finding: &Finding) -> String {
    // The place of a cut moves with every edit above it.
    let words =
        if finding.rule == Rule::Truncated { "" } else { text.get(finding.start..finding.end).unwrap_or_default() };
    format!("{} {:.16}", finding.rule, of_words(finding.rule.name(), words))
}
