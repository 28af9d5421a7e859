//! Makes requirements of a phrase. Each reader here takes only a phrase in which it can account for every term.

use super::layout::Layout;
use super::listing::Listing;
use super::measure::Measure;
use super::phrases::Phrase;
use super::requirement::{Bounds, Case, Requirement};
use super::terms::{Count, Kind, Term};
use crate::analysis::Sentence;
use crate::lang::Feature::{self, *};
use crate::lang::{Class, Marker};

/// A phrase, and what is known around it.
pub(super) struct Demand<'a, 'd> {
    pub(super) phrase: Phrase<'a, 'd>,
    pub(super) sentence: Sentence<'d>,
    /// Those of the whole sentence.
    pub(super) terms: &'a [Term<'d>],
    /// What follows the phrase's colon.
    pub(super) listing: Option<&'a Listing<'d>>,
    pub(super) layout: &'a Layout,
    /// The prompt asks for one answer, and sets no standing rules.
    pub(super) is_one_request: bool,
    /// Where a phrase names no subject, it can only be the whole answer.
    pub(super) has_plain_subject: bool,
}

type Reader = fn(&Demand<'_, '_>) -> Option<Vec<Requirement>>;

/// The first that understands a phrase has it.
const READERS: [Reader; 14] = [
    repetition,
    edges,
    label,
    frequency,
    capital_words,
    case_and_language,
    json,
    words,
    decoration,
    parts,
    size,
    quoted,
    sole_block,
    presence,
];

pub(super) fn of(demand: &Demand<'_, '_>) -> Vec<Requirement> {
    if demand.phrase.has(It) && !demand.has_plain_subject && !demand.phrase.has_any(&[Whole, Repeat]) {
        return Vec::new();
    }
    READERS.iter().find_map(|read| read(demand).filter(|found| !found.is_empty())).unwrap_or_default()
}

impl<'d> Demand<'_, 'd> {
    /// For a demand so unusual that no other subject is likely, whatever else the phrase says.
    fn is_loosely_of(&self, features: &[Feature]) -> bool {
        self.phrase.is_only_of(features) || (self.is_one_request && !self.phrase.has(Part))
    }

    fn is_of_answer(&self) -> bool {
        self.phrase.names_answer() || self.has_plain_subject
    }

    fn says(&self, kind: Kind<'_>) -> bool {
        self.terms.iter().any(|term| term.kind == kind)
    }

    /// The quoted words of the phrase, or else those after its colon.
    fn words(&self) -> Vec<&'d str> {
        let quotes: Vec<&str> = self.phrase.quotes().collect();
        if quotes.is_empty() { self.listing.map(|listing| listing.items.clone()).unwrap_or_default() } else { quotes }
    }

    fn only_count(&self) -> Option<(Count, Option<Kind<'d>>)> {
        let mut counts = self.phrase.counts();
        counts.next().filter(|_| counts.next().is_none())
    }

    /// A ban on a range leaves its other side.
    fn bounds(&self, count: Count) -> Option<Bounds> {
        let bounds = count.bounds()?;
        if self.phrase.is_banned { bounds.opposite() } else { Some(bounds) }
    }

    /// "Include two placeholders" is not broken by a third.
    fn least_bounds(&self, count: Count) -> Option<Bounds> {
        let is_bare = count.bound.is_none() && count.least == count.most && !self.phrase.holds(Kind::Only);
        self.bounds(Count { bound: if is_bare { Some(Marker::AtLeast) } else { count.bound }, ..count })
    }

    fn presence_bounds(&self) -> Bounds {
        if self.phrase.is_banned { Bounds::NONE } else { Bounds::SOME }
    }

    /// In a task, "in a table" is the form of the result only after a verb of presenting.
    fn presents(&self) -> bool {
        let verb = self.terms.iter().find(|term| Some(term.at) == self.sentence.command_verb());
        !self.phrase.is_in_task
            || verb.is_some_and(|verb| {
                matches!(verb.kind, Kind::Is(Have | Whole)) || self.sentence.is(verb.at, Class::OUTPUT_VERB)
            })
    }
}

fn one(requirement: Requirement) -> Option<Vec<Requirement>> {
    Some(vec![requirement])
}

