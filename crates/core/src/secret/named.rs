//! Finds a secret by the name that stands before it.

use super::links::{self, Link};
use super::names::{Name, is_harmless, parts};
use super::signs::{SecretSign, folded};
use super::values::{
    self, QUOTES, SHORTEST_PASSWORD, Value, has_all_kinds, is_jumbled, is_odd, is_random, is_stand_in, is_wordy,
    line_behind, mixing, up_to, within_reach,
};
use super::{Kind, Secret, Word, last_word};
use crate::text::Span;

const SHORTEST_VALUE: usize = 3;
const SHORTEST_KEY: usize = 16;

/// The values that follow a secret's name. The spans count from its end.
pub(super) fn after(word: Word<'_>, name: Name) -> Vec<Secret> {
    let (link, text) = links::after(word);
    let offset = word.after.len() - text.len();
    let is_header = link != Link::Adjacent && folded(word.text).ends_with("cookie");
    let mut found = if is_header { cookies(text) } else { Vec::new() };
    if found.is_empty()
        && let Some(secret) = beside(word, name, link, text)
    {
        // What reads as a passphrase may be a password and the rest of its sentence.
        let first_word = text[..secret.span.end].find(' ').filter(|_| secret.span.start == 0);
        found.extend(first_word.map(|end| Secret { span: 0..end, kind: Kind::Possible }));
        found.push(secret);
    }
    // Only in a URL's query is `&` sure to lead on to another setting.
    if name == Name::Password && link == Link::Assigned && !word.before.ends_with(['?', '&']) {
        let run = up_to(within_reach(text), |c| c.is_whitespace() || QUOTES.contains(&c));
        let is_cut = run.contains('&') && !is_stand_in(up_to(run, |c| c == '&'), run);
        found.extend(is_cut.then_some(Secret { span: 0..run.len(), kind: Kind::Possible }));
    }
    if found.is_empty() && name != Name::Vague {
        return mentioned(name, word.after).into_iter().collect();
    }
    found.into_iter().map(|secret| secret.shifted(offset)).collect()
}

fn beside(word: Word<'_>, name: Name, link: Link, text: &str) -> Option<Secret> {
    // `TWILIO_KEY=`, `?key=` and `api_key:` are settings, where a bare "Key:" or "Token:" starts a sentence.
    let is_compound = parts(word.text).nth(1).is_some();
    let is_setting = match link {
        Link::Assigned => is_compound || word.before.ends_with(['?', '&']),
        Link::Labelled => is_compound || (name != Name::Vague && word.text.starts_with(char::is_lowercase)),
        link => link == Link::Flag,
    };
    let is_setting = is_setting && !is_harmless(word.text);
    let span = match (name, link) {
        (Name::Token | Name::Vague, Link::Labelled) if is_setting => value(Name::Token, Link::Flag, text),
        (Name::Vague, _) if is_setting => value(Name::Token, link, text),
        (Name::Vague, Link::Assigned) if word.after.len() == text.len() + "=".len() && !text.starts_with(QUOTES) => {
            value(Name::Token, link, text).filter(|span| span.len() >= SHORTEST_PASSWORD)
        }
        _ => value(name, link, text),
    }?;
    let value = &text[span.clone()];
    // In `api_key=api_key`, the name shows it anyway.
    if parts(value).map(folded).eq(parts(word.text).map(folded))
        && !value.contains(|c: char| !c.is_alphabetic() && c != '_' && c != '$')
    {
        return None;
    }
    // "The key's project" is a possessive, and "the key's x7Kq2" is not.
    if word.after.starts_with(['\'', '’'])
        && link == Link::Said
        && name != Name::Password
        && !is_odd(value)
        && !text.starts_with(QUOTES)
    {
        return None;
    }
    let is_type =
        link == Link::Said && matches!(last_word(line_behind(word.before)), "class" | "contract" | "interface");
    // `rand(2**128)` makes a token, and is none. A password may be spelt so.
    let is_call = name != Name::Password && span.start == 0 && values::is_call(text);
    let is_meant = match name {
        _ if is_type || is_call => false,
        // No service makes a token of words, as in "Authorization is `requireV3Access`".
        Name::Token if link == Link::Said && is_camel_case(value) => false,
        Name::Vague => is_setting && is_generated(value),
        _ => link != Link::Adjacent || word.text == "Bearer" || stands_out(name, value),
    };
    let address = line_behind(word.before).rsplit(' ').next().unwrap_or_default();
    let is_public = is_harmless(word.text) || address.contains("badge") || address.contains("arn:");
    Some(Secret { span, kind: if is_meant && !is_public { Kind::Named } else { Kind::Possible } })
}

