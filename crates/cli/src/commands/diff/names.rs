//! The commands, paths, flags and identifiers that a file no longer has.

use std::collections::{BTreeSet, HashMap, HashSet};

use prompthone_project::code_names::is_identifier;

/// Each costs a search of the other version.
const MOST_SOUGHT: usize = 200;
const LONGEST: usize = 100;
const COMMAND_WORDS: usize = 3;
/// The commands and flags on their lines are not the project's.
const OTHER_PROGRAMS: &[&str] = &["bun", "cargo", "docker", "gh", "git", "npm", "pip", "pnpm", "pytest", "uv", "yarn"];
const SHELLS: &[&str] = &["bash", "sh", "shell", "zsh"];

pub(super) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "-_./:@~$#%+\\".contains(c)
}

/// Each word that is written as code is, with its offset.
fn all(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split_inclusive(|c: char| !is_in_name(c));
    let placed = words.scan(0, |end, word| Some((std::mem::replace(end, *end + word.len()), word)));
    placed.filter_map(|(start, word)| {
        let is_code = text[..start].ends_with('`') && word.ends_with('`');
        let name = word.trim_end_matches(|c: char| !c.is_alphanumeric() && !"/_".contains(c));
        // Stars stand for a secret or a wildcard, so the word beside them is only a part.
        let is_part =
            word.ends_with(['*', '{', '<']) || word.starts_with("...") || text[..start].ends_with(['*', '}', '>', '<']);
        let is_fit = (3..=LONGEST).contains(&name.len()) && name.contains(char::is_alphabetic) && !is_part;
        (is_fit && (is_code || looks_like_code(name))).then_some((start, name))
    })
}

/// Names that the code may have. Each family is judged by itself, since a prompt may have another program's flags.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    /// `load_user`, `parseConfig` or `ChatModel`, also as a step of `a.b`.
    InProse,
    /// The same in a block of code.
    InBlocks,
    Flags,
    /// The `add` of `tool add`.
    Commands,
}

impl Family {
    pub(super) const ALL: [Self; 4] = [Self::InProse, Self::Flags, Self::InBlocks, Self::Commands];

    pub(super) fn names(self, text: &str) -> BTreeSet<&str> {
        let is_file = |name: &str| name.contains('/') || name.rsplit_once('.').is_some_and(|(_, end)| end.len() <= 4);
        match self {
            Self::InProse => {
                // A slot's name is the prompt's own, and a key of the front matter an agent's.
                let own = |part| all(part).filter(move |&(at, name)| !is_file(name) && !is_slot_or_key(part, at, name));
                // The last step of a longer chain is mostly another library's.
                let names =
                    text.split("```").step_by(2).flat_map(own).filter(|(_, name)| name.matches('.').count() < 2);
                names.flat_map(|(_, name)| name.split(['.', ':'])).filter(|name| is_identifier(name, false)).collect()
            }
            Self::InBlocks => {
                text.split("```").skip(1).step_by(2).flat_map(words).filter(|name| is_identifier(name, false)).collect()
            }
            Self::Commands => {
                let own =
                    commands(text).filter_map(|it| it.split_once(' ')).filter(|(it, _)| !OTHER_PROGRAMS.contains(it));
                own.flat_map(|(_, rest)| rest.split(' ')).collect()
            }
            Self::Flags => {
                let is_foreign = |line: &&str| words(line).any(|word| OTHER_PROGRAMS.contains(&word));
                let lines = text.split_inclusive('\n').collect::<Vec<_>>();
                let commands = lines.split_inclusive(|line| !line.trim_end().ends_with('\\'));
                let own = commands.filter(|lines| !lines.iter().any(is_foreign)).flatten();
                // Every program has these two.
                own.flat_map(|line| words(line))
                    .filter(|it| is_flag(it) && !matches!(*it, "--help" | "--version"))
                    .collect()
            }
        }
    }
}

