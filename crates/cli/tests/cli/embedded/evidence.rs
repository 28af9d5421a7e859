//! Which strings are prompts. A search skims files and a named file is parsed whole, and both must agree.

use super::{listed, with_file};

const ORDER: &str = "Summarise the ticket below in three short sentences for the support team.";

/// `@` stands for a sentence that gives an order.
#[track_caller]
fn assert_names(extension: &str, rows: &[(&str, &[&str])]) {
    let idle = match extension {
        "py" => "\ndef idle(a):\n    if a:\n        log.info('Nothing to see here')\n    return {'b': a}\n",
        "ts" => "\nfunction idle(a) {\n  if (/'/.test(a)) {\n    log.info(`Nothing ${a} here`);\n  }\n}\n",
        _ => "",
    };
    let sandbox = with_file("AGENTS.md", "");
    let (mut files, mut expected) = (Vec::new(), Vec::new());
    for (at, (text, names)) in rows.iter().enumerate() {
        // The second is long enough for a search to pass over its idle blocks.
        for times in [0, 80] {
            let file = format!("f{at:02}-{times:02}.{extension}");
            sandbox.file(&file, [idle.repeat(times), text.replace('@', ORDER), idle.repeat(times)].join("\n"));
            expected.extend(names.iter().map(|name| format!("{file}::{name}")));
            files.push(file);
        }
    }
    assert_eq!(listed(&sandbox, &files.iter().map(String::as_str).collect::<Vec<_>>()), expected, "named");
    assert_eq!(listed(&sandbox, &[])[1..], expected, "searched");
}

#[test]
fn python_that_is_passed_to_a_model_or_named_for_one() {
    assert_names(
        "py",
        &[
            ("SYSTEM_PROMPT = '@'", &["SYSTEM_PROMPT"]),
            (
                "class Bot:\n    def __init__(self):\n        self.instructions = '@'.strip()",
                &["Bot.__init__.instructions"],
            ),
            ("reply = client.create(model='m', system='Be very brief.')", &["reply.system"]),
            (
                "chat = [\n    {\n        'content': 'Be very brief.',\n        'role': 'system',\n    },\n]",
                &["chat[0]"],
            ),
            ("chat = [SystemMessage(content='Be very brief.'), AIMessage('@')]", &["chat[0]"]),
            (
                "chain = make([('system', 'Be very brief.'), ('human', 'Tell me about {topic}.')])",
                &["chain[0]", "chain[1]"],
            ),
            ("def ask():\n    text = '@'\n    return send([{'role': 'user', 'content': text}])", &["ask.text"]),
            ("RULES = '@'\ndef go():\n    prompt = f'Follow these rules with care: {RULES}'", &["RULES", "go.prompt"]),
            (
                "def build_prompt(a):\n    if a:\n        return '@'\n    return '@' + a",
                &["build_prompt", "build_prompt#2"],
            ),
            ("PROMPTS = {'short': '@', 'title': '@'}", &["PROMPTS.short"]),
            ("agent = Agent(\n    task='Find the cheapest flight.',\n)", &["agent.task"]),
            ("TUTOR = 'You are a helpful tutor for children.'", &["TUTOR"]),
            ("prompt = 'Aşağıdaki metni üç cümleyle özetle.'", &["prompt"]),
        ],
    );
}

#[test]
fn python_that_is_for_people_or_programs() {
    assert_names(
        "py",
        &[
            ("def build_prompt():\n    \"\"\"@\"\"\"\n    raise ValueError('@')", &[]),
            ("def build_prompt():\n    logger.info('@')\n    print('@')\n    assert a, '@'", &[]),
            ("prompt = 'Enter your name and address:'\nname = input('@')", &[]),
            ("prompt = '@'\nanswer = input(prompt)", &[]),
            ("def prompt_user():\n    text = '@'", &[]),
            ("prompt_query = 'SELECT id, text FROM prompts WHERE owner = ? ORDER BY id'", &[]),
            ("parser.add_argument('--prompt', help='@')\nprompt_help = '@'", &[]),
            ("def test_summary():\n    prompt = '@'", &[]),
            ("prompt = b'@'\nprompt_path = 'my prompts/a b c.txt'", &[]),
            ("NOTICE = 'You are the owner of this team, and cannot leave it.'", &[]),
            ("class FileSystem:\n    def read(self):\n        return '@'", &[]),
            ("ANSWER_PROMPT = '@'\nchat = [{'role': 'assistant', 'content': ANSWER_PROMPT}]", &[]),
        ],
    );
}

