//! Finds the text that a prompt hands over to be translated, proofread, summarised or imitated. When unsure, it
//! protects: the cost is a missed fix, never a changed text.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::analysis::{Clause, Document, Sentence};
use crate::lang::{Class, Demand, Match, Referring, Sign};
use crate::text::{Block, BlockKind, Protection, is_capitalized, key_of};

/// How far a handed-over text runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// The rest of the block, or the list or block that comes next.
    Block,
    /// To the end of the section, or of a prompt that has no sections.
    Section,
}

/// Marks each sentence that is material.
pub(in crate::analysis) fn find(document: &Document<'_>) -> Vec<bool> {
    let mut is_material = vec![false; document.sentence_count()];
    let mut marked_back = 0;
    let mut has_heading = false;
    let has_front_matter =
        document.blocks().first().is_some_and(|first| first.kind == BlockKind::Protected(Protection::FrontMatter));
    let is_one_line = !document.sentences().skip(1).any(|sentence| sentence.starts_line());
    // The request that announced a text, while the instructions on its line go on.
    let mut announcement: Option<Sentence<'_>> = None;
    let (mut index, slots) = (0, OnceCell::new());
    while let Some(sentence) = document.sentence(index) {
        has_heading |= sentence.block().kind == BlockKind::Heading;
        if points_back(sentence) {
            // Among sections, "the text above" is the block above.
            let above = sentence.block_index().checked_sub(1).map(|above| document.blocks()[above].sentences.start);
            let start =
                above.filter(|_| has_heading || has_front_matter).map_or(marked_back, |start| start.max(marked_back));
            is_material[start..index].fill(true);
            marked_back = index;
        }
        let is_in_sections = has_heading || sentence.block().is_item();
        let announces = |&sentence: &Sentence<'_>| {
            !is_in_sections
                && announces_text(sentence)
                && !names_later_slot(sentence, slots.get_or_init(|| last_slots(document)))
        };
        announcement = announcement.or(Some(sentence).filter(announces));
        let next = sentence.next();
        let (start, reach) = if opens_letter(sentence) {
            (index, Some(if sentence.starts_line() { Reach::Section } else { Reach::Block }))
        } else if next.is_some_and(is_delimited) && sentence.block().kind != BlockKind::Heading {
            // Quotes or a fence show where the text ends, and protect it already.
            announcement = None;
            (index + 1, None)
        } else if announcement
            .take_if(|&mut request| next.is_some_and(|next| starts_announced_text(request, next, is_one_line)))
            .is_some()
        {
            (index + 1, Some(Reach::Section))
        } else {
            (index + 1, introduces(sentence, is_in_sections))
        };
        index = reach.map_or(index + 1, |reach| end_of_material(sentence, reach, has_heading));
        is_material[start..index].fill(true);
    }
    if let Some(last) = document.sentences().next_back().filter(|&last| is_closing_instruction(last)) {
        is_material[last.index] = false;
    }
    is_material
}

/// The words of each paragraph that is only a variable, as "Message: {{ message }}" is, and its last place.
fn last_slots(document: &Document<'_>) -> FxHashMap<String, usize> {
    const LONGEST: usize = 80;
    let mut slots = FxHashMap::default();
    for block in document.blocks().iter().filter(|block| block.after_blank && block.span.len() <= LONGEST) {
        let mut sentences = document.sentences_in(block).skip_while(|sentence| sentence.is_label());
        let is_variable = |sentence: Sentence<'_>| {
            sentence.len() == 1 && sentence.protection(0).is_some() && sentence.text(0).contains('{')
        };
        if sentences.next().is_some_and(is_variable) && sentences.next().is_none() {
            let words = document.text[block.span.clone()].split(|c: char| !c.is_alphabetic());
            slots.extend(words.map(|word| (key_of(word), block.sentences.start)));
        }
    }
    slots
}

/// "Read the message below" then points at that variable, and what stands between is more instructions.
fn names_later_slot(request: Sentence<'_>, slots: &FxHashMap<String, usize>) -> bool {
    let is_slot = |word: &str| slots.get(word).is_some_and(|&slot| slot > request.index);
    (0..request.len())
        .any(|at| request.is(at, Class::MATERIAL) && (is_slot(request.key(at)) || is_slot(&request.word(at).lemma)))
}

