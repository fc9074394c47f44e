//! A board's *finale*: the words or the photo that a backward film ends on.
//!
//! The finale is kept apart from the board's history, and its film is a run of those cells alone.
//! No later edit can change that film, and a soup beneath the words does not hide them.

use std::collections::HashMap;

use bevy::prelude::*;
use lifelapse_core::{Blend, Clip, Edit, RunId, Snapshot};

use super::ExportDialogCommand;
use crate::{
    board::LiveBoard,
    editing::PutDown,
    files::photo::PhotoOpened,
    toasts::{Suggestion, Toasts},
    view::BoardView,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Finales>();
    app.add_observer(note_words).add_observer(note_photo);
}

/// The finale of each run that has one, and that undo can bring back.
#[derive(Resource, Default)]
pub struct Finales(HashMap<RunId, Clip>);

impl Finales {
    /// The words or the photo that a backward film of `board` would end on.
    pub fn of(&self, board: &LiveBoard) -> Option<&Clip> {
        self.0.get(&board.moment().run())
    }

    fn offer(&mut self, finale: Clip, board: &LiveBoard, toasts: &mut Toasts) {
        self.0.retain(|&run, _| board.history().holds_run(run));
        self.0.insert(board.moment().run(), finale);
        toasts.suggest(Suggestion {
            sentence: "A film can show it gathering out of noise.",
            button: "Film it backwards",
            command: ExportDialogCommand::Backwards.into(),
        });
    }
}

fn note_words(
    put: On<PutDown>,
    mut finales: ResMut<Finales>,
    (board, view): (Res<LiveBoard>, Res<BoardView>),
    mut toasts: ResMut<Toasts>,
) {
    if put.is_words {
        let is_in_view = |earlier: &&Clip| view.visible().intersection(earlier.frame()).is_some();
        let earlier = finales.of(&board).filter(is_in_view);
        let both = earlier.and_then(|it| joined(it, &put.clip, &board.universe().snapshot()));
        finales.offer(both.unwrap_or_else(|| put.clip.clone()), &board, &mut toasts);
    }
}

/// Joins new words to the `earlier` finale, if that is still whole on the `board`. A message of
/// several lines, or a photo with a caption, is made in that way.
fn joined(earlier: &Clip, words: &Clip, board: &Snapshot) -> Option<Clip> {
    let with_earlier = |cells: &Snapshot| cells.edited(&Edit::Paste(earlier.clone(), Blend::Add));
    let beneath = Clip::cut(board, earlier.frame()).ok()?;
    let is_whole = with_earlier(beneath.cells()).ok()?.population() == beneath.cells().population();
    Clip::whole(&with_earlier(words.cells()).ok().filter(|_| is_whole)?)
}

fn note_photo(
    _: On<PhotoOpened>,
    mut finales: ResMut<Finales>,
    board: Res<LiveBoard>,
    mut toasts: ResMut<Toasts>,
) {
    if let Some(photo) = Clip::whole(&board.universe().snapshot()) {
        finales.offer(photo, &board, &mut toasts);
    }
}
