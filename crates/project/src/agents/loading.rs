//! What one agent loads when it starts in one folder: which files, in what order, and why.

use std::collections::HashSet;
use std::path::PathBuf;

use super::entry::{Entry, When, rule};
use super::front_matter::{Fault, FrontMatter, body_start};
use super::imports::{self, Target};
use super::markdown;
use super::profile::{Agent, ImportSyntax, Kind, Leniency, Place, Reach};
use super::repository::Repository;
use crate::files::folders;
use crate::paths::tree::{join, split, upwards};
use crate::text::line_at;

/// Gemini CLI loads a file as often as it is imported, so a few files could ask for millions.
const MOST_ENTRIES: usize = 20_000;

/// Whether skills and the files below the working folder are wanted. Checks come to those by themselves.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Instructions,
    Everything,
}

pub struct Loading<'r> {
    pub agent: &'static Agent,
    /// In the order of loading.
    pub entries: Vec<Entry>,
    repository: &'r Repository,
    folder: String,
    seen: HashSet<PathBuf>,
    budget: Option<usize>,
}

impl<'r> Loading<'r> {
    pub fn new(agent: &'static Agent, repository: &'r Repository, folder: &str, extent: Extent) -> Self {
        let (entries, seen) = Default::default();
        let mut loading = Self { agent, entries, repository, folder: folder.to_owned(), seen, budget: None };
        loading.load_home();
        loading.budget = agent.budget_in(repository);
        let mut chain: Vec<&str> = upwards(folder).collect();
        chain.reverse();
        let instructions = || agent.places.iter().filter(|place| place.kind != Kind::Listed);
        for is_fallback in [false, true] {
            let guides = loading.entries.iter().filter(|entry| entry.kind == Kind::Guide && entry.importer.is_none());
            let guides: Vec<Entry> =
                guides.filter(|guide| is_fallback && !guide.path.starts_with('/')).cloned().collect();
            for &base in &chain {
                let nearest = guides
                    .iter()
                    .rev()
                    .filter(|guide| guide.base.len() <= base.len())
                    .max_by_key(|guide| guide.base.len());
                let nearest = nearest.or(guides.first());
                for place in instructions().filter(|place| place.is_fallback == is_fallback) {
                    loading.load_place(place, base, &chain, nearest.map(|guide| &*guide.path));
                }
            }
            if extent == Extent::Everything && guides.is_empty() {
                let places = instructions().filter(|place| place.below && place.is_fallback == is_fallback);
                places.for_each(|place| loading.load_below(place));
            }
        }
        for place in agent.places.iter().filter(|place| place.kind == Kind::Listed && extent == Extent::Everything) {
            chain.iter().rev().for_each(|base| loading.load_place(place, base, &chain, None));
        }
        if extent == Extent::Everything {
            loading.list_ignored();
        }
        loading
    }

    fn list_ignored(&mut self) {
        for ignored in &self.agent.ignores {
            for path in ignored.files.iter().flat_map(|pattern| self.repository.files("", pattern).to_vec()) {
                let is_known = self.repository.real(&path).is_some_and(|real| self.seen.contains(&real));
                if !is_known && ignored.holds_for(self.repository, &path) && !path.ends_with("README.md") {
                    let never = |entry| Entry { when: When::Never, reason: ignored.reason.clone(), ..entry };
                    self.entries.extend(self.entry(&path, "", Kind::Rule).map(never));
                }
            }
        }
    }

    fn load_home(&mut self) {
        let Some(home) = folders::home().filter(|_| self.repository.reads_outside()) else { return };
        let mut paths = self.agent.home.iter().map(|file| self.repository.path_of(&home.join(file)));
        if let Some(entry) = paths.find_map(|path| self.entry(&path, "", Kind::Guide)) {
            self.add(Entry { reason: "your own, for every project".to_owned(), ..entry });
        }
    }

    fn files(&self, place: &Place, base: &str) -> Vec<String> {
        let patterns = self.agent.patterns(place, self.repository);
        patterns.iter().flat_map(|pattern| self.repository.files(base, pattern).to_vec()).collect()
    }

