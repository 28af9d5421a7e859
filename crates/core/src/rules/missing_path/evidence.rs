//! Weighs whether a prompt speaks of this project. A skill may well describe another one.

use std::collections::{HashMap, HashSet};

use super::mentions::{Form, Mention};
use crate::PathStatus;

/// A path that nothing ties to the project is still its own among this many times as many that are.
const OVERWHELMING: usize = 8;

/// The counts are of distinct paths.
#[derive(Default)]
pub(super) struct Evidence<'m> {
    present: usize,
    near: usize,
    missing: usize,
    foreign: usize,
    /// The folders of the paths that are present, as the prompt writes them.
    folders: HashSet<&'m str>,
}

impl<'m> Evidence<'m> {
    pub(super) fn weigh<'s>(mentions: &'m [Mention], status: impl Fn(&Mention) -> &'s PathStatus) -> Self {
        let distinct: HashMap<&str, &Mention> = mentions.iter().map(|mention| (&*mention.path, mention)).collect();
        let mut evidence = Self::default();
        for mention in distinct.into_values() {
            match (status(mention), mention.form) {
                (PathStatus::Present, _) => {
                    evidence.present += 1;
                    evidence.folders.extend(folder(mention));
                }
                (_, Form::Doubtful) | (PathStatus::Unknown, _) => {}
                (PathStatus::Near(_), _) => evidence.near += 1,
                (PathStatus::Missing, _) => evidence.missing += 1,
                (PathStatus::Foreign, _) => evidence.foreign += 1,
            }
        }
        evidence
    }

    pub(super) fn convicts(&self, mention: &Mention, status: &PathStatus) -> bool {
        let own = self.present + self.near;
        let has_neighbour = folder(mention).is_some_and(|folder| self.folders.contains(folder));
        match (status, mention.form) {
            (PathStatus::Present | PathStatus::Unknown, _) => false,
            (PathStatus::Near(_), Form::Doubtful) => self.present > self.foreign + self.missing,
            (_, Form::Doubtful) => false,
            (PathStatus::Near(_), _) => has_neighbour || own > self.foreign,
            (PathStatus::Missing, _) => has_neighbour || self.foreign == 0 || own > self.foreign + self.missing,
            (PathStatus::Foreign, Form::Link) => own >= self.foreign,
            (PathStatus::Foreign, Form::Path) => own >= self.foreign * OVERWHELMING,
        }
    }
}

fn folder<'m>(mention: &'m Mention) -> Option<&'m str> {
    Some(mention.path.trim_end_matches('/').rsplit_once('/')?.0)
}
