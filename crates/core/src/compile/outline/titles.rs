//! What each title rules, so that it stays while any of that does.

use crate::analysis::Sentence;
use crate::lang::Class;
use crate::text::BlockKind;

/// For each heading, label, lead-in and item with items of its own, the first sentence that it does not rule.
pub(super) fn reaches(sentences: &[Sentence<'_>]) -> Vec<Option<usize>> {
    let mut reaches = vec![None; sentences.len()];
    let mut open: Vec<(usize, Title)> = Vec::new();
    for (at, &sentence) in sentences.iter().enumerate() {
        // A title ends with all that were opened after it.
        let first_ended = open.iter().position(|&(start, title)| title.ends_before(sentence, at == start + 1));
        open.drain(first_ended.unwrap_or(open.len())..).for_each(|(start, _)| reaches[start] = Some(at));
        open.extend(Title::of(sentence).filter(|_| open.len() < Title::DEEPEST).map(|title| (at, title)));
    }
    open.into_iter().for_each(|(start, _)| reaches[start] = Some(sentences.len()));
    reaches
}

#[derive(Clone, Copy)]
enum Title {
    Heading {
        level: usize,
    },
    /// The items that are indented further.
    Item {
        indent: usize,
    },
    /// The list or the paragraph below.
    LeadIn,
    /// The rest of its line.
    Label,
}

impl Title {
    const DEEPEST: usize = 16;
    /// A short line that serves as a heading ranks below them all.
    const PLAIN_LEVEL: usize = 7;

    fn of(sentence: Sentence<'_>) -> Option<Self> {
        let (block, next) = (sentence.block(), sentence.next()?);
        if let Some(level) = Self::level(sentence) {
            Some(Self::Heading { level })
        } else if block.is_item() && sentence.ends_block() && next.block().indent > block.indent {
            Some(Self::Item { indent: block.indent })
        } else if sentence.end_mark() == ":" {
            Some(if next.starts_line() { Self::LeadIn } else { Self::Label })
        } else {
            // "Never talk about these subjects." needs no colon to rule its list.
            let points_down = sentence.has(Class::FORWARD) && Self::level(next).is_none();
            (sentence.ends_block() && !block.is_item() && (next.block().is_item() || points_down))
                .then_some(Self::LeadIn)
        }
    }

    fn level(sentence: Sentence<'_>) -> Option<usize> {
        let block = sentence.block();
        if block.kind == BlockKind::Heading {
            let level = sentence.document.text[block.span.start..block.content_start].matches('#').count();
            return sentence.ends_block().then_some(level);
        }
        (sentence.is_plain_title() && !sentence.instructs()).then_some(Self::PLAIN_LEVEL)
    }

    fn ends_before(self, sentence: Sentence<'_>, is_first: bool) -> bool {
        let block = sentence.block();
        let opens_block = block.sentences.start == sentence.index;
        match self {
            Self::Heading { level } => Self::level(sentence).is_some_and(|other| other <= level),
            Self::Item { indent } => opens_block && block.indent <= indent,
            Self::LeadIn => !is_first && opens_block && block.after_blank && !block.is_item() && block.indent == 0,
            Self::Label => sentence.starts_line(),
        }
    }
}
