//! What each sentence says, and who says it. It is worked out once for a revision of the text, on first need; the
//! rules, the Contract, the scores and the coach only read it.

pub(crate) mod amount;
mod answer_form;
mod boundaries;
mod clause;
mod courtesy;
mod document;
mod orders;
mod passages;
mod purpose;
mod references;
mod scope;
mod sentence;
mod variables;
mod voice;

pub(crate) use answer_form::format_hint;
pub(crate) use clause::{Clause, Mood, Strength};
pub(crate) use document::Document;
pub use orders::gives_orders;
pub(crate) use purpose::Purpose;
pub(crate) use references::{BareCommand, Reference, ReferenceKind};
pub(crate) use scope::{Place, Scopes, is_fronted};
pub(crate) use sentence::Sentence;
pub(crate) use variables::changing_variables;
pub use variables::stable_prefix;
pub(crate) use voice::Voice;
