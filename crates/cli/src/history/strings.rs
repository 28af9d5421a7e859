//! Pairs the prompts in code and data with those that the revision has.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::path::PathBuf;

use prompthone_project::prompt::Prompt;

use super::renames;

/// A file's prompts at the revision, and now.
pub(super) type Versions = [Vec<Prompt>; 2];

#[derive(Default)]
pub(super) struct Strings {
    /// By the file and the name that a prompt has now.
    formers: HashMap<(PathBuf, String), Prompt>,
    pub(super) deleted: Vec<Prompt>,
}

impl Strings {
    /// A name such as `messages[2]` shifts when a prompt is added, so the same words count for more than the same name.
    /// What is left then is paired by likeness, across files.
    pub(super) fn pair(files: Vec<Versions>) -> Self {
        let (mut strings, mut left) = (Self::default(), Versions::default());
        for versions in files {
            let versions = strings.pair_by(versions, |prompt| (key(prompt), prompt.text.clone()));
            let versions = strings.pair_by(versions, |prompt| prompt.text.clone());
            let [old, new] = strings.pair_by(versions, |prompt| prompt.name().map(str::to_owned));
            left[0].extend(old);
            left[1].extend(new);
        }
        let [old_texts, new_texts] =
            left.each_ref().map(|side| Vec::from_iter(side.iter().map(|it| it.text.to_string())));
        let [old, new] = left;
        for (former, successor) in old.into_iter().zip(renames::successors(&old_texts, &new_texts)) {
            match successor {
                Some(index) => strings.formers.extend([(key(&new[index]), former)]),
                None => strings.deleted.push(former),
            }
        }
        strings
    }

    /// Gives back those that have no partner.
    fn pair_by<K: Eq + Hash>(&mut self, [old, mut new]: Versions, by: impl Fn(&Prompt) -> K) -> Versions {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        old.iter().enumerate().for_each(|(index, prompt)| waiting.entry(by(prompt)).or_default().push_back(index));
        let mut old: Vec<Option<Prompt>> = old.into_iter().map(Some).collect();
        new.retain(|prompt| {
            let former = waiting.get_mut(&by(prompt)).and_then(|indices| old[indices.pop_front()?].take());
            former.map(|former| self.formers.insert(key(prompt), former)).is_none()
        });
        [old.into_iter().flatten().collect(), new]
    }

    pub(super) fn former(&self, prompt: &Prompt) -> Option<&Prompt> {
        self.formers.get(&key(prompt))
    }
}

pub(super) fn key(prompt: &Prompt) -> (PathBuf, String) {
    (prompt.file.source.path().map(PathBuf::from).unwrap_or_default(), prompt.name().unwrap_or_default().to_owned())
}
