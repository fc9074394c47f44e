//! Everything a player can ask for.
//!
//! Keys, the pointer and the interface write [`Command`] messages. Each feature observes the
//! commands that concern it.

mod bindings;

use bevy::prelude::*;
use lifelapse_core::{Blend, Cell, CellRect, Orientation, Rule};

pub use self::bindings::{GROUPS, Shortcut, bindings};
use crate::{
    common::{soup_spec::SoupSpec, speed::Speed, viewpoint::Viewpoint},
    discover::library::Title,
    editing::{Brush, Tool},
    export::FilmSpec,
    schedule::Stage,
    settings::Settings,
    ui::Page,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Command>().add_systems(PreUpdate, dispatch.in_set(Stage::Commands));
}

#[derive(Message, Event, Clone, Copy, Debug, PartialEq)]
pub enum Command {
    TogglePause,
    Step,
    Faster,
    Slower,
    SetSpeed(Speed),
    StepBack,
    GoToStart,
    GoToEnd,
    GoTo(u64),
    /// As `GoTo`, from a drag that will soon ask for another generation.
    Scrub(u64),
    CancelSeek,
    Undo,
    Redo,
    /// The pointer has gone down on this cell. What that does depends on the tool.
    Press {
        cell: Cell,
        shift: bool,
    },
    DragTo(Cell),
    Release,
    /// End the press as if it had never been made.
    Retract,
    ChooseTool(Tool),
    SetBrush(Brush),
    SelectAll,
    Deselect,
    Cut,
    Copy,
    Paste,
    SetBlend(Blend),
    /// Put down the pattern being placed, where it is.
    Place,
    /// These three act on the pattern being placed, or else on the selection.
    Nudge(i64, i64),
    Turn(Orientation),
    AdvanceAlone,
    Erase,
    Crop,
    FillAtRandom,
    Clear,
    Randomize,
    MakeSoup(SoupSpec),
    /// The rule includes the grid.
    SetRule(Rule),
    /// The same, for the pattern that has just been put down.
    AdoptRule(Rule),
    Open,
    /// These two take a place in the list.
    OpenRecent(usize),
    DeleteRecent(usize),
    Save,
    /// These two take a place on the library's shelf.
    PickFromLibrary(usize),
    OpenFromLibrary(usize),
    /// Save the selection, or else the board, under this name.
    AddToLibrary(Title),
    ShowLibraryFolder,
    CopyLink,
    Identify,
    TakeCensus,
    CancelAnalysis,
    /// By its row in the census.
    ShowSpecies(usize),
    /// Make a GIF of one period of what was identified.
    ExportIdentified,
    TogglePlot,
    ExportPopulations,
    ToggleExplain,
    Export,
    ToggleExportDialog,
    /// Change the choices in that dialog.
    Revise(FilmSpec),
    /// Make the film that it describes.
    ExportSpec,
    /// Make a GIF of one period, if the dialog has found the board to have one.
    ExportLoop,
    CancelExports,
    ZoomIn,
    ZoomOut,
    /// Take what is at one point of the window to another, and magnify about that.
    Pinch {
        from: Vec2,
        to: Vec2,
        factor: f32,
    },
    /// Frame the main body, or if that is framed already, everything.
    Fit,
    ToggleFollow,
    Follow,
    Frame(CellRect),
    /// Zoom in about the middle, if cells are narrower than this many logical pixels.
    ZoomInTo(f32),
    LookAt(Viewpoint),
    Configure(Settings),
    ToggleGrid,
    /// Show this page of the drawer, or close the drawer if it is showing.
    ToggleDrawer(Page),
    ToggleBrushPanel,
    ToggleHelp,
    ToggleInterface,
    ToggleFullScreen,
    /// Close whatever is in front.
    Dismiss,
}

/// One at a time, so that each command sees the effect of all those before it.
fn dispatch(mut messages: ResMut<Messages<Command>>, mut commands: Commands) {
    messages.drain().for_each(|command| commands.trigger(command));
}
