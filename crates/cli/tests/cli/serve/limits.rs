use std::iter::repeat_with;

use serde_json::json;

use super::server::{Server, wait_until};

#[test]
fn a_request_over_the_cap_gets_429_while_health_checks_go_on() {
    let server = Server::start(&["--max-requests", "1"]);
    let (stalled, body) = server.stall_a_request();
    let refused = server.post("/v1/count", &json!({"text": "a"}));
    assert_eq!((&*refused.error(429), refused.header("retry-after")), ("too many requests at once", Some("1")));
    assert_eq!(server.get("/healthz", &[]).status, 200);

    assert_eq!(stalled.send(body).reply().status, 200);
    assert_eq!(server.post("/v1/count", &json!({"text": "a"})).status, 200);
}

#[test]
fn a_client_that_leaves_frees_its_place() {
    let server = Server::start(&["--max-requests", "1"]);
    drop(server.stall_a_request());
    wait_until(|| server.metric("hone_requests_in_flight") == Some(0));
    assert_eq!(server.post("/v1/count", &json!({"text": "a"})).status, 200);
}

#[test]
fn a_connection_over_the_cap_is_served_once_another_closes() {
    let server = Server::start(&["--max-connections", "1"]);
    let (first, body) = server.stall_a_request();
    let mut second = server.begin("GET", "/metrics", &[]);
    assert_eq!(first.send(body).reply().status, 200);
    // Had it been served at once, it would not have seen the first one's count.
    assert!(second.reply().body.contains(r#"hone_requests_total{route="/v1/count",status="200"} 1"#));
}

#[test]
fn slow_clients_time_out() {
    let server = Server::start(&["--client-timeout-ms", "200"]);
    assert!(server.connect().try_reply().is_none());
    assert!(server.connect().send("POST /v1/count HTTP/1.1\r\n").try_reply().is_none());

    // On a stalled machine the head itself may come late, which only closes the connection.
    let without_body = || server.begin("POST", "/v1/count", &["Content-Length: 9"]).try_reply();
    let reply = repeat_with(without_body).take(50).flatten().next().unwrap();
    assert_eq!(reply.error(408), "the body did not arrive in time");
}

#[test]
fn a_head_over_64_kibibytes_or_100_headers_gets_431() {
    let server = Server::start(&[]);
    let of_size = |size: usize| {
        let start = "GET /healthz HTTP/1.1\r\nHost: localhost\r\nPadding: ";
        server.connect().send(format!("{start}{}\r\n\r\n", "a".repeat(size - start.len() - 4))).reply().status
    };
    assert_eq!([65_536, 65_537, 100_000, 4 << 20].map(of_size), [200, 431, 431, 431]);
    let beside_host = |count| server.get("/healthz", &vec!["Padding: a"; count]).status;
    assert_eq!([99, 100].map(beside_host), [200, 431]);
}
