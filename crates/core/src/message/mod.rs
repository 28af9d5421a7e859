//! What results say to people: English words, and a code with arguments from which a client can make other words.

macro_rules! catalogue {
    (
        messages { $($code:literal $name:ident($($argument:ident),*) $english:literal)* }
        units { $($unit_code:literal $unit:ident $singular:literal $plural:literal)* }
    ) => {
        /// Each code, with the names of its arguments.
        pub const CODES: &[(&str, &[&str])] = &[$(($code, &[$(stringify!($argument)),*]),)* $(($unit_code, &[]),)*];

        $(pub fn $name($($argument: impl Filling),*) -> Message {
            let english = {
                $(let $argument = $argument.english();)*
                std::fmt::format(format_args!($english))
            };
            let args = Arguments(Box::new([$((stringify!($argument), $argument.into_argument())),*]));
            Message { english, coded: CodedMessage { code: $code, args } }
        })*

        $(pub fn $unit(count: usize) -> Message {
            let english = if count == 1 { $singular } else { $plural }.to_owned();
            Message { english, coded: CodedMessage { code: $unit_code, args: Arguments(Box::new([])) } }
        })*
    };
}

#[doc(hidden)]
pub mod of_files;
#[doc(hidden)]
pub mod say;

use std::fmt;

use serde::{Serialize, Serializer};

use crate::redaction::Quoting;
use crate::secret::Secrets;

/// A message without its words, for a client that has its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CodedMessage {
    /// Names the wording.
    pub code: &'static str,
    /// What the wording leaves open.
    pub args: Arguments,
}

/// By name. Each is a string, a number, a coded message, a list of these, or `null` for a part that is left out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
// Left untyped, since a schema that refers to itself cannot be written in place for MCP.
#[cfg_attr(feature = "schema", schemars(transparent))]
pub struct Arguments(
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, serde_json::Value>"))]
    Box<[(&'static str, Argument)]>,
);

impl Serialize for Arguments {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, argument)| (name, argument)))
    }
}

/// One of [`Arguments`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[doc(hidden)]
pub enum Argument {
    Absent,
    Text(String),
    Number(u64),
    Message(CodedMessage),
    List(Vec<Argument>),
}

/// A message in both forms. The functions of [`say`] make them all.
#[derive(Debug, Clone, PartialEq, Eq)]
#[doc(hidden)]
pub struct Message {
    pub english: String,
    pub coded: CodedMessage,
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.english)
    }
}

impl AsRef<str> for Message {
    fn as_ref(&self) -> &str {
        &self.english
    }
}

/// Several parts. Other languages put their own words between them.
pub(crate) struct Joined<P>(pub(crate) Vec<P>, pub(crate) &'static str);

/// What can fill a gap in a message.
#[doc(hidden)]
pub trait Filling {
    fn english(&self) -> impl fmt::Display;
    fn into_argument(self) -> Argument;
}

macro_rules! fillings {
    ($($type:ty => $convert:expr),*) => {$(
        impl Filling for $type {
            fn english(&self) -> impl fmt::Display {
                self
            }

            fn into_argument(self) -> Argument {
                $convert(self)
            }
        }
    )*};
}

fillings! {
    &str => |text: &str| Argument::Text(text.to_owned()),
    String => Argument::Text,
    u64 => Argument::Number,
    u32 => |number: u32| Argument::Number(number.into()),
    usize => |number| Argument::Number(number as u64),
    Message => |message: Message| Argument::Message(message.coded)
}

impl Filling for Option<Message> {
    fn english(&self) -> impl fmt::Display {
        self.as_ref().map_or("", |message| message.english.as_str())
    }

    fn into_argument(self) -> Argument {
        self.map_or(Argument::Absent, Filling::into_argument)
    }
}

impl<P: Filling> Filling for Joined<P> {
    fn english(&self) -> impl fmt::Display {
        self.0.iter().map(|part| part.english().to_string()).collect::<Vec<_>>().join(self.1)
    }

    fn into_argument(self) -> Argument {
        Argument::List(self.0.into_iter().map(Filling::into_argument).collect())
    }
}

impl Quoting for Argument {
    fn hide(&mut self, secrets: &Secrets) {
        match self {
            Self::Absent | Self::Number(_) => {}
            Self::Text(text) => text.hide(secrets),
            Self::Message(message) => message.hide(secrets),
            Self::List(items) => items.hide(secrets),
        }
    }
}

impl Quoting for Arguments {
    fn hide(&mut self, secrets: &Secrets) {
        self.0.iter_mut().for_each(|(_, argument)| argument.hide(secrets));
    }
}

impl Quoting for CodedMessage {
    fn hide(&mut self, secrets: &Secrets) {
        self.args.hide(secrets);
    }
}

impl Quoting for Message {
    fn hide(&mut self, secrets: &Secrets) {
        self.english.hide(secrets);
        self.coded.hide(secrets);
    }
}
