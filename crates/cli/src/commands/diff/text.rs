//! A version of a file as a report quotes it.

use std::collections::HashSet;
use std::ops::Range;

use prompthone_core::Passage;
use prompthone_core::internal::{hide_likely_secrets, topic_key};
use prompthone_project::prompt::Prompt;

pub(super) struct Text {
    /// Hiding the secrets keeps every offset.
    pub(super) whole: String,
    prompt: Option<Prompt>,
}

impl Text {
    /// `None` stands for a version that does not exist, which is empty.
    pub(super) fn new(prompt: Option<&Prompt>) -> Self {
        let whole = prompt.map(|prompt| hide_likely_secrets(&prompt.text).into_owned()).unwrap_or_default();
        Self { whole, prompt: prompt.cloned() }
    }

    /// In the file that holds the prompt.
    pub(super) fn line_at(&self, offset: usize) -> usize {
        let offset = (0..=offset.min(self.whole.len())).rfind(|&at| self.whole.is_char_boundary(at)).unwrap_or(0);
        self.prompt.as_ref().map_or(1, |prompt| prompt.file.position(prompt.in_file(offset..offset).start).0)
    }

    /// The number of each line of the prompt from `offset` on. In a string, several may share one.
    pub(super) fn numbers_from(&self, offset: usize) -> impl Iterator<Item = usize> {
        let ends =
            self.whole.get(offset..).unwrap_or_default().match_indices('\n').map(move |(end, _)| offset + end + 1);
        std::iter::once(offset).chain(ends).map(|start| self.line_at(start))
    }

    /// Each line, trimmed, with its number.
    pub(super) fn numbered_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.numbers_from(0).zip(self.whole.lines().map(str::trim))
    }

    pub(super) fn lines_of(&self, passage: &Passage) -> Range<usize> {
        self.line_at(passage.start)..self.line_at(passage.end.saturating_sub(1)) + 1
    }

    /// The "3. " of a passage that opens a numbered step.
    pub(super) fn step_number(&self, passage: &Passage) -> &str {
        let before = self.whole.get(..passage.start).unwrap_or_default();
        let digits = before.strip_suffix(". ").map(|rest| rest.trim_end_matches(|c: char| c.is_ascii_digit()));
        let opens_line = |rest: &&str| rest.trim_end_matches(' ').chars().next_back().is_none_or(|c| c == '\n');
        digits.filter(opens_line).map_or("", |rest| &before[rest.len()..])
    }

    /// A passage's own text may be cut short.
    pub(super) fn quote(&self, passage: &Passage) -> &str {
        self.whole.get(passage.start..passage.end).unwrap_or_default()
    }
}

/// A key for each word that is no word of grammar.
pub(super) fn topics(text: &str) -> HashSet<u32> {
    text.split(|c: char| !c.is_alphabetic()).filter_map(topic_key).collect()
}

/// Every example of a library starts with the same few lines.
pub(super) fn is_import(line: &str) -> bool {
    ["from ", "import ", "#include"].iter().any(|start| line.trim_start().starts_with(start))
}

/// "line 4", "lines 4–6, 9".
pub(super) fn line_list(lines: impl IntoIterator<Item = usize>) -> String {
    let mut lines: Vec<usize> = lines.into_iter().collect();
    lines.sort_unstable();
    lines.dedup();
    let runs = lines.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    format!("line{} {}", if lines.len() == 1 { "" } else { "s" }, listed(runs.collect()))
}

/// The first few, and how many more there are.
pub(super) fn listed(items: Vec<String>) -> String {
    const ROOM: usize = 160;
    const FEWEST: usize = 4;
    let ends = items.iter().scan(0, |end, item| {
        *end += item.len() + 2;
        Some(*end)
    });
    match items.split_at_checked(ends.take_while(|&end| end <= ROOM).count().max(FEWEST)) {
        Some((first, rest)) if rest.len() > 1 => format!("{} and {} more", first.join(", "), rest.len()),
        _ => items.join(", "),
    }
}
