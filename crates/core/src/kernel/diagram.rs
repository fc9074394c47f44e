//! Rules that depend on where the neighbours are, as a binary decision diagram.
//!
//! Each node of the diagram picks between two earlier nodes by one of the nine cells, for a whole
//! band at once. Equal nodes are shared, which leaves a few dozen for most rules and 141 at most.

use rustc_hash::FxHashMap;

use super::{Band, Logic};
use crate::rule::TruthTable;

/// Orders in which to decide on the cells, last first. The one with the fewest nodes is used.
const ORDERS: [[usize; 9]; 6] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    [1, 2, 3, 4, 5, 6, 7, 0, 8],
    [1, 3, 5, 7, 0, 2, 4, 6, 8],
    [8, 0, 1, 2, 3, 4, 5, 6, 7],
    [8, 1, 2, 3, 4, 5, 6, 7, 0],
    [8, 1, 3, 5, 7, 0, 2, 4, 6],
];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Register([u64; 8]);

/// Room for the value of each node. Registers 0 and 1 are all dead and all alive.
pub(crate) struct Registers(Vec<Register>);

impl Registers {
    pub(super) fn new(are_needed: bool) -> Self {
        let value = |index| Register([if index == 1 { u64::MAX } else { 0 }; 8]);
        Self((0..if are_needed { 256 } else { 0 }).map(value).collect())
    }
}

#[derive(Clone)]
pub(super) struct Diagram {
    /// For each cell, the nodes that decide on it: their registers if it is dead and if alive. The
    /// nodes' own registers count up from 2.
    layers: Vec<(usize, Vec<[u8; 2]>)>,
    answer: u8,
}

impl Diagram {
    pub fn new(table: &TruthTable) -> Self {
        let diagrams = ORDERS.map(|order| Self::in_order(table, order));
        let size =
            |diagram: &Self| diagram.layers.iter().map(|(_, nodes)| nodes.len()).sum::<usize>();
        diagrams.into_iter().min_by_key(size).expect("there are orders")
    }

    fn in_order(table: &TruthTable, order: [usize; 9]) -> Self {
        let reordered =
            |index: usize| (0..9).map(|place| (index >> place & 1) << order[place]).sum::<usize>();
        let mut registers: Vec<u8> = (0..512).map(|index| table[reordered(index)].into()).collect();
        let (mut layers, mut used) = (Vec::new(), 2);
        for cell in order {
            let (mut nodes, mut known) = (Vec::new(), FxHashMap::default());
            let decide = |&pair: &[u8; 2]| match pair {
                [dead, alive] if dead == alive => dead,
                _ => *known.entry(pair).or_insert_with(|| {
                    nodes.push(pair);
                    used += 1;
                    used - 1
                }),
            };
            registers = registers.as_chunks().0.iter().map(decide).collect();
            layers.extend((!nodes.is_empty()).then_some((cell, nodes)));
        }
        Self { layers, answer: registers[0] }
    }
}

impl Logic for Diagram {
    type Prepared<B: Band> = [B; 3];

    #[inline(always)]
    fn prepare<B: Band>(cells: [B; 3]) -> [B; 3] {
        cells
    }

    #[inline(always)]
    fn next<B: Band>(
        &self,
        [before, [left, alive, right], after]: [[B; 3]; 3],
        registers: &mut Registers,
    ) -> B {
        // In the order of a truth table's bits.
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
        let registers = &mut registers.0[..256];
        let mut next = 2u8;
        for (cell, nodes) in &self.layers {
            let cell = cells[*cell];
            for &[if_dead, if_alive] in nodes {
                let if_dead = cell.read(&registers[usize::from(if_dead)].0);
                let if_alive = cell.read(&registers[usize::from(if_alive)].0);
                cell.pick(if_dead, if_alive).write(&mut registers[usize::from(next)].0);
                next = next.wrapping_add(1);
            }
        }
        alive.read(&registers[usize::from(self.answer)].0)
    }
}
