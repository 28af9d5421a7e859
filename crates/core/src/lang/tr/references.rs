//! When "bu", "şu", "o" and their forms stand for something.

use crate::lang::{Class, Referring, Words};

pub(super) fn stands_alone(sentence: Words<'_>, at: usize, role: Referring) -> bool {
    let is_last = at + 1 >= sentence.body_len();
    if role == Referring::Pronoun {
        // Keys have no diacritics, but "önü" is the front and a closing "sunun" is "present it".
        let text = sentence.text(at);
        return !(text.contains(['ö', 'Ö', 'ü', 'Ü']) || (is_last && text.eq_ignore_ascii_case("sunun")));
    }
    let next = sentence.key(at + 1);
    let is_predicate = at + 2 >= sentence.body_len()
        && (next.ends_with("yor") || matches!(next, "yanlis" | "bozuk" | "hatali" | "olmadi"));
    !sentence.text(at).eq_ignore_ascii_case("su")
        && (is_last || is_predicate || matches!(next, "ne" | "nedir" | "niye" | "neden" | "mi" | "mu" | "degil"))
}

pub(super) fn names_a_thing(sentence: Words<'_>, at: usize) -> bool {
    sentence.referring(at).is_none()
        && !sentence.is_courtesy(at)
        && !sentence.is(at, Class::VERB | Class::ROOT)
        && sentence.key(at) != "sey"
}
