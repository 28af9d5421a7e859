//! Finds the blocks of a program from its indentation.

use std::ops::Range;

use super::program::Survey;
use crate::embedded::Format;

/// How a line of Python starts that opens a block. The bracket ends a long signature or condition.
const OPENERS: &[&str] =
    &[")", "async ", "class ", "def ", "elif ", "else", "except", "finally", "for ", "if ", "try", "while ", "with "];

/// The outermost blocks that hold none of the survey's places, each as whole lines.
pub(super) fn without_places(file: &str, format: Format, Survey { lines, places, .. }: &Survey) -> Vec<Range<usize>> {
    let (mut blocks, mut at) = (Vec::new(), 0);
    while let [(start, indent), rest @ ..] = &lines[at..] {
        at += 1;
        let own = file[*start..].lines().next().unwrap_or_default().trim_end();
        let is_python = format == Format::Python;
        let opens = if is_python {
            own.ends_with(':') && OPENERS.iter().any(|it| own.starts_with(it))
        } else {
            own.ends_with('{')
        };
        let inside = if opens { rest.iter().take_while(|(_, own)| own > indent).count() } else { 0 };
        let is_closed =
            is_python || rest.get(inside).is_some_and(|&(end, own)| own == *indent && file[end..].starts_with('}'));
        let [from, to] = [0, inside].map(|line| rest.get(line).map_or(file.len(), |(start, indent)| start - indent));
        let is_idle = places.get(places.partition_point(|&place| place < from)).is_none_or(|&place| place >= to);
        if inside > 0 && is_closed && is_idle {
            blocks.push(from..to);
            at += inside;
        }
    }
    blocks
}
