//! Whether an example's `from a.b import C` would work with the repository's own Python packages.

use std::path::Path;

use crate::agents::repository::Repository;
use crate::paths::tree::{Tree, join, split};

pub enum Import<'l> {
    Works,
    NoModule(&'l str),
    /// The file of the module, and the names that it lacks.
    NoNames(String, Vec<&'l str>),
}

/// `None` if the line imports nothing from a package of the repository, or there is no telling.
pub fn judge<'l>(root: &Path, line: &'l str) -> Option<Import<'l>> {
    let (module, names) = line.trim().strip_prefix("from ")?.split_once(" import ")?;
    let is_name = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_');
    let names =
        names.split('#').next()?.split(',').filter_map(|name| name.trim_matches([' ', '(', ')']).split(' ').next());
    let names: Vec<&str> = names.filter(|name| is_name(name)).collect();
    let tree = Tree::of(root).filter(|_| module.split('.').all(is_name) && !names.is_empty())?;
    let has = |path: &str| tree.ending_with(path).any(|found| found == path);
    // Only a package that the repository ships is imported by its own name.
    let ships = |home: &&str| {
        let project = if split(home).1 == "src" { split(home).0 } else { home };
        ["pyproject.toml", "setup.py"].iter().any(|manifest| has(&join(project, manifest)))
    };
    let start = format!("{}/__init__.py", module.split('.').next()?);
    let homes = tree.ending_with(&start).map(|path| split(split(path).0).0);
    let [home] = homes.filter(ships).collect::<Vec<_>>()[..] else { return None };
    let stem = join(home, &module.replace('.', "/"));
    let Some(file) = [format!("{stem}.py"), format!("{stem}/__init__.py")].into_iter().find(|file| has(file)) else {
        // A folder, a stub or a compiled module may stand for it.
        let (folder, name) = split(&stem);
        let mut others = tree.children(folder).into_iter().flatten();
        return (!others.any(|other| other.split('.').next() == Some(name))).then_some(Import::NoModule(module));
    };
    let code = Repository::new(root.to_owned(), false).read(&file)?;
    let is_there = |name: &&str| {
        code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == *name)
            || has(&format!("{stem}/{name}"))
            || has(&format!("{stem}/{name}.py"))
    };
    let lacking: Vec<&str> = names.into_iter().filter(|name| !is_there(name)).collect();
    let is_open = code.contains("import *") || code.contains("def __getattr__");
    if lacking.is_empty() { Some(Import::Works) } else { (!is_open).then_some(Import::NoNames(file, lacking)) }
}
