//! The parameters that reproduce a soup, and the names of its symmetries.

use std::fmt;

use crate::{Cell, CellRect, Lattice, LimitError, Rule, Snapshot, Soup, Symmetry};

/// The share of a soup's cells that are alive, unless another density is chosen.
pub const DEFAULT_DENSITY: f64 = 0.35;

/// Each symmetry, with its name on the command line and its label in the game.
pub const SYMMETRIES: [(Symmetry, &str, &str); 7] = [
    (Symmetry::None, "none", "None"),
    (Symmetry::LeftRight, "left-right", "Left and right"),
    (Symmetry::TopBottom, "top-bottom", "Top and bottom"),
    (Symmetry::BothMirrors, "both-mirrors", "Both mirrors"),
    (Symmetry::HalfTurn, "half-turn", "Half turn"),
    (Symmetry::QuarterTurn, "quarter-turn", "Quarter turn"),
    (Symmetry::Kaleidoscope, "kaleidoscope", "Kaleidoscope"),
];

/// Returns the symmetry that is called `flag` on the command line.
pub fn symmetry_named(flag: &str) -> Option<Symmetry> {
    SYMMETRIES.into_iter().find(|named| named.1 == flag).map(|named| named.0)
}

/// Returns whether a pattern on cells of this shape can have `symmetry`.
pub fn has_symmetry(lattice: Lattice, symmetry: Symmetry) -> bool {
    lattice == Lattice::Square || matches!(symmetry, Symmetry::None | Symmetry::HalfTurn)
}

/// Everything that decides a soup's cells. It is displayed as the command-line arguments that make
/// the soup.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoupSpec {
    /// The soup's width and height in cells.
    pub size: [u32; 2],
    /// The share of the cells that are alive, from 0 to 1.
    pub density: f64,
    /// The seed of the random number generator.
    pub seed: u64,
    /// The symmetry that the soup is given.
    pub symmetry: Symmetry,
}

impl SoupSpec {
    /// Returns the rectangle that the soup fills when it is centred on `centre`.
    pub fn area(self, centre: Cell) -> CellRect {
        CellRect::around(centre, self.size[0], self.size[1])
    }

    /// Generates the soup's cells around `centre`.
    pub fn generate(self, centre: Cell, rule: Rule) -> Result<Snapshot, LimitError> {
        Soup::new(self.area(centre), self.density, self.seed)
            .with_symmetry(self.symmetry)
            .generate(rule)
    }

    /// Describes the soup for a player, with everything that is needed to make it again.
    pub(crate) fn in_words(self) -> String {
        let Self { size: [width, height], density, seed, .. } = self;
        let symmetry = self.symmetry_names().map(|(_, label)| label.to_lowercase());
        let symmetry = symmetry.map(|label| format!(", symmetry “{label}”")).unwrap_or_default();
        format!("a {width} × {height} soup with density {density}{symmetry} and seed {seed}")
    }

    /// The name on the command line and the label of the soup's symmetry, if it has one.
    fn symmetry_names(self) -> Option<(&'static str, &'static str)> {
        let named = SYMMETRIES.into_iter().skip(1).find(|named| named.0 == self.symmetry);
        named.map(|(_, flag, label)| (flag, label))
    }

    /// Parses the text that this type's `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let mut values = text.split(' ').skip(1).step_by(2);
        let (width, height) = values.next()?.split_once('x')?;
        let (density, seed) = (values.next()?.parse().ok()?, values.next()?.parse().ok()?);
        let symmetry = symmetry_named(values.next().unwrap_or("none"))?;
        Some(Self { size: [width.parse().ok()?, height.parse().ok()?], density, seed, symmetry })
    }
}

impl fmt::Display for SoupSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: [width, height], density, seed, .. } = *self;
        write!(f, "--soup {width}x{height} --density {density} --seed {seed}")?;
        self.symmetry_names().map_or(Ok(()), |(flag, _)| write!(f, " --symmetry {flag}"))
    }
}