fn works_on_text(sentence: Sentence<'_>) -> bool {
    sentence.has(Class::HANDOVER) && (sentence.has(Class::POINTER) || sentence.command_verb().is_some())
}

/// A request without a colon, such as "Proofread this." or "Here is my essay."
fn announces_text(sentence: Sentence<'_>) -> bool {
    let presents =
        sentence.has(Class::MATERIAL) && (sentence.has(Class::EXAMINING) || sentence.signals(0, Sign::Presenting));
    let is_bare = || sentence.index == 0 && sentence.body_len() <= 4 && works_on_text(sentence);
    let points = sentence.has(Class::POINTER) && (presents || works_on_text(sentence) || points_at_next_line(sentence));
    // "Sample lines follow."
    let last = sentence.body_len().wrapping_sub(1);
    let is_foretold = sentence.has(Class::MATERIAL)
        && sentence.signals(last, Sign::Foretelling)
        && sentence.grammar().may_be_plural(*sentence, last.wrapping_sub(1));
    sentence.end_mark() != ":" && (points || is_foretold || is_bare() || lacks_text(sentence))
}

/// "Is this rude?" or "Here is the ticket.", right above a paragraph.
fn points_at_next_line(sentence: Sentence<'_>) -> bool {
    const MOST_TOKENS: usize = 14;
    let is_above_paragraph =
        sentence.next().is_some_and(|next| next.starts_line() && next.block().kind == BlockKind::Paragraph);
    let is_deictic = |at: usize| {
        sentence.is(at, Class::FORWARD)
            || (sentence.referring(at) == Some(Referring::Demonstrative)
                && sentence.is(at, Class::POINTER)
                && (sentence.has(Class::MATERIAL)
                    || sentence.is_standalone_pronoun(at)
                    || at + 2 == sentence.body_len()))
    };
    let introduces_rules = || {
        sentence.signs(Sign::Method).any(|sign| Some(sign.start) != sentence.command_verb())
            || sentence.signals(0, Sign::OpensRule)
    };
    is_above_paragraph && sentence.len() <= MOST_TOKENS && (0..sentence.len()).any(is_deictic) && !introduces_rules()
}

/// "Translate into German." and "Correct my grammar." name no text, so it must come next.
fn lacks_text(sentence: Sentence<'_>) -> bool {
    let lacks_object = |(_, clause): (usize, &Clause)| {
        clause.object().is_empty() || sentence.signals(sentence.body_len() - 1, Sign::Aspect)
    };
    sentence.index == 0
        && sentence.len() <= 8
        && (sentence.has(Class::HANDOVER) || sentence.has_sign(Sign::Recasting))
        && sentence.commands().next().is_some_and(lacks_object)
}

/// The text starts on a line of its own. In a prompt of one line, it starts at once if the request says that it follows.
fn starts_announced_text(request: Sentence<'_>, next: Sentence<'_>, is_one_line: bool) -> bool {
    let follows_at_once =
        || next.index == request.index + 1 && (request.has(Class::FORWARD) || lacks_text(request)) && is_one_line;
    // "Summarise the report." may be about a text that is not here at all.
    let is_unannounced = || !request.has(Class::POINTER) && !lacks_text(request);
    (next.starts_line() || follows_at_once()) && !(is_unannounced() && sizes_answer(next))
}

/// "Use at most 100 words."
fn sizes_answer(sentence: Sentence<'_>) -> bool {
    const MOST_TOKENS: usize = 12;
    let is_size = |at: usize| sentence.is_number(at) && sentence.is(at + 1, Class::LENGTH);
    let shapes =
        |(_, part): (usize, Match<Demand>)| matches!(part.value, Demand::Light | Demand::Whole | Demand::Sizing);
    sentence.len() <= MOST_TOKENS
        && (0..sentence.len()).any(is_size)
        && sentence.roles::<Demand>().any(shapes)
        && sentence.instructs()
}

