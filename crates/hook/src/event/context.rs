//! The text that the agent gets.

use prompthone_core::internal::hide_secrets;
use prompthone_project::text::head;
use prompthone_tokens::Encoding;

use super::flags::{Flag, Kind};
use super::referents::Referent;
use crate::learning::{Bands, Tier, percent};

const TOKEN_LIMIT: usize = 160;
const MAX_PREAMBLE_TOKENS: usize = 72;
const MAX_QUOTED_CHARS: usize = 100;

pub(super) struct Advice<'a> {
    pub(super) bands: Bands,
    pub(super) lacks_context: bool,
    pub(super) flags: &'a [Flag],
    /// The most reliable first.
    pub(super) referents: &'a [Referent],
}

impl Advice<'_> {
    pub(super) fn confidence(&self) -> f64 {
        self.referents.first().map_or(0.0, |referent| referent.reliability)
    }

    pub(super) fn tier(&self) -> Tier {
        if self.lacks_context { Tier::Black } else { self.bands.tier(self.confidence()) }
    }

    pub(super) fn render(&self) -> String {
        let mut lines: Vec<String> = self.flags.iter().map(flag_line).collect();
        lines.extend(self.referents.iter().map(referent_line));
        let preamble = self.preamble();
        loop {
            let rest = lines.join("\n");
            let context = format!("{preamble}\n{rest}");
            // A token is a byte or more, so a short text needs no count, and the tables can stay on disk.
            if MAX_PREAMBLE_TOKENS + rest.len() < TOKEN_LIMIT || Encoding::O200kBase.count(&context) < TOKEN_LIMIT {
                return context;
            }
            lines.pop();
        }
    }

    /// Worded as facts, since orders from outside the conversation can trip an agent's injection defences.
    fn preamble(&self) -> String {
        let Bands { green, yellow } = self.bands;
        // The agent sees every attachment; the hook is not told of all of them.
        let black =
            if self.lacks_context { " This is a first message: with nothing attached, BLACK, ask." } else { "" };
        format!(
            "[PRONOUN-RESOLVER: Tiers, by confidence in what the user means: GREEN {green}%+, act silently; \
             YELLOW {yellow}-{green}%, state the assumption in a line and act; RED under {yellow}%, ask.{black}]"
        )
    }
}

fn flag_line(flag: &Flag) -> String {
    let label = match flag.kind {
        Kind::Pronoun => "pronouns",
        Kind::VagueReferent => "vague",
        Kind::BareImperative => "implicit verb",
    };
    let subtype = flag.subtype.map(|subtype| format!(" | subtype={subtype}")).unwrap_or_default();
    format!("[AMBIGUOUS: {label}={} | type={}{subtype}]", quote(&flag.words.join(",")), flag.kind.name())
}

fn referent_line(Referent { signal, text, reliability }: &Referent) -> String {
    format!("[LIKELY: {} | signal={} | {}%]", quote(text), signal.name(), percent(*reliability))
}

/// A JSON string on one line in which nothing can end the quotation, or open or close a flag or a tag.
fn quote(text: &str) -> String {
    // First, since a secret that is cut short may no longer look like one.
    let text = hide_secrets(text);
    let words: Vec<&str> = text.split_whitespace().take(MAX_QUOTED_CHARS).collect();
    let mut quoted = String::from('"');
    for c in head(&words.join(" "), MAX_QUOTED_CHARS).chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '[' | ']' | '<' => quoted += &format!("\\u{:04x}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_preamble_is_longer_than_assumed() {
        for yellow in 60..=80 {
            let bands = Bands { green: yellow + 20, yellow };
            let preamble = Advice { bands, lacks_context: true, flags: &[], referents: &[] }.render();
            let tokens = Encoding::O200kBase.count(&preamble);
            assert!(tokens <= MAX_PREAMBLE_TOKENS, "{tokens}");
        }
    }
}
