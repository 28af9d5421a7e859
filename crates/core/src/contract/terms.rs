//! Reads a run of words as terms: the same request gives the same terms, however politely it is put.

use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::hash;
use crate::analysis::{Document, Sentence};
use crate::lang::{Class, Courtesy, Language, Marker, PartOfSpeech, Sign, Table, Unit, Word, numbers};
use crate::text::{BlockKind, Protection, SmallSpan, Span, TokenKind, is_capitalized, is_shouted};

/// The spelling of whatever joins the ends of a range.
const RANGE: &str = "–";

/// What more is known of a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sense {
    Plain,
    Marker(Marker),
    Unit(Unit),
    /// A number that is one listed word.
    NumberWord(u8),
    /// A plain "not".
    Not,
    /// A negation that a paraphrase need not have: "silmeden önce" is "before deleting".
    Idiom,
    Preposition,
    Format,
    /// It stands for the answer or the asker, which go without saying.
    Generic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Content,
    /// A word of grammar, or a symbol.
    Link,
    Name,
    Literal(Protection),
    Number,
    Unit,
    Negation,
    Bound,
    Scope,
    Extent,
    Modality,
    Condition,
    Order,
    Choice,
    /// The number of a list item.
    Step,
}

impl Role {
    /// The kind of hard fact that such a term is.
    pub(super) fn fact_kind(self) -> Option<&'static str> {
        Some(match self {
            Self::Content | Self::Link => return None,
            Self::Name => "name",
            Self::Literal(_) => "literal",
            Self::Number | Self::Unit | Self::Bound => "number",
            Self::Negation => "negation",
            Self::Scope | Self::Extent => "scope",
            Self::Modality => "modality",
            Self::Condition => "condition",
            Self::Order | Self::Step => "order",
            Self::Choice => "alternative",
        })
    }

    /// Whether the term says what the clause is about.
    pub(super) fn is_topic(self) -> bool {
        matches!(self, Self::Content | Self::Name | Self::Literal(_) | Self::Number | Self::Unit)
    }
}

bitflags::bitflags! {
    /// How a term is written, beyond its meaning.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(super) struct Marks: u8 {
        const DEFINITE = 1;
        const INDEFINITE = 1 << 1;
        /// Its capitals may be part of its sense: "DEBUG", "IT", "Mb".
        const TELLING_CASE = 1 << 2;
        const FOLLOWS_COMMA = 1 << 3;
        /// It applies to the words before it, as "hariç" and "or more" do.
        const GOVERNS_PREVIOUS = 1 << 4;
    }
}

#[derive(Debug, Clone)]
pub(super) struct Term {
    pub(super) role: Role,
    /// Equal for equal meaning.
    pub(super) id: u64,
    /// Equal for the words of one root.
    pub(super) stem: u32,
    pub(super) sense: Sense,
    span: SmallSpan,
    pub(super) marks: Marks,
}

impl Term {
    pub(super) fn new(role: Role, spelling: impl std::hash::Hash, span: Span) -> Self {
        let id = hash(spelling);
        Self { role, id, stem: id as u32, sense: Sense::Plain, span: SmallSpan::new(span), marks: Marks::empty() }
    }

    fn of(role: Role, sense: Sense, span: Span) -> Self {
        Self { sense, ..Self::new(role, sense, span) }
    }

    fn marker(marker: Marker, span: Span) -> Self {
        let role = match marker {
            Marker::Only | Marker::Except | Marker::Instead => Role::Scope,
            Marker::Required | Marker::Advised | Marker::Optional => Role::Modality,
            Marker::If | Marker::Unless | Marker::Otherwise | Marker::Until => Role::Condition,
            Marker::Then | Marker::First | Marker::Before | Marker::After => Role::Order,
            Marker::Or | Marker::And => Role::Choice,
            _ if marker.is_extent() => Role::Extent,
            _ => Role::Bound,
        };
        Self::of(role, Sense::Marker(marker), span)
    }

    pub(super) fn negation(span: Span) -> Self {
        Self::of(Role::Negation, Sense::Not, span)
    }