/// The value with which `text` starts, unless it is more likely prose or code. The vaguer the name and the link, the
/// more the value's own look must say.
pub(super) fn value(name: Name, link: Link, text: &str) -> Option<Span> {
    let near = within_reach(text);
    let Value { span, is_quoted } = values::read(near);
    let (value, rest) = (&near[span.clone()], &near[span.end..]);
    if value.len() < SHORTEST_VALUE || is_stand_in(value, &near[span.start..]) {
        return None;
    }
    let is_call = name != Name::Password && value.contains(['(', '[', '{']) && !is_odd(value);
    if !is_quoted && (is_call || (link == Link::Adjacent && values::is_setting(value))) {
        return None;
    }
    if name == Name::Password
        && link != Link::Adjacent
        && !is_quoted
        && let Some(phrase) = passphrase(near)
    {
        return Some(0..phrase.len());
    }
    let is_word = || !SecretSign::Grammar.has(value) && !SecretSign::State.has(value) && !value.starts_with('-');
    let next = || up_to(rest.strip_prefix(' ').unwrap_or_default(), |c| !c.is_alphabetic());
    let is_value = match (name, link) {
        _ if SecretSign::Keyword.has(value) => false,
        (Name::Vague, Link::Assigned | Link::Labelled) => {
            value.len() >= SHORTEST_PASSWORD && is_odd(value) && !value.contains(' ')
        }
        (Name::Vague, _) | (Name::Token, Link::Adjacent) => is_jumbled(value),
        (_, Link::Assigned) => true,
        // "Keep the API key - x402 only adds credit" goes on with its sentence, and no service makes so short a key.
        (Name::Token, _) if !is_quoted && value.len() < SHORTEST_PASSWORD && !next().is_empty() => false,
        _ if is_quoted || is_odd(value) => true,
        (_, Link::Adjacent) => false,
        (Name::Token, Link::Said) => is_word() && next().is_empty() && !value.ends_with("ed"),
        (Name::Token, Link::Labelled) => is_word() && (next().is_empty() || SecretSign::Grammar.has(next())),
        _ => is_word(),
    };
    // Only now is it read to its end, however far that is.
    is_value.then(|| values::read(text).span)
}

/// Several words with no grammar among them, up to the end of a line or a clause.
fn passphrase(text: &str) -> Option<&str> {
    const FEWEST_WORDS: usize = 3;
    let words = up_to(text, |c| !c.is_alphabetic() && c != ' ');
    let ends_clause = text[words.len()..].chars().next().is_none_or(|c| "\r\n.,;|".contains(c));
    let phrase = words.trim_end();
    let is_phrase =
        phrase.split(' ').count() >= FEWEST_WORDS && !phrase.split(' ').any(|word| SecretSign::Grammar.has(word));
    (ends_clause && is_phrase).then_some(phrase)
}

/// Each value of `a=…; b=…`.
fn cookies(header: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    let mut rest = header.trim_start_matches(QUOTES);
    loop {
        let name = up_to(rest, |c| !c.is_alphanumeric() && !"_-.".contains(c));
        let Some(text) = rest[name.len()..].strip_prefix('=') else { return found };
        let span = values::read(text).span;
        let value = &text[span.clone()];
        if value.len() >= SHORTEST_VALUE && !is_stand_in(value, &text[span.start..]) {
            let is_meant = Name::of("", name).is_some() && is_generated(value);
            let kind = if is_meant { Kind::Named } else { Kind::Possible };
            found.push(Secret { span: span.clone(), kind }.shifted(header.len() - text.len()));
        }
        let Some(next) = text[span.end..].trim_start_matches(QUOTES).strip_prefix(';') else { return found };
        rest = next.trim_start_matches(' ');
    }
}

/// In "the password that we use is …" or "parolası … olarak ayarlandı", only its look marks the value.
fn mentioned(name: Name, text: &str) -> Option<Secret> {
    const MOST_WORDS_BETWEEN: usize = 6;
    let line = up_to(within_reach(text), |c| c == '\n');
    let mut runs = line.split_inclusive(char::is_whitespace);
    // The first run is the rest of the name's own.
    let mut end = runs.next().filter(|own| !own.trim_end().ends_with('.'))?.len();
    for run in runs.take(MOST_WORDS_BETWEEN + 1) {
        let start = end + run.len() - run.trim_start_matches('(').len();
        end += run.len();
        let span = values::read(&line[start..end]).span;
        let value = &line[start..][span.clone()];
        let is_unlike_a_word = match name {
            Name::Password => {
                value.len() >= SHORTEST_PASSWORD
                    && value.contains(char::is_numeric)
                    && value.contains(char::is_alphabetic)
            }
            Name::Token => value.len() >= SHORTEST_KEY && is_jumbled(value),
            Name::Vague => return None,
        };
        // A setting, a path or an address of its own is judged by its own name.
        let is_other =
            value.trim_end_matches('=').contains(['=', ':']) || (value.contains(['/', '.', '-']) && is_wordy(value));
        if is_unlike_a_word && !is_other && !is_stand_in(value, value) {
            let kind = if name == Name::Password && stands_out(name, value) { Kind::Named } else { Kind::Possible };
            return Some(Secret { span, kind }.shifted(start));
        }
        if run.trim_end().ends_with('.') || matches!(value, "such" | "like" | "example" | "örneğin" | "mesela") {
            break;
        }
    }
    None
}

/// Whether its look alone tells the value from the other words of a sentence.
fn stands_out(name: Name, value: &str) -> bool {
    let is_chosen = has_all_kinds(value) && (value.contains(['!', '#', '%', '&', '$', '^']) || mixing(value) > 0.4);
    is_random(value) || (name == Name::Password && is_chosen)
}

fn is_camel_case(value: &str) -> bool {
    const SHORTEST_WORD: usize = 4;
    let in_words: usize = parts(value).map(str::len).filter(|&len| len >= SHORTEST_WORD).sum();
    parts(value).nth(2).is_some() && value.chars().all(char::is_alphanumeric) && 5 * in_words >= 4 * value.len()
}

fn is_generated(value: &str) -> bool {
    value.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| run.len() >= SHORTEST_KEY && mixing(run) > 0.25)
}
