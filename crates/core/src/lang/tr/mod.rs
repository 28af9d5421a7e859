//! Turkish grammar.

mod clause;
mod inflection;
mod markers;
mod nouns;
mod spelling;
mod suffix;
mod telltale;
mod verbs;

pub(super) use inflection::{inflection, inflection_of_command};
pub(super) use markers::{bounds_number, marker, number_word, unit};
pub(super) use telltale::has_telltale_ending;
