//! Decides which sentences of a prompt hold for its whole answer, and gathers their requirements.

use rustc_hash::FxHashMap;

use super::demands::{self, Demand};
use super::labels;
use super::layout::Layout;
use super::listing;
use super::phrases::{self, Phrase};
use super::requirement::Requirement;
use super::task::{is_task, makes_prose, product, wished_for};
use super::terms::{self, Kind, Term};
use crate::analysis::{Document, Scopes, Sentence, Voice};
use crate::lang::{Class, Feature, Language, Sign};
use crate::text::{BlockKind, Span, Tag, key_of};

/// Past these, an instruction is left unchecked, which keeps the work for each answer bounded.
const MOST_CHECKS: usize = 200;
const LONGEST_SENTENCE: usize = 160;
const DEEPEST_TITLE: usize = 8;

/// The requirements, and the instructions that they do not cover.
pub(super) fn read(document: &Document<'_>) -> (Vec<(Requirement, Span)>, Vec<Span>) {
    let prompt = Prompt::read(document);
    let mut found: Vec<(Requirement, Span)> = Vec::new();
    let mut unchecked = Vec::new();
    let (mut listed_until, mut follows_json) = (0, false);
    for sentence in document.prose().filter(|sentence| sentence.voice() != Voice::Other) {
        if sentence.span().end <= listed_until {
            continue;
        }
        let Derived { requirements, span, is_covered } = prompt.derive(sentence, follows_json);
        follows_json = requirements.iter().any(|requirement| matches!(requirement, Requirement::Json { .. }));
        listed_until = span.end;
        let fits = found.len() + requirements.len() <= MOST_CHECKS;
        if !(is_covered && fits) && (!requirements.is_empty() || prompt.asks(sentence)) {
            unchecked.push(span.clone());
        }
        for requirement in requirements.into_iter().filter(|_| fits) {
            if found.iter().all(|(known, _)| *known != requirement) {
                found.push((requirement, span.clone()));
            }
        }
    }
    // Demands that exclude each other must be meant for different parts or cases.
    let is_disputed = |one: &Requirement| found.iter().any(|(other, _)| one.excludes(other));
    let (disputed, kept): (Vec<_>, Vec<_>) =
        found.iter().cloned().partition(|(requirement, _)| is_disputed(requirement));
    unchecked.extend(disputed.into_iter().map(|(_, span)| span));
    (kept, unchecked)
}

struct Derived {
    requirements: Vec<Requirement>,
    /// The sentence, with any list that it announces.
    span: Span,
    is_covered: bool,
}

struct Prompt<'d> {
    document: &'d Document<'d>,
    scopes: Scopes<'d>,
    /// By the index of their sentence, if that is short enough to read.
    terms: FxHashMap<usize, Vec<Term<'d>>>,
    layout: Layout,
    /// The one sentence that asks for a piece of work, if no other does.
    only_task: Option<usize>,
    has_several_tasks: bool,
    is_standing: bool,
}

impl<'d> Prompt<'d> {
    fn read(document: &'d Document<'d>) -> Self {
        let is_read = |sentence: &Sentence<'_>| sentence.len() <= LONGEST_SENTENCE && !sentence.block().is_protected();
        let mut tasks = document.prose().filter(is_read).filter(|&sentence| is_task(sentence));
        let first = tasks.next();
        let has_several_tasks =
            tasks.next().is_some() || first.is_some_and(|task| task.block().kind == BlockKind::Item { numbered: true });
        let first = first.or_else(|| document.prose().find(|sentence| sentence.is_question()));
        let only_task = first.filter(|_| !has_several_tasks);
        let wish = || document.prose().find(|&sentence| wished_for(sentence).is_some()).filter(|_| !has_several_tasks);
        let product = only_task.or_else(wish).map(product).unwrap_or_default();
        let mut layout = Layout::default();
        let terms = document.sentences().filter(is_read).map(|sentence| {
            let terms = terms::read(sentence, |lemma| product.iter().any(|word| word == lemma));
            layout.note(sentence, &terms);
            (sentence.index, terms)
        });
        Self {
            terms: terms.collect(),
            layout,
            scopes: Scopes::read(document),
            only_task: only_task.map(|task| task.index),
            has_several_tasks,
            is_standing: document.gives_standing_instructions(),
            document,
        }
    }

    fn terms_of(&self, sentence: Sentence<'_>) -> &[Term<'d>] {
        self.terms.get(&sentence.index).map_or(&[], Vec::as_slice)
    }

    fn asks(&self, sentence: Sentence<'_>) -> bool {
        let is_title = sentence.is_label() && sentence.starts_line();
        !is_title
            && (sentence.instructs()
                || sentence.forbids()
                || sentence.is_question()
                || self.scopes.place(sentence).is_banned)
    }

