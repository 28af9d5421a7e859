//! Two versions of a passage as one, word by word.

use similar::{Algorithm, ChangeTag, utils::diff_slices};

/// Longer passages are shown one above the other, since comparing them takes time that grows with the square.
const MOST_WORDS: usize = 1000;
/// How many words stay on each side of a change.
const CONTEXT: usize = 7;

pub(super) type Piece = (ChangeTag, String);

/// Each word with one space before it, and apart from the mark that ends it.
fn tokens(text: &str) -> Vec<String> {
    let split = |word: &str| {
        let (body, mark) = word.split_at(word.trim_end_matches(['.', ',', ':', ';']).len());
        [format!(" {body}"), mark.to_owned()]
    };
    text.split_whitespace().flat_map(split).filter(|token| !token.is_empty()).collect()
}

/// The pieces in order, each with the space before it. `None` if the two share too little to be read as one.
pub(super) fn merged(old: &str, new: &str) -> Option<Vec<Piece>> {
    let [old, new] = [old, new].map(tokens);
    if old.len().max(new.len()) > MOST_WORDS {
        return None;
    }
    let runs = diff_slices(Algorithm::Patience, &old, &new);
    let kept: usize = runs.iter().filter(|(tag, _)| *tag == ChangeTag::Equal).map(|(_, words)| words.len()).sum();
    let changes = runs.iter().filter(|(tag, _)| *tag != ChangeTag::Equal).count();
    let has = |wanted: ChangeTag| runs.iter().any(|(tag, _)| *tag == wanted);
    let whole = if has(ChangeTag::Delete) && has(ChangeTag::Insert) {
        old.len().max(new.len())
    } else {
        old.len().min(new.len())
    };
    let is_readable = 2 * kept >= whole && (changes <= 3 || 3 * changes <= kept);
    let piece = |(index, &(tag, words)): (usize, &(ChangeTag, &[String]))| {
        if tag != ChangeTag::Equal || words.len() <= 3 * CONTEXT {
            return (tag, words.concat());
        }
        let tail = if index + 1 < runs.len() { CONTEXT } else { 0 };
        (tag, format!("{} …{}", words[..CONTEXT].concat(), words[words.len() - tail..].concat()))
    };
    is_readable.then(|| runs.iter().enumerate().map(piece).collect())
}

/// The pieces as one line. `mark` gets the words of each, and the space before them stays outside.
pub(super) fn joined(pieces: &[Piece], mark: impl Fn(ChangeTag, &str) -> String) -> String {
    let piece = |(tag, words): &Piece| {
        [if words.starts_with(' ') { " " } else { "" }, &mark(*tag, words.trim_start())].concat()
    };
    pieces.iter().map(piece).collect::<String>().trim_start().to_owned()
}
