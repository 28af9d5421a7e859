//! A prompt in the parts that people edit: a sentence with its label, a row of a table, or a line of code.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Document, Sentence};
use crate::contract::compare::Reading;
use crate::contract::terms::{Role, Sense, Term};
use crate::contract::{Clause, Contract, hash};
use crate::lang::{Class, Language, Sign};
use crate::text::{BlockKind, Protection, SmallSpan, Span, key_of};

/// A line of this many tokens that ends without a mark was most likely wrapped.
const LEAST_WRAPPED: usize = 10;
const MOST_WRAPPED_LINES: usize = 40;
const MOST_WORDS: usize = 200;
const LONGEST_TITLE: usize = 200;
/// How far back a closing tag looks for its opening one.
const MOST_UNCLOSED: usize = 16;

/// Only units of one form are versions of each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// Also a tag that opens a part of the prompt.
    Heading,
    Prose,
    Code,
}

pub(super) struct Unit {
    pub(super) form: Form,
    /// Equal for the same words, whatever their number in a list.
    pub(super) meaning: u64,
    /// The roots of its topics, and the words inside its literals.
    pub(super) words: FxHashSet<u32>,
    /// How those words start, whether they are read as code or as prose.
    pub(super) spelt: FxHashSet<u32>,
    /// Equal for the same first two words, or for the same code before its comment.
    pub(super) opening: u64,
    /// Those two words are its own, and no mere "do not" or "if the".
    pub(super) opens_with_topics: bool,
    /// Equal for the same code or quotation before a colon or a dash, as an entry of a glossary has it.
    pub(super) label: Option<u64>,
    /// It stands in a fence, and so is code beyond doubt.
    pub(super) is_fenced: bool,
    /// It ends in a colon.
    pub(super) leads_in: bool,
    /// How many of its topics are no literals.
    pub(super) plain_words: usize,
    /// The unit that it stands under. A heading stands under itself.
    pub(super) heading: Option<usize>,
}

pub(super) struct Units<'d> {
    pub(super) document: &'d Document<'d>,
    /// With one clause for each unit.
    contract: Contract,
    pub(super) list: Vec<Unit>,
}

impl<'d> Units<'d> {
    pub(super) fn of(document: &'d Document<'d>) -> Self {
        let mut contract = regrouped(document);
        let (mut list, mut heading, mut outer) = (Vec::new(), None, Vec::new());
        // Under a heading, a tag is only layout.
        let mut has_titles = false;
        contract.clauses.retain(|clause| {
            let (terms, text) = (&contract.terms[clause.terms()], document.text[clause.span()].trim());
            let Some(sentence) = document.sentence_at(clause.span().start) else { return false };
            let is_tag = matches!(terms, [only] if only.role == Role::Literal(Protection::Tag));
            if let Some(name) = text.strip_prefix("</").filter(|_| is_tag) {
                let opened = outer.iter().enumerate().rev().take(MOST_UNCLOSED).find(|(_, (own, _))| *own == name);
                if let Some((depth, &(_, above))) = opened {
                    heading = if has_titles { heading } else { above };
                    outer.truncate(depth);
                }
                return false;
            }
            let is_title = sentence.block().kind == BlockKind::Heading;
            has_titles |= is_title && outer.is_empty();
            let form = match terms {
                _ if is_title => Form::Heading,
                _ if is_tag && text.starts_with('<') && text.ends_with('>') && !text.contains([' ', '/']) => {
                    outer.push((&text[1..], heading));
                    if has_titles {
                        return false;
                    }
                    Form::Heading
                }
                [
                    Term {
                        role: Role::Literal(Protection::Fence | Protection::FrontMatter | Protection::Data), ..
                    },
                ] => Form::Code,
                _ if sentence.block().kind == BlockKind::Protected(Protection::Code) && !is_wordy(text) => Form::Code,
                _ => Form::Prose,
            };
            heading = if form == Form::Heading { Some(list.len()) } else { heading };
            let number = is_title.then(|| usize::from(sentence.signals(0, Sign::StepTitle)));
            let is_numbering = |at: usize, term: &Term| {
                term.role == Role::Step || (term.role == Role::Number && number == Some(at) && at + 1 < terms.len())
            };
            let meant = terms.iter().enumerate().filter(|&(at, term)| !is_numbering(at, term));
            let meaning = meant.clone().fold(0, |meaning, (_, term)| hash((meaning, term.id)));
            let plain_words = terms.iter().filter(|term| matches!(term.role, Role::Content | Role::Name)).count();
            list.push(Unit {
                form,
                meaning,
                opening: match form {
                    Form::Code => hash(text.split(" #").next().map(str::trim_end)),
                    _ => meant.clone().take(2).fold(0, |opening, (_, term)| hash((opening, term.id))),
                },
                opens_with_topics: form == Form::Prose
                    && meant.clone().take(2).filter(|(_, term)| term.role == Role::Content).count() == 2,
                label: meant.clone().next().filter(|(_, first)| is_label(&document.text, first)).map(|(_, it)| it.id),
                is_fenced: terms.iter().any(|term| term.role == Role::Literal(Protection::Fence)),
                leads_in: sentence.end_mark() == ":",
                plain_words,
                spelt: spelt(&document.text, meant.clone().map(|(_, term)| term)),
                words: words(&document.text, meant.map(|(_, term)| term)),
                heading,
            });
            true
        });
        Self { document, contract, list }
    }

