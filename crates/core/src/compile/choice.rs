//! Which candidate wins, and why each other one does not.

use super::evidence::{Evidence, Trial};
use super::{Candidate, CompileError, CompileOptions, LEAST_TOKENS_TO_TRANSLATE, PRUNED};
use crate::Verdict;

/// A smaller saving is not worth a changed prompt.
const LEAST_SAVING: f64 = 0.10;
/// Only a greater saving is worth wording that is neither checked nor tested.
const SAVING_FOR_UNVERIFIED: f64 = 0.20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Objection {
    Violated,
    NoShorter,
    SmallSaving,
    ShortTranslation,
    Worse,
    Unconfirmed,
    UnverifiedSmallSaving,
    Unverified,
}

impl Objection {
    fn code(self) -> &'static str {
        match self {
            Self::Violated => "violated",
            Self::NoShorter => "no-shorter",
            Self::SmallSaving => "small-saving",
            Self::ShortTranslation => "short-translation",
            Self::Worse => "worse",
            Self::Unconfirmed => "unconfirmed",
            Self::UnverifiedSmallSaving => "unverified-small-saving",
            Self::Unverified => "unverified",
        }
    }

    fn words(self, evidence: &Evidence) -> String {
        let words = match (self, &evidence.test) {
            (Self::Worse, Some(trial)) => return format!("tested worse: {}", tally(trial)),
            (Self::Unconfirmed, Some(trial)) => {
                let advice = trial.more_cases.map(|more| format!("; about {more} more would settle it"));
                return format!("tested inconclusive: {}{}", tally(trial), advice.unwrap_or_default());
            }
            (Self::Worse | Self::Unconfirmed, None) => "was not confirmed on cases",
            (Self::Violated, _) => "changes what the prompt asks for",
            (Self::NoShorter, _) => "is no shorter",
            (Self::SmallSaving, _) => "saves under 10%",
            (Self::ShortTranslation, _) => "is a translation, and a prompt under 150 tokens stays in its language",
            (Self::UnverifiedSmallSaving, _) => "is unverified and saves no more than 20%",
            (Self::Unverified, _) => "is unverified; test it with --cases, or read it and pass --accept-unverified",
        };
        words.to_owned()
    }
}

fn tally(trial: &Trial) -> String {
    let Trial { passed, cases, original_passed, .. } = trial;
    format!("it passed {passed} of {cases} cases, and the original {original_passed}")
}

/// Returns the winner's place and the reason, and tells each other candidate why it lost.
pub(super) fn choose(candidates: &mut [Candidate], options: &CompileOptions) -> Result<(usize, String), CompileError> {
    let objections: Vec<Option<Objection>> =
        candidates.iter().map(|candidate| objection(candidate, &candidate.evidence, &candidates[0], options)).collect();
    let mut ranked: Vec<usize> = (1..candidates.len()).collect();
    ranked.sort_by_key(|&at| (candidates[at].tokens, candidates[at].verdict));
    let named = named(candidates, options)?;
    let chosen = named.or_else(|| ranked.iter().copied().find(|&at| objections[at].is_none()));

    for at in ranked.iter().copied().filter(|&at| Some(at) != chosen) {
        let (candidate, original) = (&candidates[at], &candidates[0]);
        let is_shorter = chosen.is_none_or(|chosen| named.is_none() && candidate.tokens < candidates[chosen].tokens);
        let clears = |evidence: Evidence| objection(candidate, &evidence, original, options).is_none();
        let wins_if_confirmed = is_shorter && clears(Evidence::judged(String::new()));
        let candidate = &mut candidates[at];
        candidate.wins_if_confirmed = wins_if_confirmed;
        candidate.objection = Some(objections[at].map_or("outdone", Objection::code));
    }
    for (candidate, objection) in candidates.iter_mut().zip(&objections) {
        use Objection::{Unconfirmed, Unverified, UnverifiedSmallSaving};
        candidate.deserves_test = matches!(objection, None | Some(Unconfirmed | Unverified | UnverifiedSmallSaving));
    }
    if let Some(chosen) = chosen {
        return Ok((chosen, fidelity(&candidates[chosen])));
    }
    let closest = ranked.iter().min_by_key(|&&at| candidates[at].verdict == Verdict::Violated);
    let reason = closest
        .and_then(|&at| Some(format!("`{}` {}", candidates[at].name, objections[at]?.words(&candidates[at].evidence))));
    Ok((0, format!("Keep the original: {}.", reason.as_deref().unwrap_or("no rule found anything safe to remove"))))
}