    fn load_place(&mut self, place: &Place, base: &str, chain: &[&str], displacer: Option<&str>) {
        let is_reached = match place.from {
            Reach::Root => base.is_empty(),
            Reach::Chain => true,
            Reach::Nearest => chain.iter().rfind(|folder| !self.files(place, folder).is_empty()) == Some(&base),
            Reach::Here => base == self.folder,
        };
        let files = if is_reached { self.files(place, base) } else { Vec::new() };
        for path in &files {
            let Some(entry) = self.entry(path, base, place.kind) else { continue };
            let first = files.first().filter(|first| place.takes_first && *first != path).map(String::as_str);
            match (displacer.or(first), place.kind) {
                (Some(other), _) => {
                    self.add(Entry {
                        when: When::Displaced(other.to_owned()),
                        reason: format!("{other} loads instead"),
                        ..entry
                    });
                }
                (None, Kind::Guide) => self.add(entry),
                (None, Kind::Rule) => self.add(rule(place, entry)),
                (None, Kind::Listed) => self.add_listed(place, entry),
            }
        }
    }

    fn load_below(&mut self, place: &Place) {
        let mut found = Vec::new();
        for pattern in self.agent.patterns(place, self.repository) {
            for path in self.repository.named(pattern.as_str()) {
                let base = path[..path.len() - pattern.as_str().len()].trim_end_matches('/').to_owned();
                found.extend((base != self.folder && self.is_in_folder(&base)).then_some((path, base)));
            }
        }
        found.sort();
        for (path, base) in found {
            if let Some(entry) = self.entry(&path, &base, place.kind) {
                self.add(Entry { when: When::OnDemand, reason: format!("when it works in {base}/"), ..entry });
            }
        }
    }

    fn is_in_folder(&self, path: &str) -> bool {
        path.starts_with(&join(&self.folder, "")) && !path.starts_with('/')
    }

    fn entry(&self, path: &str, base: &str, kind: Kind) -> Option<Entry> {
        let place = match () {
            _ if base == self.folder => "in the working folder",
            _ if base.is_empty() => "at the root",
            _ => "above the working folder",
        };
        Some(Entry {
            path: path.to_owned(),
            when: When::Always,
            reason: place.to_owned(),
            text: self.repository.read(path)?,
            listing: None,
            cut: None,
            base: base.to_owned(),
            kind,
            imports: Vec::new(),
            importer: None,
            hops: 0,
        })
    }

    fn add_listed(&mut self, place: &Place, entry: Entry) {
        let front_matter = FrontMatter::of(&entry.text).filter(|found| found.is_in_place(&entry.text));
        let rules = place.front_matter.as_ref();
        let reads_lines = rules.is_some_and(|rules| rules.yaml == Leniency::Lines);
        let read = front_matter.filter(|found| reads_lines || !matches!(found.fault, Some(Fault::Broken(..))));
        let field = |name: &str| read.as_ref()?.text(name);
        let is_given = |name: &str| {
            field(name).is_some() || (reads_lines && read.as_ref().is_some_and(|it| it.filled(name).is_some()))
        };
        if let Some(missing) = rules.into_iter().flat_map(|rules| &rules.required).find(|name| !is_given(name)) {
            let reason = format!("its front matter gives no `{missing}`");
            return self.entries.push(Entry { when: When::Never, reason, ..entry });
        }
        if !self.repository.real(&entry.path).is_some_and(|real| self.seen.insert(real)) {
            return;
        }
        if place.hidden_by.as_ref().and_then(|name| field(name)) != Some("true") {
            let first_line = || entry.text[body_start(&entry.text)..].lines().find(|line| !line.trim().is_empty());
            let (folder, file) = split(&entry.path);
            let own_name = if file == "SKILL.md" { split(folder).1 } else { file.trim_end_matches(".md") };
            let parts = [field("description").or_else(first_line), field("when_to_use")];
            let description = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
            let description: String =
                description.chars().take(place.most_listed_characters.unwrap_or(usize::MAX)).collect();
            let listing = Some(format!("- {}: {description}\n", field("name").unwrap_or(own_name)));
            self.entries.push(Entry { listing, reason: "its name and description".to_owned(), ..entry.clone() });
        }
        self.entries.push(Entry { when: When::OnDemand, reason: "when it is used".to_owned(), ..entry });
    }

