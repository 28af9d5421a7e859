//! Writes the coach's phrases and questions. They get a table of their own, since a word of the lexicon counts as
//! evidence of a language.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::lists::{self, Line, constant, variant};
use crate::packed::Packer;
use crate::{LANGUAGES, Result};

/// The words after the first, and the source of what the phrase means.
type Clue = (String, String);

pub(crate) fn compile() -> Result<()> {
    let mut clues: BTreeMap<String, [Vec<Clue>; LANGUAGES.len()]> = BTreeMap::new();
    let mut questions = Vec::new();
    for (slot, language) in LANGUAGES.into_iter().enumerate() {
        for line in lists::read(language, "intents")?.into_iter().chain(lists::read(language, "details")?) {
            let (first, rest) = line.keys();
            clues.entry(first).or_default()[slot].extend(line.value.split(' ').map(|tag| (rest.clone(), meaning(tag))));
        }
        let wordings: Result<String> = lists::read(language, "questions")?.iter().map(wording).collect();
        questions.push(format!("&[{}]", wordings?));
    }
    let mut packer = Packer::default();
    for (word, clues) in &mut clues {
        let source = format!("[{}]", clues.each_mut().map(|clues| source(clues, &mut packer)).join(", "));
        packer.insert(word, source)?;
    }
    packer.write("clues")?;
    crate::write("questions.rs", format!("[{}]", questions.join(", ")))
}

fn meaning(tag: &str) -> String {
    match tag.split_once(':') {
        Some((intent, "product")) => format!("Meaning::Product(Intent::{})", variant(intent)),
        Some((intent, weight)) => format!("Meaning::Topic(Intent::{}, {weight})", variant(intent)),
        None => format!("Meaning::Detail(Details::{})", constant(tag)),
    }
}

fn source(clues: &mut [Clue], packer: &mut Packer) -> String {
    let len = |rest: &str| 1 + rest.split_terminator(' ').count();
    clues.sort_by_key(|(rest, _)| Reverse(len(rest)));
    let clue = |(rest, meaning): &Clue| {
        format!("Clue {{ rest: {}, len: {}, meaning: {meaning} }}", packer.text(rest), len(rest))
    };
    let clues = clues.iter().map(clue).collect();
    packer.items(clues)
}

fn wording(Line { entry: key, value }: &Line) -> Result<String> {
    let [label, text, choices @ ..] = &value.split(" | ").collect::<Vec<_>>()[..] else {
        return Err(format!("{key} needs a label and a question").into());
    };
    let question = format!("Question {{ key: {key:?}, text: {text:?}, choices: &{choices:?} }}");
    Ok(format!("Wording {{ detail: Details::{}, label: {label:?}, question: {question} }},", constant(key)))
}
