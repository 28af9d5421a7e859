//! Globs as `.gitignore` reads them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::{Deserialize, Deserializer, de};

/// Checked when it is parsed, so that the error for a bad one can show its flag or line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glob(String);

impl FromStr for Glob {
    type Err = anyhow::Error;

    fn from_str(typed: &str) -> Result<Self> {
        let (negation, pattern) = typed.split_at(usize::from(typed.starts_with('!')));
        ensure!(!pattern.trim().is_empty(), "a glob cannot be empty");
        ensure!(!pattern.split('/').any(|part| part == ".."), "a glob cannot reach up with `..`");
        // Git would match nothing for a leading `.`, and take a leading `#` for a comment.
        let line = match pattern.strip_prefix("./") {
            Some("") => format!("{negation}/**"),
            None if pattern == "." => format!("{negation}/**"),
            Some(anchored) => format!("{negation}/{anchored}"),
            None if typed.starts_with('#') => format!("\\{typed}"),
            None => typed.to_owned(),
        };
        builder().add_line(None, &line).map_err(|error| anyhow!("{error}"))?;
        Ok(Self(line))
    }
}

// By a visitor, since an error raised after it would point at the whole list, and not at this glob's line.
impl<'de> Deserialize<'de> for Glob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Parser;

        impl de::Visitor<'_> for Parser {
            type Value = Glob;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a glob")
            }

            fn visit_str<E: de::Error>(self, typed: &str) -> Result<Glob, E> {
                typed.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Parser)
    }
}

/// Globs compiled together. The last one that matches decides, and one that starts with `!` says no.
#[derive(Default, Deserialize)]
#[serde(try_from = "Vec<Glob>")]
pub struct Globs(Option<Gitignore>);

impl TryFrom<Vec<Glob>> for Globs {
    type Error = ignore::Error;

    fn try_from(globs: Vec<Glob>) -> Result<Self, ignore::Error> {
        let mut builder = builder();
        for Glob(line) in &globs {
            builder.add_line(None, line)?;
        }
        Ok(Self((!globs.is_empty()).then(|| builder.build()).transpose()?))
    }
}

impl Globs {
    /// What the globs, read from `root`, say of `path` itself. `None` if none matches.
    pub fn judge(&self, root: &Path, path: &Path, is_folder: bool) -> Option<bool> {
        decision(self.0.as_ref()?, &relative(root, path), is_folder)
    }

    /// Like [`Self::judge`], but a file also takes after the nearest folder that matches.
    pub(crate) fn judge_with_folders(&self, root: &Path, file: &Path) -> Option<bool> {
        let globs = self.0.as_ref()?;
        let path = relative(root, file);
        let steps = path.ancestors().take_while(|step| step.file_name().is_some());
        steps.enumerate().find_map(|(height, step)| decision(globs, step, height > 0))
    }

    /// Whether a lone glob picks `file`. One that starts with `!` picks all that it does not match.
    pub(crate) fn picks(&self, root: &Path, file: &Path) -> bool {
        let is_negated = self.0.as_ref().is_some_and(|globs| globs.num_whitelists() > 0);
        self.judge_with_folders(root, file).unwrap_or(is_negated)
    }
}

fn builder() -> GitignoreBuilder {
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    builder
}

fn decision(globs: &Gitignore, path: &Path, is_folder: bool) -> Option<bool> {
    match globs.matched(path, is_folder) {
        Match::None => None,
        matched => Some(matched.is_ignore()),
    }
}

/// A path outside `root` starts with `..`, so only a glob that holds at any depth can match it.
fn relative(root: &Path, path: &Path) -> PathBuf {
    let shared = root.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    root.iter().skip(shared).map(|_| "..".as_ref()).chain(path.iter().skip(shared)).collect()
}
