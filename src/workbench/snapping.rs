//! The key that moves the part in hand to the next place where it survives and changes something.

use bevy::prelude::*;
use lifelapse_core::{Deadline, workbench::Snap};

use super::{
    Foresight,
    foresight::{Bench, Question},
};
use crate::{
    command::{AddBindings, Group, Perform, Shortcut, bind, handled_by},
    editing::EditCommand,
    pace::{AddWork, SHORT_SLEEP},
    platform::Background,
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Snapping>().add_systems(Update, finish);
    app.add_work(|it: &Snapping| it.job.as_ref().map(|_| SHORT_SLEEP));
    let key = bind(SnapPart, &[Shortcut::Letter('j')], "Snap the part in hand to where it works");
    app.add_bindings(Group::Selection, [key]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SnapPart;

handled_by!(SnapPart, start);

#[derive(Resource, Default)]
struct Snapping {
    job: Option<Background<Snap>>,
    /// Where the part was when the job began, or where the last one put it.
    question: Option<Question>,
    /// The rest of the search that put it there.
    rest: Option<Snap>,
}

fn start(
    _: In<SnapPart>,
    mut snapping: ResMut<Snapping>,
    mut bench: Bench,
    mut toasts: ResMut<Toasts>,
) {
    let Some(question) = bench.question() else {
        return toasts
            .inform("To snap a part, pause the board and take one in hand from the library.");
    };
    let is_same = snapping.question.as_ref() == Some(&question);
    if is_same && snapping.job.is_some() {
        return;
    }
    let fresh =
        || Some(Snap::new(bench.prospect(question.frame, Deadline::NEVER)?, question.clip()?));
    let Some(snap) = snapping.rest.take().filter(|_| is_same).or_else(fresh) else { return };
    Background::restart(&mut snapping.job, snap).unwrap_or_else(|error| toasts.report(&error));
    snapping.question = Some(question);
}

fn finish(
    (mut snapping, mut foresight): (ResMut<Snapping>, ResMut<Foresight>),
    bench: Bench,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    // The pointer may drift while the search goes on, but the part and the board must stay the same.
    let now = bench.question().map(|it| (it.moment, it.part));
    if snapping
        .question
        .take_if(|it| now.as_ref().is_none_or(|now| now.0 != it.moment || now.1 != it.part))
        .is_some()
    {
        snapping.job.take().inspect(Background::cancel);
        snapping.rest = None;
    }
    match Background::collect(&mut snapping.job) {
        Some(Ok(Some((snapped, rest)))) => {
            snapping.rest = Some(rest);
            commands.perform(EditCommand::Pin(snapped));
            commands.run_system_cached(|mut it: ResMut<Snapping>, bench: Bench| {
                it.question = bench.question()
            });
        }
        Some(Ok(None)) => toasts
            .inform("There is no other place near here where it survives and changes something."),
        Some(Err(_)) => toasts.inform("There is too much going on here to try every place."),
        None => {}
    }
    foresight.is_snapping = snapping.job.is_some();
}
