use super::Definition;
use crate::analysis::{Document, Sentence};
use crate::message::say;
use crate::text::Protection;
use crate::{Edit, Finding, Language, Options, Rule, Safety, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "large-code-block",
    alias: Some("fileRefCompression"),
    severity: Severity::Advice,
    summary: "A fenced block of over 1,200 characters that a file reference could replace",
    explanation: "\
An agent that can read your files needs a reference, not some 300 tokens of pasted code that will go stale. The rule \
looks for the block in the working tree, honouring .gitignore, except with `--jsonl`. If it is there, the fix names the true path and lines; \
it is unsafe, because a chat model cannot open files.

Otherwise the path is a guess from the text before the block, its declarations and its imports, and the fix is only displayed. \
In an instruction file such a block is mostly a template, so `check` reports it only with `--strict`.",
    example: ("Find the bug:\n\n```ts\n(49 lines of src/auth/middleware.ts)\n```", "Find the bug:\n\nsee `src/auth/middleware.ts:42-90`"),
    find,
};

const MOST_CHARACTERS: usize = 1200;

/// Fence labels that differ from their file extension.
const EXTENSIONS: &[(&str, &str)] = &[
    ("python", "py"),
    ("typescript", "ts"),
    ("javascript", "js"),
    ("rust", "rs"),
    ("ruby", "rb"),
    ("kotlin", "kt"),
    ("csharp", "cs"),
    ("c#", "cs"),
    ("c++", "cpp"),
    ("golang", "go"),
    ("bash", "sh"),
    ("shell", "sh"),
    ("markdown", "md"),
    ("text", "txt"),
    ("powershell", "ps1"),
];

/// Line starts that give a language away.
const SIGNS: &[(&str, &str)] = &[
    ("def ", "py"),
    ("from ", "py"),
    ("use ", "rs"),
    ("fn ", "rs"),
    ("pub ", "rs"),
    ("func ", "go"),
    ("#include", "cpp"),
    ("using ", "cs"),
    ("import java", "java"),
    ("public ", "java"),
    ("interface ", "ts"),
    ("import {", "ts"),
    ("export ", "ts"),
    ("function ", "js"),
    ("const ", "js"),
    ("import ", "py"),
];

fn find(document: &Document<'_>, options: &Options<'_>) -> Vec<Finding> {
    let fences = document.sentences().filter(|sentence| sentence.protection(0) == Some(Protection::Fence));
    let findings =
        fences.filter(|fence| fence.text(0).len() > MOST_CHARACTERS).filter_map(|fence| report(fence, options));
    let is_guess = |finding: &Finding| finding.fixes.iter().all(|fix| fix.safety == Safety::Display);
    findings.map(|finding| Finding { is_quibble: is_guess(&finding), ..finding }).collect()
}

fn report(fence: Sentence<'_>, options: &Options<'_>) -> Option<Finding> {
    let (opening, rest) = fence.text(0).split_once('\n')?;
    let code =
        rest.rsplit_once('\n').filter(|(_, last)| last.trim().starts_with(['`', '~'])).map_or(rest, |(code, _)| code);
    let characters = Some(code.chars().filter(|&c| c != '\r').count()).filter(|&count| count > MOST_CHARACTERS)?;
    let mark = opening.find(['`', '~'])?;
    let span = fence.span().start + mark..fence.span().end;
    let guess =
        named_path(fence).unwrap_or_else(|| inferred_path(opening[mark..].trim_matches(['`', '~', ' ', '\r']), code));
    let finding = Finding::new(Rule::LargeCodeBlock, span.clone(), say::large_code_block(characters));
    let (reference, safety, finding) = match options.code_locator.and_then(|locator| locator.locate(code, Some(&guess)))
    {
        Some(found) => (format!("{}:{}-{}", found.path, found.first_line, found.last_line), Safety::Unsafe, finding),
        None if guess.ends_with(".txt") || guess.ends_with(".log") => {
            return Some(finding.with_hint(say::trim_the_block()));
        }
        None => {
            let hint = say::guessed_path(guess.as_str());
            (format!("{guess}:1-{}", code.lines().count()), Safety::Display, finding.with_hint(hint))
        }
    };
    let see = fence.document.language.unwrap_or(Language::DEFAULT).grammar().labels().see;
    let edit = Edit::new(Rule::LargeCodeBlock, span, format!("{see} `{reference}`"));
    Some(finding.with_fix(format!("Refer to `{reference}`"), safety, vec![edit]))
}

