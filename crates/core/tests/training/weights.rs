//! Fits a weight to each feature for each label, and writes them as `data/weights.tsv` holds them.

use std::collections::{BTreeMap, BTreeSet};

use prompthone_core::internal::{Features, WEIGHT_UNIT};

use crate::drafts::Draft;
use crate::svm::{self, Vector};

// The cost, the features and their values were chosen by four-fold cross-validation on the training drafts.
const COST: f32 = 1.2;
const LEAST_DRAFTS_WITH_A_FEATURE: usize = 3;
/// In units. Smaller weights would be most of the table, and decide almost nothing.
const LEAST_WEIGHT: f32 = 2.0;
const HEAD: &str = "# Written by tests/training. A feature, and its weight for each label in tenths.\n";

pub(crate) fn table(drafts: &[Draft]) -> String {
    let features: Vec<Features> = drafts.iter().map(|draft| Features::of_text(&draft.text)).collect();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for (features, draft) in features.iter().zip(drafts) {
        features.values(Some(draft.task)).into_iter().for_each(|(name, _)| *counts.entry(name).or_default() += 1);
    }
    let names: Vec<String> =
        counts.into_iter().filter(|(_, count)| *count >= LEAST_DRAFTS_WITH_A_FEATURE).map(|(name, _)| name).collect();
    let vectors = |knows_task: bool| -> Vec<Vector> {
        let vector = |(features, draft): (&Features, &Draft)| {
            let values = features.values(knows_task.then_some(draft.task)).into_iter();
            values.filter_map(|(name, value)| Some((names.binary_search(&name).ok()?, value))).collect()
        };
        features.iter().zip(drafts).map(vector).collect()
    };
    let (plain, with_task) = (vectors(false), vectors(true));

    let mut rows = vec![Vec::new(); names.len()];
    let mut fit = |label: &str, vectors: &[Vector], truth: &dyn Fn(&Draft) -> Option<bool>| {
        let examples: Vec<_> =
            vectors.iter().zip(drafts).filter_map(|(vector, draft)| Some((vector, truth(draft)?))).collect();
        for (row, weight) in rows.iter_mut().zip(svm::fit(&examples, names.len(), COST)) {
            let units = weight / WEIGHT_UNIT;
            row.extend((units.abs() >= LEAST_WEIGHT).then(|| format!("{label}:{}", units.round() as i8)));
        }
    };
    let kinds = |draft: &Draft| [draft.intent.to_string(), draft.task.to_string()];
    for kind in drafts.iter().flat_map(kinds).collect::<BTreeSet<_>>() {
        fit(&kind, &plain, &|draft| Some(kinds(draft).contains(&kind)));
    }
    fit("Turkish", &plain, &|draft| Some(draft.set == "tr"));
    fit("ready", &with_task, &|draft| Some(draft.open.is_empty()));
    for key in drafts.iter().flat_map(|draft| &draft.open).collect::<BTreeSet<_>>() {
        fit(key, &with_task, &|draft| (!draft.open.is_empty()).then(|| draft.open.contains(key)));
    }
    let lines = names.iter().zip(rows).filter(|(_, row)| !row.is_empty());
    let lines: BTreeSet<String> = lines.map(|(name, row)| format!("{name}\t{}\n", row.join(" "))).collect();
    HEAD.to_owned() + &String::from_iter(lines)
}
