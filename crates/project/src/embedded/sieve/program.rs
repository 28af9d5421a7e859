//! Looks for the strings of several words that a name could vouch for: on their line, on one that they are indented
//! under, or on one that passes their variable on.

use std::collections::HashMap;
use std::ops::Range;

use super::lexer::{Lexer, Token};
use super::signs::{self, Sign};
use crate::embedded::evidence::names;
use crate::embedded::evidence::wording::{Wording, gives_role, role_places};
use crate::embedded::{Format, Speaker};

/// Of a string that may be only a piece of a prompt.
const FEWEST_WORDS: usize = 2;
/// A piece with so many words needs no order among them.
const MANY_WORDS: usize = 12;
/// A longer line is generated.
const LONGEST_LINE: usize = 400;
const MOST_ANCESTORS: usize = 40;

#[derive(Default)]
pub(super) struct Survey {
    pub(super) has_evidence: bool,
    /// The first byte of each line's code, and its indentation.
    pub(super) lines: Vec<(usize, usize)>,
    /// The bytes that a parser must see, in order.
    pub(super) places: Vec<usize>,
}

struct Line {
    /// Up to a string of several words.
    code: Range<usize>,
    indent: usize,
    /// Worked out on first need.
    sign: Option<Sign>,
}

struct Scan<'a> {
    file: &'a str,
    format: Format,
    /// The present line, after those that it is indented under.
    open: Vec<Line>,
    /// Where each variable is given words that nothing vouches for yet.
    holders: HashMap<&'a str, Vec<usize>>,
    /// The last of all such words.
    last_words: Option<usize>,
    last_string_end: usize,
    /// The lines that may name a variable as a prompt, or as a part of one.
    passing: Vec<Range<usize>>,
    survey: Survey,
}

/// `None` if the file cannot be followed.
pub(super) fn survey(file: &str, format: Format) -> Option<Survey> {
    if names::telling_places(file).next().is_none() && role_places(file).next().is_none() {
        return Some(Survey::default());
    }
    let (open, holders, passing) = Default::default();
    let mut scan =
        Scan { file, format, open, holders, last_words: None, last_string_end: 0, passing, survey: Survey::default() };
    for token in Lexer::new(file, format == Format::Python) {
        match token {
            Token::Lost => return None,
            Token::Line(start, indent) => scan.enter(start, indent),
            Token::String(span) => match signs::role(file, span.clone()) {
                Some(speaker) => scan.meet_role(span.start, speaker),
                None => scan.meet_string(span),
            },
        }
    }
    scan.follow_holders();
    scan.survey.places.sort_unstable();
    Some(scan.survey)
}

fn may_be_piece(text: &str, sign: Sign) -> bool {
    let wording = Wording::of(text);
    // The engine would misread escapes and margins, which are still in the text.
    let may_instruct =
        || wording.words >= MANY_WORDS || text.contains(['\n', '\\']) || text.ends_with('?') || wording.instructs();
    wording.words >= FEWEST_WORDS && (sign == Sign::Message || may_instruct())
}

impl<'a> Scan<'a> {
    fn enter(&mut self, start: usize, indent: usize) {
        self.survey.lines.push((start, indent));
        // What closes a bracket goes on with the line that opened it, as the end of a long signature does.
        let goes_on = matches!(self.file.as_bytes()[start], b')' | b'}' | b']');
        while self.open.pop_if(|line| line.indent >= indent + usize::from(goes_on)).is_some() {}
        if !goes_on {
            self.open.push(Line { code: start..usize::MAX, indent, sign: None });
        }
    }

