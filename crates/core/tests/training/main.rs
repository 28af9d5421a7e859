//! Trains the coach's classifier, and holds it to drafts that it was not trained on.
//!
//! After a change to the drafts or the features, run:
//! `UPDATE_DOCS=1 cargo test -p prompthone-core --test training -- --ignored`

#![allow(clippy::unwrap_used, clippy::panic, reason = "this is test code")]

mod drafts;
mod svm;
mod weights;

use std::path::Path;
use std::{env, fs};

use prompthone_core::{EnhanceOptions, Enhancement, enhance};

use crate::drafts::Draft;

#[test]
#[ignore = "trains for half a minute"]
fn the_weights_are_those_that_the_drafts_give() {
    let (path, table) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("data/weights.tsv"), weights::table(&drafts::for_training()));
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &table).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == table, "data/weights.tsv is stale; rerun with UPDATE_DOCS=1");
}

fn held_out() -> Vec<(Draft, Enhancement)> {
    let coached = |draft: Draft| {
        let result = enhance(&draft.text, &EnhanceOptions::default());
        (draft, result)
    };
    drafts::read("held-out").into_iter().map(coached).collect()
}

fn percent(faults: impl Iterator<Item = bool>) -> usize {
    let faults: Vec<bool> = faults.collect();
    100 * faults.iter().filter(|&&is_fault| is_fault).count() / faults.len()
}

#[test]
fn drafts_that_were_held_out_are_judged_well() {
    let all = held_out();
    let ready = |is_ready: bool| all.iter().filter(move |(draft, _)| draft.open.is_empty() == is_ready);
    let shown =
        ready(false).flat_map(|(draft, result)| result.questions.iter().take(3).map(move |asked| (draft, asked.key)));
    let measured = [
        ("wrong intents", percent(all.iter().map(|(draft, result)| draft.intent != result.intent)), 12),
        ("good drafts interrupted", percent(ready(true).map(|(_, result)| !result.ready)), 12),
        ("weak drafts passed over", percent(ready(false).map(|(_, result)| result.ready)), 12),
        ("unfitting questions", percent(shown.map(|(draft, key)| !draft.open.iter().any(|open| open == key))), 30),
    ];
    assert!(measured.iter().all(|(_, share, most)| share <= most), "{measured:?}");
}

#[test]
fn applying_a_rewrite_keeps_its_answers_and_its_score() {
    for (draft, first) in held_out() {
        for answered in [0, 1, usize::MAX] {
            let mut options = EnhanceOptions::default();
            let answers = first.questions.iter().take(answered);
            options.answers.extend(
                answers.map(|asked| (asked.key.to_owned(), asked.choices.first().unwrap_or(&"see above").to_string())),
            );
            let offered = enhance(&draft.text, &options);
            let applied = enhance(&offered.rewrite, &EnhanceOptions::default());
            let asked_again = applied.questions.iter().find(|asked| options.answers.contains_key(asked.key));
            assert_eq!((asked_again, applied.scores, &applied.rewrite), (None, offered.scores, &offered.rewrite));
            assert!(applied.ready || !applied.questions.is_empty(), "{}", offered.rewrite);
        }
    }
}
