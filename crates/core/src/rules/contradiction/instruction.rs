//! Reads a clause as an instruction: what it is about, and whether it asks or forbids.

use std::ops::Range;

use super::limit::{self, Limit};
use super::scope::{Place, is_fronted};
use crate::lang::{Class, Language, Sentence, Table, en};
use crate::text::{Span, TokenKind, key_of};

/// No longer clause is repeated word for word.
const MOST_TOKENS: usize = 40;
/// A longer clause names its subject even if it also says "them" or "the same".
const MOST_TOKENS_LEANING: usize = 7;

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

#[derive(Debug)]
pub(super) struct Word {
    pub(super) part: Part,
    /// Equal for the forms of one word. For a limit, its unit.
    pub(super) form: String,
}

pub(super) struct Instruction {
    pub(super) span: Span,
    pub(super) words: Vec<Word>,
    pub(super) forbids: bool,
    /// It says "always" or "never".
    pub(super) is_absolute: bool,
    /// It has a command's verb, or says "must". A bare "At most 100 words" does neither.
    pub(super) commands: bool,
    /// A condition or an opening phrase narrows it.
    pub(super) is_narrowed: bool,
    /// The wanted thing comes last, as in Turkish.
    pub(super) is_inflected: bool,
}

impl Instruction {
    pub(super) fn read(sentence: Sentence<'_>, tokens: Range<usize>, place: Place) -> Option<Self> {
        let tokens = Some(tokens.start..tokens.end.min(sentence.body_len()))
            .filter(|tokens| (1..=MOST_TOKENS).contains(&tokens.len()))?;
        // "Keep it short" speaks of the answer only while no other piece of work has been named.
        if (tokens.start > 0 || place.task > 0) && tokens.clone().any(|at| sentence.key(at) == "it") {
            return None;
        }
        let mut instruction = Self {
            span: sentence.span_of(tokens.clone()),
            words: Vec::new(),
            forbids: false,
            is_absolute: place.is_absolute,
            commands: place.is_banned || sentence.command_verb().is_some(),
            is_narrowed: sentence.has_condition() || is_fronted(sentence),
            is_inflected: sentence.is_inflected(),
        };
        let mut at = tokens.start;
        while at < tokens.end {
            at = instruction.read_word(sentence, at, &tokens)?;
        }
        // An item that says "always" speaks for itself.
        instruction.forbids |= place.is_banned && sentence.key(tokens.start) != "always";
        Some(instruction)
    }

    /// Returns the position after the word, or `None` if the clause leans on another and cannot be judged alone.
    fn read_word(&mut self, sentence: Sentence<'_>, at: usize, clause: &Range<usize>) -> Option<usize> {
        if let Some((limit, unit, end)) = limit::at(sentence, at) {
            self.words.push(Word { part: Part::Limit(limit), form: unit });
            return Some(end);
        }
        if let Some(end) = self.read_listed(sentence, at, clause) {
            return Some(end);
        }
        if let Some(command) =
            sentence.padding().iter().find(|cut| cut.tokens.start == at).and_then(|cut| cut.plain_inflection())
        {
            self.forbids |= command.is_ban;
            self.push_stem(command.stem);
        } else if let Some((part, end)) = rival(sentence, at) {
            self.words.push(Word { part, form: form(sentence, at) });
            return Some(end);
        } else if sentence.is(at, Class::ANAPHOR) && clause.len() <= MOST_TOKENS_LEANING {
            return None;
        } else if sentence.is_padding(at)
            || sentence.is(at, Class::ARTICLE)
            || matches!(sentence.key(at), "," | ";" | "." | "!")
        {
        } else if self.is_inflected && sentence.is_word(at) {
            self.read_inflected(sentence, at, clause);
        } else {
            self.words.push(Word { part: Part::Content, form: form(sentence, at) });
        }
        Some(at + 1)
    }

