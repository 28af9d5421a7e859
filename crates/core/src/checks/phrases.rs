//! Splits a sentence's terms into phrases, and tells which of them speak of the whole answer.

use super::terms::{Count, Kind, Term};
use crate::analysis::Sentence;
use crate::lang::{Class, Feature, Sign};

/// The terms between two joints.
#[derive(Debug, Clone, Copy)]
pub(super) struct Phrase<'t, 'd> {
    pub(super) terms: &'t [Term<'d>],
    /// By its own words, or by those of the verb that it shares.
    pub(super) is_banned: bool,
    /// A phrase beside it names a subject that it may share.
    pub(super) is_borrowed: bool,
    /// It is set in the words of a task, so its subject is the task's result.
    pub(super) is_in_task: bool,
}

/// The features that any demand may hold without changing its subject.
const PLAIN: [Feature; 9] = [
    Feature::Hence,
    Feature::Manner,
    Feature::Whole,
    Feature::It,
    Feature::Have,
    Feature::Contain,
    Feature::Medium,
    Feature::All,
    Feature::Markdown,
];

impl<'t, 'd> Phrase<'t, 'd> {
    pub(super) fn holds(&self, kind: Kind<'_>) -> bool {
        self.terms.iter().any(|term| term.kind == kind)
    }

    pub(super) fn has(&self, feature: Feature) -> bool {
        self.holds(Kind::Is(feature))
    }

    pub(super) fn has_any(&self, features: &[Feature]) -> bool {
        features.iter().any(|&feature| self.has(feature))
    }

    pub(super) fn names_answer(&self) -> bool {
        self.is_in_task || self.has(Feature::Whole) || self.holds(Kind::Product)
    }

    /// Whether it speaks of nothing but the answer and these features.
    pub(super) fn is_only_of(&self, features: &[Feature]) -> bool {
        !self.is_borrowed
            && self.terms.iter().all(|term| match term.kind {
                // "Answer the user's question in French" narrows nothing.
                Kind::Is(Feature::Request) if self.has(Feature::Whole) && !self.is_banned => true,
                Kind::Is(feature) => PLAIN.contains(&feature) || features.contains(&feature),
                Kind::Content | Kind::Doubt | Kind::Ordinal(_) | Kind::Sequence => false,
                _ => true,
            })
    }

    pub(super) fn quotes(&self) -> impl Iterator<Item = &'d str> + use<'t, 'd> {
        self.terms.iter().filter_map(|term| match term.kind {
            Kind::Quote(words) | Kind::Code(words) => Some(words),
            _ => None,
        })
    }

    /// Each count, with the term that it counts.
    pub(super) fn counts(&self) -> impl Iterator<Item = (Count, Option<Kind<'d>>)> + use<'t, 'd> {
        let terms = self.terms;
        terms.iter().enumerate().filter_map(move |(at, term)| match term.kind {
            Kind::Count(count) => Some((
                count,
                terms[at + 1..].iter().map(|next| next.kind).find(|&kind| kind != Kind::Is(Feature::Manner)),
            )),
            _ => None,
        })
    }

    fn has_verb(&self, sentence: Sentence<'_>) -> bool {
        self.terms.iter().any(|term| match term.kind {
            Kind::Must | Kind::Is(Feature::Have | Feature::Contain | Feature::Begin | Feature::End | Feature::Wrap) => {
                true
            }
            _ => is_verb(sentence, term),
        })
    }

    fn has_own_subject(&self) -> bool {
        self.holds(Kind::Content) || self.has_any(&[Feature::Part, Feature::Title, Feature::Heading, Feature::Artifact])
    }
}

fn is_verb(sentence: Sentence<'_>, term: &Term<'_>) -> bool {
    sentence.clauses().iter().any(|clause| clause.verb() == Some(term.at))
}

