//! The commands that change cells by hand, and their keys.

use bevy::{input::keyboard::Key, prelude::*};
use lifelapse_core::{
    About, Blend, Cell, Orientation, Pattern, Rule, Snapshot, workbench::Snapped,
};

use super::{Brush, CursorCommand::Move};
use crate::command::{AddBindings, ClipboardCommand, Group, Shortcut::*, bind};

#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    /// The pointer has gone down on this cell. What that does depends on the tool.
    Press {
        cell: Cell,
        shift: bool,
    },
    /// A finger has begun to drag from this cell. It may yet become a pinch, so the board does not
    /// change before `Release`.
    Touch(Cell),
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
    /// The clipboard's answer to `ClipboardCommand::SetText`: whether it took the text.
    ClipboardAnswered(bool),
    /// Make these cells follow the pointer. An empty board takes on their name and credits.
    PickUp(Snapshot, About),
    /// Pick up a pattern with its labels.
    PickUpPattern(Box<Pattern>),
    /// Take the selected cells in hand. They leave their place when they are put down.
    Lift,
    /// Hold the pattern in hand in this place and phase, for as long as the pointer stays where it is.
    Pin(Snapped),
    /// Pick up words that the player has written.
    PickUpWords(Snapshot, About),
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
    /// These six act on the selection.
    Erase,
    Crop,
    FillAtRandom,
    Invert,
    /// Fill the selection with copies of its cells, as far apart as those are from its top-left corner.
    Tile,
    /// Make the selection no larger than its cells.
    Shrink,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
    /// Presses place and move labels, and change no cells.
    Annotate,
}

pub fn plugin(app: &mut App) {
    use EditCommand::*;
    let tools = [
        bind(ChooseTool(Tool::Draw), &[Letter('d')], "Draw; with Shift, a straight line"),
        bind(ChooseTool(Tool::Select), &[Letter('s')], "Select; a click picks one object"),
        bind(ChooseTool(Tool::Pan), &[Letter('p')], "Pan"),
        bind(PickState, &[Letter('k')], "Draw in the state under the pointer"),
        bind(SelectAll, &[Ctrl('a')], "Select all"),
        bind(Cut, &[Ctrl('x')], "Cut"),
        bind(Copy, &[Ctrl('c')], "Copy"),
        bind(ClipboardCommand::Paste, &[Ctrl('v')], "Paste"),
    ];
    const BACK: &str = "Step a spaceship or an oscillator back";

    let selection = [
        bind(Move(-1, 0), &[Named(Key::ArrowLeft)], "Move it by one cell").repeating(),
        bind(Move(1, 0), &[Named(Key::ArrowRight)], "Move it by one cell").repeating(),
        bind(Move(0, -1), &[Named(Key::ArrowUp)], "Move it by one cell").repeating(),
        bind(Move(0, 1), &[Named(Key::ArrowDown)], "Move it by one cell").repeating(),
        bind(Turn(Orientation::ANTICLOCKWISE), &[Symbol('<')], "Rotate left"),
        bind(Turn(Orientation::CLOCKWISE), &[Symbol('>')], "Rotate right"),
        bind(Turn(Orientation::FLIP_X), &[Letter('x')], "Flip left and right"),
        bind(Turn(Orientation::FLIP_Y), &[Letter('y')], "Flip top and bottom"),
        bind(AdvanceAlone, &[Letter('a'), CtrlNamed(Key::Space)], "Advance it alone").repeating(),
        bind(RewindAlone, &[Shift(&Letter('a'))], BACK).repeating(),
        bind(Erase, &[Named(Key::Delete), Named(Key::Backspace)], "Erase inside"),
        bind(Crop, &[Shift(&Named(Key::Delete)), Shift(&Named(Key::Backspace))], "Erase outside"),
        bind(Lift, &[Letter('v')], "Take it in hand"),
        bind(Place, &[], "Put it down where it is"),
        bind(Nudge(-1, 0), &[], "Move it left"),
        bind(Nudge(1, 0), &[], "Move it right"),
        bind(Nudge(0, -1), &[], "Move it up"),
        bind(Nudge(0, 1), &[], "Move it down"),
        bind(FillAtRandom, &[], "Fill at random"),
        bind(Deselect, &[], "Let go of it"),
        bind(SetBlend(Blend::Add), &[], "Its live cells are added"),
        bind(SetBlend(Blend::Overwrite), &[], "Its whole rectangle replaces what is there"),
        bind(SetBlend(Blend::Xor), &[], "Where both have a cell, neither is left"),
        bind(SetBlend(Blend::And), &[], "In its rectangle, only what both have is left"),
    ];
    app.add_bindings(Group::Tools, tools);
    app.add_bindings(Group::Selection, selection);
}
