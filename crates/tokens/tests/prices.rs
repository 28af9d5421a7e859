//! Which names get which price. No test holds a sum, so that the table can be made again.

#![cfg(all(test, feature = "prices"))]

use prompthone_tokens::Price;

fn price(name: &str) -> Option<Price> {
    Price::for_model(name, 1000)
}

#[test]
fn a_snapshot_or_a_hosts_spelling_is_the_same_model() {
    let rows = [
        ("gpt-4o", &["GPT-4o", "openai/gpt-4o", "azure/gpt-4o-2024-11-20", "gpt-4o-2031-01-20"][..]),
        ("gpt-3.5-turbo", &["gpt-35-turbo", "gpt-3.5-turbo-0125"]),
        ("gemini-2.5-flash", &["models/gemini-2.5-flash", "openrouter/google/gemini-2.5-flash"]),
        ("claude-haiku-4-5", &["anthropic/claude-haiku-4.5", "claude-haiku-4-5@20251001"]),
        ("claude-opus-4-6", &["us.anthropic.claude-opus-4-6-v1", "anthropic.claude-opus-4-6-20260205-v1:0"]),
    ];
    for (model, names) in rows {
        assert!(price(model).is_some(), "{model}");
        names.iter().for_each(|name| assert_eq!(price(name), price(model), "{name}"));
    }
}

#[test]
fn a_variant_or_a_dearer_snapshot_has_its_own_price() {
    for name in ["gpt-4o-mini", "gpt-4o-mini-2024-07-18", "gpt-4o-2024-05-13", "gpt-4o-20240513"] {
        assert!(price(name).is_some() && price(name) != price("gpt-4o"), "{name}");
    }
}

#[test]
fn a_fine_tune_or_an_unknown_model_has_no_price() {
    let tuned = ["ft:gpt-4o:acme::1", "ft:gpt-4-0613", "gpt-4o-mini-2024-07-18.ft-1", "tunedModels/gemini-2.5-flash"];
    let unknown = ["gpt-4o-nano", "gpt-4o:free", "acme/gpt-4o", "claude-opus-4-9", "gpt-oss-20b", "claude", "gpt-5.9"];
    let odd = ["", "/", "-20250101", "anthropic.", "gpt-4o-2024-13", "gpt-4o-ğğğğğğ"];
    for name in [&tuned[..], &unknown, &odd].concat() {
        assert_eq!(price(name), None, "{name}");
    }
}

#[test]
fn a_long_prompt_is_dearer_from_the_first_token_past_the_tier() {
    let input = |tokens| Price::for_model("gpt-5.4", tokens).unwrap().input;
    assert!(input(0) == input(272_000) && input(272_000) < input(272_001) && input(272_001) == input(usize::MAX));
}

#[test]
fn the_caches_minimum_goes_by_model() {
    let minimums = ["gpt-4o", "claude-opus-5", "claude-haiku-4-5", "gpt-4"].map(|name| price(name)?.cache_minimum);
    assert_eq!(minimums, [Some(1024), Some(512), Some(4096), None]);
}
