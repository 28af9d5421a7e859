//! Numbers by their value, with their bounds and units.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Part;
use crate::contract::difference::Difference;
use crate::contract::hash;
use crate::contract::summary::{quantities, span_of};
use crate::contract::terms::{Role, Sense, Term};
use crate::lang::{Language, Marker, Match, Sign, Table};
use crate::message::say;
use crate::text::Span;

/// A number with what is attached to it.
struct Quantity {
    number: u64,
    bound: Option<Sense>,
    unit: Option<Sense>,
    /// "bir" is also the article, and small numbers and ordinals have many translations: "both", "twice", "third".
    is_loose: bool,
    span: Span,
}

fn quantities_of(part: Part<'_>) -> Vec<Quantity> {
    let contract = part.reading.1;
    let mut found: Vec<Quantity> = Vec::new();
    for clause in &contract.clauses {
        for run in quantities(contract.terms_of(clause)) {
            let value = |role: Role| run.iter().find(|term| term.role == role).map(|term| term.sense);
            if let Some(number) = run.iter().find(|term| term.role == Role::Number) {
                let is_ordinal = part.reading.0.text[number.span().end..].starts_with(". ")
                    && number.span().end + 1 < clause.span().end;
                let is_loose = is_ordinal
                    || number.sense == Sense::NumberWord(1)
                    || (matches!(number.sense, Sense::NumberWord(0 | 2 | 6 | 10 | 100)) && run.len() == 1);
                found.push(Quantity {
                    number: number.id,
                    bound: value(Role::Bound).or_else(|| trailing_bound(part, number).map(Sense::Marker)),
                    unit: value(Role::Unit),
                    is_loose,
                    span: span_of(run),
                });
            }
        }
    }
    found
}

/// In "3 şehirden fazla" and "800 lines max" the bound comes after what is counted.
fn trailing_bound(part: Part<'_>, number: &Term) -> Option<Marker> {
    let sentence = part.sentence(number)?;
    let next = sentence.position_of(number.span().start) + 1;
    if (next..next + 3).any(|at| sentence.signals(at, Sign::AtMost)) {
        return Some(Marker::AtMost);
    }
    let mut markers =
        (next..next + 3).take_while(|&at| sentence.is_word(at)).filter_map(|at| Some((at, sentence.role(at)?)));
    let trails = |&(at, marker): &(usize, Match<Marker>)| sentence.grammar().bounds_previous(*sentence, at..marker.end);
    markers.find(trails).map(|(_, marker)| marker.value).filter(|marker| marker.is_bound())
}

/// The numbers in a date or a time. A decimal or a grouped number has none.
fn parts(text: &str) -> Vec<u64> {
    let digits = text
        .split(|c: char| !c.is_ascii_digit() && !".:/-".contains(c))
        .find(|run| run.contains(['.', ':', '/', '-']))
        .unwrap_or_default();
    let parts: Vec<&str> = digits.split(['.', ':', '/', '-']).filter(|part| !part.is_empty()).collect();
    let is_date_or_time = parts.len() == 3 || parts.get(1).is_some_and(|minutes| minutes.len() == 2);
    parts.into_iter().filter(|_| is_date_or_time).map(|part| hash(part.trim_start_matches('0'))).collect()
}

/// The numbers that a prompt holds in other forms: in dates and times, as months, ordinals or steps, or in "two-week".
fn hints(part: Part<'_>) -> FxHashSet<u64> {
    let mut hints = FxHashSet::default();
    for sentence in part.reading.0.sentences() {
        let Some(language) = sentence.language() else { continue };
        for at in 0..sentence.len() {
            let first = sentence.key(at).split('-').next().unwrap_or_default();
            let is_joined = first.len() < sentence.key(at).len();
            let entry = language.entry(first);
            hints.extend(
                entry.value(Table::Ordinals).or_else(|| entry.value(Table::Numbers).filter(|_| is_joined)).map(hash),
            );
            hints.extend(parts(sentence.key(at)));
            let name = sentence.text(at).starts_with(char::is_uppercase).then(|| super::names::name_key(sentence, at));
            if let Some(month) = name.and_then(|name| Language::DEFAULT.entry(&name).value(Table::Months)) {
                let beside = [at.wrapping_sub(1), at + 1, at + 3].map(|near| hash(sentence.key(near)));
                hints.extend(beside.into_iter().chain([hash(month)]));
            }
        }
    }
    let steps = part.terms.iter().filter(|term| term.role == Role::Step);
    hints.extend(steps.map(|step| hash(part.reading.0.text[step.span()].trim_matches(|c: char| !c.is_ascii_digit()))));
    hints
}

