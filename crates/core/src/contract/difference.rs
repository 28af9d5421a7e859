//! What a comparison finds.

use crate::text::{Span, excerpt};

/// One place where two prompts do not plainly say the same.
#[derive(Debug, Clone)]
pub(crate) struct Difference {
    /// The kind of hard fact that changed. `None` where only the wording differs.
    pub(crate) violation: Option<&'static str>,
    pub(crate) message: String,
    pub(crate) original: Option<Span>,
    pub(crate) candidate: Option<Span>,
    pub(crate) repair: Option<Repair>,
}

/// A way to mend a violation that needs no judgement.
#[derive(Debug, Clone)]
pub(crate) enum Repair {
    /// Put bytes of the original in the place of bytes of the candidate. An empty place gets a block of its own.
    Restore { original: Span, candidate: Span },
    /// Ask for an answer in this language.
    NameLanguage(&'static str),
}

impl Difference {
    pub(super) fn violation(
        kind: &'static str,
        message: String,
        original: Option<Span>,
        candidate: Option<Span>,
    ) -> Self {
        Self { violation: Some(kind), message, original, candidate, repair: None }
    }

    pub(super) fn rewording(message: impl Into<String>, original: Option<Span>, candidate: Option<Span>) -> Self {
        Self { violation: None, message: message.into(), original, candidate, repair: None }
    }
}

/// A violation within a pair of clauses.
#[derive(Debug, Clone)]
pub(super) struct Fault {
    pub(super) kind: &'static str,
    pub(super) message: String,
    pub(super) repair: Option<Repair>,
}

impl Fault {
    pub(super) fn new(kind: &'static str, message: String) -> Self {
        Self { kind, message, repair: None }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Comparison {
    pub(crate) differences: Vec<Difference>,
    /// Lines of the candidate that the original lacks, but that fit what it asks for.
    pub(crate) additions: Vec<Span>,
}

/// Says what a protected text became, from shortly before its first change.
pub(super) fn changed_text(old: &str, new: &str) -> String {
    const LEAD_WORDS: usize = 5;
    let (old_words, new_words) = (old.split_whitespace(), new.split_whitespace());
    if old_words.clone().eq(new_words.clone()) {
        return format!("the white space changed in \"{}\"", excerpt(old));
    }
    let skipped = old_words.zip(new_words).take_while(|(old, new)| old == new).count().saturating_sub(LEAD_WORDS);
    let [old, new] = [old, new].map(|text| {
        let shown: Vec<&str> = text.split_whitespace().skip(skipped).take(4 * LEAD_WORDS).collect();
        format!("{}{}", if skipped > 0 { "…" } else { "" }, excerpt(&shown.join(" ")))
    });
    format!("\"{old}\" became \"{new}\"")
}
