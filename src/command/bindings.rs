//! The one table of keys, tooltips and help.

use bevy::input::keyboard::{Key, KeyCode};
use lifelapse_core::Orientation;

use super::Command;
use crate::{editing::Tool, ui::Page};

/// A key that sends a command.
pub enum Shortcut {
    /// A lower-case letter, and the key that has it on a Latin layout.
    Letter(char, KeyCode),
    /// The same, with Ctrl or Cmd held.
    Ctrl(char, KeyCode),
    /// The character typed, whichever keys that takes.
    Symbol(char),
    Named(Key),
    CtrlNamed(Key),
    /// The same with Shift. Shift is passed over where it has no binding of its own.
    Shift(&'static Shortcut),
}

pub struct Binding {
    pub command: Command,
    /// The keys as the help shows them; empty to leave the command out of the help.
    pub label: &'static str,
    pub description: &'static str,
    pub shortcuts: &'static [Shortcut],
}

impl Command {
    pub fn binding(self) -> Option<&'static Binding> {
        bindings().find(|binding| binding.command == self)
    }

    /// Whether holding its key sends it again and again.
    pub fn repeats(self) -> bool {
        use self::Command::*;
        matches!(
            self,
            Step | StepBack
                | Faster
                | Slower
                | ZoomIn
                | ZoomOut
                | Undo
                | Redo
                | Nudge(..)
                | AdvanceAlone
        )
    }
}

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|(_, bindings)| *bindings)
}

