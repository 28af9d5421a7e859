//! The repositories of the changed prompts, and which of their bytes are prompts.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::file::File;

pub(super) struct Repositories {
    /// The changed prompts of each root.
    changed: BTreeMap<PathBuf, Vec<usize>>,
    numbers: HashMap<usize, usize>,
    prompts: HashMap<PathBuf, Vec<Range<usize>>>,
}

impl Repositories {
    pub(super) fn of(files: &[File<'_>]) -> Self {
        let (mut changed, mut prompts) = (BTreeMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, file) in files.iter().enumerate() {
            let Some((root, place)) = file.place.clone() else { continue };
            if file.diff.is_some() {
                changed.entry(root).or_default().push(index);
            }
            prompts.entry(place).or_default().push(file.prompt.span());
        }
        let numbers = changed.values().enumerate().flat_map(|(number, own)| own.iter().map(move |&at| (at, number)));
        Self { numbers: numbers.collect(), changed, prompts }
    }

    /// Each root, with its changed prompts.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Path, &[usize])> {
        self.changed.iter().map(|(root, indexes)| (&**root, &**indexes))
    }

    /// The place of a changed prompt's repository in that order.
    pub(super) fn number_of(&self, index: usize) -> Option<usize> {
        self.numbers.get(&index).copied()
    }

    pub(super) fn is_prompt(&self, file: &Path, offset: usize) -> bool {
        self.prompts.get(file).is_some_and(|spans| spans.iter().any(|span| span.contains(&offset)))
    }
}
