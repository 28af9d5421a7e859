//! Changes the prompts of a file, and makes sure that nothing else changes.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use prompthone_core::{Edit, Refinement};

use crate::embedded::{self, Format};
use crate::files::write;
use crate::prompt::{Embedded, Prompt, PromptFile};
use crate::settings::Settings;

const NOT_THE_SAME: &str = "not written: the fixes would change more than the words of its prompts";

/// A new version of a prompt.
pub struct Change {
    pub text: String,
    /// Those that make it, in the file's offsets and quoting.
    pub edits: Vec<Edit>,
}

/// A file with its prompts changed. It is not saved yet.
pub struct Rewritten {
    old: Arc<PromptFile>,
    pub new: Arc<PromptFile>,
    pub edits: Vec<Edit>,
    /// As they are read once the file is saved.
    pub(crate) prompts: Vec<Prompt>,
}

impl Change {
    /// `None` if the edits, which are in the prompt's offsets, cannot be written in its file.
    pub fn new(prompt: &Prompt, edits: &[Edit]) -> Option<Self> {
        Some(Self { edits: prompt.spell(edits)?, text: applied(&prompt.text, edits)? })
    }

    pub fn none(prompt: &Prompt) -> Self {
        Self { text: prompt.text.to_string(), edits: Vec::new() }
    }
}

/// Refines the prompt with the rules whose edits can be written in its file.
pub fn refine(prompt: &Prompt, settings: &Settings) -> (Refinement, Change) {
    let mut settings = settings.for_rewriting();
    loop {
        let refinement = settings.refine(&prompt.text);
        if let Some(edits) = prompt.spell(&refinement.edits) {
            let change = Change { text: refinement.refined.clone(), edits };
            return (refinement, change);
        }
        let is_unwritable = |edit: &&Edit| prompt.spell(std::slice::from_ref(edit)).is_none();
        let culprit = refinement.edits.iter().find(is_unwritable).or(refinement.edits.last());
        // Each round has a rule less, and no rule means no edit.
        settings.rules = culprit.map_or(settings.rules, |edit| settings.rules.without(edit.rule));
    }
}

impl Rewritten {
    /// For the prompts of one file. Code and data are parsed again, and must be the same apart from the new texts.
    pub fn new(changes: &[(&Prompt, &Change)]) -> Result<Self> {
        let old = Arc::clone(&changes.first().context("no prompt")?.0.file);
        let mut edits: Vec<Edit> = changes.iter().flat_map(|(_, change)| change.edits.iter().cloned()).collect();
        if edits.is_empty() {
            let prompts = changes.iter().map(|&(prompt, _)| prompt.clone()).collect();
            return Ok(Self { new: Arc::clone(&old), old, edits, prompts });
        }
        edits.sort_by_key(|edit| edit.start);
        let text = applied(&old.text, &edits).context(NOT_THE_SAME)?;
        let new = Arc::new(PromptFile::new(old.source.clone(), text, old.form.clone()));
        let prompts = match old.source.path().and_then(Format::of).filter(|_| changes[0].0.string.is_some()) {
            Some(format) => reread(format, &old, &new, changes).context(NOT_THE_SAME)?,
            None => {
                changes.iter().map(|(prompt, _)| Prompt::whole(Arc::clone(&new), prompt.settings.clone())).collect()
            }
        };
        Ok(Self { old, new, edits, prompts })
    }

    /// Says whether there was a file and a change to make.
    pub fn save(&self) -> Result<bool> {
        let Some(path) = self.old.source.path().filter(|_| self.new.text != self.old.text) else { return Ok(false) };
        ensure!(!self.old.source.is_stdin(), "not written: it came from standard input");
        write::replace(path, &self.old.form, &self.old.text, &self.new.text).context("not written")?;
        Ok(true)
    }
}

fn reread(
    format: Format,
    old: &PromptFile,
    new: &Arc<PromptFile>,
    changes: &[(&Prompt, &Change)],
) -> Option<Vec<Prompt>> {
    let (before, mut after) =
        (embedded::read(format, &old.text, &[]).ok()?, embedded::read(format, &new.text, &[]).ok()?);
    let indices: HashMap<Range<usize>, usize> =
        before.strings.iter().map(|string| string.span.clone()).zip(0..).collect();
    let mut expected: Vec<&str> = before.strings.iter().map(|string| &*string.text).collect();
    for (prompt, change) in changes {
        expected[*indices.get(&prompt.span())?] = &change.text;
    }
    let mut strings = before.strings.iter().zip(&after.strings).zip(expected);
    let is_same = strings.all(|((was, is), expected)| is.text == expected && is.variables() == was.variables());
    (is_same && before.has_shape_of(&after)).then_some(())?;
    let revised = |(prompt, _): &(&Prompt, _)| {
        let Embedded { name, speaker, .. } = &**prompt.string.as_ref()?;
        let literal = std::mem::take(&mut after.strings[*indices.get(&prompt.span())?]);
        let string = Embedded { name: name.clone(), literal, speaker: *speaker };
        Some(Prompt::embedded(Arc::clone(new), string, prompt.settings.clone()))
    };
    changes.iter().map(revised).collect()
}

/// `None` if the edits overlap.
fn applied(text: &str, edits: &[Edit]) -> Option<String> {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        result.extend([text.get(copied..edit.start)?, &edit.replacement]);
        copied = edit.end;
    }
    Some(result + text.get(copied..)?)
}

#[cfg(test)]
mod tests;
