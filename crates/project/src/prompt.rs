//! The prompts in a file.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use crate::encoding::{Decoded, Form};
use crate::files::{conventions, write};
use crate::settings::Settings;
use crate::source::Source;
use crate::source_map::SourceMap;

/// All that was read from one source, which may also be standard input or an argument.
pub struct PromptFile {
    pub source: Source,
    pub text: Arc<str>,
    pub form: Form,
}

pub struct Prompt {
    pub file: Arc<PromptFile>,
    pub settings: Settings,
    /// What a model would be sent.
    pub text: Arc<str>,
    pub(crate) map: SourceMap,
}

/// The prompts that `source` holds, in their order. Prose is one prompt, from its first byte to its last.
pub fn read(source: &Source, settings: Settings) -> Result<Vec<Prompt>> {
    of_text(source, source.decode(settings.charset)?, settings)
}

pub(crate) fn of_text(source: &Source, Decoded { text, form }: Decoded, settings: Settings) -> Result<Vec<Prompt>> {
    let is_command = source.path().is_some_and(conventions::is_gemini_command);
    let bytes = if is_command { command_prompt(&text).with_context(|| source.name())? } else { 0..text.len() };
    let file = Arc::new(PromptFile { source: source.clone(), text: text.into(), form });
    Ok(vec![Prompt::new(file, bytes, settings)])
}

/// Where a Gemini CLI command has its prompt, as it is spelled there.
fn command_prompt(text: &str) -> Result<Range<usize>> {
    #[derive(Deserialize)]
    struct Command {
        prompt: toml::Spanned<String>,
    }
    let span =
        toml::from_str::<Command>(text).map_err(|error| anyhow!("not a command: {}", error.message()))?.prompt.span();
    let quotes = if ["\"\"\"", "'''"].iter().any(|quotes| text[span.clone()].starts_with(quotes)) { 3 } else { 1 };
    Ok(span.start + quotes..span.end - quotes)
}

impl Prompt {
    fn new(file: Arc<PromptFile>, bytes: Range<usize>, settings: Settings) -> Self {
        // A long prompt is not held twice.
        let text =
            if bytes.len() == file.text.len() { Arc::clone(&file.text) } else { file.text[bytes.clone()].into() };
        Self { map: SourceMap::new(&file.text, bytes), file, settings, text }
    }

    /// The prompt as it would be read once `new` is saved.
    pub(crate) fn revised(&self, new: &str) -> Self {
        let (text, bytes) = self.map.replace(&self.file.text, new);
        let file = PromptFile { source: self.file.source.clone(), text: text.into(), form: self.file.form.clone() };
        Self::new(Arc::new(file), bytes, self.settings.clone())
    }

    /// Writes `new` over the prompt in its file, and says whether there was a file and a change to make.
    pub fn save(&self, new: &str) -> Result<bool> {
        let Some(path) = self.file.source.path().filter(|_| *new != *self.text) else { return Ok(false) };
        let (text, _) = self.map.replace(&self.file.text, new);
        write::replace(path, &self.file.form, &self.file.text, &text).context("not written")?;
        Ok(true)
    }
}