    fn code(&self, span: Range<usize>) -> &'a str {
        let bytes = &self.file.as_bytes()[span.start..];
        let most = bytes.len().min(LONGEST_LINE).min(span.len());
        let length = memchr::memchr(b'\n', &bytes[..most]).unwrap_or(most);
        (0..=length).rev().find_map(|length| self.file.get(span.start..span.start + length)).unwrap_or_default()
    }

    fn vouch(&mut self, places: impl IntoIterator<Item = usize>) {
        let before = self.survey.places.len();
        self.survey.places.extend(places);
        self.survey.has_evidence |= self.survey.places.len() > before;
    }

    /// A role on a line of its own speaks for the record that the line above opens.
    fn meet_role(&mut self, at: usize, speaker: Speaker) {
        self.survey.places.push(at);
        let opens_record = |line: &Line| self.code(line.code.start..at).contains(['{', '(', '[']);
        let skipped = usize::from(self.open.last().is_some_and(|line| !opens_record(line)));
        let Some(record) = self.open.iter_mut().rev().nth(skipped) else { return };
        let start = record.code.start;
        if speaker != Speaker::Assistant {
            record.sign = Some(Sign::Message);
            self.vouch(self.last_words.filter(|&words| words > start));
        }
    }

    /// Ends the present line's code at the string. A later string with a name or a call of its own starts it anew.
    fn lead_up_to(&mut self, string: Range<usize>) {
        let after_last = std::mem::replace(&mut self.last_string_end, string.end);
        let Some(Line { code, sign, .. }) = self.open.last() else { return };
        let (mut code, mut sign) = (code.clone(), *sign);
        let start =
            (after_last.max(string.start.saturating_sub(LONGEST_LINE))..).find(|&at| self.file.is_char_boundary(at));
        let between = start.unwrap_or(string.start)..string.start;
        if code.end < string.start
            && self.code(between.clone()).contains(['=', ':', '('])
            && !self.file[..string.start].ends_with('}')
        {
            let earlier = sign.unwrap_or_else(|| Sign::of(self.code(code)));
            (code, sign) = (between.clone(), Some(earlier.max(Sign::of(self.code(between)))));
        }
        if let Some(own) = self.open.last_mut() {
            (own.code, own.sign) = (code.start..code.end.min(string.start), sign);
        }
    }

    fn meet_string(&mut self, span: Range<usize>) {
        let text = self.file.get(span.clone()).unwrap_or_default();
        let may_have_words = text.len() > 2 * FEWEST_WORDS && (text.contains(' ') || !text.is_ascii());
        if !may_have_words {
            return;
        }
        self.lead_up_to(span.clone());
        let code = |line: &Line| self.code(line.code.clone()).trim_end_matches(['"', '\'', '`', ' ', '\r']);
        // A string that opens its line belongs to the line above.
        let leads = self.open.iter().rev().take(2).map(code);
        let (turn, lead) = leads.enumerate().find(|(_, lead)| lead.len() > "rf".len()).unwrap_or((1, ":"));
        let is_docstring =
            self.format == Format::Python && turn > 0 && lead.ends_with(':') && lead.contains([')', ' ']);
        let is_attribute =
            self.format == Format::Tsx && lead.strip_suffix('=').is_some_and(|name| name.ends_with("className"));
        if is_docstring || is_attribute || signs::tells(lead) {
            return;
        }
        let mut sign = Sign::None;
        for at in (0..self.open.len()).rev().take(MOST_ANCESTORS) {
            let own = self.open[at].sign.unwrap_or_else(|| Sign::of(self.code(self.open[at].code.clone())));
            self.open[at].sign = Some(own);
            sign = if own == Sign::Hint && at + 2 < self.open.len() { sign } else { sign.max(own) };
        }
        let has_role = gives_role(text.trim_start_matches(|it: char| it.is_whitespace() || it == '\\'));
        if has_role || (sign > Sign::None && may_be_piece(text, sign)) {
            self.vouch([span.start]);
            // What it interpolates is a part of it.
            self.passing.push(span.start..span.end + self.code(span.end..usize::MAX).len());
        } else {
            self.last_words = Some(span.start);
            signs::holder(lead).into_iter().for_each(|name| self.holders.entry(name).or_default().push(span.start));
        }
    }

    fn follow_holders(&mut self) {
        if self.holders.is_empty() {
            return;
        }
        let (file, mut read) = (self.file, 0);
        for at in names::telling_places(file) {
            if at < read {
                continue;
            }
            let start = file[read..at].rfind('\n').map_or(read, |end| read + end + 1);
            let mut lines = file[start..].split_inclusive('\n');
            let (line, next) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
            read = start + line.len();
            let has_role = line.split(['"', '\'']).any(|text| names::speaker(text).is_some());
            if has_role || Sign::of(line) > Sign::None {
                let goes_on = has_role || line.trim_end().ends_with(['(', '[', '=', ':']);
                let values = line.find(['=', ':', '(', ',']).unwrap_or(line.len());
                self.passing.push(start + values..read + if goes_on { next.len() } else { 0 });
            }
        }
        for span in std::mem::take(&mut self.passing) {
            for name in file.get(span.clone()).unwrap_or_default().split(|it| !signs::is_name_part(it)) {
                if let Some(places) = self.holders.get_mut(name).map(std::mem::take) {
                    self.vouch(places.into_iter().chain([span.start, span.end - 1]));
                }
            }
        }
    }
}
