//! What an instruction commits to. Two claims on one subject conflict when their stances exclude each other.

use super::instruction::{Instruction, Part, Word};
use super::limit::{Counted, Limit};
use crate::analysis::Place;
use crate::lang::{Marker, Sign};

const PRESENCE: &str = "presence";
/// Stands for each name of the whole answer.
const WHOLE: &str = "answer";

pub(super) struct Claim {
    pub(super) subject: Subject,
    pub(super) stance: Stance,
    /// It sizes the whole answer, so it holds through every task and topic below it.
    pub(super) is_about_answer: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Subject {
    /// A unit, a set of rivals, or a kind of claim.
    aspect: String,
    words: String,
}

pub(super) enum Stance {
    Within(Limit),
    /// One of several things that exclude each other.
    Picks(String),
}

impl Stance {
    pub(super) fn is_limit(&self) -> bool {
        matches!(self, Self::Within(_))
    }

    pub(super) fn excludes(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Within(one), Self::Within(other)) => one.excludes(*other),
            (Self::Picks(one), Self::Picks(other)) => one != other,
            _ => false,
        }
    }
}

impl Subject {
    /// The words of the thing, if the stance is a ban of one.
    pub(super) fn banned_by(&self, stance: &Stance) -> Option<impl Iterator<Item = &str>> {
        let is_ban = self.aspect == PRESENCE && matches!(stance, Stance::Picks(forbids) if forbids == "true");
        // A limit is spelled in braces, as no sentence has it.
        let has_limit = is_ban && self.words.contains('{');
        is_ban.then(|| self.words.split(' ').filter(move |&word| word != WHOLE && !has_limit))
    }
}

impl Claim {
    fn new(aspect: &str, words: String, stance: Stance) -> Self {
        Self { subject: Subject { aspect: aspect.to_owned(), words }, stance, is_about_answer: false }
    }
}

pub(super) fn of(
    instruction: &Instruction<'_>,
    place: Place,
    product: Option<&str>,
    is_one_request: bool,
) -> Vec<Claim> {
    let words = &instruction.words[..];
    let (wanted, unwanted) = match words.iter().position(|word| word.part == Part::Instead) {
        Some(_) if instruction.forbids => return Vec::new(),
        Some(at) if instruction.sentence.grammar().governs_previous(*instruction.sentence, words[at].at) => {
            (&words[at + 1..], &words[..at])
        }
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (words, &[][..]),
    };
    let mut claims = limits(instruction, wanted, place, product);
    claims.extend(answer_size(instruction, wanted, is_one_request));
    if instruction.commands {
        claims.extend(presence(instruction, wanted));
        claims.extend(rivalry(instruction, wanted).into_iter().flatten());
        claims.extend(preference(instruction, wanted, unwanted));
    }
    claims
}

impl<'d> Instruction<'d> {
    fn spelled<'w>(&self, words: impl IntoIterator<Item = &'w Word<'d>>) -> String
    where
        'd: 'w,
    {
        let mut spelling = String::with_capacity(self.span.len());
        for word in words {
            if let Part::Limit(limit) = word.part {
                spelling += &format!("{limit:?} ");
            }
            spelling.extend([if word.part == Part::Whole { WHOLE } else { self.form(word) }, " "]);
        }
        spelling
    }

    /// Whether the word says what a limit or a form applies to.
    fn names_subject(&self, word: &Word<'d>) -> bool {
        match word.part {
            Part::Content => !self.form(word).is_empty(),
            part => matches!(part, Part::Rival { .. }),
        }
    }
}

/// "Always use semicolons" against "Never use semicolons".
fn presence<'d>(instruction: &Instruction<'d>, words: &[Word<'d>]) -> Option<Claim> {
    let ends = [0, words.len().checked_sub(1)?];
    let light = ends.into_iter().find(|&at| words[at].part == Part::Light && words.len() > 1);
    // A lone verb, such as "Stop", takes its object from elsewhere.
    let is_lone = words.len() == 1 && !instruction.is_absolute && !instruction.forbids;
    if is_lone || words.iter().any(|word| instruction.signals(word, Sign::Neuter)) {
        return None;
    }
    let subject = words.iter().enumerate().filter(|&(at, _)| Some(at) != light).map(|(_, word)| word);
    Some(Claim::new(PRESENCE, instruction.spelled(subject), Stance::Picks(instruction.forbids.to_string())))
}

/// "Answer in English" against "Answer in Turkish", and against "Never use English".
fn rivalry<'d>(instruction: &Instruction<'d>, words: &[Word<'d>]) -> Option<Vec<Claim>> {
    let mut rivals = words.iter().filter_map(|word| match word.part {
        Part::Rival { set, member } => Some((set, member)),
        Part::Limit(Limit { counts: Counted::Rival(rival), .. }) if !instruction.forbids => rival.split_once(':'),
        _ => None,
    });
    let (set, member) = rivals.next().filter(|_| rivals.next().is_none())?;
    let subject = instruction
        .spelled(words.iter().filter(|word| instruction.names_subject(word)).filter(|word| word.part == Part::Content));
    let has = |part: Part| words.iter().any(|word| word.part == part);
    let is_exclusive = match set {
        // One may well support JSON and support YAML.
        "language" => subject.is_empty(),
        "format" => {
            subject.is_empty()
                && (has(Part::Whole) || words.iter().any(|word| instruction.signals(word, Sign::Returning)))
        }
        _ => has(Part::Light) || has(Part::Sizing),
    };
    // "Never answer only in English" bans no language.
    let is_plain =
        !instruction.forbids || words.iter().all(|word| !instruction.sentence.is_marker(word.at, Marker::Only));
    let presence =
        is_plain.then(|| Claim::new(member, subject.clone(), Stance::Picks(instruction.forbids.to_string())));
    let choice =
        (is_exclusive && !instruction.forbids).then(|| Claim::new(set, subject, Stance::Picks(member.to_owned())));
    Some(presence.into_iter().chain(choice).collect())
}

