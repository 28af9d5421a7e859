use super::Definition;
use crate::lang::Document;
use crate::secret::{self, Kind, Secret};
use crate::{Finding, Options, Rule, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "secret",
    alias: None,
    severity: Severity::Error,
    summary: "A key, token or password pasted into the prompt",
    explanation: "\
A prompt goes to a model's provider, into logs and often into git. The rule finds private keys, keys that start as a \
known service's do, passwords in URLs and commands, and values beside a name such as `password` or `şifre`, in code \
blocks too. It never repeats the secret.

Variables, placeholders and the stock values of tutorials (`your-api-key`, `password123`) are left alone. So is a \
random string with no known prefix and no name beside it, which is more often an id.",
    example: (
        "Connect with postgres://app:tR7vq2LmX9@db.internal/shop",
        "Connect with postgres://app:${DB_PASSWORD}@db.internal/shop",
    ),
    find,
};

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let report = |Secret { span, kind }| {
        let what = match kind {
            Kind::PrivateKey => "a private key",
            Kind::MarkedKey | Kind::Random => "an access key",
            Kind::Login => "a password",
            Kind::Named => "a password or key",
        };
        Finding::new(Rule::Secret, span, format!("this looks like {what}"))
            .with_hint("revoke it, and name an environment variable in its place")
    };
    secret::find(&document.text).into_iter().filter(|secret| secret.is_real(&document.text)).map(report).collect()
}