/// "First repeat the request word for word."
fn repetition(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let Demand { phrase, sentence, .. } = demand;
    let (repeat, text) = (phrase.terms.iter().position(|term| term.kind == Kind::Is(Repeat))?, &sentence.document.text);
    let names_request = phrase.terms[repeat..].iter().take(5).any(|term| term.kind == Kind::Is(Request));
    let is_banned = phrase.terms[..repeat].iter().any(|term| term.kind == Kind::Ban);
    if is_banned || !names_request || !demand.is_one_request || !demand.says(Kind::Sequence) {
        return None;
    }
    let (start, end) = (sentence.span().start, sentence.span().end);
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let below = text[end..].split_once('\n').map_or("", |(_, below)| below);
    let request =
        [&text[..line_start], below, &text[..start]].into_iter().map(str::trim).find(|part| !part.is_empty())?;
    one(Requirement::Repeats(request.to_owned())).filter(|_| !request.contains('{'))
}

/// The opening of the answer or of one paragraph, and the ending.
fn edges(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let whole = demand.listing.and_then(|listing| listing.whole).filter(|_| phrase.has_any(&[Keyword, Word, Sentence]));
    let options: Vec<String> =
        phrase.quotes().chain(whole.filter(|_| phrase.quotes().next().is_none())).map(str::to_owned).collect();
    let number = phrase.terms.windows(2).find_map(|pair| match (pair[0].kind, pair[1].kind) {
        (Kind::Ordinal(number), Kind::Is(Paragraph)) => Some(Some(number)),
        (Kind::Is(Paragraph), Kind::Count(count)) if count.bound.is_none() => Some(Some(count.least)),
        (Kind::Is(Last), Kind::Is(Paragraph)) => Some(None),
        _ => None,
    });
    let is_first = phrase.holds(Kind::Ordinal(1)) && phrase.has_any(&[Word, Sentence]);
    let rest: Vec<Term<'_>> =
        phrase.terms.iter().copied().filter(|term| !matches!(term.kind, Kind::Ordinal(_))).collect();
    let rest = Phrase { terms: &rest, ..phrase };
    if options.is_empty() || (options.len() > 1 && !phrase.holds(Kind::Or) && !phrase.is_banned) {
        return None;
    }
    if let Some(number) = number.filter(|_| (phrase.has(Begin) || is_first) && !phrase.is_banned) {
        let is_plain = Phrase { is_borrowed: false, ..rest }.is_only_of(&[Begin, Paragraph, Word, Keyword, Last]);
        return is_plain.then(|| vec![Requirement::ParagraphOpens { number, options }]);
    }
    let is_wanted = !phrase.is_banned;
    if !demand.is_of_answer() || phrase.is_in_task {
        None
    } else if (phrase.has(Begin) && rest.is_only_of(&[Begin, Word, Keyword]))
        || (is_first && rest.is_only_of(&[Word, Sentence]))
    {
        one(Requirement::Opens { options, is_wanted })
    } else if phrase.has_any(&[End, Last]) && phrase.is_only_of(&[End, Last, Word, Keyword, Sentence, Line, Request]) {
        one(Requirement::Ends { options, is_wanted })
    } else {
        None
    }
}

/// "Reply with one of these words: red, amber, green."
fn label(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let (phrase, options) = (demand.phrase, demand.words());
    let is_choice = phrase.has(Choice) || (phrase.holds(Kind::Or) && phrase.has(Whole));
    let is_plain = phrase.is_only_of(&[Choice, Word, Keyword]) && demand.is_of_answer() && !phrase.is_in_task;
    let is_being = phrase.holds(Kind::Must) && !phrase.has_any(&[Have, Contain]) && !phrase.has(Medium);
    let is_alone = !phrase.has(Contain) && (demand.says(Kind::Only) || is_being);
    (is_choice && is_plain && !phrase.is_banned && options.len() > 1)
        .then(|| vec![Requirement::Label { options: options.into_iter().map(str::to_owned).collect(), is_alone }])
}

/// "The word "dose" should appear at least 5 times."
fn frequency(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let (count, _) = demand.only_count().filter(|(_, unit)| *unit == Some(Kind::Is(Times)))?;
    let bounds = demand
        .bounds(count)
        .filter(|_| demand.is_loosely_of(&[Word, Keyword, Letter, Times]) && !phrase.holds(Kind::Or))?;
    Some(phrase.quotes().map(|word| Requirement::Count(measure_of(word, &phrase), bounds)).collect())
}

fn measure_of(word: &str, phrase: &Phrase<'_, '_>) -> Measure {
    let mut letters = word.chars();
    match (letters.next(), letters.next()) {
        (Some(letter), None) if phrase.has(Letter) || !letter.is_alphanumeric() => Measure::Character(letter),
        _ => Measure::Term(word.trim_end_matches([',', '.']).to_owned()),
    }
}

