use insta::assert_snapshot;

use crate::check::FORMATS;
use crate::sandbox::{Run, Sandbox, WORDY};

fn report(format: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.file("hone.toml", "max-tokens = 19\n[severity]\nvague-verb = 'warning'").file("prompts/bad.md", b"\0");
    sandbox.file("AGENTS.md", "# Rules\n\nPlease run `cargo test` first.\n\n## Later\n\nImprove the parser.\n");
    sandbox.file("prompts/task.md", "Add a retry to the uploader.\nCap the wait at 30 s.\nKeep the public API.\n");
    sandbox.run(&["check", ".", "--strict", "--format", format]).transcript()
}

#[test]
fn concise_gives_a_line_for_each_finding() {
    assert_snapshot!(report("concise"));
}

#[test]
fn github_gives_a_workflow_command_for_each_finding() {
    assert_snapshot!(report("github"));
}

#[test]
fn both_places_of_a_finding_are_shown() {
    let prompt = format!(
        "{}Always use semicolons.\n\n- Prefer const.\n- Never use semicolons.\n",
        "Keep the café open. ".repeat(4)
    );
    let shown =
        |format| Sandbox::new().pipe(&prompt, &["check", "--select", "contradiction", "--format", format]).stdout;
    assert_snapshot!(["full", "concise", "github"].map(shown).join("\n"));
}

#[test]
fn format_json_is_the_json_flag() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run(&["check", WORDY, "--format", "json"]).json(),
        sandbox.run(&["check", WORDY, "--json"]).json()
    );
    assert_eq!(sandbox.run(&["check", WORDY, "--format", "sarif", "--json"]).status, 2);
}

#[test]
fn github_names_a_file_from_the_root_of_the_repository() {
    let sandbox = Sandbox::new();
    sandbox.file("../.git/HEAD", "").file("AGENTS.md", WORDY);
    let shown = sandbox.run(&["check", "--strict", "--format", "github", "."]).output();
    assert!(shown.contains(",file=project/AGENTS.md,line=1,"), "{shown}");
}

#[cfg(unix)]
#[test]
fn github_escapes_properties_and_messages() {
    let sandbox = Sandbox::new();
    sandbox.file("100%,a:b\r\n.prompt", WORDY);
    assert_eq!(
        sandbox.run(&["check", "--format", "github", "."]).output(),
        "::notice title=hone (filler),file=100%25%2Ca%3Ab%0D%0A.prompt,line=1,endLine=1,col=1,endColumn=6\
         ::100%25,a:b␍␊.prompt:1:1: \"Please\" adds nothing to the request\n"
    );
}

#[cfg(unix)]
#[test]
fn names_and_prompts_stay_text_in_every_format() {
    let sandbox = Sandbox::new();
    let odd = "\x1b[2J\u{9b}\u{202e}\u{200f}";
    sandbox.file(&format!(" ::notice::a{odd}\n::notice::##[group].prompt"), format!("{WORDY} {odd}\n"));
    sandbox.file("b.prompt", format!("{WORDY} ##[group]")).file("::notice::##[group].prompt", b"\0");
    for format in FORMATS {
        let Run { stdout, stderr, .. } = sandbox.run(&["check", ".", "--format", format]);
        assert!(stdout.contains("adds nothing"), "{stdout}");
        for line in stdout.lines().chain(stderr.lines()) {
            assert!(!line.contains(['\x1b', '\u{9b}', '\u{202e}', '\u{200f}']) && !line.contains("##["), "{line:?}");
            let is_ours = format == "github" && line.contains(" title=hone");
            assert!(is_ours || !line.trim_start().starts_with("::"), "{line:?}");
        }
    }
    let names = sandbox.run(&["check", "--json", "."]).json();
    assert_eq!(names["files"][0]["path"], format!(" ::notice::a{odd}\n::notice::##[group].prompt"));
}

#[test]
fn a_diff_shows_control_characters_as_symbols_and_says_so() {
    let run = Sandbox::new().run(&["check", "--diff", &format!("{WORDY}\n\n\x1b[2J\n")]);
    assert!(run.stdout.ends_with(" ␛[2J\n") && run.stderr.contains("it will not apply"), "{run:?}");
}