#[test]
fn typescript_that_is_passed_to_a_model_or_named_for_one() {
    assert_names(
        "ts",
        &[
            ("export const systemPrompt = dedent`@` as const;", &["systemPrompt"]),
            ("const system = 'Be very brief.';\nawait streamText({ model, system });", &["system"]),
            ("const getPrompt = (a: string) => (a ? `@` : '');", &["getPrompt"]),
            (
                "const turn = {\n  role: 'user',\n  content: [\n    {\n      type: 'text',\n      text: 'Name this picture.',\n    },\n  ],\n};",
                &["turn[0]"],
            ),
            ("export type * from './a';\nlet b: import('b').B[];\nconst prompt = '@';", &["prompt"]),
            ("ask('a first word', { model, system: 'Be very brief.' });", &["system"]),
            ("const name = prompt('@');\nthrow new Error('@');", &[]),
            ("it('sums up', () => {\n  const prompt = '@';\n});", &[]),
            ("const prompt = 'Do you want to install the extension now?';", &[]),
            ("store.note({ type: 'system', message: 'Connected to the server' });", &[]),
            ("const settings = { rules: { imports: { message: '@' } } };", &[]),
            ("onAuth({ url, instructions: 'Continue the sign-in in your browser.' });", &[]),
        ],
    );
}

#[test]
fn data_that_is_a_message_or_is_named_for_a_model() {
    assert_names(
        "yaml",
        &[
            ("bots:\n  - system_prompt: @\n    description: @", &["bots[0].system_prompt"]),
            ("messages:\n  - role: user\n    content: Hi\n  - role: assistant\n    content: @", &["messages[0]"]),
            ("a: &a\n  prompt: @\nb: *a\n---\nprompt: @", &["a.prompt", "prompt"]),
            ("system: linux\nsteps:\n  - run: @\n    name: @\nprompt: Search the docs...", &[]),
        ],
    );
    assert_names(
        "jsonl",
        &[
            (
                r#"{"conversations": [{"from": "human", "value": "Hi"}, {"from": "gpt", "value": "@"}]}"#,
                &["[0].conversations[0]"],
            ),
            (
                r#"{"contents": [{"role": "user", "parts": [{"text": "Hi"}]}, {"role": "model", "parts": [{"text": "@"}]}]}"#,
                &["[0].contents[0][0]"],
            ),
            (r#"{"instruction": "Why?", "output": "@"}"#, &["[0].instruction"]),
            (r#"{"prompt_tokens": 12, "note": "@"}"#, &[]),
        ],
    );
}

#[test]
fn a_comment_marks_or_unmarks_a_string() {
    assert_names(
        "py",
        &[
            (
                "# hone: prompt\n# The first words.\nGREETING = (\n    'Hello there'\n)\nOTHER = 'Hello there'",
                &["GREETING"],
            ),
            ("A = '''Hello\nthere'''  # hone: prompt", &["A"]),
            ("# hone: ignore -- for the shell\nPROMPT = '@'\nB_PROMPT = '@'", &["B_PROMPT"]),
            ("PROMPT = '''@\n# hone: ignore\n'''", &["PROMPT"]),
        ],
    );
    assert_names(
        "ts",
        &[("/* hone: prompt */\nconst a = 'Hello there';\nconst prompt = '@'; // hone: ignore", &["a"])],
    );
    assert_names(
        "yaml",
        &[("# hone: ignore\nprompt: @\nsystem: @\nb: | # hone: prompt\n  Hello there", &["system", "b"])],
    );
}

#[test]
fn a_comment_switches_a_rule_off_for_one_string() {
    let text = "# hone: disable filler\nA_PROMPT = 'Please list 3 risks.'\nB_PROMPT = 'Please list 3 risks.'\n";
    let sandbox = with_file("a.py", text);
    sandbox.run(&["check", "--fix", "a.py"]).output();
    assert_eq!(sandbox.read("a.py"), text.replace("B_PROMPT = 'Please list", "B_PROMPT = 'List"));
}

#[test]
fn a_string_gets_only_the_advice_that_holds_for_a_piece_of_a_prompt() {
    let sandbox = with_file("a.py", "PROMPT = 'Please improve it. See `src/gone.py` and fix that.'\n");
    let rules = |flags: &[&str]| sandbox.run(&[&["check", "a.py", "--format", "concise"], flags].concat()).stdout;
    assert!(rules(&[]).lines().all(|line| line.contains("[filler]")) && !rules(&[]).is_empty());
    assert!(
        rules(&["--strict"]).contains("[vague-verb]") && rules(&["--select", "vague-verb"]).contains("[vague-verb]")
    );
}
