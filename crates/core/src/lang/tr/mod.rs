//! Turkish grammar.

mod clause;
mod inflection;
mod markers;
mod nouns;
mod references;
mod spelling;
mod suffix;
mod telltale;
mod verbs;

pub(super) use inflection::{inflection, inflection_of_command};
pub(super) use markers::{bounds_number, marker, number_word, unit};
pub(super) use references::{names_a_thing, stands_alone};
pub(super) use telltale::has_telltale_ending;
