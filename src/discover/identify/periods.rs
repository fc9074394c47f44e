//! Colouring an oscillator by the period of each of its cells.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, ColorImage, Sense, TextureOptions, Ui, Vec2, ecolor::Hsva};
use lifelapse_core::{
    Blocks, Cell,
    numbers::{counted, grouped},
};

use super::{Identification, IdentifyCommand, page::Inputs};
use crate::{
    command::Requests,
    ui::{Overlay, memory::CachedTexture, widgets},
};

const STATOR: Color32 = Color32::from_gray(140);

impl Identification {
    /// Each cell's period, if what was identified is an oscillator.
    fn periods(&self) -> Option<&[(Cell, u64)]> {
        let identity = self.identity().filter(|it| it.kind.period() > Some(1))?;
        identity.vitals.as_ref()?.periods.as_deref()
    }
}

/// The colour of each period among `cells`, and the number of cells that have it. Hues are evenly
/// spread, from blue for the shortest period to red for the longest.
fn palette(cells: &[(Cell, u64)]) -> BTreeMap<u64, (Color32, u64)> {
    let mut palette = BTreeMap::new();
    cells.iter().for_each(|&(_, period)| palette.entry(period).or_insert((STATOR, 0)).1 += 1);
    let count = palette.range(2..).count();
    for (rank, (_, (colour, _))) in palette.range_mut(2..).rev().enumerate() {
        let hue = 0.6 * rank as f32 / (count - 1).max(1) as f32;
        *colour = Hsva::new(hue, 0.85, 0.9, 1.0).into();
    }
    palette
}

pub fn legend(ui: &mut Ui, identification: &Identification, sent: &mut Requests) {
    let Some(cells) = identification.periods() else { return };
    let checkbox = widgets::checkbox(
        ui,
        &mut identification.shows_periods.clone(),
        "Colour cells by their period",
    );
    sent.add_if(checkbox.changed(), IdentifyCommand::TogglePeriods);
    for (period, (colour, count)) in
        if identification.shows_periods { palette(cells) } else { Default::default() }
    {
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2, colour);
            ui.label(format!("Period {}: {}", grouped(period), counted(count, "cell")));
        });
    }
}

pub fn mark_cells(
    InMut(ui): InMut<Ui>,
    game: Inputs,
    mut picture: Local<CachedTexture<(u64, Blocks)>>,
) {
    let (overlay, identification) = (Overlay::new(ui, &game), &game.identification);
    let cells = identification.periods().filter(|_| identification.shows_periods);
    let (Some(cells), Some(subject), Some(blocks)) =
        (cells, &identification.subject, overlay.blocks_for(game.view.visible()))
    else {
        return picture.clear();
    };
    let paint = || {
        let (palette, rect) = (palette(cells), blocks.rect());
        let mut image = ColorImage::filled([blocks.columns(), blocks.rows()], Color32::TRANSPARENT);
        for (cell, period) in cells.iter().filter(|(cell, _)| rect.contains(*cell)) {
            let [x, y] =
                [cell.x - rect.left, cell.y - rect.top].map(|it| (it >> blocks.level()) as usize);
            image[(x, y)] = palette[period].0;
        }
        Some(image)
    };
    if let Some(texture) = picture.get(ui, (subject.number, blocks), TextureOptions::NEAREST, paint)
    {
        // The live cells still show through, so that the oscillator can be seen to run.
        overlay.texture(texture, blocks.rect(), Color32::WHITE.gamma_multiply(0.75));
    }
}
