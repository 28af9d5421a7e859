//! Prohibitions: "don't", "do not", "never" and "avoid".

use super::commands::{Evidence, verb_evidence};
use super::forms::base_of_gerund;
use crate::lang::{Ban, Class, Language, Order, Polarity, Words};
use crate::text::{TokenKind, is_capitalized, is_shouted};

/// The ban whose forbidding words start at `at`. Its `tokens` end at the verb.
pub(super) fn ban_at(sentence: Words<'_>, at: usize) -> Option<Ban> {
    let verb = match sentence.key(at) {
        "don't" | "dont" | "never" | "avoid" => at + 1,
        "do" if sentence.key(at + 1) == "not" => at + 2,
        _ => return None,
    };
    let plain_verb = if sentence.key(at) == "avoid" {
        // "Avoid marketing language" and "avoid boring intros" forbid no act.
        let base = base_of_gerund(sentence.key(verb)).filter(|_| verb + 1 < sentence.body_len())?;
        let may_describe =
            sentence.is(verb, Class::DESCRIBING_ING) || !Language::English.entry(&base).class.contains(Class::VERB);
        (!may_describe || sentence.is(verb + 1, Class::DETERMINER)).then(|| base.into_owned())?
    } else {
        sentence.is_word(verb).then(|| sentence.text(verb).to_owned())?
    };
    Some(Ban { tokens: at..verb + 1, verb, plain_verb })
}

pub(super) fn plain_bans(sentence: Words<'_>) -> Option<Vec<Ban>> {
    if !sentence.has(Class::NEGATION) || sentence.is_question() || sentence.end_mark() == ":" {
        return None;
    }
    let end = sentence.body_len();
    let mut bans = Vec::new();
    let mut start = skip_joiners(sentence, 0);
    while start < end {
        let mut ban = ban_at(sentence, start).filter(|ban| forbids_an_act(sentence, ban))?;
        let next = (ban.verb + 1..end).find_map(|at| {
            let after = skip_joiners(sentence, at);
            (after > at && ban_at(sentence, after).is_some()).then_some((at, after))
        });
        (ban.tokens.end, start) = next.unwrap_or((end, end));
        if !is_unconditional(sentence, &ban) {
            return None;
        }
        bans.push(ban);
    }
    Some(bans).filter(|bans| !bans.is_empty())
}

fn skip_joiners(sentence: Words<'_>, from: usize) -> usize {
    const LONGEST_JOINER: usize = 4;
    (from..from + LONGEST_JOINER)
        .find(|&at| !matches!(sentence.key(at), "," | ";" | "and" | "also") && !sentence.is_courtesy(at))
        .unwrap_or(from + LONGEST_JOINER)
}

fn forbids_an_act(sentence: Words<'_>, ban: &Ban) -> bool {
    let key = sentence.key(ban.verb);
    // "Never vague" forbids no act.
    let lacks_object = sentence.key(ban.tokens.start) == "never" && ban.verb + 1 == sentence.body_len();
    let is_verb = sentence.key(ban.tokens.start) == "avoid"
        || verb_evidence(sentence, ban.verb) >= if lacks_object { Evidence::Sure } else { Evidence::Possible };
    let is_title = is_capitalized(sentence.text(ban.verb)) && !is_shouted(sentence.text(ban.verb));
    is_verb && !is_title && !sentence.is(ban.verb, Class::NO_BAN) && !matches!(key, "ever" | "again" | "only" | "just")
}

/// Whether the ban reads the same as an item of a list.
fn is_unconditional(sentence: Words<'_>, ban: &Ban) -> bool {
    let is_gerund = sentence.key(ban.tokens.start) == "avoid";
    let last_joiner = (ban.verb..ban.tokens.end).rfind(|&at| matches!(sentence.key(at), "and" | "or"));
    (ban.verb + 1..ban.tokens.end).all(|at| {
        let key = sentence.key(at);
        let follows_joiner = matches!(sentence.key(at - 1), "and" | "or" | ",");
        let starts_clause = follows_joiner
            && ((is_gerund && key.ends_with("ing"))
                || (sentence.key(at - 1) != "or" && sentence.is(at, Class::VERB | Class::PRONOUN | Class::ADVERB)));
        let breaks = sentence.kind(at) == Some(TokenKind::Punctuation)
            && key != "/"
            && !(key == "," && last_joiner.is_some_and(|joiner| joiner > at));
        let limits = sentence.is(at, Class::SUBORDINATOR | Class::NEGATION)
            || sentence.reads(at, &["other", "than"])
            || matches!(
                key,
                "but"
                    | "instead"
                    | "so"
                    | "before"
                    | "after"
                    | "rather"
                    | "only"
                    | "outside"
                    | "during"
                    | "besides"
                    | "then"
            );
        !(starts_clause || breaks || limits || sentence.gap_before(at).contains('*'))
    })
}

/// The ban that starts at a position, or a reminder such as "don't forget", which forbids nothing.
pub(super) fn order_at(sentence: Words<'_>, at: usize) -> Option<Order> {
    let before = at.wrapping_sub(1);
    let opens_clause = || {
        !sentence.is_word(before)
            || sentence.is(before, Class::CONNECTIVE)
            || matches!(sentence.key(before), "please" | "must" | "should")
    };
    let ban = |verb: Option<usize>| Order { start: at, verb, polarity: Polarity::Negative };
    match sentence.key(at) {
        "avoid" => {
            (opens_clause() && at + 1 < sentence.body_len()).then(|| ban(ban_at(sentence, at).map(|ban| ban.verb)))
        }
        "must" | "should" => (sentence.key(at + 1) == "not").then(|| ban(Some(at + 2))),
        "mustn't" | "shouldn't" => Some(ban(Some(at + 1))),
        "no" => {
            let is_terse = sentence.len() <= 6 && !sentence.has(Class::AUXILIARY | Class::PRONOUN);
            (at == 0 && sentence.is_word(1) && is_terse).then(|| ban(None))
        }
        _ => {
            let found = ban_at(sentence, at)?;
            if opens_clause() && (forbids_an_act(sentence, &found) || sentence.key(found.verb) == "be") {
                return Some(ban(Some(found.verb)));
            }
            // "Never blindly tag" forbids one way to tag, and not the act.
            let is_manner = sentence.key(found.verb).ends_with("ly") && sentence.key(found.verb) != "only";
            if opens_clause() && is_manner && verb_evidence(sentence, found.verb + 1) >= Evidence::Possible {
                return Some(ban(None));
            }
            (at == sentence.skip_courtesy(0) || sentence.key(before) == "you").then_some(Order {
                start: at,
                verb: None,
                polarity: Polarity::Positive,
            })
        }
    }
}

/// "use globals" for "Avoid using globals": the head of the list holds the negation.
pub(super) fn ban_item(sentence: Words<'_>, ban: &Ban) -> String {
    let verb = if is_shouted(&ban.plain_verb) { ban.plain_verb.clone() } else { ban.plain_verb.to_lowercase() };
    verb + &sentence.one_line(ban.verb..ban.tokens.end)[sentence.text(ban.verb).len()..]
}
