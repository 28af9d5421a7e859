//! Where a clause ends. Its verb stands there, so this decides whether "silme" forbids or names an act.

use super::nouns::is_object;
use super::verbs::{self, Form};
use crate::lang::{Class, Sentence};
use crate::text::{BlockKind, TokenKind};

/// How far a look along a clause goes, which keeps the work linear.
const LONGEST_CLAUSE: usize = 24;

/// Whether nothing of its clause follows the word, whatever the word is.
pub(super) fn ends_clause(sentence: Sentence<'_>, at: usize) -> bool {
    let next = sentence.key(at + 1);
    at + 1 >= sentence.body_len()
        || matches!(next, ";" | "—" | "–" | "…" | "ama" | "fakat" | "ancak" | "cunku" | "yoksa" | "lutfen" | "sakin")
        || (next == "," && matches!(sentence.key(at + 2), "ama" | "fakat" | "ancak" | "cunku" | "yoksa" | "lutfen"))
        || (next == "(" && sentence.key(sentence.body_len() - 1) == ")")
        || next.starts_with(['.', '!'])
}

/// A comma, "ve" or "veya", which may join clauses or mere nouns.
pub(super) fn is_joint(sentence: Sentence<'_>, at: usize) -> bool {
    matches!(sentence.key(at), "," | "ve" | "veya")
}

/// Whether the word is the last before the end of a clause or a joint.
pub(super) fn may_end_clause(sentence: Sentence<'_>, at: usize) -> bool {
    ends_clause(sentence, at) || is_joint(sentence, at + 1) || sentence.kind(at + 1) == Some(TokenKind::Punctuation)
}

/// Whether a word in -mA forbids.
pub(super) fn is_bare_ban(sentence: Sentence<'_>, at: usize) -> bool {
    let previous = sentence.key(at.wrapping_sub(1));
    let is_urged = matches!(previous, "asla" | "sakin" | "hic" | "kesinlikle");
    let is_title = sentence.block().kind == BlockKind::Heading || (sentence.end_mark() == ":" && sentence.len() <= 4);
    if follows_determiner(sentence, at) || (is_title && !is_urged && !is_object(previous)) {
        return false;
    }
    if ends_clause(sentence, at) {
        return !sentence.is_question() || at + 1 < sentence.body_len();
    }
    // Speech may put the object last: "silme bunu".
    if matches!(sentence.key(at + 1), "bunu" | "onu" | "sunu" | "beni" | "bana" | "bizi") {
        return may_end_clause(sentence, at + 1);
    }
    if !is_joint(sentence, at + 1) || at == 0 || is_joint(sentence, at - 1) {
        return false;
    }
    // "Tablo kullanma, kısa yaz" has a second clause; "veri toplama ve analiz adımlarını yaz" has none.
    let start = at + 2 + usize::from(is_joint(sentence, at + 2));
    let last = (start..start + LONGEST_CLAUSE).find(|&next| may_end_clause(sentence, next));
    let Some(last) = last.filter(|&last| sentence.is_word(last)) else { return is_urged };
    let lists_acts = start < last && form(sentence, start) == Some(Form::BanOrNoun) && last > start + 1;
    is_urged
        || match form(sentence, last) {
            Some(Form::BanOrNoun) => last > start && is_closed_by_command(sentence),
            Some(Form::Command | Form::PluralCommand | Form::PluralBan | Form::ThirdPersonBan) => {
                !lists_acts && (is_object(previous) || sentence.key(at + 1) == ",")
            }
            _ => false,
        }
}

/// "Bir açıklama" is a noun wherever it stands.
fn follows_determiner(sentence: Sentence<'_>, at: usize) -> bool {
    let before = at.wrapping_sub(1);
    sentence.is(before, Class::DETERMINER) && !matches!(sentence.key(before), "bu" | "boyle" | "soyle")
}

fn is_closed_by_command(sentence: Sentence<'_>) -> bool {
    let last = form(sentence, sentence.body_len().wrapping_sub(1));
    sentence.end_mark().starts_with(['.', '!'])
        && matches!(last, Some(Form::Command | Form::PluralCommand | Form::BanOrNoun | Form::PluralBan))
}

fn form(sentence: Sentence<'_>, at: usize) -> Option<Form> {
    verbs::parse(sentence.key(at)).map(|verb| verb.form)
}
