//! `missing-command`. It reads manifests, and never runs anything.

mod packages;
mod recipes;
mod skills;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use prompthone_core::internal::{Message, QuotedCode, say};
use prompthone_core::{Finding, Rule, Safety};

use super::{File, found, span_in, with_edit};
use crate::agents::repository::Repository;
use packages::Packages;
use recipes::Recipes;

const PROGRAMS: [&str; 6] = ["npm", "pnpm", "yarn", "bun", "make", "just"];
/// Nearly every project has these.
const USUAL_NAMES: &[&str] =
    &["build", "dev", "e2e", "format", "lint", "preview", "start", "test", "typecheck", "watch"];
const LEAST_LIKENESS: f64 = 0.6;

/// What a repository can run, read when it is first needed.
#[derive(Default)]
pub(super) struct Catalogue {
    packages: OnceLock<Packages>,
    targets: OnceLock<Option<Recipes>>,
    recipes: OnceLock<Option<Recipes>>,
}

/// One simple command, in slices of the prompt.
struct Command<'t> {
    program: &'t str,
    arguments: Vec<&'t str>,
    /// Where a `cd` on its line leads.
    folder: Option<&'t str>,
}

enum Verdict<'t> {
    /// With the name that it runs.
    Exists(&'t str),
    /// The word at fault, what to say, and the name that it may have meant.
    Lacks(&'t str, Message, Option<String>),
    /// It would run, but should not.
    Misfits(&'t str, Message),
}

/// A cheap test, before the text is parsed for its commands.
pub(super) fn may_have_any(text: &str) -> bool {
    // "Make" and "just" are words of prose too.
    let starts_command = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '$']);
        let last_word = || before.rsplit(char::is_whitespace).next().unwrap_or_default();
        before.ends_with(['`', '\n', '&', ';']) || (before.len() < at && last_word().contains('='))
    };
    let has_command = |program: &&str| text.match_indices(program).any(|(at, _)| starts_command(at));
    text.contains("` skill")
        || text.contains("skill `")
        || text.contains("` beceri")
        || PROGRAMS.iter().any(has_command)
}

pub(super) fn find(file: &File<'_>, code: &[QuotedCode], catalogue: &Catalogue) -> Vec<Finding> {
    let commands: Vec<Command<'_>> = code.iter().flat_map(|code| commands(&file.text[code.span.clone()])).collect();
    let programs: BTreeSet<&str> = commands.iter().map(|command| command.program).collect();
    let verdicts: Vec<Verdict<'_>> =
        commands.iter().filter_map(|command| catalogue.judge(file, command, &programs)).collect();
    let lacking = verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Lacks(..))).count();
    let telling = verdicts
        .iter()
        .filter(|verdict| matches!(verdict, Verdict::Exists(name) if !USUAL_NAMES.contains(name)))
        .count();
    // A borrowed skill or rule has another project's commands.
    let is_about_project = file.is_own_guide || lacking <= telling + usize::from(!file.is_listed());
    let mut has_misfit = false;
    let report = |verdict: Verdict<'_>| match verdict {
        Verdict::Exists(_) => None,
        Verdict::Lacks(word, message, nearest) => {
            let span = span_in(file.text, word);
            let finding = found(Rule::MissingCommand, span.clone(), message, file.is_own_guide);
            Some(match nearest {
                Some(name) => with_edit(
                    finding.with_hint(say::nearest_path(&*name)),
                    "Use the nearest match",
                    Safety::Display,
                    span,
                    name,
                ),
                None => finding,
            })
        }
        Verdict::Misfits(word, message) => (!std::mem::replace(&mut has_misfit, true) && file.is_own_guide)
            .then(|| found(Rule::MissingCommand, span_in(file.text, word), message, false)),
    };
    let of_commands = verdicts.into_iter().filter(|_| is_about_project).filter_map(report);
    of_commands.chain(code.iter().filter_map(|code| skills::judge(file, code))).collect()
}

/// A command that the repository can run.
pub struct Script<'t> {
    /// The program, and the script, target or recipe that it is given.
    pub words: [&'t str; 2],
    /// For a package's script, the manifest that has it and what it runs.
    pub definition: Option<(String, String)>,
}

/// The commands in some pieces of code that exist for a prompt in the folder `home`.
pub fn scripts<'t>(repository: &Repository, home: &str, code: impl Iterator<Item = &'t str>) -> Vec<Script<'t>> {
    let catalogue = Catalogue::default();
    let script = |command: Command<'t>| {
        let (name, definition) = match catalogue.recipes_of(repository, command.program) {
            Some(recipes) => match recipes.as_ref()?.judge(&command)? {
                Verdict::Exists(name) => (name, None),
                _ => return None,
            },
            None => {
                let (name, definition) = catalogue.packages(repository).definition(home, &command)?;
                (name, Some(definition))
            }
        };
        Some(Script { words: [command.program, name], definition })
    };
    code.flat_map(commands).filter_map(script).collect()
}

impl Catalogue {
    /// `None` if there is no telling.
    fn judge<'t>(&self, file: &File<'_>, command: &Command<'t>, programs: &BTreeSet<&str>) -> Option<Verdict<'t>> {
        match self.recipes_of(file.repository, command.program) {
            Some(recipes) => recipes.as_ref()?.judge(command),
            None => self.packages(file.repository).judge(file, command, programs),
        }
    }

    /// `None` for a package manager.
    fn recipes_of(&self, repository: &Repository, program: &str) -> Option<&Option<Recipes>> {
        match program {
            "make" => Some(self.targets.get_or_init(|| Recipes::of_makefiles(repository))),
            "just" => Some(self.recipes.get_or_init(|| Recipes::of_justfiles(repository))),
            _ => None,
        }
    }

    fn packages(&self, repository: &Repository) -> &Packages {
        self.packages.get_or_init(|| Packages::of(repository))
    }
}

fn commands(code: &str) -> Vec<Command<'_>> {
    let mut found = Vec::new();
    // After a change of folder that cannot be followed, the project may be another.
    for line in code.lines().take_while(|line| !line.contains("git clone") && !line.contains("npx create-")) {
        let mut folder = None;
        for part in line.split(" #").next().unwrap_or(line).split(['&', ';', '|']) {
            let mut words = part.split_whitespace().skip_while(|word| *word == "$" || word.contains('='));
            match words.next() {
                Some("cd") => folder = words.next(),
                Some(program) if PROGRAMS.contains(&program) => {
                    let arguments = words.take_while(|word| !word.contains('>') || word.starts_with('<')).collect();
                    found.push(Command { program, arguments, folder });
                }
                Some(word) if word.starts_with('#') => break,
                _ => {}
            }
        }
    }
    found
}

/// As opposed to a placeholder, a pattern or a path.
fn is_plain_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && !word.ends_with(':')
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c))
}

fn nearest<'n>(name: &str, known: impl Iterator<Item = &'n String>) -> Option<String> {
    let alike = known.map(|other| (strsim::normalized_damerau_levenshtein(name, other), other));
    alike
        .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, name)| name.clone())
}
