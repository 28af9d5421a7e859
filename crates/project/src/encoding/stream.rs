//! Decodes lines as they arrive, for input that cannot be read to its end first.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Result, anyhow, ensure};
use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::{Charset, HOLDS_NUL, remedy};

const BUFFER_BYTES: usize = 32 << 10;
/// Stands for bytes that could not be decoded. It is never UTF-8, so their line is refused and the others are not.
const DAMAGE: u8 = 0xFF;

/// Turns a stream into UTF-8, and every line end into LF.
pub struct Lines<R> {
    reader: BufReader<R>,
    declared: Option<Charset>,
    decoder: Decoder,
    has_ended: bool,
    ready: Vec<u8>,
    taken: usize,
    follows_return: bool,
}

/// What a stream's lines were read as.
#[derive(Clone, Copy)]
pub struct Reading {
    charset: Charset,
    declared: Option<Charset>,
}

impl Reading {
    /// Fails if the bytes of this line were no text in the stream's encoding.
    pub fn text(self, line: &[u8]) -> Result<&str> {
        let remedy = remedy(self.declared);
        let text = str::from_utf8(line).map_err(|_| anyhow!("not {}; {remedy}", self.charset.name()))?;
        ensure!(!text.contains('\0'), "{HOLDS_NUL}; {remedy}");
        Ok(text)
    }
}

impl<R: Read> Lines<R> {
    /// `declared` is as for [`super::Decoded::new`].
    pub fn new(reader: R, declared: Option<Charset>) -> Self {
        Self {
            reader: BufReader::with_capacity(BUFFER_BYTES, reader),
            declared,
            decoder: declared.unwrap_or(UTF_8).new_decoder(),
            has_ended: false,
            ready: Vec::new(),
            taken: 0,
            follows_return: false,
        }
    }

    /// What can be read without waiting.
    pub fn arrived(&self) -> &[u8] {
        &self.ready[self.taken..]
    }

    pub fn reading(&self) -> Reading {
        Reading { charset: self.decoder.encoding(), declared: self.declared }
    }

    fn refill(&mut self) -> io::Result<()> {
        self.ready.clear();
        self.taken = 0;
        let bytes = self.reader.fill_buf()?;
        let length = bytes.len();
        convert(&mut self.decoder, bytes, &mut self.ready);
        self.reader.consume(length);
        self.has_ended = length == 0;
        self.unify_line_ends();
        Ok(())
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
        // A decoder must not be used after its last call.
        while self.arrived().is_empty() && !self.has_ended {
            self.refill()?;
        }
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
