//! `broken-import`

use std::cell::OnceCell;
use std::ops::Range;

use prompthone_core::internal::{of_files, say};
use prompthone_core::{Finding, Rule, Safety};

use super::{found, is_sample, with_edit};
use crate::agents::entry::{Entry, When};
use crate::agents::imports::{Import, PUNCTUATION, Target};
use crate::agents::loading::Loading;
use crate::agents::markdown;
use crate::agents::profile::ImportSyntax;
use crate::agents::repository::{Repository, relative, resolved};
use crate::paths::tree::{split, stem_and_extension};

/// With one of these, `@name` is a file and no package, handle or decorator.
const TEXT_EXTENSIONS: &[&str] = &["json", "markdown", "md", "mdc", "mdx", "rst", "toml", "txt", "yaml", "yml"];
/// Of a path with spaces.
const MOST_WORDS: usize = 6;

pub(super) fn find(repository: &Repository, loading: &Loading<'_>, entry: &Entry) -> Vec<Finding> {
    let Some(rules) = loading.agent.imports.filter(|_| !is_sample(&entry.base)) else { return Vec::new() };
    let agent = &*loading.agent.title;
    let code = OnceCell::new();
    let judge = |import: &Import| {
        let (span, written) = (import.span.clone(), &*import.written);
        let is_word = rules.syntax == ImportSyntax::Words;
        match &import.target {
            Target::File(path)
                if entry.hops >= rules.hops && loading.entries.iter().all(|loaded| loaded.path != *path) =>
            {
                Some(found(Rule::BrokenImport, span, of_files::deep_import(agent, written, rules.hops), true))
            }
            Target::Folder if is_word || has_own_line(&entry.text, import) => {
                Some(found(Rule::BrokenImport, span, of_files::folder_import(agent, written), is_word))
            }
            Target::Missing(path) => {
                Missing { repository, loading, entry, import, agent, is_word, code: &code }.judge(path)
            }
            _ => None,
        }
    };
    entry.imports.iter().filter_map(judge).collect()
}

fn has_own_line(text: &str, import: &Import) -> bool {
    let before = text[..import.span.start].trim_end_matches([' ', '-', '*', '\u{feff}']);
    (before.is_empty() || before.ends_with('\n'))
        && text[import.span.end..].trim_start_matches(' ').chars().next().is_none_or(|next| matches!(next, '\r' | '\n'))
}

struct Missing<'a> {
    repository: &'a Repository,
    loading: &'a Loading<'a>,
    entry: &'a Entry,
    import: &'a Import,
    agent: &'a str,
    /// The agent takes any word for an import.
    is_word: bool,
    code: &'a OnceCell<Vec<Range<usize>>>,
}

impl Missing<'_> {
    /// Whether a path from the root only points at a file. The file may load anyway, or be code that an imported page
    /// cites. In Cursor's rules, such a path is the way to cite.
    fn is_pointer(&self, meant: &str) -> bool {
        let is_cited_code = self.entry.importer.is_some() && !TEXT_EXTENSIONS.contains(&stem_and_extension(meant).1);
        let is_loaded = |entry: &Entry| entry.path == meant && entry.when == When::Always;
        is_cited_code || self.entry.path.contains(".cursor/") || self.loading.entries.iter().any(is_loaded)
    }

    fn judge(&self, path: &str) -> Option<Finding> {
        let (span, written, agent) = (self.import.span.clone(), &*self.import.written, self.agent);
        let (folder, name) = (split(&self.entry.path).0, span.start + 1..span.end);
        let report = |message| found(Rule::BrokenImport, span.clone(), message, true);
        let is_file =
            |folder: &str, written: &str| resolved(folder, written).filter(|path| self.repository.is_file(path));
        let bare = written.split('#').next().unwrap_or(written).trim_end_matches(PUNCTUATION);
        if bare != written && is_file(folder, bare).is_some() {
            let end = name.start + bare.len();
            return Some(with_edit(
                report(of_files::cut_import(agent, bare, written)),
                "Set the path apart",
                Safety::Safe,
                end..end,
                " ",
            ));
        }
        let line = &self.entry.text[name.start..];
        let breaks = line.match_indices([' ', '\r', '\n']).map(|(end, _)| end).chain([line.len()]);
        let ends = breaks.skip(1).take(MOST_WORDS).take_while(|&end| !line[..end].contains(['\r', '\n']));
        if let Some(whole) =
            ends.map(|end| line[..end].trim_end_matches(PUNCTUATION)).find(|whole| is_file(folder, whole).is_some())
        {
            let (finding, span) =
                (report(of_files::cut_import(agent, whole, written)), name.start..name.start + whole.len());
            return Some(if self.is_word {
                finding
            } else {
                with_edit(finding, "Escape the spaces", Safety::Safe, span, whole.replace(' ', "\\ "))
            });
        }
        let missing = || report(of_files::missing_import(agent, written));
        if let Some(meant) = is_file(&self.entry.base, written).or_else(|| is_file("", written)) {
            if !self.is_word && self.is_pointer(&meant) {
                return None;
            }
            let meant = relative(folder, &meant);
            let finding = missing().with_hint(say::nearest_path(&*meant));
            return Some(with_edit(finding, "Give the path from this file", Safety::Safe, name, meant));
        }
        let has_extension = TEXT_EXTENSIONS.contains(&stem_and_extension(split(bare).1).1);
        if has_extension || written.starts_with("./") || written.starts_with("../") {
            // Each user may have such a file of their own.
            let tree = self.repository.tree().filter(|tree| !tree.is_ignored(path) && !path.contains(".local."))?;
            let namesakes: Vec<&str> = tree.named(split(path).1).collect();
            let is_placeholder = written.contains(['<', '{', '*', '$']) || written.contains("path/to/");
            return (self.is_word || !is_placeholder).then(|| match namesakes[..] {
                [only] => missing().with_hint(say::nearest_path(relative(folder, only))),
                _ => missing(),
            });
        }
        let with_extension = format!("{written}.md");
        if is_file(folder, &with_extension).is_some() && (self.is_word || has_own_line(&self.entry.text, self.import)) {
            let finding = missing().with_hint(say::nearest_path(&*with_extension));
            return Some(with_edit(finding, "Add the extension", Safety::Unsafe, name, with_extension));
        }
        let finding = self.is_word.then(|| report(of_files::word_import(agent, bare)))?;
        // Backticks would spoil a block of code, and would hide an import that was meant.
        let code = self.code.get_or_init(|| markdown::code(&self.entry.text));
        let is_in_code =
            code.get(code.partition_point(|code| code.end <= span.start)).is_some_and(|code| code.start <= span.start);
        if is_in_code || has_own_line(&self.entry.text, self.import) {
            return Some(finding);
        }
        let word = span.start..name.start + bare.len();
        Some(with_edit(
            finding,
            "Put it in backticks",
            Safety::Safe,
            word.clone(),
            format!("`{}`", &self.entry.text[word]),
        ))
    }
}
