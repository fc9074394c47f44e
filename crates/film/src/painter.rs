//! Colouring the board: one texel for each cell, or for each block of cells when zoomed out.

use std::array;

use lifelapse_core::{Blocks, Cell, CellRect, Lattice, Rule, StateRole, Universe};

use crate::{
    Colours, Look, Rgb, View,
    colours::{mix, weight},
    effects::{self, EffectState},
    shapes,
};

/// Grid lines fade in as cells grow from the first width to the second, in pixels. The second is
/// low enough that a film at half the window's size still has full lines at the game's initial
/// zoom.
const GRID_FADE: [f64; 2] = [3.0, 5.0];

/// The strength, from 0 to 1, of a zoomed-out block that has only one live cell.
const FAINTEST_BLOCK: f32 = 0.42;

/// The state with which a History rule marks cells that were once alive.
const TRACE: u8 = 2;

/// Where a [`Painter`]'s texels go in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TexelLayout {
    /// The number of texels across and down.
    pub texels: [usize; 2],
    /// The top-left corner of the first texel, in pixel space.
    pub corner: [f64; 2],
    /// The side of a texel in pixels, which is at least 1.
    pub pixels_per_texel: f64,
    /// The strength, from 0 to 1, of a one-pixel line along each texel's top and left edges.
    pub grid_lines: f64,
    /// The shape of a texel. A hexagon's grid line goes all the way round it.
    pub lattice: Lattice,
}

/// Turns cells into colours, for the window and for films alike.
#[derive(Clone, Default)]
pub struct Painter {
    samples: Vec<u8>,
    effects: EffectState,
}

impl Painter {
    /// Resets the age and trails effects, as is needed after a jump in time. They reset by
    /// themselves when the generation decreases or the blocks change size.
    pub fn forget(&mut self) {
        self.effects = EffectState::default();
    }

    /// Replaces `rgba` with the texels that `view` shows, row by row, in sRGB.
    /// Alpha is not opacity: it is 255 where grid lines belong and 0 beyond a bounded grid.
    pub fn paint(
        &mut self,
        universe: &Universe,
        view: View,
        look: Look,
        rgba: &mut Vec<u8>,
    ) -> TexelLayout {
        let rule = universe.rule();
        let view = view.on(rule.lattice());
        let blocks = view.blocks();
        universe.sample(blocks, &mut self.samples);

        let palette = palette(look.colours, blocks.level(), rule);
        rgba.resize(self.samples.len() * 4, 0);
        let (texels, _) = rgba.as_chunks_mut::<4>();
        // Age and trails would hide the colours that a rule gives, and the marks in a block.
        let has_own_colours =
            rule.role_of(1) != StateRole::Alive || rule.has_marks() && blocks.level() > 0;
        if look.has_effects() && !has_own_colours {
            self.effects.update(blocks, universe.generation(), &self.samples, look.calm);
            self.paint_effects(texels, look, blocks.level(), &palette);
        } else {
            self.forget();
            for (texel, &sample) in texels.iter_mut().zip(&self.samples) {
                *texel = palette[usize::from(sample)];
            }
        }
        let [red, green, blue] = look.colours.outside();
        paint_outside(texels, blocks, rule.grid().rect(), [red, green, blue, 0]);

        let has_lines = look.grid_lines && blocks.level() == 0;
        let fade = (view.pixels_per_cell() - GRID_FADE[0]) / (GRID_FADE[1] - GRID_FADE[0]);
        let mut layout = TexelLayout {
            texels: [blocks.columns(), blocks.rows()],
            lattice: rule.lattice(),
            corner: view.corner_of(Cell::new(blocks.rect().left, blocks.rect().top)),
            pixels_per_texel: view.pixels_per_cell() * (1u64 << blocks.level()) as f64,
            grid_lines: if has_lines { fade.clamp(0.0, 1.0) } else { 0.0 },
        };
        let side = view.texels_for_each(blocks);
        if matches!(rule.role_of(1), StateRole::Coloured(_)) && side >= shapes::MIN_SIDE {
            let cells = (&*texels, &self.samples[..], blocks.columns());
            *rgba = shapes::enlarged(cells, rule, look.colours, side, layout.grid_lines as f32);
            layout.texels = layout.texels.map(|cells| cells * side);
            layout.pixels_per_texel /= side as f64;
            layout.grid_lines = 0.0;
        }
        layout
    }

    /// Paints with the age, trails and calm effects. `plain` has the colour of each sample without
    /// them.
    fn paint_effects(
        &self,
        texels: &mut [[u8; 4]],
        look: Look,
        level: u32,
        plain: &[[u8; 4]; 256],
    ) {
        let (colours, dead) = (effects::palette(look).map(on_grid), on_grid(look.colours.dead));
        let ages = texels.iter_mut().zip(&self.effects.ages);
        if level == 0 {
            for ((texel, &age), &state) in ages.zip(&self.samples) {
                *texel =
                    if state > 1 { plain[usize::from(state)] } else { colours[usize::from(age)] };
            }
        } else {
            // The calm effect already dims a new block, so a sparse one needs a higher floor for a
            // lone glider to stay visible.
            let faintest = if look.calm { 0.5 } else { 0.0 };
            let weights: [u16; 256] =
                array::from_fn(|density| weight(brightness(density).max(faintest)));
            let shades = colours[..=usize::from(effects::MAX_AGE)].iter();
            let shades =
                Vec::from_iter(shades.map(|&full| weights.map(|weight| mix(dead, full, weight))));
            for ((texel, &age), &density) in ages.zip(&self.effects.densities) {
                *texel = shades[usize::from(age)][usize::from(density)];
            }
        }
    }
}

fn on_grid([red, green, blue]: Rgb) -> [u8; 4] {
    [red, green, blue, 255]
}

/// Returns the strength, from 0 to 1, of a block with this density sample. It reaches 1 at half
/// full, because Life is seldom denser than that.
fn brightness(sample: usize) -> f32 {
    FAINTEST_BLOCK + (1.0 - FAINTEST_BLOCK) * (sample as f32 / 128.0).min(1.0).powf(0.7)
}

/// Returns the colour of each sample, which is a state at level 0 and a density at higher levels.
fn palette(colours: Colours, level: u32, rule: Rule) -> [[u8; 4]; 256] {
    array::from_fn(|sample| {
        on_grid(match sample as u8 {
            state if state == 0 || level == 0 => colours.of_state(rule, state),
            1 if rule.has_marks() => colours.of_state(rule, TRACE),
            _ => mix(colours.dead, colours.alive, weight(brightness(sample))),
        })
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
