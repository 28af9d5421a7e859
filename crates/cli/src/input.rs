//! Decides where prompts come from.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use prompthone_project::config::Layer;
use prompthone_project::discovery::{Search, SearchFlags};
use prompthone_project::encoding::Charset;
use prompthone_project::files::globs::Glob;
use prompthone_project::settings::Resolver;
use prompthone_project::source::Source;

use crate::flags::InputEncodingArgs;
use crate::output;

const NONE_FOUND: &str = "no prompt files found, such as AGENTS.md or prompts/*.md; `include` globs add others";
const TRACKED_LEFT_OUT: &str = "`git ls-files` failed, so tracked files that are ignored are left out";

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct InputArgs {
    /// A prompt, a file, `FILE::NAME` for one prompt in code or data, a folder to search, or `-` for standard input
    #[arg(value_name = "INPUT")]
    arguments: Vec<OsString>,
    /// Read this file or folder (repeatable)
    #[arg(short, long, value_name = "PATH")]
    file: Vec<PathBuf>,
    /// Take this as the prompt, even if it names a file
    #[arg(short, long, allow_hyphen_values = true, conflicts_with_all = ["arguments", "file"])]
    text: Option<OsString>,
    /// Read standard input as if it were this file, which decides its kind, its settings and its name in reports
    #[arg(long, value_name = "PATH", conflicts_with_all = ["file", "text"])]
    stdin_filename: Option<PathBuf>,
    #[command(flatten)]
    encoding: InputEncodingArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(clap::Args)]
pub(crate) struct SearchArgs {
    /// In a folder, also take the files that match this gitignore-style glob (repeatable)
    #[arg(long, value_name = "GLOB")]
    include: Vec<Glob>,
    /// In a folder, skip what matches this gitignore-style glob (repeatable)
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,
    /// Skip excluded files even when they are named, as pre-commit names them
    #[arg(long)]
    force_exclude: bool,
}

impl SearchArgs {
    pub(crate) fn resolve(self, named: Vec<Source>, charset: Option<Charset>, resolver: &Resolver) -> Result<Inputs> {
        Inputs::search(named, charset, &Search { resolver, flags: self.into_flags()? })
    }

    fn into_flags(self) -> Result<SearchFlags> {
        Ok(SearchFlags(Layer {
            include: self.include.try_into()?,
            exclude: self.exclude.try_into()?,
            force_exclude: self.force_exclude.then_some(true),
            ..Layer::default()
        }))
    }
}

/// No input was named and standard input is a terminal.
#[derive(Debug)]
pub(crate) struct NothingToRead;

impl fmt::Display for NothingToRead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no input was given")
    }
}

impl std::error::Error for NothingToRead {}

pub(crate) struct Inputs {
    pub(crate) sources: Vec<Source>,
    /// Several inputs or a folder were named. The shape of the output follows this, not how many files turned up.
    pub(crate) several: bool,
    /// The sources are what the search of one folder found, which names no file twice.
    pub(crate) is_one_search: bool,
    /// The folders that were searched.
    pub(crate) folders: Vec<PathBuf>,
    /// Those of them that have prompts only if their code or data has.
    pub(crate) proseless: Vec<PathBuf>,
    /// The code and data in them whose strings may be prompts.
    pub(crate) holders: Vec<PathBuf>,
    /// That of other kinds which stands where prompts do.
    pub(crate) unread: Vec<PathBuf>,
    /// From `--input-encoding`, which overrides each prompt's settings.
    pub(crate) charset: Option<Charset>,
}

impl InputArgs {
    pub(crate) fn names_nothing(&self) -> bool {
        self.arguments.is_empty() && self.file.is_empty() && self.text.is_none() && self.stdin_filename.is_none()
    }

    pub(crate) fn resolve(self, resolver: &Resolver) -> Result<Inputs> {
        Ok(self.resolve_with_imports(resolver, false)?.0)
    }

