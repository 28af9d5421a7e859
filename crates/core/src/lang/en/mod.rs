//! English grammar.

mod asides;
mod bans;
mod commands;
mod forms;
mod modifiers;
mod openers;
mod references;
mod requests;
mod thesaurus;

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::detect::TELLING;
use super::lexicon::Entries;
use super::*;
use crate::text::{TokenKind, capitalize, is_capitalized};

/// Many checks read the rest of the sentence; no real one is this long.
const LONGEST_SENTENCE: usize = 400;

pub(super) struct English;

/// How much a word speaks for English.
pub(super) fn evidence(is_plain: bool, entries: &Entries) -> usize {
    let class = entries[Language::English as usize].class;
    usize::from(is_plain & class.intersects(TELLING) & !class.contains(Class::INTERNATIONAL))
}

/// The words before a dash that hands a text over: "Translate to Spanish - please wait".
fn own_len(words: Words<'_>) -> usize {
    let is_dash = |&at: &usize| matches!(words.key(at), "-" | "--" | "–" | "—");
    let dash = words.has(Class::HANDOVER).then(|| (0..words.len()).find(is_dash)).flatten();
    if words.len() > LONGEST_SENTENCE { 0 } else { dash.unwrap_or(words.len()) }
}

impl Grammar for English {
    fn labels(&self) -> Labels {
        Labels { ban_list: "Do NOT:", sections: ["GOAL", "CONTEXT", "CONSTRAINTS", "OUTPUT"], see: "see" }
    }

    fn number_marks(&self) -> (char, char) {
        (',', '.')
    }

    fn cheaper_language(&self) -> Option<Language> {
        None
    }