    pub(super) fn span(&self) -> Span {
        self.span.get()
    }

    pub(super) fn is(&self, marker: Marker) -> bool {
        self.sense == Sense::Marker(marker)
    }

    pub(super) fn follows_comma(&self) -> bool {
        self.marks.contains(Marks::FOLLOWS_COMMA)
    }

    pub(super) fn governs_previous(&self) -> bool {
        self.marks.contains(Marks::GOVERNS_PREVIOUS)
    }

    /// Whether it puts its clause after the one before.
    pub(super) fn follows_in_order(&self) -> bool {
        self.role == Role::Step || self.is(Marker::Then)
    }

    /// Whether it puts its clause before the next.
    pub(super) fn leads_in_order(&self) -> bool {
        self.is(Marker::First)
    }
}

/// Appends the terms of a clause. It passes over idle courtesy, and nothing else that a rule may cut.
pub(super) fn read(sentence: Sentence<'_>, tokens: Range<usize>, terms: &mut Vec<Term>) {
    let first_term = terms.len();
    let courtesies = sentence.courtesies();
    // A sentence that goes whole leaves no clause, whose voice could be looked at later.
    let is_idle = |courtesy: &Courtesy| {
        sentence.is_idle(courtesy) && (courtesy.tokens.len() < sentence.body_len() || sentence.is_own())
    };
    let mut marks = Marks::empty();
    let mut at = tokens.start;
    while at < tokens.end {
        let (count, start) = (terms.len(), at);
        let opens_clause = count == first_term;
        if let Some(courtesy) = courtesies.iter().find(|courtesy| courtesy.tokens.contains(&at) && is_idle(courtesy)) {
            if let Some((_, command)) = &courtesy.plain_verb {
                push_word(Role::Content, command, sentence, at, terms);
            }
            at = courtesy.tokens.end;
        } else if sentence.is(at, Class::ARTICLE) && is_article(sentence, at, opens_clause) {
            let is_definite = sentence.is_definite(at + 1);
            marks.set(Marks::DEFINITE, is_definite);
            marks.set(Marks::INDEFINITE, !is_definite);
            at += 1;
        } else if is_silent(sentence, at, opens_clause) {
            if matches!(sentence.key(at), "," | ";") {
                marks |= Marks::FOLLOWS_COMMA;
            }
            at += 1;
        } else {
            at = read_term(sentence, at, opens_clause, terms);
        }
        if let Some(term) = terms.get_mut(count) {
            term.marks = std::mem::replace(&mut marks, Marks::empty());
            describe(term, sentence, start..at);
        }
    }
}

/// Adds what comparing needs to know of a term's words.
fn describe(term: &mut Term, sentence: Sentence<'_>, words: Range<usize>) {
    let at = words.start;
    let is_number = |at: usize| sentence.is_number(at);
    let governs_previous = match term.role {
        Role::Bound => !(words.end..words.end + 2).any(is_number),
        _ => {
            sentence.is(at, Class::POSTPOSED | Class::PREPOSITION) && sentence.grammar().governs_previous(*sentence, at)
        }
    };
    let (text, is_quiet) = (sentence.text(at), |near: usize| sentence.text(near).contains(char::is_lowercase));
    let has_telling_case = match term.role {
        Role::Unit => text.len() == 2 && is_capitalized(text) && text.ends_with('b'),
        Role::Name | Role::Link => {
            is_shouted(text)
                && (is_quiet(at + 1) || is_quiet(at.wrapping_sub(1)))
                && !sentence.is(at, Class::FORMAT | Class::DETERMINER | Class::AUXILIARY)
        }
        Role::Content => is_shouted(text) && at > 0 && is_quiet(at - 1) && text.is_ascii(),
        _ => false,
    };
    term.marks.set(Marks::GOVERNS_PREVIOUS, governs_previous);
    term.marks.set(Marks::TELLING_CASE, has_telling_case);
    term.sense = match term.role {
        Role::Link if sentence.is(at, Class::PREPOSITION) => Sense::Preposition,
        Role::Content if sentence.is(at, Class::GENERIC) => Sense::Generic,
        Role::Content if sentence.is(at, Class::FORMAT) && !sentence.is(at, Class::ANY_FORMAT) => Sense::Format,
        _ => term.sense,
    };
}

