//! Reads shell commands for the files that they need and make.

use super::signs::{self, PathSign};

const SHELL_FENCES: [&str; 5] = ["bash", "sh", "shell", "console", "zsh"];

pub(super) fn is_shell(fence: &str) -> bool {
    let label = fence.lines().next().and_then(|line| line.rsplit(['`', '~']).next());
    label.is_some_and(|label| SHELL_FENCES.contains(&label.trim()))
}

/// Most words of a command are no path, and the only names of files without a dot end as "Makefile" does.
pub(super) fn may_hold_path(text: &str) -> bool {
    let bytes = text.as_bytes();
    bytes.iter().any(|byte| matches!(byte, b'.' | b'/')) || bytes.windows(4).any(|part| part == b"file")
}

/// Each word that may be a path, and whether it is run or read. The others are as often made up, or about to be written.
pub(super) fn arguments(commands: &str) -> impl Iterator<Item = (&str, bool)> {
    // After a change of folder, a path starts from somewhere else.
    let moves = |line: &str| line.contains("cd") && line.split_ascii_whitespace().any(|word| word == "cd");
    commands.lines().take_while(move |line| !moves(line)).filter(|line| may_hold_path(line)).flat_map(|line| {
        let words = line.split_whitespace().skip_while(|&word| word == "$").take_while(|word| !word.starts_with('#'));
        let pairs = words.scan(None, |previous, word| Some((previous.replace(word), word)));
        pairs.filter(|(_, word)| may_hold_path(word)).map(|(previous, word)| {
            let takes_a_file = |before| signs::is(PathSign::Runner, before) || signs::is(PathSign::Reads, before);
            (word, previous.map_or_else(|| word.contains('/'), takes_a_file))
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
