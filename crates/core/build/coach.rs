//! Compiles `data/coach`. Its words get a table of their own, since a listed word counts as evidence of a language.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use crate::packed::Packer;
use crate::{LANGUAGES, keys, variant};

/// The words after the first, and the source of what the phrase means.
type Cue = (Vec<String>, String);

pub(crate) fn compile(out_dir: &Path) -> Result<(), Box<dyn Error>> {
    let mut cues: BTreeMap<String, [Vec<Cue>; LANGUAGES.len()]> = BTreeMap::new();
    let mut questions = Vec::new();
    for (slot, language) in LANGUAGES.iter().enumerate() {
        for (tags, phrases) in [rows(language, "intents")?, rows(language, "details")?].concat() {
            for phrase in phrases {
                let mut words = keys(&phrase);
                let known = &mut cues.entry(words.next().ok_or("a row has an empty phrase")?).or_default()[slot];
                let rest: Vec<String> = words.collect();
                known.extend(tags.split(' ').map(|tag| (rest.clone(), meaning(tag))));
            }
        }
        let wordings: Result<String, _> = rows(language, "questions")?.iter().map(wording).collect();
        questions.push(format!("&[{}]", wordings?));
    }
    let mut packer = Packer::default();
    let mut words = Vec::new();
    for (word, cues) in &mut cues {
        words.push((word.as_str(), format!("[{}]", cues.each_mut().map(|cues| source(cues, &mut packer)).join(", "))));
    }
    fs::write(out_dir.join("cues.rs"), packer.finish(&words))?;
    Ok(fs::write(out_dir.join("questions.rs"), format!("[{}]", questions.join(", ")))?)
}

fn rows(language: &str, table: &str) -> Result<Vec<(String, Vec<String>)>, String> {
    let path = format!("data/coach/{language}/{table}.tsv");
    let text = fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    let row = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
        [value, entries, _reason] => Ok((value.to_owned(), entries.split(" | ").map(str::to_owned).collect())),
        _ => Err(format!("{path}: this row needs three columns: {row}")),
    };
    text.lines().filter(|row| !row.starts_with('#')).map(row).collect()
}

fn meaning(tag: &str) -> String {
    match tag.split_once(':') {
        Some((intent, "product")) => format!("Meaning::Product(Intent::{})", variant(intent)),
        Some((intent, weight)) => format!("Meaning::Topic(Intent::{}, {weight})", variant(intent)),
        None => format!("Meaning::Detail({})", detail(tag)),
    }
}

fn detail(key: &str) -> String {
    format!("Details::{}", key.to_uppercase())
}

fn source(cues: &mut [Cue], packer: &mut Packer) -> String {
    cues.sort_by_key(|(rest, _)| Reverse(rest.len()));
    let cue = |(rest, meaning): &Cue| {
        format!("Cue {{ rest: {}, len: {}, meaning: {meaning} }}", packer.text(&rest.join(" ")), rest.len() + 1)
    };
    let cues = cues.iter().map(cue).collect();
    packer.items(cues)
}

fn wording((key, entries): &(String, Vec<String>)) -> Result<String, String> {
    let [label, text, choices @ ..] = &entries[..] else { return Err(format!("{key} needs a label and a question")) };
    let question = format!("Question {{ key: {key:?}, text: {text:?}, choices: &{choices:?} }}");
    Ok(format!("Wording {{ detail: {}, label: {label:?}, question: {question} }},", detail(key)))
}
