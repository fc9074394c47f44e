//! Recording which moments and views were on screen while the board ran. No pictures are kept,
//! because a film is made by replaying the run.

use std::{collections::VecDeque, num::NonZeroU32, time::Duration};

use lifelapse_core::{History, Moment};

use crate::{Script, View, script::Entry};

/// Only this many of the pictures that were shown while paused are kept, since older ones no longer
/// affect the trails.
const MAX_STILLS: usize = 256;

/// The fraction of a frame by which the times of shots may be wrong through rounding.
const SLACK: f64 = 0.05;

/// A moment and a view that were on screen, starting at some point in running time.
#[derive(Clone, Copy, PartialEq)]
struct Shot {
    moment: Moment,
    view: View,
    start: Duration,
    /// Whether the age and trails effects were reset at this shot.
    is_cut: bool,
}

impl Shot {
    /// Returns this shot, followed by one for each generation before `next` that a slow window
    /// skipped. Those are added only if a film at this frame rate has a frame for each of them.
    fn until(self, next: Option<&Self>, rate: NonZeroU32) -> impl Iterator<Item = Self> + use<> {
        let steps = next.and_then(|next| {
            let count = next.moment.generation().checked_sub(self.moment.generation())?;
            let time = next.start.saturating_sub(self.start);
            let fits = count > 1 && count as f64 <= frames_in(time, rate) + SLACK;
            (fits && self.moment.later(count) == Some(next.moment)).then_some((count as u32, time))
        });
        let (count, time) = steps.unwrap_or((1, Duration::ZERO));
        (0..count).filter_map(move |step| {
            let (moment, start) =
                (self.moment.later(step.into())?, self.start + time * step / count);
            Some(Self { moment, start, is_cut: self.is_cut && step == 0, ..self })
        })
    }
}

fn frames_in(time: Duration, frames_per_second: NonZeroU32) -> f64 {
    time.as_secs_f64() * f64::from(frames_per_second.get())
}

/// The shots of one run.
#[derive(Default)]
struct Footage {
    shots: VecDeque<Shot>,
    /// The total time for which the board has run.
    clock: Duration,
    has_stepped: bool,
}

impl Footage {
    fn is_of(&self, moment: Moment) -> bool {
        self.shots.back().is_some_and(|shot| shot.moment.run() == moment.run())
    }

    fn record(
        &mut self,
        elapsed: Duration,
        moment: Moment,
        age: Duration,
        view: View,
        stills: VecDeque<Shot>,
    ) {
        let Self { shots, clock, has_stepped } = self;
        let stills = stills.into_iter().filter(|still| still.moment.run() == moment.run());
        shots.extend(stills.map(|still| Shot { start: *clock, ..still }));
        *clock += elapsed;
        let start = match shots.back() {
            Some(last) if (last.moment, last.view) == (moment, view) => None,
            Some(last) if last.moment.generation() != moment.generation() => {
                *has_stepped = true;
                Some(clock.saturating_sub(age.min(elapsed)))
            }
            _ => Some(*clock),
        };
        shots.extend(start.map(|start| Shot { moment, view, start, is_cut: false }));
        while shots.get(1).is_some_and(|second| second.start + Recording::MAX_LENGTH < *clock) {
            shots.pop_front();
        }
    }
}

/// The shots of the last [`Recording::MAX_LENGTH`] for which the board ran.
#[derive(Default)]
pub struct Recording {
    current: Footage,
    /// The shots of a newer run. They replace `current` only once that run has stepped, so that
    /// clearing the board by accident does not lose the film.
    next: Footage,
    /// The pictures that have been shown since the board last ran. They get no frames, but they may
    /// leave trails.
    stills: VecDeque<Shot>,
}

impl Recording {
    /// The longest running time that is remembered.
    pub const MAX_LENGTH: Duration = Duration::from_secs(60);

    /// Notes that the board has run for a further `elapsed`, and that the screen now shows `moment`
    /// through `view`. Call it only while the board runs.
    ///
    /// `age` is how long ago that generation was due. Films are timed by it, which keeps their pace
    /// even, whatever the screen's refresh rate.
    pub fn record(&mut self, elapsed: Duration, moment: Moment, age: Duration, view: View) {
        let stills = std::mem::take(&mut self.stills);
        if self.current.is_of(moment) {
            self.next = Footage::default();
            return self.current.record(elapsed, moment, age, view, stills);
        }
        if !self.next.is_of(moment) {
            self.next = Footage::default();
        }
        self.next.record(elapsed, moment, age, view, stills);
        if self.next.has_stepped {
            self.current = std::mem::take(&mut self.next);
        }
    }

