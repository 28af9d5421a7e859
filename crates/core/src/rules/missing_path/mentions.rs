//! Finds what may be paths of the project, by their spelling alone.

use std::borrow::Cow;

use super::signs::{self, PathSign};
use super::{commands, drawings};
use crate::analysis::Document;
use crate::text::{Protection, Span, is_capitalized, is_shouted};

const LONGEST_PATH: usize = 256;
const LONGEST_EXTENSION: usize = 6;

/// From the surest to the least sure.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Form {
    /// The target of a Markdown link, or an `@path` import.
    Link,
    /// It has a folder, and an extension or a closing slash; or it has a line number.
    Path,
    /// `e2e/`, `Makefile`, `ARCHITECTURE.md`, or a bare name that a command reads.
    Name,
    /// An entry of a `├──` tree.
    Drawn,
    /// `config.json` or `tools/list`, which may as well be a method, a package or anybody's file.
    Doubtful,
    /// The same in plain prose, any other argument of a command, or what is likely a variable or a pair of names.
    Faint,
}

pub(super) struct Mention<'t> {
    /// As a [`PathFinder`](crate::PathFinder) takes it.
    pub(super) path: Cow<'t, str>,
    /// The path as it is written, without its lines.
    pub(super) span: Span,
    pub(super) form: Form,
    /// The highest line that it names, and the byte after that number.
    pub(super) last_line: Option<(usize, usize)>,
    pub(super) sentence: usize,
    pub(super) token: usize,
}

pub(super) fn find<'t>(document: &'t Document<'_>) -> Vec<Mention<'t>> {
    let mut mentions = Vec::new();
    for sentence in document.sentences() {
        for token in 0..sentence.len() {
            let Some(protection) = sentence.protection(token) else { continue };
            let source = sentence.text(token);
            let start = sentence.span_of(token..token + 1).start;
            let mut add = |written: &'t str, origin, folder: &str| {
                // Every candidate is a slice of the token.
                let start = start + (written.as_ptr().addr() - source.as_ptr().addr());
                let place = (sentence.index, token);
                let mention = parse(written, start, origin, place);
                mentions.extend(mention.map(|mention| mention.under(folder)));
            };
            if matches!(protection, Protection::Fence | Protection::Code | Protection::Data)
                && !source.is_ascii()
                && source.contains("── ")
            {
                drawings::entries(source).into_iter().for_each(|(folder, name)| add(name, Origin::Drawing, &folder));
                continue;
            }
            for_each_candidate(source, protection, |written, origin| add(written, origin, ""));
        }
    }
    mentions
}

impl Mention<'_> {
    /// The path without `./` or a closing slash.
    pub(super) fn plain(&self) -> &str {
        plain(&self.path)
    }

    fn under(self, folder: &str) -> Self {
        if folder.is_empty() { self } else { Self { path: format!("{folder}/{}", self.path).into(), ..self } }
    }
}

pub(super) fn plain(path: &str) -> &str {
    path.trim_start_matches("./").trim_end_matches('/')
}

fn for_each_candidate<'s>(source: &'s str, protection: Protection, mut add: impl FnMut(&'s str, Origin)) {
    let lines = match protection {
        Protection::Url => {
            let Some(target) = link_target(source) else { return };
            // Cursor's links start at the root.
            let (path, origin) =
                target.strip_prefix("mdc:").map_or((target, Origin::Link), |path| (path, Origin::Code));
            return add(path, origin);
        }
        Protection::Path | Protection::Identifier => {
            let (path, origin) =
                source.strip_prefix('@').map_or((source, Origin::Prose), |path| (path, Origin::Import));
            return add(path, origin);
        }
        Protection::Quotation => return add(source.trim_matches(['"', '\'', '“', '”']), Origin::Prose),
        Protection::Code => match source.trim_matches('`').trim() {
            word if !word.contains(char::is_whitespace) => return add(word, Origin::Code),
            lines => lines,
        },
        Protection::Fence if commands::is_shell(source) => source,
        _ => return,
    };
    commands::arguments(lines)
        .for_each(|(word, is_read)| add(word, if is_read { Origin::Operand } else { Origin::Argument }));
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Link,
    Import,
    Code,
    Prose,
    Drawing,
    /// What a command runs or reads.
    Operand,
    Argument,
}

fn link_target(source: &str) -> Option<&str> {
    let (_, target) = source.strip_suffix(')')?.rsplit_once("](")?;
    target.split_whitespace().next().map(|target| target.trim_matches(['<', '>']))
}

