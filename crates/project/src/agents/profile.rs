//! The rules of each agent, as `data/agents.toml` gives them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glob::{MatchOptions, Pattern};
use serde::{Deserialize, Deserializer, de};

use super::repository::{Repository, resolved};
use crate::paths::tree::{join, split, upwards};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profiles {
    #[serde(rename = "agent")]
    pub agents: Vec<Agent>,
    pub(crate) skill_format: SkillFormat,
}

/// A test makes sure that the data parses.
pub static PROFILES: LazyLock<Profiles> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/agents.toml")).unwrap_or_default());

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SkillFormat {
    pub(crate) title: String,
    pub(crate) front_matter: FrontMatterRules,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Agent {
    pub name: String,
    pub title: String,
    pub source: String,
    /// When the rules were last read or tried.
    pub date: String,
    /// The version that was run.
    pub tried: Option<String>,
    /// A folder with any of these files or folders is set up for the agent.
    marks: Vec<String>,
    /// The user's own file, from the home folder: the first that exists.
    pub(crate) home: Vec<String>,
    /// Whether HTML comments that stand as blocks are left out.
    pub(crate) strips_comments: bool,
    /// A larger file is skipped.
    pub(crate) most_file_bytes: Option<usize>,
    pub(crate) imports: Option<Imports>,
    pub(crate) budget: Option<Budget>,
    /// A setting that replaces the names of the guides.
    guide_names: Option<JsonSetting>,
    /// Files that look meant for the agent, and that none of its places takes.
    pub(crate) ignores: Vec<Ignored>,
    /// In the order of loading within one folder.
    #[serde(rename = "place")]
    pub(crate) places: Vec<Place>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Imports {
    pub(crate) syntax: ImportSyntax,
    pub(crate) hops: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ImportSyntax {
    /// In the text of parsed Markdown. Each file loads once, and one above the working folder needs approval.
    Markdown,
    /// Any `@word` outside backticks, which the file or an error message then replaces.
    Words,
}

/// The bytes that all guides may have together, and the setting that changes them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Budget {
    bytes: usize,
    pub(crate) file: String,
    pub(crate) key: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonSetting {
    file: String,
    pointer: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ignored {
    pub(crate) files: Vec<FilePattern>,
    pub(crate) at_root: bool,
    /// With this file beside it, it is something else.
    unless: Option<String>,
    pub(crate) reason: String,
}

impl Ignored {
    pub(crate) fn holds_for(&self, repository: &Repository, path: &str) -> bool {
        let other = self.unless.as_ref().and_then(|other| resolved(split(path).0, other));
        !other.is_some_and(|other| repository.has(&other))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Place {
    pub(crate) kind: Kind,
    files: Vec<FilePattern>,
    /// From a folder that has `.claude-plugin`. They load only once the plugin is installed.
    plugin_files: Vec<FilePattern>,
    /// A file whose name ends so is meant for this place, wherever it lies until it is installed.
    ending: Option<String>,
    pub(crate) from: Reach,
    /// Such files below the working folder load when the agent works there.
    pub(crate) below: bool,
    /// Of the files in one folder, the first displaces the others.
    pub(crate) takes_first: bool,
    /// Any other guide of the agent displaces these.
    pub(crate) is_fallback: bool,
    /// A field and its value.
    pub(crate) always_if: Option<(String, String)>,
    /// A field of globs.
    pub(crate) always_unless: Option<String>,
    /// Without any of these fields, a rule loads only if a message names it.
    pub(crate) needs: Vec<String>,
    /// A field that keeps a description out of the request.
    pub(crate) hidden_by: Option<String>,
    /// Whether `$1` is replaced.
    pub(crate) takes_arguments: bool,
    pub(crate) most_listed_characters: Option<usize>,
    pub(crate) most_body_characters: Option<usize>,
    pub(crate) front_matter: Option<FrontMatterRules>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// Always loads.
    #[default]
    Guide,
    /// Its front matter says when it loads.
    Rule,
    /// Its description always loads, and its body when it is used.
    Listed,
}

/// The folders in which a place is looked for.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reach {
    #[default]
    Root,
    /// Each from the root down to the working folder.
    Chain,
    /// The last of those that has such a file.
    Nearest,
    Here,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FrontMatterRules {
    pub(crate) yaml: Leniency,
    /// The real agent was seen to fail on these faults.
    pub(crate) is_seen: bool,
    pub(crate) required: Vec<String>,
    /// In characters.
    pub(crate) limits: BTreeMap<String, usize>,
    /// Whose limits they are, if not the agent's own.
    pub(crate) limits_of: Option<String>,
    pub(crate) choices: BTreeMap<String, Vec<String>>,
    /// Other agents' fields, with the agent's own name for each.
    pub(crate) renamed: BTreeMap<String, String>,
    /// Whether `name` must be the folder's.
    pub(crate) names_folder: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Leniency {
    #[default]
    Strict,
    /// Values that YAML refuses are quoted, and the whole is parsed again.
    Mended,
    /// Each line is read as a key and a value.
    Lines,
}

/// A glob from some folder.
#[derive(Clone)]
pub(crate) struct FilePattern(Pattern);

impl<'de> Deserialize<'de> for FilePattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Pattern::new(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

impl FilePattern {
    pub(crate) fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub(crate) fn matches(&self, below: &str) -> bool {
        self.0.matches_with(below, MatchOptions { require_literal_separator: true, ..MatchOptions::new() })
    }

    /// The deepest folder from which the pattern matches a path.
    pub(crate) fn base_of<'p>(&self, path: &'p str) -> Option<&'p str> {
        let fixed = self.as_str().split('*').next().filter(|fixed| path.contains(fixed))?;
        let steps = (0..=path.len()).rev().filter(|&start| start == 0 || path.as_bytes()[start - 1] == b'/');
        let mut starts = steps.filter(|&start| path[start..].starts_with(fixed));
        starts.find(|&start| self.matches(&path[start..])).map(|start| path[..start].trim_end_matches('/'))
    }
}

/// What a file is to one agent.
#[derive(Clone, Copy)]
pub(crate) struct Role<'p> {
    pub(crate) agent: &'static Agent,
    pub(crate) place: &'static Place,
    /// The folder that the file belongs to.
    pub(crate) base: &'p str,
    /// It loads only where it is installed, as a plugin's files do.
    pub(crate) is_shipped: bool,
}

impl Agent {
    /// Whether a folder, or one above it, has files for the agent.
    pub fn is_set_up(&self, repository: &Repository, folder: &str) -> bool {
        upwards(folder).any(|folder| self.marks.iter().any(|mark| repository.has(&join(folder, mark))))
    }

    /// Whether some folder of the repository has a guide that only this agent's marks name.
    pub fn has_guides(&self, repository: &Repository) -> bool {
        self.marks.iter().any(|mark| !mark.starts_with('.') && !repository.named(mark).is_empty())
    }

    pub(crate) fn patterns(&self, place: &Place, repository: &Repository) -> Vec<FilePattern> {
        let setting = self.guide_names.as_ref().filter(|_| place.kind == Kind::Guide);
        let names = setting.and_then(|JsonSetting { file, pointer }| {
            let value = repository.json(file)?.pointer(pointer)?.clone();
            serde_json::from_value(value.clone()).or_else(|_| serde_json::from_value(value).map(|name| vec![name])).ok()
        });
        let literal = |name: String| Pattern::new(&Pattern::escape(&name)).ok().map(FilePattern);
        names.map_or_else(|| place.files.clone(), |names: Vec<String>| names.into_iter().filter_map(literal).collect())
    }

    pub(crate) fn budget_in(&self, repository: &Repository) -> Option<usize> {
        let Budget { bytes, file, key } = self.budget.as_ref()?;
        let set = || repository.read(file)?.parse::<toml::Table>().ok()?.get(key)?.as_integer()?.try_into().ok();
        Some(set().unwrap_or(*bytes))
    }
}

/// The file's first place with each agent that is set up around it.
pub(crate) fn roles<'p>(repository: &Repository, path: &'p str) -> Vec<Role<'p>> {
    let role_in = |agent: &'static Agent, place: &'static Place| {
        let configured = agent.guide_names.is_some().then(|| agent.patterns(place, repository));
        let bases = configured.as_deref().unwrap_or(&place.files).iter().filter_map(|pattern| pattern.base_of(path));
        let own = bases.min_by_key(|base| base.len()).filter(|base| agent.is_set_up(repository, base));
        let mut plugins = place.plugin_files.iter().filter_map(|pattern| pattern.base_of(path));
        let by_ending = || place.ending.as_ref().filter(|ending| path.ends_with(*ending)).map(|_| "");
        let base =
            own.or_else(|| plugins.find(|base| repository.has(&join(base, ".claude-plugin")))).or_else(by_ending)?;
        Some(Role { agent, place, base, is_shipped: own.is_none() })
    };
    PROFILES.agents.iter().filter_map(|agent| agent.places.iter().find_map(|place| role_in(agent, place))).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_data_parses_and_each_agent_has_a_source_and_a_date() {
        let profiles: super::Profiles = toml::from_str(include_str!("../../data/agents.toml")).unwrap();
        let dated = profiles.agents.iter().filter(|agent| !agent.source.is_empty() && agent.date.starts_with("202"));
        let names: Vec<&str> = dated.map(|agent| &*agent.name).collect();
        assert_eq!(names, ["claude", "codex", "gemini", "copilot", "cursor", "windsurf"]);
    }
}
