//! Sends each case to the model, and grades what comes back.

use std::collections::BTreeMap;

use anyhow::Result;
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use prompthone_core::internal::{Secrets, hide_secrets};
use serde::Serialize;

use super::caller::{CallOptions, Caller};
use super::cases::RESERVED;
use super::judge::{self, RULES_IN_A_CALL, judge};
use super::report::{CaseResult, Obedience, Reply, Report, Tallies};
use super::suite::{Case, Suite, Tested};

/// One slow case must not leave the other calls idle.
const OPEN_CASES_PER_CALL: usize = 4;
const MOST_CHARACTERS_SHOWN: usize = 4000;

#[derive(Clone, Copy)]
pub struct RunOptions {
    pub repeat: usize,
    /// In points.
    pub margin: f64,
}

/// What a run would spend, without retries.
#[derive(Default, Serialize)]
pub struct Forecast {
    pub model: Option<String>,
    pub calls: usize,
    /// At most. They are among `calls`.
    pub judge_calls: usize,
    pub cached: usize,
    /// Without the answers that a judge would read.
    pub input_tokens: usize,
    /// The cap on each answer.
    pub max_output_tokens: u32,
    /// The number of calls for each version, input tokens of a call, and tokens before the first variable.
    #[serde(skip)]
    pub sizes: BTreeMap<(usize, usize, usize), usize>,
}

