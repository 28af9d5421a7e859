//! Reports one kind of reference.

use crate::analysis::{Document, Reference, ReferenceKind};
use crate::message::{Message, say};
use crate::{Finding, Options, Rule};

pub(super) fn findings(
    document: &Document<'_>,
    options: &Options<'_>,
    rule: Rule,
    kind: ReferenceKind,
    fault: fn(String) -> Message,
) -> Vec<Finding> {
    let references =
        document.references().into_iter().filter(|found| found.kind == kind && (options.strict || found.is_unresolved));
    let report = |Reference { sentence, tokens, .. }: Reference<'_>| {
        let word = sentence.plain_words(tokens.clone());
        let finding =
            Finding::new(rule, sentence.span_of(tokens), fault(word.clone())).with_hint(say::name_the_thing());
        Finding { word: Some(word), ..finding }
    };
    references.map(report).collect()
}
