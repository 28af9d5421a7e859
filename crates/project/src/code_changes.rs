//! The lines of code that came or went since a commit.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::code_names::{LARGEST_SOURCE, Standing, is_lock_file, is_test, quote, source, standing};
use crate::files::code::is_code_or_data;
use crate::git::listing;
use crate::paths::nearest::is_sample;

/// In a larger change, a line that resembles a prompt's does so by chance.
const MOST_FILES: usize = 300;
/// A longer one is generated.
const LONGEST_LINE: usize = 1000;
/// A definition has its name among the first words of its line.
const MOST_LEADING_WORDS: usize = 8;

pub struct ChangedLine {
    /// From the root of the repository.
    pub path: String,
    /// In the file that has the line.
    pub number: usize,
    /// It came. If not, it went.
    pub is_new: bool,
    /// It may hold a secret. See [`Self::quoted`].
    pub text: String,
}

impl ChangedLine {
    /// The name that the line defines, registers or sets.
    pub fn definition(&self) -> Option<(&str, Standing)> {
        let text = &self.text;
        let pieces = text.split_inclusive(is_apart);
        let placed = pieces.scan(0, |end, piece| Some((std::mem::replace(end, *end + piece.len()), piece)));
        let words = placed.map(|(at, piece)| (at, piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric())));
        let words = words.filter(|(_, word)| !word.is_empty()).take(MOST_LEADING_WORDS);
        let judged =
            words.map(|(at, word)| (word, standing(&text.as_bytes()[..at], &text.as_bytes()[at + word.len()..])));
        // Of `'-v', '--verbose'`, the long name is the one that a prompt uses.
        judged.filter(|&(_, standing)| standing >= Standing::Set).max_by_key(|&(word, standing)| (standing, word.len()))
    }

    /// Whether its file now has the name anywhere.
    pub fn file_has(&self, root: &Path, name: &str) -> bool {
        String::from_utf8_lossy(&source(&root.join(&self.path))).split(is_apart).any(|word| word == name)
    }

    pub fn is_test_or_sample(&self) -> bool {
        is_test(&self.path) || is_sample(&self.path)
    }

    /// Its start, with any secret hidden.
    pub fn quoted(&self) -> String {
        quote(self.text.as_bytes(), 0)
    }
}

fn is_apart(c: char) -> bool {
    !c.is_ascii_alphanumeric() && !"_-".contains(c)
}

/// Of the files that git tracks. Empty for a large change, and where git cannot list it.
pub fn since(root: &Path, commit: &str) -> Vec<ChangedLine> {
    let changed = listing(root, &["diff-index", "-z", "--name-status", commit, "--"]).unwrap_or_default();
    let is_written = |path: &&str| {
        let is_large = || root.join(path).symlink_metadata().is_ok_and(|file| file.len() > LARGEST_SOURCE);
        is_code_or_data(path.as_ref()) && !is_lock_file(path) && !is_large()
    };
    let fields: Vec<&str> = changed.split_terminator('\0').collect();
    let files = fields.chunks_exact(2).filter(|file| is_written(&file[1])).take(MOST_FILES + 1);
    let (fates, files): (Vec<&str>, Vec<&str>) = files.map(|file| (file[0], file[1])).unzip();
    if files.len() > MOST_FILES {
        return Vec::new();
    }
    // A patch would pass the files through the filters that the repository's configuration names.
    let options = ["--literal-pathspecs", "grep", "--no-color", "--no-textconv", "--no-column", "-nIzG", "-e", "^"];
    let search = || listing(root, &[&options[..], &[commit, "--"], &files].concat());
    let Some(former) = (if fates.iter().all(|&fate| fate == "A") { Some(String::new()) } else { search() }) else {
        return Vec::new();
    };
    let mut old: HashMap<&str, Vec<(usize, &str)>> = HashMap::new();
    for (path, line) in former.lines().filter_map(|row| numbered(row.strip_prefix(commit)?.strip_prefix(':')?)) {
        old.entry(path).or_default().push(line);
    }
    let of_file = |path: &str| {
        let now = source(&root.join(path));
        let now = String::from_utf8_lossy(&now);
        differing(path, [old.get(path).map_or(&[], Vec::as_slice), &(1..).zip(now.lines()).collect::<Vec<_>>()])
    };
    files.into_iter().flat_map(of_file).collect()
}

/// A row of `git grep`: the path, and the line with its number.
fn numbered(row: &str) -> Option<(&str, (usize, &str))> {
    let (path, rest) = row.split_once('\0')?;
    let (number, text) = rest.split_once('\0')?;
    Some((path, (number.parse().ok()?, text)))
}

/// The lines that the other version has nowhere, at any indent.
fn differing(path: &str, versions: [&[(usize, &str)]; 2]) -> Vec<ChangedLine> {
    let known = versions.map(|lines| lines.iter().map(|(_, text)| text.trim()).collect::<HashSet<_>>());
    let own = |side: usize| {
        let other = &known[1 - side];
        let lines = versions[side]
            .iter()
            .filter(|(_, text)| text.len() <= LONGEST_LINE && !text.trim().is_empty() && !other.contains(text.trim()));
        lines.map(move |&(number, text)| ChangedLine {
            path: path.to_owned(),
            number,
            is_new: side == 1,
            text: text.to_owned(),
        })
    };
    own(0).chain(own(1)).collect()
}
