//! The bare form of the page, which plays one link's board or tour inside another page.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;

use crate::{
    board::{OtherRunShown, seek::SeekCommand, timer::TimeCommand},
    command::{Bindings, Command, Perform, Requests, handled_by},
    commentary::TourCommand,
    editing::{EditCommand, Tool},
    platform::web::page,
    toasts::Toasts,
    ui::{AddPanel, Game, Panels, Screen, Slot, Tile, tile},
    view::{ToggleFullScreen, ViewCommand},
};

pub fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<Panels>().is_bare = true;
    app.world_mut().resource_mut::<Bindings>().retain(only_looks);
    app.add_panel(Slot::Main, show_bar);
    app.add_systems(Update, |mut toasts: ResMut<Toasts>| toasts.keep_only_warnings());
    let pan = |mut commands: Commands| commands.perform(EditCommand::ChooseTool(Tool::Pan));
    app.add_systems(PostStartup, pan);
    app.add_observer(move |_: On<OtherRunShown>, commands: Commands| pan(commands));
}

/// Whether a command only runs the board or looks at it.
fn only_looks(command: &Command) -> bool {
    command.get::<TimeCommand>().is_some()
        || command.get::<SeekCommand>().is_some()
        || command.get::<ViewCommand>().is_some()
        || command.get::<TourCommand>().is_some_and(|it| *it != TourCommand::End)
        || *command == ToggleFullScreen
}

#[derive(Clone, Debug, PartialEq)]
struct OpenWhole;

handled_by!(OpenWhole, |_: In<OpenWhole>| page::open_whole());

fn show_bar(InMut(ui): InMut<Ui>, game: Game, mut sent: ResMut<Requests>) {
    let (symbol, word) =
        if game.timer.paused { (icon::PLAY, "Play") } else { (icon::PAUSE, "Pause") };
    let has_tour = !game.board.commentary().stops.is_empty();
    let restart = if has_tour { TourCommand::Play.into() } else { SeekCommand::GoToStart.into() };
    let buttons: [(_, Command); 4] = [
        (Tile::icon(symbol, word).primary(game.timer.paused), TimeCommand::TogglePause.into()),
        (Tile::icon(icon::ARROW_COUNTER_CLOCKWISE, "From the start"), restart),
        (Tile::icon(icon::FRAME_CORNERS, "Fit"), ViewCommand::Fit.into()),
        (Tile::icon(icon::ARROW_SQUARE_OUT, "Open in Lifelapse"), OpenWhole.into()),
    ];
    let places = tile::bar(ui, buttons.len(), Screen::of(ui).target(), 56.0);
    for ((tile, command), place) in buttons.into_iter().zip(places) {
        game.button(ui, &mut sent, Some(place), tile, command);
    }
}
