//! Where a value ends, and what it looks like.

use super::names::{Name, parts};
use crate::text::Span;

/// How far ahead or back a guess may look, which keeps the search linear.
const REACH: usize = 256;
pub(super) const SHORTEST_PASSWORD: usize = 6;
pub(super) const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

pub(super) struct Value {
    pub(super) span: Span,
    pub(super) is_quoted: bool,
}

/// The start of `text`, as far as a guess may look.
pub(super) fn within_reach(text: &str) -> &str {
    &text[..(0..=REACH.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or_default()]
}

/// The end of the last line of `text`, as far as a guess may look.
pub(super) fn line_behind(text: &str) -> &str {
    let start = (text.len().saturating_sub(REACH)..text.len()).find(|&at| text.is_char_boundary(at));
    text[start.unwrap_or(text.len())..].rsplit('\n').next().unwrap_or_default()
}

pub(super) fn up_to(text: &str, ends: impl Fn(char) -> bool) -> &str {
    text.split(ends).next().unwrap_or_default()
}

/// The value at the start of `text`. A quotation that is not closed yet runs to the end of its line.
pub(super) fn read(text: &str) -> Value {
    let opened = text.strip_prefix(['\\', '[']).filter(|rest| rest.starts_with(QUOTES)).unwrap_or(text);
    let inside = opened.trim_start_matches(QUOTES);
    let start = text.len() - inside.len();
    let Some(quote) = text[..start].chars().next_back() else {
        return Value { span: 0..unquoted(text).len(), is_quoted: false };
    };
    // The mark may close a quotation that held the name, as in `input("Password: ")`.
    if inside.trim_start_matches([',', ';', '.', ')', ']', '}']).starts_with(|c: char| c.is_whitespace() || c == quote)
    {
        return Value { span: 0..0, is_quoted: false };
    }
    let closer = match quote {
        '“' => '”',
        '‘' => '’',
        same => same,
    };
    let is_escaped = |at: usize| inside[..at].ends_with('\\') && !text.starts_with('\\');
    let end = inside.char_indices().find(|&(at, c)| c == '\n' || (c == closer && !is_escaped(at)));
    let value = inside[..end.map_or(inside.len(), |(at, _)| at)].trim_end().trim_end_matches('\\');
    Value { span: start..start + value.len(), is_quoted: true }
}

/// Any sign can be part of a password, unless it leads on to another setting or closes what stands around.
fn unquoted(text: &str) -> &str {
    let ends = |&(at, c): &(usize, char)| {
        let rest = &text[at + c.len_utf8()..];
        match c {
            ',' | ';' | '&' => {
                let name = up_to(rest, |c| !c.is_alphabetic() && !matches!(c, '_' | '-'));
                rest[name.len()..].starts_with(['=', ':']) || rest.starts_with(QUOTES)
            }
            '*' => {
                at > 0
                    && rest
                        .strip_prefix('*')
                        .is_some_and(|rest| rest.chars().next().is_none_or(|c| c.is_whitespace() || ":.,;".contains(c)))
            }
            '<' => rest.starts_with('/'),
            '，' | '。' => true,
            _ => c.is_whitespace() || (QUOTES.contains(&c) && !rest.starts_with(char::is_alphanumeric)),
        }
    };
    let run = &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)];
    let is_opened = [('(', ')'), ('[', ']'), ('{', '}')].map(|(opener, closer)| run.contains(opener).then_some(closer));
    run.trim_end_matches(|c| ".,;:?|\\)]}".contains(c) && !is_opened.contains(&Some(c)))
}

/// Whether `value`, with which `text` starts, only stands for a secret: a placeholder, a variable or a call.
pub(super) fn is_stand_in(value: &str, text: &str) -> bool {
    let is_filler = |c: char| "xX*•·.…-—_:#?".contains(c);
    let is_variable = |name: &str| name.starts_with(char::is_uppercase) && is_constant(name);
    let variable = value.strip_prefix('$').map(|rest| up_to(rest, |c| !c.is_alphanumeric() && c != '_'));
    value.chars().all(is_filler)
        || ["${", "$(", "$env:", "%(", "{\"", "{{", "--"].iter().any(|opener| value.starts_with(opener))
        || variable.is_some_and(|name| is_variable(name) && (name.contains('_') || name.len() + 1 == value.len()))
        || is_bracketed(text)
        || is_code(value)
        || is_template(value)
        || (value.contains('/') && value.ends_with(".md") && is_wordy(value))
}

fn is_bracketed(text: &str) -> bool {
    let pairs = [('<', '>'), ('{', '}'), ('[', ']'), ('(', ')'), ('%', '%')];
    pairs.into_iter().any(|(opener, closer)| {
        let line = text.strip_prefix(opener).map(|inside| up_to(within_reach(inside), |c| c == '\n'));
        line.and_then(|line| line.split_once(closer)).is_some_and(|(inside, after)| {
            !after.starts_with(char::is_alphanumeric) && !inside.contains(['!', '#', '^', '&']) && !is_jumbled(inside)
        })
    })
}

