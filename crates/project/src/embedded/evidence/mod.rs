//! Decides which strings are prompts, from where each stands and how it reads.

pub(super) mod marks;
pub(super) mod names;
mod uses;
pub(super) mod wording;

use std::cell::LazyCell;
use std::collections::HashMap;

use prompthone_core::Rule;

use self::marks::Marks;
use self::uses::{Claim, Use};
use self::wording::{Wording, gives_role};
use super::{Format, Outline};

/// What is known of a file apart from its text.
#[derive(Clone, Copy)]
pub(crate) struct Circumstances<'a> {
    pub(crate) format: Format,
    /// Its name or its folder says that it holds prompts.
    pub(crate) is_placed: bool,
    /// The only key that holds prompts.
    pub(crate) field: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Speaker {
    /// Whoever keeps the file.
    Author,
    /// A user, whose words are a record of what was said.
    User,
    Assistant,
}

pub(crate) struct Candidate {
    /// Among the outline's strings.
    pub(crate) index: usize,
    /// No other prompt in the file has it.
    pub(crate) name: String,
    pub(crate) speaker: Speaker,
    pub(crate) is_prompt: bool,
    /// The rules that a comment switches off.
    pub(crate) disabled: Vec<Rule>,
}

/// The strings that have words, in the order of the file.
pub(crate) fn candidates(file: &str, outline: &Outline, circumstances: Circumstances<'_>) -> Vec<Candidate> {
    let marks = Marks::read(file, circumstances.format, &outline.strings);
    let mut uses = uses::of(outline, circumstances, &marks);
    uses.sort_by_key(|it| outline.strings[it.index].span.start);
    let judge = |Use { index, name, claim, marked }| {
        let text = &outline.strings[index].text;
        let is_prompt = marked.is_prompt.unwrap_or_else(|| is_prompt(claim, text, circumstances.format));
        let speaker = if let Claim::Message(speaker) = claim { speaker } else { Speaker::Author };
        Candidate { index, name, speaker, is_prompt, disabled: marked.disabled }
    };
    let mut candidates: Vec<Candidate> = uses.into_iter().map(judge).collect();
    let mut seen: HashMap<String, usize> = HashMap::new();
    for Candidate { name, .. } in candidates.iter_mut().filter(|candidate| candidate.is_prompt) {
        let times = *seen.entry(name.clone()).and_modify(|times| *times += 1).or_insert(1);
        if times > 1 {
            *name += &format!("#{times}");
        }
    }
    candidates
}

/// The weaker the claim, the more the words must show.
fn is_prompt(claim: Claim, text: &str, format: Format) -> bool {
    let wording = LazyCell::new(|| Wording::of(text));
    match claim {
        Claim::Field => true,
        Claim::Refused | Claim::Message(Speaker::Assistant) => false,
        Claim::None if !gives_role(text.trim_start()) => false,
        Claim::Message(_) if !format.is_program() => wording.words > 0,
        _ if wording.is_code() => false,
        Claim::Message(_) | Claim::Passed => wording.words >= 3,
        Claim::Named => wording.words >= 3 && !wording.is_for_person() && (wording.words >= 25 || wording.instructs()),
        Claim::Near if wording.is_prompt_anywhere() => true,
        Claim::Near => wording.words >= 8 && !wording.is_for_person() && (wording.words >= 60 || wording.instructs()),
        Claim::None => wording.is_prompt_anywhere(),
    }
}
