use crate::sandbox::{Run, Sandbox, TIGHT, WORDY, column};

const NO_FILLER: &str = "ignore = ['filler']";

fn removes_filler(sandbox: &Sandbox, flags: &[&str]) -> bool {
    sandbox.pipe(WORDY, &[&["refine"], flags].concat()).output() == TIGHT
}

#[test]
fn flags_beat_the_project_which_beats_the_user() {
    let sandbox = Sandbox::new();
    sandbox.user_config(NO_FILLER);
    assert!(!removes_filler(&sandbox, &[]));
    sandbox.file("hone.toml", "select = ['fillerStrip']");
    assert!(removes_filler(&sandbox, &[]));
    assert!(!removes_filler(&sandbox, &["--ignore", "dedup,filler"]));
    sandbox.file("hone.toml", NO_FILLER);
    assert!(removes_filler(&sandbox, &["--select", "filler"]));
}

#[test]
fn isolated_reads_no_file_and_config_replaces_the_nearest() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "broken").file("other.toml", NO_FILLER);
    assert!(!removes_filler(&sandbox, &["--config", "other.toml"]));
    sandbox.run(&["check", WORDY, "--config", "gone.toml"]).assert_refused("gone.toml: no such file");
    sandbox.user_config("broken");
    assert!(removes_filler(&sandbox, &["--isolated"]));
}

#[test]
fn each_file_takes_the_nearest_config_above_it() {
    let sandbox = Sandbox::new();
    sandbox.file("../hone.toml", NO_FILLER).file("AGENTS.md", WORDY);
    sandbox.file("app/hone.toml", "").file("app/deep/AGENTS.md", WORDY);
    assert_eq!(column(&sandbox.run(&["refine", "--json", "."]).json()["files"], "refined"), [WORDY, TIGHT]);
}

#[cfg(unix)]
#[test]
fn without_hone_home_the_user_config_is_in_the_usual_folder() {
    let sandbox = Sandbox::new();
    sandbox.file("../.config/hone/config.toml", NO_FILLER);
    assert!(removes_filler(&sandbox, &[]));
    assert_eq!(Run::of(sandbox.command(&["refine"]).env_remove("HONE_HOME"), WORDY.as_bytes()).output(), WORDY);
}

#[test]
fn unsafe_fixes_can_be_set_and_overridden() {
    let sandbox = Sandbox::new();
    let prompt = "Add a retry to the uploader. Cap the wait at 30 s. Keep the public API.";
    let restructures = |flags: &[&str]| sandbox.pipe(prompt, &[&["refine"], flags].concat()).output().contains("GOAL");
    assert!(!restructures(&[]) && restructures(&["--unsafe-fixes"]));
    sandbox.file("hone.toml", "unsafe-fixes = true");
    assert!(restructures(&[]) && !restructures(&["--no-unsafe-fixes"]));
}

#[test]
fn language_and_fail_on_can_be_set_and_overridden() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "language = 'tr'\nfail-on = 'advice'");
    let status = |flags: &[&str]| sandbox.pipe(WORDY, &[&["check"], flags].concat()).status;
    assert_eq!(status(&[]), 0);
    assert_eq!(status(&["--language", "en"]), 1);
    assert_eq!(status(&["--language", "en", "--fail-on", "error"]), 0);
}

#[test]
fn a_model_and_an_encoding_replace_each_other_across_layers() {
    let sandbox = Sandbox::new();
    let encoding = |flags: &[&str]| sandbox.run(&[&["count", "--json"], flags].concat()).json()["encoding"].take();
    sandbox.user_config("encoding = 'o200k_base'").file("hone.toml", "model = 'gpt-4'");
    assert_eq!(encoding(&[]), "cl100k_base");
    assert_eq!(encoding(&["--encoding", "o200k_base"]), "o200k_base");

    sandbox.file("both.toml", "model = 'gpt-4'\nencoding = 'o200k_base'");
    sandbox.run(&["count", "--config", "both.toml"]).assert_refused("both.toml: set `encoding` or `model`, not both");
}

#[test]
fn an_unknown_key_shows_its_line() {
    let sandbox = Sandbox::new();
    sandbox.file("typo.toml", "select = ['filler']\nignroe = []\n");
    sandbox.run(&["check", "--config", "typo.toml", WORDY]).assert_refused(
        "typo.toml: TOML parse error at line 2, column 1\n  |\n2 | ignroe = []\n  | ^^^^^^\nunknown field `ignroe`, \
         expected one of `select`, `ignore`, `severity`, `per-file-ignores`, `include`, `exclude`, `force-exclude`, \
         `input-encoding`, `language`, `unsafe-fixes`, `strict`, `fail-on`, `max-tokens`, `max-context-tokens`, `min-score`, `encoding`, \
         `model`, `prices`, `providers`, `models`, `deadline-ms`",
    );
}

