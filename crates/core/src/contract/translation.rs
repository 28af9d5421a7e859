//! Compares a prompt with its translation. Only what reads the same in both languages can be checked: protected
//! text, names, numbers with their bounds, and the presence of bans, scope terms, options and alternatives.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Contract;
use super::compare::Reading;
use super::difference::{Comparison, Difference, Repair, changed_text};
use super::summary::{quantities, span_of};
use super::terms::{Role, Term};
use crate::lang::{Class, Document, Language, Match, Sentence, Table};
use crate::text::{BlockKind, Protection, Span, TokenKind, excerpt, key_of};

/// A translation with under this share of the original's topics has left things out.
const LEAST_TOPIC_SHARE: f64 = 0.4;

/// Handed-over text that starts mid-line is searched for this many times at most, to keep the work linear.
const MOST_SEARCHES: usize = 200;

/// A run of clauses of one prompt.
#[derive(Clone, Copy)]
struct Part<'r> {
    reading: Reading<'r>,
    terms: &'r [Term],
}

impl<'r> Part<'r> {
    fn whole(reading: Reading<'r>) -> Self {
        Self { reading, terms: &reading.1.terms }
    }

    fn quote(self, span: &Span) -> String {
        format!("\"{}\"", excerpt(&self.reading.0.text[span.clone()]))
    }

    fn sentence(self, term: &Term) -> Option<Sentence<'r>> {
        self.reading.0.sentence_at(term.span.start)
    }

    fn passage(self, span: &Span) -> Option<Span> {
        self.reading.0.sentence_at(span.start).map(Sentence::span)
    }

    fn sentences(self) -> impl Iterator<Item = Sentence<'r>> {
        let ends = self.terms.first().zip(self.terms.last());
        let range = ends.and_then(|(first, last)| Some(self.sentence(first)?.index..self.sentence(last)?.index + 1));
        range.into_iter().flatten().filter_map(move |index| self.reading.0.sentence(index))
    }
}

/// Collects violations, seen from either side.
struct Findings {
    differences: Vec<Difference>,
    is_mirrored: bool,
}

impl Findings {
    fn missing(&mut self, kind: &'static str, part: Part<'_>, span: &Span) {
        let (message, passage) = (part.quote(span), part.passage(span));
        self.differences.push(match self.is_mirrored {
            false => Difference::violation(kind, format!("{message} was lost"), passage, None),
            true => Difference::violation(kind, format!("{message} was added"), None, passage),
        });
    }
}

pub(super) fn compare(original: Reading<'_>, candidate: Reading<'_>) -> Comparison {
    let mut comparison = Comparison::default();
    // Where a handed-over text ends is judged differently in each language, so both are read as prose throughout.
    let documents = [original.0, candidate.0].map(|document| Document::parse_as_prose(&*document.text, None));
    let contracts = documents.each_ref().map(Contract::read);
    let [old, new] = [0, 1].map(|side| Part::whole((&documents[side], &contracts[side])));
    comparison.differences.extend(material(Part::whole(original), &candidate.0.text));
    comparison.differences.extend(answer_language(original, candidate, &mut comparison.additions));
    comparison.differences.extend(literals(old, new));
    comparison.differences.extend(numbers(old, new));
    let mut findings = Findings { differences: Vec::new(), is_mirrored: false };
    for (from, to, is_mirrored) in [(old, new, false), (new, old, true)] {
        findings.is_mirrored = is_mirrored;
        names(from, to, &mut findings);
        bans_beside_literals(from, to, &mut findings);
        condition(from, to, &mut findings);
        for (from, to) in parallel_parts(from, to) {
            markers(from, to, &mut findings);
        }
    }
    comparison.differences.append(&mut findings.differences);
    let topics = |part: Part<'_>| {
        part.terms.iter().filter(|term| term.role.is_topic()).map(|term| term.stem).collect::<FxHashSet<_>>().len()
            as f64
    };
    let is_far_shorter = |short: Part<'_>, long: Part<'_>| topics(short) + 3.0 < LEAST_TOPIC_SHARE * topics(long);
    comparison.differences.push(if is_far_shorter(new, old) {
        Difference::violation(
            "omission",
            "the translation is too short to hold the whole request".to_owned(),
            None,
            None,
        )
    } else if is_far_shorter(old, new) {
        Difference::violation("addition", "the translation says far more than the original".to_owned(), None, None)
    } else {
        Difference::rewording("a translation cannot be checked word for word", None, None)
    });
    comparison
}

