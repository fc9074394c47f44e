//! A rule table stored as a list of its transitions, which are searched 64 at a time with bit
//! masks.
//!
//! A few transitions that each name some neighbours and leave the rest free can need an enormous
//! decision tree, since the tree has to remember which of them are still possible. A list grows
//! only with the number of transitions, once their symmetries have been written out.

use super::diagram::{Orders, StateSet, TOO_LARGE};

/// The most words of masks that a list may take, which is 64 MiB.
const MAX_WORDS: usize = 1 << 23;

/// The most transitions that a list may hold. A cell that matches none is compared with all of
/// them, so this limits the time that one cell takes.
const MAX_TRANSITIONS: usize = 1 << 20;

pub(crate) struct TransitionList {
    states: usize,
    inputs: usize,
    /// For each group of 64 transitions, each input and each state, a word with a bit for the
    /// transitions that allow that state at that input.
    masks: Vec<u64>,
    next_states: Vec<u8>,
}

impl TransitionList {
    pub(super) fn new(states: usize, inputs: usize) -> Self {
        Self { states, inputs, masks: Vec::new(), next_states: Vec::new() }
    }

    /// Adds a transition in each of its orders. It applies wherever no earlier one matches. `sets`
    /// are the states allowed for the middle cell, and then for each neighbour.
    pub(super) fn add(
        &mut self,
        sets: &[StateSet],
        orders: &Orders,
        next: u8,
    ) -> Result<(), &'static str> {
        let Orders::Listed(orders) = orders else {
            return self.add_permutations(&mut sets.to_vec(), 1, next);
        };
        let mut added = Vec::new();
        for order in orders {
            let ring = order.iter().map(|&at| sets[1 + at]);
            let reordered = Vec::from_iter([sets[0]].into_iter().chain(ring));
            if !added.contains(&reordered) {
                self.push(&reordered, next)?;
                added.push(reordered);
            }
        }
        Ok(())
    }

    /// Adds the transition once for each distinct permutation of `sets[first..]`.
    fn add_permutations(
        &mut self,
        sets: &mut [StateSet],
        first: usize,
        next: u8,
    ) -> Result<(), &'static str> {
        if first == sets.len() {
            return self.push(sets, next);
        }
        for chosen in first..sets.len() {
            if !sets[first..chosen].contains(&sets[chosen]) {
                sets.swap(first, chosen);
                self.add_permutations(sets, first + 1, next)?;
                sets.swap(first, chosen);
            }
        }
        Ok(())
    }

    fn push(&mut self, sets: &[StateSet], next: u8) -> Result<(), &'static str> {
        let (index, group_words) = (self.next_states.len(), self.inputs * self.states);
        let start = index / 64 * group_words;
        if start + group_words > MAX_WORDS || index == MAX_TRANSITIONS {
            return Err(TOO_LARGE);
        }
        self.masks.resize(start + group_words, 0);
        for (set, masks) in sets.iter().zip(self.masks[start..].chunks_mut(self.states)) {
            set.states().for_each(|state| masks[state] |= 1 << (index % 64));
        }
        self.next_states.push(next);
        Ok(())
    }

    /// The next state of a cell, given its own state and then those of its neighbours. A cell that
    /// no transition matches stays as it is.
    pub fn next_state(&self, states: &[u8]) -> u8 {
        let mut groups = self.masks.chunks_exact(self.inputs * self.states).enumerate();
        let first_match = groups.find_map(|(group, masks)| {
            let mut inputs = masks.chunks_exact(self.states).zip(states);
            let matches = inputs.try_fold(u64::MAX, |matches, (masks, &state)| {
                Some(matches & masks[usize::from(state)]).filter(|&matches| matches != 0)
            })?;
            Some(64 * group + matches.trailing_zeros() as usize)
        });
        first_match.map_or(states[0], |index| self.next_states[index])
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.masks[..]) + self.next_states.len()
    }
}
