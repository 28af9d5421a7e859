//! The languages that a prompt can ask for, and the one that an answer is in.

use whatlang::{Detector, Lang, Script};

use crate::analysis::Sentence;
use crate::lang::Table;

/// More text seldom changes the result, and costs time.
const SAMPLE_BYTES: usize = 400;
const FEWEST_WORDS: usize = 4;
const USUAL: [Lang; 9] =
    [Lang::Eng, Lang::Tur, Lang::Spa, Lang::Por, Lang::Fra, Lang::Ita, Lang::Deu, Lang::Nld, Lang::Pol];

/// The English name of the language that a word names.
pub(super) fn named(sentence: Sentence<'_>, at: usize) -> Option<&'static str> {
    let listed = sentence.phrase(at, Table::Languages).map(|found| found.value);
    listed.or_else(|| by_name(sentence.text(at)).map(name_of))
}

fn by_name(name: &str) -> Option<Lang> {
    name.starts_with(char::is_uppercase).then(|| Lang::all().iter().copied().find(|&lang| name_of(lang) == name))?
}

fn name_of(lang: Lang) -> &'static str {
    if lang == Lang::Cmn { "Chinese" } else { lang.eng_name() }
}

/// The language of a text, unless it is the wanted one. `None` if there is too little to tell.
pub(super) fn other_than(wanted: &str, text: &str) -> Option<Option<&'static str>> {
    let wanted = by_name(wanted)?;
    let mut is_code = false;
    let lines = text.lines().filter(|line| {
        is_code ^= line.trim_start().starts_with("```");
        !is_code
    });
    let words: Vec<&str> =
        lines.flat_map(str::split_whitespace).filter(|word| !word.contains(['`', '/', '_', '='])).collect();
    // Titles, greetings and notes stand at the ends, so the sample is taken from all over the text.
    let step = (text.len() / SAMPLE_BYTES).max(1);
    let sample = words.iter().step_by(step).copied().collect::<Vec<_>>().join(" ");
    // Each language costs time, so all are tried only for an answer that looks wrong among the usual ones.
    let is_latin = Script::Latin.langs().contains(&wanted);
    if is_latin && Detector::with_allowlist([&USUAL[..], &[wanted]].concat()).detect_lang(&sample) == Some(wanted) {
        return Some(None);
    }
    let found = whatlang::detect_lang(&sample)?;
    if found == wanted {
        return Some(None);
    }
    let duel = Detector::with_allowlist(vec![wanted, found]).detect(&sample)?;
    let has_enough = words.len() >= FEWEST_WORDS || !duel.script().langs().contains(&wanted);
    (has_enough && duel.lang() == found && duel.is_reliable()).then(|| Some(name_of(found)))
}
