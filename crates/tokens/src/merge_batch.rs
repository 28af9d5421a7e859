//! Merges many short pieces side by side.
//!
//! Each merge in a piece waits for the look-ups of the one before it. Taking one step in each piece in turn lets the
//! processor overlap those waits, which matters in languages where most words are several tokens.

use crate::layout::NO_RANK;
use crate::vocabulary::Vocabulary;

const BATCH_PIECES: usize = 32;

/// Counts the tokens in pieces of fewer than `N` bytes. `N` is a power of two from 4 to 64.
pub(crate) struct MergeBatch<'a, const N: usize> {
    vocabulary: &'a Vocabulary,
    pending: Vec<Piece<N>>,
    tokens: usize,
}

impl<'a, const N: usize> MergeBatch<'a, N> {
    pub(crate) fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, pending: Vec::new(), tokens: 0 }
    }

    #[inline(never)]
    pub(crate) fn add(&mut self, piece: &[u8]) {
        self.pending.push(Piece::new(self.vocabulary, piece));
        self.tokens += piece.len();
        if self.pending.len() == BATCH_PIECES {
            self.merge_until(BATCH_PIECES / 4);
        }
    }

    /// The number of tokens in all the pieces that were added.
    pub(crate) fn finish(mut self) -> usize {
        self.merge_until(0);
        self.tokens
    }

    fn merge_until(&mut self, pieces_left: usize) {
        while self.pending.len() > pieces_left {
            let mut index = 0;
            while let Some(piece) = self.pending.get_mut(index) {
                if piece.merge_once(self.vocabulary) {
                    self.tokens -= 1;
                    index += 1;
                } else {
                    self.pending.swap_remove(index);
                }
            }
        }
    }
}

/// A piece part-way through merging. Both arrays are indexed by the offset at which a part starts.
struct Piece<const N: usize> {
    /// `NO_RANK` from the end of the piece on, which gives the last part a neighbour that it cannot merge with, and
    /// the first part too by wrapping around. So a step needs no branches for the edges.
    parts: [u32; N],
    /// What each part and the next one would merge into.
    joins: [Join; N],
    /// Bit `n` is set while a part starts or ends at offset `n`.
    cuts: u64,
}

impl<const N: usize> Piece<N> {
    #[inline(always)]
    fn new(vocabulary: &Vocabulary, bytes: &[u8]) -> Self {
        let mut piece = Self { parts: [NO_RANK; N], joins: [Join::NONE; N], cuts: u64::MAX >> (63 - bytes.len()) };
        for (start, pair) in bytes.windows(2).enumerate() {
            piece.parts[start % N] = pair[0].into();
            piece.parts[(start + 1) % N] = pair[1].into();
            piece.joins[start % N] = Join::new(vocabulary.merged_bytes(pair[0], pair[1]), start);
        }
        piece
    }

    /// Returns false if there was nothing left to merge.
    #[inline(always)]
    fn merge_once(&mut self, vocabulary: &Vocabulary) -> bool {
        let (rank, start) = Join::least(&self.joins).rank_and_start();
        if rank == NO_RANK {
            return false;
        }
        let later_cuts = self.cuts & (!1 << start);
        let middle = later_cuts.trailing_zeros() as usize % N;
        let end = (later_cuts & later_cuts.wrapping_sub(1)).trailing_zeros() as usize % N;
        let earlier_cuts = self.cuts & !(!0 << start);
        let previous = ((earlier_cuts << 1 | 1).ilog2() as usize).wrapping_sub(1) % N;

        self.cuts ^= 1 << middle;
        self.parts[start % N] = rank;
        self.joins[middle] = Join::NONE;
        self.joins[start % N] = Join::new(vocabulary.merged(rank, self.parts[end]), start);
        self.joins[previous] = Join::new(vocabulary.merged(self.parts[previous], rank), previous);
        true
    }
}

/// A rank above an offset, so that the least join is the leftmost one of lowest rank.
///
/// The bits are held as a positive float, which sorts alike: baseline x86-64 has a vector minimum for floats, but
/// none for 32-bit integers.
#[derive(Clone, Copy)]
struct Join(f32);

impl Join {
    const NONE: Self = Self::new(NO_RANK, 0);
    /// Keeps the float out of the subnormal range.
    const EXPONENT: u32 = 1 << 30;

    #[inline(always)]
    const fn new(rank: u32, start: usize) -> Self {
        Self(f32::from_bits(Self::EXPONENT | rank << 6 | start as u32))
    }

    #[inline(always)]
    fn rank_and_start(self) -> (u32, usize) {
        let bits = self.0.to_bits();
        (bits >> 6 & NO_RANK, (bits & 63) as usize)
    }

    #[inline(always)]
    fn least(joins: &[Self]) -> Self {
        let lesser = |a: Self, b: Self| if a.0 < b.0 { a } else { b };
        let [a, b, c, d] = joins
            .as_chunks::<4>()
            .0
            .iter()
            .fold([Self::NONE; 4], |least, four| std::array::from_fn(|lane| lesser(least[lane], four[lane])));
        lesser(lesser(a, c), lesser(b, d))
    }
}
