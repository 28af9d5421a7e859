//! What Claude Code, Codex CLI and Gemini CLI send.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use prompthone_core::internal::hide_secrets;
use prompthone_project::encoding::without_mark;
use prompthone_project::text::quoted;
use serde_json::Value;

use crate::install::Agent;

const AUTOMATIC_SOURCES: &[&str] = &["system", "loop_wakeup", "schedule_wakeup", "poll_event"];

pub struct Payload {
    pub event: Event,
    pub(crate) session_id: Option<String>,
    pub(crate) transcript_path: Option<PathBuf>,
    pub(crate) cwd: Option<PathBuf>,
}

pub enum Event {
    SessionStart {
        /// Neither resumed nor compacted.
        is_fresh: bool,
    },
    Prompt {
        /// The agent's name for the event, which the reply must repeat.
        name: &'static str,
        text: String,
        is_automatic: bool,
        lists_attachments: bool,
    },
}

impl Payload {
    /// Input that is no JSON object is the prompt itself. Errors never quote it.
    pub fn parse(input: &str) -> Result<Self> {
        let input = without_mark(input);
        let usual_name = Agent::Claude.prompt_event();
        if !input.trim_start().starts_with('{') {
            let event = Event::Prompt {
                name: usual_name,
                text: input.to_owned(),
                is_automatic: false,
                lists_attachments: false,
            };
            return Ok(Self { event, session_id: None, transcript_path: None, cwd: None });
        }
        let json: Value = serde_json::from_str(input).map_err(|error| anyhow!("the payload is not JSON: {error}"))?;
        let field = |key: &str| json[key].as_str().filter(|value| !value.is_empty());
        let sent_name = field("hook_event_name").unwrap_or(usual_name);
        let event = match Agent::ALL.map(Agent::prompt_event).into_iter().find(|&name| name == sent_name) {
            Some(name) => Event::Prompt {
                name,
                text: json["prompt"].as_str().context("the payload has no `prompt` text")?.to_owned(),
                // A subagent's prompts are written by the agent that started it.
                is_automatic: field("agent_id").is_some()
                    || field("source").is_some_and(|source| AUTOMATIC_SOURCES.contains(&source)),
                lists_attachments: json["attachments"].get(0).is_some(),
            },
            None if sent_name == Agent::START_EVENT => {
                Event::SessionStart { is_fresh: matches!(field("source"), Some("startup" | "clear")) }
            }
            None => {
                bail!("the hook is set up for {}, an event that it has no use for", quoted(&hide_secrets(sent_name)))
            }
        };
        Ok(Self {
            event,
            session_id: field("session_id").map(str::to_owned),
            transcript_path: field("transcript_path").map(PathBuf::from),
            cwd: field("cwd").map(PathBuf::from),
        })
    }
}
