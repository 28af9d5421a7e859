//! Whether the configuration files can be read, and what they leave of the hook.

use std::path::PathBuf;

use anyhow::Result;
use prompthone_hook::event::flags::Kind;
use prompthone_hook::event::switch;
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::settings::Resolver;

use super::section::{Health, Section};

pub(super) fn examine(config: &ConfigFiles) -> Section {
    let mut section = Section::new("Configuration");
    section.add_result("user", file(config.user_file(), config.user_layer()));
    section.add_result("project", file(config.project_file(), config.project_layer()));
    if let Ok(settings) = Resolver::new(config, Layer::default()).and_then(|resolver| resolver.settings_for(None)) {
        for rule in Kind::ALL.map(Kind::rule).into_iter().filter(|&rule| !settings.rules.contains(rule)) {
            section.add("hook", Health::Warning, format_args!("`{rule}` is switched off here"));
        }
    }
    if let Some(file) = switch::disabling_file() {
        section.add("hook", Health::Warning, format_args!("switched off here by {}", file.display()));
    }
    section
}

fn file(path: Option<PathBuf>, layer: Result<Layer>) -> Result<(Health, String)> {
    layer?;
    Ok(match path {
        Some(path) if path.exists() => (Health::Ok, path.display().to_string()),
        Some(path) => (Health::Absent, format!("none at {}", path.display())),
        None => (Health::Absent, "none".to_owned()),
    })
}
