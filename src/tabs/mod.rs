//! The bar and the page for tabs, and showing two of them side by side. `open_boards` holds the tabs.

mod bar;
mod beside;
mod comparing;
mod page;

use bevy::{input::keyboard::Key, prelude::*};

#[cfg(test)]
pub use self::comparing::CompareCommand;
use crate::{
    board::LiveBoard,
    command::{AddBindings, Group, Shortcut::*, bind},
    mode::Mode,
    open_boards::{TabCommand, Tabs},
    ui::{AddPage, AddPanel, Slot},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(comparing::plugin);
    let is_wanted =
        |tabs: Res<Tabs>, mode: Res<State<Mode>>| tabs.count() > 1 && *mode == Mode::FreePlay;
    app.add_panel_if(Slot::Tabs, is_wanted, bar::show);
    app.add_page(page::PAGE, page::show);
    app.add_panel(Slot::Marks, beside::mark_differences);
    app.add_panel_if(Slot::Beside, |it: Res<comparing::Comparing>| it.is_some(), beside::show);
    let keys = [
        bind(TabCommand::New, &[Ctrl('t')], "Open a new tab"),
        bind(TabCommand::Close, &[Ctrl('w')], "Close this tab"),
        bind(TabCommand::Turn(1), &[CtrlNamed(Key::PageDown)], "The next tab"),
        bind(TabCommand::Turn(-1), &[CtrlNamed(Key::PageUp)], "The tab before"),
    ];
    // A browser keeps these keys for its own tabs.
    app.add_bindings(Group::Looking, keys.into_iter().filter(|_| crate::platform::HAS_FOLDERS));
}

/// What the tab at `index` is called.
fn title_of(index: usize, board: &LiveBoard) -> String {
    board.about().title().unwrap_or_else(|| format!("Board {}", index + 1))
}
