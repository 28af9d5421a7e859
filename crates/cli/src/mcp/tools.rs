//! The tools, as a model is told of them.

use anyhow::{Context, Result};
use rmcp::model::{self, ToolAnnotations};

use super::schemas::Schemas;
use crate::operations::{OPERATIONS, Operation};

pub(super) struct Tool {
    pub(super) listing: model::Tool,
    pub(super) operation: &'static Operation,
}

struct Definition {
    name: &'static str,
    title: &'static str,
    path: &'static str,
    can_call_model: bool,
    description: &'static str,
}

const DEFINITIONS: [Definition; 6] = [
    Definition {
        name: "refine",
        title: "Tighten a prompt",
        path: "/v1/refine",
        can_call_model: false,
        description: "Cut filler and repetition from a prompt without changing what it asks for. Use it before \
            saving or reusing a prompt. `refined` is the new text, with code, numbers, negations and quotations \
            untouched; `suggestions` are the problems that need a person's judgement.",
    },
    Definition {
        name: "check",
        title: "Review a prompt",
        path: "/v1/check",
        can_call_model: false,
        description: "List the problems in a prompt, each with its line and any fixes, and score how specific it \
            is. Use it to review a prompt without changing it.",
    },
    Definition {
        name: "count",
        title: "Count tokens",
        path: "/v1/count",
        can_call_model: false,
        description: "Count the tokens in a text. Use it rather than guess. If `exact` is false, the model has no \
            public tokenizer: report the figure as an estimate.",
    },
    Definition {
        name: "verify",
        title: "Verify a rewrite",
        path: "/v1/verify",
        can_call_model: false,
        description: "Check that `candidate` still asks for what `text` does. Use it whenever you shorten, \
            reword or translate a prompt. `preserved`: every fact and content word is accounted for. `unverified`: \
            the hard facts hold but the wording differs, so compare the two yourself. `violated`: mend each of \
            `violations` and verify again.",
    },
    Definition {
        name: "compile",
        title: "Pick a prompt's cheapest version",
        path: "/v1/compile",
        can_call_model: true,
        description: "Count and verify versions of a prompt, and pick the cheapest that still asks for the same \
            thing. Use it for a long prompt that is sent many times. Rules alone save little, so write a compact \
            version yourself and pass it as `candidate`. `prompt` is the text to use; `selected` is `original` if \
            nothing qualified. Set `accept_unverified` only once the user has read the candidate.",
    },
    Definition {
        name: "enhance",
        title: "Improve a draft",
        path: "/v1/classify",
        can_call_model: true,
        description: "Score a short or vague draft, list what it leaves open, and rewrite it. Use it when the user \
            wants help writing a prompt. Put the `questions` to the user, then call again with `answers` by each \
            question's `key`. Unlike `refine` it may add to the prompt, and lists what it added.",
    },
];

pub(super) fn all(provider_is_on: bool) -> Result<Vec<Tool>> {
    let schemas = Schemas::load()?;
    let tool = |&Definition { name, title, path, can_call_model, description }| {
        let operation = OPERATIONS.iter().find(|operation| operation.path == path);
        let operation = operation.with_context(|| format!("no operation at {path}"))?;
        let annotations = ToolAnnotations::new().read_only(true).destructive(false).idempotent(true);
        let listing = model::Tool::new(name, description, schemas.input(operation)?)
            .with_title(title)
            .with_raw_output_schema(schemas.output(operation)?.into())
            .with_annotations(annotations.open_world(can_call_model && provider_is_on));
        Ok(Tool { listing, operation })
    };
    DEFINITIONS.iter().map(tool).collect()
}
