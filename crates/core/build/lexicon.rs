//! Writes what each language knows of each word. Classes and roles become names in Rust, so a misspelt one fails the build.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::lists::{self, constant, variant};
use crate::packed::Packer;
use crate::{LANGUAGES, Result};

/// Each list of phrases, with the type of its values if they are roles and not text.
const TABLES: [(&str, Option<&str>); 24] = [
    ("asides", Some("Aside")),
    ("code-languages", None),
    ("contrasts", None),
    ("demands", Some("Demand")),
    ("features", Some("Feature")),
    ("languages", None),
    ("markers", Some("Marker")),
    ("months", None),
    ("names", None),
    ("numbers", None),
    ("openers", Some("Opener")),
    ("opposites", None),
    ("ordinals", None),
    ("products", Some("Product")),
    ("references", Some("Referring")),
    ("results", None),
    ("rivals", None),
    ("signs", Some("Sign")),
    ("spellings", None),
    ("units", Some("Unit")),
    ("vague-verbs", None),
    ("verb-objects", None),
    ("wordy", None),
    ("work", Some("Work")),
];

/// A shorter verb may well be a word of another language too.
const SHORTEST_TELLING_VERB: usize = 5;

#[derive(Default)]
struct Entry {
    classes: BTreeSet<String>,
    /// The commonest first.
    parts: Vec<String>,
    phrases: Vec<Phrase>,
}

struct Phrase {
    table: String,
    rest: String,
    role: Option<String>,
    text: String,
}

type Lexicon = BTreeMap<String, [Entry; LANGUAGES.len()]>;

pub(crate) fn compile() -> Result<()> {
    let mut lexicon = Lexicon::new();
    for (slot, language) in LANGUAGES.into_iter().enumerate() {
        for line in lists::read(language, "words")? {
            let (key, _) = line.keys();
            // Short words often have a twin without the diacritic: "öl" and "ol".
            let accented = (!line.entry.is_ascii() && key.len() > 3).then_some("accented");
            lexicon.entry(key).or_default()[slot].classes.extend(line.value.split(' ').chain(accented).map(constant));
        }
        for line in lists::read(language, "dictionary")? {
            add_headword(&mut lexicon.entry(line.keys().0).or_default()[slot], &line);
        }
        for (table, roles) in TABLES {
            for line in lists::read(language, table)? {
                let (first, rest) = line.keys();
                let phrase = |role, text: &str| Phrase {
                    table: variant(table),
                    rest: rest.clone(),
                    role,
                    text: text.to_owned(),
                };
                let phrases = &mut lexicon.entry(first).or_default()[slot].phrases;
                match roles {
                    Some(roles) => phrases.extend(
                        line.value.split(' ').map(|role| phrase(Some(format!("{roles}::{}", variant(role))), "")),
                    ),
                    None => phrases.push(phrase(None, &line.value)),
                }
            }
        }
    }
    let mut packer = Packer::default();
    for (word, entries) in &mut lexicon {
        let source = format!("[{}]", entries.each_mut().map(|entry| source(entry, &mut packer)).join(", "));
        packer.insert(word, source)?;
    }
    packer.write("lexicon")
}

fn add_headword(entry: &mut Entry, line: &lists::Line) {
    if let Some(lemma) = line.value.strip_prefix('=') {
        entry.phrases.push(Phrase {
            table: "Lemmas".to_owned(),
            rest: String::new(),
            role: None,
            text: lemma.to_owned(),
        });
        return;
    }
    entry.parts = line.value.split(' ').map(variant).collect();
    // The word lists know better where they class a word.
    if entry.parts[0] == "Verb" && entry.classes.is_empty() {
        entry.classes.insert("VERB".to_owned());
        entry.classes.extend((line.entry.len() < SHORTEST_TELLING_VERB).then(|| "INTERNATIONAL".to_owned()));
    }
}

fn source(entry: &mut Entry, packer: &mut Packer) -> String {
    entry.phrases.sort_by_key(|phrase| Reverse(phrase.rest.split_terminator(' ').count()));
    let union = |bits: &mut dyn Iterator<Item = String>| {
        bits.collect::<BTreeSet<_>>().into_iter().reduce(|all, bit| format!("{all} | {bit}")).unwrap_or("0".to_owned())
    };
    let classes = union(&mut entry.classes.iter().map(|class| format!("Class::{class}.bits()")));
    let tables = union(&mut entry.phrases.iter().map(|phrase| format!("Table::{}.bit()", phrase.table)));
    let [signs, demands] = ["Signs", "Demands"].map(|table| {
        let roles =
            entry.phrases.iter().filter(|phrase| phrase.table == table).filter_map(|phrase| phrase.role.as_ref());
        union(&mut roles.map(|role| format!("{role}.bit()")))
    });
    let parts = union(&mut entry.parts.iter().map(|part| format!("PartOfSpeech::{part}.bit()")));
    let usual = entry.parts.first().map_or("None".to_owned(), |part| format!("Some(PartOfSpeech::{part})"));
    let phrase = |Phrase { table, rest, role, text }: &Phrase| {
        let role = role.as_ref().map_or("0".to_owned(), |role| format!("{role} as u8"));
        format!(
            "Phrase {{ table: Table::{table}, rest: {}, role: {role}, text: {} }}",
            packer.text(rest),
            packer.text(text)
        )
    };
    let phrases = entry.phrases.iter().map(phrase).collect();
    let seconds = entry.phrases.iter().filter_map(|phrase| phrase.rest.split_terminator(' ').next());
    let (long, seconds) = seconds.fold((0, 0), |(count, bits), second| (count + 1, bits | crate::key::bit(second)));
    format!(
        "Entry {{ class: Class::from_bits_retain({classes}), signs: {signs}, demands: {demands}, tables: {tables}, \
         parts: {parts}, usual_part: {usual}, phrases: {}, long_phrases: {long}, second_words: {seconds} }}",
        packer.items(phrases)
    )
}

/// Sentences are split before their language is known, so this table serves every language.
pub(crate) fn compile_breaks() -> Result<()> {
    let mut packer = Packer::default();
    for language in LANGUAGES {
        for line in lists::read(language, "breaks")? {
            packer.insert(&line.keys().0, format!("Break::{}", variant(&line.value)))?;
        }
    }
    packer.write("breaks")
}

/// Apart from the lexicon, since only a comparison of two prompts reads it.
pub(crate) fn compile_thesaurus() -> Result<()> {
    let mut packer = Packer::default();
    for line in lists::read("en", "thesaurus")? {
        let words = packer.text(&line.value);
        packer.insert(&line.entry, words)?;
    }
    packer.write("thesaurus")
}
