//! Reads a run of words as terms: the same request gives the same terms, however politely it is put.

use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::hash;
use crate::lang::{Class, Document, Inflection, Language, Padding, Sentence, Table, en, numbers};
use crate::text::{BlockKind, Protection, Span, TokenKind, is_capitalized, is_shouted};

/// Words that agree in this many letters count as forms of one word when clauses are paired.
const STEM_LETTERS: usize = 5;

/// The value of a negation that a paraphrase or a translation need not have: "silmeden önce" is "before deleting",
/// and "yoksa", literally "if there is not", is "otherwise".
pub(super) const IDIOM: &str = "idiom";

/// Values that mark kinds of plain words.
pub(super) const PREPOSITION: &str = "preposition";
pub(super) const FORMAT: &str = "format";
pub(super) const GENERIC: &str = "generic";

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Article {
    Definite,
    Indefinite,
}

#[derive(Debug, Clone)]
pub(super) struct Term {
    pub(super) role: Role,
    /// Equal for equal meaning.
    pub(super) id: u64,
    pub(super) stem: u64,
    /// The table's value for a marker or a unit, such as "at least".
    pub(super) value: &'static str,
    pub(super) span: Span,
    pub(super) article: Option<Article>,
    /// Its capitals may be part of its sense: "DEBUG", "IT", "Mb".
    pub(super) has_telling_case: bool,
    pub(super) follows_comma: bool,
    /// It applies to the words before it, as "hariç" and "or more" do.
    pub(super) governs_previous: bool,
}

impl Term {
    pub(super) fn new(role: Role, spelling: &str, span: Span) -> Self {
        let id = hash(spelling);
        let stem = match spelling.char_indices().nth(STEM_LETTERS) {
            _ if !matches!(role, Role::Content | Role::Name) => id,
            Some((end, _)) => hash(&spelling[..end]),
            None => spelling.strip_suffix('s').map_or(id, hash),
        };
        Self {
            role,
            id,
            stem,
            value: "",
            span,
            article: None,
            has_telling_case: false,
            follows_comma: false,
            governs_previous: false,
        }
    }

    fn listed(role: Role, value: &'static str, span: Span) -> Self {
        Self { value, ..Self::new(role, value, span) }
    }

    /// Whether it puts its clause after the one before.
    pub(super) fn follows_in_order(&self) -> bool {
        self.role == Role::Step || (self.role == Role::Order && self.value == "then")
    }

    /// Whether it puts its clause before the next.
    pub(super) fn leads_in_order(&self) -> bool {
        self.role == Role::Order && self.value == "first"
    }

    pub(super) fn negation(span: Span) -> Self {
        Self::listed(Role::Negation, "not", span)
    }
}

/// Appends the terms of a clause, passing over what is safe to cut.
pub(super) fn read(sentence: Sentence<'_>, tokens: Range<usize>, terms: &mut Vec<Term>) {
    let first_term = terms.len();
    // A sentence that goes whole leaves no clause, whose voice could be looked at later.
    let is_idle =
        |cut: &Padding| sentence.is_safe_cut(cut) && (cut.tokens.len() < sentence.body_len() || sentence.is_own());
    let (mut article, mut follows_comma) = (None, false);
    let mut at = tokens.start;
    while at < tokens.end {
        let count = terms.len();
        let opens_clause = count == first_term;
        let (key, start) = (sentence.key(at), at);
        if let Some(padding) = sentence.padding().iter().find(|cut| cut.tokens.contains(&at) && is_idle(cut)) {
            if let Some(command) = padding.plain_inflection() {
                push_inflected(Role::Content, &command, sentence.span_of(at..at + 1), terms);
            }
            at = padding.tokens.end;
        } else if sentence.is(at, Class::ARTICLE) && is_article(sentence, at, opens_clause) {
            article = Some(if key == "the" { Article::Definite } else { Article::Indefinite });
            at += 1;
        } else if is_silent(sentence, at, opens_clause) {
            follows_comma |= matches!(key, "," | ";");
            at += 1;
        } else {
            at = read_term(sentence, at, opens_clause, terms);
        }
        if let Some(term) = terms.get_mut(count) {
            (term.article, term.follows_comma) = (article.take(), std::mem::take(&mut follows_comma));
            describe(term, sentence, start..at);
        }
    }
}