    /// With `follows_imports`, a searched folder also gives the files in it that instructions import. They are listed too.
    pub(crate) fn resolve_with_imports(
        self,
        resolver: &Resolver,
        follows_imports: bool,
    ) -> Result<(Inputs, Vec<PathBuf>)> {
        let named = (self.arguments.into_iter().map(Source::from_argument))
            .chain(self.file.into_iter().map(Source::File))
            .chain(self.text.map(Source::Text));
        let mut named: Vec<Source> = named.collect();
        if let Some(path) = self.stdin_filename {
            ensure!(
                matches!(named[..], [] | [Source::Stdin]),
                "--stdin-filename names standard input, so it takes no other input"
            );
            explain_wrong_number(&named)?;
            named = vec![Source::Piped(path)];
        }
        let search = Search { resolver, flags: self.search.into_flags()? };
        let mut inputs = Inputs::search(named, self.encoding.input_encoding, &search)?;
        let files: Vec<&Path> = inputs.sources.iter().filter_map(Source::path).collect();
        let imported = if follows_imports { search.imported_files(&files, &inputs.folders)? } else { Vec::new() };
        inputs.is_one_search &= imported.is_empty();
        inputs.sources.extend(imported.iter().cloned().map(Source::File));
        Ok((inputs, imported))
    }
}

impl Inputs {
    /// Searches the folders among `named`, and falls back on standard input.
    pub(crate) fn new(named: Vec<Source>, charset: Option<Charset>, resolver: &Resolver) -> Result<Self> {
        Self::search(named, charset, &Search { resolver, flags: SearchFlags::default() })
    }

    pub(crate) fn search(mut named: Vec<Source>, charset: Option<Charset>, search: &Search) -> Result<Self> {
        if named.is_empty() {
            explain_wrong_number(&named)?;
            named.push(Source::Stdin);
        }

        let mut inputs = Self {
            sources: Vec::new(),
            several: named.len() > 1,
            is_one_search: false,
            folders: Vec::new(),
            proseless: Vec::new(),
            holders: Vec::new(),
            unread: Vec::new(),
            charset,
        };
        let mut refused = 0;
        let all = named.len();
        for source in named {
            if source.path().map(|path| search.refuses(path)).transpose()? == Some(true) {
                refused += 1;
                continue;
            }
            let Some(folder) = source.path().filter(|path| path.is_dir() && !source.is_stdin()) else {
                inputs.sources.push(source);
                continue;
            };
            let found = search.prompt_files(folder)?;
            if found.lacks_tracked {
                output::warn(format_args!("{}: {TRACKED_LEFT_OUT}", folder.display()));
            }
            match (found.prompts.is_empty(), found.holders.is_empty()) {
                (true, true) => warn_of_barren(&[folder.to_owned()], &[]),
                (true, false) => inputs.proseless.push(folder.to_owned()),
                _ => {}
            }
            inputs.is_one_search = all == 1;
            inputs.folders.push(folder.to_owned());
            inputs.sources.extend(found.prompts.into_iter().map(Source::File));
            inputs.holders.extend(found.holders);
            inputs.unread.extend(found.unread);
            inputs.several = true;
        }
        if refused == all {
            output::warn("every input is excluded");
            inputs.several = true;
        }
        Ok(inputs)
    }

    pub(crate) fn are_files(&self) -> bool {
        !self.sources.iter().any(|source| matches!(source, Source::Text(_)) || source.is_stdin())
    }

    /// Fails with `otherwise` unless exactly one prompt was named.
    pub(crate) fn only(&self, otherwise: &'static str) -> Result<&Source> {
        if let ([source], false) = (self.sources.as_slice(), self.several) {
            return Ok(source);
        }
        if !self.sources.is_empty() {
            explain_wrong_number(&self.sources)?;
        }
        bail!(otherwise)
    }
}

/// Of each of the `folders` that none of the `files` is in.
pub(crate) fn warn_of_barren(folders: &[PathBuf], files: &[&Path]) {
    for folder in folders {
        // A search leaves out a leading `./`.
        if !files.iter().any(|file| file.starts_with(folder.strip_prefix(".").unwrap_or(folder))) {
            output::warn(format_args!("{}: {NONE_FOUND}", Source::File(folder.clone()).name()));
        }
    }
}

/// Fails if there is something better to say about `named` than how many they are.
pub(crate) fn explain_wrong_number(named: &[Source]) -> Result<()> {
    if named.is_empty() && io::stdin().is_terminal() {
        bail!(NothingToRead);
    }
    // A prompt typed without quotes arrives as several unclear words.
    let unclear = named.iter().find(|source| matches!(source, Source::Unclear(_)));
    unclear.map_or(Ok(()), |unclear| unclear.open().map(drop))
}
