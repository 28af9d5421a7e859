//! The comments that overrule the evidence: `hone: prompt`, `hone: ignore` and `hone: disable RULE`.

use std::collections::HashSet;
use std::ops::Range;

use prompthone_core::Rule;

use crate::embedded::{Format, Literal};

pub(in crate::embedded) const PREFIX: &str = "hone:";
/// A comment says no more, and the bound keeps a file of one long line linear.
const LONGEST_LINE: usize = 2000;

#[derive(Default, Clone)]
pub(super) struct Marked {
    pub(super) is_prompt: Option<bool>,
    pub(super) disabled: Vec<Rule>,
}

/// The lines that comments speak of, in order.
pub(super) struct Marks(Vec<(Range<usize>, Marked)>);

impl Marks {
    pub(super) fn read(file: &str, format: Format, strings: &[Literal]) -> Self {
        let Some(opener) = format.comment() else { return Self(Vec::new()) };
        let mut places: Vec<usize> = memchr::memmem::find_iter(file.as_bytes(), PREFIX).collect();
        let within = |string: &Literal| {
            let first = places.partition_point(|&at| at < string.span.start);
            Vec::from_iter(
                places[first..]
                    .iter()
                    .take_while(|&&at| at < string.span.end)
                    .filter(|&&at| string.quotes(at))
                    .copied(),
            )
        };
        let quoted: HashSet<usize> = strings.iter().flat_map(within).collect();
        places.retain(|at| !quoted.contains(at));

        let mut marks: Vec<(Range<usize>, Marked)> = Vec::new();
        for at in places {
            let Some(line) = line_around(file, at) else { continue };
            let before = file[line.start..at].trim_end();
            let Some(code) = before.strip_suffix(opener).or(before.strip_suffix("/*").filter(|_| opener == "//"))
            else {
                continue;
            };
            let stands_alone =
                code.trim_start_matches('\u{feff}').trim().is_empty() && !file[at..line.end].contains("*/ ");
            let subject = match marks.last() {
                Some((last, _)) if stands_alone && last.start > at => last.clone(),
                _ if stands_alone => next_code_line(file, line.end, opener),
                _ => line.clone(),
            };
            if marks.last().is_none_or(|(last, _)| *last != subject) {
                marks.push((subject, Marked::default()));
            }
            marks.last_mut().into_iter().for_each(|(_, marked)| marked.obey(&file[at + PREFIX.len()..line.end]));
        }
        Self(marks)
    }

    /// What the comments say of the line that holds the byte.
    pub(super) fn at(&self, offset: usize) -> Option<&Marked> {
        let (line, marked) = self.0.get(self.0.partition_point(|(line, _)| line.end < offset))?;
        (line.start <= offset).then_some(marked)
    }
}

impl Marked {
    fn obey(&mut self, comment: &str) {
        let words = comment.split(" -- ").next().unwrap_or_default().split("*/").next().unwrap_or_default();
        let mut words =
            words.split(|it: char| it.is_whitespace() || it == ',').filter(|word| !word.is_empty()).peekable();
        match words.next() {
            Some("prompt") => self.is_prompt = Some(true),
            Some("ignore") => self.is_prompt = Some(false),
            Some("disable" | "disable-next-line") if words.peek().is_none() => self.disabled = Rule::ALL.to_vec(),
            Some("disable" | "disable-next-line") => self.disable(words.filter_map(|name| name.parse().ok())),
            _ => {}
        }
    }

    fn disable(&mut self, rules: impl Iterator<Item = Rule>) {
        self.disabled.extend(rules);
        self.disabled.sort_unstable();
        self.disabled.dedup();
    }

    /// With a comment that stands nearer to the string.
    pub(super) fn and(mut self, nearer: &Self) -> Self {
        self.disable(nearer.disabled.iter().copied());
        Self { is_prompt: nearer.is_prompt.or(self.is_prompt), ..self }
    }
}

fn line_around(file: &str, at: usize) -> Option<Range<usize>> {
    let (from, to) = (at.saturating_sub(LONGEST_LINE), file.len().min(at + LONGEST_LINE));
    let start =
        memchr::memrchr(b'\n', &file.as_bytes()[from..at]).map(|end| from + end + 1).or((from == 0).then_some(0))?;
    let end =
        memchr::memchr(b'\n', &file.as_bytes()[at..to]).map(|end| at + end).or((to == file.len()).then_some(to))?;
    Some(start..end)
}

fn next_code_line(file: &str, mut at: usize, opener: &str) -> Range<usize> {
    for line in file[at..].split_inclusive('\n') {
        if !line.trim().is_empty() && !line.trim_start().starts_with(opener) {
            return at..at + line.trim_end().len();
        }
        at += line.len();
    }
    at..at
}
