//! `hone ledger stats`

use std::collections::BTreeMap;

use anyhow::Result;
use prompthone_hook::event::flags::Kind;
use prompthone_hook::learning::{Bands, Ledger, Signal, Tier, percent};
use prompthone_hook::store::{Store, analytics, ledger};
use serde::Serialize;

use crate::output;
use crate::render::style::STRONG;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Stats {
    messages: usize,
    flagged: usize,
    flags: BTreeMap<&'static str, usize>,
    resolution_count: u64,
    /// The figures below are about these latest ones.
    kept: usize,
    corrected: usize,
    accuracy: Option<f64>,
    tiers: BTreeMap<Tier, TierStats>,
    adaptive_threshold: f64,
    bands: Bands,
    signals: [SignalStats; 3],
}

#[derive(Default, Serialize)]
struct TierStats {
    used: usize,
    corrected: usize,
}

#[derive(Serialize)]
struct SignalStats {
    signal: Signal,
    reliability: f64,
}

pub(super) fn run(args: &Args, store: &Store) -> Result<()> {
    let stats = gather(&ledger::read(store)?, &analytics::read(store)?);
    if args.json { output::print_json(&stats) } else { output::print_styled(&report(&stats)) }
}

fn gather(ledger: &Ledger, lines: &[analytics::Line]) -> Stats {
    let mut tiers: BTreeMap<Tier, TierStats> = BTreeMap::new();
    for entry in ledger.entries() {
        let tier = tiers.entry(entry.tier_used).or_default();
        tier.used += 1;
        tier.corrected += usize::from(entry.was_corrected);
    }
    let raised = |name| lines.iter().filter(|line| line.types.iter().any(|kind| kind == name)).count();
    let calibration = &ledger.calibration;
    Stats {
        messages: lines.len(),
        flagged: lines.iter().filter(|line| line.flag_count > 0).count(),
        flags: Kind::ALL.map(|kind| (kind.name(), raised(kind.name()))).into(),
        resolution_count: ledger.resolution_count,
        kept: ledger.entries().len(),
        corrected: tiers.values().map(|tier| tier.corrected).sum(),
        accuracy: Ledger::accuracy(ledger.entries()),
        tiers,
        adaptive_threshold: calibration.threshold(),
        bands: calibration.bands(),
        signals: calibration
            .ranking()
            .map(|signal| SignalStats { signal, reliability: calibration.reliability(signal) }),
    }
}

fn report(stats: &Stats) -> String {
    let heading = |name: &str, summary: String| format!("{STRONG}{name:13}{STRONG:#}{summary}\n");
    let row = |name: &str, value: String| format!("  {name:21}{value}\n");

    let mut page = heading("Messages", format!("{}, {} flagged", stats.messages, stats.flagged));
    page.extend(stats.flags.iter().map(|(name, count)| row(name, count.to_string())));

    let accuracy = stats.accuracy.map(|share| format!(", {}% of the last {} uncorrected", percent(share), stats.kept));
    page += &heading("Resolutions", format!("{}{}", stats.resolution_count, accuracy.unwrap_or_default()));
    page.extend(stats.tiers.iter().map(|(tier, TierStats { used, corrected })| {
        row(&format!("{tier:?}").to_uppercase(), format!("{used}, {corrected} corrected"))
    }));

    let Bands { green, yellow } = stats.bands;
    let bands = format!("GREEN {green}%+, YELLOW {yellow}-{green}%, RED under {yellow}%");
    page += &heading("Threshold", format!("{}: {bands}", stats.adaptive_threshold));
    page += &format!("{STRONG}Reliability{STRONG:#}\n");
    page.extend(stats.signals.iter().map(|stats| row(stats.signal.name(), format!("{}%", percent(stats.reliability)))));
    page
}
