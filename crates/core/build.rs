//! Compiles the word lists in `data/` into one hash table, so that the engine has nothing to load.
//!
//! Every row is `value <tab> entries <tab> reason`. In `words.tsv` the value names word classes and the entries
//! are words. Any other file is a phrase table: its entries are phrases, separated by `|`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "build/coach.rs"]
mod coach;
#[path = "src/text/key.rs"]
mod key;
#[path = "build/packed.rs"]
mod packed;

use packed::Packer;

const LANGUAGES: [&str; 2] = ["en", "tr"];

#[derive(Default)]
struct Entry {
    classes: BTreeSet<String>,
    phrases: Vec<Phrase>,
}

struct Phrase {
    table: String,
    rest: Vec<String>,
    value: String,
}

type Lexicon = BTreeMap<String, [Entry; LANGUAGES.len()]>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data");
    coach::compile(Path::new(&env::var("OUT_DIR")?))?;
    let mut lexicon = Lexicon::new();
    for (slot, language) in LANGUAGES.iter().enumerate() {
        let files = fs::read_dir(Path::new("data").join(language))?.map(|file| Ok(file?.path()));
        for path in files.collect::<Result<BTreeSet<PathBuf>, std::io::Error>>()? {
            read_file(&path, slot, &mut lexicon).map_err(|error| format!("{}: {error}", path.display()))?;
        }
    }
    let mut packer = Packer::default();
    let mut rows = Vec::new();
    for (word, entries) in &mut lexicon {
        rows.push((
            word.as_str(),
            format!("[{}]", entries.each_mut().map(|entry| source(entry, &mut packer)).join(", ")),
        ));
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("lexicon.rs"), packer.finish(&rows))?)
}

fn read_file(path: &Path, slot: usize, lexicon: &mut Lexicon) -> Result<(), Box<dyn Error>> {
    let table = path.file_stem().and_then(|stem| stem.to_str()).ok_or("the file has no name")?;
    for row in fs::read_to_string(path)?.lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
        let [value, entries, _reason] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("this row needs a value, entries and a reason: {row}").into());
        };
        if table == "words" {
            for (word, key) in entries.split_whitespace().zip(keys(entries)) {
                // Short words often have a twin without the diacritic: "öl" and "ol".
                let accented = (!word.is_ascii() && key.len() > 3).then_some("ACCENTED");
                let classes = value.split(' ').chain(accented).map(str::to_owned);
                lexicon.entry(key).or_default()[slot].classes.extend(classes);
            }
            continue;
        }
        for phrase in entries.split('|') {
            let mut words = keys(phrase);
            let first = words.next().ok_or_else(|| format!("this row has an empty phrase: {row}"))?;
            let phrase = Phrase { table: variant(table), rest: words.collect(), value: value.to_owned() };
            let known = &mut lexicon.entry(first.clone()).or_default()[slot].phrases;
            if known.iter().any(|other| other.table == phrase.table && other.rest == phrase.rest) {
                return Err(format!("listed twice: {first} {}", phrase.rest.join(" ")).into());
            }
            known.push(phrase);
        }
    }
    Ok(())
}

fn keys(words: &str) -> impl Iterator<Item = String> {
    words.split_whitespace().map(|word| {
        let mut folded = String::new();
        key::push_key(word, &mut folded);
        folded
    })
}

/// `vague-verbs` is `Table::VagueVerbs`.
fn variant(file_stem: &str) -> String {
    file_stem.split('-').map(|part| part[..1].to_uppercase() + &part[1..]).collect()
}

fn source(entry: &mut Entry, packer: &mut Packer) -> String {
    entry.phrases.sort_by_key(|phrase| Reverse(phrase.rest.len()));
    let classes: String = entry.classes.iter().map(|class| format!(".union(Class::{class})")).collect();
    let tables: String = entry.phrases.iter().map(|phrase| format!(" | Table::{}.bit()", phrase.table)).collect();
    let phrase = |Phrase { table, rest, value }: &Phrase| {
        format!(
            "Phrase {{ table: Table::{table}, rest: {}, value: {} }}",
            packer.text(&rest.join(" ")),
            packer.text(value)
        )
    };
    let phrases = entry.phrases.iter().map(phrase).collect();
    let tables = tables.strip_prefix(" | ").unwrap_or("0");
    format!("Entry {{ class: Class::empty(){classes}, tables: {tables}, phrases: {} }}", packer.items(phrases))
}
