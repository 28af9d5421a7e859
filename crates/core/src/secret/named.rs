//! Finds a secret by the name that stands before it.

use super::{SHORTEST_PASSWORD, SIGNS, is_blank, mixing, value_in};
use crate::text::{Span, key_of};

/// What follows the name of a secret, as in `DB_PASSWORD=…`, `"api key": "…"`, "my password is …" or `Bearer …`.
pub(super) fn assigned<'t>(previous: &str, name: &str, text: &'t str) -> Option<Span> {
    let past_gap = |text: &'t str| text.strip_prefix("**").unwrap_or(text).trim_start_matches([' ', '\t', '\u{a0}']);
    let after_name = past_gap(text.strip_prefix(['"', '\'', '`']).unwrap_or(text));
    let assigned = [":=", "=>", "=", ":", "is ", ">", "| "].into_iter().find_map(|sign| after_name.strip_prefix(sign));
    let is_scheme = name == "Bearer" || (name == "Basic" && previous.eq_ignore_ascii_case("authorization"));
    let is_flag = matches!((previous, name), ("sshpass", "-p") | ("redis-cli", "-a"));
    let rest = past_gap(assigned.or((is_scheme || is_flag || name.starts_with("--")).then_some(after_name))?);
    let owner = if name.eq_ignore_ascii_case("key") || name.eq_ignore_ascii_case("anahtar") { previous } else { "" };
    let folded = key_of(&[owner, name].concat()).replace(['_', '-'], "");
    if !is_scheme && !is_flag && !SIGNS.names.iter().any(|known| folded.ends_with(known)) {
        return None;
    }
    let quote = rest.chars().next().filter(|first| matches!(first, '"' | '\'' | '`'));
    let inside = &rest[quote.map_or(0, char::len_utf8)..];
    let value = match quote {
        Some(quote) => value_in(inside, |c| c == quote || c == '\n'),
        None => unquoted(inside),
    };
    // A bare word is more often prose, a type or a variable than a password.
    let is_odd = value.contains(|c: char| c.is_ascii_digit() || "!@#%^*+".contains(c));
    let is_literal = if quote.is_some() {
        is_odd || !value.contains(' ') || (folded.contains("pass") && after_name.starts_with('='))
    } else {
        (is_odd || (is_scheme && value.ends_with('='))) && !value.contains(['(', '[', '<'])
    };
    let start = text.len() - inside.len();
    (value.len() >= SHORTEST_PASSWORD && is_literal && !is_blank(value)).then_some(start..start + value.len())
}

/// In "the password for staging is …" or "parolası … olarak ayarlandı", only its look marks the value.
pub(super) fn mentioned(name: &str, text: &str) -> Option<Span> {
    const MOST_WORDS_BETWEEN: usize = 6;
    let may_name = (name.starts_with(['p', 'P', 's', 'S', 'ş', 'Ş']) && name.len() >= "sifre".len())
        || name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("anah"));
    if !may_name || !SIGNS.password_words.contains(&&*key_of(name)) {
        return None;
    }
    let line = value_in(text, |c| c == '\n');
    let mut end = 0;
    for run in line.split_inclusive(char::is_whitespace).take(MOST_WORDS_BETWEEN + 2) {
        let opened = run.trim_start_matches(['`', '"', '\'', '(']);
        let value = opened.trim_end().trim_end_matches(['`', '"', '\'', ')', '.', ',', ';']);
        end += run.len();
        let has_sign = value.contains(['!', '#', '%', '&', '$', '^']);
        let has_all_kinds =
            [char::is_uppercase, char::is_lowercase, char::is_numeric].into_iter().all(|kind| value.contains(kind));
        if value.len() >= SHORTEST_PASSWORD && has_all_kinds && (has_sign || mixing(value) > 0.4) && !is_blank(value) {
            return Some(end - opened.len()..end - opened.len() + value.len());
        }
        if run.trim_end().ends_with('.') || matches!(value, "such" | "like" | "example" | "örneğin" | "mesela") {
            break;
        }
    }
    None
}

/// A comma or a semicolon is part of a password, unless another setting follows it.
fn unquoted(text: &str) -> &str {
    let run = value_in(text, |c| c.is_whitespace() || "\"'`".contains(c));
    let before_settings =
        run.find([',', ';']).filter(|&at| run[at..].contains(['=', ':'])).map_or(run, |at| &run[..at]);
    before_settings.split("</").next().unwrap_or_default().trim_end_matches(['.', ')', '?', ',', ';'])
}
