//! Rules across the files that load together, and the gate on their total.

use super::agent_files::{assert_finds, assert_spares, tree};

const ALWAYS: &str = "# Shop\n\nAlways use semicolons.\n";
const NEVER: &str = "Never use semicolons.\n";
const REPEATED: &str = "- Run the whole test suite before every commit.\n- Read each failure to its end.\n";

#[test]
fn files_that_load_together_are_compared() {
    assert_finds(&[
        (
            &[("CLAUDE.md", &format!("@AGENTS.md\n\n{NEVER}")), ("AGENTS.md", ALWAYS)],
            "AGENTS.md:3:1: error[contradiction] this contradicts \"Never use semicolons\" in CLAUDE.md, line 3",
        ),
        (&[("CLAUDE.md", ALWAYS), (".claude/rules/a.md", NEVER)], ".claude/rules/a.md:1:1: error[contradiction]"),
        (&[("AGENTS.md", ALWAYS), ("py/AGENTS.md", NEVER)], "py/AGENTS.md:1:1: warning[contradiction]"),
        (
            &[("CLAUDE.md", REPEATED), (".claude/rules/a.md", REPEATED)],
            ".claude/rules/a.md:1:3: warning[duplicate-block] 14 words of this file repeat CLAUDE.md",
        ),
    ]);
}

#[test]
fn files_that_never_meet_or_have_their_own_subjects_are_not() {
    assert_spares(&[
        &[("web/AGENTS.md", ALWAYS), ("py/AGENTS.md", NEVER)],
        &[("CLAUDE.md", ALWAYS), ("GEMINI.md", NEVER)],
        &[("CLAUDE.md", ALWAYS), (".claude/rules/a.md", &format!("---\npaths: py/**\n---\n{NEVER}"))],
        &[("AGENTS.md", "Use tabs.\n"), ("py/AGENTS.md", "Use spaces.\n")],
        &[(".claude/rules/go.md", "Use tabs.\n"), (".claude/rules/py.md", "Use spaces.\n")],
        &[("CLAUDE.md", REPEATED), ("AGENTS.md", REPEATED)],
    ]);
}

#[test]
fn the_gate_counts_imports_and_not_what_loads_on_demand() {
    let text = "one two three four five six seven eight nine ten\n";
    let sandbox = tree(&[
        ("CLAUDE.md", "@a.md\n"),
        ("a.md", text),
        (".claude/rules/b.md", &format!("---\npaths: b\n---\n{text}")),
    ]);
    let run = |limit: &str| sandbox.run(&["check", "CLAUDE.md", "--format", "concise", "--max-context-tokens", limit]);
    let failed = "CLAUDE.md:1:1: error[max-context-tokens] Claude Code always loads 15 tokens with this file, over the limit of 14\n";
    assert_eq!(
        [run("15"), run("14")].map(|run| (run.status, run.stdout)),
        [(0, String::new()), (1, failed.to_owned())]
    );
}

#[test]
fn a_guide_for_other_agents_may_restate_a_few_rules() {
    let (own, long) = (
        ".github/copilot-instructions.md",
        (0..9)
            .map(|at| REPEATED.replace(" to ", &format!(" {at} to ")).replace("whole", &format!("{at}th")))
            .collect::<String>(),
    );
    assert_spares(&[&[(own, REPEATED), ("AGENTS.md", REPEATED)]]);
    assert_finds(&[(&[(own, &long), ("AGENTS.md", &long)], "AGENTS.md:1:3: warning[duplicate-block]")]);
}

#[test]
fn like_blocks_in_a_string_are_reported_only_with_a_fix() {
    let block = "Import the client from the package, call setup with the id of the workspace, and then render the page as usual in";
    let program = |last: &str| {
        format!("SYSTEM_PROMPT = \"\"\"You are a helper.\n\n{block} 2 steps.\n\n{block} {last} steps.\"\"\"\n")
    };
    assert_spares(&[&[("a.py", &program("3"))]]);
    assert_finds(&[(&[("a.py", &program("2"))], "a.py:5:1: warning[duplicate-block]")]);
}

#[test]
fn two_topics_may_share_a_few_lines() {
    assert_spares(&[&[(".claude/rules/go.md", REPEATED), (".claude/rules/py.md", REPEATED)]]);
}
