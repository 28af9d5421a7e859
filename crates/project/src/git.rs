//! Reads what a repository had at other times, by running `git`.

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::encoding::{Charset, Decoded};
use crate::files::read;
use crate::files::walk::repository_root;
use crate::text::visible;

pub struct Revision {
    /// What the revision stands for in each repository, by its root.
    commits: BTreeMap<PathBuf, String>,
}

pub struct Removed {
    root: PathBuf,
    /// From the root, as git spells it.
    pub path: String,
}

impl Removed {
    /// Its absolute path.
    pub fn place(&self) -> PathBuf {
        self.path.split('/').fold(self.root.clone(), |place, step| place.join(step))
    }
}

impl Revision {
    /// Looks `name` up in the repository of each file or folder, so that a wrong one is reported once.
    pub fn find<'a>(name: &str, files: impl Iterator<Item = &'a Path>) -> Result<Self> {
        let mut commits = BTreeMap::new();
        // A missing file is reported when it is read.
        for file in files.filter(|file| file.exists()) {
            let root = if file.is_dir() {
                // A folder that only holds repositories is none itself.
                let Some(root) = repository_root(&file.canonicalize()?).map(Path::to_owned) else { continue };
                root
            } else {
                locate(file).with_context(|| visible(&file.display().to_string()))?.0
            };
            if let Entry::Vacant(repository) = commits.entry(root) {
                let commit = commit_named(name, repository.key())?;
                repository.insert(commit);
            }
        }
        Ok(Self { commits })
    }

    /// The id of the commit that the revision is in the repository at `root`.
    pub fn commit_in(&self, root: &Path) -> Option<&str> {
        self.commits.get(root).map(String::as_str)
    }

    /// `None` if the revision has no such file.
    pub fn read(&self, file: &Path, declared: Option<Charset>) -> Result<Option<Decoded>> {
        let (root, path) = locate(file)?;
        self.read_in(&root, &path, declared)
    }

    pub fn read_removed(&self, file: &Removed, declared: Option<Charset>) -> Result<Option<Decoded>> {
        self.read_in(&file.root, file.path.as_bytes(), declared)
    }

    /// The files that the revision has, and that are now gone or have become symlinks.
    pub fn removed_files(&self) -> Result<Vec<Removed>> {
        let mut removed = self.differing("--diff-filter=DT")?;
        // A file that is only untracked now is still there.
        removed.retain(|file| !file.place().symlink_metadata().is_ok_and(|now| now.is_file()));
        Ok(removed)
    }

    /// The absolute paths of the files that the revision has, and that may have been edited since.
    pub fn edited_files(&self) -> Result<Vec<PathBuf>> {
        Ok(self.differing("--diff-filter=M")?.iter().map(Removed::place).collect())
    }

    fn differing(&self, filter: &str) -> Result<Vec<Removed>> {
        let mut removed = Vec::new();
        for (root, commit) in &self.commits {
            // Unlike a list of the revision's files, this knows what a sparse checkout leaves out.
            let output = git(root, &["diff-index", "-z", "--name-only", filter, commit, "--"], b"")?;
            ensure!(output.status.success(), complaint(&output).unwrap_or_else(|| "git could not compare".to_owned()));
            let paths = String::from_utf8_lossy(&output.stdout);
            let files = paths.split_terminator('\0').map(|path| Removed { root: root.clone(), path: path.to_owned() });
            removed.extend(files);
        }
        Ok(removed)
    }

    fn read_in(&self, root: &Path, path: &[u8], declared: Option<Charset>) -> Result<Option<Decoded>> {
        ensure!(memchr::memchr2(b'\n', b'\r', path).is_none(), "a name with a line end cannot be looked up in git");
        let commit = self.commits.get(root).context("moved while it was being read")?;
        let request = [commit.as_bytes(), b":", path, b"\n"].concat();
        let output = git(root, &["cat-file", "--batch", "--follow-symlinks"], &request)?;
        ensure!(output.status.success(), complaint(&output).unwrap_or_else(|| "git could not read it".to_owned()));

        let mut parts = output.stdout.splitn(2, |&byte| byte == b'\n');
        let header = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let content = parts.next().and_then(|rest| rest.strip_suffix(b"\n")).unwrap_or_default();
        match header.split(' ').collect::<Vec<_>>().as_slice() {
            [.., "missing"] | ["dangling" | "notdir", _] => Ok(None),
            [_, "blob", _] => read::text(content, declared).map(Some).context("at the revision"),
            _ => bail!("at the revision: not a file of the repository"),
        }
    }
}

/// The root of the repository that holds `file`, and the path from there as git spells it.
fn locate(file: &Path) -> Result<(PathBuf, Vec<u8>)> {
    // The name itself is left unresolved: git follows a symlink as it was at the revision.
    let (folder, name) = file.parent().zip(file.file_name()).context("not a file")?;
    let folder = Path::new(".").join(folder).canonicalize().map_err(read::plain_cause)?;
    let root = repository_root(&folder).context("not in a git repository")?;
    let steps: Vec<&[u8]> =
        folder.strip_prefix(root)?.iter().chain([name]).map(|step| step.as_encoded_bytes()).collect();
    Ok((root.to_owned(), steps.join(&b'/')))
}

fn commit_named(name: &str, root: &Path) -> Result<String> {
    let unknown = || format!("unknown revision `{}`", visible(name));
    // Git would take it for an option.
    ensure!(!name.starts_with('-'), unknown());
    let object_id = |name: &str| {
        let output = git(root, &["rev-parse", "--verify", "--quiet", name], b"")?;
        let id = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        let found = output.status.success() && !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        ensure!(found, complaint(&output).unwrap_or_else(unknown));
        Ok(id)
    };
    // In two steps, since a search such as `:/fix` would take the suffix for part of its pattern.
    object_id(&format!("{}^{{commit}}", object_id(name)?))
}

/// What git prints, or `None` if it cannot answer. The user did not ask for git, so the repository's configuration
/// may start no program: no file monitor, pager or fetch.
pub fn listing(root: &Path, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    command.arg("-C").arg(root).args(["--no-pager", "-c", "core.fsmonitor="]).args(arguments);
    command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
    // Into a pipe, git would write each commit by itself.
    command.env("GIT_FLUSH", "0");
    // Neither a broken `.git` nor a hook's variables may lead to another repository.
    command.env("GIT_CEILING_DIRECTORIES", root.parent().unwrap_or(root));
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    let output = command.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn git(root: &Path, arguments: &[&str], input: &[u8]) -> Result<Output> {
    let mut command = Command::new("git");
    command.arg("-C").arg(root).args(arguments).env("LC_ALL", "C");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("this needs git, which is not on the PATH"),
        _ => read::plain_cause(error).context("cannot run git"),
    })?;
    if let Some(mut stdin) = child.stdin.take() {
        // If git stops before it reads, its exit status says why.
        let _ = stdin.write_all(input);
    }
    child.wait_with_output().context("cannot run git")
}

/// Why git gave up, in its own words.
fn complaint(output: &Output) -> Option<String> {
    let stderr = String::from_utf8_lossy(&output.stderr);
    stderr.lines().find_map(|line| line.strip_prefix("fatal: ")).map(|cause| format!("git: {cause}"))
}
