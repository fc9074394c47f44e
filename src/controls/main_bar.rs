//! The bar that is always there: the menu, the five controls and the speed.

use bevy::prelude::*;
use bevy_egui::egui::{FontId, Label, Rect, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;
use lifelapse_core::Speed;

use super::pages::speed;
use crate::{
    board::{BoardCommand, seek::SeekCommand, timer::TimeCommand},
    command::{Command, Overrides, Requests},
    editing::SoupCommand,
    export::ExportCommand,
    ui::{Game, PanelCommand, Screen, Tile, menu, style, tile},
};

/// The height of a wide window's bar, and the thickness of a phone's, in points.
const HEIGHT: f32 = 38.0;
const PHONE_THICKNESS: f32 = 54.0;

/// The width of the speed between its two buttons, in points.
const SPEED_WIDTH: f32 = 64.0;

/// A window of this many points has room to show each control's key.
const KEYS_FROM: f32 = 780.0;

/// A control's command, icon and word.
type Control = (Command, &'static str, &'static str);

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    overrides: Res<Overrides>,
    mut sent: ResMut<Requests>,
) {
    let (symbol, word) =
        if game.timer.paused { (icon::PLAY, "Play") } else { (icon::PAUSE, "Pause") };
    // A mode may have R go back to the start, and the button must then say so.
    let random = Command::from(SoupCommand::Randomize);
    let random = match *overrides.apply(&random) == SeekCommand::GoToStart {
        true => (SeekCommand::GoToStart.into(), icon::ARROW_COUNTER_CLOCKWISE, "Back"),
        false => (random, icon::DICE_FIVE, "Random"),
    };
    let controls = [
        (TimeCommand::TogglePause.into(), symbol, word),
        (BoardCommand::Clear.into(), icon::ERASER, "Clear"),
        random,
        (ExportCommand::LastSeconds.into(), icon::VIDEO_CAMERA, "Video"),
    ];
    match Screen::of(ui).is_wide() {
        true => across_a_window(ui, &game, controls, &mut sent),
        false => on_a_phone(ui, &game, controls, &mut sent),
    }
}

/// The speed in a few characters.
fn brief(speed: Speed) -> String {
    if speed == Speed::MAX { "Fastest".into() } else { speed.to_string() }
}

fn on_a_phone(ui: &mut Ui, game: &Game, controls: [Control; 4], sent: &mut Requests) {
    let speed = brief(game.timer.speed);
    let others = [
        (
            PanelCommand::TogglePage(speed::PAGE).into(),
            icon::GAUGE,
            if speed.len() > 7 { "Speed" } else { &speed },
        ),
        (PanelCommand::TogglePage(menu::PAGE).into(), icon::LIST, "Menu"),
    ];
    let places = tile::bar(ui, controls.len() + others.len(), PHONE_THICKNESS, 84.0);
    for ((command, symbol, word), place) in controls.into_iter().chain(others).zip(places) {
        let is_primary = command == TimeCommand::TogglePause && game.timer.paused;
        game.button(
            ui,
            sent,
            Some(place),
            Tile::stacked(symbol, word).primary(is_primary),
            command,
        );
    }
}

fn across_a_window(ui: &mut Ui, game: &Game, controls: [Control; 4], sent: &mut Requests) {
    let (screen, palette) = (Screen::of(ui), style::of(ui));
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), HEIGHT.max(screen.target())));
    let shows_keys = !screen.is_touch && screen.size.x >= KEYS_FROM;
    let tile_of = |(command, symbol, word): &Control| {
        let is_primary = *command == TimeCommand::TogglePause && game.timer.paused;
        let tile = Tile::inline(symbol, word).explained_by(game.bindings.of(command));
        tile.showing_key(shows_keys).primary(is_primary)
    };
    let mut widths = controls.each_ref().map(|control| tile_of(control).width(ui));
    // Play is as wide as Pause, so that nothing moves when the one becomes the other.
    widths[0] = tile_of(&(TimeCommand::TogglePause.into(), icon::PAUSE, "Pause")).width(ui);

    let menu = Tile::inline(icon::LIST, "Menu").on(game.panels.page.is_some());
    let menu_place = bar.with_min_x(bar.right() - menu.width(ui));
    let whole = widths.iter().sum::<f32>() + 17.0 + 2.0 * screen.target() + SPEED_WIDTH;
    let first = (bar.center().x - whole / 2.0).min(menu_place.left() - 8.0 - whole).round();
    let mut left = first;
    let mut next = |width: f32| {
        left += width;
        Rect::from_x_y_ranges(left - width..=left, bar.y_range())
    };
    title(ui, game, bar.with_max_x(first));
    for (control, width) in controls.iter().zip(widths) {
        game.button(ui, sent, Some(next(width)), tile_of(control), control.0.clone());
    }
    let line = next(17.0);
    ui.painter().vline(line.center().x, line.y_range().shrink(8.0), (1.0, palette.hovered));
    let slower = Tile::icon(icon::MINUS, "Slower");
    game.button(ui, sent, Some(next(screen.target())), slower, TimeCommand::Slower);
    let speed = ui.place(next(SPEED_WIDTH), Label::new(brief(game.timer.speed)).truncate());
    speed.on_hover_text("Generations each second");
    let faster = Tile::icon(icon::PLUS, "Faster");
    game.button(ui, sent, Some(next(screen.target())), faster, TimeCommand::Faster);
    game.button(ui, sent, Some(menu_place), menu, PanelCommand::TogglePage(menu::PAGE));
}

/// Draws a glider, and the board's name or else the game's, as far as there is room for them.
fn title(ui: &mut Ui, game: &Game, room: Rect) {
    if room.width() < 40.0 {
        return;
    }
    let corner = room.left_center() + vec2(10.0, -9.0);
    for (x, y) in [(1.0, 0.0), (2.0, 1.0), (0.0, 2.0), (1.0, 2.0), (2.0, 2.0)] {
        let cell = Rect::from_min_size(corner + vec2(x, y) * 6.5, Vec2::splat(5.5));
        ui.painter().rect_filled(cell, 1, style::of(ui).accent);
    }
    let room = room.with_min_x(room.left() + 38.0).with_max_x(room.right() - 12.0);
    let names = game.board.about().name.as_deref().into_iter().chain(["Lifelapse"]);
    let lay_out = |name| {
        ui.painter().layout_no_wrap(
            format!("{name:.100}"),
            FontId::proportional(16.0),
            style::of(ui).text,
        )
    };
    if let Some(name) = names.map(lay_out).find(|name| name.size().x <= room.width()) {
        ui.place(room.with_max_x(room.left() + name.size().x), Label::new(name));
    }
}