/// Adds what comparing needs to know of a term's words.
fn describe(term: &mut Term, sentence: Sentence<'_>, words: Range<usize>) {
    let at = words.start;
    let is_number = |at: usize| sentence.is_number(at);
    term.governs_previous = match term.role {
        Role::Bound => !(words.end..words.end + 2).any(is_number),
        _ => sentence.is(at, Class::POSTPOSED) || (sentence.is_inflected() && sentence.is(at, Class::PREPOSITION)),
    };
    let (text, is_quiet) = (sentence.text(at), |near: usize| sentence.text(near).contains(char::is_lowercase));
    term.has_telling_case = match term.role {
        Role::Unit => text.len() == 2 && is_capitalized(text) && text.ends_with('b'),
        Role::Name | Role::Link => {
            is_shouted(text)
                && (is_quiet(at + 1) || is_quiet(at.wrapping_sub(1)))
                && !sentence.is(at, Class::FORMAT | Class::DETERMINER | Class::AUXILIARY)
        }
        Role::Content => is_shouted(text) && at > 0 && is_quiet(at - 1) && !sentence.is_inflected(),
        _ => false,
    };
    term.value = match term.role {
        Role::Link if sentence.is(at, Class::PREPOSITION) => PREPOSITION,
        Role::Content if sentence.is(at, Class::GENERIC) => GENERIC,
        Role::Content if sentence.is(at, Class::FORMAT) && !sentence.key(at).starts_with("format") => FORMAT,
        _ => term.value,
    };
}

/// "Plan A" and "a = 1" hold no article, and "a few" is not "few".
fn is_article(sentence: Sentence<'_>, at: usize, opens_clause: bool) -> bool {
    let is_letter = sentence.text(at) == "A" && !opens_clause;
    !is_letter
        && !matches!(sentence.key(at + 1), "few" | "little")
        && sentence.kind(at + 1).is_some_and(|kind| kind != TokenKind::Punctuation)
        && !sentence.is(at + 1, Class::CONJUNCTION)
}

fn is_silent(sentence: Sentence<'_>, at: usize, opens_clause: bool) -> bool {
    match sentence.key(at) {
        "," | ";" | ":" => true,
        "!" if sentence.key(at + 1) == "=" => false,
        "and" | "also" | "additionally" => opens_clause,
        "ve" | "ayrica" if sentence.is_inflected() => opens_clause,
        // The ending of the clause's verb states the condition.
        "eger" | "sayet" => sentence.is_inflected(),
        mark if mark.starts_with(['.', '!', '?']) && sentence.kind(at) == Some(TokenKind::Punctuation) => {
            // The mark matters only where nothing else shows that this is a question.
            !mark.contains('?')
                || sentence.is(sentence.skip_padding(0), Class::QUESTION)
                || (sentence.is_inflected() && sentence.has(Class::QUESTION))
                || sentence.padding().iter().any(|cut| cut.ends_question && sentence.is_safe_cut(cut))
        }
        _ => false,
    }
}

/// Appends the term or terms that start at `at`, and returns the position after them.
fn read_term(sentence: Sentence<'_>, at: usize, opens_clause: bool, terms: &mut Vec<Term>) -> usize {
    let span = |end: usize| sentence.span_of(at..end);
    let text = sentence.text(at);
    if let Some(protection) = sentence.protection(at) {
        terms.push(Term::new(Role::Literal(protection), &literal_spelling(text, protection), span(at + 1)));
    } else if sentence.kind(at) == Some(TokenKind::Number) {
        return read_number(sentence, at, terms);
    } else if let Some(wordy) = sentence.wordy_phrase(at) {
        read_plain_form(wordy.value, sentence.language(), span(wordy.end), terms);
        return wordy.end;
    } else if let Some(unit) = leading_unit(sentence, at) {
        let end = read_number(sentence, at + 1, terms);
        terms.push(Term::listed(Role::Unit, unit, span(end)));
        return end;
    } else if terms.last().is_some_and(|last| last.role == Role::Number)
        && !opens_clause
        && let Some((unit, endings)) = sentence.unit(at)
    {
        terms.push(Term::listed(Role::Unit, unit.value, span(unit.end)));
        terms.extend((!endings.is_empty()).then(|| Term::new(Role::Link, endings, span(unit.end))));
        return unit.end;
    } else if let Some((role, value, end)) = marker(sentence, at) {
        terms.push(Term::listed(role, value, span(end)));
        terms.extend((sentence.key(at) == "yoksa").then(|| Term::listed(Role::Negation, IDIOM, span(end))));
        return end;
    } else if sentence.number_word(at).is_some() {
        return read_number(sentence, at, terms);
    } else if sentence.is_inflected() && sentence.is_word(at) {
        push_inflected(word_role(sentence, at, opens_clause), &sentence.inflection(at), span(at + 1), terms);
    } else if let Some(ban) = (sentence.key(at) == "avoid").then(|| en::ban_at(sentence, at)).flatten() {
        terms.push(Term::negation(span(at + 1)));
        terms.push(Term::new(Role::Content, &ban.plain_verb, sentence.span_of(ban.verb..ban.verb + 1)));
        return ban.verb + 1;
    } else if let Some(full) = sentence.phrase(at, Table::Spellings) {
        terms.extend(full.value.split(' ').map(|word| match word {
            "not" => Term::negation(span(full.end)),
            "must" => Term::listed(Role::Modality, "required", span(full.end)),
            "should" => Term::listed(Role::Modality, "advised", span(full.end)),
            _ => Term::listed(Role::Link, word, span(full.end)),
        }));
        return full.end;
    } else if sentence.key(at) == "not" || sentence.reads(at, &["!", "="]) {
        terms.push(Term::negation(span(at + 1)));
    } else {
        let role = word_role(sentence, at, opens_clause);
        terms.push(match text.is_ascii() {
            true => Term::new(role, sentence.key(at), span(at + 1)),
            false => Term::new(role, &text.to_lowercase().replace('’', "'").nfc().collect::<String>(), span(at + 1)),
        });
    }
    at + 1
}

