//! Deciding whether a key is a shortcut, or belongs to whatever is in front of the board.

use bevy::{ecs::system::SystemParam, input::keyboard::KeyboardInput, prelude::*};

use crate::{
    command::{Command, bindings::Binding},
    commentary::TourCommand,
    controls::Dismiss,
    editing::{CursorCommand, EditCommand},
    export::ExportDialogCommand,
    ui::{Interface, KeyOwner, PanelCommand, Panels, Typeahead, menu, pages::Pages},
};

#[derive(SystemParam)]
pub struct Routing<'w> {
    typeahead: ResMut<'w, Typeahead>,
    panels: Res<'w, Panels>,
    pages: Res<'w, Pages>,
}

impl Routing<'_> {
    /// Returns the command of a key's `binding`, if that may be carried out while `owner` has the
    /// keys. The very next key of the frame may be meant for what this one opens, so `owner` and the
    /// typeahead are changed at once. `is_letter` says that the key types one.
    pub fn route(
        &mut self,
        key: &KeyboardInput,
        binding: Option<&Binding>,
        is_letter: bool,
        owner: &mut KeyOwner,
        interface: &mut Interface,
    ) -> Option<Command> {
        if self.typeahead.keep(key) {
            return None;
        }
        let Binding { command, works_anywhere, .. } = binding?;
        let is_for_the_game = match *owner {
            _ if *works_anywhere => true,
            _ if *command == EditCommand::Copy && interface.has_selected_text() => false,
            // A field and a list each close themselves on Esc.
            KeyOwner::Field | KeyOwner::Popup => false,
            KeyOwner::Dialog => {
                *command == Dismiss || (*command == PanelCommand::ToggleHelp && self.panels.help)
            }
            // In the menu a letter goes to the entry that it starts.
            _ if is_letter && self.panels.shows(menu::PAGE) => false,
            // While a page is open, Page Up and Page Down scroll it.
            _ if command.get::<TourCommand>().is_some() && self.panels.page.is_some() => false,
            // With no page to close, Esc only gives the keys back to the board.
            KeyOwner::Control if *command == Dismiss => self.panels.page.is_some(),
            KeyOwner::Control => command.get::<CursorCommand>().is_none(),
            KeyOwner::Board => true,
        };
        if !is_for_the_game {
            return None;
        }
        if *command == PanelCommand::ToggleHelp
            || *command == ExportDialogCommand::Toggle
            || *command == Dismiss
        {
            let opens = *command != Dismiss && *owner != KeyOwner::Dialog;
            *owner = if opens { KeyOwner::Dialog } else { KeyOwner::Board };
        }
        if command.get().is_some_and(|&it| self.panels.would_take_typing(it, &self.pages)) {
            self.typeahead.begin();
        }
        let opens_menu =
            *command == PanelCommand::TogglePage(menu::PAGE) && !self.panels.shows(menu::PAGE);
        Some(if opens_menu { PanelCommand::EnterPage(menu::PAGE).into() } else { command.clone() })
    }
}
