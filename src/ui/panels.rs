//! Opening and closing panels, and telling the features what is now on show.

use bevy::prelude::*;

use super::{Typeahead, drawer, explain};
use crate::{
    board::LiveBoard,
    command::{
        Command, EditCommand, ExportCommand, FileCommand, IdentifyCommand, LibraryCommand, Page,
        PanelCommand, PhotoCommand, SearchCommand, TimeCommand, ViewCommand,
    },
    editing::{Editor, Gesture},
    export::ExportDialog,
    files::photo::PhotoDialog,
    toasts::Toasts,
};

const HOW_TO_RETURN: &str = "Press H to bring the interface back.";

pub fn plugin(app: &mut App) {
    app.init_resource::<Panels>().add_observer(open_and_close);
}

/// Which panels are open.
#[derive(Resource, Clone, Copy, Default, Debug, PartialEq)]
pub struct Panels {
    pub drawer: Option<Page>,
    pub brush: bool,
    pub words: bool,
    pub puzzle: bool,
    pub plot: bool,
    pub explain: bool,
    pub help: bool,
    pub hidden: bool,
}

impl Panels {
    /// Whether this page of the drawer can be seen.
    pub fn shows(&self, page: Page) -> bool {
        self.drawer == Some(page) && !self.hidden
    }

    /// What the features must be told, now that the panels are no longer as they were.
    fn changes_since(self, was: Self) -> impl Iterator<Item = Command> {
        let cover = |panels: Self| {
            if (panels.drawer.is_some() || panels.puzzle) && !panels.hidden {
                drawer::COVER
            } else {
                0.0
            }
        };
        let change = |page| {
            Some(self.drawer == Some(page)).filter(|&is_open| is_open != (was.drawer == Some(page)))
        };
        let zoom = if self.explain {
            ViewCommand::ZoomInTo(explain::CELL_WIDTH)
        } else {
            ViewCommand::ReleaseZoom
        };
        let changes = [
            (cover(self) != cover(was)).then_some(ViewCommand::SetCover(cover(self)).into()),
            (self.explain != was.explain).then_some(zoom.into()),
            (change(Page::Library) == Some(true)).then_some(LibraryCommand::Refresh.into()),
            (change(Page::Identification) == Some(false)).then_some(IdentifyCommand::Close.into()),
            (change(Page::Search) == Some(true)).then_some(SearchCommand::Load.into()),
            (change(Page::Rule) == Some(true)).then_some(FileCommand::ListRules.into()),
            change(Page::Pattern).map(|is_open| FileCommand::ListRecent(is_open).into()),
        ];
        changes.into_iter().flatten()
    }
}

fn open_and_close(
    command: On<Command>,
    (mut panels, mut typeahead): (ResMut<Panels>, ResMut<Typeahead>),
    (editor, board): (Editor, Res<LiveBoard>),
    (export_dialog, photo): (Res<ExportDialog>, Res<PhotoDialog>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    use PanelCommand::*;
    let was = *panels;
    let command = match *command {
        Command::Panel(command) => command,
        Command::Identify(IdentifyCommand::Start) if !was.shows(Page::Identification) => {
            ToggleDrawer(Page::Identification)
        }
        _ => return,
    };
    match command {
        ToggleDrawer(page) => {
            (panels.drawer, panels.hidden) = ((!was.shows(page)).then_some(page), false);
            // Its field would take the keys that are meant for the library's.
            panels.words &= !panels.shows(Page::Library);
        }
        ToggleBrush => (panels.brush, panels.words) = (!was.brush, false),
        ToggleWords => {
            (panels.words, panels.brush, panels.hidden) = (!was.words || was.hidden, false, false)
        }
        ShowPuzzle(true) => {
            *panels = Panels { puzzle: true, explain: was.explain && was.puzzle, ..default() }
        }
        ShowPuzzle(false) => (panels.puzzle, panels.explain) = (false, false),
        TogglePlot => panels.plot ^= true,
        ToggleExplain => panels.explain ^= true,
        ToggleHelp => panels.help ^= true,
        ToggleInterface => panels.hidden ^= true,
        Dismiss if was.help => panels.help = false,
        Dismiss if photo.is_some() => commands.trigger(PhotoCommand::Cancel),
        Dismiss if export_dialog.spec().is_some() => commands.trigger(ExportCommand::ToggleDialog),
        Dismiss if board.is_seeking() => commands.trigger(TimeCommand::CancelSeek),
        Dismiss if editor.takes_arrows() || matches!(*editor.gesture, Gesture::Line { .. }) => {
            commands.trigger(EditCommand::Deselect)
        }
        Dismiss if was.hidden => panels.hidden = false,
        Dismiss if was.brush || was.words => (panels.brush, panels.words) = (false, false),
        Dismiss if was.drawer.is_some() => panels.drawer = None,
        Dismiss if was.plot || was.explain => (panels.plot, panels.explain) = (false, false),
        Dismiss => commands.trigger(ExportCommand::Cancel),
    }
    match (was.hidden, panels.hidden) {
        (false, true) => toasts.inform(HOW_TO_RETURN),
        (true, false) => toasts.dismiss(HOW_TO_RETURN),
        _ => {}
    }
    if (command == ToggleDrawer(Page::Library) && panels.shows(Page::Library))
        || (command == ToggleWords && panels.words)
    {
        typeahead.begin();
    }
    panels.changes_since(was).for_each(|command| commands.trigger(command));
}
