//! Everything a player can ask for, and the one table of keys, tooltips and help.
//!
//! Keys, the pointer and the interface write [`Command`] messages. Each feature observes the
//! commands that concern it.

use bevy::{input::keyboard::Key, prelude::*};
use lifelapse_core::{Cell, Rule};

use crate::{app::Stage, settings::Settings, speed::Speed, ui::Page};

pub fn plugin(app: &mut App) {
    app.add_message::<Command>().add_systems(PreUpdate, carry_out.in_set(Stage::Commands));
}

#[derive(Message, Event, Clone, Copy, Debug, PartialEq)]
pub enum Command {
    TogglePause,
    Step,
    Faster,
    Slower,
    SetSpeed(Speed),
    /// Flip this cell, and hold the run until the stroke ends.
    BeginStroke(Cell),
    /// Paint a line from the stroke's last cell to this one.
    ExtendStroke(Cell),
    EndStroke,
    Clear,
    Randomize,
    /// The rule includes the grid.
    SetRule(Rule),
    Open,
    Save,
    Export,
    CancelExports,
    ZoomIn,
    ZoomOut,
    Fit,
    Configure(Settings),
    ToggleGrid,
    /// Show this page of the drawer, or close the drawer if it is showing.
    ToggleDrawer(Page),
    ToggleHelp,
    ToggleInterface,
    ToggleFullScreen,
    /// Close whatever is in front.
    Dismiss,
}

/// One at a time, so that each command sees the effect of all those before it.
fn carry_out(mut messages: ResMut<Messages<Command>>, mut commands: Commands) {
    messages.drain().for_each(|command| commands.trigger(command));
}

/// A key that sends a command.
pub enum Shortcut {
    /// A lower-case letter, and the key that has it on a Latin layout.
    Letter(char, KeyCode),
    /// The same, with Ctrl or Cmd held.
    Ctrl(char, KeyCode),
    /// The character typed, whichever keys that takes.
    Symbol(char),
    Named(Key),
}

pub struct Binding {
    pub command: Command,
    /// The keys as the help shows them.
    pub label: &'static str,
    pub description: &'static str,
    pub shortcuts: &'static [Shortcut],
}

impl Command {
    pub fn binding(self) -> Option<&'static Binding> {
        BINDINGS.iter().find(|binding| binding.command == self)
    }

    /// Whether holding its key sends it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::Faster | Self::Slower | Self::ZoomIn | Self::ZoomOut)
    }
}

pub static BINDINGS: &[Binding] = {
    use self::{Command::*, Shortcut::*};
    const fn bind(
        command: Command,
        label: &'static str,
        description: &'static str,
        shortcuts: &'static [Shortcut],
    ) -> Binding {
        Binding { command, label, description, shortcuts }
    }
    &[
        bind(TogglePause, "Space", "Pause or resume", &[Named(Key::Space)]),
        bind(Clear, "C", "Clear the board", &[Letter('c', KeyCode::KeyC)]),
        bind(Randomize, "R", "Make a random board", &[Letter('r', KeyCode::KeyR)]),
        bind(Export, "E", "Export the last seconds as a video", &[Letter('e', KeyCode::KeyE)]),
        bind(Open, "Ctrl+O", "Open a pattern", &[Ctrl('o', KeyCode::KeyO)]),
        bind(Save, "Ctrl+S", "Save the pattern", &[Ctrl('s', KeyCode::KeyS)]),
        bind(Step, ".", "One generation forward", &[Symbol('.')]),
        bind(Faster, "+", "Faster", &[Symbol('+'), Symbol('=')]),
        bind(Slower, "-", "Slower", &[Symbol('-')]),
        bind(ZoomIn, "]", "Zoom in", &[Symbol(']')]),
        bind(ZoomOut, "[", "Zoom out", &[Symbol('[')]),
        bind(Fit, "F", "Fit the pattern in the window", &[Letter('f', KeyCode::KeyF)]),
        bind(ToggleGrid, "G", "Grid lines", &[Letter('g', KeyCode::KeyG)]),
        bind(ToggleInterface, "H", "Hide the interface", &[Letter('h', KeyCode::KeyH)]),
        bind(ToggleFullScreen, "F11", "Full screen", &[Named(Key::F11)]),
        bind(ToggleHelp, "F1", "Help", &[Named(Key::F1), Symbol('?')]),
        bind(Dismiss, "Esc", "Close or cancel", &[Named(Key::Escape)]),
    ]
};
