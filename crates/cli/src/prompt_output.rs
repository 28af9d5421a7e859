//! Prints what a command made of a prompt, in the form in which the prompt came.

use anyhow::{Context, Result};
use prompthone_project::encoding::Form;
use prompthone_project::prompt::{Prompt, PromptFile};
use prompthone_project::source::Source;
use prompthone_project::text::visible_lines;

use crate::output;

/// Writes a version of the prompt exactly, unless a terminal would obey it.
pub(crate) fn print_version(prompt: &Prompt, text: &str) -> Result<()> {
    let PromptFile { source, form, .. } = &*prompt.file;
    print(source, text, prompt.name().is_none().then_some(form))
}

pub(crate) fn print_file(file: &PromptFile) -> Result<()> {
    print(&file.source, &file.text, Some(&file.form))
}

fn print(source: &Source, text: &str, form: Option<&Form>) -> Result<()> {
    let on_terminal = output::stdout_is_terminal();
    let exact = || form.map_or(text.into(), |form| form.with_line_ends(text)).into_owned();
    let mut shown = if on_terminal { visible_lines(text) } else { exact() };
    if (on_terminal || matches!(source, Source::Text(_))) && !shown.is_empty() && !shown.ends_with('\n') {
        shown.push('\n');
    }
    output::print_prompt(&shown).with_context(|| source.name())
}

/// A patch is UTF-8 with lines that end in LF, whatever its file is.
pub(crate) fn warn_if_unpatchable(prompt: &Prompt) {
    let PromptFile { source, text, form, .. } = &*prompt.file;
    if !form.is_utf8() || *form.with_line_ends(text) != **text {
        let name = source.name();
        output::warn(format_args!("{name}: the diff has another encoding or line ends, so it will not apply"));
    }
}