/// "Use at least 3 words in capitals."
fn capital_words(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let (count, unit) = demand.only_count().filter(|(count, _)| count.bound.is_some() || count.least < count.most)?;
    let is_counted = matches!(unit, None | Some(Kind::Is(Times | Upper | All | Word)) | Some(Kind::Content));
    let sizes_answer = unit == Some(Kind::Is(Word)) && phrase.names_answer() && !phrase.has_any(&[Have, Contain]);
    let is_plain = phrase.has(Upper)
        && phrase.has(Word)
        && is_counted
        && !sizes_answer
        && demand.is_loosely_of(&[Upper, Word, Letter, Times]);
    one(Requirement::Count(Measure::CapitalWords, demand.bounds(count)?)).filter(|_| is_plain)
}

fn case_and_language(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let Demand { phrase, sentence, .. } = demand;
    let has_size = phrase.counts().any(|(count, _)| !phrase.is_banned || count.most != 1);
    let is_plain =
        phrase.is_only_of(&[Upper, Lower, Letter, Character, Tongue, Word]) && !has_size && !phrase.holds(Kind::Or);
    if !is_plain || phrase.quotes().next().is_some() {
        return None;
    }
    let case = match (phrase.has(Upper), phrase.has(Lower), phrase.is_banned) {
        _ if phrase.has(Word) && !phrase.is_banned => None,
        // "Never use all caps" leaves ordinary capitals alone.
        (true, false, true)
            if !phrase.has(Word)
                && !phrase
                    .terms
                    .windows(2)
                    .any(|pair| pair[1].kind == Kind::Is(Upper) && pair[0].kind == Kind::Is(All))
                && !sentence.source_of(0..sentence.len()).contains('-') =>
        {
            Some(Case::Lower)
        }
        (true, false, false) | (false, true, true) => Some(Case::Upper),
        (false, true, false) => Some(Case::Lower),
        _ => None,
    };
    let mut languages = phrase.terms.iter().filter_map(|term| match term.kind {
        Kind::Language(name) => Some((term.at, name)),
        _ => None,
    });
    let language = languages.next().filter(|&(at, _)| {
        let is_medium = phrase.has_any(&[Medium, Whole, Have])
            && (!sentence.grammar().verb_comes_last() || sentence.grammar().is_medium(**sentence, at));
        // "Explain greetings in Spanish" may well be answered in English.
        let follows_product = || {
            sentence.commands().any(|(verb, clause)| {
                sentence.is(verb, Class::PRODUCING) && at.saturating_sub(2) <= clause.object().end
            })
        };
        let is_sure = !phrase.is_in_task
            || phrase.has_any(&[Tongue, All])
            || phrase.holds(Kind::Only)
            || case.is_some()
            || follows_product();
        languages.next().is_none() && !phrase.is_banned && is_medium && is_sure
    });
    let language = language.map(|(_, name)| Requirement::Language(name));
    Some(case.map(Requirement::Case).into_iter().chain(language).collect())
}

fn json(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let is_plain = phrase.is_only_of(&[Json, Key, Wrap, CodeBlock]) || gives_form(demand, Json);
    let is_answer = phrase.names_answer() || (demand.has_plain_subject && demand.says(Kind::Only));
    let is_whole = !phrase.has(Contain) || phrase.has(Key) || phrase.holds(Kind::Only);
    if !(phrase.has(Json) && is_plain && is_answer && is_whole && demand.presents())
        || phrase.is_banned
        || phrase.holds(Kind::Or)
    {
        return None;
    }
    let keys = if phrase.has(Key) { demand.words() } else { Vec::new() };
    let keys = keys.into_iter().filter(|key| !key.contains(char::is_whitespace)).map(str::to_owned).collect();
    one(Requirement::Json { keys, is_bare: demand.says(Kind::Only) && !demand.layout.mentions_fence })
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
        [Kind::Is(Have), ref between @ .., Kind::Is(Medium), Kind::Is(Table)]
            if form == Table && demand.is_one_request && demand.has_plain_subject =>
        {
            between
        }
        _ => return false,
    };
    between.iter().all(|kind| matches!(kind, Kind::Content | Kind::Is(Whole | Artifact)))
}

