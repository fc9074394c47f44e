//! The rules: what a position is, which moves it allows, and when the duel is over.

use std::{cmp::Ordering, fmt};

use anyhow::{Context, Error, Result, bail, ensure};
use lifelapse_core::{
    Cell, Rule, Snapshot,
    two_colours::{self, Lanes},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::spot::{SPOTS, Spot, WIDTH};

const RULE: &str = "Immigration:P18,16";

/// The number of cells that each side starts with.
const FIRST_CELLS: usize = 40;

/// The generation at which the cells are counted. Each move takes one.
pub const LAST_GENERATION: u64 = 100;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player of state 1, who moves at even generations.
    First,
    /// The player of state 2.
    Second,
}

impl Side {
    /// Both sides, in the order of their states.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The state of this side's cells.
    pub fn state(self) -> u8 {
        self as u8 + 1
    }
}

/// What a player does before a generation passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Change nothing.
    Pass,
    /// Kill a live cell of either side.
    Kill(Spot),
    /// Make an empty cell one's own, and give up two for it.
    Birth(Spot, [Spot; 2]),
}

impl Move {
    /// The move's name, which is `pass`, `kill` or `birth`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Kill(_) => "kill",
            Self::Birth(..) => "birth",
        }
    }

    /// The spots that change: none, the one killed, or the one born and the two given up.
    pub fn spots(self) -> Vec<Spot> {
        match self {
            Self::Pass => Vec::new(),
            Self::Kill(spot) => vec![spot],
            Self::Birth(born, [one, other]) => vec![born, one, other],
        }
    }

    /// The x and y of each of the move's [`spots`](Self::spots).
    pub fn coordinates(self) -> Vec<[i64; 2]> {
        self.spots().into_iter().map(|spot| [spot.cell().x, spot.cell().y]).collect()
    }

    /// The move that has these [`coordinates`](Self::coordinates).
    pub fn at(coordinates: &[[i64; 2]]) -> Result<Self> {
        let spot = |[x, y]: [i64; 2]| Spot::try_from(Cell::new(x, y));
        Ok(match *coordinates {
            [] => Self::Pass,
            [killed] => Self::Kill(spot(killed)?),
            [born, one, other] => Self::Birth(spot(born)?, [spot(one)?, spot(other)?]),
            _ => bail!("a move changes no cell, one or three"),
        })
    }
}

/// How a duel has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side has won.
    Win(Side),
    /// Both sides have as many cells.
    Draw,
}

impl Outcome {
    /// The outcome at a generation at which the sides have so many cells, if that ends the duel.
    pub(crate) fn of([first, second]: [u32; 2], generation: u64) -> Option<Self> {
        (first == 0 || second == 0 || generation >= LAST_GENERATION).then(|| {
            match first.cmp(&second) {
                Ordering::Greater => Self::Win(Side::First),
                Ordering::Less => Self::Win(Side::Second),
                Ordering::Equal => Self::Draw,
            }
        })
    }
}

/// The cells at one generation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// For each column, its live cells and those of them that are the first side's.
    pub(crate) columns: [[u16; 2]; WIDTH],
    pub(crate) generation: u8,
}

impl Position {
    const EMPTY: Self = Self { columns: [[0; 2]; WIDTH], generation: 0 };

    /// The random start that `seed` gives on every machine. A half turn exchanges the two sides.
    pub fn start(seed: u64) -> Self {
        let (mut rng, mut start) = (Xoshiro256PlusPlus::seed_from_u64(seed), Self::EMPTY);
        let spots = Vec::from_iter(Spot::all());
        while start.cells(Side::First) < FIRST_CELLS as u32 {
            let spot = spots[rng.random_range(0..SPOTS as u32) as usize];
            if start.owner(spot).is_none() {
                start.set(spot, Some(Side::First));
                start.set(spot.opposite(), Some(Side::Second));
            }
        }
        start
    }

    /// The generation, which is also the number of moves that have been made.
    pub fn generation(&self) -> u64 {
        self.generation.into()
    }

    /// The side whose move it is.
    pub fn mover(&self) -> Side {
        Side::BOTH[usize::from(self.generation % 2)]
    }

