//! A client that keeps its own copy of each text, and counts positions in its own way.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::process::{Child, ChildStdout};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

/// Only so that a test fails instead of hanging.
const PATIENCE: Duration = Duration::from_secs(120);
pub(super) const PROMPT: &str = "a.prompt.md";
pub(super) const PUBLISH: &str = "textDocument/publishDiagnostics";

pub(super) struct Editor<'s> {
    sandbox: &'s Sandbox,
    child: Child,
    arriving: Receiver<Value>,
    /// Messages that came while another was awaited.
    pub(super) unread: VecDeque<Value>,
    buffers: HashMap<String, (i32, String)>,
    /// The position encoding that the server chose.
    pub(super) unit: String,
    requests: u32,
}

impl<'s> Editor<'s> {
    /// Without `initialize`.
    pub(super) fn spawn(sandbox: &'s Sandbox, args: &[&str]) -> Self {
        Self::attach(sandbox, sandbox.command(args).spawn().unwrap())
    }

    pub(super) fn attach(sandbox: &'s Sandbox, mut child: Child) -> Self {
        let (mut output, (sender, arriving)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || std::iter::from_fn(|| read(&mut output)).try_for_each(|it| sender.send(it)));
        let (unread, buffers, unit) = Default::default();
        Self { sandbox, child, arriving, unread, buffers, unit, requests: 0 }
    }

    pub(super) fn start(sandbox: &'s Sandbox) -> Self {
        Self::able_to(sandbox, json!({}))
    }

    pub(super) fn able_to(sandbox: &'s Sandbox, capabilities: Value) -> Self {
        let mut editor = Self::spawn(sandbox, &["lsp"]);
        editor.initialize(capabilities);
        editor
    }

    pub(super) fn initialize(&mut self, capabilities: Value) {
        let reply = self.ask("initialize", json!({"rootUri": self.uri(""), "capabilities": capabilities}));
        self.unit = reply["result"]["capabilities"]["positionEncoding"].as_str().unwrap().to_owned();
        self.notify("initialized", json!({}));
    }

    pub(super) fn uri(&self, name: &str) -> String {
        let path = self.sandbox.path(name).to_str().unwrap().replace('\\', "/");
        let escape = |byte: u8| match byte {
            b'/' | b'.' | b':' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        format!("file:///{}", path.trim_start_matches(['/', '?']).bytes().map(escape).collect::<String>())
    }

    pub(super) fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub(super) fn notify(&mut self, method: &str, params: Value) {
        self.write(framed(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string()));
    }

    pub(super) fn ask(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        let id = self.requests;
        self.write(framed(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string()));
        self.receive(|message| message["id"] == id && message.get("method").is_none())
    }

    pub(super) fn receive(&mut self, is_awaited: impl Fn(&Value) -> bool) -> Value {
        while !self.unread.iter().any(&is_awaited) {
            let message = self.arriving.recv_timeout(PATIENCE);
            self.unread.push_back(message.unwrap_or_else(|error| panic!("{error} after {:?}", self.unread)));
        }
        self.unread.remove(self.unread.iter().position(is_awaited).unwrap()).unwrap()
    }

    /// Gives the diagnostics. The file need not exist.
    pub(super) fn open(&mut self, name: &str, text: &str) -> Vec<Value> {
        self.buffers.insert(name.to_owned(), (1, text.to_owned()));
        let document = json!({"uri": self.uri(name), "languageId": "", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.diagnostics(name)
    }

    /// The next that are published for the present version.
    pub(super) fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let (uri, version) = (self.uri(name), self.buffers[name].0);
        let is_awaited = |it: &Value| it["params"]["uri"] == uri && it["params"]["version"] == version;
        self.receive(is_awaited)["params"]["diagnostics"].as_array().unwrap().clone()
    }

    pub(super) fn text(&self, name: &str) -> &str {
        &self.buffers[name].1
    }

    /// Changes the buffer, and gives the message that says so.
    pub(super) fn edited(&mut self, name: &str, edits: &[Value]) -> Vec<u8> {
        let mut changes = Vec::new();
        for edit in edits.iter().rev() {
            let span = self.span(name, &edit["range"]);
            self.buffers.get_mut(name).unwrap().1.replace_range(span, edit["newText"].as_str().unwrap());
            changes.push(json!({"range": edit["range"], "text": edit["newText"]}));
        }
        self.buffers.get_mut(name).unwrap().0 += 1;
        let document = json!({"uri": self.uri(name), "version": self.buffers[name].0});
        let params = json!({"textDocument": document, "contentChanges": changes});
        framed(json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}).to_string())
    }

