//! Three scores from 1 to 5, judged by what the kind of request needs.

use serde::Serialize;

use super::details::Details;
use super::survey::Survey;
use super::{Intent, Task};

/// What each grade of specificity, context and format is worth in a complete request.
const COMPLETE_SCALES: [[u8; 5]; 3] = [[3, 3, 4, 5, 5], [3, 4, 4, 5, 5], [3, 4, 4, 4, 5]];
/// The same for one that needs no background.
const SELF_CONTAINED_SCALES: [[u8; 5]; 3] = [[4, 4, 4, 5, 5], [4, 4, 4, 5, 5], [3, 4, 4, 4, 5]];

/// How well a prompt says what it wants, each from 1 to 5.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scores {
    /// Whether it names the language, framework, audience or constraints.
    pub specificity: u8,
    /// Whether it gives inputs, prior work, reasons and edge cases.
    pub context: u8,
    /// Whether it says what the answer should look like.
    pub format: u8,
    /// The three, weighted 0.40, 0.35 and 0.25, to one decimal.
    pub overall: f64,
}

impl Scores {
    pub(super) fn new(specificity: u8, context: u8, format: u8) -> Self {
        let hundredths = 40 * u32::from(specificity) + 35 * u32::from(context) + 25 * u32::from(format);
        Self { specificity, context, format, overall: f64::from((hundredths + 5) / 10) / 10.0 }
    }

    /// A complete request starts higher, since it was right to leave out what it does not need.
    pub(super) fn of(survey: &Survey, intent: Intent, task: Task, is_complete: bool) -> Self {
        let grades = [
            grade(specificity(survey, intent, task), [1, 3, 5, 7]),
            grade(context(survey, intent, task), [1, 2, 4, 6]),
            grade(format(survey.details, intent), [1, 2, 3, 5]),
        ];
        let scales = if task.is_self_contained() { SELF_CONTAINED_SCALES } else { COMPLETE_SCALES };
        let score = |at: usize| if is_complete { scales[at][usize::from(grades[at] - 1)] } else { grades[at] };
        Self::new(score(0), score(1), score(2))
    }
}

/// One more than the number of steps that are reached.
fn grade<const STEPS: usize>(points: usize, steps: [usize; STEPS]) -> u8 {
    1 + steps.into_iter().map(|step| u8::from(points >= step)).sum::<u8>()
}

fn specificity(survey: &Survey, intent: Intent, task: Task) -> usize {
    usize::from(survey.content_words >= 3)
        + survey.details.count_among(intent.needs() | task.details())
        + survey.particulars.min(3)
        + survey.constraints.min(3)
}

fn context(survey: &Survey, intent: Intent, task: Task) -> usize {
    let of_user = Details::PRODUCT
        | Details::LEVEL
        | Details::GOAL
        | Details::SITUATION
        | Details::BACKGROUND
        | Details::PEOPLE
        | Details::PREFERENCES
        | Details::ERROR;
    let of_intent = match intent {
        Intent::Coding => Details::INPUT_SHAPE | Details::RUNTIME | Details::EDGE_CASE,
        Intent::Analysis => Details::DATA_SOURCE | Details::DECISION_CONTEXT | Details::EDGE_CASE,
        Intent::Image | Intent::Video => Details::SETTING | Details::MOOD,
        Intent::Research => Details::RECENCY | Details::AUDIENCE,
        Intent::Writing | Intent::Audio | Intent::General => Details::AUDIENCE,
    };
    2 * survey.details.count_among(Details::MATERIAL)
        + survey.details.count_among(of_intent | Details::REFERENCE | Details::REASON | Details::EXAMPLE)
        + survey.details.count_among(of_user & task.details())
        + survey.statements.min(2)
        + usize::from(grade(survey.content_words, [10, 20, 40]) - 1)
}

fn format(details: Details, intent: Intent) -> usize {
    let of_text = Details::LENGTH
        | Details::MEASURE
        | Details::LAYOUT
        | Details::SPELLING
        | Details::FRAME
        | Details::WORDING
        | Details::ANSWER
        | Details::ANSWER_LANGUAGE;
    let (chief, further) = match intent {
        Intent::Image => (Details::ASPECT_RATIO | Details::MEDIA_SPEC, Details::STYLE),
        Intent::Video => (Details::DURATION | Details::ASPECT_RATIO | Details::MEDIA_SPEC, Details::empty()),
        Intent::Audio => (Details::DURATION | Details::MEDIA_SPEC, Details::VOICE_TYPE),
        Intent::Coding => (Details::EXPECTED_OUTPUT | Details::FORMAT, Details::empty()),
        Intent::Research => (Details::FORMAT, Details::CITATIONS),
        Intent::Writing | Intent::Analysis | Intent::General => (Details::FORMAT, Details::empty()),
    };
    2 * details.count_among(chief) + details.count_among(further | of_text)
}
