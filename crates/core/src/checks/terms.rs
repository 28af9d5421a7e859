//! Reads a sentence as terms: counts, features of an answer, quoted words, and all else as content.

use super::language;
use super::requirement::Bounds;
use crate::analysis::Sentence;
use crate::analysis::amount::{leading_bound, range, trailing_bound};
use crate::lang::{Class, Feature, Language, Marker, Match, PartOfSpeech, Sign, Table};
use crate::text::{Protection, Tag, TokenKind, bare_literal};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind<'d> {
    Count(Count),
    Ordinal(usize),
    Is(Feature),
    Quote(&'d str),
    /// Words in backticks, which may be code and no words of the answer.
    Code(&'d str),
    Language(&'static str),
    Ban,
    Must,
    Only,
    Or,
    /// Ends a phrase.
    Joint,
    /// Orders two things in time.
    Sequence,
    /// A preposition that opens a phrase about something else.
    Link,
    /// A condition, an exception or a choice.
    Doubt,
    /// What the prompt's one task asks for.
    Product,
    Content,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Term<'d> {
    pub(super) kind: Kind<'d>,
    /// Its first token.
    pub(super) at: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Count {
    pub(super) least: usize,
    pub(super) most: usize,
    pub(super) bound: Option<Marker>,
}

impl Count {
    fn of(number: usize) -> Self {
        Self { least: number, most: number, bound: None }
    }

    pub(super) fn bounds(self) -> Option<Bounds> {
        let Self { least, most, bound } = self;
        let (least, most) = match bound {
            Some(Marker::AtLeast) => (least, usize::MAX),
            Some(Marker::MoreThan) => (most.checked_add(1)?, usize::MAX),
            Some(Marker::AtMost) => (0, most),
            Some(Marker::LessThan) => (0, most.checked_sub(1)?),
            Some(Marker::About) => {
                (least.saturating_sub(least.div_ceil(4)).max(1), most.saturating_add(most.div_ceil(4)))
            }
            _ => (least, most),
        };
        (least <= most).then_some(Bounds { least, most })
    }
}

/// `is_product` tells the lemmas that name what the task asks for.
pub(super) fn read<'d>(sentence: Sentence<'d>, is_product: impl Fn(&str) -> bool) -> Vec<Term<'d>> {
    let mut reader = Reader { sentence, terms: Vec::with_capacity(sentence.len()), at: 0 };
    while reader.at < sentence.body_len() {
        reader.at = reader.read_term().max(reader.at + 1);
    }
    quote_labels(sentence, &mut reader.terms);
    // The "firm" of "Polite but firm, under 30 words" names no subject.
    let has_choice = reader.terms.iter().any(|term| term.kind == Kind::Or);
    for phrase in reader.terms.split_mut(|term| term.kind == Kind::Joint).filter(|_| !has_choice) {
        if let [term @ Term { kind: Kind::Content, .. }] = phrase
            && sentence.end_mark() != ":"
            && sentence.len() > 2
            && sentence.part_of_speech(term.at) == Some(PartOfSpeech::Adjective)
        {
            term.kind = Kind::Is(Feature::Manner);
        }
    }
    for term in reader.terms.iter_mut().filter(|term| term.kind == Kind::Content) {
        if sentence.is_word(term.at) && is_product(&sentence.word(term.at).lemma) {
            term.kind = Kind::Product;
        }
    }
    reader.terms
}

/// Capitals stand for quotation marks in "Respond with SAFE, UNSAFE or UNCLEAR".
fn quote_labels<'d>(sentence: Sentence<'d>, terms: &mut Vec<Term<'d>>) {
    let is_label = |term: &Term<'_>| {
        let is_name = sentence.is(term.at, Class::NAME | Class::FORMAT);
        term.kind == Kind::Content && term.at > 0 && sentence.text(term.at).starts_with(char::is_uppercase) && !is_name
    };
    let Some(or) = terms.iter().position(|term| term.kind == Kind::Or) else { return };
    let before = terms[..or].iter().rev().take_while(|term| is_label(term) || term.kind == Kind::Joint);
    let run = or - before.count()..or + 2;
    let Some(listed) = terms.get(run.clone()).filter(|listed| is_label(&listed[0]) && is_label(&terms[or + 1])) else {
        return;
    };
    let lead = terms[..run.start].rsplit(|term| term.kind == Kind::Joint).next().unwrap_or_default();
    let is_reply = lead.iter().any(|term| term.kind == Kind::Is(Feature::Whole));
    if is_reply && !listed.windows(2).any(|pair| pair.iter().all(is_label)) {
        let quoted = |term: &Term<'d>| match term.kind {
            Kind::Joint => None,
            Kind::Content => Some(Term { kind: Kind::Quote(sentence.text(term.at)), ..*term }),
            _ => Some(*term),
        };
        let labels: Vec<Term<'d>> = listed.iter().filter_map(quoted).collect();
        terms.splice(run, labels);
    }
}

