//! Merges a piece of any length in O(n log n) time, so that a huge run of one character cannot stall a count.

use crate::layout::NO_RANK;
use crate::min_tree::MinTree;
use crate::vocabulary::Vocabulary;

/// The number of tokens in `piece`.
#[inline(never)]
pub(crate) fn count(vocabulary: &Vocabulary, piece: &[u8]) -> usize {
    let mut joins = MinTree::new(piece.windows(2).map(|pair| vocabulary.merged_bytes(pair[0], pair[1])));
    // Both are indexed by the offset at which a part starts. Parts are tokens, whose widths fit in a byte.
    let mut parts: Vec<u32> = piece.iter().copied().map(u32::from).collect();
    let mut widths = vec![1u8; piece.len()];
    let mut tokens = piece.len();
    while let Some((rank, start)) = joins.leftmost_minimum() {
        let middle = start + usize::from(widths[start]);
        let end = middle + usize::from(widths[middle]);
        widths[start] += std::mem::take(&mut widths[middle]);
        parts[start] = rank;
        tokens -= 1;

        joins.set(middle, NO_RANK);
        joins.set(start, parts.get(end).map_or(NO_RANK, |&next| vocabulary.merged(rank, next)));
        if let Some(previous) = widths[..start].iter().rposition(|&width| width != 0) {
            joins.set(previous, vocabulary.merged(parts[previous], rank));
        }
    }
    tokens
}
