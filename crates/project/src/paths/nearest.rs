//! Guesses what has become of a path that is not there.

use super::tree::{Tree, ends_with_steps, join, split, stem_and_extension};
use crate::code_names::has_hump;

/// Every project has these, so one elsewhere is seldom the same file.
const COMMON_STEMS: &[&str] = &[
    "__init__",
    "agents",
    "api",
    "app",
    "base",
    "changelog",
    "claude",
    "client",
    "config",
    "index",
    "lib",
    "main",
    "mod",
    "package",
    "readme",
    "server",
    "settings",
    "setup",
    "skill",
    "src",
    "test",
    "tests",
    "types",
    "utils",
];
/// What stands for a folder when a file has grown into one.
const FOLDER_STEMS: &[&str] = &["mod", "index", "__init__"];
/// What is inside these copies the layout of other projects.
const SAMPLE_FOLDERS: &[&str] = &["examples", "fixtures", "templates", "test", "testdata", "tests"];
const AGENT_FOLDERS: &[&str] = &[".agents", ".claude", ".codex", ".cursor", ".gemini", ".github"];
const KINDRED_EXTENSIONS: &[&[&str]] = &[
    &["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"],
    &["yml", "yaml"],
    &["md", "mdx", "markdown", "rst"],
    &["json", "jsonc", "json5"],
    &["css", "scss", "sass", "less"],
];
/// Of two stems, as one less their edit distance over the longer one's length.
const LEAST_LIKENESS: f64 = 0.7;

pub(super) struct Lost<'a> {
    pub(super) tree: &'a Tree,
    /// Without `.` or `..` steps.
    pub(super) path: &'a str,
    /// The folders that it would be in, if they exist.
    pub(super) homes: &'a [String],
}

impl Lost<'_> {
    pub(super) fn nearest(&self) -> Option<String> {
        let in_other_case = self.tree.named(split(self.path).1).find(|real| {
            ends_with_steps(&real.to_lowercase(), &self.path.to_lowercase()) && !ends_with_steps(real, self.path)
        });
        (in_other_case.map(str::to_owned))
            .or_else(|| self.homes.iter().find_map(|home| self.reshaped(home)))
            .or_else(|| self.moved())
            .or_else(|| self.homes.iter().find_map(|home| self.renamed(home)))
    }

    /// The same stem with another extension, or as a folder.
    fn reshaped(&self, home: &str) -> Option<String> {
        let (stem, extension) = stem_and_extension(split(self.path).1);
        let is_kindred = |other: &str| {
            KINDRED_EXTENSIONS.iter().any(|kindred| kindred.contains(&other) && kindred.contains(&extension))
        };
        let has_stem = |name: &&String| stem_and_extension(name).0 == stem;
        self.tree.children(home)?.iter().filter(has_stem).find_map(|name| {
            let path = join(home, name);
            let Some(inside) = self.tree.children(&path) else {
                // Another project's `src/main.py` has not become this one's `src/main.rs`.
                let is_telling = !has_common_stem(name) || self.tree.has_extension(extension);
                return ((self.path.contains('/') && is_telling) || is_kindred(stem_and_extension(name).1))
                    .then_some(path);
            };
            let mut entries = FOLDER_STEMS.iter().map(|stem| format!("{stem}.{extension}"));
            entries.find(|entry| inside.contains(entry)).map(|entry| join(&path, &entry))
        })
    }

    /// The same name in another folder.
    fn moved(&self) -> Option<String> {
        let (folder, name) = split(self.path);
        let extension = stem_and_extension(name).1;
        let shared_steps =
            |real: &str| folder.split('/').filter(|step| split(real).0.split('/').any(|own| own == *step)).count();
        let namesakes: Vec<&str> =
            self.tree.named(name).filter(|real| split(real).1 == name && !is_sample_for(self.path, real)).collect();
        let best = namesakes.iter().map(|real| shared_steps(real)).max()?;
        // So long a path with no folder in common is another repository's.
        if best == 0 && folder.split('/').count() > 2 {
            return None;
        }
        let mut closest = namesakes.into_iter().filter(|real| shared_steps(real) == best);
        let (found, None) = (closest.next()?, closest.next()) else { return None };
        let is_common = extension.is_empty() || has_common_stem(name);
        let is_another_packages = !folder.is_empty() && ends_with_steps(found, self.path);
        (!is_common || (best >= folder.split('/').count() && !is_another_packages)).then(|| found.to_owned())
    }

    /// A like name in the same folder.
    fn renamed(&self, home: &str) -> Option<String> {
        let (stem, extension) = stem_and_extension(split(self.path).1);
        let likeness = |name: &String| {
            let (other, _) = Some(stem_and_extension(name)).filter(|(_, other)| *other == extension)?;
            let (short, long) = if other.len() < stem.len() { (other, stem) } else { (stem, other) };
            let is_extended =
                short.len() > 3 && [long.strip_prefix(short), long.strip_suffix(short)].iter().any(Option::is_some);
            // The distance is at least the difference in length.
            if !is_extended && (short.len() as f64) < LEAST_LIKENESS * long.len() as f64 {
                return None;
            }
            let likeness = strsim::normalized_damerau_levenshtein(stem, other);
            (likeness >= LEAST_LIKENESS || (is_extended && self.path.contains('/'))).then_some(likeness)
        };
        let alike = self.tree.children(home)?.iter().filter_map(|name| Some((likeness(name)?, name)));
        alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| join(home, name))
    }
}

pub(super) fn has_common_stem(name: &str) -> bool {
    COMMON_STEMS.contains(&&*stem_and_extension(name).0.to_lowercase())
}

/// A file's name of several words, such as `runTask.ts` or `error-handling.md`.
pub(super) fn is_distinctive(name: &str) -> bool {
    let (stem, extension) = stem_and_extension(name);
    !extension.is_empty() && (has_hump(stem) || stem.trim_matches('_').contains(['-', '_']))
}

/// Whether no agent starts in a folder to work on this project: it holds examples, templates or translations, or is a
/// skill's, or another tool's.
pub(crate) fn is_sample(folder: &str) -> bool {
    let steps: Vec<&str> = folder.split('/').collect();
    let is_other_tools = |step: &&str| step.starts_with('.') && !AGENT_FOLDERS.contains(step);
    is_sample_for("", folder)
        || original_of(folder).is_some()
        || steps.iter().any(|step| ["assets", "example", "samples", "template"].contains(step) || is_other_tools(step))
        || steps[..steps.len() - 1].contains(&"skills")
}

/// `skills/a` for `docs/tr/skills/a`.
pub(crate) fn original_of(folder: &str) -> Option<&str> {
    let (_, rest) = folder.split_once('/').filter(|(first, _)| ["docs", "i18n", "translations"].contains(first))?;
    let (locale, original) = rest.split_once('/').unwrap_or((rest, ""));
    let language = locale.split(['-', '_']).next()?;
    (language.len() == 2 && locale.len() <= "zh-Hant".len() && language.bytes().all(|byte| byte.is_ascii_lowercase()))
        .then_some(original)
}

/// Whether `real` lies among samples that `path` says nothing of.
pub(crate) fn is_sample_for(path: &str, real: &str) -> bool {
    real.split('/').any(|step| SAMPLE_FOLDERS.contains(&step) && path.split('/').all(|own| own != step))
}
