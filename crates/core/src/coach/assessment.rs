//! What the coach makes of a draft: its kind, whether it is ready, its questions and its scores.

use super::classifier::Margins;
use super::details::Details;
use super::features::Features;
use super::notes::Note;
use super::survey::Survey;
use super::{Intent, Question, Scores, Task, questions};
use crate::Language;
use crate::guard::Draft;
use crate::lang::Table;
use crate::text::key_of;

/// A needless question costs more than a missed one, so a draft in doubt is ready.
const LEAST_READY_MARGIN: f32 = -0.05;
const LEAST_READY_MARGIN_IF_BARE: f32 = 0.45;
const LEAST_QUESTION_MARGIN: f32 = -0.35;
/// The one best question of a weak draft may be less sure.
const LEAST_FIRST_QUESTION_MARGIN: f32 = -0.75;
/// A draft with fewer words is bare: it seldom pins down a picture or a program, whatever style or language it names.
const LEAST_WORDS_TO_MAKE_SOMETHING: usize = 5;
/// Once these are answered, the rest are not worth an interruption.
const CHIEF_QUESTIONS: usize = 3;

pub(super) struct Assessment {
    /// In which to ask and to label answers.
    pub(super) language: Option<Language>,
    pub(super) intent: Intent,
    pub(super) task: Task,
    pub(super) ready: bool,
    pub(super) questions: Vec<Question>,
    pub(super) settled: Vec<&'static str>,
    pub(super) scores: Scores,
}

impl Assessment {
    /// The answers settle questions and raise scores. The kind of request is read from the draft itself.
    pub(super) fn of(draft: &Draft<'_>, answers: &[Note]) -> Self {
        let document = &draft.document;
        let mut survey = Survey::of(document);
        let features = Features::of(document, &survey);
        let is_blank = survey.telling_tokens().next().is_none();
        let is_code = answers.iter().any(names_code_language);
        let margins = Margins::new(&features, None);
        let (intent, task) = match document.language {
            Some(_) if !is_blank => margins.kind(|intent| !is_code || intent == Intent::Coding),
            _ => (survey.votes.winner(), Task::Chat),
        };
        // A few words without their diacritics are read in the default language, for want of evidence.
        let is_guess = draft.language.is_none() && document.language == Some(Language::DEFAULT);
        let likelier = Language::ALL.into_iter().find(|language| is_guess && margins.of(language.name()) > 0.0);
        let language = likelier.or(document.language);
        let wanted = wanted(&Margins::new(&features, Some(task)), task, &survey);
        answers.iter().for_each(|answer| survey.add_answer(&answer.key));
        let is_open = |detail: &Details| !survey.details.contains(*detail);
        let ready = !is_blank && !wanted.iter().take(CHIEF_QUESTIONS).any(is_open);
        let open = wanted.into_iter().filter(|detail| !ready && is_open(detail));
        let questions = open.filter_map(|detail| questions::about(detail, task, language)).collect();
        let settled =
            (task.details() & survey.details).iter().filter_map(|detail| questions::about(detail, task, None));
        let settled = settled.map(|question| question.key).collect();
        // Nothing is known of a draft in another language, so it is not called complete either.
        let is_complete = ready && document.language.is_some();
        let scores = Scores::of(&survey, intent, task, is_complete);
        Self { language, intent, task, ready, questions, settled, scores }
    }
}

fn names_code_language(answer: &Note) -> bool {
    answer.key == "language" && Language::DEFAULT.entry(&key_of(&answer.value)).value(Table::CodeLanguages).is_some()
}

/// What the draft should say and does not, most useful first.
fn wanted(margins: &Margins, task: Task, survey: &Survey) -> Vec<Details> {
    let is_bare = !task.basics().is_empty() && survey.content_words < LEAST_WORDS_TO_MAKE_SOMETHING;
    if margins.of("ready") >= if is_bare { LEAST_READY_MARGIN_IF_BARE } else { LEAST_READY_MARGIN } {
        return Vec::new();
    }
    let open = task.details() - survey.details;
    let mut ranked: Vec<_> =
        open.iter_names().map(|(name, detail)| (margins.of(&name.to_lowercase()), detail)).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    let is_worth_asking = |rank: usize, margin: f32, detail: Details| {
        task.basics().contains(detail)
            || margin >= if rank == 0 { LEAST_FIRST_QUESTION_MARGIN } else { LEAST_QUESTION_MARGIN }
    };
    let worth =
        ranked.into_iter().enumerate().filter(|&(rank, (margin, detail))| is_worth_asking(rank, margin, detail));
    let mut wanted: Vec<Details> = worth.map(|(_, (_, detail))| detail).collect();
    // Nothing else matters until there is something to work on.
    wanted.sort_by_key(|detail| !detail.intersects(Details::TEXT | Details::CODE | Details::SUBJECT));
    wanted
}
