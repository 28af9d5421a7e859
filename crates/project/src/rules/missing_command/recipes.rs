//! The targets of makefiles and the recipes of justfiles.

use std::collections::BTreeSet;

use prompthone_core::internal::of_files;

use super::{Command, Verdict, is_plain_name, nearest};
use crate::agents::repository::Repository;
use crate::encoding::without_mark;
use crate::paths::tree::split;

/// These take a value, or ask for no target.
const MAKE_FLAGS_WITH_VALUES: &[&str] = &["-C", "-f", "-j", "-I", "-o", "-W"];
/// In a block without a language, "make sure" is prose.
const PROSE: &[&str] = &["a", "an", "any", "changes", "it", "no", "sure", "the", "this", "your"];

/// Of all such files of a repository together, since a guide seldom says in which folder a command runs.
pub(super) struct Recipes {
    names: BTreeSet<String>,
    /// What the targets of a pattern or with a variable start and end with.
    patterns: Vec<(String, String)>,
}

fn texts(repository: &Repository, names: &[&str], extension: &str) -> Option<Vec<String>> {
    let tree = repository.tree()?;
    let has_name = |path: &&str| names.contains(&split(path).1);
    tree.paths().find(has_name)?;
    let paths = tree
        .paths()
        .filter(|path| has_name(path) || path.ends_with(extension) || split(path).1.starts_with("Makefile."));
    Some(
        paths
            .filter_map(|path| repository.read(path))
            .map(|text| without_mark(&text).replace("\\\r\n", " ").replace("\\\n", " "))
            .collect(),
    )
}

impl Recipes {
    /// `None` if there is no makefile, or its targets cannot be known without running it.
    pub(super) fn of_makefiles(repository: &Repository) -> Option<Self> {
        let mut found = Self { names: BTreeSet::new(), patterns: Vec::new() };
        let texts = texts(repository, &["Makefile", "makefile", "GNUmakefile"], ".mk")?;
        for line in texts.iter().flat_map(|text| text.lines()).filter(|line| !line.starts_with(['\t', '#'])) {
            let included =
                line.trim_start_matches(['-', ' ']).strip_prefix("include ").map(|path| split(path.trim()).1);
            let is_unseen =
                |name: &str| !name.contains("env") && !name.contains(['*', '$']) && repository.named(name).is_empty();
            if included.is_some_and(is_unseen) || line.contains("$(eval") || line.starts_with(".DEFAULT:") {
                return None;
            }
            let Some((targets, needed)) = line
                .split_once(':')
                .filter(|(left, right)| !left.contains('=') && !right.trim_start_matches(':').starts_with('='))
            else {
                continue;
            };
            // Targets that a variable lists are mostly spelled out as phony, or in that variable.
            let listed = |name: &str| {
                let values = texts
                    .iter()
                    .flat_map(|text| text.lines())
                    .filter_map(|line| line.strip_prefix(name)?.split_once('='));
                values
                    .filter(|(between, _)| between.trim_matches([' ', ':', '?', '+']).is_empty())
                    .map(|(_, value)| value)
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            let variable = targets
                .trim()
                .strip_prefix("$(")
                .and_then(|rest| rest.strip_suffix(')'))
                .filter(|name| !name.contains([' ', '$']));
            let expanded = variable.map(listed);
            let phony = if targets.trim() == ".PHONY" && needed.contains('$') { needed } else { "" };
            for target in expanded.as_deref().unwrap_or(targets).split_whitespace().chain(phony.split_whitespace()) {
                match (target.find(['%', '$']), target.rfind(['%', ')', '}'])) {
                    (Some(start), Some(end)) if phony.is_empty() => {
                        found.patterns.push((target[..start].to_owned(), target[end + 1..].to_owned()))
                    }
                    _ => drop(found.names.insert(target.to_owned())),
                }
            }
        }
        Some(found)
    }

    pub(super) fn of_justfiles(repository: &Repository) -> Option<Self> {
        let texts = texts(repository, &["justfile", "Justfile", ".justfile"], ".just")?;
        let name = |line: &str| {
            let mut words = line.trim_start_matches('@').split([' ', ':']);
            match words.next()? {
                "alias" | "mod" | "mod?" => words.next().map(str::to_owned),
                name => (line.contains(':') && !line.contains(":=")).then(|| name.to_owned()),
            }
        };
        let names =
            texts.iter().flat_map(|text| text.lines()).filter_map(name).filter(|name| is_plain_name(name)).collect();
        Some(Self { names, patterns: Vec::new() })
    }

    pub(super) fn judge<'t>(&self, command: &Command<'t>) -> Option<Verdict<'t>> {
        let is_make = command.program == "make";
        let mut arguments = command.arguments.iter().copied();
        let mut names = Vec::new();
        while let Some(word) = arguments.next() {
            match word {
                _ if word.starts_with('-') && !is_make && names.is_empty() => return None,
                _ if MAKE_FLAGS_WITH_VALUES.contains(&word) => drop(arguments.next()),
                _ if word.starts_with('-') || word.contains('=') => {}
                _ => names.push(word),
            }
        }
        // The words after a recipe are its arguments, and `module::recipe` is known by its module.
        let names = names.iter().filter_map(|name| name.split("::").next()).take(if is_make { usize::MAX } else { 1 });
        let mut names = names.take_while(|name| is_plain_name(name) && !PROSE.contains(name)).peekable();
        let first = *names.peek()?;
        let fits = |name: &str| self.patterns.iter().any(|(start, end)| name.starts_with(start) && name.ends_with(end));
        let Some(name) = names.find(|name| !self.names.contains(*name) && !fits(name)) else {
            return Some(Verdict::Exists(first));
        };
        let message = if is_make { of_files::missing_target(name) } else { of_files::missing_recipe(name) };
        Some(Verdict::Lacks(name, message, nearest(name, self.names.iter())))
    }
}
