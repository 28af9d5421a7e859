//! Which models a configuration yields. Nothing here sends a request.

use prompthone_router::{Config, Router, SystemClock};

use crate::harness::{router, try_router};

fn lineup(config: &str) -> Vec<String> {
    let models = router(config).0.health().into_iter();
    models.map(|model| format!("{} {}/{}", model.tier, model.provider, model.id.unwrap_or_default())).collect()
}

#[test]
fn a_key_in_the_environment_switches_nothing_on() {
    let config = Config::default();
    let router = Router::new(&config, |name| panic!("{name} was read"), SystemClock).unwrap();
    assert!(!config.is_on() && router.health().is_empty());
}

#[test]
fn three_presets_share_the_tiers() {
    let expected = [
        "1 groq/openai/gpt-oss-20b",
        "2 gemini/gemini-3.8-flash",
        "2 groq/qwen/qwen3.8-27b",
        "3 gemini/gemini-4-argon",
        "3 huggingface/openai/gpt-oss-120b",
    ];
    assert_eq!(lineup("[providers.groq]\n[providers.gemini]\n[providers.huggingface]"), expected);
}

#[test]
fn each_hosted_preset_fills_every_tier_alone() {
    for name in ["groq", "gemini", "huggingface", "openai", "anthropic"] {
        let tiers: Vec<u8> = router(&format!("only = ['{name}']")).0.health().iter().map(|model| model.tier).collect();
        assert_eq!(tiers, [1, 2, 3], "{name}");
    }
}

#[test]
fn own_models_replace_a_presets() {
    assert_eq!(lineup("[[models]]\nprovider = 'groq'\nid = 'new'\ntier = 2"), ["2 groq/new"]);
}

#[test]
fn a_choice_overrides_what_is_switched_on() {
    let providers = "[providers.groq]\n[providers.ollama]\nenabled = false";
    assert!(lineup(providers).iter().all(|model| model.contains("groq")));
    let chosen = lineup(&format!("only = ['ollama', 'llamacpp/org/a:b', 'ollama']\n{providers}"));
    assert_eq!(chosen, ["3 ollama/", "3 llamacpp/org/a:b"]);
}

#[test]
fn mistakes_are_named_without_quoting_a_value() {
    for (config, message) in [
        ("only = ['grok']", "unknown provider `grok`; choose from anthropic, gemini, groq"),
        ("only = ['ollama/']", "the id is empty"),
        ("[providers.own]", "set `kind`"),
        ("[providers.own]\nkind = 'openai'\nbase_url = 'localhost:1'", "set `base_url`"),
        ("[providers.groq]\nbase_url = 'https://me:secret@host.invalid'", "cannot hold credentials"),
        ("[providers.groq]\nbase_url = 'https://host.invalid/?key=secret'", "cannot hold credentials"),
        ("[providers.groq]\napi_key_env = 'sk-secret'", "takes the name of a variable"),
        ("[[models]]\nprovider = 'groq'\ntier = 4", "`tier` must be 1, 2 or 3"),
    ] {
        let error = try_router(config).err().unwrap().to_string();
        assert!(error.contains(message) && !error.contains("secret"), "{error}");
    }
}
