use prompthone_core::{Options, Rule, check, refine};

fn flags(text: &str, strict: bool) -> String {
    let mut options = Options::default();
    options.rules = [Rule::AmbiguousPronoun, Rule::VagueReferent, Rule::BareImperative].into_iter().collect();
    options.strict = strict;
    let flag = |finding: prompthone_core::Finding| {
        [finding.word.as_deref(), finding.subtype].into_iter().flatten().collect::<Vec<_>>().join(":")
    };
    check(text, &options).findings.into_iter().map(flag).collect::<Vec<_>>().join(",")
}

#[track_caller]
fn assert_flags(strict: bool, rows: &[(&str, &str)]) {
    let wrong: Vec<_> = rows
        .iter()
        .map(|&(text, expected)| (text, flags(text, strict), expected))
        .filter(|(_, found, expected)| found != expected)
        .map(|row| format!("{row:?}"))
        .collect();
    assert!(wrong.is_empty(), "(text, flagged, expected): {wrong:#?}");
}

#[track_caller]
fn assert_quiet(strict: bool, texts: &[&str]) {
    assert_flags(strict, &texts.iter().map(|&text| (text, "")).collect::<Vec<_>>());
}

#[test]
fn a_pronoun_with_no_referent_is_flagged() {
    assert_flags(
        false,
        &[
            ("fix it", "it"),
            ("FIX IT", "it"),
            ("write docs for that", "that"),
            ("add a test for it", "it"),
            ("Fix this. Tests are red", "this"),
            ("do that and deploy", "that"),
            ("ok, try that", "that"),
            ("move that to utils", "that"),
            ("delete those please", "those"),
            ("That’s wrong", "that"),
            ("they are broken", "they"),
            ("change its name", "its"),
            ("parallelize it", "it"),
            ("cmd to run those?", "those"),
            ("What language is it written in?", "it"),
            ("put it in a `TempDir`", "it"),
            ("will this work on windows?", "this"),
            ("make this faster", "this"),
            ("Can you fix it and push that?", "it,that"),
            ("bunu düzelt", "bunu"),
            ("ŞUNU SİL", "şunu"),
            ("sunu duzelt", "sunu"),
            ("hayır, onları kaldır", "onları"),
            ("bu çalışmıyor", "bu"),
        ],
    );
}

#[test]
fn a_vague_word_is_flagged_in_a_short_request() {
    assert_flags(
        false,
        &[
            ("use the other one", "other"),
            ("add something", "something"),
            ("clean up the stuff", "stuff"),
            ("put the config somewhere", "somewhere"),
            ("something is broken", "something"),
            ("diğerini kullan", "diğerini"),
            ("bir şey ekle", "bir şey"),
        ],
    );
}

#[test]
fn a_command_with_no_object_is_flagged() {
    assert_flags(
        false,
        &[
            ("Fix", "fix:bare_verb"),
            ("Please refactor.", "refactor:bare_verb"),
            ("Make good", "make:verb_adjective"),
            ("Make better/faster", "make:verb_adjective"),
            ("Clean up", "clean:verb_adjective"),
            ("Düzelt", "düzelt:bare_verb"),
            ("Daha iyi yap", "yap:verb_adjective"),
        ],
    );
}

#[test]
fn by_default_the_prompt_may_supply_the_referent() {
    let rows = [
        ("Open parser.rs and format it", "it"),
        ("/etc/hosts is wrong, fix that", "that"),
        ("Add tests and run them", "them"),
        ("Take the parser and the lexer and merge them", "them"),
        ("Fix this:\n```\nx = [1,\n```", "this"),
        ("Is it possible to use Rust 1.80?", "it"),
        ("It seems that the cache is stale", "it"),
        ("This is my first Rust project", "this"),
        ("that's great, thanks", "that"),
        ("got it", "it"),
        ("compare a.rs with the other file b.rs", "other"),
        ("delete everything in dist", "everything"),
        ("don't change anything", "anything"),
        ("parser.rs dosyasını aç ve onu biçimlendir", "onu"),
        ("Şunu düzelt: x = [1,", "şunu"),
    ];
    assert_quiet(false, &rows.map(|(text, _)| text));
    assert_flags(true, &rows);
}

#[test]
fn other_roles_and_protected_text_are_never_flagged() {
    assert_quiet(
        true,
        &[
            "fix this bug",
            "these tests are failing",
            "what is that website?",
            "will that fix work on windows?",
            "Write a function that takes a list",
            "Ensure that the tests pass",
            "Fix the bug",
            "Add tests",
            "Rename `it` to `iter`",
            "Email the IT team",
            "/compact keep it short",
            "<pasted_content id=\"a\">\nfix it\n</pasted_content id=\"a\">",
            "yes",
            "continue",
            "go on",
            "",
            "bu dosyayı sil",
            "Testleri çalıştır",
            "devam et",
            "Sonuçları tablo olarak sunun",
            "Evin önü temiz olsun",
        ],
    );
}

#[test]
fn refine_keeps_to_its_seven_passes() {
    assert_eq!(refine("Delete them.", &Options::default()).suggestions, []);
}

#[test]
fn that_before_a_plural_subject_is_a_conjunction() {
    let texts = ["Ensure that tests are fast.", "Make sure that builds pass.", "Make sure that works."];
    assert_eq!(
        texts.map(|text| crate::harness::findings(prompthone_core::Rule::AmbiguousPronoun, text).len()),
        [0, 0, 1]
    );
}
