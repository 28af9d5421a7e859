//! Finds what may be paths of the project, by their spelling alone.

use std::borrow::Cow;

use super::signs;
use crate::lang::Document;
use crate::text::{Protection, Span, key_of};

const LONGEST_PATH: usize = 256;
const LONGEST_EXTENSION: usize = 6;
const SHELL_FENCES: [&str; 5] = ["bash", "sh", "shell", "console", "zsh"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// The target of a Markdown link, or an `@path` import.
    Link,
    /// It has a folder, and an extension or a closing slash; or it has a line number.
    Path,
    /// `config.json` or `tools/list`, which may as well be a method, a package or anybody's file.
    Doubtful,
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
            let mut add = |written: &'t str, origin| {
                // Every candidate is a slice of the token.
                let start = start + (written.as_ptr().addr() - source.as_ptr().addr());
                mentions.extend(parse(written, start, origin, (sentence.index, token)));
            };
            match protection {
                Protection::Url => link_target(source).into_iter().for_each(|target| add(target, Origin::Link)),
                Protection::Path | Protection::Identifier => match source.strip_prefix('@') {
                    Some(import) => add(import, Origin::Import),
                    None => add(source, Origin::Prose),
                },
                Protection::Quotation => add(source.trim_matches(['"', '\'', '“', '”']), Origin::Prose),
                Protection::Code => match source.trim_matches('`').trim() {
                    word if !word.contains(char::is_whitespace) => add(word, Origin::Code),
                    commands => scripts(commands).for_each(|script| add(script, Origin::Prose)),
                },
                Protection::Fence if is_shell(source) => scripts(source).for_each(|script| add(script, Origin::Prose)),
                _ => {}
            }
        }
    }
    mentions
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Link,
    Import,
    Code,
    Prose,
}

fn link_target(source: &str) -> Option<&str> {
    let (_, target) = source.strip_suffix(')')?.rsplit_once("](")?;
    target.split_whitespace().next().map(|target| target.trim_matches(['<', '>']))
}

fn is_shell(fence: &str) -> bool {
    let label = fence.lines().next().and_then(|line| line.rsplit(['`', '~']).next());
    label.is_some_and(|label| SHELL_FENCES.contains(&label.trim()))
}

/// What each line runs. Other arguments are as often made up, or about to be written.
fn scripts(commands: &str) -> impl Iterator<Item = &str> {
    // After a change of folder, a path starts from somewhere else.
    let lines = commands.lines().take_while(|line| !line.split_whitespace().any(|word| word == "cd"));
    lines.filter_map(|line| {
        let mut words =
            line.split_whitespace().skip_while(|&word| word == "$").take_while(|word| !word.starts_with('#'));
        let first = words.next()?;
        if first.contains('/') {
            return Some(first);
        }
        let mut rest = std::iter::once(first).chain(words).skip_while(|word| !signs::is("runner", word));
        rest.find(|word| !signs::is("runner", word))
    })
}

fn parse(text: &str, start: usize, origin: Origin, (sentence, token): (usize, usize)) -> Option<Mention<'_>> {
    let (written, tail) = text.split_at(text.find([':', '#']).unwrap_or(text.len()));
    if tail.starts_with(":/") || !is_spelt_like_a_path(written) {
        return None;
    }
    let last_line = last_line(tail).map(|line| (line, start + text.len()));
    let name = written.rsplit('/').next().unwrap_or(written);
    let is_file = has_extension(name);
    let in_folder = written.trim_start_matches("./").trim_end_matches('/').contains('/');
    let form = match origin {
        // Without an extension, a link may be a site's route and an import a package or a person.
        Origin::Link | Origin::Import if is_file => Form::Link,
        Origin::Link | Origin::Import => return None,
        _ if is_file && (in_folder || last_line.is_some()) => Form::Path,
        _ if name.is_empty() && in_folder => Form::Path,
        _ if is_file && written.starts_with("./") => Form::Doubtful,
        Origin::Code if is_file || written.contains('/') => Form::Doubtful,
        _ => return None,
    };
    // In prose, `./` is wherever a command runs.
    let bare = written.trim_start_matches("./");
    let path =
        if origin == Origin::Link && !bare.starts_with("../") { format!("./{bare}").into() } else { bare.into() };
    Some(Mention { path, span: start..start + written.len(), form, last_line, sentence, token })
}

/// Globs, variables and other placeholders have characters that paths seldom do.
fn is_spelt_like_a_path(written: &str) -> bool {
    let is_placeholder = |word: &str| signs::is("placeholder", &key_of(word));
    let first = written.split('/').next().unwrap_or(written);
    let is_host = written.contains('/') && !first.starts_with('.') && has_extension(first);
    written.len() <= LONGEST_PATH
        && written.contains(['/', '.'])
        && written.contains(char::is_alphabetic)
        && written.chars().all(|c| c.is_alphanumeric() || "_-./+".contains(c))
        && !written.starts_with(['/', '-'])
        && !is_host
        && !["...", "//", "path/to"].iter().any(|gap| written.contains(gap))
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

fn has_extension(name: &str) -> bool {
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
