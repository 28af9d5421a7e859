//! Tells real secrets from examples and code. Masking may err towards hiding; a finding that fails a build may not.

use super::{Kind, SHORTEST_PASSWORD, SIGNS, Secret, is_random};

impl Secret {
    pub(crate) fn is_real(&self, text: &str) -> bool {
        let (value, after) = (&text[self.span.clone()], &text[self.span.end..]);
        match self.kind {
            Kind::PrivateKey => has_key_material(value),
            Kind::MarkedKey => !is_sample(value) && !after.starts_with(['…', '*']) && is_whole_key(value, after),
            Kind::Random => false,
            Kind::Login => value.len() >= SHORTEST_PASSWORD && !is_sample(value) && !is_stock(value),
            Kind::Named => {
                !is_sample(value) && !is_stock(value) && is_chosen(value) && !is_harmless(&text[..self.span.start])
            }
        }
    }
}

/// Whether the text ends in the name of a value that only sounds secret, or in the address of a public badge.
fn is_harmless(before: &str) -> bool {
    const REACH: usize = 200;
    let near = before.chars().rev().take(REACH).skip_while(|c| !c.is_alphanumeric()).take_while(|c| !c.is_whitespace());
    let name: String =
        near.filter(|c| !matches!(c, '_' | '-')).collect::<String>().to_lowercase().chars().rev().collect();
    SIGNS.harmless_names.iter().any(|known| name.ends_with(known)) || (name.contains("://") && name.contains("badge"))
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

fn is_whole_key(key: &str, after: &str) -> bool {
    let is_signed = !key.starts_with("eyJ") || key.matches('.').count() == 2;
    let is_name = key.split(['_', '-', '.']).all(|part| part.len() < 12 && is_word(part));
    is_signed && !is_name && !after.starts_with("...")
}

fn is_sample(value: &str) -> bool {
    let lower = value.to_lowercase();
    // Someone who makes a key up types the alphabet, counts, or holds one key down.
    let pairs = || lower.as_bytes().windows(2);
    let in_a_row = pairs().filter(|pair| matches!(pair[1].wrapping_sub(pair[0]), 0 | 1)).count();
    2 * in_a_row > pairs().len() || SIGNS.samples.iter().any(|sample| lower.contains(sample))
}

/// "password123", "my-secret-key", "P@ssw0rd!".
fn is_stock(value: &str) -> bool {
    const MOST_DIGITS: usize = 6;
    let lower = value.to_lowercase();
    let stem = lower.trim_end_matches(|c: char| !c.is_alphabetic());
    let unmask = |c: char| match c {
        '@' | '4' => Some('a'),
        '3' => Some('e'),
        '0' => Some('o'),
        '$' => Some('s'),
        _ => c.is_alphanumeric().then_some(c),
    };
    let letters: String = stem.chars().filter_map(unmask).collect();
    let mut rest = &*letters;
    while let Some(shortest) =
        SIGNS.stock_words.iter().filter_map(|word| rest.strip_prefix(word)).min_by_key(|rest| rest.len())
    {
        rest = shortest;
    }
    rest.is_empty() && lower.len() - stem.len() <= MOST_DIGITS
}

/// Whether a value beside a telling name was generated or thought up, and is no variable, path or setting.
fn is_chosen(value: &str) -> bool {
    const SHORTEST: usize = 8;
    const WALLET_ADDRESS: usize = 42;
    let is_sign = |c: char| "!@#%^*&".contains(c);
    let has_mix = value.contains(char::is_alphabetic) && value.contains(|c: char| c.is_ascii_digit() || is_sign(c));
    let is_code = value.contains(['{', '}', '\\', '|', ' '])
        || value.contains("://")
        || value.starts_with("arn:")
        || value.starts_with(['/', '.', '@', '#', '~', '!', '*', '&'])
        || (value.starts_with("0x") && value.len() == WALLET_ADDRESS)
        || (value.contains(['.', '_', '/', ':', '-'])
            && value.trim_end_matches('!').split(['.', '_', '/', ':', '-']).all(is_word));
    !is_code && (is_random(value) || (value.len() >= SHORTEST && has_mix))
}

/// Letters with at most two digits after them, or a short tag: "sha1", "500", "4xl".
fn is_word(part: &str) -> bool {
    let letters = part.trim_end_matches(|c: char| c.is_ascii_digit());
    part.len() <= 3 || (part.len() - letters.len() <= 2 && letters.chars().all(char::is_alphabetic))
}
