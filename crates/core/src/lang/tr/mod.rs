//! Turkish grammar.

mod answer;
mod asides;
mod bans;
mod clause;
mod commands;
mod inflection;
mod markers;
mod nouns;
mod padding;
mod references;
mod requests;
mod spelling;
mod stems;
mod suffix;
mod telltale;
mod verbs;

pub(super) use answer::{answer_form, hint};
pub(super) use bans::{ban_item, forbids, plain_bans};
pub(super) use clause::clause_start;
pub(super) use commands::{binds, command_like, commands, sets_role, stated_goal};
pub(super) use inflection::{inflection, inflection_of_command};
pub(super) use markers::{bounds_number, marker, noun, number_word};
pub(crate) use nouns::are_endings;
pub(super) use nouns::{is_definite, is_manner, is_omission};
pub(super) use padding::padding;
pub(super) use references::{names_a_thing, stands_alone};
pub(super) use requests::points_at_work;
pub(super) use spelling::capital;
pub(super) use stems::stem_classes;
pub(super) use telltale::has_telltale_ending;
