//! What an edit did to a template's variables. A caller must fill a new one, and fills a dropped one in vain.

use prompthone_lab::testing::variables;
use prompthone_project::prompt::Prompt;

use super::account::Row;
use super::text::{Text, listed};

/// Each costs a search of the text.
const MOST_SOUGHT: usize = 200;

pub(super) fn required(text: &str) -> Vec<&str> {
    variables(text).into_iter().filter_map(|(name, is_sure)| is_sure.then_some(name)).collect()
}

pub(super) fn rows(prompt: &Prompt, quoted: &[Text; 2]) -> Vec<Row> {
    let texts = quoted.each_ref().map(|text| &*text.whole);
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
    let respelt = kept.filter_map(|name| match texts.map(|text| is_single(text, name)) {
        [true, false] => Some(format!("`{{{name}}}` no longer has single braces")),
        [false, true] => Some(format!("`{{{name}}}` now has single braces, so Python's `format` fills it")),
        _ => None,
    });
    let is_template = |text: &str| {
        text.contains("{{\"")
            || text.contains("{{\n")
            || variables.iter().flatten().take(MOST_SOUGHT).any(|(name, _)| is_single(text, name))
    };
    let filling = match texts.map(stray_brace) {
        [None, Some(at)] if is_template(texts[0]) => {
            format!("Python's `format` took the old text, and fails at the brace on line {}", quoted[1].line_at(at))
        }
        [Some(at), None] if is_template(texts[1]) => {
            format!(
                "Python's `format` failed at the brace on old line {}, and takes the new text",
                quoted[0].line_at(at)
            )
        }
        _ => String::new(),
    };
    let rows = rows.into_iter().chain([("respelt", listed(respelt.collect())), ("template", filling)]);
    rows.filter(|(_, names)| !names.is_empty()).collect()
}

/// The first brace that is neither doubled nor around a name.
fn stray_brace(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find(['{', '}'])?;
        let rest = &text[at..];
        let field = || {
            let (name, after) = rest.strip_prefix('{')?.split_at(rest[1..].find(['{', '}', '\n'])?);
            let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_.[]".contains(c));
            (after.starts_with('}') && name.split([':', '!']).next().is_some_and(is_name)).then_some(name.len() + 2)
        };
        match (rest.starts_with("{{") || rest.starts_with("}}")).then_some(2).or_else(field) {
            Some(length) => from = at + length,
            None => return Some(at),
        }
    }
}

/// Whether a program fills the string itself. The text then has `{a_b}` where the file has `${a.b()}`.
fn has_slots(prompt: &Prompt, text: &str) -> bool {
    let Some(string) = prompt.name().and_then(|_| prompt.file.text.get(prompt.span())) else { return false };
    string.contains("${") || variables(text).keys().take(MOST_SOUGHT).any(|name| !string.contains(name))
}
