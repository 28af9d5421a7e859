use serde_json::{Value, json};

use crate::sandbox::{Sandbox, TIGHT, WORDY, column};

fn first_run(sandbox: &Sandbox, args: &[&str]) -> Value {
    sandbox.run(&[&["check", "--strict", "--format", "sarif"], args].concat()).json()["runs"][0].take()
}

#[test]
fn the_log_describes_the_tool_and_every_rule() {
    let sandbox = Sandbox::new();
    let log = sandbox.run(&["check", "--format", "sarif", "."]).json();
    assert_eq!([&log["$schema"], &log["version"]], ["https://json.schemastore.org/sarif-2.1.0.json", "2.1.0"]);
    let run = &log["runs"][0];
    assert_eq!((&run["results"], &run["columnKind"]), (&json!([]), &json!("unicodeCodePoints")));
    let driver = &run["tool"]["driver"];
    assert_eq!([&driver["name"], &driver["semanticVersion"]], ["Prompthone", env!("CARGO_PKG_VERSION")]);

    let catalogue = sandbox.run(&["rule", "--json"]).json();
    let names = [column(&catalogue["rules"], "name"), vec!["max-tokens", "min-score", "max-context-tokens"]].concat();
    assert_eq!(column(&driver["rules"], "id"), names);
    for rule in driver["rules"].as_array().unwrap() {
        let length = |key: &str| rule[key]["text"].as_str().unwrap().chars().count();
        assert!(["shortDescription", "fullDescription"].iter().all(|key| (1..=1024).contains(&length(key))), "{rule}");
        assert!(length("help") > 0, "{rule}");
        assert!(["error", "warning", "note"].contains(&rule["defaultConfiguration"]["level"].as_str().unwrap()));
    }
}

#[test]
fn a_result_has_its_rule_level_and_place() {
    let sandbox = Sandbox::new();
    sandbox.file("../.git/HEAD", "").file("hone.toml", "max-tokens = 1\n[severity]\nvague-verb = 'warning'");
    sandbox.file("ç #1%/AGENTS.md", "# Rules\r\n\r\nKeep the 🙂 café. Please improve the parser.\r\n");
    let run = first_run(&sandbox, &["."]);
    assert_eq!(column(&run["results"], "ruleId"), ["filler", "vague-verb", "max-tokens"]);
    assert_eq!(column(&run["results"], "level"), ["note", "warning", "error"]);
    for result in run["results"].as_array().unwrap() {
        let index = result["ruleIndex"].as_u64().unwrap() as usize;
        assert_eq!(run["tool"]["driver"]["rules"][index]["id"], result["ruleId"]);
    }
    let place = json!({
        "artifactLocation": {"uri": "project/%C3%A7%20%231%25/AGENTS.md", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 3, "startColumn": 18, "endLine": 3, "endColumn": 24},
    });
    assert_eq!(run["results"][0]["locations"], json!([{"physicalLocation": place}]));
    assert_eq!(run["results"][0]["message"]["text"], "\"Please\" adds nothing to the request");
}

#[test]
fn a_file_that_cannot_be_read_is_a_notification_with_safe_text() {
    let sandbox = Sandbox::new();
    sandbox.file("{0}[a](1).prompt", b"\0").file("AGENTS.md", WORDY);
    let run = first_run(&sandbox, &["."]);
    assert_eq!(column(&run["results"], "ruleId"), ["filler"]);
    let invocation = &run["invocations"][0];
    assert_eq!(invocation["executionSuccessful"], false);
    let message = &invocation["toolExecutionNotifications"][0]["message"]["text"];
    assert_eq!(message, &(r"{{0}}\[a\](1).prompt: ".to_owned() + crate::encodings::BINARY));
}

#[test]
fn fingerprints_tell_results_apart_and_outlast_lines_added_above() {
    let sandbox = Sandbox::new();
    let fingerprints = |above: &str| -> Vec<Value> {
        sandbox.file("AGENTS.md", format!("{above}{WORDY}\n\nPlease run the tests.\n"));
        let run = first_run(&sandbox, &[".", "--select", "filler"]);
        run["results"].as_array().unwrap().iter().map(|result| result["partialFingerprints"].clone()).collect()
    };
    let before = fingerprints("");
    for key in ["primaryLocationLineHash", "flaggedText/v1"] {
        assert_ne!(before[0][key].as_str().unwrap(), before[1][key].as_str().unwrap());
    }
    assert_eq!(fingerprints(&format!("# Rules\n\n{TIGHT}\n\n")), before);
}

#[test]
fn the_other_place_is_a_related_location_that_the_message_links_to() {
    let run =
        first_run(&Sandbox::new(), &["--select", "contradiction", "Always use semicolons.\nNever use semicolons."]);
    let (result, related) = (&run["results"][0], &run["results"][0]["relatedLocations"][0]);
    assert!(result["message"]["text"].as_str().unwrap().contains("[line 1](1)"), "{result}");
    let region = json!({"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 22});
    assert_eq!((&related["id"], &related["physicalLocation"]["region"]), (&json!(1), &region));
}
