//! The colours of a board.

use std::array;

/// Red, green and blue in sRGB.
pub type Rgb = [u8; 3];

/// How a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// Live cells.
    pub alive: Rgb,
    /// Cells that have just begun to decay, under a Generations rule. They fade from there.
    pub decaying: Rgb,
    /// Dead cells.
    pub dead: Rgb,
    /// Whether lines separate cells that are large enough.
    pub grid_lines: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            alive: [0x6e, 0xe7, 0xb7],
            decaying: [0x5b, 0x8d, 0xff],
            dead: [0x0d, 0x12, 0x1c],
            grid_lines: true,
        }
    }
}

impl Look {
    /// Grid lines: faint on dead cells, so a gap between live ones.
    pub fn grid_line(self) -> Rgb {
        mix(self.dead, self.contrast(), 14)
    }

    /// What lies beyond the edge of a bounded grid.
    pub fn outside(self) -> Rgb {
        mix(self.dead, self.contrast(), 34)
    }

    /// What stands out from the cells, for marks drawn over them.
    pub fn marker(self) -> Rgb {
        if self.contrast() == [0; 3] { [0xc2, 0x41, 0x0c] } else { [0xfb, 0xbf, 0x5a] }
    }

    /// White on a dark board and black on a light one.
    fn contrast(self) -> Rgb {
        let [red, green, blue] = self.dead.map(u32::from);
        if 2 * red + 7 * green + blue < 1280 { [255; 3] } else { [0; 3] }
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
