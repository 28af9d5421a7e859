//! Calls, and the ones among them that only dress a string.

use tree_sitter::Node as Syntax;

use super::{Fault, Reader, children, field};
use crate::embedded::outline::{Kind, Node};

/// Methods of a string that leave it the same prompt.
const DRESSING: &[&str] =
    &["format", "format_map", "lstrip", "replace", "replaceAll", "rstrip", "strip", "trim", "trimEnd", "trimStart"];
const DEDENTING: &[&str] = &["cleandoc", "codeBlock", "dedent", "outdent", "stripIndent", "stripIndents"];

impl Reader<'_> {
    pub(super) fn call(&mut self, syntax: Syntax<'_>) -> Result<Node, Fault> {
        let start = syntax.start_byte();
        let Some(callee) = field(syntax, &["function", "constructor"]) else { return Ok(Node::other(start)) };
        let (name, receiver) = (self.name(callee), field(callee, &["object"]));
        let arguments = match field(syntax, &["arguments"]) {
            Some(list) if matches!(list.kind(), "arguments" | "argument_list") => children(list),
            other => Vec::from_iter(other),
        };
        match (&*name, receiver, &arguments[..]) {
            (_, _, &[text]) if DEDENTING.contains(&&*name) => {
                let node = self.node(text)?;
                if let Kind::String(index) = node.kind {
                    self.outline.strings[index].is_dedented = true;
                }
                return Ok(node);
            }
            ("raw", Some(_), &[text]) if text.kind() == "template_string" => return self.node(text),
            (_, Some(text), _) if DRESSING.contains(&&*name) => return self.filled(text, arguments),
            ("join", Some(receiver), &[argument]) => {
                let (separator, list) = if self.is_python { (receiver, argument) } else { (argument, receiver) };
                if let Some((separator, items)) = self.constant(separator).zip(self.items(list)) {
                    return self.joined(&items, &separator, start);
                }
            }
            _ => {}
        }
        let path = match receiver.map(|receiver| self.name(receiver)) {
            Some(owner) => format!("{owner}.{name}"),
            None => name,
        };
        let before = self.telling(vec![callee])?;
        let call = Node::new(Kind::Call(path), start, self.nodes(arguments)?);
        let before = Node::new(Kind::Other, start, before);
        Ok(if before.children.is_empty() { call } else { Node::new(Kind::Choice, start, vec![before, call]) })
    }

    /// A template, with the values that fill it.
    pub(super) fn filled(&mut self, template: Syntax<'_>, values: Vec<Syntax<'_>>) -> Result<Node, Fault> {
        let mut node = self.node(template)?;
        let values = Node::new(Kind::Other, node.start, self.telling(values)?);
        if !matches!(node.kind, Kind::String(_)) {
            return Ok(Node::new(Kind::Choice, node.start, vec![node, values]));
        }
        node.children.push(values);
        Ok(node)
    }

    /// The items of a list that is written out, even if `.filter(Boolean)` follows.
    fn items<'t>(&self, list: Syntax<'t>) -> Option<Vec<Syntax<'t>>> {
        let filter = field(list, &["function"]).filter(|&callee| self.name(callee) == "filter");
        let list = filter.and_then(|callee| field(callee, &["object"])).unwrap_or(list);
        matches!(list.kind(), "list" | "tuple" | "array").then(|| children(list))
    }
}
