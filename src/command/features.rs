//! Each feature's commands.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lifelapse_core::{
    About, Blend, Cell, CellRect, Format, Haul, Identity, Orientation, Photo, Rule, Snapshot,
    SoupSymmetry, Speed, soup_spec::SoupSpec,
};
use lifelapse_files::library::Entry;
use lifelapse_film::{Frame, Theme, Viewpoint};
use lifelapse_puzzle::{Drawing, Puzzle};

use super::{Brush, FilmSpec, Page, PhotoSpec, Tool};
use crate::settings::Settings;

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum TimeCommand {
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
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum BoardCommand {
    Clear,
    Randomize,
    MakeSoup(SoupSpec),
    /// Open a symmetric soup or a showpiece, in a look to suit.
    Surprise,
    /// The rule includes the grid.
    SetRule(Rule),
    /// Add History's marks to the rule, or take them off.
    ToggleMarks,
}

/// Lengths and points are in logical pixels.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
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
    /// Make cells at least this wide, and keep following from zooming until `ReleaseZoom`.
    ZoomInTo(f32),
    ReleaseZoom,
    LookAt(Viewpoint),
    /// This much of the window's right side is covered, and patterns should be framed beside it.
    SetCover(f32),
    ToggleFullScreen,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum EditCommand {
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
    /// Draw in the state of the cell under the pointer.
    PickState,
    SelectAll,
    Deselect,
    Cut,
    Copy,
    /// The clipboard's answer to [`ClipboardCommand::SetText`]: whether it took the text.
    ClipboardAnswered(bool),
    /// Make these cells follow the pointer. An empty board takes on their name and credits.
    PickUp(Snapshot, About),
    SetBlend(Blend),
    /// Put down the pattern being placed, where it is.
    Place,
    /// Change to the rule of the pattern that has just been put down.
    AdoptRule(Rule),
    /// These four act on the pattern being placed, or else on the selection.
    Nudge(i64, i64),
    Turn(Orientation),
    AdvanceAlone,
    RewindAlone,
    Erase,
    Crop,
    FillAtRandom,
}

/// The window's host carries these out.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum ClipboardCommand {
    /// It answers with [`FileCommand::ReadPasted`], or for a picture [`FileCommand::OpenBytes`].
    Paste,
    /// The host tells the player the `news` only if the clipboard takes the `text`, and either way
    /// it answers with [`EditCommand::ClipboardAnswered`].
    SetText {
        text: String,
        news: String,
    },
    SetPicture(Arc<Frame>),
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum FileCommand {
    AskWhatToOpen,
    Open(PathBuf),
    /// A file that has no path: what to call it, and what it holds.
    OpenBytes(String, Arc<Vec<u8>>),
    /// The name that it suggests is for a format that suits the board.
    AskWhereToSave,
    AskWhereToSaveAs(Format),
    Save(PathBuf),
    /// Put all that the player has made into one file.
    BackUp,
    /// Add what such a file holds to what is stored here.
    RestoreBackup(Arc<Vec<u8>>),
    /// Text from the clipboard: a link or a pattern.
    ReadPasted(String),
    CopyLink,
    /// A link or its fragment. A board that interrupts a game may not start running.
    OpenLink {
        text: String,
        may_run: bool,
    },
    /// Change to the rule in this `.rule` file, and keep that.
    KeepRule(Rule, Arc<Vec<u8>>),
    /// Read the names of the player's own rules again.
    ListRules,
    /// Whether to keep the list of recent boards up to date.
    ListRecent(bool),
    /// These two take a board's name in storage.
    OpenRecent(String),
    DeleteRecent(String),
    /// Name and describe a recent board, or with no name in storage, the one on screen.
    Describe {
        stored: Option<String>,
        name: String,
        comments: String,
    },
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PhotoCommand {
    /// Ask how this photo, of this name, is to become cells.
    Show(Arc<Photo>, String),
    Revise(PhotoSpec),
    Accept,
    Cancel,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PuzzleCommand {
    /// Perhaps with someone else's answer drawn.
    Open(Arc<Puzzle>, Option<Drawing>),
    /// Go back to the player's own board.
    Leave,
    ShowCase(usize),
    /// Pick up one of the puzzle's parts, by its index.
    PickUpPart(usize),
    ShowHint,
    ShowAnswer,
    /// Draw the player's best answer again.
    ShowBest,
    Film,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ExportCommand {
    LastSeconds,
    ToggleDialog,
    /// Open it on these generations of the run, at a speed and under a title.
    Propose {
        first: u64,
        last: u64,
        speed: Speed,
        title: String,
    },
    /// Change the choices in that dialog.
    Revise(FilmSpec),
    /// Make the film that it describes.
    Chosen,
    /// Put one picture of it, as the board is now, on the clipboard.
    CopyPicture,
    /// Make a GIF of one period, if the dialog has found the board to have one.
    BoardLoop,
    /// Make a GIF of one period of these cells, which were identified so.
    Loop(Snapshot, Box<Identity>),
    /// Make the film of this name again, small enough to send.
    SmallerCopy(String),
    /// Save the population plot's figures.
    Populations,
    Cancel,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum LibraryCommand {
    /// Read the player's own folder again.
    Refresh,
    PickUp(Box<Entry>),
    Open(Box<Entry>),
    /// Save the selection, or else the board, under this name.
    Add(String),
    ShowFolder,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum IdentifyCommand {
    Start,
    TakeCensus,
    Cancel,
    /// Cancel, and mark nothing on the board.
    Close,
    /// Mark the census's objects that have this apgcode, or none; or stop marking them.
    ShowSpecies(Option<String>),
    /// Make a GIF of one period of what was identified.
    ExportLoop,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum SearchCommand {
    /// Read the collections from storage, which other windows may have added to.
    Load,
    Start,
    Stop,
    SetSymmetry(SoupSymmetry),
    /// Open the soup at this address, where the object that it leaves has just been born.
    OpenFind {
        address: String,
        apgcode: String,
    },
    /// Open it where it has lasted this long.
    OpenSoup {
        address: String,
        generations: u64,
    },
    /// Propose a film of the birth of the find that is marked.
    FilmBirth,
}

impl SearchCommand {
    /// What opens the first soup of `haul` to leave this object.
    pub fn opening(haul: &Haul, apgcode: &str) -> Option<Self> {
        let in_root = |root| Some(haul.address(root, *haul.samples(root, apgcode).first()?));
        Some(Self::OpenFind { address: haul.roots().find_map(in_root)?, apgcode: apgcode.into() })
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum SettingsCommand {
    Set(Settings),
    /// Show this theme until another board is opened, and leave the player's own choice as it is.
    BorrowTheme(&'static Theme),
    ToggleGrid,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum PanelCommand {
    /// Show this page of the drawer, or close the drawer if it is showing.
    ToggleDrawer(Page),
    ToggleBrush,
    ToggleWords,
    /// Whether a puzzle is being played.
    ShowPuzzle(bool),
    TogglePlot,
    ToggleExplain,
    ToggleHelp,
    ToggleInterface,
    /// Close whatever is in front.
    Dismiss,
}