/// The candidate that a stage or a name decides on.
fn named(candidates: &[Candidate], options: &CompileOptions) -> Result<Option<usize>, CompileError> {
    if options.stage.is_some() && options.use_candidate.as_deref().is_some_and(|name| name != "xml") {
        return Err(CompileError::new("a stage is always compiled to the `xml` candidate"));
    }
    // A prompt with nothing to remove is its own compact form.
    let is_compact_already = |name: &&str| *name == "compact" && candidates.iter().all(|other| other.name != *name);
    let named = options.use_candidate.as_deref().map(|name| if is_compact_already(&name) { "original" } else { name });
    let Some(name) = options.stage.map(|_| "xml").or(named) else { return Ok(None) };
    let names = || candidates.iter().map(|candidate| &*candidate.name).collect::<Vec<_>>().join(", ");
    let unknown =
        || CompileError::new(format!("there is no candidate `{}`; this prompt has {}", name.escape_debug(), names()));
    let at = candidates.iter().position(|candidate| candidate.name == name).ok_or_else(unknown)?;
    match candidates[at].verdict {
        Verdict::Preserved => Ok(Some(at)),
        Verdict::Unverified if options.stage.is_some() => Ok(Some(at)),
        verdict => Err(CompileError::new(format!(
            "the candidate `{name}` is {verdict}; only a preserved one can be taken by name"
        ))),
    }
}

/// Why a candidate with this evidence cannot be chosen.
fn objection(
    candidate: &Candidate,
    evidence: &Evidence,
    original: &Candidate,
    options: &CompileOptions,
) -> Option<Objection> {
    // Compared in whole tokens, so that exactly a tenth is not lost to rounding.
    let saved = original.tokens as f64 - candidate.tokens as f64;
    let share = |rate: f64| (original.tokens as f64 * rate * 100.0).round() / 100.0;
    Some(match candidate.verdict {
        Verdict::Violated => Objection::Violated,
        _ if saved <= 0.0 => Objection::NoShorter,
        _ if saved < share(LEAST_SAVING) => Objection::SmallSaving,
        _ if candidate.language != original.language && original.tokens < LEAST_TOKENS_TO_TRANSLATE => {
            Objection::ShortTranslation
        }
        _ if evidence.shows_loss() => Objection::Worse,
        Verdict::Preserved => return None,
        _ if evidence.shows_no_loss() => return None,
        // Whole instructions are gone from it, so no reader can vouch for it.
        _ if candidate.name == PRUNED => Objection::Unconfirmed,
        _ if evidence.test.is_some() && !options.accept_unverified => Objection::Unconfirmed,
        _ if saved <= share(SAVING_FOR_UNVERIFIED) => Objection::UnverifiedSmallSaving,
        _ if !options.accept_unverified && !evidence.is_judged() => Objection::Unverified,
        _ => return None,
    })
}

fn fidelity(Candidate { name, verdict, evidence, .. }: &Candidate) -> String {
    let model = evidence.model.as_deref().unwrap_or_default();
    let read = match verdict {
        Verdict::Preserved => format!("`{name}` keeps every fact and content word in its role."),
        _ if name == PRUNED => {
            format!("`{name}` lacks whole sentences, which these cases did not need; read the cuts.")
        }
        _ if evidence.shows_no_loss() => format!("No hard fact of `{name}` is shown to have changed."),
        _ if evidence.is_judged() => format!(
            "No hard fact of `{name}` is shown to have changed. Its wording could not be checked by rule, so a model judged it: {model} confirmed each item of the contract."
        ),
        _ => format!(
            "No hard fact of `{name}` is shown to have changed, but its wording could not be checked. Read it before you use it."
        ),
    };
    match &evidence.test {
        Some(trial) => format!("{read} With {model} it tested {}: {}.", trial.verdict, tally(trial)),
        None => read,
    }
}
