//! Counts things in an answer. Where people would count differently, it gives each of their counts, and any will do.

use std::cell::OnceCell;

use super::requirement::{Bounds, spelling};
use crate::message::{Message, say};
use crate::text::{excerpt, is_abbreviation, key_of};

pub(super) struct Answer<'a> {
    /// Without space at either end.
    pub(super) text: &'a str,
    spelling: OnceCell<String>,
}

impl<'a> Answer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text: text.trim_start_matches('\u{feff}').trim(), spelling: OnceCell::new() }
    }

    pub(super) fn spelling(&self) -> &str {
        self.spelling.get_or_init(|| spelling(self.text))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Measure {
    Words,
    Characters,
    Lines,
    Sentences,
    Paragraphs,
    Sections,
    /// The parts between copies of a divider.
    Parts(String),
    /// The parts that open with this word and a number.
    Labelled(String),
    Bullets,
    Headings,
    Titles,
    BracketedTitles,
    Tables,
    CodeBlocks,
    Markdown,
    Highlights,
    Placeholders,
    CapitalWords,
    Emoji,
    Hashtags,
    Urls,
    Term(String),
    Character(char),
}

impl Measure {
    /// Its kind in a result, and the unit that it counts in.
    fn names(&self) -> (&'static str, fn(usize) -> Message) {
        match self {
            Self::Words => ("words", say::words),
            Self::Characters => ("characters", say::characters),
            Self::Lines => ("lines", say::lines),
            Self::Sentences => ("sentences", say::sentences),
            Self::Paragraphs => ("paragraphs", say::paragraphs),
            Self::Sections | Self::Labelled(_) => ("sections", say::sections),
            Self::Parts(_) => ("sections", say::parts),
            Self::Bullets => ("bullets", say::bullets),
            Self::Headings => ("headings", say::headings),
            Self::Titles => ("title", say::titles),
            Self::BracketedTitles => ("title", say::bracketed_titles),
            Self::Tables => ("table", say::tables),
            Self::CodeBlocks => ("code-block", say::code_blocks),
            Self::Markdown => ("markdown", say::markdown),
            Self::Highlights => ("highlights", say::highlights),
            Self::Placeholders => ("placeholders", say::placeholders),
            Self::CapitalWords => ("case", say::capital_words),
            Self::Emoji => ("emoji", say::emoji),
            Self::Hashtags => ("marks", say::hashtags),
            Self::Urls => ("marks", say::links),
            Self::Character(',') => ("marks", say::commas),
            Self::Character(letter) if letter.is_alphabetic() => ("letter", say::times),
            Self::Character(_) => ("marks", say::times),
            Self::Term(_) => ("required-word", say::times),
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        self.names().0
    }

    pub(super) fn describe(&self, bounds: Bounds) -> Message {
        let (_, unit) = self.names();
        let amount = || match (bounds.least, bounds.most) {
            (_, 0) => say::none_of(unit(0)),
            (0, most) => say::at_most(most, unit(most)),
            (least, usize::MAX) => say::at_least(least, unit(least)),
            (least, most) if least == most => say::exactly(least, unit(least)),
            (least, most) => say::between(least, most, unit(most)),
        };
        let named = |name: String| match bounds {
            Bounds::NONE => say::term_absent(name),
            Bounds::SOME => say::term_present(name),
            _ => say::term_counted(name, amount()),
        };
        match self {
            Self::Term(term) => named(excerpt(term)),
            Self::Character(mark) if *mark != ',' => named(mark.to_string()),
            Self::Parts(divider) => say::divided_by(amount(), divider.as_str()),
            Self::Labelled(label) => say::marked_with(amount(), label.as_str()),
            _ => amount(),
        }
    }

    /// The counts that a reader could defend.
    pub(super) fn of(&self, answer: &Answer<'_>) -> Vec<usize> {
        let text = answer.text;
        let lines = |is_counted: fn(&str) -> bool| prose_lines(text).filter(|line| is_counted(line)).count();
        let same = |count: usize| [count, count];
        let counts = match self {
            Self::Words => [
                text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count(),
                words(text).map(|word| word.chars().filter(|&c| is_ideograph(c)).count().max(1)).sum(),
            ],
            Self::Characters => same(text.chars().filter(|&c| c != '\r').count()),
            Self::Lines => same(text.lines().filter(|line| !line.trim().is_empty()).count()),
            Self::Sentences => sentences(text),
            Self::Paragraphs => [false, true].map(|counts_titles| paragraphs(text, counts_titles).count()),
            Self::Sections => return sections(text),
            Self::Parts(divider) => same(text.split(divider.as_str()).filter(|part| !part.trim().is_empty()).count()),
            Self::Labelled(label) => labelled(text, label),
            Self::Bullets => [lines(is_bullet), lines(|line| is_bullet(line.trim_start()))],
            Self::Headings => [lines(is_heading), lines(is_title)],
            Self::Titles => same(usize::from(text.lines().next().is_some_and(may_be_title))),
            Self::BracketedTitles => same(enclosed(text, "<<", ">>")),
            Self::Tables => same(text.lines().filter(|line| is_table_rule(line)).count()),
            Self::CodeBlocks => same(text.lines().filter(|line| is_fence(line)).count().div_ceil(2)),
            Self::Markdown => {
                let marked = text.lines().filter(|line| is_heading(line) || is_fence(line) || is_table_rule(line));
                same(marked.count() + enclosed(text, "**", "**") + text.matches("](http").count())
            }
            Self::Highlights => same(text.lines().map(highlights).sum()),
            Self::Placeholders => same(enclosed(text, "[", "]")),
            Self::CapitalWords => {
                let shouted = |word: &&str| word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
                let spaced = text.split_whitespace().filter(shouted);
                [
                    spaced.filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1).count(),
                    words(text).filter(shouted).count(),
                ]
            }
            Self::Emoji => emoji(text),
            Self::Hashtags => {
                same(prose_lines(text).flat_map(str::split_whitespace).filter(|word| is_hashtag(word)).count())
            }
            Self::Urls => {
                same(text.split_whitespace().filter(|word| word.contains("://") || word.starts_with("www.")).count())
            }
            Self::Term(term) => occurrences(answer, term),
            Self::Character(mark) => {
                same(text.chars().filter(|c| c == mark || c.to_lowercase().eq(mark.to_lowercase())).count())
            }
        };
        counts.into()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || (c.is_ascii_punctuation() && c != '_') || "’—–".contains(c))
        .filter(|word| word.contains(char::is_alphanumeric))
}

fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}')
}

