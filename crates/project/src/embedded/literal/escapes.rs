//! What a backslash means in each language.

#[derive(Clone, Copy, PartialEq)]
pub(in crate::embedded) enum Escapes {
    /// A backslash is a backslash.
    None,
    /// The same, but it keeps a quote from ending the string.
    Raw,
    Python,
    /// JavaScript and JSON.
    Script,
    Toml,
    Yaml,
}

pub(super) enum Meaning {
    Character(char),
    /// It only breaks the line in the file.
    Nothing,
    /// It stays in the text as it is written.
    Itself,
}

impl Escapes {
    /// The length and the meaning of the escape that `rest` starts with.
    pub(super) fn read(self, rest: &str) -> (usize, Meaning) {
        let Some(letter) = rest[1..].chars().next().filter(|_| !matches!(self, Self::None | Self::Raw)) else {
            return (1, Meaning::Itself);
        };
        let length = 1 + letter.len_utf8();
        let character = match (letter, self) {
            ('\n' | '\r' | ' ' | '\t', Self::Toml) => {
                return (rest.len() - rest[1..].trim_start().len(), Meaning::Nothing);
            }
            ('\n' | '\r', _) => {
                let after = rest[1..].strip_prefix("\r\n").unwrap_or(&rest[2..]);
                let after = if self == Self::Yaml { after.trim_start_matches([' ', '\t']) } else { after };
                return (rest.len() - after.len(), Meaning::Nothing);
            }
            ('x' | 'u', _) | ('U', Self::Python | Self::Toml | Self::Yaml) => {
                return numbered(rest)
                    .map_or((length, Meaning::Itself), |(length, it)| (length, Meaning::Character(it)));
            }
            ('0'..='7', Self::Python | Self::Script) => {
                let digits = rest[1..].bytes().take(3).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
                let code = u32::from_str_radix(&rest[1..=digits], 8).ok().and_then(char::from_u32);
                return (1 + digits, code.map_or(Meaning::Itself, Meaning::Character));
            }
            ('N', Self::Python) => {
                let name = rest.bytes().take(LONGEST_NAME).position(|byte| byte == b'}');
                return (name.map_or(length, |end| end + 1), Meaning::Itself);
            }
            ('n', _) => '\n',
            ('t', _) => '\t',
            ('r', _) => '\r',
            ('b', _) => '\u{8}',
            ('f', _) => '\u{c}',
            ('v', _) => '\u{b}',
            ('a', Self::Python | Self::Yaml) => '\u{7}',
            ('e', Self::Toml | Self::Yaml) => '\u{1b}',
            ('0', Self::Yaml) => '\0',
            ('N', Self::Yaml) => '\u{85}',
            ('_', Self::Yaml) => '\u{a0}',
            ('L', Self::Yaml) => '\u{2028}',
            ('P', Self::Yaml) => '\u{2029}',
            ('\\' | '\'' | '"', _) | (_, Self::Script | Self::Yaml) => letter,
            _ => return (1, Meaning::Itself),
        };
        (length, Meaning::Character(character))
    }

    /// `None` if the language has no escape for it.
    pub(super) fn write(self, character: char) -> Option<String> {
        Some(match character {
            _ if matches!(self, Self::None | Self::Raw) => return None,
            '\n' => r"\n".to_owned(),
            '\t' => r"\t".to_owned(),
            '\r' => r"\r".to_owned(),
            _ if character.is_ascii_punctuation() => format!("\\{character}"),
            _ => format!("\\u{:04x}", u16::try_from(character).ok()?),
        })
    }
}

/// Of `\N{...}`, or of `\u{...}`.
const LONGEST_NAME: usize = 100;

/// A character by its number. Two halves of a surrogate pair make one.
fn numbered(rest: &str) -> Option<(usize, char)> {
    let (length, code) = number(rest)?;
    let low =
        number(&rest[length..]).filter(|(_, low)| (0xd800..0xdc00).contains(&code) && (0xdc00..0xe000).contains(low));
    let (length, code) =
        low.map_or((length, code), |(more, low)| (length + more, 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00)));
    Some((length, char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)))
}

fn number(rest: &str) -> Option<(usize, u32)> {
    let (digits, length) = match rest.as_bytes() {
        [b'\\', b'u', b'{', ..] => {
            let end = rest.bytes().take(LONGEST_NAME).position(|byte| byte == b'}')?;
            (3..end, end + 1)
        }
        [b'\\', b'x', ..] => (2..4, 4),
        [b'\\', b'u', ..] => (2..6, 6),
        [b'\\', b'U', ..] => (2..10, 10),
        _ => return None,
    };
    Some((length, u32::from_str_radix(rest.get(digits)?, 16).ok()?))
}
