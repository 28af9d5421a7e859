//! Where a repository's code has the names that a prompt uses.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use aho_corasick::AhoCorasick;
use prompthone_core::internal::hide_secrets;

use crate::agents::repository::Repository;
use crate::files::code::is_code_or_data;
use crate::files::read;
use crate::paths::nearest::is_sample;
use crate::paths::tree::split;
use crate::text::head;

/// A larger file is generated or data.
pub(crate) const LARGEST_SOURCE: u64 = 1 << 20;
const MOST_PLACES: usize = 6;
const LONGEST_LINE: usize = 1000;
const QUOTED_CHARACTERS: usize = 130;
const SHORTEST_NAME: usize = 6;
const DEFINERS: &[&str] = &[
    "class",
    "const",
    "def",
    "enum",
    "fn",
    "func",
    "function",
    "interface",
    "let",
    "message",
    "struct",
    "trait",
    "type",
    "var",
];
/// How the names end of the functions that declare a command or a flag.
const REGISTRARS: &[&str] = &["add_argument", "add_parser", "command", "option"];
const MODIFIERS: &[&str] = &["async", "private", "protected", "public", "static", "void"];

/// From the place that tells least of a name to the one that tells most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// In a test, an example, a comment, an import or the docs.
    Aside,
    Used,
    /// Before the `=` of an indented line, as a local variable is.
    Assigned,
    /// Before the `:` or `=` that opens a line, as a field or a setting is.
    Set,
    Defined,
    /// Named to a parser of arguments, as a command or a flag is.
    Registered,
}

#[derive(Clone)]
pub struct Place {
    /// From the root of the repository.
    pub path: String,
    pub line: usize,
    pub standing: Standing,
    /// The start of that line, with any secret hidden.
    pub code: String,
}

impl Place {
    pub fn is_definition(&self) -> bool {
        self.standing >= Standing::Defined
    }
}

/// The lowest comes first: by standing, outside tests, by how many other names its file has, and then by path.
type Rank<'p> = Reverse<(Standing, bool, usize, Reverse<&'p str>)>;

/// The most telling places of each name that the repository at `root` has as a whole word, one for a file.
/// `is_prompt` tells the bytes of a file that belong to a prompt, and so are no code. `homes` are the prompts' folders: a
/// guide among the tests speaks of them. `None` if there are too many files.
pub fn places<'n>(
    root: &Path,
    names: &[&'n str],
    homes: &[&Path],
    is_prompt: impl Fn(&Path, usize) -> bool,
) -> Option<HashMap<&'n str, Vec<Place>>> {
    let repository = Repository::new(root.to_owned(), false);
    let (searcher, tree) = (AhoCorasick::new(names).ok()?, repository.tree()?);
    let is_among_tests = |home: &&&Path| home.strip_prefix(root).ok().and_then(Path::to_str).is_some_and(is_test);
    let test_homes: Vec<&&Path> = homes.iter().filter(is_among_tests).collect();
    let mut best: HashMap<&str, Vec<(Rank<'_>, Place)>> = HashMap::new();
    for path in tree.paths() {
        let file = repository.root.join(path);
        let is_aside = is_sample(path) || is_test(path) || path.starts_with("docs/");
        let is_at_home = test_homes.iter().any(|home| file.starts_with(home));
        let counts = |standing: &Standing| !is_aside || (is_at_home && *standing >= Standing::Defined);
        let content = source(&file);
        let mut own: HashMap<&str, (Standing, Reverse<usize>)> = HashMap::new();
        for hit in searcher.find_overlapping_iter(&content) {
            let (before, after) = (&content[..hit.start()], &content[hit.end()..]);
            let is_part = before.last().is_some_and(is_in_name)
                || after.first().is_some_and(|byte| is_in_name(byte) || *byte == b'-');
            if !is_part && !is_prompt(&file, hit.start()) {
                let found =
                    (Some(standing(before, after)).filter(counts).unwrap_or(Standing::Aside), Reverse(hit.start()));
                own.entry(names[hit.pattern().as_usize()]).and_modify(|it| *it = found.max(*it)).or_insert(found);
            }
        }
        // Of two namesakes, the prompt means the one among more of its other names.
        let company = own.len();
        for (name, (standing, Reverse(start))) in own {
            let (known, rank) = (best.entry(name).or_default(), Reverse((standing, !is_aside, company, Reverse(path))));
            let at = known.partition_point(|(other, _)| *other < rank);
            if at < MOST_PLACES {
                let line = 1 + memchr::memchr_iter(b'\n', &content[..start]).count();
                known.insert(at, (rank, Place { path: path.to_owned(), line, standing, code: quote(&content, start) }));
                known.truncate(MOST_PLACES);
            }
        }
    }
    Some(best.into_iter().map(|(name, ranked)| (name, ranked.into_iter().map(|(_, it)| it).collect())).collect())
}

pub(crate) fn quote(content: &[u8], at: usize) -> String {
    let start = memchr::memrchr(b'\n', &content[..at]).map_or(0, |end| end + 1);
    let end = memchr::memchr(b'\n', &content[at..]).map_or(content.len(), |end| at + end);
    let line = String::from_utf8_lossy(&content[start..end.min(start + LONGEST_LINE)]);
    head(hide_secrets(line.trim()).trim_end_matches([',', '{', ' ']), QUOTED_CHARACTERS)
}

