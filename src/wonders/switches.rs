//! The adder's inputs, whose labels can be pressed.

use anyhow::Result;
use bevy::prelude::*;
use bevy_egui::egui::{
    Area, CursorIcon, Id, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};
use lifelapse_core::{Deadline, Edit, Speed};
use lifelapse_wonders::{
    adder::{Adder, Switch},
    shelf,
};

use crate::{
    board::{
        LiveBoard,
        timer::{SimulationTimer, TimeCommand},
    },
    command::{Perform, Requests, handled_by},
    commentary::{TourCommand, Touring},
    editing::Tool,
    toasts::Toasts,
    ui::{Game, Overlay, style},
    view::ViewCommand,
};

/// At this speed, in generations a second, a change takes a few seconds to reach the sum.
const SPEED: f64 = 10_000.0;

/// The switches can be pressed at these zooms, at which their labels are seen and do not overlap.
const ZOOMS: std::ops::Range<f32> = 0.04..1.0;

/// Change this bit of this input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flip(usize, usize);

handled_by!(Flip, on_flip);

/// The adder, if the board is that and its labels are where they were put.
fn adder_on(board: &LiveBoard) -> Option<&'static Adder> {
    board.about().name.as_deref().filter(|&name| name == shelf::ADDER)?;
    let is_labelled = |switch: &Switch| {
        board
            .commentary()
            .annotations
            .iter()
            .flat_map(|it| &it.spots)
            .any(|it| it.cell() == switch.label())
    };
    Adder::get().ok().filter(|adder| adder.inputs.iter().flatten().all(is_labelled))
}

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    touring: Res<Touring>,
    mut frames_to_watch: Local<u8>,
    mut sent: ResMut<Requests>,
) {
    let is_free =
        game.editor.tools.tool != Tool::Annotate && ZOOMS.contains(&game.view.cell_width());
    let Some(adder) = adder_on(&game.board).filter(|_| is_free) else { return };
    // A first press is an edit, which may bring bars that take the digits' room.
    let is_hidden = |switch: &Switch| !game.view.area.contains(game.view.middle_of(switch.label()));
    *frames_to_watch = frames_to_watch.saturating_sub(1);
    if *frames_to_watch == 1 && adder.inputs.iter().flatten().any(is_hidden) {
        sent.add(ViewCommand::Fit);
    }
    let overlay = Overlay::new(ui, &game);
    for (input, (switches, which)) in adder.inputs.iter().zip(["first", "second"]).enumerate() {
        for (bit, switch) in switches.iter().enumerate() {
            let place = Rect::from_center_size(overlay.point_of(switch.label()), vec2(44.0, 34.0));
            if !ui.max_rect().contains(place.center()) {
                continue;
            }
            // In an area of its own, a press is not also one on the board.
            let area = Area::new(Id::new(("switch", input, bit))).fixed_pos(place.min);
            let allocate = |ui: &mut Ui| ui.allocate_response(place.size(), Sense::click());
            let button = area.constrain(false).show(ui.ctx(), allocate).inner;
            let name = format!("The {} of the {which} number", 1 << bit);
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
            if button.clicked() && touring.is_some() {
                *frames_to_watch = 8;
            }
            let width = if button.hovered() || button.has_focus() { 3.0 } else { 1.5 };
            overlay.painter.rect_stroke(
                place,
                8,
                Stroke::new(width, style::of(ui).accent),
                StrokeKind::Inside,
            );
            sent.add_if(
                button.on_hover_cursor(CursorIcon::PointingHand).clicked(),
                Flip(input, bit),
            );
        }
    }
}

fn on_flip(
    In(Flip(input, bit)): In<Flip>,
    (mut board, mut timer): (ResMut<LiveBoard>, ResMut<SimulationTimer>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let Some(adder) = adder_on(&board) else { return };
    board.stop_seeking(&mut toasts);
    flip(&adder.inputs[input][bit], &mut board).unwrap_or_else(|error| toasts.report(&error));
    timer.pause();
    commands.perform(TourCommand::End);
    commands.perform(TimeCommand::SetSpeed(Speed::from(SPEED)));
    commands.perform(TimeCommand::TogglePause);
}

/// The board first runs on to a generation in which no glider is at the eater's place.
fn flip(switch: &Switch, board: &mut LiveBoard) -> Result<()> {
    let generation = board.universe().generation();
    board.seek(generation.checked_next_multiple_of(Adder::PERIOD).unwrap_or(generation));
    board.travel(Deadline::NEVER)?;
    let state = u8::from(switch.is_open(board.universe()));
    board.edit(vec![Edit::Draw(switch.eater.clone(), state)])
}
