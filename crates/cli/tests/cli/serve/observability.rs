use serde_json::json;

use super::server::Server;

#[test]
fn metrics_count_by_route_and_status() {
    let server = Server::start(&[]);
    for body in [json!({"text": "a"}), json!({"text": "b"}), json!({})] {
        server.post("/v1/count", &body);
    }
    server.get("/made-up", &[]);
    for (series, value) in [
        (r#"hone_requests_total{route="/v1/count",status="200"}"#, 2),
        (r#"hone_requests_total{route="/v1/count",status="400"}"#, 1),
        (r#"hone_requests_total{route="other",status="404"}"#, 1),
        (r#"hone_request_seconds_bucket{route="/v1/count",le="+Inf"}"#, 3),
        (r#"hone_request_seconds_count{route="/v1/count"}"#, 3),
    ] {
        assert_eq!(server.metric(series), Some(value), "{series}");
    }
}

#[test]
fn the_log_has_every_request_and_none_of_its_text() {
    let server = Server::start(&["--log", "debug"]);
    server.post("/v1/refine", &json!({"text": "Please feed the quokka.", "id": "quokka"}));
    server.post("/v1/refine", &json!({"text": "a", "quokka": true}));
    server.get("/quokka?text=quokka", &[]);
    server.get("/healthz", &["Origin: https://quokka.test"]);
    let log = server.log();
    for line in [r#""/v1/refine" status=200"#, r#""/v1/refine" status=400"#, r#""other" status=404"#, "status=403"] {
        assert!(log.contains(line), "{log}");
    }
    assert!(!log.contains("quokka"), "{log}");
}
