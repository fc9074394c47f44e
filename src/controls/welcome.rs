//! The line that tells a new player what this is and what to try.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::{
    board::timer::{SimulationTimer, TimeCommand},
    command::{Asked, Command, Requests},
    editing::{CursorCommand, EditCommand, PickedUp},
    storage::Store,
    ui::{AddPanel, Screen, Shape, Slot, Tile, scrolling, style},
};

const WHAT_THIS_IS: &str = "Conway's Game of Life: each cell lives or dies by its neighbours.";

/// The room for the offer's button, in points.
const OFFER_WIDTH: f32 = 116.0;

pub fn plugin(app: &mut App) {
    let is_closed = !app.world().resource::<Store>().is_first_launch;
    app.insert_resource(Welcome { is_closed, ..default() }).add_observer(note_tried);
    // Otherwise the welcome would come back over a pattern that has just been put down.
    app.add_observer(|_: On<PickedUp>, mut welcome: ResMut<Welcome>| welcome.is_closed = true);
    let is_wanted = |it: Res<Welcome>| !(it.is_closed || (it.has_drawn && it.has_paused));
    app.add_panel_if(Slot::Welcome, is_wanted, show);
}

/// The welcome stays until the player has tried both things that it suggests, or has closed it.
#[derive(Resource, Default)]
pub struct Welcome {
    pub is_closed: bool,
    has_drawn: bool,
    has_paused: bool,
    pub offer: Option<Offer>,
}

/// A feature's button beside the welcome.
#[derive(Clone)]
pub struct Offer {
    pub words: &'static str,
    pub command: Command,
}

fn note_tried(asked: On<Asked>, mut welcome: ResMut<Welcome>) {
    welcome.has_paused |= asked.0 == TimeCommand::TogglePause;
    welcome.has_drawn |= asked.0 == EditCommand::Release || asked.0 == CursorCommand::Press;
}

fn show(
    InMut(ui): InMut<Ui>,
    mut welcome: ResMut<Welcome>,
    timer: Res<SimulationTimer>,
    mut sent: ResMut<Requests>,
) {
    let (screen, offer) = (Screen::of(ui), welcome.offer.clone());
    let advice = match (screen.is_touch, timer.paused) {
        (true, _) => "Tap the board to draw, and pinch to zoom.",
        (false, false) => "Click the board to draw, and press Space to pause.",
        (false, true) => "Click the board to draw, and press Space to run it.",
    };
    let advice = RichText::new(advice).color(style::of(ui).muted);
    let mut take_offer = |ui: &mut Ui| {
        let Some(Offer { words, command }) = offer.clone() else { return };
        let button = Button::new(words).selected(true);
        sent.add_if(ui.add_sized([OFFER_WIDTH, screen.target()], button).clicked(), command);
    };
    let mut close =
        |ui: &mut Ui| welcome.is_closed |= Tile::icon(icon::X, "Close").show(ui).clicked();
    let [for_offer, for_close] =
        [OFFER_WIDTH, screen.target()].map(|it| it + ui.spacing().item_spacing.x);
    if screen.shape == Shape::Upright {
        ui.spacing_mut().item_spacing.y = 0.0;
        beside(ui, [WHAT_THIS_IS.into()], for_close, close);
        beside(ui, [advice], for_offer + 4.0, take_offer);
        ui.add_space(4.0);
    } else {
        beside(ui, [WHAT_THIS_IS.into(), advice], for_offer + for_close, |ui| {
            take_offer(ui);
            close(ui);
        });
    }
}

/// Shows sentences, on one line if they fit there, with `room` points for `buttons` after them.
fn beside<const N: usize>(
    ui: &mut Ui,
    sentences: [RichText; N],
    room: f32,
    buttons: impl FnOnce(&mut Ui),
) {
    let (width, height) = ((ui.available_width() - room).max(40.0), Screen::of(ui).target());
    let line = ui.text_style_height(&bevy_egui::egui::TextStyle::Body);
    let is_one_line = width > 790.0;
    let lines = if is_one_line { 1.0 } else { 2.0 };
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(width, height), Layout::top_down(Align::Min), |ui| {
            ui.set_width(width);
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 0.0);
            ui.add_space(((height - lines * line) / 2.0).max(0.0));
            let add = |ui: &mut Ui| {
                sentences.into_iter().for_each(|it| _ = ui.add(Label::new(it).wrap()))
            };
            scrolling::inset(ui, |ui| if is_one_line { _ = ui.horizontal(add) } else { add(ui) });
        });
        buttons(ui);
    });
}
