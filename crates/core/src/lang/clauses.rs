//! Where one instruction of a sentence ends and the next begins.

use std::ops::Range;

use super::{Class, Language, Sentence, en};

impl Sentence<'_> {
    /// The clauses of a sentence. A condition, or a negation before a joint, may govern both sides, so it keeps them whole.
    pub(crate) fn clauses(self) -> Vec<Range<usize>> {
        if let Some(bans) = self.plain_bans() {
            return bans.into_iter().map(|ban| ban.tokens).collect();
        }
        let mut clauses = Vec::with_capacity(1);
        let mut start = 0;
        let joints = match self.language() {
            _ if self.has(Class::SUBORDINATOR) => Vec::new(),
            Some(Language::English) => english_joints(self),
            Some(Language::Turkish) => turkish_joints(self),
            None => Vec::new(),
        };
        for joint in joints {
            if start < joint.start {
                clauses.push(start..joint.start);
            }
            start = start.max(joint.end);
        }
        clauses.push(start..self.len());
        clauses
    }
}

fn english_joints(sentence: Sentence<'_>) -> Vec<Range<usize>> {
    let Some(verb) = sentence.command_verb().filter(|_| !sentence.is(0, Class::PREPOSITION)) else { return Vec::new() };
    let joint = |at: usize| {
        let next = sentence.skip_padding(at + 1);
        let starts_ban = || en::ban_at(sentence, next).is_some();
        let starts_command =
            || en::is_command_at(sentence, next) && sentence.is(next + 1, Class::DETERMINER | Class::PRONOUN);
        let joins = match sentence.key(at) {
            ";" => true,
            "," => starts_ban(),
            "and" | "but" => starts_command() || starts_ban(),
            _ => false,
        };
        joins.then_some(at..next)
    };
    let reach = (verb + 1..sentence.len())
        .take_while(|&at| !sentence.is(at, Class::NEGATION) || en::ban_at(sentence, at).is_some());
    reach.filter_map(joint).collect()
}

/// Each verb carries its own negation, so only a contrast needs splitting: "şunu sil ama bunu silme".
fn turkish_joints(sentence: Sentence<'_>) -> Vec<Range<usize>> {
    let is_joint = |at: usize| matches!(sentence.key(at), "," | ";" | "ama" | "fakat" | "ancak");
    let follows_verb = |at: usize| {
        !sentence.is_padding(at - 1) && (sentence.is(at - 1, Class::VERB) || sentence.inflection(at - 1).is_ban)
    };
    let joints: Vec<_> = (2..sentence.body_len())
        .filter(|&at| is_joint(at) && follows_verb(at) && sentence.skip_padding(at) == at)
        .map(|at| at..at + 1 + usize::from(is_joint(at + 1)))
        .collect();
    if joints.is_empty() || !sentence.forbids() || sentence.has_condition() { Vec::new() } else { joints }
}
