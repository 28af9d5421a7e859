//! Words that refer to something, and whether the prompt itself says to what.

use super::{Class, Document, Language, Sentence, Table, en, tr};
use crate::text::{Protection, TokenKind};

/// After this many more words, the prompt most likely holds what "this" points to.
const WORDS_OF_A_TEXT: usize = 30;

/// In a longer prompt, "something" is part of a description and not the thing asked for.
const LONGEST_VAGUE_PROMPT: usize = 25;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReferenceKind {
    Pronoun,
    Vague,
}

pub(crate) struct Reference<'d> {
    pub(crate) sentence: Sentence<'d>,
    pub(crate) tokens: std::ops::Range<usize>,
    pub(crate) kind: ReferenceKind,
    /// Nothing in the prompt says what it stands for.
    pub(crate) is_unresolved: bool,
}

impl Sentence<'_> {
    /// The role that `references.tsv` gives the word at a position, or "".
    pub(super) fn reference_role(self, at: usize) -> &'static str {
        self.language().and_then(|language| language.value(self.key(at), Table::References)).unwrap_or_default()
    }

    pub(super) fn is_standalone_pronoun(self, at: usize) -> bool {
        kind_of(self, at, self.reference_role(at)) == Some(ReferenceKind::Pronoun)
    }

    /// Whether the token could be what a later pronoun stands for.
    fn names_a_thing(self, at: usize) -> bool {
        if self.protection(at).is_some() {
            return true;
        }
        let is_content = self.is_word(at) && !self.is(at, Class::FUNCTION | Class::CONNECTIVE | Class::ADVERB);
        is_content && if self.is_inflected() { tr::names_a_thing(self, at) } else { en::names_a_thing(self, at) }
    }

    /// The word in lower case, without a contracted verb: "that" for "That's".
    pub(crate) fn plain_words(self, tokens: std::ops::Range<usize>) -> String {
        let plain = |at: usize| match self.is_inflected() {
            true => self.inflection(at).spelling,
            false => self.key(at).split('\'').next().unwrap_or_default().to_owned(),
        };
        tokens.map(plain).collect::<Vec<_>>().join(" ")
    }
}

impl Document<'_> {
    /// "/compact keep it short" speaks to a program. "/etc/hosts is wrong" does not.
    pub(crate) fn is_slash_command(&self) -> bool {
        let name = self.text.trim_start().strip_prefix('/').and_then(|rest| rest.split_whitespace().next());
        name.is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | ':')))
    }

    /// Every pronoun and vague word of the prompt's prose, in order.
    pub(crate) fn references(&self) -> Vec<Reference<'_>> {
        let mut found = Vec::new();
        if self.is_slash_command() {
            return found;
        }
        let words = |sentence: Sentence<'_>| (0..sentence.len()).filter(|&at| sentence.is_word(at)).count();
        let all_words: usize = self.sentences().map(words).sum();
        let last_pasted =
            self.sentences().rev().find(|&sentence| holds_pasted_text(sentence)).map(|sentence| sentence.index);
        let (mut words_left, mut named) = (all_words, Named::default());
        for sentence in self.sentences() {
            words_left -= words(sentence);
            let text_follows = last_pasted.is_some_and(|index| index >= sentence.index)
                || words_left >= WORDS_OF_A_TEXT
                || (sentence.end_mark() == ":" && sentence.next().is_some());
            let mut idiom_end = 0;
            let mut before_clause = named;
            for at in 0..sentence.len() {
                let phrase = sentence.phrase(at, Table::References).filter(|_| sentence.is_prose());
                idiom_end = idiom_end.max(phrase.filter(|phrase| phrase.value == "idiom").map_or(0, |idiom| idiom.end));
                let (role, end) = phrase
                    .filter(|phrase| phrase.value != "idiom")
                    .map_or_else(|| (sentence.reference_role(at), at + 1), |phrase| (phrase.value, phrase.end));
                if let Some(kind) = phrase.and_then(|_| kind_of(sentence, at, role)) {
                    let is_resolved = match kind {
                        _ if at < idiom_end => true,
                        ReferenceKind::Pronoun => {
                            if modifies_object(sentence, at) { before_clause } else { named }.fits(sentence, at)
                                || (text_follows && can_point_ahead(sentence, at))
                                || needs_no_referent(sentence, at)
                        }
                        ReferenceKind::Vague => {
                            all_words > LONGEST_VAGUE_PROMPT
                                || text_follows
                                || is_narrowed(sentence, at, role, named.things > 0)
                        }
                    };
                    found.push(Reference { sentence, tokens: at..end, kind, is_unresolved: !is_resolved });
                }
                named.note(sentence, at);
                if !sentence.is_word(at) || sentence.is(at, Class::CONJUNCTION | Class::SUBORDINATOR | Class::AUXILIARY)
                {
                    before_clause = named;
                }
            }
        }
        found
    }
}

/// In "write docs for that", the docs cannot be what they are for.
fn modifies_object(sentence: Sentence<'_>, pronoun: usize) -> bool {
    /// The verb, a determiner and two more words.
    const REACH: usize = 4;
    let preposition = pronoun.wrapping_sub(1);
    let is_plain_object = |verb: usize| {
        verb < preposition
            && preposition <= verb + REACH
            && (verb + 1..preposition).all(|at| !sentence.is(at, Class::FUNCTION) || at == verb + 1)
    };
    sentence.is(preposition, Class::PREPOSITION)
        && !sentence.is_inflected()
        && (sentence.reference_role(pronoun) == "demonstrative" || matches!(sentence.key(preposition), "for" | "about"))
        && sentence.command_verb().is_some_and(is_plain_object)
}

