//! Soups, which are rectangles of random cells.

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::tree_editor::TreeEditor;
use crate::{
    CellRect, LimitError, Rule, Snapshot, Symmetry,
    cells::{
        builder::SnapshotBuilder,
        snapshot::CellRun,
        tile::{SIDE, SIDE_LOG2, bit_run, set_bits},
    },
    rule::Family,
};

/// The largest soup, in tiles of one plane. That is 256 MiB of cells, or a square 46,000 cells
/// wide.
const MAX_TILES: u64 = 1 << 19;

/// Densities are rounded to this many binary places.
const DENSITY_BITS: u32 = 16;

/// The recipe for a random board. The same values give the same cells on every platform and in
/// every release.
///
/// ```
/// use lifelapse_core::{Cell, CellRect, Rule, Soup};
///
/// let soup = Soup::new(CellRect::around(Cell::default(), 16, 16), 0.5, 42);
/// assert_eq!(soup.generate(Rule::LIFE)?, soup.generate(Rule::LIFE)?);
/// # Ok::<(), lifelapse_core::LimitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    area: CellRect,
    density: f64,
    seed: u64,
    symmetry: Symmetry,
}

impl Soup {
    /// A soup over `area` in which each cell is alive with probability `density`, from 0 to 1.
    pub fn new(area: CellRect, density: f64, seed: u64) -> Self {
        Self { area, density, seed, symmetry: Symmetry::None }
    }

    /// Returns the same soup with a symmetry. It covers as much of its area as can [have that
    /// symmetry](Symmetry::fit).
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Makes the soup's cells at generation 0, over the part of its area that is inside the rule's
    /// grid. Under a rule table, each cell that is not empty gets a random state.
    pub fn generate(self, rule: Rule) -> Result<Snapshot, LimitError> {
        let Some(area) = self.area.intersection(rule.grid().rect()) else {
            return Ok(Snapshot::empty(rule));
        };
        let area = self.symmetry.fit(area);
        let tiles_over = |cells: u64| (cells >> SIDE_LOG2) + 2;
        if tiles_over(area.width()).saturating_mul(tiles_over(area.height()))
            > MAX_TILES / rule.planes() as u64
        {
            return Err(LimitError::PatternSize);
        }

        let threshold = (self.density * f64::from(1 << DENSITY_BITS)).round() as u32;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut builder = SnapshotBuilder::new(rule);
        for row in 0..area.height() {
            let columns = self.symmetry.free_columns(row, [area.width(), area.height()]);
            for column in columns.clone().step_by(SIDE) {
                let inside = bit_run(0, (columns.end - column).min(SIDE as u64) as usize);
                let first = area.corner().offset(column as i64, row as i64);
                let cells = random_cells(&mut rng, threshold) & inside;
                if let Family::Table(_) = rule.family() {
                    for first in set_bits(cells).map(|bit| first.offset(bit as i64, 0)) {
                        let state = rng.random_range(1..rule.states()) as u8;
                        builder.fill(CellRun { first, length: 1, state })?;
                    }
                } else {
                    builder.fill_word(first, cells)?;
                }
            }
        }
        let free = builder.finish(0)?.0;
        if self.symmetry == Symmetry::None {
            return Ok(free);
        }
        let (mut editor, part) = TreeEditor::with(&free)?;
        let whole = self.symmetry.orientations().iter().try_fold(part, |whole, &orientation| {
            let image = editor.place(part, area, orientation, area.corner())?;
            editor.merge(whole, image, false)
        })?;
        Ok(free.with_cells(editor.finish(whole)))
    }
}

/// Draws 64 random cells at once, by a bit-sliced comparison. Each cell's random number has one bit
/// from each of 16 words, lowest first, and the cell is alive if that number is below `threshold`.
fn random_cells(rng: &mut impl Rng, threshold: u32) -> u64 {
    if threshold >= 1 << DENSITY_BITS {
        return u64::MAX;
    }
    (0..DENSITY_BITS).fold(0, |below, place| {
        let zeros = !rng.next_u64();
        if threshold >> place & 1 == 1 { below | zeros } else { below & zeros }
    })
}
