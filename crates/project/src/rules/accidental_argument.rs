//! `accidental-argument`

use std::ops::Range;

use prompthone_core::internal::of_files;
use prompthone_core::{Edit, Finding, Rule, Safety};

use super::{File, found};
use crate::agents::front_matter::{FrontMatter, body_start};
use crate::agents::markdown;
use crate::paths::tree::split;

/// How far a line is searched for a sign of `awk`.
const REACH: usize = 200;
const SHELLS: &[&str] = &["bash", "console", "sh", "shell", "zsh"];
const PRICE_ENDINGS: &[&str] =
    &[" per ", " a month", " a day", " each", " million", " billion", " USD", "+", "-$", "–"];
const RATE_UNITS: &[&str] = &[
    "ay", "call", "day", "gb", "gün", "h", "hour", "hr", "k", "m", "million", "min", "mo", "month", "mtok", "request",
    "run", "saat", "seat", "user", "week", "year", "yr", "yıl",
];
const PRICE_WORDS: &[&str] = &["cost", "costs", "under", "over", "about", "only", "pay", "spend", "budget", "price"];

pub(super) fn find(file: &File<'_>) -> Option<Finding> {
    let agent = &*file.roles.iter().find(|role| role.place.takes_arguments)?.agent.title;
    let text = file.text;
    let body = body_start(text);
    let places: Vec<Range<usize>> =
        text[body..].match_indices('$').filter_map(|(at, _)| argument_at(text, body + at)).collect();
    places.first()?;
    let declares = |found: FrontMatter| found.field("argument-hint").or(found.field("arguments")).is_some();
    // A command exists to be given arguments, and its shell lines use them.
    let takes_arguments = split(file.path).1 != "SKILL.md" || FrontMatter::of(text).is_some_and(declares);
    let judged = |code: Range<usize>| (has_own_parameters(&text[code.clone()]), code);
    let code: Vec<(bool, Range<usize>)> = markdown::code(text).into_iter().map(judged).collect();
    let speaks_of_money = !takes_arguments && places.iter().any(|place| is_price(text, place));
    let is_accident = |place: &Range<usize>| {
        let quoted = code
            .get(code.partition_point(|(_, code)| code.end <= place.start))
            .filter(|(_, code)| code.start <= place.start);
        match quoted {
            Some((has_own, _)) => is_awk_field(text, place.start) || (!takes_arguments && *has_own),
            // Only a call of three or more words replaces the start of "$2,000".
            None if place.len() > 2 && text.as_bytes()[place.start + 1] > b'1' => false,
            None => speaks_of_money || is_price(text, place),
        }
    };
    let accidents: Vec<Range<usize>> = places.iter().filter(|place| is_accident(place)).cloned().collect();
    let first = accidents.first()?;
    let position = usize::from(text.as_bytes()[first.start + 1] - b'0') + 1;
    let message = of_files::accidental_argument(agent, &text[first.clone()], position);
    let edits =
        accidents.iter().map(|place| Edit::new(Rule::AccidentalArgument, place.start..place.start, "\\")).collect();
    let finding =
        found(Rule::AccidentalArgument, first.clone(), message, false).with_fix("Escape them", Safety::Unsafe, edits);
    Some(if accidents.len() > 1 { finding.with_hint(of_files::more_in_file(accidents.len() - 1)) } else { finding })
}

/// A dollar and one digit, with any decimals. A call seldom has the ten or more words that `$10` would take.
fn argument_at(text: &str, at: usize) -> Option<Range<usize>> {
    let rest = text[at + 1..].strip_prefix(|c: char| c.is_ascii_digit()).filter(|_| !text[..at].ends_with('\\'))?;
    let decimals = rest
        .strip_prefix(['.', ','])
        .map_or(0, |after| after.len() - after.trim_start_matches(|c: char| c.is_ascii_digit()).len());
    let end = at + 2 + if decimals > 0 { decimals + 1 } else { 0 };
    (!rest.starts_with(|c: char| c.is_alphanumeric() || c == '_')).then_some(at..end)
}

fn line_before(text: &str, at: usize) -> &str {
    let starts = text[..at].char_indices().rev().take(REACH).take_while(|&(_, c)| c != '\n');
    &text[starts.last().map_or(at, |(start, _)| start)..at]
}

/// A shell function, a script or `sed` has a `$1` of its own. In any other command, an argument may well be meant.
fn has_own_parameters(code: &str) -> bool {
    let language = code.split_once('\n').map(|(opening, _)| opening.trim_matches(['`', '~', ' ', '\r']));
    language.is_none_or(|language| SHELLS.contains(&language))
        && ["() {", "#!/", "sed ", "perl "].iter().any(|sign| code.contains(sign))
}

fn is_awk_field(text: &str, at: usize) -> bool {
    line_before(text, at).rsplit_once("awk ").is_some_and(|(_, program)| program.matches('\'').count() == 1)
}

fn is_price(text: &str, place: &Range<usize>) -> bool {
    let word = line_before(text, place.start).split_whitespace().next_back().unwrap_or_default().to_lowercase();
    let after = &text[place.end..];
    // `$1/month` is a rate, and `$1/notes.md` a path.
    let unit = after.strip_prefix('/').and_then(|rest| rest.split(|c: char| !c.is_alphanumeric()).next());
    place.len() > 2
        || unit.is_some_and(|unit| unit.starts_with(char::is_numeric) || RATE_UNITS.contains(&&*unit.to_lowercase()))
        || PRICE_ENDINGS.iter().any(|ending| after.starts_with(ending))
        || PRICE_WORDS.contains(&word.trim_end_matches(':'))
}
