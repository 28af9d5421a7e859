//! The terms of one prompt's loose clauses, each seen against the other prompt.

use std::borrow::Cow;
use std::ops::{Deref, Range};

use rustc_hash::{FxHashMap, FxHashSet};

use super::align::Loose;
use super::compare::Reading;
use super::cues::{self, Cue};
use super::hash;
use super::terms::{Role, Sense, Term};
use crate::analysis::Sentence;
use crate::lang::{Class, Marker, Referring, Relation};
use crate::text::{Span, excerpt};

/// How many terms a word may have moved and still be the same word.
const NEAR: usize = 150;
/// These two keep the work linear in text that repeats itself or never ends a sentence.
const MOST_TWINS: usize = 16;
const LONGEST_REACH: usize = 24;

pub(super) struct Word<'r> {
    term: &'r Term,
    pub(super) cues: Cue,
    /// Other roots that it can be known by, or else its own again.
    parts: [u32; 2],
    /// Its expected place in the other pool.
    pub(super) centre: usize,
    /// The same for all loose words between two clauses that both prompts have.
    gap: u32,
    /// The nearest roots on either side that the other prompt has too, or else its gap.
    pub(super) anchors: [u32; 2],
}

impl Deref for Word<'_> {
    type Target = Term;

    fn deref(&self) -> &Term {
        self.term
    }
}

impl Word<'_> {
    pub(super) fn has(&self, cues: Cue) -> bool {
        self.cues.intersects(cues)
    }

    /// Whether it says what the clause is about.
    pub(super) fn informs(&self) -> bool {
        self.role.is_topic() && !self.has(Cue::FRAMES | Cue::BANS) && self.sense != Sense::NumberWord(1)
    }

    pub(super) fn is_negative(&self) -> bool {
        self.has(Cue::BANS | Cue::REFUSES) && !self.has(Cue::FRAMES)
    }
}

pub(super) struct Pool<'r> {
    pub(super) reading: Reading<'r>,
    pub(super) words: Vec<Word<'r>>,
    /// The words of each loose clause.
    pub(super) clauses: Vec<Range<usize>>,
    holders: FxHashMap<u32, Vec<usize>>,
    /// The roots of the whole prompt.
    pub(super) stems: FxHashSet<u32>,
    gaps: FxHashSet<u32>,
    /// How many gone topics stand beside each anchor.
    pub(super) gone_beside: FxHashMap<u32, usize>,
}

impl<'r> Pool<'r> {
    pub(super) fn new(reading @ (document, contract): Reading<'r>, loose: &[Loose]) -> Self {
        let (mut words, mut clauses) = (Vec::new(), Vec::new());
        for loose in loose {
            let (clause, start) = (&contract.clauses[loose.clause], words.len());
            let mut last = None;
            for term in contract.terms_of(clause) {
                let sentence = document.sentence_at(clause.span().start.max(term.span().start));
                let (mut cues, index) = sentence.map(|sentence| cues::read(sentence, term)).unwrap_or_default();
                let place = (sentence.map(|sentence| sentence.index), index);
                cues.set(Cue::OPENS, last.replace(place) != Some(place));
                let parts = sentence.and_then(|sentence| parts(sentence, term)).unwrap_or([term.stem; 2]);
                words.push(Word { term, cues, parts, centre: 0, gap: hash(loose.gap) as u32, anchors: [0; 2] });
            }
            clauses.push(start..words.len());
        }
        let mut holders: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        for (at, word) in words.iter().enumerate() {
            holders.entry(word.stem).or_default().push(at);
            for part in word.parts.into_iter().filter(|&part| part != word.stem) {
                holders.entry(part).or_default().push(at);
            }
        }
        let stems = contract.terms.iter().map(|term| term.stem).collect();
        let gaps = words.iter().map(|word| word.gap).collect();
        let mut pool = Self { reading, words, clauses, holders, stems, gaps, gone_beside: FxHashMap::default() };
        let negatives = (0..pool.words.len()).filter(|&at| pool.words[at].is_negative());
        for at in negatives.flat_map(|at| pool.negated_by(at)).collect::<Vec<_>>() {
            pool.words[at].cues |= Cue::NEGATED;
        }
        pool
    }

