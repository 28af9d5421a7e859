//! Follows an outline from the top down, to learn what each string is used for and what to call it.

use std::collections::HashMap;

use super::marks::{Marked, Marks};
use super::names::{self, Callee, Name};
use super::{Circumstances, Speaker};
use crate::embedded::outline::{Kind, Node};
use crate::embedded::{Format, Outline};

/// The end of a longer name tells prompts apart well enough.
const MOST_NAME_BYTES: usize = 200;

/// What a string's place says of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    /// It is thrown, logged, shown or tested.
    Refused,
    None,
    /// It is a value in a file, a class or a function that is named for prompts, or is put into a prompt.
    Near,
    Named,
    /// It is given to a call as a system prompt or as instructions.
    Passed,
    Message(Speaker),
    /// It is under the key that the user named.
    Field,
}

impl Claim {
    fn is_firm(self) -> bool {
        matches!(self, Self::Named | Self::Passed | Self::Message(Speaker::Author | Speaker::User))
    }
}

pub(super) struct Use {
    pub(super) index: usize,
    pub(super) name: String,
    pub(super) claim: Claim,
    pub(super) marked: Marked,
}

#[derive(Clone, Copy)]
struct Context {
    claim: Claim,
    /// The start of the function around it.
    scope: Option<usize>,
    is_among_prompts: bool,
    is_in_test: bool,
    is_argument: bool,
    /// It is given to an agent, or together with the name of a model.
    is_beside_model: bool,
    /// An assistant's turn stands beside it, so a user's turn here is an example or a log.
    is_answered: bool,
}

pub(super) fn of(outline: &Outline, circumstances: Circumstances<'_>, marks: &Marks) -> Vec<Use> {
    let mut walk = Walk {
        outline,
        circumstances,
        marks,
        passed: HashMap::new(),
        path: String::new(),
        marked: Marked::default(),
        uses: Vec::new(),
    };
    let context = Context {
        claim: Claim::None,
        scope: None,
        is_among_prompts: circumstances.is_placed,
        is_in_test: false,
        is_argument: false,
        is_beside_model: false,
        is_answered: !circumstances.format.is_program(),
    };
    // A variable is set before it is passed on, so the first round only learns which ones are.
    for _ in 0..=usize::from(circumstances.format.is_program()) {
        walk.uses.clear();
        walk.all(&outline.nodes, context);
    }
    walk.uses
}

struct Walk<'a> {
    outline: &'a Outline,
    circumstances: Circumstances<'a>,
    marks: &'a Marks,
    /// The variables that end up in a prompt, by their scope and name.
    passed: HashMap<(Option<usize>, &'a str), Claim>,
    path: String,
    marked: Marked,
    uses: Vec<Use>,
}

impl<'a> Walk<'a> {
    fn all(&mut self, nodes: &'a [Node], context: Context) {
        nodes.iter().for_each(|node| self.visit(node, context));
    }

    fn visit(&mut self, node: &'a Node, context: Context) {
        // A YAML map starts at its first key, whose comment is not meant for the other keys.
        let takes_marks =
            matches!(node.kind, Kind::String(_) | Kind::Variable(_) | Kind::Key(_) | Kind::Return | Kind::Call(_));
        let outer = self.marks.at(node.start).filter(|_| takes_marks).map(|marked| {
            let outer = self.marked.clone();
            std::mem::replace(&mut self.marked, outer.and(marked))
        });
        let claiming = |claim| Context { claim, is_argument: false, is_beside_model: false, ..context };
        let unclaimed = if context.claim == Claim::Refused { Claim::Refused } else { Claim::None };
        match &node.kind {
            Kind::String(index) => {
                self.note(*index, context);
                let is_in_prompt = context.claim.is_firm() || context.claim == Claim::Near;
                self.all(&node.children, claiming(if is_in_prompt { Claim::Near } else { unclaimed }));
            }
            Kind::Reference(name) => self.pass(name, context),
            Kind::Variable(name) => self.named(name, node, claiming(self.of_variable(name, context))),
            Kind::Key(name) => self.named(name, node, claiming(self.of_key(name, context))),
            Kind::Record => self.entries(&node.children, context),
            Kind::List => self.list(&node.children, context),
            Kind::Call(path) => self.call(path, &node.children, context),
            Kind::Function(name) | Kind::Class(name) => {
                let own = Name::of(name);
                let context = Context {
                    scope: if matches!(node.kind, Kind::Class(_)) { context.scope } else { Some(node.start) },
                    is_among_prompts: context.is_among_prompts || own.makes_prompts() || context.claim.is_firm(),
                    is_in_test: context.is_in_test || own.is_test(),
                    ..claiming(Claim::None)
                };
                self.named(name, node, context);
            }
            Kind::Return => self.all(&node.children, claiming(of_value(context))),
            Kind::Choice => self.all(&node.children, context),
            Kind::Aside => self.all(&node.children, claiming(Claim::Refused)),
            Kind::Other => self.all(&node.children, claiming(unclaimed)),
        }
        if let Some(outer) = outer {
            self.marked = outer;
        }
    }

