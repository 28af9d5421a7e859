//! A file's entries under their headings. Of a long stretch that came or went, only what binds is quoted.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use prompthone_project::counting;
use prompthone_project::settings::Settings;
use prompthone_project::text::counted;

use super::entries::{Entry, binds, is_turned, whole};
use super::text::{Text, line_list};

/// How many bytes that came or went are quoted in full: of a new or deleted file, of all removed sections, and under
/// one heading of another file.
const MOST_OF_FILE: usize = 2500;
const MOST_OF_REMOVALS: usize = 15_000;
const MOST_OF_SECTION: usize = 6000;
/// How many characters of more are.
const OPENING: usize = 140;
/// It says when and with which tools the prompt is used, so it is quoted in full.
const FRONT_MATTER: &str = "front matter";

pub(super) struct Section<'d> {
    pub(super) title: Option<&'d str>,
    pub(super) fate: Option<Fate>,
    /// Of one that came or went.
    pub(super) tokens: usize,
    pub(super) entries: Vec<Entry<'d>>,
    pub(super) notes: Vec<String>,
    /// The lines that are not quoted in full.
    abridged: Vec<String>,
}

#[derive(PartialEq)]
pub(super) enum Fate {
    Added,
    Removed,
    RenamedFrom(String),
}

/// A title without its number and its marks.
fn letters(title: &str) -> String {
    title.matches(char::is_alphabetic).collect::<String>().to_lowercase()
}

/// In the new text's order, but those with an instruction that was turned come first.
pub(super) fn of<'d>(entries: Vec<Entry<'d>>, texts: &[Text; 2], settings: &Settings) -> Vec<Section<'d>> {
    let lines = texts.each_ref().map(|text| text.whole.lines().map(letters).collect::<HashSet<_>>());
    let is_one_sided = texts.iter().any(|text| text.whole.is_empty());
    let (mut sections, mut known) = (Vec::<Section<'_>>::new(), HashMap::new());
    for entry in entries {
        let title = entry.change.section.as_deref();
        // Only an edit scatters the changes of one section.
        if is_one_sided && sections.last().is_some_and(|last| last.title != title) {
            known.clear();
        }
        let index = *known.entry(title).or_insert_with(|| {
            let fate = match lines.each_ref().map(|lines| title.is_some_and(|title| lines.contains(&letters(title)))) {
                _ if is_one_sided => None,
                [false, true] => Some(Fate::Added),
                [true, false] => Some(Fate::Removed),
                _ => None,
            };
            sections.push(Section {
                title,
                fate,
                tokens: 0,
                entries: Vec::new(),
                notes: Vec::new(),
                abridged: Vec::new(),
            });
            sections.len() - 1
        });
        let section = &mut sections[index];
        match entry.change.before.as_ref().filter(|_| entry.change.message == "heading") {
            Some(heading) => {
                let line = texts[0].whole.get(heading.start..).and_then(|rest| rest.lines().next());
                section.fate = Some(Fate::RenamedFrom(line.unwrap_or_default().trim().to_owned()));
            }
            None => section.entries.push(entry),
        }
    }
    for section in sections.iter_mut().filter(|it| is_one_sided || matches!(it.fate, Some(Fate::Added | Fate::Removed)))
    {
        let quoted =
            section.entries.iter().filter_map(|entry| whole(entry.change)).map(|(side, it)| texts[side].quote(it));
        section.tokens = counting::count(&settings.counter, &quoted.collect::<Vec<_>>().join("\n")).unwrap_or(0);
    }
    // One that only lost text stays behind the one before it.
    let mut start = 0;
    let mut placed = Vec::new();
    for mut section in sections {
        section.entries = in_new_order(std::mem::take(&mut section.entries));
        let changes = section.entries.iter().map(|entry| entry.change);
        start = changes.clone().find_map(|change| change.after.as_ref()).map_or(start, |after| after.start);
        placed.push(((!changes.clone().any(is_turned), start), section));
    }
    placed.sort_by_key(|&(place, _)| place);
    placed.into_iter().map(|(_, section)| section).collect()
}

/// What only went stays before the entry that followed it.
fn in_new_order(entries: Vec<Entry<'_>>) -> Vec<Entry<'_>> {
    let placed = entries.into_iter().rev().scan(usize::MAX, |next, entry| {
        *next = entry.lines.iter().find(|line| line.sign != '-').map_or(*next, |line| line.number);
        Some((*next, entry))
    });
    let mut placed: Vec<_> = placed.collect();
    placed.reverse();
    placed.sort_by_key(|&(number, _)| number);
    placed.into_iter().map(|(_, entry)| entry).collect()
}

/// Says whether anything was left out. Where a long file came or went, or many sections went, each is a long stretch.
pub(super) fn abridge(sections: &mut [Section<'_>], texts: &[Text; 2]) -> bool {
    for side in [0, 1] {
        let own = |entry: &Entry<'_>| whole(entry.change).filter(|it| it.0 == side).map(|(_, it)| it.start..it.end);
        let size = |section: &Section<'_>| section.entries.iter().filter_map(own).map(|it| it.len()).sum::<usize>();
        let is_whole = |it: &Section<'_>| texts[1 - side].whole.is_empty() || it.fate == Some(Fate::Removed);
        let is_outline = sections.iter().filter(|it| is_whole(it)).map(size).sum::<usize>()
            > if texts[1 - side].whole.is_empty() { MOST_OF_FILE } else { MOST_OF_REMOVALS };
        let is_long = |it: &&mut Section<'_>| {
            it.title != Some(FRONT_MATTER) && ((is_outline && is_whole(it)) || size(it) > MOST_OF_SECTION)
        };
        for section in sections.iter_mut().filter(is_long) {
            let mut stretch: Option<Range<usize>> = None;
            section.entries.retain_mut(|entry| {
                let Some(span) = own(entry) else { return true };
                let is_first = stretch.is_none();
                stretch.get_or_insert(span.clone()).end = span.end;
                if binds(entry.change) || !entry.notes.is_empty() {
                    return true;
                }
                entry.cut(OPENING);
                is_first
                    && entry.change.message != "code"
                    && !texts[side].whole.get(span).is_some_and(|text| text.ends_with(':'))
            });
            let lines = stretch.map(|span| line_list(texts[side].line_at(span.start)..=texts[side].line_at(span.end)));
            let fate = if is_whole(section) { "" } else { [" removed and abridged", " added and abridged"][side] };
            section.abridged.extend(lines.map(|lines| lines + fate));
        }
    }
    let bodies = sections.iter_mut().filter(|section| section.title != Some(FRONT_MATTER));
    bodies.flat_map(|section| &mut section.entries).for_each(Entry::shorten_code);
    sections.iter().any(|section| !section.abridged.is_empty())
}

impl Section<'_> {
    /// "new section, about 80 tokens"
    pub(super) fn remark(&self) -> Option<String> {
        let fate = self.fate.as_ref().map(|fate| match fate {
            Fate::Added => "new section".to_owned(),
            Fate::Removed => "removed section".to_owned(),
            Fate::RenamedFrom(title) => format!("was \"{title}\""),
        });
        let size =
            (self.tokens > 0 && self.title.is_some()).then(|| format!("about {}", counted(self.tokens, "token")));
        let parts: Vec<String> = fate.into_iter().chain(size).chain(self.abridged.clone()).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}
