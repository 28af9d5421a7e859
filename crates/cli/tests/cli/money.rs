//! Prices in `count` and `test --dry-run`, and in the configuration.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, TIGHT};

const PRICES: &str = "[prices.Mine]\ninput = 2\noutput = 10\ncache-read = 0.2\ncache-write = 2.5\ncache-minimum = 1000\ncontext = 3000\n";

/// As many tokens as words.
fn words(count: usize) -> String {
    " word".repeat(count)
}

fn priced() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", PRICES);
    sandbox
}

fn cost(sandbox: &Sandbox, model: &str, text: &str) -> Value {
    sandbox.pipe(text, &["count", "--json", "--model", model]).json()["cost"].take()
}

#[test]
fn a_model_with_only_a_configured_price_is_estimated() {
    let shown = priced().pipe(words(2000), &["count", "--model", "mine"]).output();
    let lines = [
        "about 2000 tokens, 10000 characters (estimate from o200k_base)\n",
        "about $4.00 without caching, about $0.40 with it, for 1000 calls to mine (input only; configured prices)\n",
    ];
    assert_eq!(shown, lines.concat());
    let expected = json!({
        "model": "mine", "calls": 1000, "without_caching": 4.0, "with_caching": 0.4046, "output": 0.0,
        "cached_tokens": 2000, "has_cache": true, "cache_minimum": 1000, "context": 3000, "exceeds_context": false,
        "configured": true,
    });
    assert_eq!(cost(&priced(), "mine", &words(2000)), expected);
    let line = priced().pipe(json!({"text": words(2000)}).to_string(), &["count", "--jsonl", "--model", "mine"]);
    assert_eq!(line.json_lines()[0]["cost"], expected);
}

#[test]
fn remarks_say_what_limits_the_cost() {
    let sandbox = priced();
    sandbox.user_config("prices.any = { input = 1, output = 1, cache-read = 0 }");
    for (model, tokens, remark) in [
        ("mine", 999, "Caching needs a stable start of at least 1000 tokens."),
        ("mine", 3001, "The prompt does not fit the context of 3000 tokens."),
        ("any", 5, "The cache's minimum is not known, so any length counts as cached."),
        ("gpt-4", 5, "No price for caching is known."),
        ("ft:gpt-4o:acme::1", 5, "No price is known for ft:gpt-4o:acme::1."),
    ] {
        assert_eq!(sandbox.pipe(words(tokens), &["count", "--model", model]).output().lines().last(), Some(remark));
    }
    assert_eq!(cost(&sandbox, "ft:gpt-4o:acme::1", TIGHT), Value::Null);
}

#[test]
fn only_the_text_before_a_changing_variable_is_cached() {
    let text = format!("{}.\n\nIt is {{{{now}}}}.\n\n{}", words(1200), words(1100));
    assert!((1200..1210).contains(&cost(&priced(), "mine", &text)["cached_tokens"].as_u64().unwrap()));
    let report = priced().pipe(&text, &["check", "--format", "concise", "--select", "cache-breaker"]);
    assert!(report.stdout.contains("so 1101 stable tokens"), "{report:?}");
}

#[test]
fn a_configured_key_overrides_only_that_part_of_a_built_in_price() {
    let sandbox = Sandbox::new();
    let built_in = cost(&sandbox, "gpt-4o", TIGHT);
    sandbox.user_config("model = 'gpt-4o'\nprices.gpt-4o.input = 7").file("hone.toml", "prices.gpt-4o.input = 100");
    let own = sandbox.run(&["count", "--json", TIGHT]).json()["cost"].take();
    assert_eq!((&own["without_caching"], &own["configured"]), (&json!(0.5), &json!(true)));
    assert_eq!((&own["context"], &built_in["configured"]), (&json!(128_000), &json!(false)));
    assert!(own["prices_date"].is_string() && own["prices_date"] == built_in["prices_date"]);
    assert_eq!(cost(&sandbox, "gpt-4o-mini", TIGHT)["configured"], false);
    assert_eq!(sandbox.run(&["count", "--json", "--encoding", "o200k_base", TIGHT]).json().get("cost"), None);
}