    /// Finds out which words each pool has to itself. Their centres must be set.
    pub(super) fn face(&mut self, other: &mut Self) {
        self.mark(Cue::ABSENT, |own, at| other.twins(&own.words[at]).next().is_none());
        other.mark(Cue::ABSENT, |own, at| self.twins(&own.words[at]).next().is_none());
        self.mark(Cue::GONE, |own, at| own.words[at].has(Cue::ABSENT) && own.synonym(at, other).is_none());
        other.mark(Cue::GONE, |own, at| own.words[at].has(Cue::ABSENT) && own.synonym(at, self).is_none());
        self.anchor();
        other.anchor();
    }

    fn mark(&mut self, cue: Cue, holds: impl Fn(&Self, usize) -> bool) {
        for at in 0..self.words.len() {
            let holds = holds(self, at);
            self.words[at].cues.set(cue, holds);
        }
    }

    fn anchor(&mut self) {
        let len = self.words.len();
        for side in [0, 1] {
            let (mut gap, mut anchor) = (None, 0);
            for step in 0..len {
                let word = &mut self.words[if side == 0 { step } else { len - 1 - step }];
                if gap.replace(word.gap) != Some(word.gap) {
                    anchor = word.gap.wrapping_add(side as u32);
                }
                word.anchors[side] = anchor;
                if word.informs() && word.has(Cue::GONE) {
                    *self.gone_beside.entry(anchor).or_default() += 1;
                } else if word.informs() && !word.has(Cue::ABSENT) {
                    anchor = word.stem;
                }
            }
        }
    }

    fn near(&self, stem: u32, centre: usize) -> impl Iterator<Item = usize> {
        let holders = self.holders.get(&stem).map_or(&[][..], Vec::as_slice);
        let middle = holders.partition_point(|&holder| holder < centre);
        let nearest = holders.iter().skip(middle.saturating_sub(MOST_TWINS / 2)).take(MOST_TWINS);
        nearest.copied().filter(move |holder| holder.abs_diff(centre) <= NEAR)
    }

    /// The places near its centre that hold the root of a word of the other pool.
    pub(super) fn twins(&self, word: &Word<'_>) -> impl Iterator<Item = usize> {
        let (stem, centre) = (word.stem, word.centre);
        let parts = word.parts.into_iter().filter(move |&part| part != stem);
        [stem].into_iter().chain(parts).flat_map(move |stem| self.near(stem, centre))
    }

    /// A new word of the other pool that can stand for this one.
    pub(super) fn synonym(&self, at: usize, other: &Self) -> Option<usize> {
        let word = Some(&self.words[at]).filter(|word| word.role == Role::Content)?;
        let grammar = self.token(at)?.0.grammar();
        let stems = grammar.related(&self.lemma(at), Relation::Kin).into_iter().map(|kin| hash(grammar.stem(kin)));
        stems.flat_map(|stem| other.near(stem as u32, word.centre)).find(|&twin| other.words[twin].has(Cue::ABSENT))
    }

    pub(super) fn token(&self, at: usize) -> Option<(Sentence<'r>, usize)> {
        let start = self.words[at].span().start;
        self.reading.0.sentence_at(start).map(|sentence| (sentence, sentence.position_of(start)))
    }

