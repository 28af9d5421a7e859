//! Turns edits of a string's text into edits of the file, in the string's own quoting.

use std::collections::HashMap;
use std::ops::Range;

use prompthone_core::Edit;

use super::{Escapes, Holes, Lines, Literal, Part, Piece, PieceKind};

/// How far the neighbours of new text can change its meaning.
const REACH: usize = 4;
const LONGEST_LINE: usize = 1000;

impl Literal {
    /// `None` if one of them cannot be written there. `edits` are in order, and without overlap.
    pub(crate) fn spell(&self, file: &str, edits: &[Edit]) -> Option<Vec<Edit>> {
        let edits: Vec<Edit> = self.merged(edits)?.into_iter().map(|edit| self.fitted(edit)).collect();
        let mut speller = Speller { literal: self, file, lifted: HashMap::new() };
        edits.iter().try_for_each(|edit| speller.lift_variables(edit))?;
        let mut spelt = Vec::new();
        edits.iter().try_for_each(|edit| speller.spell(edit, &mut spelt))?;
        let keeps_variables = speller.lifted.values().all(|&(_, left)| left == 0);
        (keeps_variables && spelt.is_sorted_by(|one, next| one.end <= next.start)).then_some(spelt)
    }

    /// Edits with no word between them become one, so that each is spelt beside text that stays.
    fn merged(&self, edits: &[Edit]) -> Option<Vec<Edit>> {
        let mut merged: Vec<Edit> = Vec::new();
        for edit in edits {
            self.text.get(edit.start..edit.end)?;
            let between = merged.last().map_or(Some(""), |last| self.text.get(last.end..edit.start))?;
            match merged.last_mut().filter(|_| !between.contains(char::is_alphanumeric)) {
                Some(last) => {
                    last.replacement.extend([between, &edit.replacement]);
                    last.end = edit.end;
                }
                None => merged.push(edit.clone()),
            }
        }
        Some(merged)
    }

    /// The same change, as small as it can be without cutting an escape or a variable in two.
    fn fitted(&self, mut edit: Edit) -> Edit {
        // The line end after a YAML block cannot be edited, so what is added goes before it.
        let has_tail = self.piece_before(edit.end).is_some_and(|piece| piece.part.is_none());
        if has_tail {
            self.widen_over_space(&mut edit);
        }
        let mut edit = narrowed(edit, &self.text);
        let is_folded_block = self.parts.first().is_some_and(|part| part.quoting.lines == Lines::FoldedBlock);
        if is_folded_block && edit.replacement.contains('\n') {
            self.widen_over_space(&mut edit);
        }
        let is_whole = |piece: &&Piece| piece.kind != PieceKind::Plain;
        let start = self.piece_after(edit.start).filter(is_whole).map_or(edit.start, |piece| piece.text.start);
        let end = self.piece_before(edit.end).filter(is_whole).map_or(edit.end, |piece| piece.text.end);
        self.widen(&mut edit, start..end);
        if is_folded_block { self.without_tail(edit) } else { edit }
    }

    fn without_tail(&self, mut edit: Edit) -> Edit {
        let tail = self.parts.last().map_or(edit.end, |part| part.text.end).clamp(edit.start, edit.end);
        if let Some(kept) = edit.replacement.strip_suffix(&self.text[tail..edit.end]) {
            (edit.end, edit.replacement) = (tail, kept.to_owned());
        }
        edit
    }

    fn widen_over_space(&self, edit: &mut Edit) {
        let span = self.text[..edit.start].trim_end().len()..self.text.len() - self.text[edit.end..].trim_start().len();
        self.widen(edit, span);
    }

    fn widen(&self, edit: &mut Edit, span: Range<usize>) {
        edit.replacement =
            [&self.text[span.start..edit.start], &edit.replacement, &self.text[edit.end..span.end]].concat();
        (edit.start, edit.end) = (span.start, span.end);
    }

    fn pieces_in(&self, span: Range<usize>) -> impl Iterator<Item = &Piece> {
        let first = self.pieces.partition_point(|piece| piece.text.end <= span.start);
        self.pieces[first..].iter().take_while(move |piece| piece.text.start < span.end)
    }

    /// The margin that starts or ends at a byte of the file.
    fn margin_at(&self, offset: usize) -> Option<Range<usize>> {
        let near = self.pieces[self.pieces.partition_point(|piece| piece.source.end < offset)..].iter();
        let mut near = near.take_while(|piece| piece.source.start <= offset);
        near.find(|piece| piece.kind == PieceKind::Margin).map(|piece| piece.source.clone())
    }
}

