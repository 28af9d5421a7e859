//! Contradictions and repeats between files that an agent loads together.

#![doc(hidden)]

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::analysis::Document;
use crate::rules::{Standing, Subject, standing_claims};
use crate::text::{BlockKind, Protection, Span, TokenKind};

/// A claim is compared with this many earlier ones on its subject, which keeps the time linear.
const MOST_COMPARED: usize = 32;
/// Shorter lines, such as "Run the tests", are alike by chance.
const LEAST_BLOCK_WORDS: usize = 5;

/// What is compared of one file. It is read once, however many others the file loads with.
pub struct Digest {
    claims: Vec<(Subject, Standing)>,
    /// Each paragraph, item or code block: the hash of its words, their number, and where it is.
    blocks: Vec<(u64, usize, Span)>,
}

impl Digest {
    pub fn of(text: &str) -> Self {
        let document = Document::parse(text, None);
        let is_sent = |kind| {
            !matches!(kind, BlockKind::Heading | BlockKind::Protected(Protection::FrontMatter | Protection::Comment))
        };
        let blocks = document.blocks().iter().filter(|block| is_sent(block.kind)).filter_map(|block| {
            let mut words: Vec<&str> = Vec::new();
            for sentence in document.sentences_in(block) {
                for at in 0..sentence.len() {
                    match sentence.kind(at) {
                        Some(TokenKind::Protected(_)) => words.extend(sentence.text(at).split_whitespace()),
                        Some(TokenKind::Word | TokenKind::Number) => words.push(sentence.key(at)),
                        _ => {}
                    }
                }
            }
            let span = block.content_start..block.span.end;
            (words.len() >= LEAST_BLOCK_WORDS).then(|| (FxBuildHasher.hash_one(&words), words.len(), span))
        });
        Self { blocks: blocks.collect(), claims: standing_claims(&document) }
    }
}

/// A place in one file, and one in a file that loads before it. Files are known by their positions.
pub struct Overlap {
    pub kind: OverlapKind,
    pub later: (usize, Span),
    pub earlier: (usize, Span),
}

pub enum OverlapKind {
    /// Whether the earlier and the later say "always" or "never".
    Contradiction { are_absolute: [bool; 2] },
    /// One for each two files, at the first block that they share.
    Repeat { words: usize },
}

pub fn overlaps(files: &[&Digest]) -> Vec<Overlap> {
    let mut found = Vec::new();
    let mut claims: FxHashMap<&Subject, Vec<(usize, &Standing)>> = FxHashMap::default();
    let mut blocks: FxHashMap<u64, (usize, &Span)> = FxHashMap::default();
    for (file, digest) in files.iter().enumerate() {
        for (subject, claim) in &digest.claims {
            let earlier = claims.entry(subject).or_default();
            let mut compared = earlier.iter().rev().take(MOST_COMPARED).filter(|(other, _)| *other != file);
            found.extend(compared.find(|(_, other)| other.conflicts_with(claim)).map(|&(other, opposed)| Overlap {
                kind: OverlapKind::Contradiction { are_absolute: [opposed.is_absolute, claim.is_absolute] },
                later: (file, claim.span.clone()),
                earlier: (other, opposed.span.clone()),
            }));
            earlier.push((file, claim));
        }
        let mut repeats: FxHashMap<usize, usize> = FxHashMap::default();
        for (hash, count, span) in &digest.blocks {
            let &mut (other, first) = blocks.entry(*hash).or_insert((file, span));
            if other == file {
                continue;
            }
            let at = *repeats.entry(other).or_insert_with(|| {
                let kind = OverlapKind::Repeat { words: 0 };
                found.push(Overlap { kind, later: (file, span.clone()), earlier: (other, first.clone()) });
                found.len() - 1
            });
            if let OverlapKind::Repeat { words } = &mut found[at].kind {
                *words += count;
            }
        }
    }
    found
}
