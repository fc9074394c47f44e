//! The panels that float over the board, in `bevy_egui`.
//!
//! A pass may run twice in a frame, so panels only read the game and send commands.

mod actions;
mod brush;
mod drawer;
mod explain;
mod export;
mod help;
mod hints;
mod keys;
mod notices;
mod overlay;
mod palette;
mod panels;
mod photo;
mod plot;
mod puzzle;
mod status;
mod style;
mod thumbnails;
mod timeline;
mod toolbar;
mod tools;
mod typeahead;
mod widgets;
mod words;

use bevy::{asset::AssetEventSystems, ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

pub use self::{hints::Hints, panels::Panels, typeahead::Typeahead};
use crate::{
    board::{
        LiveBoard,
        frame_cost::{FrameCost, Part},
        seek::SeekState,
        timer::SimulationTimer,
    },
    command::{Command, Page},
    discover::{identify::Identification, library::LibraryList, settling::SettlingWatch},
    editing::Editor,
    exit::Exit,
    export::{ExportDialog, Exports},
    files::{FileWork, photo::PhotoDialog, recent::Recent, rules::OwnRules},
    puzzles::{Playing, Progress},
    search::{SoupSearch, opening::Opening},
    settings::Settings,
    toasts::Toasts,
    view::{BoardView, Following, PointedAt},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), keys::plugin, panels::plugin))
        .init_resource::<Typeahead>()
        .init_resource::<hints::Hints>();
    // Or a new texture would miss the frame that it is first drawn in.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    let before_pass = (apply_style, keep_keys_for_the_game);
    app.add_systems(
        PreUpdate,
        before_pass.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(Update, drawer::follow_rule);
    app.add_systems(EguiPrimaryContextPass, show).add_observer(hints::note_tried);
}

/// What input belongs to the interface, going by the frame that is on screen.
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

    /// Only a text field takes keys from the game.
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

/// What the panels show.
#[derive(SystemParam)]
struct Game<'w> {
    board: Res<'w, LiveBoard>,
    timer: Res<'w, SimulationTimer>,
    view: Res<'w, BoardView>,
    settings: Res<'w, Settings>,
    exports: Res<'w, Exports>,
    editor: Editor<'w>,
    pointer: Res<'w, PointedAt>,
    following: Res<'w, Following>,
    export_dialog: Res<'w, ExportDialog>,
    library: Res<'w, LibraryList>,
    identification: Res<'w, Identification>,
    settling: Res<'w, SettlingWatch>,
    seek: Res<'w, SeekState>,
    recent: Res<'w, Recent>,
    files: Res<'w, FileWork>,
    rules: Res<'w, OwnRules>,
    exit: Res<'w, Exit>,
    panels: Res<'w, Panels>,
    photo: Res<'w, PhotoDialog>,
    playing: Res<'w, Playing>,
    progress: Res<'w, Progress>,
    search: Res<'w, SoupSearch>,
    opening: Res<'w, Opening>,
}

/// The pictures that panels keep from frame to frame.
#[derive(Default)]
struct Textures {
    ghost: overlay::GhostPicture,
    preview: export::Screen,
    photo: photo::Screen,
    thumbnails: thumbnails::Thumbnails,
}

fn apply_style(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    contexts
        .iter_mut()
        .for_each(|mut context| style::apply(context.get_mut(), crate::platform::is_for_fingers()));
}

/// Space pauses; it must not also press a button that has the focus. Nor may the arrows, which pan,
/// move the focus, or Enter press a button when it is meant to put a pattern down.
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

fn show(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    game: Game,
    (mut hints, mut typeahead): (ResMut<hints::Hints>, ResMut<Typeahead>),
    mut textures: Local<Textures>,
    mut toasts: ResMut<Toasts>,
    mut commands: MessageWriter<Command>,
    mut cost: ResMut<FrameCost>,
) {
    let ctx = context.get_mut();
    ctx.set_theme(if game.settings.look().colours.is_light() {
        egui::Theme::Light
    } else {
        egui::Theme::Dark
    });
    if !game.panels.shows(Page::Library) && !game.panels.words {
        typeahead.take();
    }
    let mut sent = Vec::new();
    cost.measure(Part::Interface, || {
        overlay::show(ctx, &game, &mut textures.ghost);
        if game.panels.explain {
            explain::show(ctx, &game);
        }
        if !game.panels.hidden {
            toolbar::show(ctx, &game, &mut sent);
            // In an upright window a puzzle's panel needs the tools' place, and stands in for them.
            if !(game.panels.puzzle && widgets::is_upright(ctx)) {
                tools::show(ctx, &game, &mut sent);
            }
            timeline::show(ctx, &game, &mut toasts, &mut sent);
            if game.editor.takes_arrows() {
                actions::show(ctx, &game, &mut sent);
            } else if game.panels.plot {
                plot::show(ctx, &game, &mut toasts, &mut sent);
            } else if *game.panels == Panels::default() {
                hints::show(ctx, &mut hints, &mut sent);
            }
            if game.panels.words {
                words::show(ctx, &game, &mut typeahead, &mut sent);
            }
            if game.panels.brush {
                brush::show(ctx, &game, &mut sent);
            } else if !game.panels.words {
                palette::show(ctx, &game, &mut sent);
            }
            if let Some(page) = game.panels.drawer {
                drawer::show(ctx, page, &game, &mut textures.thumbnails, &mut typeahead, &mut sent);
            } else if let Some(attempt) = &**game.playing {
                puzzle::show(ctx, attempt, &game, &mut sent);
            }
        }
        notices::show(ctx, &game, &mut toasts, &mut sent);
        export::show(ctx, &game, &mut textures.preview, &mut sent);
        photo::show(ctx, &game, &mut textures.photo, &mut sent);
        if game.panels.help {
            help::show(ctx, &game, &mut sent);
        }
    });
    commands.write_batch(sent);
}