    /// Types over the first `old`, and gives the new diagnostics.
    pub(super) fn replace(&mut self, name: &str, old: &str, new: &str) -> Vec<Value> {
        let message = self.edited(name, &[json!({"range": self.range_of(name, old), "newText": new})]);
        self.write(message);
        self.diagnostics(name)
    }

    /// The code actions of some kinds on the first `words`.
    pub(super) fn actions(&mut self, name: &str, words: &str, kinds: &[&str]) -> Vec<Value> {
        let (document, range) = (json!({"uri": self.uri(name)}), self.range_of(name, words));
        let params = json!({"textDocument": document, "range": range, "context": {"diagnostics": [], "only": kinds}});
        self.ask("textDocument/codeAction", params)["result"].as_array().unwrap().clone()
    }

    /// Applies the action with this title on the first `words`, and gives the new diagnostics.
    #[track_caller]
    pub(super) fn choose(&mut self, name: &str, words: &str, title: &str) -> Vec<Value> {
        let actions = self.actions(name, words, &[]);
        let Some(action) = actions.iter().find(|it| it["title"] == title) else { panic!("no {title} in {actions:#?}") };
        let message = self.edited(name, action["edit"]["changes"][self.uri(name)].as_array().unwrap());
        self.write(message);
        self.diagnostics(name)
    }

    pub(super) fn hover(&mut self, name: &str, words: &str) -> Value {
        let params = json!({"textDocument": {"uri": self.uri(name)}, "position": self.range_of(name, words)["start"]});
        self.ask("textDocument/hover", params)["result"].take()
    }

    /// The line and the title of each.
    pub(super) fn lenses(&mut self, name: &str) -> Vec<(u64, String)> {
        let reply = self.ask("textDocument/codeLens", json!({"textDocument": {"uri": self.uri(name)}}));
        let lens = |it: &Value| Some((it["range"]["start"]["line"].as_u64()?, it["command"]["title"].as_str()?.into()));
        reply["result"].as_array().unwrap().iter().map(|it| lens(it).unwrap()).collect()
    }

    fn position(&self, name: &str, offset: usize) -> Value {
        let before = &self.text(name)[..offset];
        let line = before.rsplit('\n').next().unwrap();
        let character = match self.unit.as_str() {
            "utf-8" => line.len(),
            "utf-16" => line.encode_utf16().count(),
            _ => line.chars().count(),
        };
        json!({"line": before.matches('\n').count(), "character": character})
    }

    pub(super) fn range_of(&self, name: &str, words: &str) -> Value {
        let start = self.text(name).find(words).expect(words);
        json!({"start": self.position(name, start), "end": self.position(name, start + words.len())})
    }

    pub(super) fn span(&self, name: &str, range: &Value) -> Range<usize> {
        let text = self.text(name);
        let offset = |position: &Value| {
            let mut offsets = (0..=text.len()).filter(|&at| text.is_char_boundary(at));
            offsets.find(|&at| self.position(name, at) == *position).unwrap_or_else(|| panic!("no {position}"))
        };
        offset(&range["start"])..offset(&range["end"])
    }

    /// Closes standard input.
    pub(super) fn leave(self) -> Run {
        Run::finish(self.child)
    }
}

pub(super) fn framed(body: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat()
}

fn read(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let header = output.lines().next()?.unwrap();
    let mut body = vec![0; "\r\n".len() + header.strip_prefix("Content-Length: ").unwrap().parse::<usize>().unwrap()];
    output.read_exact(&mut body).unwrap();
    Some(serde_json::from_slice(&body).unwrap())
}

/// The rule of each diagnostic.
pub(super) fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap_or_default()).collect()
}

pub(super) fn titles(actions: &[Value]) -> Vec<&str> {
    actions.iter().map(|action| action["title"].as_str().unwrap()).collect()
}
