//! Looks up the paths that a prompt names, without ever leaving its project.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::OnceLock;

use prompthone_core::{PathFinder, PathStatus};

use super::nearest::{Lost, is_sample_for};
use super::tree::{Tree, join, split, stem_and_extension, upwards};
use super::{read, walk};

/// Tools make these, whether or not a `.gitignore` says so.
const GENERATED_STEPS: &[&str] = &[
    ".cache",
    ".git",
    ".next",
    ".venv",
    "__pycache__",
    "_build",
    "build",
    "coverage",
    "dist",
    "generated",
    "logs",
    "node_modules",
    "out",
    "output",
    "site-packages",
    "target",
    "temp",
    "tmp",
    "vendor",
    "venv",
];
const GENERATED_MARKS: &[&str] = &[".env", ".local.", ".log", ".generated."];

/// Serves one prompt. The tree is listed only when a path is not where it says.
pub(crate) struct Finder<'a> {
    /// `None` for text, which belongs to the current folder.
    prompt_file: Option<&'a Path>,
    /// The folders that the run was given, any of which may be a project.
    searched: &'a [PathBuf],
    place: OnceLock<Option<Place>>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(prompt_file: Option<&'a Path>, searched: &'a [PathBuf]) -> Self {
        Self { prompt_file, searched, place: OnceLock::new() }
    }

    fn place(&self) -> Option<&Place> {
        let locate = || {
            let here = Path::new(".").canonicalize().ok()?;
            let file = self.prompt_file.and_then(walk::real_place);
            let folder = file.as_deref().and_then(Path::parent).unwrap_or(&here);
            let searched = self.searched.iter().filter_map(|searched| searched.canonicalize().ok());
            let around = || std::iter::once(here.clone()).chain(searched).find(|root| folder.starts_with(root));
            let root = walk::repository_root(folder).map(Path::to_owned).or_else(around).unwrap_or(folder.to_owned());
            let folder = folder.strip_prefix(&root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/");
            Some(Place { root, folder })
        };
        self.place.get_or_init(locate).as_ref()
    }
}

impl PathFinder for Finder<'_> {
    fn find(&self, path: &str) -> PathStatus {
        self.place().and_then(|place| place.find(path.trim_end_matches('/'))).unwrap_or(PathStatus::Unknown)
    }

    fn count_lines(&self, path: &str) -> Option<usize> {
        let place = self.place()?;
        let mut files = place.readings(path);
        files.retain(|reading| place.probe(reading) == Probe::Found);
        if files.is_empty() {
            files.extend(Tree::of(&place.root)?.ending_with(path).map(str::to_owned));
        }
        // Of several namesakes, any may be meant.
        let count = |file: &String| {
            let file = Some(place.root.join(file)).filter(|file| file.is_file() && !file.is_symlink())?;
            Some(read::quietly(&file)?.lines().count())
        };
        files.iter().map(count).collect::<Option<Vec<_>>>()?.into_iter().max()
    }
}

struct Place {
    root: PathBuf,
    /// The prompt's, from the root.
    folder: String,
}

#[derive(PartialEq)]
enum Probe {
    Found,
    /// After this many of its steps.
    Lost(usize),
    /// It leads through a symlink, or into a submodule that is not checked out.
    Hidden,
}

