//! What a rewrite lost or altered. The Contract judges the facts; this allows for a rewrite that says more.

use rustc_hash::FxHashSet;

use super::Rejection;
use super::vocabulary::{Vocabulary, content_words, stems, tokens};
use crate::analysis::{Document, Sentence};
use crate::coach::survey::is_content;
use crate::guard::Draft;
use crate::lang::{Class, Demand, Marker, PartOfSpeech, Sign};
use crate::text::{Protection, TokenKind, excerpt};
use crate::verify::Checked;
use crate::{Change, EnhanceOptions};

/// One of this many subjects may be put in other words.
const SUBJECTS_PER_PARAPHRASE: usize = 4;

/// A rewrite may put adjectives between a number and what it counts.
const COUNTED_WORD_REACH: usize = 3;

fn changed(what: impl AsRef<str>) -> Rejection {
    Rejection::new("changed-fact", format!("{}; keep all that the prompt says, in its own terms", what.as_ref()))
}

fn lost(text: &str) -> Rejection {
    changed(format!("\"{}\" was lost", excerpt(text)))
}

pub(super) fn check(draft: &Draft<'_>, candidate: &Document<'_>, written: &Vocabulary<'_>) -> Result<(), Rejection> {
    let original = &draft.document;
    let is_lost_literal = |&(sentence, at): &(Sentence<'_>, usize)| {
        sentence.protection(at).is_some_and(|kind| kind != Protection::Tag) && !written.has_literal(sentence.text(at))
    };
    if let Some((sentence, at)) = tokens(original).find(is_lost_literal) {
        return Err(lost(sentence.text(at)));
    }
    let quantities = candidate.sentences().flat_map(|sentence| quantities(sentence, COUNTED_WORD_REACH)).collect();
    let violations = Checked::new(draft, &candidate.text).verification.violations;
    if let Some(change) = violations.iter().find(|change| !is_allowed(change, original, written, &quantities)) {
        return Err(changed(&change.message));
    }
    if original.language.is_none() {
        // Without rules, any word may be the one that negates.
        let is_kept = written.has_all_of(&Vocabulary::of(original));
        return if is_kept { Ok(()) } else { Err(changed("some of the prompt's words are gone")) };
    }
    let subjects: Vec<_> = tokens(original).filter(|&(sentence, at)| is_subject(sentence, at)).collect();
    let missing: Vec<_> = subjects.iter().filter(|(sentence, at)| !written.has_word(sentence.text(*at))).collect();
    let item = missing.iter().find(|(sentence, at)| is_list_item(*sentence, *at));
    item.or(missing.get(subjects.len() / SUBJECTS_PER_PARAPHRASE))
        .map_or(Ok(()), |(sentence, at)| Err(lost(sentence.text(*at))))
}

/// Whether a violation is an addition, or a word that only moved to another sentence.
fn is_allowed(
    change: &Change,
    original: &Document<'_>,
    written: &Vocabulary<'_>,
    written_quantities: &FxHashSet<Quantity>,
) -> bool {
    let Some(passage) = &change.original else { return true };
    if change.message.ends_with("was added") {
        // A bound or a unit that is added to the draft's own number alters it.
        let numbers = |text| stems(text).filter(|stem: &String| stem.starts_with(char::is_numeric));
        return change.kind != "number"
            || !numbers(&change.message).any(|added| numbers(&passage.text).any(|own| own == added));
    }
    let first = original.sentence_at(passage.start);
    let sentences = std::iter::successors(first, |sentence| sentence.next())
        .take_while(|sentence| sentence.span().start < passage.end);
    if change.kind == "number" && change.message.ends_with("was lost") {
        let own: Vec<Quantity> = sentences.flat_map(|sentence| quantities(sentence, 1)).collect();
        return !own.is_empty() && own.iter().all(|quantity| written_quantities.contains(quantity));
    }
    let keeps_words = |sentence: Sentence<'_>| {
        let is_needed = |&at: &usize| match change.kind {
            "literal" => false,
            "name" => sentence.text(at).contains(char::is_uppercase) || is_subject(sentence, at),
            _ => true,
        };
        content_words(sentence).filter(is_needed).all(|at| written.has_word(sentence.text(at)))
    };
    let may_move = match change.kind {
        "name" | "literal" | "format" => !change.message.ends_with("traded places"),
        // A clause that went whole took its facts with it.
        "omission" => change.candidate.is_some() || !has_facts(&passage.text),
        _ => false,
    };
    may_move && sentences.into_iter().all(keeps_words)
}

/// A number, its bound, and the stem of a word that it counts.
type Quantity = (String, Option<Marker>, Option<String>);

/// Each number with each of the next few content words.
fn quantities(sentence: Sentence<'_>, reach: usize) -> Vec<Quantity> {
    let mut found = Vec::new();
    for at in (0..sentence.len()).filter(|&at| sentence.is_number(at)) {
        let number = sentence.number_word(at).map_or(sentence.text(at), |number| number.value);
        let mut markers = (at.saturating_sub(3)..at).filter_map(|before| sentence.marker(before));
        let bound = markers.find(|marker| marker.end == at).map(|marker| marker.value);
        let counted = (at + 1..at + 6).filter(|&next| is_content(sentence, next)).take(reach);
        let counted = counted.map(|next| stems(sentence.text(next)).next());
        found.extend(counted.chain([None]).map(|stem| (number.to_owned(), bound, stem)));
    }
    found
}

