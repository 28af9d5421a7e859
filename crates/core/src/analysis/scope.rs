//! Where each instruction holds: under which titles and conditions, and for which task.

use super::{Document, Sentence};
use crate::lang::{Class, Demand, Language, Marker, Sign, Table};
use crate::text::{Block, BlockKind, Protection, Span, Tag, TokenKind};

/// Frames and moments are known by number, and 0 is the whole prompt.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Place {
    /// The nearest frame that sets a case apart, such as "In Python:". Nothing outside it compares.
    pub(crate) case: usize,
    /// The nearest frame that names a topic, such as "Testing".
    pub(crate) topic: usize,
    pub(crate) task: usize,
    pub(crate) step: usize,
    /// It is an item under "Do NOT:".
    pub(crate) is_banned: bool,
    /// It is an item under "Always:" or "Never:".
    pub(crate) is_absolute: bool,
    /// It is one of several options.
    pub(crate) is_option: bool,
    /// It states the prompt's first task, whose result is the answer.
    pub(crate) is_main_task: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// Up to the next heading of this level or above.
    Section(usize),
    Element,
    /// The blocks that are indented further than this.
    Item(usize),
    /// The rest of the paragraph, and a list below it.
    Paragraph,
    Line,
    /// The rest of the line after "For guests, …", up to the next such opening.
    Opening,
    /// Up to the sentence of this index.
    Sentence(usize),
}

/// Plain titles and labels on a line of their own rank below every heading.
const TITLE_LEVEL: usize = 7;

#[derive(Default)]
struct Frame {
    span: Span,
    /// The index of the sentence that opened it.
    opener: usize,
    /// What holds again when the frame ends.
    outside: Place,
}

pub(crate) struct Scopes<'d> {
    sentences: Vec<(Sentence<'d>, Place)>,
    /// Per sentence of the document.
    places: Vec<Place>,
    frames: Vec<Frame>,
    open: Vec<(Reach, usize)>,
    place: Place,
    pub(crate) first_task: Option<Sentence<'d>>,
    parts_tasks: bool,
}

impl<'d> Scopes<'d> {
    pub(crate) fn read(document: &'d Document<'d>) -> Self {
        Self::read_with(document, true)
    }

    /// As `read`, but every place is in task 0. That spares most sentences the reading of their clauses.
    pub(crate) fn read_as_one_task(document: &'d Document<'d>) -> Self {
        Self::read_with(document, false)
    }

    fn read_with(document: &'d Document<'d>, parts_tasks: bool) -> Self {
        let mut scopes = Self {
            parts_tasks,
            sentences: Vec::with_capacity(document.sentence_count()),
            places: Vec::with_capacity(document.sentence_count()),
            frames: vec![Frame { span: 0..usize::MAX, ..Frame::default() }],
            open: Vec::new(),
            place: Place::default(),
            first_task: None,
        };
        for block in document.blocks().iter().filter(|block| block.kind != BlockKind::Protected(Protection::Comment)) {
            scopes.enter(block);
            document.sentences_in(block).for_each(|sentence| scopes.read_sentence(sentence));
        }
        scopes
    }

    /// The sentences that may give instructions.
    pub(crate) fn instructions(&self) -> impl Iterator<Item = (Sentence<'d>, Place)> {
        self.sentences.iter().copied()
    }

    pub(crate) fn topic_covers(&self, place: Place, span: &Span) -> bool {
        self.frames[place.topic].span.contains(&span.start)
    }

    pub(crate) fn place(&self, sentence: Sentence<'_>) -> Place {
        self.places.get(sentence.index).copied().unwrap_or_default()
    }

    /// The index of each sentence that sets a case or a topic for a place, with the bytes that it rules.
    pub(crate) fn titles(&self, place: Place) -> impl Iterator<Item = (usize, &Span)> {
        let chain = |first: usize, outer: fn(Place) -> usize| {
            let numbers = std::iter::successors(Some(first), move |&number| Some(outer(self.frames[number].outside)));
            numbers.take_while(|&number| number != 0).map(|number| &self.frames[number])
        };
        let frames = chain(place.case, |place| place.case).chain(chain(place.topic, |place| place.topic));
        frames.map(|frame| (frame.opener, &frame.span))
    }

    fn enter(&mut self, block: &Block) {
        self.close_while(block.span.start, |reach| match reach {
            Reach::Section(_) | Reach::Element => false,
            Reach::Item(indent) => block.indent <= indent,
            Reach::Paragraph => !block.is_item() && block.indent == 0,
            Reach::Line | Reach::Opening | Reach::Sentence(_) => true,
        });
        if let BlockKind::Item { numbered } = block.kind {
            let number = self.push(Reach::Item(block.indent), block.span.start);
            self.place.step = if numbered { number } else { self.place.step };
        }
    }

