//! A file's strings, and as much of what surrounds them as says what they are for.

use super::Literal;

#[derive(Default)]
pub(crate) struct Outline {
    pub(super) nodes: Vec<Node>,
    pub(crate) strings: Vec<Literal>,
}

pub(super) struct Node {
    pub(super) kind: Kind,
    /// Its first byte in the file.
    pub(super) start: usize,
    pub(super) children: Vec<Node>,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    /// One of the outline's strings. Its children are what is interpolated.
    String(usize),
    /// A variable that is used.
    Reference(String),
    /// A variable that is set.
    Variable(String),
    /// A key, or a keyword argument.
    Key(String),
    Record,
    List,
    /// With the dotted name of what is called. Its children are the arguments.
    Call(String),
    Function(String),
    Class(String),
    Return,
    /// Any of the children may be its value.
    Choice,
    /// What is thrown, asserted, compared or shown.
    Aside,
    Other,
}

impl Node {
    pub(super) fn new(kind: Kind, start: usize, children: Vec<Self>) -> Self {
        Self { kind, start, children }
    }

    pub(super) fn other(start: usize) -> Self {
        Self::new(Kind::Other, start, Vec::new())
    }

    pub(super) fn key(name: impl Into<String>, start: usize, value: Self) -> Self {
        Self::new(Kind::Key(name.into()), start, vec![value])
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        self.kind == other.kind && have_one_shape(&self.children, &other.children)
    }
}

fn have_one_shape(one: &[Node], other: &[Node]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one.has_shape_of(other))
}

impl Outline {
    pub(super) fn add(&mut self, string: Literal) -> Node {
        let node = Node::new(Kind::String(self.strings.len()), string.span.start, Vec::new());
        self.strings.push(string);
        node
    }

    /// Whether the two differ at most in the words of their strings.
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        self.strings.len() == other.strings.len() && have_one_shape(&self.nodes, &other.nodes)
    }
}
