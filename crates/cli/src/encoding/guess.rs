//! Tells the encoding of bytes that have no byte order mark and are not UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252, WINDOWS_1254};

use super::Charset;

/// `ĞİŞğış` in Windows-1254, and `ÐÝÞðýþ` in Windows-1252.
const ONLY_TURKISH: &[u8] = b"\xD0\xDD\xDE\xF0\xFD\xFE";
/// `ÂÇÎÖÛÜâçîöûü` in both.
const ALSO_TURKISH: &[u8] = b"\xC2\xC7\xCE\xD6\xDB\xDC\xE2\xE7\xEE\xF6\xFB\xFC";
const FIRST_LETTER: u8 = 0xC0;
/// With fewer letters beyond ASCII, the detector takes an English word such as "naïve" for Baltic or Chinese.
const LEAST_EVIDENCE: usize = 12;
/// The detector is slow, and has made up its mind by then.
const MOST_DETECTED_BYTES: usize = 64 << 10;

/// Text in a Latin script has a zero in most pairs of bytes, and on the same side.
pub(super) fn utf16(bytes: &[u8]) -> Option<(String, Charset)> {
    let zeros = |side: usize| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let (charset, zeros) = [(UTF_16BE, zeros(0)), (UTF_16LE, zeros(1))].into_iter().max_by_key(|&(_, zeros)| zeros)?;
    let text = super::decode(bytes, charset).ok()?;
    (zeros * 4 >= bytes.len() && !is_binary(text.as_bytes())).then_some((text, charset))
}

/// Whether there is a control code that neither text nor a pasted terminal log would have.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| matches!(byte, 0..=6 | 0x0E..=0x19 | 0x1C..=0x1F))
}

/// `None` for damaged UTF-8, whose sound characters any other encoding would garble.
pub(super) fn legacy(bytes: &[u8]) -> Option<Charset> {
    let (mut sound, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        damaged += chunk.invalid().len().min(1);
    }
    // Other encodings seldom form a UTF-8 character by chance, and 0xFF alone is a fault more often than a `ÿ`.
    if sound * 3 >= damaged || bytes.iter().all(|&byte| byte.is_ascii() || byte == 0xFF) {
        return None;
    }

    let among = |letters: &[u8]| bytes.iter().filter(|byte| !byte.is_ascii() && letters.contains(byte)).count();
    let letters = bytes.iter().filter(|&&byte| byte >= FIRST_LETTER).count();
    let only_turkish = among(ONLY_TURKISH);
    // The detector calls a short Turkish text Icelandic, which would also be full of `áéíóú`.
    if only_turkish > 0 && (only_turkish + among(ALSO_TURKISH)) * 3 >= letters * 2 {
        return Some(WINDOWS_1254);
    }
    if letters < LEAST_EVIDENCE {
        return Some(if only_turkish * 2 >= letters.max(1) { WINDOWS_1254 } else { WINDOWS_1252 });
    }
    let start = encoding_rs::Encoding::ascii_valid_up_to(bytes).saturating_sub(2);
    let end = bytes.len().min(start + MOST_DETECTED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    Some(detector.guess(None, Utf8Detection::Deny))
}