    fn note(&mut self, index: usize, context: Context) {
        let string = &self.outline.strings[index];
        let claim = match context.claim {
            Claim::Field => Claim::Field,
            _ if context.is_in_test || self.circumstances.field.is_some() => Claim::Refused,
            claim => claim,
        };
        let text = string.text.trim();
        let is_sure = matches!(claim, Claim::Field | Claim::Message(_));
        if text.is_empty() || (!is_sure && text.is_ascii() && !text.contains(char::is_whitespace)) {
            return;
        }
        let last_line = self.marks.at(string.span.end.saturating_sub(1));
        let marked = last_line.into_iter().fold(self.marked.clone(), Marked::and);
        let start = (self.path.len().saturating_sub(MOST_NAME_BYTES)..).find(|&at| self.path.is_char_boundary(at));
        let name = self.path[start.unwrap_or_default()..].trim_start_matches('.');
        self.uses.push(Use { index, name: if name.is_empty() { "unnamed" } else { name }.to_owned(), claim, marked });
    }

    fn pass(&mut self, name: &'a str, Context { claim, scope, is_in_test, .. }: Context) {
        if !is_in_test && !matches!(claim, Claim::None | Claim::Refused | Claim::Field) {
            self.learn(name, scope, claim);
        }
    }

    /// The variable may be the function's own, or the file's.
    fn learn(&mut self, name: &'a str, scope: Option<usize>, claim: Claim) {
        for scope in [scope, None] {
            let known = self.passed.entry((scope, name)).or_insert(claim);
            // Words that are an assistant's, or a user's, must not be rewritten even if they are also used otherwise.
            let is_kept = matches!(*known, Claim::Message(Speaker::Assistant | Speaker::User));
            *known = if is_kept || (known.is_firm() && !matches!(claim, Claim::Message(_))) { *known } else { claim };
        }
    }

    fn named(&mut self, name: &str, node: &'a Node, context: Context) {
        let is_silent = name.is_empty()
            || (matches!(context.claim, Claim::Message(_)) && key_of(node).is_some_and(names::is_content_key));
        self.under(&if is_silent { String::new() } else { format!(".{name}") }, &node.children, context);
    }

    fn under(&mut self, step: &str, nodes: &'a [Node], context: Context) {
        let length = self.path.len();
        self.path += step;
        self.all(nodes, context);
        self.path.truncate(length);
    }

    fn of_variable(&self, name: &str, context: Context) -> Claim {
        let (own, passed) = (Name::of(name), self.passed.get(&(context.scope, name)).copied());
        match passed {
            Some(claim) if claim.is_firm() => claim,
            Some(claim @ (Claim::Refused | Claim::Message(Speaker::Assistant))) => claim,
            _ if own.is_label() => Claim::Refused,
            _ if own.is_prompt() => Claim::Named,
            _ if own.may_be_prompt() => Claim::Near,
            _ => passed.unwrap_or(of_value(context)),
        }
    }

    fn of_key(&self, key: &str, context: Context) -> Claim {
        let (name, outer) = (Name::of(key), context.claim);
        match outer {
            _ if self.circumstances.field == Some(key) => Claim::Field,
            Claim::Refused | Claim::Message(Speaker::Assistant) => outer,
            Claim::Message(_) | Claim::Passed | Claim::Field if names::is_content_key(key) => outer,
            _ if name.is_label() => Claim::Refused,
            _ if context.is_argument && name.is_system() => Claim::Passed,
            _ if context.is_beside_model && (names::is_request_key(key) || name.is_prompt()) => Claim::Passed,
            _ if name.is_prompt() => Claim::Named,
            Claim::Named if names::is_content_key(key) || key == "template" => outer,
            Claim::Named | Claim::Near => Claim::Near,
            // As a key, it is more often a linter's.
            _ if name.may_be_prompt() && !key.eq_ignore_ascii_case("rules") => Claim::Near,
            _ => of_value(context),
        }
    }

