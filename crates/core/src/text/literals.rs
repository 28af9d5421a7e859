//! Recognises URLs, paths and identifiers in running text.

use super::Protection;

/// The length and kind of the literal that `text` starts with, given its [`run`]. Punctuation after it belongs to the
/// sentence.
pub(super) fn at(text: &str, run: &str) -> Option<(usize, Protection)> {
    if ["https://", "http://", "www."].iter().any(|scheme| text.starts_with(scheme)) {
        let run = &text[..text
            .find(|c: char| c.is_whitespace() || matches!(c, '"' | '<' | '>' | '`' | '”'))
            .unwrap_or(text.len())];
        let trailing = |c: char| {
            matches!(c, '.' | ',' | ';' | ':' | '!' | '?' | '*' | '\'' | ']') || (c == ')' && !run.contains('('))
        };
        return Some((run.trim_end_matches(trailing).len(), Protection::Url));
    }
    let is_word = |byte: u8| byte.is_ascii_lowercase() || byte == b'-';
    let is_name =
        run.starts_with(char::is_uppercase) && run.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if run.is_empty() || is_name || (run.bytes().skip(1).all(is_word) && run.starts_with(char::is_alphabetic)) {
        return None;
    }
    // Single letters around a slash are shorthand: "w/", "I/O".
    if matches!(run.as_bytes(), [first, b'/', rest @ ..] if first.is_ascii_alphabetic() && matches!(rest, [] | [b'a'..=b'z' | b'A'..=b'Z']))
    {
        return None;
    }
    let kind = if has_pair(run, *b":/") && run.contains("://") {
        Protection::Url
    } else if is_path(run) {
        Protection::Path
    } else if is_identifier(run) {
        Protection::Identifier
    } else {
        return None;
    };
    Some((run.len(), kind))
}

/// The longest start of `text` that one literal could cover.
pub(super) fn run(text: &str) -> &str {
    let is_part = |c: char| {
        c.is_alphanumeric()
            || matches!(
                c,
                '_' | '-' | '.' | '/' | '\\' | ':' | '@' | '=' | '~' | '$' | '%' | '#' | '&' | '+' | '*' | '^'
            )
    };
    let letters = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let run = &text[..text[letters..].find(|c| !is_part(c)).map_or(text.len(), |end| letters + end)];
    if run.len() == letters {
        return run;
    }
    // Bold marks are no part of a name, but a glob has `**` beside a slash.
    let is_glob = || run.as_bytes().windows(3).any(|marks| marks == b"**/" || marks == b"/**");
    let bold = run.as_bytes().windows(2).position(|marks| marks == b"**").filter(|_| !is_glob());
    let run = &run[..bold.unwrap_or(run.len())];
    let trimmed = run.trim_end_matches(['.', ':', '-']);
    if trimmed.ends_with("/*") || trimmed.ends_with("/**") {
        trimmed
    } else {
        trimmed.trim_end_matches(['*', '.', ':'])
    }
}

fn is_path(run: &str) -> bool {
    if !run.contains(char::is_alphabetic) {
        return false;
    }
    let name = run.split(':').next().unwrap_or(run);
    let is_rooted = ["/", "./", "../", "~/", "*."].iter().any(|root| run.starts_with(root));
    is_rooted || run.ends_with('/') || run.contains('\\') || has_extension(name) || has_pair(run, *b"/*")
}

fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(stem, extension)| {
        (1..=5).contains(&extension.len())
            && extension.starts_with(|c: char| c.is_ascii_lowercase())
            && extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
            && !stem.ends_with('.')
            && !is_initials(name)
    })
}

fn is_identifier(run: &str) -> bool {
    if !run.contains(char::is_alphabetic) {
        return false;
    }
    let bytes = run.as_bytes();
    let is_flag = run.starts_with('-') && run.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphabetic());
    let is_variable = run.starts_with(['$', '%', '#']) && bytes.get(1).is_some_and(u8::is_ascii_alphabetic);
    let is_dotted = bytes.windows(3).any(|w| w[0] != b'.' && w[1] == b'.' && w[2].is_ascii_alphabetic());
    let first_part = run.split(['-', '/']).next().unwrap_or(run);
    let is_camel_case =
        run.starts_with(|c: char| c.is_ascii_lowercase()) && first_part.contains(|c: char| c.is_ascii_uppercase());
    is_flag
        || is_variable
        || is_camel_case
        || run.contains(['_', '@', '=', '^'])
        || has_pair(run, *b"::")
        || (is_dotted && !is_initials(run))
}

/// `e.g`, `U.S` and `a.m`, as they stand before their last full stop. `a.c` and `b.h` are files.
pub(super) fn is_initials(run: &str) -> bool {
    run.contains('.')
        && run.split('.').all(|part| part.len() == 1 && part.starts_with(|c: char| c.is_ascii_alphabetic()))
        && !run.ends_with(".c")
        && !run.ends_with(".h")
}

/// On a run this short, it is far quicker than a search for a string.
fn has_pair(run: &str, pair: [u8; 2]) -> bool {
    run.as_bytes().windows(2).any(|bytes| bytes == pair)
}
