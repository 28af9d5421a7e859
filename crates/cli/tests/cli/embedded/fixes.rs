//! A fix is written in the string's own quoting, or not at all.

use super::with_file;

#[track_caller]
fn assert_fixed(name: &str, before: &str, after: &str) {
    for line_end in ["\n", "\r\n"] {
        let [before, after] = [before, after].map(|text| text.replace('\n', line_end));
        for command in [["check", "--fix"], ["refine", "--write"]] {
            let sandbox = with_file(name, &before);
            sandbox.run(&[command[0], command[1], name]).output();
            assert_eq!(sandbox.read(name), after, "{command:?}");
        }
    }
}

#[test]
fn python_keeps_its_quotes_variables_and_margin() {
    assert_fixed(
        "a.py",
        "a_prompt = f\"Please answer {name}'s \\\"bill\\\". Don't guess. Never name {rival}.\"\nb_prompt = 'Please list 3 risks.'\n",
        "a_prompt = f\"Answer {name}'s \\\"bill\\\".\\n\\nDo NOT:\\n- guess\\n- name {rival}\"\nb_prompt = 'List 3 risks.'\n",
    );
    assert_fixed(
        "a.py",
        "def f():\n    prompt = '''\n        Please list 3 risks. Don't guess. Never swear.\n    '''\n",
        "def f():\n    prompt = '''\n        List 3 risks.\n\n        Do NOT:\n        - guess\n        - swear\n    '''\n",
    );
}

#[test]
fn a_joined_piece_that_is_left_empty_goes() {
    assert_fixed(
        "a.ts",
        "const prompt =\n  'List 3 risks. ' +\n  \"Don't guess. \" +\n  'Never swear.';\n",
        "const prompt =\n  'List 3 risks.\\n\\nDo NOT:\\n- guess\\n- swear';\n",
    );
}

#[test]
fn data_keeps_its_style() {
    let bans = "Please list 3 risks. Don't guess. Never swear.";
    let rows = [
        ("a.yaml", "system: |\n  {}\na: 1\n", "List 3 risks.\n\n  Do NOT:\n  - guess\n  - swear"),
        ("a.yaml", "system: >\n  {}\na: 1\n", "List 3 risks.\n\n\n  Do NOT:\n\n  - guess\n\n  - swear"),
        ("a.yaml", "system: \"{}\"\n", r"List 3 risks.\n\nDo NOT:\n- guess\n- swear"),
        ("a.toml", "system = \"\"\"\n{}\n\"\"\"\n", "List 3 risks.\n\nDo NOT:\n- guess\n- swear"),
        ("a.json", "{\"system\": \"{}\"}\n", r"List 3 risks.\n\nDo NOT:\n- guess\n- swear"),
    ];
    for (name, frame, fixed) in rows {
        assert_fixed(name, &frame.replace("{}", bans), &frame.replace("{}", fixed));
    }
}

#[test]
fn a_fix_that_the_quoting_cannot_hold_is_neither_offered_nor_made() {
    for (name, frame) in [("a.py", "prompt = r\"{}\"\n"), ("a.yaml", "system: {}\n"), ("a.toml", "system = '{}'\n")] {
        let [before, after] =
            ["Please list", "List"].map(|it| frame.replace("{}", &format!("{it} 3 risks. Do not guess. Never swear.")));
        assert_fixed(name, &before, &after);
        let run = with_file(name, &after).run(&["check", name]);
        assert!(run.stderr.starts_with("No findings."), "{run:?}");
    }
}

#[test]
fn an_expression_that_may_have_an_effect_is_not_moved() {
    let text = "prompt = f'List 3 risks. Never name {next(rivals)}. Do not guess.'\n";
    assert_fixed("a.py", text, text);
}

#[test]
fn an_assistants_turn_and_a_users_logged_words_are_left_alone() {
    let turn = |role| format!(r#"{{"role": "{role}", "content": "Please list 3 risks."}}"#);
    let chat = format!("[{}, {}, {}]", turn("system"), turn("user"), turn("assistant"));
    for (name, text) in [("a.jsonl", format!("{{\"messages\": {chat}}}\n")), ("a.py", format!("chat = {chat}\n"))] {
        assert_fixed(name, &text, &text.replacen("Please list", "List", 1));
    }
    let record = "{\"prompt\": \"Please list 3 risks.\", \"completion\": \"Please see below.\"}\n";
    assert_fixed("a.jsonl", record, record);
    let request = format!("chat = [{}]\n", turn("user"));
    assert_fixed("a.py", &request, &request.replace("Please list", "List"));
}

#[test]
fn a_diff_has_one_patch_for_a_file() {
    let sandbox = with_file("a.py", "A_PROMPT = 'Please list 3 risks.'\nB_PROMPT = 'Please list 4 risks.'\n");
    let patch = "--- a.py\n+++ a.py\n@@ -1,2 +1,2 @@\n-A_PROMPT = 'Please list 3 risks.'\n-B_PROMPT = 'Please list 4 risks.'\n\
                 +A_PROMPT = 'List 3 risks.'\n+B_PROMPT = 'List 4 risks.'\n";
    assert_eq!(["check", "refine"].map(|command| sandbox.run(&[command, "--diff", "."]).output()), [patch; 2]);
}

#[test]
fn a_column_is_fixed_in_its_cell() {
    let sandbox = with_file(
        "a.csv",
        "id,ask\r\n1,Please list 3 risks.\r\n\r\n2,\"Please list 3 \"\"big\"\" risks, by name.\"\r\n",
    );
    sandbox.run(&["check", "--fix", "a.csv", "--field", "ask", "--select", "filler"]).output();
    assert_eq!(sandbox.read("a.csv"), "id,ask\r\n1,List 3 risks.\r\n\r\n2,\"List 3 \"\"big\"\" risks, by name.\"\r\n");
    sandbox.run(&["check", "a.csv", "--field", "text"]).assert_refused("a.csv: no column or key `text` holds text");
}
