use super::Definition;
use crate::lang::{Class, Document, Sentence, Table, en};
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
parser to accept tabs\").",
    example: ("Handle the form input.", "Validate the form input."),
    find,
};

/// How many words after the verb can belong to its object.
const OBJECT_REACH: usize = 8;

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let suspects = document.prose().filter(|sentence| sentence.phrases(Table::VagueVerbs).next().is_some());
    suspects.flat_map(|sentence| en::joined_commands(sentence).filter_map(move |verb| report(sentence, verb))).collect()
}

fn report(sentence: Sentence<'_>, verb: usize) -> Option<Finding> {
    let vague = sentence.phrase(verb, Table::VagueVerbs)?;
    let object = vague.end..sentence.body_len().min(vague.end + OBJECT_REACH);
    let holds_object = sentence.is(vague.end - 1, Class::PRONOUN);
    let is_spelled_out = sentence.end_mark() == ":"
        || (vague.end..sentence.len().min(vague.end + 3 * OBJECT_REACH)).any(|at| {
            matches!(sentence.key(at), "to" | "by" | "with" | "so" | "using" | "via" | "through" | "as" | "(")
        });
    if is_spelled_out || (object.is_empty() && !holds_object) {
        return None;
    }
    let mut choices: Vec<&str> = vague.value.split(", ").collect();
    let suggests = |choice: &str| {
        object
            .clone()
            .rev()
            .position(|at| sentence.phrase(at, Table::VerbObjects).is_some_and(|found| found.value == choice))
    };
    choices.sort_by_key(|choice| suggests(choice).unwrap_or(usize::MAX));
    let words = sentence.source_of(verb..vague.end);
    let message = format!("\"{words}\" does not say what to do: {}?", choices.join(", "));
    let span = sentence.span_of(verb..vague.end);
    Some(choices.into_iter().fold(Finding::new(Rule::VagueVerb, span.clone(), message), |finding, choice| {
        let phrase = match choice {
            "bump version" => "bump the version of".to_owned(),
            _ if holds_object && !choice.contains(' ') => format!("{choice} {}", sentence.text(vague.end - 1)),
            _ => choice.to_owned(),
        };
        let replacement = if is_capitalized(words) { capitalize(&phrase) } else { phrase };
        finding.with_fix(
            format!("Use \"{choice}\""),
            Safety::Unsafe,
            vec![Edit::new(Rule::VagueVerb, span.clone(), replacement)],
        )
    }))
}