#[test]
fn several_files_are_priced_in_their_rows() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", format!("model = 'mine'\n{PRICES}")).file("a.md", words(4000)).file("b.md", words(500));
    insta::assert_snapshot!(sandbox.run(&["count", "-f", "a.md", "-f", "b.md"]).output());
}

#[test]
fn a_bad_price_is_refused() {
    for (keys, cause) in [
        ("input = -1, output = 1", "a price is a number from 0"),
        ("input = nan, output = 1", "a price is a number from 0"),
        ("input = 1, output = inf", "a price is a number from 0"),
        ("input = '$3', output = 1", "in dollars for a million tokens"),
        ("input = 1", "needs `input` and `output`"),
        ("input = 1, output = 1, cache-write = 2", "needs `cache-read`"),
        ("input = 1, output = 1, context = 0", "`context` above 0"),
        ("input = 1, output = 1, context = 1.5", "a whole number of tokens"),
        ("input = 1, output = 1, cached = 1", "unknown field `cached`"),
        ("input = 1, output = 1 }\nprices.M = { input = 1, output = 1", "is given twice"),
    ] {
        let run = Sandbox::new().file("hone.toml", format!("prices.m = {{ {keys} }}")).run(&["count", TIGHT]);
        assert!(run.status == 2 && run.stderr.contains("hone.toml") && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_dry_run_writes_each_version_to_the_cache_once() {
    let sandbox = priced();
    sandbox.file("a.md", words(1000)).file("b.md", format!("{{{{topic}}}}{}", words(999)));
    sandbox.file("cases.csv", "input,topic,expected\none,cats,x\ntwo,dogs,y\n");
    let run = |more: &[&str]| {
        let args = ["test", "a.md", "b.md", "--cases", "cases.csv", "--dry-run", "--max-output-tokens", "100"];
        sandbox.run(&[&args, more].concat())
    };
    let cost = run(&["--model", "mine", "--json"]).json()["cost"].take();
    let sums = ["without_caching", "with_caching", "output"].map(|key| cost[key].as_f64().unwrap());
    assert_eq!(sums, [0.012_008, 0.010_708, 0.004]);
    let price = "up to about $0.012 without caching, up to about $0.011 with it, for 4 calls to mine \
        ($0.004 of it for output; configured prices)\n";
    assert_eq!(run(&["--model", "mine"]).output(), run(&[]).output() + price);
    assert_eq!(run(&["--json"]).json().get("cost"), None);
    let judged = run(&["--model", "mine", "--json", "--judge", "--repeat", "2"]).json();
    assert_eq!(judged["cost"]["calls"], judged["calls"]);
}

#[test]
fn compile_prices_both_versions_and_warns_if_the_shorter_costs_more() {
    let sandbox = Sandbox::new();
    let prices = |minimum| format!("[prices.own]\ninput = 10\noutput = 0\ncache-read = 1\ncache-minimum = {minimum}");
    let args = ["compile", "Please fix the auth issue.", "--model", "own", "--model", "gpt-oss", "--reuse", "100001"];
    let result = |minimum| sandbox.file("hone.toml", prices(minimum)).run(&[&args[..], &["--json"]].concat()).json();
    let sums = |result: &serde_json::Value| {
        ["original", "optimized"].map(|side| result["costs"][0][side]["with_caching"].as_f64())
    };
    let warns =
        |result: &serde_json::Value| crate::sandbox::column(&result["warnings"], "code").contains(&"costs-more");

    let (cached, under) = (result(5), result(6));
    assert_eq!((sums(&cached), warns(&cached)), ([Some(0.60006), Some(0.50005)], false));
    assert_eq!((sums(&under), warns(&under)), ([Some(0.60006), Some(5.00005)], true));
    let report = sandbox.run(&args).stderr;
    assert!(report.contains("With caching     about $0.60 → about $5.00\n"), "{report}");
    assert!(report.contains("No price is known for gpt-oss."), "{report}");
}
