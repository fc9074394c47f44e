//! Which moments a film shows, and for how long.

use std::num::NonZeroU32;

use lifelapse_core::{Board, Commentary, History, LimitError, Moment};

use crate::{FilmError, Look, View, effects::MEMORY};

/// This many frames are an hour at 60 frames a second.
const MAX_FRAMES: u32 = 216_000;
const MAX_SECONDS: u32 = 3 * 3600;

/// One picture of a film.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub moment: Moment,
    /// The view through which the moment was seen, if it was recorded from the screen.
    pub view: Option<View>,
    /// The number of frames that the picture lasts. A picture with no frames is painted only for
    /// the trails that it leaves.
    pub frames: u32,
    /// Whether the age and trails effects are reset at this picture.
    pub is_cut: bool,
    /// The stop of a tour whose caption the picture has.
    pub stop: Option<usize>,
}

/// How a film moves through the generations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    step: Step,
    acceleration: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    PerFrame(u64),
    PerSecond(f64),
}

impl Pace {
    /// Advances by a fixed number of `generations` from each frame to the next.
    pub fn every(generations: u64) -> Self {
        Self { step: Step::PerFrame(generations), acceleration: 1.0 }
    }

    /// Advances by a number of `generations` in each second of film, whatever the frame rate.
    pub fn per_second(generations: f64) -> Self {
        Self { step: Step::PerSecond(generations), acceleration: 1.0 }
    }

    /// Makes the step grow by `factor` after each frame.
    #[must_use]
    pub fn accelerating(self, factor: f64) -> Self {
        Self { acceleration: factor, ..self }
    }

    /// Returns the number of generations from the first frame to `frame`, or `None` if that
    /// overflows.
    fn offset(self, frame: u32, frames_per_second: NonZeroU32) -> Option<u64> {
        let factor = self.acceleration;
        let step = match self.step {
            Step::PerFrame(step) if factor == 1.0 => return step.checked_mul(frame.into()),
            Step::PerFrame(step) if factor.fract() == 0.0 && factor > 1.0 && frame > 0 => {
                let sum = ((factor as u128).checked_pow(frame)? - 1) / (factor as u128 - 1);
                return u64::try_from(sum).ok()?.checked_mul(step);
            }
            Step::PerFrame(step) => step as f64,
            Step::PerSecond(speed) => speed / f64::from(frames_per_second.get()),
        };
        let growth = factor.powf(frame.into());
        let steps = if factor == 1.0 { frame.into() } else { (growth - 1.0) / (factor - 1.0) };
        let offset = Some(step * steps * (1.0 + 1e-13))
            .filter(|offset| (0.0..2f64.powi(64)).contains(offset))? as u64;
        // HashLife makes one jump for each set bit of a step, so large steps are rounded to clear
        // their low bits.
        let grain = if factor > 1.0 { ((step * growth / factor) as u64 / 16).max(1) } else { 1 };
        Some(if grain < 64 { offset } else { offset >> grain.ilog2() << grain.ilog2() })
    }
}

/// The moments that a film shows, with the history that is needed to replay them.
#[derive(Clone)]
pub struct Script {
    pub(crate) history: History,
    /// The pictures in order of time. At least one of them has frames.
    pub(crate) entries: Vec<Entry>,
    pub(crate) frames_per_second: NonZeroU32,
    /// For a loop, the period and how far the pattern moves in it, so that the camera can move with
    /// it.
    pub(crate) drift: Option<(u64, [i64; 2])>,
    /// Whether the film shows the entries from the last to the first.
    pub(crate) is_reversed: bool,
}