    /// Notes a picture that was shown while the board was not running. `is_cut` says that the age
    /// and trails effects were reset for it.
    pub fn record_still(&mut self, moment: Moment, view: View, is_cut: bool) {
        // Drawing or panning shows many pictures of one generation, and only the last affects the
        // film.
        let is_like =
            |still: &mut Shot| still.moment.generation() == moment.generation() && !still.is_cut;
        if self.stills.len() > 1 {
            self.stills.pop_back_if(is_like);
        }
        self.stills.push_back(Shot { moment, view, start: Duration::ZERO, is_cut });
        self.stills.drain(..self.stills.len().saturating_sub(MAX_STILLS));
    }

    /// Returns the view of the latest shot, or `None` if nothing has run.
    pub fn latest_view(&self) -> Option<View> {
        Some(self.current.shots.back()?.view)
    }

    /// Returns the shots that were on screen in the last `length` of running time.
    fn latest(&self, length: Duration) -> impl Iterator<Item = &Shot> + Clone {
        let Footage { shots, clock, .. } = &self.current;
        let first = shots.partition_point(|shot| shot.start + length <= *clock);
        shots.range(first.saturating_sub(1)..)
    }

    /// Returns the smallest width in pixels that a cell had in the last `length` of running time,
    /// or `None` if nothing has run.
    pub fn narrowest_cell(&self, length: Duration) -> Option<f64> {
        self.latest(length).map(|shot| shot.view.pixels_per_cell()).reduce(f64::min)
    }

    /// Returns whether, at any point in the last `length` of running time, the board ran more
    /// generations per second than `frames_per_second`.
    pub fn outpaces(&self, length: Duration, frames_per_second: NonZeroU32) -> bool {
        let mut changes = Vec::from_iter(self.latest(length));
        changes.dedup_by_key(|shot| shot.moment.generation());
        // The first interval is skipped because its generation may have been on screen already, and
        // stills are skipped because they take no time.
        changes.array_windows().skip(1).any(|[earlier, later]| {
            let time = later.start.saturating_sub(earlier.start);
            let generations = later.moment.generation().saturating_sub(earlier.moment.generation());
            !time.is_zero() && generations as f64 > frames_in(time, frames_per_second) + SLACK
        })
    }

    /// Returns a script of the last `length` of running time, which ends on the latest shot. It is
    /// `None` if the board's `history` holds none of the recorded moments.
    pub fn script(
        &self,
        history: &History,
        length: Duration,
        frames_per_second: NonZeroU32,
    ) -> Option<Script> {
        let Footage { shots, clock, .. } = &self.current;
        let forgotten = shots.iter().rposition(|shot| !history.holds(shot.moment));
        let seen = shots.range(forgotten.map_or(0, |last| last + 1)..);
        let nexts = seen.clone().skip(1).map(Some).chain([None]);
        let filled = seen.zip(nexts).flat_map(|(shot, next)| shot.until(next, frames_per_second));
        let shots = Vec::from_iter(filled);
        let entry = |shot: &Shot| Entry {
            moment: shot.moment,
            view: Some(shot.view),
            frames: 0,
            is_cut: shot.is_cut,
            stop: None,
        };
        let mut entries: Vec<_> = shots.iter().map(entry).collect();

        let rate = frames_per_second.get();
        let wanted = (length.min(Self::MAX_LENGTH).as_secs_f64() * f64::from(rate)).round() as u32;
        let shown = (0..wanted.max(1)).map_while(|frames_before_end| {
            let time = clock.checked_sub(Duration::from_secs(frames_before_end.into()) / rate)?;
            // The extra time keeps a generation that is due exactly at a frame's time in that
            // frame, despite rounding.
            let time = time + Duration::from_micros(10);
            shots.partition_point(|shot| shot.start <= time).checked_sub(1)
        });
        shown.for_each(|index| entries[index].frames += 1);
        let has_frames = entries.iter().any(|entry| entry.frames > 0);
        has_frames.then(|| Script::new(history.clone(), entries, frames_per_second))
    }
}
