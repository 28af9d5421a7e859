//! What history says of an edit: the commits that wrote what an edit takes away, or took away what it adds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use prompthone_core::internal::hide_secrets;
use prompthone_core::{DiffChange, DiffKind, Passage};
use prompthone_project::git::Revision;
use prompthone_project::origins::{Commit, Origin, Past};
use prompthone_project::parallel;
use prompthone_project::prompt::Prompt;
use prompthone_project::text::head;

use super::account::Row;
use super::entries::{binds, is_turned, whole};
use super::file::File;
use super::names;
use super::swaps::is_respelt;
use super::text::{Text, line_list};

/// Each costs a walk through its history.
const MOST_FILES: usize = 20;
const MOST_LINES: usize = 300;
const MOST_WORDS: usize = 300;
const MOST_ADDITIONS: usize = 4;
const MOST_COMMITS: usize = 6;
const MOST_ROWS: usize = 2;
/// The subject of a commit that wrote many other lines is not about these.
const MOST_BESIDE: usize = 6;
const MOST_WRITTEN: usize = 50;
/// "Fix" and "update prompt" give no reason.
const FEWEST_WORDS: usize = 3;
const SUBJECT_CHARACTERS: usize = 110;
const SHORT_ID: usize = 8;
const AS_BEFORE: &str = "the file is exactly as before it";

/// The rows of each file.
pub(super) fn rows(files: &[File<'_>], revision: &Revision) -> Vec<Vec<Row>> {
    let mut room = MOST_FILES;
    let mut takes = |file: &File<'_>| {
        let is_taken = room > 0 && !file.texts.contains(&"") && !file.changes().is_empty();
        room -= usize::from(is_taken);
        is_taken
    };
    let taken: Vec<_> = files.iter().map(|file| takes(file).then_some(file)).collect();
    let of_file = |file: &File<'_>| {
        let former = file.diff?.versions[0].as_ref()?;
        let (root, _) = file.place.as_ref()?;
        let past = Past { root, commit: revision.commit_in(root)?, path: file.former_path.as_ref()? };
        let rows = writers(file, former, &past);
        let is_revert = rows.iter().any(|(_, row)| row.ends_with(AS_BEFORE));
        Some(if is_revert { rows } else { [rows, removers(file, &past)].concat() })
    };
    parallel::map(taken, |file| file.and_then(of_file).unwrap_or_default())
}

/// "1a2b3c4d of 2026-01-31, "Stop the retries"".
fn described(commit: &Commit) -> Option<String> {
    let day = Timestamp::from_second(commit.time).ok()?.strftime("%F");
    let subject = head(&hide_secrets(&commit.subject), SUBJECT_CHARACTERS);
    Some(format!("{} of {day}, \"{subject}\"", commit.id.get(..SHORT_ID)?))
}

/// The commits that took out what a small edit adds.
fn removers(file: &File<'_>, past: &Past<'_>) -> Vec<Row> {
    let [old, new] = &file.quoted;
    let added: Vec<&Passage> = file.changes().iter().filter_map(whole).filter(|it| it.0 == 1).map(|it| it.1).collect();
    let mut found: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for passage in added.iter().filter(|_| added.len() <= MOST_ADDITIONS) {
        let words = new.quote(passage).lines().next().unwrap_or_default().trim();
        let is_telling = words.split_whitespace().count() > FEWEST_WORDS && !old.whole.contains(words);
        if let Some(commit) = is_telling.then(|| past.last_change_of(words)).flatten().as_ref().and_then(described) {
            found.entry(commit).or_default().push(new.line_at(passage.start));
        }
    }
    found
        .into_iter()
        .map(|(commit, lines)| ("undoes", format!("{commit}, which took out {}", line_list(lines))))
        .collect()
}

