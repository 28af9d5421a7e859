//! Strips what models put around the text that they were asked for.

use crate::text::key_of;

const REASONING_TAGS: [(&str, &str); 4] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<reasoning>", "</reasoning>"),
    ("<thought>", "</thought>"),
];

/// Look-up keys of the words with which a model agrees, and of those with which it presents its work.
const ASSENTS: &[&str] = &["sure", "certainly", "okay", "absolutely", "tabii", "elbette"];
const PRESENTING: &[&str] =
    &["here", "here's", "below", "iste", "rewritten", "improved", "compact", "shortened", "refined", "revised"];
const WORKS: &[&str] = &["prompt", "version", "rewrit", "json", "istem", "surum", "hali"];

const SIGN_OFFS: &[&str] = &["let me know if you", "i hope this helps", "hope this helps", "umarim yardimci"];

/// A fence with any other label holds code, and is part of the text.
const WRAPPER_LABELS: &[&str] = &["", "json", "text", "txt", "plaintext", "markdown", "md", "prompt"];

/// A model's reply without its reasoning, its preamble, its sign-off and any fence or quotes around the whole.
/// Empty if the reasoning never ends.
///
/// ```
/// let reply = "<think>Shorter.</think>\nHere is the compact prompt:\n```\nList 3 risks.\n```";
/// assert_eq!(prompthone_core::internal::clean_reply(reply), "List 3 risks.");
/// ```
pub fn clean_reply(reply: &str) -> &str {
    let answer = without_sign_off(without_reasoning(reply.trim()));
    let body = answer.split_once('\n').filter(|(first, _)| is_preamble(first)).map(|(_, body)| body.trim());
    let text = unquoted(body.unwrap_or_else(|| without_opening(answer)));
    // After a preamble, what follows the fence is a closing remark.
    fenced(text).filter(|(_, after)| after.is_empty() || body.is_some()).map_or(text, |(inside, _)| inside)
}

/// "Sure!" or "Improved prompt:" on the rewrite's own line.
fn without_opening(reply: &str) -> &str {
    const LONGEST_OPENING: usize = 40;
    let end = reply.match_indices(['!', ':']).map(|(at, _)| at + 1).next().filter(|&end| end <= LONGEST_OPENING);
    let rest =
        end.filter(|&end| is_preamble(&reply[..end])).map(|end| reply[end..].trim_start_matches('*').trim_start());
    rest.filter(|rest| !rest.is_empty()).unwrap_or(reply)
}

fn without_sign_off(reply: &str) -> &str {
    let signs_off = |line: &str| SIGN_OFFS.iter().any(|words| key_of(line).starts_with(words));
    reply.rsplit_once('\n').filter(|(_, last)| signs_off(last)).map_or(reply, |(body, _)| body.trim_end())
}

fn unquoted(text: &str) -> &str {
    text.strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inside| !inside.contains('"'))
        .unwrap_or(text)
}

fn without_reasoning(mut reply: &str) -> &str {
    // Some chat templates open the block themselves, so that only its end is in the reply.
    let (opener, closer) = REASONING_TAGS[0];
    if let Some((before, after)) = reply.split_once(closer)
        && !before.contains(opener)
        && !before.starts_with(['{', '`'])
    {
        reply = after.trim_start();
    }
    while let Some((_, closer)) = REASONING_TAGS.iter().find(|(opener, _)| reply.starts_with(opener)) {
        reply = reply.split_once(closer).map_or("", |(_, after)| after.trim_start());
    }
    reply
}

/// "Here is the code:" may open the prompt itself, so a preamble must name the rewrite or only agree.
fn is_preamble(line: &str) -> bool {
    let line = key_of(line.trim().trim_matches(['*', '#', ' ']));
    let mut words = line.split([' ', ',', '!', '.', ':']).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default();
    let names_work = line.ends_with(':') && WORKS.iter().any(|work| line.contains(work));
    (PRESENTING.contains(&first) && names_work)
        || (ASSENTS.contains(&first) && (line.ends_with(':') || words.next().is_none()))
}

/// What an opening fence holds, and what follows it.
fn fenced(text: &str) -> Option<(&str, &str)> {
    let (opening, rest) = text.split_once('\n')?;
    let label = opening.strip_prefix("```")?.trim_start_matches('`').trim();
    let (inside, after) = rest.rsplit_once("```").filter(|_| WRAPPER_LABELS.contains(&label))?;
    Some((inside.trim_end_matches('`').trim(), after.trim()))
}
