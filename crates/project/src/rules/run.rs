//! Runs the rules that need a repository over the prompts of a run.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use prompthone_core::internal::{hide_secrets, of_files, quoted_code};
use prompthone_core::{Finding, Rule};

use super::gone_names::{self, Quoted};
use super::missing_command::{self, Catalogue};
use super::{File, accidental_argument, broken_import, front_matter, is_sample, never_loaded, together, truncated};
use crate::agents::entry::When;
use crate::agents::loading::{Extent, Loading};
use crate::agents::profile::{Kind, Role, roles};
use crate::agents::repository::{Memo, Repository};
use crate::files::{conventions, kind, walk};
use crate::paths::tree::{join, split};
use crate::prompt::Prompt;
use crate::results::check::{FailedGate, too_much_context};
use crate::text::line_at;
use crate::{counting, parallel};

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) findings: Vec<Finding>,
    pub(crate) failed_gates: Vec<FailedGate>,
    /// The prompt is meant for other projects.
    pub(crate) is_portable: bool,
}

/// The repositories that some files lie in, each with the files' numbers and paths.
fn by_repository(
    real_places: impl Iterator<Item = Option<PathBuf>>,
    searched: &[PathBuf],
) -> Vec<(Repository, Vec<(usize, String)>)> {
    let mut roots: HashMap<PathBuf, PathBuf> = HashMap::new();
    let mut groups: BTreeMap<PathBuf, Vec<(usize, PathBuf)>> = BTreeMap::new();
    for (at, place) in real_places.enumerate().filter_map(|(at, place)| Some((at, place?))) {
        let folder = place.parent().unwrap_or(&place);
        let root = roots.entry(folder.to_owned()).or_insert_with(|| walk::project_root(folder, searched));
        groups.entry(root.clone()).or_default().push((at, place));
    }
    let group = |(root, places): (PathBuf, Vec<(usize, PathBuf)>)| {
        let repository = Repository::new(root, false);
        let paths = places.into_iter().map(|(at, place)| (at, repository.path_of(&place))).collect();
        (repository, paths)
    };
    groups.into_iter().map(group).collect()
}

/// What each agent loads from each folder that one of the files belongs to.
fn loadings<'r>(repository: &'r Repository, roles: &[Vec<Role<'_>>]) -> Vec<Loading<'r>> {
    let loaded = roles.iter().flatten().filter(|role| role.place.kind != Kind::Listed && !role.is_shipped);
    let starts: BTreeMap<_, _> = loaded.map(|role| ((role.base, &role.agent.name), role.agent)).collect();
    parallel::map(starts.into_iter().collect(), |((base, _), agent)| {
        Loading::new(agent, repository, base, Extent::Instructions)
    })
}

/// A file's roles under its own name, and under each name that a symlink beside it gives it.
fn all_roles<'p>(repository: &Repository, path: &'p str) -> Vec<Role<'p>> {
    let mut all = roles(repository, path);
    let (folder, _) = split(path);
    if conventions::is_project_guide(path.as_ref()) {
        for link in conventions::GUIDE_NAMES.map(|name| join(folder, name)) {
            let linked = roles(repository, &link)
                .into_iter()
                .filter(|_| link != path && repository.real(&link) == repository.real(path));
            all.extend(linked.map(|Role { agent, place, is_shipped, .. }| Role {
                agent,
                place,
                base: folder,
                is_shipped,
            }));
        }
    }
    all
}

/// The prose files that `files` import, with their symlinks resolved.
pub(crate) fn imported(files: &[&Path], searched: &[PathBuf]) -> Vec<PathBuf> {
    let importers = files.iter().map(|file| conventions::may_import(file).then(|| walk::real_place(file))?);
    let mut found = Vec::new();
    for (repository, paths) in by_repository(importers, searched) {
        let roles: Vec<_> = paths.iter().map(|(_, path)| all_roles(&repository, path)).collect();
        let entries = loadings(&repository, &roles).into_iter().flat_map(|loading| loading.entries);
        found.extend(entries.filter(|entry| entry.importer.is_some()).filter_map(|entry| repository.real(&entry.path)));
    }
    found.retain(|file| kind::is_prose(file));
    found.sort();
    found.dedup();
    found
}

pub(crate) fn find(prompts: &[Prompt], searched: &[PathBuf]) -> Vec<Found> {
    let mut found: Vec<Found> = prompts.iter().map(|_| Found::default()).collect();
    let files = prompts.iter().map(|prompt| {
        let is_for_agents = prompt.settings.is_instruction_file() && prompt.string.is_none();
        is_for_agents.then(|| prompt.file.real_place())?.map(Path::to_owned)
    });
    for (repository, paths) in by_repository(files, searched) {
        paths.iter().for_each(|(at, path)| repository.hold(path, &prompts[*at].text));
        let roles = parallel::map(paths.iter().collect(), |(_, path)| all_roles(&repository, path));
        let run = Run {
            repository: &repository,
            prompts,
            loadings: loadings(&repository, &roles),
            numbers: numbers(&repository, &paths),
        };
        run.check_files(&paths, &roles, &mut found);
        run.check_loadings(&mut found);
    }
    for Found { findings, .. } in &mut found {
        // Several agents and folders come to the same fault.
        let mut seen = HashSet::new();
        findings.retain(|finding| {
            seen.insert((
                finding.rule,
                finding.start,
                (finding.code == "in-imported-file").then(|| finding.message.clone()),
            ))
        });
    }
    found
}

/// Which prompt each real file is.
fn numbers(repository: &Repository, paths: &[(usize, String)]) -> HashMap<PathBuf, usize> {
    paths.iter().map(|(at, path)| (repository.root.join(path), *at)).collect()
}

