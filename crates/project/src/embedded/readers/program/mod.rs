//! Python, TypeScript and JavaScript. The grammars name most things differently, so one reader serves them all.

mod calls;
mod errors;
mod strings;

use std::ops::Range;

use tree_sitter::{Language, Node as Syntax, Parser, Point};

use super::{Fault, MOST_LEVELS};
use crate::embedded::outline::{Kind, Node};
use crate::embedded::{Format, Outline};

const LONGEST_NAME: usize = 100;

pub(super) fn read(format: Format, file: &str, idle: &[Range<usize>]) -> Result<Outline, Fault> {
    let language: Language = match format {
        Format::Python => tree_sitter_python::LANGUAGE.into(),
        Format::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        _ => tree_sitter_typescript::LANGUAGE_TSX.into(),
    };
    let mut parser = Parser::new();
    parser.set_language(&language).map_err(|error| Fault(0, error.to_string()))?;
    parser.set_included_ranges(&between(idle, file)).map_err(|error| Fault(0, error.to_string()))?;
    let tree = parser.parse(file, None).ok_or_else(|| Fault(0, "the parser gave up".to_owned()))?;
    if let Some(at) = errors::first(tree.root_node(), file) {
        return Err(Fault(at, "unexpected syntax".to_owned()));
    }
    let mut reader = Reader { file, is_python: format == Format::Python, outline: Outline::default(), level: 0 };
    let nodes = reader.statements(tree.root_node())?;
    Ok(Outline { nodes, ..reader.outline })
}

/// The rest of the file. Each block is whole lines.
fn between(blocks: &[Range<usize>], file: &str) -> Vec<tree_sitter::Range> {
    let (mut read, mut row) = (0, 0);
    let mut point = |at: usize| {
        row += memchr::memchr_iter(b'\n', &file.as_bytes()[std::mem::replace(&mut read, at)..at]).count();
        Point::new(row, 0)
    };
    let starts = std::iter::once(0).chain(blocks.iter().map(|block| block.end));
    let spans = starts.zip(blocks.iter().map(|block| block.start).chain([file.len()]));
    spans
        .map(|(start_byte, end_byte)| tree_sitter::Range {
            start_byte,
            end_byte,
            start_point: point(start_byte),
            end_point: point(end_byte),
        })
        .collect()
}

struct Reader<'a> {
    file: &'a str,
    is_python: bool,
    outline: Outline,
    level: usize,
}

fn children(syntax: Syntax<'_>) -> Vec<Syntax<'_>> {
    // Most nodes are leaves, and a cursor allocates.
    if syntax.named_child_count() == 0 {
        return Vec::new();
    }
    syntax.named_children(&mut syntax.walk()).filter(|child| !child.is_extra()).collect()
}

fn field<'t>(syntax: Syntax<'t>, names: &[&str]) -> Option<Syntax<'t>> {
    names.iter().find_map(|name| syntax.child_by_field_name(name))
}

