//! English grammar.

mod answer;
mod asides;
mod bans;
mod commands;
mod inflect;
mod openers;
mod references;

pub(super) use answer::{answer_form, hint};
pub(crate) use bans::ban_at;
pub(super) use bans::{ban_item, forbids, plain_bans};
pub(crate) use commands::is_command_at;
pub(super) use commands::{command_like, command_verb, joined_commands, stated_goal};
pub(crate) use inflect::{base_of_gerund, indefinite_article};
pub(super) use references::{is_narrowed, is_self_explaining, names_a_thing, stands_alone};

use super::{Class, Padding, Sentence};

pub(super) fn padding(sentence: Sentence<'_>) -> Vec<Padding> {
    // Many checks read the rest of the sentence; no real one is this long.
    const LONGEST_SENTENCE: usize = 400;
    let mut found: Vec<Padding> = Vec::new();
    // In "Translate to Spanish - please wait" the dash hands a text over.
    let is_dash = |&at: &usize| sentence.has(Class::HANDOVER) && matches!(sentence.key(at), "-" | "--" | "–" | "—");
    let end = (0..sentence.len()).find(is_dash).unwrap_or(sentence.len());
    let mut at = 0;
    while at < end && sentence.len() <= LONGEST_SENTENCE {
        let taken = found.last().map_or(0, |last| last.tokens.end);

        let padding = openers::at(sentence, at, &found).or_else(|| asides::at(sentence, at));
        match padding.filter(|padding| padding.tokens.start >= taken) {
            Some(padding) => {
                at = padding.tokens.end;
                found.push(padding);
            }
            None => at += 1,
        }
    }
    found
}
