//! Prompts that are strings in code and data.

mod fixes;
mod places;

use crate::sandbox::Sandbox;

const CLASH: &str = "Always use tabs. Never use tabs.";

fn with_file(name: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file(name, text);
    sandbox
}