/// Appends the terms of the words that a wordy phrase stands for.
fn read_plain_form(words: &str, language: Option<Language>, span: Span, terms: &mut Vec<Term>) {
    let first = terms.len();
    let plain = Document::parse(words, language);
    plain.sentences().for_each(|sentence| read(sentence, 0..sentence.len(), terms));
    terms[first..].iter_mut().for_each(|term| term.span = span.clone());
}

/// Appends a number, or both ends of a range, and returns the position after it.
fn read_number(sentence: Sentence<'_>, at: usize, terms: &mut Vec<Term>) -> usize {
    let Some(number) = numbers::at(sentence, at) else { return at + 1 };
    let span = sentence.span_of(at..number.end);
    let part = |text: &str| Term::new(Role::Number, &numbers::spelling(text, sentence.language()), span.clone());
    match sentence
        .text(at)
        .split_once('-')
        .filter(|(low, high)| !sentence.is_word(at) && !low.is_empty() && !high.contains('-'))
    {
        Some((low, high)) => terms.extend([part(low), Term::new(Role::Link, "to", span.clone()), part(high)]),
        None => terms.push(Term { value: number.listed, ..Term::new(Role::Number, &number.spelling, span) }),
    }
    let next = number.end;
    let is_tight = sentence.gap_before(next).is_empty();
    match sentence.key(next) {
        "–" if sentence.is_number(next + 1) => {
            terms.push(Term::new(Role::Link, "to", sentence.span_of(next..next + 1)))
        }
        "+" if is_tight && !sentence.is_number(next + 1) => {
            terms.push(Term {
                governs_previous: true,
                ..Term::listed(Role::Bound, "at least", sentence.span_of(next..next + 1))
            });
        }
        _ => return next,
    }
    next + 1
}

/// A unit that stands before its number: "$20", and the Turkish "%20" and "yüzde 20".
fn leading_unit(sentence: Sentence<'_>, at: usize) -> Option<&'static str> {
    let unit = match sentence.key(at) {
        "%" | "yuzde" if sentence.is_inflected() => "%",
        "$" => "usd",
        "€" => "eur",
        "£" => "pound",
        "₺" => "try",
        _ => return None,
    };
    sentence.is_number(at + 1).then_some(unit)
}

/// Appends what the word's endings say, each as a term that spans the word, and then the word itself.
fn push_inflected(role: Role, word: &Inflection, span: Span, terms: &mut Vec<Term>) {
    terms.extend(word.is_condition.then(|| Term::listed(Role::Condition, "if", span.clone())));
    terms.extend(word.modality.map(|value| Term::listed(Role::Modality, value, span.clone())));
    if role == Role::Negation || word.stem.is_empty() {
        terms.push(Term::new(Role::Negation, &word.spelling, span));
        return;
    }
    let negation = if word.is_idiom { IDIOM } else { "not" };
    terms.extend(word.is_negated.then(|| Term::listed(Role::Negation, negation, span.clone())));
    // A shouted ban is no name, and an ending set off by an apostrophe is no topic.
    let role = match role {
        _ if word.is_ban => Role::Content,
        _ if word.spelling.starts_with('\'') => Role::Link,
        _ => role,
    };
    let stem = Term::new(role, &word.stem, span.clone()).stem;
    terms.push(Term { stem, ..Term::new(role, &word.spelling, span) });
}

fn marker(sentence: Sentence<'_>, at: usize) -> Option<(Role, &'static str, usize)> {
    let found = sentence.marker(at)?;
    let (kind, value) = found.value.split_once(':')?;
    let role = match kind {
        "bound" if sentence.bounds_number(at, found.end) => Role::Bound,
        "scope" => Role::Scope,
        "extent" => Role::Extent,
        "modality" => Role::Modality,
        "condition" => Role::Condition,
        "order" => Role::Order,
        "choice" => Role::Choice,
        _ => return None,
    };
    Some((role, value, found.end))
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
    if sentence.is(at, Class::NEGATION) {
        Role::Negation
    } else if !sentence.is_word(at) || sentence.is(at, Class::FUNCTION | Class::CONNECTIVE) {
        Role::Link
    } else if sentence.phrase(at, Table::CodeLanguages).or_else(|| sentence.phrase(at, Table::Languages)).is_some()
        || sentence.is(at, Class::NAME)
        || (is_capitalized(text)
            && !is_set_in_capitals
            && !sentence.is(at, Class::VERB | Class::ADVERB)
            && (!opens_part || has_inner_capital() || sentence.starts_full_name(at)))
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
