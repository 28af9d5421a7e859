use serde_json::{Value, json};

use super::openapi::Document;
use super::server::Server;

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// The server's reply, and the whole result that the command prints.
fn both(command: &str, record: &Value) -> (Value, Value) {
    let (server, path) = (Server::start(&[]), format!("/v1/{command}"));
    let reply = server.post(&path, record);
    Document::of(&server).assert_describes(&path, &reply, 200);
    (reply.json(200), server.sandbox.pipe(record.to_string(), &[command, "--jsonl"]).json())
}

#[test]
fn check_keeps_the_most_severe_findings_in_their_order() {
    let text = format!("{}\n\nAlways use tabs. Never use tabs.", "Please fix the login page. ".repeat(1200));
    let (reply, whole) = both("check", &json!({"text": text}));
    let (kept, all) = (items(&reply["findings"]), items(&whole["findings"]));
    assert_eq!((kept.len(), &reply["omitted"]), (1000, &json!(all.len() - 1000)));
    assert_eq!(kept[999]["rule"], "contradiction");
    assert!(kept.is_sorted_by_key(|finding| finding["start"].as_u64()));
}

#[test]
fn refine_keeps_its_text_and_its_edits_whole() {
    let text = "Please handle the webhook payload. ".repeat(1200);
    let (reply, whole) = both("refine", &json!({"text": text}));
    assert_eq!((&reply["refined"], &reply["edits"]), (&whole["refined"], &whole["edits"]));
    assert!(items(&reply["edits"]).len() > 1000);
    let omitted = items(&whole["suggestions"]).len() - 1000;
    assert_eq!((items(&reply["suggestions"]).len(), &reply["omitted"]), (1000, &json!(omitted)));
}

#[test]
fn verify_and_compile_keep_their_verdicts() {
    let limits = |bound: &str| (1..=1200).map(|n| format!("List {bound} {n} risks.\n")).collect::<String>();
    let record = json!({"text": limits("at least"), "candidate": limits("at most")});

    let (reply, whole) = both("verify", &record);
    assert_eq!(
        (&reply["verdict"], items(&reply["violations"])),
        (&json!("violated"), &items(&whole["violations"])[..1000])
    );
    assert_eq!(reply["omitted"], items(&whole["violations"]).len() - 1000);

    let (reply, whole) = both("compile", &record);
    let listed = |result: &Value| {
        let violations = items(&result["candidates"]).iter().map(|candidate| &candidate["violations"]);
        violations.chain([&result["contract"]["facts"]]).map(|list| items(list).len()).collect::<Vec<_>>()
    };
    assert_eq!((&reply["prompt"], listed(&reply).into_iter().max()), (&whole["prompt"], Some(1000)));
    assert_eq!(reply["omitted"], listed(&whole).iter().sum::<usize>() - listed(&reply).iter().sum::<usize>());
}