struct Reader<'d> {
    sentence: Sentence<'d>,
    terms: Vec<Term<'d>>,
    at: usize,
}

impl<'d> Reader<'d> {
    fn push(&mut self, kind: Kind<'d>) {
        let is_quote = |kind: Kind<'_>| matches!(kind, Kind::Quote(_) | Kind::Code(_));
        // A comma between two quotations only goes on with their list.
        let joints = self.terms.iter().rev().take_while(|term| matches!(term.kind, Kind::Joint | Kind::Or)).count();
        let kept = self.terms.len() - joints;
        if is_quote(kind) && kept > 0 && is_quote(self.terms[kept - 1].kind) {
            let or = self.terms.drain(kept..).find(|term| term.kind == Kind::Or);
            self.terms.extend(or);
        }
        self.terms.push(Term { kind, at: self.at });
    }

    /// Returns the position after what it read.
    fn read_term(&mut self) -> usize {
        let (sentence, at) = (self.sentence, self.at);
        if let Some(protection) = sentence.protection(at).filter(|_| feature(sentence, at).is_none()) {
            self.read_protected(protection);
            return at + 1;
        }
        if sentence.is_courtesy(at) {
            return sentence.skip_courtesy(at);
        }
        if let Some(name) = language::named(sentence, at) {
            self.push(Kind::Language(name));
            return at + 1;
        }
        let (feature, marker) = (feature(sentence, at), sentence.marker(at));
        let is_phrase = |found: &Match<Feature>| {
            found.value != Feature::Single && found.end > marker.map_or(at + 1, |marker| marker.end)
        };
        if is_concession(sentence, at) {
            return self.pass_over_phrase(at + 2);
        }
        if let Some(found) = feature.filter(is_phrase) {
            return self.read_feature(found);
        }
        if let Some(end) = self.read_trailing_bound().or_else(|| self.read_count()) {
            return end;
        }
        if let Some(found) = feature.filter(|found| marker.is_none_or(|marker| marker.end <= found.end)) {
            return self.read_feature(found);
        }
        if let Some(ordinal) = sentence.phrase(at, Table::Ordinals).filter(|_| is_unit(sentence, at + 1)) {
            self.push(ordinal.value.parse().map_or(Kind::Content, Kind::Ordinal));
            return ordinal.end;
        }
        if let Some(Match { value, end }) = marker {
            self.read_marker(value);
            return end;
        }
        match sentence.key(at) {
            "(" => return self.read_parenthesis(),
            "-" if sentence.gap_before(at).is_empty() => {}
            "," | ";" | "-" | "--" | "---" | "–" | "—" | ":" => self.push(Kind::Joint),
            "/" => self.push(Kind::Or),
            _ if sentence.kind(at) == Some(TokenKind::Punctuation) => {}
            _ => self.read_word(),
        }
        at + 1
    }

    fn read_protected(&mut self, protection: Protection) {
        let text = self.sentence.text(self.at);
        match protection {
            Protection::Quotation => self.push(literal(text).map_or(Kind::Content, Kind::Quote)),
            Protection::Code if text.starts_with('`') => self.push(literal(text).map_or(Kind::Content, Kind::Code)),
            Protection::Template if text.starts_with("['") || text.starts_with("[\"") => {
                let words = text.trim_matches(['[', ']']).split(',');
                words.for_each(|word| self.push(literal(word).map_or(Kind::Content, Kind::Quote)));
            }
            _ if Tag::at(text).is_some_and(|tag| tag.gives_form() && tag.len == text.len()) => {}
            _ => self.push(Kind::Content),
        }
    }