/// "Use X instead of Y" against "Prefer Y over X".
fn preference<'d>(instruction: &Instruction<'d>, wanted: &[Word<'d>], unwanted: &[Word<'d>]) -> Option<Claim> {
    unwanted.first()?;
    let [wanted, unwanted] = [wanted, unwanted].map(|side| {
        instruction.spelled(
            side.iter()
                .filter(|word| instruction.names_subject(word))
                .filter(|word| !instruction.signals(word, Sign::Preferring)),
        )
    });
    let pair = if wanted < unwanted { format!("{wanted}/{unwanted}") } else { format!("{unwanted}/{wanted}") };
    (!wanted.is_empty() && !unwanted.is_empty()).then(|| Claim::new("preference", pair, Stance::Picks(wanted)))
}

/// "At most 100 words" against "at least 300 words".
fn limits<'d>(instruction: &Instruction<'d>, words: &[Word<'d>], place: Place, product: Option<&str>) -> Vec<Claim> {
    let is_limit = |word: &Word<'d>| matches!(word.part, Part::Limit(_));
    let (Some(first), Some(last)) = (words.iter().position(is_limit), words.iter().rposition(is_limit)) else {
        return Vec::new();
    };
    // In "3 paragraphs of at most 50 words", the second limit belongs to the first.
    let is_joint = |word: &Word<'d>| word.part == Part::Content && instruction.sentence.is_marker(word.at, Marker::And);
    let run = &words[first..=last];
    if !run.iter().all(|word| {
        is_joint(word)
            || (is_limit(word) && (instruction.form(word) == instruction.form(&run[0]) || run.iter().any(is_joint)))
    }) {
        return Vec::new();
    }
    // In "over 80% within 10% of the plan", the second share is of another whole.
    let counts_other = |word: &Word<'d>| matches!(word.part, Part::Limit(Limit { counts: Counted::Other, .. }));
    if first < last && !run.iter().any(is_joint) && counts_other(&run[0]) && last + 1 < words.len() {
        return Vec::new();
    }
    let subject = || words[..first].iter().chain(&words[last + 1..]).filter(|word| instruction.names_subject(word));
    let claim = |word: &Word<'d>| {
        let Part::Limit(limit) = word.part else { return None };
        let limit = if instruction.forbids { limit.opposite().filter(|_| first == last)? } else { limit };
        let is_size = limit.is_size();
        let is_sure = !limit.is_bare
            || (instruction.commands && first == last && (is_size || matches!(limit.counts, Counted::Rival(_))));
        let names_product = || subject().map(|word| Some(instruction.form(word))).eq([product]);
        let sizes_answer = (place.is_main_task || names_product())
            && !instruction.is_narrowed
            && is_size
            && !limit.is_bare
            && !subject().any(|word| instruction.signals(word, Sign::Part));
        is_sure.then(|| {
            Claim::new(
                instruction.form(word),
                if sizes_answer { String::new() } else { instruction.spelled(subject()) },
                Stance::Within(limit),
            )
        })
    };
    run.iter().filter_map(claim).collect()
}

/// The limit that a clause sets on the whole answer: by name, or since no part can be longer than the whole.
fn answer_size<'d>(instruction: &Instruction<'d>, words: &[Word<'d>], is_one_request: bool) -> Option<Claim> {
    let (at, limit) = words.iter().enumerate().find_map(|(at, word)| match word.part {
        Part::Limit(limit) if !limit.is_bare && limit.is_size() => Some((at, limit)),
        _ => None,
    })?;
    let limit = if instruction.forbids { limit.opposite()? } else { limit };
    let (before, after) = (&words[..at], &words[at + 1..]);
    let names_answer = words.iter().any(|word| word.part == Part::Whole && !instruction.signals(word, Sign::Neuter))
        && !before.iter().any(|word| instruction.names_subject(word) || matches!(word.part, Part::Limit(_)))
        && after
            .iter()
            .find(|word| instruction.names_subject(word) || matches!(word.part, Part::Limit(_)))
            .is_none_or(|word| instruction.sentence.is_marker(word.at, Marker::And));
    let limit = match names_answer {
        true => limit,
        false => limit.lower_end().filter(|_| {
            is_one_request && instruction.commands && !instruction.is_narrowed && limit.counts == Counted::Words
        })?,
    };
    Some(Claim {
        is_about_answer: true,
        ..Claim::new(instruction.form(&words[at]), "/answer".to_owned(), Stance::Within(limit))
    })
}