/// The bindings, under the help's headings.
pub static GROUPS: [(&str, &[Binding]); 6] = {
    use bevy::input::keyboard::KeyCode::*;

    use self::{Command as C, Shortcut::*};
    const fn bind(
        command: Command,
        label: &'static str,
        description: &'static str,
        shortcuts: &'static [Shortcut],
    ) -> Binding {
        Binding { command, label, description, shortcuts }
    }
    [
        (
            "Playing",
            &[
                bind(C::TogglePause, "Space", "Pause or resume", &[Named(Key::Space)]),
                bind(C::Clear, "C", "Clear the board", &[Letter('c', KeyC)]),
                bind(C::Randomize, "R", "Make a random board", &[Letter('r', KeyR)]),
                bind(C::Export, "E", "Export the last seconds as a video", &[Letter('e', KeyE)]),
                bind(
                    C::ToggleExportDialog,
                    "Shift+E",
                    "Export a video, GIF or picture of your choice",
                    &[Shift(&Letter('e', KeyE))],
                ),
                bind(C::Open, "Ctrl+O", "Open a pattern", &[Ctrl('o', KeyO)]),
                bind(C::Save, "Ctrl+S", "Save the pattern", &[Ctrl('s', KeyS)]),
                bind(C::CopyLink, "", "Copy a link to this board", &[]),
                bind(C::ToggleHelp, "F1", "Help", &[Named(Key::F1), Symbol('?')]),
                bind(C::Dismiss, "Esc", "Deselect, cancel or close", &[Named(Key::Escape)]),
                bind(C::ToggleDrawer(Page::Rule), "", "Rule and board", &[]),
                bind(C::ToggleDrawer(Page::Settings), "", "Settings", &[]),
            ],
        ),
        (
            "Time",
            &[
                bind(C::Step, ".", "One generation forward", &[Symbol('.')]),
                bind(C::StepBack, ",", "One generation back", &[Symbol(',')]),
                bind(C::GoToStart, "Home", "Back to the start", &[Named(Key::Home)]),
                bind(C::GoToEnd, "End", "On to the furthest generation", &[Named(Key::End)]),
                bind(C::Faster, "+", "Faster", &[Symbol('+'), Symbol('=')]),
                bind(C::Slower, "-", "Slower", &[Symbol('-')]),
                bind(C::Undo, "Ctrl+Z", "Undo", &[Ctrl('z', KeyZ)]),
                bind(C::Redo, "Ctrl+Y", "Redo", &[Ctrl('y', KeyY), Shift(&Ctrl('z', KeyZ))]),
            ],
        ),
        (
            "Looking",
            &[
                bind(C::ZoomIn, "]", "Zoom in", &[Symbol(']')]),
                bind(C::ZoomOut, "[", "Zoom out", &[Symbol('[')]),
                bind(
                    C::Fit,
                    "F",
                    "Fit the pattern; again, with all that escapes",
                    &[Letter('f', KeyF)],
                ),
                bind(
                    C::ToggleFollow,
                    "Shift+F",
                    "Keep following the pattern",
                    &[Shift(&Letter('f', KeyF))],
                ),
                bind(C::ToggleDrawer(Page::Look), "", "Colours and effects", &[]),
                bind(C::ToggleGrid, "G", "Grid lines", &[Letter('g', KeyG)]),
                bind(C::ToggleInterface, "H", "Hide the interface", &[Letter('h', KeyH)]),
                bind(C::ToggleFullScreen, "F11", "Full screen", &[Named(Key::F11)]),
            ],
        ),
        (
            "Finding out",
            &[
                bind(
                    C::ToggleDrawer(Page::Library),
                    "L",
                    "The library of patterns",
                    &[Letter('l', KeyL)],
                ),
                bind(C::Identify, "I", "Identify the selection or the board", &[Letter('i', KeyI)]),
                bind(C::ToggleExplain, "N", "Explain the next step", &[Letter('n', KeyN)]),
                bind(C::TogglePlot, "", "Population plot", &[]),
            ],
        ),
        (
            "Tools",
            &[
                bind(
                    C::ChooseTool(Tool::Draw),
                    "D",
                    "Draw; with Shift, a straight line",
                    &[Letter('d', KeyD)],
                ),
                bind(
                    C::ChooseTool(Tool::Select),
                    "S",
                    "Select; drag a selection to move it",
                    &[Letter('s', KeyS)],
                ),
                bind(C::ChooseTool(Tool::Pan), "P", "Pan", &[Letter('p', KeyP)]),
                bind(C::SelectAll, "Ctrl+A", "Select all", &[Ctrl('a', KeyA)]),
                bind(C::Cut, "Ctrl+X", "Cut", &[Ctrl('x', KeyX)]),
                bind(C::Copy, "Ctrl+C", "Copy", &[Ctrl('c', KeyC)]),
                bind(C::Paste, "Ctrl+V", "Paste", &[Ctrl('v', KeyV)]),
                bind(C::Place, "Enter", "Put the pasted pattern down", &[Named(Key::Enter)]),
                bind(C::ToggleBrushPanel, "", "Brush, symmetry and seed", &[]),
            ],
        ),
        (
            "A selection or a pasted pattern",
            &[
                bind(C::Nudge(-1, 0), "Arrows", "Move it by one cell", &[Named(Key::ArrowLeft)]),
                bind(C::Nudge(1, 0), "", "", &[Named(Key::ArrowRight)]),
                bind(C::Nudge(0, -1), "", "", &[Named(Key::ArrowUp)]),
                bind(C::Nudge(0, 1), "", "", &[Named(Key::ArrowDown)]),
                bind(C::Turn(Orientation::ANTICLOCKWISE), "<", "Rotate left", &[Symbol('<')]),
                bind(C::Turn(Orientation::CLOCKWISE), ">", "Rotate right", &[Symbol('>')]),
                bind(
                    C::Turn(Orientation::FLIP_X),
                    "X",
                    "Flip left and right",
                    &[Letter('x', KeyX)],
                ),
                bind(
                    C::Turn(Orientation::FLIP_Y),
                    "Y",
                    "Flip top and bottom",
                    &[Letter('y', KeyY)],
                ),
                bind(C::AdvanceAlone, "Ctrl+Space", "Advance it alone", &[CtrlNamed(Key::Space)]),
                bind(
                    C::Erase,
                    "Delete",
                    "Erase inside",
                    &[Named(Key::Delete), Named(Key::Backspace)],
                ),
                bind(
                    C::Crop,
                    "Shift+Delete",
                    "Erase outside",
                    &[Shift(&Named(Key::Delete)), Shift(&Named(Key::Backspace))],
                ),
                bind(C::FillAtRandom, "", "Fill at random", &[]),
                bind(C::Deselect, "", "Deselect", &[]),
            ],
        ),
    ]
};

#[cfg(test)]
#[test]
fn the_manual_has_every_key() {
    let manual = include_str!("../../docs/playing.md");
    let cells = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Input"))
        .take_while(|line| line.starts_with('|'));
    let inputs: Vec<_> = cells.filter_map(|row| row.split('|').nth(1)).collect();
    let keys: Vec<_> = inputs
        .iter()
        .flat_map(|input| input.split_whitespace())
        .map(|key| key.trim_end_matches(',').trim_matches('`'))
        .collect();
    for binding in bindings().filter(|binding| !binding.label.is_empty()) {
        assert!(keys.contains(&binding.label), "{}", binding.label);
    }
}
