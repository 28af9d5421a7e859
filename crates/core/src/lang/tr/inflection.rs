//! What a word's endings say in its sentence: negation, obligation, permission and condition.

use super::clause::{is_bare_ban, may_end_clause};
use super::nouns;
use super::spelling::{lower_case, spell_stem};
use super::suffix::{after, before, ends_with_any, is_any, is_vowel};
use super::verbs::{self, Form, Verb};
use crate::lang::{Class, Inflection, Sentence};
use crate::text::key_of;

pub(in crate::lang) fn inflection(sentence: Sentence<'_>, at: usize) -> Inflection {
    let (key, spelling) = (sentence.key(at), lower_case(sentence.text(at)));
    let is_particle = nouns::is_negative_particle(key);
    let may_be_verb = !is_particle && !sentence.is(at, Class::FUNCTION) && nouns::lacked(key).is_none();
    let Some(verb) = may_be_verb.then(|| verbs::parse(key)).flatten() else {
        return Inflection {
            stem: if is_particle { String::new() } else { nouns::stem(key).to_owned() },
            spelling,
            is_negated: is_particle || sentence.is(at, Class::NEGATION) || nouns::lacked(key).is_some(),
            is_ban: key.starts_with("kacin") && sentence.is(at, Class::NEGATION),
            is_idiom: false,
            modality: None,
            is_condition: is_conditional_noun(key) || (key == "ise" && at > 1),
        };
    };
    // Within a clause, "sorun" is a problem and not a polite "sor".
    let is_noun = verb.form == Form::PluralCommand && !may_end_clause(sentence, at);
    let verb = if is_noun { Verb { form: Form::Positive, ..verb } } else { verb };
    let is_negated = match verb.form {
        Form::Command | Form::PluralCommand | Form::Positive => false,
        Form::BanOrNoun => is_bare_ban(sentence, at),
        Form::DenialOrNoun => !names_own_act(sentence, at),
        Form::Without => !matches!(sentence.key(at.wrapping_sub(1)), "bir" | "her" | "hicbir"),
        Form::PluralBan | Form::ThirdPersonBan | Form::Negative => true,
    };
    Inflection {
        modality: modality(verb.endings, may_end_clause(sentence, at)),
        is_condition: is_conditional(verb.endings),
        is_idiom: matches!(sentence.key(at + 1), "once" | "evvel") && nouns::is_ablative(key),
        ..of_verb(&verb, spelling, is_negated)
    }
}

/// The reading of a command that stands in for a polite form, and so is not in the text.
pub(in crate::lang) fn inflection_of_command(command: &str) -> Inflection {
    let (key, spelling) = (key_of(command), lower_case(command));
    match verbs::parse(&key) {
        Some(verb) => of_verb(&verb, spelling, matches!(verb.form, Form::BanOrNoun | Form::PluralBan)),
        None => Inflection { stem: nouns::stem(&key).to_owned(), spelling, ..Inflection::default() },
    }
}

fn of_verb(verb: &Verb<'_>, spelling: String, is_negated: bool) -> Inflection {
    let spelling = match verb.form {
        Form::PluralCommand => spell_stem(&spelling, &verb.stem),
        Form::PluralBan => spelling.chars().take(verb.stem.len() + "ma".len()).collect(),
        _ => spelling,
    };
    let is_ban = is_negated && matches!(verb.form, Form::BanOrNoun | Form::PluralBan | Form::ThirdPersonBan);
    // "Kodlar" may be a verb or a noun, so both get the stem of "kod".
    Inflection { stem: nouns::stem(&verb.stem).to_owned(), spelling, is_negated, is_ban, ..Inflection::default() }
}

/// "Silmem gerek" is "I have to delete".
fn names_own_act(sentence: Sentence<'_>, at: usize) -> bool {
    const GOVERNORS: &[&str] = &[
        "gerek",
        "lazim",
        "icin",
        "sart",
        "mumkun",
        "imkansiz",
        "zor",
        "kolay",
        "dogru",
        "uygun",
        "onemli",
        "isten",
        "beklen",
        "yeterli",
        "halinde",
        "durumunda",
        "sonucu",
        "uzerine",
    ];
    GOVERNORS.iter().any(|start| sentence.key(at + 1).starts_with(start))
}

/// Before a noun, "açıklamalı" and "okunabilir" are adjectives.
fn modality(endings: &str, ends_clause: bool) -> Option<&'static str> {
    const PERSONS: &[&str] = &["sIn", "sInIz", "yIm", "yIz", "Im", "Iz", "DIr", "lAr", "DIrlAr", "lArDIr"];
    let is_predicate = |mood: &str| {
        (ends_clause && before(endings, mood).is_some())
            || PERSONS.iter().filter_map(|person| before(endings, person)).any(|rest| before(rest, mood).is_some())
    };
    [("mAlI", "required"), ("Abilir", "optional")].into_iter().find(|(mood, _)| is_predicate(mood)).map(|(_, it)| it)
}

fn is_conditional(endings: &str) -> bool {
    const IF: &[&str] = &["sA", "sAm", "sAn", "sAk", "sAnIz", "sAlAr", "sAydI"];
    const WHEN: &[&str] = &["DIgIndA", "DIgImdA", "DIgInIzdA", "DIgImIzdA", "DIklArIndA", "mAdIkcA"];
    let joined = endings.strip_prefix('y').unwrap_or(endings);
    ends_with_any(endings, IF)
        || ends_with_any(endings, WHEN)
        || is_any(after(joined, "mAy").unwrap_or(joined), &["IncA"])
}

