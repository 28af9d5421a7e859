//! The arithmetic of a choice, and the reasons to doubt it.

use serde::Serialize;

use super::{CompileOptions, TokenCounter};
use crate::guard::Draft;
use crate::lang::Unit;
use crate::message::{Arguments, Message, say};

/// The shortest prefix that OpenAI caches; other providers ask for 512 to 4,096 tokens.
const CACHE_MINIMUM: usize = 1024;

/// What the chosen candidate saves. Rates are fractions.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Savings {
    /// The label of the counter that the figures come from.
    pub encoding: String,
    /// False if they are estimates.
    pub exact: bool,
    /// Of the original.
    pub original_tokens: usize,
    /// Of the chosen candidate.
    pub optimized_tokens: usize,
    /// `1 - optimized / original`
    pub input_saving_rate: f64,
    /// How many calls the net is reckoned over.
    pub reuse: u32,
    /// Spent on making candidates.
    pub optimizer_tokens: u32,
    /// `reuse × (original - optimized) - optimizer tokens`
    pub net_tokens_saved: i64,
    /// The fewest calls at which the net is not negative; `None` if nothing is saved.
    pub break_even_reuse: Option<u64>,
    /// Tokens per answer, given or estimated.
    pub expected_output: Option<u32>,
    /// The words of the prompt from which `expected_output` was estimated; `None` if it was given.
    pub expected_output_estimated_from: Option<String>,
    /// `(original - optimized) / (original + expected output)`
    pub total_saving_rate: Option<f64>,
}

/// A reason to doubt a saving.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Warning {
    /// `output-dominates`, `net-loss`, `below-cache-minimum`, `costs-more` or `estimated-count`.
    pub code: &'static str,
    /// The figures behind it.
    pub message: String,
    /// What the wording of `code` leaves open, for a client that has its own.
    pub args: Arguments,
}

impl Warning {
    #[doc(hidden)]
    pub fn new(message: Message) -> Self {
        Self { code: message.coded.code, message: message.english, args: message.coded.args }
    }
}

/// The size of one stage's prompt, with the saving from narrower scope apart from the cost of the tags.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StageCost {
    /// The stage.
    pub number: u32,
    /// The same content without tags.
    pub plain_tokens: usize,
    /// The original's tokens less `plain_tokens`.
    pub scope_saving: i64,
    /// The XML's tokens less `plain_tokens`.
    pub tag_overhead: i64,
}

impl StageCost {
    pub(super) fn new(number: u32, [original, plain, tagged]: [usize; 3]) -> Self {
        Self {
            number,
            plain_tokens: plain,
            scope_saving: difference(original, plain),
            tag_overhead: difference(tagged, plain),
        }
    }
}

fn difference(left: usize, right: usize) -> i64 {
    left as i64 - right as i64
}

pub(super) fn saving_rate(original: usize, optimized: usize) -> f64 {
    if original == 0 { 0.0 } else { 1.0 - optimized as f64 / original as f64 }
}

impl Savings {
    pub(super) fn new(
        prompt: &Draft<'_>,
        counter: &dyn TokenCounter,
        original: usize,
        optimized: usize,
        options: &CompileOptions,
    ) -> Self {
        let saved = difference(original, optimized);
        let estimate = options.expected_output.is_none().then(|| estimate_output(prompt, counter)).flatten();
        let expected_output = options.expected_output.or(estimate.as_ref().map(|(tokens, _)| *tokens));
        Self {
            encoding: counter.label().to_owned(),
            exact: counter.is_exact(),
            original_tokens: original,
            optimized_tokens: optimized,
            input_saving_rate: saving_rate(original, optimized),
            reuse: options.reuse,
            optimizer_tokens: options.optimizer_tokens,
            net_tokens_saved: saved
                .saturating_mul(options.reuse.into())
                .saturating_sub(options.optimizer_tokens.into()),
            break_even_reuse: (saved > 0)
                .then(|| u64::from(options.optimizer_tokens).div_ceil(saved.unsigned_abs()).max(1)),
            expected_output,
            expected_output_estimated_from: estimate.map(|(_, words)| words),
            total_saving_rate: expected_output
                .map(|output| saved as f64 / (original as f64 + f64::from(output)).max(1.0)),
        }
    }

    pub(super) fn warnings(&self, counters: &[&dyn TokenCounter]) -> Vec<Warning> {
        let mut warnings = Vec::new();
        let mut warn = |message| warnings.push(Warning::new(message));
        let tokens = |count: u64, is_exact: bool| if is_exact { say::verbatim(count) } else { say::estimated(count) };
        if let Some(output) = self.expected_output.filter(|&output| output as usize > self.original_tokens) {
            let answer = tokens(output.into(), self.expected_output_estimated_from.is_none());
            warn(say::output_dominates(answer, tokens(self.original_tokens as u64, self.exact)));
        }
        if self.net_tokens_saved < 0 {
            let loss = tokens(self.net_tokens_saved.unsigned_abs(), self.exact);
            warn(say::net_loss(self.reuse, loss, self.break_even_reuse.map(say::breaks_even)));
        }
        if self.reuse > 1 && self.original_tokens >= CACHE_MINIMUM && self.optimized_tokens < CACHE_MINIMUM {
            warn(say::below_cache_minimum(CACHE_MINIMUM));
        }
        for counter in counters.iter().filter(|counter| !counter.is_exact()) {
            warn(say::estimated_count(counter.label()));
        }
        warnings
    }
}

/// The length that the prompt asks for, at the tokens per word of the prompt's own prose.
fn estimate_output(prompt: &Draft<'_>, counter: &dyn TokenCounter) -> Option<(u32, String)> {
    const SAMPLE_WORDS: usize = 2000;
    let document = &prompt.document;
    let length = prompt.contract().asked_length(document)?;
    let words = document.prose().flat_map(|sentence| {
        (0..sentence.len()).filter(move |&at| sentence.is_word(at)).map(move |at| sentence.text(at))
    });
    let sample: Vec<&str> = words.take(SAMPLE_WORDS).collect();
    let per_word = counter.count(&sample.join(" ")) as f64 / sample.len().max(1) as f64;
    let tokens = if length.unit == Unit::Token { length.amount } else { length.words() * per_word };
    Some((tokens.round() as u32, document.text[length.span].to_owned()))
}
