//! The commits that wrote or took out some lines of a file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::encoding::without_mark;
use crate::git::listing;

/// The history of one file up to a commit. Where git cannot answer, nothing is found.
pub struct Past<'a> {
    pub root: &'a Path,
    pub commit: &'a str,
    pub path: &'a str,
}

#[derive(Default)]
pub struct Commit {
    pub id: String,
    /// In seconds since 1970.
    pub time: i64,
    pub subject: String,
}

#[derive(Default)]
pub struct Origin {
    pub commit: Commit,
    /// Those that it was the last to write.
    pub lines: BTreeSet<usize>,
    /// The file as git names it, before the commit and after it.
    versions: [Option<String>; 2],
}

impl Past<'_> {
    /// Passes over commits that only moved or indented a line. `lines` has the text that each should have, since a
    /// symlink has other lines than its target.
    pub fn origins(&self, lines: &BTreeMap<usize, &str>) -> Vec<Origin> {
        let numbers = Vec::from_iter(lines.keys().copied());
        let runs = numbers.chunk_by(|one, next| one + 1 == *next);
        let ranges: Vec<String> = runs.map(|run| format!("-L{},+{}", run[0], run.len())).collect();
        // The repository's configuration may start no program.
        let options = ["-c", "core.quotePath=false", "blame", "--porcelain", "-w", "-M", "--no-textconv"];
        let arguments = options.into_iter().chain(ranges.iter().map(String::as_str));
        let arguments: Vec<&str> = arguments.chain([self.commit, "--", self.path]).collect();
        let output = (!lines.is_empty()).then(|| listing(self.root, &arguments)).flatten();
        parse_blame(&output.unwrap_or_default(), lines)
    }

    /// The file as a commit found it, and as it left it. `None` if it made the file, or is the first that a shallow
    /// clone has.
    pub fn texts_around(&self, origin: &Origin) -> Option<[String; 2]> {
        let text = |version: &Option<String>| listing(self.root, &["cat-file", "blob", version.as_ref()?]);
        Some([text(&origin.versions[0])?, text(&origin.versions[1])?])
    }

    /// The last commit that put the words into the file or took them out.
    pub fn last_change_of(&self, words: &str) -> Option<Commit> {
        let options = ["--literal-pathspecs", "log", "-1", "--no-textconv", "--no-show-signature", "--no-follow"];
        let search = ["--format=%H %at %s", "--no-patch", &format!("-S{words}"), self.commit, "--", self.path];
        let output = listing(self.root, &[&options[..], &search].concat())?;
        let [id, time, subject] = output.lines().next()?.splitn(3, ' ').collect::<Vec<_>>()[..] else { return None };
        Some(Commit { id: id.to_owned(), time: time.parse().ok()?, subject: subject.to_owned() })
    }
}

/// Each line of the file comes after a row with its commit and its number. The first of a commit has more rows.
fn parse_blame(porcelain: &str, lines: &BTreeMap<usize, &str>) -> Vec<Origin> {
    let (mut origins, mut commit, mut number) = (BTreeMap::<&str, Origin>::new(), None, 0);
    for row in porcelain.lines() {
        let (key, value) = row.split_once(' ').unwrap_or((row, ""));
        let id: &str = commit.get_or_insert(key);
        let origin = origins.entry(id).or_default();
        match key {
            _ if row.starts_with('\t') => {
                let is_same = lines.get(&number).is_some_and(|line| line.trim() == without_mark(&row[1..]).trim());
                origin.lines.extend(is_same.then_some(number));
                commit = None;
            }
            _ if key == id => {
                id.clone_into(&mut origin.commit.id);
                number = value.split(' ').nth(1).and_then(|it| it.parse().ok()).unwrap_or_default();
            }
            "author-time" => origin.commit.time = value.parse().unwrap_or_default(),
            "summary" => value.clone_into(&mut origin.commit.subject),
            "previous" => origin.versions[0] = Some(value.replacen(' ', ":", 1)),
            "filename" => origin.versions[1] = Some(format!("{id}:{value}")),
            _ => {}
        }
    }
    origins.into_values().filter(|origin| !origin.lines.is_empty()).collect()
}
