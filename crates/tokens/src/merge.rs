//! Byte-pair merging: start from single bytes, and keep joining the two neighbours that form the token of lowest
//! rank, leftmost first.

use crate::layout::NO_RANK;
use crate::min_tree::MinTree;
use crate::vocabulary::Vocabulary;

/// The number of tokens in the piece that is the first `length` bytes of `text`.
#[inline(always)]
pub(crate) fn count_piece(vocabulary: &Vocabulary, text: &[u8], length: usize) -> usize {
    if length == 1 || vocabulary.rank(text, length) != NO_RANK {
        return 1;
    }
    match length {
        ..=16 => merge_short::<16>(vocabulary, text, length),
        17..=63 => merge_short::<64>(vocabulary, text, length),
        _ => merge_long(vocabulary, text, length),
    }
}

/// Quadratic, but the fastest way for a word. `length` is at most `CAPACITY`, and below 64.
#[inline(never)]
fn merge_short<const CAPACITY: usize>(vocabulary: &Vocabulary, text: &[u8], length: usize) -> usize {
    // With the offset in the low byte, the minimum is the leftmost join of lowest rank.
    let join = |rank: u32, start: usize| rank << 8 | start as u32;
    let no_join = join(NO_RANK, 0);
    let mut joins = [no_join; CAPACITY];
    for (start, pair) in text[..length].windows(2).enumerate() {
        joins[start] = join(vocabulary.pair_rank(pair[0], pair[1]), start);
    }

    // Bit `n` is set while a part starts or ends at offset `n`.
    let mut cuts = u64::MAX >> (63 - length);
    let next_cut = |cuts: u64, at: usize| at + 1 + (cuts >> at >> 1).trailing_zeros() as usize;
    let mut parts = length;
    // The caller found that the whole piece is no token, so the last two parts never join.
    while parts > 2 {
        let best = joins.iter().fold(no_join, |best, &join| best.min(join));
        if best >= no_join {
            break;
        }
        let start = (best & 0xff) as usize;
        let middle = next_cut(cuts, start);
        let end = next_cut(cuts, middle);
        cuts &= !(1 << middle);
        parts -= 1;

        joins[middle] = no_join;
        joins[start] = if end < length {
            join(vocabulary.rank(&text[start..], next_cut(cuts, end) - start), start)
        } else {
            no_join
        };
        if let Some(previous) = (cuts & ((1 << start) - 1)).checked_ilog2() {
            let previous = previous as usize;
            joins[previous] = join(vocabulary.rank(&text[previous..], end - previous), previous);
        }
    }
    parts
}

/// Takes O(n log n) time, so that a huge run of one character cannot stall a count.
#[inline(never)]
fn merge_long(vocabulary: &Vocabulary, text: &[u8], length: usize) -> usize {
    let mut joins = MinTree::new(text[..length].windows(2).map(|pair| vocabulary.pair_rank(pair[0], pair[1])));
    // A part's width stands at its start, and zero elsewhere. Parts are tokens, whose lengths fit in a byte.
    let mut widths = vec![1u8; length];
    let mut parts = length;
    while let Some(start) = joins.leftmost_minimum() {
        let middle = start + usize::from(widths[start]);
        let end = middle + usize::from(widths[middle]);
        widths[start] += std::mem::take(&mut widths[middle]);
        parts -= 1;

        joins.set(middle, NO_RANK);
        let with_next = widths.get(end).map(|&next| vocabulary.rank(&text[start..], end + usize::from(next) - start));
        joins.set(start, with_next.unwrap_or(NO_RANK));
        if let Some(previous) = widths[..start].iter().rposition(|&width| width != 0) {
            joins.set(previous, vocabulary.rank(&text[previous..], end - previous));
        }
    }
    parts
}
