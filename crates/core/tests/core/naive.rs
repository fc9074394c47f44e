//! A naive reference that steps Life-like rules cell by cell and shares no code with the engines,
//! and random boards to compare them on.

use std::collections::{BTreeMap, HashMap, HashSet};

use lifelapse_core::{Cell, Engine, Options, Rule, Snapshot, Universe};
use proptest::{collection::vec, prelude::*, sample::subsequence};

/// Hensel's letters with the neighbours that they stand for, numbered as on a telephone keypad.
const ARRANGEMENTS: &str = "1c=1 1e=2 2c=13 2e=24 2k=16 2a=12 2i=46 2n=37 3c=137 3e=246 3k=267 3a=124 \
    3i=123 3n=134 3y=167 3q=237 3j=234 3r=146 4c=1379 4e=2468 4k=1267 4a=1234 4i=1346 4n=1237 4y=1367 \
    4q=2367 4j=2467 4r=1246 4t=1467 4w=2347 4z=3467";

fn offset(key: u8) -> (i64, i64) {
    (i64::from(key - 1) % 3 - 1, i64::from(key - 1) / 3 - 1)
}

const KEYS: [u8; 8] = [1, 2, 3, 4, 6, 7, 8, 9];

/// Returns the Hensel name of each neighbourhood, such as `2a` or `8`. The index has a bit for each
/// of the [`KEYS`].
pub fn hensel_names() -> Vec<String> {
    let mut names = vec![String::new(); 256];
    (names[0], names[255]) = ("0".into(), "8".into());
    for (name, keys) in ARRANGEMENTS.split_whitespace().filter_map(|entry| entry.split_once('=')) {
        for symmetry in 0..8 {
            let place = |key: u8| {
                let (x, y) = offset(key - b'0');
                let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
                let moved = (x * [1, -1][symmetry & 1], y * [1, -1][symmetry >> 1 & 1]);
                1 << KEYS.iter().position(|&key| offset(key) == moved).unwrap()
            };
            let bits: usize = keys.bytes().map(place).sum();
            names[bits] = name.into();
            if keys.len() < 4 {
                names[255 - bits] = format!("{}{}", 8 - keys.len(), &name[1..]);
            }
        }
    }
    names
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edges {
    Plane,
    /// A torus, with the shift of its horizontal edges and that of its vertical ones.
    Torus(i64, i64),
    /// A Klein bottle, with whether its horizontal edges are the twisted ones, and their shift.
    Klein(bool, i64),
    Cross,
    Sphere,
}

#[derive(Clone, Debug)]
pub struct NaiveRule {
    /// The conditions for birth, each a count such as `3` or a count with a letter such as `2a`.
    pub birth: Vec<String>,
    pub survival: Vec<String>,
    pub is_von_neumann: bool,
    pub states: u16,
    pub edges: Edges,
    /// The grid's width and height, where 0 means infinite.
    pub size: (i64, i64),
}

impl NaiveRule {
    pub fn life() -> Self {
        let (birth, survival) = (vec!["3".into()], vec!["2".into(), "3".into()]);
        Self {
            birth,
            survival,
            is_von_neumann: false,
            states: 2,
            edges: Edges::Plane,
            size: (0, 0),
        }
    }

    pub fn rule(&self) -> Rule {
        let (w, h) = self.size;
        let grid = match self.edges {
            Edges::Plane => format!("P{w},{h}"),
            Edges::Torus(across, down) => format!("T{w}{across:+},{h}{down:+}"),
            Edges::Klein(true, shift) => format!("K{w}*{shift:+},{h}"),
            Edges::Klein(false, shift) => format!("K{w},{h}*{shift:+}"),
            Edges::Cross => format!("C{w},{h}"),
            Edges::Sphere => format!("S{w}"),
        };
        let v = if self.is_von_neumann { "V" } else { "" };
        format!("B{}/S{}/C{}{v}:{grid}", self.birth.concat(), self.survival.concat(), self.states)
            .parse()
            .unwrap()
    }

    fn allows(&self, cell: Cell) -> bool {
        let within = |at: i64, size: i64| size == 0 || (0..size).contains(&(at + size / 2));
        within(cell.x, self.size.0) && within(cell.y, self.size.1)
    }

    /// The cell that is seen at `cell`, which is at most one step outside the grid.
    fn seen_at(&self, cell: Cell) -> Cell {
        let (w, h) = self.size;
        let (x, y) = (cell.x + w / 2, cell.y + h / 2);
        let laps = |at: i64, size: i64| if size == 0 { 0 } else { at.div_euclid(size) };
        let (across, down) = (laps(x, w), laps(y, h));
        let (x, y) = match self.edges {
            Edges::Plane => return cell,
            Edges::Torus(sx, sy) => (x + down * sx, y + across * sy),
            Edges::Klein(true, shift) if down != 0 => (-shift - 1 - x, y),
            Edges::Klein(false, shift) if across != 0 => (x, -shift - 1 - y),
            Edges::Klein(..) => (x, y),
            Edges::Cross => {
                (if down == 0 { x } else { -1 - x }, if across == 0 { y } else { -1 - y })
            }
            Edges::Sphere if (across == 0) == (down == 0) => (x - across, y - down),
            Edges::Sphere => (y - down, x - across),
        };
        Cell::new(x - laps(x, w) * w - w / 2, y - laps(y, h) * h - h / 2)
    }

    /// Returns the cells just outside a grid's joined edges. Along an infinite side, they go only
    /// as far as a test's cells can reach.
    fn border(&self) -> Vec<Cell> {
        let span = |size: i64| if size == 0 { -200..=200 } else { -size / 2 - 1..=size - size / 2 };
        let (xs, ys) = (span(self.size.0), span(self.size.1));
        let rows = xs.clone().flat_map(|x| [*ys.start(), *ys.end()].map(|y| Cell::new(x, y)));
        let columns = ys.clone().flat_map(|y| [*xs.start(), *xs.end()].map(|x| Cell::new(x, y)));
        let outside =
            rows.chain(columns).filter(|&cell| self.edges != Edges::Plane && !self.allows(cell));
        outside.collect()
    }
}

#[derive(Clone, Debug)]
pub struct Naive {
    pub rule: NaiveRule,
    /// The cells that are not empty. Under B0, they are the cells that differ from the background.
    pub cells: BTreeMap<Cell, u8>,
    pub generation: u64,
}

impl Naive {
    pub fn new(rule: NaiveRule, cells: impl IntoIterator<Item = (Cell, u8)>) -> Self {
        let cells = cells
            .into_iter()
            .filter(|&(cell, state)| rule.allows(cell) && u16::from(state) < rule.states)
            .collect();
        Self { rule, cells, generation: 0 }
    }

    pub fn step(&mut self, generations: u64) {
        let (rule, names, border) = (self.rule.clone(), hensel_names(), self.rule.border());
        let lives = [&rule.birth, &rule.survival].map(|listed| {
            let is_listed = |bits: usize| {
                let edges = KEYS
                    .iter()
                    .enumerate()
                    .filter(|(place, key)| *key % 2 == 0 && bits >> place & 1 == 1);
                let name = if rule.is_von_neumann {
                    edges.count().to_string()
                } else {
                    names[bits].clone()
                };
                listed.iter().any(|entry| name.starts_with(entry))
            };
            (0..256).map(is_listed).collect::<Vec<bool>>()
        });
        for _ in 0..generations {
            // The true cells are the stored ones, flipped wherever the background is alive.
            let background =
                |generation: u64| lives[0][0] && (lives[1][255] || generation % 2 == 1);
            let (before, after) = (background(self.generation), background(self.generation + 1));
            let is_alive = |cell: &Cell| self.cells.get(cell) == Some(&1);
            let images = border.iter().filter(|&&cell| is_alive(&rule.seen_at(cell)));
            let alive: HashSet<Cell> =
                self.cells.keys().filter(|cell| is_alive(cell)).chain(images).copied().collect();

            let mut neighbours: HashMap<Cell, usize> =
                self.cells.keys().map(|&cell| (cell, 0)).collect();
            for (cell, (place, key)) in alive
                .iter()
                .flat_map(|cell| KEYS.into_iter().enumerate().map(move |key| (cell, key)))
            {
                *neighbours
                    .entry(Cell::new(cell.x - offset(key).0, cell.y - offset(key).1))
                    .or_default() |= 1 << place;
            }
            let next = |(cell, bits): (Cell, usize)| {
                let state = self.cells.get(&cell).copied().unwrap_or(0);
                let will_live = lives[usize::from((state == 1) != before)]
                    [if before { 255 - bits } else { bits }]
                    != after;
                match state {
                    0 | 1 if will_live => (cell, 1),
                    0 => (cell, 0),
                    _ => (cell, ((u16::from(state) + 1) % rule.states) as u8),
                }
            };
            self.cells = neighbours
                .into_iter()
                .map(next)
                .filter(|&(cell, state)| state != 0 && rule.allows(cell))
                .collect();
            self.generation += 1;
        }
    }

    pub fn set_cells(&mut self, cells: &[Cell], state: u8) {
        for cell in cells {
            if state != 0 && self.rule.allows(*cell) {
                self.cells.insert(*cell, u16::from(state).min(self.rule.states - 1) as u8);
            } else {
                self.cells.remove(cell);
            }
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::from_cells(self.rule.rule(), self.cells.clone()).unwrap()
    }

    pub fn universe(&self, options: Options) -> Universe {
        Universe::new(&self.snapshot(), options).unwrap()
    }

    #[track_caller]
    pub fn assert_matches(&self, universe: &Universe) {
        assert_eq!(
            cell_map(&universe.snapshot()),
            self.cells,
            "{} at {}",
            universe.rule(),
            self.generation
        );
        assert_eq!(universe.population(), self.cells.len() as u128);
    }
}

pub fn cell_map(snapshot: &Snapshot) -> BTreeMap<Cell, u8> {
    snapshot.cells().unwrap().into_iter().collect()
}

pub fn on(engine: Engine) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options
}

pub fn engines() -> impl Strategy<Value = Options> {
    prop_oneof![Just(on(Engine::Tiles)), Just(on(Engine::HashLife))]
}

fn grids() -> impl Strategy<Value = (Edges, (i64, i64))> {
    let side = || prop_oneof![1..24i64, 1..140i64, 126..131i64];
    let maybe_endless = move || prop_oneof![4 => side(), 1 => Just(0)];
    prop_oneof![
        8 => Just((Edges::Plane, (0, 0))),
        1 => (Just(Edges::Plane), (maybe_endless(), maybe_endless())),
        1 => (Just(Edges::Torus(0, 0)), (maybe_endless(), maybe_endless())),
        1 => (-30..30i64, any::<bool>(), (side(), side())).prop_map(|(shift, across, size)| {
            (if across { Edges::Torus(shift, 0) } else { Edges::Torus(0, shift) }, size)
        }),
        1 => (any::<bool>(), 0..2i64, (side(), side())).prop_map(|(across, shift, size)| {
            (Edges::Klein(across, shift * (1 - (if across { size.0 } else { size.1 }) % 2)), size)
        }),
        1 => (Just(Edges::Cross), (side(), side())),
        1 => side().prop_map(|side| (Edges::Sphere, (side, side))),
    ]
}

/// Generates Life, totalistic, von Neumann and isotropic rules, some with B0 or more states, on any
/// grid.
pub fn rules() -> impl Strategy<Value = NaiveRule> {
    let sides = |names: Vec<String>, is_von_neumann| {
        let side = subsequence(names.clone(), 0..=names.len());
        (side.clone(), side, Just(is_von_neumann))
    };
    let counts = |most: u8| (0..=most).map(|count| count.to_string()).collect();
    let lettered = Vec::from_iter(std::collections::BTreeSet::from_iter(hensel_names()));
    let life = Just((NaiveRule::life().birth, NaiveRule::life().survival, false));
    let transitions =
        prop_oneof![life, sides(counts(8), false), sides(counts(4), true), sides(lettered, false)];
    let states = prop_oneof![4 => Just(2), 2 => 3..11u16, 1 => 250..=256u16];
    (transitions, states, grids()).prop_map(
        |((mut birth, survival, is_von_neumann), states, (edges, size))| {
            birth.retain(|count| states == 2 || count != "0");
            NaiveRule { birth, survival, is_von_neumann, states, edges, size }
        },
    )
}

/// Generates a clump of cells on or near a corner of the 64-cell tiles, on either side of the
/// origin.
pub fn clumps() -> impl Strategy<Value = Vec<Cell>> {
    let near_edge = || (-1..=1i64, -14..6i64).prop_map(|(tile, offset)| tile * 64 + offset);
    (near_edge(), near_edge(), vec((0..10i64, 0..10i64), 1..70)).prop_map(|(left, top, offsets)| {
        offsets.into_iter().map(|(x, y)| Cell::new(left + x, top + y)).collect()
    })
}

/// Generates a rule and a few clumps, most of whose cells are in state 1. On a bounded grid the
/// clumps wrap around, so that they reach its edges.
pub fn boards() -> impl Strategy<Value = Naive> {
    (rules(), vec(clumps(), 0..4), any::<u16>()).prop_map(|(rule, clumps, salt)| {
        let wrap = |at: i64, size: i64| if size == 0 { at } else { at.rem_euclid(size) - size / 2 };
        let cells = (u32::from(salt)..).zip(clumps.concat()).map(|(index, cell)| {
            let state =
                if index % 4 == 0 { 1 + index * 13 / 4 % u32::from(rule.states - 1) } else { 1 };
            (Cell::new(wrap(cell.x, rule.size.0), wrap(cell.y, rule.size.1)), state as u8)
        });
        Naive::new(rule.clone(), cells)
    })
}
