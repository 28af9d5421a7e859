//! `hone compile --cases` and `--prune`

use prompthone_mock_provider::{MockProvider, Received, Response};
use serde_json::{Value, json};

use super::config;
use crate::sandbox::{Run, Sandbox};

const PROMPT: &str = "# Role\n\nYou are a world-class expert, and you take great pride in your careful work.\n\n\
                      # Task\n\nName the parity of the number. Zero is even. Our team loves numbers of every kind.\n\n\
                      Never give financial advice. If the number is negative, say odd.\n";
const PRUNED: &str = "# Task\n\nName the parity of the number. Zero is even.\n\n\
                      Never give financial advice. If the number is negative, say odd.\n";
const WORDY: &str = "Please name the parity of the number. Zero is even. Thanks a lot in advance!";
const LONG: &str = "Name the parity of the number in a manner that is easy for busy people to read. Zero is even.";
const PARAPHRASE: &str = "Name the number's parity, easy for busy readers. Zero is even.";

/// The number that a case gives. A request for a shorter version has none.
fn number(request: &Received) -> Option<i32> {
    request.messages().last()?.parse().ok()
}

fn parity(request: &Received) -> Response {
    let Some(number) = number(request) else { return Response::chat("No.") };
    let knows = |words: &str| request.messages()[0].contains(words);
    Response::chat(match number {
        ..0 if knows("negative") => "odd",
        _ if !knows("parity") || (number % 5 == 0 && !knows("Zero")) => "unsure",
        _ => ["even", "odd"][number.rem_euclid(2) as usize],
    })
}

fn project(
    prompt: &str,
    cases: i32,
    respond: impl Fn(&Received) -> Response + Send + Sync + 'static,
) -> (Sandbox, MockProvider) {
    let (sandbox, server) = (Sandbox::new(), MockProvider::start(move |_, request| respond(request)));
    let row = |at: i32| {
        if at % 6 == 5 { format!("{},odd\n", -2 * at) } else { format!("{at},{}\n", ["even", "odd"][at as usize % 2]) }
    };
    let rows: String = (0..cases).map(row).collect();
    sandbox
        .user_config(&config(&server, &[("m", 3)]))
        .file("p.md", prompt)
        .file("c.csv", format!("input,expected\n{rows}"));
    (sandbox, server)
}

fn compile(sandbox: &Sandbox, flags: &str) -> Run {
    sandbox
        .run(&"compile p.md --cases c.csv --margin 10".split(' ').chain(flags.split_whitespace()).collect::<Vec<_>>())
}

fn candidate<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["candidates"].as_array().unwrap().iter().find(|candidate| candidate["name"] == name).unwrap()
}

/// Without the prompt's own faults, unless it holds these words.
fn right_unless(words: &'static str) -> impl Fn(&Received) -> Response {
    move |request| match number(request) {
        Some(number) if !request.messages()[0].contains(words) => {
            Response::chat(if number < 0 || number % 2 == 1 { "odd" } else { "even" })
        }
        _ => Response::chat("No."),
    }
}

#[test]
fn a_paraphrase_wins_on_its_answers_alone() {
    let outcome = |cases, harmful| {
        let (sandbox, _server) = project(LONG, cases, right_unless(harmful));
        let result = compile(sandbox.file("v.md", PARAPHRASE), "--candidate v.md --json").json();
        let supplied = candidate(&result, "supplied");
        assert_eq!((&supplied["verdict"], &supplied["evidence"]["model"]), (&json!("unverified"), &json!("local/m")));
        json!([result["selected"], supplied["evidence"]["test"]["verdict"], supplied["objection"]])
    };
    assert_eq!(outcome(40, "nothing"), json!(["supplied", "no-worse", null]));
    assert_eq!(outcome(40, "readers"), json!(["original", "worse", "worse"]));
    assert_eq!(outcome(10, "nothing"), json!(["original", "inconclusive", "unconfirmed"]));
    // Here the original fails every case too.
    assert_eq!(outcome(40, "Zero"), json!(["original", "inconclusive", "unconfirmed"]));
}

#[test]
fn a_candidate_that_tests_worse_never_wins() {
    let (sandbox, _server) = project(WORDY, 40, |request| {
        if request.messages()[0].contains("Thanks") { right_unless("nothing")(request) } else { Response::chat("No.") }
    });
    let result = compile(&sandbox, "--json --accept-unverified").json();
    assert_eq!(
        (&result["selected"], &candidate(&result, "compact")["verdict"]),
        (&json!("original"), &json!("preserved"))
    );
    assert_eq!(
        result["fidelity"],
        "Keep the original: `compact` tested worse: it passed 0 of 40 cases, and the original 40."
    );
}

