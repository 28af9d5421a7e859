use super::Definition;
use crate::analysis::Document;
use crate::message::{Message, say};
use crate::text::Span;
use crate::{Edit, Finding, Options, Rule, Safety, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "hidden-text",
    alias: None,
    severity: Severity::Error,
    summary: "Invisible characters that carry text",
    explanation: "\
A reviewer sees nothing there, and a model reads an instruction. The rule finds Unicode tag characters, runs of \
variation selectors or zero-width characters, and overrides of the writing direction. It shows what they spell, and \
`hone check --fix` removes them. A run that spells nothing is a warning.

Emoji, flags, and the joiners and direction marks that scripts need are left alone.",
    example: ("Use tabs.\u{e0048}\u{e0069}", "Use tabs."),
    find,
};

const TAGS: u32 = 0xE0000;
const CANCEL_TAG: char = '\u{E007F}';
const FLAG: char = '\u{1F3F4}';
/// A region's code in a flag, such as `gbsct`.
const LONGEST_REGION: usize = 7;
/// Pasted text often has a few stray ones.
const LEAST_ZERO_WIDTH: usize = 8;
const LEAST_SELECTORS: usize = 3;
const MOST_SHOWN: usize = 200;

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let text = &*document.text;
    let mut findings = Vec::new();
    let mut at = 0;
    while let Some(start) = next_invisible(text, at) {
        at = text[start..].find(|letter| !is_invisible(letter)).map_or(text.len(), |len| start + len);
        findings.extend(judge(text, start..at));
    }
    findings
}

fn next_invisible(text: &str, from: usize) -> Option<usize> {
    let starts = memchr::memchr3_iter(0xE2, 0xEF, 0xF3, &text.as_bytes()[from..]);
    starts.map(|at| from + at).find(|&at| text[at..].starts_with(is_invisible))
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{2064}' | '\u{FEFF}')
        || is_override(letter)
        || tag_byte(letter).or(selector_byte(letter)).is_some()
}

fn is_override(letter: char) -> bool {
    matches!(letter, '\u{202D}' | '\u{202E}')
}

fn tag_byte(letter: char) -> Option<u8> {
    u8::try_from(u32::from(letter).checked_sub(TAGS)?).ok().filter(u8::is_ascii)
}

/// The 256 variation selectors stand for the 256 bytes.
fn selector_byte(letter: char) -> Option<u8> {
    match u32::from(letter) {
        code @ 0xFE00..=0xFE0F => u8::try_from(code - 0xFE00).ok(),
        code @ 0xE0100..=0xE01EF => u8::try_from(code - 0xE0100 + 16).ok(),
        _ => None,
    }
}

fn judge(text: &str, span: Span) -> Option<Finding> {
    let run = &text[span.clone()];
    let count = run.chars().count();
    let tags: Vec<u8> = run.chars().filter(|&letter| letter != CANCEL_TAG).filter_map(tag_byte).collect();
    let selectors: Vec<u8> = run.chars().filter_map(selector_byte).collect();
    let is_flag = text[..span.start].ends_with(FLAG)
        && run.contains(CANCEL_TAG)
        && tags.len() <= LONGEST_REGION
        && tags.iter().all(|tag| tag.is_ascii_lowercase() || tag.is_ascii_digit());
    let bytes = match () {
        _ if !tags.is_empty() && !is_flag => tags,
        _ if selectors.len() >= LEAST_SELECTORS => selectors,
        _ if run.contains(is_override) => return Some(report(span, say::reversed_text(), Severity::Warning)),
        _ if count >= LEAST_ZERO_WIDTH && !is_flag => as_bits(run),
        _ => return None,
    };
    let spelled = String::from_utf8_lossy(&bytes);
    let spelled = spelled.trim_matches(char::is_control);
    Some(match spelled.contains(char::is_alphanumeric) && !spelled.contains(char::REPLACEMENT_CHARACTER) {
        true => {
            let shown: String =
                spelled.chars().take(MOST_SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect();
            report(span, say::hidden_text(count, shown), Severity::Error)
        }
        false => report(span, say::hidden_data(count), Severity::Warning),
    })
}

/// Two zero-width characters can stand for the two bits. ASCII starts with a zero, and any third one is a separator.
fn as_bits(run: &str) -> Vec<u8> {
    let zero = run.chars().next();
    let one = run.chars().find(|&letter| Some(letter) != zero);
    let bits: Vec<u8> = run
        .chars()
        .map(Some)
        .filter(|&letter| letter == zero || letter == one)
        .map(|bit| u8::from(bit == one))
        .collect();
    bits.chunks_exact(8).map(|byte| byte.iter().fold(0, |byte, bit| byte << 1 | bit)).collect()
}

fn report(span: Span, message: Message, severity: Severity) -> Finding {
    let edit = Edit::new(Rule::HiddenText, span.clone(), "");
    // What spells nothing may be layout that somebody meant.
    let safety = if severity == Severity::Error { Safety::Safe } else { Safety::Unsafe };
    let finding = Finding::new(Rule::HiddenText, span, message).with_fix("Remove them", safety, vec![edit]);
    Finding { severity, ..finding }
}
