//! Picks the cheapest version of a prompt that still asks for the same thing.

mod candidate;
mod choice;
mod compact;
mod decoration;
mod evidence;
mod options;
mod outline;
mod repair;
mod savings;
mod stages;
mod tagged;

use serde::Serialize;

pub use candidate::{Candidate, TokenCount};
pub use evidence::{Evidence, Trial};
pub use options::{CompileError, CompileOptions, Destination, ModelCandidate, TokenCounter};
pub use outline::{Kept, Outline, Part};
pub use savings::{Savings, StageCost, Warning};

use crate::PromptContract;
use crate::guard::Draft;
use crate::lang::Language;
use crate::message::{CodedMessage, Message, say};
use crate::redaction::redacted;
use stages::Stages;

const PRUNED: &str = "pruned";
/// A shorter prompt stays in its language.
const LEAST_TOKENS_TO_TRANSLATE: usize = 150;

/// The result of [`compile`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Compilation {
    /// The name of the recommended candidate.
    pub selected: String,
    /// Its text.
    pub prompt: String,
    /// Why it was chosen, and how far it was checked.
    pub fidelity: String,
    /// The original first.
    pub candidates: Vec<Candidate>,
    /// What the choice saves, by the first counter.
    pub savings: Savings,
    /// Where the saving of a chosen stage comes from.
    pub stage: Option<StageCost>,
    /// Reasons to doubt the saving.
    pub warnings: Vec<Warning>,
    /// What the saving does and does not mean, and how to save more.
    pub notes: Vec<String>,
    /// The same, for a client that has its own words.
    pub coded_notes: Vec<CodedMessage>,
    /// What the original asks for.
    pub contract: PromptContract,
    /// The prompt is Turkish, and long enough for an English version to be chosen.
    #[serde(skip)]
    #[doc(hidden)]
    pub is_long_turkish: bool,
}

/// Makes the relevant candidates, verifies and counts each, and chooses by the counts of the first counter.
///
/// ```
/// use prompthone_core::{CompileOptions, TokenCounter, compile};
///
/// // `prompthone-tokens` has exact counters.
/// struct Words;
///
/// impl TokenCounter for Words {
///     fn label(&self) -> &str {
///         "words"
///     }
///
///     fn is_exact(&self) -> bool {
///         true
///     }
///
///     fn count(&self, text: &str) -> usize {
///         text.split_whitespace().count()
///     }
/// }
///
/// let mut options = CompileOptions::default();
/// options.reuse = 1000;
/// let result = compile("Could you please review the diff?", &[&Words], &options)?;
/// assert_eq!(result.prompt, "Review the diff.");
/// assert_eq!(result.savings.net_tokens_saved, 3000);
/// # Ok::<(), prompthone_core::CompileError>(())
/// ```
///
/// # Errors
/// When the options ask for something that the prompt does not have, or that would change what it asks for.
pub fn compile(
    text: &str,
    counters: &[&dyn TokenCounter],
    options: &CompileOptions,
) -> Result<Compilation, CompileError> {
    let &counter = counters.first().ok_or_else(|| CompileError::new("no token counter was given"))?;
    let (annotated, added) = with_answer_language(text, options)?;
    let stripped =
        (!annotated.directives.is_empty()).then(|| Draft::new(annotated.without_directives(), options.language));
    let original = stripped.as_ref().unwrap_or(&annotated);
    let source = &*original.document.text;
    let mut list = candidate::List::new(original, counters, added);

    let compact = compact::compact(&annotated, options.destination);
    if compact != source {
        list.add("compact", compact.clone(), original);
    }
    for (index, supplied) in options.candidates.iter().enumerate() {
        list.add_repaired(if index == 0 { "supplied".to_owned() } else { format!("supplied-{}", index + 1) }, supplied);
    }
    for written in &options.model_candidates {
        list.add_repaired(written.name.clone(), &written.text);
    }

    let mut stage = None;
    if let Some(number) = options.stage {
        if options.destination == Destination::Chat {
            return Err(CompileError::new("a stage is compiled to XML, which the chat destination does not take"));
        }
        let (context, active) = Stages::find(&annotated.document).split(number)?;
        let scope = tagged::plain(&context, &active);
        // Marks that any stage speaks of must stay in every part.
        let speaks_of_marks = decoration::speaks_of_marks(&original.document);
        let destination = if speaks_of_marks { Destination::Chat } else { options.destination };
        let [context, active] =
            [context, active].map(|part| compact::compact(&Draft::new(part, options.language), destination));
        let plain = tagged::plain(&context, &active);
        let xml = tagged::tagged(&Draft::new(context, options.language), Some(&active));
        stage = Some(StageCost::new(number, [source, &plain, &xml].map(|text| counter.count(text))));
        list.add("xml", xml, &Draft::new(scope, options.language));
    } else if tagged::is_relevant(&original.document, options) {
        list.add("xml", tagged::tagged(&Draft::new(compact, options.language), None), original);
    }

    options.pruned.iter().for_each(|text| list.add_pruned(text));

    let mut candidates = list.finish(&options.evidence);
    let (chosen, fidelity) = choice::choose(&mut candidates, options)?;
    let chosen = &candidates[chosen];
    let savings = Savings::new(original, counter, candidates[0].tokens, chosen.tokens, options);
    let notes = notes(original, &candidates, stripped.is_some());
    let (notes, coded_notes) = notes.into_iter().map(|note| (note.english, note.coded)).unzip();
    let compilation = Compilation {
        selected: chosen.name.clone(),
        prompt: chosen.text.clone(),
        fidelity,
        warnings: savings.warnings(counters),
        notes,
        coded_notes,
        contract: original.contract().summary(&original.document),
        is_long_turkish: may_translate(original, &candidates),
        savings,
        stage,
        candidates,
    };
    let written = options.candidates.iter().chain(options.model_candidates.iter().map(|written| &written.text));
    Ok(redacted(compilation, &written.map(String::as_str).chain([text]).collect::<Vec<_>>()))
}

