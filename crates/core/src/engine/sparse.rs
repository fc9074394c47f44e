//! Stepping a few cells as a list, which costs less to set up than an engine. All analysis that
//! looks at single cells steps them here.

use rustc_hash::FxHashMap;

use crate::{
    Cell, Grid, Rule,
    rule::{Family, IsotropicRule, TruthTable},
};

/// A rule made ready for single cells.
enum Program {
    Isotropic(IsotropicRule, Box<[TruthTable; 2]>),
}

/// A plane's walls and a plain torus's joins are obeyed. Other joined edges are taken for walls.
pub(crate) struct SparseStepper {
    rule: Rule,
    program: Program,
}

impl SparseStepper {
    pub fn new(rule: Rule) -> Self {
        let program = match rule.family() {
            Family::Isotropic(rule) => Program::Isotropic(rule, Box::new(rule.tables())),
        };
        Self { rule, program }
    }

    /// For the same rule on the infinite plane.
    pub fn unbounded(rule: Rule) -> Self {
        Self::new(rule.with_grid(Grid::INFINITE))
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The neighbours of `cell` in the rule's order, with `None` for those beyond a wall.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Option<Cell>> + use<> {
        let (grid, offsets) = (self.rule.grid(), self.rule.family().neighbourhood());
        offsets.iter().map(move |&(x, y)| on_grid(grid, cell.offset(x, y)))
    }

    /// The next state of a cell, and how many live neighbours the rule counts for it.
    /// `neighbours` are their states, in the rule's order.
    pub fn next_state(
        &self,
        generation: u64,
        state: u8,
        neighbours: impl Iterator<Item = u8>,
    ) -> (u8, u8) {
        match &self.program {
            Program::Isotropic(rule, tables) => {
                let ring =
                    neighbours.zip(0..).map(|(state, bit)| u8::from(state == 1) << bit).sum();
                (rule.next_state(&tables[(generation % 2) as usize], state, ring), rule.count(ring))
            }
        }
    }

    /// The next generation of `cells`, each of which has a state and a label.
    ///
    /// Every cell that they can affect is given, empty or not, with its next state and with the
    /// label of the cells that affect it, unless those have several.
    pub fn step<L: Copy + PartialEq>(
        &self,
        generation: u64,
        cells: impl ExactSizeIterator<Item = (Cell, u8, L)>,
        mut visit: impl FnMut(Cell, u8, Option<L>),
    ) {
        match &self.program {
            Program::Isotropic(rule, tables) => {
                let mut near =
                    FxHashMap::with_capacity_and_hasher(5 * cells.len(), Default::default());
                for (cell, state, label) in cells {
                    let mut touch = |at: Cell, state: u8, ring: u8| {
                        let found: &mut (u8, u8, _) = near.entry(at).or_insert((0, 0, Some(label)));
                        *found = (
                            found.0 | state,
                            found.1 | ring,
                            found.2.filter(|&only| only == label),
                        );
                    };
                    touch(cell, state, 0);
                    for (bit, (x, y)) in (0..).zip(IsotropicRule::RING).filter(|_| state == 1) {
                        let other = on_grid(self.rule.grid(), cell.offset(-x, -y));
                        other.into_iter().for_each(|other| touch(other, 0, 1 << bit));
                    }
                }
                let table = &tables[(generation % 2) as usize];
                for (cell, (state, ring, label)) in near {
                    visit(cell, rule.next_state(table, state, ring), label);
                }
            }
        }
    }

    /// The next generation of `cells`, in any order.
    pub fn next_generation(&self, generation: u64, cells: &[(Cell, u8)]) -> Vec<(Cell, u8)> {
        let (labelled, mut next) =
            (cells.iter().map(|&(cell, state)| (cell, state, ())), Vec::new());
        self.step(generation, labelled, |cell, state, _| {
            next.extend((state != 0).then_some((cell, state)))
        });
        next
    }
}

/// The cell of `grid` that `cell` is, if there is one.
#[inline]
fn on_grid(grid: Grid, cell: Cell) -> Option<Cell> {
    if grid == Grid::INFINITE {
        return Some(cell);
    }
    let rect = grid.rect();
    let wrap = |at: i64, first: i64, side: u64| first + (at - first).rem_euclid(side as i64);
    match rect.contains(cell) {
        true => Some(cell),
        false => grid.is_plain_torus().then(|| {
            Cell::new(wrap(cell.x, rect.left, rect.width()), wrap(cell.y, rect.top, rect.height()))
        }),
    }
}
