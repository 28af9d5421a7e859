use std::process::Command;

use super::server::{Server, wait_until};

fn signal(server: &Server, name: &str) {
    let kill = format!("kill -s {name} {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_signal_closes_idle_connections_and_lets_requests_finish() {
    for name in ["INT", "TERM"] {
        let mut server = Server::start(&[]);
        let mut idle = server.begin("GET", "/healthz", &[]);
        assert_eq!(idle.reply().status, 200);
        let (stalled, body) = server.stall_a_request();

        signal(&server, name);
        assert!(idle.try_reply().is_none());
        drop(idle);
        assert_eq!(stalled.send(body).reply().json(200)["tokens"], 2);
        assert_eq!(server.process.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn a_second_signal_does_not_wait() {
    let mut server = Server::start(&[]);
    let (mut stalled, _) = server.stall_a_request();
    signal(&server, "TERM");
    wait_until(|| server.log().contains("stopping after"));
    signal(&server, "TERM");
    assert!(stalled.try_reply().is_none());
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
    assert!(server.log().contains("stopping at once"));
}