    fn read_listed(&mut self, sentence: Sentence<'_>, at: usize, clause: &Range<usize>) -> Option<usize> {
        let found = sentence.phrase(at, Table::Demands)?;
        // In "If you don't know, say so", the negation belongs to the condition.
        let is_in_condition = (clause.start..at)
            .rev()
            .take_while(|&before| sentence.key(before) != ",")
            .any(|before| sentence.is(before, Class::SUBORDINATOR | Class::QUESTION) || sentence.key(before) == "that");
        let opens = self.words.is_empty()
            || (sentence.key(at - 1) == "," && sentence.is(clause.start, Class::PREPOSITION | Class::SUBORDINATOR))
            || matches!(sentence.key(at), "must" | "should" | "shall" | "mustn't" | "shouldn't");
        let mut push = |part| self.words.push(Word { part, form: form(sentence, at) });
        match found.value {
            "idle" => {}
            "reason" => return Some(clause.end),
            // "The key" is a known thing, which one may use and yet not include.
            "light"
                if matches!(sentence.key(found.end), "the" | "my" | "your")
                    && rival(sentence, found.end + 1).is_none() =>
            {
                push(Part::Sizing)
            }
            "light" => push(Part::Light),
            "whole" => push(Part::Whole),
            "sizing" => {
                push(Part::Sizing);
                self.commands |= sentence.binds(at);
            }
            "instead" if sentence.key(at) == "over" && sentence.key(clause.start) != "prefer" => return None,
            "instead" if !sentence.is(clause.start, Class::PREPOSITION | Class::SUBORDINATOR) => push(Part::Instead),
            _ if is_in_condition => return None,
            "must" => self.commands = true,
            "always" => (self.is_absolute, self.commands) = (true, self.commands || opens),
            "never" | "ban" if opens && !self.forbids => {
                (self.forbids, self.commands) = (true, true);
                self.is_absolute |= found.value == "never";
            }
            "banned" if found.end >= clause.end && !self.forbids => (self.forbids, self.commands) = (true, true),
            _ => return None,
        }
        Some(found.end)
    }

    /// The last word of a Turkish clause says whether it asks or forbids.
    fn read_inflected(&mut self, sentence: Sentence<'_>, at: usize, clause: &Range<usize>) {
        let word = sentence.inflection(at);
        // "Kullanmaktan kaçın", "eklemek yasak": the verb stands just before the end.
        if !word.is_negated && sentence.phrase(at + 1, Table::Demands).is_some_and(|next| next.value == "banned") {
            return self.push_stem(word.stem);
        }
        if sentence.skip_padding(at + 1) >= clause.end && word.modality != Some("optional") && !word.is_condition {
            let commands = word.is_ban || word.modality.is_some() || sentence.binds(at);
            self.commands |= commands;
            self.forbids |= word.is_negated && commands;
            if commands || !word.is_negated {
                return self.push_stem(word.stem);
            }
        }
        // "Şekersiz" is not "şekerli", nor "varsa" "var".
        let is_marked = word.is_negated || word.is_condition || word.modality.is_some();
        self.words
            .push(Word { part: Part::Content, form: if is_marked { sentence.key(at).to_owned() } else { word.stem } });
    }

    fn push_stem(&mut self, stem: String) {
        // A stem lacks the last vowel of "ekle" and the -la of "sınırla".
        let listed = ["", "e", "la"]
            .into_iter()
            .find_map(|end| Language::Turkish.value(&format!("{stem}{end}"), Table::Demands));
        let part = match listed {
            Some("light") => Part::Light,
            Some("sizing") => Part::Sizing,
            Some("whole") => Part::Whole,
            _ => Part::Content,
        };
        self.words.push(Word { part, form: stem });
    }
}

/// Also parts the bans and statements that a semicolon joins, unless a condition may govern both.
pub(super) fn clauses(sentence: Sentence<'_>) -> Vec<Range<usize>> {
    let is_whole = is_fronted(sentence) || sentence.has_condition();
    match (sentence.clauses(), (1..sentence.body_len()).find(|&at| sentence.key(at) == ";")) {
        (clauses, Some(joint)) if clauses.len() == 1 && !is_whole => vec![0..joint, joint + 1..sentence.len()],
        (clauses, _) => clauses,
    }
}

fn rival(sentence: Sentence<'_>, at: usize) -> Option<(Part, usize)> {
    if let Some((language, _)) = sentence.noun(at, Table::Languages) {
        return Some((Part::Rival { set: "language", member: language.value }, language.end));
    }
    let listed = sentence.phrase(at, Table::Rivals).map(|found| (found.value, found.end));
    let in_code = || {
        Some((Language::English.value(&form(sentence, sentence.protection(at).map(|_| at)?), Table::Rivals)?, at + 1))
    };
    let (value, end) = listed.or_else(in_code)?;
    value.split_once(':').map(|(set, member)| (Part::Rival { set, member }, end))
}

pub(super) fn form(sentence: Sentence<'_>, at: usize) -> String {
    let key = sentence.key(at);
    match sentence.kind(at) {
        Some(TokenKind::Protected(_)) => {
            let inside = sentence.text(at).trim_matches(['`', '"', '\'', '“', '”', '‘', '’']);
            let folded = key_of(inside);
            // `Error` and `error` are two names.
            if Language::English.value(&folded, Table::Rivals).is_some() { folded } else { inside.to_owned() }
        }
        _ if sentence.is_inflected() => sentence.inflection(at).stem,
        _ if matches!(key, "in" | "for") => "in".to_owned(),
        _ => en::base_of_gerund(key)
            .unwrap_or_else(|| key.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(key).to_owned()),
    }
}
