//! `hone ledger log` and `hone ledger correct`
//!
//! Both are about the flagged message that the agent in this folder is working on, if there is one. They put its
//! entry in the ledger now, and the hook completes that entry at the next message instead of adding another.

use anyhow::{Context, Result};
use prompthone_hook::event::flags;
use prompthone_hook::learning::{Entry, Ledger, Signal, Tier, UNKNOWN, names};
use prompthone_hook::store::salt::Salt;
use prompthone_hook::store::sessions::{Pending, Session, State};
use prompthone_hook::store::{self, Locked, ledger};
use prompthone_project::text::visible;

use crate::output;

#[derive(clap::Args)]
pub(super) struct LogArgs {
    /// What the word stood for: a path, `last_edited_file`, `last_failed_command` or `last_thing_named`
    #[arg(long, value_name = "TARGET")]
    resolved_to: String,
    /// How sure the agent was, from 0 to 1
    #[arg(long, value_parser = fraction)]
    confidence: f64,
    /// The tier that the agent used [default: follows from the confidence]
    #[arg(long, value_enum, ignore_case = true)]
    tier: Option<Tier>,
    /// The ambiguous word [default: the one that the hook flagged]
    #[arg(long, value_name = "WORD")]
    pronoun: Option<String>,
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("not a number from 0 to 1")
}

pub(super) fn log(args: &LogArgs, store: &Locked) -> Result<()> {
    let resolved_to = names::storable(&args.resolved_to);
    if resolved_to != args.resolved_to {
        output::warn("--resolved-to is neither a path nor a signal's name, so its words are not stored");
    }
    let pronoun = args.pronoun.as_deref().and_then(flags::flaggable);
    let mut waiting = waiting(store)?;
    ledger::update(store, |ledger| {
        let own = Entry {
            timestamp: store::now(),
            pronoun: pronoun.clone().unwrap_or_else(|| UNKNOWN.to_owned()),
            prompt_hash: None,
            resolved_to: resolved_to.to_owned(),
            signal: Signal::named(resolved_to),
            tier_used: args.tier.unwrap_or(ledger.calibration.bands().tier(args.confidence)),
            confidence: args.confidence,
            was_corrected: false,
        };
        // A message can hold several ambiguous words; each further one gets an entry of its own.
        if let Some((_, pending)) = waiting.as_mut().filter(|(_, pending)| !pending.logged) {
            let Entry { timestamp, prompt_hash, pronoun: flagged, .. } = pending.entry.clone();
            // The signal is credited when the outcome is known.
            pending.entry = Entry { timestamp, prompt_hash, pronoun: pronoun.unwrap_or(flagged), signal: None, ..own };
            enter(pending, ledger);
        } else {
            own.signal.inspect(|&signal| ledger.calibration.observe(signal, true));
            ledger.add(own);
            ledger.review();
        }
        Ok(())
    })?;
    keep_waiting(waiting, store)?;
    output::tell("Logged.\n");
    Ok(())
}

pub(super) fn correct(store: &Locked) -> Result<()> {
    let mut waiting = waiting(store)?;
    let word = ledger::update(store, |ledger| match &mut waiting {
        Some((_, pending)) => {
            pending.entry.was_corrected = true;
            enter(pending, ledger);
            Ok(pending.entry.pronoun.clone())
        }
        None => Ok(ledger.correct_latest().context("the ledger has no resolution to correct")?.pronoun.clone()),
    })?;
    keep_waiting(waiting, store)?;
    output::tell(format_args!("Marked the latest resolution, of \"{}\", as wrong.\n", visible(&word)));
    Ok(())
}

fn waiting(store: &Locked) -> Result<Option<(Session, Box<Pending>)>> {
    Ok(Session::waiting_in(store, &Salt::load(store)?, &std::env::current_dir().unwrap_or_default()))
}

fn enter(pending: &mut Pending, ledger: &mut Ledger) {
    ledger.put(pending.entry.clone(), pending.logged);
    pending.logged = true;
}

fn keep_waiting(waiting: Option<(Session, Box<Pending>)>, store: &Locked) -> Result<()> {
    waiting.map_or(Ok(()), |(session, pending)| session.save(store, &State::Waiting(pending)))
}
