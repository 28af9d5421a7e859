//! Whether ten times the bytes cost at most twelve times as much.

use std::path::Path;

use anyhow::Result;

use crate::process::{Hone, prepare};
use crate::shapes::Shape;

pub(crate) const HEADING: &str = "     CPU seconds, growth         peak MB, growth  instructions";

const MOST_GROWTH: f64 = 12.0;
/// Cache misses and a busy machine can each double the growth of time. Beyond that, no count of instructions excuses it.
const MOST_TIME_GROWTH: f64 = 4.0 * MOST_GROWTH;
/// A shorter run is mostly noise.
const LEAST_SECONDS: f64 = 0.005;
/// Valgrind is slow, so it gets this size and ten times that.
const COUNTED_BYTES: usize = 100_000;

/// A row of the table, and whether it is within bounds. `folders` hold the shape at two sizes.
pub(crate) fn judge(hone: &Hone, shape: &Shape, line: &str, folders: [&Path; 2]) -> Result<(String, bool)> {
    let (small, large) = (hone.run(line, folders[0])?, hone.run(line, folders[1])?);
    let (time, memory) = (large.seconds / small.seconds.max(LEAST_SECONDS), large.megabytes / small.megabytes);
    let times = format!("{:9.3}{:8.2}{time:7.1}", small.seconds, large.seconds);
    let mut row = format!("{times}{:9.0}{:8.0}{memory:7.1}", small.megabytes, large.megabytes);

    let (Some(first @ 0..=2), Some(second @ 0..=2)) = (small.status, large.status) else {
        return Ok((row + "  crashed or stopped", false));
    };
    let mut is_steep = memory > MOST_GROWTH || time > MOST_TIME_GROWTH;
    if !is_steep && time > MOST_GROWTH {
        let instructions = instruction_growth(hone, shape, line)?;
        row += &format!("{instructions:14.1}");
        is_steep = instructions > MOST_GROWTH;
    }
    Ok(if is_steep {
        (row + "  too steep", false)
    } else if first.max(second) == 2 {
        (row + "  refused", shape.name == "nested-toml")
    } else {
        (row, true)
    })
}

fn instruction_growth(hone: &Hone, shape: &Shape, line: &str) -> Result<f64> {
    let count = |bytes| hone.instructions(line, prepare(shape, bytes)?.path());
    Ok(count(10 * COUNTED_BYTES)? / count(COUNTED_BYTES)?)
}
