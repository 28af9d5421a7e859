use prompthone_core::{Language, VerifyOptions, contract};

#[test]
fn the_parts_of_a_request_are_named() {
    let text = "Compare PostgreSQL and MySQL for beginners. Cover pricing. Use only official sources. Do not mention \
                Oracle. Return a table of at most 200 words. Answer in Turkish.";
    let read = contract(text, &VerifyOptions::default());
    assert_eq!(read.language, Some(Language::English));
    assert_eq!(read.task.as_deref(), Some("Compare PostgreSQL and MySQL for beginners."));
    assert_eq!(read.coverage, ["Cover pricing."]);
    assert_eq!(read.constraints, ["Use only official sources.", "Do not mention Oracle."]);
    assert_eq!(read.exclusions, ["Do not mention Oracle."]);
    assert_eq!(read.deliverables, ["Return a table of at most 200 words.", "Answer in Turkish."]);
    assert_eq!(read.entities, ["PostgreSQL", "MySQL", "Oracle", "Turkish"]);
    let output = [read.output.language, read.output.format, read.output.depth, read.output.audience];
    assert_eq!(
        output.each_ref().map(Option::as_deref),
        ["Turkish", "table", "at most 200 words", "beginners"].map(Some)
    );
}

#[test]
fn facts_point_at_their_words() {
    let text = "If `ci` fails, retry at least 3 times or stop. Don't push.";
    let facts = contract(text, &VerifyOptions::default()).facts;
    let found: Vec<_> = facts.iter().map(|fact| (fact.kind, &text[fact.start..fact.end])).collect();
    assert_eq!(
        found,
        [("condition", "If"), ("code", "`ci`"), ("number", "at least 3"), ("alternative", "or"), ("negation", "Don't")]
    );
    assert_eq!(facts[4].governs.as_deref(), Some("Don't push"));
}

#[test]
fn nothing_is_made_up_for_a_prompt_that_asks_nothing() {
    let read = contract("The sky is blue.", &VerifyOptions::default());
    assert_eq!((read.task, read.output.format, read.output.language), (None, None, None));
    assert_eq!(contract("", &VerifyOptions::default()).language, None);
    assert!(read.facts.is_empty() && read.deliverables.is_empty() && read.constraints.is_empty());
}

#[test]
fn a_ban_inside_a_statement_is_a_constraint() {
    let read = contract(
        "Sort the rows. It is important that you do not use pandas. I do not know why.",
        &VerifyOptions::default(),
    );
    assert_eq!(read.constraints, ["It is important that you do not use pandas."]);
}
