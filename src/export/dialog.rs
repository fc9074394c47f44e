//! What is behind the export dialog: its order, and a preview that keeps up with that.

use std::sync::Arc;

use bevy::prelude::*;
use lifelapse_core::{Analysis, Kind, Moment};
use lifelapse_film::{Frame, Look, Preview, View};

use super::{Framing, Order, Set, Source};
use crate::{
    board::{RunStarted, timer::SimulationTimer},
    command::Command,
    platform::{Background, QUICK_FILM},
    schedule::Stage,
};

/// In logical pixels. It is drawn at twice that.
pub const PREVIEW_SIZE: [u32; 2] = [400, 260];
const PREVIEW_FRAMES: u32 = 24;

/// How long a range lasts when the dialog opens, at most.
const FIRST_SECONDS: f64 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<RunStarted>, mut studio: ResMut<Studio>| studio.close());
    app.init_resource::<Studio>()
        .add_observer(obey)
        .add_systems(Update, keep_up.in_set(Stage::Show));
}

#[derive(Resource, Default)]
pub struct Studio {
    is_open: bool,
    /// Kept while the dialog is closed, for next time.
    order: Option<Order>,
    /// What the preview is of.
    subject: Option<(Order, Moment, View, Look)>,
    previewing: Option<Background<Preview>>,
    analysing: Option<Background<Analysis>>,
    pub frames: Arc<Vec<Frame>>,
    /// The film's frames and its first and last generation, or why it cannot be made.
    pub summary: Option<Result<(u32, [u64; 2]), String>>,
    /// What the board is, if that is an oscillator or a spaceship.
    pub periodic: Option<Kind>,
}

impl Studio {
    /// The order, while the dialog is open.
    pub fn order(&self) -> Option<Order> {
        self.order.filter(|_| self.is_open)
    }

    /// How far a new preview is, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.previewing.as_ref().map(Background::progress)
    }

    pub(super) fn close(&mut self) {
        self.previewing.iter().for_each(Background::cancel);
        self.analysing.iter().for_each(Background::cancel);
        *self = Self { order: self.order, ..default() };
    }
}

fn obey(
    command: On<Command>,
    mut studio: ResMut<Studio>,
    set: Set,
    mut timer: ResMut<SimulationTimer>,
) {
    match *command {
        Command::ToggleExportDialog if studio.is_open => studio.close(),
        Command::ToggleExportDialog => {
            timer.pause();
            let quick = Order::quick(&set);
            let mut order = Order {
                range: quick.range,
                ..studio.order.unwrap_or(Order { size: QUICK_FILM, ..quick })
            };
            let [first, last] = order.range;
            order.speed = ((last - first) as f64 / FIRST_SECONDS).round().max(quick.speed);
            if first == last {
                order.range[1] = first.saturating_add((quick.speed * FIRST_SECONDS) as u64);
            }
            if quick.script(&set).is_err() {
                (order.source, order.framing) = (Source::Range, Framing::Fit);
            }
            (studio.order, studio.is_open) = (Some(order), true);
        }
        Command::Revise(order) => studio.order = Some(order),
        _ => {}
    }
}

fn keep_up(mut studio: ResMut<Studio>, set: Set, timer: Res<SimulationTimer>) {
    let Some(order) = studio.order() else { return };
    let studio = &mut *studio;
    match Background::collect(&mut studio.previewing) {
        Some(Ok(frames)) => studio.frames = Arc::new(frames),
        Some(Err(error)) => studio.summary = Some(Err(format!("{error:#}"))),
        None => {}
    }
    if let Some(Ok(identity)) = Background::collect(&mut studio.analysing) {
        studio.periodic = Some(identity.kind)
            .filter(|kind| matches!(kind, Kind::Oscillator { .. } | Kind::Spaceship { .. }));
    }

    let (moment, options) = (set.board.moment(), set.settings.options());
    let subject = Some((order, moment, set.view.view, set.settings.look()));
    let has_moved = studio.subject.is_none_or(|subject| subject.1 != moment);
    studio.periodic = studio.periodic.filter(|_| !has_moved);
    if studio.subject == subject || !timer.paused || set.board.is_seeking() {
        return;
    }
    // One at a time, so that dragging a number does not start a thread in every frame.
    if let Some(outdated) = &studio.previewing {
        return outdated.cancel();
    }
    studio.subject = subject;
    let mut start = || -> anyhow::Result<_> {
        if has_moved {
            Background::restart(
                &mut studio.analysing,
                Analysis::new(set.board.universe().snapshot(), options),
            )?;
        }
        let (script, size) = (order.script(&set)?, PREVIEW_SIZE.map(|side| 2 * side));
        Background::restart(
            &mut studio.previewing,
            Preview::new(order.reel(&set)?, size, PREVIEW_FRAMES),
        )?;
        Ok((script.frame_count(), script.generations()))
    };
    studio.summary = Some(start().map_err(|error| format!("{error:#}")));
}
