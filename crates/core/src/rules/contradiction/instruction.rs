//! Reads a clause as an instruction: what it is about, and whether it asks or forbids.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use super::limit::{self, Limit};
use crate::analysis::{Place, Sentence, is_fronted};
use crate::lang::{self, Class, Demand, Language, Marker, Sign, Table};
use crate::text::{Span, TokenKind, is_shouted, key_of};

/// No longer clause is repeated word for word.
const MOST_TOKENS: usize = 40;
/// A longer clause names its subject even if it also says "them" or "the same".
const MOST_TOKENS_LEANING: usize = 7;
/// In bytes, with its quotation marks.
const LONGEST_RIVAL: usize = 16;
const CROSSES: [char; 8] = ['❌', '❎', '✖', '✗', '✘', '🚫', '⛔', '👎'];
pub(super) const QUOTES: [char; 7] = ['`', '"', '\'', '“', '”', '‘', '’'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Content,
    /// A verb that asks only that the thing be there: "use", "add".
    Light,
    /// The answer as a whole.
    Whole,
    /// It carries a limit or a form: "keep", "long".
    Sizing,
    /// "Instead of".
    Instead,
    Limit(Limit),
    /// One of a set whose members exclude each other.
    Rival {
        set: &'static str,
        member: &'static str,
    },
}

pub(super) struct Word<'d> {
    pub(super) part: Part,
    pub(super) at: usize,
    /// Most clauses claim nothing, and so need none.
    form: OnceCell<Cow<'d, str>>,
}

impl<'d> Word<'d> {
    fn new(part: Part, at: usize) -> Self {
        Self { part, at, form: OnceCell::new() }
    }

    fn spelled(part: Part, at: usize, form: impl Into<Cow<'d, str>>) -> Self {
        Self { part, at, form: form.into().into() }
    }
}

pub(super) struct Instruction<'d> {
    pub(super) sentence: Sentence<'d>,
    pub(super) span: Span,
    pub(super) words: Vec<Word<'d>>,
    pub(super) forbids: bool,
    /// It says "always" or "never".
    pub(super) is_absolute: bool,
    /// It has a command's verb, or says "must". A bare "At most 100 words" does neither.
    pub(super) commands: bool,
    /// A condition or an opening phrase narrows it.
    pub(super) is_narrowed: bool,
}

impl<'d> Instruction<'d> {
    pub(super) fn signals(&self, word: &Word<'_>, sign: Sign) -> bool {
        self.sentence.signals(word.at, sign)
    }

    /// Equal for the forms of one word. For a limit, its unit.
    pub(super) fn form<'w>(&self, word: &'w Word<'d>) -> &'w str {
        word.form.get_or_init(|| form(self.sentence, word.at))
    }

    pub(super) fn read(sentence: Sentence<'d>, tokens: Range<usize>, place: Place) -> Option<Self> {
        let tokens = Some(tokens.start..tokens.end.min(sentence.body_len()))
            .filter(|tokens| (1..=MOST_TOKENS).contains(&tokens.len()))?;
        // "Keep it short" speaks of the answer only while no other piece of work has been named.
        if (tokens.start > 0 || place.task > 0) && tokens.clone().any(|at| sentence.signals(at, Sign::Neuter)) {
            return None;
        }
        let commands = place.is_banned || sentence.command_verb().is_some();
        if !commands && !may_demand(sentence, tokens.clone()) {
            return None;
        }
        let mut instruction = Self {
            span: sentence.span_of(tokens.clone()),
            words: Vec::with_capacity(tokens.len()),
            forbids: false,
            is_absolute: place.is_absolute,
            commands,
            is_narrowed: sentence.has_condition() || is_fronted(sentence),
            sentence,
        };
        let mut at = after_bullet(sentence, tokens.clone());
        while at < tokens.end {
            at = instruction.read_word(sentence, at, &tokens)?;
        }
        // An item that says "always" speaks for itself.
        instruction.forbids |= place.is_banned && !sentence.is_marker(tokens.start, Marker::Always);
        Some(instruction)
    }

