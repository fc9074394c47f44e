//! The kernel: a rule compiled for stepping. Both engines use it, and so does the soup search.
//!
//! Rules on the 3 × 3 square become boolean operations on vectors of rows. Tables and marks are
//! looked up a cell at a time, and longer ranges are counted with running sums.
//!
//! Everything that touches a vector is `inline(always)`, because code that is not inlined into
//! `dispatch!` is compiled without the vector instructions.

mod band;
mod bytes;
mod column;
mod counting;
mod decay;
mod isotropic;
mod lone_tile;
mod map;
pub mod two_colours;
mod windows;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4, u64x8};

pub(crate) use self::{
    band::{Band, Bits, Rows, Shift},
    bytes::{ByteKernel, Cells},
    column::{Column, Separate, Transposed},
    decay::{Counter, Decay},
    isotropic::{Isotropic, Run},
    windows::{LANES, Windows},
};
use self::{
    counting::{Hexagonal, Life, Totalistic, VonNeumann},
    map::Map,
};
use crate::{
    Lattice, Rule,
    cells::level,
    rule::{Family, LifeLike, Neighbourhood, RangeRule, TruthTable},
};

/// The two-state part of a rule, as a boolean circuit that says which cells are alive next.
pub(crate) trait Logic {
    /// Whether stepping a band costs more than a mispredicted branch, or than loading and comparing
    /// a band. If so, it pays to skip or memoise bands.
    const IS_COSTLY: bool = false;

    /// Whether the rule is B3/S23, for which a [`Column`] can share work between rows.
    const IS_LIFE: bool = false;

    /// Whether the rule stays the same when rows and columns are exchanged.
    const IS_TRANSPOSABLE: bool = true;

    /// The rule as an [`Isotropic`], if it is one. Such a rule steps many rows quicker with a
    /// separate pass for each exception.
    #[inline(always)]
    fn in_passes(&self) -> Option<&Isotropic> {
        None
    }

    /// What is computed once for a band, and used for the bands above and below it too.
    type Prepared<B: Rows>: Copy;

    /// Prepares a band from its left neighbours, its cells and its right neighbours.
    fn prepare<B: Rows>(cells: [B; 3]) -> Self::Prepared<B>;

    /// The next generation of the middle one of three consecutive bands.
    fn next<B: Rows>(&self, bands: [Self::Prepared<B>; 3]) -> B;

    /// The next generation of the middle one of three vectors of rows, which is wrong in the first
    /// and last columns. The rule is applied [`Transposed`], which takes fewer shifts.
    #[inline(always)]
    fn next_transposed<B: Shift>(&self, [above, alive, below]: [B; 3]) -> B {
        self.next([Self::prepare([Transposed(above), Transposed(alive), Transposed(below)]); 3]).0
    }

    /// Steps a range of bands, reading one more at each end. The band before band 0 has the index
    /// `usize::MAX`.
    #[inline(always)]
    fn sweep<B: Band>(
        &self,
        bands: Range<usize>,
        read: impl Fn(usize) -> [B; 3],
        mut write: impl FnMut(usize, B),
    ) {
        let mut above = Self::prepare(read(bands.start.wrapping_sub(1)));
        let mut middle = Self::prepare(read(bands.start));
        for band in bands {
            let below = Self::prepare(read(band + 1));
            write(band, self.next([above, middle, below]));
            (above, middle) = (middle, below);
        }
    }
}

/// Work that is compiled once for each kind of logic, each kind of decay and each instruction set.
pub(crate) trait KernelWork {
    /// Does the work. `logic` has the circuits for stepping from even and from odd generations, and
    /// `zero` is an empty vector of the type to use.
    fn run<B: Band, L: Logic, D: Decay>(self, zero: B, logic: &[L; 2], decay: D);
}

/// Work that is compiled once for each kind of logic, and chooses its own vector type.
pub(crate) trait LogicWork {
    /// Does the work. `logic` has the circuits for stepping from even and from odd generations.
    fn run<L: Logic>(self, logic: &[L; 2]);
}

pub(crate) struct Kernel {
    pub level: Level,
    pub program: Program,
    /// Whether even and odd generations have different logic, as when a B0 rule is emulated.
    pub alternates: bool,
}

