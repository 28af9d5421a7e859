//! Why a result had to do without a model.

use prompthone_router::Attempt;

use super::request::MAX_PROMPT_BYTES;

pub(super) struct Unanswered {
    /// What the user gets instead.
    pub(super) consequence: String,
    pub(super) cause: Cause,
}

pub(super) enum Cause {
    TooLong,
    NoModelOfTier(u8),
    Failed(Vec<Attempt>),
}

impl Unanswered {
    /// A summary, then how each model ended.
    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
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