/// Whether a change takes a word away, and does more than mend its spelling.
fn loses_words(change: &DiffChange, [old, new]: &[Text; 2]) -> bool {
    let kept: BTreeSet<&str> = change.after.iter().flat_map(|after| names::words(new.quote(after))).collect();
    let is_lost = |word: &str| !kept.contains(word) && !kept.iter().take(MOST_WORDS).any(|it| is_respelt(word, it));
    let words = change.before.iter().flat_map(|before| names::words(old.quote(before)));
    !matches!(change.kind, DiffKind::Added | DiffKind::Reworded)
        && change.message != "heading"
        && words.take(MOST_WORDS).any(|word| !word.is_empty() && is_lost(word))
}

/// The commits that wrote what an edit changes or removes.
fn writers(file: &File<'_>, former: &Prompt, past: &Past<'_>) -> Vec<Row> {
    let texts @ [old, _] = &file.quoted;
    let changes: Vec<(&DiffChange, BTreeSet<usize>)> =
        (file.changes().iter().filter(|change| loses_words(change, texts)))
            .filter_map(|change| Some((change, old.lines_of(change.before.as_ref()?).collect())))
            .collect();
    let wanted: BTreeSet<usize> = changes.iter().flat_map(|(_, lines)| lines).copied().take(MOST_LINES).collect();
    let kept: BTreeSet<&str> = file.prompt.file.text.lines().collect();
    let lines = (1..).zip(former.file.text.lines()).filter(|(at, line)| wanted.contains(at) && !kept.contains(line));
    let mut found = past.origins(&lines.collect());
    let own = |origin: &Origin| {
        let own = changes.iter().filter(|(_, lines)| !lines.is_disjoint(&origin.lines));
        own.map(|&(change, _)| change).collect::<Vec<_>>()
    };
    found.sort_by_cached_key(|origin| {
        Reverse((own(origin).iter().any(|it| binds(it) || is_turned(it)), origin.lines.len(), origin.commit.time))
    });
    let row = |origin: &Origin| {
        let [before, after] = past.texts_around(origin)?;
        if before == *file.prompt.file.text && after == *former.file.text {
            return Some(("undoes", format!("{}: {AS_BEFORE}", described(&origin.commit)?)));
        }
        let known: BTreeSet<&str> = before.lines().collect();
        let written = after.lines().filter(|line| !known.contains(line)).count();
        let earlier: BTreeSet<String> = before.lines().map(letters).collect();
        let mut own_lines = (1..).zip(former.file.text.lines()).filter(|(at, _)| origin.lines.contains(at));
        // A formatter changes marks alone.
        let only_laid_out = own_lines.all(|(_, line)| earlier.contains(&letters(line)));
        let gives_reason = origin.commit.subject.split_whitespace().count() >= FEWEST_WORDS;
        if only_laid_out || !gives_reason || written > MOST_WRITTEN.min(MOST_BESIDE + 2 * origin.lines.len()) {
            return None;
        }
        let undoes = own(origin).iter().all(|change| restores(change, texts, &before));
        let (commit, lines) = (described(&origin.commit)?, line_list(origin.lines.iter().copied()));
        Some((if undoes { "undoes" } else { "written in" }, format!("{commit}: old {lines}")))
    };
    found.iter().take(MOST_COMMITS).filter_map(row).take(MOST_ROWS).collect()
}

fn letters(line: &str) -> String {
    line.matches(char::is_alphanumeric).collect()
}

/// Whether a change brings back the words of an earlier text.
fn restores(change: &DiffChange, [old, new]: &[Text; 2], earlier: &str) -> bool {
    let versions = change.before.as_ref().zip(change.after.as_ref());
    versions.is_some_and(|(was, is)| {
        let (was, is) = (old.quote(was), new.quote(is));
        // Words that were only cut short stand in any text that had more of them.
        let stands_alone = |line: &str| new.whole.lines().any(|own| own == line) && line.contains(is);
        !earlier.contains(was) && earlier.lines().any(stands_alone)
    })
}
