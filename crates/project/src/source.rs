//! Where a prompt comes from: a file, standard input or the command line.

use std::ffi::OsString;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::embedded::Format;
use crate::encoding::{Charset, Decoded};
use crate::files::read;
use crate::settings::Resolver;
use crate::text::visible;

#[derive(Clone)]
pub enum Source {
    Text(OsString),
    File(PathBuf),
    /// One prompt of a file, by its name.
    Part(PathBuf, String),
    Stdin,
    /// Standard input, which is taken for this file's content.
    Piped(PathBuf),
    /// One word that names no file. It fails when it is opened, so that the other inputs still run.
    Unclear(PathBuf),
}

impl Source {
    pub const STDIN_TWICE: &str = "standard input can be read only once";

    pub fn from_argument(argument: OsString) -> Self {
        if argument == "-" {
            Self::Stdin
        } else if Path::new(&argument).symlink_metadata().is_ok() {
            Self::File(argument.into())
        } else if let Some(part) = argument.to_str().and_then(Self::as_part) {
            part
        } else if argument.is_empty() || argument.to_string_lossy().contains(char::is_whitespace) {
            Self::Text(argument)
        } else {
            Self::Unclear(argument.into())
        }
    }

    /// For an argument that cannot be a prompt's own text.
    pub fn from_path(path: PathBuf) -> Self {
        match Self::from_argument(path.clone().into()) {
            Self::Text(_) | Self::Unclear(_) => Self::File(path),
            source => source,
        }
    }

    /// `app.py::NAME`
    fn as_part(argument: &str) -> Option<Self> {
        let (path, name) = argument.split_once("::")?;
        let is_file = !argument.contains(char::is_whitespace) || Path::new(path).is_file();
        (is_file && Format::of(path.as_ref()).is_some()).then(|| Self::Part(path.into(), name.to_owned()))
    }

    pub fn part(&self) -> Option<&str> {
        if let Self::Part(_, name) = self { Some(name) } else { None }
    }

    /// The file that a part is of.
    pub fn whole(&self) -> Self {
        if let Self::Part(path, _) = self { Self::File(path.clone()) } else { self.clone() }
    }

    pub fn is_stdin(&self) -> bool {
        matches!(self, Self::Stdin | Self::Piped(_))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Part(path, _) | Self::Piped(path) => Some(path),
            Self::Text(_) | Self::Stdin | Self::Unclear(_) => None,
        }
    }

    /// The name as JSON and patches carry it.
    pub fn exact_name(&self) -> String {
        match self {
            Self::Text(_) => "<text>".to_owned(),
            Self::Stdin => "<stdin>".to_owned(),
            Self::File(path) | Self::Piped(path) | Self::Unclear(path) => path.display().to_string(),
            Self::Part(path, name) => format!("{}::{name}", path.display()),
        }
    }

    /// The name as people see it.
    pub fn name(&self) -> String {
        visible(&self.exact_name())
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Text(text) => Box::new(Cursor::new(text.clone().into_encoded_bytes())),
            Self::Stdin | Self::Piped(_) => Box::new(io::stdin()),
            Self::File(path) | Self::Part(path, _) => Box::new(read::open(path).with_context(|| self.whole().name())?),
            Self::Unclear(_) => {
                return Err(anyhow!("no such file; to use it as the prompt, pass it with --text").context(self.name()));
            }
        })
    }

    pub fn read(&self, flag: Option<Charset>, resolver: &Resolver) -> Result<String> {
        Ok(self.decode(flag.unwrap_or(resolver.settings_for(self.path())?.charset))?.text)
    }

    pub fn decode(&self, charset: Charset) -> Result<Decoded> {
        if let Self::Text(text) = self
            && let Some(text) = text.to_str()
        {
            return Ok(Decoded::exact(text.to_owned()));
        }
        read::text(self.open()?, Some(charset)).with_context(|| self.name())
    }
}
