//! What the words of a prompt mean. Word lists are data; grammar is code, in a folder per language.

mod boundaries;
mod clauses;
mod courtesy;
mod detect;
mod document;
pub(crate) mod en;
mod grammar;
mod labels;
mod language;
mod lexicon;
mod material;
pub(crate) mod numbers;
mod orders;
mod passages;
mod purpose;
mod quoting;
mod references;
mod request;
mod sentence;
mod tr;
mod voice;
mod words;

pub(crate) use document::Document;
pub(crate) use grammar::{Ban, Padding, PaddingKind};
pub use language::Language;
pub(crate) use lexicon::{Class, Table};
pub(crate) use purpose::Purpose;
pub(crate) use references::{BareCommand, Reference, ReferenceKind};
pub(crate) use request::format_hint;
pub(crate) use sentence::{Match, Sentence};
pub(crate) use tr::are_endings as are_turkish_endings;
pub(crate) use words::Inflection;