/// "Plan A" and "a = 1" hold no article, and "a few" is not "few".
fn is_article(sentence: Sentence<'_>, at: usize, opens_clause: bool) -> bool {
    let is_letter = sentence.text(at).len() == 1 && is_capitalized(sentence.text(at)) && !opens_clause;
    !is_letter
        && !sentence.signals(at, Sign::Quantifier)
        && sentence.kind(at + 1).is_some_and(|kind| kind != TokenKind::Punctuation)
        && !sentence.is(at + 1, Class::CONJUNCTION)
}

fn is_silent(sentence: Sentence<'_>, at: usize, opens_clause: bool) -> bool {
    if sentence.is_word(at) {
        return (opens_clause && sentence.signals(at, Sign::Additive))
            || sentence.signals(at, Sign::ForeshadowsCondition)
            || sentence.only_stresses(at);
    }
    match sentence.key(at) {
        "," | ";" | ":" => true,
        "!" if sentence.key(at + 1) == "=" => false,
        // The mark matters only where nothing else shows that this is a question.
        mark if mark.starts_with(['.', '!', '?']) => {
            !mark.contains('?')
                || sentence.is(sentence.skip_courtesy(0), Class::QUESTION)
                || (sentence.has(Class::QUESTION) && sentence.grammar().asks(*sentence))
                || sentence.courtesies().iter().any(|courtesy| courtesy.ends_question && sentence.is_idle(courtesy))
        }
        _ => false,
    }
}

/// Appends the term or terms that start at `at`, and returns the position after them.
fn read_term(sentence: Sentence<'_>, at: usize, opens_clause: bool, terms: &mut Vec<Term>) -> usize {
    let span = |end: usize| sentence.span_of(at..end);
    let unit = |unit: Unit, end: usize| Term::of(Role::Unit, Sense::Unit(unit), span(end));
    let marker = || sentence.marker(at).filter(|marker| !marker.value.is_bound() || sentence.bound(at).is_some());
    if let Some(protection) = sentence.protection(at) {
        terms.push(Term::new(Role::Literal(protection), literal_spelling(sentence.text(at), protection), span(at + 1)));
    } else if let Some(end) = hyphenated_quantity(sentence, at) {
        read_plain_form(&sentence.source_of(at..end).replace('-', " "), sentence.language(), span(end), terms);
        return end;
    } else if sentence.kind(at) == Some(TokenKind::Number) {
        return read_number(sentence, at, terms);
    } else if let Some(wordy) = sentence.wordy_phrase(at) {
        read_plain_form(wordy.value, sentence.language(), span(wordy.end), terms);
        return wordy.end;
    } else if sentence.signals(at, Sign::LeadingUnit)
        && sentence.is_number(at + 1)
        && let Some(leading) = sentence.role(at)
    {
        let end = read_number(sentence, at + 1, terms);
        // "%80+" is "80%+".
        let place = terms.len() - usize::from(terms.last().is_some_and(|last| last.role == Role::Bound));
        terms.insert(place, unit(leading.value, end));
        return end;
    } else if terms.last().is_some_and(|last| last.role == Role::Number)
        && !opens_clause
        && let Some((found, endings)) = sentence.noun_role(at)
    {
        terms.push(unit(found.value, found.end));
        terms.extend((!endings.is_empty()).then(|| Term::new(Role::Link, endings, span(found.end))));
        if sentence.key(found.end) == "+"
            && sentence.gap_before(found.end).is_empty()
            && !sentence.is_number(found.end + 1)
        {
            terms.push(Term {
                marks: Marks::GOVERNS_PREVIOUS,
                ..Term::marker(Marker::AtLeast, sentence.span_of(found.end..found.end + 1))
            });
            return found.end + 1;
        }
        return found.end;
    } else if let Some(marker) = marker() {
        terms.push(Term::marker(marker.value, span(marker.end)));
        // "Yoksa" is "otherwise", and literally "if there is not".
        let is_idiom = marker.end == at + 1 && sentence.endings(at).is_negated;
        terms.extend(is_idiom.then(|| Term::of(Role::Negation, Sense::Idiom, span(marker.end))));
        return marker.end;
    } else if sentence.number_word(at).is_some() {
        return read_number(sentence, at, terms);
    } else if let Some(full) = sentence.grammar().full_form(*sentence, at) {
        terms.extend(full.value.split(' ').map(|key| spelled_out(sentence, key, span(full.end))));
        return full.end;
    } else if sentence.reads(at, &["!", "="]) {
        terms.push(Term::negation(span(at + 1)));
    } else {
        push_word(word_role(sentence, at, opens_clause), &sentence.word(at), sentence, at, terms);
    }
    at + 1
}

