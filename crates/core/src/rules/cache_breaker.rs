use super::Definition;
use crate::analysis::{Document, changing_variables};
use crate::message::say;
use crate::text::excerpt;
use crate::{Finding, Options, Rule, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "cache-breaker",
    alias: None,
    severity: Severity::Warning,
    summary: "A value that changes with each call, before a long stable text",
    explanation: "\
Providers charge far less for the start of a prompt that they have just seen, but only up to the first token that \
differs. The rule reports the first template variable for a time, an id, the user's input or retrieved text that has \
at least 1,024 stable tokens after it, and says how many. There is no fix, since the words around the variable must \
move with it.

It goes by the variable's name, in `{{ name }}`, `{name}` or `${name}`. It passes over names that may stand for a fixed \
value (`company_name`, `language`), and over braces in code, in examples and in a form for the answer. It leaves \
instruction files alone, since no program fills them in.",
    example: (
        "The time is {{ now }}.\n\n[2,000 tokens of rules]",
        "[2,000 tokens of rules]\n\nThe time is {{ now }}.",
    ),
    find,
};

/// Few caches take less.
const FEWEST_TOKENS: usize = 1024;
const BYTES_IN_A_TOKEN: usize = 5;

fn find(document: &Document<'_>, options: &Options<'_>) -> Vec<Finding> {
    let text = &*document.text;
    if options.instruction_file || text.len() < FEWEST_TOKENS {
        return Vec::new();
    }
    let variables = changing_variables(document);
    let Some(first) = variables.first() else { return Vec::new() };
    let ends = variables.iter().skip(1).map(|next| next.start).chain([text.len()]);
    let stable: String = variables.iter().zip(ends).filter_map(|(variable, end)| text.get(variable.end..end)).collect();
    let (tokens, is_exact) = match options.token_counter {
        Some(counter) => (counter.count(&stable), counter.is_exact()),
        None => (stable.len() / BYTES_IN_A_TOKEN, false),
    };
    if tokens < FEWEST_TOKENS {
        return Vec::new();
    }
    let tokens = if is_exact { say::verbatim(tokens) } else { say::about(tokens) };
    let message = say::cache_breaker(excerpt(&text[first.clone()]), tokens);
    let hint = if variables.len() > 1 { say::move_all_to_end() } else { say::move_to_end() };
    vec![Finding::new(Rule::CacheBreaker, first.clone(), message).with_hint(hint)]
}
