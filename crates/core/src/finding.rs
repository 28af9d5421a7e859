//! What a rule reports. All offsets are UTF-8 bytes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Rule;
use crate::message::{Arguments, CodedMessage, Message};
use crate::name::{UnknownName, find_named};
use crate::text::Span;

/// How much a finding matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// A matter of style.
    Advice,
    /// Likely to cost tokens or a wrong answer.
    Warning,
    /// The prompt is wrong.
    Error,
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Advice => "advice",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Severity {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_named(
            "severity",
            name,
            [Self::Error, Self::Warning, Self::Advice].map(|level| (level.name(), level)).into_iter(),
        )
    }
}

/// How far a fix can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Safety {
    /// Checked to keep what the prompt asks for; applied by default.
    Safe,
    /// May shift the meaning; applied on request.
    Unsafe,
    /// Rests on a guess; shown and never applied.
    Display,
}

impl fmt::Display for Safety {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Safe => "safe",
            Self::Unsafe => "unsafe",
            Self::Display => "display",
        })
    }
}

/// A replacement of the bytes from `start` up to `end`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Edit {
    /// The rule that made it; the first one, where a later rule changed the same bytes.
    pub rule: Rule,
    /// The first byte replaced.
    pub start: usize,
    /// The byte after the last one replaced.
    pub end: usize,
    /// The new text.
    pub replacement: String,
}

impl Edit {
    #[doc(hidden)]
    pub fn new(rule: Rule, span: Span, replacement: impl Into<String>) -> Self {
        Self { rule, start: span.start, end: span.end, replacement: replacement.into() }
    }
}

/// Applies sorted edits that do not overlap. One that does not fit the text is passed over.
pub(crate) fn apply<'e>(text: &str, edits: impl IntoIterator<Item = &'e Edit>) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        if let Some(kept) = text.get(copied..edit.start).filter(|_| text.get(edit.start..edit.end).is_some()) {
            result.push_str(kept);
            result.push_str(&edit.replacement);
            copied = edit.end;
        }
    }
    result + &text[copied..]
}

/// Edits that are applied together or not at all.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Fix {
    /// What it does, as a short command.
    pub title: String,
    /// How far it can be trusted.
    pub safety: Safety,
    /// In order, without overlap.
    pub edits: Vec<Edit>,
}

impl Fix {
    /// The text in which the finding was made, with this fix applied.
    pub fn apply(&self, text: &str) -> String {
        apply(text, &self.edits)
    }

    /// From its first edit to its last.
    pub(crate) fn span(&self) -> Span {
        self.edits.first().map_or(0, |edit| edit.start)..self.edits.last().map_or(0, |edit| edit.end)
    }
}

/// Another place that a finding is about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Related {
    /// What stands there.
    pub message: String,
    /// Its first byte.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
    /// The line of `start`, from 1.
    pub line: usize,
    /// The column of `start`, in characters from 1.
    pub column: usize,
}

/// One fault, and the ways to mend it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// The rule that found it.
    pub rule: Rule,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Names the wording of `message`, for a client that has its own.
    pub code: &'static str,
    /// What that wording leaves open.
    pub args: Arguments,
    /// Its first byte.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
    /// The line of `start`, from 1.
    pub line: usize,
    /// The column of `start`, in characters from 1.
    pub column: usize,
    /// For the reference rules: the flagged word, in lower case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word: Option<String>,
    /// For `bare-imperative`: `bare_verb` or `verb_adjective`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtype: Option<&'static str>,
    /// For `contradiction`: the other instruction.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<Related>,
    /// Advice for the user that no fix can carry out.
    pub hint: Option<String>,
    /// The same, for a client that has its own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coded_hint: Option<CodedMessage>,
    /// Alternatives, best first. Where there are several, only the user can choose.
    pub fixes: Vec<Fix>,
    /// It is a fault in one request, but ordinary style in standing instructions.
    #[serde(skip)]
    pub(crate) is_quibble: bool,
}

impl Finding {
    #[doc(hidden)]
    pub fn new(rule: Rule, span: Span, message: Message) -> Self {
        Self {
            rule,
            severity: rule.severity(),
            message: message.english,
            code: message.coded.code,
            args: message.coded.args,
            start: span.start,
            end: span.end,
            line: 0,
            column: 0,
            word: None,
            subtype: None,
            related: Vec::new(),
            hint: None,
            coded_hint: None,
            fixes: Vec::new(),
            is_quibble: false,
        }
    }

    #[doc(hidden)]
    pub fn with_fix(mut self, title: impl Into<String>, safety: Safety, mut edits: Vec<Edit>) -> Self {
        // A list starts with room for four, which would be most of the memory of a prompt full of findings.
        edits.shrink_to_fit();
        self.fixes.reserve_exact(1);
        self.fixes.push(Fix { title: title.into(), safety, edits });
        self
    }

    pub(crate) fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.reserve_exact(1);
        self.related.push(Related { message: message.into(), start: span.start, end: span.end, line: 0, column: 0 });
        self
    }

    #[doc(hidden)]
    pub fn with_hint(self, hint: Message) -> Self {
        Self { hint: Some(hint.english), coded_hint: Some(hint.coded), ..self }
    }
}

/// Sorts findings by position and gives each place its line and column, in one pass over the text.
pub(crate) fn locate(findings: &mut [Finding], text: &str) {
    findings.sort_by_key(|finding| (finding.start, finding.rule));
    let mut places = Vec::with_capacity(findings.len());
    for Finding { start, line, column, related, .. } in findings {
        places.push((*start, line, column));
        places.extend(related.iter_mut().map(|other| (other.start, &mut other.line, &mut other.column)));
    }
    places.sort_by_key(|&(start, ..)| start);
    let (mut line, mut column, mut read) = (1, 1, 0);
    for (start, its_line, its_column) in places {
        let passed = &text[read..start];
        let on_line = passed.rsplit('\n').next().unwrap_or(passed).chars().filter(|&c| c != '\u{feff}').count();
        let breaks = memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        (line, column, read) = (line + breaks, on_line + if breaks > 0 { 1 } else { column }, start);
        (*its_line, *its_column) = (line, column);
    }
}