    fn read_feature(&mut self, Match { value, end }: Match<Feature>) -> usize {
        let (sentence, at) = (self.sentence, self.at);
        // A listed word only happens to end as a ban does, as "kelime" does.
        let is_listed = sentence.role::<Feature>(at).is_some();
        if !is_listed && sentence.endings(at).is_negated {
            self.push(Kind::Ban);
        }
        let is_whole = |at: usize| feature(sentence, at).is_some_and(|found| found.value == Feature::Whole);
        match value {
            Feature::Idle => {}
            // "Every reply" is no part of one.
            Feature::Part if sentence.signals(at, Sign::Distributive) || sentence.is_marker(at, Marker::All) => {
                if !is_whole(end) {
                    self.push(Kind::Is(value));
                }
            }
            Feature::Part if self.follows_count() && sentence.key(at) != sentence.word(at).lemma => {
                self.push(Kind::Is(Feature::Section));
            }
            Feature::Arrange => self.push(Kind::Content),
            Feature::Say => self.push(Kind::Is(Feature::Have)),
            Feature::Label => self.push(Kind::Is(Feature::Keyword)),
            Feature::PlainText
                if self.terms.iter().all(|term| !matches!(term.kind, Kind::Is(Feature::Json) | Kind::Count(_))) =>
            {
                self.push(Kind::Ban);
                self.push(Kind::Is(Feature::Markdown));
            }
            Feature::PlainText => {}
            Feature::Regardless => return self.pass_over_phrase(end),
            Feature::Without => {
                // "Answer in JSON without comments" makes two demands, and "Never answer without a source" one.
                if end == at + 1
                    && sentence.is(at, Class::PREPOSITION)
                    && self.terms.iter().all(|term| term.kind != Kind::Ban)
                {
                    self.push(Kind::Joint);
                }
                self.push(Kind::Ban);
            }
            Feature::YesOrNo => {
                let answers = [Kind::Quote(sentence.text(at)), Kind::Or, Kind::Quote(sentence.text(end - 1))];
                answers.into_iter().for_each(|kind| self.push(kind));
            }
            Feature::Word | Feature::Keyword | Feature::Letter | Feature::Key => {
                self.push(Kind::Is(value));
                return self.read_unquoted(value, end);
            }
            _ => self.push(Kind::Is(value)),
        }
        end
    }

    fn follows_count(&self) -> bool {
        self.terms.last().is_some_and(|term| matches!(term.kind, Kind::Count(_)))
    }

    /// Drops the words that the phrase before `end` governs, which stand before it where the verb comes last.
    fn pass_over_phrase(&mut self, end: usize) -> usize {
        let sentence = self.sentence;
        if sentence.grammar().verb_comes_last() {
            self.terms.truncate(self.terms.iter().rposition(|term| term.kind == Kind::Joint).unwrap_or(0));
            self.terms.extend(self.terms.last().map(|_| Term { kind: Kind::Joint, at: self.at }));
            return end;
        }
        (end..sentence.len()).find(|&at| matches!(sentence.key(at), "," | ";")).unwrap_or(sentence.len())
    }

    /// The words that are named without marks: "the word flesh", "the letter q", "the keys name and age".
    fn read_unquoted(&mut self, noun: Feature, mut end: usize) -> usize {
        let sentence = self.sentence;
        let is_named = sentence.is_definite(self.at) && !sentence.grammar().verb_comes_last();
        let is_plural = sentence.grammar().may_be_plural(*sentence, self.at);
        let is_term = |at: usize| match noun {
            Feature::Letter => sentence.is_word(at) && sentence.text(at).chars().count() == 1,
            _ if sentence.protection(at) == Some(Protection::Identifier) => true,
            _ => {
                let is_plain =
                    sentence.is_word(at) && !sentence.is(at, Class::FUNCTION) && sentence.marker(at).is_none();
                is_plain && !sentence.signals(at, Sign::Counting) && !sentence.signals(at, Sign::Limit)
            }
        };
        if !is_named || !is_term(end) {
            return end;
        }
        let is_joint = |at: usize| sentence.key(at) == "," || sentence.is(at, Class::CONJUNCTION);
        let ends_item = |at: usize| {
            at >= sentence.body_len()
                || is_joint(at)
                || sentence.is(at, Class::PREPOSITION | Class::NEGATION)
                || sentence.marker(at).is_some()
        };
        if is_plural && !is_joint(end + 1) {
            return end;
        }
        loop {
            self.push(Kind::Quote(sentence.text(end)));
            end += 1;
            let next = (end..end + 3).find(|&at| !is_joint(at)).unwrap_or(end);
            let is_listed = |at: usize| at + 1 >= sentence.body_len() || sentence.key(at + 1) == ",";
            if next == end || !is_term(next) || !(is_listed(next) || (is_plural && ends_item(next + 1))) {
                return end;
            }
            end = next;
        }
    }

