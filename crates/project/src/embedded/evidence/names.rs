//! What the name of a variable, a key, a role or a function says about a string.

use super::Speaker;

const PROMPT_WORDS: &[&str] = &["backstory", "instruction", "instructions", "persona", "preamble", "prompt", "prompts"];
const SYSTEM_WORDS: &[&str] = &["sys", "system"];
/// After "system", they name a system prompt.
const TEXT_WORDS: &[&str] = &["content", "instruction", "instructions", "message", "msg", "prompt", "template", "text"];
/// A name that ends in one is about a prompt, or is for people.
const LABEL_WORDS: &[&str] = &[
    "css",
    "desc",
    "description",
    "doc",
    "epilog",
    "error",
    "expected",
    "help",
    "hint",
    "html",
    "id",
    "key",
    "label",
    "name",
    "path",
    "pattern",
    "placeholder",
    "regex",
    "run",
    "script",
    "sql",
    "title",
    "tooltip",
    "url",
    "usage",
    "warning",
];
const CONTENT_KEYS: &[&str] = &["content", "contents", "message", "parts", "text", "value"];
const ROLE_KEYS: &[&str] = &["author", "from", "role", "type"];
/// Beside one of these, a prompt is a record of what was asked.
const ANSWER_KEYS: &[&str] = &["answer", "chosen", "completion", "output", "response"];
/// Calls whose strings go to a person, a log, a database or a test.
const TELLING_WORDS: &[&str] = &[
    "alert",
    "argument",
    "assert",
    "confirm",
    "console",
    "debug",
    "echo",
    "error",
    "exception",
    "exec",
    "execute",
    "expect",
    "gettext",
    "info",
    "input",
    "log",
    "logger",
    "logging",
    "option",
    "print",
    "sql",
    "t",
    "toast",
    "warn",
    "warning",
];
const DIALOG_CALLS: &[&str] = &["ask", "prompt", "question"];
const MODEL_CALLS: &[&str] = &[
    "ainvoke",
    "complete",
    "completion",
    "from_template",
    "fromTemplate",
    "generate",
    "generate_content",
    "generateContent",
    "invoke",
    "predict",
    "run_sync",
    "send_message",
];
const TEST_CALLS: &[&str] = &["describe", "it", "test"];

/// A name's words, in lower case.
pub(in crate::embedded) struct Name(Vec<String>);

impl Name {
    pub(in crate::embedded) fn of(name: &str) -> Self {
        let mut words: Vec<String> = Vec::new();
        let mut last = ' ';
        for letter in name.chars() {
            if letter.is_alphabetic() && (!last.is_alphabetic() || (last.is_lowercase() && letter.is_uppercase())) {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
                word.push(letter.to_ascii_lowercase());
            }
            last = letter;
        }
        Self(words)
    }

    fn has(&self, words: &[&str]) -> bool {
        self.0.iter().any(|word| words.contains(&&**word))
    }

    fn ends_in(&self, words: &[&str]) -> bool {
        self.0.last().is_some_and(|word| words.contains(&&**word))
    }

    pub(in crate::embedded) fn is_label(&self) -> bool {
        self.ends_in(LABEL_WORDS)
    }

    /// `system`, `system_prompt` or `sysMsg`.
    pub(in crate::embedded) fn is_system(&self) -> bool {
        self.ends_in(&["system"]) || (self.has(SYSTEM_WORDS) && self.ends_in(TEXT_WORDS))
    }

    pub(in crate::embedded) fn is_prompt(&self) -> bool {
        self.is_system() || self.has(PROMPT_WORDS)
    }

    pub(super) fn is_test(&self) -> bool {
        self.0.first().is_some_and(|word| word == "test") && !self.is_prompt()
    }
}

pub(super) fn is_content_key(key: &str) -> bool {
    CONTENT_KEYS.contains(&key)
}

pub(super) fn is_role_key(key: &str) -> bool {
    ROLE_KEYS.contains(&key)
}

pub(super) fn is_answer_key(key: &str) -> bool {
    ANSWER_KEYS.contains(&key)
}

pub(in crate::embedded) fn speaker(role: &str) -> Option<Speaker> {
    let is = |roles: &[&str]| roles.iter().any(|known| known.eq_ignore_ascii_case(role));
    if is(&["developer", "system"]) {
        Some(Speaker::Author)
    } else if is(&["human", "user"]) {
        Some(Speaker::User)
    } else {
        is(&["ai", "assistant", "bot", "function", "gpt", "model", "tool"]).then_some(Speaker::Assistant)
    }
}

/// What a call does with the strings that it is given.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::embedded) enum Callee {
    /// Such as `SystemMessage`.
    Message(Speaker),
    Model,
    /// Adds to a list.
    Collector,
    Teller,
    /// Asks a person, though a model's client may have a method of that name.
    Dialog,
    Test,
    Unknown,
}

impl Callee {
    /// `path` is a name, with at most one other before a dot.
    pub(in crate::embedded) fn of(path: &str) -> Self {
        let (owner, last) = path.rsplit_once('.').unwrap_or(("", path));
        let class = if last.starts_with("from") { owner } else { last };
        let role = class.split_once("Message").filter(|_| class.starts_with(char::is_uppercase));
        let role = role.and_then(|(role, _)| speaker(role.trim_start_matches("ChatCompletion")));
        match last {
            _ if TEST_CALLS.contains(&if owner.is_empty() { last } else { owner }) => Self::Test,
            _ if role.is_some() => role.map_or(Self::Unknown, Self::Message),
            "append" | "extend" | "push" | "unshift" => Self::Collector,
            _ if MODEL_CALLS.contains(&last) || class.ends_with("PromptTemplate") => Self::Model,
            _ if DIALOG_CALLS.contains(&last) => Self::Dialog,
            _ if [owner, last].map(Name::of).iter().any(|name| name.ends_in(TELLING_WORDS) && !name.is_prompt()) => {
                Self::Teller
            }
            _ => Self::Unknown,
        }
    }
}
