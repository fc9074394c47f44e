//! Compiling a table's transitions into a decision diagram, which is a decision tree whose equal
//! branches are shared. Each transition becomes a small tree of its own. The trees are merged in
//! pairs, and the earlier one wins wherever both have an answer.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// The most entries that compiling may visit, and the most that it may hold. They limit a table to
/// about a second and 100 MB.
const MAX_WORK: usize = 1 << 27;
const MAX_ENTRIES: usize = 1 << 22;

/// The fixed cost of making a node, as a number of entries visited.
const WORK_PER_NODE: usize = 24;

pub(super) const TOO_LARGE: &str = "the table expands past the limit of time or memory";

/// The entry for a neighbourhood that no transition has matched yet. A smaller entry is a next
/// state, and a larger one is the index at which a node starts.
const NO_ANSWER: u32 = 256;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    pub fn states(&self) -> impl Iterator<Item = usize> {
        (0..).step_by(64).zip(self.0).flat_map(|(first, mut word)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some(first + bit)
            })
        })
    }

    /// Adds `state` to the set, and returns whether it was absent before.
    pub fn insert(&mut self, state: u8) -> bool {
        let is_new = !self.contains(state);
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
        is_new
    }
}

impl From<&[u8]> for StateSet {
    fn from(states: &[u8]) -> Self {
        let mut set = Self::default();
        states.iter().for_each(|&state| _ = set.insert(state));
        set
    }
}

/// The permutations of a transition's neighbours that the table's symmetries allow.
pub(super) enum Orders {
    Listed(Vec<Vec<usize>>),
    Any,
}

impl Orders {
    pub fn allow(&self, order: &[usize]) -> bool {
        match self {
            Self::Listed(orders) => orders.iter().any(|listed| listed == order),
            Self::Any => true,
        }
    }
}

struct TableTransition<'a> {
    /// The states that are allowed for the middle cell, and then for each neighbour.
    sets: &'a [StateSet],
    orders: &'a Orders,
    next: u8,
}

impl TableTransition<'_> {
    /// Returns the `ways` in which the transition can still match once the input at `level` is
    /// known to be in `state`.
    ///
    /// Under [`Orders::Listed`], a *way* is the index of an order. Under [`Orders::Any`], it has a
    /// bit for each set that an earlier neighbour has used up.
    fn follow(&self, ways: &[u8], level: usize, state: u8) -> Vec<u8> {
        let ring = &self.sets[1..];
        match self.orders {
            _ if level == 0 && self.sets[0].contains(state) => ways.to_vec(),
            _ if level == 0 => Vec::new(),
            Orders::Listed(orders) => {
                let fits = |&way: &u8| ring[orders[usize::from(way)][level - 1]].contains(state);
                ways.iter().copied().filter(fits).collect()
            }
            Orders::Any => {
                let mut left = Vec::new();
                for (at, set) in ring.iter().enumerate().filter(|(_, set)| set.contains(state)) {
                    // Equal sets are used up in a fixed order, which avoids equivalent ways that
                    // differ only by exchanging them.
                    let before = ring[..at].iter().rposition(|other| other == set);
                    let is_next = |way: &&u8| {
                        **way >> at & 1 == 0 && before.is_none_or(|before| **way >> before & 1 == 1)
                    };
                    left.extend(ways.iter().filter(is_next).map(|way| way | 1 << at));
                }
                left.sort_unstable();
                left.dedup();
                left
            }
        }
    }
}

pub(super) struct Diagram {
    states: usize,
    levels: usize,
    entries: Vec<u32>,
    /// The start of each node, keyed by the hash of its entries. Collisions are resolved by linear
    /// probing.
    nodes: FxHashMap<u64, u32>,
    /// The transitions so far, earliest first. Each item is the root of a tree and its rank n, and
    /// that tree holds 2^n transitions.
    merged: Vec<(u32, u32)>,
    work: usize,
    /// The number of entries at which unused nodes are next garbage-collected.
    collect_at: usize,
}

type Made<K> = FxHashMap<K, u32>;

impl Diagram {
    pub fn new(states: usize, levels: usize) -> Self {
        let (nodes, merged, work) = Default::default();
        let entries = vec![0; NO_ANSWER as usize + 1];
        Self { states, levels, entries, nodes, merged, work, collect_at: MAX_ENTRIES / 8 }
    }

