//! Decodes lines as they arrive, for input that cannot be read to its end first.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

use super::{Charset, guess};

const BUFFER_BYTES: usize = 32 << 10;
/// Stands for bytes that could not be decoded. It is never UTF-8, so their line is refused and the others are not.
const DAMAGE: u8 = 0xFF;

/// Turns UTF-16, or a declared encoding, into UTF-8, and every line end into LF. Other bytes pass as they are.
pub(crate) struct Lines<R> {
    reader: BufReader<R>,
    declared: Option<Charset>,
    has_begun: bool,
    decoder: Option<Decoder>,
    ready: Vec<u8>,
    taken: usize,
    follows_return: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(reader: R, declared: Option<Charset>) -> Self {
        let reader = BufReader::with_capacity(BUFFER_BYTES, reader);
        Self { reader, declared, has_begun: false, decoder: None, ready: Vec::new(), taken: 0, follows_return: false }
    }

    /// What can be read without waiting.
    pub(crate) fn arrived(&self) -> &[u8] {
        &self.ready[self.taken..]
    }

    /// Whether the stream's encoding is known, so that no line's is left to guess.
    pub(crate) fn is_settled(&self) -> bool {
        self.declared.is_some() || self.decoder.is_some()
    }

    fn begin(&mut self) -> io::Result<Vec<u8>> {
        let mut start = self.reader.fill_buf()?.to_vec();
        self.reader.consume(start.len());
        // A byte order mark may arrive in pieces. Waiting after anything else could hold up an answer.
        if let [0 | 0xEF | 0xFE | 0xFF] | [0xEF, 0xBB] = start[..] {
            self.reader.by_ref().take(3 - start.len() as u64).read_to_end(&mut start)?;
        }
        let unmarked = match start[..] {
            [1..0x80, 0, ..] => UTF_16LE,
            [0, 1..0x80, ..] => UTF_16BE,
            _ => UTF_8,
        };
        let marked = encoding_rs::Encoding::for_bom(&start);
        let (charset, mark) = marked.unwrap_or((self.declared.unwrap_or(unmarked), 0));
        self.decoder = (charset != UTF_8).then(|| charset.new_decoder_without_bom_handling());
        self.declared = marked.map(|_| charset).or(self.declared);
        self.has_begun = true;
        start.drain(..mark);
        Ok(start)
    }

    /// Says whether the stream goes on.
    fn refill(&mut self) -> io::Result<bool> {
        self.ready.clear();
        self.taken = 0;
        let start = if self.has_begun { Vec::new() } else { self.begin()? };
        let bytes = if start.is_empty() { self.reader.fill_buf()? } else { &start };
        let length = bytes.len();
        match &mut self.decoder {
            Some(decoder) => convert(decoder, bytes, &mut self.ready),
            None => self.ready.extend_from_slice(bytes),
        }
        self.reader.consume(length - start.len());
        if length == 0 {
            // A decoder must not be used after its last call.
            self.decoder = None;
        }
        self.unify_line_ends();
        Ok(length > 0)
    }

    /// A CR ends its line at once, as the LF that may follow it may not have arrived.
    fn unify_line_ends(&mut self) {
        let Some(&last) = self.ready.last() else { return };
        let completes_pair = std::mem::replace(&mut self.follows_return, last == b'\r') && self.ready[0] == b'\n';
        let (mut read, mut kept) = (usize::from(completes_pair), 0);
        while let Some(length) = memchr::memchr(b'\r', &self.ready[read..]) {
            self.ready.copy_within(read..read + length, kept);
            self.ready[kept + length] = b'\n';
            (read, kept) = (read + length + 1, kept + length + 1);
            read += usize::from(self.ready.get(read) == Some(&b'\n'));
        }
        self.ready.drain(kept..read);
    }
}

/// No bytes stand for the end of the stream.
fn convert(decoder: &mut Decoder, mut bytes: &[u8], utf8: &mut Vec<u8>) {
    let is_last = bytes.is_empty();
    let mut piece = [0; 4096];
    loop {
        let (result, read, written) = decoder.decode_to_utf8_without_replacement(bytes, &mut piece, is_last);
        bytes = &bytes[read..];
        utf8.extend_from_slice(&piece[..written]);
        match result {
            DecoderResult::InputEmpty => return,
            DecoderResult::Malformed(..) => utf8.push(DAMAGE),
            DecoderResult::OutputFull => {}
        }
    }
}

impl<R: Read> BufRead for Lines<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.arrived().is_empty() && self.refill()? {}
        Ok(self.arrived())
    }

    fn consume(&mut self, length: usize) {
        self.taken += length;
    }
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

/// A line that is not UTF-8 and the encoding that it seems to be in; `None` if it is UTF-8, damaged or binary.
pub(crate) fn guess_line(line: &[u8]) -> Option<(Cow<'_, str>, Charset)> {
    let charset = guess::legacy(line).filter(|_| !guess::is_binary(line))?;
    Some((charset.decode_without_bom_handling_and_without_replacement(line)?, charset))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over `size` bytes at a time, as a slow pipe would.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..self.1])
        }
    }

    #[test]
    fn the_text_does_not_depend_on_where_the_stream_is_cut() {
        let text = "\u{feff}ı\r\n\r\n😀\r\rb\n\r\nc\r";
        let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [text.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            for size in 1..=bytes.len() {
                let read = io::read_to_string(Lines::new(Trickle(&bytes, size), None)).unwrap();
                assert_eq!(read, "ı\n\n😀\n\nb\n\nc\n", "{size} at a time of {bytes:?}");
            }
        }
    }
}