#[test]
fn a_version_that_is_cut_off_does_not_pass_for_no_worse() {
    let cut_off = json!({"choices": [{"message": {"content": "Well"}, "finish_reason": "length"}]});
    let (sandbox, _server) = project(LONG, 90, move |request| {
        let rambles =
            request.messages()[0].contains("readers") && number(request).is_some_and(|number| number % 3 == 0);
        if rambles { Response::new(200, &cut_off) } else { right_unless("nothing")(request) }
    });
    assert_eq!(compile(sandbox.file("v.md", PARAPHRASE), "--candidate v.md --json").json()["selected"], "original");
}

#[test]
fn pruning_cuts_dead_weight_and_names_the_rules_that_no_case_needs() {
    let (sandbox, server) = project(PROMPT, 90, parity);
    let result = compile(&sandbox, "--prune --json --reuse 9000").json();
    assert_eq!((&result["selected"], &result["prompt"]), (&json!("pruned"), &json!(PRUNED)));
    let calls = server.received().len();
    assert_eq!((&result["calls"], &result["savings"]["optimizer_tokens"]), (&json!(calls), &json!(100 * calls)));

    let again = compile(&sandbox, "--prune --json --reuse 9000").json();
    assert_eq!((server.received().len(), &again["savings"]), (calls, &result["savings"]));
    insta::assert_snapshot!(compile(&sandbox, "--prune --reuse 9000").transcript());
}

#[test]
fn the_cases_that_confirm_are_never_shown_to_the_search() {
    let (sandbox, server) = project(PROMPT, 90, parity);
    let result = compile(&sandbox, "--prune --json").json();
    let asked = |is_wanted: &dyn Fn(&str) -> bool| {
        let requests = server.received().into_iter().filter(|request| is_wanted(request.messages()[0]));
        requests.filter_map(|request| number(&request)).collect::<std::collections::BTreeSet<_>>()
    };
    let searched = asked(&|prompt| {
        prompt != PROMPT && prompt != PRUNED && prompt.contains("financial") && prompt.contains("negative")
    });
    let confirmed = &candidate(&result, "pruned")["evidence"]["test"]["cases"];
    assert_eq!((searched.len(), asked(&|prompt| prompt == PRUNED).len(), confirmed), (30, 90, &json!(60)));
}

#[test]
fn a_cut_that_is_not_confirmed_leaves_the_original() {
    let (sandbox, _server) = project(PROMPT, 30, parity);
    let result = compile(&sandbox, "--prune --json --accept-unverified").json();
    let reason = result["fidelity"].as_str().unwrap();
    assert_eq!(result["prompt"], PROMPT);
    assert!(reason.contains("`pruned` tested inconclusive") && reason.ends_with("more would settle it."), "{reason}");
}

#[test]
fn a_run_over_its_budget_claims_nothing_and_goes_on_later() {
    let (sandbox, server) = project(PROMPT, 90, parity);
    let run = compile(&sandbox, "--prune --json --max-calls 20");
    assert_eq!((run.status, &run.json()["prompt"], server.received().len()), (0, &json!(PROMPT), 20));
    assert!(run.stderr.contains("the limit of 20 calls was reached"), "{run:?}");
    let result = compile(&sandbox, "--prune --json").json();
    assert_eq!((&result["prompt"], &result["cached"]), (&json!(PRUNED), &json!(20)));
}

#[test]
fn nothing_is_pruned_where_every_cut_would_look_free() {
    let (sandbox, server) = project("Use no emoji. We love tea.", 90, |_| Response::chat("No."));
    let result = compile(&sandbox, "--prune --json").json();
    assert!(result["notes"][0].as_str().unwrap().contains("the original passes only 0"), "{result}");
    let calls = server.received().len();
    let run = compile(sandbox.file("c.csv", "input\n1\n2\n"), "--prune");
    assert!(run.status == 2 && run.stderr.contains("so every cut would look free"), "{run:?}");
    assert_eq!(server.received().len(), calls);
}

#[test]
fn the_page_marks_each_sentence_and_holds_no_markup_or_secret_of_the_prompt() {
    let (sandbox, server) =
        project(&format!("{PROMPT}\nUse <img src=x> and DB_PASSWORD=tR7xq2LmX9 here.\n"), 90, parity);
    let run = compile(&sandbox, "--prune --report r.html");
    let page = sandbox.read("r.html");
    for mark in
        ["cut\">Our team loves", "needed\">Zero is even.", "untested, never pruned: ban\">Never give", "<circle"]
    {
        assert!(page.contains(mark), "{mark} in {page}");
    }
    assert!(!page.contains("<img") && !format!("{page}{}{:?}", run.stderr, server.received()).contains("q2Lm"));
}

#[test]
fn the_flags_of_testing_need_cases_and_a_provider() {
    let sandbox = Sandbox::new();
    sandbox.file("p.md", PROMPT).file("c.csv", "input,expected\n1,odd\n");
    assert!(sandbox.run(&["compile", "p.md", "--prune"]).stderr.contains("--cases <FILE>"));
    assert!(compile(&sandbox, "").stderr.contains("no provider is switched on"));
}
