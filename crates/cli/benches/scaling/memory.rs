//! The two targets for peak memory.

use std::fs::File;
use std::io::{self, Write};

use anyhow::{Result, ensure};

use crate::process::{Hone, prepare};
use crate::shapes;

const PROSE_MEGABYTES: usize = 10;
const MOST_TO_PROSE: f64 = 30.0;
const MOST_STREAM_MEGABYTES: f64 = 100.0;

/// `refine` on one long prompt, in each language.
pub(crate) fn of_prose(hone: &Hone) -> Result<()> {
    let mut holds = true;
    for shape in shapes::PROSE {
        let cost = hone.run("refine AGENTS.md", prepare(shape, PROSE_MEGABYTES * 1_000_000)?.path())?;
        ensure!(cost.status == Some(0), "the {} prose was not refined", shape.name);
        let (name, peak) = (shape.name, cost.megabytes);
        let ratio = peak / PROSE_MEGABYTES as f64;
        writeln!(io::stdout(), "{PROSE_MEGABYTES} MB of {name}: peak {peak:.0} MB, {ratio:.1} times the input")?;
        holds &= ratio <= MOST_TO_PROSE;
    }
    ensure!(holds, "the peak is over {MOST_TO_PROSE} times the input");
    Ok(())
}

/// `refine --jsonl` on many short records.
pub(crate) fn of_stream(hone: &Hone, megabytes: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    shapes::STREAMS[0].write(megabytes * 1_000_000, 0, File::create(folder.path().join("AGENTS.md"))?)?;
    let cost = hone.run(crate::STREAM.1, folder.path())?;
    writeln!(io::stdout(), "{megabytes} MB: {:.1} s, peak {:.1} MB", cost.seconds, cost.megabytes)?;
    ensure!(cost.status == Some(0), "the stream was not answered");
    ensure!(cost.megabytes < MOST_STREAM_MEGABYTES, "the peak is over {MOST_STREAM_MEGABYTES} MB");
    Ok(())
}
