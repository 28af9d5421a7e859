//! Finds a secret by its own shape.

use super::signs::SecretSign;
use super::values::{is_random, is_stand_in, up_to, within_reach};
use super::{Kind, Secret, Word};
use crate::text::Span;

pub(super) const SHORTEST_BODY: usize = 16;
pub(super) const WEBHOOKS: [(&str, &str); 3] =
    [("hooks.slack.com", "/services/"), ("discord.com", "/api/webhooks/"), ("discordapp.com", "/api/webhooks/")];

/// `rest` starts with the word, and the span counts from there.
pub(super) fn at(word: Word<'_>, rest: &str) -> Option<Secret> {
    let marked = |span| Secret { span, kind: Kind::MarkedKey };
    (private_key(rest).map(|span| Secret { span, kind: Kind::PrivateKey }))
        .or_else(|| in_base64(word, rest).map(|span| Secret { span, kind: Kind::Possible }))
        .or_else(|| key_kind(word.text).map(|kind| Secret { span: 0..word.text.len(), kind }))
        .or_else(|| webhook(word).or_else(|| bot_token(word)).map(|span| marked(span).shifted(word.text.len())))
}

/// What follows a known service's prefix.
pub(super) fn body(key: &str) -> Option<&str> {
    let mut prefixes =
        SecretSign::Prefix.spellings().filter(|prefix| prefix.as_bytes().first() == key.as_bytes().first());
    prefixes.find_map(|prefix| key.strip_prefix(prefix))
}

/// A PEM block. One without a footer runs as far as its lines may be a key's.
fn private_key(text: &str) -> Option<Span> {
    const LONGEST_LABEL: usize = 40;
    let label = text.strip_prefix("-----BEGIN ")?;
    memchr::memmem::find(&label.as_bytes()[..label.len().min(LONGEST_LABEL)], b"PRIVATE KEY")?;
    let footer = text.find("-----END ").map(|at| at + "-----END ".len());
    let end = footer.and_then(|footer| Some(footer + text[footer..].find("-----")? + "-----".len()));
    let body =
        || text.split_inclusive('\n').skip(1).take_while(|line| may_be_in_key(line)).map(str::len).sum::<usize>();
    let header = text.split_inclusive('\n').next().map_or(0, str::len);
    Some(0..end.unwrap_or_else(|| text[..header + body()].trim_end().len()))
}

/// A blank line, a field such as `DEK-Info`, or Base64 behind any margin or quote.
fn may_be_in_key(line: &str) -> bool {
    let mut runs = line.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c)).filter(|run| run.len() > 1);
    runs.clone().count() <= 1 || runs.any(|run| run.len() >= SHORTEST_BODY || matches!(run, "ENCRYPTED" | "DEK"))
}

pub(super) fn key_kind(word: &str) -> Option<Kind> {
    if word.len() <= SHORTEST_BODY || !word.is_ascii() {
        return None;
    }
    let is_marked = body(word).is_some_and(|body| {
        body.len() >= SHORTEST_BODY && body.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
    });
    let kind = if is_marked {
        Some(Kind::MarkedKey)
    } else {
        (is_random(word) || is_hexadecimal(word)).then_some(Kind::Possible)
    };
    kind.filter(|_| !is_stand_in(word, word))
}

/// Any long one but the id of a commit.
fn is_hexadecimal(word: &str) -> bool {
    const COMMIT_ID: usize = 40;
    word.len() >= 2 * SHORTEST_BODY && word.len() != COMMIT_ID && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A random string that `/` or `+` breaks into words, read from the first of them.
fn in_base64(word: Word<'_>, rest: &str) -> Option<Span> {
    let is_first = word.after.starts_with(['/', '+']) && !word.before.ends_with(['/', '+']);
    let run = is_first.then(|| up_to(rest, |c| !c.is_ascii_alphanumeric() && !matches!(c, '/' | '+')))?;
    (is_random(run) && body(run).is_none()).then_some(0..run.len())
}

/// After the host of a chat service: the path that lets anyone post.
fn webhook(host: Word<'_>) -> Option<Span> {
    let (_, route) = WEBHOOKS.into_iter().find(|(known, _)| *known == host.text)?;
    let rest = within_reach(host.after.strip_prefix(route)?);
    let path = up_to(rest, |c| !c.is_ascii_alphanumeric() && !matches!(c, '/' | '_' | '-'));
    let key = path.rsplit('/').next().filter(|key| key.len() > SHORTEST_BODY && !is_stand_in(key, key))?;
    Some(route.len() + path.len() - key.len()..route.len() + path.len())
}

/// After the number of a Telegram bot: `:AA…`.
fn bot_token(number: Word<'_>) -> Option<Span> {
    const LENGTH: usize = 35;
    let rest = number.after.strip_prefix(':').filter(|rest| rest.starts_with("AA"))?;
    let key = up_to(rest, |c| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '-'));
    (number.text.ends_with(|c: char| c.is_ascii_digit()) && key.len() == LENGTH).then_some(1..1 + LENGTH)
}
