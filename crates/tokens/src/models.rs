//! Finds a model's name in `data/models.tsv`.

use crate::Encoding;

const TABLE: &str = include_str!("../data/models.tsv");

/// How a model's tokens are counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    Exact(Encoding),
    Estimate { basis: Encoding, percent: u16 },
}

pub(crate) fn method_for(model: &str) -> Option<Method> {
    let name = model.rsplit('/').next()?.to_ascii_lowercase();
    let mut rows = lines().filter_map(parse_row);
    rows.find(|(patterns, _)| patterns.split(' ').any(|pattern| matches(pattern, &name))).map(|(_, method)| method)
}

fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix))
}

fn lines() -> impl Iterator<Item = &'static str> {
    TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn parse_row(line: &str) -> Option<(&str, Method)> {
    let mut columns = line.split('\t');
    let (patterns, encoding) = (columns.next()?, columns.next()?.parse().ok()?);
    let method = match columns.next()? {
        "exact" => Method::Exact(encoding),
        factor => Method::Estimate { basis: encoding, percent: factor.strip_suffix('%')?.parse().ok()? },
    };
    Some((patterns, method))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_parses_has_a_reason_and_is_not_shadowed() {
        assert!(lines().count() > 0);
        for line in lines() {
            let (patterns, method) = parse_row(line).expect(line);
            assert!(line.split('\t').nth(3).is_some_and(|reason| !reason.is_empty()), "no reason: {line}");
            for pattern in patterns.split(' ') {
                assert_eq!(method_for(pattern.trim_end_matches('*')), Some(method), "{pattern}");
            }
        }
    }
}
