//! What the words of a prompt mean. Each language has a folder here for its [`Grammar`], and one in `data/` for its
//! word lists. No other module names a language or holds one of its words.

mod class;
mod courtesy;
mod detect;
mod en;
mod feature;
mod grammar;
mod language;
mod lexicon;
pub(crate) mod numbers;
mod prompt;
mod roles;
mod sign;
mod tr;
mod words;

pub(crate) use class::Class;
pub(crate) use feature::Feature;
pub(crate) use grammar::{
    AnswerForm, Asked, Ban, Courtesy, Endings, Grammar, Labels, Modifier, Order, PartOfSpeech, Polarity, Relation,
    Slot, Word,
};
pub use language::Language;
pub(crate) use lexicon::{Role, Table};
pub(crate) use prompt::Prompt;
pub(crate) use roles::{Aside, Demand, Marker, Opener, Product, Referring, Unit, Work};
pub(crate) use sign::Sign;
pub(crate) use words::{Match, Words};
