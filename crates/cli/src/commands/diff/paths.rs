//! Whether the repository has the paths that an edit brought into a prompt, or took out of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use prompthone_project::counting;
use prompthone_project::files::{may_import, read};
use prompthone_project::text::counted;

use super::account::Row;
use super::file::File;
use super::names;
use super::text::listed;

/// Each costs a look in every folder above the prompt.
const MOST_PATHS: usize = 100;

/// The rows, and the paths that went and that they tell of. A new path that is missing is for `check` to judge.
pub(super) fn rows<'t>(file: &File<'_>, texts: [&'t str; 2]) -> (Vec<Row>, Vec<&'t str>) {
    let Some((root, place)) = file.place.as_ref().filter(|_| !texts.contains(&"")) else {
        return Default::default();
    };
    let exists = |path: &&str| {
        if path.starts_with("../") {
            return place.with_file_name(path).canonicalize().is_ok_and(|real| real.starts_with(root));
        }
        let mut folders = place.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
        folders.any(|folder: &Path| folder.join(path).symlink_metadata().is_ok())
    };
    let [old, new] = texts.map(|text| {
        names::places(text)
            .into_keys()
            .map(|name| in_repository(name).unwrap_or(name).trim_start_matches("./"))
            .filter(|name| is_path(name) && !place.ends_with(name))
            .collect::<BTreeSet<_>>()
    });
    let split = |own: &BTreeSet<&'t str>, other: &BTreeSet<&'t str>, text: &str| {
        let paths = own.difference(other).copied().take(MOST_PATHS).filter(|path| !text.contains(path));
        paths.partition::<Vec<_>, _>(exists)
    };
    let ((came, _), (went, mut lost)) = (split(&new, &old, texts[0]), split(&old, &new, texts[1]));
    // The paths of a prompt that is about another project were never here.
    let is_tied = !went.is_empty() || new.iter().take(MOST_PATHS).any(exists);
    // "try/finally" and "Tauri/Next.js" are none.
    let is_sure = |path: &str| {
        path.split_once('/').is_some_and(|(first, rest)| {
            exists(&first) || (rest.contains('.') && !first.starts_with(char::is_uppercase))
        })
    };
    // The end of an address may be another repository's.
    let linked: BTreeSet<&str> = names::places(texts[0]).into_keys().filter_map(in_repository).collect();
    lost.retain(|path| is_tied && is_sure(path) && !linked.contains(path));
    let rows = [
        ("new paths", "that exist", &came),
        ("gone paths", "that still exist", &went),
        ("gone paths", "that do not exist now", &lost),
    ];
    let row = |(label, fate, paths): (&'static str, &str, &Vec<&str>)| {
        let quoted = paths.iter().map(|path| format!("`{path}`"));
        (!paths.is_empty()).then(|| (label, format!("{fate}: {}", listed(quoted.collect()))))
    };
    (rows.into_iter().filter_map(row).collect(), [went, lost].concat())
}

/// The tokens that each `@path` of the old text brought in, which the file's own count leaves out.
pub(super) fn gone_imports(file: &File<'_>, files: &[File<'_>]) -> Vec<Row> {
    let Some((_, path)) = file.place.as_ref().filter(|(_, path)| may_import(path)) else {
        return Vec::new();
    };
    let imports = file.texts[0].split_whitespace().filter(|word| word.starts_with('@')).take(MOST_PATHS);
    let cost = |word: &str| {
        let target = path.with_file_name(word.strip_prefix('@').filter(|it| is_inside(it) && it.ends_with(".md"))?);
        // The same edit may have changed or deleted it.
        let changed = files.iter().find(|other| other.place.as_ref().is_some_and(|(_, place)| *place == target));
        let text = changed.map(|other| other.texts[0].to_owned()).or_else(|| {
            let is_own =
                |real: &PathBuf| path.parent().is_some_and(|folder| real.starts_with(folder)) && real.is_file();
            read::file(&target.canonicalize().ok().filter(is_own)?).ok()
        })?;
        let tokens = counting::count(&file.prompt.settings.counter, &text).ok()?;
        Some(("gone import", format!("`{word}` loaded another {}", counted(tokens, "token"))))
    };
    imports.filter(|word| !file.texts[1].contains(word)).filter_map(cost).collect()
}

/// The path in an address such as `https://github.com/a/b/blob/main/docs/c.md`. Any repository has a `README.md`.
fn in_repository(address: &str) -> Option<&str> {
    let [_, _, "blob" | "tree", _, path] =
        address.strip_prefix("https://github.com/")?.splitn(5, '/').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    path.split('#').next().filter(|path| path.contains('/'))
}

fn is_inside(path: &str) -> bool {
    !path.starts_with('/') && !path.split('/').any(|step| step == "..")
}

fn is_path(name: &str) -> bool {
    let has_steps = name.trim_start_matches("./").trim_end_matches('/').contains('/');
    let is_address = name
        .trim_start_matches("../")
        .split_once('/')
        .is_some_and(|(host, _)| host.trim_start_matches('.').contains('.'));
    (has_steps || name.ends_with(".md"))
        && !is_address
        && is_inside(name.trim_start_matches("../"))
        && !name.starts_with(['@', '~'])
        && !name.contains(':')
}
