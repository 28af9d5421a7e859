//! The commands that take every prompt of a file, and those that take one by its name.

use insta::assert_snapshot;

use super::with_file;
use crate::sandbox::Sandbox;

const APP: &str = "\
SYSTEM_PROMPT = 'Please list 3 risks.'
NOTE = 'Please list 4 risks.'

class Bot:
    def ask(self, name):
        prompt = f'''
            Greet {name}.
            Use 5 words.
        '''
";

fn app() -> Sandbox {
    with_file("app.py", APP)
}

#[test]
fn list_shows_each_prompt_with_its_place_and_tokens() {
    assert_snapshot!(app().file("AGENTS.md", "Run the tests.\n").run(&["list"]).transcript());
}

#[test]
fn count_gives_each_prompt_with_the_indentation_that_is_sent() {
    let sandbox = app();
    assert_snapshot!(sandbox.run(&["count", "app.py"]).transcript());
    let characters = || sandbox.run(&["count", "--json", "app.py::prompt"]).json()["characters"].as_u64().unwrap();
    let indented = characters();
    sandbox.file("app.py", APP.replace("f'''", "dedent(f'''").replace(" '''", " ''')"));
    assert_eq!(indented - characters(), 12 + 12 + 8);
}

#[test]
fn a_file_without_a_prompt_is_still_counted_whole() {
    assert_eq!(with_file("a.json", "{\"a\": 1}").run(&["count", "--json", "a.json"]).json()["characters"], 8);
}

#[test]
fn refine_prints_the_file_or_the_one_prompt_that_is_named() {
    let sandbox = app();
    assert_eq!(sandbox.run(&["refine", "app.py"]).output(), APP.replace("Please list 3", "List 3"));
    for name in ["app.py::NOTE", "app.py::2"] {
        assert_eq!(sandbox.run(&["refine", name]).output(), "List 4 risks.");
    }
    sandbox.run(&["refine", "--write", "app.py::NOTE"]).output();
    assert_eq!(sandbox.read("app.py"), APP.replace("Please list 4", "List 4"));
}

#[test]
fn verify_and_compile_take_a_prompt_by_its_name() {
    let sandbox = app();
    let verdict = |other| sandbox.run(&["verify", "-q", "app.py::SYSTEM_PROMPT", other]).stdout;
    assert_eq!([verdict("List 3 risks."), verdict("app.py::NOTE")], ["preserved\n", "violated\n"]);
    assert_eq!(sandbox.run(&["compile", "--json", "app.py::SYSTEM_PROMPT"]).json()["prompt"], "List 3 risks.");
}

#[test]
fn a_wrong_name_is_answered_with_the_right_ones() {
    let (sandbox, names) = (app(), "SYSTEM_PROMPT, Bot.ask.prompt");
    sandbox
        .run(&["compile", "app.py::SYSTEM"])
        .assert_refused(&format!("app.py: no prompt is named `SYSTEM`; it has {names}"));
    let several = format!("app.py: holds several prompts, so name one as `app.py::NAME`: {names}");
    sandbox.run(&["verify", "app.py", "List 3 risks."]).assert_refused(&several);
    sandbox.run(&["count", "gone.py::A"]).assert_refused("gone.py: no such file");
    sandbox
        .run(&["count", "--field", "a", "List 3 risks."])
        .assert_refused("<text>: --field needs a data file, or --jsonl");
}
