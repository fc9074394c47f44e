//! How a board is drawn.

use std::array;

use crate::Theme;

/// Red, green and blue in sRGB.
pub type Rgb = [u8; 3];

/// The four colours that all the others are mixed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    /// Live cells, or with [`Look::age`], newborn ones.
    pub alive: Rgb,
    /// With [`Look::age`], cells that have lived long.
    pub old: Rgb,
    /// Trails, and the states of decay under a Generations rule. Both fade from this.
    pub fading: Rgb,
    /// Dead cells.
    pub dead: Rgb,
}

/// Colours and effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// The default is the first [`Theme`]'s.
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
        Self {
            colours: Theme::ALL[0].colours,
            grid_lines: true,
            age: false,
            trails: false,
            calm: false,
        }
    }
}

impl Look {
    /// Whether a picture depends on those before it.
    pub(crate) fn has_effects(self) -> bool {
        self.age || self.trails || self.calm
    }
}

impl Colours {
    /// Whether the background is light.
    pub fn is_light(self) -> bool {
        let [red, green, blue] = self.dead.map(u32::from);
        2 * red + 7 * green + blue >= 1280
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
