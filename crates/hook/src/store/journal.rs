//! A file of JSON lines that grows at the end and forgets its older half when it is full.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use anyhow::Result;
use prompthone_project::files::{read, write};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{about, open_private};

pub(super) struct Journal {
    pub(super) path: PathBuf,
    pub(super) max_bytes: usize,
}

impl Journal {
    pub(super) fn append(&self, record: &impl Serialize) -> Result<()> {
        about(&self.path, || {
            let mut line = to_line(record)?;
            let mut file = open_private(&self.path, OpenOptions::new().read(true).append(true))?;
            let length = file.metadata()?.len();
            // A writer that was killed may have left half a line, which must not spoil this one.
            if length > 0 && last_byte(&mut file)? != b'\n' {
                line.insert(0, b'\n');
            }
            if length + line.len() as u64 > self.max_bytes as u64 {
                return write::private(&self.path, last_lines(&[self.bytes()?, line].concat(), self.max_bytes / 2));
            }
            // A full disk may take half of it.
            file.write_all(&line).inspect_err(|_| drop(file.set_len(length))).map_err(read::plain_cause)
        })
    }

    /// Puts `records` before the lines that are there, as far as they fit, and says how many did.
    pub(super) fn prepend(&self, records: &[impl Serialize]) -> Result<usize> {
        about(&self.path, || {
            let present = self.bytes()?;
            let older = records.iter().map(to_line).collect::<Result<Vec<_>>>()?.concat();
            let fitting = last_lines(&older, self.max_bytes.saturating_sub(present.len()));
            write::private(&self.path, &[fitting, &present].concat())?;
            Ok(memchr::memchr_iter(b'\n', fitting).count())
        })
    }

    /// Skips the lines that are not a `T`.
    pub(super) fn records<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        let bytes = about(&self.path, || self.bytes())?;
        Ok(bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect())
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        Ok(read::bytes_if_present(&self.path)?.unwrap_or_default())
    }
}

fn last_byte(file: &mut File) -> io::Result<u8> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last[0])
}

fn to_line(record: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(record)?;
    line.push(b'\n');
    Ok(line)
}

fn last_lines(lines: &[u8], max_bytes: usize) -> &[u8] {
    let Some(cut) = lines.len().checked_sub(max_bytes + 1) else { return lines };
    memchr::memchr(b'\n', &lines[cut..]).map_or(&[], |line_end| &lines[cut + line_end + 1..])
}