fn is_constant(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_') && is_wordy(word)
}

/// `get_token(user)`, `os.environ["KEY"]`, `config.apiKey`, `OPENAI_API_KEY`.
fn is_code(value: &str) -> bool {
    let path = up_to(value, |c| !c.is_ascii_alphabetic() && !matches!(c, '_' | '.' | '$' | '?'));
    match value[path.len()..].strip_prefix(['(', '[']) {
        Some(arguments) => {
            let is_compound =
                path.contains(['_', '.']) || (path.starts_with(char::is_lowercase) && parts(path).count() > 1);
            let is_call = is_compound || arguments.is_empty() || arguments.starts_with([')', '"', '\'']);
            !path.is_empty() && is_call && !arguments.starts_with(|c: char| c.is_ascii_digit())
        }
        None => {
            let is_qualified = path.contains('.') || (path.contains('_') && is_constant(path));
            path == value.trim_end_matches('!')
                && is_qualified
                && (path.contains("env.") || Name::of("", path).is_some())
        }
    }
}

/// Whether `text` starts with a name that reads as words, and with a bracket that its line closes.
pub(super) fn is_call(text: &str) -> bool {
    let line = up_to(within_reach(text), |c| c == '\n');
    line.split_once('(').is_some_and(|(callee, arguments)| {
        let letters = callee.replace(|c: char| c.is_ascii_digit(), "");
        callee.starts_with(char::is_alphabetic)
            && is_wordy(&letters)
            && !callee.split('.').any(is_mixed)
            && arguments.contains(')')
    })
}

fn is_mixed(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_digit()) && mixing(name) > 0.4
}

/// "your-key-here", "sk-xxxx", "sk-...".
fn is_template(value: &str) -> bool {
    let has_part = |is_blank: fn(&str) -> bool| value.contains(['-', '_']) && parts(value).take(3).any(is_blank);
    has_part(|part| part.to_lowercase().starts_with("xxxx"))
        || (has_part(|part| part.eq_ignore_ascii_case("your")) && !is_odd(value))
        || super::keys::body(value) == Some("")
}

/// Whether it holds more than a word or a name does.
pub(super) fn is_odd(value: &str) -> bool {
    const LONGEST_WORD: usize = 15;
    value.contains(|c: char| c.is_ascii_digit() || "!@#$%^&*+=~".contains(c))
        || parts(value).any(|part| part.is_ascii() && part.len() > LONGEST_WORD)
}

/// Whether it is spelt as keys are, and is not just words with a number, as `hunter22` and `src/v2.rs` are.
pub(super) fn is_jumbled(value: &str) -> bool {
    const SHORTEST: usize = 8;
    let is_spelt_so = value.trim_end_matches('=').chars().all(|c| c.is_ascii_alphanumeric() || "_-./+~".contains(c));
    value.len() >= SHORTEST && is_spelt_so && is_odd(value.trim_end_matches('=')) && !is_wordy(value)
}

/// Whether it is a setting of its own, which its own name decides on.
pub(super) fn is_setting(value: &str) -> bool {
    value.trim_end_matches('=').split_once('=').is_some_and(|(name, _)| is_wordy(name))
}

/// Whether each part is a short tag, a year, or letters with at most two digits after them: "sha1", "blue-500", "4xl".
pub(super) fn is_wordy(value: &str) -> bool {
    const LONGEST_PART: usize = 19;
    value.split(['.', '_', '/', ':', '-']).all(|part| {
        let letters = part.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_word = part.len() - letters.len() <= 2 && letters.chars().all(char::is_alphabetic);
        part.len() <= 3 + usize::from(letters.is_empty())
            || (is_word && (part.len() <= LONGEST_PART || !part.is_ascii()))
    })
}

pub(super) const SHORTEST_RANDOM: usize = 32;

/// A hash has no capitals.
pub(super) fn is_random(word: &str) -> bool {
    word.len() >= SHORTEST_RANDOM && has_all_kinds(word) && mixing(word) > 0.5
}

const KINDS: [fn(&u8) -> bool; 3] = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];

pub(super) fn has_all_kinds(word: &str) -> bool {
    KINDS.iter().all(|is_kind| word.as_bytes().iter().any(is_kind))
}

/// How often capitals, small letters and digits change places, for each character. In a name, a third at most.
pub(super) fn mixing(word: &str) -> f64 {
    let kind = |byte: &u8| KINDS.iter().position(|is_kind| is_kind(byte));
    word.as_bytes().windows(2).filter(|pair| kind(&pair[0]) != kind(&pair[1])).count() as f64 / word.len() as f64
}
