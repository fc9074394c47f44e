//! How coarsely a picture may be coded while every cell in it still shows.

use super::colour::luma_of;
use crate::frame::Picture;

/// A pixel may be wrong by one part in this many of the contrast between a cell and the background.
const SHARE_OF_CONTRAST: f64 = 5.0;

/// The error of a pixel seldom passes this many of the quantiser's steps.
const ERROR_IN_STEPS: f64 = 2.2;

#[derive(Clone, Copy)]
pub(super) struct Fidelity {
    /// The most that any pixel's luma may differ from the truth.
    pub tolerance: u8,
    /// The coarsest quantiser at which nearly every macroblock is within that by itself.
    pub quantiser: u8,
}

impl Fidelity {
    pub fn for_cells_in(picture: &Picture) -> Self {
        let colours = picture.colours;
        let [alive, old] =
            [colours.alive, colours.old].map(|live| luma_of(live).abs_diff(luma_of(colours.dead)));
        // A cell of several pixels still shows when one of them is further off.
        let leeway = picture.layout.pixels_per_texel.clamp(1.0, 2.0);
        let tolerance = (f64::from(alive.min(old)) / SHARE_OF_CONTRAST * leeway).clamp(6.0, 56.0);
        // H.264's step is 1 at quantiser 4, and doubles with every 6.
        let quantiser = 4.0 + 6.0 * (tolerance / ERROR_IN_STEPS).log2();
        Self { tolerance: tolerance as u8, quantiser: quantiser as u8 }
    }
}
