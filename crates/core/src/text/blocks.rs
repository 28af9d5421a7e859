//! Splits a prompt into blocks, line by line.
//!
//! Prompts are only partly Markdown: they hold unfenced code, and prose inside tags, which a CommonMark parser
//! reads as paragraphs and as HTML. The tests use one as an oracle for what Markdown itself calls code.

use std::ops::Range;

use super::tags::{ClosingTags, Tag, directive_at};
use super::{Protection, Span, code};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BlockKind {
    Paragraph,
    Heading,
    Item {
        numbered: bool,
    },
    TableRow,
    /// `---`, or the line under a table's header.
    Divider,
    Protected(Protection),
}

#[derive(Debug, Clone)]
pub(crate) struct Block {
    pub(crate) kind: BlockKind,
    /// Whole lines, without the last line end.
    pub(crate) span: Span,
    /// Where the text starts, after indentation and any list or heading marker.
    pub(crate) content_start: usize,
    pub(crate) indent: usize,
    /// True for the first block too.
    pub(crate) after_blank: bool,
    pub(crate) sentences: Range<usize>,
}

impl Block {
    pub(crate) fn is_protected(&self) -> bool {
        matches!(self.kind, BlockKind::Protected(_))
    }

    pub(crate) fn is_item(&self) -> bool {
        matches!(self.kind, BlockKind::Item { .. })
    }

    pub(super) fn protect(&mut self, protection: Protection) {
        self.kind = BlockKind::Protected(protection);
        self.content_start = self.span.start;
    }
}

#[derive(Clone, Copy)]
struct Line<'t> {
    start: usize,
    body_start: usize,
    /// Without white space at either end.
    body: &'t str,
    indent: usize,
}

impl Line<'_> {
    /// Such a line is for the linter, so the prompt is read as if it were not there.
    fn is_directive(&self) -> bool {
        self.body.starts_with('<') && directive_at(self.body).is_some_and(|(len, _)| len == self.body.len())
    }

    fn end(&self) -> usize {
        self.body_start + self.body.len()
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut start = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
    let lines = ends.chain((!text.ends_with('\n')).then_some(text.len())).map(|end| {
        let raw = &text[start..end];
        let (mut indent, mut body_start) = (0, start);
        for space in raw.chars().take_while(|first| first.is_whitespace()) {
            indent += if space == '\t' { 4 } else { 1 };
            body_start += space.len_utf8();
        }
        let line = Line { start, body_start, body: text[body_start..end].trim_end(), indent };
        start += raw.len();
        line
    });
    let mut kept = Vec::with_capacity(memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1);
    kept.extend(lines.filter(|line| !line.is_directive()));
    kept
}

pub(super) fn split(text: &str, closing_tags: &ClosingTags<'_>) -> Vec<Block> {
    let lines = lines(text);
    Splitter { blocks: Vec::with_capacity(lines.len() / 2), lines, closing_tags, in_list: false, open_tags: 0 }.run()
}

struct Splitter<'t> {
    lines: Vec<Line<'t>>,
    closing_tags: &'t ClosingTags<'t>,
    blocks: Vec<Block>,
    /// In a list or an instruction tag, indentation is layout and no sign of code.
    in_list: bool,
    open_tags: usize,
}

impl<'t> Splitter<'t> {
    fn run(mut self) -> Vec<Block> {
        let mut at = 0;
        while let Some(&line) = self.lines.get(at) {
            if line.body.is_empty() {
                at += 1;
                continue;
            }
            let marker = marker(line.body);
            if let Some((protection, last)) = self.protected_run(at, marker) {
                self.push(BlockKind::Protected(protection), at, last, line.start);
                at = last + 1;
            } else {
                self.push_prose(at, marker);
                at += 1;
            }
        }
        self.blocks
    }

