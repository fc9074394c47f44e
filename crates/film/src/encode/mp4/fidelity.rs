//! How coarsely a picture may be coded while every cell in it still shows.

use super::colour::luma_of;
use crate::frame::Picture;

/// A pixel's luma may be wrong by the contrast between a cell and the background, divided by this.
const SHARE_OF_CONTRAST: f64 = 5.0;

/// The error of a pixel is seldom more than this many times the quantiser's step size.
const ERROR_IN_STEPS: f64 = 2.2;

#[derive(Clone, Copy)]
pub(super) struct Fidelity {
    /// The largest error that any pixel's luma may have.
    pub tolerance: u8,
    /// The coarsest quantiser at which nearly every macroblock is within the tolerance without
    /// further correction.
    pub quantiser: u8,
}

impl Fidelity {
    pub fn for_cells_in(picture: &Picture) -> Self {
        let colours = picture.colours;
        let [alive, old] =
            [colours.alive, colours.old].map(|live| luma_of(live).abs_diff(luma_of(colours.dead)));
        // A cell of several pixels still shows when one of them is further off, so it gets up to
        // twice the tolerance.
        let leeway = picture.layout.pixels_per_texel.clamp(1.0, 2.0);
        let tolerance = (f64::from(alive.min(old)) / SHARE_OF_CONTRAST * leeway).clamp(6.0, 56.0);
        // H.264's step size is 1 at quantiser 4, and doubles whenever the quantiser rises by 6.
        let quantiser = 4.0 + 6.0 * (tolerance / ERROR_IN_STEPS).log2();
        Self { tolerance: tolerance as u8, quantiser: quantiser as u8 }
    }
}
