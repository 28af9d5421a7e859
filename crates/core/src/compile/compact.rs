//! The `compact` candidate: only removals, each held to the Contract.

use super::{Destination, decoration};
use crate::analysis::Sentence;
use crate::guard::Draft;
use crate::text::is_capitalized;
use crate::verify::Checked;
use crate::{Edit, Fix, Options, Rule, Safety, Verdict, refine};

pub(super) fn compact(original: &Draft<'_>, destination: Destination) -> String {
    if original.document.quotes_itself {
        return original.without_directives();
    }
    let rules = [Rule::Filler, Rule::DuplicateBlock].into_iter().collect();
    let options = Options { rules, language: original.language, ..Options::default() };
    let refined = refine(&plain(original, destination), &options).refined;
    if original.directives.is_empty() {
        return refined;
    }
    // The fixes were checked with the directives in place, and a line can read differently without its directive.
    let source = Draft::new(original.without_directives(), original.language);
    let stripped = Draft::new(refined, original.language).without_directives();
    let holds = Checked::new(&source, &stripped).verification.verdict == Verdict::Preserved;
    if holds { stripped } else { source.document.into_text() }
}

/// Without decoration and wordy phrases. Only the text is returned, as a draft takes many times the memory.
fn plain(original: &Draft<'_>, destination: Destination) -> String {
    // Marks go first, since no word is cut from inside them.
    let bare = applied(original, decoration::removals(&original.document, destination));
    let bare = bare.as_ref().unwrap_or(original);
    let plain = applied(bare, bare.document.prose().flat_map(wordy_phrases).collect());
    plain.as_ref().unwrap_or(bare).document.text.to_string()
}

fn applied(draft: &Draft<'_>, groups: Vec<Vec<Edit>>) -> Option<Draft<'static>> {
    let groups = groups.into_iter().filter(|edits| !edits.is_empty());
    let mut fixes: Vec<Fix> = groups.map(|edits| Fix { title: String::new(), safety: Safety::Safe, edits }).collect();
    draft.directives.filter_fixes(Rule::Filler, &mut fixes);
    draft.guard(fixes.iter_mut().collect())
}

fn wordy_phrases(sentence: Sentence<'_>) -> impl Iterator<Item = Vec<Edit>> {
    (0..sentence.len()).filter_map(move |at| {
        let wordy = sentence
            .wordy_phrase(at)
            .filter(|wordy| !sentence.source_of(at..wordy.end).contains('*') && sentence.is_own())?;
        let plain = if is_capitalized(sentence.text(at)) {
            crate::text::capitalize(wordy.value)
        } else {
            wordy.value.to_owned()
        };
        Some(vec![Edit::new(Rule::Filler, sentence.span_of(at..wordy.end), plain)])
    })
}