    /// Returns the position after the word, or `None` if the clause leans on another and cannot be judged alone.
    fn read_word(&mut self, sentence: Sentence<'d>, at: usize, clause: &Range<usize>) -> Option<usize> {
        if let Some((limit, unit, end)) = limit::at(sentence, at) {
            self.words.push(Word::spelled(Part::Limit(limit), end - 1, unit));
            return Some(end);
        }
        if let Some(end) = self.read_listed(sentence, at, clause) {
            return Some(end);
        }
        let polite = sentence.courtesies().iter().find(|courtesy| courtesy.tokens.start == at);
        if let Some((_, command)) = polite.and_then(|courtesy| courtesy.plain_verb.as_ref()) {
            self.forbids |= command.endings.is_ban;
            self.push_verb(command, at);
        } else if let Some((part, end)) = rival(sentence, at) {
            self.words.push(Word::new(part, at));
            return Some(end);
        } else if sentence.is(at, Class::ANAPHOR) && clause.len() <= MOST_TOKENS_LEANING {
            return None;
        } else if sentence.is_courtesy(at)
            || sentence.is(at, Class::ARTICLE)
            || sentence.plays(at, lang::Aside::Intensifier)
            || matches!(sentence.key(at), "," | ";" | "." | "!")
        {
        } else if sentence.is_word(at) {
            self.read_content(sentence, at, clause);
        } else {
            self.words.push(Word::new(Part::Content, at));
        }
        Some(at + 1)
    }

    fn read_listed(&mut self, sentence: Sentence<'_>, at: usize, clause: &Range<usize>) -> Option<usize> {
        let found = sentence.role::<Demand>(at)?;
        // In "If you don't know, say so", the negation belongs to the condition.
        let is_in_condition =
            (clause.start..at).rev().take_while(|&before| sentence.key(before) != ",").any(|before| {
                sentence.is(before, Class::SUBORDINATOR | Class::QUESTION) || sentence.signals(before, Sign::Relative)
            });
        let opens = self.words.is_empty()
            || (sentence.key(at - 1) == "," && sentence.is(clause.start, Class::PREPOSITION | Class::SUBORDINATOR))
            || sentence.is(at, Class::AUXILIARY)
                && !sentence.is(at + 1, Class::VERB)
                && sentence.grammar().binds(*sentence, at)
            || sentence.grammar().full_form(*sentence, at).is_some_and(|full| full.value.contains(' '));
        let mut push = |part| self.words.push(Word::new(part, at));
        match found.value {
            Demand::Idle => {}
            Demand::Reason => return Some(clause.end),
            // "The key" is a known thing, which one may use and yet not include.
            Demand::Light
                if sentence.signals(found.end, Sign::Definite) && rival(sentence, found.end + 1).is_none() =>
            {
                push(Part::Sizing)
            }
            Demand::Light => push(Part::Light),
            Demand::Whole => push(Part::Whole),
            Demand::Sizing => {
                push(Part::Sizing);
                self.commands |= sentence.grammar().binds(*sentence, at);
            }
            Demand::Instead
                if sentence.signals(at, Sign::Over) && !sentence.signals(clause.start, Sign::Preferring) =>
            {
                return None;
            }
            Demand::Instead if !sentence.is(clause.start, Class::PREPOSITION | Class::SUBORDINATOR) => {
                push(Part::Instead)
            }
            _ if is_in_condition => return None,
            Demand::Must => self.commands = true,
            Demand::Always => (self.is_absolute, self.commands) = (true, self.commands || opens),
            Demand::Never | Demand::Ban if opens && !self.forbids => {
                (self.forbids, self.commands) = (true, true);
                self.is_absolute |= found.value == Demand::Never;
            }
            Demand::Banned if found.end >= clause.end && !self.forbids => (self.forbids, self.commands) = (true, true),
            _ => return None,
        }
        Some(found.end)
    }

    /// Where endings carry the grammar, those of a clause's last word say whether it asks or forbids.
    fn read_content(&mut self, sentence: Sentence<'d>, at: usize, clause: &Range<usize>) {
        let lang::Endings { is_negated, is_ban, modality, is_condition, .. } = sentence.endings(at);
        let is_last =
            sentence.skip_courtesy(at + 1) >= clause.end && modality != Some(Marker::Optional) && !is_condition;
        let commands = is_last && (is_ban || modality.is_some() || sentence.grammar().binds(*sentence, at));
        self.commands |= commands;
        self.forbids |= is_negated && commands;
        // In "kullanmaktan kaçın" the verb stands just before the end.
        let is_verb = commands || (!is_negated && (is_last || sentence.plays(at + 1, Demand::Banned)));
        if is_verb && (commands || sentence.grammar().governed(*sentence, at..at + 1, 1).start <= at) {
            return self.push_verb(&sentence.word(at), at);
        }
        // "Şekersiz" is not "şekerli", nor "varsa" "var".
        let is_marked = is_negated || is_condition || modality.is_some();
        self.words.push(match is_marked {
            true => Word::spelled(Part::Content, at, sentence.key(at)),
            false => Word::new(Part::Content, at),
        });
    }

