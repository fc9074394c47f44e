//! How a board is drawn.

use crate::{Colours, Theme};

/// The colours and effects with which a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Look {
    /// The four base colours. The default is those of the first [`Theme`].
    pub colours: Colours,
    /// Whether lines separate cells that are large enough.
    pub grid_lines: bool,
    /// Whether live cells change colour as they last.
    pub age: bool,
    /// Whether dead cells fade slowly.
    pub trails: bool,
    /// Whether cells ease in and out, so that nothing flashes at full strength.
    pub calm: bool,
}

impl Default for Look {
    fn default() -> Self {
        let colours = Theme::ALL[0].colours;
        Self { colours, grid_lines: true, age: false, trails: false, calm: false }
    }
}

impl Look {
    /// Returns whether a picture in this look depends on the pictures before it.
    pub(crate) fn has_effects(self) -> bool {
        self.age || self.trails || self.calm
    }
}
