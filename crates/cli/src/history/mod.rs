//! What the prompts in some files and folders were at a git revision.

mod removals;
mod renames;
mod strings;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use prompthone_project::discovery::{Search, SearchFlags, worth_parsing};
use prompthone_project::encoding::{Charset, Decoded};
use prompthone_project::files::walk;
use prompthone_project::git::{Removed, Revision};
use prompthone_project::parallel;
use prompthone_project::prompt::{self, Prompt, Unparsed};
use prompthone_project::settings::{Resolver, Settings};
use prompthone_project::source::Source;

use self::removals::{Missing, Removals};
use self::strings::{Strings, Versions};
use crate::input::Inputs;
use crate::output;

pub(crate) struct History {
    pub(crate) revision: Revision,
    renamed: HashMap<PathBuf, Removed>,
    /// The prose that only the revision has, named as a search would name it.
    deleted: Vec<(PathBuf, Removed)>,
    strings: Strings,
}

/// A prompt at the revision.
pub(crate) struct Former {
    /// `None` if it is new.
    pub(crate) prompt: Option<Prompt>,
    /// Its name then. That of a whole file is from the root of the repository.
    pub(crate) renamed_from: Option<String>,
}

/// Whether a search also takes the prompts in code and data.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Prose,
    Strings,
}

impl History {
    /// Also gives the prompts that are there now.
    pub(crate) fn since(
        name: &str,
        named: Vec<Source>,
        reach: Reach,
        charset: Option<Charset>,
        resolver: &Resolver,
    ) -> Result<(Self, Inputs)> {
        let flags = if reach == Reach::Strings { SearchFlags::with_loaded_readmes()? } else { SearchFlags::default() };
        let search = Search { resolver, flags };
        let mut inputs = Inputs { several: true, ..Inputs::search(named, charset, &search)? };
        inputs.holders.retain(|_| reach == Reach::Strings);
        // A file that is both found and named has changed only once.
        let mut seen = HashSet::new();
        let place = |source: &Source| Some((walk::real_place(source.path()?)?, source.part().map(str::to_owned)));
        inputs.sources.retain(|source| place(source).is_none_or(|place| seen.insert(place)));
        let missing: Vec<Missing> = inputs.sources.iter().filter_map(Source::path).filter_map(Missing::at).collect();
        let folders = inputs.folders.iter().chain(missing.iter().map(|missing| &missing.folder)).map(PathBuf::as_path);
        let revision = Revision::find(name, inputs.sources.iter().filter_map(Source::path).chain(folders))?;
        let Removals { mut deleted, linked, renamed, named } =
            Removals::since(&revision, &inputs, &missing, reach, &search)?;
        inputs.sources.retain(|source| source.path().is_none_or(|path| !named.contains(path)));
        inputs.sources.extend(linked.into_iter().map(Source::File));

        let gone: Vec<_> = deleted.extract_if(.., |(path, _)| prompt::holds_strings(path)).collect();
        let mut history = Self { revision, renamed, deleted, strings: Strings::default() };
        let mut files = history.present_strings(&mut inputs, &mut seen, resolver)?;
        for (path, file) in gone {
            let (source, settings) = (Source::File(path.clone()), settings_for(&path, charset, resolver)?);
            let then = history.revision.read_removed(&file, Some(settings.charset)).ok().flatten();
            let old = then.and_then(|then| prompt::of_text(&source, then, settings).ok()).unwrap_or_default();
            // One that was asked for by name is a prompt, whatever it held.
            history.deleted.extend((old.is_empty() && named.contains(&path)).then_some((path, file)));
            files.push([old, Vec::new()]);
        }
        history.strings = Strings::pair(files);
        Ok((history, inputs))
    }