/// As a whole word, and as the start of a longer one, which may be the same word with an ending.
fn occurrences(answer: &Answer<'_>, term: &str) -> [usize; 2] {
    let sought = spelling(term);
    let Some(start) = sought.strip_suffix(' ').filter(|_| !term.contains(is_ideograph)) else {
        return [answer.text.matches(term).count(); 2];
    };
    let text = answer.spelling();
    let found = text.match_indices(start).map(|(at, _)| text[at + start.len()..].starts_with(' '));
    found.fold([0, 0], |[whole, all], is_whole| [whole + usize::from(is_whole), all + 1])
}

/// The lines outside fenced code.
fn prose_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut is_code = false;
    text.lines().filter(move |line| {
        is_code ^= is_fence(line);
        !is_code && !is_fence(line)
    })
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

fn is_bullet(line: &str) -> bool {
    line.strip_prefix(['-', '*', '+', '•'])
        .is_some_and(|rest| rest.starts_with([' ', '\t']) && rest.contains(char::is_alphanumeric))
}

fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

/// A heading, or a line that is set off as one.
fn is_title(line: &str) -> bool {
    let line = line.trim().trim_end_matches(':');
    let is_between = |opener, closer| {
        line.strip_prefix(opener)
            .and_then(|rest| rest.strip_suffix(closer))
            .is_some_and(|inside: &str| !inside.contains(opener))
    };
    is_heading(line) || is_between("**", "**") || is_between("<<", ">>")
}

fn may_be_title(line: &str) -> bool {
    const MOST_WORDS: usize = 14;
    is_title(line) || (line.split_whitespace().count() <= MOST_WORDS && !line.trim_end().ends_with(['.', ',']))
}

fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+ \t".contains(c))
}

fn is_hashtag(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic))
}

/// How often some text stands between two marks on one line.
fn enclosed(text: &str, opener: &str, closer: &str) -> usize {
    let mut count = 0;
    for mut rest in text.lines() {
        while let Some((inside, after)) = rest.split_once(opener).and_then(|(_, rest)| rest.split_once(closer)) {
            count += usize::from(!inside.trim().is_empty());
            rest = after;
        }
    }
    count
}

fn highlights(line: &str) -> usize {
    let line = line.trim_start();
    let line = line.strip_prefix("* ").unwrap_or(line);
    let runs = line.as_bytes().chunk_by(|one, next| (*one == b'*') == (*next == b'*'));
    runs.filter(|run| run[0] == b'*').count() / 2
}

