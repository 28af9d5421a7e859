//! Builds the tables that say which token two neighbours merge into. `layout` describes the format.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::Result;
use crate::layout::{MERGE_BUCKETS, MergeKey, NO_RANK, RANK_BITS};

const EMPTY: [u8; 8] = [0xff; 8];

pub(crate) struct MergeTable {
    pub(crate) pairs: Vec<[u8; 4]>,
    pub(crate) seeds: Vec<[u8; 2]>,
    pub(crate) merges: Vec<[u8; 8]>,
}

/// `tokens` is in rank order.
pub(crate) fn build(tokens: &[Vec<u8>]) -> Result<MergeTable> {
    if tokens.len() > NO_RANK as usize {
        return Err("the vocabulary's ranks do not fit in a merge entry".into());
    }
    let mut table = MergeTable {
        pairs: vec![NO_RANK.to_le_bytes(); 1 << 16],
        seeds: vec![[0; 2]; MERGE_BUCKETS],
        merges: vec![EMPTY; tokens.len() * 11 / 10],
    };
    let mut buckets = vec![Vec::new(); MERGE_BUCKETS];
    for ((left, right), rank) in derive_merges(tokens)? {
        if let (Ok(first), Ok(second)) = (u8::try_from(left), u8::try_from(right)) {
            table.pairs[usize::from(u16::from_le_bytes([first, second]))] = rank.to_le_bytes();
        }
        let key = MergeKey::new(left, right);
        buckets[key.bucket()].push((key, rank));
    }

    // Large buckets are the hardest to place, so they go while the table is still empty.
    buckets.sort_by_key(|bucket| Reverse(bucket.len()));
    for bucket in &buckets {
        table.place(bucket)?;
    }
    Ok(table)
}

/// Finds the two parts that each token is made of, by merging its bytes with the tokens before it.
///
/// A token's bytes merge in the same order wherever it forms, so no other way to split it ever matters.
fn derive_merges(tokens: &[Vec<u8>]) -> Result<HashMap<(u32, u32), u32>> {
    let mut merges = HashMap::new();
    let (single_bytes, longer) = tokens.split_at(256);
    if single_bytes.iter().any(|token| token.len() != 1) {
        return Err("the first 256 tokens are not the single bytes".into());
    }
    for (rank, token) in (256..).zip(longer) {
        let mut parts: Vec<u32> = token.iter().copied().map(u32::from).collect();
        while let Some((merged, at)) =
            (1..parts.len()).filter_map(|at| Some((*merges.get(&(parts[at - 1], parts[at]))?, at))).min()
        {
            parts[at - 1] = merged;
            parts.remove(at);
        }
        let [left, right] = parts[..] else {
            return Err(format!("token {rank} is not a merge of two earlier tokens").into());
        };
        merges.insert((left, right), rank);
    }
    Ok(merges)
}

impl MergeTable {
    /// Finds a seed that sends each of the bucket's keys to a free entry of its own.
    fn place(&mut self, bucket: &[(MergeKey, u32)]) -> Result<()> {
        let size = self.merges.len();
        let fits = |seed: &u16| {
            bucket.iter().enumerate().all(|(index, (key, _))| {
                let entry = key.entry(*seed, size);
                self.merges[entry] == EMPTY
                    && bucket[..index].iter().all(|(other, _)| other.entry(*seed, size) != entry)
            })
        };
        let seed = (0..=u16::MAX).find(fits).ok_or("no seed places a bucket of merges")?;
        for (key, rank) in bucket {
            self.seeds[key.bucket()] = seed.to_le_bytes();
            self.merges[key.entry(seed, size)] = (key.0 << RANK_BITS | u64::from(*rank)).to_le_bytes();
        }
        Ok(())
    }
}
