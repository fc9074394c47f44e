//! Life computed cell by cell, sharing no code with the engine, and random boards to try it on.

use std::collections::{BTreeSet, HashMap};

use lifelapse_core::{Cell, Options, Rule, Snapshot, Universe};
use proptest::{collection::vec, prelude::*, sample::subsequence};

#[derive(Clone, Debug)]
pub struct NaiveRule {
    pub birth: Vec<u8>,
    pub survival: Vec<u8>,
    /// 0 is infinite.
    pub plane: (i64, i64),
}

impl NaiveRule {
    pub fn life() -> Self {
        Self { birth: vec![3], survival: vec![2, 3], plane: (0, 0) }
    }

    pub fn rule(&self) -> Rule {
        let digits = |counts: &[u8]| counts.iter().map(u8::to_string).collect::<String>();
        let (width, height) = self.plane;
        let text =
            format!("B{}/S{}:P{width},{height}", digits(&self.birth), digits(&self.survival));
        text.parse().unwrap()
    }

    pub fn allows(&self, cell: Cell) -> bool {
        let within = |at: i64, size: i64| size == 0 || (0..size).contains(&(at + size / 2));
        within(cell.x, self.plane.0) && within(cell.y, self.plane.1)
    }
}

#[derive(Clone, Debug)]
pub struct Naive {
    pub rule: NaiveRule,
    pub cells: BTreeSet<Cell>,
}

impl Naive {
    pub fn new(rule: NaiveRule, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().filter(|&cell| rule.allows(cell)).collect();
        Self { rule, cells }
    }

    pub fn step(&mut self, generations: u64) {
        for _ in 0..generations {
            let mut neighbours: HashMap<Cell, u8> = HashMap::new();
            for cell in &self.cells {
                for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
                    let count = neighbours.entry(Cell::new(cell.x + dx, cell.y + dy)).or_default();
                    *count += u8::from((dx, dy) != (0, 0));
                }
            }
            let lives = |(cell, count): &(Cell, u8)| {
                let counts =
                    if self.cells.contains(cell) { &self.rule.survival } else { &self.rule.birth };
                counts.contains(count) && self.rule.allows(*cell)
            };
            self.cells = neighbours.into_iter().filter(lives).map(|(cell, _)| cell).collect();
        }
    }

    pub fn set_cells(&mut self, cells: &[Cell], alive: bool) {
        for cell in cells {
            if alive && self.rule.allows(*cell) {
                self.cells.insert(*cell);
            } else {
                self.cells.remove(cell);
            }
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::from_cells(self.rule.rule(), self.cells.iter().copied()).unwrap()
    }

    pub fn universe(&self) -> Universe {
        Universe::new(&self.snapshot(), Options::default()).unwrap()
    }

    #[track_caller]
    pub fn assert_matches(&self, universe: &Universe) {
        assert_eq!(cell_set(&universe.snapshot()), self.cells);
        assert_eq!(universe.population(), self.cells.len() as u128);
    }
}

pub fn cell_set(snapshot: &Snapshot) -> BTreeSet<Cell> {
    snapshot.cells().collect()
}

/// Life half the time, and otherwise any rule without B0; on a bounded plane a third of the time.
pub fn rules() -> impl Strategy<Value = NaiveRule> {
    let any_counts =
        (subsequence(Vec::from_iter(1..=8), 0..=8), subsequence(Vec::from_iter(0..=8), 0..=9));
    let counts = prop_oneof![Just((vec![3], vec![2, 3])), any_counts];
    let side = || prop_oneof![0..140i64, Just(0), Just(128)];
    let plane = prop_oneof![2 => Just((0, 0)), 1 => (side(), side())];
    (counts, plane).prop_map(|((birth, survival), plane)| NaiveRule { birth, survival, plane })
}

/// A clump of cells on or near a corner of the 64-cell tiles, on either side of the origin.
pub fn clumps() -> impl Strategy<Value = Vec<Cell>> {
    let near_edge = || (-1..=1i64, -14..6i64).prop_map(|(tile, offset)| tile * 64 + offset);
    (near_edge(), near_edge(), vec((0..10i64, 0..10i64), 1..70)).prop_map(|(left, top, offsets)| {
        offsets.into_iter().map(|(x, y)| Cell::new(left + x, top + y)).collect()
    })
}

pub fn boards() -> impl Strategy<Value = Naive> {
    (rules(), vec(clumps(), 0..4)).prop_map(|(rule, clumps)| Naive::new(rule, clumps.concat()))
}
