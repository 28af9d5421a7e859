//! A finding points at its words in the file.

use super::{CLASH, with_file};

/// Each has a contradiction that starts at "Never".
const FILES: &[(&str, &str)] = &[
    ("a.py", "SYSTEM_PROMPT = 'Caf\\xe9 \\\"İş\\\".\\nAlways use tabs. Never use tabs.'\n"),
    (
        "b.py",
        "def f(x):\n    prompt = dedent(f'''\\\n        Help {x!r:>3} {{y}}.\n\n        Always use tabs.\n        Never use tabs.\n    ''')\n",
    ),
    ("c.py", "prompt = ('Always use tabs. '  # é\n          r'Read a\\b. ' + rules + \"\\n\"\n   'Never use tabs.')\n"),
    ("d.py", "prompt = 'Always use tabs.\\n'\nprompt += 'Never use tabs.'\n"),
    ("a.ts", "const systemPrompt: string = `😀 \\u{1F600} \\`a\\` ${f(`x`)}.\n  Always use tabs. Never use tabs.`;\n"),
    (
        "a.jsx",
        "const prompt = [\n  'Always use tabs.',\n  \"Never use tabs.\",\n  extra,\n].join('\\n');\nconst a = <b>it's</b>;\n",
    ),
    ("a.yaml", "é: 1\nsystem: | # why\n\n    Always use tabs.\n\n      - é\n    Never use tabs.\nb: 2\n"),
    ("b.yaml", "system: >-\n  Always use\n  tabs.\n\n  Never use\n  tabs.\n"),
    ("c.yaml", "- {é: é, system: 'It''s so. Always use\n     tabs. Never use tabs.'} # \"a\"\n"),
    ("d.yaml", "system: \"\\u00e9\\t. Always use \\\n  tabs.\\nNever use tabs.\" # a\n"),
    ("e.yaml", "system: Always use tabs.\n  Never use tabs. # a\n"),
    ("a.toml", "[bot]\nsystem = \"\"\"\n  Always use \\\n     tabs. Caf\\u00e9.\n  Never use tabs.\"\"\"\n"),
    (".gemini/commands/a.toml", "prompt = \"Always use tabs.\\nNever use tabs.\"\n"),
    ("a.json", "// é\n[{\"role\": \"system\", \"content\": \"\\ud83d\\ude00\\nAlways use tabs. Never use tabs.\"}]"),
    (
        "a.jsonl",
        "{}\n\n{\"messages\": [{\"role\": \"system\", \"content\": \"Always use tabs.\\nNever use tabs.\"}]}\n",
    ),
];

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn lines_and_columns_pass_through_escapes_and_indentation_however_a_file_is_saved() {
    let saves: [fn(&str) -> Vec<u8>; 3] =
        [|text| text.into(), |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(), utf16];
    for save in saves {
        let sandbox = with_file("AGENTS.md", "");
        FILES.iter().fold(&sandbox, |sandbox, (name, text)| sandbox.file(name, save(text)));
        let run = sandbox.run(&["check", ".", "--format", "concise"]);
        for (name, text) in FILES {
            let before = &text[..text.find("Never").unwrap()];
            let (line, column) = (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
            let expected = format!("{name}:{line}:{column}: error[contradiction]");
            assert!(run.stdout.lines().any(|line| line.starts_with(&expected)), "{expected} in {run:?}");
        }
    }
}

#[test]
fn json_has_an_entry_for_each_prompt_with_the_offsets_of_the_file() {
    let text = format!("A_PROMPT = 'Answer in one sentence.'\n\nclass Bot:\n    system = \"Caf\\xe9. {CLASH}\"\n");
    let files = &with_file("a.py", &text).run(&["check", "a.py", "--json"]).json()["files"];
    let places = [0, 1].map(|at| format!("{} {} {}", files[at]["path"], files[at]["name"], files[at]["line"]));
    assert_eq!(places, [r#""a.py" "A_PROMPT" 1"#, r#""a.py" "Bot.system" 4"#]);
    let [start, end] = ["start", "end"].map(|key| files[1]["findings"][0][key].as_u64().unwrap() as usize);
    assert_eq!(&text[start..end], "Never use tabs");
}

#[test]
fn a_failed_gate_is_told_at_its_prompt() {
    let sandbox = with_file("a.py", "\n\nPROMPT = 'Answer in one sentence.'\n");
    let run = sandbox.run(&["check", "a.py", "--max-tokens", "2", "--format", "concise"]);
    assert!(run.status == 1 && run.stdout.starts_with("a.py:3:10: error[max-tokens]"), "{run:?}");
}

#[test]
fn standard_input_can_be_named() {
    let sandbox = with_file("src/a.py", "");
    let args = ["check", "--stdin-filename", "src/a.py", "--format", "concise"];
    let run = sandbox.pipe(format!("PROMPT = '{CLASH}'"), &args);
    assert!(run.stdout.starts_with("src/a.py:1:28: error[contradiction]"), "{run:?}");
    let run = sandbox.pipe("PROMPT = 'Please list 3 risks.'\n", &["refine", "-", "--stdin-filename", "src/a.py"]);
    assert_eq!(run.output(), "PROMPT = 'List 3 risks.'\n");
    let run = sandbox.pipe("", &["check", "--fix", "--stdin-filename", "src/a.py"]);
    run.assert_refused("--fix needs a file; `hone refine` prints the fixed text");
    let run = sandbox.run(&["check", "src/a.py", "--stdin-filename", "b.py"]);
    run.assert_refused("--stdin-filename names standard input, so it takes no other input");
}