    fn body(&self, at: usize) -> &'t str {
        self.lines.get(at).map_or("", |line| line.body)
    }

    fn after_blank(&self, at: usize) -> bool {
        self.body(at.wrapping_sub(1)).is_empty()
    }

    fn push(&mut self, kind: BlockKind, first: usize, last: usize, content_start: usize) {
        let line = self.lines[first];
        let span = line.start..self.lines[last].end();
        let after_blank = self.after_blank(first);
        self.in_list = matches!(kind, BlockKind::Item { .. }) || (self.in_list && line.indent > 0);
        self.blocks.push(Block { kind, span, content_start, indent: line.indent, after_blank, sentences: 0..0 });
    }

    fn push_prose(&mut self, at: usize, (kind, marker_len): (BlockKind, usize)) {
        let line = self.lines[at];
        let continues = kind == BlockKind::Paragraph && !self.after_blank(at);
        let in_reach = |last: &Block| last.kind == BlockKind::Paragraph || (last.is_item() && is_wrapped(line));
        match self.blocks.last_mut() {
            Some(last) if continues && in_reach(last) => last.span.end = line.end(),
            _ => self.push(kind, at, at, line.body_start + marker_len),
        }
    }

    /// The kind and last line of the protected block that starts at line `at`.
    fn protected_run(&mut self, at: usize, (kind, marker_len): (BlockKind, usize)) -> Option<(Protection, usize)> {
        let line = self.lines[at];
        if self.blocks.is_empty()
            && matches!(line.body, "---" | "+++")
            && let Some(last) = self.find_line(at + 1, |body| body == line.body)
        {
            return Some((Protection::FrontMatter, last));
        }
        if let Some(last) = self.fence_end(at, &line.body[marker_len..]) {
            return Some((Protection::Fence, last));
        }
        if let Some(quote) = ["\"\"\"", "'''", "$$"].into_iter().find(|quote| line.body.starts_with(quote)) {
            return Some((Protection::Quotation, self.delimited_end(at, quote.len(), quote)));
        }
        if line.body.starts_with("<!--") && directive_at(line.body).is_none() {
            return Some((Protection::Comment, self.delimited_end(at, 0, "-->")));
        }
        if line.body.starts_with('>') {
            // Unmarked lines that follow a quoted one continue it.
            let end = self.find_line(at + 1, |body| body.is_empty() || !stays_quoted(body));
            return Some((Protection::Quotation, end.unwrap_or(self.lines.len()) - 1));
        }
        if let Some(run) = self.element(at) {
            return Some(run);
        }
        self.starts_code(at, kind).then(|| (Protection::Code, self.code_end(at)))
    }

    fn find_line(&self, from: usize, wanted: impl Fn(&str) -> bool) -> Option<usize> {
        (from..self.lines.len()).find(|&at| wanted(self.body(at)))
    }

    fn last_line(&self) -> usize {
        self.lines.iter().rposition(|line| !line.body.is_empty()).unwrap_or_default()
    }

    /// What is never closed runs to the end of the prompt.
    fn delimited_end(&self, at: usize, opener_len: usize, closer: &str) -> usize {
        if self.body(at)[opener_len..].contains(closer) {
            return at;
        }
        self.find_line(at + 1, |body| body.contains(closer)).unwrap_or_else(|| self.last_line())
    }

    fn fence_end(&self, at: usize, content: &str) -> Option<usize> {
        let mark = content.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
        let width = |text: &str| text.len() - text.trim_start_matches(mark).len();
        let opened = width(content);
        if opened < 3 || (mark == '`' && content[opened..].contains('`')) {
            return None;
        }
        // Prompts nest a labelled fence in a Markdown one of the same width.
        let nests = matches!(content[opened..].trim(), "markdown" | "md");
        let margin = self.lines[at].indent + (self.body(at).len() - content.len());
        let mut depth = 1;
        for next in at + 1..self.lines.len() {
            let body = self.body(next);
            // A fence that is indented as code is content.
            if !body.starts_with(mark) || self.lines[next].indent >= margin + 4 {
                continue;
            }
            if width(body) == body.len() && body.len() >= opened {
                depth -= 1;
            } else if nests && width(body) == opened {
                depth += 1;
            }
            if depth == 0 {
                return Some(next);
            }
        }
        Some(self.last_line())
    }

    /// A tag alone on its line, or a data element with all its lines.
    fn element(&mut self, at: usize) -> Option<(Protection, usize)> {
        let line = self.lines[at];
        let tag = Tag::at(line.body)?;
        if let Some(end) = self.closing_tags.end_of_data(tag, line.body_start).filter(|&end| end >= line.end()) {
            return Some((Protection::Data, self.lines.partition_point(|line| line.start < end) - 1));
        }
        if tag.len < line.body.len() {
            return None;
        }
        if self.closing_tags.holds_prose(tag) {
            self.open_tags = if tag.closes { self.open_tags.saturating_sub(1) } else { self.open_tags + 1 };
        }
        Some((Protection::Tag, at))
    }

    fn starts_code(&self, at: usize, kind: BlockKind) -> bool {
        let line = self.lines[at];
        match kind {
            BlockKind::Paragraph => {
                let least_indent = if self.blocks.is_empty() { 4 } else { 2 };
                (line.indent >= least_indent && !self.in_list && self.open_tags == 0)
                    || code::is_code(line.body)
                    || (code::is_setting(line.body) && code::is_setting(self.body(at + 1)))
            }
            BlockKind::Heading => self.is_comment(at),
            _ => line.indent >= 4 && !self.in_list && self.open_tags == 0 && !self.follows_lead_in(at),
        }
    }

    fn follows_lead_in(&self, at: usize) -> bool {
        self.body(at.wrapping_sub(1)).ends_with(':')
    }

    /// A `#` line is a comment, not a heading, when code stands right below it or its fellows.
    fn is_comment(&self, at: usize) -> bool {
        const MOST_COMMENT_LINES: usize = 8;
        let below = (at..at + MOST_COMMENT_LINES).find(|&next| !self.body(next).starts_with("# "));
        below.is_some_and(|next| next > at && code::is_code(self.body(next)))
    }

    fn code_end(&self, first: usize) -> usize {
        let mut last = first;
        loop {
            if let Some(closer) = code::open_delimiter(self.body(last)) {
                // A lone quote may be a stray one; an open comment swallows the rest.
                let unclosed = || if closer == "*/" { self.last_line() } else { last };
                last = self.find_line(last + 1, |body| body.contains(closer)).unwrap_or_else(unclosed);
            }
            match self.find_line(last + 1, |body| !body.is_empty()) {
                Some(next) if self.continues_code(first, next) => last = next,
                _ => return last,
            }
        }
    }

    fn continues_code(&self, first: usize, at: usize) -> bool {
        let line = self.lines[at];
        let (kind, marker_len) = marker(line.body);
        if ["```", "~~~"].iter().any(|fence| line.body[marker_len..].starts_with(fence)) || self.closes_tag(line) {
            return false;
        }
        if line.indent > self.lines[first].indent || (line.indent > 0 && !self.in_list && self.open_tags == 0) {
            return true;
        }
        if code::is_code(line.body) || self.is_comment(at) {
            return true;
        }
        if self.after_blank(at) {
            return false;
        }
        match kind {
            BlockKind::Paragraph => {
                let is_sentence = line.body.starts_with(char::is_alphabetic) && code::word_count(line.body) >= 3;
                !is_sentence || code::is_setting(line.body) || code::is_code(self.body(at + 1))
            }
            BlockKind::Heading => line.body.starts_with("# "),
            _ => !self.in_list,
        }
    }

    fn closes_tag(&self, line: Line<'_>) -> bool {
        self.open_tags > 0 && Tag::at(line.body).is_some_and(|tag| tag.closes && tag.holds_instructions())
    }
}

