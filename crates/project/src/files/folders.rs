//! Where the user's own files live.

use std::path::PathBuf;

use etcetera::BaseStrategy;

pub fn config() -> Option<PathBuf> {
    ours(|usual| usual.config_dir())
}

pub fn data() -> Option<PathBuf> {
    ours(|usual| usual.data_dir())
}

pub fn cache() -> Option<PathBuf> {
    ours(|usual| usual.cache_dir())
}

pub fn home() -> Option<PathBuf> {
    etcetera::home_dir().ok()
}

/// The folder that an environment variable names.
pub fn named_by(variable: &str) -> Option<PathBuf> {
    std::path::absolute(std::env::var_os(variable)?).ok()
}

fn ours(usual: impl FnOnce(&dyn BaseStrategy) -> PathBuf) -> Option<PathBuf> {
    named_by("HONE_HOME").or_else(|| Some(usual(&etcetera::choose_base_strategy().ok()?).join("hone")))
}
