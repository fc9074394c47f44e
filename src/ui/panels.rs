//! Opening and closing panels, and telling the features what is now on show.

use bevy::prelude::*;

use super::{
    Interface, KeyOwner, Page, Screen, Typeahead,
    pages::{Pages, Sheet},
};
use crate::{
    board::Leaving,
    command::{Command, Perform, handled_by},
    editing::{CursorCommand, EditCommand, PickedUp, Selection},
    toasts::Toasts,
    view::ViewCommand,
};

const HOW_TO_RETURN: &str = "Press H to bring the interface back.";
/// How wide explaining the next step makes the cells, in logical pixels.
const EXPLAINED_CELL_WIDTH: f32 = 32.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Panels>().add_observer(make_way_for_a_pattern);
    app.add_observer(|leaving: On<Leaving>, mut commands: Commands| {
        if matches!(*leaving, Leaving::ForOpenedBoard | Leaving::ForKeptBoard) {
            commands.perform(PanelCommand::CloseSheet);
        }
    });
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PanelCommand {
    /// Show this page, or close it if it is showing.
    TogglePage(Page),
    OpenPage(Page),
    /// Open this page with the focus on its first control.
    EnterPage(Page),
    /// Close the page if it is on a phone's sheet, because the board has something to show.
    CloseSheet,
    /// Close the other panels to make room for a mode's own, or with `false`, give that room up.
    ShowModePanel(bool),
    TogglePlot,
    ToggleExplain,
    ToggleHelp,
    ToggleInterface,
}

handled_by!(PanelCommand, open_and_close);

impl PanelCommand {
    pub fn opened_page(&self) -> Option<Page> {
        if let Self::OpenPage(page) = *self { Some(page) } else { None }
    }
}

/// Which panels are open.
#[derive(Resource, Clone, Copy, Default, Debug, PartialEq)]
pub struct Panels {
    pub page: Option<Page>,
    /// Whether the mode has a panel of its own, which is at the side while no page is open.
    pub mode_panel: bool,
    pub plot: bool,
    pub explain: bool,
    pub help: bool,
    pub hidden: bool,
    /// Whether the game is inside another page, where it only plays one board.
    pub is_bare: bool,
}

impl Panels {
    /// Whether this page can be seen.
    pub fn shows(&self, page: Page) -> bool {
        self.page == Some(page) && !self.hidden
    }

    /// Whether `command` would open a page whose text field then takes the keys.
    pub fn would_take_typing(&self, command: PanelCommand, pages: &Pages) -> bool {
        use PanelCommand::*;
        matches!(command, TogglePage(page) | OpenPage(page) if !self.shows(page) && pages.takes_typing(page))
    }

    /// What the features must be told, now that the panels are no longer as they were.
    fn changes_since(self, was: Self, pages: &Pages) -> impl Iterator<Item = Command> {
        let if_turned = |page: Option<Page>| pages.entry(page.filter(|_| self.page != was.page)?);
        let zoom = match self.explain {
            true => ViewCommand::ZoomInTo(EXPLAINED_CELL_WIDTH),
            false => ViewCommand::ReleaseZoom,
        };
        let changes = [
            (self.explain != was.explain).then(|| zoom.into()),
            if_turned(was.page).and_then(|entry| entry.on_close.clone()),
            if_turned(self.page).and_then(|entry| entry.on_open.clone()),
        ];
        changes.into_iter().flatten()
    }
}

fn open_and_close(
    In(command): In<PanelCommand>,
    mut panels: ResMut<Panels>,
    (pages, screen, selection): (Res<Pages>, Res<Screen>, Res<Selection>),
    (mut typeahead, mut sheet, mut interface): (ResMut<Typeahead>, ResMut<Sheet>, Interface),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    use PanelCommand::*;
    let was = *panels;
    match command {
        TogglePage(page) if was.shows(page) => panels.page = None,
        TogglePage(page) | OpenPage(page) | EnterPage(page) => {
            *panels = Panels { page: Some(page), hidden: false, ..was }
        }
        CloseSheet => panels.page = was.page.filter(|_| screen.is_wide()),
        ShowModePanel(true) => {
            *panels = Panels { mode_panel: true, ..default() };
            interface.give_keys_to_the_board();
        }
        ShowModePanel(false) => *panels = Panels { mode_panel: false, explain: false, ..was },
        // The plot and the explanation share one strip.
        TogglePlot => *panels = Panels { plot: !was.plot, explain: false, ..was },
        ToggleExplain => *panels = Panels { explain: !was.explain, plot: false, ..was },
        ToggleHelp => panels.help ^= true,
        ToggleInterface => panels.hidden ^= true,
    }
    match (was.hidden, panels.hidden) {
        (false, true) => toasts.inform(HOW_TO_RETURN),
        (true, false) => toasts.dismiss(HOW_TO_RETURN),
        _ => {}
    }
    let takes_typing = was.would_take_typing(command, &pages);
    if takes_typing {
        typeahead.begin();
    }
    if panels.page != was.page {
        sheet.reset();
        let is_by_key =
            matches!(command, EnterPage(_)) || interface.key_owner() == KeyOwner::Control;
        sheet.takes_focus = panels.page.is_some() && !takes_typing && is_by_key;
    }
    // A selection's buttons would otherwise keep the strip that has just been asked for.
    let has_new_strip = (panels.explain && !was.explain) || (panels.plot && !was.plot);
    if has_new_strip && selection.rect().is_some() {
        commands.perform(EditCommand::Deselect);
    }
    // A finger has the cursor only to mark the cell that it has asked about.
    if was.explain && !panels.explain && screen.is_touch {
        commands.perform(CursorCommand::Hide);
    }
    panels.changes_since(was, &pages).for_each(|command| commands.perform(command));
}

/// A pattern that has just been picked up needs the board, and the keys that move it.
fn make_way_for_a_pattern(_: On<PickedUp>, mut interface: Interface, mut commands: Commands) {
    commands.perform(PanelCommand::CloseSheet);
    interface.give_keys_to_the_board();
}