    pub(super) fn lemma(&self, at: usize) -> Cow<'r, str> {
        self.token(at).map(|(sentence, at)| sentence.word(at).lemma).unwrap_or_default()
    }

    pub(super) fn text(&self, at: usize) -> &'r str {
        &self.reading.0.text[self.words[at].span()]
    }

    /// The bytes from one word to another. An ending's term comes before that of its word, and spans it too.
    pub(super) fn span(&self, places: Range<usize>) -> Span {
        let (first, last) = (self.words[places.start].span(), self.words[places.end - 1].span());
        first.start.min(last.start)..first.end.max(last.end)
    }

    pub(super) fn excerpt(&self, places: Range<usize>) -> String {
        excerpt(&self.reading.0.text[self.span(places)])
    }

    /// The words of the clause around a place, as far as a negation could reach.
    pub(super) fn clause_around(&self, at: usize) -> Range<usize> {
        let opens = |&place: &usize| self.words[place].has(Cue::OPENS);
        let (least, most) = (at.saturating_sub(LONGEST_REACH), self.words.len().min(at + LONGEST_REACH));
        (least..=at).rev().find(opens).unwrap_or(least)..(at + 1..most).find(opens).unwrap_or(most)
    }

    /// The words that a marker governs. A ban goes on through the commas of a list, and nothing else does.
    pub(super) fn reach(&self, at: usize) -> Range<usize> {
        let (word, clause) = (&self.words[at], self.clause_around(at));
        let is_in_condition = || {
            let start = (clause.start..=at).rev().find(|&place| self.words[place].follows_comma());
            (start.unwrap_or(clause.start)..at).any(|place| self.words[place].role == Role::Condition)
        };
        let takes_list = word.is_negative() && !is_in_condition();
        let starts_part = |place: usize| {
            let other = &self.words[place];
            let ends_list = !takes_list || other.has(Cue::VERB | Cue::PERSON | Cue::BANS);
            other.has(Cue::BREAKS) || (other.follows_comma() && ends_list) || other.is(Marker::Then)
        };
        let is_condition = |place: usize| self.words[place].role == Role::Condition && word.role != Role::Condition;
        if !word.has(Cue::LOOKS_BACK) {
            let bans_anew =
                |place: usize| word.has(Cue::BANS) && place > at + 1 && self.words[place].role == Role::Negation;
            let end = (at + 1..clause.end).find(|&place| starts_part(place) || is_condition(place) || bans_anew(place));
            return at + 1..end.unwrap_or(clause.end);
        }
        let is_same_word = |&place: &usize| self.words[place].span() == word.span();
        let first = (clause.start..at).rev().take_while(is_same_word).last().unwrap_or(at);
        let follows_condition = |place: usize| place < first && place > 1 && is_condition(place - 2);
        let start = (clause.start..=first).rev().find(|&place| starts_part(place) || follows_condition(place));
        start.unwrap_or(clause.start)..(at..clause.end).take_while(is_same_word).last().unwrap_or(at) + 1
    }

    /// In "alcohol is never paid for" and "tables are banned", the subject is denied too.
    pub(super) fn negated_by(&self, at: usize) -> Range<usize> {
        let (reach, clause) = (self.reach(at), self.clause_around(at));
        let is_plain = |&place: &usize| {
            let word = &self.words[place];
            !word.has(Cue::VERB | Cue::BREAKS | Cue::BANS)
                && word.role != Role::Condition
                && !self.words[place + 1].follows_comma()
        };
        let subject = (clause.start..at).rev().take_while(is_plain).last().unwrap_or(at);
        let follows_verb = subject > clause.start && self.words[subject - 1].has(Cue::VERB | Cue::BANS);
        let commands = reach.clone().take(2).any(|place| self.words[place].has(Cue::VERB));
        // "Files that you have not read" and "unread files" deny something of the files.
        let start = if follows_verb || commands { at } else { subject };
        start.min(reach.start)..reach.end
    }

    /// Whether the other prompt has no loose clause in the gap that this word stands in.
    pub(super) fn is_lone_edit(&self, at: usize, other: &Self) -> bool {
        !other.gaps.contains(&self.words[at].gap)
    }

    pub(super) fn topics(&self, places: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        places.filter(|&at| self.words[at].informs())
    }
}

/// The ends of "parent-signed", the "worn" of "unworn", and the "backup" of "back up".
fn parts(sentence: Sentence<'_>, term: &Term) -> Option<[u32; 2]> {
    let at = Some(sentence.position_of(term.span().start)).filter(|_| term.role.is_topic())?;
    let (key, grammar) = (sentence.key(at), sentence.grammar());
    let root = |part: &str| hash(grammar.stem(part)) as u32;
    if let Some(((first, _), (_, last))) = key.split_once('-').zip(key.rsplit_once('-')) {
        return Some([first, last].map(root));
    }
    let has_particle =
        sentence.is(at + 1, Class::PREPOSITION) || sentence.referring(at + 1) == Some(Referring::Particle);
    let joined = || (has_particle && key.len() > 3).then(|| root(&[key, sentence.key(at + 1)].concat()));
    Some([term.stem, grammar.denied_root(key).map(root).or_else(joined)?])
}
