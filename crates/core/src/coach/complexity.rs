//! How capable a model a prompt needs, judged on its raw text.

use super::clues::{self, Meaning};
use super::details::Details;

/// More hits than this change nothing.
const ENOUGH_HITS: usize = 3;

const DECLARATIONS: &[&str] = &[
    "def",
    "fn",
    "func",
    "function",
    "class",
    "struct",
    "enum",
    "trait",
    "impl",
    "interface",
    "type",
    "const",
    "let",
    "var",
];
const MODIFIERS: &[&str] = &["pub", "export", "default", "async", "public", "private", "protected", "static", "mut"];

pub(super) fn of(text: &str) -> u8 {
    let level = |count: usize, low: usize, high: usize| u8::from(count > low) + u8::from(count > high);
    level(text.chars().take(401).count(), 80, 400)
        + level(code_hits(text), 0, 2)
        + level(text.lines().take(11).count(), 3, 10)
}

pub(super) fn tier(complexity: u8) -> u8 {
    complexity.clamp(2, 4) - 1
}

/// A fence is one hit, and the lines inside it count as they would outside. Counting stops once there are enough.
pub(super) fn code_hits(text: &str) -> usize {
    let (mut hits, mut is_in_fence) = (0, false);
    for line in text.lines().map(str::trim) {
        let fence = ["```", "~~~"].into_iter().find(|mark| line.starts_with(mark));
        if fence.is_some_and(|mark| !line.trim_start_matches(['`', '~']).contains(mark)) {
            is_in_fence = !is_in_fence;
            hits += usize::from(is_in_fence);
        } else if line.ends_with(['{', '}', ';']) || is_trace(line) || is_import(line) || is_declaration(line) {
            hits += 1;
        } else {
            hits += hits_within(line);
        }
        if hits >= ENOUGH_HITS {
            break;
        }
    }
    hits
}

fn is_trace(line: &str) -> bool {
    let names_place = |frame: &str| {
        let place = frame.trim_end_matches(')');
        frame.split(' ').count() <= 4
            && place.contains(['.', '/'])
            && place.rsplit_once(':').is_some_and(|(_, number)| number.parse::<u32>().is_ok())
    };
    line.starts_with("Traceback (")
        || (line.starts_with("File \"") && line.contains("\", line "))
        || line.strip_prefix("at ").is_some_and(names_place)
}

/// "Import duties rose" and "from here on" are prose.
fn is_import(line: &str) -> bool {
    let mut words = line.split(' ');
    match (words.next(), words.next(), words.next()) {
        (Some("import" | "package"), Some(_), None | Some("as" | "from")) | (Some("from"), _, Some("import")) => true,
        (Some("import"), Some(first), _) => first.starts_with(['{', '*', '(']) || first.ends_with(','),
        (Some("use"), Some(path), None) => path.contains("::"),
        _ => line.starts_with("#include"),
    }
}

/// A keyword, a name and then syntax: "let me know" and "class sizes grew" have none.
fn is_declaration(line: &str) -> bool {
    let mut words = line.split(' ').filter(|word| !MODIFIERS.contains(word));
    words.next().is_some_and(|keyword| DECLARATIONS.contains(&keyword))
        && words.next().is_some_and(|name| {
            name.contains(['(', ':', '<', '=', '{'])
                || words.next().is_none_or(|next| next.starts_with(['=', '{']) || next == "extends")
        })
}

/// Code spans, calls and source files. Each is passed over whole, so what it holds does not count again.
fn hits_within(line: &str) -> usize {
    let is_name_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '/' | '-');
    let last_closer = line.rfind(')');
    let (mut hits, mut rest) = (0, line);
    while let Some(first) = rest.chars().next().filter(|_| hits < ENOUGH_HITS) {
        let (name, after) = rest.split_at(rest.find(|c| !is_name_part(c)).unwrap_or(rest.len()));
        let is_call = after.starts_with('(')
            && name.ends_with(|c: char| c.is_alphanumeric() || c == '_')
            && name.contains(char::is_alphabetic)
            && !(after.starts_with("(s)") && name.len() > 1)
            && last_closer.is_some_and(|closer| closer > line.len() - after.len());
        let (is_hit, next) = if first == '`' {
            let inside = rest.trim_start_matches('`');
            inside.split_once('`').map_or((false, inside), |(_, next)| (true, next.trim_start_matches('`')))
        } else if is_call {
            (true, after_arguments(after))
        } else if name.is_empty() {
            (false, &rest[first.len_utf8()..])
        } else {
            (is_source_file(name.trim_end_matches('.')), after)
        };
        hits += usize::from(is_hit);
        rest = next;
    }
    hits
}

fn after_arguments(arguments: &str) -> &str {
    let mut depth = 0_isize;
    let end = arguments.find(|c| {
        depth += isize::from(c == '(') - isize::from(c == ')');
        depth == 0
    });
    end.map_or("", |end| &arguments[end + 1..])
}

fn is_source_file(name: &str) -> bool {
    name.contains('.') && clues::of_file(name).iter().any(|clue| clue.meaning == Meaning::Detail(Details::LANGUAGE))
}