    fn read_sentence(&mut self, sentence: Sentence<'d>) {
        let (block, start) = (sentence.block(), sentence.span().start);
        self.close_while(start, |reach| match reach {
            Reach::Line => sentence.starts_line(),
            Reach::Opening => sentence.starts_line() || is_fronted(sentence),
            Reach::Sentence(last) => last < sentence.index,
            _ => false,
        });
        self.places.resize(sentence.index + 1, self.place);
        let ends_line = sentence.next().is_none_or(|next| next.starts_line());
        if let Some(tag) =
            Tag::at(sentence.text(0).trim_start()).filter(|tag| sentence.len() == 1 && tag.holds_instructions())
        {
            self.read_tag(sentence, tag);
        } else if block.kind == BlockKind::Heading {
            let level = sentence.document.text[block.span.start..block.content_start].matches('#').count();
            self.open_section(sentence, level);
        } else if !sentence.is_prose() {
        } else if sentence.end_mark() == ":" {
            let heads_list = sentence.next().is_some_and(|next| next.block().is_item());
            match (ends_line, block.is_item()) {
                (true, true) => self.open_title(sentence, Reach::Item(block.indent)),
                (true, false) if heads_list => self.open_list(sentence),
                (true, false) => self.open_section(sentence, TITLE_LEVEL),
                (false, _) if sentence.is_label() || is_fronted(sentence) => self.open_title(sentence, Reach::Line),
                (false, _) => self.open_title(sentence, Reach::Sentence(sentence.index + 1)),
            }
        } else if is_title(sentence) && !sentence.text(0).starts_with('@') {
            self.open_section(sentence, TITLE_LEVEL);
        } else {
            self.read_statement(sentence);
        }
    }

    fn read_tag(&mut self, sentence: Sentence<'_>, tag: Tag<'_>) {
        let start = sentence.span().start;
        self.close_while(start, |reach| !matches!(reach, Reach::Element | Reach::Section(_)));
        if !tag.closes {
            let number = self.push(Reach::Element, start);
            let is_general = |word| Language::entries(word).any(|entry| entry.signals(Sign::GeneralTitle));
            let has_attributes = tag.len > tag.name.len() + "<>".len();
            if has_attributes || !tag.name.to_lowercase().split(['_', '-']).all(is_general) {
                self.place.topic = number;
            }
            return;
        }
        self.close_while(start, |reach| reach != Reach::Element);
        self.close(start);
    }

    fn open_section(&mut self, title: Sentence<'_>, level: usize) {
        self.close_while(title.span().start, |reach| match reach {
            Reach::Section(other) => other >= level,
            reach => reach != Reach::Element,
        });
        self.open_title(title, Reach::Section(level));
    }

    fn open_list(&mut self, lead_in: Sentence<'_>) {
        self.close_while(lead_in.span().start, |reach| reach == Reach::Line);
        self.open_title(lead_in, Reach::Paragraph);
    }

    fn open_title(&mut self, title: Sentence<'_>, reach: Reach) {
        let number = self.push(reach, title.span().start);
        let words = || {
            (0..title.len())
                .filter(|&at| title.kind(at) != Some(TokenKind::Punctuation) && !title.is(at, Class::ARTICLE))
        };
        let sets_case = |at: usize| {
            title.signals(at, Sign::CaseTitle)
                || title.signals(at, Sign::BanTitle)
                || title.is(at, Class::NEGATION | Class::SUBORDINATOR)
                || title.noun(at, Table::Languages).is_some()
                || names_technology(title, at)
        };
        if words().any(|at| title.signals(at, Sign::ChoiceTitle)) {
            self.place.is_option = true;
        } else if words().all(|at| {
            title.signals(at, Sign::GeneralTitle)
                || title.signals(at, Sign::BanTitle)
                || (at == 0 && title.is_number(at))
        }) {
            let forbids = words().any(|at| title.signals(at, Sign::BanTitle));
            // "Do's and don'ts" heads both kinds.
            self.place.is_banned |= forbids && !title.has_role(Marker::And);
            self.place.is_absolute |= title.has_role(Demand::Always) || title.has_role(Demand::Never);
        } else if words().any(sets_case) || title.has_condition() {
            self.place.case = number;
        } else {
            self.place.topic = number;
        }
    }

