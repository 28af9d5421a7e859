//! Words that refer to something, and whether the prompt itself says to what.

use super::{Clause, Document, Sentence};
use crate::lang::{Class, Referring, Sign};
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
    pub(crate) fn is_standalone_pronoun(self, at: usize) -> bool {
        kind_of(self, at, self.referring(at)) == Some(ReferenceKind::Pronoun)
    }

    /// Whether the token could be what a later pronoun stands for.
    fn names_a_thing(self, at: usize) -> bool {
        if self.protection(at).is_some() {
            return true;
        }
        let is_content = self.is_word(at) && !self.is(at, Class::FUNCTION | Class::CONNECTIVE | Class::ADVERB);
        is_content && self.grammar().names_a_thing(*self, at)
    }

    /// The word in lower case, without a contracted verb: "that" for "That's".
    pub(crate) fn plain_words(self, tokens: std::ops::Range<usize>) -> String {
        let plain = |at: usize| self.word(at).spelling.split('\'').next().unwrap_or_default().to_owned();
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
                let phrase = sentence.role::<Referring>(at).filter(|_| sentence.is_prose());
                idiom_end = idiom_end
                    .max(phrase.filter(|phrase| phrase.value == Referring::Idiom).map_or(0, |idiom| idiom.end));
                let (role, end) = phrase
                    .filter(|phrase| phrase.value != Referring::Idiom)
                    .map_or_else(|| (sentence.referring(at), at + 1), |phrase| (Some(phrase.value), phrase.end));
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
                                || role.is_some_and(|role| {
                                    sentence.grammar().is_narrowed(*sentence, at, role, named.things > 0)
                                })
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
    let preposition = pronoun.wrapping_sub(1);
    let follows_object =
        |(_, clause): (usize, &Clause)| !clause.object().is_empty() && clause.object().end == preposition;
    sentence.is(preposition, Class::PREPOSITION)
        && (sentence.referring(pronoun) == Some(Referring::Demonstrative) || sentence.signals(preposition, Sign::Topic))
        && sentence.commands().any(follows_object)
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
            self.has_plural |= !sentence.is_word(at) || sentence.grammar().may_be_plural(*sentence, at);
        }
    }

    /// "Them" needs a plural, or two things.
    fn fits(&self, sentence: Sentence<'_>, pronoun: usize) -> bool {
        let is_plural = sentence.signals(pronoun, Sign::Plural);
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

fn kind_of(sentence: Sentence<'_>, at: usize, role: Option<Referring>) -> Option<ReferenceKind> {
    match role? {
        role @ (Referring::Pronoun | Referring::Demonstrative) => {
            sentence.grammar().stands_alone(*sentence, at, role).then_some(ReferenceKind::Pronoun)
        }
        Referring::Vague | Referring::Other => Some(ReferenceKind::Vague),
        _ => None,
    }
}

fn can_point_ahead(sentence: Sentence<'_>, at: usize) -> bool {
    sentence.end_mark() == ":" || !sentence.signals(at, Sign::PointsBack)
}

/// A dummy "it", "this is my plan", or thanks for the last answer.
fn needs_no_referent(sentence: Sentence<'_>, at: usize) -> bool {
    let is_link = |&next: &usize| {
        sentence.is(next, Class::COPULA) || sentence.is_courtesy(next) || sentence.signals(next, Sign::Linking)
    };
    let predicate = (at + 1..at + 5).find(|next| !is_link(next)).unwrap_or(at);
    let is_subject = !sentence.is_word(at.wrapping_sub(1)) || sentence.referring(at - 1) == Some(Referring::Chatter);
    let praises = is_subject
        && sentence.referring(predicate) == Some(Referring::Praise)
        && sentence.kind(predicate + 1).is_none_or(|kind| kind == TokenKind::Punctuation)
        && !sentence.is_question();
    praises || sentence.grammar().is_self_explaining(*sentence, at)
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
        let is_sufficient = |at: usize| sentence.plays(at, Referring::Sufficient);
        let mut has_adjective = false;
        for at in (0..sentence.body_len()).filter(|&at| at != verb && !sentence.is_courtesy(at)) {
            let is_governed = || sentence.grammar().governed(*sentence, verb..verb + 1, MOST_TOKENS).contains(&at);
            match sentence.referring(at) {
                Some(Referring::Quality | Referring::Praise | Referring::Particle) if is_governed() => {
                    has_adjective = true
                }
                Some(Referring::Chatter | Referring::Praise) => {}
                _ if matches!(sentence.key(at), "/" | ",")
                    || sentence.is(at, Class::CONJUNCTION | Class::CONNECTIVE) => {}
                _ => return None,
            }
        }
        let is_whole = (is_sufficient(verb) || is_sufficient(verb.wrapping_sub(1)))
            && (!has_adjective || sentence.referring(verb + 1) == Some(Referring::Particle));
        (!is_whole).then_some(BareCommand { sentence, verb, has_adjective })
    }
}