    fn read_count(&mut self) -> Option<usize> {
        let sentence = self.sentence;
        let of_words =
            || sentence.marker(self.at).filter(|marker| marker.value.is_bound()).map(|found| (found.value, found.end));
        let before = leading_bound(sentence, self.at).or_else(of_words);
        let (bound, start) = before.map_or((None, self.at), |(bound, end)| (Some(bound), end));
        let joined = sentence.key(start).split_once('-').and_then(|(number, unit)| {
            let entry = |key| sentence.language().unwrap_or(Language::DEFAULT).entry(key);
            Some((entry(number).value(Table::Numbers)?.parse().ok()?, entry(unit).role()?, start + 1))
        });
        let (count, unit, end) = match (feature(sentence, start), joined) {
            (_, Some((number, unit, end))) => (Count::of(number), Some(unit), end),
            (Some(Match { value: Feature::Once, end }), _) => (Count::of(1), Some(Feature::Times), end),
            (Some(Match { value: Feature::Twice, end }), _) => (Count::of(2), Some(Feature::Times), end),
            (Some(Match { value: Feature::Single, end }), _) => (Count::of(1), None, end),
            (Some(Match { value: Feature::Choice, .. }), _) => return None,
            _ => {
                let whole = |thousandths: u64| {
                    usize::try_from(thousandths / 1000).ok().filter(|_| thousandths.is_multiple_of(1000))
                };
                let (least, most, end) = range(sentence, start)?;
                let other = range(sentence, end + 1).filter(|_| sentence.is_marker(end, Marker::Or));
                let (most, end) = other.map_or((most, end), |(_, most, end)| (most, end));
                (Count { least: whole(least)?, most: whole(most)?, bound: None }, None, end)
            }
        };
        let is_counted =
            || bound.is_some() || (is_unit(sentence, end) && sentence.grammar().ends_as_measure(sentence.key(end)));
        if sentence.signals(start, Sign::ArticleOrOne) && !is_counted() {
            return None;
        }
        self.push_count(Count { bound, ..count });
        unit.into_iter().for_each(|unit| self.push(Kind::Is(unit)));
        Some(end)
    }

    /// "At least 3 and at most 5" is one count.
    fn push_count(&mut self, mut count: Count) {
        let last = self.terms.iter().rposition(|term| term.kind != Kind::Joint).unwrap_or_default();
        if let Some(Kind::Count(floor)) = self.terms.get(last).map(|term| term.kind)
            && (floor.bound, count.bound) == (Some(Marker::AtLeast), Some(Marker::AtMost))
        {
            count = Count { least: floor.least, bound: Some(Marker::Exactly), ..count };
            self.terms.truncate(last);
        }
        self.push(Kind::Count(count));
    }

    /// "300+", "100 words or less".
    fn read_trailing_bound(&mut self) -> Option<usize> {
        let count = self.terms.iter_mut().rev().take(2).find_map(|term| match &mut term.kind {
            Kind::Count(count) if count.bound.is_none() => Some(count),
            _ => None,
        })?;
        let (sentence, mut end) = (self.sentence, self.at);
        let is_last = |found: &Match<Marker>| {
            !sentence.is_number(found.end) && (!sentence.is_word(found.end) || sentence.is(found.end, Class::FUNCTION))
        };
        let is_limit = |found: &Match<Marker>| matches!(found.value, Marker::AtMost | Marker::AtLeast);
        if let Some(found) = sentence.marker(end).filter(is_limit).filter(is_last) {
            count.bound = Some(found.value);
            return Some(found.end);
        }
        count.bound = Some(trailing_bound(sentence, &mut end)?);
        Some(end)
    }

