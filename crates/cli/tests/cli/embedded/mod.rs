//! Prompts that are strings in code and data.

mod commands;
mod evidence;
mod fixes;
mod history;
mod places;
mod search;

use serde_json::Value;

use crate::sandbox::Sandbox;

const CLASH: &str = "Always use tabs. Never use tabs.";

fn with_file(name: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file(name, text);
    sandbox
}

/// What `hone list` calls the prompts, as `FILE::NAME`.
fn listed(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let files = &sandbox.run(&[&["list", "--json"], args].concat()).json()["files"];
    let label =
        |file: &Value| format!("{}::{}", file["path"].as_str().unwrap(), file["name"].as_str().unwrap_or_default());
    files.as_array().unwrap().iter().map(label).collect()
}
