//! The keys that run, clear and rewind the board.

use bevy::{input::keyboard::Key, prelude::*};

use super::{
    BoardCommand,
    seek::{SeekCommand, UndoCommand},
    timer::TimeCommand,
};
use crate::command::{AddBindings, Group, Shortcut::*, bind};

pub fn plugin(app: &mut App) {
    let playing = [
        bind(TimeCommand::TogglePause, &[Named(Key::Space)], "Pause or resume"),
        bind(BoardCommand::Clear, &[Letter('c')], "Clear the board"),
    ];
    let time = [
        bind(TimeCommand::Step, &[Symbol('.')], "One generation forward").repeating(),
        bind(SeekCommand::StepBack, &[Symbol(',')], "One generation back").repeating(),
        bind(SeekCommand::GoToStart, &[Named(Key::Home)], "Back to the start"),
        bind(SeekCommand::GoToEnd, &[Named(Key::End)], "On to the furthest generation"),
        bind(TimeCommand::Faster, &[Symbol('+'), Symbol('=')], "Faster").repeating(),
        bind(TimeCommand::Slower, &[Symbol('-')], "Slower").repeating(),
        bind(UndoCommand::Undo, &[Ctrl('z')], "Undo").repeating(),
        bind(UndoCommand::Redo, &[Ctrl('y'), Shift(&Ctrl('z'))], "Redo").repeating(),
    ];
    let marks = bind(BoardCommand::ToggleMarks, &[Letter('m')], "Mark every cell that has lived");
    app.add_bindings(Group::Playing, playing);
    app.add_bindings(Group::Time, time);
    app.add_bindings(Group::FindingOut, [marks]);
}
