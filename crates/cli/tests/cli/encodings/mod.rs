//! Files as people really save them.

mod prompts;
mod records;
mod settings;

use encoding_rs::{Encoding, WINDOWS_1252, WINDOWS_1254};

const ENGLISH: &str = "# Café\n\nPlease fix the café’s login.\n\n- Kindly add a naïve test.\n- Fix it.\n";
const TURKISH: &str = "# Görev\n\nLütfen aşağıdaki dosyayı düzelt.\n\n- Değişkenleri silme.\n- İşi bugün bitir.\n";

pub(crate) const REMEDY: &str = "save it as UTF-8, or name its encoding with --input-encoding";
pub(crate) const BINARY: &str = "not text: it has a NUL byte, as binary data and unmarked UTF-16 do; \
     save it as UTF-8, or name its encoding with --input-encoding";

type Save = fn(&str) -> Vec<u8>;

/// The ways to save any text that are read without a flag.
const UNICODE: [(&str, Save); 7] = [
    ("a mark", |text| format!("\u{feff}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("CRLF and LF", |text| text.replacen('\n', "\r\n", 1).into()),
    ("CR and LF", |text| text.replacen('\n', "\r", 2).into()),
    ("PowerShell", powershell),
    ("UTF-16BE", |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
];

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn powershell(text: &str) -> Vec<u8> {
    utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes)
}

fn western(text: &str) -> Vec<u8> {
    legacy(text, WINDOWS_1252)
}

fn turkish(text: &str) -> Vec<u8> {
    legacy(text, WINDOWS_1254)
}

fn legacy(text: &str, charset: &'static Encoding) -> Vec<u8> {
    let (bytes, _, is_lossy) = charset.encode(text);
    assert!(!is_lossy, "{text}");
    bytes.into()
}