    /// For the code and data that may hold prompts now, or may have lost them in an edit.
    fn present_strings(
        &self,
        inputs: &mut Inputs,
        seen: &mut HashSet<(PathBuf, Option<String>)>,
        resolver: &Resolver,
    ) -> Result<Vec<Versions>> {
        let edited: HashSet<PathBuf> =
            if inputs.holders.is_empty() { Vec::new() } else { self.revision.edited_files()? }.into_iter().collect();
        let is_edited = |path: &&PathBuf| walk::real_place(path).is_some_and(|place| edited.contains(&place));
        let found = inputs.holders.iter().filter(is_edited).cloned().chain(worth_parsing(inputs.holders.clone()));
        let found = found.filter(|path| walk::real_place(path).is_some_and(|place| seen.insert((place, None))));
        let named = inputs.sources.iter().filter(|source| source.path().is_some_and(prompt::holds_strings));
        let with_settings = |(source, skims): (Source, bool)| {
            let mut settings = settings_for(source.path().context("not a file")?, inputs.charset, resolver)?;
            // As the command will read it, so that both give a prompt the same name.
            settings.skims = skims;
            Ok((settings, source))
        };
        let jobs = named
            .map(|source| (source.clone(), false))
            .chain(found.map(|path| (Source::File(path), true)))
            .map(with_settings)
            .collect::<Result<Vec<_>>>()?;
        // What cannot be read now is reported when the command reads it.
        let versions = |(settings, source): (Settings, Source)| {
            let now = source.decode(settings.charset).ok()?;
            let then = self.content(source.path()?, settings.charset).ok()?;
            let is_same = then.as_ref().is_some_and(|then| then.text == now.text);
            let Ok(new) = prompt::of_text(&source, now, settings.clone()) else {
                return source.path().filter(|_| is_same).map(|path| Err(path.to_owned()));
            };
            let old =
                if is_same { Some(Ok(new.clone())) } else { then.map(|then| prompt::of_text(&source, then, settings)) };
            Some(Ok((old.transpose(), new)))
        };
        let told = |(old, new): (Result<Option<Vec<Prompt>>>, Vec<Prompt>)| {
            if let Some(error) = old.as_ref().err().filter(|error| error.is::<Unparsed>() && !new.is_empty()) {
                output::warn(format_args!("{error:#} at the revision, so its prompts count as new"));
            }
            [old.ok().flatten().unwrap_or_default(), new]
        };
        let (mut files, mut broken) = (Vec::new(), HashSet::new());
        for read in parallel::map(jobs, versions).into_iter().flatten() {
            match read {
                Ok(versions) => files.push(told(versions)),
                Err(path) => _ = broken.insert(path),
            }
        }
        // A file that is as it was and does not parse is no news.
        inputs.holders.retain(|path| !broken.contains(path));
        Ok(files)
    }

    fn content(&self, path: &Path, charset: Charset) -> Result<Option<Decoded>> {
        match self.renamed.get(path) {
            Some(file) => self.revision.read_removed(file, Some(charset)),
            None => self.revision.read(path, Some(charset)),
        }
    }

    pub(crate) fn former(&self, prompt: &Prompt) -> Result<Former> {
        let source = &prompt.file.source;
        let path: &Path = source.path().context("not a file")?;
        let renamed_from = self.renamed.get(path).map(|file| file.path.clone());
        if prompt.name().is_none() {
            let then = self.content(path, prompt.settings.charset)?;
            return Ok(Former {
                prompt: then.map(|then| prompt::whole(source, then, prompt.settings.clone())),
                renamed_from,
            });
        }
        let former = self.strings.former(prompt);
        // Its place in a list, or among its namesakes, is no part of what it is called.
        let called = |prompt: &Prompt| prompt.label().replace(|it: char| it.is_ascii_digit() || it == '#', "");
        let is_moved = |former: &&Prompt| former.file.source.path() != Some(path) || called(former) != called(prompt);
        Ok(Former {
            prompt: former.cloned(),
            renamed_from: former.filter(is_moved).map(Prompt::label).or(renamed_from),
        })
    }

    /// The names of the prompts that only the revision has.
    pub(crate) fn deleted_names(&self) -> Vec<Source> {
        let strings = self.strings.deleted.iter().map(strings::key).map(|(path, name)| Source::Part(path, name));
        self.deleted.iter().map(|(path, _)| Source::File(path.clone())).chain(strings).collect()
    }

    /// Those prompts, in the same order.
    pub(crate) fn deleted(&self, charset: Option<Charset>, resolver: &Resolver) -> Result<Vec<Prompt>> {
        let whole = |(path, file): &(PathBuf, Removed)| {
            let (source, settings) = (Source::File(path.clone()), settings_for(path, charset, resolver)?);
            let then = self.revision.read_removed(file, Some(settings.charset)).with_context(|| source.name())?;
            Ok(prompt::whole(&source, then.unwrap_or_else(|| Decoded::exact(String::new())), settings))
        };
        self.deleted.iter().map(whole).chain(self.strings.deleted.iter().cloned().map(Ok)).collect()
    }
}

fn settings_for(path: &Path, charset: Option<Charset>, resolver: &Resolver) -> Result<Settings> {
    let mut settings = resolver.settings_for(Some(path))?;
    settings.charset = charset.unwrap_or(settings.charset);
    Ok(settings)
}
