//! Reads files and pipes, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use crate::encoding::{Charset, Decoded};

pub const MAX_BYTES: usize = 16 << 20;
const USUAL_BYTES: usize = 32 << 10;
pub const TOO_LARGE: &str = "larger than the limit of 16 MiB";

pub fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(plain_cause)
}

/// For a file that is no prompt, so that `--input-encoding` has no say.
pub fn file(path: &Path) -> Result<String> {
    Ok(text(open(path)?, None)?.text)
}

/// For a file that is only consulted, and is not worth a warning or an error.
pub(crate) fn quietly(path: &Path) -> Option<String> {
    file(path).ok()
}

/// The first `MAX_BYTES` of a file; `None` if there is no such file.
pub fn bytes_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    let Some((file, length)) = regular_file_if_present(path)? else { return Ok(None) };
    let length = length.min(MAX_BYTES as u64);
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut bytes).map_err(plain_cause)?;
    Ok(Some(bytes))
}

/// `None` for a longer file, or one that cannot be read.
pub(crate) fn bytes_up_to(path: &Path, most: u64) -> Option<Vec<u8>> {
    let (file, length) = regular_file_if_present(path).ok()?.filter(|&(_, length)| length <= most)?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// The file and its length. Anything else is refused, since opening a named pipe can wait for ever.
pub fn regular_file_if_present(path: &Path) -> Result<Option<(File, u64)>> {
    let metadata = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        metadata => metadata.map_err(plain_cause)?,
    };
    ensure!(metadata.is_file(), "not a regular file");
    Ok(Some((open(path)?, metadata.len())))
}

pub fn text(reader: impl Read, declared: Option<Charset>) -> Result<Decoded> {
    Decoded::new(&bytes(reader)?, declared)
}

pub fn bytes(reader: impl Read) -> Result<Vec<u8>> {
    // From an empty buffer, a file of a few pages takes a dozen reads.
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(plain_cause)?;
    ensure!(bytes.len() <= MAX_BYTES, TOO_LARGE);
    Ok(bytes)
}

/// Words the common failures alike on every platform.
pub fn plain_cause(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::NotFound => anyhow!("no such file"),
        io::ErrorKind::PermissionDenied => anyhow!("permission denied"),
        io::ErrorKind::IsADirectory => anyhow!("a folder, not a file"),
        _ => error.into(),
    }
}
