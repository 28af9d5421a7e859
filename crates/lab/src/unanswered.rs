//! Why a result had to do without a model.

use prompthone_router::Attempt;

/// A model has to write the whole prompt out again, and a longer one would outlast the timeout.
pub(crate) const MAX_PROMPT_BYTES: usize = 32 << 10;

pub struct Unanswered {
    /// What the user gets instead.
    pub(crate) consequence: String,
    pub(crate) cause: Cause,
}

pub(crate) enum Cause {
    TooLong,
    NoModelOfTier(u8),
    Failed(Vec<Attempt>),
}

impl Unanswered {
    /// A summary, then how each model ended.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let (cause, attempts) = match &self.cause {
            Cause::TooLong => (format!("a prompt over {} KiB is not sent to a model", MAX_PROMPT_BYTES >> 10), &[][..]),
            Cause::NoModelOfTier(tier) => (format!("no model of tier {tier} or higher is switched on"), &[][..]),
            Cause::Failed(attempts) => ("no model gave a usable answer".to_owned(), &attempts[..]),
        };
        let last_of_each = attempts.chunk_by(|one, next| one.model == next.model).filter_map(<[_]>::last);
        let endings = last_of_each.filter_map(|last| Some(format!("{}: {}", last.model, last.failure.as_ref()?)));
        [format!("{cause}, so {}", self.consequence)].into_iter().chain(endings)
    }
}
