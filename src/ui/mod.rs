//! The interface's toolkit, in `bevy_egui`: its style, its widgets, and the layout with which
//! features register their panels and pages.
//!
//! A pass may run twice in a frame, so panels only read the game and add to its `Requests`.

mod arrangement;
pub mod dialog;
pub mod fields;
pub mod focus;
mod keys;
mod layout;
pub mod lists;
pub mod memory;
pub mod menu;
mod overlay;
pub mod pages;
mod panels;
mod screen;
pub mod screen_readers;
mod scripts;
pub mod scrolling;
pub mod shield;
pub mod slider;
pub mod style;
pub mod thumbnails;
pub mod tile;
mod typeahead;
pub mod widgets;

use bevy::{asset::AssetEventSystems, ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    egui::{self, Ui},
};
use lifelapse_core::Cell;

use self::thumbnails::Thumbnails;
pub use self::{
    arrangement::{Arrangement, Slot},
    focus::{Interface, KeyOwner},
    layout::AddPanel,
    menu::{AddMenuEntry, MenuEntry, Section},
    overlay::Overlay,
    pages::{AddPage, Page},
    panels::{PanelCommand, Panels},
    screen::{ScaleCommand, Screen, Shape},
    slider::Slider,
    tile::Tile,
    typeahead::Typeahead,
};
use crate::{
    board::{LiveBoard, timer::SimulationTimer},
    command::{Bindings, Command, Requests},
    editing::Editor,
    pace::AddWork,
    settings::Settings,
    view::{BoardView, PointedAt},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        keys::plugin,
        focus::plugin,
        screen_readers::plugin,
        scripts::plugin,
    ));
    app.add_plugins((
        screen::plugin,
        layout::plugin,
        shield::plugin,
        panels::plugin,
        pages::plugin,
        menu::plugin,
    ));
    app.init_resource::<Typeahead>().init_resource::<Thumbnails>().add_work(Thumbnails::sleep);
    app.add_panel(Slot::ToolMarks, overlay::show);
    app.add_systems(Update, typeahead::drop_unawaited);
    // egui's output must be processed before asset events, or a new texture would miss the first
    // frame that draws it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));

    app.add_systems(
        PreUpdate,
        apply_style.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// The parts of the game that most panels show.
#[derive(SystemParam)]
pub struct Game<'w> {
    pub board: Res<'w, LiveBoard>,
    pub timer: Res<'w, SimulationTimer>,
    pub view: Res<'w, BoardView>,
    pub settings: Res<'w, Settings>,
    pub editor: Editor<'w>,
    pub pointer: Res<'w, PointedAt>,
    pub panels: Res<'w, Panels>,
    pub bindings: Res<'w, Bindings>,
}

impl Game<'_> {
    /// The cell under the cell cursor or the pointer, unless that is off the board.
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.pointer.any_cell(&self.view)
    }

    /// Shows `tile` at `place`, or else where the layout puts it, and sends `command` if it is clicked.
    pub fn button(
        &self,
        ui: &mut Ui,
        sent: &mut Requests,
        place: Option<egui::Rect>,
        tile: Tile,
        command: impl Into<Command>,
    ) -> egui::Response {
        let command = command.into();
        let tile = tile.explained_by(self.bindings.of(&command));
        let response = match place {
            Some(place) => tile.show_at(ui, place),
            None => tile.show(ui),
        };
        sent.add_if(response.clicked(), command);
        response
    }
}

fn apply_style(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    contexts.iter_mut().for_each(|mut context| style::apply(context.get_mut()));
}
