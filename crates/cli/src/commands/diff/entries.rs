//! The changes in one place, as a reader is shown them.

use prompthone_core::{DiffChange, DiffKind, Passage};
use prompthone_project::text::head;
use similar::ChangeTag;

use super::layout;
use super::swaps::is_respelt;
use super::text::{Text, line_list};
use super::words::{self, Piece};

pub(super) const COMPARE: &str = "compare the untouched line";
const RELATED_CHARACTERS: usize = 200;
/// Of a block of code with more lines than the first number, so many are quoted as the second says.
const LONG_CODE: [usize; 2] = [40, 10];

pub(super) struct Line {
    /// `-` for the old text, `+` for the new, and `~` for both.
    pub(super) sign: char,
    pub(super) number: usize,
    pub(super) pieces: Vec<Piece>,
}

pub(super) struct Entry<'d> {
    /// The gravest of the changes.
    pub(super) change: &'d DiffChange,
    /// Its kind, and what came or went unless that is plain text.
    pub(super) label: String,
    /// Empty where the words themselves say it all.
    pub(super) message: String,
    pub(super) lines: Vec<Line>,
    pub(super) notes: Vec<String>,
}

pub(super) fn is_turned(change: &DiffChange) -> bool {
    matches!(change.kind, DiffKind::Reversed | DiffKind::Weakened | DiffKind::Strengthened)
}

pub(super) fn binds(change: &DiffChange) -> bool {
    matches!(&*change.message, "ban" | "must")
}

/// For what came or went whole, 0 or 1 for the text that has it, and its place there.
pub(super) fn whole(change: &DiffChange) -> Option<(usize, &Passage)> {
    match (change.kind, &change.before, &change.after) {
        (DiffKind::Removed, Some(passage), None) => Some((0, passage)),
        (DiffKind::Added, None, Some(passage)) => Some((1, passage)),
        _ => None,
    }
}

pub(super) fn of<'d>(changes: &'d [DiffChange], texts: &[Text; 2]) -> Vec<Entry<'d>> {
    let place = |change: &DiffChange| [&change.before, &change.after].map(|it| it.as_ref().map(|it| it.start));
    changes.chunk_by(|one, other| place(one) == place(other)).map(|changes| Entry::of(&changes[0], texts)).collect()
}

fn is_only_respelt(pieces: &[Piece]) -> bool {
    let edits: Vec<&str> = pieces.iter().filter(|(tag, _)| *tag != ChangeTag::Equal).map(|(_, it)| it.trim()).collect();
    !edits.is_empty() && edits.chunks(2).all(|pair| matches!(*pair, [was, is] if is_respelt(was, is)))
}

/// A template of Python's `format` doubles each brace that is meant as one.
fn escaping(was: &str, is: &str) -> Option<&'static str> {
    let doubled = |text: &str| text.replace('{', "{{").replace('}', "}}");
    [(was, is, "braces doubled"), (is, was, "braces halved")]
        .into_iter()
        .find_map(|(one, other, label)| (one != other && doubled(one) == other).then_some(label))
}

