//! Demands on the form of an answer, and on what it must show or leave out.

use super::size::mark;
use super::{Demand, one};
use crate::checks::measure::Measure;
use crate::checks::requirement::{Bounds, Requirement};
use crate::checks::shape;
use crate::checks::terms::Kind;
use crate::lang::Class;
use crate::lang::Feature::{self, *};

pub(super) fn json(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let shape = shape::after(demand.sentence).filter(|_| phrase.terms.last() == demand.terms.last());
    let keys = || {
        let keys = shape.clone().unwrap_or_else(|| if phrase.has(Key) { demand.words() } else { Vec::new() });
        keys.into_iter().filter(|key| !key.contains(char::is_whitespace)).map(str::to_owned).collect::<Vec<_>>()
    };
    // "Required keys:"
    if demand.follows_json
        && phrase.is_only_of(&[Key])
        && !phrase.is_banned
        && !phrase.holds(Kind::Or)
        && !keys().is_empty()
    {
        return one(Requirement::Json { keys: keys(), is_bare: false });
    }
    let is_plain = phrase.is_only_of(&[Json, Key, Wrap, CodeBlock]) || gives_form(demand, Json);
    let is_answer = phrase.names_answer()
        || demand.is_labelled
        || gives_form(demand, Json)
        || (demand.has_plain_subject && demand.says(Kind::Only));
    let is_whole = !phrase.has(Contain) || phrase.has(Key) || phrase.holds(Kind::Only);
    if !((phrase.has(Json) || (shape.is_some() && demand.sentence.instructs()))
        && is_plain
        && is_answer
        && is_whole
        && demand.presents())
        || phrase.is_banned
        || phrase.holds(Kind::Or)
    {
        return None;
    }
    one(Requirement::Json { keys: keys(), is_bare: demand.says(Kind::Only) && !demand.layout.mentions_fence })
}

/// "Reply with the terminal's output in a code block": whatever stands between the verb and the form is the answer.
fn gives_form(demand: &Demand<'_, '_>, form: Feature) -> bool {
    let terms = demand.phrase.terms.iter().map(|term| term.kind);
    let kinds: Vec<Kind<'_>> =
        terms.filter(|kind| !matches!(kind, Kind::Only | Kind::Must | Kind::Count(_) | Kind::Is(Markdown))).collect();
    let between = match kinds[..] {
        [Kind::Is(Whole), Kind::Is(Medium), ref between @ .., Kind::Is(Medium), last] if last == Kind::Is(form) => {
            between
        }
        // "List the planets in a table."
        [Kind::Is(Have), ref between @ .., Kind::Is(Medium), last @ Kind::Is(Table | Json)]
            if last == Kind::Is(form)
                && demand.is_one_request
                && demand.has_plain_subject
                && demand.sentence.is(demand.phrase.terms[0].at, Class::OUTPUT_VERB) =>
        {
            between
        }
        // "Put the query in a code block."
        [Kind::Is(Have | Wrap), Kind::Is(Artifact) | Kind::Product, Kind::Is(Medium), Kind::Is(CodeBlock)] => {
            return form == CodeBlock && demand.is_one_request;
        }
        _ => return false,
    };
    between.iter().all(|kind| matches!(kind, Kind::Content | Kind::Is(Whole | Artifact | Medium)))
}