pub(crate) enum Program {
    Bits(BitKernel),
    Bytes(ByteKernel),
    Range(&'static RangeRule),
}

impl Kernel {
    pub fn new(rule: Rule) -> Self {
        let program = match rule.family() {
            Family::LifeLike(life_like) => Program::Bits(BitKernel {
                logic: AnyLogic::new(life_like, life_like.tables()),
                decay: Counter::new(rule),
            }),
            Family::Marked(rule, marks) => Program::Bytes(ByteKernel::marked(rule, marks)),
            Family::Table(table) => Program::Bytes(ByteKernel::Table(table.program())),
            Family::Range(rule) => Program::Range(rule.get()),
        };
        Self { level: level::chosen(), program, alternates: rule.alternates() }
    }
}

enum AnyLogic {
    Life,
    Totalistic(Box<[Totalistic; 2]>),
    VonNeumann(Box<[VonNeumann; 2]>),
    Hexagonal(Box<[Hexagonal; 2]>),
    Isotropic(Box<[Isotropic; 2]>),
    Map(Box<[Map; 2]>),
}

impl AnyLogic {
    /// Picks the quickest logic that can run the rule. It goes by the truth tables, whatever
    /// notation the rule was written in.
    fn new(rule: LifeLike, tables: [TruthTable; 2]) -> Self {
        let counting = |ring: Neighbourhood| {
            let [even, odd] = tables.each_ref().map(|table| Totalistic::new(table, ring as u8));
            Some([even?, odd?])
        };
        if tables == LifeLike::LIFE.tables() {
            Self::Life
        } else if let Some(logic) = counting(Neighbourhood::Moore) {
            Self::Totalistic(Box::new(logic))
        } else if let Some(logic) = counting(Neighbourhood::VonNeumann) {
            Self::VonNeumann(Box::new(logic.map(VonNeumann)))
        } else if let Some(logic) = counting(Neighbourhood::Hexagonal) {
            Self::Hexagonal(Box::new(logic.map(Hexagonal)))
        } else if rule.neighbourhood != Neighbourhood::Hexagonal
            && Lattice::Square.transforms().all(|transform| rule.is_blind_to(transform))
        {
            Self::Isotropic(Box::new(tables.each_ref().map(Isotropic::new)))
        } else {
            Self::Map(Box::new(tables.each_ref().map(Map::new)))
        }
    }
}

pub(crate) struct BitKernel {
    logic: AnyLogic,
    decay: Option<Counter>,
}

impl BitKernel {
    /// A kernel for a rule with two states.
    pub fn without_decay(rule: LifeLike) -> Self {
        Self { logic: AnyLogic::new(rule, rule.tables()), decay: None }
    }

    /// A kernel for a rule with two states that does not emulate B0, so that empty space really
    /// flashes.
    pub fn as_written(rule: LifeLike) -> Self {
        Self {
            logic: AnyLogic::new(rule, [std::array::from_fn(|index| rule.lives(index)); 2]),
            decay: None,
        }
    }

    /// Whether a row takes much less time in the strip of a long step than in a tile.
    pub fn is_quick_in_strips(&self) -> bool {
        !matches!(self.logic, AnyLogic::Map(_))
    }

    pub fn has_decay(&self) -> bool {
        self.decay.is_some()
    }

    pub fn run(&self, level: Level, task: impl KernelWork) {
        self.with_logic(OnBands { level, decay: self.decay, task });
    }

    #[inline(always)]
    pub fn with_logic(&self, work: impl LogicWork) {
        match &self.logic {
            AnyLogic::Life => work.run(&[Life, Life]),
            AnyLogic::Totalistic(logic) => work.run(logic),
            AnyLogic::VonNeumann(logic) => work.run(logic),
            AnyLogic::Hexagonal(logic) => work.run(logic),
            AnyLogic::Isotropic(logic) => work.run(logic),
            AnyLogic::Map(logic) => work.run(logic),
        }
    }
}

struct OnBands<W> {
    level: Level,
    decay: Option<Counter>,
    task: W,
}

impl<W: KernelWork> LogicWork for OnBands<W> {
    fn run<L: Logic>(self, logic: &[L; 2]) {
        let Self { level, decay, task } = self;
        match decay {
            None => dispatch!(level, simd => run_widest(simd, logic, decay::Immediate, task)),
            Some(counter) => dispatch!(level, simd => run_widest(simd, logic, counter, task)),
        }
    }
}

#[inline(always)]
fn run_widest<S: Simd>(simd: S, logic: &[impl Logic; 2], decay: impl Decay, task: impl KernelWork) {
    if const { size_of::<S::u64s>() == size_of::<u64x8<S>>() } {
        task.run(u64x8::splat(simd, 0), logic, decay);
    } else {
        task.run(u64x4::splat(simd, 0), logic, decay);
    }
}
