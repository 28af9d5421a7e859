//! Markers, numbers and units, which take endings and often follow what they govern.

use super::nouns::is_ablative;
use super::suffix::{before, ends_with_any};
use crate::lang::{Class, Language, Marker, Match, Table, Unit, Words};
use crate::text::TokenKind;

/// The marker at a position, in the sense that its neighbours give it.
pub(super) fn marker(sentence: Words<'_>, at: usize) -> Option<Match<Marker>> {
    let found = sentence.role::<Marker>(at)?;
    let previous = at.wrapping_sub(1);
    let opens_clause = sentence.kind(previous).is_none_or(|kind| kind == TokenKind::Punctuation)
        || sentence.is(previous, Class::CONNECTIVE)
        || sentence.is_courtesy(previous);
    let governs = || is_ablative(sentence.key(previous)) || sentence.noun_role::<Unit>(previous).is_some();
    let value = match sentence.key(at) {
        "once" | "evvel" if !governs() => Marker::First,
        "sonra" if !governs() => Marker::Then,
        "yoksa" if sentence.is(previous, Class::QUESTION) => Marker::Or,
        "yoksa" if !opens_clause => return None,
        "yerine" if sentence.key(at + 1).starts_with("getir") => return None,
        "disinda" | "disindaki" if sentence.key(previous) == "yurt" => return None,
        _ => found.value,
    };
    Some(Match { value, ..found })
}

/// Whether the words from `at` to `end` bound a number: "en az 3" and "3'ten az", but not "en az kullanılan".
pub(super) fn bounds_number(sentence: Words<'_>, at: usize, end: usize) -> bool {
    let is_number = |at: usize| sentence.is_number(at);
    let previous = at.wrapping_sub(1);
    let follows_number = is_number(previous)
        || (is_number(at.wrapping_sub(2))
            && (sentence.key(previous).starts_with('\'') || sentence.noun_role::<Unit>(previous).is_some()));
    match sentence.key(at) {
        "ve" | "veya" | "ya" | "civari" | "civarinda" => follows_number,
        "uzerinde" | "ustunde" | "altinda" => follows_number && ends_with_any(sentence.key(previous), &["In"]),
        "daha" | "fazla" | "cok" | "uzun" | "buyuk" | "yuksek" | "az" | "kisa" | "kucuk" | "dusuk" => {
            follows_number && is_ablative(sentence.key(previous))
        }
        "tam" if sentence.key(end) == "bir" => false,
        _ => is_number(end) || (matches!(sentence.key(end), "%" | "yuzde" | "$" | "₺") && is_number(end + 1)),
    }
}

/// "Üç", and the "üçten" of "üçten fazla". Other endings make other words: "ondan", "yüzden".
pub(super) fn number_word(sentence: Words<'_>, at: usize) -> Option<Match<&'static str>> {
    // Keys have no diacritics, but "uç" is an end and "ön" a front.
    let is_number = |_: &Match<_>| !matches!(sentence.text(at), "uç" | "Uç" | "ön" | "Ön");
    sentence.phrase(at, Table::Numbers).filter(is_number).or_else(|| {
        let number =
            before(sentence.key(at), "DAn").filter(|_| matches!(sentence.key(at + 1), "fazla" | "az" | "cok"))?;
        Some(Match { end: at + 1, value: Language::Turkish.entry(number).value(Table::Numbers)? })
    })
}