    fn add(&mut self, mut entry: Entry) {
        let repeats = entry.importer.is_some() && self.syntax() == Some(ImportSyntax::Words);
        let real = self.repository.real(&entry.path).unwrap_or_default();
        if (self.seen.contains(&real) && !repeats) || self.entries.len() >= MOST_ENTRIES {
            return;
        }
        if let Some(limit) = self.agent.most_file_bytes.filter(|&limit| entry.text.len() > limit) {
            entry =
                Entry { when: When::Never, reason: format!("it has more than {limit} bytes"), cut: Some(0), ..entry };
        }
        if !entry.is_loaded() {
            return self.entries.push(entry);
        }
        self.seen.insert(real);
        if let Some(left) = &mut self.budget {
            let cut = (0..=entry.text.len().min(*left)).rfind(|&at| entry.text.is_char_boundary(at));
            entry.cut = cut.filter(|&cut| !entry.text[cut..].trim().is_empty());
            *left = left.saturating_sub(entry.text.len());
        }
        entry.imports = self
            .syntax()
            .map_or_else(Vec::new, |syntax| imports::find(self.repository, &entry.path, &entry.text, syntax));
        self.entries.push(entry);
        self.follow_imports(self.entries.len() - 1);
    }

    fn syntax(&self) -> Option<ImportSyntax> {
        self.agent.imports.map(|imports| imports.syntax)
    }

    fn follow_imports(&mut self, at: usize) {
        let from = self.entries[at].clone();
        if self.agent.imports.is_none_or(|imports| from.hops >= imports.hops) {
            return;
        }
        let (mut line, mut counted) = (1, 0);
        for (number, import) in from.imports.iter().enumerate() {
            let Target::File(path) = &import.target else { continue };
            line += line_at(&from.text[counted..], import.span.start - counted) - 1;
            counted = import.span.start;
            let mut importers =
                std::iter::successors(Some(at), |&at| self.entries[at].importer.map(|(importer, _)| importer));
            let Some(entry) =
                self.entry(path, &from.base, from.kind).filter(|_| importers.all(|at| self.entries[at].path != *path))
            else {
                continue;
            };
            let needs_approval = self.syntax() == Some(ImportSyntax::Markdown)
                && !self.is_in_folder(path)
                && !from.path.starts_with('/');
            let approval =
                if needs_approval { ", once you approve imports from outside the working folder" } else { "" };
            self.add(Entry {
                when: if needs_approval { When::OnDemand } else { from.when.clone() },
                reason: format!("imported by {}, line {line}{approval}", from.path),
                importer: Some((at, number)),
                hops: from.hops + 1,
                ..entry
            });
        }
    }

    /// From the nearest, each entry that leads to this one, and which of its imports does.
    pub(crate) fn importers(&self, entry: &Entry) -> impl Iterator<Item = (usize, usize)> {
        std::iter::successors(entry.importer, |&(importer, _)| self.entries[importer].importer)
    }

    pub(crate) fn with_everything(&self) -> Self {
        Self::new(self.agent, self.repository, &self.folder, Extent::Everything)
    }

    /// Whether another starts in a folder below this one's.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        self.is_in_folder(&other.folder)
    }

    pub(crate) fn is_link_to(&self, entry: &Entry, name: &str) -> bool {
        self.repository.real(&entry.path).is_some_and(|real| real.ends_with(name))
    }

    /// The part of an entry that reaches the model.
    pub(crate) fn sent(&self, entry: &Entry) -> String {
        let read = &entry.text[..entry.cut.unwrap_or(entry.text.len())];
        match &entry.listing {
            Some(listing) => listing.clone(),
            None if self.agent.strips_comments => markdown::without_comments(read),
            None if entry.kind == Kind::Guide => read.to_owned(),
            None => read[body_start(read)..].to_owned(),
        }
    }
}
