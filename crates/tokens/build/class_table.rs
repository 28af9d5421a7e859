//! Builds the two-level table from code point to character classes.

use regex_syntax::hir::{Class, HirKind};

use crate::Result;
use crate::layout::{CLASS_BLOCK, class};

const DEFINITIONS: [(u8, &str); 7] = [
    (class::UPPER, r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"),
    (class::LOWER, r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"),
    (class::LETTER, r"\p{L}"),
    (class::NUMBER, r"\p{N}"),
    (class::SPACE, r"\s"),
    (class::NEWLINE, r"[\r\n]"),
    (class::SYMBOL, r"[^\s\p{L}\p{N}]"),
];

pub(crate) struct ClassTable {
    /// For each block of code points, its number in `blocks`.
    pub(crate) index: Vec<u8>,
    /// The distinct blocks. The first one starts with ASCII.
    pub(crate) blocks: Vec<u8>,
}

pub(crate) fn build() -> Result<ClassTable> {
    let mut classes = vec![0; char::MAX as usize + 1];
    for (flag, pattern) in DEFINITIONS {
        let HirKind::Class(Class::Unicode(members)) = regex_syntax::parse(pattern)?.into_kind() else {
            return Err(format!("{pattern} is not a character class").into());
        };
        for range in members.ranges() {
            classes[range.start() as usize..=range.end() as usize].iter_mut().for_each(|flags| *flags |= flag);
        }
    }

    let mut index = Vec::new();
    let mut distinct: Vec<&[u8]> = Vec::new();
    for block in classes.chunks(CLASS_BLOCK) {
        let number = distinct.iter().position(|known| *known == block).unwrap_or_else(|| {
            distinct.push(block);
            distinct.len() - 1
        });
        index.push(u8::try_from(number)?);
    }
    Ok(ClassTable { index, blocks: distinct.concat() })
}