/// A model answers in the prompt's language, so a translation must name the original's.
fn answer_language(original: Reading<'_>, candidate: Reading<'_>, additions: &mut Vec<Span>) -> Option<Difference> {
    let asked = original.0.answer_language();
    let needed = asked.map(|(_, name)| name).or(original.0.language.map(Language::name))?;
    let passage = asked.map(|(sentence, _)| sentence.span());
    match candidate.0.answer_language() {
        Some((sentence, name)) if name == needed => {
            additions.extend(asked.is_none().then(|| sentence.span()));
            None
        }
        Some((sentence, name)) => Some(Difference::violation(
            "language",
            format!("the answer's language, {needed}, became {name}"),
            passage,
            Some(sentence.span()),
        )),
        None => Some(Difference {
            repair: Some(Repair::NameLanguage(needed)),
            ..Difference::violation("language", format!("\"Answer in {needed}\" is missing"), passage, None)
        }),
    }
}

/// The handed-over texts that the translation does not hold as they were.
fn material(original: Part<'_>, candidate: &str) -> Vec<Difference> {
    let lines: FxHashSet<&str> = candidate.lines().map(str::trim).collect();
    let mut searches_left = MOST_SEARCHES;
    let mut is_kept = |line: &str| {
        lines.contains(line)
            || searches_left.checked_sub(1).is_some_and(|left| {
                searches_left = left;
                candidate.contains(line)
            })
    };
    let texts = original.terms.iter().filter(|term| term.role == Role::Literal(Protection::Material));
    let changed =
        texts.filter(|term| !original.reading.0.text[term.span.clone()].lines().map(str::trim).all(&mut is_kept));
    let report = |term: &Term| {
        Difference::violation(
            "literal",
            format!("{} was changed or lost", original.quote(&term.span)),
            Some(term.span.clone()),
            None,
        )
    };
    changed.map(report).collect()
}

fn literals(old: Part<'_>, new: Part<'_>) -> Vec<Difference> {
    let unshared = |part: Part<'_>, other: Part<'_>| -> Vec<Term> {
        let mut seen: FxHashSet<u64> = other.terms.iter().map(|term| term.id).collect();
        part.terms
            .iter()
            .filter(|term| matches!(term.role, Role::Literal(_)) && seen.insert(term.id))
            .cloned()
            .collect()
    };
    let mut gained: FxHashMap<Role, Vec<Term>> = FxHashMap::default();
    unshared(new, old).into_iter().rev().for_each(|term| gained.entry(term.role).or_default().push(term));
    let mut differences = Vec::new();
    for lost in unshared(old, new) {
        let twin = gained.get_mut(&lost.role).and_then(Vec::pop).map(|twin| twin.span);
        let message = match twin.clone() {
            Some(twin) => changed_text(&old.reading.0.text[lost.span.clone()], &new.reading.0.text[twin]),
            None => format!("{} was lost", old.quote(&lost.span)),
        };
        let passages = (old.passage(&lost.span), twin.as_ref().and_then(|twin| new.passage(twin)));
        differences.push(Difference {
            repair: twin.map(|candidate| Repair::Restore { original: lost.span.clone(), candidate }),
            ..Difference::violation("literal", message, passages.0, passages.1)
        });
    }
    let mut added: Vec<Term> = gained.into_values().flatten().collect();
    added.sort_by_key(|term| term.span.start);
    let report = |term: Term| {
        Difference::violation("literal", format!("{} was added", new.quote(&term.span)), None, new.passage(&term.span))
    };
    differences.extend(added.into_iter().map(report));
    differences
}

/// A number with what is attached to it.
struct Quantity {
    number: u64,
    bound: &'static str,
    unit: &'static str,
    /// "bir" is also the article, and small numbers and ordinals have many translations: "both", "twice", "third".
    is_loose: bool,
    span: Span,
}

