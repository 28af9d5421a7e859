use serde_json::json;

use super::server::Server;

const MIB: usize = 1 << 20;

#[test]
fn a_body_that_is_no_record_gets_400() {
    let server = Server::start(&[]);
    let deep = format!(r#"{{"text": {}}}"#, "[".repeat(100_000));
    let cases: [(&[u8], &str); 8] = [
        (b"", "not valid JSON (column 0)"),
        (b"{\"text\": ", "not valid JSON (column 9)"),
        (b"[1]", "not a JSON object"),
        (b"\xff", "not UTF-8"),
        (b"{}", "no `text` key"),
        (b"{\"text\": 1}", "`text` is not a string"),
        (br#"{"text": "\ud800"}"#, "`text` is not valid Unicode"),
        (deep.as_bytes(), "not valid JSON (column 100010)"),
    ];
    for (body, message) in cases {
        assert_eq!(server.submit("POST", "/v1/check", &[], body).reply().error(400), message);
    }
}

#[test]
fn unknown_options_are_all_named() {
    let reply = Server::start(&[]).post("/v1/count", &json!({"text": "a", "tokenizer": "t.json", "select": []}));
    assert_eq!(reply.error(400), "unknown options `select`, `tokenizer`; expected one of text, id, encoding, model");
}

#[test]
fn a_bad_option_gets_400_and_says_why() {
    let server = Server::start(&[]);
    for (path, body, reason) in [
        ("/v1/classify", json!({"text": "a", "answers": {"a": 1}}), "`answers` is not an object of strings"),
        ("/v1/check", json!({"text": "a", "select": ["nope"]}), "`select`: unknown rule `nope`"),
        ("/v1/refine", json!({"text": "a", "unsafe_fixes": "yes"}), "`unsafe_fixes`: invalid type"),
        ("/v1/count", json!({"text": "a", "model": "nope"}), "set `encoding` instead"),
        ("/v1/count", json!({"text": "a", "model": "gpt-4o", "encoding": "o200k_base"}), "not both"),
        ("/v1/verify", json!({"text": "a"}), "no `candidate` key"),
        ("/v1/compile", json!({"text": "a", "reuse": 0}), "`reuse`: invalid value"),
    ] {
        let error = server.post(path, &body).error(400);
        assert!(error.contains(reason) && !error.contains(" at line "), "{error}");
    }
}

#[test]
fn an_option_that_the_prompt_cannot_meet_gets_422() {
    let reply = Server::start(&[]).post("/v1/compile", &json!({"text": "List 3 risks.", "stage": 4}));
    assert!(reply.error(422).contains("stage"));
}

#[test]
fn a_wrong_path_gets_404_and_a_wrong_method_405() {
    let server = Server::start(&[]);
    assert!(server.get("/v1/nothing", &[]).error(404).starts_with("no such route; expected one of GET /, "));
    let reply = server.get("/v1/count", &[]);
    assert_eq!((&*reply.error(405), reply.header("allow")), ("/v1/count takes POST", Some("POST")));
    assert_eq!(server.post("/healthz", &json!({})).error(405), "/healthz takes GET");
}

#[test]
fn a_body_over_one_mebibyte_gets_413_however_it_is_sent() {
    let server = Server::start(&[]);
    let padded = |size: usize| format!(r#"{{"text":"a"}}{}"#, " ".repeat(size - 12));
    let whole = |size| server.submit("POST", "/v1/count", &[], padded(size)).reply();
    assert_eq!(whole(MIB).json(200)["tokens"], 1);

    let announced = server.begin("POST", "/v1/count", &["Content-Length: 99999999999"]).reply();
    let chunked = server.begin("POST", "/v1/count", &["Transfer-Encoding: chunked"]);
    let chunked = chunked.send(format!("{:x}\r\n{}\r\n0\r\n\r\n", MIB + 1, padded(MIB + 1))).reply();
    for reply in [whole(MIB + 1), announced, chunked] {
        assert_eq!(reply.error(413), "the body is over 1 MiB");
    }
}

#[test]
fn an_option_that_is_null_counts_as_absent() {
    let server = Server::start(&[]);
    let nulls = json!({"text": "List 3 risks.", "candidate": null, "language": null, "reuse": null, "use": null});
    let reply = |body| server.post("/v1/compile", body).json(200);
    assert_eq!(reply(&nulls), reply(&json!({"text": "List 3 risks."})));
}