    pub(super) fn reading(&self) -> Reading<'_> {
        (self.document, &self.contract)
    }

    pub(super) fn span(&self, at: usize) -> Span {
        self.contract.clauses[at].span()
    }

    pub(super) fn text(&self, run: &std::ops::Range<usize>) -> &str {
        &self.document.text[self.span(run.start).start..self.span(run.end - 1).end]
    }

    /// The unit that holds a byte, or else the next one.
    pub(super) fn index_at(&self, offset: usize) -> usize {
        self.contract.clauses.partition_point(|unit| unit.span().end <= offset)
    }

    pub(super) fn title_above(&self, at: usize) -> Option<String> {
        let Some(heading) = self.list.get(at)?.heading else {
            let role = self.contract.terms_of(&self.contract.clauses[at]).first()?.role;
            return (role == Role::Literal(Protection::FrontMatter)).then(|| "front matter".to_owned());
        };
        let span = self.span(heading);
        let block = self.document.sentence_at(span.start)?.block();
        let title = if block.kind == BlockKind::Heading { block.content_start..block.span.end } else { span };
        let title: String = self.document.text[title].chars().take(LONGEST_TITLE).collect();
        title.lines().next().map(|line| line.trim().to_owned())
    }
}

/// A wrapped sentence that starts with `else:` or `a=b` was taken for code.
fn is_wordy(line: &str) -> bool {
    const FEWEST_WORDS: usize = 7;
    let is_word = |word: &&str| {
        word.trim_matches(|c: char| !c.is_alphanumeric()).chars().all(char::is_alphabetic)
            && word.contains(char::is_alphabetic)
    };
    let (words, all) = (line.split_whitespace().filter(is_word).count(), line.split_whitespace().count());
    words >= FEWEST_WORDS && 4 * words >= 3 * all && !line.contains(['#', ';']) && !line.contains("//")
}

fn is_label(text: &str, first: &Term) -> bool {
    let after = text[first.span().end..].trim_start_matches(['*', ' ']);
    matches!(first.role, Role::Literal(Protection::Code | Protection::Quotation))
        && [":", "- ", "— ", "– "].iter().any(|mark| after.starts_with(mark))
}

fn words<'t>(text: &str, terms: impl Iterator<Item = &'t Term>) -> FxHashSet<u32> {
    let mut words = FxHashSet::default();
    for term in terms.filter(|term| term.role.is_topic() && term.sense != Sense::Generic) {
        let room = MOST_WORDS.saturating_sub(words.len());
        if matches!(term.role, Role::Literal(_)) {
            let parts = text[term.span()].split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
            words.extend(parts.take(room).map(|part| hash(part) as u32));
        } else if room > 0 {
            words.insert(term.stem);
        }
    }
    words
}

