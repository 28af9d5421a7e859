//! Weighs whether a prompt speaks of this project. A skill may well describe another one, and so may a borrowed guide.

use std::collections::{BTreeMap, HashSet};

use super::mentions::{Form, Mention};
use super::signs::{self, PathSign};
use crate::PathStatus;

/// A path that nothing ties to the project is still its own among this many times as many that are.
const OVERWHELMING: usize = 8;
/// In the project's own guide, each tie to it vouches for this many paths that have none.
const VOUCHED_FOR: usize = 2;

/// The counts are of distinct paths.
#[derive(Default)]
pub(super) struct Evidence<'m> {
    is_own_guide: bool,
    /// Or known to have been.
    present: usize,
    near: usize,
    missing: usize,
    foreign: usize,
    /// The paths, in any form, that few other projects would answer to.
    ties: usize,
    /// The plain paths and names that nothing ties to the project.
    strangers: usize,
    /// How many more entries of drawn trees are the project's than are not.
    drawn_lead: isize,
    /// The folders of the paths that are present, as the prompt writes them, and whether such a path is doubtful.
    folders: HashSet<(&'m str, bool)>,
}

impl<'m> Evidence<'m> {
    pub(super) fn weigh<'s>(
        mentions: &'m [Mention],
        status: impl Fn(&Mention) -> &'s PathStatus,
        is_own_guide: bool,
    ) -> Self {
        let mut distinct: BTreeMap<&str, &Mention> = BTreeMap::new();
        for mention in mentions {
            let clearest = distinct.entry(&mention.path).or_insert(mention);
            if mention.form < clearest.form {
                *clearest = mention;
            }
        }
        let mut evidence = Self { is_own_guide, ..Self::default() };
        distinct.into_values().for_each(|mention| evidence.add(mention, status(mention)));
        evidence
    }

    fn add(&mut self, mention: &'m Mention, status: &PathStatus) {
        let form = mention.form;
        match (status, form) {
            (PathStatus::Unknown, _) => {}
            (PathStatus::Present | PathStatus::Gone(_), _) => {
                let is_tie = is_telling(mention);
                self.ties += usize::from(is_tie);
                self.drawn_lead += isize::from(is_tie && form == Form::Drawn);
                if !matches!(form, Form::Drawn | Form::Faint) {
                    self.present += 1;
                    self.folders.extend(folder(mention).map(|folder| (folder, form == Form::Doubtful)));
                }
            }
            (_, Form::Doubtful | Form::Faint) => {}
            (_, Form::Drawn) => self.drawn_lead -= 1,
            (_, Form::Name) => self.strangers += 1,
            (PathStatus::Near(_), _) => {
                self.near += 1;
                self.ties += 1;
            }
            (PathStatus::Missing, _) => {
                self.missing += 1;
                self.ties += usize::from(is_file(mention));
            }
            (PathStatus::Foreign, _) => {
                self.foreign += 1;
                self.strangers += 1;
            }
        }
    }

    pub(super) fn convicts(&self, mention: &Mention, status: &PathStatus) -> bool {
        match status {
            PathStatus::Present | PathStatus::Unknown => false,
            PathStatus::Gone(_) => true,
            PathStatus::Missing | PathStatus::Foreign if mention.form != Form::Link && is_generic(mention) => false,
            _ => {
                self.convicts_anywhere(mention, status) || (self.is_own_guide && self.convicts_at_home(mention, status))
            }
        }
    }

    /// Whether a convicted path still counts, though a long history shows that the project never had it.
    pub(super) fn needs_no_past(&self, mention: &Mention, status: &PathStatus) -> bool {
        let is_tied = *status != PathStatus::Foreign;
        match mention.form {
            Form::Link => is_tied || self.is_own_guide || mention.path.ends_with(".md"),
            Form::Path | Form::Drawn => is_tied && (is_file(mention) || self.is_own_guide),
            // The name of a guide or of a tool's file says by itself that it belongs here.
            Form::Name => self.is_own_guide && is_file(mention),
            Form::Doubtful | Form::Faint => false,
        }
    }

    /// Whether a convicted path is so surely the project's that it may fail a build.
    pub(super) fn is_strong(&self, mention: &Mention, status: &PathStatus) -> bool {
        let names_a_file = mention.form == Form::Path && is_file(mention);
        match status {
            _ if mention.form == Form::Link => true,
            // A skill's `go.sum` is anybody's, though this project once had one, and it may fill a folder at run time.
            PathStatus::Gone(_) => self.is_own_guide || (names_a_file && is_telling(mention)),
            PathStatus::Near(real) if self.is_own_guide => resembles(&mention.path, real),
            PathStatus::Missing if self.is_own_guide => names_a_file && is_telling(mention),
            PathStatus::Near(real) if names_a_file && stem(real) == stem(&mention.path) => true,
            PathStatus::Near(_) | PathStatus::Missing => {
                let is_among_its_own = self.present >= self.near + self.missing + self.foreign;
                names_a_file && is_telling(mention) && self.has_neighbour(mention) && is_among_its_own
            }
            _ => false,
        }
    }

    fn has_neighbour(&self, mention: &Mention) -> bool {
        self.is_beside(mention, true) || self.is_beside(mention, false)
    }

    fn is_beside(&self, mention: &Mention, doubtful: bool) -> bool {
        folder(mention).is_some_and(|folder| self.folders.contains(&(folder, doubtful)))
    }

    fn convicts_anywhere(&self, mention: &Mention, status: &PathStatus) -> bool {
        let own = self.present + self.near;
        let has_neighbour = self.has_neighbour(mention);
        match (status, mention.form) {
            (_, Form::Drawn | Form::Faint) => false,
            // `crates/net` beside `crates/core`.
            (PathStatus::Missing | PathStatus::Near(_), Form::Doubtful) if self.is_beside(mention, true) => true,
            (PathStatus::Near(_), Form::Name | Form::Doubtful) => self.present > self.foreign + self.missing,
            (_, Form::Name | Form::Doubtful) => false,
            (PathStatus::Near(_), _) => has_neighbour || own > self.foreign,
            (PathStatus::Missing, _) => has_neighbour || self.foreign == 0 || own > self.foreign + self.missing,
            (_, Form::Link) => own >= self.foreign,
            (_, Form::Path) => own >= self.foreign * OVERWHELMING,
        }
    }

    fn convicts_at_home(&self, mention: &Mention, status: &PathStatus) -> bool {
        let is_vouched_for = self.ties > 0 && self.ties * VOUCHED_FOR >= self.strangers;
        match mention.form {
            Form::Link => true,
            Form::Path => is_vouched_for || (*status != PathStatus::Foreign && is_file(mention)),
            Form::Name => is_vouched_for,
            Form::Drawn => self.drawn_lead > 0,
            Form::Doubtful => is_vouched_for && matches!(status, PathStatus::Near(_)),
            Form::Faint => false,
        }
    }
}

