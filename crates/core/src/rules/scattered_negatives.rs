use super::{Definition, repair};
use crate::analysis::{Document, Sentence};
use crate::lang::{Ban, Sign};
use crate::message::say;
use crate::text::{Block, BlockKind, line_end};
use crate::{Edit, Finding, Options, Rule, Safety, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "scattered-negatives",
    alias: Some("negativeCollapse"),
    severity: Severity::Advice,
    summary: "Two or more bans in a paragraph that would be clearer as one list",
    explanation: "\
Bans buried in a paragraph are easy to miss. The fix gathers them into one \"Do NOT:\" list where the first one stands.

A ban with a condition, an exception or a reason stays as it is. So do statements (\"I don't know\"), reminders \
(\"don't forget\"), a ban that the next sentence builds on (\"... instead\"), and \"avoid\" before a noun, which would \
need a verb that you did not write. The fix is unsafe where it moves a ban past another task, or where the bans may \
be part of a pasted text.",
    example: (
        "Don't push to main. Avoid using globals. Never log tokens.",
        "Do NOT:\n- push to main\n- use globals\n- log tokens",
    ),
    find,
};

/// A sentence that holds nothing but bans.
struct Bans<'d> {
    sentence: Sentence<'d>,
    bans: Vec<Ban>,
}

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    let paragraphs = document.blocks().iter().filter(|block| block.kind == BlockKind::Paragraph && block.indent == 0);
    paragraphs.filter_map(|block| report(document, block)).collect()
}

fn report(document: &Document<'_>, paragraph: &Block) -> Option<Finding> {
    let sentences = document.sentences_in(paragraph).filter(|sentence| sentence.is_prose() && sentence.forbids());
    let bans =
        sentences.filter_map(|sentence| Some(Bans { sentence, bans: sentence.grammar().plain_bans(*sentence)? }));
    let mut found: Vec<Bans<'_>> = bans.filter(|found| stands_free(found.sentence)).collect();
    let language = found.first()?.sentence.language()?;
    found.retain(|found| found.sentence.language() == Some(language));
    let count: usize = found.iter().map(|found| found.bans.len()).sum();
    let (first, last) = (found.first().filter(|_| count >= 2)?.sentence, found.last()?.sentence);
    // In "If CI is red, wait. Do not merge." the condition reaches the ban.
    if first.previous().is_some_and(|previous| {
        previous.block_index() == first.block_index() && previous.has_condition() && !previous.forbids()
    }) {
        return None;
    }
    let together = found.iter().zip(first.index..).take_while(|(found, index)| found.sentence.index == *index).count();

    let newline = line_end(&document.text);
    let head = language.grammar().labels().ban_list;
    let mut list = format!("{head}{newline}");
    let items: Vec<String> = found
        .iter()
        .flat_map(|found| {
            found.bans.iter().map(|ban| format!("- {}", language.grammar().ban_item(*found.sentence, ban)))
        })
        .collect();
    list.push_str(&items.join(newline));
    let run_end = found[together - 1].sentence;
    let mut span = first.span().start..run_end.span().end;
    if first.index > paragraph.sentences.start {
        span.start -= first.gap_before(0).len();
        list.insert_str(0, &newline.repeat(2));
    }
    if !run_end.ends_block() {
        span.end += run_end.gap_before(run_end.len()).len();
    }
    if !run_end.ends_block() || run_end.next().is_some_and(|next| !next.block().after_blank) {
        list.push_str(&newline.repeat(if run_end.ends_block() { 1 } else { 2 }));
    }
    let mut edits = vec![Edit::new(Rule::ScatteredNegatives, span, list)];
    edits.extend(
        found[together..]
            .iter()
            .map(|moved| Edit::new(Rule::ScatteredNegatives, repair::sentence_removal(moved.sentence), "")),
    );

    let mut passed = (first.index..last.index).filter_map(|index| document.sentence(index));
    // The items of a list that follows would join this one.
    let meets_list =
        first.index + found.len() == paragraph.sentences.end && last.next().is_some_and(|next| next.block().is_item());
    let is_safe = !meets_list
        && !document.sentences_in(paragraph).any(|sentence| sentence.grammar().names_activity(*sentence))
        && found.iter().all(|found| found.sentence.is_own())
        && (together == found.len() || passed.all(Sentence::keeps_subject));
    let safety = if is_safe { Safety::Safe } else { Safety::Unsafe };
    let finding =
        Finding::new(Rule::ScatteredNegatives, first.span().start..last.span().end, say::scattered_bans(count));
    Some(finding.with_fix(format!("Gather them in a \"{head}\" list"), safety, edits))
}

/// Whether the sentence neither completes the one before it nor is taken up by the one after it.
fn stands_free(sentence: Sentence<'_>) -> bool {
    let builds_on = |next: Sentence<'_>| next.signals(0, Sign::Rejoinder) || next.has_sign(Sign::Alternative);
    let is_plain = (0..=sentence.len()).all(|at| !sentence.gap_before(at).contains('*'));
    let is_introduced =
        sentence.previous().is_some_and(|previous| previous.end_mark() == ":" && !sentence.starts_line());
    let is_whole = sentence.surely_starts() && sentence.surely_ends();
    is_plain && is_whole && !is_introduced && (sentence.ends_block() || !sentence.next().is_some_and(builds_on))
}
