//! The part of `missing-path` that finds a code name which the code defined when a guide named it, and has no longer.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use aho_corasick::AhoCorasick;
use prompthone_core::internal::{QuotedCode, of_files};
use prompthone_core::{Finding, Rule};

use super::{found, is_sample};
use crate::agents::repository::Repository;
use crate::code_names::{defines, is_identifier, is_test, source_up_to};
use crate::files::code::is_code_or_data;
use crate::files::read;
use crate::git;

/// Of each guide. Each costs two runs of git.
const MOST_COMMITS: usize = 8;
/// These and the files must fit a command line.
const MOST_NAMES: usize = 200;
const MOST_SEARCHED_FILES: usize = 2000;

/// The code names that one guide quotes.
pub(super) struct Quoted<'a> {
    path: &'a str,
    names: Vec<(&'a str, Range<usize>)>,
}

impl<'a> Quoted<'a> {
    pub(super) fn new(path: &'a str, text: &'a str, code: &[QuotedCode]) -> Self {
        let inline = code.iter().filter(|code| !code.is_block);
        Self {
            path,
            names: inline.filter_map(|code| Some((name_in(&text[code.span.clone()])?, code.span.clone()))).collect(),
        }
    }
}

fn name_in(code: &str) -> Option<&str> {
    let name = code.strip_suffix("()").unwrap_or(code);
    is_identifier(name, name != code).then_some(name)
}

/// The findings of each guide.
pub(super) fn find(repository: &Repository, guides: &[Quoted<'_>]) -> Vec<Vec<Finding>> {
    let names = guides.iter().flat_map(|guide| &guide.names).map(|(name, _)| *name).collect();
    let absent = absent(repository, names).unwrap_or_default();
    let of_guide = |guide: &Quoted<'_>| {
        let former = former_places(
            repository,
            guide.path,
            guide.names.iter().map(|(name, _)| *name).filter(|name| absent.contains(name)).take(MOST_NAMES).collect(),
        );
        let report = |(name, span): &(&str, Range<usize>)| {
            Some(found(Rule::MissingPath, span.clone(), of_files::gone_name(*name, &**former.get(name)?), false))
        };
        guide.names.iter().filter_map(report).collect()
    };
    guides.iter().map(of_guide).collect()
}

/// The names that no code, data or path has now. `None` without git.
fn absent<'n>(repository: &Repository, mut names: BTreeSet<&'n str>) -> Option<BTreeSet<&'n str>> {
    if names.is_empty() || !repository.root.join(".git").exists() {
        return None;
    }
    let all: Vec<&str> = names.iter().copied().collect();
    let (searcher, tree) = (AhoCorasick::new(&all).ok()?, repository.tree()?);
    for path in tree.paths() {
        // However large a file is, it may be the one that has the name.
        let content = source_up_to(&repository.root.join(path), read::MAX_BYTES as u64);
        // A longer name that holds it counts too: `useStore` may well stand for `useStoreItem`.
        for hit in searcher.find_overlapping_iter(&content).chain(searcher.find_overlapping_iter(path)) {
            names.remove(all[hit.pattern().as_usize()]);
        }
        if names.is_empty() {
            break;
        }
    }
    Some(names)
}

/// For each name, a file that had it in the last commit, or in the one that wrote the guide's line.
fn former_places<'n>(repository: &Repository, guide: &str, names: BTreeSet<&'n str>) -> BTreeMap<&'n str, String> {
    let mut places = BTreeMap::new();
    if names.is_empty() {
        return places;
    }
    let blame = git::listing(&repository.root, &["blame", "--no-textconv", "--root", "-l", "-s", "HEAD", "--", guide])
        .unwrap_or_default();
    let written =
        |name: &&str| blame.lines().find(|line| line.contains(name))?.trim_start_matches('^').split(' ').next();
    let mut commits: Vec<&str> = vec!["HEAD"];
    for commit in names.iter().filter_map(written) {
        commits.extend((!commits.contains(&commit) && commits.len() < MOST_COMMITS).then_some(commit));
    }
    for commit in commits {
        for (path, name) in search(repository, commit, &names).unwrap_or_default() {
            places.entry(name).or_insert(path);
        }
    }
    places
}

/// Only a file that has changed since can have lost a name.
fn search<'n>(repository: &Repository, commit: &str, names: &BTreeSet<&'n str>) -> Option<Vec<(String, &'n str)>> {
    let changed =
        git::listing(&repository.root, &["diff-index", "-z", "--name-only", "--diff-filter=DM", commit, "--"])?;
    // A test may only have mentioned somebody else's name.
    let is_source = |path: &&str| is_code_or_data(path.as_ref()) && !is_sample(path) && !is_test(path);
    let files: Vec<&str> = changed.split('\0').filter(is_source).take(MOST_SEARCHED_FILES).collect();
    files.first()?;
    let mut arguments =
        vec!["--literal-pathspecs", "grep", "--no-color", "--no-textconv", "--no-line-number", "--no-column", "-IFwz"];
    arguments.extend(names.iter().flat_map(|name| ["-e", name]).chain([commit, "--"]).chain(files));
    let hit = |line: &str| {
        let (path, line) = line.strip_prefix(commit)?.strip_prefix(':')?.split_once('\0')?;
        // A name that the code only used, such as `WebSocket`, lives on elsewhere.
        let defined = names.iter().filter(|name| defines(line, name));
        Some(defined.map(|name| (path.to_owned(), *name)).collect::<Vec<_>>())
    };
    Some(git::listing(&repository.root, &arguments)?.lines().filter_map(hit).flatten().collect())
}
