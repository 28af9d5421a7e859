//! String literals, and the ways to join them.

use tree_sitter::Node as Syntax;

use super::{Fault, Reader, children, field};
use crate::embedded::Literal;
use crate::embedded::literal::{Escapes, Hole, Holes, Lines, Quoting};
use crate::embedded::outline::{Kind, Node};

impl Reader<'_> {
    /// One string for all the operands. Those that are no literals become its variables.
    pub(super) fn joined(&mut self, operands: &[Syntax<'_>], separator: &str, start: usize) -> Result<Node, Fault> {
        let (mut whole, mut inner, mut has_text) = (Literal::default(), Vec::new(), false);
        for (turn, &operand) in operands.iter().enumerate() {
            whole.append_fixed(if turn == 0 { "" } else { separator });
            let parts = if operand.kind() == "concatenated_string" { children(operand) } else { vec![operand] };
            for part in parts {
                if let Some((literal, values)) = self.literal(part) {
                    whole.append(literal);
                    inner.extend(self.nodes(values)?);
                    has_text = true;
                } else if !matches!(part.kind(), "string" | "template_string") {
                    let node = self.node(part)?;
                    match self.take_back(&node) {
                        Some(literal) => {
                            whole.append(literal);
                            inner.extend(node.children);
                            has_text = true;
                        }
                        None => {
                            whole.append_variable(self.file, part.byte_range());
                            inner.push(node);
                        }
                    }
                }
            }
        }
        let kind = if has_text { self.outline.add(whole).kind } else { Kind::Choice };
        Ok(Node::new(kind, start, inner))
    }

    /// Joins what `addition` adds to the variable that `last` sets, if both are strings.
    pub(super) fn extend(&mut self, last: &mut Node, addition: &mut Node) -> bool {
        let is_same = matches!(&last.kind, Kind::Variable(name) if !name.is_empty()) && last.kind == addition.kind;
        let ([first], [next]) = (&mut last.children[..], &mut addition.children[..]) else { return false };
        let (true, &Kind::String(index)) = (is_same, &first.kind) else { return false };
        let Some(literal) = self.take_back(next) else { return false };
        self.outline.strings[index].append(literal);
        first.children.append(&mut next.children);
        true
    }

    /// The string of a node that has just been read.
    fn take_back(&mut self, node: &Node) -> Option<Literal> {
        let last = self.outline.strings.len().checked_sub(1)?;
        self.outline.strings.pop_if(|_| node.kind == Kind::String(last))
    }

    /// The text of a literal that interpolates nothing.
    pub(super) fn constant(&self, syntax: Syntax<'_>) -> Option<String> {
        self.literal(syntax).filter(|(_, values)| values.is_empty()).map(|(literal, _)| literal.text)
    }

    /// With the expressions that it interpolates. `None` for bytes.
    fn literal<'t>(&self, syntax: Syntax<'t>) -> Option<(Literal, Vec<Syntax<'t>>)> {
        let source = Some(self.text(syntax)).filter(|_| matches!(syntax.kind(), "string" | "template_string"))?;
        let (prefix, quoted) = source.split_at(source.find(['"', '\'', '`'])?);
        let (quote, whole) = (Quoting::opening(quoted)?, syntax.byte_range());
        let has = |letter: char| prefix.contains([letter, letter.to_ascii_uppercase()]);
        let body = whole.start + prefix.len() + quote.len()..whole.end.checked_sub(quote.len())?;
        self.file.get(body.clone()).filter(|_| !has('b'))?;

        let is_raw = has('r') || self.file[..whole.start].ends_with("String.raw");
        let escapes = match (is_raw, self.is_python) {
            (true, _) => Escapes::Raw,
            (false, true) => Escapes::Python,
            (false, false) => Escapes::Script,
        };
        let (lines, holes) = match quote {
            "`" => (Lines::Indented, Holes::Dollar),
            _ => (
                if quote.len() > 1 { Lines::Indented } else { Lines::One },
                if has('f') || has('t') { Holes::Braces } else { Holes::None },
            ),
        };
        let quoting = Quoting { holes, ..Quoting::new(quote, escapes, lines) };
        let hole = |hole: Syntax<'t>| {
            let is_hole = matches!(hole.kind(), "interpolation" | "template_substitution");
            let value = is_hole.then(|| field(hole, &["expression"]).or(children(hole).first().copied()))??;
            Some((Hole { whole: hole.byte_range(), expression: value.byte_range() }, value))
        };
        let (holes, values): (Vec<_>, _) = children(syntax).into_iter().filter_map(hole).unzip();
        Some((Literal::quoted(self.file, whole, body, quoting, &holes), values))
    }
}
