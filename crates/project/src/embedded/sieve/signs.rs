//! What a line of code shows without being parsed.

use std::ops::Range;

use crate::embedded::Speaker;
use crate::embedded::evidence::names::{self, Callee, Name};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    None,
    /// Something has a name that may be a prompt's, which speaks only for its own value.
    Hint,
    /// Something is named for prompts.
    Name,
    /// Something is given to a model.
    Message,
}

impl Sign {
    pub(super) fn of(code: &str) -> Self {
        let (mut best, mut end) = (Self::None, 0);
        for at in names::telling_places(code) {
            if at >= end {
                end = code[at..].find(|it| !is_name_part(it)).map_or(code.len(), |length| at + length);
                best =
                    best.max(Self::of_name(last_name(&code[..end]), code[end..].trim_start_matches(['"', '\'', ']'])));
            }
        }
        best
    }

    fn of_name(name: &str, after: &str) -> Self {
        let (words, next) = (Name::of(name), after.trim_start());
        let is_parameter = [": str,", ": str)", ": string,", ": string)"].iter().any(|type_| after.starts_with(type_));
        let is_set = next.starts_with(['=', ':']) && !next.starts_with("==") && !is_parameter;
        // Otherwise it is only read here.
        let takes_value = is_set || next.starts_with(['(', '{', '[', '<', '+']) || after.starts_with('.');
        let is_called = after.starts_with(['(', '.']) && matches!(Callee::of(name), Callee::Message(_) | Callee::Model);
        if is_called || (is_set && words.is_system()) || (after.starts_with('=') && names::is_request_key(name)) {
            Self::Message
        } else if words.is_prompt() && (takes_value || next.starts_with("extends")) {
            Self::Name
        } else if is_set && (words.may_be_prompt() || names::is_request_key(name)) {
            Self::Hint
        } else {
            Self::None
        }
    }
}

/// For `role: "user"`, or the first of a pair. `span` is what the quotes hold.
pub(super) fn role(file: &str, span: Range<usize>) -> Option<Speaker> {
    let speaker = names::speaker(file.get(span.clone())?)?;
    let before = file.get(..span.start - 1)?.trim_end();
    let key = before.strip_suffix([':', '=']).map(|before| last_name(before.trim_end_matches([' ', '"', '\''])));
    let is_first_of_pair = before.ends_with(['(', '[']) && file.get(span.end + 1..)?.starts_with(',');
    (key.is_some_and(names::is_role_key) || is_first_of_pair).then_some(speaker)
}

/// Whether `lead`, the code before a string, ends by opening a call that shows or logs it.
pub(super) fn tells(lead: &str) -> bool {
    // A prefix such as `f` may follow the bracket.
    let Some((call, _)) = lead.rsplit_once('(').filter(|(_, rest)| rest.len() <= 1) else { return false };
    let before = call.trim_end_matches(is_name_part);
    let path = &call[before.strip_suffix('.').map_or(before, |owner| owner.trim_end_matches(is_name_part)).len()..];
    Callee::of(path) == Callee::Teller
}

/// The variable that `lead` sets.
pub(super) fn holder(lead: &str) -> Option<&str> {
    let target = lead.split_once('=')?.0.split(':').next()?;
    Some(last_name(target.trim_end_matches([' ', '+']))).filter(|name| !name.is_empty())
}

pub(super) fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn last_name(code: &str) -> &str {
    &code[code.trim_end_matches(is_name_part).len()..]
}
