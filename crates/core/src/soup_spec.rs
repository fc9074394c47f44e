//! How to make a soup again.

use std::fmt;

use lifelapse_core::{Cell, CellRect, Lattice, LimitError, Rule, Snapshot, Soup, Symmetry};

/// The share of live cells in a random board, unless another is chosen.
pub const DEFAULT_DENSITY: f64 = 0.35;

/// Each with its name on the command line and on screen.
pub const SYMMETRIES: [(Symmetry, &str, &str); 7] = [
    (Symmetry::None, "none", "None"),
    (Symmetry::LeftRight, "left-right", "Left and right"),
    (Symmetry::TopBottom, "top-bottom", "Top and bottom"),
    (Symmetry::BothMirrors, "both-mirrors", "Both mirrors"),
    (Symmetry::HalfTurn, "half-turn", "Half turn"),
    (Symmetry::QuarterTurn, "quarter-turn", "Quarter turn"),
    (Symmetry::Kaleidoscope, "kaleidoscope", "Kaleidoscope"),
];

/// Whether a drawing on cells of this shape can have `symmetry`.
pub fn has_symmetry(lattice: Lattice, symmetry: Symmetry) -> bool {
    lattice == Lattice::Square || matches!(symmetry, Symmetry::None | Symmetry::HalfTurn)
}

/// All that decides a soup's cells. It prints as the arguments that make it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoupSpec {
    pub size: [u32; 2],
    pub density: f64,
    pub seed: u64,
    pub symmetry: Symmetry,
}

impl SoupSpec {
    pub fn area(self, centre: Cell) -> CellRect {
        CellRect::around(centre, self.size[0], self.size[1])
    }

    pub fn generate(self, centre: Cell, rule: Rule) -> Result<Snapshot, LimitError> {
        Soup::new(self.area(centre), self.density, self.seed)
            .with_symmetry(self.symmetry)
            .generate(rule)
    }

    /// The one that printed as `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut values = text.split(' ').skip(1).step_by(2);
        let (width, height) = values.next()?.split_once('x')?;
        let (density, seed) = (values.next()?.parse().ok()?, values.next()?.parse().ok()?);
        let flag = values.next().unwrap_or("none");
        let (symmetry, ..) = SYMMETRIES.into_iter().find(|named| named.1 == flag)?;
        Some(Self { size: [width.parse().ok()?, height.parse().ok()?], density, seed, symmetry })
    }
}

impl fmt::Display for SoupSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: [width, height], density, seed, symmetry } = *self;
        write!(f, "--soup {width}x{height} --density {density} --seed {seed}")?;
        let named = SYMMETRIES.into_iter().skip(1).find(|named| named.0 == symmetry);
        named.map_or(Ok(()), |(_, flag, _)| write!(f, " --symmetry {flag}"))
    }
}

/// Short enough to read out.
pub fn new_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}
