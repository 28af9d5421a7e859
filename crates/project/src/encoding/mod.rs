//! The one place where input bytes become text, and text becomes the bytes of the file that it came from.

mod line_ends;
pub mod lookalikes;
pub mod stream;

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

/// How characters are stored as bytes. `Encoding` alone means a tokenizer's in this program.
pub type Charset = &'static encoding_rs::Encoding;

const BYTE_ORDER_MARK: char = '\u{feff}';
const HOLDS_NUL: &str = "not text: it has a NUL byte, as binary data and unmarked UTF-16 do";

pub fn by_label(label: &str) -> Result<Charset> {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .context("unknown encoding; try utf-8, utf-16le, utf-16be, windows-1252 or windows-1254")
}

pub fn without_mark(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

#[derive(Clone)]
pub struct Decoded {
    /// UTF-8 keeps its byte order mark and its length, so that an offset in the text is one in the file.
    pub text: String,
    pub form: Form,
}

/// What it takes to save text as it came.
#[derive(Clone)]
pub struct Form {
    pub charset: Charset,
    has_utf16_mark: bool,
    /// Why the bytes must not be replaced by text in this form.
    hindrance: Option<&'static str>,
    /// The text as it was, if lone carriage returns had to become line feeds.
    with_returns: Option<String>,
}

impl Decoded {
    /// For text that was never saved, and so is taken exactly.
    pub fn exact(text: String) -> Self {
        Self { text, form: Form { charset: UTF_8, has_utf16_mark: false, hindrance: None, with_returns: None } }
    }

    /// `declared` is `None` for a file that is no prompt, over which `--input-encoding` has no say. A byte order mark
    /// outranks it.
    pub fn new(bytes: &[u8], declared: Option<Charset>) -> Result<Self> {
        let (charset, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((declared.unwrap_or(UTF_8), 0));
        let has_utf16_mark = mark > 0 && is_utf16(charset);
        let mut decoder = charset.new_decoder_without_bom_handling();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len()).context("too large")?;
        let mut text = String::with_capacity(room);
        let content = if has_utf16_mark { &bytes[mark..] } else { bytes };
        if decoder.decode_to_string_without_replacement(content, &mut text, true).0 != DecoderResult::InputEmpty {
            let line = line_ends::count(&text) + 1;
            bail!("not {} (first bad byte on line {line}); {}", charset.name(), remedy(declared));
        }
        ensure!(memchr::memchr(0, text.as_bytes()).is_none(), "{HOLDS_NUL}; {}", remedy(declared));

        let hindrance = hindrance(bytes, &text, charset);
        let (text, with_returns) = match line_ends::without_lone_returns(&text) {
            Some(mended) => (mended, Some(text)),
            None => (text, None),
        };
        Ok(Self { text, form: Form { charset, has_utf16_mark, hindrance, with_returns } })
    }
}

impl Form {
    pub fn is_utf8(&self) -> bool {
        self.charset == UTF_8
    }

    /// `text`, which is the decoded text or a revision of it, with the line ends that it came with.
    pub fn with_line_ends<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.with_returns.as_ref().map_or(text.into(), |original| line_ends::restored(original, text).into())
    }

    pub(crate) fn encode(&self, text: &str) -> Result<Vec<u8>> {
        if let Some(hindrance) = self.hindrance {
            bail!("read as {}, but {hindrance}", self.charset.name());
        }
        let text = self.with_line_ends(text);
        if is_utf16(self.charset) {
            // `encoding_rs` only reads UTF-16.
            let order = if self.charset == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            let mark = self.has_utf16_mark.then_some(BYTE_ORDER_MARK as u16);
            return Ok(mark.into_iter().chain(text.encode_utf16()).flat_map(order).collect());
        }
        let (bytes, _, is_lossy) = self.charset.encode(&text);
        if is_lossy {
            let lacks = |c: &char| !c.is_ascii() && self.charset.encode(c.encode_utf8(&mut [0; 4])).2;
            let lacking = text.chars().find(lacks).unwrap_or(char::REPLACEMENT_CHARACTER);
            bail!("{} has no `{lacking}`, which the new text needs; save the file as UTF-8", self.charset.name());
        }
        Ok(bytes.into_owned())
    }
}

fn remedy(declared: Option<Charset>) -> &'static str {
    if declared.is_some() { "save it as UTF-8, or name its encoding with --input-encoding" } else { "save it as UTF-8" }
}

fn hindrance(bytes: &[u8], text: &str, charset: Charset) -> Option<&'static str> {
    if charset == UTF_8 || is_utf16(charset) {
        None
    } else if !bytes.is_ascii() && str::from_utf8(bytes).is_ok() {
        // One setting covers a whole folder, and new text would leave such a file in two encodings.
        Some("it is also valid UTF-8; if that is its encoding, pass --input-encoding utf-8")
    } else if *charset.encode(text).0 != *bytes {
        Some("saving it would change the bytes of characters that were not edited; save the file as UTF-8")
    } else {
        None
    }
}

fn is_utf16(charset: Charset) -> bool {
    charset == UTF_16LE || charset == UTF_16BE
}
