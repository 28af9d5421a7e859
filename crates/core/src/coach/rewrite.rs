//! The offline rewrite: the refined prompt, in sections where that helps, with the user's answers.

use super::{EnhanceOptions, Intent, questions};
use crate::analysis::{Document, Sentence};
use crate::guard::Draft;
use crate::text::{BlockKind, Protection, capitalize, line_end};
use crate::{Language, Options, Rule, Safety};

/// One fix can uncover another. Real prompts settle in a few.
const MOST_CHANGES: usize = 20;
/// A shorter prompt is taken in at a glance.
const LEAST_SENTENCES_FOR_SECTIONS: usize = 5;

/// The rewrite, and the lines that it adds.
pub(super) fn offline(draft: Draft<'_>, intent: Intent, options: &EnhanceOptions) -> (String, Vec<String>) {
    let mut additions = answer_lines(options, draft.document.language);
    let draft = tightened(draft);
    // Image and sound models read a description, not a brief.
    let draft = if intent.is_media() { draft } else { in_sections(&draft).unwrap_or(draft) };
    if !additions.is_empty() {
        return (with_lines(&draft.document, &additions), additions);
    }
    // An answer may ask for another form than the hint would, so only a prompt without answers gets it.
    let pass = draft.run(Rule::MissingFormat, &Options::default());
    let Some(hinted) = pass.fixed else {
        return (draft.document.into_text(), additions);
    };
    let edits = pass.findings.iter().flat_map(|finding| &finding.fixes).flat_map(|fix| &fix.edits);
    additions.extend(edits.map(|edit| edit.replacement.trim().to_owned()));
    (hinted.document.into_text(), additions)
}

/// With the safe fixes that add nothing. Unlike `refine`, this keeps no edits, scores or suggestions.
fn tightened(mut draft: Draft<'_>) -> Draft<'_> {
    let options = Options::default();
    let rules = options.rules.without(Rule::MissingFormat).without(Rule::Unstructured).without(Rule::VagueVerb);
    for _ in 0..MOST_CHANGES {
        let Some(fixed) = rules.passes().find_map(|rule| draft.run(rule, &options).fixed) else { break };
        draft = fixed;
    }
    draft
}

/// The prompt sorted into sections, if the Contract finds that nothing was torn apart.
fn in_sections(draft: &Draft<'_>) -> Option<Draft<'static>> {
    draft.document.prose().nth(LEAST_SENTENCES_FOR_SECTIONS - 1)?;
    // Where the purposes alternate, the prompt has an order of its own, such as a list of features or verses.
    let passages = draft.document.passages();
    if (1..passages.len()).any(|at| passages[..at].iter().any(|earlier| earlier.purpose == passages[at].purpose)) {
        return None;
    }
    let mut fix = draft.run(Rule::Unstructured, &Options::default()).findings.pop()?.fixes.pop()?;
    fix.safety = Safety::Safe;
    let sorted = draft.guard(vec![&mut fix])?;
    let sections = sorted.document.sentences().filter(|sentence| sentence.is_label()).count();
    (sections >= 3).then_some(sorted)
}

/// In the order of the questions, and then the user's own keys.
pub(super) fn answer_lines(options: &EnhanceOptions, language: Option<Language>) -> Vec<String> {
    let mut answers: Vec<_> =
        options.given_answers().map(|(key, answer)| (questions::wording(key, language), key, answer)).collect();
    answers.sort_by_key(|(wording, ..)| wording.map_or(u64::MAX, |wording| wording.detail.bits()));
    let lines = answers.into_iter().map(|(wording, key, answer)| match wording {
        Some(wording) => format!("{}: {answer}", wording.label),
        None if key.is_empty() => answer.to_owned(),
        None => format!("{}: {answer}", capitalize(&key.replace('_', " "))),
    });
    lines.collect()
}

/// The lines go last, unless they would then read as part of what the prompt hands over.
fn with_lines(document: &Document<'_>, lines: &[String]) -> String {
    let text = &*document.text;
    let newline = line_end(text);
    let (lines, gap) = (lines.join(newline), newline.repeat(2));
    let is_closed = |last: Sentence<'_>| match last.block().kind {
        BlockKind::Protected(Protection::Fence) => last.text(0).matches("```").count() == 2,
        BlockKind::Protected(protection) => matches!(protection, Protection::FrontMatter | Protection::Tag),
        _ => {
            last.end_mark() != ":"
                && last.protection(0) != Some(Protection::Material)
                && !last.text(last.len() - 1).starts_with("```")
        }
    };
    match document.sentences().next_back() {
        None if text.trim().is_empty() => lines,
        Some(last) if !is_closed(last) => {
            let mut blocks = document.blocks().iter();
            let front_matter =
                blocks.next().filter(|block| block.kind == BlockKind::Protected(Protection::FrontMatter));
            let (head, body) = text.split_at(front_matter.and(blocks.next()).map_or(0, |block| block.span.start));
            format!("{head}{lines}{gap}{body}")
        }
        _ => {
            let (body, trailing) = text.split_at(text.trim_end().len());
            format!("{body}{gap}{lines}{trailing}")
        }
    }
}
