//! Swaps text that a model must not see or change for placeholders, and back.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Document;
use crate::secret::{self, Repeats, is_distinctive};
use crate::text::{Protection, Span};

const SECRET: &str = "SECRET";
/// A shorter piece of code turns up by chance, so only the places where it was found are masked.
const SHORTEST_SOUGHT: usize = 6;

/// A prompt with placeholders such as `[[SECRET_1]]`, none of which the prompt itself holds.
///
/// ```
/// use prompthone_core::internal::Masked;
///
/// let masked = Masked::protected("Explain `x >> 1`.");
/// assert_eq!(masked.text(), "Explain [[CODE_1]].");
/// assert_eq!(masked.restore("What does [[CODE_1]] do?"), "What does `x >> 1` do?");
/// ```
pub struct Masked {
    text: String,
    /// It grows when `mask` meets a secret that the prompt does not have.
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    placeholders: FxHashMap<String, String>,
    originals: FxHashMap<String, String>,
    /// The secrets that are masked wherever they turn up.
    secrets: FxHashSet<String>,
    /// What looks like a placeholder in the user's own text.
    taken: FxHashSet<String>,
    last_numbers: FxHashMap<&'static str, usize>,
}

/// A span to hide, and the name for its placeholder.
type Hidden = (Span, &'static str);

impl Masked {
    /// Hides what looks like a key, a token or a password.
    pub fn secrets(text: &str) -> Self {
        Self::answered(text, "")
    }

    /// Also knows the secrets in the lines of `answers`, where only a label such as `password:` may mark them.
    pub fn answered(text: &str, answers: &str) -> Self {
        let secrets = secret::find(answers).into_iter().map(|secret| answers[secret.span].to_owned()).collect();
        Table { secrets, ..Table::default() }.into_masked(text, Vec::new())
    }

    /// Hides secrets, and every span that must stay byte for byte.
    pub fn protected(text: &str) -> Self {
        let document = Document::parse(text, None);
        let spans = document.sentences().flat_map(|sentence| {
            (0..sentence.len())
                .filter_map(move |at| Some((sentence.span_of(at..at + 1), name(sentence.protection(at)?))))
        });
        Table::default().into_masked(text, spans.collect())
    }

    /// The prompt as it may be sent.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Masks a text that travels with the prompt: what the prompt hides, and any secret of its own.
    pub fn mask(&self, text: &str) -> String {
        self.table().hide(text, Vec::new())
    }

    /// Puts back what each known placeholder stands for.
    pub fn restore(&self, text: &str) -> String {
        let table = self.table();
        let known =
            placeholders(text).filter_map(|span| Some((span.clone(), table.originals.get(&text[span])?.clone())));
        replaced(text, known)
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Shows nothing that is hidden.
impl fmt::Debug for Masked {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Masked").field("text", &self.text).finish_non_exhaustive()
    }
}

impl Table {
    fn into_masked(mut self, text: &str, spans: Vec<Hidden>) -> Masked {
        Masked { text: self.hide(text, spans), table: Mutex::new(self) }
    }

    fn hide(&mut self, text: &str, mut spans: Vec<Hidden>) -> String {
        self.taken.extend(placeholders(text).map(|span| text[span].to_owned()));
        let secrets: Vec<Span> = secret::find(text).into_iter().map(|secret| secret.span).collect();
        let values = secrets.iter().map(|span| &text[span.clone()]);
        self.secrets.extend(values.filter(|value| is_distinctive(value)).map(str::to_owned));
        let known = self
            .placeholders
            .keys()
            .filter(|known| known.len() >= SHORTEST_SOUGHT && is_distinctive(known))
            .chain(&self.secrets);
        let repeats = Repeats::of(known.map(String::as_str)).find(text);
        spans.extend(secrets.into_iter().chain(repeats).map(|span| (span, SECRET)));
        spans.sort_by_key(|(span, _)| span.start);
        spans.dedup_by(|(next, _), (kept, _)| {
            let overlaps = next.start < kept.end;
            if overlaps {
                kept.end = kept.end.max(next.end);
            }
            overlaps
        });
        replaced(text, spans.into_iter().map(|(span, name)| (span.clone(), self.placeholder(&text[span], name))))
    }

    fn placeholder(&mut self, original: &str, name: &'static str) -> String {
        if let Some(known) = self.placeholders.get(original) {
            return known.clone();
        }
        let number = self.last_numbers.entry(name).or_default();
        let placeholder = loop {
            *number += 1;
            let next = format!("[[{name}_{number}]]");
            if !self.taken.contains(&next) {
                break next;
            }
        };
        self.placeholders.insert(original.to_owned(), placeholder.clone());
        self.originals.insert(placeholder.clone(), original.to_owned());
        placeholder
    }
}

/// Tells a model what sort of thing it is moving about.
fn name(protection: Protection) -> &'static str {
    match protection {
        Protection::Url => "URL",
        Protection::Path => "PATH",
        Protection::Quotation | Protection::Material => "TEXT",
        Protection::Data | Protection::FrontMatter => "DATA",
        _ => "CODE",
    }
}

fn placeholders(text: &str) -> impl Iterator<Item = Span> {
    text.match_indices('[').filter_map(|(start, _)| {
        let inside = text[start..].strip_prefix("[[")?;
        let after = inside.trim_start_matches(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
        Some(start..text.len() - after.strip_prefix("]]")?.len())
    })
}

/// The spans are in order and do not overlap.
fn replaced(text: &str, replacements: impl Iterator<Item = (Span, String)>) -> String {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in replacements {
        result.extend([&text[copied..span.start], &replacement]);
        copied = span.end;
    }
    result + &text[copied..]
}
