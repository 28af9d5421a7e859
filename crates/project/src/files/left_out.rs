//! What a search leaves out unless it is told otherwise: other people's prompts, and text that tests depend on.

use std::ffi::OsStr;
use std::path::Path;

use super::code::lower_case_name;
use super::conventions;

// Names are compared in lower case and without marks, so `thirdparty` stands for `third_party` and `Third-Party`.
const VENDORED_FOLDERS: &[&str] =
    &["3rdparty", "bowercomponents", "nodemodules", "sitepackages", "thirdparty", "vendor", "vendored", "venv"];
const FIXTURE_FOLDERS: &[&str] = &["fixture", "fixtures", "snapshots", "testdata", "testfixtures"];
const TEST_FOLDERS: &[&str] =
    &["dataset", "datasets", "eval", "evals", "evaluations", "golden", "test", "testcases", "tests"];
/// These hold fixtures only where they lie among tests.
const DATA_FOLDERS: &[&str] = &["cases", "data", "expected", "inputs", "resources", "samples"];
/// The last word of a name, as in `chat.test.ts`.
const PROMPTLESS_ENDINGS: &[&str] = &["bundle", "d", "lock", "min", "spec", "stories", "test", "tests"];
const PROMPTLESS_FOLDERS: &[&str] = &["cassettes", "dist", "e2e", "i18n", "locale", "locales", "mocks", "translations"];
/// What marks the root of a repository, of a Python virtual environment and of a Conda one.
pub(crate) const ROOT_MARKS: &[&str] = &[".git", "pyvenv.cfg", "conda-meta"];

/// `below` is the path from where the search began. Folders further up do not count.
pub(crate) fn is_vendored_or_fixtures(folder: &Path, below: &Path) -> bool {
    let is_named = |names| folder.file_name().is_some_and(|name| is_among(name, names));
    let is_left_out =
        is_named(VENDORED_FOLDERS) || is_named(FIXTURE_FOLDERS) || (is_named(DATA_FOLDERS) && is_among_tests(below));
    // A skill or a group of commands is named after its subject.
    is_left_out && !folder.parent().is_some_and(conventions::holds_instructions)
}

pub(crate) fn is_repository_or_environment(folder: &Path) -> bool {
    ROOT_MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// A `tests/AGENTS.md` is no data: agents follow it.
pub(crate) fn is_test_data(file: &Path, below: &Path) -> bool {
    is_among_tests(below) && !conventions::is_instruction_file(file)
}

/// Code or data whose name or folder says that it is a test, is generated, or is a program's own words for people.
pub(crate) fn holds_no_prompts(below: &Path) -> bool {
    let name = lower_case_name(below);
    let is_test = name.starts_with("test_") || name == "conftest.py";
    let ending = name.rsplit_once('.').and_then(|(stem, _)| stem.rsplit_once(['.', '_', '-']));
    is_test
        || ending.is_some_and(|(_, word)| PROMPTLESS_ENDINGS.contains(&word))
        || below.parent().is_some_and(|folder| folder.iter().any(|name| is_among(name, PROMPTLESS_FOLDERS)))
}

fn is_among_tests(below: &Path) -> bool {
    below.parent().is_some_and(|folder| folder.iter().any(|name| is_among(name, TEST_FOLDERS)))
}

fn is_among(name: &OsStr, names: &[&str]) -> bool {
    let letters = || name.as_encoded_bytes().iter().filter(|byte| !b"._-".contains(byte)).map(u8::to_ascii_lowercase);
    names.iter().any(|known| letters().eq(known.bytes()))
}
