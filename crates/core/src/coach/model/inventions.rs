//! The additions that a model may not make: what only the user can know, and what belongs to another kind of prompt.

use rustc_hash::FxHashSet;

use super::Rejection;
use super::vocabulary::{Vocabulary, content_words, tokens};
use crate::analysis::{Document, Mood, Sentence};
use crate::coach::clues::{self, Clue, Meaning};
use crate::coach::details::{Details, is_pasted};
use crate::lang::{Class, Demand, Sign, Table};
use crate::text::{BlockKind, Protection, bare_literal, excerpt, is_capitalized, is_shouted};
use crate::{Intent, Language};

/// The weights in `intents.tsv` from which a term belongs to its intent alone.
const CODING_TERM: u32 = 4;
const MEDIA_TERM: u32 = 3;

/// The languages whose name is not their files' extension.
const EXTENSIONS: [(&str, &str); 8] = [
    ("rs", "Rust"),
    ("py", "Python"),
    ("ts", "TypeScript"),
    ("tsx", "TypeScript"),
    ("rb", "Ruby"),
    ("kt", "Kotlin"),
    ("cs", "C#"),
    ("sh", "shell"),
];

pub(super) fn check(candidate: &Document<'_>, intent: Intent, known: &Vocabulary<'_>) -> Result<(), Rejection> {
    let languages: FxHashSet<&str> =
        tokens(known.document).filter_map(|(sentence, at)| code_language(sentence, at)).collect();
    // A model can tell the language of pasted code.
    let has_code = intent == Intent::Coding
        && tokens(known.document).any(|(sentence, at)| {
            matches!(sentence.protection(at), Some(Protection::Fence | Protection::Code)) && is_pasted(sentence, at)
        });
    let mut clues = Vec::new();
    for (sentence, at) in tokens(candidate) {
        let text = sentence.text(at);
        let is_invented = if let Some(protection) = sentence.protection(at) {
            is_specific(text, protection) && !known.has_literal(text)
        } else if sentence.is_word(at) {
            clues::find(sentence, at, &mut clues);
            let is_new = |clue: &Clue| {
                !sentence
                    .source_of(at..at + clue.len)
                    .split([' ', '-'])
                    .any(|word| word.len() > 3 && known.has_word(word))
                    && !known.has_word(sentence.source_of(at..at + clue.len))
            };
            if let Some(clue) =
                clues.iter().find(|clue| is_foreign(clue, intent) && !sentence.is(at, Class::VERB) && is_new(clue))
            {
                let term = excerpt(sentence.source_of(at..at + clue.len));
                return Err(Rejection::new(
                    "foreign",
                    format!("\"{term}\" has no place in this {intent} prompt; leave it out"),
                ));
            }
            match code_language(sentence, at).filter(|_| intent == Intent::Coding || is_capitalized(text)) {
                Some(language) => {
                    !languages.contains(language) && (!has_code || language == "SQL") && !known.has_literal(text)
                }
                None => is_name(sentence, at, &clues) && !known.has_name(text),
            }
        } else {
            sentence.is_number(at) && !shapes_answer(sentence, at, intent) && !known.has_number(sentence, at)
        };
        if is_invented {
            let reason =
                format!("\"{}\" is not in the prompt; invent no path, URL, name, number or placeholder", excerpt(text));
            return Err(Rejection::new("invented", reason));
        }
    }
    candidate.prose().find(|&sentence| tells_of_writer(sentence, known)).map_or(Ok(()), |sentence| {
        let told = excerpt(sentence.source_of(0..sentence.len()));
        Err(Rejection::new("invented", format!("the prompt does not say \"{told}\"; invent nothing about the user")))
    })
}

/// A rewrite may size the answer, its parts or its frame. Any other number would be a fact about the user's case.
fn shapes_answer(sentence: Sentence<'_>, at: usize, intent: Intent) -> bool {
    const REACH: usize = 5;
    let is_part =
        |next: usize| sentence.is(next, Class::LENGTH | Class::FORMAT) || sentence.signals(next, Sign::AnswerPart);
    let numbers_step = at == 0 || sentence.signals(at - 1, Sign::StepTitle);
    intent.is_media()
        || numbers_step
        || (at + 1..=at + REACH).take_while(|&next| sentence.key(next) != ",").any(is_part)
}

