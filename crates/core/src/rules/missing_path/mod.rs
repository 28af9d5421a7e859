mod commands;
mod context;
mod drawings;
mod evidence;
mod mentions;
mod quoted_code;
mod signs;
mod surroundings;

use std::cell::LazyCell;
use std::collections::HashMap;

pub use self::quoted_code::{QuotedCode, quoted_code};

use self::context::Context;
use self::evidence::Evidence;
use self::mentions::{Form, Mention};
use super::Definition;
use crate::analysis::Document;
use crate::message::say;
use crate::text::Protection;
use crate::{Edit, Finding, Options, PathFinder, PathStatus, Rule, Safety, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "missing-path",
    alias: None,
    severity: Severity::Error,
    summary: "A path, or a line of a file, that the project does not have",
    explanation: "\
An agent that is sent to a file that has moved wastes its time, or makes the file again. The rule checks paths in prose \
and inline code, Markdown links, `@path` imports, shell commands, `├──` trees, and lines such as `:10-20` or `#L10`. It \
suggests the nearest match: a file that was moved or renamed, or differs in case or extension.

A path may start at the prompt's folder or any above it in the repository, or be the end of a longer path. It is \
reported only on evidence that it belongs here. That git once had it is enough, though outside the guide a plain name such as `fake.py` must have stood in or above \
the prompt's folder. Otherwise its \
folder must exist or it must have a near match, and the prompt's other paths must be mostly this project's. A \
repository's own `AGENTS.md`, `CLAUDE.md` or the like needs less than a portable skill: there every broken link counts, \
and a few paths that fit the project vouch for the rest, top-level folders and files such as `Makefile` included. Where \
git's history is long, a path that it never had must be a file that starts in one of the project's folders or has a near \
match, or a link to a page. In such a guide, any link, a file's bare name and a folder inside one that exists count too.

A skill, a rule or an agent that lies in no agent's folder is meant for other projects, and so are a skill's \
references. There only links count, and paths within the skill or to a file that the repository has elsewhere.

Only strong evidence makes an error, and the rest is a warning. A broken link or a line past the end is always strong. \
In the repository's own guide, so is a path that git once had, and a file whose folder exists or that lies in another. \
Any other prompt may be about another project, so there the path must name a file and its folder: git had it, or it differs only \
in its extension, or it stands among paths of that folder which do exist.

Examples, placeholders, variables (`SKILL_DIR/run.py`), suffixes (`.prompt.md`), globs, URLs, ignored and generated \
paths, bans, plans, other repositories' paths, paths that may not exist (\"if present\") and files that the prompt \
asks to create are left alone, and so are one-off prompts under `plans` or `archive`, and a folder or data file that \
the project's code has in a string. Only `hone check` runs the rule, and not with `--jsonl`.

In the repository's own guide it also warns of a code name in backticks, such as `parseConfig`, that the code \
defined when the line was written and has no longer.",
    example: ("Sessions are checked in `src/auth.rs`.", "Sessions are checked in `src/auth/mod.rs`."),
    find,
};

fn find(document: &Document<'_>, options: &Options<'_>) -> Vec<Finding> {
    let Some(finder) = options.path_finder else { return Vec::new() };
    // What reads like a text that is handed over is, in standing instructions, still about the project.
    let has_material = || document.sentences().any(|sentence| sentence.protection(0) == Some(Protection::Material));
    let whole = (options.instruction_file && !finder.ships_prompt() && has_material())
        .then(|| Document::parse_as_prose(&*document.text, options.language));
    let document = whole.as_ref().unwrap_or(document);
    let mentions = mentions::find(document);
    let mut statuses = HashMap::new();
    for mention in &mentions {
        statuses.entry(&*mention.path).or_insert_with(|| finder.find(&mention.path));
    }
    let status = |mention: &Mention| statuses.get(&*mention.path).unwrap_or(&PathStatus::Unknown);
    let evidence = LazyCell::new(|| Evidence::weigh(&mentions, status, finder.owns_prompt()));
    let is_suspect = |mention: &&Mention| match status(mention) {
        PathStatus::Unknown => false,
        // In `rspec a_spec.rb:42` the line only shows how to name one.
        PathStatus::Present => mention.last_line.is_some() && mention.form != Form::Faint,
        PathStatus::Foreign if mention.form != Form::Link && finder.ships_prompt() => false,
        status @ PathStatus::Gone(_) => evidence.convicts(mention, status),
        status => {
            evidence.convicts(mention, status) && (evidence.needs_no_past(mention, status) || !finder.knows_history())
        }
    };
    // Reading the words around the paths is the costly part, and few prompts come to it.
    if !mentions.iter().any(|mention| is_suspect(&mention)) {
        return Vec::new();
    }

    let context = Context::read(document, mentions.iter().filter(|mention| *status(mention) != PathStatus::Present));
    let meant = mentions.iter().filter(is_suspect).filter(|mention| !context.excuses(mention, status(mention)));
    let mut line_counts = HashMap::new();
    let report = |mention: &Mention| match status(mention) {
        PathStatus::Present => past_the_end(mention, finder, &mut line_counts),
        status => Some(Finding {
            severity: if evidence.is_strong(mention, status) { Severity::Error } else { Severity::Warning },
            ..missing(mention, status, &document.text)
        }),
    };
    meant.filter_map(report).collect()
}

fn missing(mention: &Mention, status: &PathStatus, text: &str) -> Finding {
    let written = &text[mention.span.clone()];
    let finding = Finding::new(Rule::MissingPath, mention.span.clone(), say::missing_path(written));
    let (PathStatus::Near(nearest) | PathStatus::Gone(Some(nearest))) = status else { return finding };
    let nearest = nearest.strip_prefix("./").unwrap_or(nearest);
    let lead = if written.starts_with("./") && !nearest.starts_with("../") { "./" } else { "" };
    let nearest = format!("{lead}{nearest}{}", if written.ends_with('/') { "/" } else { "" });
    let finding = finding.with_hint(say::nearest_path(nearest.as_str()));
    // A drawing has no room for a whole path.
    if mention.form == Form::Drawn {
        return finding;
    }
    let edit = Edit::new(Rule::MissingPath, mention.span.clone(), &nearest);
    finding.with_fix("Use the nearest match", Safety::Display, vec![edit])
}

fn past_the_end(
    mention: &Mention,
    finder: &dyn PathFinder,
    line_counts: &mut HashMap<String, Option<usize>>,
) -> Option<Finding> {
    let (line, end) = mention.last_line?;
    let count = line_counts.entry(mention.path.to_string()).or_insert_with(|| finder.count_lines(&mention.path));
    let last = count.filter(|&last| last < line)?;
    let path = mention.path.strip_prefix("./").unwrap_or(&mention.path);
    let message = say::missing_line(path, line, last);
    Some(Finding::new(Rule::MissingPath, mention.span.start..end, message))
}
