//! The one place where input bytes become text, and text becomes the bytes of the file that it came from.

mod guess;
mod line_ends;
pub(crate) mod lookalikes;
pub(crate) mod stream;

use std::borrow::Cow;
use std::fmt::Display;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

use crate::output;
use crate::render::text::visible;

/// How characters are stored as bytes. `Encoding` alone means a tokenizer's in this program.
pub(crate) type Charset = &'static encoding_rs::Encoding;

const BYTE_ORDER_MARK: char = '\u{feff}';
const UTF32_MARKS: [&[u8]; 2] = [b"\xFF\xFE\0\0", b"\0\0\xFE\xFF"];
const BINARY: &str = "binary data, not text";
pub(crate) const OVERRIDE: &str = "--input-encoding names another";
pub(crate) const SAVE_AS_UTF8: &str = "save it as UTF-8";

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct InputEncodingArgs {
    /// Read files and standard input in this encoding, such as `windows-1254` [default: told from the bytes]
    #[arg(long, value_name = "LABEL", value_parser = by_label, help_heading = "Input")]
    pub(crate) input_encoding: Option<Charset>,
}

fn by_label(label: &str) -> Result<Charset> {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .context("unknown encoding; try utf-8, utf-16le, utf-16be, windows-1252 or windows-1254")
}

pub(crate) fn without_mark(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

pub(crate) struct Decoded {
    /// UTF-8 keeps its byte order mark and its length, so that an offset in the text is one in the file.
    pub(crate) text: String,
    pub(crate) form: Form,
}

/// What it takes to save text as it came.
pub(crate) struct Form {
    pub(crate) charset: Charset,
    is_guess: bool,
    has_utf16_mark: bool,
    /// The text as it was, if lone carriage returns had to become line feeds.
    with_returns: Option<String>,
}

impl Decoded {
    /// For text that was never saved, and so is taken exactly.
    pub(crate) fn exact(text: String) -> Self {
        Self { text, form: Form { charset: UTF_8, is_guess: false, has_utf16_mark: false, with_returns: None } }
    }

    /// A byte order mark outranks `declared`, so that one flag serves a folder of mixed files.
    pub(crate) fn new(bytes: Vec<u8>, declared: Option<Charset>) -> Result<Self> {
        ensure!(!UTF32_MARKS.iter().any(|mark| bytes.starts_with(mark)), "UTF-32 is not supported; {SAVE_AS_UTF8}");
        let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(charset, _)| charset);
        let has_utf16_mark = marked.is_some_and(is_utf16);
        let (text, charset, is_guess) = match marked.or(declared) {
            Some(charset) => (decode(&bytes[if has_utf16_mark { 2 } else { 0 }..], charset)?, charset, false),
            None if memchr::memchr(0, &bytes).is_some() => {
                let (text, charset) = guess::utf16(&bytes).context(BINARY)?;
                (text, charset, false)
            }
            None => match String::from_utf8(bytes) {
                Ok(text) => (text, UTF_8, false),
                Err(error) => {
                    let bytes = error.as_bytes();
                    ensure!(!guess::is_binary(bytes), BINARY);
                    let charset = guess::legacy(bytes).unwrap_or(UTF_8);
                    (decode(bytes, charset)?, charset, true)
                }
            },
        };
        ensure!(!text.contains('\0'), BINARY);
        let (text, with_returns) = match line_ends::without_lone_returns(&text) {
            Some(mended) => (mended, Some(text)),
            None => (text, None),
        };
        Ok(Self { text, form: Form { charset, is_guess, has_utf16_mark, with_returns } })
    }
}

impl Form {
    pub(crate) fn is_utf8(&self) -> bool {
        self.charset == UTF_8
    }

    pub(crate) fn warn_of_guess(&self, name: impl Display, remedy: &str) {
        if self.is_guess {
            warn_of_guess(name, self.charset, remedy);
        }
    }

    /// `text`, which is the decoded text or a revision of it, with the line ends that it came with.
    pub(crate) fn with_line_ends<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.with_returns.as_ref().map_or(text.into(), |original| line_ends::restored(original, text).into())
    }

    pub(crate) fn encode(&self, text: &str) -> Result<Vec<u8>> {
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

pub(crate) fn warn_of_guess(name: impl Display, charset: Charset, remedy: &str) {
    let name = visible(&name.to_string());
    output::warn(format_args!("{name}: not UTF-8, so read as {}; {remedy}", charset.name()));
}

fn is_utf16(charset: Charset) -> bool {
    charset == UTF_16LE || charset == UTF_16BE
}

fn decode(bytes: &[u8], charset: Charset) -> Result<String> {
    let mut decoder = charset.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len()).context("too large")?;
    let mut text = String::with_capacity(room);
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true).0 {
        DecoderResult::InputEmpty => Ok(text),
        _ => Err(anyhow!("not {} (first bad byte on line {})", charset.name(), line_ends::count(&text) + 1)),
    }
}
