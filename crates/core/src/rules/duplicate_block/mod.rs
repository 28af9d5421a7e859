mod sections;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Definition, repair};
use crate::analysis::{Document, Sentence};
use crate::lang::{Class, Marker, Table};
use crate::message::{Message, say};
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

If the two differ in a fact (a number, a name in code, a \"not\"), or each belongs to its own heading, example or branch of a template, both \
stay and the finding has no fix; the second kind is only advice, and in an instruction file `check` reports both only with `--strict`. If the later one has a content word of its own, holds a code block, is a step that a procedure may do twice, or may be pasted text, the fix is unsafe.

A section that repeats an earlier one under the same heading, with its title, is one finding. `hone check` also \
reports the words that a file shares with another that an agent loads with it: from 10 words beside the main guide, from \
40 further down, and from 100 between two topics or two agents' guides.",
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

fn find(document: &Document<'_>, options: &Options<'_>) -> Vec<Finding> {
    let mut findings = sections::repeated(document);
    let is_in_section = |block: &Finding| {
        let next = findings.partition_point(|section| section.end <= block.start);
        findings.get(next).is_some_and(|section| section.start <= block.start)
    };
    let blocks: Vec<Finding> =
        repeated_blocks(document, options).into_iter().filter(|block| !is_in_section(block)).collect();
    findings.extend(blocks);
    findings
}

fn repeated_blocks(document: &Document<'_>, options: &Options<'_>) -> Vec<Finding> {
    if document.blocks().iter().filter(|block| block.after_blank).count() < 2 || is_about_verse(document) {
        return Vec::new();
    }
    let mut chunks = chunks(document);
    if options.drops_quibbles {
        // A twin under another owner is a quibble, and most blocks have no sibling of about their length.
        let size = |chunk: &Chunk<'_>| (chunk.owner, chunk.last.span().end - chunk.first.span().start);
        let mut sizes: Vec<(usize, usize)> = chunks.iter().map(size).collect();
        sizes.sort_unstable();
        chunks.retain(|chunk| {
            let (owner, length) = size(chunk);
            let shortest = sizes.partition_point(|&other| other < (owner, 2 * length / 3));
            sizes.get(shortest + 1).is_some_and(|&other| other <= (owner, 3 * length / 2))
        });
    }
    chunks.iter_mut().for_each(|chunk| chunk.shingles = shingles(chunk));
    chunks.retain(|chunk| !chunk.shingles.is_empty());
    let mut lowest: Vec<u64> = Vec::with_capacity(chunks.iter().map(|chunk| prefix(chunk).len()).sum());
    lowest.extend(chunks.iter().flat_map(prefix));
    lowest.sort_unstable();
    if lowest.windows(2).all(|pair| pair[0] != pair[1]) {
        return Vec::new();
    }
    let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    let mut findings = Vec::new();
    for (at, chunk) in chunks.iter().enumerate() {
        let prefix = prefix(chunk);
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
        findings.extend(twin.map(|twin| report(twin, chunk, options)));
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
    !document.blocks().iter().any(|block| block.kind == BlockKind::Heading)
        && document.sentences().any(|sentence| sentence.has(Class::VERSE))
}

/// Two sets that are similar enough share a member among the lowest fifth of each.
fn prefix<'c>(chunk: &'c Chunk<'_>) -> &'c [u64] {
    &chunk.shingles[..chunk.shingles.len() / 5 + 1]
}

/// Those that can be compared, without their shingles.
fn chunks<'d>(document: &'d Document<'d>) -> Vec<Chunk<'d>> {
    let mut owner = 0;
    let mut chunks = Vec::new();
    for blocks in document.blocks().chunk_by(|_, next| !next.after_blank) {
        let mut sentences = blocks.iter().flat_map(|block| document.sentences_in(block));
        let Some(first) = sentences.clone().next() else { continue };
        let last = sentences.next_back().unwrap_or(first);
        let is_introduced = first.previous().is_some_and(|previous| previous.end_mark() == ":");
        // A block that holds a title or a branch has no twin under the same one.
        let opens_case = blocks.iter().flat_map(|block| document.sentences_in(block)).any(Sentence::opens_case);
        owner += usize::from(opens_case);
        let chunk = Chunk {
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
            chunks.push(chunk);
        }
    }
    chunks
}

fn shingles(chunk: &Chunk<'_>) -> Vec<u64> {
    let mut words = Vec::with_capacity(chunk.sentences().map(|sentence| sentence.len()).sum());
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

#[derive(PartialEq)]
enum Fact<'d> {
    Negation,
    Marker(Marker),
    /// A literal, a number or one side of a pair of opposites.
    Value(&'d str),
}

/// Each fact, with its spelling.
fn facts<'d>(chunk: &Chunk<'d>) -> Vec<(Fact<'d>, &'d str)> {
    let fact = |sentence: Sentence<'d>, at: usize| {
        let listed = || sentence.number_word(at).or_else(|| sentence.phrase(at, Table::Opposites));
        let (fact, end) = match (sentence.kind(at)?, sentence.marker(at)) {
            (TokenKind::Protected(_) | TokenKind::Number, _) => (Fact::Value(sentence.text(at)), at + 1),
            _ if sentence.is_negated(at) => (Fact::Negation, at + 1),
            (_, Some(marker)) => (Fact::Marker(marker.value), marker.end),
            _ => listed().map(|found| (Fact::Value(found.value), found.end))?,
        };
        Some((fact, sentence.source_of(at..end)))
    };
    chunk.sentences().flat_map(|sentence| (0..sentence.len()).filter_map(move |at| fact(sentence, at))).collect()
}

/// What each block has between the facts that both start and end with. `None` if their facts are equal.
fn differing_facts(earlier: &Chunk<'_>, later: &Chunk<'_>) -> Option<[Message; 2]> {
    let (old, new) = (facts(earlier), facts(later));
    let start = old.iter().zip(&new).take_while(|(old, new)| old.0 == new.0).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old.0 == new.0).count();
    let own = [&old[start..old.len() - end], &new[start..new.len() - end]];
    let quote = |facts: &[(Fact<'_>, &str)]| {
        facts.first().map_or_else(say::nothing, |(_, spelling)| say::quoted(excerpt(spelling)))
    };
    own.iter().any(|facts| !facts.is_empty()).then(|| own.map(quote))
}

/// "Run the tests", some other step, and "Run the tests" again: a procedure may mean both.
fn is_repeated_step(earlier: &Chunk<'_>, later: &Chunk<'_>) -> bool {
    earlier.last.index + 1 < later.first.index && later.first.is_repeatable_step()
}

fn report(earlier: &Chunk<'_>, later: &Chunk<'_>, options: &Options<'_>) -> Finding {
    let span = later.first.span().start..later.last.span().end;
    let finding = |message| Finding::new(Rule::DuplicateBlock, span.clone(), message);
    let quibble = |message| Finding { is_quibble: true, ..finding(message) };
    if let Some([old, new]) = differing_facts(earlier, later) {
        return quibble(say::near_repeat()).with_hint(say::facts_differ(old, new));
    }
    // A form shows by repeating a blank that there may be many.
    let is_blank = later.first.text(0).starts_with('[') && later.first.protection(0) == Some(Protection::Template);
    if earlier.owner != later.owner || (options.instruction_file && is_blank) {
        return Finding { severity: Severity::Advice, ..quibble(say::repeat_elsewhere()).with_hint(say::state_once()) };
    }
    let holds_code = later.sentences().any(|sentence| sentence.block().is_protected());
    let may_be_meant = holds_code || is_repeated_step(earlier, later) || !earlier.first.is_own();
    let safety = if may_be_meant { Safety::Unsafe } else { Safety::Safe };
    let edit = Edit::new(Rule::DuplicateBlock, repair::blocks_removal(later.first, later.last), "");
    finding(say::repeat()).with_fix("Remove the repeat", safety, vec![edit])
}