fn is_slot_or_key(text: &str, at: usize, name: &str) -> bool {
    let (before, after) = (&text[..at], &text[at + name.len()..]);
    let is_in_front_matter = || before.starts_with("---") && !before[1..].contains("\n---");
    before.ends_with('{') || (before.ends_with('\n') && after.starts_with(':') && is_in_front_matter())
}

/// The identifiers, flags, commands and words in backticks of some passage.
pub(super) fn cited(passage: &str) -> impl Iterator<Item = &str> {
    const SHORTEST_WORD: usize = 4;
    let spans = passage.split('`').skip(1).step_by(2).map(|code| code.trim_end_matches("()"));
    let plain = spans.filter(|code| code.len() >= SHORTEST_WORD && code.chars().all(char::is_alphabetic));
    let families =
        [Family::InProse, Family::Flags, Family::Commands].into_iter().flat_map(|family| family.names(passage));
    families.chain(plain)
}

/// An identifier or a flag.
pub(super) fn is_code_name(word: &str) -> bool {
    is_flag(word) || is_identifier(word, false)
}

fn is_flag(word: &str) -> bool {
    word.strip_prefix("--").is_some_and(|name| name.len() > 2 && name.starts_with(|c: char| c.is_ascii_lowercase()))
}

/// A flag keeps its dashes.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
    runs.flat_map(|run| run.split(move |c| c == '-' && !is_flag(run)))
}

/// The words of a text, where a version or a negative number is one.
pub(super) fn values(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c))
}

pub(super) fn looks_like_code(name: &str) -> bool {
    let has_hump = name.starts_with(char::is_lowercase)
        && name.contains(char::is_uppercase)
        && name.chars().all(char::is_alphanumeric);
    let has_dot =
        name.split_once('.').is_some_and(|(stem, rest)| stem.len() > 2 && rest.starts_with(char::is_lowercase));
    // As the id of a model is.
    let has_version = name.starts_with(char::is_lowercase) && name.contains('-') && name.contains(char::is_numeric);
    has_hump
        || has_dot
        || has_version
        || name.trim_matches('_').contains('_')
        || name.starts_with("--")
        || (name.starts_with(['/', '.', '~', '@']) && name[1..].contains('/'))
}

/// The leading words of each line of a shell block and of each span of code, such as `npm run build`.
fn commands(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.lines().scan(None, |fence: &mut Option<bool>, line| {
        let line = line.trim();
        if let Some(language) = line.strip_prefix("```") {
            *fence = fence.is_none().then(|| SHELLS.contains(&language));
            return Some(Vec::new());
        }
        Some(match fence {
            Some(is_shell) => Vec::from_iter(is_shell.then_some(line)),
            None => line.split('`').skip(1).step_by(2).collect(),
        })
    });
    pieces.flatten().filter_map(|code| {
        let is_plain = |word: &&str| {
            word.starts_with(|c: char| c.is_ascii_lowercase())
                && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b':'))
        };
        let lengths: Vec<usize> = code.split(' ').take(COMMAND_WORDS).take_while(is_plain).map(str::len).collect();
        (lengths.len() > 1).then(|| &code[..lengths.iter().sum::<usize>() + lengths.len() - 1])
    })
}

/// The commands of a text, and the names in its changed passages, that `other` has nowhere.
pub(super) fn missing<'t>(text: &'t str, passages: impl Iterator<Item = &'t str>, other: &str) -> Vec<&'t str> {
    let mut seen: HashSet<&str> = commands(other).collect();
    let names = commands(text)
        .chain(passages.flat_map(all).map(|(_, name)| name))
        .filter(|name| seen.insert(name.trim_start_matches("./")));
    names.take(MOST_SOUGHT).filter(|name| !other.contains(name)).collect()
}

/// The offsets of each name.
pub(super) fn places(text: &str) -> HashMap<&str, Vec<usize>> {
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    all(text).for_each(|(start, name)| places.entry(name).or_default().push(start));
    places
}
