use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Definition, repair};
use crate::lang::{Class, Document, Sentence};
use crate::text::{Block, BlockKind, Protection, TokenKind, excerpt};
use crate::{Edit, Finding, Options, Rule, Safety, Severity};

pub(crate) const DEFINITION: Definition = Definition {
    name: "duplicate-block",
    alias: Some("dedup"),
    severity: Severity::Warning,
    summary: "A block that repeats an earlier one",
    explanation: "\
Blocks are the text between blank lines. Two are duplicates when their sets of four-word runs have a Jaccard \
similarity of 0.8 or more. The fix removes the later one.

If the two differ in a fact (a number, a name in code, a \"not\"), or each belongs to its own heading or example, both \
stay and the finding has no fix. If the later one has a content word of its own, or holds a code block, the fix is unsafe.",
    example: ("Log one line per request.\n\nUse tabs.\n\nLog one line per request.", "Log one line per request.\n\nUse tabs."),
    find,
};

const SHINGLE_WORDS: usize = 4;

/// Each shingle remembers this many blocks, so that text made of near-duplicates still takes linear time.
const MOST_HOLDERS: usize = 8;

/// The blocks between two blank lines.
struct Chunk<'d> {
    first: Sentence<'d>,
    last: Sentence<'d>,
    /// The heading, tag or lead-in that it belongs to.
    owner: usize,
    /// Sorted, without repeats.
    shingles: Vec<u64>,
}

impl<'d> Chunk<'d> {
    fn sentences(&self) -> impl Iterator<Item = Sentence<'d>> + use<'d> {
        let document = self.first.document;
        (self.first.index..=self.last.index).filter_map(move |index| document.sentence(index))
    }
}

fn find(document: &Document<'_>, _: &Options<'_>) -> Vec<Finding> {
    if document.blocks().len() < 2 || is_about_verse(document) {
        return Vec::new();
    }
    let chunks = chunks(document);
    let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    let mut findings = Vec::new();
    for (at, chunk) in chunks.iter().enumerate() {
        // Two sets this similar share a member among the lowest fifth of each.
        let prefix = &chunk.shingles[..chunk.shingles.len() / 5 + 1];
        let mut earlier: Vec<usize> =
            prefix.iter().filter_map(|shingle| holders.get(shingle)).flatten().copied().collect();
        earlier.sort_unstable();
        earlier.dedup();
        let twins = earlier
            .iter()
            .take(4 * MOST_HOLDERS)
            .map(|&other| &chunks[other])
            .filter(|other| is_similar(&other.shingles, &chunk.shingles));
        let twin = twins.min_by_key(|twin| (twin.owner != chunk.owner, twin.shingles != chunk.shingles));
        findings.extend(twin.map(|twin| report(twin, chunk)));
        if twin.is_none_or(|twin| twin.owner != chunk.owner || twin.shingles != chunk.shingles) {
            for &shingle in prefix {
                let known = holders.entry(shingle).or_default();
                known.truncate(MOST_HOLDERS - 1);
                known.push(at);
            }
        }
    }
    findings
}

/// A refrain is meant to repeat.
fn is_about_verse(document: &Document<'_>) -> bool {
    document.sentences().any(|sentence| sentence.has(Class::VERSE))
        && !document.blocks().iter().any(|block| block.kind == BlockKind::Heading)
}

