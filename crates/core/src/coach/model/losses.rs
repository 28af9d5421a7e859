//! What a rewrite lost or altered, by the comparison that `verify` makes.

use super::Rejection;
use super::vocabulary::{Vocabulary, tokens};
use crate::analysis::{Document, Sentence};
use crate::coach::survey::is_content;
use crate::contract::{Aim, Difference, Risk};
use crate::guard::Draft;
use crate::lang::{Class, Marker, PartOfSpeech, Sign};
use crate::text::{Span, excerpt};
use crate::verify::compare;
use crate::{Options, Rule};

/// One of this many subjects may be put in words that no thesaurus gives for it.
const SUBJECTS_PER_PARAPHRASE: usize = 3;

fn changed(what: impl AsRef<str>) -> Rejection {
    Rejection::new("changed-fact", format!("{}; keep all that the prompt says", what.as_ref()))
}

pub(super) fn check(draft: &Draft<'_>, candidate: &Document<'_>, written: &Vocabulary<'_>) -> Result<(), Rejection> {
    let original = &draft.document;
    let (comparison, _) = compare(draft, &candidate.text, Aim::Improve);
    let token = |start: usize| original.sentence_at(start).map(|sentence| (sentence, sentence.position_of(start)));
    // A rewrite moves nouns about freely, but "a red door on a green shed" is not "a green door on a red shed".
    let describes = |mark: &Span| {
        token(mark.start).is_some_and(|(sentence, at)| sentence.part_of_speech(at) == Some(PartOfSpeech::Adjective))
    };
    let is_grave = |difference: &&Difference| match difference.risk {
        Some(Risk::Opposite) => true,
        Some(Risk::Roles) => difference.marks[0].iter().all(describes),
        _ => difference.violation.is_some(),
    };
    if let Some(difference) = comparison.differences.iter().find(is_grave) {
        return Err(changed(&difference.message));
    }
    if original.language.is_none() {
        // Without rules, any word may be the one that negates.
        let is_kept = written.has_all_of(&Vocabulary::of(original));
        return if is_kept { Ok(()) } else { Err(changed("some of the prompt's words are gone")) };
    }
    let contradictions = |draft: &Draft<'_>| draft.run(Rule::Contradiction, &Options::default()).findings;
    if let Some(added) = contradictions(&Draft::new(&*candidate.text, None)).get(contradictions(draft).len()) {
        return Err(changed(format!(
            "\"{}\" contradicts the prompt",
            excerpt(&candidate.text[added.start..added.end])
        )));
    }
    let lost = comparison.lost_topics.iter().filter_map(|span| token(span.start));
    let lost: Vec<Token<'_>> = lost.filter(|&(sentence, at)| !written.has_like(sentence.text(at))).collect();
    let plain: Vec<Token<'_>> = lost.iter().copied().filter(|&(sentence, at)| is_subject(sentence, at)).collect();
    let subjects = tokens(original).filter(|&(sentence, at)| is_subject(sentence, at)).count();
    let is_phrase = |pair: &&[Token<'_>]| {
        let ((first, at), (second, next)) = (pair[0], pair[1]);
        first.index == second.index && at + 1 == next && is_noun(first, at)
    };
    (lost.iter().find(|&&(sentence, at)| is_fixed(sentence, at)))
        .or(plain.iter().find(|&&token| fills_part(token, &plain)))
        .or(plain.windows(2).find(is_phrase).map(|pair| &pair[1]))
        .or(plain.get((subjects / SUBJECTS_PER_PARAPHRASE).max(1)))
        .map_or(Ok(()), |(sentence, at)| Err(changed(format!("\"{}\" was lost", excerpt(sentence.text(*at))))))
}

type Token<'d> = (Sentence<'d>, usize);

fn is_noun(sentence: Sentence<'_>, at: usize) -> bool {
    sentence.part_of_speech(at) == Some(PartOfSpeech::Noun)
}

/// A draft's verbs, adverbs and chat shorthand are what a rewrite is there to improve on.
fn is_subject(sentence: Sentence<'_>, at: usize) -> bool {
    const LONGEST_SHORTHAND: usize = 3;
    is_content(sentence, at)
        && (sentence.is_known(at) || sentence.key(at).len() > LONGEST_SHORTHAND)
        && !matches!(sentence.part_of_speech(at), Some(PartOfSpeech::Adverb | PartOfSpeech::Verb) | None)
        && sentence.referring(at).is_none()
}

/// Whether lost words are all that stands between two commas, as in "a cache, thread safe, in Java".
fn fills_part((sentence, at): Token<'_>, lost: &[Token<'_>]) -> bool {
    const MOST_WORDS: usize = 3;
    let is_lost = |place: usize| lost.iter().take(100).any(|&(other, at)| (other.index, at) == (sentence.index, place));
    let end = (at..=at + MOST_WORDS).find(|&place| !is_lost(place)).unwrap_or(at);
    let is_chat = sentence.is(at, Class::ANSWER_SIZE) || sentence.key(at).contains(char::is_numeric);
    sentence.key(at.wrapping_sub(1)) == "," && (sentence.key(end) == "," || end == sentence.body_len()) && !is_chat
}

/// Whether "only" or "must" governs the word, with at most words of grammar between them.
fn is_insisted_on(sentence: Sentence<'_>, at: usize) -> bool {
    const REACH: usize = 4;
    let insists = |place: usize| {
        let marker = sentence.marker(place).map(|found| found.value);
        matches!(marker, Some(Marker::Only | Marker::Except | Marker::Required | Marker::Advised))
            && !sentence.signals(place, Sign::LooseMarker)
    };
    let mut before = (at.saturating_sub(REACH)..at).rev().take_while(|&place| sentence.is_word(place));
    let nearest = before.find(|&place| insists(place) || is_content(sentence, place));
    // "Should be weaker" has many other words.
    let is_graded = |place: usize| {
        sentence.marker(place).is_some_and(|found| found.end < at) && !(is_noun(sentence, at) && sentence.is_known(at))
    };
    sentence.endings(at + 1).modality == Some(Marker::Required)
        || nearest.is_some_and(|place| insists(place) && !is_graded(place))
}

/// Only a synonym may stand for a thing that can be seen, an item of a list, or a word after "only" or "must".
fn is_fixed(sentence: Sentence<'_>, at: usize) -> bool {
    let joins = |joint: usize, other: usize| {
        (sentence.is_marker(joint, Marker::And) || sentence.is_marker(joint, Marker::Or)) && is_noun(sentence, other)
    };
    let is_item = joins(at.wrapping_sub(1), at.wrapping_sub(2)) || joins(at + 1, at + 2);
    let is_tangible = sentence.grammar().is_tangible(&sentence.word(at).lemma) == Some(true);
    is_insisted_on(sentence, at) || (is_subject(sentence, at) && is_noun(sentence, at) && (is_item || is_tangible))
}
