//! Clears the missing paths that the project's code has in a string, and so makes or reads when it runs.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use aho_corasick::{AhoCorasick, MatchKind};
use prompthone_core::Finding;

use super::tree::{Tree, ends_with_steps, split, stem_and_extension};
use crate::code_names::{is_in_string, is_test, source};
use crate::memory::ByRoot;
use crate::prompt::Prompt;

/// What programs write. A missing source file or script is missing, whoever names it.
const WRITTEN_EXTENSIONS: &[&str] = &["", "csv", "db", "json", "jsonl", "md", "toml", "txt", "xml", "yaml", "yml"];
/// A shorter one may be in a string by chance.
const SHORTEST: usize = 8;

/// The code of each repository is read once, for all its prompts.
pub(crate) fn clear<'p>(reports: impl Iterator<Item = (&'p Prompt, &'p mut Vec<Finding>)>) {
    let mut by_root: BTreeMap<PathBuf, Vec<_>> = BTreeMap::new();
    for (prompt, findings) in reports.filter(|(prompt, all)| all.iter().any(|it| sought(prompt, it).is_some())) {
        if let Some((root, _)) = prompt.file.in_repository() {
            by_root.entry(root).or_default().push((prompt, findings));
        }
    }
    for (root, reports) in by_root {
        // An editor asks again at each edit.
        static KNOWN: ByRoot<Arc<Mutex<HashMap<String, bool>>>> = ByRoot::new();
        let known = KNOWN.get_or(&root, Arc::default);
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        let paths = reports.iter().flat_map(|(prompt, all)| all.iter().filter_map(|it| sought(prompt, it)));
        let new: Vec<&str> = paths.filter(|&path| !known.contains_key(path)).collect();
        known.extend(new.iter().map(|&path| path.to_owned()).zip(are_in_code(&root, &new)));
        for (prompt, findings) in reports {
            findings.retain(|finding| sought(prompt, finding).and_then(|path| known.get(path)) != Some(&true));
        }
    }
}

/// The path of a finding, if a program could have written it. A link is for following, and a near match shows a move.
fn sought<'p>(prompt: &'p Prompt, finding: &Finding) -> Option<&'p str> {
    if finding.code != "missing-path" || finding.hint.is_some() {
        return None;
    }
    let (before, written) = prompt.file.text.get(..finding.end)?.split_at_checked(finding.start)?;
    let path = written.trim_start_matches("./").trim_end_matches('/');
    // A skill's own pages are shipped, and never made.
    let is_page = path.starts_with("references/") || path.starts_with("assets/");
    let is_link = before.ends_with("](") || before.ends_with('@');
    (path.len() >= SHORTEST && path.contains(['/', '.']) && !is_link && !is_page && is_written(path)).then_some(path)
}

fn is_written(path: &str) -> bool {
    WRITTEN_EXTENSIONS.contains(&stem_and_extension(split(path).1).1)
}

fn are_in_code(root: &Path, paths: &[&str]) -> Vec<bool> {
    let mut are_named = vec![false; paths.len()];
    // Only a leftmost search uses the processor's vector instructions.
    let searcher =
        (!paths.is_empty()).then(|| AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(paths));
    let Some((searcher, tree)) = searcher.and_then(|searcher| searcher.ok().zip(Tree::of(root))) else {
        return are_named;
    };
    for file in tree.paths().filter(|file| !is_written(file) && !is_test(file)) {
        let content = source(&root.join(file));
        for hit in searcher.find_iter(&content).filter(|hit| is_in_string(&content, hit.range())) {
            let found = paths[hit.pattern().as_usize()];
            are_named.iter_mut().zip(paths).for_each(|(is_named, path)| *is_named |= ends_with_steps(found, path));
        }
    }
    are_named
}