impl Place {
    /// `None` if there is no telling.
    fn find(&self, path: &str) -> Option<PathStatus> {
        let readings = self.readings(path);
        let probes: Vec<Probe> = readings.iter().map(|reading| self.probe(reading)).collect();
        if probes.contains(&Probe::Found) {
            return Some(PathStatus::Present);
        }
        let own = readings.first().filter(|_| !probes.contains(&Probe::Hidden) && !is_generated(path))?;
        let tree = Tree::of(&self.root)?;
        let is_relative = is_relative(path);
        if !is_relative && tree.ending_with(path).next().is_some() {
            return Some(PathStatus::Present);
        }

        let name = split(path).1;
        let homes = homes(&tree, path, &readings);
        let siblings = || homes.iter().filter_map(|home| tree.children(home)).flatten();
        let extension = stem_and_extension(name).1;
        // An import leaves the extension out.
        if extension.is_empty() && siblings().any(|sibling| stem_and_extension(sibling).0 == name) {
            return Some(PathStatus::Present);
        }
        let mut places = readings.iter().cloned().chain(homes.iter().map(|home| join(home, name)));
        if places.any(|place| tree.is_ignored(&place)) {
            return None;
        }

        let lost = Lost { tree: &tree, path: if is_relative { own } else { path }, homes: &homes };
        if let Some(nearest) = lost.nearest() {
            return Some(PathStatus::Near(self.spell(&nearest, is_relative)));
        }
        let named_steps = path.split('/').filter(|step| !matches!(*step, "." | "..")).count();
        let starts_here = readings.iter().zip(&probes).any(
            |(reading, probe)| matches!(probe, Probe::Lost(found) if found + named_steps > reading.split('/').count()),
        );
        let fits_its_folder = named_steps > 1 && siblings().any(|sibling| stem_and_extension(sibling).1 == extension);
        // A skill's `src/App.tsx` is not about a project that has a `src` and no such files.
        let fits_the_project =
            extension.is_empty() || tree.has_extension(extension) || (!homes.is_empty() && siblings().next().is_none());
        let belongs = fits_its_folder || (starts_here && fits_the_project);
        Some(if belongs { PathStatus::Missing } else { PathStatus::Foreign })
    }

    /// The path from the prompt's folder and from each above it. Empty if it leads out of the project.
    fn readings(&self, path: &str) -> Vec<String> {
        let read_from = |base: &str| {
            let mut steps = Vec::new();
            for step in base.split('/').chain(path.split('/')).filter(|step| !matches!(*step, "" | ".")) {
                if step == ".." {
                    steps.pop()?;
                } else {
                    steps.push(step);
                }
            }
            Some(steps.join("/"))
        };
        upwards(&self.folder).map_while(read_from).collect()
    }

    fn probe(&self, reading: &str) -> Probe {
        let mut reached = self.root.clone();
        let mut steps = reading.split('/').enumerate().peekable();
        while let Some((found, step)) = steps.next() {
            let Ok(metadata) = reached.join(step).symlink_metadata() else {
                let is_empty = reached.read_dir().is_ok_and(|mut entries| entries.next().is_none());
                return if is_empty && self.root.join(".gitmodules").exists() {
                    Probe::Hidden
                } else {
                    Probe::Lost(found)
                };
            };
            if metadata.is_symlink() && steps.peek().is_some() {
                return Probe::Hidden;
            }
            reached.push(step);
        }
        Probe::Found
    }

    /// As the prompt would write it: from its own folder if that holds the path or `is_relative`, else from the root.
    fn spell(&self, path: &str, is_relative: bool) -> String {
        let own: Vec<&str> = self.folder.split_terminator('/').collect();
        let shared = own.iter().zip(path.split('/')).take_while(|(a, b)| *a == b).count();
        if shared < own.len() && !is_relative {
            return path.to_owned();
        }
        let steps: Vec<&str> =
            std::iter::repeat_n("..", own.len() - shared).chain(path.split('/').skip(shared)).collect();
        steps.join("/")
    }
}

fn is_relative(path: &str) -> bool {
    path.starts_with("./") || path.starts_with("../")
}

/// The folders that exist and would hold the path.
fn homes(tree: &Tree, path: &str, readings: &[String]) -> Vec<String> {
    let is_folder = |home: &&str| tree.children(home).is_some();
    let mut homes: Vec<&str> = readings.iter().map(|reading| split(reading).0).filter(is_folder).collect();
    if homes.is_empty() && !is_relative(path) {
        homes.extend(tree.ending_with(split(path).0).filter(is_folder).filter(|home| !is_sample_for(path, home)));
    }
    homes.into_iter().map(str::to_owned).collect()
}

fn is_generated(path: &str) -> bool {
    path.split('/').any(|step| GENERATED_STEPS.contains(&step))
        || GENERATED_MARKS.iter().any(|mark| path.contains(mark))
}
