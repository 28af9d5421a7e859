//! The scripts of `package.json` files, and the package manager that a project uses.

use std::collections::{BTreeMap, BTreeSet};

use prompthone_core::internal::of_files;
use serde_json::Value;

use super::{Command, USUAL_NAMES, Verdict, is_plain_name, nearest};
use crate::agents::repository::{Repository, resolved};
use crate::paths::tree::{join, split, upwards};
use crate::rules::File;

const LOCK_FILES: [(&str, &str); 5] = [
    ("package-lock.json", "npm"),
    ("pnpm-lock.yaml", "pnpm"),
    ("yarn.lock", "yarn"),
    ("bun.lock", "bun"),
    ("bun.lockb", "bun"),
];
const FOLDER_FLAGS: &[&str] = &["--prefix", "--dir", "-C", "--cwd"];
const WORKSPACE_FLAGS: &[&str] = &["--filter", "-F", "--workspace", "workspace"];

struct Package {
    folder: String,
    name: Option<String>,
    /// With what each runs.
    scripts: BTreeMap<String, String>,
    /// Its dependencies, whose programs some managers run as they would a script.
    tools: BTreeSet<String>,
}

pub(super) struct Packages(Vec<Package>);

/// What a command line asks of a package manager.
#[derive(Default)]
struct Call<'t> {
    folder: Option<&'t str>,
    workspace: Option<&'t str>,
    /// The words that are no flags, up to the script.
    words: Vec<&'t str>,
    is_optional: bool,
}

impl<'t> Call<'t> {
    fn of(command: &Command<'t>) -> Self {
        let mut call = Self { folder: command.folder, ..Self::default() };
        let mut arguments = command.arguments.iter().copied().take_while(|&word| word != "--");
        while let Some(word) = arguments.next() {
            let (flag, value) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
            let mut value = || value.or_else(|| arguments.next()).map(|value| value.trim_matches(['"', '\'']));
            // Only npm reads its own flags after the script's name.
            if command.program != "npm" && call.words.last().is_some_and(|last| *last != "run") {
                call.words.extend((!word.starts_with('-')).then_some(word));
            } else if FOLDER_FLAGS.contains(&flag) {
                call.folder = value();
            } else if WORKSPACE_FLAGS.contains(&flag) || (flag == "-w" && command.program == "npm") {
                call.workspace = value();
            } else if flag.starts_with('-') {
                call.is_optional |= matches!(flag, "--if-present" | "-g" | "--global");
            } else {
                call.words.push(word);
            }
        }
        call
    }

    /// The script, and whether the word could be an installed program too.
    fn script(&self, program: &str) -> Option<(&'t str, bool)> {
        let (script, may_be_tool) = match (program, &self.words[..]) {
            (_, ["run" | "run-script", script, ..]) => (*script, matches!(program, "yarn" | "bun")),
            ("npm", [script @ ("test" | "start"), ..]) => (*script, false),
            ("npm", _) | ("bun", ["test" | "build", ..]) => return None,
            // Without `run`, any other word may be a command of the manager or an installed program.
            (_, [script, ..]) if USUAL_NAMES.contains(script) || script.contains(':') => (*script, false),
            _ => return None,
        };
        is_plain_name(script)
            .then_some((script, may_be_tool && !USUAL_NAMES.contains(&script) && !script.contains(':')))
    }
}

impl Packages {
    pub(super) fn of(repository: &Repository) -> Self {
        let package = |path: String| {
            let manifest = repository.json(&path)?;
            let keys = |name: &str| {
                manifest[name].as_object().into_iter().flat_map(|map| map.keys().cloned()).collect::<Vec<_>>()
            };
            let script = |name: String| {
                let line = manifest["scripts"][&name].as_str().unwrap_or_default().to_owned();
                (name, line)
            };
            Some(Package {
                folder: split(&path).0.to_owned(),
                name: manifest["name"].as_str().map(str::to_owned),
                scripts: keys("scripts").into_iter().map(script).collect(),
                tools: [keys("dependencies"), keys("devDependencies")].concat().into_iter().collect(),
            })
        };
        // With a manifest that cannot be read, no script can be shown to be missing.
        Self(repository.named("package.json").into_iter().map(package).collect::<Option<_>>().unwrap_or_default())
    }

    fn in_folder(&self, home: &str, folder: &str) -> Option<&Package> {
        let places: Vec<String> = upwards(home).filter_map(|base| resolved(base, folder)).collect();
        self.0.iter().find(|package| places.contains(&package.folder))
    }

    fn workspace(&self, home: &str, name: &str) -> Option<&Package> {
        let is_named =
            |package: &&Package| package.name.as_deref().is_some_and(|own| own == name || split(own).1 == name);
        let package = self.0.iter().find(is_named).or_else(|| self.in_folder(home, name));
        package.or_else(|| self.0.iter().find(|package| split(&package.folder).1 == name))
    }

