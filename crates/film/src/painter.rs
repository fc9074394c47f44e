//! Colouring the board: one texel for each cell, or for each block of cells when zoomed out.

use std::array;

use lifelapse_core::{Blocks, Cell, CellRect, Universe};

use crate::{Look, View, look::mix};

/// Grid lines fade in as cells grow from the first width to the second, in pixels.
const GRID_FADE: [f64; 2] = [4.0, 8.0];

/// How strong the faintest colour is: a block with one live cell, or the last state of decay.
const FAINTEST: f32 = 0.3;

/// Where painted texels go in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// Texels across and down.
    pub texels: [usize; 2],
    /// The top-left corner of the first texel, in pixel space.
    pub corner: [f64; 2],
    /// The side of a texel in pixels; at least 1.
    pub pixels_per_texel: f64,
    /// The strength, from 0 to 1, of a one-pixel line along each texel's top and left edges.
    pub grid_lines: f64,
}

/// Turns cells into colours, for the window and for films alike.
#[derive(Default)]
pub struct Painter {
    samples: Vec<u8>,
}

impl Painter {
    /// Replaces `rgba` with the texels that `view` shows, row by row, in sRGB.
    /// Alpha is not opacity: it is 255 where grid lines belong and 0 beyond a bounded grid.
    pub fn paint(
        &mut self,
        universe: &Universe,
        view: View,
        look: Look,
        rgba: &mut Vec<u8>,
    ) -> Layout {
        let blocks = view.blocks();
        universe.sample(blocks, &mut self.samples);

        let palette = palette(look, blocks.level(), universe.rule().states());
        rgba.resize(self.samples.len() * 4, 0);
        let (texels, _) = rgba.as_chunks_mut::<4>();
        for (texel, &sample) in texels.iter_mut().zip(&self.samples) {
            *texel = palette[usize::from(sample)];
        }
        let [red, green, blue] = look.outside();
        paint_outside(texels, blocks, universe.rule().grid().rect(), [red, green, blue, 0]);

        let fade = (view.pixels_per_cell() - GRID_FADE[0]) / (GRID_FADE[1] - GRID_FADE[0]);
        Layout {
            texels: [blocks.columns(), blocks.rows()],
            corner: view.corner_of(Cell::new(blocks.rect().left, blocks.rect().top)),
            pixels_per_texel: view.pixels_per_cell() * (1u64 << blocks.level()) as f64,
            grid_lines: if look.grid_lines && blocks.level() == 0 {
                fade.clamp(0.0, 1.0)
            } else {
                0.0
            },
        }
    }
}

/// The colour of each sample value.
fn palette(look: Look, level: u32, states: u16) -> [[u8; 4]; 256] {
    array::from_fn(|sample| {
        let (colour, strength) = match (sample, level) {
            (0, _) => (look.dead, 0.0),
            (1, 0) => (look.alive, 1.0),
            (state, 0) => (
                look.decaying,
                1.0 - (1.0 - FAINTEST) * (state - 2) as f32 / f32::from(states.max(4) - 3),
            ),
            // Life is seldom more than half full, and mostly far less.
            _ => (
                look.alive,
                FAINTEST + (1.0 - FAINTEST) * (sample as f32 / 128.0).min(1.0).powf(0.7),
            ),
        };
        let [red, green, blue] = mix(look.dead, colour, (strength * 256.0).round() as u16);
        [red, green, blue, 255]
    })
}

/// Colours the blocks that hold no cell of `grid`.
fn paint_outside(texels: &mut [[u8; 4]], blocks: Blocks, grid: CellRect, colour: [u8; 4]) {
    let rect = blocks.rect();
    let Some(inside) = rect.intersection(grid) else { return texels.fill(colour) };
    let block = |cell: i64, first: i64| (cell.abs_diff(first) >> blocks.level()) as usize;
    let rows = block(inside.top, rect.top)..=block(inside.bottom - 1, rect.top);
    for (index, row) in texels.chunks_exact_mut(blocks.columns()).enumerate() {
        if rows.contains(&index) {
            row[..block(inside.left, rect.left)].fill(colour);
            row[block(inside.right - 1, rect.left) + 1..].fill(colour);
        } else {
            row.fill(colour);
        }
    }
}