fn spelt<'t>(text: &str, terms: impl Iterator<Item = &'t Term>) -> FxHashSet<u32> {
    let topics = terms.filter(|term| term.role.is_topic());
    let parts = topics.flat_map(|term| text[term.span()].split(|c: char| !c.is_alphanumeric()));
    // A line that was taken for code has its words of grammar too.
    parts.filter_map(topic_key).take(MOST_WORDS).collect()
}

/// Equal for words that start alike. `None` for a short word, and for one of grammar.
pub fn topic_key(word: &str) -> Option<u32> {
    const LETTERS: std::ops::RangeInclusive<usize> = 3..=5;
    let key = (word.len() >= *LETTERS.start()).then(|| key_of(word))?;
    let is_topic = !Language::entries(&key).any(|entry| entry.class.intersects(Class::FUNCTION));
    is_topic.then(|| key.chars().take(*LETTERS.end()).fold(0, |start, letter| hash((start, letter))) as u32)
}

/// The offsets of each tag that starts a line, and of the closing one that ends the same line or a later one.
fn enclosing_tags(text: &str) -> FxHashSet<usize> {
    let (mut open, mut offsets, mut end) = (FxHashMap::default(), FxHashSet::default(), 0);
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        open.extend(line.strip_prefix('<').and_then(|rest| rest.split_once('>')).map(|(name, _)| (name, start)));
        if let Some((before, name)) = line.trim_end().strip_suffix('>').and_then(|rest| rest.rsplit_once("</")) {
            offsets.extend(open.remove(name).into_iter().flat_map(|opening| [opening, start + before.len()]));
        }
    }
    offsets
}

fn fills_line(text: &str, span: Span) -> bool {
    let [before, after] = [
        text[..span.start].trim_end_matches([' ', '\t']).chars().next_back(),
        text[span.end..].trim_start_matches([' ', '\t', '\r']).chars().next(),
    ];
    before.is_none_or(|c| c == '\n') && after.is_none_or(|c| c == '\n')
}

fn regrouped(document: &Document<'_>) -> Contract {
    let contract = Contract::read(document);
    let mut units = Contract::default();
    let mut last: Option<Sentence<'_>> = None;
    let mut headings = document.blocks().iter().filter(|block| block.kind == BlockKind::Heading).peekable();
    let enclosing = if headings.peek().is_none() { enclosing_tags(&document.text) } else { FxHashSet::default() };
    for clause in &contract.clauses {
        // A title such as "Task" has no clause.
        while let Some(heading) = headings.next_if(|heading| heading.span.start <= clause.span().start) {
            if heading.span.end <= clause.span().start {
                let title = heading.content_start..heading.span.end;
                let term = Term::new(Role::Content, document.text[title.clone()].to_lowercase(), title.clone());
                units.push(term, clause, title, false);
            }
        }
        let sentence = document.sentence_at(clause.span().start);
        let mut goes_on = last.zip(sentence).is_some_and(|(last, next)| are_one(last, next));
        last = sentence;
        // A ban's clause ends before the full stop.
        let closes = |sentence: &Sentence<'_>| sentence.position_of(clause.span().end) == sentence.body_len();
        let end = sentence.filter(closes).map_or(clause.span().end, |sentence| sentence.span().end);
        for term in contract.terms_of(clause) {
            let text = &document.text[term.span()];
            let is_block = term.role == Role::Literal(Protection::Fence) || text.contains('\n');
            if term.role == Role::Literal(Protection::Tag)
                && (enclosing.contains(&term.span().start) || fills_line(&document.text, term.span()))
            {
                units.end_before(&document.text, term.span().start);
                units.push(term.clone(), clause, term.span(), false);
                (goes_on, last) = (false, None);
            } else if is_block
                && matches!(term.role, Role::Literal(kind) if kind != Protection::Quotation || text.lines().count() > 2)
            {
                units.end_before(&document.text, term.span().start);
                units.push_lines(text, term, clause, &enclosing);
                (goes_on, last) = (false, None);
            } else {
                let start = if units.clauses.last().is_some_and(|it| it.span().end > clause.span().start) {
                    term.span().start
                } else {
                    clause.span().start
                };
                let is_label = term.role == Role::Step && text.starts_with(char::is_alphabetic);
                let start = if is_label { term.span().start } else { start };
                units.push(term.clone(), clause, start..end, std::mem::replace(&mut goes_on, true));
            }
        }
    }
    units
}