fn parse(text: &str, start: usize, origin: Origin, (sentence, token): (usize, usize)) -> Option<Mention<'_>> {
    if !commands::may_hold_path(text) {
        return None;
    }
    let (written, tail) = text.split_at(memchr::memchr2(b':', b'#', text.as_bytes()).unwrap_or(text.len()));
    // `dockerfile` names a language, and `Dockerfile` a file.
    let is_language = written != "justfile" && written.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_tool_file = !is_language && signs::names(PathSign::ToolFile, written);
    if tail.starts_with(":/") || !(is_tool_file || is_spelt_like_a_path(written)) {
        return None;
    }
    let last_line = last_line(tail).map(|line| (line, start + text.len()));
    let name = written.rsplit('/').next().unwrap_or(written);
    let is_file = has_extension(name);
    let in_folder = plain(written).contains('/');
    let stem = plain(written).split('.').next().unwrap_or_default();
    let is_guide = name.ends_with(".md") && is_shouted(stem);
    // `SKILL_DIR/run.py` starts with a variable, and "React/Next.js" is a choice of two.
    let starts_with_variable = in_folder && written.split('/').next().is_some_and(is_shouted);
    let joins_names = in_folder && name.ends_with(".js") && plain(written).split('/').all(is_capitalized);
    let is_telling =
        !in_folder && !signs::is(PathSign::Generic, stem) && !signs::names(PathSign::Everywhere, plain(written));
    let form = match origin {
        // `@patch.dict` is a decorator.
        Origin::Import if is_file && !in_folder && !holds_notes(name) => Form::Doubtful,
        // Without an extension, a link may be a site's route and an import a package or a person.
        Origin::Link | Origin::Import if is_file => Form::Link,
        Origin::Link | Origin::Import => return None,
        Origin::Drawing => Form::Drawn,
        Origin::Argument => Form::Faint,
        _ if starts_with_variable || joins_names => Form::Faint,
        _ if is_file && (in_folder || last_line.is_some()) => Form::Path,
        _ if name.is_empty() && in_folder => Form::Path,
        Origin::Operand if is_telling && (is_file || is_tool_file) => Form::Name,
        Origin::Code if is_telling && (name.is_empty() || is_tool_file || is_guide) => Form::Name,
        _ if is_file && written.starts_with("./") => Form::Doubtful,
        Origin::Code if is_file || written.contains('/') => Form::Doubtful,
        _ if is_file || is_tool_file || written.contains('/') => Form::Faint,
        _ => return None,
    };
    // In prose, `./` is wherever a command runs.
    let bare = written.trim_start_matches("./");
    // Some editors take `@Button.tsx` for a file of that name in any folder.
    let is_anchored = origin == Origin::Link || (origin == Origin::Import && name.ends_with(".md"));
    let path = if is_anchored && !bare.starts_with("../") { format!("./{bare}").into() } else { bare.into() };
    Some(Mention { path, span: start..start + written.len(), form, last_line, sentence, token })
}

pub(super) fn holds_notes(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| signs::is(PathSign::Notes, extension))
}

/// Globs, variables and other placeholders have characters that paths seldom do.
fn is_spelt_like_a_path(written: &str) -> bool {
    let is_placeholder = |word: &str| word == "N" || signs::names(PathSign::Placeholder, word);
    let is_host = || written.split_once('/').is_some_and(|(first, _)| !first.starts_with('.') && has_extension(first));
    let has_gap_at = |at: usize| {
        let rest = &written.as_bytes()[at..];
        rest.starts_with(b"...") || rest.starts_with(b"//") || rest.starts_with(b"path/to")
    };
    written.len() <= LONGEST_PATH
        && written.bytes().any(|byte| matches!(byte, b'/' | b'.'))
        && written.contains(char::is_alphabetic)
        && written.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '/' | '+'))
        && !written.starts_with(['/', '-'])
        && !is_host()
        && !(0..written.len()).any(has_gap_at)
        && !words(written).any(is_placeholder)
}

/// `MyButton_test` is `My`, `Button` and `test`.
fn words(path: &str) -> impl Iterator<Item = &str> {
    path.split(|c: char| !c.is_alphanumeric()).flat_map(|run| {
        let hump =
            run.char_indices().skip(1).find(|(_, c)| c.is_uppercase()).filter(|_| run.contains(char::is_lowercase));
        <[&str; 2]>::from(run.split_at(hump.map_or(run.len(), |(at, _)| at)))
    })
}

pub(super) fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(stem, extension)| {
        // `3.x` is a branch.
        !stem.is_empty()
            && extension != "x"
            && extension.len() <= LONGEST_EXTENSION
            && extension.starts_with(|c: char| c.is_ascii_lowercase())
            && extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    })
}

/// Of `:10`, `:10:5` (with a column), `:10-20`, `#L10` or `#L10-L20`.
fn last_line(tail: &str) -> Option<usize> {
    let lines = tail.strip_prefix("#L").or_else(|| tail.strip_prefix(':'))?.split(':').next()?;
    lines
        .split(['-', '–'])
        .try_fold(0, |last, line| Some(line.trim_start_matches('L').parse::<usize>().ok()?.max(last)))
}
