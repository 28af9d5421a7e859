//! Reads bounded stretches of an agent's transcript. No agent promises its format, so whatever is strange is skipped.

mod claude;
mod codex;
mod excerpt;
mod gemini;
mod line;
mod record;
mod tools;

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result};
use prompthone_project::files::read;

pub use self::excerpt::{Excerpt, Step};
pub use self::tools::Action;
use super::faults::Faults;
use super::payload::Payload;

const MAX_BYTES: u64 = 16 << 20;
const FIRST_TAIL_BYTES: u64 = 256 << 10;
const TAIL_STEPS: usize = 32;
const BUFFER_BYTES: usize = 16 << 10;

pub(super) struct Transcript<'a> {
    /// With its length. A missing transcript is normal, even in the middle of a conversation.
    file: Option<(File, u64)>,
    faults: &'a Faults,
}

impl<'a> Transcript<'a> {
    pub(super) fn at(payload: &Payload, faults: &'a Faults) -> Self {
        let file = payload.transcript_path.as_deref().and_then(|path| {
            faults.swallow(read::regular_file_if_present(path).with_context(|| path.display().to_string()))?
        });
        Self { file, faults }
    }

    pub(super) fn length(&self) -> u64 {
        self.file.as_ref().map_or(0, |&(_, length)| length)
    }

    /// Measured in steps, since bookkeeping, an image or one long result can fill any number of bytes.
    pub(super) fn tail(&self) -> Option<Excerpt> {
        let mut bytes = FIRST_TAIL_BYTES;
        loop {
            let excerpt = self.excerpt(self.length().saturating_sub(bytes), bytes)?;
            if excerpt.step_count() >= TAIL_STEPS || bytes >= self.length().min(MAX_BYTES) {
                return Some(excerpt);
            }
            bytes *= 4;
        }
    }

    pub(super) fn since(&self, offset: u64) -> Option<Excerpt> {
        self.excerpt(offset, MAX_BYTES)
    }

    fn excerpt(&self, start: u64, most: u64) -> Option<Excerpt> {
        let (file, length) = self.file.as_ref()?;
        let excerpt = read_stretch(file, start, most.min(length.checked_sub(start)?));
        self.faults.swallow(excerpt.context("the transcript"))
    }
}

fn read_stretch(mut file: &File, start: u64, length: u64) -> Result<Excerpt> {
    file.seek(SeekFrom::Start(start))?;
    let stretch = BufReader::with_capacity(BUFFER_BYTES, file.take(length));
    read_lines(stretch, start == 0, &std::env::current_dir().unwrap_or_default())
}

/// A line that is cut off at either end is no JSON, and is skipped like any other. Paths in `folder` become relative.
pub fn read_lines(mut stretch: impl BufRead, is_from_start: bool, folder: &Path) -> Result<Excerpt> {
    // In so short a process, touching fresh memory costs more than reading does, so one line is held at a time.
    let mut line = Vec::new();
    let mut excerpt = Excerpt::new(is_from_start);
    while stretch.read_until(b'\n', &mut line)? > 0 {
        line::read(&line, &mut excerpt);
        line.clear();
    }
    excerpt.shorten_paths(folder);
    Ok(excerpt)
}