    fn read_statement(&mut self, sentence: Sentence<'d>) {
        let (block, start) = (sentence.block(), sentence.span().start);
        let is_main_task = self.first_task.is_none() && starts_task(sentence);
        if self.parts_tasks && ((self.first_task.is_some() && starts_task(sentence)) || turns_away(sentence)) {
            self.place.task = start + 1;
        }
        self.first_task = self.first_task.or(is_main_task.then_some(sentence));
        if !sentence.is_question() && !self.place.is_option {
            self.sentences.push((sentence, Place { is_main_task, ..self.place }));
        }
        let is_ban_item = std::mem::take(&mut self.place.is_banned);
        self.place.is_banned = is_ban_item && !block.is_item();

        let has_children = block.is_item()
            && sentence.ends_block()
            && sentence.next().is_some_and(|next| next.block().indent > block.indent && next.block().is_item());
        if has_children {
            self.open_title(sentence, Reach::Item(block.indent));
        } else if is_fronted(sentence) {
            let reach = if block.is_item() {
                Reach::Item(block.indent)
            } else if sentence.ends_block() {
                Reach::Paragraph
            } else {
                Reach::Opening
            };
            self.place.case = self.push(reach, start);
        } else if self.parts_tasks && block.is_item() && !sentence.ends_block() {
            self.place.task = start + 1;
        }
    }

    fn push(&mut self, reach: Reach, start: usize) -> usize {
        let number = self.frames.len();
        let opener = self.places.len().saturating_sub(1);
        self.frames.push(Frame { span: start..usize::MAX, opener, outside: self.place });
        self.open.push((reach, number));
        number
    }

    fn close_while(&mut self, end: usize, ends: impl Fn(Reach) -> bool) {
        while self.open.last().is_some_and(|&(reach, _)| ends(reach)) {
            self.close(end);
        }
    }

    fn close(&mut self, end: usize) {
        if let Some((_, number)) = self.open.pop() {
            (self.frames[number].span.end, self.place) = (end, self.frames[number].outside);
        }
    }
}

/// "Never use tabs" and "Max 100 words" are as short as a title, but are instructions.
fn is_title(sentence: Sentence<'_>) -> bool {
    let instructs = |at: usize| {
        sentence.is_negated(at)
            || sentence.marker(at).is_some_and(|marker| marker.value.is_bound())
            || sentence.role(at).is_some_and(|part| matches!(part.value, Demand::Always | Demand::Must | Demand::Ban))
    };
    sentence.is_plain_title() && (sentence.len() == 1 || !(0..sentence.len()).any(instructs))
}

/// "Explain recursion" and "Write a title" ask for a piece of work. "Give examples" and "Kısa yaz" say how to do one.
fn starts_task(sentence: Sentence<'_>) -> bool {
    let command = sentence.has(Class::REQUEST).then(|| sentence.commands().next()).flatten();
    let Some((verb, clause)) = command.filter(|&(verb, _)| sentence.is(verb, Class::REQUEST)) else { return false };
    let is_new = |at: usize| {
        (sentence.is(at, Class::ARTICLE | Class::PRONOUN) || sentence.signals(at, Sign::ArticleOrOne))
            && sentence.marker(at).is_none()
            && !sentence.is(at, Class::ANAPHOR)
    };
    // "Suggest at most 3 tags" only sizes a task.
    let is_counted = sentence.bound(verb + 1).is_some();
    match sentence.role(verb).map(|part| part.value) {
        Some(Demand::Light) => clause.object().any(is_new),
        Some(_) => false,
        None => !is_counted,
    }
}

/// "YAML is different." turns to another subject, and so do a question and a "then".
fn turns_away(sentence: Sentence<'_>) -> bool {
    let instructs = || sentence.instructs() || sentence.has_role(Demand::Banned);
    let names_subject = names_technology(sentence, 0) || sentence.is(0, Class::FORMAT);
    sentence.is_marker(0, Marker::Then) || sentence.is_question() || (names_subject && !instructs())
}

/// "For guests, show the banner. Hide the menu.": the scope may well go on.
pub(crate) fn is_fronted(sentence: Sentence<'_>) -> bool {
    let is_emphasis = || sentence.plays(0, Demand::Always) || sentence.plays(0, Demand::Never);
    // A condition that an ending states stands before its verb.
    let is_ending = |at: usize| sentence.endings(at).is_condition || sentence.grammar().governs_previous(*sentence, at);
    (sentence.is(0, Class::PREPOSITION | Class::SUBORDINATOR) && !is_emphasis())
        || (sentence.has_endings()
            && (0..sentence.len()).any(is_ending)
            && sentence.clauses().iter().any(|clause| clause.condition().is_some_and(is_ending)))
        || sentence.has_sign(Sign::Scope)
}

fn names_technology(sentence: Sentence<'_>, at: usize) -> bool {
    sentence.protection(at).is_some()
        || sentence.is(at, Class::NAME)
        || sentence.noun(at, Table::CodeLanguages).is_some()
}
