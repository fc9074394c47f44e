//! The time that the game's own work takes in a frame, and how much of it stepping may have.
//!
//! `RUST_LOG=lifelapse::frame_cost=debug` logs each frame's parts in microseconds.

use std::time::Duration;

use bevy::prelude::*;

use crate::{platform::Instant, schedule::Stage};

/// The time in a frame that stepping, painting and the interface aim for together. Bevy and the
/// driver need the rest of a sixtieth of a second.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

/// Stepping gets at least this much of a frame, however slow painting and the interface are.
const MIN_STEP_BUDGET: Duration = Duration::from_millis(2);

pub fn plugin(app: &mut App) {
    app.init_resource::<FrameCost>().add_systems(PreUpdate, begin_frame.in_set(Stage::Begin));
}

/// The work whose cost follows the board or the window. The other systems take microseconds.
#[derive(Clone, Copy)]
pub enum Part {
    Step,
    Paint,
    Interface,
}

#[derive(Resource, Default)]
pub struct FrameCost {
    /// The time that each [`Part`] has taken so far in this frame.
    spent: [Duration; 3],
    /// The most that painting and the interface have lately taken in a frame.
    reserved: Duration,
}

impl FrameCost {
    pub fn measure<T>(&mut self, part: Part, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.add(part, started.elapsed());
        result
    }

    pub fn add(&mut self, part: Part, time: Duration) {
        self.spent[part as usize] += time;
    }

    /// What is left for stepping in this frame.
    pub fn step_budget(&self) -> Duration {
        let share = FRAME_BUDGET.saturating_sub(self.reserved).max(MIN_STEP_BUDGET);
        share.saturating_sub(self.spent[Part::Step as usize])
    }
}

fn begin_frame(mut cost: ResMut<FrameCost>) {
    let [step, paint, interface] = std::mem::take(&mut cost.spent);
    cost.reserved = (paint + interface).min(FRAME_BUDGET).max(cost.reserved.mul_f32(0.9));
    debug!(target: "lifelapse::frame_cost", step = step.as_micros(), paint = paint.as_micros(), interface = interface.as_micros());
}
