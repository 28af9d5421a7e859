//! Skills that a guide names, as in "use the `deploy` skill".

use prompthone_core::internal::{QuotedCode, of_files, say};
use prompthone_core::{Finding, Rule};

use super::{is_plain_name, nearest};
use crate::agents::front_matter::FrontMatter;
use crate::paths::tree::split;
use crate::rules::{File, found};

const NOUNS_AFTER: &[&str] = &["skill", "skill's", "becerisi", "becerisini", "becerisine"];

/// Only a warning, since each user may have skills of their own.
pub(super) fn judge(file: &File<'_>, code: &QuotedCode) -> Option<Finding> {
    let name = file.text[code.span.clone()].trim_start_matches(['/', '$']);
    let after = file.text[code.span.end..]
        .strip_prefix("` ")
        .and_then(|rest| rest.split(|c: char| !c.is_alphabetic() && c != '\'').next());
    let is_skill =
        after.is_some_and(|word| NOUNS_AFTER.contains(&word)) || file.text[..code.span.start].ends_with(" skill `");
    // A name with a colon is a plugin's.
    if !is_skill || !file.is_own_guide || !is_plain_name(name) || name.contains(':') {
        return None;
    }
    let repository = file.repository;
    let files = repository.named("SKILL.md");
    let folders: Vec<String> = files.iter().map(|path| split(split(path).0).1.to_owned()).collect();
    let is_declared = |path: &String| {
        repository.read(path).and_then(|text| Some(FrontMatter::of(&text)?.text("name")? == name)) == Some(true)
    };
    let is_there = !repository.named(&format!("skills/{name}")).is_empty()
        || !repository.named(&format!("commands/{name}.md")).is_empty()
        || [".claude", ".agents"]
            .iter()
            .any(|home| repository.root.join(home).join("skills").join(name).symlink_metadata().is_ok())
        || folders.iter().any(|folder| folder == name)
        || files.iter().any(is_declared);
    // A plugin that the project switches on may bring any skill.
    let has_plugins = repository.json(".claude/settings.json").is_some_and(|it| it.get("enabledPlugins").is_some());
    let finding = (!files.is_empty() && !is_there && !has_plugins)
        .then(|| found(Rule::MissingCommand, code.span.clone(), of_files::missing_skill(name), false))?;
    Some(match nearest(name, folders.iter()) {
        Some(other) => finding.with_hint(say::nearest_path(other)),
        None => finding,
    })
}
