//! A tour's stops, and what it shows at each time.

use super::{Commentary, Sight};

/// A recorded stop is reached in no less and no more than so many seconds.
const TRAVEL_SECONDS: [f64; 2] = [2.0, 8.0];

/// A recorded stop is held for this many seconds, and longer for each character of its caption.
const HOLD_SECONDS: (f64, f64) = (1.5, 0.04);

/// One stop of a tour.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    /// The generation that the board has reached at this stop.
    pub generation: u64,
    /// The view at this stop.
    pub sight: Sight,
    /// The words that are shown on the way to this stop, and at it.
    pub caption: String,
    /// The seconds that it takes to get here from the stop before.
    pub travel: f64,
    /// The seconds for which the tour stays here.
    pub hold: f64,
    /// Whether the camera moves here at a steady pace, as it must to keep up with a spaceship.
    pub is_linear: bool,
    /// The words of this waypoint's commands that are passed over.
    pub(super) others: Vec<String>,
}

/// What a tour shows at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Showing {
    /// The generation of the board.
    pub generation: u64,
    /// The view, for a picture of the commentary's stage.
    pub sight: Sight,
    /// The index of the stop that the tour is at, or is on its way to.
    pub stop: usize,
}

impl Stop {
    /// Makes a stop that is reached at once, and not held.
    pub fn new(generation: u64, sight: Sight) -> Self {
        let (caption, others) = Default::default();
        Self { generation, sight, caption, travel: 0.0, hold: 0.0, is_linear: false, others }
    }

    /// Changes the caption, and holds the stop for long enough to read it.
    pub fn set_caption(&mut self, caption: &str) {
        self.caption = caption.chars().take(Commentary::MAX_TEXT).collect();
        let seconds = HOLD_SECONDS.0 + HOLD_SECONDS.1 * self.caption.chars().count() as f64;
        self.hold = (10.0 * seconds).round() / 10.0;
    }
}

impl Commentary {
    /// Adds a stop after all those of the same or an earlier generation, and returns its index. The
    /// tour runs to it at about `speed` generations a second, unless that would take too long.
    pub fn add_stop(&mut self, generation: u64, sight: Sight, speed: f64) -> usize {
        let index = self.stops.partition_point(|stop| stop.generation <= generation);
        self.stops.insert(index, Stop::new(generation, sight));
        self.stops[index].set_caption("");
        for later in index.max(1)..self.stops.len().min(index + 2) {
            let generations = self.stops[later].generation - self.stops[later - 1].generation;
            let seconds = (generations as f64 / speed).clamp(TRAVEL_SECONDS[0], TRAVEL_SECONDS[1]);
            self.stops[later].travel = (10.0 * seconds).round() / 10.0;
        }
        index
    }

    /// The time at which the tour reaches the stop at `index`, in seconds from its start.
    pub fn arrival(&self, index: usize) -> f64 {
        let legs = self.stops.windows(2).take(index);
        legs.map(|leg| leg[0].hold + leg[1].travel).sum()
    }

    /// The length of the tour, in seconds.
    pub fn duration(&self) -> f64 {
        self.stops.last().map_or(0.0, |last| self.arrival(self.stops.len()) + last.hold)
    }

    /// What the tour shows so many `seconds` from its start, if there is a tour.
    pub fn showing(&self, seconds: f64) -> Option<Showing> {
        let at = |stop: usize| {
            let Stop { generation, sight, .. } = self.stops[stop];
            Showing { generation, sight, stop }
        };
        let mut arrival = 0.0;
        for (index, leg) in self.stops.windows(2).enumerate() {
            let ([from, to], leaving) = ([&leg[0], &leg[1]], arrival + leg[0].hold);
            arrival += from.hold + to.travel;
            if seconds <= leaving {
                return Some(at(index));
            } else if seconds < arrival {
                let share = (seconds - leaving) / to.travel;
                let sight = match to.is_linear {
                    true => from.sight.sliding_to(to.sight, share),
                    false => from.sight.gliding_to(to.sight, share),
                };
                let span = to.generation - from.generation;
                // HashLife makes one jump for each set bit of a step, so a long leg is cut into
                // round pieces.
                let grain = (span >> 12).max(1).ilog2();
                let done = ((span as f64 * share + 1e-6) as u64).min(span) >> grain << grain;
                return Some(Showing {
                    generation: from.generation + done,
                    sight,
                    stop: index + 1,
                });
            }
        }
        self.stops.len().checked_sub(1).map(at)
    }

    /// How much to magnify the commentary's views in a picture of this `size`.
    pub fn magnification(&self, size: [f64; 2]) -> f64 {
        let fitting = |[width, height]: [u32; 2]| {
            (size[0] / f64::from(width)).min(size[1] / f64::from(height))
        };
        self.stage.map_or(1.0, fitting)
    }
}
