//! When to save: now and then, when a board is left, and on exit.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use lifelapse_core::{Deadline, RunId};

use super::{RETRY_INTERVAL, Readiness, Saver};
use crate::{
    board::{
        Leaving,
        frame_cost::{FrameCost, Part},
    },
    pace::{AddWork, SHORT_SLEEP},
    platform::{self, Instant},
    schedule::Stage,
    storage::{
        Autosave,
        board_files::{BoardFile, Source},
        rescue::Ready,
    },
};

/// Keeping the rescue up to date takes at most the running time divided by this.
const RESCUE_SHARE: u32 = 50;

/// Copying the board for a save gets at least this much of a frame, even if stepping has used it
/// all.
const MIN_COPY_TIME: Duration = Duration::from_millis(1);

pub fn plugin(app: &mut App) {
    let on_exit = save_on_exit.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems);
    app.add_systems(Last, (save_when_due, prepare_rescue, on_exit).chain().in_set(Stage::Store));
    app.add_observer(store_left_board).add_observer(adopt).add_observer(keep);
    app.add_work(|autosave: &Autosave| Some(autosave.time_to_next()?.max(SHORT_SLEEP)));
}

/// The board that is about to be shown, as this run, is to stay under Recent even if it is not edited.
#[derive(Event)]
pub struct Kept(pub RunId);

/// A board from storage is about to be shown, as this run.
#[derive(Event)]
pub struct Restored(pub RunId, pub Source);

fn save_when_due(mut saver: Saver, mut cost: ResMut<FrameCost>, time: Res<Time<Real>>) {
    saver.collect();
    saver.timer.is_held_by_save = false;
    let is_board_stale = saver.autosave.saved_board != Some(saver.fingerprint());
    saver.autosave.timing.is_stale = is_board_stale || saver.changed_settings().is_some();
    let autosave = &mut *saver.autosave;
    autosave.timing.since_save += time.delta();
    autosave.timing.since_retry += time.delta();
    if autosave.timing.since_retry >= RETRY_INTERVAL {
        autosave.retry();
    }
    let is_due = autosave.timing.is_stale
        && autosave.timing.since_save >= autosave.timing.interval
        && !saver.board.is_seeking();
    if autosave.job.is_some() || autosave.has_begun_last_save {
        return;
    }
    let mut cells = None;
    if is_due && is_board_stale {
        let deadline = Deadline::after(cost.step_budget().max(MIN_COPY_TIME));
        cells = cost.measure(Part::Step, || saver.board.snapshot_by(deadline));
        if cells.is_none() {
            // A board that is waiting behind another does not step anyway.
            saver.timer.is_held_by_save = saver.board.left_at().is_none();
            return;
        }
    }
    let autosave = &mut *saver.autosave;
    if is_due {
        autosave.timing.since_save = Duration::ZERO;
        autosave.timing.interval = platform::save_interval(saver.board.universe().population());
    }
    if is_due || !autosave.left.is_empty() {
        let save = saver.next_save(cells);
        saver.start(save);
    }
}

/// Brings the rescue up to date at once, for whatever is about to save through it.
pub fn update_rescue(mut saver: Saver) {
    saver.autosave.readiness.rest_until = None;
    prepare_rescue(saver);
}

