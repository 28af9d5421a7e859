//! Cuts a stream into runs of whole lines.

use std::io::{self, BufRead, Read};

use prompthone_project::encoding::Charset;
use prompthone_project::encoding::stream::{Lines, Reading};
use prompthone_project::files::read::MAX_BYTES;

pub(super) struct Chunk {
    bytes: Vec<u8>,
    first_line: usize,
    pub(super) reading: Reading,
}

impl Chunk {
    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Each line with its number in the stream.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let mut start = 0;
        let lines = memchr::memchr_iter(b'\n', &self.bytes).map(move |end| {
            let line = &self.bytes[start..end];
            start = end + 1;
            line
        });
        (self.first_line..).zip(lines)
    }
}

/// Ends after the first error.
pub(super) struct Chunks<R> {
    reader: Lines<R>,
    next_line: usize,
    ended: bool,
}

impl<R: Read> Chunks<R> {
    pub(super) fn new(reader: R, charset: Charset) -> Self {
        Self { reader: Lines::new(reader, Some(charset)), next_line: 1, ended: false }
    }

    /// Waits for one line, then adds only those that have already arrived, so that a slow writer is answered at once.
    fn read_chunk(&mut self) -> io::Result<Option<Chunk>> {
        let mut bytes = Vec::new();
        if self.reader.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if !bytes.ends_with(b"\n") {
            if bytes.len() > MAX_BYTES {
                // What was kept is enough for the record to be refused as too large.
                self.reader.skip_until(b'\n')?;
            }
            bytes.push(b'\n');
        }
        let arrived = memchr::memrchr(b'\n', self.reader.arrived()).map_or(0, |end| end + 1);
        bytes.extend_from_slice(&self.reader.arrived()[..arrived]);
        self.reader.consume(arrived);

        let first_line = self.next_line;
        self.next_line += memchr::memchr_iter(b'\n', &bytes).count();
        Ok(Some(Chunk { bytes, first_line, reading: self.reader.reading() }))
    }
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let chunk = self.read_chunk();
        self.ended = chunk.is_err();
        chunk.transpose()
    }
}
