//! A file that an editor has open, checked from its unsaved text. Every offset is one in that text.

mod place;
mod silencing;

use std::cell::OnceCell;
use std::ops::Range;

use anyhow::{Result, ensure};
use prompthone_core::{Edit, Finding};

pub use self::place::Place;
pub use self::silencing::Silencing;
use crate::checking;
use crate::encoding::Decoded;
use crate::files::read::{MAX_BYTES, TOO_LARGE};
use crate::prompt::{self, Prompt};
use crate::results::check::Checked;
use crate::source::Source;

pub struct OpenFile {
    place: Place,
    results: Vec<(Prompt, Checked)>,
    safe_edits: OnceCell<Vec<Edit>>,
}

impl OpenFile {
    pub fn check(place: Place, text: &str) -> Result<Self> {
        ensure!(text.len() <= MAX_BYTES, TOO_LARGE);
        let source = Source::File(place.path.clone());
        let mut prompts = prompt::of_text(&source, Decoded::new(text.as_bytes(), None)?, place.settings.clone())?;
        let own = prompts.len();
        if let Some((importer, settings)) = &place.importer {
            prompts.extend(prompt::read(&Source::File(importer.clone()), settings.clone()).unwrap_or_default());
        }
        let checked = checking::check(&prompts, &[place::HERE.into()]);
        let results = prompts.into_iter().zip(checked).take(own).map(|(prompt, checked)| Ok((prompt, checked?)));
        Ok(Self { results: results.collect::<Result<_>>()?, place, safe_edits: OnceCell::new() })
    }

    /// Where each prompt starts, and its result.
    pub fn prompts(&self) -> impl Iterator<Item = (usize, &Checked)> {
        self.results.iter().map(|(prompt, checked)| (prompt.span().start, checked))
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.results.iter().flat_map(|(_, checked)| &checked.report.findings)
    }

    /// Those that overlap or touch the span.
    pub fn findings_at(&self, span: Range<usize>) -> impl Iterator<Item = &Finding> {
        self.findings().filter(move |finding| finding.start <= span.end && span.start <= finding.end)
    }

    /// What `check --fix` would change, without the unsafe fixes even if the settings allow them.
    pub fn safe_edits(&self) -> &[Edit] {
        self.safe_edits.get_or_init(|| {
            let fixable = self.results.iter().filter(|(_, checked)| !checked.report.findings.is_empty());
            let edits = fixable.flat_map(|(prompt, checked)| {
                let mut prompt = prompt.clone();
                prompt.settings.unsafe_fixes = false;
                checking::fixed(&prompt, checked).edits
            });
            edits.collect()
        })
    }
}