fn has_facts(clause: &str) -> bool {
    let facts = crate::contract(clause, &crate::VerifyOptions::default()).facts;
    facts.iter().any(|fact| !matches!(fact.kind, "name" | "literal"))
}

/// The head of a noun phrase.
fn is_subject(sentence: Sentence<'_>, at: usize) -> bool {
    sentence.is_word(at)
        && is_content(sentence, at)
        && !sentence.is(at, Class::PRODUCING)
        && sentence.part_of_speech(at) != Some(PartOfSpeech::Verb)
        && sentence.marker(at).is_none()
        && !sentence.is_number(at)
        && !sentence.signals(at, Sign::Thing)
        && sentence.grammar().is_head(*sentence, at)
}

fn is_list_item(sentence: Sentence<'_>, at: usize) -> bool {
    let is_joint = |at: usize| sentence.is_marker(at, Marker::And) || sentence.is_marker(at, Marker::Or);
    is_joint(at.wrapping_sub(1))
        || is_joint(at + 1)
        || (sentence.key(at.wrapping_sub(1)) == "," && sentence.key(at + 1) == ",")
}

/// Each word of an answer must be there whole, since Java is not JavaScript.
pub(super) fn check_answers(options: &EnhanceOptions, candidate: &Document<'_>) -> Result<(), Rejection> {
    let spelling = |(sentence, at): (Sentence<'_>, usize)| {
        let word = if sentence.is_word(at) { sentence.key(at) } else { sentence.text(at) };
        word.split('\'').next().unwrap_or(word).to_owned()
    };
    let mut written: FxHashSet<String> = tokens(candidate).map(spelling).collect();
    written.extend(tokens(candidate).map(|(sentence, at)| sentence.word(at).lemma.into_owned()));
    for (key, answer) in options.given_answers() {
        let answer_text = Document::parse_as_prose(answer, candidate.language);
        let counts = |&(sentence, at): &(Sentence<'_>, usize)| {
            sentence.kind(at) != Some(TokenKind::Punctuation) && !sentence.is(at, Class::ARTICLE)
        };
        if !tokens(&answer_text).filter(counts).all(|(sentence, at)| {
            written.contains(&spelling((sentence, at)))
                || (sentence.is_word(at) && written.contains(&*sentence.word(at).lemma))
        }) {
            let reason = format!(
                "the user's answer for {}, \"{}\", is missing; keep it word for word",
                excerpt(key),
                excerpt(answer)
            );
            return Err(Rejection::new("lost-answer", reason));
        }
    }
    Ok(())
}

/// An added sentence may not forbid what the user asks for, nor ask for what the user forbids.
pub(super) fn check_bans(supplied: &Document<'_>, candidate: &Document<'_>) -> Result<(), Rejection> {
    let topics = |sentence: Sentence<'_>| -> Vec<String> {
        let words =
            content_words(sentence).filter(|&at| sentence.clauses().iter().all(|clause| clause.verb != Some(at)));
        words.filter(|&at| !sentence.is_negated(at)).flat_map(|at| stems(sentence.text(at))).collect()
    };
    let negates = |sentence: Sentence<'_>| {
        let lead_in = sentence.previous().filter(|previous| previous.end_mark() == ":");
        (0..sentence.len()).any(|at| sentence.is_negated(at))
            || sentence.has(Class::REFUSING)
            || lead_in.is_some_and(|lead_in| lead_in.has(Class::NEGATION))
    };
    let is_short = |sentence: &Sentence<'_>| sentence.len() <= 12 && !sentence.block().is_item();
    let (mut negated, mut wanted) = (FxHashSet::default(), FxHashSet::default());
    for sentence in supplied.sentences() {
        let words = content_words(sentence)
            .chain(sentence.commands().map(|(verb, _)| verb))
            .flat_map(|at| stems(sentence.text(at)));
        if negates(sentence) { negated.extend(words) } else { wanted.extend(words) }
    }
    let banned: FxHashSet<Vec<String>> =
        supplied.sentences().filter(|sentence| is_short(sentence) && sentence.forbids()).map(topics).collect();
    let contradicts = |sentence: &Sentence<'_>| {
        let topics = topics(*sentence);
        !topics.is_empty()
            && match sentence.forbids() {
                true => {
                    topics.iter().all(|topic| wanted.contains(topic) && !negated.contains(topic))
                        && is_plain_ban(*sentence, &wanted)
                }
                false => {
                    !negates(*sentence)
                        && sentence.command_verb().is_some()
                        && banned.contains(&topics)
                        && !topics.iter().any(|topic| wanted.contains(topic))
                }
            }
    };
    let contradiction = candidate.sentences().filter(is_short).find(contradicts);
    contradiction.map_or(Ok(()), |sentence| {
        Err(changed(format!("\"{}\" contradicts the prompt", excerpt(sentence.source_of(0..sentence.len())))))
    })
}

/// "Do not use X" rules X out, as does a ban on the draft's own verb. "Do not modify X" does not.
fn is_plain_ban(sentence: Sentence<'_>, wanted: &FxHashSet<String>) -> bool {
    let is_plain = |verb: usize| {
        let entry = sentence.language().map(|language| language.entry(&sentence.word(verb).lemma));
        entry.is_some_and(|entry| entry.role() == Some(Demand::Light) || entry.signals(Sign::Coverage))
            || stems(sentence.text(verb)).all(|stem| wanted.contains(&stem))
    };
    sentence.clauses().iter().filter_map(|clause| clause.verb).all(is_plain)
}
