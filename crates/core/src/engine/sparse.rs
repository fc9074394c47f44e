//! The sparse stepper, which steps a few cells as a list and costs less to set up than an engine.
//! All analysis that looks at single cells steps them here.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    Cell, Grid, Lattice, Rule, Snapshot,
    rule::{
        Family, LifeLike, Marks, Neighbourhood, RING, RangeRule, TableProgram, TruthTable, decay,
    },
};

/// The longest range that is stepped cell by cell. Beyond it, visiting each cell's neighbours takes
/// too long.
const MAX_RANGE: i64 = 10;

/// A rule compiled for stepping one cell at a time.
enum Program {
    /// Each neighbour's weight is its bit in the truth table's index, so the sum of the weights is
    /// that index.
    LifeLike(LifeLike, Box<[TruthTable; 2]>),
    Range(&'static RangeRule),
    Marked(LifeLike, Marks),
    Table(Arc<TableProgram>),
}

/// Steps lists of cells. It obeys the walls of a bounded plane and the joins of a plain torus, and
/// treats any other joined edge as a wall.
pub(crate) struct SparseStepper {
    rule: Rule,
    program: Program,
    /// The offset of each of a cell's neighbours, with its weight.
    places: Vec<((i64, i64), i32)>,
}

impl SparseStepper {
    /// Whether `rule` can be stepped cell by cell. If not, only
    /// [`next_generation`](Self::next_generation) may be used.
    pub fn can_follow(rule: Rule) -> bool {
        rule.family().range() <= MAX_RANGE && !rule.family().is_triangular()
    }

    pub fn new(rule: Rule) -> Self {
        // Cells that meet at a corner touch, even if the rule does not count them.
        let ring = |rule: LifeLike| match rule.neighbourhood {
            Neighbourhood::Moore | Neighbourhood::VonNeumann => Neighbourhood::Moore,
            Neighbourhood::Hexagonal => Neighbourhood::Hexagonal,
        };
        let bits = |rule| ring(rule).places().map(|(bit, place)| (place, 1 << bit)).collect();
        let (program, mut places): (_, Vec<_>) = match rule.family() {
            Family::LifeLike(rule) => {
                (Program::LifeLike(rule, Box::new(rule.tables())), bits(rule))
            }
            Family::Marked(rule, marks) => (Program::Marked(rule, marks), bits(rule)),
            Family::Range(range) if !Self::can_follow(rule) => {
                (Program::Range(range.get()), Vec::new())
            }
            Family::Range(rule) => (Program::Range(rule.get()), rule.shape.weights().collect()),
            Family::Table(table) => {
                let program = table.program();
                let places = match table.lattice {
                    Lattice::Hexagonal => program.inputs,
                    Lattice::Square => &RING,
                };
                (Program::Table(program), places.iter().map(|&place| (place, 0)).collect())
            }
        };
        places.retain(|&(place, _)| place != (0, 0));
        Self { rule, program, places }
    }

    /// Creates a stepper for `rule` on the infinite plane, whatever its own grid is.
    pub fn unbounded(rule: Rule) -> Self {
        Self::new(rule.with_grid(Grid::INFINITE))
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The neighbours of `cell` in the rule's order, with `None` for those beyond a wall.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Option<Cell>> + Clone {
        let grid = self.rule.grid();
        self.places.iter().map(move |&((x, y), _)| on_grid(grid, cell.offset(x, y)))
    }

    /// What a neighbour in `state` adds to a count, before that is multiplied by the weight of its
    /// place. It is 0 only if the neighbour has no effect, as with a decaying cell.
    pub fn weight_of(&self, state: u8) -> i32 {
        match self.program {
            Program::LifeLike(..) => (state == 1).into(),
            Program::Range(rule) => rule.weight_of(state),
            Program::Marked(..) | Program::Table(_) => (state != 0).into(),
        }
    }

