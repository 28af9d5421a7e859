//! The word lists hold stems. This gives an inflected word the classes of its stem.

use super::nouns;
use super::requests::{ASKING, WISHING};
use super::verbs::{is_noun, stem_before};
use crate::lang::{Class, Language};

const OF_COMMANDS: Class = Class::VERB
    .union(Class::REQUEST)
    .union(Class::OUTPUT_VERB)
    .union(Class::PRODUCING)
    .union(Class::HANDOVER)
    .union(Class::EXAMINING)
    .union(Class::SPEECH)
    .union(Class::ACCENTED);

const OF_NOUNS: Class = Class::MATERIAL
    .union(Class::FORMAT)
    .union(Class::ANY_FORMAT)
    .union(Class::LENGTH)
    .union(Class::WORDING)
    .union(Class::VERSE)
    .union(Class::ACCENTED);

/// The other endings with which a verb gives a command.
const COMMANDING: &[&str] = &["In", "yIn", "InIz", "yInIz", "Ip", "yIp"];

pub(super) fn stem_classes(key: &str) -> Class {
    let class = |stem: &str| Language::Turkish.entry(stem).class;
    if key.len() < 4 || is_noun(key) || class(key).intersects(Class::FUNCTION) {
        return Class::empty();
    }
    let of_verb = [COMMANDING, ASKING, WISHING].into_iter().find_map(|endings| stem_before(key, endings));
    let of_noun: Class = nouns::splits(key).map(|(noun, _)| class(noun) & OF_NOUNS).collect();
    of_verb.map_or(Class::empty(), |stem| class(&stem) & OF_COMMANDS) | of_noun
}