/// Titles in angle brackets, postscripts, placeholders and highlights.
pub(super) fn decoration(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let Demand { phrase, sentence, .. } = demand;
    let is_asked = !phrase.is_banned
        && demand.is_loosely_of(&[Title, AngleBrackets, Wrap, Postscript, End, Begin, Placeholder, Highlight, Section]);
    let source = sentence.source_of(0..sentence.len());
    let count = demand.only_count().map(|(count, _)| count);
    let mut found = Vec::new();
    if phrase.has(Title) && (source.contains("<<") || demand.says(Kind::Is(AngleBrackets))) {
        found.push(Requirement::Count(Measure::BracketedTitles, Bounds::SOME));
    }
    if phrase.has(Postscript) {
        found.push(Requirement::Postscript { is_second: source.to_lowercase().contains("p.p.s") });
    }
    if phrase.has(Placeholder) && (source.contains('[') || count.is_some()) {
        found.push(Requirement::Count(
            Measure::Placeholders,
            count.map_or(Some(Bounds::SOME), |count| demand.least_bounds(count))?,
        ));
    } else if phrase.has(Highlight) && !phrase.has(Bullet) && !phrase.is_in_task {
        let is_shown = phrase.names_answer() && source.contains('*') && demand.is_one_request;
        // "Syntax highlighting for 30 languages" is of something else.
        let is_of_text = source.contains('*')
            || phrase.has_any(&[Markdown, Section, Whole])
            || phrase.is_only_of(&[Highlight, Word, Keyword]);
        let bounds =
            count.map_or(is_shown.then_some(Bounds::SOME), |count| demand.least_bounds(count)).filter(|_| is_of_text);
        found.extend(bounds.map(|bounds| Requirement::Count(Measure::Highlights, bounds)));
    }
    Some(found).filter(|_| is_asked)
}

/// "Wrap your whole answer in double quotes."
pub(super) fn quoted(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let is_plain =
        phrase.has(QuotationMarks) && phrase.is_only_of(&[QuotationMarks, Wrap, Sentence]) && !phrase.is_banned;
    let is_around = phrase.has_any(&[Wrap, All]) || (phrase.has(Medium) && !phrase.is_in_task && !phrase.has(Contain));
    one(Requirement::Quoted).filter(|_| is_plain && is_around && phrase.names_answer())
}

/// "Reply with the output in a code block, and nothing else."
pub(super) fn sole_block(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let is_form = |form| gives_form(demand, form) && !phrase.is_banned;
    if is_form(CodeBlock) && demand.says(Kind::Only) {
        return one(Requirement::OnlyCodeBlock);
    }
    let form = [CodeBlock, Table].into_iter().find(|&form| is_form(form))?;
    one(Requirement::Count(mark(form)?, Bounds::SOME))
}

/// "Use no commas", "Present the results as a table".
pub(super) fn presence(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let Demand { phrase, sentence, .. } = demand;
    let mut named = phrase.terms.iter().filter_map(|term| match term.kind {
        Kind::Is(Title) if !phrase.is_banned => Some((term.at, Title, Measure::Titles)),
        Kind::Is(feature) => Some((term.at, feature, mark(feature)?)),
        _ => None,
    });
    // In "a Markdown table", only the table counts.
    let (at, feature, measure) = named.clone().find(|(_, feature, _)| *feature != Markdown).or_else(|| named.next())?;
    let is_plain =
        phrase.is_only_of(&[feature, Wrap]) && phrase.counts().all(|(count, _)| phrase.is_banned && count.most == 1);
    let is_wanted = || {
        // "Use tables" is advice for where they suit.
        let is_general = matches!(feature, Table | CodeBlock | Title | Heading)
            && sentence.grammar().may_be_plural(**sentence, at)
            && !phrase.names_answer();
        let is_order = sentence.instructs() || phrase.is_in_task;
        let is_asked =
            is_order && phrase.has_any(&[Have, Contain, Medium, Whole]) && demand.is_of_answer() && demand.presents();
        is_asked
            && !is_general
            && !phrase.holds(Kind::Or)
            && matches!(feature, Bullet | Heading | Table | CodeBlock | Emoji | Hashtag | Title)
    };
    // "Never answer with only emoji" and "no code blocks around the answer" ban no such thing outright.
    let is_narrowed = feature == Markdown && (demand.layout.asks_for_markdown || demand.says(Kind::Is(Aside)));
    let is_banned = phrase.is_banned && !phrase.holds(Kind::Only) && !phrase.has(Wrap) && !is_narrowed;
    let is_sure = is_plain
        && phrase.quotes().all(|words| words.chars().count() == 1)
        && (is_banned || (!phrase.is_banned && is_wanted()));
    one(Requirement::Count(measure, demand.presence_bounds())).filter(|_| is_sure)
}
