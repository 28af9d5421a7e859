//! Reads a number by its value, however it is written.

use super::{Language, Words};
use crate::text::TokenKind;

pub(crate) struct Number {
    /// Digits, with a decimal point.
    pub(crate) spelling: String,
    /// The same, for a number that is one listed word.
    pub(crate) listed: &'static str,
    /// The position after it.
    pub(crate) end: usize,
}

/// "1.500,50", "three", "2 million" or "bin beş yüz".
pub(crate) fn at(sentence: Words<'_>, at: usize) -> Option<Number> {
    const MOST_WORDS: usize = 12;
    let mut number = if sentence.kind(at) == Some(TokenKind::Number) {
        Number { spelling: spelling(sentence.text(at), sentence.language()), listed: "", end: at + 1 }
    } else {
        let word = sentence.number_word(at)?;
        Number { spelling: word.value.to_owned(), listed: word.value, end: word.end }
    };
    let Ok(mut last) = number.spelling.parse::<f64>() else { return Some(number) };
    let (mut closed, mut open) = if last >= 1000.0 && !number.listed.is_empty() { (last, 0.0) } else { (0.0, last) };
    let mut may_add = !number.listed.is_empty();
    while let Some(word) = sentence.number_word(number.end).filter(|_| number.end < at + MOST_WORDS) {
        match word.value.parse::<f64>().unwrap_or_default() {
            value if value >= 1000.0 && open > 0.0 && open < value => {
                (closed, open, last) = (closed + open * value, 0.0, value)
            }
            100.0 if last < 10.0 => (open, last) = (open * 100.0, 100.0),
            value if may_add && last >= 20.0 && value < last && (last >= 100.0 || value < 10.0) => {
                (open, last) = (open + value, value)
            }
            _ => break,
        }
        may_add = true;
        number = Number { spelling: (((closed + open) * 1e6).round() / 1e6).to_string(), listed: "", end: word.end };
    }
    Some(number)
}

/// Without thousands marks and with a decimal point. Versions, dates and ranges stay as written.
pub(crate) fn spelling(text: &str, language: Option<Language>) -> String {
    let (thousands, decimal) = language.unwrap_or(Language::DEFAULT).grammar().number_marks();
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let is_grouped = whole.split(thousands).skip(1).all(|group| group.len() == 3 && is_digits(group));
    if !is_grouped || !is_digits(fraction) {
        return text.to_owned();
    }
    let whole = whole.replace(thousands, "");
    if fraction.is_empty() { whole } else { format!("{whole}.{fraction}") }
}
