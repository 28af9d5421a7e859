//! The progress bar of a stream.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use prompthone_project::source::Source;
use prompthone_project::text::counted;

use crate::output;

/// Cleared from the screen when dropped.
pub(super) struct Progress {
    bar: Option<ProgressBar>,
    records: usize,
}

impl Progress {
    pub(super) fn new(source: &Source, quiet: bool) -> Self {
        // Results that scroll past on the terminal would tear the bar, and show progress by themselves.
        let wanted = !quiet && io::stderr().is_terminal() && !output::stdout_is_terminal();
        Self { bar: wanted.then(|| bar_for(source)), records: 0 }
    }

    pub(super) fn advance(&mut self, bytes: usize, records: usize) {
        self.records += records;
        if let Some(bar) = &self.bar {
            bar.set_message(counted(self.records, "record"));
            bar.inc(bytes as u64);
        }
    }
}

fn bar_for(source: &Source) -> ProgressBar {
    let file = source.path().and_then(|path| path.metadata().ok()).filter(|metadata| metadata.is_file());
    let (bar, template) = match file {
        Some(file) => (ProgressBar::new(file.len()), "{bar:30} {percent}%  {msg}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {msg}, {binary_bytes_per_sec}"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
