//! Finds the partner of a bracket, quote or backtick. No byte is searched twice for the same closer, so text
//! full of openers still takes linear time.

use rustc_hash::FxHashMap;

use super::Span;

pub(super) struct Pairs<'t> {
    text: &'t str,
    block: Span,
    /// Matched on first need, as most blocks have no brackets.
    brackets: Option<FxHashMap<usize, usize>>,
    /// The last answer for each closer, valid until the reader passes it.
    closers: Vec<(&'t str, Option<usize>)>,
}

impl<'t> Pairs<'t> {
    pub(super) fn within(text: &'t str, block: Span) -> Self {
        Self { text, block, brackets: None, closers: Vec::new() }
    }

    /// The end of the `(`, `[` or `{` group that opens at `start`.
    pub(super) fn bracket_end(&mut self, start: usize) -> Option<usize> {
        self.brackets.get_or_insert_with(|| match_brackets(self.text, self.block.clone())).get(&start).copied()
    }

    /// The end of the first `closer` at or after `from` that `fits`, which is given the text on either side of it.
    pub(super) fn closer_end(&mut self, closer: &'t str, from: usize, fits: fn(&str, &str) -> bool) -> Option<usize> {
        let known = self.closers.iter().position(|(known, _)| *known == closer);
        if let Some((_, found)) = known.map(|index| self.closers[index])
            && found.is_none_or(|start| start >= from)
        {
            return found.map(|start| start + closer.len());
        }
        let text = &self.text[..self.block.end];
        let mut starts =
            memchr::memchr_iter(*closer.as_bytes().first()?, text.get(from..)?.as_bytes()).map(|at| from + at);
        let found =
            starts.find(|&start| text[start..].strip_prefix(closer).is_some_and(|after| fits(&text[..start], after)));
        match known {
            Some(index) => self.closers[index].1 = found,
            None => self.closers.push((closer, found)),
        }
        found.map(|start| start + closer.len())
    }
}

fn match_brackets(text: &str, block: Span) -> FxHashMap<usize, usize> {
    let mut ends = FxHashMap::default();
    let mut open: [Vec<usize>; 3] = Default::default();
    for (at, byte) in block.clone().zip(text[block].bytes()) {
        let open = match byte {
            b'(' | b')' => &mut open[0],
            b'[' | b']' => &mut open[1],
            b'{' | b'}' => &mut open[2],
            _ => continue,
        };
        if matches!(byte, b'(' | b'[' | b'{') {
            open.push(at);
        } else if let Some(start) = open.pop() {
            ends.insert(start, at + 1);
        }
    }
    ends
}
