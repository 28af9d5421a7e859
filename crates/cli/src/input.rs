//! Decides where prompts come from.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use crate::discovery::{Search, SearchArgs, SearchFlags};
use crate::encoding::{Charset, Decoded, InputEncodingArgs};
use crate::files::read;
use crate::output;
use crate::render::text::visible;
use crate::settings::Resolver;

const NONE_FOUND: &str = "no prompt files found, such as AGENTS.md or prompts/*.md; `include` globs add others";

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct InputArgs {
    /// A prompt, a file, a folder to search for prompt files, or `-` for standard input
    #[arg(value_name = "INPUT")]
    arguments: Vec<OsString>,
    /// Read this file or folder (repeatable)
    #[arg(short, long, value_name = "PATH")]
    file: Vec<PathBuf>,
    /// Take this as the prompt, even if it names a file
    #[arg(short, long, allow_hyphen_values = true, conflicts_with_all = ["arguments", "file"])]
    text: Option<OsString>,
    #[command(flatten)]
    encoding: InputEncodingArgs,
    #[command(flatten)]
    search: SearchArgs,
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
    /// The folders that were searched.
    pub(crate) folders: Vec<PathBuf>,
    /// The code and data in them that stand where prompts do.
    pub(crate) unread: Vec<PathBuf>,
    /// From `--input-encoding`, which overrides each prompt's settings.
    pub(crate) charset: Option<Charset>,
}

impl InputArgs {
    pub(crate) fn names_nothing(&self) -> bool {
        self.arguments.is_empty() && self.file.is_empty() && self.text.is_none()
    }

    pub(crate) fn resolve(self, resolver: &Resolver) -> Result<Inputs> {
        let named = (self.arguments.into_iter().map(Source::from_argument))
            .chain(self.file.into_iter().map(Source::File))
            .chain(self.text.map(Source::Text));
        Inputs::search(
            named.collect(),
            self.encoding.input_encoding,
            &Search { resolver, flags: self.search.try_into()? },
        )
    }
}

impl Inputs {
    /// Searches the folders among `named`, and falls back on standard input.
    pub(crate) fn new(named: Vec<Source>, charset: Option<Charset>, resolver: &Resolver) -> Result<Self> {
        Self::search(named, charset, &Search { resolver, flags: SearchFlags::default() })
    }

    fn search(mut named: Vec<Source>, charset: Option<Charset>, search: &Search) -> Result<Self> {
        if named.is_empty() {
            explain_wrong_number(&named)?;
            named.push(Source::Stdin);
        }

        let mut inputs =
            Self { sources: Vec::new(), several: named.len() > 1, folders: Vec::new(), unread: Vec::new(), charset };
        let mut refused = 0;
        let all = named.len();
        for source in named {
            if source.path().map(|path| search.refuses(path)).transpose()? == Some(true) {
                refused += 1;
                continue;
            }
            let Some(folder) = source.path().filter(|path| path.is_dir()) else {
                inputs.sources.push(source);
                continue;
            };
            let found = search.prompt_files(folder)?;
            if found.prompts.is_empty() {
                output::warn(format_args!("{}: {NONE_FOUND}", source.name()));
            }
            inputs.folders.push(folder.to_owned());
            inputs.sources.extend(found.prompts.into_iter().map(Source::File));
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
        !self.sources.iter().any(|source| matches!(source, Source::Text(_) | Source::Stdin))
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

/// Fails if there is something better to say about `named` than how many they are.
pub(crate) fn explain_wrong_number(named: &[Source]) -> Result<()> {
    if named.is_empty() && io::stdin().is_terminal() {
        bail!(NothingToRead);
    }
    // A prompt typed without quotes arrives as several unclear words.
    let unclear = named.iter().find(|source| matches!(source, Source::Unclear(_)));
    unclear.map_or(Ok(()), |unclear| unclear.open().map(drop))
}

#[derive(Clone)]
pub(crate) enum Source {
    Text(OsString),
    File(PathBuf),
    Stdin,
    /// One word that names no file. It fails when it is opened, so that the other inputs still run.
    Unclear(PathBuf),
}

impl Source {
    pub(crate) const STDIN_TWICE: &str = "standard input can be read only once";

    pub(crate) fn from_argument(argument: OsString) -> Self {
        if argument == "-" {
            Self::Stdin
        } else if Path::new(&argument).symlink_metadata().is_ok() {
            Self::File(argument.into())
        } else if argument.is_empty() || argument.to_string_lossy().contains(char::is_whitespace) {
            Self::Text(argument)
        } else {
            Self::Unclear(argument.into())
        }
    }

    pub(crate) fn is_stdin(&self) -> bool {
        matches!(self, Self::Stdin)
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Text(_) | Self::Stdin | Self::Unclear(_) => None,
        }
    }

    /// The name as JSON and patches carry it.
    pub(crate) fn exact_name(&self) -> String {
        match self {
            Self::Text(_) => "<text>".to_owned(),
            Self::Stdin => "<stdin>".to_owned(),
            Self::File(path) | Self::Unclear(path) => path.display().to_string(),
        }
    }

    /// The name as people see it.
    pub(crate) fn name(&self) -> String {
        visible(&self.exact_name())
    }

    pub(crate) fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Text(text) => Box::new(Cursor::new(text.clone().into_encoded_bytes())),
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => Box::new(read::open(path).with_context(|| self.name())?),
            Self::Unclear(_) => {
                return Err(anyhow!("no such file; to use it as the prompt, pass it with --text").context(self.name()));
            }
        })
    }

    pub(crate) fn read(&self, flag: Option<Charset>, resolver: &Resolver) -> Result<String> {
        Ok(self.decode(flag.unwrap_or(resolver.settings_for(self.path())?.charset))?.text)
    }

    pub(crate) fn decode(&self, charset: Charset) -> Result<Decoded> {
        if let Self::Text(text) = self
            && let Some(text) = text.to_str()
        {
            return Ok(Decoded::exact(text.to_owned()));
        }
        read::text(self.open()?, Some(charset)).with_context(|| self.name())
    }
}
