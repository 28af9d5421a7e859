//! Finds a password by its place in a URL or a command.

use super::signs::SecretSign;
use super::values::{self, QUOTES, SHORTEST_PASSWORD, is_jumbled, is_stand_in, line_behind, up_to, within_reach};
use super::{Kind, Secret, Word};
use crate::text::Span;

/// The span counts from the start of the word.
pub(super) fn at(word: Word<'_>) -> Option<Secret> {
    let found = |span| Secret { span, kind: Kind::Login }.shifted(word.text.len());
    if let Some(address) = word.after.strip_prefix("://") {
        return in_url(word.text, address).map(|secret| secret.shifted(word.text.len() + "://".len()));
    }
    word.text.strip_prefix('-')?;
    after_user(word).or_else(|| after_flag(word)).map(found).or_else(|| joined(word))
}

/// `user:password@host`, or `token@host`.
fn in_url(scheme: &str, address: &str) -> Option<Secret> {
    let address = up_to(within_reach(address), |c| c.is_whitespace() || matches!(c, '"' | '`'));
    let user = up_to(address, |c| matches!(c, ':' | '/'));
    let Some(rest) = address[user.len()..].strip_prefix(':') else {
        let token = user.rsplit_once('@')?.0;
        return (is_jumbled(token) && !is_stand_in(token, token) && super::keys::body(token).is_none())
            .then_some(Secret { span: 0..token.len(), kind: Kind::Possible });
    };
    // A pasted password is seldom escaped, so it may hold `/` and `@`: the host follows its last `@` before a path.
    let (first, _) = rest.split_once('@')?;
    let end = first.len() + up_to(&rest[first.len()..], |c| matches!(c, '/' | '?')).rfind('@')?;
    let password = &rest[..end];
    let is_port = password.split_once(['/', '?']).is_some_and(|(port, _)| {
        port.bytes().all(|byte| byte.is_ascii_digit()) && (scheme.starts_with("http") || user.contains('.'))
    });
    let is_example = is_stand_in(password, password) || matches!(password, "pass" | "password");
    (!is_port && !is_example).then_some(Secret { span: 0..end, kind: Kind::Login }.shifted(user.len() + 1))
}

/// After curl's flag: ` user:password`. Other commands take a user's number, a date's format or a path there.
fn after_user(flag: Word<'_>) -> Option<Span> {
    let argument = flag.after.strip_prefix([' ', '=']).filter(|_| matches!(flag.text, "-u" | "--user"))?;
    let login = values::read(within_reach(argument)).span;
    let (user, password) = argument[login.clone()].split_once(':')?;
    let is_password =
        user.starts_with(char::is_alphabetic) && !password.starts_with(['/', '\\']) && !is_stand_in(password, password);
    is_password.then_some(1 + login.end - password.len()..1 + login.end)
}

/// After a flag that takes a password in the command on its line.
fn after_flag(flag: Word<'_>) -> Option<Span> {
    let argument = within_reach(flag.after.strip_prefix(' ')?);
    let mut commands =
        SecretSign::Flag.spellings().filter_map(|known| known.strip_suffix(flag.text)?.strip_suffix(' '));
    commands.find(|command| follows(flag, |word| word == *command))?;
    let span = values::read(argument).span;
    let password = &argument[span.clone()];
    (!password.starts_with('-') && !is_stand_in(password, &argument[span.start..]))
        .then(|| 1 + span.start..1 + span.end)
}

/// MySQL's `-pSecret1`, as opposed to `-p8080` or `-print0`.
fn joined(flag: Word<'_>) -> Option<Secret> {
    let argument = [flag.text.strip_prefix("-p")?, within_reach(flag.after)].concat();
    let span = values::read(&argument).span;
    let password = &argument[span.clone()];
    let is_telling = password.len() >= SHORTEST_PASSWORD
        && flag.text.contains(char::is_uppercase)
        && flag.text.contains(char::is_numeric);
    let is_mysql = || follows(flag, |word| word.starts_with("mysql") || word.starts_with("mariadb"));
    let is_flag = flag.before.trim_end_matches(QUOTES).ends_with(' ');
    (is_flag && (is_telling || is_mysql()) && !is_stand_in(password, &argument[span.start..]))
        .then(|| Secret { span, kind: Kind::Login }.shifted("-p".len()))
}

fn follows(flag: Word<'_>, is_command: impl Fn(&str) -> bool) -> bool {
    let command = line_behind(flag.before).rsplit(['|', ';', '&']).next().unwrap_or_default();
    command.split([' ', '`', '/']).any(is_command)
}
