//! What the words of `variables.tsv` say of a variable. They hold in any sentence, since a name has no language.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::text::key_of;

include!(concat!(env!("OUT_DIR"), "/variables.rs"));

static KEYS: LazyLock<Vec<FxHashSet<String>>> =
    LazyLock::new(|| SPELLINGS.iter().map(|words| words.iter().copied().map(key_of).collect()).collect());

/// How surely a name stands for a value that changes with each call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Changes {
    /// `date`, `text`
    Perhaps,
    /// `current_date`, `query`
    Surely,
}

/// One unknown word can make the value a fixed one, as in `company_id` or `date_format`.
pub(super) fn judge(name: &str) -> Option<Changes> {
    use VariableSign::{Changing, Idle, Occasion, Value};
    let keys: Vec<String> = keys(name).collect();
    if !keys.iter().all(|key| [Changing, Value, Occasion, Idle].into_iter().any(|sign| is(sign, key))) {
        return None;
    }
    let has = |sign| keys.iter().any(|key| is(sign, key));
    if has(Changing) || (has(Value) && has(Occasion) && keys.len() > 1) {
        Some(Changes::Surely)
    } else {
        has(Value).then_some(Changes::Perhaps)
    }
}

pub(super) fn mentions(sign: VariableSign, text: &str) -> bool {
    keys(text).any(|key| is(sign, &key))
}

fn is(sign: VariableSign, key: &str) -> bool {
    KEYS[sign as usize].contains(key)
}

/// A capital after a small letter starts a word too.
fn keys(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphabetic()).flat_map(|mut run| {
        std::iter::from_fn(move || {
            let mut pairs = run.chars().zip(run.char_indices().skip(1));
            let hump = pairs.find(|(before, (_, letter))| before.is_lowercase() && letter.is_uppercase());
            let (word, rest) = run.split_at(hump.map_or(run.len(), |(_, (at, _))| at));
            run = rest;
            (!word.is_empty()).then(|| key_of(word))
        })
    })
}