    fn push_verb(&mut self, verb: &lang::Word<'_>, at: usize) {
        let part = match self.sentence.language().and_then(|language| language.entry(&verb.lemma).role()) {
            Some(Demand::Light) => Part::Light,
            Some(Demand::Sizing) => Part::Sizing,
            Some(Demand::Whole) => Part::Whole,
            _ => Part::Content,
        };
        self.words.push(Word::spelled(part, at, verb.lemma.to_string()));
    }
}

/// The position after an emoji that only decorates an "always" or a ban. A cross before "always" marks a bad example.
fn after_bullet(sentence: Sentence<'_>, tokens: Range<usize>) -> usize {
    let is_picture = |&at: &usize| sentence.kind(at) == Some(TokenKind::Punctuation) && !sentence.text(at).is_ascii();
    let next = tokens.clone().find(|at| !is_picture(at)).unwrap_or(tokens.start);
    let is_decoration = match sentence.role(next).map(|found| found.value) {
        Some(Demand::Never | Demand::Ban) => true,
        Some(Demand::Always) => !(tokens.start..next).any(|at| sentence.text(at).contains(CROSSES)),
        _ => false,
    };
    if is_decoration { next } else { tokens.start }
}

/// Whether a clause without a command's verb could still set a limit, ask for something or forbid it.
fn may_demand(sentence: Sentence<'_>, mut tokens: Range<usize>) -> bool {
    tokens.any(|at| {
        let lang::Endings { is_ban, modality, .. } = sentence.endings(at);
        let demand = sentence.role::<Demand>(at).map(|found| found.value);
        matches!(demand, Some(Demand::Must | Demand::Always | Demand::Never | Demand::Ban | Demand::Banned))
            || is_ban
            || modality.is_some()
            || sentence.is_number(at)
            || sentence.grammar().binds(*sentence, at)
    })
}

/// Also parts the bans and statements that a semicolon joins, unless a condition may govern both.
pub(super) fn clauses(sentence: Sentence<'_>) -> Vec<Range<usize>> {
    let is_whole = is_fronted(sentence) || sentence.has_condition();
    match (
        sentence.instructions().map(|(tokens, _)| tokens).collect::<Vec<_>>(),
        (1..sentence.body_len()).find(|&at| sentence.key(at) == ";"),
    ) {
        (clauses, Some(joint)) if clauses.len() == 1 && !is_whole => vec![0..joint, joint + 1..sentence.len()],
        (clauses, _) => clauses,
    }
}

pub(super) fn rival(sentence: Sentence<'_>, at: usize) -> Option<(Part, usize)> {
    if let Some(language) = sentence.noun(at, Table::Languages) {
        return Some((Part::Rival { set: "language", member: language.value }, language.end));
    }
    let listed = sentence.phrase(at, Table::Rivals).map(|found| (found.value, found.end));
    let in_code = || {
        let code = sentence.protection(at).map(|_| sentence.text(at)).filter(|code| code.len() <= LONGEST_RIVAL)?;
        Some((rival_named(&key_of(code.trim_matches(QUOTES)))?, at + 1))
    };
    let (value, end) = listed.or_else(in_code)?;
    value.split_once(':').map(|(set, member)| (Part::Rival { set, member }, end))
}

fn rival_named(key: &str) -> Option<&'static str> {
    Language::entries(key).find_map(|entry| entry.value(Table::Rivals))
}

pub(super) fn form(sentence: Sentence<'_>, at: usize) -> Cow<'_, str> {
    match sentence.kind(at) {
        Some(TokenKind::Protected(_)) => {
            let inside = sentence.text(at).trim_matches(QUOTES);
            let folded = key_of(inside);
            // `Error` and `error` are two names.
            if rival_named(&folded).is_some() { folded.into() } else { inside.into() }
        }
        // "In Python" and "for Python" say the same.
        _ if sentence.signals(at, Sign::Setting) => "".into(),
        // "HTTPS" is no plural of "HTTP".
        _ if sentence.text(at).ends_with('S') && is_shouted(sentence.text(at)) && !sentence.is_in_capitals() => {
            sentence.key(at).into()
        }
        _ => sentence.word(at).lemma,
    }
}

/// "Essay" for "Write a short essay on tea", and "summary" for "Summarise the report".
pub(super) fn product(task: Sentence<'_>) -> Option<String> {
    let (verb, clause) = task.commands().next()?;
    match task.phrase(verb, Table::Results) {
        Some(result) => Some(result.value.to_owned()),
        None => clause.head().filter(|_| task.is(verb, Class::PRODUCING)).map(|head| form(task, head).into_owned()),
    }
}
