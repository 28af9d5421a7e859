//! What an edit did to a template's variables. A caller must fill a new one, and fills a dropped one in vain.

use prompthone_lab::testing::variables;
use prompthone_project::prompt::Prompt;

use super::account::Row;
use super::text::listed;

/// Each costs a search of the text.
const MOST_SOUGHT: usize = 200;

pub(super) fn required(text: &str) -> Vec<&str> {
    variables(text).into_iter().filter_map(|(name, is_sure)| is_sure.then_some(name)).collect()
}

pub(super) fn rows(prompt: &Prompt, texts: [&str; 2]) -> Vec<Row> {
    if texts.contains(&"") || prompt.settings.is_instruction_file() || has_slots(prompt, texts[1]) {
        return Vec::new();
    }
    let variables = texts.map(variables);
    let rows = [("new variables", 1), ("gone variables", 0)].map(|(label, side)| {
        let own = variables[side].iter().filter(|&(name, &is_sure)| is_sure && !variables[1 - side].contains_key(name));
        (label, listed(own.map(|(name, _)| format!("`{name}`")).collect()))
    });
    // Python's `format` fills `{name}`, and prints `{{name}}` as it is.
    let is_single =
        |text: &str, name: &str| text.match_indices(&format!("{{{name}}}")).any(|(at, _)| !text[..at].ends_with('{'));
    let kept = variables[0].keys().filter(|name| variables[1].contains_key(*name)).take(MOST_SOUGHT);
    let respelt = kept.filter(|name| is_single(texts[0], name) && !is_single(texts[1], name));
    let respelt = listed(respelt.map(|name| format!("`{{{name}}}` no longer has single braces")).collect());
    rows.into_iter().chain([("respelt", respelt)]).filter(|(_, names)| !names.is_empty()).collect()
}

/// Whether a program fills the string itself. The text then has `{a_b}` where the file has `${a.b()}`.
fn has_slots(prompt: &Prompt, text: &str) -> bool {
    let Some(string) = prompt.name().and_then(|_| prompt.file.text.get(prompt.span())) else { return false };
    string.contains("${") || variables(text).keys().take(MOST_SOUGHT).any(|name| !string.contains(name))
}