fn folder<'m>(mention: &'m Mention) -> Option<&'m str> {
    Some(mention.path.trim_end_matches('/').rsplit_once('/')?.0)
}

/// The path without its extension.
fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// The same file in another folder, or another name in the same one. A folder or a bare name has too many likenesses.
fn resembles(path: &str, real: &str) -> bool {
    let ((folder, name), (real_folder, real_name)) = (split(path), split(real));
    let is_file = name.contains('.');
    stem(path) == stem(real) || (is_file && !folder.is_empty() && (name == real_name || folder == real_folder))
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// `tests/test_file.py` stands for any test, and `stores/feature/store.ts` or `new-agent.ts` for the next of its kind.
fn is_generic(mention: &Mention) -> bool {
    let is_any_name = |stem: &str| {
        let bare = stem.trim_start_matches("test_").trim_end_matches("_test").trim_end_matches(".test");
        signs::is(PathSign::AnyName, bare) || stem.starts_with("new-") || stem.starts_with("new_")
    };
    mention.plain().rsplit('/').take(2).map(stem).any(is_any_name)
}

fn is_telling(mention: &Mention) -> bool {
    !signs::names(PathSign::Everywhere, mention.plain())
}

fn is_file(mention: &Mention) -> bool {
    !mention.path.ends_with('/')
}
