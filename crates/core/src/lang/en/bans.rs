//! Prohibitions: "don't", "do not", "never" and "avoid".

use super::inflect::base_of_gerund;
use crate::lang::{Ban, Class, Sentence};
use crate::text::{TokenKind, is_capitalized, is_shouted};

/// The ban whose forbidding words start at `at`. Its `tokens` end at the verb.
pub(crate) fn ban_at(sentence: Sentence<'_>, at: usize) -> Option<Ban> {
    let verb = match sentence.key(at) {
        "don't" | "dont" | "never" | "avoid" => at + 1,
        "do" if sentence.key(at + 1) == "not" => at + 2,
        _ => return None,
    };
    let plain_verb = if sentence.key(at) == "avoid" {
        let may_describe = sentence.is(verb, Class::DESCRIBING_ING) && !sentence.is(verb + 1, Class::DETERMINER);
        base_of_gerund(sentence.key(verb)).filter(|_| !may_describe && verb + 1 < sentence.body_len())?
    } else {
        sentence.is_word(verb).then(|| sentence.text(verb).to_owned())?
    };
    Some(Ban { tokens: at..verb + 1, verb, plain_verb })
}

pub(in crate::lang) fn plain_bans(sentence: Sentence<'_>) -> Option<Vec<Ban>> {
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

fn skip_joiners(sentence: Sentence<'_>, from: usize) -> usize {
    const LONGEST_JOINER: usize = 4;
    (from..from + LONGEST_JOINER)
        .find(|&at| !matches!(sentence.key(at), "," | ";" | "and" | "also") && !sentence.is_padding(at))
        .unwrap_or(from + LONGEST_JOINER)
}

fn forbids_an_act(sentence: Sentence<'_>, ban: &Ban) -> bool {
    let key = sentence.key(ban.verb);
    let is_inflected = key.ends_with("ed") || key.ends_with("en") || key.ends_with("ly") || key.ends_with('s');
    // "Never vague" forbids no act.
    let lacks_object = sentence.key(ban.tokens.start) == "never" && ban.verb + 1 == sentence.body_len();
    let is_verb = sentence.is(ban.verb, Class::VERB)
        || !(is_inflected || lacks_object || sentence.is(ban.verb, Class::FUNCTION | Class::ADVERB));
    let is_title = is_capitalized(sentence.text(ban.verb)) && !is_shouted(sentence.text(ban.verb));
    is_verb && !is_title && !sentence.is(ban.verb, Class::NO_BAN) && !matches!(key, "ever" | "again" | "only" | "just")
}

/// Whether the ban reads the same as an item of a list.
fn is_unconditional(sentence: Sentence<'_>, ban: &Ban) -> bool {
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

pub(in crate::lang) fn forbids(sentence: Sentence<'_>) -> bool {
    sentence.has(Class::NEGATION)
        && !sentence.is_question()
        && (0..sentence.len()).any(|at| {
            let before = at.wrapping_sub(1);
            let opens_clause = !sentence.is_word(before)
                || sentence.is(before, Class::CONNECTIVE)
                || matches!(sentence.key(before), "please" | "must" | "should");
            match sentence.key(at) {
                "avoid" => opens_clause && at + 1 < sentence.body_len(),
                "must" | "should" => sentence.key(at + 1) == "not",
                "mustn't" | "shouldn't" => true,
                "no" => {
                    at == 0
                        && sentence.is_word(1)
                        && sentence.len() <= 6
                        && !sentence.has(Class::AUXILIARY | Class::PRONOUN)
                }
                _ => {
                    opens_clause
                        && ban_at(sentence, at)
                            .is_some_and(|ban| forbids_an_act(sentence, &ban) || sentence.key(ban.verb) == "be")
                }
            }
        })
}

/// "use globals" for "Avoid using globals": the head of the list holds the negation.
pub(in crate::lang) fn ban_item(sentence: Sentence<'_>, ban: &Ban) -> String {
    let verb = if is_shouted(&ban.plain_verb) { ban.plain_verb.clone() } else { ban.plain_verb.to_lowercase() };
    verb + &sentence.one_line(ban.verb..ban.tokens.end)[sentence.text(ban.verb).len()..]
}
