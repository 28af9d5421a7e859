//! Reads the prompts of a source in the way that a command needs them.

use anyhow::{Result, ensure};
use prompthone_project::encoding::{Charset, Decoded};
use prompthone_project::prompt::{self, Prompt, Unparsed};
use prompthone_project::settings::{Resolver, Settings};
use prompthone_project::source::Source;

use crate::output;

/// What a command makes of code or data.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    /// The prompts among its strings, which may be none.
    Strings,
    /// The same, or else all of its text.
    StringsOrWhole,
    /// The same, but several are an error.
    One,
}

#[derive(Default)]
pub(crate) struct Read {
    pub(crate) prompts: Vec<Prompt>,
    /// Why the file gave less than one might expect.
    pub(crate) warning: Option<String>,
}

impl Reading {
    /// A file that does not parse gets a warning, unless a part of it was asked for.
    pub(crate) fn of(self, source: &Source, decoded: Decoded, settings: Settings) -> Result<Read> {
        let holds_strings = source.path().is_some_and(prompt::holds_strings);
        ensure!(holds_strings || settings.field.is_none(), "{}: --field needs a data file, or --jsonl", source.name());
        let is_precise = source.part().is_some() || settings.field.is_some();
        let may_be_whole = holds_strings && self != Self::Strings && !is_precise;
        let whole = may_be_whole.then(|| prompt::whole(source, decoded.clone(), settings.clone()));
        let (mut prompts, warning) = match prompt::of_text(source, decoded, settings) {
            Err(error) if error.is::<Unparsed>() && !is_precise => (Vec::new(), Some(format!("{error:#}"))),
            // A table without a column is still a text.
            Err(_) if may_be_whole => (Vec::new(), None),
            prompts => (prompts?, None),
        };
        prompts.extend(whole.filter(|_| prompts.is_empty()));
        Ok(Read { prompts: if self == Self::One { vec![prompt::only(prompts, source)?] } else { prompts }, warning })
    }
}

pub(crate) fn one_in(source: &Source, decoded: Decoded, settings: Settings) -> Result<Prompt> {
    let Read { prompts, warning } = Reading::One.of(source, decoded, settings)?;
    warning.into_iter().for_each(output::warn);
    prompt::only(prompts, source)
}

/// `charset` overrides the settings.
pub(crate) fn one(source: &Source, charset: Option<Charset>, resolver: &Resolver) -> Result<Prompt> {
    let mut settings = resolver.settings_for(source.path())?;
    settings.charset = charset.unwrap_or(settings.charset);
    one_in(source, source.decode(settings.charset)?, settings)
}