/// Every phrase, without the examples and reasons that trail them.
pub(super) fn split<'t, 'd>(sentence: Sentence<'d>, terms: &'t [Term<'d>], is_under_ban: bool) -> Vec<Phrase<'t, 'd>> {
    let is_ban = terms.iter().any(|term| term.kind == Kind::Ban) || is_under_ban;
    let has_quotes = terms.iter().any(|term| matches!(term.kind, Kind::Quote(_) | Kind::Code(_)));
    let is_joint = |term: &Term<'_>| term.kind == Kind::Joint || (term.kind == Kind::Or && is_ban && !has_quotes);
    let mut phrases: Vec<Phrase<'_, '_>> = Vec::new();
    let mut is_aside = false;
    for run in terms.split_inclusive(is_joint) {
        let (terms, joint) =
            run.split_last().filter(|(last, _)| is_joint(last)).map_or((run, None), |(last, rest)| (rest, Some(last)));
        let opens_aside = |term: &Term<'_>| match term.kind {
            Kind::Is(Feature::Separate) => Some(term.at) != sentence.command_verb(),
            kind => kind == Kind::Is(Feature::Aside),
        };
        let aside = terms.iter().position(opens_aside);
        let own = &terms[..aside.unwrap_or(terms.len())];
        // The "each" of "3 paragraphs each separated by…" belongs to what follows.
        let own = own
            .split_last()
            .filter(|(last, _)| aside.is_some() && last.kind == Kind::Is(Feature::Part))
            .map_or(own, |(_, rest)| rest);
        if !is_aside && !own.is_empty() {
            let is_banned = is_under_ban || own.iter().filter(|term| term.kind == Kind::Ban).count() % 2 == 1;
            phrases.push(Phrase { terms: own, is_banned, is_borrowed: false, is_in_task: false });
        }
        is_aside =
            (is_aside || aside.is_some()) && joint.is_none_or(|joint| !sentence.is(joint.at, Class::CONJUNCTION));
    }
    share_verbs(sentence, &mut phrases);
    phrases
}

/// A phrase without a verb shares the ban and the subject of its neighbour: "Do not use tables, emoji or links".
fn share_verbs(sentence: Sentence<'_>, phrases: &mut [Phrase<'_, '_>]) {
    let comes_last = sentence.grammar().verb_comes_last();
    let is_head =
        |phrase: &Phrase<'_, '_>| phrase.has_verb(sentence) || phrase.holds(Kind::Ban) || phrase.has(Feature::Hence);
    let opens_with_setting = phrases.len() > 1
        && phrases[0].has_own_subject()
        && !is_head(&phrases[0])
        && (!comes_last || phrases[0].holds(Kind::Link))
        && !phrases[1].has(Feature::Hence)
        && (sentence.is(0, Class::PREPOSITION)
            || !(0..phrases[1].terms[0].at).any(|at| sentence.is(at, Class::COPULA)));
    let mut subject_goes_on = false;
    for chain in phrases.chunk_by_mut(|one, next| !is_head(if comes_last { one } else { next })) {
        let head = chain[if comes_last { chain.len() - 1 } else { 0 }];
        let has_own_verb = head.terms.iter().any(|term| term.kind == Kind::Content && is_verb(sentence, term));
        // "Slang" is one more banned thing, and "in titles" is where the ban holds.
        let narrows = |phrase: &Phrase<'_, '_>| {
            let is_item = |term: &Term<'_>| {
                matches!(term.kind, Kind::Content | Kind::Ban | Kind::Must | Kind::Is(Feature::Have | Feature::Contain))
            };
            // "Three sections, each with a title" leaves the three as they are.
            let mut words = phrase.terms.iter().skip_while(|term| term.kind == Kind::Is(Feature::Medium));
            let goes_into_detail = words.next().is_some_and(|term| sentence.signals(term.at, Sign::Distributive))
                && words.next().is_some();
            phrase.has_own_subject() && !goes_into_detail && (!head.is_banned || !phrase.terms.iter().all(is_item))
        };
        let is_choice = !head.is_banned
            && chain.len() > 1
            && chain.iter().any(|phrase| phrase.holds(Kind::Or) && phrase.quotes().next().is_none());
        let narrowing = chain.iter().filter(|phrase| narrows(phrase)).count();
        for phrase in chain.iter_mut() {
            let is_narrowed = has_own_verb || is_choice || narrowing > usize::from(narrows(phrase));
            let stands_alone = phrase.counts().next().is_some() || phrase.terms[0].kind == Kind::Is(Feature::Medium);
            phrase.is_banned |= head.is_banned && !stands_alone && !phrase.holds(Kind::Only);
            let is_shared =
                is_narrowed || (subject_goes_on && !phrase.has(Feature::Whole) && !phrase.holds(Kind::Product));
            phrase.is_borrowed = opens_with_setting || is_shared;
        }
        // After "The title must be short", the next verb has that subject too.
        let is_of_answer = head.names_answer() && (comes_last || head.terms[0].kind != Kind::Content);
        subject_goes_on |= head.has_own_subject() && !head.is_banned && !is_of_answer;
    }
}

