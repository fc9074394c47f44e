//! A picture's four colours, and mixing them.

use std::array;

/// Red, green and blue in sRGB.
pub type Rgb = [u8; 3];

/// The four colours from which all of a picture's colours are mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colours {
    /// The colour of live cells, or of newborn ones when cells are coloured by age.
    pub alive: Rgb,
    /// The colour of cells that have lived long, when cells are coloured by age.
    pub old: Rgb,
    /// The colour from which trails fade, as do the decaying states of a Generations rule.
    pub fading: Rgb,
    /// The colour of dead cells, which is the background.
    pub dead: Rgb,
}

impl Colours {
    /// Returns the colour of labels and arrows, which no theme gives its cells.
    pub fn annotation(self) -> Rgb {
        if self.is_light() { [0x9a, 0x34, 0x12] } else { [0xff, 0xe0, 0x8a] }
    }

    /// Returns whether the background is light.
    pub fn is_light(self) -> bool {
        brightness(self.dead) >= 128
    }

    /// Returns the colour of grid lines. It is close to the background, so that the lines are faint
    /// on dead cells and look like gaps between live ones.
    pub fn grid_line(self) -> Rgb {
        mix(self.dead, self.contrast(), 14)
    }

    /// Returns the colour of the area beyond the edge of a bounded grid.
    pub fn outside(self) -> Rgb {
        mix(self.dead, self.contrast(), 34)
    }

    /// Returns black or white, whichever stands out more against the background.
    pub(crate) fn contrast(self) -> Rgb {
        if self.is_light() { [0; 3] } else { [255; 3] }
    }
}

/// Returns the colour that is `weight` 256ths of the way from `from` to `to`.
#[inline]
pub(crate) fn mix<const N: usize>(from: [u8; N], to: [u8; N], weight: u16) -> [u8; N] {
    array::from_fn(|channel| {
        let sum = u16::from(from[channel]) * (256 - weight) + u16::from(to[channel]) * weight;
        ((sum + 128) >> 8) as u8
    })
}

/// Converts a share from 0 to 1 to a weight for [`mix`].
pub(crate) fn weight(share: f32) -> u16 {
    (share.clamp(0.0, 1.0) * 256.0).round() as u16
}

/// Returns the approximate luma of `colour`, from 0 to 255.
pub(crate) fn brightness(colour: Rgb) -> i32 {
    let [red, green, blue] = colour.map(i32::from);
    (2 * red + 7 * green + blue) / 10
}
