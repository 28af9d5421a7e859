//! Two versions of a passage as one, word by word.

use similar::{Algorithm, ChangeTag, DiffTag, capture_diff_slices};

/// Longer passages are shown one above the other, since comparing them takes time that grows with the square.
const MOST_TOKENS: usize = 1500;
/// How many words stay on each side of a change.
const CONTEXT: usize = 9;
/// So few letters between two changes are easier to read as a part of both.
const MOST_BRIDGED: usize = 3;

pub(super) type Piece = (ChangeTag, String);

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each word with one space before it, and apart from the marks around it.
fn tokens(text: &str) -> Vec<String> {
    let split = |word: &str| {
        let (opening, rest) = word.split_at(word.len() - word.trim_start_matches(['`', '*', '(', '[', '"']).len());
        let (body, closing) = rest.split_at(rest.trim_end_matches(['.', ',', ':', ';', '`', '*', ')', ']', '"']).len());
        let mut tokens: Vec<String> = opening.chars().map(String::from).collect();
        tokens.extend((!body.is_empty()).then(|| body.to_owned()));
        tokens.extend(closing.chars().map(String::from));
        tokens.iter_mut().take(1).for_each(|first| first.insert(0, ' '));
        tokens
    };
    text.split_whitespace().flat_map(split).collect()
}

/// How many bytes two words share at their start and at their end, in whole steps of a path or an address.
fn shared_ends(was: &str, is: &str) -> (usize, usize) {
    // The dots of a version join no steps.
    let has_digit = was.contains(char::is_numeric);
    let is_joint = |c: char| !(c.is_alphanumeric() || "-_'’".contains(c) || (c == '.' && has_digit));
    if [was, is].iter().any(|word| word.is_empty() || word.trim_start().contains(' ')) {
        return (0, 0);
    }
    let steps = was.split_inclusive(is_joint).zip(is.split_inclusive(is_joint));
    let start = steps.take_while(|(one, other)| one == other).map(|(step, _)| step.len()).sum();
    let ends = was[start..].chars().rev().zip(is[start..].chars().rev());
    let end: usize = ends.take_while(|(one, other)| one == other).map(|(c, _)| c.len_utf8()).sum();
    // The space before a word stays with it.
    (if start > 1 { start } else { 0 }, was[was.len() - end..].trim_start_matches(|c| !is_joint(c)).len())
}

/// `None` if the two share too little to be read as one.
pub(super) fn merged(old: &str, new: &str) -> Option<Vec<Piece>> {
    let [old, new] = [old, new].map(tokens);
    if old.len().max(new.len()) > MOST_TOKENS {
        return None;
    }
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
    // What is kept, and then what went and what came.
    let mut steps: Vec<[String; 3]> = vec![Default::default()];
    let operations = capture_diff_slices(Algorithm::Patience, &old, &new);
    for (index, operation) in operations.iter().enumerate() {
        let (was, is) = (old[operation.old_range()].concat(), new[operation.new_range()].concat());
        let last = steps.last_mut()?;
        let is_bridge = letters(&was) <= MOST_BRIDGED && index > 0 && index + 1 < operations.len();
        if operation.tag() == DiffTag::Equal && !is_bridge {
            steps.push([was, String::new(), String::new()]);
        } else {
            last[1] += &was;
            last[2] += &is;
        }
    }
    let narrowed = |[kept, was, is]: [String; 3]| {
        let (start, end) = shared_ends(&was, &is);
        let inner = |word: &str| word[start..word.len() - end].to_owned();
        [
            [kept + &was[..start], inner(&was), inner(&is)],
            [was[was.len() - end..].to_owned(), String::new(), String::new()],
        ]
    };
    let steps: Vec<[String; 3]> = steps.into_iter().flat_map(narrowed).collect();
    let [kept, went, came] = [0, 1, 2].map(|part| steps.iter().map(|step| letters(&step[part])).sum::<usize>());
    let changes = steps.iter().filter(|[_, was, is]| was != is).count();
    let is_readable = went.min(came) <= kept && (changes <= 3 || (20 * changes <= kept && 2 * went.min(came) <= kept));
    let pieces = steps
        .into_iter()
        .flat_map(|step| [ChangeTag::Equal, ChangeTag::Delete, ChangeTag::Insert].into_iter().zip(step));
    let mut pieces: Vec<Piece> = pieces.filter(|(_, words)| !words.is_empty()).collect();
    let last = pieces.len().saturating_sub(1);
    for (index, (_, text)) in pieces.iter_mut().enumerate().filter(|(_, (tag, _))| *tag == ChangeTag::Equal) {
        let words: Vec<&str> = text.split(' ').collect();
        if words.len() > 3 * CONTEXT {
            let tail = if index < last { CONTEXT } else { 0 };
            *text = format!("{} … {}", words[..CONTEXT].join(" "), words[words.len() - tail..].join(" "));
        }
    }
    is_readable.then_some(pieces)
}

/// The pieces as one line. `mark` gets the words of each, and the space before them stays outside.
pub(super) fn joined(pieces: &[Piece], mark: impl Fn(ChangeTag, &str) -> String) -> String {
    let piece = |(tag, words): &Piece| {
        [if words.starts_with(' ') { " " } else { "" }, &mark(*tag, words.trim_start())].concat()
    };
    pieces.iter().map(piece).collect::<String>().trim().to_owned()
}