fn chunks<'d>(document: &'d Document<'d>) -> Vec<Chunk<'d>> {
    let mut owner = 0;
    let mut chunks = Vec::new();
    for blocks in document.blocks().chunk_by(|_, next| !next.after_blank) {
        let mut sentences = blocks.iter().flat_map(|block| document.sentences_in(block));
        let Some(first) = sentences.clone().next() else { continue };
        let last = sentences.next_back().unwrap_or(first);
        let divides = |block: &Block| matches!(block.kind, BlockKind::Heading | BlockKind::Protected(Protection::Tag));
        let is_introduced = first.previous().is_some_and(|previous| previous.end_mark() == ":");
        owner += usize::from(blocks.iter().any(divides) || first.is_label());
        let mut chunk = Chunk {
            first,
            last,
            owner: if is_introduced { usize::MAX - first.index } else { owner },
            shingles: Vec::new(),
        };
        let is_comparable = |block: &Block| block.kind != BlockKind::Protected(Protection::Material);
        if blocks.iter().all(is_comparable)
            && last.end_mark() != ":"
            && first.language().is_some()
            && last.block().kind != BlockKind::Heading
        {
            chunk.shingles = shingles(&chunk);
        }
        chunks.extend(Some(chunk).filter(|chunk| !chunk.shingles.is_empty()));
    }
    chunks
}

fn shingles(chunk: &Chunk<'_>) -> Vec<u64> {
    let mut words = Vec::new();
    for sentence in chunk.sentences() {
        for at in 0..sentence.len() {
            match sentence.kind(at) {
                Some(TokenKind::Protected(_)) => {
                    words.extend(sentence.text(at).split_ascii_whitespace().map(|word| FxBuildHasher.hash_one(word)))
                }
                Some(TokenKind::Word | TokenKind::Number) => words.push(FxBuildHasher.hash_one(sentence.key(at))),
                _ => {}
            }
        }
    }
    let mut shingles: Vec<u64> = words.windows(SHINGLE_WORDS).map(|run| FxBuildHasher.hash_one(run)).collect();
    shingles.sort_unstable();
    shingles.dedup();
    shingles
}

/// A Jaccard similarity of at least 4/5.
fn is_similar(left: &[u64], right: &[u64]) -> bool {
    let is_enough = |shared: usize| 5 * shared >= 4 * (left.len() + right.len() - shared);
    is_enough(left.len().min(right.len()))
        && is_enough(left.iter().filter(|shingle| right.binary_search(shingle).is_ok()).count())
}

fn facts<'d>(chunk: &Chunk<'d>) -> impl Iterator<Item = &'d str> + use<'d> {
    chunk.sentences().flat_map(|sentence| {
        (0..sentence.len()).filter_map(move |at| match sentence.kind(at)? {
            TokenKind::Protected(_) | TokenKind::Number => Some(sentence.text(at)),
            _ if sentence.is_negated(at) => Some("not"),
            _ => sentence.marker(at).or_else(|| sentence.number_word(at)).map(|found| found.value),
        })
    })
}

fn report(earlier: &Chunk<'_>, later: &Chunk<'_>) -> Finding {
    let span = later.first.span().start..later.last.span().end;
    let finding = |message: &str| Finding::new(Rule::DuplicateBlock, span.clone(), message);
    let (mut old_facts, mut new_facts) = (facts(earlier), facts(later));
    let mut pairs =
        std::iter::from_fn(|| Some((old_facts.next(), new_facts.next())).filter(|pair| *pair != (None, None)));
    if let Some((old, new)) = pairs.find(|(old, new)| old != new) {
        let quote = |fact: Option<&str>| {
            fact.map_or("nothing".to_owned(), |fact| {
                format!("\"{}\"", excerpt(fact.rsplit(':').next().unwrap_or(fact)))
            })
        };
        return finding("this block nearly repeats an earlier one, but differs in a fact").with_hint(format!(
            "the earlier block has {} where this one has {}",
            quote(old),
            quote(new)
        ));
    }
    if earlier.owner != later.owner {
        return finding("this block repeats one under another heading or example")
            .with_hint("state it once, where it applies to both");
    }
    let holds_code = later.sentences().any(|sentence| sentence.block().is_protected());
    let edit = Edit::new(Rule::DuplicateBlock, repair::blocks_removal(later.first, later.last), "");
    finding("this block repeats an earlier one").with_fix(
        "Remove the repeat",
        if holds_code { Safety::Unsafe } else { Safety::Safe },
        vec![edit],
    )
}
