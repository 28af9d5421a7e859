//! How `hone diff` labels and quotes the words of an edit.

use crate::diff_companions::rows;
use crate::diff_consequences::diff_head;
use crate::sandbox::Sandbox;
use crate::verify_git::{commit_all, git};

#[test]
fn a_ban_or_a_must_keeps_its_label_in_a_free_rewrite() {
    let old = "Go on. Always verify that your last step succeeded before you submit forms or navigate to new pages.\n";
    let new = "Go on. Never submit forms or navigate to new pages without confirming the expected changes occurred.\n";
    let labels = |old, new| rows(&[("prompts/a.md", old, new)], &["old must -1", "new ban +1"]).len();
    assert_eq!(labels(old, new), 2);
    assert_eq!(labels(&old.replace("Always verify", "Verify"), &new.replace("Never submit", "We submit")), 0);
}

#[test]
fn the_header_of_a_key_hides_its_body_and_not_the_rest_of_the_file() {
    let header = format!("-----BEGIN RSA {} KEY-----", "PRIVATE");
    let old = format!("Set the key:\n\n{header}\nDEK-Info: AES,0F\n\n");
    let new = format!("{old}MIIEpAIBAAKCAQEA7bq0Zq8LmX2vR7tw\nq8Lm==\n\nKeep commits small.\n");
    let added = rows(&[("AGENTS.md", &old, &new)], &["added", "+"]).join("\n");
    assert!(added.contains("Keep commits small.") && !added.contains("q8Lm"), "{added}");
}

#[test]
fn a_new_must_and_two_words_in_different_places_are_no_rewording() {
    let kind = |old, new| rows(&[("AGENTS.md", old, new)], &["reworded"]).len();
    assert_eq!(kind("Run all checks: lint, format and test.\n", "Run all static checks: lint and format.\n"), 0);
    assert_eq!(kind("Before other tools, call `show`.\n", "Before other tools, you must call `show`.\n"), 0);
    assert_eq!(kind("Run all checks: lint and format.\n", "Run all tools: lint and format.\n"), 1);
}

#[test]
fn an_item_that_was_split_in_two_is_not_shown_as_one() {
    let old = "- `bun run dev`: Build SDK and run CLI interactively.\n";
    let new = "- `bun run dev`: Build SDK and CLI in development mode.\n- `bun run cli`: Run CLI interactively.\n";
    assert_eq!(rows(&[("AGENTS.md", old, new)], &["+2"]), ["+2 - `bun run cli`: Run CLI interactively."]);
}

#[test]
fn many_deleted_prompts_are_counted_and_not_quoted() {
    let quoted = |count: usize| {
        let sandbox = Sandbox::new();
        git(&sandbox, &["init"]);
        (0..count).for_each(|n| _ = sandbox.file(&format!("prompts/{n}.md"), format!("Never open door {n}.\n")));
        commit_all(sandbox.file("AGENTS.md", "Go.\n"));
        git(&sandbox, &["rm", "-r", "prompts"]);
        let report = diff_head(&sandbox).stdout;
        [" (deleted): 1 removed (1 ban)", "Never open", "deleted prompts are not quoted"]
            .map(|words| report.matches(words).count())
    };
    assert_eq!([quoted(5), quoted(6)], [[5, 5, 0], [6, 0, 1]]);
}

#[test]
fn lines_that_are_no_wrapped_prose_stay_apart() {
    let command =
        |inputs: &str| format!("```sh\ngh workflow run ship.yml \\\n  -f version=1{inputs} -f publish=true\n```\n");
    let files = [("AGENTS.md", &*command(" -f branch=old"), &*command(""))];
    assert_eq!(rows(&files, &["changed"]), ["changed ~3 -f version=1 [- -f branch=old -] -f publish=true"]);
    let tree = "Pages look so.\n\nSign in form\nSubmit button\n";
    assert_eq!(rows(&[("AGENTS.md", "Pages look so.\n", tree)], &["+4"]), ["+4 Submit button"]);
    assert!(rows(&[("AGENTS.md", "Go.\n", "Go.\n\nLabels are\napplied by a bot.\n")], &["+4"]).is_empty());
}

#[test]
fn what_stands_in_an_example_says_so() {
    let new = "# Style\n\nGo.\n\n<bad_example>\n\nWrite long walls of text.\n\n</bad_example>\n\nSign tags.\n";
    let found = rows(&[("AGENTS.md", "# Style\n\nGo.\n", new)], &["inside", "+11", "added +7"]);
    assert_eq!(found, ["added +7 Write long walls of text.", "inside <bad_example>", "+11 Sign tags."]);
}

#[test]
fn a_comma_that_an_example_of_json_lost_or_regained_is_told() {
    let json = |mark: &str| format!("Answer so:\n{{{{\n  \"goal\": \"...\"{mark}\n  \"steps\": [...]\n}}}}\n");
    let told = |old: &str, new: &str| rows(&[("prompts/a.md", old, new)], &["broken example", "mended"]);
    assert_eq!(told(&json(","), &json("")), ["broken example the JSON lacks a comma after line 3"]);
    assert_eq!(told(&json(""), &json(",")), ["mended the JSON now has the comma that it lacked after line 3"]);
    assert!(told(&json(""), &(json("") + "Be brief.\n")).is_empty());
    assert!(told("Go.\n", "Go.\n```yaml\nkeys:\n  \"a\": \"x\"\n  \"b\": \"y\"\n```\n").is_empty());
}
