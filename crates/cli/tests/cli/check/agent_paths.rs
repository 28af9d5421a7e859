//! Which paths count in each kind of instruction file.

use super::agent_files::{Files, assert_finds, assert_spares, checked, tree};

#[test]
fn a_skill_for_other_projects_is_held_only_to_its_own_files() {
    let skill =
        "---\nname: go\ndescription: Go\n---\nRead `src/app.go` and `docs/adr/`. Then read `references/gone.md`.\n";
    let files: Files<'_> =
        &[("skills/go/SKILL.md", skill), ("skills/go/references/a.md", ""), ("src/main.go", ""), ("docs/a.md", "")];
    let found = checked(&tree(files));
    assert!(found.iter().all(|line| line.contains("references/gone.md")), "{found:?}");
    let linked =
        skill.replace("`references/gone.md`", "[this](references/gone.md), [a](references/a.md) and `SKILL.md`");
    assert_eq!(checked(&tree(&[&files[1..], &[("skills/go/SKILL.md", &linked)]].concat())).len(), 1);
}

#[test]
fn a_guide_in_a_template_or_a_skill_is_not_the_projects_own() {
    let (own, long) = (("docs/a.md", ""), "x".repeat(33_000));
    assert_spares(&[
        &[("assets/AGENTS.md", "Read `docs/a.md` and `docs/prd.md`.\n"), own],
        &[("CLAUDE.md", "@AGENTS.md"), ("AGENTS.md", "Go."), (".agents/skills/a/AGENTS.md", &long)],
        &[("web/AGENTS.md", "Read `docs/a.md` and `../handbook/content/b.md`.\n"), own],
    ]);
}

#[test]
fn cursors_links_and_a_skills_lost_folder_are_followed() {
    assert_finds(&[
        (
            &[
                (".cursor/rules/a.mdc", "---\nglobs: a\n---\nSee [a](mdc:docs/a.md) and [b](mdc:docs/gone.md).\n"),
                ("docs/a.md", ""),
            ],
            ".cursor/rules/a.mdc:4:36: error[missing-path]",
        ),
        (
            &[("skills/a/SKILL.md", "---\nname: a\ndescription: A\n---\nRead `references/api.md`.\n")],
            "skills/a/SKILL.md:5:7: warning[missing-path]",
        ),
    ]);
}

#[test]
fn paths_of_a_home_folder_a_flow_or_another_project_are_not_missing() {
    let own =
        [("src/main.rs", ""), ("src/routes/layout.tsx", ""), ("tests/a.py", ""), ("src/routes/a/deep/host.rs", "")];
    let ties = "Read `src/main.rs` and `tests/a.py`.\n\n";
    for rest in [
        "```\nsrc/\n├── main.rs\n└── routes/\n\n~/.tool/\n└── notes.md\n```\n",
        "```\nsrc/\n├── main.rs\n├── routes/\n└── Enter/o → open\n```\n",
        "Under `~/.tool/`, each run has `runs/last.md`.\n",
        "Run `pytest tests/test_file.py`.\n",
        "Step one (`src/new-page.rs`), then `src/feature/store.rs`.\n",
        "The host is `routes/deep/host.rs`.\n",
        "```\nsrc/\n├── routes/\n└── main.rs\n    └── layout.tsx\n```\n",
        "Sign as acme/shop/src/routes/layout.tsx does.\n",
        "Read `src/later.rs`, a future module.\n",
        "Stop using @patch.dict here.\n",
        "A `src/schema.rs` would be helpful.\n",
    ] {
        assert_spares(&[&[&own[..], &[("AGENTS.md", &*format!("{ties}{rest}"))]].concat()]);
    }
    let skill = "---\nname: a\ndescription: A\n---\nNext has `app/layout.tsx`, and we have `src/main.rs`.\n";
    assert_spares(&[&[&own[..], &[("skills/a/SKILL.md", skill)]].concat()]);
}

#[test]
fn a_file_that_the_code_makes_is_not_missing() {
    let guide = |text| {
        [
            ("AGENTS.md", text),
            ("state/kept.json", ""),
            ("src/a.py", "save(home / 'state/plan.json')\nrun('state/gone.py')\n# 'state/note.json'\n"),
        ]
    };
    assert_spares(&[&guide("Read `state/plan.json`.\n")]);
    assert_finds(&[
        (&guide("Read [it](state/plan.json).\n"), "AGENTS.md:1:11: error[missing-path]"),
        (&guide("Read `state/gone.py`.\n"), "AGENTS.md:1:7: error[missing-path]"),
        (&guide("Read `state/note.json`.\n"), "AGENTS.md:1:7: error[missing-path]"),
    ]);
}

#[test]
fn a_folder_that_the_search_leaves_out_still_has_its_files() {
    let guide = ("AGENTS.md", "Run `npm run seed-data`.\n");
    let (own, script) = (("package.json", "{}"), r#"{"scripts": {"seed-data": "node a.js"}}"#);
    assert_spares(&[&[guide, own, ("fixtures/shop/package.json", script)]]);
    assert_eq!(checked(&tree(&[guide, own, ("node_modules/shop/package.json", script)])).len(), 1);
}
