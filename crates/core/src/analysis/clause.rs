//! What each clause of a sentence asks for, and how firmly.

use std::ops::Range;

use super::Sentence;
use crate::lang::{Class, Marker, Order, Polarity, Sign};
use crate::text::SmallSpan;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mood {
    Order,
    /// Also "Can you list a house without a realtor?", which has the verb of a command and may ask for no deed.
    Question,
    Statement,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strength {
    Required,
    Preferred,
    Allowed,
}

#[derive(Debug, Clone)]
pub(crate) struct Clause {
    tokens: SmallSpan,
    verb: Option<u32>,
    object: SmallSpan,
    pub(crate) polarity: Polarity,
    /// `None` if it asks for nothing.
    pub(crate) strength: Option<Strength>,
    condition: Option<u32>,
    pub(crate) mood: Mood,
    /// It would mean the same as a sentence of its own. A condition or a negation before it may reach into it.
    pub(crate) stands_apart: bool,
}

impl Clause {
    pub(crate) fn tokens(&self) -> Range<usize> {
        self.tokens.get()
    }

    /// What it orders or forbids.
    pub(crate) fn verb(&self) -> Option<usize> {
        self.verb.map(|at| at as usize)
    }

    /// The noun phrase that the verb works on. Its last word is its head.
    pub(crate) fn object(&self) -> Range<usize> {
        self.object.get()
    }

    /// The word that limits it to some cases.
    pub(crate) fn condition(&self) -> Option<usize> {
        self.condition.map(|at| at as usize)
    }
    pub(crate) fn head(&self) -> Option<usize> {
        self.object().next_back()
    }
}

pub(super) fn read(sentence: Sentence<'_>) -> Vec<Clause> {
    let orders = if sentence.language().is_some() { sentence.grammar().orders(*sentence) } else { Vec::new() };
    let mut orders = orders.into_iter().peekable();
    let mut clauses = Vec::with_capacity(1);
    for (part, is_ban) in parts(sentence, orders.peek().is_some()) {
        let is_inside = |order: &Order| order.verb.unwrap_or(order.start).max(order.start) < part.end;
        let mut start = part.start;
        loop {
            let order = orders.next_if(is_inside);
            // Each of a run of plain bans is one clause, whatever other verbs it holds.
            while orders.next_if(|next| is_inside(next) && (is_ban || next.start <= start)).is_some() {}
            let end = orders.peek().filter(|next| is_inside(next)).map_or(part.end, |next| next.start);
            clauses.push(Clause { stands_apart: start == part.start, ..clause(sentence, start..end, order) });
            start = end;
            if end == part.end {
                break;
            }
        }
    }
    clauses
}

/// The runs of tokens that stand apart, and whether each is a plain ban.
fn parts(sentence: Sentence<'_>, has_orders: bool) -> Vec<(Range<usize>, bool)> {
    let grammar = sentence.grammar();
    if let Some(bans) = has_orders.then(|| grammar.plain_bans(*sentence)).flatten() {
        return bans.into_iter().map(|ban| (ban.tokens, true)).collect();
    }
    let mut joints = if has_orders { grammar.joints(*sentence) } else { Vec::new() };
    if !joints.is_empty() && condition(sentence, 0..sentence.len()).is_some() {
        joints.clear();
    }
    let (mut parts, mut start) = (Vec::with_capacity(joints.len() + 1), 0);
    for joint in joints {
        parts.extend((start < joint.start).then_some((start..joint.start, false)));
        start = start.max(joint.end);
    }
    parts.push((start..sentence.len(), false));
    parts
}

fn clause(sentence: Sentence<'_>, tokens: Range<usize>, order: Option<Order>) -> Clause {
    let verb = order.and_then(|order| order.verb);
    let mood = mood(sentence, order.is_some());
    Clause {
        verb: verb.map(|at| at as u32),
        object: SmallSpan::new(verb.map_or(0..0, |verb| sentence.grammar().object(*sentence, verb))),
        polarity: order.map_or(Polarity::Positive, |order| order.polarity),
        strength: strength(sentence, tokens.clone(), order.is_some())
            .filter(|_| mood != Mood::Question || verb.is_some()),
        condition: condition(sentence, tokens.clone()).map(|at| at as u32),
        mood,
        stands_apart: true,
        tokens: SmallSpan::new(tokens),
    }
}

fn mood(sentence: Sentence<'_>, orders: bool) -> Mood {
    let open = sentence.courtesies().iter().find(|courtesy| sentence.may_be_no_order(courtesy));
    match open {
        Some(courtesy) if courtesy.is_wish => Mood::Statement,
        Some(_) => Mood::Question,
        None if orders => Mood::Order,
        None if sentence.is_question() || (sentence.end_mark() != "." && sentence.grammar().asks(*sentence)) => {
            Mood::Question
        }
        None => Mood::Statement,
    }
}

fn strength(sentence: Sentence<'_>, mut tokens: Range<usize>, orders: bool) -> Option<Strength> {
    let stated = tokens.find_map(|at| match sentence.marker(at).map(|marker| marker.value) {
        Some(Marker::Optional) if orders && sentence.signals(at, Sign::Preferring) => Some(Strength::Preferred),
        Some(Marker::Optional) => Some(Strength::Allowed),
        marker if (marker.is_some() || !orders) && sentence.grammar().binds(*sentence, at) => {
            Some(if marker == Some(Marker::Advised) { Strength::Preferred } else { Strength::Required })
        }
        _ => None,
    });
    stated.or(orders.then_some(Strength::Required))
}

pub(super) fn condition(sentence: Sentence<'_>, tokens: Range<usize>) -> Option<usize> {
    sentence.grammar().condition(*sentence, tokens.clone()).or_else(|| {
        tokens.filter(|_| sentence.has(Class::SUBORDINATOR)).find(|&at| sentence.is(at, Class::SUBORDINATOR))
    })
}

#[cfg(test)]
mod tests {
    use crate::analysis::Document;

    /// Each clause as `mood polarity strength verb(object) if`.
    fn read(text: &str) -> Vec<String> {
        let document = Document::parse(text, None);
        let sentence = document.sentence(0).unwrap();
        let describe = |clause: &super::Clause| {
            let verb = clause.verb().map(|verb| sentence.word(verb).lemma).unwrap_or_default();
            let object = sentence.source_of(clause.object());
            let condition = clause.condition().map_or("", |at| sentence.text(at));
            format!("{:?} {:?} {:?} {verb}({object}) {condition}", clause.mood, clause.polarity, clause.strength)
                .trim()
                .to_owned()
        };
        sentence.clauses().iter().map(describe).collect()
    }

    #[test]
    fn a_clause_has_its_verb_object_polarity_strength_condition_and_mood() {
        for (text, expected) in [
            ("Encrypt the request payload.", &["Order Positive Some(Required) encrypt(the request payload)"][..]),
            ("Back up the table.", &["Order Positive Some(Required) back(the table)"]),
            ("If it fails, never log tokens.", &["Order Negative Some(Required) log(tokens) If"]),
            (
                "Add a test and don't touch the API.",
                &["Order Positive Some(Required) add(a test)", "Order Negative Some(Required) touch(the API)"],
            ),
            ("Prefer tabs.", &["Order Positive Some(Preferred) prefer(tabs)"]),
            ("Use Redis if possible.", &["Order Positive Some(Allowed) use(Redis) if"]),
            ("Replies should be short.", &["Statement Positive Some(Preferred) ()"]),
            ("Can you list a house without a realtor?", &["Question Positive Some(Required) list(a house)"]),
            ("why is the sky blue", &["Question Positive None ()"]),
            ("Test results are missing.", &["Statement Positive None ()"]),
            ("Found a bug in the parser.", &["Statement Positive None ()"]),
            ("Eski kayıtları silme.", &["Order Negative Some(Required) sil(Eski kayıtları)"]),
        ] {
            assert_eq!(read(text), expected, "{text}");
        }
    }
}
