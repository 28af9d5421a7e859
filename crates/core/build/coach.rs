//! Writes the coach's phrases and questions. They get a table of their own, since a word of the lexicon counts as
//! evidence of a language.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::lists::{self, Line, constant, variant};
use crate::packed::Packer;
use crate::{LANGUAGES, Result};

/// The words after the first, and the source of what the phrase means.
type Clue = (String, String);

pub(crate) fn compile() -> Result<()> {
    compile_clues("clues", &["intents", "details"], &mut meaning)?;
    let mut fields: Vec<String> = Vec::new();
    compile_clues("fields", &["fields"], &mut |name| {
        let number = fields.iter().position(|known| known == name).unwrap_or(fields.len());
        fields.extend((number == fields.len()).then(|| name.to_owned()));
        format!("Meaning::Field({number})")
    })?;
    crate::write("field_names.rs", format!("&{fields:?}"))?;
    let mut questions = Vec::new();
    for language in LANGUAGES {
        let lines = lists::read(language, "questions")?;
        let wordings: Result<String> = lines.iter().map(|line| wording(line, &lines)).collect();
        questions.push(format!("&[{}]", wordings?));
    }
    crate::write("questions.rs", format!("[{}]", questions.join(", ")))
}

fn compile_clues(table: &str, names: &[&str], meaning: &mut dyn FnMut(&str) -> String) -> Result<()> {
    let mut clues: BTreeMap<String, [Vec<Clue>; LANGUAGES.len()]> = BTreeMap::new();
    for (slot, language) in LANGUAGES.into_iter().enumerate() {
        for name in names {
            for line in lists::read(language, name)? {
                let (first, rest) = line.keys();
                let meanings = line.value.split(' ').map(|tag| (rest.clone(), meaning(tag)));
                clues.entry(first).or_default()[slot].extend(meanings);
            }
        }
    }
    let mut packer = Packer::default();
    for (word, clues) in &mut clues {
        let source = format!("[{}]", clues.each_mut().map(|clues| source(clues, &mut packer)).join(", "));
        packer.insert(word, source)?;
    }
    packer.write(table)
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

/// `goal.plan` words the question `goal` for the task `plan`, and takes its label from the general row.
fn wording(Line { entry, value }: &Line, lines: &[Line]) -> Result<String> {
    let (key, task) = entry.split_once('.').map_or((&**entry, None), |(key, task)| (key, Some(task)));
    let general = lines.iter().find(|line| line.entry == key).ok_or_else(|| format!("{entry} has no general row"))?;
    let label = general.value.split(" | ").next().unwrap_or_default();
    let mut parts = value.split(" | ").skip(usize::from(task.is_none()));
    let text = parts.next().ok_or_else(|| format!("{entry} needs a question"))?;
    let choices: Vec<&str> = parts.collect();
    let question = format!("Question {{ key: {key:?}, text: {text:?}, choices: &{choices:?} }}");
    let task = task.map_or("None".to_owned(), |task| format!("Some(Task::{})", variant(&task.replace('_', "-"))));
    Ok(format!(
        "Wording {{ detail: Details::{}, task: {task}, label: {label:?}, question: {question} }},",
        constant(key)
    ))
}

/// Writes the tables that `src/coach/classifier.rs` reads.
pub(crate) fn compile_weights() -> Result<()> {
    let lines = lists::read(".", "weights")?;
    let pairs = |line: &'_ Line| -> Vec<(String, String)> {
        let pairs = line.value.split(' ').filter_map(|pair| pair.split_once(':'));
        pairs.map(|(label, weight)| (label.to_owned(), weight.to_owned())).collect()
    };
    let labels: BTreeSet<String> = lines.iter().flat_map(pairs).map(|(label, _)| label).collect();
    let labels = Vec::from_iter(labels);
    let (mut packer, mut bytes) = (Packer::default(), Vec::new());
    for line in &lines {
        let start = bytes.len();
        for (label, weight) in pairs(line) {
            bytes.push(u8::try_from(labels.partition_point(|known| *known < label))?);
            bytes.push(weight.parse::<i8>()?.cast_unsigned());
        }
        packer.insert(&line.entry, format!("Run({start}, {})", bytes.len() - start))?;
    }
    packer.write("features")?;
    crate::write("weights.pairs", bytes)?;
    crate::write("labels.rs", format!("&{labels:?}"))
}
