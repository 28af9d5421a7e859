//! The parts of a Markdown file that agents tell apart.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::front_matter::body_start;

/// The events after the front matter, with their places in the whole text.
pub(crate) fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let start = body_start(text);
    let events = Parser::new_ext(&text[start..], Options::ENABLE_TABLES).into_offset_iter();
    events.map(move |(event, span)| (event, start + span.start..start + span.end))
}

/// The stretches of running text: no code, HTML or marks of emphasis.
pub(crate) fn prose(text: &str) -> Vec<Range<usize>> {
    let (mut runs, mut goes_on, mut is_code) = (Vec::<Range<usize>>::new(), false, false);
    for (event, span) in events(text) {
        let is_text = matches!(event, Event::Text(_)) && !is_code;
        match (event, runs.last_mut()) {
            (Event::Start(Tag::CodeBlock(_)), _) => is_code = true,
            (Event::End(TagEnd::CodeBlock), _) => is_code = false,
            (_, Some(last)) if is_text && goes_on => last.end = span.end,
            _ if is_text => runs.push(span),
            _ => {}
        }
        goes_on = is_text;
    }
    runs
}

/// Inline code and code blocks.
pub(crate) fn code(text: &str) -> Vec<Range<usize>> {
    let is_code = |event: &Event<'_>| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    events(text).filter(|(event, _)| is_code(event)).map(|(_, span)| span).collect()
}

/// The body without the comments that stand as blocks.
pub(crate) fn without_comments(text: &str) -> String {
    let (mut kept, mut copied) = (String::new(), body_start(text));
    for (_, span) in events(text).filter(|(event, _)| *event == Event::Start(Tag::HtmlBlock)) {
        if let Some(end) =
            text[span.clone()].find("-->").filter(|_| text[span.clone()].trim_start().starts_with("<!--"))
        {
            kept.push_str(&text[copied..span.start]);
            copied = span.start + end + "-->".len();
        }
    }
    kept + &text[copied..]
}

/// The sections of the highest level that has several, each with its title. The text before them has none.
pub(crate) fn sections(text: &str) -> Vec<(&str, &str)> {
    let heading = |(event, span): (Event<'_>, Range<usize>)| match event {
        Event::Start(Tag::Heading { level, .. }) => Some((level, span)),
        _ => None,
    };
    let headings: Vec<(HeadingLevel, Range<usize>)> = events(text).filter_map(heading).collect();
    let mut levels: Vec<HeadingLevel> = headings.iter().map(|(level, _)| *level).collect();
    levels.sort_unstable();
    let Some(&[level, _]) = levels.windows(2).find(|pair| pair[0] == pair[1]) else { return Vec::new() };
    let titles = headings.iter().filter(|(own, _)| *own == level).map(|(_, span)| span.clone());
    let titles: Vec<Range<usize>> = std::iter::once(0..0).chain(titles).collect();
    let ends = titles.iter().skip(1).map(|title| title.start).chain([text.len()]);
    let section = |(title, end): (&Range<usize>, usize)| {
        (text[title.clone()].lines().next().unwrap_or_default().trim_matches(['#', ' ']), &text[title.start..end])
    };
    titles.iter().zip(ends).map(section).filter(|(_, body)| !body.trim().is_empty()).collect()
}