/// A unit that occurs once on each side must count the same number.
fn traded_units(old: Part<'_>, new: Part<'_>, before: &[Quantity], after: &[Quantity]) -> Vec<Difference> {
    fn sole(quantities: &[Quantity]) -> FxHashMap<Option<Sense>, Option<&Quantity>> {
        let mut by_unit = FxHashMap::default();
        for quantity in quantities.iter().filter(|quantity| quantity.unit.is_some()) {
            by_unit.entry(quantity.unit).and_modify(|known| *known = None).or_insert(Some(quantity));
        }
        by_unit
    }
    let (own, others) = (sole(before), sole(after));
    let traded =
        before.iter().filter(|quantity| own.get(&quantity.unit).is_some_and(Option::is_some)).filter_map(|quantity| {
            let twin = (*others.get(&quantity.unit)?)
                .filter(|twin| twin.number != quantity.number && !twin.is_loose && !quantity.is_loose)?;
            let message = say::became(old.excerpt(&quantity.span), new.excerpt(&twin.span));
            after
                .iter()
                .any(|other| other.number == quantity.number)
                .then(|| Difference::violation("number", message, old.passage(&quantity.span), new.passage(&twin.span)))
        });
    traded.collect()
}

pub(super) fn numbers(old: Part<'_>, new: Part<'_>) -> Vec<Difference> {
    let (before, after) = (quantities_of(old), quantities_of(new));
    let by_number = |quantities: &[Quantity]| {
        let mut places: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        quantities.iter().enumerate().for_each(|(at, quantity)| places.entry(quantity.number).or_default().push(at));
        places
    };
    let (known_before, known_after) = (by_number(&before), by_number(&after));
    let agree = |left: &Quantity, right: &Quantity| {
        left.bound == right.bound && (left.unit == right.unit || left.unit.is_none() || right.unit.is_none())
    };
    let (hints_before, hints_after) = (hints(old), hints(new));
    // "15.03.2025" and "March 15, 2025", or "14.30" and "14:30", have the same parts.
    let is_hinted = |part: Part<'_>, quantity: &Quantity, hints: &FxHashSet<u64>| {
        let own = parts(&part.reading.0.text[quantity.span.clone()]);
        hints.contains(&quantity.number) || (own.len() > 1 && own.iter().all(|part| hints.contains(part)))
    };
    let mut differences = traded_units(old, new, &before, &after);
    for quantity in before.iter().filter(|quantity| !quantity.is_loose) {
        let mut twins = known_after.get(&quantity.number).into_iter().flatten().take(50).map(|&at| &after[at]);
        let twin = twins.clone().next();
        let is_compound = twin.is_none() && is_hinted(old, quantity, &hints_after);
        if !is_compound && !twins.any(|twin| agree(quantity, twin)) {
            let words = old.excerpt(&quantity.span);
            let message = match twin {
                Some(twin) => say::became(words, new.excerpt(&twin.span)),
                None => say::lost(words),
            };
            differences.push(Difference::violation(
                "number",
                message,
                old.passage(&quantity.span),
                twin.and_then(|twin| new.passage(&twin.span)),
            ));
        }
    }
    let added = after.iter().filter(|quantity| {
        !quantity.is_loose && !known_before.contains_key(&quantity.number) && !is_hinted(new, quantity, &hints_before)
    });
    differences.extend(added.map(|added| {
        Difference::violation("number", say::added(new.excerpt(&added.span)), None, new.passage(&added.span))
    }));
    differences
}
