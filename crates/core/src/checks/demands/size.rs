//! Demands on the length of an answer, and on the number of its parts.

use super::{Demand, one};
use crate::checks::layout::Layout;
use crate::checks::measure::Measure;
use crate::checks::phrases::Phrase;
use crate::checks::requirement::Requirement;
use crate::checks::terms::{Count, Kind};
use crate::lang::Feature::{self, *};
use crate::lang::{Marker, Sign};

/// Parts with a divider between them: "two different jokes, separated by ******".
pub(super) fn parts(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    const MOST_PARTS: usize = 20;
    let (divider, distance) = demand.layout.divider_near(demand.sentence.index)?;
    let (count, unit) = demand.phrase.counts().next()?;
    let is_parted = match unit? {
        Kind::Is(Paragraph | Section) => divider.len() == 3 || distance == 0,
        Kind::Is(Whole | Keyword) | Kind::Content | Kind::Product => {
            distance <= 1 && count.least == count.most && (divider.len() > 3 || distance == 0)
        }
        _ => false,
    };
    let is_plain =
        is_parted && count.most <= MOST_PARTS && count.most > 1 && demand.is_one_request && !demand.phrase.has(Part);
    one(Requirement::Count(Measure::Parts(divider), demand.bounds(count)?)).filter(|_| is_plain)
}

pub(super) fn size(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    /// Nobody who asks for "200 words" counts them.
    const MOST_EXACT_WORDS: usize = 10;
    let phrase = demand.phrase;
    // In "one paragraph of 50 words" both hold for the whole.
    if let Some(second) = phrase.terms.iter().rposition(|term| matches!(term.kind, Kind::Count(_)))
        && let [
            (Count { least: 1, most: 1, bound: None }, Some(Kind::Is(Paragraph | Sentence))),
            (_, Some(Kind::Is(Word | Sentence))),
        ] = phrase.counts().collect::<Vec<_>>()[..]
    {
        let of = |terms| size(&Demand { phrase: Phrase { terms, ..phrase }, ..*demand });
        let (one, its_size) = phrase.terms.split_at(second);
        return Some([of(one)?, of(its_size)?].concat());
    }
    let (mut count, next) = demand.only_count()?;
    let feature = |kind: Kind<'_>| {
        if let Kind::Is(feature) = kind { unit(feature, demand.layout).map(|measure| (feature, measure)) } else { None }
    };
    // "Limit the number of words to 50" has the unit first.
    let earlier = || {
        phrase
            .terms
            .iter()
            .find_map(|term| feature(term.kind))
            .filter(|_| next.is_none() && (count.bound.is_some() || count.least < count.most))
    };
    let after_markdown =
        || phrase.terms.last().and_then(|term| feature(term.kind)).filter(|_| next == Some(Kind::Is(Markdown)));
    let (unit, measure) = next.and_then(feature).or_else(earlier).or_else(after_markdown)?;
    let is_once = unit == Bullet || phrase.terms.iter().filter(|term| term.kind == Kind::Is(unit)).count() == 1;
    // In rules for code, lines and characters are seldom those of the answer.
    let names_answer = phrase.names_answer()
        || (demand.has_plain_subject && demand.has_one_task && (phrase.has(It) || unit == Character));
    let is_of_answer = if matches!(unit, Line | Character) { names_answer } else { demand.is_of_answer() };
    if !(phrase.is_only_of(&[unit]) && is_once && is_of_answer)
        || phrase.holds(Kind::Or)
        || phrase.quotes().any(|words| words.len() > 1)
    {
        return None;
    }
    if count.bound.is_none() && count.least == count.most {
        let is_limit = (phrase.holds(Kind::Link)
            && phrase.has(Have)
            && !phrase.is_in_task
            && !demand.sentence.grammar().verb_comes_last())
            || phrase.terms.iter().any(|term| demand.sentence.signals(term.at, Sign::Limit));
        count.bound = match unit {
            _ if phrase.is_banned => return None,
            _ if is_limit => Some(Marker::AtMost),
            Character => Some(Marker::AtMost),
            Word if phrase.holds(Kind::Only) && count.most > 1 => Some(Marker::AtMost),
            Word if count.most > MOST_EXACT_WORDS => Some(Marker::About),
            // "Add one sentence" asks for a part.
            Word | Sentence | Paragraph | Line if phrase.has_any(&[Contain]) && !phrase.names_answer() => return None,
            _ => None,
        };
    }
    one(Requirement::Count(measure, demand.bounds(count)?))
}

fn unit(feature: Feature, layout: &Layout) -> Option<Measure> {
    Some(match feature {
        Word => Measure::Words,
        Character => Measure::Characters,
        Line => Measure::Lines,
        Sentence => Measure::Sentences,
        Paragraph => Measure::Paragraphs,
        Section => layout.section_label.clone().map_or(Measure::Sections, Measure::Labelled),
        _ => mark(feature).filter(|_| feature != Markdown)?,
    })
}

/// What can be asked for or banned by its name alone.
pub(super) fn mark(feature: Feature) -> Option<Measure> {
    Some(match feature {
        Bullet => Measure::Bullets,
        Heading => Measure::Headings,
        Table => Measure::Tables,
        CodeBlock => Measure::CodeBlocks,
        Markdown => Measure::Markdown,
        Emoji => Measure::Emoji,
        Hashtag => Measure::Hashtags,
        Url => Measure::Urls,
        Comma => Measure::Character(','),
        Semicolon => Measure::Character(';'),
        Exclamation => Measure::Character('!'),
        QuotationMarks => Measure::Character('"'),
        QuestionMark => Measure::Character('?'),
        Parentheses => Measure::Character('('),
        Dash => Measure::Character('—'),
        Asterisk => Measure::Character('*'),
        _ => return None,
    })
}
