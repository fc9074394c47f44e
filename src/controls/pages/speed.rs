//! The page for the speed, which a phone's bar opens.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelapse_core::Speed;

use crate::{
    board::timer::TimeCommand,
    command::Requests,
    ui::{Game, Page, Slider, Tile, tile},
};

pub const PAGE: Page = Page { name: "Speed", symbol: icon::GAUGE, section: None };

pub fn show(InMut(ui): InMut<Ui>, game: Game, mut sent: ResMut<Requests>) {
    slider(ui, game.timer.speed, &mut sent);
    let (symbol, word) =
        if game.timer.paused { (icon::PLAY, "Play") } else { (icon::PAUSE, "Pause") };
    let buttons = [
        (Tile::stacked(icon::MINUS, "Slower"), TimeCommand::Slower),
        (Tile::stacked(symbol, word).primary(game.timer.paused), TimeCommand::TogglePause),
        (Tile::stacked(icon::PLUS, "Faster"), TimeCommand::Faster),
    ];
    for ((tile, command), place) in buttons.into_iter().zip(tile::grid(ui, 3, 3, 52.0)) {
        game.button(ui, &mut sent, Some(place), tile, command);
    }
}

pub fn slider(ui: &mut Ui, speed: Speed, sent: &mut Requests) {
    let last = Speed::STOPS.len() - 1;
    let mut stop = Speed::STOPS.partition_point(|&stop| stop < speed).min(last);
    let words = if speed == Speed::MAX { "As fast as possible".into() } else { speed.to_string() };
    let is_moved = Slider::new(&mut stop, 0..=last).show(ui, "Speed", &words);
    sent.add_if(is_moved, TimeCommand::SetSpeed(Speed::STOPS[stop]));
}
