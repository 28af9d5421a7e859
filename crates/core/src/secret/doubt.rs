//! Tells real secrets from examples and code. Hiding may err towards too much; a finding that fails a build may not.

use super::names::Name;
use super::signs::SecretSign;
use super::values::{SHORTEST_PASSWORD, is_random, is_wordy, mixing};
use super::{Kind, Secret, keys};
use crate::lang::{Class, Language, PartOfSpeech};

/// A longer value spells a short word, or counts to three, by chance.
const LONGEST_THOUGHT_UP: usize = 19;

impl Secret {
    /// `bu_xxx`, `bu_...`, "the" or the address of a page, or beside a doubtful name `abc-123`, `Control+a` or `private_key`.
    pub(super) fn is_plain_sample(&self, text: &str) -> bool {
        const LONGEST: usize = 12;
        const LONGEST_PREFIX: usize = 8;
        let value = &text[self.span.clone()];
        let is_prefix = |value: &str| value.len() <= LONGEST_PREFIX && (value.ends_with(['_', '-']) || value == "0x");
        let body = value.trim_end_matches('.');
        // The value may be a whole assignment to a secret's name.
        let own = body.split_once('=').filter(|(name, _)| Name::of("", name).is_some()).map_or(body, |(_, own)| own);
        let is_cut_short = is_prefix(own) && text[self.span.start + body.len()..].starts_with("...");
        let is_blank = is_cut_short || (value.ends_with("xxx") && value.len() <= LONGEST);
        let is_secrets_name = value.contains('_')
            && value.split('_').all(|part| is_wordy(part) || part.len() <= 4)
            && Name::of("", value).is_some();
        let is_short_sample = value.len() <= LONGEST && (is_sample(value) || is_name(&value.replace('+', "-")));
        let is_identifier = value.contains(['_', '/'])
            && is_wordy(value)
            && !value.contains(|c: char| c.is_uppercase() || c.is_numeric());
        let is_page = value.starts_with("https://") && is_wordy(value);
        // A password may be a plain word, but a key is none.
        let name = text[..self.span.start].trim_end_matches([' ', ':']).trim_end_matches(" is");
        let is_known = Language::DEFAULT.entry(value).can_be(PartOfSpeech::Noun) || value.ends_with("able");
        let is_prose = name.ends_with(" key") && is_known && value.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_grammar = Language::DEFAULT.entry(value).class.intersects(Class::DETERMINER);
        is_blank
            || is_page
            || is_grammar
            || is_prose
            || value == "key=value"
            || (self.kind == Kind::Possible && (is_secrets_name || is_short_sample || is_identifier))
    }

    pub(crate) fn is_real(&self, text: &str) -> bool {
        let (value, after) = (&text[self.span.clone()], &text[self.span.end..]);
        let is_cut_short = after.starts_with(['…', '*']) && !after.starts_with("**")
            || after.starts_with("...")
            || after.starts_with("***");
        match self.kind {
            Kind::PrivateKey => has_key_material(value),
            Kind::Possible => false,
            _ if is_cut_short || is_sample(value) => false,
            Kind::MarkedKey => is_whole_key(value),
            Kind::Login => value.len() >= SHORTEST_PASSWORD && !is_stock(value) && !is_name(value),
            // With a known prefix, it is real only as a marked key.
            Kind::Named => keys::body(value).is_none() && !is_stock(value) && is_chosen(value),
        }
    }
}

/// Documentation shows the frame of a key around dots.
fn has_key_material(block: &str) -> bool {
    const SHORTEST_LINE: usize = 40;
    let is_sample = block.contains("...") || block.contains("EXAMPLE");
    !is_sample
        && block
            .split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '+' | '/'))
            .any(|run| run.len() >= SHORTEST_LINE)
}

fn is_whole_key(key: &str) -> bool {
    let is_signed = !key.starts_with("eyJ") || key.matches('.').count() == 2;
    let is_name = is_wordy(key) && key.split(['_', '-', '.']).all(|part| part.len() < 12);
    is_signed && !is_name
}

