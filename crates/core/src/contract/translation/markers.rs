//! Bans, exceptions, options, conditions and order. Their words differ, so mostly their presence is checked.

use rustc_hash::FxHashMap;

use super::names::name_key;
use super::{Findings, Part};
use crate::analysis::Sentence;
use crate::contract::terms::{Role, Sense, Term};
use crate::lang::{Class, Language, Marker, Opener, Polarity, Sign, Table};
use crate::text::{BlockKind, Span, key_of};

/// Block by block where the two have the same layout, else as wholes.
pub(super) fn parallel_parts<'r>(from: Part<'r>, to: Part<'r>) -> Vec<(Part<'r>, Part<'r>)> {
    let split = |part: Part<'r>| {
        let block_of = move |term: &Term| part.sentence(term).map(|sentence| sentence.block_index());
        let runs = part.terms.chunk_by(move |left, right| block_of(left) == block_of(right));
        runs.map(move |terms| Part { terms, ..part }).filter(|part| !is_answer_line(*part)).collect::<Vec<_>>()
    };
    let (left, right) = (split(from), split(to));
    let kind = |part: &Part<'_>| part.sentences().next().map(|sentence| sentence.block().kind);
    if left.iter().map(kind).eq(right.iter().map(kind)) {
        left.into_iter().zip(right).collect()
    } else {
        vec![(from, to)]
    }
}

fn is_answer_line(part: Part<'_>) -> bool {
    part.terms.len() <= 3 && part.sentences().all(|sentence| sentence.phrases(Table::Languages).next().is_some())
}

/// How many bans and exceptions a part can carry: a negative word covers each item of the list that it governs.
fn room_for_bans(part: Part<'_>) -> usize {
    let negations = part
        .terms
        .iter()
        .filter(|term| {
            term.role == Role::Negation
                || matches!(term.sense, Sense::Marker(Marker::Except | Marker::Instead | Marker::Unless))
        })
        .count();
    let room = |sentence: Sentence<'_>| {
        let first = (0..sentence.len()).find(|&at| sentence.is(at, Class::NEGATION | Class::REFUSING));
        let reaches_back = |at: usize| sentence.grammar().governed(*sentence, at..at + 1, 1).start <= at;
        let verb = || {
            sentence
                .clauses()
                .iter()
                .find(|clause| clause.polarity == Polarity::Negative)
                .and_then(|clause| clause.verb())
        };
        let governed = if first.or_else(verb).is_some_and(reaches_back) { Some(0) } else { first };
        governed.map_or(0, |from| {
            1 + (from..sentence.len())
                .filter(|&at| sentence.key(at) == "," || sentence.is(at, Class::CONJUNCTION))
                .count()
        })
    };
    negations.max(part.sentences().map(room).sum())
}

/// As a heading, a label or a bare item, "Hata ayıklama" is more often "debugging" than "do not debug".
fn surely_forbids(sentence: Sentence<'_>) -> bool {
    let is_title = sentence.block().kind != BlockKind::Paragraph && sentence.body_len() == sentence.len()
        || sentence.end_mark() == ":";
    let may_be_noun = || {
        let mut bans = (0..sentence.len()).map(|at| sentence.endings(at)).filter(|endings| endings.is_ban).peekable();
        bans.peek().is_some() && bans.all(|ban| ban.may_be_noun)
    };
    // "200 kelimeyi geçme" and "do not exceed 200 words" are bounds.
    let is_bound = sentence.has_sign(Sign::AtMost) || sentence.is_marker(sentence.skip_courtesy(0), Marker::AtMost);
    sentence.forbids() && !is_bound && !(is_title && may_be_noun())
}

pub(super) fn markers(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    let with = |part: Part<'_>, marker: Marker| {
        part.terms.iter().filter(|term| term.is(marker)).map(|term| term.span()).collect::<Vec<_>>()
    };
    let has_class = |classes: Class| to.sentences().any(|sentence| sentence.has(classes));
    let has_role = |role: Role| to.terms.iter().any(|term| term.role == role);
    let bans: Vec<Span> =
        from.sentences().filter(|&sentence| surely_forbids(sentence)).map(|sentence| sentence.span()).collect();
    let (exceptions, room) = (with(from, Marker::Except), room_for_bans(to));
    if bans.len() + exceptions.len() > room {
        let lost_exception =
            exceptions.first().filter(|_| bans.is_empty() || with(to, Marker::Except).len() < exceptions.len());
        if let Some((kind, span)) =
            lost_exception.map(|span| ("scope", span)).or(bans.last().map(|span| ("negation", span)))
        {
            findings.missing(kind, from, span);
        }
    }
    let is_kept = |value: Marker| match value {
        Marker::Only => has_class(Class::SINGLING) || !with(to, Marker::Except).is_empty(),
        Marker::Optional => {
            let permits = to.sentences().any(|sentence| sentence.has_sign(Sign::Permission));
            permits
                || has_role(Role::Condition)
                || has_class(Class::PERMITTING)
                || !with(to, Marker::Advised).is_empty()
                || (has_class(Class::AUXILIARY) && with(to, Marker::Required).is_empty())
        }
        _ => room > 0 || to.terms.iter().any(|term| to.reading.0.text[term.span()].contains('/')),
    };
    for (value, kind) in [(Marker::Only, "scope"), (Marker::Optional, "modality"), (Marker::Or, "alternative")] {
        let is_sure = |span: &Span| {
            !Language::entries(&key_of(&from.reading.0.text[span.clone()]))
                .any(|entry| entry.signals(Sign::LooseMarker))
        };
        if let Some(span) = with(from, value)
            .iter()
            .find(|span| is_sure(span))
            .filter(|_| with(to, value).is_empty() && !is_kept(value))
        {
            findings.missing(kind, from, span);
        }
    }
}

