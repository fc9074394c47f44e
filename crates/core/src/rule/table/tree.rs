//! A rule as a decision tree whose equal branches are shared. Each level of the tree branches on
//! the state of one cell.

use rustc_hash::FxHashSet;

use super::{Inputs, Line};

/// The offsets of the cells that a `@TREE` branches on, from its root down.
const FOUR_NEIGHBOURS: [(i64, i64); 5] = [(0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
const EIGHT_NEIGHBOURS: [(i64, i64); 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

/// The order of the cells in the index of a [`Flat`] table. Every neighbourhood that a rule table
/// can have is a prefix of this list.
pub(crate) const FLAT_INPUTS: [(i64, i64); 9] =
    [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)];

/// The most [`Flat`] tables that one rule may have, since more would not stay in the processor's
/// cache.
const MAX_FLAT_LISTS: usize = 16;

/// A lookup table of the next state for each neighbourhood. An index is a number in base `states`
/// whose digits, lowest first, are the states at the [`FLAT_INPUTS`].
pub(crate) type Flat = [u8; 1 << 16];

pub(crate) struct DecisionTree {
    pub states: usize,
    /// For each level, the offset of the cell that it branches on, from the cell being stepped.
    pub inputs: Inputs,
    /// The nodes, one after another, each with an entry for every state. An entry is the index at
    /// which a node of the next level starts or, at the last level, the cell's next state.
    pub nodes: Vec<u32>,
    pub root: u32,
}

impl DecisionTree {
    /// Parses the lines of a `@TREE` section.
    pub(super) fn parse(lines: &[Line]) -> Result<Self, String> {
        let (heading, lines) =
            lines.split_at(lines.iter().take_while(|line| line.1.contains('=')).count());
        let value = |key: &str| {
            let found = heading.iter().find_map(|&(number, line)| {
                let value = line.strip_prefix(key)?.trim_start().strip_prefix('=')?;
                Some((number, value.trim().parse::<usize>().ok()))
            });
            found.ok_or(format!(
                "line {}: {key} must come before the nodes",
                heading.last().map_or(1, |line| line.0)
            ))
        };
        let states = match value("num_states")? {
            (_, Some(states @ 2..=256)) => states,
            (number, _) => return Err(format!("line {number}: num_states is from 2 to 256")),
        };
        let inputs: &[_] = match value("num_neighbors")? {
            (_, Some(4)) => &FOUR_NEIGHBOURS,
            (_, Some(8)) => &EIGHT_NEIGHBOURS,
            (number, _) => return Err(format!("line {number}: num_neighbors is 4 or 8")),
        };

        let (mut nodes, mut depths) = (Vec::new(), Vec::new());
        for &(number, line) in lines {
            let fault = |cause: &str| format!("line {number}: {cause}");
            let numbers =
                line.split_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>();
            let numbers = numbers.ok().filter(|numbers| numbers.len() == states + 1);
            let numbers = numbers
                .ok_or_else(|| fault(&format!("a node is its depth and {states} numbers")))?;
            for &entry in &numbers[1..] {
                nodes.push(match numbers[0] {
                    1 if entry < states => entry,
                    1 => Err(fault(&format!("there is no state {entry}")))?,
                    depth if depths.get(entry).is_some_and(|below| below + 1 == depth) => {
                        entry * states
                    }
                    _ => Err(fault(&format!("{entry} is not an earlier node of the depth below")))?,
                } as u32);
            }
            depths.push(numbers[0]);
        }
        let (number, stated) = value("num_nodes")?;
        if stated != Some(depths.len()) {
            return Err(format!(
                "line {number}: num_nodes is wrong, since {} follow",
                depths.len()
            ));
        } else if depths.last() != Some(&inputs.len()) {
            let number = lines.last().map_or(number, |line| line.0);
            return Err(format!("line {number}: the last node's depth must be {}", inputs.len()));
        }
        let root = (nodes.len() - states) as u32;
        Ok(Self { states, inputs, nodes, root })
    }

    /// Returns the next state of a cell. `state_at` gives the state at an offset from that cell.
    pub fn next_state(&self, state_at: impl Fn((i64, i64)) -> u8) -> u8 {
        let branch = |node: u32, &place| self.nodes[node as usize + usize::from(state_at(place))];
        self.inputs.iter().fold(self.root, branch) as u8
    }

    /// Expands the tree into lookup tables. There is one table if every neighbourhood fits in it.
    /// Otherwise there is one for each state of the middle cell, whose digit is left out of the
    /// index. If the neighbourhoods do not fit in those either, there are none.
    pub(super) fn flattened(&self) -> Vec<Flat> {
        let fits =
            |digits: usize| (self.states as f64).powi(digits as i32) <= size_of::<Flat>() as f64;
        let lists = match self.inputs.len() {
            digits if fits(digits) => 1,
            digits if fits(digits - 1) && self.states <= MAX_FLAT_LISTS => self.states,
            _ => return Vec::new(),
        };
        let weight = |input| FLAT_INPUTS.iter().position(|place| place == input).unwrap_or(0);
        let weights =
            Vec::from_iter(self.inputs.iter().map(|input| self.states.pow(weight(input) as u32)));
        let (mut flat, mut waiting) = (vec![[0; _]; lists], vec![(self.root, 0, 0)]);
        while let Some((node, depth, index)) = waiting.pop() {
            let branches = self.nodes[node as usize..][..self.states].iter().enumerate();
            for (state, &next) in branches {
                let index = index + state * weights[depth];
                if depth + 1 < weights.len() {
                    waiting.push((next, depth + 1, index));
                } else {
                    flat[index % lists][index / lists] = next as u8;
                }
            }
        }
        flat
    }

    /// Whether an empty cell stays empty whatever is around it, as in a rule of wires.
    pub(super) fn has_no_births(&self) -> bool {
        let mut reached = FxHashSet::from_iter([self.root]);
        for &input in self.inputs {
            let states = if input == (0, 0) { 1 } else { self.states };
            let branches = |node: u32| self.nodes[node as usize..][..states].iter().copied();
            reached = reached.into_iter().flat_map(branches).collect();
        }
        reached.into_iter().all(|next| next == 0)
    }

    /// Finds a few *quiet* states, with 0 first: a neighbourhood that holds only these never
    /// changes.
    pub(super) fn quiet_states(&self) -> Vec<u8> {
        const MAX_STATES: usize = 8;
        /// The most entries that the search may visit. Stopping early is safe, since missing a
        /// quiet state only makes the rule slower.
        const MAX_WORK: usize = 1 << 22;
        let (mut quiet, mut work) = (vec![0], 0);
        for state in (1..self.states).map(|state| state as u8) {
            quiet.push(state);
            // This holds each node that quiet neighbourhoods lead to, with the middle cell's state
            // once the tree has branched on it.
            let mut reached = FxHashSet::from_iter([(self.root, 0)]);
            for &input in self.inputs {
                work += reached.len() * quiet.len();
                let follow = |(node, own): (u32, u8)| {
                    let entry = move |state: u8| self.nodes[node as usize + usize::from(state)];
                    quiet.iter().map(move |&it| (entry(it), if input == (0, 0) { it } else { own }))
                };
                reached = reached.into_iter().flat_map(follow).collect();
            }
            if reached.into_iter().any(|(next, own)| next != own.into()) {
                quiet.pop();
            }
            if quiet.len() == MAX_STATES || work > MAX_WORK {
                break;
            }
        }
        quiet
    }
}