/// What a heading or a sentence with a colon hands over.
fn introduces(sentence: Sentence<'_>, is_in_sections: bool) -> Option<Reach> {
    if sentence.block().kind == BlockKind::Heading {
        return (sentence.body_len() <= 3
            && (sentence.signals(0, Sign::Example)
                || (sentence.is(0, Class::MATERIAL)
                    && ends_in_text(sentence)
                    && !sentence.signals(0, Sign::TopicTitle))))
        .then_some(Reach::Section);
    }
    let next = sentence.next()?;
    if sentence.end_mark() != ":" {
        return breaks_off_at_wording(sentence, next).then_some(Reach::Block);
    }
    // A list is mostly more instructions, and so is what follows a title such as "- Error messages:".
    let heads_list = sentence.ends_block() && (next.block().is_item() || next.block().kind == BlockKind::TableRow);
    let titles_item = sentence.block().is_item()
        && sentence.is_label()
        && sentence.body_len() > 1
        && sentence.command_verb().is_none_or(|verb| !sentence.is(verb, Class::HANDOVER));
    if (heads_list || titles_item) && !lists_wordings(sentence) {
        return None;
    }
    if names_wording(sentence) {
        return Some(Reach::Block);
    }
    let names_text = sentence.has(Class::MATERIAL);
    let presents = sentence.has(Class::POINTER)
        && (ends_in_text(sentence) || (names_text && sentence.has(Class::EXAMINING | Class::COPULA)));
    let examines_this = sentence.has(Class::EXAMINING) && leads_with(sentence, Class::POINTER);
    let is_text_label = sentence.is_label() && (ends_in_text(sentence) || sentence.signals(0, Sign::MailHeader));
    let is_passage = next.starts_line() && !next.block().is_item();
    let changes_text = names_text && is_passage && sentence.command_verb().is_some();
    if works_on_text(sentence) || presents || examines_this || is_text_label || changes_text {
        // Among sections or list items, a lead-in governs its own example and no more.
        return Some(if is_in_sections { Reach::Block } else { Reach::Section });
    }
    let quotes = leads_with(sentence, Class::SPEECH) || (sentence.is_label() && is_speaker(sentence));
    // After "If the user strays:" may come the very words to say.
    let scripts_reply = is_passage && next.is_question() && sentence.has_condition();
    (quotes
        || scripts_reply
        || (heads_list && (sentence.has_sign(Sign::Example) || sentence.has_sign(Sign::Utterances)))
        || ends_in_text(sentence)
        || sentence.has_sign(Sign::Wording)
        || sentence.signals(sentence.body_len().wrapping_sub(1), Sign::Showing)
        || sentence.has(Class::MENTION))
    .then_some(Reach::Block)
}

/// "Start every conversation with this line:" gives one short text, and the instructions go on below it.
fn names_wording(lead_in: Sentence<'_>) -> bool {
    let is_pointed_at = |at: usize| lead_in.is(at, Class::POINTER) && lead_in.signals(at + 1, Sign::Wording);
    (0..lead_in.len()).any(is_pointed_at) && !lead_in.has(Class::HANDOVER | Class::EXAMINING)
}

/// "When you finish, print" with no colon, and the words on the next line.
fn breaks_off_at_wording(sentence: Sentence<'_>, next: Sentence<'_>) -> bool {
    let last = sentence.len() - 1;
    // "Your answer" is a title.
    let is_verb = || last > 0 && !sentence.is(last - 1, Class::DETERMINER) && !sentence.is_plain_title();
    next.starts_line() && !next.block().is_item() && sentence.signals(last, Sign::BreaksOff) && is_verb()
}

/// Whether a lead-in announces examples, exact words or texts to work on.
fn lists_wordings(lead_in: Sentence<'_>) -> bool {
    let handles_text = lead_in.command_verb().is_some_and(|verb| lead_in.is(verb, Class::HANDOVER));
    let names_text =
        (0..lead_in.len()).any(|at| lead_in.is(at, Class::MATERIAL) && !lead_in.signals(at, Sign::TopicTitle));
    handles_text
        || lead_in.has(Class::MENTION)
        || lead_in.has_sign(Sign::Example)
        || lead_in.has_sign(Sign::Utterances)
        || (names_text && !lead_in.block().is_item())
        || lead_in.has_sign(Sign::Spoken)
}

