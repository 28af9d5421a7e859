//! The additions that a model may not make: what only the user can know, and what belongs to another kind of prompt.

use rustc_hash::FxHashSet;

use super::Rejection;
use super::vocabulary::{Vocabulary, bare, tokens};
use crate::analysis::{Document, Sentence};
use crate::coach::clues::{self, Clue, Meaning};
use crate::coach::details::{Details, is_pasted};
use crate::lang::{Class, Table};
use crate::text::{BlockKind, Protection, excerpt, is_capitalized, is_shouted};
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
            let is_new = |clue: &Clue| !known.has_word(sentence.source_of(at..at + clue.len));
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
                None => is_name(sentence, at, &clues) && !known.has_word(text),
            }
        } else {
            false
        };
        if is_invented {
            let reason =
                format!("\"{}\" is not in the prompt; invent no path, URL, name or placeholder", excerpt(text));
            return Err(Rejection::new("invented", reason));
        }
    }
    Ok(())
}

/// The programming language that a word or a file's extension names.
fn code_language(sentence: Sentence<'_>, at: usize) -> Option<&'static str> {
    if sentence.is_word(at) {
        return sentence.noun(at, Table::CodeLanguages).map(|name| name.value);
    }
    let (_, extension) = bare(sentence.text(at)).split(':').next()?.rsplit_once('.')?;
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
            let name = bare(text);
            !name.starts_with("O(")
                && name != "--ar"
                && name.chars().skip(1).any(|c| c.is_uppercase() || "_./@(".contains(c))
        }
        _ => false,
    }
}

fn is_foreign(clue: &Clue, intent: Intent) -> bool {
    match clue.meaning {
        Meaning::Topic(Intent::Coding, CODING_TERM..) => intent != Intent::Coding,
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
    // Other languages may give every noun a capital.
    (sentence.is(at, Class::NAME) && is_capitalized(text))
        || (sentence.language().is_some()
            && !is_title
            && !is_common
            && ((is_inside && is_capitalized(text)) || is_shouted(text)))
}
