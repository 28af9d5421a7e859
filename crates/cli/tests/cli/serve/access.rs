use super::server::Server;
use crate::sandbox::Sandbox;

const EXTENSION: &str = "chrome-extension://abcdefghijklmnopabcdefghijklmnop";
const PREFLIGHT: &str = "Access-Control-Request-Method: POST";
const BODY: &str = r#"{"text": "one two"}"#;

fn with_token() -> Server {
    Server::start_in(Sandbox::new(), &["--log", "debug"], &[("HONE_SERVE_TOKEN", "open-sesame")])
}

#[test]
fn listens_on_loopback_and_prints_the_port_it_got() {
    let server = Server::start(&[]);
    assert_eq!(server.address.ip().to_string(), "127.0.0.1");
    assert_eq!(server.get("/healthz", &[]).json(200)["status"], "ok");
}

#[test]
fn refuses_to_listen_elsewhere_without_a_token() {
    // Reserved for documentation: no machine has it, so not even a broken guard could serve there.
    Sandbox::new()
        .run(&["serve", "--host", "192.0.2.1", "--port", "0"])
        .assert_refused("192.0.2.1 is not a loopback address; set HONE_SERVE_TOKEN to a bearer token to listen there");
}

#[test]
fn a_port_in_use_is_one_line_of_error() {
    let server = Server::start(&[]);
    let run = Sandbox::new().run(&["serve", "--port", &server.address.port().to_string()]);
    assert_eq!((run.status, run.stderr.lines().count()), (2, 1));
    assert!(run.stderr.starts_with(&format!("error: cannot listen on {}", server.address)), "{run:?}");
}

#[test]
fn answers_only_for_its_own_hosts() {
    let server = Server::start(&["--allow-host", "hone.test"]);
    for host in ["localhost", "LocalHost:1", "127.0.0.1:7468", "[::1]:7468", "hone.test:443"] {
        assert_eq!(server.get("/healthz", &[&format!("Host: {host}")]).status, 200, "{host}");
    }
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test", "x@localhost", "192.0.2.1", "", "é"] {
        for path in ["/healthz", "/missing"] {
            assert!(server.get(path, &[&format!("Host: {host}")]).error(403).contains("Host"), "{host}");
        }
    }
    assert!(server.connect().send("GET /healthz HTTP/1.0\r\n\r\n").reply().error(403).contains("Host"));
}

#[test]
fn a_host_name_that_could_never_match_is_refused() {
    let run = Sandbox::new().run(&["serve", "--port", "0", "--allow-host", "hone.test:80"]);
    run.assert_refused("--allow-host takes a name without scheme or port: hone.test:80");
}

#[test]
fn its_own_page_and_extensions_may_read_replies() {
    let server = Server::start(&[]);
    for origin in [&format!("http://{}", server.address), EXTENSION, "moz-extension://0b1c", "safari-web-extension://A"]
    {
        let reply = server.submit("POST", "/v1/count", &[&format!("Origin: {origin}")], BODY).reply();
        assert_eq!((reply.status, reply.header("access-control-allow-origin")), (200, Some(origin)));
    }
}

#[test]
fn a_foreign_origin_gets_403_and_no_grant() {
    let server = Server::start(&[]);
    let lookalike = format!("http://{}.other.test", server.address);
    for origin in ["https://other.test", "null", "http://127.0.0.1:1", "file://", "", &lookalike] {
        for method in ["POST", "OPTIONS"] {
            let reply = server.submit(method, "/v1/count", &[&format!("Origin: {origin}"), PREFLIGHT], BODY).reply();
            assert!(reply.error(403).contains("Origin"), "{origin}");
            assert_eq!(reply.header("access-control-allow-origin"), None);
        }
    }
}

#[test]
fn an_extension_passes_the_preflight_without_the_token_and_can_read_a_refusal() {
    let server = with_token();
    let origin = format!("Origin: {EXTENSION}");
    let preflight = server.begin("OPTIONS", "/v1/count", &[&origin, PREFLIGHT]).reply();
    assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (200, Some(EXTENSION)));
    assert_eq!(preflight.header("access-control-allow-headers"), Some("authorization,content-type"));

    let refusal = server.submit("POST", "/v1/count", &[&origin], BODY).reply();
    assert_eq!((refusal.status, refusal.header("access-control-allow-origin")), (401, Some(EXTENSION)));
}

#[test]
fn a_token_that_is_set_is_required_and_never_logged() {
    let server = with_token();
    let count = |value: &str| server.submit("POST", "/v1/count", &[&format!("Authorization: {value}")], BODY).reply();
    for wrong in ["", "Bearer", "Bearer open", "Bearer open-sesame!", "Basic open-sesame", "open-sesame"] {
        let reply = count(wrong);
        assert_eq!(reply.error(401), "the bearer token is missing or wrong");
        assert_eq!(reply.header("www-authenticate"), Some("Bearer"));
    }
    for right in ["Bearer open-sesame", "bearer open-sesame"] {
        assert_eq!(count(right).json(200)["tokens"], 2);
    }
    assert!(!server.log().contains("sesame"));
}
