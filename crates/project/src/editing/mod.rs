//! A file that an editor has open, checked from its unsaved text. Every offset is one in that text.

mod fixes;
mod place;
mod silencing;

use std::cell::OnceCell;
use std::ops::Range;

use anyhow::Result;
use prompthone_core::{Edit, Finding};

pub use self::place::Place;
pub use self::silencing::Silencing;
use crate::checking;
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
        let mut prompts = place.prompts_in(text)?;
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

    /// Those that overlap or touch the span, from the narrowest.
    pub fn findings_at(&self, span: Range<usize>) -> Vec<&Finding> {
        let is_there = |finding: &&Finding| finding.start <= span.end && span.start <= finding.end;
        let mut findings: Vec<&Finding> = self.findings().filter(is_there).collect();
        findings.sort_by_key(|finding| finding.end - finding.start);
        findings
    }

    fn prompt_with(&self, finding: &Finding) -> Option<&Prompt> {
        self.results.iter().find(|(_, checked)| checked.report.findings.contains(finding)).map(|(prompt, _)| prompt)
    }
}
