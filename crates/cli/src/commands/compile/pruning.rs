//! What the tests took, every cut, and the rules that no case needed.

use prompthone_core::internal::Kept;
use prompthone_lab::testing::{Pruning, Sentence, Status, Testing};
use prompthone_project::text::{counted, visible};

use super::tested::Tested;
use crate::render::style::{FAINT, STRONG};

pub(super) fn render(tested: &Tested, prompt: &str) -> String {
    let mut text = format!("{FAINT}{}{FAINT:#}\n", visible(&spending(&tested.testing)));
    let Some(Pruning { sentences, .. }) = &tested.testing.pruning else { return text };
    let section = |title: &str, is_listed: fn(&Sentence) -> bool| {
        let (mut line, mut counted_until) = (1, 0);
        let row = |sentence: &Sentence| {
            line += prompt.get(counted_until..sentence.start).unwrap_or_default().matches('\n').count();
            counted_until = sentence.start;
            let words = sentence.text.split_whitespace().collect::<Vec<_>>().join(" ");
            format!("  {FAINT}line {line}{FAINT:#}  {}\n", visible(&words))
        };
        let rows: String = sentences.iter().filter(|sentence| is_listed(sentence)).map(row).collect();
        if rows.is_empty() { rows } else { format!("\n{STRONG}{title}{STRONG:#}\n{rows}") }
    };
    let cuts =
        if tested.compiled.compilation.selected == "pruned" { "Cut" } else { "Cut in `pruned`, which was not chosen" };
    text += &section(cuts, |sentence| sentence.status == Status::Cut);
    text +=
        &section("Kept rules that no case was shown to need; add a case for each", |it| is_open_rule(it) && it.tried);
    text + &section("Kept rules that were not tried", |it| is_open_rule(it) && !it.tried)
}

fn is_open_rule(sentence: &Sentence) -> bool {
    sentence.status == Status::Untested && sentence.kept.is_some_and(Kept::is_rule)
}

pub(super) fn spending(Testing { model, cases, calls, cached, pruning, .. }: &Testing) -> String {
    let split = pruning.as_ref().map(|it| format!(" ({} to search, {} to confirm)", it.search_cases, it.confirm_cases));
    let (cases, calls, cached) = (counted(*cases, "case"), counted(*calls, "call"), counted(*cached, "answer"));
    format!("{model}, {cases}{}: {calls}, {cached} from the cache", split.unwrap_or_default())
}
