//! Commands put as a question or a wish: "özetler misin", "özetlemeni istiyorum", "özetlersen sevinirim".

use std::ops::Range;

use super::clause::{ends_clause, is_closing_aside, is_joint};
use super::inflection::word_of_command;
use super::nouns::is_object;
use super::spelling::{lacks_diacritics, plural, spell_stem};
use super::suffix::{before, ends_with_any, is_any};
use super::verbs::{self, stem_before};
use crate::lang::{Class, Courtesy, Language, Opener, Words};

/// Before "misin".
pub(super) const ASKING: &[&str] = &["Abilir", "yAbilir", "Ar", "Ir", "r"];
/// Before "istiyorum".
pub(super) const WISHING: &[&str] = &["mAnI", "mAnIzI"];
/// After "senden ricam", or before "mümkün mü".
const NAMING: &[&str] = &["mAn", "mAnIz", "mAnDIr", "mAnIzDIr"];
const PARTICLES: &[&str] = &["mIsIn", "mIsInIz"];

/// The changes that make a plain command of the sentence, in order. They are all needed, or none.
pub(super) fn find(sentence: Words<'_>) -> Vec<Courtesy> {
    let found = (0..sentence.len()).filter(|&at| sentence.is_word(at)).find_map(|at| {
        let next = sentence.role::<Opener>(at + 1);
        match next.map(|closer| (closer.value, closer.end)) {
            Some((Opener::Want, end)) if !sentence.is_question() => wish(sentence, at..end, WISHING),
            Some((Opener::Possible, end)) if is_last(sentence, end - 1) => {
                let mut changes = wish(sentence, at..end, NAMING)?;
                let last = changes.last_mut().filter(|_| is_request(sentence, at, NAMING))?;
                last.ends_question = true;
                Some(changes)
            }
            Some((Opener::Glad, end)) if !sentence.is_question() => hope(sentence, at..end),
            _ if is_last(sentence, at) => question(sentence, at).or_else(|| named_wish(sentence, at)),
            _ => None,
        }
    });
    found.unwrap_or_default()
}

fn is_last(sentence: Words<'_>, at: usize) -> bool {
    at + 1 == sentence.body_len() || is_closing_aside(sentence, at + 1 + usize::from(sentence.key(at + 1) == ","))
}

/// Whether the verb is in the polite plural, in any of the forms of a command.
pub(super) fn is_plural(sentence: Words<'_>, verb: usize) -> bool {
    let key = sentence.key(verb);
    ends_with_any(key, &["nIz", "nIzI", "nIzDIr"])
        || is_any(sentence.key(verb + 1), &["mIsInIz"])
        || verbs::parse(key).is_some_and(|verb| verb.form == verbs::Form::PluralCommand)
}

/// The words give way to the command that the first of them holds; `stem` is its key.
fn command(sentence: Words<'_>, tokens: Range<usize>, stem: &str) -> Courtesy {
    let singular = spell_stem(sentence.text(tokens.start), stem);
    let plain =
        if is_plural(sentence, tokens.start) { plural(&singular, lacks_diacritics(sentence)) } else { singular };
    Courtesy { plain_verb: Some((plain.clone(), word_of_command(&plain))), ..tied(tokens) }
}

fn tied(tokens: Range<usize>) -> Courtesy {
    Courtesy { is_tied: true, ..Courtesy::polite(tokens) }
}

/// "Düzeltir misin", also typed as one word.
fn question(sentence: Words<'_>, last: usize) -> Option<Vec<Courtesy>> {
    let rest = PARTICLES.iter().find_map(|particle| before(sentence.key(last), particle))?;
    let (verb, key) = if rest.is_empty() { (last.checked_sub(1)?, sentence.key(last - 1)) } else { (last, rest) };
    let stem = stem_before(key, ASKING)?;
    // In "inceler ve düzeltir misin" the particle serves both verbs, and "inceler" may as well be a statement.
    let shares_particle = |at: usize| {
        let is_verb =
            |stem: &str| sentence.key(at + 1) != "," || Language::Turkish.entry(stem).class.contains(Class::VERB);
        ends_with_any(sentence.key(at), PARTICLES)
            || (is_followed_by_joint(sentence, at)
                && stem_before(sentence.key(at), ASKING).is_some_and(|it| is_verb(&it)))
    };
    let asks_ability = key.ends_with("bilir") && verb <= 1;
    // In "Kullanıcıya sor, devam eder misin?" the question is what to say.
    if (0..verb).any(|at| sentence.is(at, Class::SPEECH) && sentence.key(at + 1) == ",") {
        return None;
    }
    if (0..verb).any(shares_particle) || !asks_for_work(sentence, verb, &stem, asks_ability) {
        return None;
    }
    Some(vec![Courtesy { ends_question: true, ..command(sentence, verb..last + 1, &stem) }])
}

