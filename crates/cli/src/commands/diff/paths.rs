//! Whether the repository has the paths that an edit brought into a prompt, or took out of it.

use std::path::Path;

use prompthone_project::files::walk;

use super::account::{File, Row};
use super::names;
use super::text::listed;

/// Each costs a look in every folder above the prompt.
const MOST_PATHS: usize = 100;

/// The rows, and the paths that went and that they tell of. A new path that is missing is for `check` to judge.
pub(super) fn rows<'t>(file: &File<'_>, texts: [&'t str; 2]) -> (Vec<Row>, Vec<&'t str>) {
    let place = file.prompt.file.source.path().and_then(walk::real_place).filter(|_| !texts.contains(&""));
    let Some((place, root)) = place.as_deref().and_then(|place| Some((place, walk::repository_root(place)?))) else {
        return Default::default();
    };
    let exists = |path: &&str| {
        let is_inside = !path.starts_with('/') && !path.split('/').any(|step| step == "..");
        let mut folders = place.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
        is_inside && folders.any(|folder: &Path| folder.join(path).symlink_metadata().is_ok())
    };
    let [went, came] = [0, 1].map(|side| {
        let mut paths: Vec<&str> = names::places(texts[side]).into_keys().filter(|name| is_path(name)).collect();
        paths.sort_unstable();
        paths
            .into_iter()
            .filter(|path| !texts[1 - side].contains(path))
            .take(MOST_PATHS)
            .filter(exists)
            .collect::<Vec<_>>()
    });
    let rows = [("new paths", "that exist", &came), ("gone paths", "that still exist", &went)];
    let row = |(label, fate, paths): (&'static str, &str, &Vec<&str>)| {
        let quoted = paths.iter().map(|path| format!("`{path}`"));
        (!paths.is_empty()).then(|| (label, format!("{fate}: {}", listed(quoted.collect()))))
    };
    (rows.into_iter().filter_map(row).collect(), went)
}

fn is_path(name: &str) -> bool {
    name.trim_start_matches("./").trim_end_matches('/').contains('/') || name.ends_with(".md")
}