    fn read_marker(&mut self, marker: Marker) {
        self.push(match marker {
            Marker::And => Kind::Joint,
            Marker::Or => Kind::Or,
            Marker::Only | Marker::Exactly => Kind::Only,
            Marker::Required | Marker::Advised | Marker::Always => Kind::Must,
            Marker::All => Kind::Is(Feature::All),
            Marker::Then | Marker::First | Marker::Before | Marker::After => Kind::Sequence,
            _ if marker.is_bound() => Kind::Link,
            _ => Kind::Doubt,
        });
    }

    /// A remark in brackets counts only if it sets a condition or an exception, or bounds a number.
    fn read_parenthesis(&mut self) -> usize {
        let (sentence, open) = (self.sentence, self.at);
        let close = (open..sentence.len()).find(|&at| sentence.key(at) == ")").unwrap_or(sentence.len());
        let narrows = |at: usize| match sentence.marker(at) {
            Some(Match { value: Marker::Except, end }) => !sentence.is_number(end),
            Some(found) => matches!(found.value, Marker::If | Marker::Unless | Marker::Optional),
            None => sentence.plays(at, Feature::Part),
        };
        if (open..close).any(narrows) {
            self.push(Kind::Doubt);
        } else if sentence.bound(open + 1).is_some() {
            self.push(Kind::Joint);
            self.push(Kind::Is(Feature::Medium));
            return open + 1;
        }
        close + 1
    }

    fn read_word(&mut self) {
        let (sentence, at) = (self.sentence, self.at);
        if sentence.is(at, Class::NEGATION) {
            self.push(Kind::Ban);
        } else if sentence.is(at, Class::CONJUNCTION) {
            self.push(Kind::Joint);
        } else if sentence.is(at, Class::PREPOSITION) {
            self.push(Kind::Link);
        } else if sentence.endings(at).is_condition {
            self.push(Kind::Doubt);
        } else if sentence.signals(at, Sign::FirstPerson) || !sentence.is(at, Class::FUNCTION) {
            self.push(Kind::Content);
        }
    }
}

/// The feature that a word has by itself, as a noun with endings, or through its lemma.
fn feature(sentence: Sentence<'_>, at: usize) -> Option<Match<Feature>> {
    let language = sentence.language()?;
    let of_key = |key: &str| Some(Match { end: at + 1, value: language.entry(key).role()? });
    match sentence.kind(at)? {
        // "P.S" reads as a name from code.
        TokenKind::Protected(Protection::Identifier | Protection::Path) => {
            of_key(&sentence.text(at).to_lowercase()).filter(|found| found.value == Feature::Postscript)
        }
        TokenKind::Word => sentence.role(at).or_else(|| {
            // A verb takes no noun's endings, so "yazı" is no "yaz".
            let of_noun =
                || sentence.noun_role(at).map(|(found, _)| found).filter(|found| found.value != Feature::Have);
            if sentence.endings(at).is_negated { None } else { of_noun() }.or_else(|| of_key(&sentence.word(at).lemma))
        }),
        _ => None,
    }
}

/// A verb that is said again after its condition: "olursa olsun".
fn is_concession(sentence: Sentence<'_>, at: usize) -> bool {
    sentence.is_word(at + 1)
        && sentence.endings(at).is_condition
        && sentence.word(at).lemma == sentence.word(at + 1).lemma
}

fn is_unit(sentence: Sentence<'_>, at: usize) -> bool {
    feature(sentence, at)
        .is_some_and(|found| matches!(found.value, Feature::Word | Feature::Sentence | Feature::Paragraph))
}

/// The words of a quotation, unless they are a pattern to be filled in.
pub(super) fn literal(quotation: &str) -> Option<&str> {
    let words = bare_literal(quotation);
    let is_pattern = words.contains(['{', '[', '<', '…', '\n']) || words.contains("...");
    (!words.is_empty() && !is_pattern).then_some(words)
}