fn is_request(sentence: Words<'_>, verb: usize, endings: &[&str]) -> bool {
    stem_before(sentence.key(verb), endings).is_some_and(|stem| asks_for_work(sentence, verb, &stem, verb <= 1))
}

/// "Bu dosyayı okur musun?" is a request; "Kitap okur musun?" and "Bunu önerir misin?" are questions.
fn asks_for_work(sentence: Words<'_>, verb: usize, stem: &str, asks_ability: bool) -> bool {
    let class = Language::Turkish.entry(stem).class;
    let previous = verb.wrapping_sub(1);
    let is_opinion = sentence.role::<Opener>(previous).is_some_and(|found| found.value == Opener::Opinion);
    if class.contains(Class::STATIVE) || sentence.has_role(Opener::Doubt) {
        return false;
    }
    if sentence.has_role(Opener::Polite) || sentence.has_role(Opener::Frame) {
        return true;
    }
    // "İzinsiz dosya siler misin?" and "Verilerimi paylaşır mısın?" ask how the model behaves.
    let asks_about_conduct =
        (0..verb).any(|at| sentence.is_negated(at) || ends_with_any(sentence.key(at), &["lArImI", "lArImIzI"]));
    if asks_about_conduct && !class.contains(Class::REQUEST) {
        return false;
    }
    let is_particular = (0..verb).any(|at| {
        may_be_object(sentence.key(at)) || sentence.is(at, Class::POINTER) || sentence.protection(at).is_some()
    });
    let wants_one = (0..verb).any(|at| sentence.is_number(at) || sentence.key(at) == "birkac");
    match stem {
        "ol" => sentence.key(previous) == "yardimci",
        "et" if matches!(sentence.key(previous), "yardim" | "devam") => true,
        _ if stem == "oner" || sentence.key(previous) == "tavsiye" => {
            wants_one || ends_with_any(sentence.key(previous), &["lAr"])
        }
        _ if is_opinion || Language::Turkish.entry(stem).role() == Some(Opener::Habit) => false,
        _ if class.contains(Class::REQUEST) => is_particular || !asks_ability,
        _ => (class.contains(Class::VERB) || !verbs::is_listed(stem)) && (is_particular || wants_one),
    }
}

fn may_be_object(key: &str) -> bool {
    is_object(key) || (ends_with_any(key, &["I"]) && !ends_with_any(key, &["lI"]))
}

/// Whether the question before a verb points at a piece of work. "Dosyaları okuyabilir misin?" may ask what the model
/// can do, and "Hata yapar mısın?" what it does.
pub(super) fn points_at_work(sentence: Words<'_>, verb: usize) -> bool {
    let key = sentence.key(verb);
    let asks_ability = key.contains("bilir") || sentence.has_role(Opener::Possible);
    let names_object = !asks_ability || sentence.is(verb, Class::REQUEST);
    (0..verb).any(|at| {
        sentence.is(at, Class::POINTER)
            || sentence.protection(at).is_some()
            || matches!(sentence.key(at), "bana" | "bize")
            || (names_object
                && (may_be_object(sentence.key(at)) || sentence.is_number(at) || sentence.key(at) == "birkac"))
    })
}

fn is_followed_by_joint(sentence: Words<'_>, at: usize) -> bool {
    is_joint(sentence, at + 1)
        || sentence.is(at + 1, Class::CONJUNCTION | Class::CONNECTIVE)
        || matches!(sentence.key(at + 1), ";" | "ya")
}

/// "Senden ricam raporu özetlemen."
fn named_wish(sentence: Words<'_>, last: usize) -> Option<Vec<Courtesy>> {
    let (start, frame) = sentence.roles::<Opener>().find(|(_, found)| found.value == Opener::Frame)?;
    let end = frame.end + usize::from(sentence.key(frame.end) == ",");
    let mut changes = wish(sentence, last..last + 1, NAMING).filter(|_| end <= last && !sentence.is_question())?;
    changes.retain(|change| change.tokens.start >= end);
    changes.insert(0, tied(start..end));
    Some(changes)
}

