//! What a project has at a path, seen from the folder of one prompt.

use std::path::PathBuf;

use prompthone_core::PathStatus;

use super::history::History;
use super::nearest::{Lost, has_common_stem, is_distinctive, is_sample_for, original_of};
use super::tree::{Tree, ends_with_steps, join, split, stem_and_extension, upwards};
use crate::agents::repository::{Memo, resolved};
use crate::files::{read, walk};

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
/// `app/email.send` names something inside a file with one of these extensions.
const MODULE_EXTENSIONS: &[&str] = &["py", "rb", "go", "rs", "lua", "ex", "js", "jsx", "ts", "tsx"];

/// For each absolute path that one run has asked about, whether it is a symlink; `None` if there is nothing.
/// Many prompts ask the folders above them for the same names.
pub(crate) type Links = Memo<Option<bool>>;

pub(super) struct Place<'a> {
    pub(super) links: &'a Links,
    pub(super) root: PathBuf,
    /// The prompt's, from the root.
    pub(super) folder: String,
    pub(super) is_own_guide: bool,
    /// Of its paths, only those count that lead into its skill, or to a file that the repository has elsewhere.
    pub(super) is_portable: bool,
    /// The folder of the skill that it is a part of.
    pub(super) bundle: Option<String>,
}

#[derive(PartialEq)]
enum Probe {
    Found,
    /// After this many of its steps.
    Lost(usize),
    /// It leads through a symlink, or into a submodule that is not checked out.
    Hidden,
}