    fn derive(&self, sentence: Sentence<'d>, follows_json: bool) -> Derived {
        let mut derived = Derived { requirements: Vec::new(), span: sentence.span(), is_covered: false };
        let terms = self.terms_of(sentence);
        let is_task = self.only_task == Some(sentence.index);
        let is_request = is_task && !self.is_standing && !sentence.grammar().verb_comes_last();
        let is_open = |term: &Term<'_>| !matches!(term.kind, Kind::Content | Kind::Joint | Kind::Link | Kind::Product);
        if !terms.iter().any(is_open) || (sentence.is_plain_question() && !is_task) || is_conditional(terms, is_request)
        {
            return derived;
        }
        let Some(is_under_ban) = self.holds_everywhere(sentence) else { return derived };
        let listing = listing::after(sentence);
        let demand = |phrase: &Phrase<'_, 'd>, is_last: bool| {
            demands::of(&Demand {
                phrase: *phrase,
                sentence,
                terms,
                listing: listing.as_ref().filter(|_| is_last),
                layout: &self.layout,
                follows_json,
                is_labelled: self.is_labelled(sentence),
                has_one_task: self.only_task.is_some() || !self.is_standing,
                is_one_request: !self.is_standing,
                has_plain_subject: self.has_plain_subject(sentence),
            })
        };
        let phrases = phrases::split(sentence, terms, is_under_ban);
        derived.is_covered = !(is_task && terms.iter().any(|term| term.kind == Kind::Product));
        let mut uses_listing = false;
        for (at, phrase) in phrases.iter().enumerate() {
            let is_borrowed = phrase.is_borrowed && !(is_task && at > 0 && is_own_command(sentence, phrase));
            let phrase = Phrase { is_borrowed, ..*phrase };
            let is_last = at + 1 == phrases.len();
            let found = demand(&phrase, is_last);
            derived.is_covered &= (!found.is_empty() || phrase.is_only_of(&[])) && !phrase.has(Feature::Manner);
            uses_listing |= is_last && found.iter().any(Requirement::names_words) && phrase.quotes().next().is_none();
            derived.requirements.extend(found);
        }
        if let Some(label) =
            labels::of_task(sentence, terms, listing.as_ref(), &self.layout).filter(|_| !self.has_several_tasks)
        {
            derived.requirements.push(label);
            uses_listing = true;
        }
        if is_task && makes_prose(sentence, terms) {
            derived
                .requirements
                .extend(phrases::in_task(sentence, terms).iter().flat_map(|phrase| demand(phrase, false)));
        }
        if let Some(listing) = listing.filter(|_| uses_listing) {
            derived.span.end = listing.span.end;
        }
        derived.is_covered &= !derived.requirements.is_empty();
        derived
    }