    /// The script of a command, with its manifest and what it runs. Unless the command names a package, that is the
    /// nearest one above `home` that has the script.
    pub(super) fn definition<'t>(&self, home: &str, command: &Command<'t>) -> Option<(&'t str, (String, String))> {
        let call = Call::of(command);
        let (script, _) = call.script(command.program)?;
        let at = |folder: &str| self.0.iter().find(|it| it.folder == folder && it.scripts.contains_key(script));
        let package = match (call.workspace, call.folder) {
            (Some(name), _) => self.workspace(home, name),
            (None, Some(folder)) => self.in_folder(home, folder),
            (None, None) => upwards(home).find_map(at),
        }?;
        Some((script, (join(&package.folder, "package.json"), package.scripts.get(script)?.clone())))
    }

    pub(super) fn judge<'t>(
        &self,
        file: &File<'_>,
        command: &Command<'t>,
        programs: &BTreeSet<&str>,
    ) -> Option<Verdict<'t>> {
        let call = Some(Call::of(command)).filter(|call| !call.is_optional && !self.0.is_empty())?;
        let home = split(file.path).0;
        let named = match (call.workspace, call.folder) {
            (Some(name), _) if name.contains(['*', '<', '{', '[', '$', '!', '^']) || name.contains("...") => {
                return None;
            }
            (Some(name), _) => {
                let names = self.0.iter().filter_map(|package| package.name.as_ref());
                Some(match self.workspace(home, name) {
                    Some(package) => package,
                    None => return Some(Verdict::Lacks(name, of_files::missing_workspace(name), nearest(name, names))),
                })
            }
            (None, Some(folder)) => Some(self.in_folder(home, folder)?),
            (None, None) => None,
        };
        let misfit =
            || misfit(file.repository, named.map_or(home, |package| &package.folder), command, &call, programs);
        let Some((script, may_be_tool)) = call.script(command.program) else { return misfit() };
        let meant = || self.0.iter().filter(|package| named.is_none_or(|named| named.folder == package.folder));
        let has_server =
            |package: &Package| script == "start" && file.repository.has(&join(&package.folder, "server.js"));
        if meant().any(|package| package.scripts.contains_key(script) || has_server(package)) {
            return misfit().or(Some(Verdict::Exists(script)));
        }
        // A package's program need not have its name, as `tsc` has not.
        let is_tool =
            may_be_tool && (!script.contains('-') || self.0.iter().any(|package| package.tools.contains(script)));
        let manifest = match (named, &self.0[..]) {
            (Some(package), _) | (None, [package]) => join(&package.folder, "package.json"),
            _ => "the workspace".to_owned(),
        };
        let nearest = nearest(script, meant().flat_map(|package| package.scripts.keys()));
        (!is_tool).then(|| Verdict::Lacks(script, of_files::missing_script(script, manifest), nearest))
    }
}

/// An install with another manager writes a second lock file. A script runs with any, unless the guide knows no other.
fn misfit<'t>(
    repository: &Repository,
    folder: &str,
    command: &Command<'t>,
    call: &Call<'_>,
    programs: &BTreeSet<&str>,
) -> Option<Verdict<'t>> {
    let (own, evidence) = upwards(folder).find_map(|folder| managers(repository, folder))??;
    let installs = matches!(call.words[..], ["install" | "i" | "ci"]);
    let is_taught = call.script(command.program).is_some() && !programs.contains(own);
    let has_such_package = || {
        let mut locks = LOCK_FILES.iter().filter(|(_, manager)| *manager == command.program);
        locks.any(|(lock, _)| !repository.named(lock).is_empty())
    };
    (command.program != own && (installs || is_taught) && !has_such_package())
        .then(|| Verdict::Misfits(command.program, of_files::wrong_manager(command.program, own, evidence)))
}

/// `None` if the folder shows no manager, and `Some(None)` if it shows several.
fn managers(repository: &Repository, folder: &str) -> Option<Option<(&'static str, String)>> {
    let manifest = join(folder, "package.json");
    let declared = repository.json(&manifest).map_or(Value::Null, |json| json["packageManager"].clone());
    let is_declared =
        |(_, manager): &&(&str, &str)| declared.as_str().and_then(|value| value.split('@').next()) == Some(manager);
    if let Some((_, manager)) = LOCK_FILES.iter().find(is_declared) {
        return Some(Some((manager, manifest)));
    }
    let mut locks = LOCK_FILES
        .iter()
        .map(|(lock, manager)| (*manager, join(folder, lock)))
        .filter(|(_, lock)| repository.has(lock));
    let first = locks.next()?;
    Some(locks.all(|(manager, _)| manager == first.0).then_some(first))
}
