//! Lines and columns of a file, each in a bounded time however long its lines are.

const STRIDE: usize = 512;

/// A byte offset with its line and column, about every `STRIDE` bytes.
pub(crate) struct Positions(Vec<(usize, (usize, usize))>);

impl Positions {
    pub(crate) fn new(text: &str) -> Self {
        let (mut marks, mut last) = (Vec::new(), (0, (1, 1)));
        while let Some(next) = (last.0 + STRIDE..text.len()).find(|&at| text.is_char_boundary(at)) {
            marks.push(last);
            last = (next, advanced(last.1, &text[last.0..next]));
        }
        marks.push(last);
        Self(marks)
    }

    /// Both start at 1, and the column counts characters.
    pub(crate) fn of(&self, text: &str, offset: usize) -> (usize, usize) {
        let (from, position) = self.0[self.0.partition_point(|&(at, _)| at <= offset) - 1];
        advanced(position, text.get(from..offset).unwrap_or_default())
    }
}

fn advanced(position: (usize, usize), passed: &str) -> (usize, usize) {
    passed.chars().fold(position, |(line, column), character| match character {
        '\n' => (line + 1, 1),
        '\u{feff}' => (line, column),
        _ => (line, column + 1),
    })
}
