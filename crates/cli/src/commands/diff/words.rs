//! Two versions of a passage as one, word by word.

use std::collections::HashSet;

use similar::{Algorithm, ChangeTag, DiffTag, capture_diff_slices};

/// Longer passages are shown one above the other, since comparing them takes time that grows with the square.
const MOST_TOKENS: usize = 1500;
/// How many words stay on each side of a change.
const CONTEXT: usize = 9;
/// So few letters between two changes are easier to read as a part of both.
const MOST_BRIDGED: usize = 3;
/// And so many are, between two longer replacements.
const MOST_SWALLOWED: usize = 10;
/// With more marks, a line is easier to read without any, unless it has so many words for each.
const MOST_MARKS: usize = 4;
const WORDS_FOR_A_MARK: usize = 7;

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

/// The words of a text and each mark between them, so that a path or an address falls into its steps.
fn steps(text: &str) -> Vec<&str> {
    let is_inside = |at: usize, c: char| {
        // The dots of a version join no steps.
        let is_decimal =
            c == '.' && text[..at].ends_with(char::is_numeric) && text[at + 1..].starts_with(char::is_numeric);
        c.is_alphanumeric() || "-_'’".contains(c) || is_decimal
    };
    let joints = text.char_indices().filter(|&(at, c)| !is_inside(at, c));
    let ends = joints.flat_map(|(at, c)| [at, at + c.len_utf8()]).chain([text.len()]);
    let steps = ends.scan(0, |from, end| Some(&text[std::mem::replace(from, end)..end]));
    steps.filter(|step| !step.is_empty()).collect()
}

/// How many bytes two runs of words share at their start and at their end, in whole steps.
fn shared_ends(was: &str, is: &str) -> (usize, usize) {
    let is_shared = |(one, other): &(&str, &str)| one == other;
    let start: usize = steps(was).into_iter().zip(steps(is)).take_while(is_shared).map(|(step, _)| step.len()).sum();
    let [old_rest, new_rest] = [was, is].map(|text| steps(&text[start..]).into_iter().rev());
    let end: usize = old_rest.zip(new_rest).take_while(is_shared).map(|(step, _)| step.len()).sum();
    // The space before a word stays with it.
    (was[..start].trim_end().len(), end)
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphanumeric()).count()
}

/// What is kept, and then what went and what came.
type Step = [String; 3];

/// An item that came or went keeps its own opening mark or flag, and leaves that of the next item alone.
fn slid(mut steps: Vec<Step>) -> Vec<Step> {
    for at in 1..steps.len() {
        let Ok([[kept, was, is], [next, ..]]) = steps.get_disjoint_mut([at - 1, at]) else { continue };
        let (("", edit) | (edit, "")) = (&**was, &**is) else { continue };
        let flag = kept.rfind(" -").map(|at| kept[at..].to_owned()).filter(|flag| !flag[1..].contains(' '));
        let mut marks = [" `", " \"", " ("].into_iter().chain(flag.as_deref());
        let Some(mark) = marks.find(|mark| kept.ends_with(mark) && edit.ends_with(mark)) else { continue };
        let edit = if was.is_empty() { is } else { was };
        kept.truncate(kept.len() - mark.len());
        *edit = [mark, &edit[..edit.len() - mark.len()]].concat();
        *next = [mark, if mark.starts_with(" -") { &**next } else { next.trim_start() }].concat();
    }
    steps
}

/// Joins changes that only a few letters part.
fn bridged(steps: Vec<Step>) -> Vec<Step> {
    let size = |[_, was, is]: &Step| letters(was).max(letters(is));
    let replaces = |[_, was, is]: &Step| !was.is_empty() && !is.is_empty();
    let mut joined: Vec<Step> = Vec::new();
    for step @ [kept, was, is] in &steps {
        let gap = letters(kept);
        let joins = |last: &&mut Step| {
            let is_swallowed = gap <= MOST_SWALLOWED && gap < size(last).min(size(step));
            was != is
                && (replaces(last) || replaces(step) || last[1].is_empty() != was.is_empty())
                && (gap <= MOST_BRIDGED || is_swallowed)
        };
        match joined.last_mut().filter(joins) {
            Some(last) => {
                last[1].extend([&**kept, was]);
                last[2].extend([&**kept, is]);
            }
            None => joined.push(step.clone()),
        }
    }
    joined
}

