//! Synonyms and opposites, from WordNet.

use crate::lang::Relation;
use crate::text::{Packed, Run};

static THESAURUS: Packed<Run, ()> = include!(concat!(env!("OUT_DIR"), "/thesaurus.rs"));

fn entry(lemma: &str) -> &'static str {
    THESAURUS.get(lemma).map_or("", |&run| THESAURUS.text(run))
}

pub(super) fn is_tangible(lemma: &str) -> bool {
    entry(lemma).contains('*')
}

pub(super) fn related(lemma: &str, relation: Relation) -> Vec<&'static str> {
    let words = entry(lemma).split_whitespace();
    match relation {
        Relation::Kin => words.filter(|word| !word.starts_with(['!', '*'])).collect(),
        Relation::Opposite => words.filter_map(|word| word.strip_prefix('!')).collect(),
    }
}
