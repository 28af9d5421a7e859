//! Splits the key of a verb into its stem and its endings.

use std::borrow::Cow;

use super::nouns::are_endings;
use super::suffix::{after, before, ends_with_any, is_any, is_vowel, starts_with_any};
use crate::lang::{Class, Language};

/// No real word is longer, and the work per word grows with the square of this.
const LONGEST_WORD: usize = 40;

/// What the endings make of a stem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// "sil"
    Command,
    /// "silin", "siliniz"
    PluralCommand,
    /// "silme": a ban, or the name of the act.
    BanOrNoun,
    /// "silmeyin"
    PluralBan,
    /// "silmesin"
    ThirdPersonBan,
    /// "silmem": "I do not delete", or "my deleting".
    DenialOrNoun,
    /// "silmeden": "without deleting", or "from the deletion".
    Without,
    Negative,
    Positive,
}

#[derive(Debug, Clone)]
pub(super) struct Verb<'k> {
    /// As in the plain command: "et" for "eder".
    pub(super) stem: Cow<'k, str>,
    pub(super) endings: &'k str,
    pub(super) form: Form,
}

/// Reads a key as a verb. Negative endings are matched most strictly, so they win; then a listed stem wins over a
/// derived one, and a longer one over a shorter.
pub(super) fn parse(key: &str) -> Option<Verb<'_>> {
    if key.len() > LONGEST_WORD || !key.is_ascii() || is_noun(key) {
        return None;
    }
    let rank = |verb: &Verb<'_>| {
        let is_negative = !matches!(verb.form, Form::Command | Form::PluralCommand | Form::Positive);
        let is_listed = is_listed(&verb.stem);
        let is_known = is_listed || is_stem(&verb.stem);
        (is_known || is_negative_whatever_the_stem(verb)).then_some((is_negative, is_listed, is_known))
    };
    let readings = (2..=key.len()).filter_map(|len| split(key, len)).filter_map(|verb| Some((rank(&verb)?, verb)));
    readings.max_by_key(|(rank, _)| *rank).map(|(_, verb)| verb).filter(|verb| !is_inflected_noun(key, verb))
}

fn split(key: &str, len: usize) -> Option<Verb<'_>> {
    let (stem, endings) = key.split_at(len);
    let form = form(stem, endings)?;
    Some(Verb { stem: restore(stem, endings), endings, form })
}

/// Undoes what an ending does to its stem: "ed-er", "di-yecek", "anl-ıyor".
fn restore<'k>(stem: &'k str, endings: &str) -> Cow<'k, str> {
    if endings.starts_with(is_vowel)
        && let Some(hard) = hardened(stem)
    {
        return hard.into();
    }
    match stem {
        "di" if endings.starts_with('y') => "de".into(),
        "yi" if endings.starts_with('y') => "ye".into(),
        _ if after(endings, "Iyor").is_some() && !is_stem(stem) => {
            let mut whole = ["a", "e"].into_iter().map(|vowel| format!("{stem}{vowel}"));
            let by_harmony = usize::from(stem.rfind('e') > stem.rfind('a'));
            let listed = whole.clone().find(|whole| is_listed(whole));
            listed.or_else(|| whole.nth(by_harmony)).map_or(stem.into(), Cow::Owned)
        }
        _ => stem.into(),
    }
}

/// "et" for "ed", which is its form before a vowel.
fn hardened(stem: &str) -> Option<String> {
    let hard = format!("{}t", stem.strip_suffix('d')?);
    Language::Turkish.entry(&hard).class.contains(Class::SOFTENING).then_some(hard)
}

/// The known stem that is left when one of the endings comes off. A common command wins over a rarer verb.
pub(super) fn stem_before<'k>(key: &'k str, endings: &[&str]) -> Option<Cow<'k, str>> {
    let stems = endings.iter().filter(|_| key.len() <= LONGEST_WORD).filter_map(|ending| {
        let stem = before(key, ending)?;
        let needs_vowel = ending.starts_with(['r', 'y']);
        let fits = ending.starts_with('m') || stem.ends_with(is_vowel) == needs_vowel;
        fits.then(|| restore(stem, &key[stem.len()..])).filter(|stem| is_stem(stem))
    });
    stems.max_by_key(|stem| (Language::Turkish.entry(stem).class.contains(Class::VERB), is_listed(stem), stem.len()))
}