struct Run<'a> {
    repository: &'a Repository,
    prompts: &'a [Prompt],
    loadings: Vec<Loading<'a>>,
    numbers: HashMap<PathBuf, usize>,
}

impl Run<'_> {
    fn prompt_of(&self, path: &str) -> Option<usize> {
        let named = self.numbers.get(&self.repository.root.join(path));
        named.or_else(|| self.numbers.get(&self.repository.real(path)?)).copied()
    }

    fn check_files(&self, paths: &[(usize, String)], roles: &[Vec<Role<'_>>], found: &mut [Found]) {
        let entries =
            self.loadings.iter().flat_map(|loading| &loading.entries).filter(|entry| entry.importer.is_some());
        let imported: HashMap<usize, bool> = entries
            .filter_map(|entry| {
                Some((self.prompt_of(&entry.path)?, entry.kind == Kind::Guide && !is_sample(&entry.base)))
            })
            .collect();
        let catalogue = Catalogue::default();
        let check = |((at, path), roles): (&(usize, String), &Vec<Role<'_>>)| {
            let Prompt { text, settings, .. } = &self.prompts[*at];
            let is_guide = roles.iter().any(|role| role.place.kind == Kind::Guide && !is_sample(role.base));
            let is_own_guide = is_guide || imported.get(at) == Some(&true);
            let file = File {
                repository: self.repository,
                path,
                text,
                roles,
                is_own_guide,
                is_imported: imported.contains_key(at),
            };
            let wants_commands =
                settings.rules.contains(Rule::MissingCommand) && file.is_local() && missing_command::may_have_any(text);
            let wants_names = settings.rules.contains(Rule::MissingPath) && is_own_guide;
            let code = if wants_commands || wants_names { quoted_code(text) } else { Vec::new() };
            let mut findings = front_matter::find(&file);
            findings.extend(
                [never_loaded::ignored(&file), truncated::alone(&file), accidental_argument::find(&file)]
                    .into_iter()
                    .flatten(),
            );
            findings
                .extend(wants_commands.then(|| missing_command::find(&file, &code, &catalogue)).into_iter().flatten());
            (
                Found { findings, is_portable: file.is_portable(), ..Found::default() },
                if wants_names { code } else { Vec::new() },
            )
        };
        let checked = parallel::map(paths.iter().zip(roles).collect(), check);
        let quoted =
            paths.iter().zip(&checked).map(|((at, path), (_, code))| Quoted::new(path, &self.prompts[*at].text, code));
        let gone = gone_names::find(self.repository, &quoted.collect::<Vec<_>>());
        for (((at, _), (own, _)), gone) in paths.iter().zip(checked).zip(gone) {
            found[*at] = own;
            found[*at].findings.extend(gone);
        }
    }

    fn check_loadings(&self, found: &mut [Found]) {
        let digests = Memo::default();
        let findings = parallel::map(self.loadings.iter().collect(), |loading: &Loading<'_>| {
            let mut findings = together::find(loading, &digests);
            for (at, entry) in loading.entries.iter().enumerate() {
                let own =
                    [never_loaded::displaced(loading, entry), truncated::in_chain(self.repository, loading, entry)];
                let own = own.into_iter().flatten().chain(broken_import::find(self.repository, loading, entry));
                findings.extend(own.map(|finding| (at, finding)));
            }
            findings.into_iter().filter_map(|(at, finding)| self.placed(loading, at, finding)).collect::<Vec<_>>()
        });
        findings.into_iter().flatten().for_each(|(at, finding)| found[at].findings.push(finding));
        let mut gated: Vec<&Loading<'_>> = Vec::new();
        for loading in &self.loadings {
            // The folders below one that is over the limit are over it too.
            let is_told = gated.iter().any(|above| above.agent.name == loading.agent.name && above.holds(loading));
            if let Some((at, gate)) = self.gate(loading).filter(|_| !is_told) {
                found[at].failed_gates.push(gate);
                gated.push(loading);
            }
        }
    }

    /// A finding in a file that this run does not check is told at the import that leads there, if there is one.
    fn placed(&self, loading: &Loading<'_>, at: usize, finding: Finding) -> Option<(usize, Finding)> {
        let entry = &loading.entries[at];
        if let Some(prompt) = self.prompt_of(&entry.path) {
            return Some((prompt, finding));
        }
        let (prompt, import) = loading.importers(entry).find_map(|(importer, import)| {
            Some((self.prompt_of(&loading.entries[importer].path)?, &loading.entries[importer].imports[import]))
        })?;
        let fault = hide_secrets(&finding.message).into_owned();
        let mut moved = Finding::new(
            finding.rule,
            import.span.clone(),
            of_files::in_imported_file(&*entry.path, line_at(&entry.text, finding.start), fault),
        );
        moved.severity = finding.severity;
        Some((prompt, moved))
    }

    fn gate(&self, loading: &Loading<'_>) -> Option<(usize, FailedGate)> {
        let own = loading.entries.iter().filter(|entry| entry.when == When::Always);
        let deepest = own
            .filter_map(|entry| Some((entry.base.len(), self.prompt_of(&entry.path)?)))
            .rev()
            .max_by_key(|(depth, _)| *depth);
        let at = deepest.map(|(_, at)| at)?;
        let settings = &self.prompts[at].settings;
        let limit = settings.max_context_tokens?;
        let whole = loading.with_everything();
        let always = whole.entries.iter().filter(|entry| entry.when == When::Always);
        let tokens = always.map(|entry| counting::count(&settings.counter, &whole.sent(entry)).unwrap_or(0)).sum();
        (tokens > limit).then(|| (at, too_much_context(&loading.agent.title, tokens, limit, &settings.counter)))
    }
}
