//! Answers one event from a coding agent.

mod context;
mod corrections;
mod faults;
pub mod flags;
mod memory;
pub mod message;
pub mod payload;
mod reaction;
mod referents;
pub mod switch;
pub mod transcript;

use std::io;

use anyhow::{Context, Result};
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::files::read;
use prompthone_project::settings::{Resolver, Settings};
use serde_json::{Value, json};

pub use self::faults::Faults;
use self::memory::Memory;
use self::message::Message;
use self::payload::{Event, Payload};
use self::transcript::Transcript;
use crate::store::Store;

/// Reads the event from standard input and gives the reply, if there is one. Trouble with a file costs only what
/// that file would have added.
pub fn answer(strict: bool, config: &ConfigFiles, faults: &Faults) -> Result<Option<Value>> {
    let payload = Payload::parse(&read::text(io::stdin().lock(), None).context("standard input")?.text)?;
    if let Some(folder) = &payload.cwd {
        // The project is where the agent works. If that folder is gone, the one we started in is the best guess.
        let _ = std::env::set_current_dir(folder);
    }
    if switch::disabling_file().is_some() {
        return Ok(None);
    }
    let store = faults.swallow(Store::locate());
    let memory = || Memory::open(store.as_ref(), payload.session_id.as_deref(), faults);
    match &payload.event {
        Event::SessionStart { is_fresh } => {
            memory().note_start(*is_fresh);
            Ok(None)
        }
        Event::Prompt { text, name, is_automatic, lists_attachments } => {
            let Some(mut message) = Message::typed(text).filter(|_| !is_automatic) else {
                memory().note_activity();
                return Ok(None);
            };
            message.has_attachment |= lists_attachments;
            let settings = settings(strict, config).or_else(|fault| {
                faults.note(&fault);
                settings(strict, &config.isolated())
            })?;
            let context = advise(&message, &payload, settings, memory, faults);
            Ok(context.map(|text| json!({"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}})))
        }
    }
}

fn settings(strict: bool, config: &ConfigFiles) -> Result<Settings> {
    Resolver::new(config, Layer { strict: strict.then_some(true), ..Layer::default() })?.settings_for(None)
}

fn advise<'a>(
    message: &Message,
    payload: &Payload,
    settings: Settings,
    open_memory: impl FnOnce() -> Memory<'a>,
    faults: &Faults,
) -> Option<String> {
    let flags = flags::raise(&message.text, &settings);
    let transcript = Transcript::at(payload, faults);
    let tail = if flags.is_empty() { None } else { transcript.tail() };

    // Opening takes the lock, so the work that needs none comes first.
    let mut memory = open_memory();
    memory.count(message, &flags);
    let is_first = memory.is_first_message(message, tail.as_ref());
    let rejected = memory.settle(message, &transcript);
    let Some(word) = flags.first().and_then(|flag| flag.words.first()) else {
        memory.note_unflagged();
        return None;
    };

    // Strict mode also flags what the message itself explains.
    let lacks_context = is_first
        && !message.has_attachment
        && (!settings.strict || !flags::raise(&message.text, &settings.lenient()).is_empty());
    let calibration = memory.calibration();
    let referents = match &tail {
        Some(tail) => referents::likely(tail.before(message), rejected.as_deref(), &calibration),
        None => Vec::new(),
    };
    let advice = context::Advice { bands: calibration.bands(), lacks_context, flags: &flags, referents: &referents };
    memory.await_reaction(message, word, &advice, transcript.length());
    Some(advice.render())
}