/// A file named on the fence's first lines, or in the two sentences before it.
fn named_path(fence: Sentence<'_>) -> Option<String> {
    let is_comment =
        |line: &&str| line.trim_start().starts_with(['`', '~', '#', '/', '-']) && !line.contains("#include");
    let in_fence = fence.text(0).lines().take(2).filter(is_comment).flat_map(|line| line.split([' ', '=', ':']));
    let before = std::iter::successors(fence.previous(), |sentence| sentence.previous())
        .take(2)
        .take_while(|sentence| !sentence.block().is_protected());
    let in_text = before.flat_map(|sentence| {
        (0..sentence.len()).rev().filter(move |&at| sentence.protection(at).is_some()).map(move |at| sentence.text(at))
    });
    let names = in_fence
        .chain(in_text)
        .filter(|word| !word.contains("://"))
        .filter_map(|word| word.trim_matches(['`', '"', '\'', '\r']).split(':').next());
    names.into_iter().find(|name| is_file_name(name)).map(str::to_owned)
}

fn is_file_name(name: &str) -> bool {
    let is_extension =
        |extension: &str| (1..=4).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_lowercase());
    name.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c))
        && name.rsplit_once('.').is_some_and(|(stem, extension)| !stem.is_empty() && is_extension(extension))
}

/// The folder from a package line or a project import, the name from the first declaration.
fn inferred_path(label: &str, code: &str) -> String {
    let label = label
        .split(|c: char| !c.is_ascii_alphanumeric() && !"#+".contains(c))
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let by_label = EXTENSIONS.iter().find(|(name, _)| *name == label).map(|(_, extension)| *extension);
    let by_sign = || {
        SIGNS
            .iter()
            .find(|(sign, _)| code.lines().any(|line| line.trim_start().starts_with(sign)))
            .map(|(_, extension)| *extension)
    };
    let extension =
        by_label.or(Some(label.as_str()).filter(|label| !label.is_empty())).or_else(by_sign).unwrap_or("txt");
    let declared = declared_name(code, &["class", "struct", "interface"])
        .or_else(|| declared_name(code, &["function", "def", "fn", "func"]));
    let name = declared.unwrap_or("main");
    let name = if matches!(extension, "py" | "rs" | "go" | "rb") { snake_case(name) } else { name.to_owned() };
    format!("{}/{name}.{extension}", code.lines().find_map(imported_folder).unwrap_or_else(|| "src".to_owned()))
}

fn declared_name<'c>(code: &'c str, keywords: &[&str]) -> Option<&'c str> {
    code.lines().filter(|line| !line.trim_start().starts_with(['#', '/', '*'])).find_map(|line| {
        let mut words = line.split_whitespace().take(4).skip_while(|word| !keywords.contains(word));
        words.nth(1)?.split(|c: char| !c.is_alphanumeric() && c != '_').next().filter(|name| !name.is_empty())
    })
}

fn imported_folder(line: &str) -> Option<String> {
    let parent =
        |path: &str, separator: &str| path.rsplit_once(separator).map(|(folder, _)| folder.replace(separator, "/"));
    let folder = if let Some(package) = line.strip_prefix("package ") {
        format!("src/{}", package.trim_end().trim_end_matches(';').replace('.', "/"))
    } else if let Some(path) = line.strip_prefix("use crate::") {
        format!("src/{}", parent(path, "::")?)
    } else if let Some((_, path)) = line.split_once("@/").filter(|_| line.starts_with("import ")) {
        format!("src/{}", parent(path, "/")?)
    } else {
        let module = line
            .strip_prefix("from ")?
            .split(' ')
            .next()
            .filter(|module| module.starts_with("app.") || module.starts_with("src."))?;
        parent(module, ".")?
    };
    Some(folder).filter(|folder| folder.chars().all(|c| c.is_alphanumeric() || "_-/".contains(c)))
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if letter.is_uppercase() && follows_lower_case {
            snake.push('_');
        }
        follows_lower_case = letter.is_lowercase();
        snake.extend(letter.to_lowercase());
    }
    snake
}
