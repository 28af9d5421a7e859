//! `never-loaded`

use std::collections::HashSet;

use prompthone_core::internal::of_files;
use prompthone_core::{Finding, Rule};

use super::{File, found, is_sample};
use crate::agents::entry::{Entry, When};
use crate::agents::front_matter::FrontMatter;
use crate::agents::loading::Loading;
use crate::agents::profile::{Agent, Ignored, PROFILES};
use crate::agents::repository::relative;
use crate::paths::tree::split;

/// A guide that has this share of another file's lines, in percent, is a copy of it.
const COPIED_SHARE: usize = 80;
/// What lies in such a folder is meant not to load.
const PUT_AWAY: &[&str] = &["archive", "archived", "deprecated", "disabled"];
/// So short a guide that names the loaded one only sends other agents there.
const MOST_SIGNPOST_LINES: usize = 3;

/// By its name, its place or its front matter.
pub(super) fn ignored(file: &File<'_>) -> Option<Finding> {
    let report =
        |agent: &str, reason: &str| found(Rule::NeverLoaded, 0..0, of_files::ignored_file(agent, reason), false);
    let applies = |agent: &Agent, ignored: &Ignored| {
        let is_taken = |base: &str| {
            file.roles.iter().any(|role| role.agent.name == agent.name && (role.base == base || !ignored.at_root))
        };
        let mut bases = ignored.files.iter().filter_map(|pattern| pattern.base_of(file.path));
        bases.any(|base| (base.is_empty() || !(ignored.at_root || is_sample(base))) && !is_taken(base))
            && ignored.holds_for(file.repository, file.path)
    };
    let misplaced = PROFILES.agents.iter().find_map(|agent| {
        Some(report(&agent.title, &agent.ignores.iter().find(|ignored| applies(agent, ignored))?.reason))
    });
    let is_put_away = file.path.split('/').any(|step| PUT_AWAY.contains(&step.trim_start_matches(['_', '.'])));
    misplaced.filter(|_| !file.is_imported && !is_put_away).or_else(|| {
        let role = file.roles.iter().find(|role| !role.place.needs.is_empty() && !role.is_shipped)?;
        let front_matter = FrontMatter::of(file.text);
        let is_set = |name: &String| {
            front_matter.as_ref().is_some_and(|found| found.end.is_none() || found.filled(name).is_some())
        };
        let fields: Vec<String> = role.place.needs.iter().map(|name| format!("`{name}`")).collect();
        let reason =
            format!("without {} in its front matter, only a message that names it brings it in", fields.join(" or "));
        (!role.place.needs.iter().any(is_set)).then(|| report(&role.agent.title, &reason))
    })
}

pub(super) fn displaced(loading: &Loading<'_>, entry: &Entry) -> Option<Finding> {
    let When::Displaced(other) = &entry.when else { return None };
    let loaded = || loading.entries.iter().filter(|entry| entry.is_loaded());
    let guide = loaded().find(|guide| guide.path == *other).filter(|guide| guide.base.len() <= entry.base.len())?;
    // Further down, only a team that has the agent read such files means it to read this one, unless it sends it there.
    let name = split(&entry.path).1;
    let is_meant = guide.base == entry.base
        || (loaded().any(|shared| split(&shared.path).1 == name || loading.is_link_to(shared, name))
            && !loaded().any(|file| file.text.contains(&entry.path) || file.text.contains(&format!("`{name}`"))));
    let known: HashSet<&str> = loaded().flat_map(|file| file.text.lines()).map(str::trim).collect();
    let lines: Vec<&str> = entry.text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let is_copied = 100 * lines.iter().filter(|line| known.contains(**line)).count() >= COPIED_SHARE * lines.len();
    let is_signpost = lines.len() <= MOST_SIGNPOST_LINES && entry.text.contains(split(other).1);
    if !is_meant || is_copied || is_signpost || is_sample(&entry.base) {
        return None;
    }
    let finding = found(Rule::NeverLoaded, 0..0, of_files::displaced_file(&*loading.agent.title, &**other), false);
    Some(match (loading.agent.imports, guide.base == entry.base) {
        (None, _) => finding,
        (_, true) => finding.with_hint(of_files::import_it(relative(split(other).0, &entry.path), &**other)),
        (_, false) => finding.with_hint(of_files::import_it(name, format!("a {} beside it", split(other).1))),
    })
}
