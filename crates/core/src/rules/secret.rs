use super::Definition;
use crate::analysis::Document;
use crate::message::say;
use crate::secret::{self, Kind, Secret};
use crate::{Finding, Options, Rule, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "secret",
    alias: None,
    severity: Severity::Error,
    summary: "A key, token or password pasted into the prompt",
    explanation: "\
A prompt goes to a model's provider, into logs and often into git. The rule finds private keys, keys that start as a \
known service's do, passwords in URLs and commands, and values beside or below a name such as `password` or \
`şifre`, in code blocks and tables too. It never repeats the secret.

It reports only what is probably real. Variables, plain words, public values and dummies (`your-api-key`, \
`password123`, `sk-abc123`) fail no build, and neither does a random string with no known prefix and no name beside it, \
which is more often an id. Reports hide such values all the same, and no provider gets them.",
    example: (
        "Connect with postgres://app:tR7vq2LmX9@db.internal/shop",
        "Connect with postgres://app:${DB_PASSWORD}@db.internal/shop",
    ),
    find,
};

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let report = |Secret { span, kind }| {
        let message = match kind {
            Kind::PrivateKey => say::private_key(),
            Kind::MarkedKey => say::access_key(),
            Kind::Login => say::password(),
            Kind::Named | Kind::Possible => say::password_or_key(),
        };
        Finding::new(Rule::Secret, span, message).with_hint(say::revoke_secret())
    };
    let mut real = secret::find(&document.text);
    real.retain(|secret| secret.is_real(&document.text));
    real.dedup_by(|next, kept| next.span.start < kept.span.end);
    real.into_iter().map(report).collect()
}
