//! `front-matter`

use std::ops::Range;

use prompthone_core::internal::{Message, of_files};
use prompthone_core::{Finding, Rule, Safety};

use super::{File, found, with_edit};
use crate::agents::front_matter::{Fault, Field, FrontMatter};
use crate::agents::profile::{FrontMatterRules, Leniency, PROFILES};
use crate::encoding::without_mark;
use crate::paths::nearest::{is_sample_for, original_of};
use crate::paths::tree::{join, split, upwards};

const USUAL_FIELDS: &[&str] =
    &["allowed-tools", "argument-hint", "license", "metadata", "model", "name", "tools", "version"];

pub(super) fn find(file: &File<'_>) -> Vec<Finding> {
    let of_agents = file.roles.iter().filter_map(|role| Some((&*role.agent.title, role.place.front_matter.as_ref()?)));
    let mut readers: Vec<(&str, &FrontMatterRules)> = of_agents.collect();
    if file.roles.is_empty() && split(file.path).1 == "SKILL.md" && is_published_skill(file) {
        readers.push((&PROFILES.skill_format.title, &PROFILES.skill_format.front_matter));
    }
    let front_matter = if readers.is_empty() { None } else { FrontMatter::of(file.text) };
    // Of two agents' findings at one place, the surer is kept.
    readers.sort_by_key(|(_, rules)| !rules.is_seen);
    let findings =
        readers.into_iter().flat_map(|(agent, rules)| Reader { file, agent, rules }.read(front_matter.as_ref()));
    // No agent loads a translation, so only YAML that does not parse spoils it.
    let is_translation = file.roles.is_empty() && original_of(split(file.path).0).is_some();
    findings.filter(|finding| !is_translation || ["invalid-yaml", "unquoted-value"].contains(&finding.code)).collect()
}

/// A sample need not be whole, and a bare `SKILL.md` outside any `skills` folder may be meant for a chat's upload box.
fn is_published_skill(file: &File<'_>) -> bool {
    let (folder, _) = split(file.path);
    let is_placed = folder.is_empty() || folder.split('/').any(|step| step.ends_with("skills"));
    let is_asset = folder.split('/').any(|step| step == "assets");
    !is_sample_for("", split(folder).0) && !is_asset && (is_placed || FrontMatter::of(file.text).is_some())
}

struct Reader<'a> {
    file: &'a File<'a>,
    agent: &'a str,
    rules: &'a FrontMatterRules,
}