/// The verb and the wish after it, every verb that shares the wish, and the "senden" that it governs.
fn wish(sentence: Words<'_>, tokens: Range<usize>, endings: &[&str]) -> Option<Vec<Courtesy>> {
    let verb = tokens.start;
    let last = wished_stem(sentence, verb, endings)?;
    if !ends_clause(sentence, tokens.end - 1) && sentence.key(tokens.end) != "," {
        return None;
    }
    // In "incelemeni istiyorum, düzeltmeni değil" the wish serves a later verb too.
    if (tokens.end..sentence.len())
        .any(|at| ends_with_any(sentence.key(at), WISHING) && sentence.key(at + 1) == "degil")
    {
        return None;
    }
    let mut changes = Vec::new();
    for at in 0..verb {
        let key = sentence.key(at);
        let is_joined = is_followed_by_joint(sentence, at);
        if matches!(key, "senden" | "sizden") && sentence.role::<Opener>(at).is_none() {
            // "Senden gelen yanıtı" is "the answer from you".
            let is_governed = ends_with_any(
                sentence.key(at + 1),
                &["An", "DIgIm", "DIgImIz", "baska", "once", "sonra", "daha", "farkli", "iyi", "hizli"],
            );
            (!is_governed).then(|| changes.push(tied(at..at + 1 + usize::from(sentence.key(at + 1) == ","))))?;
        } else if let Some(noun) = endings.iter().find_map(|ending| before(key, ending)).map(|rest| rest.len() + 3) {
            let is_verb = sentence.is(at, Class::VERB);
            match key.get(..noun).is_some_and(verbs::is_noun) {
                true if is_joined && is_verb => return None,
                true => {}
                false if is_joined => changes.push(command(sentence, at..at + 1, &wished_stem(sentence, at, endings)?)),
                false if stem_before(key, endings).is_some() => return None,
                false => {}
            }
        } else if has_other_part(sentence, at, verb) {
            return None;
        }
    }
    changes.push(command(sentence, tokens, &last));
    Some(changes)
}

/// A subject, a question word, a statement or another kind of wish that a command would leave dangling.
fn has_other_part(sentence: Words<'_>, at: usize, verb: usize) -> bool {
    const WISHED: &[&str] = &["mAsInI", "mAlArInI", "mAk", "mAyI", "mAmI"];
    const STATED: &[&str] = &["yIm", "yIz", "DIm", "DIk", "Iyor", "IyorIm", "IyorIz", "var"];
    match sentence.key(at) {
        "senin" | "sizin" | "hem" => true,
        "ben" | "biz" => !(at..verb).any(|later| sentence.key(later) == ","),
        // In "neden çöktüğünü açıklamanı", the question word has a verb of its own.
        "ne" | "neden" | "niye" | "nicin" | "nasil" | "hangi" => {
            !(at..verb).any(|later| ends_with_any(sentence.key(later), &["gInI", "gImI", "gImIzI", "klArInI"]))
        }
        key if sentence.key(at + 1) == "ve" && ends_with_any(key, STATED) => true,
        key => is_followed_by_joint(sentence, at) && ends_with_any(key, WISHED),
    }
}

/// The key of the command in a wish: "sil" for "silmeni", "silme" for "silmemeni".
fn wished_stem(sentence: Words<'_>, at: usize, endings: &[&str]) -> Option<String> {
    let key = sentence.key(at);
    let command = endings.iter().find_map(|ending| before(key, ending))?;
    let stem = stem_before(key, endings).or_else(|| stem_before(command, &["mA"]))?;
    let class = Language::Turkish.entry(&stem).class;
    // "Bu konudaki değerlendirmeni" is "your assessment".
    let previous = sentence.key(at.wrapping_sub(1));
    let is_described = ends_with_any(previous, &["ki", "ku", "DIgIn", "DIgInIz"])
        || matches!(previous, "son" | "kendi" | "ilk" | "bir" | "bu" | "su" | "o" | "genel" | "durust" | "kisisel");
    // With nothing before it, "öğretmeni" is "the teacher".
    let is_noun = (key.get(..command.len() + 3).is_some_and(verbs::is_noun) && !class.contains(Class::VERB))
        || (at == 0 && matches!(key, "ogretmeni" | "cevirmeni" | "yonetmeni" | "egitmeni" | "danismani"));
    (!is_described && !is_noun && !class.contains(Class::STATIVE)).then(|| command.to_owned())
}

/// "Düzeltirsen sevinirim."
fn hope(sentence: Words<'_>, tokens: Range<usize>) -> Option<Vec<Courtesy>> {
    const IF_YOU: &[&str] = &["sAn", "sAnIz"];
    let key = IF_YOU.iter().find_map(|ending| before(sentence.key(tokens.start), ending))?;
    let stem = stem_before(key, ASKING).filter(|stem| !Language::Turkish.entry(stem).class.contains(Class::STATIVE))?;
    let shares_hope = |at: usize| {
        matches!(sentence.key(at), "eger" | "sen" | "siz" | "ben")
            || ends_with_any(sentence.key(at), IF_YOU) && !verbs::is_noun(sentence.key(at))
            || (is_followed_by_joint(sentence, at) && stem_before(sentence.key(at), ASKING).is_some())
    };
    let stands_alone = is_last(sentence, tokens.end - 1) && !(0..tokens.start).any(shares_hope);
    stands_alone.then(|| vec![Courtesy { is_wish: true, ..command(sentence, tokens, &stem) }])
}
