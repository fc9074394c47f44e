//! The interface's toolkit, in `bevy_egui`: its style, its widgets, and the layout with which
//! features register their panels and pages.
//!
//! A pass may run twice in a frame, so panels only read the game and add to its `Requests`.

pub mod cards;
pub mod drawer;
mod keys;
pub mod layout;
pub mod memory;
mod overlay;
mod panels;
mod scripts;
pub mod style;
pub mod thumbnails;
mod typeahead;
pub mod widgets;

use bevy::{asset::AssetEventSystems, ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, PrimaryEguiContext,
    egui,
};
use lifelapse_core::Cell;

use self::thumbnails::Thumbnails;
pub use self::{
    drawer::{AddPage, Page, Tab},
    layout::{AddPanel, Slot},
    overlay::Overlay,
    panels::{PanelCommand, Panels},
    typeahead::Typeahead,
};
use crate::{
    board::{LiveBoard, timer::SimulationTimer},
    command::Bindings,
    editing::Editor,
    settings::Settings,
    view::{BoardView, PointedAt},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), keys::plugin, layout::plugin, drawer::plugin));
    app.add_plugins(scripts::plugin);
    app.init_resource::<Panels>().init_resource::<Typeahead>().init_resource::<Thumbnails>();
    app.add_panel(Slot::Tools, overlay::show);
    app.add_systems(Update, typeahead::drop_unawaited);
    // egui's output must be processed before asset events, or a new texture would miss the first
    // frame that draws it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    let before_pass = (apply_style, keep_keys_for_the_game);
    app.add_systems(
        PreUpdate,
        before_pass.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// Tells which input belongs to the interface, going by the frame that is on screen.
#[derive(SystemParam)]
pub struct Interface<'w, 's> {
    context: Query<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
}

impl Interface<'_, '_> {
    /// Whether a click at `point`, in logical pixels, is on a panel or would close a popup.
    pub fn covers(&mut self, point: Vec2) -> bool {
        self.ask(|ctx| {
            let layer = ctx.layer_id_at(egui::pos2(point.x, point.y) / ctx.zoom_factor());
            ctx.any_popup_open()
                || layer.is_some_and(|layer| layer.order != egui::Order::Background)
        })
    }

    /// Whether a text field has the focus. Nothing else in the interface takes keys from the game.
    pub fn has_keyboard(&mut self) -> bool {
        self.ask(egui::Context::text_edit_focused)
    }

    pub fn has_popup(&mut self) -> bool {
        self.ask(egui::Context::any_popup_open)
    }

    fn ask(&mut self, question: impl FnOnce(&egui::Context) -> bool) -> bool {
        self.context.single_mut().is_ok_and(|mut context| question(context.get_mut()))
    }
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
    /// The cell under the pointer, unless the pointer is on a panel or outside the window.
    pub fn pointed_cell(&self, ctx: &egui::Context) -> Option<Cell> {
        let is_pointing = ctx.pointer_hover_pos().is_some() && !ctx.is_pointer_over_egui();
        is_pointing.then(|| self.pointer.cell(&self.view))
    }
}

fn apply_style(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    contexts
        .iter_mut()
        .for_each(|mut context| style::apply(context.get_mut(), crate::platform::is_for_fingers()));
}

/// Keeps the game's keys from egui. Otherwise Space would also press the button that has the focus,
/// the arrows would move the focus, and Enter would press a button as it puts a pattern down.
fn keep_keys_for_the_game(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>, editor: Editor) {
    use egui::Key::*;
    let is_the_games = |event: &egui::Event| match event {
        egui::Event::Key { key: Space | ArrowLeft | ArrowRight | ArrowUp | ArrowDown, .. } => true,
        egui::Event::Key { key: Enter, .. } => editor.placing.is_some(),
        _ => false,
    };
    for (mut context, mut input) in &mut contexts {
        if !context.get_mut().text_edit_focused() {
            input.events.retain(|event| !is_the_games(event));
        }
    }
}
