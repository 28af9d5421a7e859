//! What a word's endings say in its sentence: negation, obligation, permission and condition.

use super::clause::{is_bare_ban, may_end_clause};
use super::nouns;
use super::spelling::{lower_case, spell_stem};
use super::suffix::{after, before, ends_with_any, is_any, is_vowel};
use super::verbs::{self, Form, Verb};
use crate::lang::{Class, Endings, Marker, Word, Words};
use crate::text::key_of;

pub(super) fn word(sentence: Words<'_>, at: usize) -> Word<'_> {
    let (verb, endings) = read(sentence, at);
    let (key, spelling) = (sentence.key(at), lower_case(sentence.text(at)));
    // "Testler" is far more often a plural than a form of "testle".
    match verb.filter(|verb| !verb.endings.starts_with('r') || verbs::is_listed(&verb.stem)) {
        Some(verb) => Word { spelling: plain_spelling(&verb, spelling).into(), lemma: verb.stem, endings },
        None if nouns::is_negative_particle(key) => Word { lemma: "".into(), spelling: spelling.into(), endings },
        None => Word { lemma: nouns::stem(key).into(), spelling: spelling.into(), endings },
    }
}

/// The verb that the word is a form of, if any, and what its endings say here.
pub(super) fn read(sentence: Words<'_>, at: usize) -> (Option<Verb<'_>>, Endings) {
    let key = sentence.key(at);
    if !sentence.is_word(at) {
        return (None, Endings::default());
    }
    let lacks = nouns::is_negative_particle(key) || nouns::lacked(key).is_some();
    let Some(verb) = (!lacks && !sentence.is(at, Class::FUNCTION)).then(|| verbs::parse(key)).flatten() else {
        let endings = Endings {
            is_negated: lacks || sentence.is(at, Class::NEGATION),
            is_ban: key.starts_with("kacin") && sentence.is(at, Class::NEGATION),
            is_condition: is_conditional_noun(key) || (key == "ise" && at > 1),
            ..Endings::default()
        };
        return (None, endings);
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
    let endings = Endings {
        is_negated,
        is_ban: is_negated && matches!(verb.form, Form::BanOrNoun | Form::PluralBan | Form::ThirdPersonBan),
        may_be_noun: verb.form == Form::BanOrNoun,
        modality: modality(verb.endings, may_end_clause(sentence, at)),
        is_condition: is_conditional(verb.endings),
        is_idiom: matches!(sentence.key(at + 1), "once" | "evvel") && nouns::is_ablative(key),
    };
    (Some(verb), endings)
}

/// The reading of a command that stands in for a polite form, and so is not in the text.
pub(super) fn word_of_command(command: &str) -> Word<'static> {
    let (key, spelling) = (key_of(command), lower_case(command));
    let Some(verb) = verbs::parse(&key) else {
        return Word { lemma: nouns::stem(&key).to_owned().into(), spelling: spelling.into(), ..Word::default() };
    };
    let is_ban = matches!(verb.form, Form::BanOrNoun | Form::PluralBan);
    let endings = Endings { is_negated: is_ban, is_ban, ..Endings::default() };
    Word { spelling: plain_spelling(&verb, spelling).into(), lemma: verb.stem.into_owned().into(), endings }
}

fn plain_spelling(verb: &Verb<'_>, spelling: String) -> String {
    match verb.form {
        Form::PluralCommand => spell_stem(&spelling, &verb.stem),
        Form::PluralBan => spelling.chars().take(verb.stem.len() + "ma".len()).collect(),
        _ => spelling,
    }
}

/// "Silmem gerek" is "I have to delete".
fn names_own_act(sentence: Words<'_>, at: usize) -> bool {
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
fn modality(endings: &str, ends_clause: bool) -> Option<Marker> {
    const PERSONS: &[&str] = &["sIn", "sInIz", "yIm", "yIz", "Im", "Iz", "DIr", "lAr", "DIrlAr", "lArDIr"];
    let is_predicate = |mood: &str| {
        (ends_clause && before(endings, mood).is_some())
            || PERSONS.iter().filter_map(|person| before(endings, person)).any(|rest| before(rest, mood).is_some())
    };
    [("mAlI", Marker::Required), ("Abilir", Marker::Optional)]
        .into_iter()
        .find(|(mood, _)| is_predicate(mood))
        .map(|(_, it)| it)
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
    use crate::lang::{Endings, Language, Marker, Prompt, Words};

    /// Reads the word in brackets.
    fn with_word<T>(marked: &str, read: impl Fn(Words<'_>, usize) -> T) -> T {
        let prompt = Prompt::parse(
            marked.replace(['[', ']'], "").into(),
            Some(Language::Turkish),
            crate::text::Elements::Instructions,
        );
        let words = prompt.words(0).unwrap();
        read(words, words.position_of(marked.find('[').unwrap_or_default()))
    }

    fn assert_each(words: &str, holds: impl Fn(Endings) -> bool) {
        words.split('|').for_each(|word| assert!(holds(with_word(word, |words, at| words.endings(at))), "{word}"));
    }

    fn assert_stem(words: &str, stem: &str) {
        words
            .split('|')
            .for_each(|word| assert_eq!(with_word(word, |words, at| words.word(at).lemma.into_owned()), stem));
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
        assert_stem("düzelt|düzeltin|düzeltiniz|düzeltme|DÜZELTİR|duzeltiyor", "duzelt");
        assert_stem("et|edin|eder|etmeyin|edemez", "et");
        assert_stem("İstanbul|İstanbul'da|İSTANBUL’DAN", "istanbul");
        assert_stem("test|testi|testleri|testlerden", "test");
    }

    #[test]
    fn spelling_keeps_diacritics_and_drops_the_polite_plural() {
        let words = ["KÂR", "kar", "IŞIK", "İçerik", "Icerik", "du\u{308}zeltin", "Okuyunuz", "edin", "silmeyiniz"];
        let expected = ["kâr", "kar", "ışık", "içerik", "icerik", "düzelt", "oku", "et", "silme"];
        assert_eq!(words.map(|word| with_word(word, |words, at| words.word(at).spelling.into_owned())), expected);
    }

    #[test]
    fn modality_belongs_to_predicates() {
        assert_each("olmalı|yazmalısın|silinmemelidir", |word| word.modality == Some(Marker::Required));
        assert_each("ekleyebilirsin|olabilir", |word| word.modality == Some(Marker::Optional));
        assert_each("[açıklamalı] kod|[okunabilir] kod|anomali|[yazabilir] misin", |word| word.modality.is_none());
    }

    #[test]
    fn conditions_are_found_on_verbs_and_adjectives() {
        let conditions = "olursa|bulamazsan|varsa|boşsa|hatalıysa|değilse|bittiğinde|gelince|istemedikçe|gerekiyorsa";
        assert_each(conditions, |word| word.is_condition);
        assert_each("kısa|masa|kimse|adrese|insan|yüksek|performansa|parse|benimse", |word| !word.is_condition);
    }
}