/// "Boşsa", "hatalıysa", "varsa". After a vowel, -sA belongs to the noun: "adrese".
fn is_conditional_noun(key: &str) -> bool {
    let Some(word) = before(key, "sA").filter(|word| word.len() >= 3 && !word.ends_with(is_vowel)) else {
        return false;
    };
    let last_vowel = word.chars().rfind(|&letter| is_vowel(letter));
    let breaks_harmony = matches!((last_vowel, key.ends_with('a')), (Some('e'), true) | (Some('a' | 'o'), false));
    // "Performansa" is a loan word in the dative.
    !breaks_harmony && !key.ends_with("ansa") && !verbs::is_noun(key)
}

#[cfg(test)]
mod tests {
    use crate::lang::{Document, Inflection, Language};

    /// The reading of the word in brackets.
    fn read(marked: &str) -> Inflection {
        let start = marked.find('[').unwrap_or_default();
        let document = Document::parse(marked.replace(['[', ']'], ""), Some(Language::Turkish));
        let sentence = document.sentence(0).unwrap();
        sentence.inflection((0..sentence.len()).find(|&at| sentence.span_of(at..at + 1).start == start).unwrap())
    }

    fn assert_each(words: &str, holds: impl Fn(Inflection) -> bool) {
        words.split('|').for_each(|word| assert!(holds(read(word)), "{word}: {:?}", read(word)));
    }

    #[test]
    fn every_negative_form_is_negated() {
        let forms = "silmiyor|silmez|silmeden|silmeyin|silemez|okuyamadım|silmemiş|silmeyecek|silmeyen|silmesin|\
            silmemeli|silmemeni|silmezsen|silmeyip|silmeksizin|edilmedi|diyemem|KULLANMAYIN|degistirmeyin|\
            commitlemeyin|şekersiz|API'siz|değildir|yoktu|yoksa|silmeyebilirsin";
        assert_each(forms, |word| word.is_negated);
    }

    #[test]
    fn look_alikes_are_not_negated() {
        let words = "silmek|silmeli|silmesini|silmeyi|silmeye|silmemiz|silmedir|umuyor|gömüyor|sinemadan|aşamadan|\
            namazı|komedi|malzeme|tamam|tamamen|yoksul|yokuş|siz|hırsız|gelirsiniz|[silmem] gerek|gelmişiz";
        assert_each(words, |word| !word.is_negated);
    }

    #[test]
    fn a_word_in_ma_forbids_only_at_the_end_of_a_clause() {
        let bans = "Kayıtları [silme].|KAYITLARI [SİLME]|kayitlari [silme] lutfen|Tablo [kullanma], kısa yaz.|\
            Kayıtları [silme] ve günlüğü koru.|Tablo [kullanma] ve emoji ekleme.|[Silme]; taşı.|\
            Harici kütüphane [kullanma] ve test ekle.";
        assert_each(bans, |word| word.is_ban && word.is_negated);
        let nouns = "[Silme] işlemini anlat.|Kısa bir [açıklama].|[Açıklama]:|# Hata [ayıklama]|\
            Veri [toplama] ve analiz adımlarını yaz.|[Okuma], yazma ve dinleme becerilerini ölç.";
        assert_each(nouns, |word| !word.is_ban && !word.is_negated);
    }

    #[test]
    fn forms_of_one_word_share_a_stem() {
        assert_each("düzelt|düzeltin|düzeltiniz|düzeltme|DÜZELTİR|duzeltiyor", |word| word.stem == "duzelt");
        assert_each("et|edin|eder|etmeyin|edemez", |word| word.stem == "et");
        assert_each("İstanbul|İstanbul'da|İSTANBUL’DAN", |word| word.stem == "istanbul");
        assert_each("test|testi|testleri|testlerden", |word| word.stem == "test");
    }

    #[test]
    fn spelling_keeps_diacritics_and_drops_the_polite_plural() {
        let words = ["KÂR", "kar", "IŞIK", "İçerik", "Icerik", "du\u{308}zeltin", "Okuyunuz", "edin", "silmeyiniz"];
        let expected = ["kâr", "kar", "ışık", "içerik", "icerik", "düzelt", "oku", "et", "silme"];
        assert_eq!(words.map(|word| read(word).spelling), expected);
    }

    #[test]
    fn modality_belongs_to_predicates() {
        assert_each("olmalı|yazmalısın|silinmemelidir", |word| word.modality == Some("required"));
        assert_each("ekleyebilirsin|olabilir", |word| word.modality == Some("optional"));
        assert_each("[açıklamalı] kod|[okunabilir] kod|anomali|[yazabilir] misin", |word| word.modality.is_none());
    }

    #[test]
    fn conditions_are_found_on_verbs_and_adjectives() {
        let conditions = "olursa|bulamazsan|varsa|boşsa|hatalıysa|değilse|bittiğinde|gelince|istemedikçe|gerekiyorsa";
        assert_each(conditions, |word| word.is_condition);
        assert_each("kısa|masa|kimse|adrese|insan|yüksek|performansa|parse|benimse", |word| !word.is_condition);
    }
}
