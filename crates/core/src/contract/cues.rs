//! What the analysis knows of a term beyond its meaning. Only terms that differ need it, so it is read late.

use bitflags::bitflags;

use super::terms::{Marks, Role, Sense, Term};
use crate::analysis::{Mood, Sentence};
use crate::lang::{Aside, Class, Demand, Marker, Opener, Referring, Sign, Table};
use crate::text::BlockKind;

bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Cue: u32 {
        /// The first term of a clause.
        const OPENS = 1;
        /// The verb of a command or a ban.
        const VERB = 1 << 1;
        /// Its clause asks for something, or is an item of a list.
        const INSTRUCTS = 1 << 2;
        /// It frames a request and adds nothing to it: "make sure", "it would be great if".
        const FRAMES = 1 << 3;
        /// A marker that often marks nothing: "just", "you can".
        const LOOSE = 1 << 4;
        /// It forbids or denies.
        const BANS = 1 << 5;
        /// It may stand for a negation: "skip", "missing".
        const REFUSES = 1 << 6;
        /// It may stand for "may".
        const PERMITS = 1 << 7;
        /// It may stand for a bound.
        const LIMITS = 1 << 8;
        /// It may stand for "only".
        const SINGLES = 1 << 9;
        /// It governs the words before it.
        const LOOKS_BACK = 1 << 10;
        /// No negation or condition reaches across it.
        const BREAKS = 1 << 11;
        /// It stands for the writer or the reader.
        const PERSON = 1 << 12;
        /// It stands in a heading or a label.
        const TITLES = 1 << 13;
        /// A negation or a refusal governs it.
        const NEGATED = 1 << 14;
        /// The clauses that it is paired with have fewer of this fact.
        const SURPLUS = 1 << 15;
        /// No word of its root stands near its place in the other prompt.
        const ABSENT = 1 << 16;
        /// Nor does a synonym.
        const GONE = 1 << 17;
        /// It may stand for a number: "both", "twice".
        const COUNTS = 1 << 18;
    }
}

/// The cues that the term's own sentence gives, and the number of its clause there.
pub(super) fn read(sentence: Sentence<'_>, term: &Term) -> (Cue, usize) {
    let at = sentence.position_of(term.span().start);
    let index = sentence.clauses().partition_point(|clause| clause.tokens().start <= at).saturating_sub(1);
    let clause = &sentence.clauses()[index];
    let mut cues = Cue::empty();
    let asks = clause.strength.is_some() || clause.mood != Mood::Statement;
    cues.set(Cue::INSTRUCTS, asks || sentence.block().is_item() || sentence.block().is_protected());
    cues.set(Cue::TITLES, sentence.block().kind == BlockKind::Heading || sentence.is_label());
    cues.set(Cue::BANS, term.role == Role::Negation && term.sense != Sense::Idiom);
    // The number of an item, or a negation that it has from the head of its list.
    if term.span().start < sentence.span().start {
        return (cues, index);
    }
    let is_content = term.role == Role::Content;
    cues.set(Cue::VERB, is_content && clause.verb() == Some(at));
    cues.set(Cue::FRAMES, frames(sentence, at, term));
    cues.set(Cue::LOOSE, is_loose(sentence, at, term));
    if !cues.contains(Cue::FRAMES) && term.role != Role::Negation {
        let shuns = sentence.signals(at, Sign::Shunning) || term.is(Marker::Instead);
        let refuses = sentence.is(at, Class::REFUSING)
            || sentence.signals(at, Sign::Lacking)
            || sentence.signals(at, Sign::Exclusion)
            || term.is(Marker::Except);
        cues.set(Cue::BANS, shuns);
        cues.set(Cue::REFUSES, refuses || (is_content && sentence.grammar().denied_root(sentence.key(at)).is_some()));
    }
    cues.set(Cue::PERMITS, sentence.is(at, Class::PERMITTING) || sentence.signals(at, Sign::Permission));
    let limits = [Sign::AtMost, Sign::Bounding].into_iter().any(|sign| sentence.signals(at, sign));
    cues.set(Cue::LIMITS, limits || sentence.role::<Marker>(at).is_some_and(|found| found.value.is_bound()));
    cues.set(Cue::COUNTS, sentence.signals(at, Sign::Counted) || sentence.phrase(at, Table::Ordinals).is_some());
    cues.set(Cue::SINGLES, sentence.is(at, Class::SINGLING));
    let is_ending =
        term.role != Role::Content && sentence.marker(at).is_none() && !sentence.is(at, Class::SUBORDINATOR);
    let governs_clause = cues.intersects(Cue::BANS | Cue::REFUSES) || term.role == Role::Condition || is_ending;
    cues.set(Cue::LOOKS_BACK, term.governs_previous() || (governs_clause && sentence.grammar().verb_comes_last()));
    cues.set(Cue::BREAKS, sentence.signals(at, Sign::Turning) || sentence.key(at.wrapping_sub(1)) == ";");
    cues.set(Cue::PERSON, sentence.is(at, Class::PERSONAL) && !cues.contains(Cue::FRAMES));
    (cues, index)
}

fn frames(sentence: Sentence<'_>, at: usize, term: &Term) -> bool {
    const LONGEST_PHRASE: usize = 8;
    if matches!(term.role, Role::Literal(_) | Role::Number) {
        return false;
    }
    let is_polite = |start: usize| {
        let opener = sentence.role::<Opener>(start).filter(|found| {
            matches!(found.value, Opener::Want | Opener::Wish | Opener::Ensure | Opener::Frame | Opener::Glad)
        });
        let aside = sentence.role::<Aside>(start).filter(|found| found.value != Aside::OpenEnd);
        opener.is_some_and(|found| found.end > at) || aside.is_some_and(|found| found.end > at)
    };
    let last = sentence.position_of(term.span().end.saturating_sub(1));
    // A polite form of a verb holds the verb too.
    let courtesy = sentence.courtesies().iter().find(|courtesy| courtesy.tokens.contains(&at));
    courtesy.is_some_and(|courtesy| courtesy.plain_verb.is_none() || term.role != Role::Content)
        || (at.saturating_sub(LONGEST_PHRASE)..=at).any(is_polite)
        || (term.role == Role::Condition && sentence.plays(at + 1, Opener::Glad))
        || [at, last].into_iter().all(|at| sentence.is_within(at, Sign::Framing))
        || sentence.signals(at, Sign::Thing)
        || term.sense == Sense::Generic
        || (term.role == Role::Content && sentence.plays(at, Demand::Light))
}

fn is_loose(sentence: Sentence<'_>, at: usize, term: &Term) -> bool {
    // "Words that may offend" allows nothing.
    let supposes = || {
        let before = at.wrapping_sub(1);
        sentence.signals(before, Sign::Relative) || sentence.referring(before) == Some(Referring::Pronoun)
    };
    let is_inside = sentence.is_word(at.wrapping_sub(1));
    term.sense == Sense::NumberWord(1)
// "The two sides" were named before.
|| (term.sense == Sense::NumberWord(2) && term.marks.contains(Marks::DEFINITE))
|| (term.is(Marker::Only) && sentence.is_marker(at + 1, Marker::Then))
|| (sentence.signals(at, Sign::Comparing) && is_inside && !(at..sentence.len()).take(10).any(|next| sentence.is(next, Class::AUXILIARY | Class::COPULA | Class::PRONOUN))) || (sentence.signals(at, Sign::LooseMarker) && sentence.is_word(at + 1))
        || sentence.signals(at, Sign::WeakMarker)
        || (term.is(Marker::Optional) && term.span().len() <= sentence.text(at).len() && supposes())
}