impl Place<'_> {
    /// `None` if there is no telling.
    pub(super) fn find(&self, path: &str) -> Option<PathStatus> {
        // A translation leans on the files beside its original.
        let beside_original = original_of(&self.folder).and_then(|original| resolved(original, path));
        if beside_original.is_some_and(|path| self.probe(&path) == Probe::Found) {
            return Some(PathStatus::Present);
        }
        if !self.is_portable {
            return self.status(path);
        }
        let bundle = self.bundle.as_deref();
        let (folder, name) = split(path.trim_start_matches("./"));
        let is_skills_own = ["assets", "references"].contains(&folder) && name.contains('.');
        let was_in = |bundle: &str| History::of(&self.root).had(&join(bundle, path.trim_start_matches("./"))).is_some();
        let is_in_bundle = bundle.is_some_and(|bundle| {
            is_skills_own || {
                (!folder.is_empty() && self.probe(&join(bundle, folder)) == Probe::Found) || was_in(bundle)
            }
        });
        // Most paths of a portable prompt are other projects', and nothing here has even their name.
        if !is_in_bundle && !is_relative(path) && Tree::of(&self.root)?.named(name).next().is_none() {
            return (!is_generated(path)).then_some(PathStatus::Foreign);
        }
        Some(match self.status(path)? {
            status @ (PathStatus::Present | PathStatus::Unknown) => status,
            PathStatus::Foreign if is_in_bundle && is_skills_own => PathStatus::Missing,
            status if is_in_bundle => status,
            PathStatus::Near(real) | PathStatus::Gone(Some(real))
                if split(&real).1 == name
                    && !folder.is_empty()
                    && name.contains('.')
                    && self.is_same_file(path, &real) =>
            {
                PathStatus::Near(real)
            }
            _ => PathStatus::Foreign,
        })
    }

    /// Whether a namesake is more than chance: other projects have an `app/layout.tsx` too.
    fn is_same_file(&self, path: &str, real: &str) -> bool {
        let ((folder, name), (real_folder, _)) = (split(path), split(real));
        let real_folder = if real_folder.is_empty() { &self.folder } else { real_folder };
        let is_shared = |step: &str| step != "src" && real_folder.split('/').any(|own| own == step);
        !has_common_stem(name) && (is_distinctive(name) || folder.split('/').any(is_shared))
    }

    fn status(&self, path: &str) -> Option<PathStatus> {
        let readings = self.readings(path);
        let probes = readings.iter().map(|reading| self.probe(reading));
        let probes: Vec<Probe> = probes.take_while(|probe| *probe != Probe::Found).collect();
        if probes.len() < readings.len() {
            return Some(PathStatus::Present);
        }
        let own = readings.first().filter(|_| !probes.contains(&Probe::Hidden) && !is_generated(path))?;
        let tree = Tree::of(&self.root)?;
        let is_relative = is_relative(path);
        if !is_relative && self.has_as_an_end(&tree, path) {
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
        let history = History::of(&self.root);
        if let Some(former) = self.former(&history, path, &readings) {
            // A build now makes what git once held.
            if !is_relative && history.ending_with(path).any(is_generated) {
                return None;
            }
            // Git also knows files that are ignored, or that a sparse checkout leaves out.
            if history.is_left_out(former) || !matches!(self.probe(former), Probe::Lost(_)) || tree.is_ignored(former) {
                return None;
            }
            let successor = history.successors(former).find(|successor| self.probe(successor) == Probe::Found);
            return Some(PathStatus::Gone(successor.or_else(|| lost.nearest()).map(|to| self.spell(&to, is_relative))));
        }
        let is_module = |sibling: &String| {
            let (stem, kind) = stem_and_extension(sibling);
            stem == stem_and_extension(name).0 && MODULE_EXTENSIONS.contains(&kind)
        };
        let is_member =
            extension.len() > 2 && !MODULE_EXTENSIONS.contains(&extension) && !tree.has_extension(extension);
        let starts_with_the_root = self.root.file_name().is_some_and(|root| path.split('/').next() == root.to_str());
        if (is_member && siblings().any(is_module)) || (starts_with_the_root && homes.iter().all(String::is_empty)) {
            return None;
        }
        // The prompt's own folder has no spelling from there.
        if let Some(nearest) = lost.nearest().filter(|nearest| *nearest != self.folder) {
            if !is_relative && self.stands_for(path, &nearest) {
                return Some(PathStatus::Present);
            }
            return Some(PathStatus::Near(self.spell(&nearest, is_relative)));
        }
        // A folder that the project never had is mostly made at run time, or is a branch or another project's.
        let is_in_known_folder = self.is_own_guide && path.contains('/') && !homes.is_empty();
        if extension.is_empty() && history.is_telling() && !is_in_known_folder && !name.ends_with("file") {
            return Some(PathStatus::Foreign);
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
        // `../other-repository/a.md` is read from the root too, and then leads to a checkout beside this one.
        (belongs || !path.starts_with("../") || named_steps < 2).then_some(if belongs {
            PathStatus::Missing
        } else {
            PathStatus::Foreign
        })
    }

    pub(super) fn has_telling_history(&self) -> bool {
        History::of(&self.root).is_telling()
    }

    pub(super) fn count_lines(&self, path: &str) -> Option<usize> {
        let mut files = self.readings(path);
        files.retain(|reading| self.probe(reading) == Probe::Found);
        if files.is_empty() {
            files.extend(Tree::of(&self.root)?.ending_with(path).map(str::to_owned));
        }
        // Of several namesakes, any may be meant.
        let count = |file: &String| {
            let file = Some(self.root.join(file)).filter(|file| file.is_file() && !file.is_symlink())?;
            Some(read::quietly(&file)?.lines().count())
        };
        files.iter().map(count).collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    /// A path may leave steps out, start with the repository's owner and name, or be where its skill is installed.
    fn stands_for(&self, path: &str, real: &str) -> bool {
        let is_installed = self.bundle.as_ref().is_some_and(|bundle| path.starts_with('.') && path.contains(bundle));
        let is_respelt = abridges(path, real) || (real.contains('/') && ends_with_steps(path, real));
        let first = path.split('/').next().unwrap_or(path);
        let starts_in = |folder: &str| self.probe(&join(folder, first)) == Probe::Found;
        (is_installed && ends_with_steps(path, real)) || (is_respelt && !starts_in(&self.folder) && !starts_in(""))
    }

    /// Where a package has a `src` of its own, its `src/lib.rs` is not another package's.
    fn has_as_an_end(&self, tree: &Tree, path: &str) -> bool {
        let starts_here = |(first, _)| tree.children(&join(&self.folder, first)).is_some();
        let inside = join(&self.folder, "");
        let is_local = || {
            path.split_once('/').is_some_and(starts_here)
                || History::of(&self.root).had(&join(&self.folder, path)).is_some()
        };
        tree.ending_with(path).any(|real| real.starts_with(&inside) || !is_local())
    }

    /// The path that git knows, and that `path` would have named.
    fn former<'h>(&self, history: &'h History, path: &str, readings: &[String]) -> Option<&'h str> {
        // A skill's `package.json` is anybody's, unless it stood beside the skill.
        if !self.is_own_guide && !path.contains('/') && has_common_stem(path) {
            return history.had(&join(&self.folder, path)).filter(|_| !self.folder.is_empty());
        }
        // In a long history, some folder has had a `shared` or a `fake.py`.
        let may_be_anywhere = self.is_own_guide || path.contains('/') || is_distinctive(path) || !history.is_telling();
        let as_an_end = || history.ending_with(path).find(|former| may_be_anywhere && !is_sample_for(path, former));
        readings.iter().find_map(|reading| history.had(reading)).or_else(as_an_end)
    }

    /// The path from the prompt's folder and from each above it. Empty if it leads out of the project.
    fn readings(&self, path: &str) -> Vec<String> {
        upwards(&self.folder).map_while(|base| resolved(base, path)).collect()
    }

    fn probe(&self, reading: &str) -> Probe {
        let mut reached = self.root.clone();
        let mut steps = reading.split('/').enumerate().peekable();
        // The way to the prompt is known to be made of folders.
        for own in self.folder.split_terminator('/') {
            let Some((_, step)) = steps.next_if(|&(_, step)| step == own) else { break };
            reached.push(step);
        }
        while let Some((found, step)) = steps.next() {
            let next = reached.join(step);
            let look = || next.symlink_metadata().ok().map(|metadata| metadata.is_symlink());
            let Some(is_link) = next.to_str().map_or_else(look, |key| self.links.get_or(key, look)) else {
                let is_empty = || reached.read_dir().is_ok_and(|mut entries| entries.next().is_none());
                return if found > 0 && self.has_submodules() && is_empty() {
                    Probe::Hidden
                } else {
                    Probe::Lost(found)
                };
            };
            if is_link && steps.peek().is_some() {
                return Probe::Hidden;
            }
            reached = next;
        }
        Probe::Found
    }

    fn has_submodules(&self) -> bool {
        walk::has_mark(&self.root.join(".gitmodules"))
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

/// `parser/embed/css.rs` may stand for `crates/parser/src/print/embed/css.rs`.
fn abridges(path: &str, real: &str) -> bool {
    let mut steps = real.split('/');
    path.split('/').count() > 2 && path.split('/').all(|step| steps.any(|own| own == step))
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
        || (GENERATED_MARKS.iter().any(|mark| path.contains(mark)) && !path.ends_with(".example"))
}
