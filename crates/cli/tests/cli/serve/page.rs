//! What the page does is tested in a browser, in `web/tests`.

use super::server::Server;
use crate::sandbox::Sandbox;

#[test]
fn the_page_and_what_it_loads_need_no_token_and_have_a_strict_policy() {
    let server = Server::start_in(Sandbox::new(), &[], &[("HONE_SERVE_TOKEN", "token")]);
    let page = server.get("/", &[]).body;
    let files = [
        ("", "text/html; charset=utf-8"),
        ("assets/page.js", "text/javascript; charset=utf-8"),
        ("assets/page.css", "text/css; charset=utf-8"),
        ("assets/icon.svg", "image/svg+xml"),
    ];
    for (path, media_type) in files {
        let reply = server.get(&format!("/{path}"), &[]);
        assert_eq!((reply.status, reply.header("content-type")), (200, Some(media_type)));
        let policy = reply.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none';") && !policy.contains("unsafe"), "{policy}");
        assert!(page.contains(path), "the page does not load {path}");
    }
}
