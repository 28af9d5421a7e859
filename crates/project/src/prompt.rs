//! The prompts in a file.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};
use prompthone_core::internal::hide_secrets;
use prompthone_core::{Edit, Finding};

use crate::embedded::{self, Candidate, Circumstances, Format, Literal, Outline, Speaker, sieve};
use crate::encoding::{Decoded, Form};
use crate::files::{conventions, walk};
use crate::positions::Positions;
use crate::settings::Settings;
use crate::source::Source;
use crate::text::visible;

pub use crate::embedded::Unparsed;

const MOST_LISTED_NAMES: usize = 8;

/// All that was read from one source, which may also be standard input or an argument.
pub struct PromptFile {
    pub source: Source,
    pub text: Arc<str>,
    pub form: Form,
    place: OnceLock<Option<PathBuf>>,
    positions: OnceLock<Positions>,
    without_secrets: OnceLock<Option<String>>,
}

#[derive(Clone)]
pub struct Prompt {
    pub file: Arc<PromptFile>,
    pub settings: Settings,
    /// What the rules read.
    pub text: Arc<str>,
    /// `None` if the prompt is the whole file.
    pub(crate) string: Option<Arc<Embedded>>,
}

/// A prompt that is one string of a program or a data file.
pub(crate) struct Embedded {
    pub(crate) name: String,
    pub(crate) literal: Literal,
    pub(crate) speaker: Speaker,
}

/// The prompts that `source` holds, in their order. Prose is one prompt, from its first byte to its last.
pub fn read(source: &Source, settings: Settings) -> Result<Vec<Prompt>> {
    of_text(source, source.decode(settings.charset)?, settings)
}

/// Fails with [`Unparsed`] for code or data that is broken.
pub fn of_text(source: &Source, decoded: Decoded, settings: Settings) -> Result<Vec<Prompt>> {
    let file = Arc::new(PromptFile::new(source.whole(), decoded.text, decoded.form));
    strings(&file, source.part(), &settings).map_err(|error| error.context(file.source.name()))
}

/// All of the text as one prompt, whatever kind of file it is.
pub fn whole(source: &Source, decoded: Decoded, settings: Settings) -> Prompt {
    Prompt::whole(Arc::new(PromptFile::new(source.whole(), decoded.text, decoded.form)), settings)
}

/// For a command that takes one prompt.
pub fn only(mut prompts: Vec<Prompt>, source: &Source) -> Result<Prompt> {
    let name = source.name();
    match prompts.pop() {
        Some(prompt) if prompts.is_empty() => Ok(prompt),
        Some(last) => {
            let names = listed(prompts.iter().chain([&last]).filter_map(Prompt::name));
            bail!("{name}: holds several prompts, so name one as `{name}::NAME`: {names}")
        }
        None => bail!("{name}: holds no prompt"),
    }
}

fn strings(file: &Arc<PromptFile>, wanted: Option<&str>, settings: &Settings) -> Result<Vec<Prompt>> {
    let Some((path, format)) = file.source.path().and_then(|path| Some((path, Format::of(path)?))) else {
        return Ok(vec![Prompt::whole(Arc::clone(file), settings.clone())]);
    };
    let field = settings.field.as_deref().or(conventions::is_gemini_command(path).then_some("prompt"));
    ensure!(
        field.is_some() || !matches!(format, Format::Table(_)),
        "name the column that holds the prompts with --field"
    );
    let circumstances = Circumstances { format, is_placed: conventions::is_named_for_prompts(path), field };
    let skims = settings.skims && field.is_none();
    let idle = if skims { sieve::idle_blocks(&file.text, format, circumstances.is_placed) } else { Vec::new() };
    let mut outline = embedded::read(format, &file.text, &idle)?;
    let mut candidates = embedded::candidates(&file.text, &outline, circumstances);
    match wanted {
        Some(wanted) => candidates = vec![chosen(candidates, wanted, file, &outline)?],
        None => candidates.retain(|candidate| candidate.is_prompt),
    }
    if let Some(field) = settings.field.as_deref().filter(|_| candidates.is_empty()) {
        bail!("no column or key `{}` holds text", visible(field));
    }
    let prompt = |Candidate { index, name, speaker, disabled, .. }| {
        let string = Embedded { name, literal: std::mem::take(&mut outline.strings[index]), speaker };
        Prompt::embedded(Arc::clone(file), string, settings.for_string(&disabled, speaker == Speaker::Author))
    };
    Ok(candidates.into_iter().map(prompt).collect())
}

