//! `missing-command`, and the code names of `missing-path`.

use super::agent_files::{assert_finds, assert_spares, checked};
use crate::sandbox::Sandbox;
use crate::verify_git::{commit_all, git};

const ROOT: (&str, &str) =
    ("package.json", r#"{"scripts": {"serve": "", "test:unit": ""}, "devDependencies": {"lint-staged": "1"}}"#);
const WEB: (&str, &str) =
    ("apps/web/package.json", "\u{feff}{\"name\": \"@shop/web\", \"scripts\": {\"build\": \"\"}}");
const MAKEFILE: (&str, &str) = ("Makefile", "TOOLS := fmt vet\nCC:=gcc\nall docs: x\n\ttrue\n$(TOOLS):\ntest-%:\n");
const JUSTFILE: (&str, &str) = ("justfile", "v := '1'\nalias b := build\n@build target='x':\n    true\n");

fn guide(text: &str) -> [(&str, &str); 5] {
    [("AGENTS.md", text), ROOT, WEB, MAKEFILE, JUSTFILE]
}

#[test]
fn a_command_that_does_not_exist_is_an_error() {
    for (text, message) in [
        ("Start with `npm run dev`.", "the workspace has no script `dev`"),
        (
            "```sh\n$ CI=1 pnpm test:units # all\n```",
            "the workspace has no script `test:units`; did you mean `test:unit`?",
        ),
        ("Run `pnpm --filter @shop/web run serve`.", "apps/web/package.json has no script `serve`"),
        ("Run `cd apps/web && npm test`.", "apps/web/package.json has no script `test`"),
        ("Run `npm run build -w api`.", "no package is named `api`"),
        ("Lint with `make -j 4 docs lint V=1`.", "no makefile has the target `lint`"),
        ("`just ship now` ile yayınla.", "no justfile has the recipe `ship`"),
    ] {
        let found = checked(&super::agent_files::tree(&guide(text)));
        let messages: Vec<_> =
            found.iter().map(|line| line.split_once(" error[missing-command] ").map(|(_, it)| it)).collect();
        assert_eq!(messages, [Some(message)], "{text}");
    }
}

#[test]
fn what_exists_or_is_not_meant_is_left_alone() {
    let texts = [
        "Run `npm run serve`, `npm run build`, `yarn workspace @shop/web build` and `npm run build --prefix apps/web`.",
        "Run `pnpm vitest`, `bun test`, `yarn run lint-staged`, `npm run <name>` and `npm run gone --if-present`.",
        "Run `make docs`, `make vet`, `make test-api`, `just b` and `just build web`.",
        "Never run `npm run dev`. Add scripts such as `npm run lint`.",
        "```sh\n# make lint\n```\n\n```\nmake sure it works\n```",
    ];
    texts.iter().for_each(|text| assert_spares(&[&guide(text)]));
    assert_spares(&[
        &[("AGENTS.md", "Run `make lint` and `npm run dev`.")],
        &[("AGENTS.md", "Run `make lint`."), ("Makefile", "include ../common.mk\n")],
        &[(".claude/skills/a/SKILL.md", "Run `npm run dev`."), ROOT],
        &[("examples/a/AGENTS.md", "Run `npm run dev`."), ROOT],
    ]);
}

#[test]
fn the_wrong_manager_and_an_absent_skill_are_warnings() {
    let (lock, skill) = (("pnpm-lock.yaml", ""), (".claude/skills/ship/SKILL.md", "Ship it."));
    assert_finds(&[
        (
            &[("AGENTS.md", "Run `npm install`, or `npm ci`."), ROOT, lock],
            "AGENTS.md:1:6: warning[missing-command] this runs npm, but the project uses pnpm",
        ),
        (
            &[("AGENTS.md", "Use the `deploy` skill."), skill],
            "AGENTS.md:1:10: warning[missing-command] the repository has no skill `deploy`",
        ),
    ]);
    assert_spares(&[
        &[("AGENTS.md", "Run `npm install -g pnpm`, then `pnpm install` and `npm run serve`."), ROOT, lock],
        &[("AGENTS.md", "Run `npm install`."), ROOT, lock, ("package-lock.json", "")],
        &[("AGENTS.md", "Use the `/ship` skill and the `tools:plan` skill."), skill],
        &[
            ("AGENTS.md", "Use the `plan` skill."),
            skill,
            (".claude/settings.json", r#"{"enabledPlugins":{"a@b":true}}"#),
        ],
    ]);
}

#[test]
fn a_code_name_that_the_code_has_lost_is_a_warning() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    sandbox.file("AGENTS.md", "Call `parseConfig()` before `load_user`. React has `useEffect`.\n");
    commit_all(sandbox.file("src/a.ts", "function parseConfig() {}\nfunction load_user() {}\n"));
    assert_eq!(checked(&sandbox), [""; 0]);
    let expected = ["AGENTS.md:1:7: warning[missing-path] `parseConfig` is no longer in the code; it was in src/a.ts"];
    sandbox.file("src/a.ts", "function readConfig() {}\n").file("src/b.ts", "function load_user() {}\n");
    assert_eq!(checked(&sandbox), expected);
    commit_all(&sandbox);
    assert_eq!(checked(&sandbox), expected);
}

#[test]
fn a_name_that_the_code_only_used_is_not_lost() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    sandbox.file("AGENTS.md", "`WebSocket` is built in. Call `sendAll()`.\n");
    commit_all(sandbox.file("src/a.ts", "class A {\n  async sendAll() {\n    new WebSocket(url)\n  }\n}\n"));
    let found = checked(sandbox.file("src/a.ts", "class A {}\n"));
    assert!(matches!(&found[..], [only] if only.contains("`sendAll` is no longer")), "{found:?}");
}

#[test]
fn a_name_in_a_very_large_file_is_not_lost() {
    let sandbox = Sandbox::new();
    git(&sandbox, &["init"]);
    commit_all(sandbox.file("AGENTS.md", "Call `load_user`.\n").file("a.py", "def load_user(): pass\n"));
    sandbox.file("a.py", format!("def load_user(): pass\n{}", "# filler\n".repeat(150_000)));
    assert_eq!(checked(&sandbox), [""; 0]);
}

#[test]
fn a_command_that_must_not_be_skipped_must_exist() {
    assert_finds(&[(&[("AGENTS.md", "Never skip `npm run verify`."), ROOT], "AGENTS.md:1:21: error[missing-command]")]);
    assert_spares(&[&[("AGENTS.md", "Never run `npm run verify`."), ROOT]]);
}
