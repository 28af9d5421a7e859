use super::Definition;
use crate::analysis::{Document, Sentence};
use crate::lang::{Class, Sign, Table};
use crate::message::{Joined, say};
use crate::text::{capitalize, is_capitalized};
use crate::{Edit, Finding, Options, Rule, Safety, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "vague-verb",
    alias: Some("vagueVerbReplace"),
    severity: Severity::Advice,
    summary: "A command whose verb does not say what to do",
    explanation: "\
\"Handle\", \"improve\", \"fix it\", \"work on\" and \"update\" leave the model to guess the work. The rule offers \
concrete verbs, ranked by the verb's object. It never chooses one: `hone refine -i` lets you pick.

Nouns (\"the file handle\") are left alone, and so is a command that goes on to say what is meant (\"update the \
parser to accept tabs\"). In an instruction file, `check` reports a whole class of work (\"handle errors\") only with \
`--strict`.",
    example: ("Handle the form input.", "Validate the form input."),
    find,
};

/// How many words after the verb can belong to its object.
const OBJECT_REACH: usize = 8;
/// A "the" further from the verb belongs to another noun.
const ARTICLE_REACH: usize = 3;

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let suspects = document.prose().filter(|sentence| sentence.phrases(Table::VagueVerbs).next().is_some());
    suspects.flat_map(|sentence| sentence.commands().filter_map(move |(verb, _)| report(sentence, verb))).collect()
}

fn report(sentence: Sentence<'_>, verb: usize) -> Option<Finding> {
    let grammar = sentence.grammar();
    // The phrase may start before its verb: "ele al".
    let holds_verb = |at: usize| Some((at, sentence.phrase(at, Table::VagueVerbs).filter(|found| found.end > verb)?));
    let (start, vague) = (verb.saturating_sub(1)..=verb).find_map(holds_verb)?;
    let phrase = start..vague.end;
    let object = grammar.governed(*sentence, phrase.clone(), OBJECT_REACH);
    let holds_object = phrase.clone().any(|at| sentence.is(at, Class::PRONOUN));
    let is_spelled_out = sentence.end_mark() == ":"
        || grammar
            .governed(*sentence, phrase.clone(), 3 * OBJECT_REACH)
            .any(|at| sentence.signals(at, Sign::Means) || grammar.states_means(*sentence, at));
    if is_spelled_out || (object.is_empty() && !holds_object) {
        return None;
    }
    let mut choices: Vec<&str> = vague.value.split(", ").collect();
    let suggests = |choice: &str| {
        object
            .clone()
            .rev()
            .position(|at| sentence.noun(at, Table::VerbObjects).is_some_and(|found| found.value == choice))
    };
    choices.sort_by_key(|choice| suggests(choice).unwrap_or(usize::MAX));
    let words = sentence.source_of(phrase.clone());
    let message = say::vague_verb(words, Joined(choices.clone(), ", "));
    let span = sentence.span_of(phrase.clone());
    let is_quibble =
        !holds_object && !grammar.governed(*sentence, phrase.clone(), ARTICLE_REACH).any(|at| sentence.is_definite(at));
    let finding = Finding { is_quibble, ..Finding::new(Rule::VagueVerb, span.clone(), message) };
    Some(choices.into_iter().fold(finding, |finding, choice| {
        let command = grammar.command_like(*sentence, phrase.clone(), choice);
        let replacement = if is_capitalized(words) { capitalize(&command) } else { command };
        finding.with_fix(
            format!("Use \"{choice}\""),
            Safety::Unsafe,
            vec![Edit::new(Rule::VagueVerb, span.clone(), replacement)],
        )
    }))
}