impl Reader<'_> {
    fn fault(&self, span: Range<usize>, message: Message) -> Finding {
        found(Rule::FrontMatter, span, message, self.rules.is_seen)
    }

    fn doubt(&self, span: Range<usize>, message: Message) -> Finding {
        found(Rule::FrontMatter, span, message, false)
    }

    fn read(&self, front_matter: Option<&FrontMatter>) -> Vec<Finding> {
        let (text, agent) = (self.file.text, self.agent);
        let Some(front_matter) = front_matter else {
            // Notes may lie among the agents, and then they are no fault.
            let lacking =
                self.rules.required.last().map(|field| self.doubt(0..0, of_files::no_front_matter(agent, &**field)));
            return lacking.into_iter().collect();
        };
        let opening = front_matter.opening.clone();
        let mut findings = Vec::new();
        if opening.start > 0 {
            let finding = match without_mark(&text[..opening.start]).is_empty() {
                true => self.doubt(opening.clone(), of_files::mark_before_front_matter(agent)),
                false => self.fault(opening.clone(), of_files::late_front_matter(agent)),
            };
            findings.push(with_edit(finding, "Remove what stands before it", Safety::Safe, 0..opening.start, ""));
        }
        match &front_matter.fault {
            _ if front_matter.end.is_none() => return vec![self.fault(opening, of_files::open_front_matter(agent))],
            _ if self.rules.yaml == Leniency::Lines => {}
            Some(Fault::Broken(line, cause)) => {
                findings.push(self.fault(line.clone(), of_files::invalid_yaml(agent, &**cause)));
                return findings;
            }
            Some(Fault::Unquoted(names)) => {
                // A lenient agent's own fields, such as `argument-hint: [a] [b]`, reach no other reader.
                let is_read = |field: &&Field| self.rules.yaml == Leniency::Strict || field.name == "description";
                let fields = front_matter.fields.iter().filter(|field| names.contains(&field.name)).filter(is_read);
                findings.extend(fields.map(|field| {
                    self.run_on(field).unwrap_or_else(|| self.quoting(field, of_files::unquoted_value(&*field.name)))
                }));
            }
            None => findings.extend(self.commented(front_matter)),
        }
        findings.extend(self.presence(front_matter));
        findings.extend(front_matter.fields.iter().filter_map(|field| self.value(field, front_matter)));
        findings
    }

    fn quoting(&self, field: &Field, message: Message) -> Finding {
        let finding = self.doubt(field.value.clone(), message);
        with_edit(finding, "Quote the value", Safety::Safe, field.value.clone(), field.quoted(self.file.text))
    }

    /// In "…for releases.license: MIT" a line break was lost, and quotes would bury the second field in the first.
    fn run_on(&self, field: &Field) -> Option<Finding> {
        let (before, _) = self.file.text[field.value.clone()].rsplit_once(": ")?;
        let sentence = before.trim_end_matches(|c: char| c.is_ascii_lowercase() || c == '-');
        let name = &before[sentence.len()..];
        // A full stop may as well be that of "Node.js: fast".
        let is_field =
            (sentence.ends_with('。') && !name.is_empty()) || (sentence.ends_with('.') && USUAL_FIELDS.contains(&name));
        let start = field.value.start + sentence.len();
        let line_end = if self.file.text.contains("\r\n") { "\r\n" } else { "\n" };
        is_field.then(|| {
            let message = of_files::invalid_yaml(self.agent, format!("`{name}` is not on a line of its own"));
            with_edit(
                self.doubt(start..start + name.len(), message),
                "Start a new line",
                Safety::Unsafe,
                start..start,
                line_end,
            )
        })
    }

    /// "Use for issue #12" ends at "issue". A comment that is meant has a space after its mark.
    fn commented(&self, front_matter: &FrontMatter) -> Option<Finding> {
        let field = front_matter.field("description")?;
        let lost =
            self.file.text[field.value.clone()].strip_prefix(field.text.as_deref()?)?.trim_start().strip_prefix('#')?;
        lost.starts_with(|c: char| !c.is_whitespace())
            .then(|| self.quoting(field, of_files::commented_value(&*field.name)))
    }

    /// A page of another skill, which reaches it by its path.
    fn is_inner_skill(&self) -> bool {
        upwards(split(self.file.path).0)
            .skip(1)
            .any(|folder| !folder.is_empty() && self.file.repository.has(&join(folder, "SKILL.md")))
    }

    /// In a deeper layout, the repository's own tools say what a skill is called.
    fn is_installed_by_folder(&self) -> bool {
        let (outer, folder) = split(split(self.file.path).0);
        let is_plain = !self.file.roles.is_empty() || outer.is_empty() || outer.ends_with("skills");
        is_plain && !["", "skill"].contains(&folder)
    }

    fn presence(&self, front_matter: &FrontMatter) -> Option<Finding> {
        let missing = self.rules.required.iter().find(|name| front_matter.filled(name).is_none())?;
        let span = front_matter.field(missing).map_or(front_matter.opening.clone(), |empty| empty.key.clone());
        Some(self.fault(span, of_files::missing_field(self.agent, &**missing)))
    }

    fn value(&self, field: &Field, front_matter: &FrontMatter) -> Option<Finding> {
        let (rules, agent, name, key) = (self.rules, self.agent, &*field.name, field.key.clone());
        if let Some(own) = rules.renamed.get(name).filter(|own| front_matter.field(own).is_none()) {
            front_matter.filled(name)?;
            let finding = self.doubt(key.clone(), of_files::other_agents_field(agent, name, &**own));
            return Some(with_edit(finding, "Rename the field", Safety::Unsafe, key, own));
        }
        let Some(text) = field.text.as_deref().map(str::trim) else {
            let needs_text = name == "description" && rules.yaml != Leniency::Lines;
            return needs_text.then(|| self.fault(key, of_files::field_is_no_text(agent, name)));
        };
        let length = text.chars().count();
        let folder = split(split(self.file.path).0).1;
        let is_name = name == "name" && rules.names_folder && !text.is_empty() && !self.is_inner_skill();
        let is_part = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_lowercase() || c.is_numeric());
        let message = if let Some(&limit) = rules.limits.get(name).filter(|&&limit| length > limit) {
            of_files::long_field(name, length, limit, rules.limits_of.as_deref().unwrap_or(agent))
        } else if let Some(choices) =
            rules.choices.get(name).filter(|choices| !choices.iter().any(|choice| choice.eq_ignore_ascii_case(text)))
        {
            of_files::invalid_field(name, agent, choices.join(", "))
        } else if is_name && !text.split('-').all(is_part) {
            of_files::invalid_skill_name(agent)
        } else if is_name && text != folder && self.is_installed_by_folder() {
            of_files::name_unlike_folder(agent, folder)
        } else {
            return None;
        };
        Some(self.doubt(key, message))
    }
}