    /// The next state of a cell, and how many live neighbours a rule on the 3 × 3 square counts
    /// for it. `neighbours` are their states, in the rule's order.
    pub fn next_state(
        &self,
        generation: u64,
        state: u8,
        neighbours: impl Iterator<Item = u8> + Clone,
    ) -> (u8, u8) {
        let placed = self.places.iter().zip(neighbours);
        let sum = placed.clone().map(|((_, weight), state)| weight * self.weight_of(state)).sum();
        self.decide(generation, state, sum, |wanted| {
            placed.clone().find(|((place, _), _)| *place == wanted).map_or(0, |(_, state)| state)
        })
    }

    /// Computes what [`Self::next_state`] returns. `sum` is the neighbours' total weight, and
    /// `neighbour` gives the state at an offset.
    #[inline]
    fn decide(
        &self,
        generation: u64,
        state: u8,
        sum: i32,
        neighbour: impl Fn((i64, i64)) -> u8,
    ) -> (u8, u8) {
        let (parity, is_alive) = ((generation % 2) as usize, usize::from(state == 1));
        let state_at = |place| if place == (0, 0) { state } else { neighbour(place) };
        match &self.program {
            Program::LifeLike(rule, tables) => {
                let lives = tables[parity][is_alive << 8 | sum as usize];
                (decay::next_state(state, lives, rule.states), rule.neighbourhood.count(sum as u8))
            }
            Program::Range(rule) => {
                let count = sum + rule.shape.weight(0, 0) * rule.weight_of(state);
                let lives = rule.counts[parity][is_alive].contains(count);
                (decay::next_state(state, lives, rule.states), 0)
            }
            Program::Marked(rule, marks) => {
                let (next, ring) = marks.step(rule, state_at);
                (next, ring.count_ones() as u8)
            }
            Program::Table(table) => (table.next_state(state_at), 0),
        }
    }

    /// Steps `cells`, each of which has a state and a label.
    ///
    /// `visit` is called for every cell that they can affect, even if it ends up empty. It gets
    /// that cell's next state, and the label of the cells that affect it, or `None` if their labels
    /// differ.
    pub fn step<L: Copy + PartialEq>(
        &self,
        generation: u64,
        cells: impl ExactSizeIterator<Item = (Cell, u8, L)>,
        mut visit: impl FnMut(Cell, u8, Option<L>),
    ) {
        debug_assert!(Self::can_follow(self.rule));
        let grid = self.rule.grid();
        let mut near = FxHashMap::with_capacity_and_hasher(5 * cells.len(), Default::default());
        for (cell, state, label) in cells {
            let mut touch = |at: Cell, state: u8, weight: i32| {
                let found: &mut (u8, i32, _) = near.entry(at).or_insert((0, 0, Some(label)));
                *found = (found.0 | state, found.1 + weight, found.2.filter(|&only| only == label));
            };
            touch(cell, state, 0);
            let own = self.weight_of(state);
            for &((x, y), weight) in self.places.iter().filter(|_| own != 0) {
                let other = on_grid(grid, cell.offset(-x, -y));
                other.into_iter().for_each(|other| touch(other, 0, own * weight));
            }
        }
        for (&cell, &(state, sum, label)) in &near {
            let neighbour = |(x, y)| {
                on_grid(grid, cell.offset(x, y)).and_then(|at| near.get(&at)).map_or(0, |it| it.0)
            };
            visit(cell, self.decide(generation, state, sum, neighbour).0, label);
        }
    }

    /// The next generation of `cells`, in no particular order. It is empty if stepping them fails
    /// with a [`LimitError`](crate::LimitError).
    pub fn next_generation(&self, generation: u64, cells: &[(Cell, u8)]) -> Vec<(Cell, u8)> {
        if self.rule.is_long_range() {
            let start = Snapshot::from_cells_at(self.rule, generation % 2, cells.iter().copied());
            return start.and_then(|start| start.advanced(1)?.cells()).unwrap_or_default();
        }
        let labelled = cells.iter().map(|&(cell, state)| (cell, state, ()));
        let mut next = Vec::new();
        self.step(generation, labelled, |cell, state, _| {
            next.extend((state != 0).then_some((cell, state)))
        });
        next
    }
}

/// The cell of `grid` that `cell` stands for, wrapped round a plain torus. It is `None` beyond any
/// other edge.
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