    /// The keys of a record, or the arguments of a call.
    fn entries(&mut self, entries: &'a [Node], context: Context) {
        let speaker = self.speaker_in(entries).map(|speaker| as_written(speaker, context));
        let has_key = |is_wanted: fn(&str) -> bool| entries.iter().filter_map(key_of).any(is_wanted);
        let is_log = self.circumstances.format == Format::JsonLines || has_key(names::is_answer_key);
        let is_beside_model =
            context.is_beside_model || (context.is_argument && has_key(|key| Name::of(key).is_model()));
        let context = Context { is_beside_model, ..context };
        let is_log = is_log && !self.circumstances.format.is_program();
        for entry in entries {
            let key = key_of(entry).unwrap_or_default();
            let claim = match speaker {
                _ if self.circumstances.field.is_some() && speaker != Some(Speaker::Assistant) => context.claim,
                Some(speaker) if names::is_content_key(key) => Claim::Message(speaker),
                _ if is_log && names::is_answer_key(key) => Claim::Message(Speaker::Assistant),
                _ if is_log && matches!(key, "prompt" | "instruction") => {
                    self.under(
                        &format!(".{key}"),
                        &entry.children,
                        Context { claim: Claim::Message(Speaker::User), ..context },
                    );
                    continue;
                }
                _ => context.claim,
            };
            self.visit(entry, Context { claim, ..context });
        }
    }

    fn speaker_in(&self, entries: &[Node]) -> Option<Speaker> {
        // A log's entry has a `type` and a `message` too.
        let has_content = entries.iter().any(|entry| key_of(entry) == Some("content"));
        let names_role = |key: &str| names::is_role_key(key) && (key != "type" || has_content);
        let roles = entries.iter().filter(|entry| key_of(entry).is_some_and(names_role));
        roles.filter_map(|entry| self.role(entry.children.first()?)).next()
    }

    /// `"system"`, or `Role.SYSTEM`.
    fn role(&self, node: &Node) -> Option<Speaker> {
        match &node.kind {
            Kind::String(index) => names::speaker(&self.outline.strings[*index].text),
            Kind::Reference(name) if name.starts_with(char::is_uppercase) => names::speaker(name),
            _ => None,
        }
    }

    fn speaker_of(&self, message: &Node) -> Option<Speaker> {
        match (&message.kind, &message.children[..]) {
            (Kind::List, [role, content]) if self.role(content).is_none() => self.role(role),
            (Kind::Call(path), arguments) => match Callee::of(path) {
                Callee::Message(speaker) => Some(speaker),
                _ => self.speaker_in(arguments),
            },
            (Kind::Record, entries) => self.speaker_in(entries),
            _ => None,
        }
    }

    fn list(&mut self, items: &'a [Node], context: Context) {
        if let [role, _] = items
            && let Some(speaker) = self.role(role).filter(|_| self.role(&items[1]).is_none())
        {
            return self.all(&items[1..], Context { claim: Claim::Message(as_written(speaker, context)), ..context });
        }
        let is_answered =
            context.is_answered || items.iter().any(|item| self.speaker_of(item) == Some(Speaker::Assistant));
        for (at, item) in items.iter().enumerate() {
            self.under(
                &format!("[{at}]"),
                std::slice::from_ref(item),
                Context { is_answered, is_argument: false, ..context },
            );
        }
    }

    fn call(&mut self, path: &str, arguments: &'a [Node], context: Context) {
        let callee = Callee::of(path);
        let has_keys = arguments.iter().any(|argument| matches!(argument.kind, Kind::Key(_) | Kind::Record));
        let claim = match callee {
            Callee::Message(speaker) => Claim::Message(as_written(speaker, context)),
            Callee::Model => Claim::Named,
            Callee::Collector => self.of_variable(path.split('.').next().unwrap_or_default(), context),
            Callee::Dialog if has_keys || path.contains('.') => Claim::None,
            Callee::Teller | Callee::Dialog | Callee::Test => Claim::Refused,
            Callee::Unknown => match context.claim {
                Claim::Named | Claim::Passed | Claim::Message(Speaker::Author | Speaker::User) => Claim::Near,
                Claim::Message(Speaker::Assistant) => Claim::Refused,
                _ => Claim::None,
            },
        };
        if let (Callee::Dialog, Claim::Refused, Some(Node { kind: Kind::Reference(name), .. })) =
            (callee, claim, arguments.first())
        {
            self.learn(name, context.scope, Claim::Refused);
        }
        let is_beside_model = path.split('.').any(|name| Name::of(name).is_model());
        let is_in_test = context.is_in_test || callee == Callee::Test;
        self.entries(arguments, Context { claim, is_argument: true, is_beside_model, is_in_test, ..context });
    }
}

fn key_of(entry: &Node) -> Option<&str> {
    if let Kind::Key(key) = &entry.kind { Some(key) } else { None }
}

/// For a value whose own name says nothing.
fn of_value(context: Context) -> Claim {
    if context.is_among_prompts { Claim::Near } else { Claim::None }
}

/// A program's author writes the user's message too.
fn as_written(speaker: Speaker, context: Context) -> Speaker {
    if speaker == Speaker::User && !context.is_answered { Speaker::Author } else { speaker }
}
