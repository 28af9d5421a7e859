use prompthone_mock_provider::{MockProvider, Response};

use super::{BETTER, DRAFT, config, rewrite, with_model};
use crate::sandbox::{Run, Sandbox};

const KEY: &str = "test-key-0123456789";

fn enhance_with_key(sandbox: &Sandbox, flags: &[&str]) -> Run {
    Run::of(sandbox.command(&[&["enhance", "--json", DRAFT], flags].concat()).env("GROQ_API_KEY", KEY), b"")
}

#[test]
fn a_key_alone_sends_nothing_and_the_flag_switches_a_preset_on() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([rewrite(BETTER)]));
    sandbox.user_config(&format!("[providers.groq]\nenabled = false\nbase_url = '{}'", server.url()));
    assert_eq!(enhance_with_key(&sandbox, &[]).json()["source"], "offline");
    assert!(server.received().is_empty());

    assert_eq!(enhance_with_key(&sandbox, &["--provider", "groq"]).json()["source"], "groq/openai/gpt-oss-20b");
    assert_eq!(server.received()[0].headers["authorization"], format!("Bearer {KEY}"));
    let without_key = sandbox.run(&["enhance", "--provider", "groq", DRAFT]);
    assert!(without_key.status == 0 && without_key.stderr.contains("no key: set GROQ_API_KEY"), "{without_key:?}");
}

#[test]
fn offline_and_isolated_send_nothing() {
    let (sandbox, server) = with_model([rewrite(BETTER)]);
    for flag in ["--offline", "--isolated"] {
        assert_eq!(sandbox.run(&["enhance", "--json", flag, DRAFT]).json()["source"], "offline");
    }
    for command in ["refine", "check", "count", "contract"] {
        sandbox.run(&[command, DRAFT]).output();
    }
    assert!(server.received().is_empty());
}

#[test]
fn a_local_server_uses_the_model_that_is_named_or_else_what_it_lists() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([Response::list(&["listed"]), rewrite(BETTER)]));
    sandbox.user_config(&format!("[providers.ollama]\nbase_url = '{}'", server.url()));
    assert_eq!(enhance_with_key(&sandbox, &[]).json()["source"], "ollama/listed");
    assert_eq!(enhance_with_key(&sandbox, &["--provider", "ollama/qwen:8b"]).json()["source"], "ollama/qwen:8b");
}

#[test]
fn a_local_server_is_never_reached_through_a_proxy() {
    let ((sandbox, _server), proxy) = (with_model([rewrite(BETTER)]), MockProvider::script([rewrite(BETTER)]));
    let run = Run::of(sandbox.command(&["enhance", "--json", DRAFT]).env("http_proxy", proxy.url()), b"");
    assert_eq!((run.json()["source"].as_str(), proxy.received().len()), (Some("local/m"), 0));
}

#[test]
fn a_project_cannot_name_a_provider() {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script([rewrite(BETTER)]));
    let run = sandbox.file("hone.toml", config(&server, &[])).run(&["enhance", DRAFT]);
    assert!(run.status == 2 && run.stderr.contains("belong in your own config.toml"), "{run:?}");
    assert!(server.received().is_empty());
}

#[test]
fn a_key_pasted_into_the_file_is_refused_and_not_shown() {
    for line in [format!("api_key = '{KEY}'"), format!("api_key_env = {KEY}"), format!("api_key_env = '{KEY}'")] {
        let sandbox = Sandbox::new();
        let own = config(&MockProvider::script([rewrite(BETTER)]), &[]);
        let run = sandbox.user_config(&(own + &line)).run(&["enhance", DRAFT]);
        assert!(run.status == 2 && run.stderr.contains("key") && !run.stderr.contains(KEY), "{run:?}");
    }
}

#[test]
fn an_unknown_provider_is_an_error() {
    Sandbox::new().run(&["enhance", "--provider", "grok", DRAFT]).assert_refused(
        "unknown provider `grok`; choose from anthropic, gemini, groq, huggingface, llamacpp, ollama, openai",
    );
}
