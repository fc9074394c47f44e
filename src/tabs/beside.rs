//! Drawing another tab beside the board, and marking the cells in which the two differ.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, ColorImage, Label, Rect, TextureOptions, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use lifelapse_core::{
    Blocks, Moment, Universe,
    numbers::{brief, grouped},
};
use lifelapse_film::{Frame, Look, Painter, View};

use super::comparing::{Companion, CompareCommand, Comparing};
use crate::{
    command::Requests,
    ui::{Arrangement, Game, Overlay, Screen, Tile, memory::CachedTexture, style, widgets},
};

/// The strength of the mark on a cell that is alive on this side, and on one that is only on the other.
const STRENGTHS: [u8; 2] = [255, 70];

/// A heading that is narrower than this many points leaves the other board's title out.
const WIDTH_FOR_TITLE: f32 = 240.0;

/// The key is `None` while the other board is catching up, and the last picture is then kept.
type Marks = CachedTexture<(Option<[Moment; 2]>, Blocks)>;

pub fn mark_differences(
    InMut(ui): InMut<Ui>,
    game: Game,
    mut comparing: ResMut<Comparing>,
    mut marks: Local<Marks>,
) {
    match &mut **comparing {
        Some(companion) => mark(&Overlay::new(ui, &game), &game, companion, false, &mut marks),
        None => marks.clear(),
    }
}

fn mark(
    overlay: &Overlay,
    game: &Game,
    companion: &mut Companion,
    is_other: bool,
    marks: &mut Marks,
) {
    let (Some(blocks), moments) = (overlay.blocks_for(game.view.visible()), companion.moments)
    else {
        return;
    };
    let paint = || {
        let sample = |universe: &Universe| {
            let mut samples = Vec::new();
            universe.sample(blocks, &mut samples);
            samples
        };
        let mut sides = [sample(game.board.universe()), sample(companion.universe()?)];
        sides.rotate_left(is_other.into());
        let pixel = |(&own, &other): (&u8, &u8)| match own == other {
            true => Color32::TRANSPARENT,
            false => Color32::from_white_alpha(STRENGTHS[usize::from(own == 0)]),
        };
        Some(ColorImage::new(
            [blocks.columns(), blocks.rows()],
            sides[0].iter().zip(&sides[1]).map(pixel).collect(),
        ))
    };
    if let Some(texture) =
        marks.get(overlay.painter.ctx(), (moments, blocks), TextureOptions::NEAREST, paint)
    {
        overlay.texture(texture, blocks.rect(), overlay.ink);
    }
}

#[derive(Default)]
pub struct Pictures {
    painter: Painter,
    cells: CachedTexture<(Option<[Moment; 2]>, View, Look)>,
    marks: Marks,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    (mut comparing, arrangement): (ResMut<Comparing>, Res<Arrangement>),
    mut pictures: Local<Pictures>,
    mut sent: ResMut<Requests>,
) {
    let (Some(companion), Pictures { painter, cells, marks }) = (&mut **comparing, &mut *pictures)
    else {
        return;
    };
    let (pane, scale) = (ui.max_rect(), game.view.scale_factor * ui.zoom_factor());
    // The pane shows what is in the middle of the board's rectangle, moved by a whole number of pixels.
    let shift = ((pane.center() - arrangement.board.center()) * scale).round();
    let [corner, size] = [pane.min.to_vec2(), pane.size()].map(|points| (points * scale).round());
    let middle = game
        .view
        .spot_at([0, 1].map(|axis| f64::from(corner[axis] - shift[axis] + size[axis] / 2.0)));
    let view = View::new(
        middle.cell(),
        middle.fraction(),
        game.view.pixels_per_cell(),
        [size.x as u32, size.y as u32],
    );
    let (look, key) = (game.settings.look(), companion.moments);
    let paint =
        || Some(widgets::image_of(&Frame::draw(painter, companion.universe()?, view, look)));
    if let Some(texture) = cells.get(ui, (key, view, look), TextureOptions::NEAREST, paint) {
        let place = Rect::from_min_size((corner / scale).to_pos2(), size / scale);
        ui.painter().image(
            texture.id(),
            place,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
    let mut overlay = Overlay::new(ui, &game);
    (overlay.shift, overlay.painter) = (shift / scale, overlay.painter.with_clip_rect(pane));
    mark(&overlay, &game, companion, true, marks);

    let target = Screen::of(ui).target();
    let heading = Rect::from_min_size(pane.min, vec2(pane.width(), target));
    ui.painter().rect_filled(heading, 0, style::of(ui).panel.gamma_multiply(0.85));
    let (words, close) = heading.split_left_right_at_x(heading.right() - target);
    let summary = summary(companion, words.width() >= WIDTH_FOR_TITLE);
    ui.place(words.shrink2(vec2(6.0, 0.0)), Label::new(summary).truncate());
    game.button(
        ui,
        &mut sent,
        Some(close),
        Tile::icon(icon::X, "Stop comparing"),
        CompareCommand::Stop,
    );
}

fn summary(Companion { title, moments, differences, .. }: &Companion, has_room: bool) -> String {
    let generations = moments.map(|moments| moments.map(Moment::generation));
    let state = match (generations, differences) {
        (Some([here, there]), _) if here != there => format!("At generation {}", brief(there, 12)),
        (_, Some(0)) => "No cell differs".into(),
        (_, Some(1)) => "1 cell differs".into(),
        (_, Some(count)) => format!("{} cells differ", grouped(*count)),
        (_, None) => return title.clone(),
    };
    if has_room { format!("{state}  ·  {title}") } else { state }
}
