//! Turkish grammar. The verb ends its clause, and endings say much of what English says in words.

mod answer;
mod asides;
mod bans;
mod clause;
mod commands;
mod courtesies;
mod inflection;
mod markers;
mod modifiers;
mod nouns;
mod references;
mod requests;
mod spelling;
mod stems;
mod suffix;
mod telltale;
mod verbs;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use telltale::evidence;

use super::*;
use crate::text::{is_capitalized, is_shouted, key_of};
use courtesies::LONGEST_SENTENCE;
use suffix::ends_with_any;

pub(super) struct Turkish;

impl Grammar for Turkish {
    /// Each item of a list of bans keeps its own negation, so the head has none.
    fn labels(&self) -> Labels {
        Labels { ban_list: "Kısıtlar:", sections: ["AMAÇ", "BAĞLAM", "KISITLAR", "ÇIKTI"], see: "bkz." }
    }

    fn number_marks(&self) -> (char, char) {
        ('.', ',')
    }

    fn cheaper_language(&self) -> Option<Language> {
        Some(Language::English)
    }

    fn has_telltale_ending(&self, key: &str) -> bool {
        telltale::has_telltale_ending(key)
    }

    fn classes_of_stem(&self) -> Option<fn(&str) -> Class> {
        Some(stems::stem_classes)
    }

