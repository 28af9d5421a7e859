//! Cases as a spreadsheet saves them.

use anyhow::{Result, anyhow, ensure};
use csv::{ReaderBuilder, StringRecord};

use super::{Cell, Row};

/// A spreadsheet takes its separator from the locale.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

pub(super) fn rows(text: &str) -> impl Iterator<Item = Result<Row>> {
    // Excel reads the separator from a first line such as `sep=;`.
    let declared = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let head = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let unquoted: String = head.split('"').step_by(2).collect();
    let count = |separator: &u8| unquoted.bytes().filter(|byte| byte == separator).count();
    let separator = declared.or(SEPARATORS.into_iter().max_by_key(count)).unwrap_or(b',');
    let mut reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut line, mut counted) = (1, 0);
    let records = std::iter::from_fn(move || {
        let (mut record, start) = (StringRecord::new(), reader.position().byte() as usize);
        let read = reader.read_record(&mut record);
        // The reader's own count of lines is off after a CRLF or a blank line.
        let source = text.get(start..reader.position().byte() as usize)?.trim_start_matches(['\r', '\n']);
        let start = source.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let is_open = |last: &str| source.matches('"').count() % 2 == 1 && last.contains('\n');
        match read {
            Ok(false) => None,
            Ok(true) if record.iter().next_back().is_some_and(is_open) => {
                Some(Err(anyhow!("line {line}: a quotation mark is never closed")))
            }
            Ok(true) => Some(Ok((line, record))),
            Err(error) => Some(Err(anyhow!("line {line}: {error}"))),
        }
    });
    let is_blank = |record: &Result<(usize, StringRecord)>| {
        record.as_ref().is_ok_and(|(_, cells)| cells.iter().all(|cell| cell.trim().is_empty()))
    };
    let mut columns: Option<StringRecord> = None;
    records.skip(usize::from(declared.is_some())).filter(move |record| !is_blank(record)).filter_map(move |record| {
        match (record, &columns) {
            (Ok((_, head)), None) => {
                columns = Some(head);
                None
            }
            (Ok((line, cells)), Some(columns)) => Some(row(line, columns, &cells)),
            (Err(error), _) => Some(Err(error)),
        }
    })
}

fn row(line: usize, columns: &StringRecord, cells: &StringRecord) -> Result<Row> {
    let width = |record: &StringRecord| {
        record.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty()).last().map_or(0, |(at, _)| at + 1)
    };
    ensure!(
        width(cells) <= width(columns) && cells.len() >= width(columns),
        "line {line}: the row has {} cells and the head has {}; a cell that holds the separator needs quotation marks",
        cells.len(),
        width(columns)
    );
    let mut row = Row::new(line);
    for (column, cell) in columns.iter().zip(cells).filter(|(column, _)| !column.trim().is_empty()) {
        row.set(column, Cell::plain(cell.replace("\r\n", "\n")))?;
    }
    Ok(row)
}
