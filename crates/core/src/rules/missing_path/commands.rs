//! Reads shell commands for the files that they need and make.

use super::signs::{self, PathSign};

const SHELL_FENCES: [&str; 5] = ["bash", "sh", "shell", "console", "zsh"];

pub(super) fn is_shell(fence: &str) -> bool {
    let label = fence.lines().next().and_then(|line| line.rsplit(['`', '~']).next());
    label.is_some_and(|label| SHELL_FENCES.contains(&label.trim()))
}

/// Each word, and whether it is run or read. The others are as often made up, or about to be written.
pub(super) fn arguments(commands: &str) -> impl Iterator<Item = (&str, bool)> {
    // After a change of folder, a path starts from somewhere else.
    let lines = commands.lines().take_while(|line| !line.split_ascii_whitespace().any(|word| word == "cd"));
    lines.filter(|line| line.contains(['.', '/']) || line.contains("file")).flat_map(|line| {
        let words = line.split_whitespace().skip_while(|&word| word == "$").take_while(|word| !word.starts_with('#'));
        words.scan(None, |previous, word| {
            let takes_a_file = |before| signs::is(PathSign::Runner, before) || signs::is(PathSign::Reads, before);
            Some((word, previous.replace(word).map_or(word.contains('/'), takes_a_file)))
        })
    })
}

/// What follows `>`, `-o`, `touch` and the like.
pub(super) fn written(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split_whitespace().map(|word| word.trim_matches(['`', '"', '\'']));
    let mut words = words.skip_while(|word| !signs::is(PathSign::Writes, word));
    let copies = words.next() == Some("cp");
    words.filter(|word| !word.starts_with('-')).skip(usize::from(copies))
}
