//! The kind of work that a rewrite asks for. "Create" may stand for "write"; "review" may not.

use super::Rejection;
use super::vocabulary::{Vocabulary, tokens};
use crate::analysis::{Document, Sentence};
use crate::lang::{Class, Referring, Sign, Work};
use crate::text::excerpt;

fn kind(sentence: Sentence<'_>, at: usize) -> Option<Work> {
    sentence.role::<Work>(at).map(|found| found.value)
}

fn points(sentence: Sentence<'_>, at: usize) -> bool {
    sentence.is(at, Class::ANAPHOR) || sentence.referring(at) == Some(Referring::Demonstrative)
}

pub(super) fn check(
    original: &Document<'_>,
    candidate: &Document<'_>,
    written: &Vocabulary<'_>,
) -> Result<(), Rejection> {
    let has_kind =
        |document: &Document<'_>, wanted| tokens(document).any(|(sentence, at)| kind(sentence, at) == Some(wanted));
    let main = original.prose().find_map(|sentence| Some((sentence, sentence.command_verb()?)));
    if let Some((sentence, verb)) = main
        && kind(sentence, verb).is_some_and(|wanted| !has_kind(candidate, wanted))
        && !written.has_word(sentence.text(verb))
// "Make this shorter" asks for no new thing.
&& !(kind(sentence, verb) == Some(Work::Make) && points(sentence, verb + 1))
        && candidate.prose().any(|other| other.commands().any(|(verb, _)| kind(other, verb).is_some()))
    {
        let reason =
            format!("\"{}\" became another kind of work; keep the prompt's verb", excerpt(sentence.text(verb)));
        return Err(Rejection::new("changed-fact", reason));
    }
    let may_destroy = has_kind(original, Work::Destroy)
        || tokens(original).any(|(sentence, at)| sentence.signals(at, Sign::Removing));
    let may_cancel = has_kind(original, Work::Cancel);
    let overrides = |&(sentence, at): &(Sentence<'_>, usize)| match kind(sentence, at) {
        Some(Work::Destroy) => !may_destroy && !sentence.forbids(),
        Some(Work::Cancel) => points(sentence, at + 1) && !may_cancel,
        _ => false,
    };
    tokens(candidate).find(overrides).map_or(Ok(()), |(sentence, at)| {
        Err(Rejection::new("foreign", format!("the prompt does not ask to \"{}\"; leave that out", sentence.text(at))))
    })
}
