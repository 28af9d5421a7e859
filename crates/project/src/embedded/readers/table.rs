//! CSV and TSV with a header. Each row is a record.

use csv::{ReaderBuilder, StringRecord};

use super::Fault;
use crate::embedded::literal::{Escapes, Lines, Quoting};
use crate::embedded::outline::{Kind, Node};
use crate::embedded::{Literal, Outline};

const QUOTED: Quoting = Quoting { doubles_quote: true, ..Quoting::new("\"", Escapes::None, Lines::Kept) };

pub(super) fn read(file: &str, start: usize, separator: u8) -> Result<Outline, Fault> {
    let mut reader = ReaderBuilder::new().delimiter(separator).flexible(true).from_reader(&file.as_bytes()[start..]);
    let header = reader.headers().map_err(|error| Fault(start, error.to_string()))?.clone();
    let forbidden: &[&str] = if separator == b',' { &[",", "\""] } else { &["\t", "\""] };
    let bare = Quoting { forbidden, ..Quoting::new("", Escapes::None, Lines::One) };
    let (mut outline, mut rows, mut row) = (Outline::default(), Vec::new(), StringRecord::new());
    while reader.read_record(&mut row).map_err(|error| Fault(start, error.to_string()))? {
        // The reader says only where it began to look for the row.
        let rest = &file[start + row.position().map_or(0, |position| position.byte() as usize)..];
        let first = file.len() - rest.trim_start_matches(['\r', '\n']).len();
        let (mut cells, mut at) = (Vec::new(), first);
        for (column, value) in header.iter().zip(&row) {
            let quotes = usize::from(file.as_bytes().get(at) == Some(&b'"'));
            let spelt = if quotes > 0 { format!("\"{}\"", value.replace('"', "\"\"")) } else { value.to_owned() };
            let span = at..at + spelt.len();
            if file.get(span.clone()) != Some(&spelt) {
                return Err(Fault(at, "a quote is not closed at the end of its cell".to_owned()));
            }
            let (body, quoting) = (at + quotes..span.end - quotes, if quotes > 0 { QUOTED } else { bare });
            cells.push(Node::key(column, at, outline.add(Literal::quoted(file, span.clone(), body, quoting, &[]))));
            at = span.end + 1;
        }
        rows.push(Node::new(Kind::Record, first, cells));
    }
    outline.nodes.push(Node::new(Kind::List, start, rows));
    Ok(outline)
}