/// The runs of lines between blank ones, without dividers.
pub(super) fn paragraphs(text: &str, counts_titles: bool) -> impl Iterator<Item = &str> {
    let mut rest = text;
    let blocks = std::iter::from_fn(move || {
        rest = rest.trim_start();
        let len = rest.split_inclusive('\n').take_while(|line| !line.trim().is_empty()).map(str::len).sum();
        let block;
        (block, rest) = rest.split_at(len);
        (len > 0).then_some(block.trim_end())
    });
    blocks.filter(move |block| {
        block.contains(char::is_alphanumeric) && (counts_titles || block.contains('\n') || !is_title(block))
    })
}

/// Titles may head sections or the whole, and an answer without them may be parted by dividers or blank lines.
fn sections(text: &str) -> Vec<usize> {
    let titles: Vec<&str> = prose_lines(text).filter(|line| is_title(line)).collect();
    if titles.len() < 2 {
        let dividers = text.lines().filter(|line| matches!(line.trim(), "---" | "***")).count();
        let labels = prose_lines(text).filter(|line| may_be_title(line) && line.trim_end().ends_with(':')).count();
        return vec![paragraphs(text, false).count(), dividers + 1, labels.max(1)];
    }
    let level = |line: &str| line.len() - line.trim_start_matches('#').len();
    let per_level = (0..=6).map(|wanted| titles.iter().filter(|line| level(line) == wanted).count());
    per_level.filter(|&count| count > 1).chain([titles.len() - 1, titles.len()]).collect()
}

/// The different numbers that follow the label, and all its numbered mentions.
fn labelled(text: &str, label: &str) -> [usize; 2] {
    let numbers = text
        .split(label)
        .skip(1)
        .filter_map(|rest| rest.trim_start_matches(' ').split(|c: char| !c.is_alphanumeric()).next());
    let is_number = |word: &&str| !word.is_empty() && word.chars().all(|c| c.is_ascii_digit() || "IVX".contains(c));
    let mut numbers: Vec<&str> = numbers.filter(is_number).collect();
    let mentions = numbers.len();
    numbers.sort_unstable();
    numbers.dedup();
    [numbers.len(), mentions]
}

/// By closing marks alone, and also with each line that has none.
fn sentences(text: &str) -> [usize; 2] {
    let (mut closed, mut open_lines, mut ends_open) = (0, 0, false);
    for line in prose_lines(text) {
        let mut has_words = false;
        let mut words = line.split_whitespace().peekable();
        while let Some(word) = words.next() {
            has_words |= word.contains(char::is_alphabetic);
            if has_words && closes_sentence(word, words.peek().copied()) {
                (closed, has_words, ends_open) = (closed + 1, false, false);
            }
            closed += word.trim_end_matches(['。', '！', '？']).matches(['。', '！', '？']).count();
        }
        open_lines += usize::from(has_words);
        ends_open |= has_words;
    }
    [closed + usize::from(ends_open), closed + open_lines]
}

fn closes_sentence(word: &str, next: Option<&str>) -> bool {
    let word = word.trim_end_matches(['"', '”', '\'', '’', ')', '*', '_']);
    let Some(stem) = word.strip_suffix('.') else {
        return word.ends_with(['!', '?', '…', '。', '！', '？', '।', '؟']);
    };
    let stem = stem.trim_start_matches(|c: char| !c.is_alphanumeric());
    let Some(next) = next else { return true };
    let is_initial =
        stem.rsplit('.').next().is_some_and(|last| last.chars().count() == 1 && last.starts_with(char::is_uppercase));
    let may_go_on = stem.contains('.') || stem.ends_with(|c: char| c.is_ascii_digit());
    !(is_initial
        || (stem.len() <= 6 && is_abbreviation(&key_of(stem)))
        || (may_go_on && next.starts_with(char::is_lowercase)))
}

/// Those that always show as pictures, and also the signs that may show as text.
fn emoji(text: &str) -> [usize; 2] {
    let (mut sure, mut possible, mut is_joined) = (0, 0, false);
    let mut letters = text.chars().peekable();
    while let Some(c) = letters.next() {
        let is_modifier = matches!(c, '\u{1f3fb}'..='\u{1f3ff}');
        let is_flag = matches!(c, '\u{1f1e6}'..='\u{1f1ff}') && letters.next().is_some();
        let is_picture = matches!(c, '\u{1f300}'..='\u{1faff}') || "✅❌✨⭐⚡❗❓☕⏰⌛⛔✋✊⚽⛄☔➕➖".contains(c);
        if !is_joined && !is_modifier {
            let is_sure = is_flag || is_picture || letters.peek() == Some(&'\u{fe0f}');
            sure += usize::from(is_sure);
            possible += usize::from(is_sure || matches!(c, '\u{2600}'..='\u{27bf}'));
        }
        is_joined = c == '\u{200d}';
    }
    [sure, possible]
}
