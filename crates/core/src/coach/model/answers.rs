//! The user's answers to the coach's questions, which a rewrite must keep.

use rustc_hash::FxHashSet;

use super::Rejection;
use super::vocabulary::tokens;
use crate::EnhanceOptions;
use crate::analysis::{Document, Sentence};
use crate::lang::Class;
use crate::text::{TokenKind, excerpt};

/// Each word of an answer must be there whole, since Java is not JavaScript.
pub(super) fn check(options: &EnhanceOptions, candidate: &Document<'_>) -> Result<(), Rejection> {
    let spelling = |(sentence, at): (Sentence<'_>, usize)| {
        let word = if sentence.is_word(at) { sentence.key(at) } else { sentence.text(at) };
        word.split('\'').next().unwrap_or(word).to_owned()
    };
    // "Do not use Java" does not keep the answer "Java".
    let is_banned = |sentence: Sentence<'_>| sentence.clauses().len() == 1 && sentence.forbids();
    let has_ban = options.given_answers().any(|(_, answer)| Document::parse(answer, None).sentences().any(is_negative));
    let kept = || tokens(candidate).filter(|&(sentence, _)| has_ban || !is_banned(sentence));
    let mut written: FxHashSet<String> = kept().map(spelling).collect();
    written.extend(kept().map(|(sentence, at)| sentence.word(at).lemma.into_owned()));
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

fn is_negative(sentence: Sentence<'_>) -> bool {
    sentence.has(Class::REFUSING) || (0..sentence.len()).any(|at| sentence.is_negated(at))
}