/// Required and banned words.
fn words(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let is_named = phrase.has_any(&[Word, Keyword, Letter]);
    let is_code = phrase.terms.iter().any(|term| matches!(term.kind, Kind::Code(_)));
    let is_quoted = phrase.quotes().next().is_some() && !is_code;
    let is_demand = match phrase.is_banned {
        true => is_named || (is_quoted && phrase.has_any(&[Have, Contain])),
        false => {
            (is_named && phrase.has_any(&[Have, Contain, Medium]) || is_quoted && phrase.has(Contain))
                && (demand.sentence.instructs() || phrase.is_in_task)
                && !phrase.holds(Kind::Or)
                && !phrase.holds(Kind::Only)
        }
    };
    let is_plain = phrase.is_only_of(&[Word, Keyword, Letter, Line]) && phrase.counts().next().is_none();
    let is_said = !phrase.is_in_task || phrase.is_banned || is_named;
    let words = demand
        .words()
        .into_iter()
        .filter(|_| is_demand && is_plain && is_said && (phrase.is_banned || demand.is_of_answer()));
    Some(words.map(|word| Requirement::Count(measure_of(word, &phrase), demand.presence_bounds())).collect())
}

/// Titles in angle brackets, postscripts, placeholders and highlights.
fn decoration(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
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
    } else if let Some(count) = count.filter(|_| phrase.has(Highlight) && !phrase.has(Bullet) && !phrase.is_in_task) {
        found.push(Requirement::Count(Measure::Highlights, demand.least_bounds(count)?));
    }
    Some(found).filter(|_| is_asked)
}

/// Parts with a divider between them: "two different jokes, separated by ******".
fn parts(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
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

fn size(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    /// Nobody who asks for "200 words" counts them.
    const MOST_EXACT_WORDS: usize = 10;
    let phrase = demand.phrase;
    let (mut count, next) = demand.only_count()?;
    let feature = |kind: Kind<'_>| {
        if let Kind::Is(feature) = kind { unit(feature, demand.layout).map(|measure| (feature, measure)) } else { None }
    };
    // "Limit the number of words to 50" has the unit first.
    let earlier =
        || phrase.terms.iter().find_map(|term| feature(term.kind)).filter(|_| next.is_none() && count.bound.is_some());
    let after_markdown =
        || phrase.terms.last().and_then(|term| feature(term.kind)).filter(|_| next == Some(Kind::Is(Markdown)));
    let (unit, measure) = next.and_then(feature).or_else(earlier).or_else(after_markdown)?;
    let is_once = phrase.terms.iter().filter(|term| term.kind == Kind::Is(unit)).count() == 1;
    // In rules for code, lines and characters are seldom those of the answer.
    let names_answer = phrase.names_answer() || (phrase.has(It) && demand.is_one_request);
    let is_of_answer = if matches!(unit, Line | Character) { names_answer } else { demand.is_of_answer() };
    if !(phrase.is_only_of(&[unit]) && is_once && is_of_answer)
        || phrase.holds(Kind::Or)
        || phrase.quotes().any(|words| words.len() > 1)
    {
        return None;
    }
    if count.bound.is_none() && count.least == count.most {
        let is_limit = phrase.holds(Kind::Link) && phrase.has(Have) && !phrase.is_in_task;
        count.bound = match unit {
            _ if is_limit => Some(Marker::AtMost),
            Word | Character if phrase.holds(Kind::Only) && count.most > 1 => Some(Marker::AtMost),
            Word | Character if count.most > MOST_EXACT_WORDS => Some(Marker::About),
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
fn mark(feature: Feature) -> Option<Measure> {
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
        Dash => Measure::Character('—'),
        Asterisk => Measure::Character('*'),
        _ => return None,
    })
}

/// "Wrap your whole answer in double quotes."
fn quoted(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let is_plain =
        phrase.has(QuotationMarks) && phrase.is_only_of(&[QuotationMarks, Wrap, Sentence]) && !phrase.is_banned;
    let is_around = phrase.has_any(&[Wrap, All]) || (phrase.has(Medium) && !phrase.is_in_task && !phrase.has(Contain));
    one(Requirement::Quoted).filter(|_| is_plain && is_around && phrase.names_answer())
}

/// "Reply with the output in a code block, and nothing else."
fn sole_block(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
    let phrase = demand.phrase;
    let is_form = |form| gives_form(demand, form) && !phrase.is_banned;
    if is_form(CodeBlock) && demand.says(Kind::Only) {
        return one(Requirement::OnlyCodeBlock);
    }
    let form = [CodeBlock, Table].into_iter().find(|&form| is_form(form))?;
    one(Requirement::Count(mark(form)?, Bounds::SOME))
}

/// "Use no commas", "Present the results as a table".
fn presence(demand: &Demand<'_, '_>) -> Option<Vec<Requirement>> {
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
        let is_asked = phrase.has_any(&[Have, Contain, Medium, Whole]) && demand.is_of_answer() && demand.presents();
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