/// Whether the bytes are a path, or whole steps of one, between quotes and outside a comment.
pub(crate) fn is_in_string(content: &[u8], span: Range<usize>) -> bool {
    let (before, after) = (&content[..span.start], &content[span.end..]);
    let is_edge = |byte: Option<&u8>| byte.is_some_and(|byte| b"\"'/".contains(byte));
    is_edge(before.last()) && is_edge(after.first()) && standing(before, after) > Standing::Aside
}

/// Whether a line of code defines or sets the name.
pub(crate) fn defines(line: &str, name: &str) -> bool {
    let sides = line.match_indices(name).map(|(at, _)| (&line.as_bytes()[..at], &line.as_bytes()[at + name.len()..]));
    let mut whole = sides
        .filter(|(before, after)| !before.last().is_some_and(is_in_name) && !after.first().is_some_and(is_in_name));
    whole.any(|(before, after)| standing(before, after) >= Standing::Assigned)
}

pub(crate) fn standing(before: &[u8], after: &[u8]) -> Standing {
    const LONGEST_LEAD: usize = 200;
    let lead = before[before.len().saturating_sub(LONGEST_LEAD)..].rsplit(|&byte| byte == b'\n').next();
    let mut words = lead.unwrap_or_default().rsplit(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let opens_comment = |word: &[u8]| word == b"#" || word.starts_with(b"//") || word.starts_with(b"/*");
    if words.clone().any(opens_comment) || matches!(words.clone().next_back(), Some(b"*" | b"import" | b"from")) {
        return Standing::Aside;
    }
    let is_indented = lead.and_then(<[u8]>::first).is_some_and(u8::is_ascii_whitespace);
    match words.next() {
        _ if after.starts_with(b"\"") || after.starts_with(b"'") => {
            if registers(lead.unwrap_or_default()) {
                Standing::Registered
            } else {
                Standing::Used
            }
        }
        Some(b"const" | b"let" | b"var") if is_indented => Standing::Assigned,
        Some(word) if DEFINERS.iter().any(|definer| definer.as_bytes() == word) => Standing::Defined,
        // A method opens its line, or follows a modifier or Go's receiver, and opens a block.
        word if after.starts_with(b"(") && word.is_none_or(is_before_method) && opens_block(after) => Standing::Defined,
        None if after.starts_with(b" =") && is_indented => Standing::Assigned,
        None if [&b":"[..], b"?:", b" ="].iter().any(|sign| after.starts_with(sign)) => Standing::Set,
        _ => Standing::Used,
    }
}

/// Whether a line ends in the opening quote of a registrar's first string, or of one behind a short flag.
fn registers(lead: &[u8]) -> bool {
    let Some(bracket) = memchr::memrchr(b'(', lead) else { return false };
    let is_name = matches!(lead[bracket + 1..], [b'"' | b'\''] | [_, b'-', _, _, b',', b' ', b'"' | b'\'']);
    is_name && REGISTRARS.iter().any(|registrar| lead[..bracket].ends_with(registrar.as_bytes()))
}

fn is_before_method(word: &[u8]) -> bool {
    word.ends_with(b")") || MODIFIERS.iter().any(|modifier| modifier.as_bytes() == word)
}

fn opens_block(rest: &[u8]) -> bool {
    let line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end();
    line.ends_with(b"{") && !line.ends_with(b"({") && !line.ends_with(b"=> {") && !line.ends_with(b", {")
}

/// `parseConfig`, `load_user`, or a `render` that `is_called`, which no plain word looks like.
pub fn is_identifier(name: &str, is_called: bool) -> bool {
    (has_hump(name) || name.trim_matches('_').contains('_') || is_called)
        && name.len() >= SHORTEST_NAME
        && name.as_bytes().iter().all(is_in_name)
}

pub(crate) fn has_hump(name: &str) -> bool {
    name.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
}

fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// Empty for a file that is no code or data that people wrote.
pub(crate) fn source(file: &Path) -> Vec<u8> {
    source_up_to(file, LARGEST_SOURCE)
}

pub(crate) fn source_up_to(file: &Path, most_bytes: u64) -> Vec<u8> {
    if is_code_or_data(file) { own_bytes(file, most_bytes) } else { Vec::new() }
}

/// Empty for a larger file, and for a symlink, which could lead out of the repository.
pub(crate) fn own_bytes(file: &Path, most_bytes: u64) -> Vec<u8> {
    let is_small = file.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() <= most_bytes);
    is_small.then(|| read::bytes_if_present(file).ok().flatten()).flatten().unwrap_or_default()
}

/// `package-lock.json` or `ci.lock.yml`, and not `block.py`.
pub(crate) fn is_lock_file(path: &str) -> bool {
    split(path).1.split(['.', '-']).skip(1).any(|word| word == "lock")
}

pub(crate) fn is_test(path: &str) -> bool {
    path.split(|c: char| !c.is_alphanumeric()).any(|word| matches!(word, "test" | "tests" | "spec"))
}
