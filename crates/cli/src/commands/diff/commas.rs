//! A comma that an example of JSON lost or regained. Examples are full of `...` and slots, so no parser would take one.

use std::collections::BTreeMap;

use super::account::Row;
use super::text::{Text, line_list};

pub(super) fn rows(texts: &[Text; 2]) -> Vec<Row> {
    if texts[1].whole.is_empty() {
        return Vec::new();
    }
    let [old, new] = texts.each_ref().map(members);
    let broken = new.iter().filter(|(key, (_, is_parted))| !is_parted && old.get(*key).is_none_or(|it| it.1));
    let mended = new.iter().filter(|(key, (_, is_parted))| *is_parted && old.get(*key).is_some_and(|it| !it.1));
    let [broken, mended] = [broken.collect::<Vec<_>>(), mended.collect()].map(|found| {
        Some(found).filter(|found| !found.is_empty()).map(|found| line_list(found.iter().map(|(_, it)| it.0)))
    });
    let broken = broken.map(|lines| ("broken example", format!("the JSON lacks a comma after {lines}")));
    let mended = mended.map(|lines| ("mended", format!("the JSON now has the comma that it lacked after {lines}")));
    broken.into_iter().chain(mended).collect()
}

/// By its key, each member on a line of its own that another follows: its line, and whether a comma parts the two.
/// Of several with one key, one without a comma counts.
fn members(text: &Text) -> BTreeMap<&str, (usize, bool)> {
    fn key(line: &str) -> Option<&str> {
        Some(line.strip_prefix('"')?.split_once("\":")?.0)
    }
    let lines: Vec<(usize, &str)> = text.numbered_lines().collect();
    let mut found = BTreeMap::new();
    for window in lines.windows(3) {
        let &[(_, above), (number, line), (_, below)] = window else { continue };
        // YAML has quoted keys too, but neither braces nor commas around them.
        let is_member = above.ends_with([',', '{']) && key(below).is_some() && !line.contains(" //");
        let is_whole = line.ends_with([',', '"', ']', '}']) || line.ends_with(char::is_alphanumeric);
        if let Some(key) = key(line).filter(|_| is_member && is_whole && !line.contains(" #")) {
            let known = found.entry(key).or_insert((number, true));
            *known = if line.ends_with(',') { *known } else { (number, false) };
        }
    }
    found
}
