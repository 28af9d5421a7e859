//! What a prompt says, in any of its sentences, of how the parts of the answer are marked.

use super::terms::{Kind, Term};
use crate::analysis::Sentence;
use crate::lang::Feature;

#[derive(Default)]
pub(super) struct Layout {
    /// Each run of asterisks that is to stand between parts, with the index of the sentence that says so.
    dividers: Vec<(usize, usize)>,
    /// The "Section" of "Mark each with Section X".
    pub(super) section_label: Option<String>,
    pub(super) mentions_fence: bool,
    pub(super) asks_for_markdown: bool,
    /// "Reply with the label only."
    pub(super) wants_bare_label: bool,
}

const SHORTEST_DIVIDER: usize = 3;
const LONGEST_DIVIDER: usize = 20;
/// No prompt needs more, and each count looks through them.
const MOST_DIVIDERS: usize = 8;

impl Layout {
    pub(super) fn note(&mut self, sentence: Sentence<'_>, terms: &[Term<'_>]) {
        let has = |feature| terms.iter().any(|term| term.kind == Kind::Is(feature));
        if has(Feature::Separate) && self.dividers.len() < MOST_DIVIDERS {
            let end = sentence
                .next()
                .filter(|_| sentence.end_mark() == ":")
                .map_or(sentence.span().end, |next| next.span().end);
            let rest = &sentence.document.text[sentence.span().start..];
            let reach = end - sentence.span().start + LONGEST_DIVIDER;
            let shown = rest.as_bytes()[..reach.min(rest.len())].split(|&byte| byte != b'*').map(<[u8]>::len).max();
            let counted = terms.windows(2).find_map(|pair| match (pair[0].kind, pair[1].kind) {
                (Kind::Count(count), Kind::Is(Feature::Asterisk)) => Some(count.least),
                _ => None,
            });
            let width = [shown, counted]
                .into_iter()
                .flatten()
                .find(|width| (SHORTEST_DIVIDER..=LONGEST_DIVIDER).contains(width));
            self.dividers.extend(width.map(|width| (width, sentence.index)));
        }
        let allows =
            |feature| terms.iter().take_while(|term| term.kind != Kind::Ban).any(|term| term.kind == Kind::Is(feature));
        let forbids = sentence.grammar().verb_comes_last() && sentence.forbids();
        self.mentions_fence |= allows(Feature::CodeBlock) && !forbids;
        self.asks_for_markdown |= allows(Feature::Markdown) && !forbids && sentence.instructs();
        self.wants_bare_label |= asks_for_bare_label(sentence, terms);
        if self.section_label.is_none() && (has(Feature::Part) || has(Feature::Section)) {
            let words: Vec<&str> = sentence.source_of(0..sentence.len()).split(|c: char| !c.is_alphabetic()).collect();
            let label = words.windows(2).find(|pair| pair[1] == "X" && pair[0].starts_with(char::is_uppercase));
            self.section_label = label.map(|pair| pair[0].to_owned());
        }
    }

    /// The divider that is named nearest to a sentence, and how many sentences away that is.
    pub(super) fn divider_near(&self, sentence: usize) -> Option<(String, usize)> {
        let distance =
            |&(_, named): &(usize, usize)| if named >= sentence { named - sentence } else { sentence - named + 1 };
        let nearest = self.dividers.iter().min_by_key(|divider| distance(divider))?;
        Some(("*".repeat(nearest.0), distance(nearest)))
    }
}

/// "Output only the category, with no explanation", but not "only the label and a reason".
fn asks_for_bare_label(sentence: Sentence<'_>, terms: &[Term<'_>]) -> bool {
    let holds = |terms: &[Term<'_>], kinds: &[Kind<'_>]| terms.iter().any(|term| kinds.contains(&term.kind));
    let mut phrases = terms.split(|term| term.kind == Kind::Joint);
    let first = phrases.next().unwrap_or_default();
    holds(first, &[Kind::Is(Feature::Whole), Kind::Is(Feature::Have)])
        && holds(first, &[Kind::Is(Feature::Keyword), Kind::Is(Feature::Word)])
        && holds(terms, &[Kind::Only])
        && !holds(first, &[Kind::Ban, Kind::Content])
        && !holds(terms, &[Kind::Doubt, Kind::Is(Feature::Json)])
        && sentence.end_mark() != ":"
        && phrases.all(|phrase| holds(phrase, &[Kind::Ban]) || phrase.iter().all(|term| term.kind == Kind::Only))
}
