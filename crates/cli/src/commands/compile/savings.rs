//! What the chosen candidate saves.

use prompthone_core::{Compilation, Savings, StageCost};
use prompthone_project::results::basis::qualifier;
use prompthone_project::results::compile::CostChange;
use prompthone_project::text::{counted, quoted, visible};

use crate::render::money;
use crate::render::style::{FAINT, STRONG};
use crate::render::text::widest;

pub(super) fn render(Compilation { savings, stage, .. }: &Compilation) -> String {
    let about = qualifier(savings.exact);
    let Savings { original_tokens: before, optimized_tokens: after, input_saving_rate: rate, .. } = savings;
    let mut rows = vec![("Each call", format!("{about}{before} → {about}{after} tokens, {}", outcome(*rate, about)))];
    rows.extend(stage.iter().flat_map(|stage| stage_rows(stage, about)));
    rows.push(("Net", net(savings, about)));
    rows.extend(savings.break_even_reuse.map(|calls| ("Break-even", format!("{about}{}", counted(calls, "call")))));
    rows.push(("With the answer", with_answer(savings)));

    let width = widest(rows.iter().map(|(label, _)| label));
    let rows: String = rows.iter().map(|(label, figures)| format!("  {label:width$}  {figures}\n")).collect();
    format!("{STRONG}Savings{STRONG:#} {FAINT}({}){FAINT:#}\n{rows}", visible(&savings.encoding))
}

pub(super) fn in_money(costs: &[CostChange]) -> String {
    let part = |CostChange { model, exact, original, optimized }: &CostChange| {
        let (Some(before), Some(after)) = (original, optimized) else {
            return format!("\n{}\n", money::no_price(model));
        };
        let about = qualifier(*exact);
        let change = |before, after| format!("{about}{} → {about}{}", money::dollars(before), money::dollars(after));
        let remarks = [money::cache_remark(after), money::context_warning(after)];
        format!(
            "\n{STRONG}Cost{STRONG:#} {}\n  Without caching  {}\n  With caching     {}\n{}",
            money::terms(after),
            change(before.without_caching, after.without_caching),
            change(before.with_caching, after.with_caching),
            remarks.into_iter().flatten().map(|remark| format!("  {remark}\n")).collect::<String>()
        )
    };
    costs.iter().map(part).collect()
}

pub(super) fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

fn outcome(rate: f64, about: &str) -> String {
    if rate == 0.0 {
        return "nothing saved".to_owned();
    }
    format!("{about}{} {}", percent(rate.abs()), if rate > 0.0 { "saved" } else { "more" })
}

fn balance(saved: i64, about: &str) -> String {
    format!("{about}{} {}", counted(saved.unsigned_abs(), "token"), if saved < 0 { "lost" } else { "saved" })
}

fn stage_rows(stage: &StageCost, about: &str) -> [(&'static str, String); 2] {
    let plain = format!("stage {} is {about}{} in plain text", stage.number, counted(stage.plain_tokens, "token"));
    [
        ("Narrower scope", format!("{}; {plain}", balance(stage.scope_saving, about))),
        ("Tags", format!("{about}{} added", counted(stage.tag_overhead, "token"))),
    ]
}

fn net(savings: &Savings, about: &str) -> String {
    let net = format!("{} over {}", balance(savings.net_tokens_saved, about), counted(savings.reuse, "call"));
    match savings.optimizer_tokens {
        0 => net,
        spent => format!("{net}, after {spent} spent on optimizing"),
    }
}

fn with_answer(savings: &Savings) -> String {
    let Some((output, rate)) = savings.expected_output.zip(savings.total_saving_rate) else {
        return format!("{FAINT}unknown; pass --expected-output{FAINT:#}");
    };
    let source = savings.expected_output_estimated_from.as_deref();
    let outcome = outcome(rate, qualifier(savings.exact && source.is_none()));
    let answer = format!("{}{}", qualifier(source.is_none()), counted(output, "token"));
    let source = source.map(|words| format!(" (estimated from {})", quoted(words))).unwrap_or_default();
    format!("{outcome}, for an answer of {answer}{source}")
}
