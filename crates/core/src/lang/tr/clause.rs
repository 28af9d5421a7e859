//! Where a clause ends. Its verb stands there, so this decides whether "silme" forbids or names an act.

use super::nouns::is_object;
use super::verbs::{self, Form};
use crate::lang::{Aside, Class, Language, Opener, Words};
use crate::text::{BlockKind, TokenKind};

/// How far a look along a clause goes, which keeps the work linear.
pub(super) const LONGEST_CLAUSE: usize = 24;

/// Whether nothing of its clause follows the word, whatever the word is.
pub(super) fn ends_clause(sentence: Words<'_>, at: usize) -> bool {
    let next = sentence.key(at + 1);
    at + 1 >= sentence.body_len()
        || matches!(next, ";" | "—" | "–" | "…" | "ama" | "fakat" | "ancak" | "cunku" | "yoksa" | "lutfen" | "sakin")
        || (next == "," && matches!(sentence.key(at + 2), "ama" | "fakat" | "ancak" | "cunku" | "yoksa" | "lutfen"))
        || (next == "(" && sentence.key(sentence.body_len() - 1) == ")")
        || next.starts_with(['.', '!'])
        || is_closing_aside(sentence, at + 1 + usize::from(next == ","))
}

/// The "lütfen", "acaba" or "teşekkürler" that may follow the last verb.
pub(super) fn is_closing_aside(sentence: Words<'_>, at: usize) -> bool {
    let courtesy = sentence.role::<Opener>(at).filter(|found| matches!(found.value, Opener::Polite | Opener::Wonder));
    let thanks = || sentence.role::<Aside>(at).filter(|found| found.value == Aside::Thanks);
    courtesy.map(|found| found.end).or_else(|| thanks().map(|found| found.end)) == Some(sentence.body_len())
}

/// Where the clause that ends at a verb starts.
pub(super) fn clause_start(sentence: Words<'_>, verb: usize) -> usize {
    let earliest = verb.saturating_sub(LONGEST_CLAUSE);
    let ends_earlier = |&at: &usize| {
        sentence.key(at) == ";" || (is_joint(sentence, at) && sentence.is(at.wrapping_sub(1), Class::VERB))
    };
    (earliest..verb).rfind(ends_earlier).map_or(earliest, |joint| joint + 1)
}

/// A comma, "ve" or "veya", which may join clauses or mere nouns.
pub(super) fn is_joint(sentence: Words<'_>, at: usize) -> bool {
    matches!(sentence.key(at), "," | "ve" | "veya")
}

/// Whether the word is the last before the end of a clause or a joint.
pub(super) fn may_end_clause(sentence: Words<'_>, at: usize) -> bool {
    ends_clause(sentence, at) || is_joint(sentence, at + 1) || sentence.kind(at + 1) == Some(TokenKind::Punctuation)
}

/// Whether a word in -mA forbids.
pub(super) fn is_bare_ban(sentence: Words<'_>, at: usize) -> bool {
    let previous = sentence.key(at.wrapping_sub(1));
    let is_urged = urges(previous);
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
                let verb = verbs::parse(sentence.key(at));
                let is_usual_ban =
                    verb.is_some_and(|verb| Language::Turkish.entry(&verb.stem).class.contains(Class::FORBIDDABLE));
                !lists_acts && (is_object(previous) || is_usual_ban || sentence.key(at + 1) == ",")
            }
            _ => false,
        }
}

/// Words that come only with a negated verb.
pub(super) fn urges(key: &str) -> bool {
    matches!(key, "asla" | "sakin" | "hic" | "hicbir" | "kesinlikle")
}

/// "Bir açıklama" is a noun wherever it stands.
pub(super) fn follows_determiner(sentence: Words<'_>, at: usize) -> bool {
    let before = at.wrapping_sub(1);
    sentence.is(before, Class::DETERMINER) && !matches!(sentence.key(before), "bu" | "boyle" | "soyle")
}

fn is_closed_by_command(sentence: Words<'_>) -> bool {
    let last = form(sentence, sentence.body_len().wrapping_sub(1));
    sentence.end_mark().starts_with(['.', '!'])
        && matches!(last, Some(Form::Command | Form::PluralCommand | Form::BanOrNoun | Form::PluralBan))
}

pub(super) fn form(sentence: Words<'_>, at: usize) -> Option<Form> {
    verbs::parse(sentence.key(at)).map(|verb| verb.form)
}
