//! Where the docs and the code of a repository have a prompt's very words.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use aho_corasick::AhoCorasick;

use crate::code_names::{LARGEST_SOURCE, Standing, is_lock_file, is_test, own_bytes, quote, source, standing};
use crate::files::code::is_code_or_data;
use crate::files::conventions::has_prose_extension;
use crate::parallel;
use crate::paths::tree::Tree;

/// They tell what was, and rightly keep old words.
const RECORDS: &[&str] = &["change", "history", "migrat", "release-notes", "upgrad"];

/// The first place of a phrase in one file.
pub struct Mention {
    /// From the root of the repository.
    pub path: String,
    pub line: usize,
    offset: usize,
    pub is_in_prompt: bool,
    pub is_in_test: bool,
    /// It stands in code or settings, outside any prompt or test.
    pub is_code: bool,
}

impl Mention {
    /// Its line as a report may quote it. `None` for a comment or an import, and for a line with a secret.
    pub fn statement(&self, root: &Path) -> Option<String> {
        let content = source(&root.join(&self.path));
        let (before, after) = content.split_at_checked(self.offset)?;
        (standing(before, after) > Standing::Aside)
            .then(|| quote(&content, self.offset))
            .filter(|it| !it.contains("****"))
    }
}

/// For each phrase that stands somewhere as whole words, its files: docs first, and tests last. `is_prompt` tells the
/// bytes of a file that belong to a prompt. `None` if there are too many files.
pub fn find<'p>(
    root: &Path,
    phrases: &[&'p str],
    is_prompt: impl Fn(&Path, usize) -> bool + Sync,
) -> Option<HashMap<&'p str, Vec<Mention>>> {
    let (searcher, tree) = (AhoCorasick::new(phrases).ok()?, Tree::of(root)?);
    let mut paths: Vec<&str> = tree.paths().filter(|path| is_searched(path)).collect();
    paths.sort_by_cached_key(|path| (is_test(path), !is_doc(path), path.matches('/').count(), *path));
    let of_file = |path: &str| {
        let file = root.join(path);
        let content = own_bytes(&file, LARGEST_SOURCE);
        let (mut own, mut line, mut counted) = (HashMap::new(), 1, 0);
        for hit in searcher.find_overlapping_iter(&content) {
            if stands_alone(&content, hit.range()) {
                // Hits come in the order of their ends, and no phrase spans two lines.
                line += memchr::memchr_iter(b'\n', &content[counted..hit.end()]).count();
                counted = hit.end();
                let mention = || {
                    let (is_in_prompt, is_in_test) = (is_prompt(&file, hit.start()), is_test(path));
                    let is_code = !is_in_prompt && !is_in_test && !is_doc(path);
                    Mention { path: path.to_owned(), line, offset: hit.start(), is_in_prompt, is_in_test, is_code }
                };
                own.entry(phrases[hit.pattern().as_usize()]).or_insert_with(mention);
            }
        }
        own
    };
    let mut found: HashMap<&str, Vec<Mention>> = HashMap::new();
    for (phrase, mention) in parallel::map(paths, of_file).into_iter().flatten() {
        found.entry(phrase).or_default().push(mention);
    }
    Some(found)
}

fn is_doc(path: &str) -> bool {
    has_prose_extension(path.as_ref()) || [".mdx", ".rst"].iter().any(|extension| path.ends_with(extension))
}

fn is_searched(path: &str) -> bool {
    let is_record = is_doc(path) && RECORDS.iter().any(|record| path.to_lowercase().contains(record));
    (is_doc(path) || is_code_or_data(path.as_ref())) && !is_record && !is_lock_file(path)
}

/// Whether the bytes are no part of a longer name or address. A folder or a key may go on with its content.
fn stands_alone(content: &[u8], span: Range<usize>) -> bool {
    let is_in_name = |byte: Option<&u8>| byte.is_some_and(|it| it.is_ascii_alphanumeric() || b"_-".contains(it));
    let is_open = !is_in_name(content[..span.end].last());
    !is_in_name(content[..span.start].last()) && (is_open || !is_in_name(content.get(span.end)))
}
