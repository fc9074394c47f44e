//! Opening and closing panels, and telling the features what is now on show.

use bevy::prelude::*;

use super::{
    Page, Typeahead,
    drawer::{self, Pages},
};
use crate::{
    command::{Command, Perform, handled_by},
    toasts::Toasts,
    view::ViewCommand,
};

const HOW_TO_RETURN: &str = "Press H to bring the interface back.";
/// How wide explaining the next step makes the cells, in logical pixels.
const EXPLAINED_CELL_WIDTH: f32 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PanelCommand {
    /// Show this page of the drawer, or close the drawer if the page is showing.
    ToggleDrawer(Page),
    OpenDrawer(Page),
    ToggleBrush,
    ToggleWords,
    /// Close the other panels to make room for a mode's own, or with `false`, give that room up.
    ShowModePanel(bool),
    TogglePlot,
    ToggleExplain,
    ToggleHelp,
    ToggleInterface,
}

handled_by!(PanelCommand, open_and_close);

/// Which panels are open.
#[derive(Resource, Clone, Copy, Default, Debug, PartialEq)]
pub struct Panels {
    pub drawer: Option<Page>,
    pub brush: bool,
    pub words: bool,
    /// Whether the mode has a panel of its own, which is at the side while the drawer is closed.
    pub mode_panel: bool,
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

    pub fn has_side_panel(&self) -> bool {
        self.drawer.is_some() || self.mode_panel
    }

    /// Whether `command` would open a panel whose text field then takes the keys.
    pub fn would_take_typing(&self, command: PanelCommand, pages: &Pages) -> bool {
        match command {
            PanelCommand::ToggleDrawer(page) => !self.shows(page) && pages.takes_typing(page),
            command => command == PanelCommand::ToggleWords && (!self.words || self.hidden),
        }
    }

    /// What the features must be told, now that the panels are no longer as they were.
    fn changes_since(self, was: Self, pages: &Pages) -> impl Iterator<Item = Command> {
        let cover = |it: Self| if it.has_side_panel() && !it.hidden { drawer::COVER } else { 0.0 };
        let if_turned =
            |page: Option<Page>| pages.entry(page.filter(|_| self.drawer != was.drawer)?);
        let zoom = match self.explain {
            true => ViewCommand::ZoomInTo(EXPLAINED_CELL_WIDTH),
            false => ViewCommand::ReleaseZoom,
        };
        let changes = [
            (cover(self) != cover(was)).then(|| ViewCommand::SetCover(cover(self)).into()),
            (self.explain != was.explain).then(|| zoom.into()),
            if_turned(was.drawer).and_then(|entry| entry.on_close.clone()),
            if_turned(self.drawer).and_then(|entry| entry.on_open.clone()),
        ];
        changes.into_iter().flatten()
    }
}

fn open_and_close(
    In(command): In<PanelCommand>,
    (mut panels, pages): (ResMut<Panels>, Res<Pages>),
    mut typeahead: ResMut<Typeahead>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    use PanelCommand::*;
    let was = *panels;
    match command {
        ToggleDrawer(page) if was.shows(page) => panels.drawer = None,
        ToggleDrawer(page) | OpenDrawer(page) => {
            // The field for words would take the keys that are meant for the page's own.
            let words = was.words && !pages.takes_typing(page);
            *panels = Panels { drawer: Some(page), words, hidden: false, ..was };
        }
        ToggleBrush => *panels = Panels { brush: !was.brush, words: false, ..was },
        ToggleWords => {
            *panels = Panels { words: !was.words || was.hidden, brush: false, hidden: false, ..was }
        }
        ShowModePanel(true) => {
            *panels =
                Panels { mode_panel: true, explain: was.explain && was.mode_panel, ..default() }
        }
        ShowModePanel(false) => *panels = Panels { mode_panel: false, explain: false, ..was },
        TogglePlot => panels.plot ^= true,
        ToggleExplain => panels.explain ^= true,
        ToggleHelp => panels.help ^= true,
        ToggleInterface => panels.hidden ^= true,
    }
    match (was.hidden, panels.hidden) {
        (false, true) => toasts.inform(HOW_TO_RETURN),
        (true, false) => toasts.dismiss(HOW_TO_RETURN),
        _ => {}
    }
    if was.would_take_typing(command, &pages) {
        typeahead.begin();
    }
    panels.changes_since(was, &pages).for_each(|command| commands.perform(command));
}
