//! Reads what stands between a secret's name and its value.

use super::signs::SecretSign;
use super::values::{QUOTES, line_behind, up_to, within_reach};
use super::{Word, last_word};

/// How plainly a name is given a value, from the plainest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    /// `name=value`, `<name>value`, `("NAME", "value")`.
    Assigned,
    /// `--name value`, `Authorization: Bearer value`.
    Flag,
    /// `name: value`, or a cell under the name.
    Labelled,
    /// "name is value", `name - value`, `| name | value |`, where a description stands as often.
    Said,
    /// Only a space, a comma or a bracket.
    Adjacent,
}

/// The link after a name, and the text from where the value would start.
pub(super) fn after(name: Word<'_>) -> (Link, &str) {
    let rest = past_gap(name.after.trim_start_matches(|c| QUOTES.contains(&c) || matches!(c, '\\' | ']')));
    let linked = by_sign(rest)
        .or_else(|| by_sign(past_value_field(rest)?))
        .or_else(|| by_punctuation(name, rest))
        .or_else(|| by_word(name, rest))
        .or_else(|| by_sign(past_qualifier(rest)?).or_else(|| by_word(name, past_qualifier(rest)?)));
    if let Some((link, value)) = linked {
        let in_header = name.text.to_ascii_lowercase().contains("auth");
        return past_scheme(value).filter(|_| in_header).map_or((link, value), |value| (Link::Flag, value));
    }
    let is_flag = name.text.starts_with("--") && (name.after.starts_with(' ') || rest.starts_with(','));
    let follows_user = || {
        let second_before = line_behind(name.before).rsplit(' ').nth(2);
        second_before.is_some_and(|word| SecretSign::User.has(word)) && !SecretSign::Grammar.has(last_word(name.before))
    };
    let link = match last_word(name.before) {
        previous if is_flag || previous == "ENV" => Link::Flag,
        previous if previous == "with" || follows_user() => Link::Said,
        _ => Link::Adjacent,
    };
    let is_apart = name.after[..name.after.len() - rest.len()].contains([' ', '\t', '\u{a0}']);
    let value = rest.strip_prefix(['(', ',']).or(is_apart.then_some(rest));
    (link, value.map_or(&rest[rest.len()..], past_gap))
}

fn past_gap(text: &str) -> &str {
    let is_space = |c| matches!(c, ' ' | '\t' | '\u{a0}');
    let text = text.trim_start_matches(is_space);
    text.strip_prefix("**").filter(|rest| !rest.starts_with('*')).unwrap_or(text).trim_start_matches(is_space)
}

fn by_sign(text: &str) -> Option<(Link, &str)> {
    let assigning = ["===", "==", ":=", ":-", "=>", "?=", "="];
    if let Some(value) = assigning.iter().find_map(|sign| text.strip_prefix(sign)) {
        return Some((Link::Assigned, past_gap(value)));
    }
    let value = past_gap(text.strip_prefix([':', '：']).filter(|rest| !rest.starts_with(':'))?);
    // `password: str = "…"`
    let kind = up_to(value, |c| !c.is_ascii_alphabetic());
    match value[kind.len()..].strip_prefix(" = ").filter(|_| SecretSign::Keyword.has(kind)) {
        Some(value) => Some((Link::Assigned, value)),
        None => Some((Link::Labelled, alone_below(value).unwrap_or(value))),
    }
}

/// The next line that holds anything, if the label ends its own line and that one is a single word.
fn alone_below(text: &str) -> Option<&str> {
    let near = within_reach(text);
    let (_, below) = near.split_once('\n').filter(|(own, _)| own.trim().trim_matches(['|', '>', '-']).is_empty())?;
    let below = below.trim_start();
    let below = if below.starts_with("```") { below.split_once('\n')?.1.trim_start() } else { below };
    (!up_to(below, |c| c == '\n').trim_end().contains([' ', ':'])).then(|| &text[near.len() - below.len()..])
}

/// `name: API_KEY` with `value: …` after it, in YAML, JSON or XML.
fn past_value_field(text: &str) -> Option<&str> {
    let field = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '"'));
    Some(past_gap(field.strip_prefix("value").or_else(|| field.strip_prefix("Value"))?.trim_start_matches('"')))
}

fn by_punctuation<'t>(name: Word<'t>, text: &'t str) -> Option<(Link, &'t str)> {
    let mut signs = text.chars();
    let (sign, value) = (signs.next()?, past_gap(signs.as_str()));
    let is_argument = || name.before.strip_suffix(QUOTES).is_some_and(|call| call.ends_with('('));
    let is_heading = || within_reach(value).lines().nth(1).is_some_and(super::columns::is_rule);
    let link = match sign {
        '>' if name.before.ends_with('<') || line_behind(name.before).ends_with("=\"") => Link::Assigned,
        ',' if value.starts_with(QUOTES) && is_argument() => Link::Assigned,
        '|' if !is_heading() => Link::Said,
        '-' | '–' | '—' | '→' if signs.as_str().starts_with(' ') => Link::Said,
        _ => return None,
    };
    Some((link, value))
}

fn by_word<'t>(name: Word<'t>, text: &'t str) -> Option<(Link, &'t str)> {
    let word = up_to(text, |c| !c.is_ascii_alphabetic());
    let value = past_gap(text[word.len()..].strip_prefix([' ', ':'])?);
    let is_set = || line_behind(name.before).rsplit(' ').take(5).any(|before| SecretSign::Setting.has(before));
    (SecretSign::Copula.has(word) || (word == "to" && is_set()))
        .then(|| (Link::Said, alone_below(value).unwrap_or(value)))
}

/// Past "(staging)", or "for the staging database".
fn past_qualifier(text: &str) -> Option<&str> {
    const MOST_WORDS: usize = 5;
    if let Some((remark, _)) = text.strip_prefix('(').and_then(|inside| within_reach(inside).split_once(')')) {
        return (!remark.contains('\n')).then(|| past_gap(&text[remark.len() + "()".len()..]));
    }
    let mut rest = ["for ", "of ", "to ", "on "].iter().find_map(|word| text.strip_prefix(word))?;
    for _ in 0..MOST_WORDS {
        let word = up_to(within_reach(rest), |c| c.is_whitespace() || matches!(c, ':' | ','));
        if SecretSign::Copula.has(word) || rest.starts_with([':', '=']) {
            return Some(rest);
        }
        rest = rest[word.len()..].trim_start_matches(' ');
        if word.ends_with(['.', '?', '!']) {
            break;
        }
    }
    None
}

/// Past the `Bearer` of `Authorization: Bearer …`.
fn past_scheme(value: &str) -> Option<&str> {
    let opened = value.trim_start_matches(QUOTES);
    let scheme = up_to(opened, |c| !c.is_ascii_alphabetic());
    opened[scheme.len()..].strip_prefix(' ').filter(|_| SecretSign::Scheme.has(scheme))
}