/// The runs within a task's own words that give the form of its result: "a 300-word essay on tea with no commas".
pub(super) fn in_task<'t, 'd>(sentence: Sentence<'d>, terms: &'t [Term<'d>]) -> Vec<Phrase<'t, 'd>> {
    let Some((verb, clause)) = sentence.commands().next() else { return Vec::new() };
    let grammar = sentence.grammar();
    let is_break = |term: &Term<'_>| {
        matches!(term.kind, Kind::Content | Kind::Product | Kind::Link | Kind::Joint | Kind::Doubt | Kind::Sequence)
            || matches!(term.kind, Kind::Is(Feature::Aside | Feature::Separate | Feature::Request))
            || term.at == verb
    };
    let is_opener = |term: &Term<'_>| matches!(term.kind, Kind::Ban | Kind::Is(Feature::Medium | Feature::Contain));
    let mut phrases: Vec<Phrase<'_, '_>> = Vec::new();
    let (mut start, mut was_attached) = (0, false);
    while start < terms.len() {
        let end = (start..terms.len()).find(|&at| is_break(&terms[at])).unwrap_or(terms.len());
        let (run, before, after) = (&terms[start..end], start.checked_sub(1).map(|at| terms[at].kind), terms.get(end));
        start = end + 1;
        let (Some(first), Some(last)) = (run.first(), run.last()) else {
            was_attached &= after.is_some_and(|term| term.kind == Kind::Joint);
            continue;
        };
        let measures_object = matches!(first.kind, Kind::Count(_))
            && run.len() == 2
            && first.at > verb
            && first.at <= clause.object().end.max(verb + 3);
        let is_described = after.is_some_and(|next| {
            matches!(next.kind, Kind::Content | Kind::Product) && !sentence.is(next.at - 1, Class::FUNCTION)
        });
        let attached = if grammar.verb_comes_last() {
            let is_marked = is_opener(last)
                || run.iter().any(|term| grammar.ends_as_measure(sentence.key(term.at)))
                || matches!(last.kind, Kind::Language(_));
            is_marked.then_some(run)
        } else if measures_object {
            Some(run).filter(|_| !is_described || !grammar.may_be_plural(*sentence, last.at))
        } else if is_described {
            None
        } else if before == Some(Kind::Joint) && (was_attached || sentence.plays(first.at, Feature::Without))
            || sentence.is(first.at.wrapping_sub(1), Class::COPULA)
            || sentence.key(first.at - 1.min(first.at)).contains('\'')
        {
            Some(run)
        } else {
            run.iter().position(is_opener).filter(|&at| at <= 1).map(|at| &run[at..])
        };
        let attached = attached.map(|run| {
            run.split_last()
                .filter(|(last, _)| {
                    last.kind == Kind::Is(Feature::Part)
                        && after.is_some_and(|next| next.kind == Kind::Is(Feature::Separate))
                })
                .map_or(run, |(_, rest)| rest)
        });
        was_attached = attached.is_some();
        phrases.extend(attached.map(|terms| Phrase {
            terms,
            is_banned: terms.iter().any(|term| term.kind == Kind::Ban),
            is_borrowed: false,
            is_in_task: true,
        }));
    }
    phrases
}
