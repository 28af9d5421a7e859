//! What a string's own words say about who is meant to read it.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use prompthone_core::internal::gives_orders;

/// Only the start is read for signs, since a long prompt may quote anything.
const OPENING_BYTES: usize = 600;
const ROLE_OPENINGS: &[&str] = &[
    "[system]",
    "act as ",
    "sen bir ",
    "you are ",
    "you will be given ",
    "you will be provided ",
    "you're a ",
    "you're an ",
    "your job is ",
    "your task is ",
];
const MODEL_ROLES: &[&str] = &["ai", "assistant", "chatbot", "expert", "helpful"];
const TO_A_MODEL: &[&str] =
    &["the user", "you can ", "you have ", "you may ", "you will ", "you're ", "your job", "your task"];
const TO_A_PERSON: &[&str] = &[
    "(y/n",
    "[y/n",
    "are you sure",
    "click ",
    "do you want",
    "enter a ",
    "enter the ",
    "enter your ",
    "paste your ",
    "please select",
    "press ",
    "try again",
    "type your ",
    "would you like",
    "your browser",
];
/// A dialog says no more.
const MOST_DIALOG_WORDS: usize = 30;
const SQL_OPENINGS: &[&str] = &[
    "ALTER TABLE",
    "CREATE INDEX",
    "CREATE TABLE",
    "DELETE FROM",
    "INSERT INTO",
    "SELECT",
    "UPDATE",
    "WITH RECURSIVE",
];

pub(in crate::embedded) struct Wording<'a> {
    text: &'a str,
    /// In lower case.
    opening: String,
    pub(in crate::embedded) words: usize,
    /// With the runs that are no words, such as names, numbers and marks.
    runs: usize,
}

impl<'a> Wording<'a> {
    pub(in crate::embedded) fn of(text: &'a str) -> Self {
        let text = text.trim_start();
        let end = (OPENING_BYTES..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
        let (words, runs) =
            text.split_whitespace().fold((0, 0), |(words, runs), run| (words + words_in(run), runs + 1));
        Self { text: &text[..end], opening: text[..end].to_lowercase(), words, runs }
    }

    pub(in crate::embedded) fn is_code(&self) -> bool {
        let is_sql =
            |keyword: &&str| self.text.strip_prefix(keyword).is_some_and(|rest| rest.starts_with(char::is_whitespace));
        SQL_OPENINGS.iter().any(is_sql) || self.text.starts_with("#!") || self.words * 4 < self.runs
    }

    pub(in crate::embedded) fn gives_role(&self) -> bool {
        gives_role(self.text)
    }

    /// A page may also tell its reader "You are the owner of this team".
    pub(in crate::embedded) fn is_prompt_anywhere(&self) -> bool {
        let first = self.opening.split(['.', '\n']).next().unwrap_or_default();
        let names_model = first.split(|it: char| !it.is_alphabetic()).any(|word| MODEL_ROLES.contains(&word));
        // Not "You are about to" or "You are signed in".
        let is_state = self.text.get(.."you are ".len()).is_some_and(|start| start.eq_ignore_ascii_case("you are "))
            && !self.text["you are ".len()..].starts_with(char::is_uppercase)
            && !["a ", "an ", "the "].iter().any(|article| self.opening["you are ".len()..].starts_with(article));
        self.gives_role() && !is_state && self.words >= if names_model { 5 } else { 20 }
    }

    pub(in crate::embedded) fn is_for_person(&self) -> bool {
        let has = |sign: &&str| {
            self.opening.match_indices(sign).any(|(at, _)| !self.opening[..at].ends_with(char::is_alphabetic))
        };
        self.words <= MOST_DIALOG_WORDS
            && !self.is_prompt_anywhere()
            && (TO_A_PERSON.iter().any(has)
                || ["select a ", "select from "].iter().any(|start| self.opening.starts_with(start))
                || ["?", "...", "…"].iter().any(|end| self.text.trim_end().ends_with(end)))
    }

    pub(in crate::embedded) fn instructs(&self) -> bool {
        self.gives_role()
            || TO_A_MODEL.iter().any(|sign| self.opening.contains(sign))
            || (self.words > MOST_DIALOG_WORDS && self.opening.contains(" you "))
            || gives_orders(self.text)
    }
}

/// Whether the text starts as a system prompt does.
pub(in crate::embedded) fn gives_role(text: &str) -> bool {
    ROLE_OPENINGS
        .iter()
        .any(|opening| text.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening)))
}

/// Where such a start stands in the text.
pub(in crate::embedded) fn role_places(text: &str) -> impl Iterator<Item = usize> {
    static FINDER: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
        // Without their first letters, which may be capitals.
        let ends = ROLE_OPENINGS.iter().flat_map(|opening| [opening[1..].to_owned(), opening[1..].to_uppercase()]);
        AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(ends).ok()
    });
    let starts =
        FINDER.iter().flat_map(move |finder| finder.find_iter(text)).filter_map(|end| end.start().checked_sub(1));
    starts.filter(move |&start| text.get(start..).is_some_and(gives_role))
}

/// Chinese and Japanese put no space between words, which have about two characters.
fn words_in(run: &str) -> usize {
    let word = run.trim_matches(|character: char| ".,:;!?\"'()*".contains(character));
    let is_word = word.starts_with(char::is_alphabetic)
        && word.chars().all(|character| character.is_alphabetic() || matches!(character, '\'' | '’' | '-'));
    let unspaced = run.chars().filter(|character| matches!(character, '\u{3040}'..='\u{9fff}')).count();
    usize::from(is_word).max(unspaced / 2)
}
