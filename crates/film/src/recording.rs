//! What was on screen while the board ran. No pictures are kept: a film is replayed from the run.

use std::{collections::VecDeque, num::NonZeroU32, time::Duration};

use lifelapse_core::{History, Moment, Options};

use crate::{Look, Reel, View};

/// The largest film. A larger window is scaled down to fit.
const MAX_SIZE: [u32; 2] = [1920, 1080];

/// One macroblock.
const MIN_SIDE: u32 = 16;

/// What was on screen from some point in running time.
#[derive(Clone, Copy, PartialEq)]
struct Shot {
    moment: Moment,
    view: View,
    start: Duration,
}

/// The shots of one run.
#[derive(Default)]
struct Footage {
    shots: VecDeque<Shot>,
    /// Time spent running.
    clock: Duration,
    has_stepped: bool,
}

impl Footage {
    fn is_of(&self, moment: Moment) -> bool {
        self.shots.back().is_some_and(|shot| shot.moment.run() == moment.run())
    }

    fn record(&mut self, elapsed: Duration, moment: Moment, age: Duration, view: View) {
        let Self { shots, clock, has_stepped } = self;
        *clock += elapsed;
        let start = match shots.back() {
            Some(last) if (last.moment, last.view) == (moment, view) => None,
            Some(last) if last.moment.generation() != moment.generation() => {
                *has_stepped = true;
                Some(clock.saturating_sub(age.min(elapsed)))
            }
            _ => Some(*clock),
        };
        shots.extend(start.map(|start| Shot { moment, view, start }));
        while shots.get(1).is_some_and(|second| second.start + Recording::MAX_LENGTH < *clock) {
            shots.pop_front();
        }
    }
}

/// The last [`Recording::MAX_LENGTH`] of running.
#[derive(Default)]
pub struct Recording {
    current: Footage,
    /// Another run, which takes over once it has stepped, so that a slip of C loses no film.
    next: Footage,
}

impl Recording {
    /// The most that is remembered.
    pub const MAX_LENGTH: Duration = Duration::from_secs(60);

    /// Notes that the board has run for a further `elapsed`, and that the screen now shows `moment`
    /// through `view`. Call it only while the board runs.
    ///
    /// `age` is how long ago that generation was due. Films are timed by it, which keeps their pace
    /// even, whatever the screen's refresh rate.
    pub fn record(&mut self, elapsed: Duration, moment: Moment, age: Duration, view: View) {
        if self.current.is_of(moment) {
            self.next = Footage::default();
            return self.current.record(elapsed, moment, age, view);
        }
        if !self.next.is_of(moment) {
            self.next = Footage::default();
        }
        self.next.record(elapsed, moment, age, view);
        if self.next.has_stepped {
            self.current = std::mem::take(&mut self.next);
        }
    }

    /// The last `length` of running as a film, or `None` if nothing has run.
    /// `history` is the board's, and `options` are for replaying it.
    ///
    /// The film has the size of the latest view, scaled down to fit 1920 × 1080 and rounded up to
    /// even. Its last frame is the latest shot.
    pub fn reel(
        &self,
        history: &History,
        length: Duration,
        frames_per_second: NonZeroU32,
        look: Look,
        options: Options,
    ) -> Option<Reel> {
        let Footage { shots, clock, .. } = &self.current;
        let window = shots.back()?.view.size().map(f64::from);
        let zoom =
            (f64::from(MAX_SIZE[0]) / window[0]).min(f64::from(MAX_SIZE[1]) / window[1]).min(1.0);
        let size =
            window.map(|side| ((side * zoom).round() as u32).next_multiple_of(2).max(MIN_SIDE));

        let rate = frames_per_second.get();
        let wanted = (length.min(Self::MAX_LENGTH).as_secs_f64() * f64::from(rate)).round() as u32;
        let latest_first = (0..wanted.max(1)).map_while(|frames_before_end| {
            let time = clock.checked_sub(Duration::from_secs(frames_before_end.into()) / rate)?;
            let shot = shots[shots.partition_point(|shot| shot.start <= time).checked_sub(1)?];
            history.holds(shot.moment).then(|| (shot.moment, shot.view.reframed(size, zoom)))
        });
        let mut frames: Vec<_> = latest_first.collect();
        frames.reverse();
        (!frames.is_empty()).then(|| Reel::new(history.clone(), frames, size, look, options))
    }
}
