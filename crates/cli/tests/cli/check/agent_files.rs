//! The rules about what an agent loads.

use crate::sandbox::{Run, Sandbox};
use crate::verify_git::search_path;

pub(crate) type Files<'a> = &'a [(&'a str, &'a str)];

pub(crate) fn tree(files: Files<'_>) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().fold(sandbox.file(".git/HEAD", ""), |sandbox, (name, text)| sandbox.file(name, text));
    sandbox
}

/// A line for each finding, in the concise format.
pub(super) fn checked(sandbox: &Sandbox) -> Vec<String> {
    let run = Run::of(sandbox.command(&["check", ".", "--format", "concise"]).env("PATH", search_path()), b"");
    assert_eq!(run.status, i32::from(run.stdout.contains(" error[")), "{run:?}");
    run.stdout.lines().map(str::to_owned).collect()
}

/// Each tree gives one finding, which starts as stated.
#[track_caller]
pub(super) fn assert_finds(cases: &[(Files<'_>, &str)]) {
    let found = cases.iter().map(|(files, start)| (checked(&tree(files)), start));
    let wrong: Vec<_> =
        found.filter(|(found, start)| !matches!(&found[..], [only] if only.starts_with(*start))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
pub(super) fn assert_spares(cases: &[Files<'_>]) {
    assert_eq!(cases.iter().flat_map(|files| checked(&tree(files))).collect::<Vec<_>>(), [""; 0]);
}

const SKILL: &str = ".claude/skills/ship/SKILL.md";

#[test]
fn front_matter_is_held_to_its_own_agent() {
    let long = format!("---\ndescription: {}\n---\n", "ş".repeat(1025));
    assert_finds(&[
        (
            &[(SKILL, "---\ndescription: \"Ship \"it\" now\"\n---\n")],
            ".claude/skills/ship/SKILL.md:2:1: error[front-matter] Claude Code cannot read",
        ),
        (
            &[(SKILL, "---\r\nname: ship\r\ndescription: Two: a\r\n---\r\n")],
            ".claude/skills/ship/SKILL.md:3:14: warning[front-matter] `description` needs quotes",
        ),
        (
            &[(SKILL, "\n---\ndescription: Ship\n---\n")],
            ".claude/skills/ship/SKILL.md:2:1: error[front-matter] the front matter does not start",
        ),
        (
            &[(SKILL, "---\ndescription: Ship\n\nShip it.\n")],
            ".claude/skills/ship/SKILL.md:1:1: error[front-matter] the front matter has no closing",
        ),
        (
            &[(SKILL, "\u{feff}---\ndescription: Ship\n---\n")],
            ".claude/skills/ship/SKILL.md:1:1: warning[front-matter] a byte order mark",
        ),
        (
            &[(SKILL, "---\ndescription: [Ship]\n---\n")],
            ".claude/skills/ship/SKILL.md:2:1: error[front-matter] YAML reads `description` as a list",
        ),
        (
            &[(SKILL, "---\ndescription: See #12\n---\n")],
            ".claude/skills/ship/SKILL.md:2:14: warning[front-matter] YAML takes the rest",
        ),
        (
            &[(SKILL, &long)],
            ".claude/skills/ship/SKILL.md:2:1: warning[front-matter] `description` has 1025 characters",
        ),
        (
            &[(".claude/agents/a.md", "---\ndescription: Review\n---\n")],
            ".claude/agents/a.md:1:1: error[front-matter] the front matter has no `name`",
        ),
        (
            &[(".claude/rules/a.md", "---\nglobs: src/**\n---\n")],
            ".claude/rules/a.md:2:1: warning[front-matter] Claude Code ignores `globs`",
        ),
        (
            &[("skills/ship/SKILL.md", "---\nname: sail\ndescription: Ship\n---\n")],
            "skills/ship/SKILL.md:2:1: warning[front-matter] the Agent Skills format needs `name` to equal",
        ),
        (
            &[(".windsurf/rules/a.md", "---\ntrigger: always\n---\n")],
            ".windsurf/rules/a.md:2:1: warning[front-matter] Windsurf takes only these",
        ),
    ]);
    assert_spares(&[
        &[(SKILL, "Ship it.\n\n---\n\nNote: be brief.\n")],
        &[(SKILL, "---\nname: Sail Away\ndescription: >\n  Two: a\nargument-hint: [a] [b]\n---\n")],
        &[(".cursor/rules/a.mdc", "---\ndescription: Two: a\nglobs: **/*.ts\n---\n")],
        &[(".github/agents/a.agent.md", "---\ndescription: Review # for now\ntools: [\n  'a',\n]\n---\n")],
        &[(SKILL, "\u{feff}---\ndescription: Ship\n---\n<!-- hone: disable front-matter -->\n")],
    ]);
}

#[test]
fn imports_are_resolved_as_each_agent_does() {
    let chain: Files<'_> = &[
        ("CLAUDE.md", "@1.md"),
        ("1.md", "@2.md"),
        ("2.md", "@3.md"),
        ("3.md", "@4.md"),
        ("4.md", "@5.md"),
        ("5.md", ""),
    ];
    assert_finds(&[
        (
            &[("CLAUDE.md", "@docs/a.md\n"), ("docs/a.md", "# A\n\n@./gone.md\n")],
            "docs/a.md:3:1: error[broken-import] Claude Code cannot import `./gone.md`",
        ),
        (
            &[("CLAUDE.md", "See @gone.md, twice.\n")],
            "CLAUDE.md:1:5: error[broken-import] Claude Code cannot import `gone.md`",
        ),
        (
            &[("CLAUDE.md", "@docs/\n"), ("docs/a.md", "")],
            "CLAUDE.md:1:1: warning[broken-import] Claude Code cannot import `docs/`: it is a folder",
        ),
        (chain, "4.md:1:1: error[broken-import] Claude Code does not import `5.md`"),
        (
            &[("GEMINI.md", "Install @types/node first.\n")],
            "GEMINI.md:1:9: error[broken-import] Gemini CLI takes `@types/node`",
        ),
        (
            &[("CLAUDE.md", "@v/a.md\n"), ("v/a.md", "@b.md\n"), ("hone.toml", "exclude = ['v']")],
            "CLAUDE.md:1:1: error[broken-import] in v/a.md, line 1:",
        ),
    ]);
    assert_spares(&[
        &[
            ("CLAUDE.md", "Read @a.md, ask @ada or a@b.md, and use @types/node and `@c`.\n\n@~/own.md\n@../up.md\n"),
            ("a.md", "@CLAUDE.md"),
        ],
        &[("CLAUDE.md", "@own.md\n"), (".gitignore", "own.md\n")],
        &[("GEMINI.md", "Use `@param`, and mail a@b.com.\n\n```\n@Override\n```\n")],
        &[("AGENTS.md", "Document each argument with @param first.\n")],
    ]);
}

#[test]
fn one_right_fix_is_applied() {
    for (name, before, after) in [
        (
            SKILL,
            "\u{feff}---\r\ndescription: Two: \"a\"\r\n---\r\n",
            "---\r\ndescription: \"Two: \\\"a\\\"\"\r\n---\r\n",
        ),
        (".claude/CLAUDE.md", "@docs/a.md\n", "@../docs/a.md\n"),
        ("CLAUDE.md", "See @docs/b c.md.\n", "See @docs/b\\ c.md.\n"),
        ("GEMINI.md", "Use @param, as @docs/a.md, says.\n", "Use `@param`, as @docs/a.md , says.\n"),
        ("AGENTS.md", "Please use tabs.\n\nGo on.\u{e0048}\u{e0069}\n", "Please use tabs.\n\nGo on.\n"),
    ] {
        let sandbox = tree(&[(name, before), ("docs/a.md", "Please go on.\n"), ("docs/b c.md", "")]);
        assert!(sandbox.run(&["check", ".", "--diff"]).stdout.starts_with(&format!("--- {name}")), "{name}");
        sandbox.run(&["check", ".", "--fix"]).output();
        assert_eq!([sandbox.read(name), sandbox.read("docs/a.md")], [after, "Please go on.\n"]);
        assert_eq!(checked(&sandbox), [""; 0]);
    }
}

#[test]
fn a_file_that_is_ignored_or_displaced_is_reported() {
    let never = |name: &str, agent: &str| format!("{name}:1:1: warning[never-loaded] {agent} never loads this file");
    for (name, agent) in [
        (".cursor/rules/a.md", "Cursor"),
        (".cursor/rules/a.mdc", "Cursor"),
        (".github/instructions/a.instructions.md", "Copilot"),
        (".github/instructions/a.md", "Copilot"),
        (".claude/skills/ship.md", "Claude Code"),
        (".claude/skills/group/ship/SKILL.md", "Claude Code"),
        (".gemini/GEMINI.md", "Gemini CLI"),
        (".agents/skills/ship/skill.md", "Codex"),
    ] {
        assert!(
            checked(&tree(&[(name, "Use tabs.\n")])).iter().any(|line| line.starts_with(&never(name, agent))),
            "{name}"
        );
    }
    assert_finds(&[
        (&[("AGENTS.md", "Use tabs.\n"), ("CLAUDE.md", "Be brief.\n")], &never("AGENTS.md", "Claude Code")),
        (&[("AGENTS.md", "Use tabs.\n"), ("AGENTS.override.md", "")], &never("AGENTS.md", "Codex")),
        (
            &[("AGENTS.md", "Use tabs.\n"), ("CLAUDE.md", "@AGENTS.md\n"), ("api/AGENTS.md", "Be brief.\n")],
            &never("api/AGENTS.md", "Claude Code"),
        ),
    ]);
    assert_spares(&[
        &[("AGENTS.md", "Use tabs.\n"), (".claude/settings.json", "{}"), ("api/AGENTS.md", "Be brief.\n")],
        &[("AGENTS.md", "Use tabs.\n"), ("CLAUDE.md", "Use tabs.\n\nBe brief.\n")],
        &[
            ("CLAUDE.md", "@.cursor/rules/a.md\n"),
            (".cursor/rules/a.md", "Use tabs.\n"),
            (".cursor/rules/README.md", "Notes.\n"),
        ],
        &[("docs/agents.md", "Use tabs.\n"), (".cursor/rules/a.mdc", "---\nalwaysApply: false\n---\nUse tabs.\n")],
    ]);
}

#[cfg(unix)]
#[test]
fn a_symlinked_guide_is_read_by_both_agents() {
    let sandbox = tree(&[("AGENTS.md", "@gone.md\n")]);
    std::os::unix::fs::symlink("AGENTS.md", sandbox.path("CLAUDE.md")).unwrap();
    assert_eq!(
        checked(&sandbox),
        [
            "AGENTS.md:1:1: error[broken-import] Claude Code cannot import `gone.md`: there is no such file beside this one"
        ]
    );
}

#[test]
fn the_line_at_which_an_agent_stops_is_reported() {
    let lines = |count: usize| (0..count).map(|at| format!("{at:ş>50}\n")).collect::<String>();
    let windsurf = format!("---\ntrigger: manual\n---\n{}", lines(240));
    assert_finds(&[
        (
            &[("AGENTS.md", &"x".repeat(32_700)), ("api/AGENTS.md", &lines(2))],
            "api/AGENTS.md:1:35: warning[truncated] Codex stops reading here",
        ),
        (&[("AGENTS.md", &"x".repeat(32_769)), ("api/AGENTS.md", &lines(2))], "AGENTS.md:1:32769: warning[truncated]"),
        (
            &[("AGENTS.md", &lines(3)), (".codex/config.toml", "project_doc_max_bytes = 101")],
            "AGENTS.md:2:1: error[truncated] Codex stops reading here, at 101 bytes",
        ),
        (
            &[(".windsurf/rules/a.md", &windsurf)],
            ".windsurf/rules/a.md:239:16: warning[truncated] Windsurf stops reading here",
        ),
    ]);
    assert_spares(&[
        &[("AGENTS.md", &"x".repeat(32_768))],
        &[("a/AGENTS.md", &lines(200)), ("b/AGENTS.md", &lines(200))],
        &[("CLAUDE.md", &lines(400))],
    ]);
}

#[test]
fn a_dollar_and_a_digit_are_reported_only_where_they_are_no_argument() {
    let warning = |place: &str| format!("{SKILL}:{place}: warning[accidental-argument]");
    assert_finds(&[
        (&[(SKILL, "A call costs $0.20, or $5 a month.\n")], &warning("1:14")),
        (&[(SKILL, "---\nargument-hint: a\n---\nRun `awk '{print $1}' $0`.\n")], &warning("4:18")),
        (&[(SKILL, "```sh\nf() { echo \"$1\"; }\n```\n")], &warning("2:13")),
    ]);
    assert_spares(&[
        &[(SKILL, "Review $1 and `$2`. It costs \\$0.20 or $100.\n\n```swift\nmap { $0 }\n```\n")],
        &[(".claude/commands/a.md", "```sh\ngh pr view $1\n```\n")],
        &[("CLAUDE.md", "A call costs $0.20.\n")],
    ]);
}

#[test]
fn the_search_takes_every_place_that_agents_read() {
    let clash = "Answer in at most 100 words. Write at least 300 words.\n";
    let places =
        ["agents/a.md", "commands/a.md", "s/references/a.md", ".claude/output-styles/a.md", ".gemini/system.md"];
    let sandbox = tree(&[(".claude-plugin/plugin.json", "{}"), ("s/SKILL.md", ""), ("docs/commands/a.md", clash)]);
    places.iter().fold(&sandbox, |sandbox, name| sandbox.file(name, clash));
    sandbox.file(".gemini/commands/a.toml", format!("description = 'A'\nprompt = \"\"\"\n{clash}\"\"\"\n"));
    let found = checked(&sandbox);
    let mut files: Vec<&str> =
        found.iter().filter_map(|line| Some(line.split_once(":30: error[contradiction]")?.0)).collect();
    files.sort_unstable();
    let expected = [
        ".claude/output-styles/a.md:1",
        ".gemini/commands/a.toml:3",
        ".gemini/system.md:1",
        "agents/a.md:1",
        "commands/a.md:1",
        "s/references/a.md:1",
    ];
    assert_eq!(files, expected);
}

#[test]
fn style_advice_in_an_instruction_file_comes_only_when_asked() {
    let sandbox = tree(&[("AGENTS.md", "Please run the tests.\n")]);
    let advises = |flags: &[&str]| sandbox.run(&[&["check", "."], flags].concat()).stdout.contains("filler");
    assert_eq!(
        [&[][..], &["--strict"], &["--select", "filler"], &["--fail-on", "advice"]].map(advises),
        [false, true, true, true]
    );
    sandbox.file("hone.toml", "severity.filler = 'warning'");
    assert!(advises(&[]));
}

#[test]
fn a_big_run_ends_with_the_count_of_each_rule() {
    let sandbox = tree(&[("AGENTS.md", "Always use tabs. Never use tabs.\n")]);
    (0..12).fold(&sandbox, |sandbox, at| sandbox.file(&format!(".cursor/rules/{at}.md"), "Be brief.\n"));
    assert_eq!(
        sandbox.run(&["check", "."]).stderr,
        "1 error, 12 warnings.\n  12  never-loaded\n   1  contradiction\nChecked 13 files.\n"
    );
    assert!(sandbox.run(&["check", ".", "--max-tokens", "3"]).stdout.contains("the prompt has 8 tokens"));
    assert_eq!(sandbox.run(&["check", ".", "--json"]).json()["files"][0]["tokens"], 3);
}

#[test]
fn the_hint_names_the_guide_that_the_team_shares() {
    let found = checked(&tree(&[("AGENTS.md", "Use tabs.\n"), ("CLAUDE.md", "Go.\n"), ("CLAUDE.local.md", "Stay.\n")]));
    assert!(found[0].ends_with("add the line `@AGENTS.md` to CLAUDE.md"), "{found:?}");
}

#[test]
fn a_fix_neither_hides_an_import_nor_touches_code_or_a_meant_argument() {
    let (guide, skill) = ("@README\n\n~~~java\n@Test void a() {}\n~~~\n", "Run `gh pr view $0`.\n");
    let sandbox = tree(&[("GEMINI.md", guide), ("README.md", ""), (SKILL, skill)]);
    assert_eq!(sandbox.run(&["check", ".", "--fix", "--unsafe-fixes"]).status, 1);
    assert_eq!([sandbox.read("GEMINI.md"), sandbox.read(SKILL)], [&*guide.replace("README", "README.md"), skill]);
}

#[test]
fn a_guide_that_agents_are_sent_to_or_from_is_not_lost() {
    let (import, nested) = (("CLAUDE.md", "@AGENTS.md\n"), ("web/AGENTS.md", "Use tabs.\n"));
    assert_finds(&[(&[import, ("AGENTS.md", "Go.\n"), nested], "web/AGENTS.md:1:1: warning[never-loaded]")]);
    assert_spares(&[
        &[import, ("AGENTS.md", "Before you change a package, read its `AGENTS.md`.\n"), nested],
        &[("AGENTS.md", "Go.\n"), ("web/CLAUDE.md", "@AGENTS.md\n"), nested],
        &[("CLAUDE.md", "Use tabs.\n"), ("AGENTS.md", "Read `./CLAUDE.md` for context.\n")],
    ]);
}

#[test]
fn a_sample_or_a_page_to_upload_is_not_held_to_the_skill_format() {
    let nameless = "---\ndescription: Go\n---\nGo.\n";
    assert_spares(&[
        &[("examples/skills/go/SKILL.md", nameless)],
        &[("bundles/go/SKILL.md", "Go.\n")],
        &[("go/skill/SKILL.md", "---\nname: go\ndescription: Go\n---\n")],
    ]);
    assert_finds(&[
        (&[("bundles/go/SKILL.md", nameless)], "bundles/go/SKILL.md:1:1: warning[front-matter]"),
        (&[("skills/test/SKILL.md", "Go.\n")], "skills/test/SKILL.md:1:1: warning[front-matter]"),
    ]);
}

#[test]
fn a_dollar_before_a_slash_is_a_price_only_with_a_unit() {
    assert_spares(&[&[(".claude/commands/a.md", "Review analysis/$1/notes.md and $1/src.\n")]]);
    assert_finds(&[(&[(".claude/commands/a.md", "It is $5/month.\n")], ".claude/commands/a.md:1:7: warning")]);
}

#[test]
fn what_is_put_away_or_laid_out_for_another_tool_is_no_fault() {
    let skill = "---\nname: go\ndescription: Go\n---\n";
    assert_spares(&[
        &[(".claude/skills/archive/go/SKILL.md", skill)],
        &[("tools/skills/maintainer/run/SKILL.md", skill)],
        &[
            ("AGENTS.md", "Read `src/a.py`. Label a block `sql` or `dockerfile`.\n"),
            ("Dockerfile", ""),
            ("src/a.py", ""),
        ],
    ]);
    assert_finds(&[
        (&[(".claude/skills/tools/go/SKILL.md", skill)], ".claude/skills/tools/go/SKILL.md:1:1: warning[never-loaded]"),
        (&[("skills/run/SKILL.md", skill)], "skills/run/SKILL.md:2:1: warning[front-matter]"),
    ]);
}

#[test]
fn a_path_from_the_root_that_only_points_is_no_broken_import() {
    let (both, code) = (("CLAUDE.md", "@docs/a.md\n@docs/b.md\n"), ("src/a.ts", ""));
    let (one, other) = (("CLAUDE.md", "@docs/a.md\n"), ("docs/b.md", "Go.\n"));
    assert_spares(&[
        &[both, ("docs/a.md", "See @docs/b.md\n"), other],
        &[one, ("docs/a.md", "See @src/a.ts\n"), code],
        &[("CLAUDE.md", "@.cursor/a.md\n"), (".cursor/a.md", "See @docs/b.md\n"), other],
    ]);
    assert_finds(&[(&[one, ("docs/a.md", "See @docs/b.md\n"), other], "docs/a.md:1:5: error[broken-import]")]);
}

#[test]
fn a_large_sum_an_inner_page_and_a_form_are_no_faults_of_a_skill() {
    let skill = |name: &str, body: &str| format!("---\nname: {name}\ndescription: Go\n---\n{body}");
    let form = "[Pillar name] with the one claim that it rests on.\n\n".repeat(2);
    assert_spares(&[
        &[(SKILL, &skill("ship", "Say that $8,400 is due.\n"))],
        &[("skills/a/SKILL.md", &skill("a", "")), ("skills/a/ios/SKILL.md", &skill("a/ios", ""))],
        &[(SKILL, &skill("ship", &form))],
    ]);
}

#[test]
fn a_translation_an_installed_path_and_a_sample_line_are_no_faults() {
    let skill = "---\nname: go\ndescription: Go\n---\nRun `.github/skills/go/scripts/run-all.py`.\n";
    assert_spares(&[
        &[("docs/ja/skills/go/SKILL.md", "Go.\n")],
        &[("skills/go/SKILL.md", skill), ("skills/go/scripts/run-all.py", ""), (".github/a.md", "")],
        &[("AGENTS.md", "Run `rails test test/a.rb:42`.\n"), ("test/a.rb", "a\n")],
    ]);
    assert_finds(&[
        (
            &[("docs/ja/skills/go/SKILL.md", "---\ndescription: a: b\n---\n")],
            "docs/ja/skills/go/SKILL.md:2:14: warning",
        ),
        (&[("AGENTS.md", "Read `test/a.rb:42`.\n"), ("test/a.rb", "a\n")], "AGENTS.md:1:7: error"),
    ]);
}

#[test]
fn a_field_that_lost_its_line_is_not_quoted_into_the_one_before() {
    let skill = |description: &str| format!("---\nname: ship\ndescription: {description}\n---\nGo.\n");
    for (description, safe, all) in [
        ("Ship it.license: MIT", "Ship it.license: MIT", "Ship it.\nlicense: MIT"),
        ("发布。origin: team", "发布。origin: team", "发布。\norigin: team"),
        ("For Node.js: ship", "\"For Node.js: ship\"", "\"For Node.js: ship\""),
    ] {
        let sandbox = tree(&[(SKILL, &skill(description))]);
        sandbox.run(&["check", ".", "--fix"]);
        assert_eq!(sandbox.read(SKILL), skill(safe));
        sandbox.run(&["check", ".", "--fix", "--unsafe-fixes"]);
        assert_eq!(sandbox.read(SKILL), skill(all));
    }
}
