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