/// Judged on the whole, since one "if" may head a list. Only the default language has few enough ways to state
/// a condition to list them, so only there is one missed.
pub(super) fn condition(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    let is_kept = to.terms.iter().any(|term| term.role == Role::Condition)
        || to.sentences().any(|sentence| sentence.has(Class::SUBORDINATOR | Class::OCCASION));
    // "Eklersen sevinirim" asks politely, and sets no condition.
    let is_polite = |term: &Term| {
        from.sentence(term).is_some_and(|sentence| {
            sentence.has_role(Opener::Glad) || sentence.signals(sentence.position_of(term.span().start), Sign::Framing)
        })
    };
    let stated = from.terms.iter().find(|term| term.is(Marker::If) && !is_polite(term));
    if let Some(term) = stated
        .filter(|_| !is_kept && from.reading.0.language.is_some() && to.reading.0.language == Some(Language::DEFAULT))
    {
        findings.missing("condition", from, &term.span());
    }
}

/// What stands for a literal or a capitalised word in both languages.
fn anchor(part: Part<'_>, term: &Term) -> Option<String> {
    let text = &part.reading.0.text[term.span()];
    match term.role {
        Role::Literal(_) => Some(text.to_owned()),
        Role::Name | Role::Content if text.starts_with(char::is_uppercase) => {
            part.sentence(term).map(|sentence| name_key(sentence, sentence.position_of(term.span().start)))
        }
        _ => None,
    }
}

fn clauses<'r>(part: Part<'r>) -> impl Iterator<Item = Part<'r>> {
    part.reading.1.clauses.iter().map(move |clause| Part { terms: part.reading.1.terms_of(clause), ..part })
}

/// A file or a name that is banned in one language must be banned in the other.
pub(super) fn bans_beside_names(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    const LONGEST_PLAIN_BAN: usize = 8;
    let mut is_banned: FxHashMap<String, bool> = FxHashMap::default();
    for clause in clauses(to) {
        let is_refusing = |term: &Term| {
            clause
                .sentence(term)
                .is_some_and(|sentence| sentence.is(sentence.position_of(term.span().start), Class::REFUSING))
        };
        let is_negative =
            clause.terms.iter().any(|term| matches!(term.role, Role::Negation | Role::Scope) || is_refusing(term));
        clause
            .terms
            .iter()
            .filter_map(|term| anchor(to, term))
            .for_each(|name| *is_banned.entry(name).or_default() |= is_negative);
    }
    for clause in clauses(from).filter(|clause| clause.terms.len() <= LONGEST_PLAIN_BAN) {
        let Some(negation) = clause.terms.iter().find(|term| term.role == Role::Negation && term.sense != Sense::Idiom)
        else {
            continue;
        };
        let is_freed = |term: &Term| anchor(from, term).is_some_and(|name| is_banned.get(&name) == Some(&false));
        if clause.terms.iter().any(is_freed)
            && from
                .sentence(negation)
                .is_some_and(|sentence| sentence.len() <= 4 * LONGEST_PLAIN_BAN && surely_forbids(sentence))
        {
            findings.missing("negation", from, &negation.span());
        }
    }
}

/// Where each side has one exception that names something, it must be the same thing.
pub(super) fn exception(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    let excepted = |part: Part<'_>| {
        let mut places = (0..part.terms.len()).filter(|&at| part.terms[at].is(Marker::Except));
        let at = places.next().filter(|_| places.next().is_none())?;
        let step = |count: usize| if part.terms[at].governs_previous() { at.wrapping_sub(count) } else { at + count };
        let listed = (1..8)
            .map_while(|count| part.terms.get(step(count)))
            .map_while(|term| if term.role == Role::Choice { Some(None) } else { anchor(part, term).map(Some) });
        Some((part.terms[at].span(), listed.flatten().collect::<Vec<_>>()))
    };
    if let Some(((span, own), (_, others))) = excepted(from).zip(excepted(to))
        && own.first().is_some_and(|name| !others.is_empty() && !others.contains(name))
    {
        findings.missing("scope", from, &span);
    }
}

/// "After" on one side and only "before" on the other.
pub(super) fn order(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    let only = |part: Part<'_>| {
        let mut markers = part.terms.iter().filter(|term| term.role == Role::Order);
        markers.next().filter(|_| markers.next().is_none()).map(|term| (term.sense, term.span()))
    };
    if let (Some((Sense::Marker(Marker::After), span)), Some((Sense::Marker(Marker::Before), _))) =
        (only(from), only(to))
    {
        findings.missing("order", from, &span);
    }
}
