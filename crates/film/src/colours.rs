//! A picture's four colours, and mixing them.

use std::array;

/// Red, green and blue in sRGB.
pub type Rgb = [u8; 3];

/// The four colours that all the others are mixed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colours {
    /// Live cells, or with `Look::age`, newborn ones.
    pub alive: Rgb,
    /// With `Look::age`, cells that have lived long.
    pub old: Rgb,
    /// Trails, and the states of decay under a Generations rule. Both fade from this.
    pub fading: Rgb,
    /// Dead cells.
    pub dead: Rgb,
}

impl Colours {
    /// Whether the background is light.
    pub fn is_light(self) -> bool {
        brightness(self.dead) >= 128
    }

    /// Grid lines: faint on dead cells, so a gap between live ones.
    pub fn grid_line(self) -> Rgb {
        mix(self.dead, self.contrast(), 14)
    }

    /// What lies beyond the edge of a bounded grid.
    pub fn outside(self) -> Rgb {
        mix(self.dead, self.contrast(), 34)
    }

    pub(crate) fn contrast(self) -> Rgb {
        if self.is_light() { [0; 3] } else { [255; 3] }
    }
}

/// The colour `weight` 256ths of the way from `from` to `to`.
#[inline]
pub(crate) fn mix<const N: usize>(from: [u8; N], to: [u8; N], weight: u16) -> [u8; N] {
    array::from_fn(|channel| {
        let sum = u16::from(from[channel]) * (256 - weight) + u16::from(to[channel]) * weight;
        ((sum + 128) >> 8) as u8
    })
}

/// A share from 0 to 1, as a weight for [`mix`].
pub(crate) fn weight(share: f32) -> u16 {
    (share.clamp(0.0, 1.0) * 256.0).round() as u16
}

/// Returns the approximate luma of `colour`, from 0 to 255.
pub(crate) fn brightness(colour: Rgb) -> i32 {
    let [red, green, blue] = colour.map(i32::from);
    (2 * red + 7 * green + blue) / 10
}
