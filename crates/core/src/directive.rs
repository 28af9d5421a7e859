//! Comments that switch rules off: `<!-- hone: disable RULE -->`, `enable` and `disable-next-line`.

use std::borrow::Cow;

use crate::analysis::Document;
use crate::finding::apply;
use crate::message::{Joined, Message, say};
use crate::name::{UnknownName, find_named};
use crate::text::{Block, BlockKind, Protection, Span, directive_at};
use crate::{Edit, Finding, Fix, Rule, RuleSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Action {
    Disable,
    Enable,
    DisableNextLine,
}

const ACTIONS: [(&str, Action); 3] =
    [("disable", Action::Disable), ("enable", Action::Enable), ("disable-next-line", Action::DisableNextLine)];

/// Of a table under `disable-next-line`. The bound keeps the time linear.
const MOST_ROWS: usize = 1000;

struct Directive {
    span: Span,
    /// Rules that it names rightly are switched even if it misspells another.
    effect: Option<(Action, RuleSet)>,
    fault: Option<Message>,
    /// The line after it, or all of a fenced block or table that starts there.
    next_line: Span,
}

/// A prompt's directives, in order.
pub(crate) struct Directives(Vec<Directive>);

impl Directives {
    pub(crate) fn read(document: &Document<'_>) -> Self {
        let text = &*document.text;
        let mut list: Vec<Directive> = Vec::new();
        for start in memchr::memchr_iter(b'<', text.as_bytes()) {
            let Some((len, words)) = directive_at(&text[start..]).filter(|_| is_live(document, start)) else {
                continue;
            };
            let (effect, fault) = parse(words);
            list.push(Directive { span: start..start + len, effect, fault, next_line: 0..0 });
        }
        // From the last to the first, so that stacked comments all reach the line below them.
        let mut below = (text.len(), text.len()..text.len());
        for directive in list.iter_mut().rev() {
            let between = &text[directive.span.end..below.0];
            let next = between.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
            if !next.is_empty() {
                below.1 = line_or_block(document, below.0 - next.len());
            }
            (below.0, directive.next_line) = (directive.span.start, below.1.clone());
        }
        Self(list)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn faults(&self) -> impl Iterator<Item = (Span, &Message)> {
        self.0.iter().filter_map(|directive| Some((directive.span.clone(), directive.fault.as_ref()?)))
    }

    /// Drops the findings of a rule where it is off, and any fix that reaches there or would move a directive.
    pub(crate) fn filter(&self, rule: Rule, findings: &mut Vec<Finding>) {
        if self.is_empty() {
            return;
        }
        let off = self.spans_without(rule);
        // No comment can stand before the front matter, so one anywhere will do.
        if matches!(rule, Rule::FrontMatter | Rule::NeverLoaded) && !off.is_empty() {
            findings.clear();
        }
        findings.retain_mut(|finding| {
            finding.fixes.retain(|fix| self.allows(fix, &off));
            let mut starts = finding.related.iter().map(|other| other.start).chain([finding.start]);
            !starts.any(|start| touches(&off, |off| off, start..start + 1))
        });
    }

    pub(crate) fn filter_fixes(&self, rule: Rule, fixes: &mut Vec<Fix>) {
        let off = self.spans_without(rule);
        fixes.retain(|fix| self.allows(fix, &off));
    }

    fn allows(&self, fix: &Fix, off: &[Span]) -> bool {
        let mut spans = fix.edits.iter().map(|edit| edit.start..edit.end);
        !spans.any(|span| touches(off, |off| off, span.clone()) || touches(&self.0, |it| &it.span, span))
    }

    /// In order, without overlap.
    fn spans_without(&self, rule: Rule) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for directive in &self.0 {
            let Some((action, _)) = directive.effect.filter(|(_, rules)| rules.contains(rule)) else { continue };
            let span = if action == Action::Disable {
                directive.span.end - 1..usize::MAX
            } else {
                directive.next_line.clone()
            };
            match (action, spans.last_mut()) {
                (Action::Enable, Some(last)) if last.end == usize::MAX => last.end = directive.span.start,
                (Action::Enable, _) => {}
                (_, Some(last)) if last.end >= span.start => *last = last.start.min(span.start)..last.end.max(span.end),
                _ => spans.push(span),
            }
        }
        spans
    }

    /// The text without the directives, and without the lines that held nothing else.
    pub(crate) fn strip<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let is_gap = |c: char| c.is_whitespace() && !matches!(c, '\r' | '\n');
        let mut cuts: Vec<Edit> = Vec::new();
        for Directive { span, .. } in &self.0 {
            let joined = cuts.pop_if(|last| text[last.end.min(span.start)..span.start].chars().all(is_gap));
            let start = joined.map_or(span.start, |last| last.start);
            let (before, after) = (text[..start].trim_end_matches(is_gap), text[span.end..].trim_start_matches(is_gap));
            let starts_line = matches!(before, "" | "\u{feff}") || before.ends_with('\n');
            let cut = match past_line_end(after) {
                Some(rest) if starts_line => {
                    let is_after_blank =
                        before.trim_start_matches('\u{feff}').lines().next_back().is_none_or(str::is_empty);
                    before.len()..text.len() - past_line_end(rest).filter(|_| is_after_blank).unwrap_or(rest).len()
                }
                Some(_) => before.len()..text.len() - after.len(),
                None if starts_line || before.len() < start => start..text.len() - after.len(),
                None => start..span.end,
            };
            cuts.push(Edit::new(Rule::InvalidDirective, cut, ""));
        }
        if cuts.is_empty() { text.into() } else { apply(text, &cuts).into() }
    }
}