/// `None` if the two share too little to be read as one.
pub(super) fn merged(old: &str, new: &str) -> Option<Vec<Piece>> {
    let [old, new] = [old, new].map(tokens);
    if old.len().max(new.len()) > MOST_TOKENS {
        return None;
    }
    let [old_words, new_words] = [&old, &new].map(|tokens| tokens.iter().map(|it| it.trim_start()).collect::<Vec<_>>());
    let mut steps: Vec<Step> = vec![Step::default()];
    for operation in capture_diff_slices(Algorithm::Patience, &old_words, &new_words) {
        let (was, is) = (old[operation.old_range()].concat(), new[operation.new_range()].concat());
        let last = steps.last_mut()?;
        if operation.tag() != DiffTag::Equal {
            last[1] += &was;
            last[2] += &is;
        } else if last[1].is_empty() && last[2].is_empty() {
            last[0] += &is;
        } else {
            // After words that only went, the next one stands as it did.
            let is_spaced = match last {
                [_, went, came] if came.is_empty() => {
                    was.starts_with(' ') || (is.starts_with(' ') && !went.starts_with(' '))
                }
                _ => is.starts_with(' '),
            };
            steps.push([[if is_spaced { " " } else { "" }, is.trim_start()].concat(), String::new(), String::new()]);
        }
    }
    let narrowed = |[kept, was, is]: Step| {
        let (start, end) = shared_ends(&was, &is);
        let inner = |word: &str| word[start..word.len() - end].to_owned();
        // A space that both keep stands before what differs.
        let [went, came] = [&was, &is].map(|word| Some(inner(word)).filter(|it| it != " ").unwrap_or_default());
        let came = if end > 0 && went.starts_with(' ') && !was[was.len() - end..].starts_with(' ') {
            came.trim_start().to_owned()
        } else {
            came
        };
        [[kept + &was[..start], went, came], [was[was.len() - end..].to_owned(), String::new(), String::new()]]
    };
    let steps: Vec<Step> = bridged(slid(steps)).into_iter().flat_map(narrowed).collect();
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

/// Two long versions of one line each, with the words marked that the other lacks. `None` if those are many.
pub(super) fn marked(versions: [&str; 2]) -> Option<[Vec<Piece>; 2]> {
    let key = |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let of_side = |side: usize, tag: ChangeTag| {
        let known: HashSet<String> = versions[1 - side].split_whitespace().map(key).collect();
        let words: Vec<&str> = versions[side].split_whitespace().collect();
        let is_own = |at: usize| words.get(at).is_some_and(|word| !known.contains(&key(word)));
        let is_bridged = |at: usize| letters(words[at]) <= MOST_BRIDGED && is_own(at.wrapping_sub(1)) && is_own(at + 1);
        let marks: Vec<(bool, &str)> = (0..words.len()).map(|at| (is_own(at) || is_bridged(at), words[at])).collect();
        let piece = |run: &[(bool, &str)]| {
            (if run[0].0 { tag } else { ChangeTag::Equal }, run.iter().flat_map(|(_, word)| [" ", word]).collect())
        };
        let pieces: Vec<Piece> = marks.chunk_by(|one, next| one.0 == next.0).map(piece).collect();
        let count = marks.iter().filter(|(is_marked, _)| *is_marked).count();
        let most_marks = MOST_MARKS.max(words.len() / WORDS_FOR_A_MARK);
        let is_readable = 2 * count <= words.len() && pieces.iter().filter(|it| it.0 == tag).count() <= most_marks;
        (words.len() > CONTEXT && is_readable).then_some(pieces)
    };
    Some([of_side(0, ChangeTag::Delete)?, of_side(1, ChangeTag::Insert)?])
}

/// The pieces as one line. `mark` gets the words of each, and the space before them stays outside.
pub(super) fn joined(pieces: &[Piece], mark: impl Fn(ChangeTag, &str) -> String) -> String {
    let piece = |(tag, words): &Piece| {
        [if words.starts_with(' ') { " " } else { "" }, &mark(*tag, words.trim_start())].concat()
    };
    pieces.iter().map(piece).collect::<String>().trim().to_owned()
}
