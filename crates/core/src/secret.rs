//! Finds keys, tokens and passwords in any text, protected or not.

use std::sync::LazyLock;

use crate::text::{Span, key_of};

/// The rows of `secrets.tsv`, read on first use.
struct Signs {
    prefixes: Vec<&'static str>,
    names: Vec<&'static str>,
    blanks: Vec<&'static str>,
}

static SIGNS: LazyLock<Signs> = LazyLock::new(|| {
    let spellings = |sign: &str| {
        let rows = include_str!("../data/secrets.tsv").lines();
        rows.filter_map(|row| row.strip_prefix(sign)?.split('\t').nth(1)).flat_map(|row| row.split(" | ")).collect()
    };
    Signs { prefixes: spellings("prefix"), names: spellings("name"), blanks: spellings("blank") }
});

const SHORTEST_KEY_BODY: usize = 16;
const SHORTEST_UNMARKED_KEY: usize = 32;
const SHORTEST_PASSWORD: usize = 6;
const LONGEST_PASSWORD: usize = 256;

/// In order, without overlap.
pub(crate) fn find(text: &str) -> Vec<Span> {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    let mut found = Vec::new();
    let (mut at, mut previous) = (0, "");
    while let Some(skipped) = text[at..].find(is_part) {
        let start = at + skipped;
        let rest = &text[start..];
        let run = &rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())];
        let (word, after) = (run.trim_end_matches('.'), start + run.len());
        let secret = private_key(rest)
            .or_else(|| is_key(word).then_some(0..word.len()))
            .or_else(|| joined_password(word))
            .map(|span| start + span.start..start + span.end)
            .or_else(|| {
                let span = url_password(&text[after..])
                    .or_else(|| login(word, &text[after..]))
                    .or_else(|| named_value(previous, word, &text[after..]))?;
                Some(after + span.start..after + span.end)
            });
        (at, previous) = (secret.as_ref().map_or(after, |span| span.end), word);
        found.extend(secret);
    }
    found
}

/// A PEM block. One that is cut short runs to the end of the text.
fn private_key(text: &str) -> Option<Span> {
    const LONGEST_LABEL: usize = 40;
    let label = text.strip_prefix("-----BEGIN ")?;
    memchr::memmem::find(&label.as_bytes()[..label.len().min(LONGEST_LABEL)], b"PRIVATE KEY")?;
    let footer = text.find("-----END ").map(|at| at + "-----END ".len());
    let end = footer.and_then(|footer| Some(footer + text[footer..].find("-----")? + "-----".len()));
    Some(0..end.unwrap_or(text.trim_end().len()))
}

fn is_key(word: &str) -> bool {
    let is_marked = |prefix: &&str| {
        word.strip_prefix(prefix).is_some_and(|body| {
            body.len() >= SHORTEST_KEY_BODY && body.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
        })
    };
    word.len() > SHORTEST_KEY_BODY
        && word.is_ascii()
        && (SIGNS.prefixes.iter().any(is_marked) || is_random(word))
        && !is_blank(word)
}

/// Capitals, small letters and digits that change places more often than in any name. A hash has no capitals.
fn is_random(word: &str) -> bool {
    let kinds = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];
    let kind = |byte: &u8| kinds.iter().position(|is_kind| is_kind(byte));
    word.len() >= SHORTEST_UNMARKED_KEY
        && kinds.iter().all(|is_kind| word.as_bytes().iter().any(is_kind))
        && 2 * word.as_bytes().windows(2).filter(|pair| kind(&pair[0]) != kind(&pair[1])).count() > word.len()
}

fn is_blank(value: &str) -> bool {
    let lower = value.to_lowercase();
    value.starts_with(['$', '{', '<', '[', '%']) || SIGNS.blanks.iter().any(|blank| lower.contains(blank))
}

/// The start of `text` up to a character that ends a value. Its length is bounded, which keeps the search linear.
fn value_in(text: &str, ends: impl Fn(char) -> bool) -> &str {
    let end = text.char_indices().find(|&(at, c)| ends(c) || at >= LONGEST_PASSWORD);
    end.map_or(text, |(at, _)| &text[..at])
}

/// After a scheme: `://user:password@host`.
fn url_password(text: &str) -> Option<Span> {
    let authority = value_in(text.strip_prefix("://")?, |c| c.is_whitespace() || c == '/');
    let (user, password) = authority.rsplit_once('@')?.0.split_once(':')?;
    let start = "://".len() + user.len() + 1;
    let is_example = password.is_empty() || is_blank(password) || matches!(password, "pass" | "password");
    (!is_example).then_some(start..start + password.len())
}

/// MySQL's `-pSecret1`, as opposed to `-p8080` or `-print0`.
fn joined_password(word: &str) -> Option<Span> {
    let password = word.strip_prefix("-p").filter(|password| password.len() >= SHORTEST_PASSWORD)?;
    (password.contains(char::is_uppercase) && password.contains(char::is_numeric)).then_some(2..word.len())
}

/// After curl's flag: ` user:password`.
fn login(flag: &str, text: &str) -> Option<Span> {
    let argument = text.strip_prefix(' ').filter(|_| matches!(flag, "-u" | "--user"))?;
    let (user, password) = value_in(argument, char::is_whitespace).trim_end_matches(['"', '\'']).split_once(':')?;
    let start = 1 + user.len() + 1;
    (password.len() >= SHORTEST_PASSWORD && !is_blank(password)).then_some(start..start + password.len())
}

/// What follows the name of a secret, as in `DB_PASSWORD=…`, `"api key": "…"`, "my password is …" or `Bearer …`.
fn named_value(previous: &str, name: &str, text: &str) -> Option<Span> {
    let after_name = text.strip_prefix(['"', '\'']).unwrap_or(text).trim_start_matches(' ');
    let assigned = [":=", "=>", "=", ":", "is ", ">"].into_iter().find_map(|sign| after_name.strip_prefix(sign));
    let is_scheme = name == "Bearer" || (name == "Basic" && previous.eq_ignore_ascii_case("authorization"));
    let rest = assigned.or((is_scheme || name.starts_with("--")).then_some(after_name))?.trim_start_matches(' ');
    let owner = if name.eq_ignore_ascii_case("key") { previous } else { "" };
    let folded = key_of(&[owner, name].concat()).replace(['_', '-'], "");
    if !is_scheme && !SIGNS.names.iter().any(|known| folded.ends_with(known)) {
        return None;
    }
    let quote = rest.chars().next().filter(|first| matches!(first, '"' | '\'' | '`'));
    let inside = &rest[quote.map_or(0, char::len_utf8)..];
    let value = match quote {
        Some(quote) => value_in(inside, |c| c == quote || c == '\n'),
        None => value_in(inside, |c| c.is_whitespace() || "\"'`,;".contains(c))
            .split("</")
            .next()
            .unwrap_or_default()
            .trim_end_matches(['.', ')', '?']),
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