    /// Adds a transition, which applies wherever no earlier one matches.
    pub fn add(
        &mut self,
        sets: &[StateSet],
        orders: &Orders,
        next: u8,
    ) -> Result<(), &'static str> {
        let ways = match orders {
            Orders::Listed(orders) => (0..orders.len() as u8).collect(),
            Orders::Any => vec![0],
        };
        let mut tree = (
            self.build(&TableTransition { sets, orders, next }, 0, ways, &mut Made::default())?,
            0,
        );
        while let Some((earlier, _)) = self.merged.pop_if(|earlier| earlier.1 == tree.1) {
            tree = (self.merge([earlier, tree.0], &mut Made::default())?, tree.1 + 1);
        }
        self.merged.push(tree);
        if self.entries.len() > self.collect_at {
            self.collect()?;
        }
        Ok(())
    }

    /// Merges all the transitions, and returns the diagram's entries and its root. A cell that no
    /// transition matches keeps its state.
    pub fn finish(mut self) -> Result<(Vec<u32>, u32), &'static str> {
        let unchanged = |this: &mut Self, state: u8| {
            (1..this.levels).try_fold(state.into(), |below, _| this.node(|_, _| Ok(below)))
        };
        let mut root = self.node(unchanged)?;
        while let Some((earlier, _)) = self.merged.pop() {
            root = self.merge([earlier, root], &mut Made::default())?;
        }
        self.merged.push((root, 0));
        self.collect()?;
        Ok((self.entries, self.merged[0].0))
    }

    /// Returns the node whose branch for each state is given by `entry`, reusing an equal node if
    /// there is one.
    fn node(
        &mut self,
        mut entry: impl FnMut(&mut Self, u8) -> Result<u32, &'static str>,
    ) -> Result<u32, &'static str> {
        self.work += self.states + WORK_PER_NODE;
        if self.work > MAX_WORK || self.entries.len() > MAX_ENTRIES {
            return Err(TOO_LARGE);
        }
        let entries = (0..self.states).map(|state| entry(self, state as u8));
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        let (mut key, new) = (FxBuildHasher.hash_one(&entries), self.entries.len() as u32);
        loop {
            match *self.nodes.entry(key).or_insert(new) {
                node if node == new => break self.entries.extend(entries),
                node if self.entries[node as usize..][..self.states] == entries => return Ok(node),
                _ => key = key.wrapping_add(1),
            }
        }
        Ok(new)
    }

    fn build(
        &mut self,
        transition: &TableTransition,
        level: usize,
        ways: Vec<u8>,
        made: &mut Made<(usize, Vec<u8>)>,
    ) -> Result<u32, &'static str> {
        let key = (level, ways);
        if key.1.is_empty() {
            return Ok(NO_ANSWER);
        } else if level == self.levels {
            return Ok(transition.next.into());
        } else if let Some(&node) = made.get(&key) {
            return Ok(node);
        }
        self.work += self.states * (key.1.len() + 2);
        let node = self.node(|this, state| {
            this.build(transition, level + 1, transition.follow(&key.1, level, state), made)
        })?;
        made.insert(key, node);
        Ok(node)
    }

    fn merge(&mut self, pair: [u32; 2], made: &mut Made<[u32; 2]>) -> Result<u32, &'static str> {
        match pair {
            [NO_ANSWER, only] | [only, NO_ANSWER] | [only @ ..NO_ANSWER, _] => Ok(only),
            [earlier, later] if earlier == later => Ok(earlier),
            _ if let Some(&node) = made.get(&pair) => Ok(node),
            _ => {
                let node = self.node(|this, state| {
                    this.merge(
                        pair.map(|node| this.entries[node as usize + usize::from(state)]),
                        made,
                    )
                })?;
                made.insert(pair, node);
                Ok(node)
            }
        }
    }

    fn collect(&mut self) -> Result<(), &'static str> {
        let mut fresh = Self { work: self.work, ..Self::new(self.states, self.levels) };
        let mut made = Made::default();
        for &(root, rank) in &self.merged {
            let root = fresh.copy(self, root, &mut made)?;
            fresh.merged.push((root, rank));
        }
        fresh.collect_at = fresh.collect_at.max((2 * fresh.entries.len()).min(MAX_ENTRIES / 4 * 3));
        *self = fresh;
        Ok(())
    }

    fn copy(&mut self, from: &Self, entry: u32, made: &mut Made<u32>) -> Result<u32, &'static str> {
        if entry <= NO_ANSWER {
            return Ok(entry);
        } else if let Some(&node) = made.get(&entry) {
            return Ok(node);
        }
        let node = self.node(|this, state| {
            this.copy(from, from.entries[entry as usize + usize::from(state)], made)
        })?;
        made.insert(entry, node);
        Ok(node)
    }
}