fn form(stem: &str, endings: &str) -> Option<Form> {
    if endings.is_empty() {
        return Some(Form::Command);
    }
    let ends_in_vowel = stem.ends_with(is_vowel);
    // A y keeps two vowels apart.
    let joined = if ends_in_vowel { endings.strip_prefix('y').unwrap_or_default() } else { endings };
    if is_any(joined, &["In", "InIz"]) {
        return Some(Form::PluralCommand);
    }
    if let Some(form) = negative_form(endings) {
        return Some(form);
    }
    let after_ability = after(joined, "Abil").or_else(|| after(joined, "A"));
    if after_ability.and_then(negative_form).is_some_and(|form| form != Form::BanOrNoun) {
        return Some(Form::Negative);
    }
    let is_positive = starts_with_any(endings, &["DI", "mIs", "mA", "sA", "sIn"])
        || starts_with_any(joined, &["Iyor", "AcA", "Abil", "Ip", "An", "IncA", "AlIm", "AyIm"])
        || starts_with_any(joined, &["Ar", "Ir"])
        || (ends_in_vowel && starts_with_any(endings, &["r", "yor"]));
    is_positive.then_some(Form::Positive)
}

/// The form, if the endings start with the negative -mA and not with the -mA that makes a noun.
fn negative_form(endings: &str) -> Option<Form> {
    const ONLY_AFTER_NEGATIVE: &[&str] =
        &["z", "mA", "mIs", "sA", "yAcA", "yAn", "yIp", "yIncA", "yAlI", "yAyIm", "yArAk", "yAbil", "ksIzIn"];
    if after(endings, "mIyo").is_some() {
        return Some(Form::Negative);
    }
    match after(endings, "mA")? {
        "" => Some(Form::BanOrNoun),
        "m" => Some(Form::DenialOrNoun),
        "dan" | "den" => Some(Form::Without),
        rest if is_any(rest, &["yIn", "yInIz"]) => Some(Form::PluralBan),
        rest if is_any(rest, &["sIn", "sInlAr"]) => Some(Form::ThirdPersonBan),
        rest => {
            // "Silmedir" is a noun with a copula.
            let is_past = after(rest, "dI").is_some_and(|person| !starts_with_any(person, &["r", "yor"]));
            (is_past || is_any(rest, &["yIz"]) || starts_with_any(rest, ONLY_AFTER_NEGATIVE)).then_some(Form::Negative)
        }
    }
}

/// Endings so telling that the stem need not be known.
fn is_negative_whatever_the_stem(verb: &Verb<'_>) -> bool {
    matches!(verb.form, Form::Negative | Form::PluralBan | Form::ThirdPersonBan)
        && verb.stem.len() > 2
        && verb.stem.contains(is_vowel)
        && !starts_with_any(verb.endings, &["mAsA", "AmAsA"])
}

pub(super) fn is_noun(key: &str) -> bool {
    Language::Turkish.entry(key).class.contains(Class::NOUN)
}

/// "Aşamadan", "namazı": a listed noun that ends in what looks like the negative, with its own endings.
fn is_inflected_noun(key: &str, verb: &Verb<'_>) -> bool {
    let stem_len = key.len() - verb.endings.len();
    (stem_len + 2..key.len().min(stem_len + 5)).any(|len| is_noun(&key[..len]) && are_endings(&key[len..]))
}

pub(super) fn is_listed(stem: &str) -> bool {
    Language::Turkish.entry(stem).class.intersects(Class::VERB | Class::ROOT)
}

/// A listed verb, a verb made from any noun with -lA, or the passive, causative or reciprocal of one.
fn is_stem(stem: &str) -> bool {
    if is_listed(stem) || before(stem, "lA").is_some_and(|noun| noun.len() >= 2 && noun.contains(is_vowel)) {
        return true;
    }
    let after_vowel = ["n", "s", "t"].into_iter().filter_map(|voice| before(stem, voice));
    let after_consonant = ["Il", "In", "Is", "DIr"].into_iter().filter_map(|voice| before(stem, voice));
    let causative = before(stem, "t").filter(|base| base.len() > 3 && ends_with_any(base, &["r", "l"]));
    let mut bases = after_vowel
        .filter(|base| base.ends_with(is_vowel))
        .chain(after_consonant.filter(|base| !base.ends_with(is_vowel)))
        .chain(causative);
    bases.any(|base| is_stem(base) || hardened(base).is_some_and(|hard| is_listed(&hard)))
}