impl Suite<'_> {
    /// `observe` is shown every case, in the file's order.
    pub async fn run(
        &self,
        caller: &Caller<'_>,
        options: RunOptions,
        mut observe: impl FnMut(&CaseResult),
    ) -> Result<Report> {
        let mut tallies = Tallies::new(self);
        let cases = stream::iter(self.read_cases())
            .map(async |case| anyhow::Ok(self.run_case(caller, &case?, options.repeat).await));
        let mut cases = std::pin::pin!(cases.buffered(caller.options.concurrency * OPEN_CASES_PER_CALL));
        let mut is_complete = true;
        while let Some(case) = cases.next().await {
            let Some(case) = case? else {
                is_complete = false;
                continue;
            };
            observe(&case);
            tallies.add(case);
        }
        let spent = caller.model.spent();
        Ok(tallies.into_report(Report {
            model: caller.model.label(),
            margin: options.margin,
            cases: self.cases,
            calls: spent.calls,
            cached: caller.cached.get(),
            billed_tokens: spent.billed_tokens,
            stopped: caller.stop().filter(|_| !is_complete),
            versions: Vec::new(),
            comparisons: Vec::new(),
            examples: Vec::new(),
            omitted: 0,
        }))
    }

    /// `None` if the run stopped before the case was done.
    async fn run_case(&self, caller: &Caller<'_>, case: &Case, repeat: usize) -> Option<CaseResult> {
        let of_version = |tested| join_all((0..repeat).map(move |number| self.reply(caller, tested, case, number)));
        let replies = join_all(self.versions.iter().map(of_version)).await;
        let mut replies: Vec<Vec<Reply>> =
            replies.into_iter().map(|replies| replies.into_iter().collect()).collect::<Option<_>>()?;
        let variables = case.row.cells.iter().filter(|(column, _)| !RESERVED.contains(&column.as_str()));
        let lines = variables.map(|(column, cell)| format!("{column}: {}", cell.text));
        let input = case.row.text("input").map(str::to_owned).into_iter().chain(lines).collect::<Vec<_>>().join("\n");
        let texts: Vec<&str> =
            self.versions.iter().map(|tested| tested.version.text.as_str()).chain([input.as_str()]).collect();
        let secrets = Secrets::of(&texts);
        let shown = |text: &str| {
            shortened(
                hide_secrets(&secrets.as_ref().map_or_else(|| text.to_owned(), |secrets| secrets.hide(text)))
                    .into_owned(),
            )
        };
        for reply in replies.iter_mut().flatten() {
            std::iter::once(&mut reply.answer).chain(&mut reply.faults).for_each(|text| *text = shown(text));
        }
        Some(CaseResult { line: case.row.line, id: case.row.filled("id").map(shown), input: shown(&input), replies })
    }

    pub(super) async fn reply(
        &self,
        caller: &Caller<'_>,
        tested: &Tested<'_>,
        case: &Case,
        repeat: usize,
    ) -> Option<Reply> {
        let answer = match caller.ask(&tested.question(&case.row).with(&caller.options), repeat, |_| true).await? {
            Ok(answer) => answer,
            Err(cause) => return Some(Reply { faults: vec![cause], ..Reply::default() }),
        };
        let mut faults: Vec<String> =
            case.expectations.iter().filter_map(|expectation| expectation.fault(&answer)).collect();
        let mut checks = Vec::new();
        let mut note = |expected: String, judged: bool, (start, end): (usize, usize), passed: bool| {
            checks.push(Obedience { expected, judged, start, end, passed: passed.into(), total: 1 });
        };
        for check in tested.checklist.grade(&answer).checks {
            faults.extend((!check.passed).then_some(check.message));
            note(check.expected, false, (check.start, check.end), check.passed);
        }
        let rules = self.rules(tested, case);
        match judge(caller, &tested.messages(&case.row), &answer, &rules).await? {
            Ok(rulings) => {
                let broken = rules.iter().zip(&rulings).filter(|(_, obeyed)| !**obeyed);
                faults.extend(broken.map(|(rule, _)| format!("judged to break: {rule}")));
                let instructions = tested.to_judge.iter().zip(rulings);
                instructions.for_each(|(it, obeyed)| note(it.text.clone(), true, (it.start, it.end), obeyed));
            }
            Err(cause) => return Some(Reply { answer, faults: vec![cause], ..Reply::default() }),
        }
        let is_graded = !case.expectations.is_empty() || !rules.is_empty() || !checks.is_empty();
        faults.extend((!is_graded).then(|| "no check could be decided on this answer".to_owned()));
        Some(Reply { passed: is_graded.then_some(faults.is_empty()), answer, faults, checks })
    }

    /// For one answer of the first version.
    pub(super) fn calls_for(&self, case: &Case) -> usize {
        1 + self.rules(&self.versions[0], case).len().div_ceil(RULES_IN_A_CALL)
    }

    /// What a judge is asked: the unchecked instructions, then the rubric.
    fn rules<'a>(&self, tested: &'a Tested<'_>, case: &'a Case) -> Vec<&'a str> {
        let instructions = tested.to_judge.iter().map(|instruction| instruction.text.as_str());
        instructions.chain(case.row.filled("rubric")).take_while(|_| self.judges).collect()
    }

    /// Without a caller, nothing counts as cached.
    pub fn forecast(
        &self,
        caller: Option<&Caller<'_>>,
        calls: &CallOptions,
        repeat: usize,
        count: impl Fn(&str) -> Result<usize>,
    ) -> Result<Forecast> {
        let mut forecast = Forecast { model: caller.map(|caller| caller.model.label()), ..Forecast::default() };
        let mut stable_tokens = Vec::new();
        for case in self.read_cases() {
            let case = case?;
            for (version, tested) in self.versions.iter().enumerate() {
                if version == stable_tokens.len() {
                    let (system, user) = tested.messages(&case.row);
                    let (sent, text) = (system + &user, tested.version.text.trim_start_matches('\u{feff}'));
                    let same = text.chars().zip(sent.chars()).take_while(|(written, sent)| written == sent);
                    stable_tokens.push(count(&same.map(|(letter, _)| letter).collect::<String>())?);
                }
                let question = tested.question(&case.row).with(calls);
                let tokens = count(&question.request.instructions)? + count(&question.request.input)?;
                let cached = (0..repeat)
                    .filter(|&number| caller.is_some_and(|caller| caller.has_answer(&question, number)))
                    .count();
                let rules = self.rules(tested, &case);
                let judge_calls = rules.len().div_ceil(RULES_IN_A_CALL) * repeat;
                if judge_calls > 0 {
                    let judged =
                        judge_calls * (tokens + count(judge::INSTRUCTIONS)?) + repeat * count(&rules.join("\n"))?;
                    forecast.input_tokens += judged;
                    *forecast.sizes.entry((version, judged.div_ceil(judge_calls), 0)).or_default() += judge_calls;
                }
                *forecast.sizes.entry((version, tokens, stable_tokens[version])).or_default() += repeat - cached;
                forecast.input_tokens += (repeat - cached) * tokens;
                forecast.calls += repeat - cached + judge_calls;
                forecast.judge_calls += judge_calls;
                forecast.cached += cached;
                forecast.max_output_tokens = question.request.max_output_tokens;
            }
        }
        Ok(forecast)
    }
}

fn shortened(mut text: String) -> String {
    if let Some((cut, _)) = text.char_indices().nth(MOST_CHARACTERS_SHOWN) {
        text.truncate(cut);
        text.push('…');
    }
    text
}