    fn word<'d>(&self, words: Words<'d>, at: usize) -> Word<'d> {
        let spelling = match words.text(at) {
            text if text.is_ascii() => words.key(at).into(),
            text => text.to_lowercase().replace('’', "'").nfc().collect(),
        };
        Word { lemma: forms::lemma(words.key(at)), spelling, endings: Endings::default() }
    }

    fn part_of_speech(&self, words: Words<'_>, at: usize) -> PartOfSpeech {
        forms::part_of_speech(words, at)
    }

    fn stem<'k>(&self, key: &'k str) -> Cow<'k, str> {
        forms::stem(key)
    }

    fn any_base(&self, key: &str, fits: &mut dyn FnMut(&str, Language) -> bool) -> bool {
        let mut fits = |base: &str| fits(base, Language::English);
        fits(key)
            || ((key.ends_with('s') || key.ends_with("ing")) && fits(&forms::lemma(key)))
            || key.rsplit_once('-').is_some_and(|(_, last)| last.len() > 2 && fits(last))
    }

    fn full_form(&self, words: Words<'_>, at: usize) -> Option<Match<Cow<'static, str>>> {
        if words.key(at) == "avoid" {
            return bans::ban_at(words, at)
                .map(|ban| Match { end: ban.verb + 1, value: format!("not {}", ban.plain_verb).into() });
        }
        words.phrase(at, Table::Spellings).map(|full| Match { end: full.end, value: full.value.into() })
    }

    fn is_meant_literally(&self, words: Words<'_>, Range { start, end }: Range<usize>) -> bool {
        let arranges = |at: usize| matches!(words.key(at), "put" | "keep" | "sort" | "list" | "them" | "are");
        match (words.key(start), words.key(start + 1), words.key(start + 2)) {
            // "Put them in order to find one", "the event that triggers it", "a Gaussian prior to smooth it".
            (_, "order", _) => (start.saturating_sub(6)..start).any(arranges),
            (_, _, "event") => !words.is(end, Class::DETERMINER | Class::PRONOUN),
            ("prior", ..) => !words.is(end, Class::DETERMINER) && !words.key(end).ends_with("ing"),
            _ => false,
        }
    }

    fn marker(&self, words: Words<'_>, at: usize) -> Option<Match<Marker>> {
        // "In May" permits nothing.
        let is_month =
            || words.text(at) == "May" && at > 0 && (words.is(at - 1, Class::PREPOSITION) || words.is_number(at + 1));
        words.role(at).filter(|_| !is_month())
    }

    fn related(&self, lemma: &str, relation: Relation) -> Vec<&'static str> {
        thesaurus::related(lemma, relation)
    }

    fn denied_root<'k>(&self, key: &'k str) -> Option<&'k str> {
        let is_word = |root: &&str| root.len() > 3 && Language::English.entry(&forms::lemma(root)).usual_part.is_some();
        let is_opposed = |root: &&str| thesaurus::related(key, Relation::Opposite).contains(root);
        let after = |prefixes: &[&str]| prefixes.iter().find_map(|prefix| key.strip_prefix(prefix));
        (after(&["non-", "no-"]).or_else(|| key.strip_suffix("-free")))
            .or_else(|| after(&["un"]).or_else(|| key.strip_suffix("less")).filter(is_word))
            .or_else(|| after(&["in", "im", "ir", "il", "dis", "non"]).filter(is_opposed))
    }

    fn is_tangible(&self, lemma: &str) -> Option<bool> {
        Some(thesaurus::is_tangible(lemma))
    }

    fn negates(&self, key: &str, other: &str) -> bool {
        other.len() > 3 && ["un", "non-", "non", "dis"].iter().any(|prefix| key.strip_prefix(prefix) == Some(other))
    }

    fn capital(&self, words: Words<'_>, at: usize) -> String {
        capitalize(&String::from_iter(words.text(at).chars().next()))
    }

    fn article_before(&self, words: Words<'_>, article: usize, next: usize) -> Option<&'static str> {
        let fitting = forms::indefinite_article(words.key(next));
        (matches!(words.key(article), "a" | "an") && words.key(article) != fitting).then_some(fitting)
    }

    fn governors(&self, at: usize, reach: usize) -> Range<usize> {
        at.saturating_sub(reach)..at
    }

    fn verb_comes_last(&self) -> bool {
        false
    }

    fn governed(&self, words: Words<'_>, phrase: Range<usize>, reach: usize) -> Range<usize> {
        phrase.end..words.body_len().min(phrase.end + reach).max(phrase.end)
    }

    fn governs_previous(&self, _: Words<'_>, _: usize) -> bool {
        false
    }

    fn bounds_number(&self, words: Words<'_>, Range { start, end }: Range<usize>) -> bool {
        let is_bounded = |near: usize| words.is_number(near) && (near > start || words.key(start) == "or");
        words.key(start) == "at" || (start.saturating_sub(2)..end + 2).any(is_bounded)
    }

    fn bounds_previous(&self, words: Words<'_>, marker: Range<usize>) -> bool {
        !matches!(words.kind(marker.end), Some(TokenKind::Word | TokenKind::Number))
    }

    fn is_definite(&self, words: Words<'_>, at: usize) -> bool {
        words.key(at.wrapping_sub(1)) == "the"
    }

    fn may_be_plural(&self, words: Words<'_>, at: usize) -> bool {
        words.key(at).ends_with('s') || words.signals(at, Sign::Plural)
    }

    fn leaves_out(&self, words: Words<'_>) -> bool {
        (0..words.len()).any(|at| words.key(at) == "without")
    }

    fn is_medium(&self, words: Words<'_>, at: usize) -> bool {
        matches!(words.key(at.wrapping_sub(1)), "in" | "using" | "with")
    }

    fn binds(&self, words: Words<'_>, at: usize) -> bool {
        words.marker(at).is_some_and(|marker| matches!(marker.value, Marker::Required | Marker::Advised))
            && !matches!(words.key(at.wrapping_sub(1)), "i" | "we")
    }

    fn is_binding(&self, words: Words<'_>) -> bool {
        words
            .roles::<Marker>()
            .any(|(at, found)| matches!(found.value, Marker::Required | Marker::Advised) && self.binds(words, at))
    }

    fn stands_alone(&self, words: Words<'_>, at: usize, role: Referring) -> bool {
        references::stands_alone(words, at, role)
    }

    fn names_a_thing(&self, words: Words<'_>, at: usize) -> bool {
        references::names_a_thing(words, at)
    }

    fn is_self_explaining(&self, words: Words<'_>, at: usize) -> bool {
        references::is_self_explaining(words, at)
    }

    fn is_narrowed(&self, words: Words<'_>, at: usize, role: Referring, has_antecedent: bool) -> bool {
        if role != Referring::Other {
            return references::is_narrowed(words, at);
        }
        let is_named_later = (at + 1..at + 4).any(|later| words.protection(later).is_some());
        !words.is_definite(at) || is_named_later || (has_antecedent && words.index > 0)
    }

    fn courtesies(&self, words: Words<'_>) -> Vec<Courtesy> {
        let mut found: Vec<Courtesy> = Vec::new();
        let is_listed = words.roles::<Opener>().next().is_some() || words.roles::<Aside>().next().is_some();
        let (mut at, end) = (0, if is_listed { own_len(words) } else { 0 });
        while at < end {
            let taken = found.last().map_or(0, |last| last.tokens.end);
            let courtesy = openers::at(words, at, &found).or_else(|| asides::at(words, at));
            let courtesy = courtesy.filter(|courtesy| courtesy.tokens.start >= taken);
            at = courtesy.as_ref().map_or(at + 1, |courtesy| courtesy.tokens.end);
            found.extend(courtesy);
        }
        found
    }

    fn intensifiers(&self, words: Words<'_>, at: usize) -> Option<Range<usize>> {
        (at < own_len(words)).then(|| asides::intensifiers(words, at))?
    }

    fn leaves_list_open(&self, words: Words<'_>, Range { start, .. }: Range<usize>) -> bool {
        // After numbers it continues a series, and a bare "etc" may be the folder.
        (2..own_len(words)).contains(&start)
            && words.kind(start - 2) != Some(TokenKind::Number)
            && !words.is(start - 1, Class::FUNCTION)
    }

    fn may_forbid(&self, words: Words<'_>) -> bool {
        words.has(Class::NEGATION)
    }

    fn orders(&self, words: Words<'_>) -> Vec<Order> {
        commands::orders(words)
    }

    fn joints(&self, words: Words<'_>) -> Vec<Range<usize>> {
        commands::joints(words)
    }

    fn object(&self, words: Words<'_>, verb: usize) -> Range<usize> {
        commands::object(words, verb)
    }

    fn plain_bans(&self, words: Words<'_>) -> Option<Vec<Ban>> {
        bans::plain_bans(words)
    }

    fn asks(&self, words: Words<'_>) -> bool {
        words.is(0, Class::QUESTION | Class::AUXILIARY) && !words.is(0, Class::NEGATION | Class::SUBORDINATOR)
    }

    fn asserts(&self, words: Words<'_>) -> bool {
        words.has(Class::COPULA | Class::FINITE) || words.key(0) == "because"
    }

    fn ends_before(&self, words: Words<'_>, next: Words<'_>) -> bool {
        let follows_name = is_capitalized(words.text(words.body_len().wrapping_sub(1)));
        (is_capitalized(next.text(0)) || !is_capitalized(words.text(0))) && commands::opens_sentence(next, follows_name)
    }

    fn before_colon(&self, words: Words<'_>) -> Range<usize> {
        words.body_len().saturating_sub(1)..words.body_len()
    }

    fn sets_role(&self, words: Words<'_>, verb: Option<usize>) -> bool {
        verb.is_some_and(|verb| matches!(words.key(verb), "act" | "pretend"))
    }

    fn stated_goal(&self, words: Words<'_>) -> Option<usize> {
        commands::stated_goal(words)
    }

    fn points_at_work(&self, words: Words<'_>, courtesy: &Courtesy) -> bool {
        requests::points_at_work(words, courtesy.tokens.end)
    }

    fn wanted(&self, words: Words<'_>, nouns: &[Range<usize>]) -> Option<usize> {
        requests::wanted(words, nouns)
    }

    fn asked_for(&self, words: Words<'_>, verb: usize, object: Range<usize>) -> Option<Asked> {
        requests::asked_for(words, verb, object)
    }

    fn ban_item(&self, words: Words<'_>, ban: &Ban) -> String {
        bans::ban_item(words, ban)
    }

    fn command_like(&self, words: Words<'_>, verb: Range<usize>, command: &str) -> String {
        commands::command_like(words, verb, command)
    }

    fn format_hint(&self, _: Words<'_>, _: usize, form: AnswerForm) -> String {
        requests::hint(form)
    }

    fn modifier_slot(&self, words: Words<'_>, noun: usize, modifier: Modifier) -> Option<Slot> {
        modifiers::slot(words, noun, modifier)
    }

    fn modifier(&self, value: &str, modifier: Modifier) -> Option<String> {
        modifiers::worded(value, modifier)
    }

    fn article_for(&self, key: &str, words: &str) -> Option<&'static str> {
        matches!(key, "a" | "an").then(|| forms::indefinite_article(words.split(' ').next().unwrap_or(words)))
    }
}