impl<'a> Reader<'a> {
    fn text(&self, syntax: Syntax<'_>) -> &'a str {
        self.file.get(syntax.byte_range()).unwrap_or_default()
    }

    fn node(&mut self, syntax: Syntax<'_>) -> Result<Node, Fault> {
        if self.level >= MOST_LEVELS {
            return Err(Fault::too_deep(syntax.start_byte()));
        }
        self.level += 1;
        let node = self.read(syntax);
        self.level -= 1;
        node
    }

    fn read(&mut self, syntax: Syntax<'_>) -> Result<Node, Fault> {
        let start = syntax.start_byte();
        let (kind, inner) = match syntax.kind() {
            "string" | "template_string" | "concatenated_string" => return self.joined(&[syntax], "", start),
            "binary_operator" | "binary_expression" | "boolean_operator" => return self.operation(syntax),
            "call" | "call_expression" | "new_expression" => return self.call(syntax),
            "block" | "statement_block" => return Ok(Node::new(Kind::Other, start, self.statements(syntax)?)),
            "identifier" | "attribute" | "member_expression" if self.is_path(syntax) => {
                (Kind::Reference(self.name(syntax)), Vec::new())
            }
            "shorthand_property_identifier" => {
                let name = self.name(syntax);
                return Ok(Node::key(name.clone(), start, Node::new(Kind::Reference(name), start, Vec::new())));
            }
            "pair" | "keyword_argument" => {
                (Kind::Key(self.name_in(syntax, &["key", "name"])), Vec::from_iter(field(syntax, &["value"])))
            }
            "assignment"
            | "augmented_assignment"
            | "default_parameter"
            | "typed_default_parameter"
            | "variable_declarator"
            | "assignment_expression"
            | "augmented_assignment_expression"
            | "public_field_definition"
            | "required_parameter"
            | "optional_parameter"
            | "assignment_pattern"
            | "object_assignment_pattern"
            | "enum_assignment" => {
                let name = self.name_in(syntax, &["left", "name", "pattern"]);
                (Kind::Variable(name), Vec::from_iter(field(syntax, &["right", "value"])))
            }
            "dictionary" | "object" => (Kind::Record, children(syntax)),
            "list" | "tuple" | "array" => (Kind::List, children(syntax)),
            "function_definition"
            | "function_declaration"
            | "generator_function_declaration"
            | "method_definition"
            | "function_expression"
            | "arrow_function"
            | "lambda" => return self.function(syntax),
            "class_definition" | "class_declaration" | "abstract_class_declaration" | "class" => {
                (Kind::Class(self.name_in(syntax, &["name"])), Vec::from_iter(field(syntax, &["body"])))
            }
            "return_statement" => (Kind::Return, children(syntax)),
            "parenthesized_expression" | "await" | "await_expression" | "as_expression" | "satisfies_expression" => {
                return children(syntax).first().map_or(Ok(Node::other(start)), |&inner| self.node(inner));
            }
            "conditional_expression" | "ternary_expression" => return self.conditional(syntax),
            "raise_statement"
            | "throw_statement"
            | "assert_statement"
            | "comparison_operator"
            | "decorator"
            | "jsx_attribute" => (Kind::Aside, children(syntax)),
            "import_statement"
            | "import_from_statement"
            | "type"
            | "type_annotation"
            | "type_alias_declaration"
            | "interface_declaration" => (Kind::Other, Vec::new()),
            _ => return Ok(Node::new(Kind::Other, start, self.telling(children(syntax))?)),
        };
        Ok(Node::new(kind, start, self.nodes(inner)?))
    }

    fn nodes(&mut self, syntax: Vec<Syntax<'_>>) -> Result<Vec<Node>, Fault> {
        syntax.into_iter().map(|child| self.node(child)).collect()
    }

    /// Without the nodes that say nothing where no value is wanted.
    fn telling(&mut self, syntax: Vec<Syntax<'_>>) -> Result<Vec<Node>, Fault> {
        let mut nodes = self.nodes(syntax)?;
        nodes.retain(|node| !node.children.is_empty() || matches!(node.kind, Kind::String(_)));
        Ok(nodes)
    }

    /// A string that is a statement is a docstring. One that the next statement adds to is joined with the addition.
    fn statements(&mut self, block: Syntax<'_>) -> Result<Vec<Node>, Fault> {
        let mut nodes: Vec<Node> = Vec::new();
        for statement in children(block) {
            let is_wrapper = matches!(statement.kind(), "expression_statement" | "lexical_declaration");
            let inner = statement.named_child(0).filter(|_| is_wrapper && statement.named_child_count() == 1);
            let inner = inner.unwrap_or(statement);
            let mut node = self.node(inner)?;
            if matches!(node.kind, Kind::String(_)) {
                node = Node::new(Kind::Aside, node.start, vec![node]);
            }
            let adds = field(inner, &["operator"]).is_some_and(|operator| self.text(operator) == "+=");
            if !(adds && nodes.last_mut().is_some_and(|last| self.extend(last, &mut node))) {
                nodes.push(node);
            }
        }
        Ok(nodes)
    }

    fn function(&mut self, syntax: Syntax<'_>) -> Result<Node, Fault> {
        let mut inner = self.telling(Vec::from_iter(field(syntax, &["parameters"])))?;
        if let Some(body) = field(syntax, &["body"]) {
            let (is_block, body) = (matches!(body.kind(), "block" | "statement_block"), self.node(body)?);
            inner.push(if is_block { body } else { Node::new(Kind::Return, body.start, vec![body]) });
        }
        Ok(Node::new(Kind::Function(self.name_in(syntax, &["name"])), syntax.start_byte(), inner))
    }

    fn conditional(&mut self, syntax: Syntax<'_>) -> Result<Node, Fault> {
        let mut branches = self.nodes(children(syntax))?;
        if let Some(condition) = branches.get_mut(usize::from(self.is_python)) {
            let test = std::mem::replace(condition, Node::new(Kind::Aside, condition.start, Vec::new()));
            condition.children.push(test);
        }
        Ok(Node::new(Kind::Choice, syntax.start_byte(), branches))
    }

    fn operation(&mut self, syntax: Syntax<'_>) -> Result<Node, Fault> {
        let operator = |syntax: Syntax<'_>| field(syntax, &["operator"]).map_or("", |operator| operator.kind());
        // A long chain leans to the left, and is too deep for recursion.
        let (own, mut rest, mut operands) = (operator(syntax), syntax, Vec::new());
        while let (true, Some(left), Some(right)) =
            (operator(rest) == own, field(rest, &["left"]), field(rest, &["right"]))
        {
            operands.push(right);
            rest = left;
        }
        operands.extend((rest != syntax).then_some(rest));
        operands.reverse();
        let start = syntax.start_byte();
        let kind = match own {
            "+" => return self.joined(&operands, "", start),
            "%" if !operands.is_empty() => return self.filled(operands[0], operands[1..].to_vec()),
            "or" | "and" | "||" | "&&" | "??" => Kind::Choice,
            _ => Kind::Aside,
        };
        Ok(Node::new(kind, start, self.nodes(operands)?))
    }

    /// Whether it is only names and dots.
    fn is_path(&self, syntax: Syntax<'_>) -> bool {
        let is_part = |character: char| character.is_alphanumeric() || matches!(character, '_' | '.' | '$' | '?');
        syntax.byte_range().len() <= LONGEST_NAME && self.text(syntax).chars().all(is_part)
    }

    fn name_in(&self, syntax: Syntax<'_>, fields: &[&str]) -> String {
        field(syntax, fields).map(|name| self.name(name)).unwrap_or_default()
    }

    /// The last name in `a.b` or `a["b"]`. It is empty for a pattern or a sentence.
    fn name(&self, syntax: Syntax<'_>) -> String {
        let last = match syntax.kind() {
            "attribute" | "member_expression" => field(syntax, &["attribute", "property"]),
            "subscript" | "subscript_expression" => {
                let index = field(syntax, &["subscript", "index"]).filter(|index| index.kind() == "string");
                index.or(field(syntax, &["value", "object"]))
            }
            _ => None,
        };
        let name = self.text(last.unwrap_or(syntax)).trim_matches(['"', '\'', '[', ']', '#']);
        let is_part = |character: char| character.is_alphanumeric() || matches!(character, '_' | '-' | '.' | '$');
        if name.len() <= LONGEST_NAME && name.chars().all(is_part) { name.to_owned() } else { String::new() }
    }
}