/// A line under a list item belongs to it when indented, or when it starts mid-sentence.
fn is_wrapped(line: Line<'_>) -> bool {
    line.indent > 0 || line.body.starts_with(char::is_lowercase)
}

fn stays_quoted(body: &str) -> bool {
    marker(body).0 == BlockKind::Paragraph && !body.starts_with(['`', '<', '~'])
}

/// The kind of block that a line opens, and the length of its marker with the space after it.
fn marker(body: &str) -> (BlockKind, usize) {
    let spaced = |len: usize| {
        let rest = &body[len..];
        rest.starts_with(char::is_whitespace).then(|| body.len() - rest.trim_start().len())
    };
    let leading = |wanted: fn(char) -> bool| body.len() - body.trim_start_matches(wanted).len();
    let found = match body.chars().next() {
        Some('-' | '*' | '_' | '=' | '|' | '─' | '━' | '═') if is_divider(body) => {
            Some((BlockKind::Divider, body.len()))
        }
        Some('#') => spaced(leading(|c| c == '#')).map(|len| (BlockKind::Heading, len)),
        Some(bullet @ ('-' | '*' | '+' | '•' | '–' | '●' | '▪')) => {
            spaced(bullet.len_utf8()).map(|len| (BlockKind::Item { numbered: false }, len))
        }
        Some('0'..='9') => {
            let digits = leading(|c| c.is_ascii_digit());
            let is_marker = digits <= 3 && body[digits..].starts_with(['.', ')']);
            is_marker.then(|| spaced(digits + 1)).flatten().map(|len| (BlockKind::Item { numbered: true }, len))
        }
        Some('|') => Some((BlockKind::TableRow, 0)),
        _ => None,
    };
    found.unwrap_or((BlockKind::Paragraph, 0))
}

/// A table needs one stroke a column, a rule three.
fn is_divider(body: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '*' | '_' | '=' | '─' | '━' | '═');
    body.chars().all(|c| is_stroke(c) || matches!(c, ' ' | '|' | ':'))
        && body.matches(is_stroke).nth(if body.starts_with('|') { 1 } else { 2 }).is_some()
}