/// The things that the prompt has named so far.
#[derive(Default, Clone, Copy)]
struct Named {
    things: usize,
    has_plural: bool,
}

impl Named {
    fn note(&mut self, sentence: Sentence<'_>, at: usize) {
        let is_settled = self.things > 1;
        if !is_settled && sentence.names_a_thing(at) {
            self.things += 1;
            self.has_plural |= !sentence.is_word(at)
                || sentence.is_inflected()
                || sentence.key(at).ends_with('s')
                || matches!(sentence.key(at), "data" | "people" | "children" | "user" | "team");
        }
    }

    /// "Them" needs a plural, or two things.
    fn fits(&self, sentence: Sentence<'_>, pronoun: usize) -> bool {
        let is_plural = matches!(sentence.key(pronoun), "them" | "they" | "they're" | "these" | "those");
        self.things > usize::from(is_plural && !self.has_plural)
    }
}

fn holds_pasted_text(sentence: Sentence<'_>) -> bool {
    let is_pasted = |at: usize| match sentence.protection(at) {
        Some(Protection::Path | Protection::Identifier) | None => false,
        // "Put it in `main`" names a place, not the thing.
        Some(_) => {
            !sentence.is(at.wrapping_sub(1), Class::PREPOSITION | Class::ARTICLE)
                && !sentence.is(at + 1, Class::PREPOSITION)
        }
    };
    (0..sentence.len()).any(is_pasted)
}

fn kind_of(sentence: Sentence<'_>, at: usize, role: &str) -> Option<ReferenceKind> {
    let stands_alone = || {
        if sentence.is_inflected() {
            tr::stands_alone(sentence, at, role)
        } else {
            en::stands_alone(sentence, at, role)
        }
    };
    match role {
        "pronoun" | "demonstrative" => stands_alone().then_some(ReferenceKind::Pronoun),
        "vague" | "other" => Some(ReferenceKind::Vague),
        _ => None,
    }
}

/// "That" and "onu" only ever point back.
fn can_point_ahead(sentence: Sentence<'_>, at: usize) -> bool {
    let key = sentence.key(at);
    sentence.end_mark() == ":" || !(key.starts_with("that") || (sentence.is_inflected() && key.starts_with('o')))
}

/// A dummy "it", "this is my plan", or thanks for the last answer.
fn needs_no_referent(sentence: Sentence<'_>, at: usize) -> bool {
    let is_link =
        |&next: &usize| sentence.is(next, Class::COPULA) || sentence.is_padding(next) || sentence.key(next) == "sounds";
    let predicate = (at + 1..at + 5).find(|next| !is_link(next)).unwrap_or(at);
    let is_subject = !sentence.is_word(at.wrapping_sub(1)) || sentence.reference_role(at - 1) == "chatter";
    let praises = is_subject
        && sentence.reference_role(predicate) == "praise"
        && sentence.kind(predicate + 1).is_none_or(|kind| kind == TokenKind::Punctuation)
        && !sentence.is_question();
    praises || (sentence.language() == Some(Language::English) && en::is_self_explaining(sentence, at))
}

fn is_narrowed(sentence: Sentence<'_>, at: usize, role: &str, has_antecedent: bool) -> bool {
    let is_named_later = (at + 1..at + 4).any(|later| sentence.protection(later).is_some());
    match (role, sentence.is_inflected()) {
        ("other", true) => has_antecedent,
        ("other", false) => {
            sentence.key(at.wrapping_sub(1)) != "the" || is_named_later || has_antecedent && sentence.index > 0
        }
        (_, true) => has_antecedent || sentence.is_question(),
        (_, false) => en::is_narrowed(sentence, at),
    }
}

/// A prompt that is one command with no object.
pub(crate) struct BareCommand<'d> {
    pub(crate) sentence: Sentence<'d>,
    pub(crate) verb: usize,
    /// It says how the thing should be, as "make better" does.
    pub(crate) has_adjective: bool,
}

impl Document<'_> {
    pub(crate) fn bare_command(&self) -> Option<BareCommand<'_>> {
        const MOST_TOKENS: usize = 10;
        let sentence =
            self.sentence(0).filter(|only| only.next().is_none() && only.is_prose() && only.len() <= MOST_TOKENS)?;
        let verb = sentence.command_verb().filter(|_| sentence.end_mark() != ":")?;
        let is_sufficient =
            |at: usize| sentence.phrase(at, Table::References).is_some_and(|phrase| phrase.value == "sufficient");
        let mut has_adjective = false;
        for at in (0..sentence.body_len()).filter(|&at| at != verb && !sentence.is_padding(at)) {
            match sentence.reference_role(at) {
                "quality" | "praise" | "particle" if (at > verb) != sentence.is_inflected() => has_adjective = true,
                "chatter" | "praise" => {}
                _ if matches!(sentence.key(at), "/" | ",")
                    || sentence.is(at, Class::CONJUNCTION | Class::CONNECTIVE) => {}
                _ => return None,
            }
        }
        let is_whole = (is_sufficient(verb) || is_sufficient(verb.wrapping_sub(1)))
            && (!has_adjective || sentence.reference_role(verb + 1) == "particle");
        (!is_whole).then_some(BareCommand { sentence, verb, has_adjective })
    }
}