/// By its name, the end of its name, or a line that it stands on. To be asked for is evidence enough.
fn chosen(mut candidates: Vec<Candidate>, wanted: &str, file: &PromptFile, outline: &Outline) -> Result<Candidate> {
    let is_on_line = |candidate: &Candidate| {
        let Range { start, end } = outline.strings[candidate.index].span;
        wanted.parse().is_ok_and(|line| (file.position(start).0..=file.position(end).0).contains(&line))
    };
    let is_loosely_named = |candidate: &Candidate| {
        candidate.name.strip_suffix(wanted).is_some_and(|rest| rest.ends_with('.')) || is_on_line(candidate)
    };
    let rank = |candidate: &Candidate| match (candidate.name == wanted, is_loosely_named(candidate)) {
        (false, false) => None,
        (is_exact, _) => Some((candidate.is_prompt, is_exact)),
    };
    let Some(best) = candidates.iter().filter_map(rank).max() else {
        let names = listed(candidates.iter().filter(|candidate| candidate.is_prompt).map(|candidate| &*candidate.name));
        bail!("no prompt is named `{}`; it has {}", visible(wanted), if names.is_empty() { "none" } else { &names });
    };
    candidates.retain(|candidate| rank(candidate) == Some(best));
    let lines =
        candidates.iter().map(|candidate| file.position(outline.strings[candidate.index].span.start).0.to_string());
    let lines = Vec::from_iter(lines);
    let lines = listed(lines.iter().map(String::as_str));
    ensure!(
        candidates.len() == 1,
        "`{}` fits the strings on lines {lines}; give the whole name or the line",
        visible(wanted)
    );
    Ok(candidates.swap_remove(0))
}

fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let first = Vec::from_iter(names.by_ref().take(MOST_LISTED_NAMES).map(visible)).join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// Whether the file is of a kind whose strings are read.
pub fn holds_strings(path: &Path) -> bool {
    Format::of(path).is_some()
}

impl PromptFile {
    pub(crate) fn new(source: Source, text: String, form: Form) -> Self {
        let (place, positions, without_secrets) = Default::default();
        Self { source, text: text.into(), form, place, positions, without_secrets }
    }

    /// See [`walk::real_place`].
    pub(crate) fn real_place(&self) -> Option<&Path> {
        self.place.get_or_init(|| walk::real_place(self.source.path()?)).as_deref()
    }

    /// The root of its repository, and its own real place.
    pub fn in_repository(&self) -> Option<(PathBuf, PathBuf)> {
        let place = self.real_place()?;
        Some((walk::repository_root(place)?.to_owned(), place.to_owned()))
    }

    /// The line and the column of a byte.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        self.positions.get_or_init(|| Positions::new(&self.text)).of(&self.text, offset)
    }

    /// The text as a report may quote it, with the same offsets.
    pub fn without_secrets(&self) -> &str {
        let hidden = self.without_secrets.get_or_init(|| match hide_secrets(&self.text) {
            Cow::Owned(hidden) => Some(hidden),
            Cow::Borrowed(_) => None,
        });
        hidden.as_deref().unwrap_or(&self.text)
    }
}

impl Prompt {
    pub(crate) fn whole(file: Arc<PromptFile>, settings: Settings) -> Self {
        Self { text: Arc::clone(&file.text), file, settings, string: None }
    }

    pub(crate) fn embedded(file: Arc<PromptFile>, string: Embedded, settings: Settings) -> Self {
        Self { text: string.literal.text.as_str().into(), file, settings, string: Some(Arc::new(string)) }
    }

    /// What follows `::` in its label, if it is a string in its file.
    pub fn name(&self) -> Option<&str> {
        self.string.as_ref().map(|string| &*string.name)
    }

    /// As people see it, and as a command takes it: `app.py::SYSTEM_PROMPT`.
    pub fn label(&self) -> String {
        let file = self.file.source.name();
        self.name().map_or_else(|| file.clone(), |name| format!("{file}::{}", visible(name)))
    }

    /// Its bytes in the file, with any quotes.
    pub fn span(&self) -> Range<usize> {
        self.string.as_ref().map_or(0..self.text.len(), |string| string.literal.span.clone())
    }

    /// Its first line and column in the file.
    pub fn position(&self) -> (usize, usize) {
        self.string.as_ref().map_or((1, 1), |string| self.file.position(string.literal.span.start))
    }

    /// What a model gets, which unlike `text` has the indentation that a program leaves in.
    pub fn as_sent(&self) -> Cow<'_, str> {
        self.string.as_ref().map_or(Cow::Borrowed(&self.text), |string| string.literal.as_sent(&self.file.text))
    }

    pub fn shares_file_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
    }

    /// Where some bytes of the prompt are in the file.
    pub fn in_file(&self, span: Range<usize>) -> Range<usize> {
        let Some(string) = &self.string else { return span };
        let start = string.literal.start_of(span.start);
        start..if span.is_empty() { start } else { string.literal.end_of(span.end).max(start) }
    }

    /// The same change as edits of the file, in the string's own quoting. `None` if it cannot be written there, or if
    /// the words are not the author's to change.
    pub fn spell(&self, edits: &[Edit]) -> Option<Vec<Edit>> {
        match &self.string {
            Some(string) if !edits.is_empty() => {
                string.literal.spell(&self.file.text, edits).filter(|_| string.speaker == Speaker::Author)
            }
            _ => Some(edits.to_vec()),
        }
    }

    /// Moves every position in `finding` from the prompt to the file, and drops the fixes that cannot follow.
    pub fn place(&self, finding: &mut Finding) {
        if self.string.is_none() {
            return;
        }
        Range { start: finding.start, end: finding.end } = self.in_file(finding.start..finding.end);
        (finding.line, finding.column) = self.file.position(finding.start);
        for other in &mut finding.related {
            Range { start: other.start, end: other.end } = self.in_file(other.start..other.end);
            (other.line, other.column) = self.file.position(other.start);
        }
        finding.fixes.retain_mut(|fix| self.spell(&fix.edits).map(|edits| fix.edits = edits).is_some());
    }
}