    /// Whose cell is at `spot`, if it is alive.
    pub fn owner(&self, spot: Spot) -> Option<Side> {
        let [is_alive, is_first] = self.columns[spot.column()].map(|it| it & spot.bit() != 0);
        is_alive.then_some(if is_first { Side::First } else { Side::Second })
    }

    /// How many cells `side` has.
    pub fn cells(&self, side: Side) -> u32 {
        let own =
            |&[alive, first]: &[u16; 2]| if side == Side::First { first } else { alive ^ first };
        self.columns.iter().map(|column| own(column).count_ones()).sum()
    }

    /// How the duel has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(Side::BOTH.map(|side| self.cells(side)), self.generation())
    }

    /// Makes the cell at `spot` belong to `owner`, or with `None` kills it, whatever the rules say.
    pub fn set(&mut self, spot: Spot, owner: Option<Side>) {
        let [alive, first] = &mut self.columns[spot.column()];
        *alive = *alive & !spot.bit() | if owner.is_some() { spot.bit() } else { 0 };
        *first = *first & !spot.bit() | if owner == Some(Side::First) { spot.bit() } else { 0 };
    }

    /// The position a generation later, if nobody changes a cell.
    #[must_use]
    pub fn stepped(&self) -> Self {
        let mut lanes = self.in_every_lane();
        two_colours::step(&mut lanes);
        let columns = lanes.map(|column| column.map(|lanes| lanes.0[0]));
        Self { columns, generation: self.generation.saturating_add(1) }
    }

    pub(crate) fn in_every_lane(&self) -> [[Lanes; 2]; WIDTH] {
        self.columns.map(|column| column.map(|cells| Lanes([cells; _])))
    }

    /// The position after a move and its generation. An illegal move is refused with the reason.
    pub fn after(&self, chosen: Move) -> Result<Self> {
        ensure!(self.outcome().is_none(), "the duel is over");
        match chosen {
            Move::Pass => {}
            Move::Kill(spot) => ensure!(self.owner(spot).is_some(), "it kills an empty cell"),
            Move::Birth(born, given @ [one, other]) => {
                ensure!(self.owner(born).is_none(), "it gives birth where a cell is alive");
                ensure!(one != other, "it gives up the same cell twice");
                let is_own = |spot| self.owner(spot) == Some(self.mover());
                ensure!(
                    given.into_iter().all(is_own),
                    "it gives up a cell that is not the player's"
                );
            }
        }
        Ok(self.after_legal(chosen))
    }

    pub(crate) fn after_legal(mut self, chosen: Move) -> Self {
        match chosen {
            Move::Pass => {}
            Move::Kill(spot) => self.set(spot, None),
            Move::Birth(born, given) => {
                self.set(born, Some(self.mover()));
                given.into_iter().for_each(|spot| self.set(spot, None));
            }
        }
        self.stepped()
    }

    /// The same cells under `Immigration:P18,16`.
    pub fn snapshot(&self) -> Snapshot {
        let rule: Rule = RULE.parse().expect("the rule is built in");
        let cells = Spot::all().filter_map(|spot| Some((spot.cell(), self.owner(spot)?.state())));
        let cells = Snapshot::from_cells(rule, cells).expect("so small a board meets no limit");
        cells.with_generation(self.generation())
    }
}

impl TryFrom<&Snapshot> for Position {
    type Error = Error;

    fn try_from(cells: &Snapshot) -> Result<Self> {
        let (rule, generation) = (cells.rule().to_string(), cells.generation());
        ensure!(rule == RULE, "a duel's rule is {RULE}, and this one is {rule:.60}");
        ensure!(
            generation <= LAST_GENERATION,
            "a duel ends at generation {LAST_GENERATION}, and this is {generation}"
        );
        let mut position = Self { generation: generation as u8, ..Self::EMPTY };
        for (cell, state) in cells.cells()? {
            let side = Side::BOTH.into_iter().find(|side| side.state() == state);
            position.set(cell.try_into()?, Some(side.context("a duel has only states 1 and 2")?));
        }
        Ok(position)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04x?} at generation {}", self.columns.as_flattened(), self.generation)
    }
}
