//! The one place where input bytes become text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

pub(crate) const MAX_BYTES: usize = 16 << 20;
pub(crate) const TOO_LARGE: &str = "larger than the limit of 16 MiB";

const UTF16_MARKS: [&[u8]; 2] = [b"\xFF\xFE", b"\xFE\xFF"];

pub(crate) fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(plain_cause)
}

pub(crate) fn file(path: &Path) -> Result<String> {
    text(open(path)?)
}

/// The first `MAX_BYTES` of a file; `None` if there is no such file.
pub(crate) fn bytes_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    let Some((file, length)) = regular_file_if_present(path)? else { return Ok(None) };
    let length = length.min(MAX_BYTES as u64);
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut bytes).map_err(plain_cause)?;
    Ok(Some(bytes))
}

/// The file and its length. Anything else is refused, since opening a named pipe can wait for ever.
pub(crate) fn regular_file_if_present(path: &Path) -> Result<Option<(File, u64)>> {
    let metadata = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        metadata => metadata.map_err(plain_cause)?,
    };
    ensure!(metadata.is_file(), "not a regular file");
    Ok(Some((open(path)?, metadata.len())))
}

/// Reads to the end. A byte order mark and line ends are kept, so the text can be written back as it came.
pub(crate) fn text(reader: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(plain_cause)?;
    ensure!(bytes.len() <= MAX_BYTES, TOO_LARGE);
    if UTF16_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
        bail!("not UTF-8 (it looks like UTF-16)");
    }
    ensure!(memchr::memchr(0, &bytes).is_none(), "binary data, not text");
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        anyhow!("not UTF-8 (first bad byte on line {})", memchr::memchr_iter(b'\n', valid).count() + 1)
    })
}

/// Words the common failures alike on every platform.
pub(crate) fn plain_cause(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::NotFound => anyhow!("no such file"),
        io::ErrorKind::PermissionDenied => anyhow!("permission denied"),
        io::ErrorKind::IsADirectory => anyhow!("a folder, not a file"),
        _ => error.into(),
    }
}