impl Script {
    /// Returns a script of `frames` frames of the board's timeline, starting at generation `start`.
    /// It may go on beyond the board's latest generation.
    pub fn of_timeline(
        board: &Board,
        start: u64,
        frames: u32,
        pace: Pace,
        frames_per_second: NonZeroU32,
    ) -> Result<Self, FilmError> {
        Self::check_length(frames.into(), frames_per_second)?;
        let generation = |frame| start.checked_add(pace.offset(frame, frames_per_second)?);
        let shown = (0..frames).map(|frame| Some((generation(frame)?, 1)));
        // Earlier pictures at the same pace give the first frame its trails.
        let least_step = u64::from(pace.step != Step::PerFrame(0));
        let step = pace.offset(1, frames_per_second).unwrap_or(0).max(least_step);
        let earlier = (1..=u64::from(MEMORY) + 1)
            .rev()
            .filter_map(|back| start.checked_sub(step.checked_mul(back)?));
        let all = earlier.map(|generation| Some((generation, 0))).chain(shown);
        let generations = all.map(|item| {
            item.map(|(generation, frames)| (board.timeline().moment_at(generation), frames))
        });
        Self::of_moments(board, generations, frames_per_second)
    }

    /// Returns a script that loops without a jump, of a board that repeats after `period`
    /// generations, moved `shift` cells to the right and down. The pace's acceleration is ignored.
    ///
    /// The script is one period long, unless the pace's step needs several periods to return to the
    /// first phase. On a torus it lasts until the pattern is back in its place. If `look` has
    /// effects, it starts some whole periods later, so that the first frame has trails.
    pub fn of_loop(
        board: &Board,
        period: u64,
        shift: [i64; 2],
        pace: Pace,
        look: Look,
        frames_per_second: NonZeroU32,
    ) -> Result<Self, FilmError> {
        let sides = board.universe().rule().grid().size().map(i64::from);
        let is_lap = |&count: &i64| {
            (0..2).all(|axis| {
                sides[axis] == 0 || (count * (shift[axis] % sides[axis])) % sides[axis] == 0
            })
        };
        let count = (1..=MAX_FRAMES.into()).find(is_lap).ok_or(FilmError::Length)?;
        let shift =
            [0, 1].map(|axis| if sides[axis] == 0 { shift[axis].saturating_mul(count) } else { 0 });
        let period = period.max(1).saturating_mul(count as u64);
        let (span, frames) = match pace.step {
            Step::PerFrame(step) => {
                let comes_round =
                    |&frames: &u64| u128::from(frames) * u128::from(step) % u128::from(period) == 0;
                let frames = (1..=MAX_FRAMES.into()).find(comes_round).ok_or(FilmError::Length)?;
                (u128::from(frames) * u128::from(step), frames)
            }
            Step::PerSecond(speed) => {
                let frames = (period as f64 / speed * f64::from(frames_per_second.get())).round();
                (period.into(), (frames as u64).max(1))
            }
        };
        Self::check_length(frames, frames_per_second)?;
        // Some whole loops are painted first without being shown, so that the first frame has the
        // trails of the last.
        let pictures = if look.has_effects() { u64::from(MEMORY) + 1 } else { 0 };
        let lead = pictures.div_ceil(frames.min(span as u64).max(1)) * frames;
        let moments = (0..lead + frames).map(|frame| {
            let offset = u64::try_from(span * u128::from(frame) / u128::from(frames)).ok()?;
            Some((board.moment().later(offset)?, u32::from(frame >= lead)))
        });
        let script = Self::of_moments(board, moments, frames_per_second)?;
        Ok(Self { drift: Some((period, shift)), ..script })
    }

    /// Returns a script that spreads the tour of `commentary` over so many `frames` of this `size`.
    pub(crate) fn of_tour(
        board: &Board,
        commentary: &Commentary,
        frames: u64,
        size: [u32; 2],
        frames_per_second: NonZeroU32,
    ) -> Result<Self, FilmError> {
        Self::check_length(frames, frames_per_second)?;
        let (duration, magnification) =
            (commentary.duration(), commentary.magnification(size.map(f64::from)));
        let at = |frame| commentary.showing(duration * frame as f64 / (frames - 1).max(1) as f64);
        let showings = Vec::from_iter((0..frames).filter_map(at));
        let entries = showings.chunk_by(PartialEq::eq).map(|same| Entry {
            moment: board.timeline().moment_at(same[0].generation),
            view: Some(View::of(same[0].sight, magnification, size)),
            frames: same.len() as u32,
            is_cut: false,
            stop: Some(same[0].stop),
        });
        Ok(Self::new(board.history().clone(), entries.collect(), frames_per_second))
    }