fn quantities_of(part: Part<'_>) -> Vec<Quantity> {
    let contract = part.reading.1;
    let mut found: Vec<Quantity> = Vec::new();
    for clause in &contract.clauses {
        for run in quantities(contract.terms_of(clause)) {
            let value = |role: Role| run.iter().find(|term| term.role == role).map_or("", |term| term.value);
            if let Some(number) = run.iter().find(|term| term.role == Role::Number) {
                let is_ordinal =
                    part.reading.0.text[number.span.end..].starts_with(". ") && number.span.end + 1 < clause.span.end;
                let is_loose = is_ordinal
                    || number.value == "1"
                    || (matches!(number.value, "0" | "2" | "6" | "10" | "100") && run.len() == 1);
                found.push(Quantity {
                    number: number.id,
                    bound: Some(value(Role::Bound))
                        .filter(|bound| !bound.is_empty())
                        .unwrap_or_else(|| trailing_bound(part, number)),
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
fn trailing_bound(part: Part<'_>, number: &Term) -> &'static str {
    let Some(sentence) = part.sentence(number) else { return "" };
    let next = sentence.position_of(number.span.start) + 1;
    let mut bounds = (next..next + 3)
        .take_while(|&at| sentence.is_word(at))
        .filter_map(|at| Some((at, sentence.phrase(at, Table::Markers)?)));
    let is_ablative = |at: usize| {
        ["den", "dan", "ten", "tan", "in", "un"].iter().any(|ending| sentence.key(at - 1).ends_with(ending))
    };
    let trails = |&(at, marker): &(usize, Match)| {
        if sentence.is_inflected() {
            is_ablative(at)
        } else {
            !sentence.is_word(marker.end) && sentence.kind(marker.end) != Some(TokenKind::Number)
        }
    };
    bounds.find(trails).and_then(|(_, marker)| marker.value.strip_prefix("bound:")).unwrap_or_default()
}

fn numbers(old: Part<'_>, new: Part<'_>) -> Vec<Difference> {
    let (before, after) = (quantities_of(old), quantities_of(new));
    let by_number = |quantities: &[Quantity]| {
        let mut places: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        quantities.iter().enumerate().for_each(|(at, quantity)| places.entry(quantity.number).or_default().push(at));
        places
    };
    let (known_before, known_after) = (by_number(&before), by_number(&after));
    let agree = |left: &Quantity, right: &Quantity| {
        left.bound == right.bound && (left.unit == right.unit || left.unit.is_empty() || right.unit.is_empty())
    };
    let mut differences = Vec::new();
    for quantity in before.iter().filter(|quantity| !quantity.is_loose) {
        let mut twins = known_after.get(&quantity.number).into_iter().flatten().take(50).map(|&at| &after[at]);
        let twin = twins.clone().next();
        if !twins.any(|twin| agree(quantity, twin)) {
            let fate = twin.map_or("was lost".to_owned(), |twin| format!("became {}", new.quote(&twin.span)));
            let message = format!("{} {fate}", old.quote(&quantity.span));
            differences.push(Difference::violation(
                "number",
                message,
                old.passage(&quantity.span),
                twin.and_then(|twin| new.passage(&twin.span)),
            ));
        }
    }
    let added = after.iter().filter(|quantity| !quantity.is_loose && !known_before.contains_key(&quantity.number));
    differences.extend(added.map(|added| {
        Difference::violation("number", format!("{} was added", new.quote(&added.span)), None, new.passage(&added.span))
    }));
    differences
}

/// The spelling that a name has in both languages: "İstanbul'da" is "istanbul", "Almanya" is "germany".
fn name_key(sentence: Sentence<'_>, at: usize) -> String {
    let bare = sentence.key(at).split('\'').next().unwrap_or_default();
    let listed = sentence
        .language()
        .and_then(|language| language.value(bare, Table::Languages).or_else(|| language.value(bare, Table::Names)));
    listed.map_or_else(|| bare.to_owned(), key_of)
}

/// A capitalised word among others may be a title that translates, so only one that stands alone must stay.
fn names(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    let words = to.reading.0.sentences().flat_map(|sentence| (0..sentence.len()).map(move |at| (sentence, at)));
    let mut known: FxHashSet<String> = FxHashSet::default();
    for (sentence, at) in words {
        let key = if sentence.protection(at).is_some() { key_of(sentence.text(at)) } else { name_key(sentence, at) };
        known.extend(
            key.split(|c: char| !c.is_alphanumeric())
                .flat_map(|part| [part, part.trim_end_matches('s')])
                .map(str::to_owned),
        );
    }
    let answer_line = from.reading.0.answer_language().map(|(sentence, _)| sentence.index);
    for term in from.terms.iter().filter(|term| term.role == Role::Name) {
        let Some(sentence) =
            from.sentence(term).filter(|sentence| Some(sentence.index) != answer_line && sentence.is_prose())
        else {
            continue;
        };
        let at = sentence.position_of(term.span.start);
        let is_titled = |near: usize| {
            sentence.kind(near) == Some(TokenKind::Word) && sentence.text(near).starts_with(char::is_uppercase)
        };
        let stands_alone = !is_titled(at + 1)
            && !sentence.is_number(at + 1)
            && (!is_titled(at.wrapping_sub(1)) || sentence.command_verb() == Some(at - 1))
            && !sentence.is_label();
        let key = name_key(sentence, at);
        let stem = key.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().trim_end_matches('s');
        let is_stressed = crate::text::is_shouted(sentence.text(at))
            && (key.len() > 3
                || !sentence.text(at).is_ascii()
                || sentence.language() == Some(Language::Turkish) && sentence.command_verb() == Some(at));
        if (stands_alone || Language::English.class(stem).contains(Class::TECHNOLOGY))
            && !is_stressed
            && known.insert(stem.to_owned())
        {
            findings.missing("name", from, &term.span);
        }
    }
}

/// Block by block where the two have the same layout, else as wholes.
fn parallel_parts<'r>(from: Part<'r>, to: Part<'r>) -> Vec<(Part<'r>, Part<'r>)> {
    let split = |part: Part<'r>| {
        let block_of = move |term: &Term| part.sentence(term).map(Sentence::block_index);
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
        .filter(|term| term.role == Role::Negation || matches!(term.value, "except" | "instead" | "unless"))
        .count();
    let room = |sentence: Sentence<'_>| {
        let first = (0..sentence.len()).find(|&at| sentence.is(at, Class::NEGATION | Class::REFUSING));
        let governed = if sentence.is_inflected() && (first.is_some() || sentence.forbids()) { Some(0) } else { first };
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
        sentence.is_inflected()
            && (0..sentence.len()).all(|at| !sentence.inflection(at).is_ban || sentence.key(at).ends_with(['a', 'e']))
    };
    sentence.forbids() && !(is_title && may_be_noun())
}

fn markers(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    let with = |part: Part<'_>, value: &str| {
        part.terms.iter().filter(|term| term.value == value).map(|term| term.span.clone()).collect::<Vec<_>>()
    };
    let has_class = |classes: Class| to.sentences().any(|sentence| sentence.has(classes));
    let has_role = |role: Role| to.terms.iter().any(|term| term.role == role);
    let bans: Vec<Span> = from.sentences().filter(|&sentence| surely_forbids(sentence)).map(Sentence::span).collect();
    let (exceptions, room) = (with(from, "except"), room_for_bans(to));
    if bans.len() + exceptions.len() > room {
        let lost_exception =
            exceptions.first().filter(|_| bans.is_empty() || with(to, "except").len() < exceptions.len());
        if let Some((kind, span)) =
            lost_exception.map(|span| ("scope", span)).or(bans.last().map(|span| ("negation", span)))
        {
            findings.missing(kind, from, span);
        }
    }
    let is_kept = |value: &str| match value {
        "only" => has_class(Class::SINGLING) || !with(to, "except").is_empty(),
        "optional" => {
            has_role(Role::Modality) || has_role(Role::Condition) || has_class(Class::AUXILIARY | Class::PERMITTING)
        }
        _ => room > 0 || to.terms.iter().any(|term| to.reading.0.text[term.span.clone()].contains('/')),
    };
    for (value, kind) in [("only", "scope"), ("optional", "modality"), ("or", "alternative")] {
        // "Just written" and "optional chaining" mark nothing.
        let is_sure = |span: &Span| !matches!(&*key_of(&from.reading.0.text[span.clone()]), "just" | "optional");
        if let Some(span) = with(from, value)
            .iter()
            .find(|span| is_sure(span))
            .filter(|_| with(to, value).is_empty() && !is_kept(value))
        {
            findings.missing(kind, from, span);
        }
    }
}

/// Judged on the whole, since one "if" may head a list. Turkish has more ways to state a condition than can be
/// listed, so only Turkish ones are looked for in English.
fn condition(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    let is_kept = to.terms.iter().any(|term| term.role == Role::Condition || term.value == "optional")
        || to.sentences().any(|sentence| sentence.has(Class::SUBORDINATOR | Class::OCCASION));
    let stated = from.terms.iter().find(|term| term.value == "if");
    if let Some(term) = stated.filter(|_| !is_kept && from.reading.0.language == Some(Language::Turkish)) {
        findings.missing("condition", from, &term.span);
    }
}

/// A file or a name that is banned in one language must be banned in the other.
fn bans_beside_literals(from: Part<'_>, to: Part<'_>, findings: &mut Findings) {
    let mut places: FxHashMap<u64, bool> = FxHashMap::default();
    let mut judged: FxHashMap<usize, bool> = FxHashMap::default();
    for clause in &to.reading.1.clauses {
        let terms = to.reading.1.terms_of(clause);
        let is_negative = room_for_bans(Part { terms, ..to }) > 0;
        terms
            .iter()
            .filter(|term| matches!(term.role, Role::Literal(_)))
            .for_each(|term| *places.entry(term.id).or_default() |= is_negative);
    }
    for term in from.terms.iter().filter(|term| places.get(&term.id) == Some(&false)) {
        let Some(sentence) = from.sentence(term) else { continue };
        if judged.insert(sentence.index, true).is_none() && surely_forbids(sentence) && sentence.plain_bans().is_some()
        {
            findings.missing("negation", from, &sentence.span());
        }
    }
}
