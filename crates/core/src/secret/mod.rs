//! Finds keys, tokens and passwords in any text, protected or not.

mod doubt;
mod named;

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::text::{Span, excerpt};

/// The rows of `secrets.tsv`, read on first use.
struct Signs {
    prefixes: Vec<&'static str>,
    names: Vec<&'static str>,
    blanks: Vec<&'static str>,
    samples: Vec<&'static str>,
    stock_words: Vec<&'static str>,
    password_words: Vec<&'static str>,
    harmless_names: Vec<&'static str>,
}

static SIGNS: LazyLock<Signs> = LazyLock::new(|| {
    let spellings = |sign: &str| {
        let rows = include_str!("../../data/secrets.tsv").lines();
        rows.filter_map(|row| row.strip_prefix(sign)?.split('\t').nth(1)).flat_map(|row| row.split(" | ")).collect()
    };
    Signs {
        prefixes: spellings("prefix"),
        names: spellings("name"),
        blanks: spellings("blank"),
        samples: spellings("sample"),
        stock_words: spellings("stock"),
        password_words: spellings("password"),
        harmless_names: spellings("harmless"),
    }
});

const SHORTEST_KEY_BODY: usize = 16;
const SHORTEST_UNMARKED_KEY: usize = 32;
const SHORTEST_PASSWORD: usize = 6;
const LONGEST_PASSWORD: usize = 256;

/// What gives a secret away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    PrivateKey,
    /// It starts as a known service's keys do.
    MarkedKey,
    /// Only its look.
    Random,
    /// Its place in a URL or a command.
    Login,
    /// The name before it.
    Named,
}

pub(crate) struct Secret {
    pub(crate) span: Span,
    pub(crate) kind: Kind,
}

/// Stars out all that may be a secret, but for the first letters of a key. Byte offsets and lines stay as they were.
pub fn hide_secrets(text: &str) -> Cow<'_, str> {
    const SHOWN_OF_A_KEY: usize = 4;
    const STAR_OF_WIDTH: [char; 4] = ['*', '·', '•', '🞰'];
    let mut hidden = String::new();
    for Secret { span, kind } in find(text) {
        let shown = if kind == Kind::MarkedKey { SHOWN_OF_A_KEY } else { 0 };
        hidden.push_str(&text[hidden.len()..span.start + shown]);
        let star = |c: char| if matches!(c, '\r' | '\n') { c } else { STAR_OF_WIDTH[c.len_utf8() - 1] };
        hidden.extend(text[span.start + shown..span.end].chars().map(star));
    }
    if hidden.is_empty() { text.into() } else { [&hidden, &text[hidden.len()..]].concat().into() }
}

/// The start of a span, fit to quote. The words around it may be all that marks it as a secret.
pub(crate) fn safe_excerpt(text: &str, span: Span) -> String {
    const REACH: usize = 64;
    let quoted_end = span.end.min(span.start + 2 * LONGEST_PASSWORD);
    let on_boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or_default();
    let [from, end, to] = [span.start.saturating_sub(REACH), quoted_end, quoted_end + REACH].map(on_boundary);
    // Plain words are no secret, and most quotations are plain words.
    if text[span.start..end].chars().all(|c| c.is_alphabetic() || c == ' ') {
        return excerpt(&text[span]);
    }
    excerpt(&hide_secrets(&text[from..to])[span.start - from..end - from])
}

/// All that may be a secret, in order and without overlap.
pub(crate) fn find(text: &str) -> Vec<Secret> {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    let mut found = Vec::new();
    let (mut at, mut previous) = (0, "");
    while let Some(skipped) = text[at..].find(is_part) {
        let start = at + skipped;
        let rest = &text[start..];
        let run = &rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())];
        let (word, after) = (run.trim_end_matches('.'), start + run.len());
        let from =
            |offset: usize, kind: Kind| move |span: Span| Secret { span: offset + span.start..offset + span.end, kind };
        let tail = &text[after..];
        let secret = (private_key(rest).map(from(start, Kind::PrivateKey)))
            .or_else(|| key_kind(word).map(|kind| from(start, kind)(0..word.len())))
            .or_else(|| webhook(word, tail).or_else(|| bot_token(word, tail)).map(from(after, Kind::MarkedKey)))
            .or_else(|| joined_password(word).map(from(start, Kind::Login)))
            .or_else(|| url_password(tail).or_else(|| login(word, tail)).map(from(after, Kind::Login)))
            .or_else(|| {
                let span = named::assigned(previous, word, tail).or_else(|| named::mentioned(word, tail))?;
                let marked = key_kind(&tail[span.clone()]).filter(|&kind| kind == Kind::MarkedKey);
                Some(from(after, marked.unwrap_or(Kind::Named))(span))
            });
        (at, previous) = (secret.as_ref().map_or(after, |secret| secret.span.end), word);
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

fn key_kind(word: &str) -> Option<Kind> {
    if word.len() <= SHORTEST_KEY_BODY || !word.is_ascii() {
        return None;
    }
    let is_marked = |prefix: &&str| {
        word.strip_prefix(prefix).is_some_and(|body| {
            body.len() >= SHORTEST_KEY_BODY && body.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
        })
    };
    let kind = SIGNS.prefixes.iter().any(is_marked).then_some(Kind::MarkedKey);
    kind.or_else(|| is_random(word).then_some(Kind::Random)).filter(|_| !is_blank(word))
}

/// A hash has no capitals.
fn is_random(word: &str) -> bool {
    word.len() >= SHORTEST_UNMARKED_KEY
        && KINDS.iter().all(|is_kind| word.as_bytes().iter().any(is_kind))
        && mixing(word) > 0.5
}

const KINDS: [fn(&u8) -> bool; 3] = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];

/// How often capitals, small letters and digits change places, for each character. In a name, a third at most.
fn mixing(word: &str) -> f64 {
    let kind = |byte: &u8| KINDS.iter().position(|is_kind| is_kind(byte));
    word.as_bytes().windows(2).filter(|pair| kind(&pair[0]) != kind(&pair[1])).count() as f64 / word.len() as f64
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

/// After the host of a chat service: the path that lets anyone post.
fn webhook(host: &str, text: &str) -> Option<Span> {
    let route = match host {
        "hooks.slack.com" => "/services/",
        "discord.com" | "discordapp.com" => "/api/webhooks/",
        _ => return None,
    };
    let path = value_in(text.strip_prefix(route)?, |c| !c.is_ascii_alphanumeric() && !matches!(c, '/' | '_' | '-'));
    let key = path.rsplit('/').next().filter(|key| key.len() > SHORTEST_KEY_BODY && !is_blank(key))?;
    Some(route.len() + path.len() - key.len()..route.len() + path.len())
}

/// After the number of a Telegram bot: `:AA…`.
fn bot_token(number: &str, text: &str) -> Option<Span> {
    const LENGTH: usize = 35;
    let rest = text.strip_prefix(':').filter(|rest| rest.starts_with("AA"))?;
    let key = value_in(rest, |c| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '-'));
    (number.ends_with(|c: char| c.is_ascii_digit()) && key.len() == LENGTH && !is_blank(key)).then_some(1..1 + LENGTH)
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