/// The end of "5-year-old" or "twelve-month", which read as they do with spaces.
fn hyphenated_quantity(sentence: Sentence<'_>, at: usize) -> Option<usize> {
    let language = sentence.language()?;
    let is_unit = |rest: &str| language.entry(rest.split('-').next().unwrap_or(rest)).role::<Unit>().is_some();
    if sentence.kind(at) == Some(TokenKind::Number) {
        let is_tight = sentence.key(at + 1) == "-"
            && sentence.gap_before(at + 1).is_empty()
            && sentence.gap_before(at + 2).is_empty();
        return (is_tight && !sentence.key(at).contains('-') && is_unit(sentence.key(at + 2))).then_some(at + 3);
    }
    let (number, rest) = sentence.key(at).split_at(sentence.key(at).bytes().position(|byte| byte == b'-')?);
    (language.entry(number).value(Table::Numbers).is_some() && is_unit(&rest[1..])).then_some(at + 1)
}

/// The term of one word of a short form's full form.
fn spelled_out(sentence: Sentence<'_>, key: &str, span: Span) -> Term {
    let entry = sentence.language().unwrap_or(Language::DEFAULT).entry(key);
    match entry.role() {
        Some(marker) => Term::marker(marker, span),
        None if entry.class.contains(Class::NEGATION) => Term::negation(span),
        None if entry.class.contains(Class::VERB) && !entry.class.intersects(Class::FUNCTION) => {
            Term { stem: hash(sentence.grammar().stem(key)) as u32, ..Term::new(Role::Content, key, span) }
        }
        None => Term::new(Role::Link, key, span),
    }
}

/// Appends the terms of the words that a wordy phrase stands for.
fn read_plain_form(words: &str, language: Option<Language>, span: Span, terms: &mut Vec<Term>) {
    let first = terms.len();
    let plain = Document::parse(words, language);
    plain.sentences().for_each(|sentence| read(sentence, 0..sentence.len(), terms));
    terms[first..].iter_mut().for_each(|term| term.span = SmallSpan::new(span.clone()));
}

/// Appends a number, or both ends of a range, and returns the position after it.
fn read_number(sentence: Sentence<'_>, at: usize, terms: &mut Vec<Term>) -> usize {
    let Some(number) = numbers::at(*sentence, at) else { return at + 1 };
    let span = sentence.span_of(at..number.end);
    let part = |text: &str| Term::new(Role::Number, numbers::spelling(text, sentence.language()), span.clone());
    match sentence
        .text(at)
        .split_once('-')
        .filter(|(low, high)| !sentence.is_word(at) && !low.is_empty() && !high.contains('-'))
    {
        Some((low, high)) => terms.extend([part(low), Term::new(Role::Link, RANGE, span.clone()), part(high)]),
        None => terms.push(Term {
            sense: number.listed.parse().map_or(Sense::Plain, Sense::NumberWord),
            ..Term::new(Role::Number, &number.spelling, span)
        }),
    }
    let next = number.end;
    let is_tight = sentence.gap_before(next).is_empty();
    match sentence.key(next) {
        _ if sentence.signals(next, Sign::Range) && sentence.is_number(next + 1) => {
            terms.push(Term::new(Role::Link, RANGE, sentence.span_of(next..next + 1)))
        }
        "+" if is_tight && !sentence.is_number(next + 1) => {
            terms.push(Term {
                marks: Marks::GOVERNS_PREVIOUS,
                ..Term::marker(Marker::AtLeast, sentence.span_of(next..next + 1))
            });
        }
        _ => return next,
    }
    next + 1
}

