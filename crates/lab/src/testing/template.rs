//! Fills a prompt's variables. A value is copied once and never read again, so it cannot act as a template.

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) struct Template<'t> {
    text: &'t str,
    pub(super) variables: Vec<Variable<'t>>,
}

pub(super) struct Variable<'t> {
    pub(super) name: &'t str,
    span: Range<usize>,
    /// `{x}` may as well be code, or literal braces among `{{ x }}`, so there it is a variable only if a case sets it.
    pub(super) is_sure: bool,
}

const LONGEST_VARIABLE: usize = 128;

/// The names that a caller of the prompt may give a value, and whether it must.
pub fn variables(text: &str) -> BTreeMap<&str, bool> {
    let mut names = BTreeMap::new();
    Template::new(text).variables.iter().for_each(|it| *names.entry(it.name).or_default() |= it.is_sure);
    names
}

impl<'t> Template<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let mut found: Vec<(Variable<'t>, bool)> = Vec::new();
        let (mut read_until, mut open_ticks) = (0, 0);
        for (at, mark) in text.match_indices(['{', '`', '\n']) {
            if at < read_until {
                continue;
            }
            match mark {
                "\n" => open_ticks = if open_ticks < 3 { 0 } else { open_ticks },
                "`" => {
                    let ticks = text[at..].bytes().take_while(|&byte| byte == b'`').count();
                    open_ticks = if open_ticks == 0 {
                        ticks
                    } else if ticks == open_ticks {
                        0
                    } else {
                        open_ticks
                    };
                    read_until = at + ticks;
                }
                _ => {
                    let Some((name, span, is_doubled)) = variable_at(text, at) else { continue };
                    read_until = span.end;
                    found.push((Variable { name, span, is_sure: is_doubled || open_ticks == 0 }, is_doubled));
                }
            }
        }
        let has_doubled = found.iter().any(|&(_, is_doubled)| is_doubled);
        let settled = |(variable, is_doubled): (Variable<'t>, bool)| {
            let is_literal = has_doubled && !is_doubled && text[variable.span.clone()].starts_with('{');
            Variable { is_sure: variable.is_sure && !is_literal, ..variable }
        };
        Self { text, variables: found.into_iter().map(settled).collect() }
    }

    /// A variable without a value stays as it is written.
    pub(super) fn fill<'v>(&self, value_of: impl Fn(&str) -> Option<&'v str>) -> String {
        let (mut filled, mut copied) = (String::with_capacity(self.text.len()), 0);
        for variable in &self.variables {
            if let Some(value) = value_of(variable.name) {
                filled.extend([&self.text[copied..variable.span.start], value]);
                copied = variable.span.end;
            }
        }
        filled + &self.text[copied..]
    }
}

/// The name, the bytes, and whether the braces are doubled.
fn variable_at(text: &str, brace: usize) -> Option<(&str, Range<usize>, bool)> {
    let is_doubled = text[brace..].starts_with("{{");
    let marks = 1 + usize::from(is_doubled);
    let rest = &text[brace + marks..];
    let len = rest.bytes().take(LONGEST_VARIABLE).position(|byte| byte == b'}')?;
    let name = if is_doubled { rest[..len].trim() } else { &rest[..len] };
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '.'));
    // The dollar of "${{ price }}" is money.
    let start = brace - usize::from(!is_doubled && text[..brace].ends_with('$'));
    (is_name && (!is_doubled || rest[len..].starts_with("}}"))).then_some((
        name,
        start..brace + len + 2 * marks,
        is_doubled,
    ))
}

#[cfg(test)]
mod tests {
    use super::Template;

    #[test]
    fn each_spelling_is_filled_and_a_value_is_not() {
        let filled = Template::new("{{ a }} {b} ${a} ${{b}} {c} {\"k\": 1} {a b}").fill(|name| match name {
            "a" => Some("{b}"),
            "b" => Some("{{ a }}"),
            _ => None,
        });
        assert_eq!(filled, "{b} {{ a }} {b} ${{ a }} {c} {\"k\": 1} {a b}");
    }

    #[test]
    fn single_braces_in_code_or_among_double_ones_need_no_value() {
        let sure =
            |text| Template::new(text).variables.iter().filter(|it| it.is_sure).map(|it| it.name).collect::<Vec<_>>();
        assert_eq!(sure("Greet {name}. Run `echo ${HOME}`.\n```\nf'{x}'\n```\nSign as ${me}."), ["name", "me"]);
        assert_eq!(sure("Greet {{ name }} in {braces}.\n```\n{{ code }}\n```"), ["name", "code"]);
    }
}