    /// `None` under a title or a condition that may limit the sentence; else whether it is an item of a list of bans.
    fn holds_everywhere(&self, sentence: Sentence<'d>) -> Option<bool> {
        let place = self.scopes.place(sentence);
        let names_answer = self.terms_of(sentence).iter().any(|term| term.kind == Kind::Is(Feature::Whole));
        let points_back =
            self.terms_of(sentence).iter().any(|term| matches!(term.kind, Kind::Is(Feature::It) | Kind::Sequence));
        let mut is_under_ban = place.is_banned;
        for (depth, (index, reach)) in self.scopes.titles(place).enumerate() {
            let title = self.document.sentence(index).filter(|_| depth < DEEPEST_TITLE)?;
            let is_heading = title.block().kind == BlockKind::Heading;
            let heads_all = is_heading
                && reach.end == usize::MAX
                && self.document.prose().next().is_none_or(|first| first.index > index)
                && self.is_top_heading(title);
            let terms = self.terms_of(title);
            let is_remark = !is_heading && !title.starts_line() || title.block_index() == sentence.block_index();
            // "In the poem, rhyme. Your answer must have a title." leaves the setting behind.
            let is_left_behind = is_remark
                && names_answer
                && !title.is_label()
                && !is_conditional(terms, false)
                && (title.end_mark() == ":" || (!self.is_standing && !title.has_condition()));
            if let Some(tag) = Tag::at(title.text(0).trim_start()).filter(|_| title.len() == 1) {
                self.holds_own_rules(tag, title).then_some(())?;
                continue;
            }
            let only_concedes = is_remark && title.has_condition() && !is_conditional(terms, false);
            if heads_all
                || only_concedes
                || (is_remark && is_fallback(title, terms) && !points_back)
                || self.only_task == Some(index)
                || is_left_behind
            {
                continue;
            }
            // Of "In your answer, use no tables", only the opening goes on.
            let terms = if title.end_mark() == ":" || is_heading {
                terms
            } else {
                terms.split(|term| term.kind == Kind::Joint).next()?
            };
            let is_general = |term: &Term<'_>| match term.kind {
                Kind::Is(
                    Feature::Whole
                    | Feature::Have
                    | Feature::Contain
                    | Feature::Medium
                    | Feature::All
                    | Feature::Tongue
                    | Feature::Manner,
                ) => true,
                Kind::Must | Kind::Ban | Kind::Joint | Kind::Link | Kind::Product => true,
                _ => {
                    title.is_within(term.at, Sign::AnswerTitle)
                        || (title.signals(term.at, Sign::GeneralTitle) && !title.signals(term.at, Sign::TopicTitle))
                }
            };
            let has = |kind| terms.iter().any(|term| term.kind == kind);
            if title.len() > LONGEST_SENTENCE || !terms.iter().all(is_general) || (has(Kind::Ban) && has(Kind::Joint)) {
                return None;
            }
            is_under_ban |= has(Kind::Ban) && (is_heading || title.end_mark() == ":");
        }
        let forbids = self.terms_of(sentence).iter().any(|term| term.kind == Kind::Ban);
        // Under "Avoid:", "Never use tables" may be the rule or the thing to avoid.
        (!(place.is_option || (is_under_ban && forbids))).then_some(is_under_ban)
    }

    /// `<task>` does, but not `<refund_rules>`, nor a `<prompt>` that a request before it hands over.
    fn holds_own_rules(&self, tag: Tag<'_>, opener: Sentence<'_>) -> bool {
        let is_late = self.document.prose().next().is_some_and(|first| first.index < opener.index);
        let is_general = |word: &str| {
            Language::entries(&key_of(word)).any(|entry| {
                (entry.signals(Sign::GeneralTitle) || entry.signals(Sign::AnswerTitle))
                    && !(is_late && entry.class.intersects(Class::MATERIAL))
            })
        };
        tag.len == tag.name.len() + "<>".len() && tag.name.split(['_', '-']).all(is_general)
    }

    fn is_labelled(&self, sentence: Sentence<'d>) -> bool {
        let names_form =
            |term: &Term<'_>| matches!(term.kind, Kind::Is(Feature::Whole | Feature::Tongue) | Kind::Joint);
        let label = sentence.previous().filter(|label| label.end_mark() == ":" && label.is_label());
        label.is_some_and(|label| !sentence.starts_line() && self.terms_of(label).iter().all(names_form))
    }

    /// Whether a heading is the only one of its level, and so names the whole prompt.
    fn is_top_heading(&self, title: Sentence<'_>) -> bool {
        self.document.text[title.block().span.start..title.block().content_start].matches('#').count() <= 2
    }

    /// Whether a demand that names no subject can only be about the whole answer.
    fn has_plain_subject(&self, sentence: Sentence<'d>) -> bool {
        let turns_to_part = |previous: Sentence<'_>| {
            let names_part = |term: &Term<'_>| {
                matches!(term.kind, Kind::Is(Feature::Title | Feature::Heading | Feature::Begin | Feature::End))
            };
            let is_item_head =
                previous.block().is_item() && self.terms_of(previous).iter().any(|term| term.kind == Kind::Content);
            let has = |sentence, feature| self.terms_of(sentence).iter().any(|term| term.kind == Kind::Is(feature));
            // After "Write a function", "it" is the function.
            (has(previous, Feature::Artifact) && has(sentence, Feature::It))
                || (self.only_task != Some(previous.index)
                    && (is_item_head || self.terms_of(previous).iter().any(names_part)))
        };
        let previous = sentence.previous().filter(|previous| previous.block_index() == sentence.block_index());
        !self.has_several_tasks && !previous.is_some_and(turns_to_part)
    }
}

/// "If you cannot tell, say so" settles its case, so what follows is for the others.
fn is_fallback(sentence: Sentence<'_>, terms: &[Term<'_>]) -> bool {
    let is_lacking = terms.iter().any(|term| term.kind == Kind::Ban) || sentence.grammar().verb_comes_last();
    let dictates = |term: &Term<'_>| match term.kind {
        Kind::Quote(_) => true,
        _ => sentence.plays(term.at, Feature::Say),
    };
    sentence.end_mark() != ":" && is_conditional(terms, false) && is_lacking && terms.iter().any(dictates)
}

/// In a task, "when" and "if" are mostly part of the topic, unless they open the sentence or follow a demand.
fn is_conditional(terms: &[Term<'_>], is_task: bool) -> bool {
    let Some(doubt) = terms.iter().position(|term| term.kind == Kind::Doubt) else { return false };
    !is_task || doubt == 0 || terms[doubt..].iter().all(|term| !matches!(term.kind, Kind::Count(_) | Kind::Ban))
}

/// The "use no commas" of "Write a poem, and use no commas".
fn is_own_command(sentence: Sentence<'_>, phrase: &Phrase<'_, '_>) -> bool {
    let is_verb = |term: &Term<'_>| sentence.clauses().iter().any(|clause| clause.verb() == Some(term.at));
    phrase.terms.iter().any(is_verb) || matches!(phrase.terms[0].kind, Kind::Product | Kind::Is(Feature::It))
}