/// Appends what the word's endings say, each as a term that spans the word, and then the word itself.
fn push_word(role: Role, word: &Word<'_>, sentence: Sentence<'_>, at: usize, terms: &mut Vec<Term>) {
    let (endings, span) = (word.endings, || sentence.span_of(at..at + 1));
    terms.extend(endings.is_condition.then(|| Term::marker(Marker::If, span())));
    terms.extend(endings.modality.map(|modality| Term::marker(modality, span())));
    if role == Role::Negation || word.lemma.is_empty() {
        return terms.push(Term::new(Role::Negation, &word.spelling, span()));
    }
    terms.extend(
        endings
            .is_negated
            .then(|| Term::of(Role::Negation, if endings.is_idiom { Sense::Idiom } else { Sense::Not }, span())),
    );
    // A shouted ban is no name, and an ending set off by an apostrophe is no topic.
    let role = match role {
        _ if endings.is_ban => Role::Content,
        _ if word.spelling.starts_with('\'') => Role::Link,
        _ => role,
    };
    let term = Term::new(role, &word.spelling, span());
    terms.push(if role == Role::Link {
        term
    } else {
        Term { stem: hash(sentence.grammar().stem(&word.lemma)) as u32, ..term }
    });
}

fn word_role(sentence: Sentence<'_>, at: usize, opens_clause: bool) -> Role {
    let text = sentence.text(at);
    let has_inner_capital = || text.chars().skip(1).any(char::is_uppercase);
    let is_set_in_capitals = sentence.block().kind == BlockKind::Heading || sentence.is_label();
    // After a dash, a table's bar, an emoji or a checkbox, a capital only starts the next part.
    let before = at.wrapping_sub(1);
    let follows_mark =
        sentence.kind(before) == Some(TokenKind::Punctuation) && !matches!(sentence.key(before), "," | "(" | "/" | "&");
    let opens_part = opens_clause || follows_mark || (at == 1 && sentence.protection(0) == Some(Protection::Template));
    // "Ask Mark" names somebody, though "mark" is mostly a verb.
    let may_be_name = || {
        !is_shouted(text)
            && sentence.entry(at).can_be(PartOfSpeech::Noun)
            && sentence.is(before, Class::VERB | Class::PREPOSITION)
    };
    let is_plain_word = || sentence.is(at, Class::ADVERB) || (sentence.is(at, Class::VERB) && !may_be_name());
    if sentence.is(at, Class::NEGATION) {
        Role::Negation
    } else if !sentence.is_word(at) || sentence.is(at, Class::FUNCTION | Class::CONNECTIVE) {
        Role::Link
    } else if sentence.phrase(at, Table::CodeLanguages).or_else(|| sentence.phrase(at, Table::Languages)).is_some()
        || sentence.is(at, Class::NAME)
        || (is_capitalized(text)
            && !is_set_in_capitals
            && !is_plain_word()
            && (!opens_part || has_inner_capital() || sentence.grammar().starts_full_name(*sentence, at)))
    {
        Role::Name
    } else {
        Role::Content
    }
}

/// Line-end style never matters, nor how accents are composed, nor the style of the quotation marks around a quotation.
fn literal_spelling(text: &str, protection: Protection) -> std::borrow::Cow<'_, str> {
    let inner = text.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']));
    let spelling: std::borrow::Cow<'_, str> = match inner.filter(|_| protection == Protection::Quotation) {
        Some(inner) => format!("\"{}\"", inner.replace("\r\n", "\n")).into(),
        None if text.contains('\r') => text.trim_start_matches('\r').replace("\r\n", "\n").into(),
        None => text.into(),
    };
    if spelling.is_ascii() || is_nfc(&spelling) { spelling } else { spelling.nfc().collect::<String>().into() }
}
