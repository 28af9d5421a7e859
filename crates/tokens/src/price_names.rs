//! Reads a model's name for the table of prices. It is stricter than for counting: models that share a tokenizer
//! seldom share a price.

/// What may stand last before a model's name in a path. Any other owner may have tuned the model.
const HOSTS: [&str; 9] =
    ["anthropic", "azure", "bedrock", "gemini", "google", "models", "openai", "openrouter", "vertex_ai"];

/// The names to look for, the most exact first, since a snapshot can have a price of its own.
pub(crate) fn spellings(id: &str) -> Vec<String> {
    let id = id.to_ascii_lowercase();
    let mut path = id.rsplit('/');
    let name = path.next().unwrap_or_default();
    if path.next().is_some_and(|owner| !HOSTS.contains(&owner)) {
        return Vec::new();
    }
    let name = without_bedrock(name).replace(['.', '@'], "-");
    match split_date(&name) {
        Some((model, date)) => vec![name.clone(), format!("{model}-{date}"), model.to_owned()],
        None => vec![name],
    }
}

/// Bedrock writes `us.anthropic.NAME-v1:0`.
fn without_bedrock(id: &str) -> &str {
    let Some((_, name)) = id.split_once("anthropic.") else { return id };
    let is_revision = |revision: &str| revision.bytes().all(|byte| byte.is_ascii_digit() || byte == b':');
    name.rsplit_once("-v").filter(|(_, revision)| is_revision(revision)).map_or(name, |(name, _)| name)
}

/// The model and the date of a snapshot, as `YYYY-MM-DD`.
fn split_date(name: &str) -> Option<(&str, String)> {
    ["-YYYY-MM-DD", "-YYYYMMDD"].into_iter().find_map(|form| {
        let (model, date) = name.split_at_checked(name.len().checked_sub(form.len())?)?;
        let fits = |(byte, mark): (u8, u8)| if mark == b'-' { byte == mark } else { byte.is_ascii_digit() };
        let digits = date.bytes().zip(form.bytes()).all(fits).then(|| date.replace('-', ""))?;
        Some((model, format!("{}-{}-{}", &digits[..4], &digits[4..6], &digits[6..])))
    })
}
