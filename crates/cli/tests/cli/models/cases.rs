//! The files of cases that `hone test` reads.

use prompthone_mock_provider::Response;
use serde_json::json;

use super::with_model;

/// The messages of each request.
fn sent(prompt: &str, name: &str, cases: impl AsRef<[u8]>) -> Vec<String> {
    let (sandbox, server) = with_model([Response::chat("007")]);
    let run = sandbox.file(name, cases).run(&["test", prompt, "--cases", name, "--json", "--concurrency", "1"]);
    let version = &run.json()["versions"][0];
    assert_eq!((run.status, &version["passed"], &*run.stderr), (0, &version["total"], ""), "{run:?}");
    server.received().iter().map(|request| request.messages().join("|")).collect()
}

#[test]
fn every_format_as_people_save_it_gives_the_same_requests() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let files: [(&str, Vec<u8>); 7] = [
        ("a.jsonl", "\u{feff}{\"city\": \"İzmir, \\\"x\\\"\\ny\", \"expected\": \"007\"}\r\n\r\n{\"city\": 1.50, \"expected\": \"007\"}".into()),
        ("a.csv", "city,expected\n\"İzmir, \"\"x\"\"\ny\",007\n1.50,007\n".into()),
        ("b.CSV", "\u{feff}city;Expected;;\r\n\"İzmir, \"\"x\"\"\r\ny\";007;;\r\n1.50;007;;\r\n;;;\r\n".into()),
        ("c.csv", "sep=;\ncity; expected\n\"İzmir, \"\"x\"\"\ny\";007\n1.50;007".into()),
        ("d.tsv", utf16("\u{feff}city\texpected\r\n\"İzmir, \"\"x\"\"\ny\"\t007\r\n1.50\t007\r\n")),
        ("a.yaml", "# Cities\r\n- city: |-\r\n    İzmir, \"x\"\r\n    y\r\n  expected: 007\r\n- {city: 1.50, expected: 007}\r\n".into()),
        ("a.json", "[{\"city\": \"İzmir, \\\"x\\\"\\ny\", \"expected\": \"007\"},\n {\"city\": 1.50, \"expected\": \"007\"}]".into()),
    ];
    for (name, cases) in files {
        assert_eq!(
            sent("Visit {{ city }} now", name, cases),
            ["Visit İzmir, \"x\"\ny now", "Visit 1.50 now"],
            "{name}"
        );
    }
}

#[test]
fn an_input_is_the_users_message_and_a_value_is_never_a_template() {
    let case = json!({"input": "{a}", "a": "${b}", "b": "{{ a }}", "expected": "007"}).to_string();
    assert_eq!(sent("Use {a} and ${b}", "a.jsonl", case), ["Use ${b} and {{ a }}|{a}"]);
}

#[test]
fn a_bad_case_is_named_by_its_line_before_any_call() {
    let good = "{\"city\": \"a\", \"expected\": \"b\"}\n";
    for (name, cases, message) in [
        ("a.jsonl", format!("{good}\n{{\"expected\": \"b\"}}"), "line 3: no value for `city`, a variable of p.md"),
        ("a.jsonl", format!("{good}{{\"city\": "), "line 2: not valid JSON"),
        ("a.jsonl", format!("{good}{{\"city\": \"a\"}}"), "line 2: any answer would pass"),
        (
            "a.jsonl",
            format!("{good}{{\"city\": \"a\", \"regex\": \"(\"}}"),
            "line 2: `regex` is not valid: unclosed group",
        ),
        (
            "a.jsonl",
            format!("{good}{{\"city\": \"a\", \"schema\": {{\"$ref\": \"file:///a.json\"}}}}"),
            "line 2: `schema` is not",
        ),
        ("a.jsonl", String::new(), "holds no cases"),
        (
            "a.csv",
            "city,expected\r\n\"a\r\nb\",c\r\n\r\nd,e,f\r\n".to_owned(),
            "line 5: the row has 3 cells and the head has 2",
        ),
        ("a.csv", "city,expected\na,\"b\nc,d\n".to_owned(), "line 2: a quotation mark is never closed"),
        ("a.yaml", "- city: a\n  expected: b\n- expected: b\n".to_owned(), "line 3: no value for `city`"),
        ("a.yaml", "- city: a\n  expected: b\n- city: [a\n".to_owned(), "line 4"),
        ("a.xlsx", "PK".to_owned(), "the name of a file of cases must end in"),
    ] {
        let (sandbox, server) = with_model([Response::chat("b")]);
        let run = sandbox.file("p.md", "Visit {city}.").file(name, cases).run(&["test", "p.md", "--cases", name]);
        assert!(run.status == 2 && run.stderr.starts_with(&format!("error: {name}: {message}")), "{message}: {run:?}");
        assert!(server.received().is_empty());
    }
}

#[test]
fn each_expectation_tells_a_right_answer_from_a_wrong_one() {
    let schema = json!({"type": "object", "required": ["id"], "properties": {"id": {"type": "integer"}}});
    for (column, wanted, right, wrong) in [
        ("expected", json!("ışık"), " \"IŞIK.\"\n", "ışık yok"),
        ("expected", json!({"a": 1, "b": 2}), "{\"b\":2,\"a\":1}", "{\"a\": 1}"),
        ("expected", json!("sinir"), "SİNİR", "sınır"),
        ("expected", json!("[1, \"b\"]"), "[1.0,\"b\"]", "[\"b\", 1]"),
        ("expected", json!("[12345678901234567891235]"), "[ 12345678901234567891235 ]", "[12345678901234567891234]"),
        ("contains", json!(["Ada", 42]), "Ada is 42", "Ada is 41"),
        ("regex", json!("^\\d{3}$"), "123\n", "1234"),
        ("schema", schema, "```json\n{\"id\": 1}\n```", "{\"id\": \"1\"}"),
    ] {
        let (sandbox, _server) = with_model([right, wrong].map(Response::chat));
        let cases = ["first", "second"].map(|input| json!({"input": input, column: wanted}).to_string()).join("\n");
        let report =
            sandbox.pipe(cases, &["test", "Help the user.", "--cases", "-", "--json", "--concurrency", "1"]).json();
        assert_eq!(
            (&report["versions"][0]["passed"], &report["examples"][0]["line"]),
            (&json!(1), &json!(2)),
            "{report}"
        );
    }
}

#[test]
fn a_column_that_nothing_reads_is_pointed_out() {
    let (sandbox, _server) = with_model([Response::chat("b")]);
    let run = sandbox.file("a.csv", "input,expectd\na,b\n").run(&["test", "Use no emoji.", "--cases", "a.csv"]);
    assert_eq!(run.stderr, "warning: a.csv: `expectd` is no variable of the prompt and no check\n");
}

#[test]
fn drafted_cases_go_to_a_new_file_without_repeats() {
    let draft = |cities: &[&str]| {
        Response::chat(
            json!({"cases": cities.iter().map(|city| json!({"city": city, "expected": ""})).collect::<Vec<_>>()}),
        )
    };
    let (sandbox, server) = with_model([draft(&["Van", "Van"]), draft(&["Van", "Rize", "Bolu"])]);
    let args = ["test", "Visit {{ city }} now.", "--cases", "new.jsonl", "--generate", "2"];
    assert!(sandbox.run(&args).stderr.contains("a model drafted 2 cases"));
    assert_eq!(sandbox.read("new.jsonl"), "{\"city\":\"Van\"}\n{\"city\":\"Rize\"}\n");
    sandbox.run(&args).assert_refused("new.jsonl: already exists, and --generate writes a new file");
    assert_eq!(server.received().len(), 2);
}
