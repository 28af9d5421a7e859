//! Recent answers from models, bounded in bytes and in age.

use std::time::Duration;

use moka::policy::EvictionPolicy;
use prompthone_project::record::Record;
use sha2::{Digest, Sha256};

use super::reply::Json;

const MAX_BYTES: u64 = 32 << 20;
/// Roughly what an entry costs beside its answer.
const ENTRY_BYTES: usize = 512;

pub(super) type Cache = moka::sync::Cache<Key, Json>;

/// The same for requests that differ only in their `id` or the order of their keys.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key([u8; 32]);

impl Key {
    pub(super) fn of(path: &str, record: &Record) -> Self {
        let parts = record.fields().filter(|&(key, _)| key != "id").flat_map(<[_; 2]>::from).chain([path]);
        let add = |digest: Sha256, part: &str| digest.chain_update(part.len().to_le_bytes()).chain_update(part);
        Self(parts.fold(Sha256::new(), add).finalize().into())
    }
}

pub(super) fn with_life(life: Duration) -> Cache {
    Cache::builder()
        .time_to_live(life)
        .max_capacity(MAX_BYTES)
        .weigher(|_, json: &Json| u32::try_from(ENTRY_BYTES + json.size()).unwrap_or(u32::MAX))
        // The default may turn a new entry away, yet the newest draft is the likeliest to come again.
        .eviction_policy(EvictionPolicy::lru())
        .build()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_answers_make_room() {
        let cache = with_life(Duration::from_secs(86_400));
        let mebibyte = Json::of(&"a".repeat(1 << 20)).unwrap();
        for number in 0..40 {
            cache.insert(Key([number; 32]), mebibyte.clone());
            cache.run_pending_tasks();
        }
        assert_eq!(cache.entry_count(), 31);
        assert_eq!([0, 39].map(|number| cache.contains_key(&Key([number; 32]))), [false, true]);
    }
}
