//! Finds the text that a prompt hands over to be translated, proofread, summarised or imitated. When unsure, it
//! protects: the cost is a missed fix, never a changed text.

use super::{Class, Document, Sentence, Table};
use crate::text::{BlockKind, Protection, is_capitalized};

/// How far a handed-over text runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// The rest of the block, or the list or block that comes next.
    Block,
    /// To the end of the section, or of a prompt that has no sections.
    Section,
}

/// Marks each sentence that is material.
pub(super) fn find(document: &Document<'_>) -> Vec<bool> {
    let mut is_material = vec![false; document.readings.len()];
    let mut marked_back = 0;
    let mut has_heading = false;
    let mut index = 0;
    while let Some(sentence) = document.sentence(index) {
        has_heading |= sentence.block().kind == BlockKind::Heading;
        let start = if opens_letter(sentence) { index } else { index + 1 };
        let reach = if start == index { Some(Reach::Section) } else { hands_over(sentence, has_heading) };
        if points_back(sentence) {
            is_material[marked_back..index].fill(true);
            marked_back = index;
        }
        index = reach.map_or(index + 1, |reach| end_of_material(sentence, reach, has_heading));
        is_material[start..index].fill(true);
    }
    is_material
}

fn hands_over(sentence: Sentence<'_>, has_heading: bool) -> Option<Reach> {
    let cues = Class::HANDOVER | Class::MATERIAL | Class::SPEAKER | Class::SPEECH | Class::EXAMINING;
    if !sentence.has(cues) {
        return None;
    }
    let next = sentence.next()?;
    let body = sentence.body_len();
    let names_text = sentence.has(Class::MATERIAL);
    if sentence.block().kind == BlockKind::Heading {
        let is_title =
            body <= 3 && (sentence.is(0, Class::MATERIAL) && is_example(sentence, 0) || ends_in_text(sentence));
        return is_title.then_some(Reach::Section);
    }
    // Quotes or a fence show where the text ends, and protect it already.
    if is_delimited(next) {
        return None;
    }
    let points = sentence.has(Class::POINTER);
    let works_on_text = sentence.has(Class::HANDOVER) && (points || sentence.command_verb().is_some());
    // In a document with sections, or in a list, a lead-in governs its own example and no more.
    let far = if has_heading || sentence.block().is_item() { Reach::Block } else { Reach::Section };
    if sentence.end_mark() == ":" {
        let presents =
            points && (ends_in_text(sentence) || (names_text && sentence.has(Class::EXAMINING | Class::COPULA)));
        let examines_this = sentence.has(Class::EXAMINING) && sentence.is(body.wrapping_sub(1), Class::POINTER);
        let is_text_label = sentence.is_label() && ends_in_text(sentence);
        if works_on_text || presents || examines_this || is_text_label {
            return Some(far);
        }
        let quotes = sentence.is(body.wrapping_sub(1), Class::SPEECH) || (sentence.is_label() && is_speaker(sentence));
        return (quotes || ends_in_text(sentence) || sentence.has(Class::MENTION)).then_some(Reach::Block);
    }
    let is_about_text =
        works_on_text || (names_text && (sentence.has(Class::EXAMINING) || sentence.key(0).starts_with("here")));
    let is_bare = works_on_text && sentence.index == 0 && body <= 4 && next.starts_line();
    (((points && is_about_text) || is_bare) && !has_heading && !sentence.block().is_item()).then_some(Reach::Section)
}

fn is_example(sentence: Sentence<'_>, at: usize) -> bool {
    matches!(sentence.key(at), "example" | "examples" | "sample" | "samples")
}

/// Whether the last word, before any number or "below", names a text.
fn ends_in_text(sentence: Sentence<'_>) -> bool {
    let last =
        (0..sentence.body_len()).rfind(|&at| sentence.is_word(at) && !sentence.is(at, Class::POINTER | Class::COPULA));
    last.is_some_and(|at| sentence.is(at, Class::MATERIAL))
}

fn is_speaker(label: Sentence<'_>) -> bool {
    label.is(0, Class::SPEAKER) && label.phrase(0, Table::Sections).is_none()
}

fn is_delimited(sentence: Sentence<'_>) -> bool {
    let encloses = matches!(
        sentence.protection(0),
        Some(Protection::Fence | Protection::Quotation | Protection::Template | Protection::Data)
    );
    encloses && sentence.body_len() == 1
}

/// "Dear Sam," at the start of a line.
fn opens_letter(sentence: Sentence<'_>) -> bool {
    let greets_someone =
        sentence.is(0, Class::SALUTATION) && is_capitalized(sentence.text(1)) && !sentence.is(1, Class::FUNCTION);
    greets_someone && (2..=4).any(|at| matches!(sentence.key(at), "," | "!")) && sentence.starts_line()
}

/// "Translate the above", or a closing "Proofread this."
fn points_back(sentence: Sentence<'_>) -> bool {
    let works_on_text =
        sentence.has(Class::HANDOVER) || (sentence.has(Class::EXAMINING) && sentence.has(Class::MATERIAL));
    let closes = || sentence.next().is_none() && sentence.starts_line() && sentence.has(Class::POINTER);
    works_on_text && (sentence.has(Class::BACK_POINTER) || (sentence.has(Class::HANDOVER) && closes()))
}

/// The index of the first sentence after the material that `lead_in` introduces.
fn end_of_material(lead_in: Sentence<'_>, reach: Reach, has_heading: bool) -> usize {
    let document = lead_in.document;
    let own = lead_in.block();
    let later = &document.blocks()[lead_in.block_index() + 1..];
    let closes_section =
        |kind: BlockKind| (has_heading && kind == BlockKind::Heading) || kind == BlockKind::Protected(Protection::Tag);
    let inside = match reach {
        Reach::Section => later.iter().take_while(|block| !closes_section(block.kind)).count(),
        Reach::Block if !lead_in.ends_block() => 0,
        Reach::Block if own.is_item() => later.iter().take_while(|block| block.indent > own.indent).count(),
        Reach::Block => {
            let goes_on = |(at, block): &(usize, &crate::text::Block)| {
                !closes_section(block.kind) && (*at == 0 || block.is_item() || !block.after_blank)
            };
            later.iter().enumerate().take_while(goes_on).count()
        }
    };
    later[..inside].last().unwrap_or(own).sentences.end
}

/// "Repeat this request", "how many words are in this sentence".
pub(super) fn quotes_itself(document: &Document<'_>) -> bool {
    document.sentences().any(|sentence| {
        let refers = || {
            (0..sentence.len()).any(|at| match sentence.key(at) {
                "repeat" | "repeating" | "restate" | "echo" | "recite" | "verbatim" => true,
                "count" | "many" | "letters" | "reverse" => (at..sentence.len().min(at + 8))
                    .any(|later| sentence.key(later) == "this" && sentence.is(later + 1, Class::WORDING)),
                _ => false,
            })
        };
        let repeats_all = || (0..sentence.len()).any(|at| sentence.reads(at, &["word", "for", "word"]));
        (sentence.has(Class::WORDING | Class::BACK_POINTER) && refers())
            || (sentence.has(Class::MENTION) && repeats_all() && refers())
    })
}
