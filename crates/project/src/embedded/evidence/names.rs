//! What the name of a variable, a key, a role or a function says about a string.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::Speaker;

const PROMPT_WORDS: &[&str] = &["backstory", "instruction", "instructions", "persona", "preamble", "prompt", "prompts"];
const SYSTEM_WORDS: &[&str] = &["sys", "system"];
/// After "system", they name a system prompt.
const TEXT_WORDS: &[&str] = &["content", "message", "msg", "prompt", "rules", "template", "text"];
/// A name that ends in one may be a prompt's, and may as well not.
const REQUEST_WORDS: &[&str] = &["guidelines", "reminder", "rules", "task"];
/// With one of these, a prompt or instructions are for a person.
const PERSON_WORDS: &[&str] = &["approval", "confirm", "confirmation", "install", "login", "password", "setup"];
/// Beside the name of a model, they hold what it is asked.
const REQUEST_KEYS: &[&str] = &["contents", "goal", "input", "instructions", "query", "task"];
const MODEL_WORDS: &[&str] = &["agent", "assistant", "assistants", "llm", "model"];
/// A name that ends in one is about a prompt, or is for people.
const LABEL_WORDS: &[&str] = &[
    "css",
    "desc",
    "description",
    "doc",
    "docs",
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
    "reply",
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
const ANSWER_KEYS: &[&str] = &["answer", "chosen", "completion", "output", "prediction", "response", "result"];
/// Calls whose strings go to a person, a log, a database or a test.
const TELLING_WORDS: &[&str] = &[
    "alert",
    "argument",
    "assert",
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
const DIALOG_CALLS: &[&str] = &["ask", "confirm", "getpass", "input", "prompt", "question"];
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

/// Where the text has a part of a name that may be evidence, which is far quicker to find than such a name.
pub(in crate::embedded) fn telling_places(text: &str) -> impl Iterator<Item = usize> {
    static FINDER: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
        let words = PROMPT_WORDS.iter().chain(SYSTEM_WORDS).chain(REQUEST_WORDS).chain(&["human", "role"]);
        let spellings =
            words.flat_map(|word| [word.to_string(), word[..1].to_uppercase() + &word[1..], word.to_uppercase()]);
        let calls = MODEL_CALLS
            .iter()
            .chain(&["UserMessage", "contents=", "contents:", "input=", "input:", "query=", "\"user\"", "'user'"])
            .map(|call| call.to_string());
        let mut starts: Vec<String> = spellings.chain(calls).collect();
        // "prompt" finds "prompts" too, and only up to 64 are searched with the processor's vector instructions.
        starts.sort();
        starts.dedup_by(|longer, start| longer.starts_with(&**start));
        AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(starts).ok()
    });
    FINDER.iter().flat_map(move |finder| finder.find_iter(text)).map(|found| found.start())
}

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
        self.0 == ["system"] || (self.has(SYSTEM_WORDS) && (self.ends_in(TEXT_WORDS) || self.ends_in(PROMPT_WORDS)))
    }

    pub(in crate::embedded) fn is_prompt(&self) -> bool {
        (self.is_system() || self.has(PROMPT_WORDS)) && !self.has(PERSON_WORDS)
    }

    /// Such as `task`, or `main_system`, which is not `file_system`.
    pub(in crate::embedded) fn may_be_prompt(&self) -> bool {
        self.ends_in(REQUEST_WORDS) || self.ends_in(&["system"])
    }

    /// For a function or a class. `prompt_user` asks a person.
    pub(super) fn makes_prompts(&self) -> bool {
        self.is_prompt()
            && !matches!(&self.0[..], [verb, next, ..] if verb == "prompt" && ["for", "to", "user"].contains(&&**next))
    }

    /// Such as the key `model`, or the class `Agent`.
    pub(super) fn is_model(&self) -> bool {
        self.ends_in(MODEL_WORDS)
    }

    pub(super) fn is_test(&self) -> bool {
        self.0.first().is_some_and(|word| word == "test") && !self.is_prompt()
    }
}

pub(super) fn is_content_key(key: &str) -> bool {
    CONTENT_KEYS.contains(&key)
}

pub(in crate::embedded) fn is_role_key(key: &str) -> bool {
    ROLE_KEYS.contains(&key)
}

pub(in crate::embedded) fn is_request_key(key: &str) -> bool {
    REQUEST_KEYS.contains(&key)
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