fn are_one(last: Sentence<'_>, next: Sentence<'_>) -> bool {
    let is_open = match last.end_mark() {
        ":" => !next.starts_line(),
        // "**1." starts a title.
        _ if !(0..last.len()).any(|at| last.is_word(at) || last.protection(at).is_some()) => !next.starts_line(),
        mark => mark.is_empty() && last.len() >= LEAST_WRAPPED && !last.key(0).starts_with('|'),
    };
    let is_whole = match last.block().kind {
        BlockKind::Item { .. } => {
            matches!(last.end_mark(), "" | ":") || (last.is_word(last.len() - 1) && last.len() >= LEAST_WRAPPED)
        }
        kind => matches!(kind, BlockKind::Heading | BlockKind::TableRow),
    };
    last.block_index() == next.block_index() && (last.index == next.index || is_whole || is_open)
}

impl Contract {
    fn push(&mut self, term: Term, clause: &Clause, span: Span, goes_on: bool) {
        let at = self.terms.len();
        self.terms.push(term);
        match self.clauses.last_mut().filter(|_| goes_on) {
            Some(unit) => {
                unit.terms.end_at(at + 1);
                unit.span.end_at(span.end);
            }
            None => {
                self.clauses.push(Clause { terms: SmallSpan::new(at..at + 1), span: SmallSpan::new(span), ..*clause })
            }
        }
    }

    fn end_before(&mut self, text: &str, start: usize) {
        if let Some(unit) = self.clauses.last_mut().filter(|unit| unit.span().end > start) {
            let words_end = self
                .terms
                .last()
                .map_or(start, |term| term.span().end)
                .clamp(unit.span().start, start.max(unit.span().start));
            // The marks that close a sentence are no terms.
            let rest = &text[words_end.min(start)..start];
            unit.span.end_at(words_end + rest.len() - rest.trim_start_matches(['.', ':', '!', '?', ')']).len());
        }
    }

    fn push_lines(&mut self, text: &str, block: &Term, clause: &Clause, enclosing: &FxHashSet<usize>) {
        let mut start = block.span().start;
        // A value of the front matter may be wrapped, and so may a command.
        let is_wrapped = |&end: &usize| match block.role {
            Role::Literal(Protection::FrontMatter) => {
                // Under a bare key stands a list or a map, whose lines are apart.
                let mut above = text[..end].lines().rev().take(MOST_WRAPPED_LINES);
                let key = above.find(|line| !line.starts_with([' ', '\t']));
                text[end..].starts_with([' ', '\t']) && key.is_some_and(|key| !key.trim_end().ends_with(':'))
            }
            _ => {
                [" \\\n", " \\\r\n"].iter().any(|mark| text[..end].ends_with(mark))
                    && !text[end..].trim_start_matches(' ').starts_with("```")
            }
        };
        let ends = text.match_indices('\n').map(|(at, _)| at + 1).filter(|end| !is_wrapped(end)).chain([text.len()]);
        for line in ends.scan(0, |from, end| Some(&text[std::mem::replace(from, end)..end])) {
            let span = start..start + line.trim_end().len();
            start += line.len();
            if !line.trim().is_empty() && !line.trim_start().starts_with("```") && line.trim() != "---" {
                let words: Vec<&str> = line.split_whitespace().collect();
                // A stray brace makes a template of all up to the next one.
                let is_tag = block.role != Role::Literal(Protection::Fence)
                    && enclosing.contains(&span.start)
                    && line.find('>') == Some(span.len() - 1);
                let role = if is_tag { Role::Literal(Protection::Tag) } else { block.role };
                self.push(Term::new(role, words, span.clone()), clause, span, false);
            }
        }
    }
}
