//! As much of a shell's syntax as it takes to write a call, and to change one word of it.

use std::ops::Range;

use anyhow::Result;

/// PowerShell takes a quoted path for a mere string without this.
const CALL_OPERATOR: &str = "& ";
/// PowerShell ends a string at any of these, unless it is doubled.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shell {
    Posix,
    Power,
}

impl Shell {
    pub(super) fn call(self, program: &str) -> Result<String> {
        Ok(match self {
            Self::Posix => shlex::try_quote(program)?.into_owned(),
            Self::Power => {
                let double = |path: String, &quote: &char| path.replace(quote, &format!("{quote}{quote}"));
                format!("{CALL_OPERATOR}'{}'", SINGLE_QUOTES.iter().fold(program.to_owned(), double))
            }
        })
    }
}

/// The program that `call` names in either shell.
pub(super) fn called_program(call: &str) -> Option<String> {
    let call = call.trim_start();
    let word = call.strip_prefix(CALL_OPERATOR);
    match word.and_then(|word| word.strip_prefix('\'')?.strip_suffix('\'')) {
        Some(path) => {
            let halve = |path: String, &quote: &char| path.replace(&format!("{quote}{quote}"), &quote.to_string());
            Some(SINGLE_QUOTES.iter().fold(path.to_owned(), halve))
        }
        None => shlex::split(word.unwrap_or(call))?.pop(),
    }
}

/// Where each word of the first command in `line` lies, up to any operator, redirection or comment.
pub(super) fn leading_words(line: &str) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    rest = rest.strip_prefix(CALL_OPERATOR).unwrap_or(rest);
    loop {
        rest = rest.trim_start_matches([' ', '\t']);
        let (start, length) = (line.len() - rest.len(), word_length(rest));
        if length == 0 || rest.starts_with('#') {
            return words;
        }
        words.push(start..start + length);
        rest = &rest[length..];
    }
}

fn word_length(text: &str) -> usize {
    let mut open_quote = None;
    let mut characters = text.char_indices();
    while let Some((index, c)) = characters.next() {
        match (open_quote, c) {
            (None | Some('"'), '\\') => drop(characters.next()),
            (None, '\'' | '"') => open_quote = Some(c),
            (None, ' ' | '\t' | '\n' | '|' | '&' | ';' | '<' | '>' | '(' | ')' | '`') => return index,
            (Some(quote), _) if quote == c => open_quote = None,
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_its_own_quoting_which_reads_back() {
        for (shell, program, call) in [
            (Shell::Posix, "/my bin/hone", "'/my bin/hone'"),
            (Shell::Power, r"C:\Program Files\hone.exe", r"& 'C:\Program Files\hone.exe'"),
            (Shell::Power, r"C:\it's $5 ‘a’\hone.exe", r"& 'C:\it''s $5 ‘‘a’’\hone.exe'"),
        ] {
            assert_eq!(shell.call(program).unwrap(), call);
            let line = format!("{call} hook");
            assert_eq!(called_program(&line[..leading_words(&line)[0].end]).unwrap(), program);
        }
    }
}
