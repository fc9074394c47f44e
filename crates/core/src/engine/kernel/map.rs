//! The logic of any rule on the 3 × 3 square, as a binary decision diagram. That is a list of
//! choices, in each of which one cell picks between two earlier results.

use super::{Logic, Rows};
use crate::rule::TruthTable;

/// The most results in a diagram: the constants dead and alive, and the most choices that a
/// function of nine cells can need.
const MAX_RESULTS: usize = 2 + 141;

pub(super) struct Map {
    /// Each choice is a cell, as a bit of the truth table's index, and the results to take if that
    /// cell is dead and if it is alive.
    choices: Vec<[u8; 3]>,
    last: u8,
}

impl Map {
    pub fn new(table: &TruthTable) -> Self {
        let mut map = Self { choices: Vec::new(), last: 0 };
        map.last = map.result_for(table);
        map
    }

    fn result_for(&mut self, table: &[bool]) -> u8 {
        if let &[lives] = table {
            return lives.into();
        }
        let (dead, alive) = table.split_at(table.len() / 2);
        let choice = [dead.len().ilog2() as u8, self.result_for(dead), self.result_for(alive)];
        if choice[1] == choice[2] {
            return choice[1];
        }
        let index = self.choices.iter().position(|&made| made == choice).unwrap_or_else(|| {
            self.choices.push(choice);
            self.choices.len() - 1
        });
        2 + index as u8
    }
}

impl Logic for Map {
    const IS_COSTLY: bool = true;
    const IS_TRANSPOSABLE: bool = false;

    type Prepared<B: Rows> = [B; 3];

    #[inline(always)]
    fn prepare<B: Rows>(cells: [B; 3]) -> [B; 3] {
        cells
    }

    #[inline(always)]
    fn next<B: Rows>(&self, [before, [left, alive, right], after]: [[B; 3]; 3]) -> B {
        let cells = [
            alive.rows_above(before[1]),
            right.rows_above(before[2]),
            right,
            right.rows_below(after[2]),
            alive.rows_below(after[1]),
            left.rows_below(after[0]),
            left,
            left.rows_above(before[0]),
            alive,
        ];
        let mut results = [alive.repeat(0); MAX_RESULTS];
        results[1] = !results[0];
        for (index, choice) in self.choices.iter().enumerate() {
            let [cell, if_dead, if_alive] = choice.map(usize::from);
            results[2 + index] = cells[cell].pick(results[if_dead], results[if_alive]);
        }
        results[usize::from(self.last)]
    }
}