#[test]
fn deep_nesting_is_refused_without_its_endless_line() {
    let sandbox = Sandbox::new();
    sandbox.file("deep.toml", format!("\nignore = {}{}", "[".repeat(1000), "]".repeat(1000)));
    sandbox
        .run(&["check", "--config", "deep.toml", WORDY])
        .assert_refused("deep.toml: line 2 (too long to show): cannot recurse further; max recursion depth met");
}

#[test]
fn a_wrong_value_shows_its_line_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.file("AGENTS.md", WORDY).file("app/AGENTS.md", WORDY);
    for line in ["ignore = ['fluff']", "model = 'mystery-9'", "encoding = 'utf8'", "fail-on = 'never'"] {
        let run = sandbox.file("app/hone.toml", line).run(&["refine", "--write", "."]);
        assert!(run.status == 2 && run.stderr.contains(&format!("\n1 | {line}\n")), "{run:?}");
    }
    assert_eq!(sandbox.read("AGENTS.md"), WORDY);
}

#[test]
fn a_bad_glob_rule_or_limit_shows_its_line() {
    let sandbox = Sandbox::new();
    sandbox.file("AGENTS.md", WORDY);
    let faults = [
        ("exclude = [\n'old',", "'a[b',", "]", "unclosed character class"),
        ("include = [\n'new',", "'../up',", "]", "cannot reach up"),
        ("[per-file-ignores]\n'a.md' = []", "'{a,b' = ['filler']", "", "unclosed alternate group"),
        ("[per-file-ignores]\n'a.md' = []", "'b.md' = ['fluff']", "", "fluff"),
        ("[severity]\nfiller = 'error'", "fluff = 'error'", "", "fluff"),
        ("[severity]\nfiller = 'error'", "dedup = 'fatal'", "", "fatal"),
        ("\n", "min-score = 101", "", "from 0 to 100"),
    ];
    for (before, line, after, cause) in faults {
        let run = sandbox.file("hone.toml", format!("{before}\n{line}\n{after}")).run(&["check", "."]);
        let explanation = run.stderr.lines().last().unwrap_or_default();
        assert!(
            run.status == 2 && run.stderr.contains(&format!("\n3 | {line}\n")) && explanation.contains(cause),
            "{run:?}"
        );
    }
}

#[test]
fn a_rule_can_be_given_another_severity() {
    let sandbox = Sandbox::new();
    sandbox.user_config("[severity]\nfiller = 'warning'\nvague-verb = 'warning'");
    sandbox.file("hone.toml", "[severity]\nfillerStrip = 'error'").file("AGENTS.md", "Please improve the parser.");
    let run = sandbox.run(&["check", "--json", "AGENTS.md"]);
    assert_eq!((run.status, column(&run.json()["findings"], "severity")), (1, vec!["error", "warning"]));
    assert_eq!(column(&sandbox.run(&["refine", "--json", "AGENTS.md"]).json()["suggestions"], "severity"), ["warning"]);
}

#[test]
fn a_glob_for_the_folder_itself_matches_all_that_is_in_it() {
    let sandbox = Sandbox::new();
    sandbox.file("AGENTS.md", WORDY).file("old/AGENTS.md", WORDY);
    for (glob, refined) in [("./", [WORDY, WORDY]), (".", [WORDY, WORDY]), ("./AGENTS.md", [WORDY, TIGHT])] {
        sandbox.file("hone.toml", format!("[per-file-ignores]\n'{glob}' = ['filler']"));
        assert_eq!(column(&sandbox.run(&["refine", "--json", "."]).json()["files"], "refined"), refined, "{glob}");
    }
}

#[test]
fn per_file_ignores_hold_for_check_and_refine_whatever_is_selected() {
    let sandbox = Sandbox::new();
    sandbox.file("AGENTS.md", WORDY).file("old/deep/AGENTS.md", WORDY);
    for glob in ["old/", "old/**/*.md", "!/AGENTS.md"] {
        sandbox.file("hone.toml", format!("[per-file-ignores]\n'{glob}' = ['filler']"));
        assert_eq!(column(&sandbox.run(&["refine", "--json", "."]).json()["files"], "refined"), [TIGHT, WORDY]);
        let status = |file| sandbox.run(&["check", "--select", "filler", "--fail-on", "advice", file]).status;
        assert_eq!(["AGENTS.md", "old/deep/AGENTS.md"].map(status), [1, 0], "{glob}");
    }
}

#[test]
fn a_secret_in_the_line_at_fault_is_hidden() {
    let sandbox = Sandbox::new();
    let run = sandbox.file("hone.toml", "proxy = 'https://app:tR7vq2LmX9@db.internal'").run(&["count", WORDY]);
    assert!(run.stderr.contains("proxy = 'https://app:") && !run.stderr.contains("vq2LmX9"), "{run:?}");
}
