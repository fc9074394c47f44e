//! Several open boards, of which one is shown.
//!
//! The board that is shown lives in the ECS resources, where every system finds it. Any other is
//! an [`OpenBoard`], and showing that exchanges it with the resources. The boards that wait are
//! the other tabs, and the player's own while a feature shows a board of its own.

mod configure;
mod own;
mod tabs;

use std::mem;

use bevy::prelude::*;
use lifelapse_core::Speed;
use lifelapse_film::Viewpoint;

pub use self::{
    configure::SettingsCommand,
    own::OwnBoard,
    tabs::{TabCommand, Tabs},
};
use crate::{
    board::{LiveBoard, OtherRunShown, seek::SeekAsked, timer::SimulationTimer},
    command::{Perform, handled_by},
    editing::{Brush, EditCommand, Selection, Tool, Tools},
    mode::Mode,
    recording::Recorder,
    toasts::Toasts,
    view::{BoardView, ViewCommand, camera::update_view},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(configure::plugin).init_resource::<Waiting>().init_resource::<Tabs>();
}

/// A board with everything that belongs to it, while it is not shown.
pub struct OpenBoard {
    mode: Mode,
    /// The cells and their history, with the edits that are permitted.
    board: LiveBoard,
    timer: SimulationTimer,
    viewpoint: Viewpoint,
    selection: Selection,
    brush: Brush,
    recorder: Recorder,
    /// The memory that the cells of a waiting tab take, in bytes, once its engine has been shrunk.
    bytes: Option<usize>,
}

/// The player's own board, while another is shown.
#[derive(Resource, Default)]
struct Waiting(Option<OpenBoard>);

impl OpenBoard {
    /// The new board is paused, with a plain brush and nothing selected or recorded.
    pub fn new(mode: Mode, board: LiveBoard, speed: Speed) -> Self {
        let timer = SimulationTimer::paused_at(speed);
        Self {
            mode,
            board,
            timer,
            viewpoint: default(),
            selection: default(),
            brush: default(),
            recorder: default(),
            bytes: None,
        }
    }

    /// Puts this board on screen and enters its mode. If the player's own board was there, it waits.
    /// Any other is closed.
    pub fn show(self, commands: &mut Commands) {
        self.replace(Fate::WaitsIfOwn, commands);
    }

    /// Gives the board the view that it is first shown with.
    pub fn seen_from(self, viewpoint: Viewpoint) -> Self {
        Self { viewpoint, ..self }
    }

    fn replace(self, fate: Fate, commands: &mut Commands) {
        // The view and the state normally catch up later in the frame, but the exchange and the
        // commands after it must find both up to date.
        commands.run_system_cached(update_view);
        commands.run_system_cached_with(exchange, (self, fate));
        commands.run_schedule(StateTransition);
        commands.run_system_cached(update_view);
    }
}

/// What becomes of the board that was on screen.
enum Fate {
    WaitsIfOwn,
    /// It becomes the tab that has this index among those that are not shown.
    Tab(usize),
    Closed,
}

fn exchange(
    In((mut other, fate)): In<(OpenBoard, Fate)>,
    (mut board, mut timer, view): (ResMut<LiveBoard>, ResMut<SimulationTimer>, Res<BoardView>),
    (mut selection, mut tools, mut recorder): (ResMut<Selection>, ResMut<Tools>, ResMut<Recorder>),
    (mode, mut next_mode): (Res<State<Mode>>, ResMut<NextState<Mode>>),
    (mut waiting, mut tabs, mut toasts): (ResMut<Waiting>, ResMut<Tabs>, ResMut<Toasts>),
    mut commands: Commands,
) {
    timer.pause();
    board.swap(&mut other.board, &mut toasts);
    other.bytes = None;
    mem::swap(&mut *timer, &mut other.timer);
    mem::swap(&mut *selection, &mut other.selection);
    mem::swap(&mut tools.brush, &mut other.brush);
    mem::swap(&mut *recorder, &mut other.recorder);
    (*next_mode).set_if_neq(mem::replace(&mut other.mode, **mode));
    commands.trigger(SeekAsked);
    commands.trigger(OtherRunShown);
    commands.perform(EditCommand::ChooseTool(Tool::Draw));
    commands.perform(ViewCommand::LookAt(mem::replace(&mut other.viewpoint, view.resting)));
    match fate {
        Fate::WaitsIfOwn if other.mode == Mode::FreePlay => waiting.0 = Some(other),
        Fate::Tab(index) => tabs.others.insert(index, other),
        Fate::WaitsIfOwn | Fate::Closed => {}
    }
}

/// Close a feature's board, if one is shown, and go back to the player's own as it was left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReturnToOwnBoard;

handled_by!(ReturnToOwnBoard, return_to_own_board);

fn return_to_own_board(
    _: In<ReturnToOwnBoard>,
    mut waiting: ResMut<Waiting>,
    mut commands: Commands,
) {
    if let Some(own) = waiting.0.take() {
        own.show(&mut commands);
    }
}