fn prepare_rescue(mut saver: Saver) {
    let (now, state) = (Instant::now(), (saver.fingerprint(), *saver.settings));
    let autosave = &mut *saver.autosave;
    let saves = (autosave.saves_begun, autosave.edition);
    autosave.readiness.is_stale = autosave.readiness.prepared_for != Some((saves, state.clone()));
    // The rescue may lag behind the board for a moment, but it must never be older than what is
    // stored.
    let is_seeking = saver.board.is_seeking();
    let may_wait = (is_seeking || autosave.readiness.rest_until.is_some_and(|until| now < until))
        && autosave.readiness.prepared_for.as_ref().is_some_and(|it| it.0 == saves);
    if !autosave.readiness.is_stale || may_wait {
        return;
    }
    let Autosave { job, unwritten, left, saved_board, .. } = &*saver.autosave;
    let saving = job.iter().flat_map(|(save, _)| &save.left);
    let left: Vec<_> = saving.chain(unwritten).chain(left).cloned().collect();
    let is_stored = job.is_none() && left.is_empty() && saved_board.as_ref() == Some(&state.0);
    // During a seek the board is left out, because the generations that a seek passes were never on
    // screen.
    let shown =
        (!is_seeking).then(|| saver.describe()).map(|(file, board)| (file, Arc::new(board)));
    let ready = Ready {
        stored_as: is_stored.then(|| saver.file().stored_name().to_owned()),
        save: saver.save_of(left, shown),
        storage: saver.autosave.store.storage.clone(),
        options: saver.settings.options(),
    };
    let autosave = &mut *saver.autosave;
    autosave.store.rescue.prepare(Some(ready));
    autosave.readiness = Readiness {
        prepared_for: (!is_seeking).then_some((saves, state)),
        rest_until: Some(now + now.elapsed() * RESCUE_SHARE),
        is_stale: is_seeking,
    };
}

/// Saves at once, for an exit that did not wait for [`Saver::finish_for_exit`] and for changes made
/// during that wait.
fn save_on_exit(mut saver: Saver) {
    saver.autosave.finish(&mut saver.toasts);
    let Autosave { has_begun_last_save, left, saved_board, .. } = &*saver.autosave;
    // A second save is made only for new cells. A camera that has moved, or a write that has just
    // failed, is not worth another wait.
    let has_new_cells = !left.is_empty()
        || saved_board.as_ref().is_some_and(|saved| {
            saved.0 != saver.board.moment() || saved.3 != *saver.board.commentary()
        });
    if !has_begun_last_save || has_new_cells {
        let save = saver.last_save();
        let store = &saver.autosave.store;
        let report = store.rescue.write(&save, store, saver.settings.options());
        saver.autosave.take_in(save, report, &mut saver.toasts);
    }
    saver.autosave.store.rescue.prepare(None);
}

/// A board that is left stays under Recent, unless it is empty or can simply be made again.
fn store_left_board(leaving: On<Leaving>, mut saver: Saver) {
    saver.board.stop_seeking(&mut saver.toasts);
    let has_cells = saver.board.timeline().populations().any(|(_, population)| population > 0)
        || !saver.board.commentary().is_empty();
    // A soup is kept if an opened board replaces it, but not if another soup does, so that pressing
    // R again and again does not fill Recent.
    let is_covered_soup = *leaving == Leaving::ForOpenedBoard && saver.board.about().soup.is_some();
    let is_covered = is_covered_soup || *leaving == Leaving::ForKeptBoard;
    let is_kept = has_cells && (saver.is_edited() || is_covered || saver.file().was_kept);

    let file = saver.file();
    (file.was_kept, file.is_unwanted) = (is_kept, !is_kept);
    let name = file.name.clone();
    let is_stored = !saver.autosave.is_saving() && saver.is_board_stored();
    let board = (is_kept && !is_stored).then(|| saver.capture(saver.board.universe().snapshot()));

    let (autosave, own) = (&mut *saver.autosave, &saver.board);
    let is_held = |run| own.tabs.all(own).any(|board| board.history().holds_run(run));
    for waiting in [&mut autosave.left, &mut autosave.unwritten] {
        waiting.retain(|(file, _)| file.name != name);
    }
    autosave.left.extend(board);
    autosave.files.forget_finished(is_held);
    (autosave.saved_board, autosave.edition) = (None, autosave.edition + 1);
}

fn adopt(restored: On<Restored>, mut autosave: ResMut<Autosave>) {
    let Restored(run, source) = &*restored;
    let Autosave { files, left, unwritten, .. } = &mut *autosave;
    let is_waiting =
        |file: &BoardFile| left.iter().chain(&*unwritten).any(|(other, _)| other.name == file.name);
    files.adopt(*run, source.clone(), is_waiting);
}

fn keep(kept: On<Kept>, mut autosave: ResMut<Autosave>) {
    autosave.files.of(kept.0).was_kept = true;
}