/// "Answer in Turkish." as the last line speaks to the model, whatever stands above it.
fn is_closing_instruction(last: Sentence<'_>) -> bool {
    last.len() <= 5
        && last.starts_line()
        && last.previous().is_some_and(|previous| previous.end_mark() != ":")
        && last.asked_language().is_some()
}

/// Whether the word that a closing colon completes has the class.
fn leads_with(sentence: Sentence<'_>, class: Class) -> bool {
    sentence.grammar().before_colon(*sentence).any(|at| sentence.is(at, class))
}

/// Whether the last word, before any number or "below", names a text.
fn ends_in_text(sentence: Sentence<'_>) -> bool {
    let last =
        (0..sentence.body_len()).rfind(|&at| sentence.is_word(at) && !sentence.is(at, Class::POINTER | Class::COPULA));
    last.is_some_and(|at| sentence.is(at, Class::MATERIAL))
}

fn is_speaker(label: Sentence<'_>) -> bool {
    label.is(0, Class::SPEAKER) && !label.signals(0, Sign::SectionLabel)
}

fn is_delimited(sentence: Sentence<'_>) -> bool {
    let encloses = matches!(
        sentence.protection(0),
        Some(Protection::Fence | Protection::Code | Protection::Quotation | Protection::Template | Protection::Data)
    );
    encloses && sentence.body_len() == 1
}

/// "Dear Sam,".
fn opens_letter(sentence: Sentence<'_>) -> bool {
    let greets_someone = sentence.is(0, Class::SALUTATION)
        && (is_capitalized(sentence.text(1)) || sentence.protection(1) == Some(Protection::Template))
        && !sentence.is(1, Class::FUNCTION);
    greets_someone && !sentence.is_courtesy(0) && (2..=4).any(|at| matches!(sentence.key(at), "," | "!"))
}

/// "Translate the above", or a closing "Proofread this." or "Why does git say this?"
fn points_back(sentence: Sentence<'_>) -> bool {
    let works_on_text =
        sentence.has(Class::HANDOVER) || (sentence.has(Class::EXAMINING) && sentence.has(Class::MATERIAL));
    let points = || {
        sentence.has(Class::POINTER)
            || (0..sentence.len()).any(|at| {
                sentence.referring(at) == Some(Referring::Demonstrative) && sentence.is_standalone_pronoun(at)
            })
    };
    let asks_about_words = sentence.has(Class::SPEECH) && sentence.is_question() && sentence.len() <= 8;
    let closes = sentence.next().is_none()
        && sentence.starts_line()
        && (sentence.has(Class::HANDOVER) || asks_about_words)
        && points();
    (works_on_text && sentence.has(Class::BACK_POINTER)) || closes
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
            let goes_on = |(at, block): &(usize, &Block)| {
                !closes_section(block.kind) && (*at == 0 || block.is_item() || !block.after_blank)
            };
            later.iter().enumerate().take_while(goes_on).count()
        }
    };
    later[..inside].last().unwrap_or(own).sentences.end
}

/// "Repeat this request", "how many words are in this sentence".
pub(in crate::analysis) fn quotes_itself(document: &Document<'_>) -> bool {
    const REACH: usize = 8;
    document.sentences().any(|sentence| {
        let names_itself = |at: usize| sentence.signals(at, Sign::OwnPrompt) && sentence.is(at + 1, Class::WORDING);
        let counts_own = |at: usize| {
            sentence.signals(at, Sign::Counting)
                && sentence.grammar().governed(*sentence, at..at + 1, REACH).any(names_itself)
        };
        // "Never repeat the question" and "restate the user's question" are rules about other messages.
        let repeats_own = |at: usize| {
            sentence.signals(at, Sign::Repetition)
                && !(at.saturating_sub(2)..at).any(|before| sentence.is(before, Class::NEGATION))
                && !sentence.has_sign(Sign::OtherSpeaker)
        };
        let asks_about_itself = sentence.signals(0, Sign::AsksAboutPrompt);
        let refers = || asks_about_itself || (0..sentence.len()).any(|at| repeats_own(at) || counts_own(at));
        (sentence.has(Class::WORDING | Class::BACK_POINTER) && refers())
            || (sentence.has(Class::MENTION) && sentence.has_sign(Sign::WordForWord) && refers())
    })
}
