//! Versions of a prompt with their cases, checked in full before any call.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use prompthone_core::internal::Checklist;
use prompthone_core::{DiffKind, GradeOptions, Instruction, VerifyOptions, diff};

use super::caller::Question;
use super::cases::{CaseFile, RESERVED, Row};
use super::expectation::{Expectation, Reader};
use super::template::Template;

pub struct Version {
    pub name: String,
    pub text: String,
    pub tokens: usize,
}

pub struct Suite<'s> {
    pub(super) versions: Vec<Tested<'s>>,
    file: &'s CaseFile,
    pub(super) judges: bool,
    pub cases: usize,
    /// The columns that nothing reads, which are most likely misspelt.
    pub unused_columns: Vec<String>,
}

pub(super) struct Tested<'s> {
    pub(super) version: &'s Version,
    template: Template<'s>,
    pub(super) checklist: Checklist,
    /// For a judge: its unchecked instructions, and with empty spans those that only another version has.
    pub(super) to_judge: Vec<Instruction>,
}

pub(super) struct Case {
    pub(super) row: Row,
    pub(super) expectations: Vec<Expectation>,
}

impl Tested<'_> {
    /// Another text, held to this one's instructions.
    pub(super) fn rewritten<'v>(&self, version: &'v Version) -> Tested<'v> {
        Tested::new(version, self.checklist.clone(), self.to_judge.clone())
    }

    fn new(version: &Version, checklist: Checklist, to_judge: Vec<Instruction>) -> Tested<'_> {
        Tested { version, template: Template::new(version.text.trim_start_matches('\u{feff}')), checklist, to_judge }
    }

    /// The system message and the user's.
    pub(super) fn messages(&self, row: &Row) -> (String, String) {
        let prompt = self.template.fill(|name| row.text(name));
        match row.text("input") {
            Some(input) => (prompt, input.to_owned()),
            None => (String::new(), prompt),
        }
    }

    pub(super) fn question(&self, row: &Row) -> Question {
        let (system, user) = self.messages(row);
        Question::new(&system, &user)
    }
}

impl<'s> Suite<'s> {
    /// Every version is held to the instructions of all, or dropping a hard one would count as a gain.
    pub fn new(versions: &'s [Version], file: &'s CaseFile, options: &GradeOptions, judges: bool) -> Result<Self> {
        let own: Vec<Checklist> = versions.iter().map(|version| Checklist::new(&version.text, options)).collect();
        let tested = |(at, version): (usize, &'s Version)| {
            let (mut checklist, mut to_judge) = (own[at].clone(), own[at].unchecked().to_vec());
            for (other, its) in versions.iter().zip(&own).filter(|(other, _)| other.text != version.text) {
                checklist.adopt(its);
                to_judge.extend(judges.then(|| lacking(version, other, its.unchecked())).into_iter().flatten());
            }
            Tested::new(version, checklist, to_judge)
        };
        let versions = versions.iter().enumerate().map(tested).collect();
        let mut suite = Self { versions, file, judges, cases: 0, unused_columns: Vec::new() };
        (suite.cases, suite.unused_columns) = suite.validate().with_context(|| file.name.clone())?;
        Ok(suite)
    }

    pub(super) fn read_cases(&self) -> impl Iterator<Item = Result<Case>> {
        let mut reader = Reader::default();
        self.file.rows().map(move |row| {
            let row = row?;
            Ok(Case { expectations: reader.read(&row).with_context(|| format!("line {}", row.line))?, row })
        })
    }

    fn validate(&self) -> Result<(usize, Vec<String>)> {
        // Each variable, with whether it must be set and a version that has it.
        let mut variables: BTreeMap<&str, (bool, &str)> = BTreeMap::new();
        for tested in &self.versions {
            for variable in &tested.template.variables {
                variables.entry(variable.name).or_insert((false, &tested.version.name)).0 |= variable.is_sure;
            }
        }
        let has_checks = self.versions.iter().all(|tested| {
            tested.checklist.expectations().next().is_some() || (self.judges && !tested.to_judge.is_empty())
        });
        let (mut cases, mut columns, mut first_gaps) = (0, BTreeSet::new(), BTreeMap::new());
        for case in self.read_cases() {
            let Case { row, expectations } = case?;
            let line = row.line;
            columns.extend(row.cells.keys().cloned());
            for (&name, &(is_sure, version)) in &variables {
                if row.text(name).is_none() {
                    first_gaps.entry(name).or_insert(line);
                }
                if let Some(line) = first_gaps.get(name).filter(|_| is_sure || columns.contains(name)) {
                    bail!("line {line}: no value for `{name}`, a variable of {version}");
                }
            }
            ensure!(row.text("input").is_none() || row.filled("input").is_some(), "line {line}: `input` is empty");
            ensure!(
                has_checks || !expectations.is_empty() || (self.judges && row.filled("rubric").is_some()),
                "line {line}: any answer would pass, since the prompt gives no check; add `expected`, `contains`, `regex` or `schema`, or use --judge"
            );
            cases += 1;
        }
        ensure!(cases > 0, "holds no cases");
        let is_read = |column: &str| {
            variables.contains_key(column) || (RESERVED.contains(&column) && (self.judges || column != "rubric"))
        };
        Ok((cases, columns.into_iter().filter(|column| !is_read(column)).collect()))
    }
}

/// Those of another version's instructions that this one has in no wording.
fn lacking(version: &Version, other: &Version, instructions: &[Instruction]) -> Vec<Instruction> {
    let changes = diff(&version.text, &other.text, &VerifyOptions::default());
    let added = changes.iter().filter(|change| change.kind == DiffKind::Added && change.before.is_none());
    let mut spans: Vec<(usize, usize)> =
        added.filter_map(|change| change.after.as_ref()).map(|it| (it.start, it.end)).collect();
    spans.sort_unstable();
    let is_added = |instruction: &&Instruction| {
        let before = spans.partition_point(|&(start, _)| start < instruction.end);
        before.checked_sub(1).is_some_and(|last| spans[last].1 > instruction.start)
    };
    let foreign = |instruction: &Instruction| {
        let mut instruction = instruction.clone();
        (instruction.start, instruction.end) = (0, 0);
        instruction
    };
    instructions.iter().filter(is_added).map(foreign).collect()
}
