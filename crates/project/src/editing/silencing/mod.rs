//! Writes the `hone:` comment that switches a finding off. Where such a comment has effect depends on what stands
//! around it, so each place is tried, from the narrowest.

mod code;
mod prose;

use prompthone_core::{Edit, Finding, Rule};

use super::OpenFile;
use crate::encoding::without_mark;

#[derive(PartialEq)]
pub struct Silencing {
    pub title: String,
    /// Insertions, in order.
    pub edits: Vec<Edit>,
}

impl OpenFile {
    /// `None` if no comment can silence the finding without causing another.
    pub fn silencing(&self, finding: &Finding) -> Option<Silencing> {
        let prompt = self.prompt_with(finding)?;
        let works = |silencing: &Silencing| self.silences(&prompt.file.text, &silencing.edits, finding);
        match prompt.string {
            Some(_) => code::ways(prompt, finding.rule).find(works),
            None => prose::ways(&prompt.file.text, finding).into_iter().find(works),
        }
    }

    fn silences(&self, text: &str, insertions: &[Edit], finding: &Finding) -> bool {
        let mut text = text.to_owned();
        insertions.iter().rev().for_each(|edit| text.insert_str(edit.start, &edit.replacement));
        let Ok(after) = Self::check(self.place.clone(), &text) else { return false };
        let count = |file: &Self, rule| file.findings().filter(|other| other.rule == rule).count();
        let before = insertions.iter().filter(|edit| edit.start <= finding.start);
        let moved = finding.start + before.map(|edit| edit.replacement.len()).sum::<usize>();
        after.results.len() == self.results.len()
            && !after.findings().any(|other| (other.rule, other.start) == (finding.rule, moved))
            && Rule::ALL
                .iter()
                .all(|&rule| count(&after, rule) + usize::from(rule == finding.rule) <= count(self, rule))
    }
}

/// Indented like the line that holds `at`.
fn line_above(text: &str, at: usize, rule: Rule, line: &str) -> Edit {
    let start = text[..at].rfind('\n').map_or(text.len() - without_mark(text).len(), |end| end + 1);
    let indent = &text[start..text.len() - text[start..].trim_start_matches([' ', '\t']).len()];
    Edit::new(rule, start..start, [indent, line, line_end(text)].concat())
}

fn line_below(text: &str, at: usize, rule: Rule, line: &str) -> Edit {
    let end = text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length);
    Edit::new(rule, end..end, [line_end(text), line].concat())
}

fn line_end(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}