fn is_sample(value: &str) -> bool {
    let lower = value.to_lowercase();
    // Someone who makes a key up types the alphabet, counts, or holds one key down.
    let steps = |gap: usize| lower.as_bytes().windows(gap + 1).map(move |run| run[gap].wrapping_sub(run[0]));
    let is_patterned =
        [1, 2].into_iter().any(|gap| 2 * steps(gap).filter(|&step| step <= 1).count() > steps(gap).count());
    let runs: &[&str] =
        if value.len() > LONGEST_THOUGHT_UP { &["12345", "abcdef", "abc123"] } else { &["123", "abc", "xyz"] };
    // A long key holds three equal letters by chance.
    let is_marked =
        |sample: &str| lower.contains(sample) && (sample != "xxx" || value.contains("xxx") || value.contains("XXX"));
    // "user:pass" and "username:" in Base64, as every page on Basic authentication shows them.
    let is_basic_sample = ["dXNlcjpwYXNz", "dXNlcm5hbWU6"].iter().any(|start| value.starts_with(start));
    is_patterned
        || is_basic_sample
        || runs.iter().any(|run| lower.contains(run))
        || SecretSign::Sample.spellings().any(is_marked)
}

/// "password1", "my-secret-key", "P@ssw0rd!", "Adm1n2024".
fn is_stock(value: &str) -> bool {
    const MOST_DIGITS: usize = 6;
    let lower = value.to_lowercase();
    let stem = lower.trim_end_matches(|c: char| !c.is_alphabetic());
    let unmask = |c: char| match c {
        '@' | '4' => Some('a'),
        '3' => Some('e'),
        '1' => Some('i'),
        '0' => Some('o'),
        '$' | '5' => Some('s'),
        _ => c.is_alphanumeric().then_some(c),
    };
    let letters: String = stem.chars().filter_map(unmask).collect();
    let mut rest = &*letters;
    while let Some(shortest) =
        SecretSign::Stock.spellings().filter_map(|word| rest.strip_prefix(word)).min_by_key(|rest| rest.len())
    {
        rest = shortest;
    }
    (rest.is_empty() && lower.len() - stem.len() <= MOST_DIGITS)
        || (!is_random(value) && SecretSign::Telltale.spellings().any(|word| letters.contains(word)))
}

/// `$dbPass`, `db_pass`, "mypass": a variable, or a word that stands for the password.
fn is_name(value: &str) -> bool {
    value.trim_start_matches('$').chars().all(|c| c.is_alphabetic() || matches!(c, '_' | '-' | '.'))
        && mixing(value) < 0.4
}

/// Whether a value beside a telling name was generated or thought up, and is no variable, path, setting or sentence.
fn is_chosen(value: &str) -> bool {
    const SHORTEST: usize = 8;
    const WALLET_ADDRESS: usize = 42;
    const LAST_LATIN: char = '\u{24f}';
    let is_sign = |c: char| "!@#%^*&".contains(c);
    let has_mix = value.contains(char::is_alphabetic)
        && value.trim_end_matches(['!', '*']).contains(|c: char| c.is_ascii_digit() || is_sign(c));
    let is_address = value.split_once('@').is_some_and(|(_, host)| host.contains('.') && is_wordy(host));
    let is_code = value.contains(['{', '}', '\\', '|', ' ', '`'])
        || value.contains(|c| c > LAST_LATIN)
        || ["://", "(?", ".*"].iter().any(|mark| value.contains(mark))
        || value.starts_with("arn:")
        || value.split_once("==").is_some_and(|(_, version)| version.contains('.'))
        || value.split_once('(').is_some_and(|(name, rest)| {
            is_wordy(name) && rest.split_once('=').is_some_and(|(key, _)| key.len() > 3 && is_wordy(key))
        })
        || value.starts_with(['/', '.', '@', '#', '~', '!', '*', '&', '-'])
        || (value.starts_with("0x") && value.len() == WALLET_ADDRESS)
        || (value.contains(['.', '_', '/', ':', '-', '(', '[', '<']) || value.starts_with('$'))
            && value.trim_end_matches('!').split(['(', ')', '[', ']', '<', '>', ',', '$']).all(is_wordy);
    !is_code && !is_address && (is_random(value) || (value.len() >= SHORTEST && has_mix))
}