/// A reason that is all news, or a statement in the first person that mostly is.
fn tells_of_writer(sentence: Sentence<'_>, known: &Vocabulary<'_>) -> bool {
    const LEAST_NEW_WORDS: usize = 4;
    let end = sentence.find_sign(Sign::Turning).map_or(sentence.len(), |turn| turn.start);
    let reason = sentence.roles::<Demand>().find(|(_, found)| found.value == Demand::Reason).map(|(at, _)| at);
    let is_new_reason = reason.is_some_and(|start| {
        let mut words = content_words(sentence).filter(|&at| at > start).peekable();
        words.peek().is_some() && words.all(|at| !known.has_word(sentence.text(at)))
    });
    is_new_reason
        || (sentence.grammar().asserts(*sentence)
            || sentence.has(Class::AUXILIARY)
            || sentence.signals(0, Sign::FirstPerson))
            && sentence.mood() == Mood::Statement
            && !sentence.instructs()
            && sentence.goal_verb().is_none()
            && sentence.has_sign(Sign::FirstPerson)
            && content_words(sentence).filter(|&at| at < end && !known.has_word(sentence.text(at))).count()
                >= LEAST_NEW_WORDS
}

/// The programming language that a word or a file's extension names.
fn code_language(sentence: Sentence<'_>, at: usize) -> Option<&'static str> {
    if sentence.is_word(at) {
        return sentence.noun(at, Table::CodeLanguages).map(|name| name.value);
    }
    let (_, extension) = bare_literal(sentence.text(at)).split(':').next()?.rsplit_once('.')?;
    let listed = EXTENSIONS.into_iter().find(|(known, _)| *known == extension).map(|(_, name)| name);
    listed.or_else(|| Language::DEFAULT.entry(extension).value(Table::CodeLanguages))
}

/// Whether a protected span names something, as `null`, `O(n)` and a quoted phrase do not.
fn is_specific(text: &str, protection: Protection) -> bool {
    match protection {
        Protection::Url | Protection::Path | Protection::Template => true,
        Protection::Tag => text.contains(' '),
        Protection::Quotation => {
            text.contains("://") || text.split(' ').any(|word| word.contains('/') && word.contains('.'))
        }
        Protection::Code | Protection::Identifier if !text.contains('\n') => {
            let name = bare_literal(text);
            !name.starts_with("O(")
                && name != "--ar"
                && (name.contains(" --") || name.chars().skip(1).any(|c| c.is_uppercase() || "_./@(".contains(c)))
        }
        _ => false,
    }
}

fn is_foreign(clue: &Clue, intent: Intent) -> bool {
    match clue.meaning {
        Meaning::Topic(Intent::Coding, CODING_TERM..) => intent != Intent::Coding,
        // Much writing is meant to be spoken.
        Meaning::Topic(Intent::Audio, _) if intent == Intent::Writing => false,
        Meaning::Topic(own, MEDIA_TERM..) => own.is_media() && !intent.is_media(),
        _ => false,
    }
}

fn is_name(sentence: Sentence<'_>, at: usize, clues: &[&Clue]) -> bool {
    let text = sentence.text(at);
    if let Some(language) = sentence.phrase(at, Table::Languages) {
        return sentence.language().map(Language::name) != Some(language.value);
    }
    let before = at.wrapping_sub(1);
    let is_inside = sentence.is_word(before) || sentence.is_number(before) || matches!(sentence.key(before), "," | "(");
    let is_title = sentence.block().kind == BlockKind::Heading || sentence.is_label();
    let is_common = text.len() == 1
        || sentence.is(at, Class::FUNCTION | Class::VERB | Class::ADVERB | Class::FORMAT)
        || clues.iter().any(|clue| {
            matches!(
                clue.meaning,
                Meaning::Detail(Details::COMMON_NAME | Details::MEDIA_SPEC | Details::LAYOUT | Details::FRAME)
            )
        });
    let bare = sentence.key(at).split('\'').next().unwrap_or_default();
    // Other languages may give every noun a capital.
    (Language::entries(bare).any(|entry| entry.class.contains(Class::NAME)) && is_capitalized(text))
        || (sentence.language().is_some()
            && !is_title
            && !is_common
            && ((is_inside && is_capitalized(text)) || is_shouted(text)))
}