    fn word<'d>(&self, words: Words<'d>, at: usize) -> Word<'d> {
        inflection::word(words, at)
    }

    fn endings(&self, words: Words<'_>, at: usize) -> Endings {
        inflection::read(words, at).1
    }

    fn part_of_speech(&self, words: Words<'_>, at: usize) -> PartOfSpeech {
        match inflection::read(words, at) {
            _ if words.is(at, Class::ADVERB) => PartOfSpeech::Adverb,
            (Some(_), endings) if endings.is_negated || words.is(at, Class::VERB) => PartOfSpeech::Verb,
            _ if words.is(at, Class::GRADED | Class::ANSWER_SIZE) => PartOfSpeech::Adjective,
            _ => PartOfSpeech::Noun,
        }
    }

    /// "Kodlar" may be a verb or a noun, so both get the stem of "kod".
    fn stem<'k>(&self, key: &'k str) -> Cow<'k, str> {
        const MOST_LETTERS: usize = 5;
        let verb = verbs::parse(key).map(|verb| verb.stem);
        nouns::stem(verb.as_deref().unwrap_or(key)).chars().take(MOST_LETTERS).collect()
    }

    /// Turkish technical writing is full of English words, with Turkish endings.
    fn any_base(&self, key: &str, fits: &mut dyn FnMut(&str, Language) -> bool) -> bool {
        /// A stem this long is rarely the start of another word, so any ending may follow it.
        const SURE_STEM: usize = 6;
        const LONGEST_STEM: usize = 16;
        let lens = (key.len().min(3)..=key.len().min(LONGEST_STEM)).rev();
        lens.filter_map(|len| key.split_at_checked(len)).any(|(stem, endings)| {
            let are_endings = nouns::are_endings(endings);
            let is_loan = endings.is_empty() || endings.starts_with('\'') || (stem.len() > 3 && are_endings);
            ((are_endings || stem.len() >= SURE_STEM) && fits(stem, Language::Turkish))
                || (is_loan && fits(stem, Language::English))
        })
    }

    fn noun<'d>(&self, words: Words<'d>, at: usize, table: Table) -> Option<(&'d str, &'d str)> {
        let is_listed = |noun: &str| Language::Turkish.entry(noun).value(table).is_some();
        nouns::splits(words.key(at)).find(|(noun, _)| is_listed(noun))
    }

    fn number_word(&self, words: Words<'_>, at: usize) -> Option<Match<&'static str>> {
        markers::number_word(words, at)
    }

    fn marker(&self, words: Words<'_>, at: usize) -> Option<Match<Marker>> {
        markers::marker(words, at)
    }

    /// "Kâr" is profit and "kar" is snow.
    fn are_told_apart(&self, spelling: &str, other: &str) -> bool {
        let has_circumflex = |word: &str| word.contains(['â', 'Â', 'û', 'Û', '\u{302}']);
        let key = key_of(spelling);
        has_circumflex(spelling) != has_circumflex(other)
            && ["kar", "hala", "adet", "alem", "asik"].iter().any(|word| key.starts_with(word))
    }

    fn capital(&self, words: Words<'_>, at: usize) -> String {
        spelling::capital(words, at)
    }

    fn governors(&self, at: usize, reach: usize) -> Range<usize> {
        at + 1..at + 1 + reach
    }

    fn verb_comes_last(&self) -> bool {
        true
    }

    fn governed(&self, words: Words<'_>, phrase: Range<usize>, reach: usize) -> Range<usize> {
        clause::clause_start(words, phrase.start).max(phrase.start.saturating_sub(reach))..phrase.start
    }

    fn governs_previous(&self, words: Words<'_>, at: usize) -> bool {
        words.is(at, Class::POSTPOSED | Class::PREPOSITION)
    }

    fn bounds_number(&self, words: Words<'_>, marker: Range<usize>) -> bool {
        markers::bounds_number(words, marker.start, marker.end)
    }

    fn bounds_previous(&self, words: Words<'_>, marker: Range<usize>) -> bool {
        ends_with_any(words.key(marker.start.wrapping_sub(1)), &["DAn", "In"])
    }

    fn is_definite(&self, words: Words<'_>, at: usize) -> bool {
        nouns::is_definite(words.key(at))
    }

    /// After a number, and often elsewhere, a plural has no ending.
    fn may_be_plural(&self, _: Words<'_>, _: usize) -> bool {
        true
    }

    fn leaves_out(&self, words: Words<'_>) -> bool {
        (0..words.len())
            .any(|at| nouns::is_omission(words.key(at)) && words.is_negated(at) && !words.endings(at).is_idiom)
    }

    fn states_means(&self, words: Words<'_>, at: usize) -> bool {
        nouns::is_manner(words.key(at))
    }

    /// "Üç cümleyle", "iki paragrafta", "100 kelimelik".
    fn ends_as_measure(&self, key: &str) -> bool {
        ends_with_any(key, &["lA", "DA", "lIk"])
    }

    /// "Türkçeye" and "Türkçeden" say where a translation goes to and comes from.
    fn is_medium(&self, words: Words<'_>, at: usize) -> bool {
        !ends_with_any(words.key(at), &["yA", "dAn"])
    }

    fn binds(&self, words: Words<'_>, at: usize) -> bool {
        commands::binds(words, at)
    }

    /// "Ahmet Yılmaz için". A title such as "Test Paketi" ends in a possessive or is set off by a mark.
    fn starts_full_name(&self, words: Words<'_>, at: usize) -> bool {
        let is_part = |at: usize| {
            words.is_word(at)
                && is_capitalized(words.text(at))
                && !is_shouted(words.text(at))
                && !words.is(at, Class::all().difference(Class::NOUN | Class::ACCENTED))
                && Language::English.entry(words.key(at)).class.is_empty()
        };
        let is_running =
            || words.text(at + 2).starts_with(char::is_lowercase) || words.text(at + 1).contains(['\'', '’']);
        is_part(at)
            && is_part(at + 1)
            && is_running()
            && !words.key(at + 1).split('\'').next().is_some_and(|name| name.ends_with(['i', 'u']))
    }

    fn stands_alone(&self, words: Words<'_>, at: usize, role: Referring) -> bool {
        references::stands_alone(words, at, role)
    }

    fn names_a_thing(&self, words: Words<'_>, at: usize) -> bool {
        references::names_a_thing(words, at)
    }

    fn is_narrowed(&self, words: Words<'_>, _: usize, role: Referring, has_antecedent: bool) -> bool {
        has_antecedent || (role != Referring::Other && words.is_question())
    }

    fn courtesies(&self, words: Words<'_>) -> Vec<Courtesy> {
        courtesies::courtesies(words)
    }

    fn intensifiers(&self, words: Words<'_>, at: usize) -> Option<Range<usize>> {
        (words.len() <= LONGEST_SENTENCE).then(|| asides::intensifiers(words, at))?
    }

    fn leaves_list_open(&self, words: Words<'_>, phrase: Range<usize>) -> bool {
        phrase.start > 1 && (words.key(phrase.start) != "vs" || words.key(phrase.end) == ".")
    }

    fn condition(&self, words: Words<'_>, mut tokens: Range<usize>) -> Option<usize> {
        tokens.find(|&at| words.endings(at).is_condition)
    }

    fn orders(&self, words: Words<'_>) -> Vec<Order> {
        commands::orders(words)
    }

    fn joints(&self, words: Words<'_>) -> Vec<Range<usize>> {
        commands::joints(words)
    }

    fn object(&self, words: Words<'_>, verb: usize) -> Range<usize> {
        let start = words.skip_courtesy(clause::clause_start(words, verb)).min(verb);
        start..(start..verb).rfind(|&at| !words.is_courtesy(at)).map_or(start, |head| head + 1)
    }

    fn plain_bans(&self, words: Words<'_>) -> Option<Vec<Ban>> {
        bans::plain_bans(words)
    }

    fn asks(&self, words: Words<'_>) -> bool {
        words.has(Class::QUESTION)
    }

    fn asserts(&self, words: Words<'_>) -> bool {
        ends_with_any(words.key(words.body_len().wrapping_sub(1)), &["DIr"])
    }

    fn reports_speech(&self, words: Words<'_>) -> bool {
        words.len() <= LONGEST_SENTENCE && asides::quotes_speech(words)
    }

    /// Beside "Rapor oluşturma.", "Kullanıcı silme." may name a feature too.
    fn names_activity(&self, words: Words<'_>) -> bool {
        let last = words.key(words.body_len().wrapping_sub(1));
        words.body_len() <= 3
            && ends_with_any(last, &["mA"])
            && !last.starts_with("unut")
            && bans::bans(words).next().is_none()
    }

    fn ends_before(&self, words: Words<'_>, _: Words<'_>) -> bool {
        commands::orders(words).last().and_then(|order| order.verb).is_some_and(|verb| verb + 1 == words.body_len())
    }

    fn before_colon(&self, words: Words<'_>) -> Range<usize> {
        0..words.body_len()
    }

    fn sets_role(&self, words: Words<'_>, _: Option<usize>) -> bool {
        commands::sets_role(words)
    }

    fn stated_goal(&self, words: Words<'_>) -> Option<usize> {
        commands::stated_goal(words)
    }

    fn points_at_work(&self, words: Words<'_>, courtesy: &Courtesy) -> bool {
        requests::points_at_work(words, courtesy.tokens.start)
    }

    /// The thing asked for comes last.
    fn wanted(&self, _: Words<'_>, nouns: &[Range<usize>]) -> Option<usize> {
        nouns.iter().reduce(|last, next| if next.start < last.end { last } else { next }).map(|noun| noun.start)
    }

    fn asked_for(&self, words: Words<'_>, verb: usize, object: Range<usize>) -> Option<Asked> {
        answer::asked_for(words, verb, object)
    }

    fn ban_item(&self, words: Words<'_>, ban: &Ban) -> String {
        bans::ban_item(words, ban.tokens.clone())
    }

    fn command_like(&self, words: Words<'_>, verb: Range<usize>, command: &str) -> String {
        commands::command_like(words, verb.end - 1, command)
    }

    fn format_hint(&self, words: Words<'_>, verb: usize, form: AnswerForm) -> String {
        answer::hint(words, verb, form)
    }

    fn modifier_slot(&self, words: Words<'_>, noun: usize, modifier: Modifier) -> Option<Slot> {
        modifiers::slot(words, noun, modifier)
    }

    fn modifier(&self, value: &str, modifier: Modifier) -> Option<String> {
        modifiers::worded(value, modifier)
    }

    fn capitalized(&self, words: &str) -> String {
        words.strip_prefix('i').map_or_else(|| crate::text::capitalize(words), |rest| format!("İ{rest}"))
    }

    fn without_capital(&self, words: Words<'_>, at: usize) -> String {
        modifiers::without_capital(words, at)
    }
}
