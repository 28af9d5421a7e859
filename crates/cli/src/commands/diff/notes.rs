//! What the entries of one file show when they are read together.

use std::collections::{BTreeMap, HashMap, HashSet};

use similar::ChangeTag;

use super::entries::{COMPARE, Entry, whole};
use super::names;
use super::text::{Text, line_list};

pub(super) fn add(entries: &mut Vec<Entry<'_>>, texts: &[Text; 2]) {
    note_examples(entries, texts);
    merge_repeats(entries);
    note_moves(entries);
    // A line that several changes resemble is quoted under the first.
    let mut quoted = HashSet::new();
    for entry in entries.iter_mut() {
        entry.notes.retain(|note| !note.starts_with(COMPARE) || quoted.insert(note.clone()));
    }
    entries.iter_mut().for_each(note_kept_value);
}

/// Under a heading, tags are not shown. A bad example would then read as an instruction.
fn note_examples(entries: &mut [Entry<'_>], texts: &[Text; 2]) {
    let tags = texts.each_ref().map(|text| {
        let lines = text.numbered_lines();
        let is_tag = |line: &str| line.starts_with('<') && line.ends_with('>') && !line.contains(' ');
        lines.filter(|(_, line)| is_tag(line) && line.contains("example")).collect::<BTreeMap<_, _>>()
    });
    let mut told = HashSet::new();
    for entry in entries {
        let Some(((side, _), line)) = whole(entry.change).zip(entry.lines.first()) else { continue };
        let open = tags[side].range(..line.number).next_back().filter(|(_, tag)| !tag.starts_with("</"));
        let section = entry.change.section.as_deref();
        if let Some((_, tag)) = open.filter(|&(at, tag)| section != Some(tag) && told.insert((side, *at, section))) {
            entry.notes.push(format!("inside {tag}"));
        }
    }
}

/// One edit that was made in several places is shown at the first.
fn merge_repeats(entries: &mut Vec<Entry<'_>>) {
    let mut repeats: HashMap<_, Vec<usize>> = HashMap::new();
    let line = |entry: &Entry<'_>| {
        entry.lines.first().filter(|line| line.sign == '~' && entry.change.message != "heading").map(|line| line.number)
    };
    entries.retain(|entry| {
        let Some(line) = line(entry).filter(|_| entry.message.is_empty()) else { return true };
        let lines = repeats.entry(entry.edit()).or_default();
        lines.push(line);
        lines.len() == 1
    });
    for entry in entries.iter_mut().filter(|entry| line(entry).is_some()) {
        let lines = repeats.remove(&entry.edit()).filter(|lines| lines.len() > 1);
        entry.notes.extend(lines.map(|lines| format!("the same edit on {}", line_list(lines.into_iter().skip(1)))));
    }
}

/// A name in backticks that left one instruction and joined another has changed sides.
fn note_moves(entries: &mut [Entry<'_>]) {
    let quoted = |entry: &Entry<'_>, wanted: ChangeTag| {
        let lines = entry.lines.iter().filter(|line| line.sign == '~');
        let pieces = lines.flat_map(|line| line.pieces.iter().map(|piece| (line.number, piece)));
        let own = pieces.filter(|(_, (tag, words))| *tag == wanted && words.matches('`').count() == 2);
        own.filter_map(|(line, (_, words))| Some((words.split('`').nth(1)?.to_owned(), line))).collect::<Vec<_>>()
    };
    let left: HashMap<String, usize> = entries.iter().flat_map(|entry| quoted(entry, ChangeTag::Delete)).collect();
    for entry in entries {
        for (name, line) in quoted(entry, ChangeTag::Insert) {
            let origin = left.get(&name).filter(|&&origin| origin != line && name.contains(char::is_alphanumeric));
            entry.notes.extend(origin.map(|origin| format!("`{name}` moved here from line {origin}")));
        }
    }
}

/// "Default: 3. It fills 4 fields" was only half edited.
fn note_kept_value(entry: &mut Entry<'_>) {
    let Some((was, is)) = entry.replaced_value() else { return };
    let has_another = entry.kept_words().flat_map(names::values).any(|word| word.trim_end_matches('.') == was);
    if has_another && was.contains(char::is_numeric) {
        entry.notes.push(format!("{was} became {is}, but the line has another {was}"));
    }
}