/// Without what the old text and the new one end and start with alike.
fn narrowed(edit: Edit, text: &str) -> Edit {
    fn shared(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
        one.zip(other).take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
    }
    let (old, new) = (&text[edit.start..edit.end], &*edit.replacement);
    let suffix = shared(old.chars().rev(), new.chars().rev());
    let (old, new) = (&old[..old.len() - suffix], &new[..new.len() - suffix]);
    let prefix = shared(old.chars(), new.chars());
    Edit::new(edit.rule, edit.start + prefix..edit.end - suffix, &new[prefix..])
}

struct Speller<'a> {
    literal: &'a Literal,
    file: &'a str,
    /// The variables that the edits take out, each with its source and the number of times that it must go back in.
    lifted: HashMap<&'a str, (&'a str, usize)>,
}

impl Speller<'_> {
    fn lift_variables(&mut self, edit: &Edit) -> Option<()> {
        for piece in self.literal.pieces_in(edit.start..edit.end).filter(|_| edit.start < edit.end) {
            piece.part?;
            if piece.kind == PieceKind::Variable {
                let (name, source) = (&self.literal.text[piece.text.clone()], &self.file[piece.source.clone()]);
                // Any other expression may have an effect, which must keep its turn.
                (source.trim_start_matches('$') == name).then_some(())?;
                self.lifted.entry(name).or_insert((source, 0)).1 += 1;
            }
        }
        Some(())
    }

    /// The first of the parts that the edit reaches gets the new text.
    fn spell(&mut self, edit: &Edit, spelt: &mut Vec<Edit>) -> Option<()> {
        let literal = self.literal;
        let mut parts: Vec<usize> = literal.pieces_in(edit.start..edit.end).filter_map(|piece| piece.part).collect();
        parts.dedup();
        if edit.start == edit.end {
            let neighbours = [literal.piece_before(edit.start), literal.piece_after(edit.start)];
            parts = vec![neighbours.into_iter().flatten().find_map(|piece| piece.part)?];
        }
        for (turn, &index) in parts.iter().enumerate() {
            let (part, new) = (&literal.parts[index], if turn == 0 { &*edit.replacement } else { "" });
            let span = edit.start.max(part.text.start)..edit.end.min(part.text.end);
            let (source, new) = if span == part.text && new.is_empty() {
                (self.with_joint(index)?, String::new())
            } else {
                self.in_part(part, span, new)?
            };
            spelt.push(Edit::new(edit.rule, source, new));
        }
        Some(())
    }

    /// A part that is left empty goes, with the `+` or the space before it.
    fn with_joint(&self, index: usize) -> Option<Range<usize>> {
        let (previous, part) = (self.literal.parts.get(index.checked_sub(1)?)?, &self.literal.parts[index]);
        let joint =
            self.file[previous.whole.end..part.whole.start].trim_matches(|it: char| it.is_whitespace() || it == '\\');
        matches!(joint, "" | "+").then_some(previous.whole.end..part.whole.end)
    }

    fn in_part(&mut self, part: &Part, span: Range<usize>, new: &str) -> Option<(Range<usize>, String)> {
        let (literal, file) = (self.literal, self.file);
        let start = if span.is_empty() && span.start > part.text.start {
            literal.end_of(span.start)
        } else {
            literal.start_of(span.start)
        };
        let end = if span.is_empty() { start } else { literal.end_of(span.end) };
        // The margins on both sides are written anew, since the lines may now be others.
        let from = literal.margin_at(start).map_or(start, |margin| margin.start);
        let to = literal.margin_at(end).map_or(end, |margin| margin.end);
        let indents = part.quoting.lines == Lines::Indented;
        let (mut source, at_line_start) = self.written(part, new, indents && file[..from].ends_with('\n'))?;
        if at_line_start && to == part.body.end {
            source += &file[literal.margin_at(end).unwrap_or(0..0)];
        } else if at_line_start && !file[to..].starts_with(['\r', '\n']) {
            source += &file[part.margin.clone()];
        }

        let left =
            &file[(from.saturating_sub(REACH)..from).find(|&at| file.is_char_boundary(at)).unwrap_or(from)..from];
        let right: String = file[to..].chars().take(REACH).collect();
        let fuses = part.quoting.fuses(left, &[&*source, &right].concat())
            || part.quoting.fuses(&[left, &source].concat(), &right);
        (!fuses && self.keeps_margin(part, span.clone(), new) && self.keeps_space(part, span, new))
            .then_some((from..to, source))
    }

    /// Gives the source, and whether it ends where a margin is due.
    fn written(&mut self, part: &Part, mut text: &str, mut at_line_start: bool) -> Option<(String, bool)> {
        let mut source = String::new();
        while let Some(character) = text.chars().next() {
            let mut length = character.len_utf8();
            let lines = part.quoting.lines;
            if character == '\n' && matches!(lines, Lines::Indented | Lines::Kept | Lines::FoldedBlock) {
                source += &self.line_end(part).repeat(1 + usize::from(lines == Lines::FoldedBlock && !at_line_start));
                at_line_start = true;
            } else {
                if std::mem::take(&mut at_line_start) {
                    source += &self.file[part.margin.clone()];
                }
                match self.variable_at(text) {
                    Some((name, spelling)) if part.quoting.holes != Holes::None => {
                        source += spelling;
                        length = name;
                    }
                    Some(_) => return None,
                    None => part.quoting.write(character, &mut source)?,
                }
            }
            text = &text[length..];
        }
        Some((source, at_line_start))
    }

    /// The length of the lifted variable that `text` starts with, and its source.
    fn variable_at(&mut self, text: &str) -> Option<(usize, &str)> {
        let inside = text.strip_prefix('{').filter(|_| !self.lifted.is_empty())?;
        let name = text.get(..inside.find(['{', '}'])? + 2)?;
        let (source, left) = self.lifted.get_mut(name)?;
        // One too many cannot be told from braces that are only text.
        *left = left.checked_sub(1).unwrap_or(usize::MAX);
        Some((name.len(), source))
    }

    /// That of the line before the margin, or else the file's first.
    fn line_end(&self, part: &Part) -> &'static str {
        let near =
            &self.file.as_bytes()[if part.margin.is_empty() { 0 } else { part.margin.start.saturating_sub(2) }..];
        let line = near[..near.len().min(LONGEST_LINE)].split(|&byte| byte == b'\n').next().unwrap_or_default();
        if line.ends_with(b"\r") { "\r\n" } else { "\n" }
    }

    /// Space at the start of a line could be read as more margin, or be dropped with the line end before it.
    fn keeps_margin(&self, part: &Part, span: Range<usize>, new: &str) -> bool {
        let (literal, escapes) = (self.literal, part.quoting.escapes);
        let new: String = new.chars().chain(literal.text[span.end..part.text.end].chars().take(1)).collect();
        let starts_part = span.start == part.text.start;
        let starts_line = starts_part || literal.text[..span.start].ends_with('\n');
        let is_continued = !starts_line && literal.end_of(span.start) != literal.start_of(span.start);
        let drops_space = is_continued || (starts_part && (escapes == Escapes::Toml || part.quoting.quote == "'''"));
        let has_margin = part.quoting.lines == Lines::Indented && !part.quoting.quote.is_empty();
        let indents = (starts_line && new.starts_with([' ', '\t'])) || new.contains("\n ") || new.contains("\n\t");
        !(has_margin && indents || drops_space && new.starts_with(char::is_whitespace))
    }

    /// YAML drops or folds the space at the edges of a string without quotes, and of a folded line.
    fn keeps_space(&self, part: &Part, span: Range<usize>, new: &str) -> bool {
        let (literal, quoting) = (self.literal, part.quoting);
        let (before, after) = (&literal.text[part.text.start..span.start], &literal.text[span.end..part.text.end]);
        let (first, last) = (new.chars().chain(after.chars()).next(), before.chars().chain(new.chars()).next_back());
        let is_solid = |character: Option<char>| character.is_some_and(|character| !character.is_whitespace());
        let is_fold = |piece: Option<&Piece>| {
            quoting.folds()
                && piece.is_some_and(|it| it.kind == PieceKind::Escaped && self.file[it.source.clone()].contains('\n'))
        };
        let is_bare = quoting.quote.is_empty();
        let is_plain = is_bare && quoting.lines == Lines::Folded;
        let starts_line =
            (is_bare && before.is_empty()) || (!before.is_empty() && is_fold(literal.piece_before(span.start)));
        let ends_line = (is_bare && after.is_empty()) || (!after.is_empty() && is_fold(literal.piece_after(span.end)));
        let moves_lines = new.contains('\n') || literal.text[span].contains('\n');
        let is_in_indented_block =
            quoting.lines == Lines::FoldedBlock && moves_lines && (new.contains("\n ") || part.has_indented_lines);
        (!starts_line || (is_solid(first) && (!is_plain || first.is_some_and(char::is_alphabetic))))
            && (!ends_line || is_solid(last))
            && !is_in_indented_block
    }
}