/// What follows the line end that `text` starts with. The end of the text counts as one.
fn past_line_end(text: &str) -> Option<&str> {
    text.strip_prefix("\r\n").or_else(|| text.strip_prefix('\n')).or(text.is_empty().then_some(text))
}

/// A directive that is quoted or fenced is only being shown.
fn is_live(document: &Document<'_>, start: usize) -> bool {
    document.sentence_at(start).is_none_or(|sentence| {
        let at = sentence.position_of(start);
        if sentence.span_of(at..at + 1).start > start {
            return true;
        }
        match sentence.protection(at) {
            Some(Protection::Fence | Protection::Quotation | Protection::Data) => false,
            Some(Protection::Code) => sentence.block().is_protected(),
            // Inside another comment its `-->` ends that one too, so stripping it would hide all that follows.
            Some(Protection::Comment) => {
                let before = &document.text[sentence.span_of(at..at + 1).start..start];
                before.rsplit_once("<!--").is_none_or(|(_, since)| since.contains("-->"))
            }
            _ => true,
        }
    })
}

fn parse(words: &str) -> (Option<(Action, RuleSet)>, Option<Message>) {
    let without_reason = words.split(" -- ").next().unwrap_or_default();
    let mut names = without_reason.split(|c: char| c.is_whitespace() || c == ',').filter(|name| !name.is_empty());
    let action = match find_named("directive", &names.next().unwrap_or_default().to_lowercase(), ACTIONS.into_iter()) {
        Ok(action) => action,
        Err(fault) => return (None, Some(say::unknown_directive(fault.name, Joined(fault.choices, ", ")))),
    };
    let named: Vec<Result<Rule, UnknownName>> =
        names.map(|name| name.parse().or_else(|_| name.to_lowercase().parse())).collect();
    let rules = if named.is_empty() { RuleSet::default() } else { named.iter().flatten().copied().collect() };
    let fault = named.into_iter().find_map(Result::err);
    (Some((action, rules)), fault.map(|fault| say::unknown_rule(fault.name, Joined(fault.choices, ", "))))
}

fn line_or_block(document: &Document<'_>, start: usize) -> Span {
    let blocks = document.blocks();
    let from_here = &blocks[blocks.partition_point(|block| block.span.end <= start)..];
    // No comment can stand between the rows of a table.
    let is_row = |&(at, block): &(usize, &Block)| {
        matches!(block.kind, BlockKind::TableRow | BlockKind::Divider) && (at == 0 || !block.after_blank)
    };
    if let Some((_, last)) = from_here.iter().enumerate().take(MOST_ROWS).take_while(is_row).last() {
        return start..last.span.end.max(start);
    }
    match from_here.first() {
        Some(block) if block.kind == BlockKind::Protected(Protection::Fence) => start..block.span.end,
        _ => start..document.text[start..].find('\n').map_or(usize::MAX - 1, |len| start + len + 1),
    }
}

/// Whether a span overlaps any of some sorted ones. An empty span must lie inside one.
fn touches<T>(items: &[T], span_of: impl Fn(&T) -> &Span, span: Span) -> bool {
    let next = items.get(items.partition_point(|item| span_of(item).end <= span.start));
    next.is_some_and(|item| span_of(item).start < span.end)
}