/// The sentences of the prompt that [`compile`] calls the original.
///
/// # Errors
/// As [`compile`].
pub fn outline(text: &str, options: &CompileOptions) -> Result<Outline, CompileError> {
    Ok(Outline::of(&with_answer_language(text, options)?.0))
}

/// The prompt, with a line for the answer's language if it was asked for and is not yet implied.
fn with_answer_language<'t>(
    text: &'t str,
    options: &CompileOptions,
) -> Result<(Draft<'t>, Option<String>), CompileError> {
    let draft = Draft::new(text, options.language);
    let Some(wanted) = &options.answer_language else { return Ok((draft, None)) };
    let unknown = || {
        CompileError::new(format!(
            "unknown answer language `{}`; give its English name, such as Turkish",
            wanted.escape_debug()
        ))
    };
    let name = Language::english_name_of(wanted).ok_or_else(unknown)?;
    match draft.document.answer_language().map(|(_, asked)| asked) {
        Some(asked) if asked != name => {
            Err(CompileError::new(format!("the prompt asks for an answer in {asked}, not in {name}")))
        }
        None if draft.document.language.map(Language::name) != Some(name) => {
            Ok((Draft::new(repair::name_language(text, name), options.language), Some(repair::language_line(name))))
        }
        _ => Ok((draft, None)),
    }
}

fn cheaper_language(original: &Draft<'_>) -> Option<Language> {
    original.document.language?.grammar().cheaper_language()
}

fn may_translate(original: &Draft<'_>, candidates: &[Candidate]) -> bool {
    cheaper_language(original).is_some() && candidates[0].tokens >= LEAST_TOKENS_TO_TRANSLATE
}

fn notes(original: &Draft<'_>, candidates: &[Candidate], had_directives: bool) -> Vec<Message> {
    let mut notes = vec![say::later_calls_only(), say::caching_shrinks_savings()];
    notes.extend(candidates[0].additions.iter().map(|line| say::line_given(line.as_str())));
    if had_directives {
        notes.push(say::comments_uncounted());
    }
    if let Some((own, cheaper)) = original.document.language.zip(cheaper_language(original))
        && may_translate(original, candidates)
        && !candidates.iter().any(|candidate| candidate.language == Some(cheaper))
    {
        notes.push(say::cheaper_language(say::language(own.name()), say::language(cheaper.name())));
    }
    notes
}