    /// Returns a script of exactly the same frames, from the last to the first.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self }
    }

    /// Makes the last picture that is shown last so many `frames` longer.
    pub fn held(mut self, frames: u32) -> Result<Self, FilmError> {
        let total = u64::from(self.frame_count()) + u64::from(frames);
        Self::check_length(total, self.frames_per_second)?;
        let mut shown = self.entries.iter_mut().filter(|entry| entry.frames > 0);
        let last = if self.is_reversed { shown.next() } else { shown.next_back() };
        last.into_iter().for_each(|last| last.frames += frames);
        Ok(self)
    }

    /// Moves every picture so many `generations` later.
    pub(crate) fn later(mut self, generations: u64) -> Result<Self, FilmError> {
        for entry in &mut self.entries {
            entry.moment = entry.moment.later(generations).ok_or(LimitError::Generations)?;
        }
        Ok(self)
    }

    /// Fails unless a film at this frame rate may have so many `frames`.
    pub(crate) fn check_length(
        frames: u64,
        frames_per_second: NonZeroU32,
    ) -> Result<(), FilmError> {
        let most = MAX_FRAMES.min(MAX_SECONDS.saturating_mul(frames_per_second.get()));
        (1..=most.into()).contains(&frames).then_some(()).ok_or(FilmError::Length)
    }

    fn of_moments(
        board: &Board,
        moments: impl Iterator<Item = Option<(Moment, u32)>>,
        frames_per_second: NonZeroU32,
    ) -> Result<Self, FilmError> {
        let mut entries: Vec<Entry> = Vec::new();
        for item in moments {
            let (moment, frames) = item.ok_or(LimitError::Generations)?;
            match entries.last_mut() {
                Some(last) if last.moment == moment => last.frames += frames,
                _ => entries.push(Entry { moment, view: None, frames, is_cut: false, stop: None }),
            }
        }
        Ok(Self::new(board.history().clone(), entries, frames_per_second))
    }

    pub(crate) fn new(history: History, entries: Vec<Entry>, frame_rate: NonZeroU32) -> Self {
        Self { history, entries, frames_per_second: frame_rate, drift: None, is_reversed: false }
    }

    /// Returns the number of frames, which is at least 1.
    pub fn frame_count(&self) -> u32 {
        self.entries.iter().map(|entry| entry.frames).sum()
    }

    /// Returns the generations of the first and the last frame.
    pub fn generations(&self) -> [u64; 2] {
        let shown = self.entries.iter().filter(|entry| entry.frames > 0);
        let mut shown = shown.map(|entry| entry.moment.generation());
        let first = shown.next().unwrap_or(0);
        let last = shown.next_back().unwrap_or(first);
        if self.is_reversed { [last, first] } else { [first, last] }
    }

    /// Drops the pictures that no frame depends on.
    pub(crate) fn trim(&mut self, has_effects: bool) {
        let (mut wanted, mut generation) = (0, None);
        let is_needed = |entry: &Entry| {
            let is_new =
                generation.replace(entry.moment.generation()) != Some(entry.moment.generation());
            wanted =
                if entry.frames > 0 { MEMORY + 2 } else { wanted.saturating_sub(is_new.into()) };
            entry.frames > 0 || (has_effects && wanted > 0)
        };
        self.entries = self.entries.iter().copied().rev().filter(is_needed).collect();
        self.entries.reverse();
    }
}
