//! The tools, as a model is told of them.

use anyhow::Result;
use rmcp::model::{self, JsonObject, ToolAnnotations};
use schemars::Schema;

use crate::operations::{self, Operation};
use crate::schemas::{self, Definitions, Schemas};

pub(super) struct Tool {
    pub(super) listing: model::Tool,
    pub(super) operation: &'static Operation,
}

struct Definition {
    name: &'static str,
    title: &'static str,
    operation: &'static Operation,
    description: &'static str,
}

static DEFINITIONS: [Definition; 8] = [
    Definition {
        name: "refine",
        title: "Tighten a prompt",
        operation: &operations::REFINE,
        description: "Cut filler and repetition from a prompt without changing what it asks for. Use it before \
            saving or reusing a prompt. `refined` is the new text, with code, numbers, negations and quotations \
            untouched; `suggestions` are the problems that need a person's judgement.",
    },
    Definition {
        name: "check",
        title: "Review a prompt",
        operation: &operations::CHECK,
        description: "List the problems in a prompt, each with its line and any fixes, and score how specific it \
            is. Use it to review a prompt without changing it.",
    },
    Definition {
        name: "count",
        title: "Count tokens",
        operation: &operations::COUNT,
        description: "Count the tokens in a text. Use it rather than guess. If `exact` is false, the model has no \
            public tokenizer: report the figure as an estimate. With `model`, `cost` is in dollars for `calls` calls.",
    },
    Definition {
        name: "verify",
        title: "Verify a rewrite",
        operation: &operations::VERIFY,
        description: "Check that `candidate` still asks for what `text` does. Use it whenever you shorten, \
            reword or translate a prompt. `preserved`: every fact and content word is accounted for. `unverified`: \
            no hard fact is shown to have changed, so settle each of `rewordings` yourself, the riskiest first. \
            `violated`: mend each of \
            `violations` and verify again.",
    },
    Definition {
        name: "diff",
        title: "Review an edit to a prompt",
        operation: &operations::DIFF,
        description: "List the instructions that were added, removed, reversed, weakened, strengthened, changed or \
            reworded between `text` and `candidate`, with the change in tokens. Use it to review an edit that is \
            meant to change a prompt. Moves and layout are left out.",
    },
    Definition {
        name: "grade",
        title: "Check an answer against its prompt",
        operation: &operations::GRADE,
        description: "Check whether `answer` obeys the limits, form, words and language that the prompt `text` asks \
            for. Use it rather than count or parse by eye. `passed` covers only `checks`: judge each of `unchecked` \
            yourself.",
    },
    Definition {
        name: "compile",
        title: "Pick a prompt's cheapest version",
        operation: &operations::COMPILE,
        description: "Count and verify versions of a prompt, and pick the cheapest that still asks for the same \
            thing. Use it for a long prompt that is sent many times. Rules alone save little, so write a compact \
            version yourself and pass it as `candidate`. `prompt` is the text to use; `selected` is `original` if \
            nothing qualified. Set `accept_unverified` only once the user has read the candidate.",
    },
    Definition {
        name: "enhance",
        title: "Improve a draft",
        operation: &operations::CLASSIFY,
        description: "Score a short or vague draft, list what it leaves open, and rewrite it. Use it when the user \
            wants help writing a prompt. Put the `questions` to the user, then call again with `answers` by each \
            question's `key`. Unlike `refine` it may add to the prompt, and lists what it added.",
    },
];

pub(super) fn all(provider_is_on: bool) -> Result<Vec<Tool>> {
    let tool = |&Definition { name, title, operation, description }| {
        let mut schemas = Schemas::new();
        let input = (operation.request_schema)(&mut schemas.requests);
        let output = (operation.reply_schema)(&mut schemas.replies);
        let definitions = schemas.into_definitions();
        let annotations = ToolAnnotations::new().read_only(true).destructive(false).idempotent(true);
        let listing = model::Tool::new(name, description, standalone(input, &definitions)?)
            .with_title(title)
            .with_raw_output_schema(standalone(output, &definitions)?.into())
            .with_annotations(annotations.open_world(operation.can_call_model && provider_is_on));
        Ok(Tool { listing, operation })
    };
    DEFINITIONS.iter().map(tool).collect()
}

/// Some clients, and the models behind them, cannot follow a `$ref`.
fn standalone(mut schema: Schema, definitions: &Definitions) -> Result<JsonObject> {
    schemas::inline(&mut schema, definitions)?;
    // A model pays for every token of a schema.
    schema.remove("examples");
    Ok(serde_json::from_value(schema.to_value())?)
}
