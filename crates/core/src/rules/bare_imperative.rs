use super::Definition;
use crate::analysis::{BareCommand, Document};
use crate::message::say;
use crate::{Finding, Options, Rule, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "bare-imperative",
    alias: None,
    severity: Severity::Warning,
    summary: "A prompt that is one command with no object",
    explanation: "\
\"Fix\" (subtype bare_verb), \"Make better\" and \"Clean up\" (subtype verb_adjective) do not say what to work on.

Commands that are whole in a conversation with an agent, such as \"continue\" and \"commit\", are left alone. So is any \
command with an object, even a pronoun: the other two reference rules judge that.",
    example: ("Make faster", "Make `search()` faster"),
    find,
};

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let Some(BareCommand { sentence, verb, has_adjective }) = document.bare_command() else { return Vec::new() };
    let word = sentence.plain_words(verb..verb + 1);
    let finding = Finding::new(Rule::BareImperative, sentence.span_of(verb..verb + 1), say::no_object(word.as_str()));
    let subtype = Some(if has_adjective { "verb_adjective" } else { "bare_verb" });
    vec![Finding { word: Some(word), subtype, ..finding.with_hint(say::name_the_object()) }]
}
