//! A list of ranks that finds its leftmost minimum in logarithmic time.

use crate::layout::NO_RANK;

/// A complete binary tree in an array: the root is node 1, and each node holds the lesser of its two children.
pub(crate) struct MinTree {
    nodes: Vec<u32>,
    first_leaf: usize,
}

impl MinTree {
    /// The list is `ranks` followed by at least one `NO_RANK`.
    pub(crate) fn new(ranks: impl ExactSizeIterator<Item = u32>) -> Self {
        let first_leaf = (ranks.len() + 1).next_power_of_two();
        let mut nodes = vec![NO_RANK; 2 * first_leaf];
        for (leaf, rank) in nodes[first_leaf..].iter_mut().zip(ranks) {
            *leaf = rank;
        }
        for node in (1..first_leaf).rev() {
            nodes[node] = nodes[2 * node].min(nodes[2 * node + 1]);
        }
        Self { nodes, first_leaf }
    }

    /// The lowest rank and its first position, or `None` if only `NO_RANK` is left.
    pub(crate) fn leftmost_minimum(&self) -> Option<(u32, usize)> {
        let minimum = self.nodes[1];
        if minimum == NO_RANK {
            return None;
        }
        let mut node = 1;
        while node < self.first_leaf {
            node = 2 * node + usize::from(self.nodes[2 * node] != minimum);
        }
        Some((minimum, node - self.first_leaf))
    }

    pub(crate) fn set(&mut self, position: usize, mut rank: u32) {
        let mut node = self.first_leaf + position;
        while node > 0 && self.nodes[node] != rank {
            self.nodes[node] = rank;
            rank = rank.min(self.nodes[node ^ 1]);
            node /= 2;
        }
    }
}