impl<'d> Entry<'d> {
    fn of(change: &'d DiffChange, texts @ [old, new]: &[Text; 2]) -> Self {
        let versions = change.before.as_ref().zip(change.after.as_ref());
        let escaped = versions.and_then(|(was, is)| Some((escaping(old.quote(was), new.quote(is))?, is)));
        if let Some((label, after)) = escaped {
            let pieces = vec![(ChangeTag::Equal, head(&words::one_line(new.quote(after)), RELATED_CHARACTERS))];
            let lines = vec![Line { sign: '~', number: new.line_at(after.start), pieces }];
            return Self { change, label: label.to_owned(), message: String::new(), lines, notes: Vec::new() };
        }
        let comparable = versions.and_then(|(before, after)| layout::comparable([before, after], texts));
        let merged = comparable.and_then(|[(_, was), (number, is)]| {
            Some(vec![Line { sign: '~', number, pieces: words::merged(was, is)? }])
        });
        let is_code = change.message == "code";
        let marked = || {
            let [(number, was), (new_number, is)] = comparable?;
            let [was, is] = words::marked([was, is])?;
            Some(vec![Line { sign: '-', number, pieces: was }, Line { sign: '+', number: new_number, pieces: is }])
        };
        let apart = || {
            let sides = [('-', ChangeTag::Delete, &change.before), ('+', ChangeTag::Insert, &change.after)];
            let lines = sides.into_iter().zip(texts).flat_map(|((sign, tag, passage), text)| {
                let Some(passage) = passage else { return Vec::new() };
                let quoted = text.quote(passage);
                let parts = if is_code || layout::keeps_lines(quoted) {
                    quoted.lines().map(str::to_owned).collect()
                } else {
                    vec![text.step_number(passage).to_owned() + &words::one_line(quoted)]
                };
                let numbered = text.numbers_from(passage.start).zip(parts).filter(|(_, part)| !part.trim().is_empty());
                numbered.map(|(number, part)| Line { sign, number, pieces: vec![(tag, part)] }).collect()
            });
            lines.collect()
        };
        let is_unmarked =
            merged.iter().flatten().flat_map(|line| &line.pieces).all(|(tag, _)| *tag == ChangeTag::Equal);
        let needs_message =
            is_turned(change) || (whole(change).is_none() && (versions.is_none() || (merged.is_some() && is_unmarked)));
        let repeat = whole(change).zip(change.related.as_ref()).filter(|&((side, own), other)| {
            texts[side].quote(own).split_whitespace().eq(new.quote(other).split_whitespace())
        });
        let label = match (change.kind, versions) {
            (kind, _) if repeat.is_some() => format!("{kind} repeat"),
            (DiffKind::Reworded, _) if merged.iter().flatten().any(|line| is_only_respelt(&line.pieces)) => {
                "spelling".to_owned()
            }
            (DiffKind::Added, Some(_)) if binds(change) => "gained a ban".to_owned(),
            (DiffKind::Removed, Some(_)) if binds(change) => "lost a ban".to_owned(),
            (kind, _) if binds(change) || is_code => format!("{kind} {}", change.message),
            (DiffKind::Added | DiffKind::Removed, Some(_)) if comparable.is_none() => "changed".to_owned(),
            (kind @ (DiffKind::Added | DiffKind::Removed), Some(_)) => format!("{kind} words"),
            (kind, _) => kind.to_string(),
        };
        let related = change.related.iter().map(|related| {
            if repeat.is_some() {
                return format!("the same words stand on the untouched {}", line_list(new.lines_of(related)));
            }
            let words = head(&words::one_line(new.quote(related)), RELATED_CHARACTERS);
            format!("{COMPARE} {}: {words}", new.line_at(related.start))
        });
        let message = if needs_message { change.message.clone() } else { String::new() };
        Self { change, label, message, lines: merged.or_else(marked).unwrap_or_else(apart), notes: related.collect() }
    }

    /// Its old lines, and its new ones with its notes.
    pub(super) fn split(self) -> [Self; 2] {
        let (was, is) = self.lines.into_iter().partition(|line| line.sign == '-');
        let (label, message, notes) = (self.label.clone(), String::new(), Vec::new());
        [Self { change: self.change, label, message, lines: was, notes }, Self { lines: is, ..self }]
    }

    /// Keeps only the start of what came or went whole.
    pub(super) fn cut(&mut self, characters: usize) {
        self.lines.truncate(1);
        let pieces = self.lines.iter_mut().flat_map(|line| &mut line.pieces);
        pieces.for_each(|(_, words)| *words = head(words, characters));
    }

    /// Keeps only the start of a long block of code that came or went.
    pub(super) fn shorten_code(&mut self) {
        if self.change.message == "code" && self.lines.len() > LONG_CODE[0] {
            let rest = self.lines.split_off(LONG_CODE[1]);
            let ends = rest.first().zip(rest.last());
            self.notes.extend(ends.map(|(first, last)| format!("and {}", line_list(first.number..=last.number))));
        }
    }

    /// The number, switch or quoted word that the first edit in its line replaced, and the one in its place.
    pub(super) fn replaced_value(&self) -> Option<(&str, &str)> {
        let is_quoted = self.kept_words().next().is_some_and(|words| words.ends_with(['`', '"', '\'', '=']));
        let is_value = |word: &&str| {
            !word.contains(' ')
                && (is_quoted || word.contains(char::is_numeric) || ["true", "false"].contains(&&*word.to_lowercase()))
        };
        let value = |wanted: ChangeTag| {
            let words = self.merged_pieces(wanted).next()?;
            Some(words.trim_matches(|c: char| !c.is_alphanumeric())).filter(is_value)
        };
        value(ChangeTag::Delete).zip(value(ChangeTag::Insert))
    }

    pub(super) fn kept_words(&self) -> impl Iterator<Item = &str> {
        self.merged_pieces(ChangeTag::Equal)
    }

    fn merged_pieces(&self, wanted: ChangeTag) -> impl Iterator<Item = &str> {
        let pieces = self.lines.iter().filter(|line| line.sign == '~').flat_map(|line| &line.pieces);
        pieces.filter(move |(tag, _)| *tag == wanted).map(|(_, words)| &**words)
    }

    /// Equal for the same edit, wherever it was made.
    pub(super) fn edit(&self) -> (String, Vec<Piece>) {
        let changed = self.lines.iter().flat_map(|line| &line.pieces).filter(|(tag, _)| *tag != ChangeTag::Equal);
        (self.label.clone(), changed.map(|(tag, words)| (*tag, words.trim().to_owned())).collect())
    }

    /// Equal for the same edit of the same words.
    pub(super) fn content(&self) -> Vec<Piece> {
        self.lines.iter().flat_map(|line| &line.pieces).map(|(tag, words)| (*tag, words::one_line(words))).collect()
    }
}
