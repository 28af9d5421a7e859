//! Finds the lines and the strings of a program, roughly.

use std::ops::Range;

/// The bytes that may start or end a token, a comment or a pattern.
const SPECIAL: [bool; 256] = {
    let (mut table, mut rest): (_, &[u8]) = ([false; 256], b"\n\"'`#/{}");
    while let [byte, others @ ..] = rest {
        (table[*byte as usize], rest) = (true, others);
    }
    table
};

pub(super) enum Token {
    /// The first byte of a line's code, and how far it is indented.
    Line(usize, usize),
    /// What its quotes hold.
    String(Range<usize>),
    /// A string that may span lines is not closed, so the file is broken or has been misread.
    Lost,
}

pub(super) struct Lexer<'a> {
    bytes: &'a [u8],
    is_python: bool,
    at: usize,
    is_at_line: bool,
    /// For each template whose `${` is open, the braces that have been opened since.
    templates: Vec<usize>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(file: &'a str, is_python: bool) -> Self {
        Self { bytes: file.as_bytes(), is_python, at: 0, is_at_line: true, templates: Vec::new() }
    }

    fn skip_to(&mut self, end: &[u8]) {
        let rest = &self.bytes[self.at..];
        let length = if let [byte] = end { memchr::memchr(*byte, rest) } else { memchr::memmem::find(rest, end) };
        self.at += length.unwrap_or(rest.len());
    }

    /// A quote that its line does not close is an apostrophe in JSX, or is in a pattern.
    fn short_string(&mut self, quote: u8) -> Option<Token> {
        let mut end = self.at;
        loop {
            end += memchr::memchr3(quote, b'\\', b'\n', self.bytes.get(end..)?)?;
            match self.bytes[end] {
                b'\\' => end += 2 + usize::from(self.bytes.get(end + 1) == Some(&b'\r')),
                b'\n' => return None,
                _ => return Some(Token::String(std::mem::replace(&mut self.at, end + 1)..end)),
            }
        }
    }

    /// Up to the closing quote, or in a template up to a `${`.
    fn long_string(&mut self, quote: &[u8]) -> Token {
        let (start, mut end) = (self.at, self.at);
        while let Some(length) = self.bytes.get(end..).and_then(|rest| memchr::memchr3(quote[0], b'\\', b'$', rest)) {
            end += length;
            let rest = &self.bytes[end..];
            let opens = !self.is_python && rest.starts_with(b"${");
            if opens || rest.starts_with(quote) {
                self.at = end + if opens { 2 } else { quote.len() };
                self.templates.extend(opens.then_some(0));
                return Token::String(start..end);
            }
            end += 1 + usize::from(rest[0] == b'\\');
        }
        self.at = self.bytes.len();
        Token::Lost
    }

    /// Passes over a pattern, if the slash before it is no division.
    fn pattern(&mut self) {
        let before = self.bytes[..self.at - 1].trim_ascii_end();
        if before.last().is_some_and(|byte| b"(,=:[!&|?".contains(byte)) || before.ends_with(b"return") {
            self.short_string(b'/');
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            if std::mem::take(&mut self.is_at_line) {
                let indent = self.bytes[self.at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                self.at += indent;
                if !matches!(self.bytes[self.at..], [] | [b'\r' | b'\n' | b'#', ..] | [b'/', b'/' | b'*', ..]) {
                    return Some(Token::Line(self.at, indent));
                }
            }
            let is_special = |&byte: &u8| SPECIAL[usize::from(byte)];
            self.at += self.bytes[self.at..].iter().position(is_special)? + 1;
            match (&self.bytes[self.at - 1..], self.is_python, self.templates.last_mut()) {
                ([b'\n', ..], _, open) => self.is_at_line = open.is_none(),
                ([b'#', ..], true, _) | ([b'/', b'/', ..], false, _) => self.skip_to(b"\n"),
                ([b'/', b'*', ..], false, _) => {
                    self.skip_to(b"*/");
                    self.at = self.bytes.len().min(self.at + 2);
                }
                ([b'/', ..], false, _) => self.pattern(),
                (rest @ ([b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..]), true, _) => {
                    self.at += 2;
                    return Some(self.long_string(&rest[..3]));
                }
                ([quote @ (b'"' | b'\''), ..], ..) => {
                    if let Some(string) = self.short_string(*quote) {
                        return Some(string);
                    }
                }
                ([b'`', ..], false, _) => return Some(self.long_string(b"`")),
                ([b'{', ..], _, Some(open)) => *open += 1,
                ([b'}', ..], _, Some(open @ 1..)) => *open -= 1,
                ([b'}', ..], _, Some(_)) => {
                    self.templates.pop();
                    return Some(self.long_string(b"`"));
                }
                _ => {}
            }
        }
    }
}
