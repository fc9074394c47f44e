//! Chooses the engine, by the progress that each is measured to make.
//!
//! Tiles have a steady speed that shows at once. HashLife starts slowly and may become millions of
//! times faster, so it gets trials of doubling length, paid for by a share of what tiles would take.
//! Time counts only while the engine is behind: one that keeps up is never replaced.

use std::time::Duration;

/// Trials of HashLife that it loses may take this share of the time that tiles are expected to
/// need.
const TRIAL_SHARE: f64 = 0.06;

/// Tiles may be expected to need years, so the trials' share of the time to come is capped. The cap
/// starts at this many times the time spent on tiles so far. It equals that time once
/// [`FUTURE_SECONDS`] have been spent, and is a shrinking part of it afterward.
const FUTURE_FACTOR: f64 = 4.0;
const FUTURE_SECONDS: f64 = 0.5;

const FIRST_TRIAL_SECONDS: f64 = 0.002;

/// HashLife soon wins on most engineered patterns, and late if at all on a soup. So trials on an
/// engineered pattern may lose this much more time, up to [`HEAD_START_SHARE`] of the time still to
/// come, and trials on a soup may lose this much less.
const HEAD_START_SECONDS: f64 = 0.02;
const HEAD_START_SHARE: f64 = 0.35;

/// The tile engine starts with every tile awake and no threads, so it shows its true speed only
/// after this long.
const WARM_UP_SECONDS: f64 = 0.0015;

/// Rough costs for one tile of Life: moving it to the other engine, and stepping it. The second is
/// used until tiles have been timed.
const MOVE_SECONDS: f64 = 1e-6;
const STEP_SECONDS: f64 = 5e-8;

/// An engine must be this many times faster to take over. At [`DECISIVE_MARGIN`] times, HashLife is
/// trusted with long jumps.
const MARGIN: f64 = 1.3;
const DECISIVE_MARGIN: f64 = 16.0;

#[derive(PartialEq)]
pub(crate) enum Decision {
    Stay,
    /// HashLife has clearly won, so it no longer needs short jumps to show its progress.
    AllowLongJumps,
    Switch,
}

/// The measurements from which the engine is chosen. Times are in seconds, and rates in generations
/// per second.
#[derive(Default)]
pub(crate) struct EngineChooser {
    /// The time to move one tile to the other engine under this rule, and the time to step one.
    move_seconds: f64,
    step_seconds: f64,
    /// The time since the engine was last changed.
    since_switch: f64,
    on_tiles: f64,
    generations_on_tiles: f64,
    in_lost_trials: f64,
    /// Whether the board looked like a random soup when the chooser first checked.
    began_random: Option<bool>,
    /// The length of HashLife's latest trial.
    trial: f64,
    is_on_trial: bool,
    /// The total time that lost trials may have cost by the end of the current one.
    allowance: f64,
    /// The generations made on tiles and the time taken, as decaying sums that cover the last part
    /// of the time since the switch.
    recent_generations: f64,
    recent_seconds: f64,
    /// The number of tiles when the tile engine was last timed.
    measured_tiles: f64,
    /// HashLife's rate when the board last left it.
    hashlife_rate: f64,
    /// The time after the switch at which HashLife is next compared with an estimate for tiles.
    next_review: f64,
}

impl EngineChooser {
    /// Creates a chooser for a rule under which a tile takes `cost` times as long to step as under
    /// Life.
    pub fn new(cost: usize) -> Self {
        let move_seconds = MOVE_SECONDS * cost.min(4) as f64;
        let step_seconds = STEP_SECONDS * cost as f64;
        Self { move_seconds, step_seconds, ..Self::default() }
    }

    /// How long an engine may run before its speed is next reviewed. The time grows, because
    /// stopping HashLife's threads has a cost.
    pub fn patience(&self) -> Duration {
        Duration::from_secs_f64((self.since_switch / 8.0).clamp(0.0005, 0.05))
    }

    fn tile_rate(&self) -> f64 {
        self.recent_generations / self.recent_seconds
    }

    /// Estimates the time that tiles would take for `remaining` more generations. It assumes that
    /// total time grows as a power of the generation: a high power for a breeder, and a low one for
    /// a soup that settles.
    fn still_needed(&self, remaining: u64) -> f64 {
        let done = self.generations_on_tiles.max(1.0);
        let power =
            (done / self.on_tiles / self.tile_rate().max(f64::MIN_POSITIVE)).clamp(0.5, 3.0);
        self.on_tiles * ((1.0 + remaining as f64 / done).powf(power) - 1.0)
    }

    /// During a trial, the length in generations of HashLife's first jump: about half of what tiles
    /// would make in the whole trial. Shorter jumps would cost nearly as much, and prove nothing.
    pub fn trial_jump(&self) -> Option<u64> {
        self.is_on_trial
            .then(|| 1 << ((self.tile_rate() * self.trial / 2.0) as u64).max(16).ilog2())
    }

    /// Records a slice of time in which the tile engine made `generations`, with `remaining` still
    /// to make, and decides whether to switch.
    pub fn after_tiles(
        &mut self,
        seconds: f64,
        generations: u64,
        remaining: u64,
        tiles: u64,
        looks_random: impl FnOnce() -> bool,
    ) -> Decision {
        self.since_switch += seconds;
        self.on_tiles += seconds;
        self.generations_on_tiles += generations as f64;
        let fade = if self.since_switch == seconds {
            0.0
        } else {
            (-4.0 * seconds / self.since_switch).exp()
        };
        self.recent_generations = self.recent_generations * fade + generations as f64;
        self.recent_seconds = self.recent_seconds * fade + seconds;
        self.measured_tiles = tiles as f64;
        let moving = tiles as f64 * self.move_seconds;
        if self.since_switch < moving.max(WARM_UP_SECONDS) {
            return Decision::Stay;
        }
        if self.hashlife_rate > self.tile_rate() * MARGIN && self.since_switch > 4.0 * moving {
            // The estimate that brought the board back to tiles was wrong.
            self.since_switch = 0.0;
            self.hashlife_rate = 0.0;
            self.is_on_trial = false;
            return Decision::Switch;
        }

        let future = (FUTURE_FACTOR * self.on_tiles).min((self.on_tiles * FUTURE_SECONDS).sqrt());
        let needed = self.still_needed(remaining);
        let head_start = match self.began_random.get_or_insert_with(looks_random) {
            true => -HEAD_START_SECONDS,
            false => HEAD_START_SECONDS.min(HEAD_START_SHARE * needed),
        };
        let allowance = TRIAL_SHARE * self.on_tiles + future.min(TRIAL_SHARE * needed) + head_start;
        let trial = (2.0 * self.trial).max(FIRST_TRIAL_SECONDS).max(4.0 * moving);
        if self.in_lost_trials + trial + 2.0 * moving > allowance {
            return Decision::Stay;
        }
        self.since_switch = 0.0;
        self.trial = trial;
        self.is_on_trial = true;
        self.next_review = 2.0 * trial;
        self.allowance = allowance;
        self.in_lost_trials += 2.0 * moving;
        Decision::Switch
    }

    /// Records a slice of time after which HashLife is still behind and running at `rate`, and
    /// decides whether to switch.
    pub fn after_hashlife(
        &mut self,
        seconds: f64,
        rate: f64,
        count_tiles: impl FnOnce() -> u64,
    ) -> Decision {
        self.since_switch += seconds;
        let is_measured = self.recent_seconds > 0.0;
        if self.is_on_trial {
            // HashLife wins a trial with no margin, since it started with an empty memo.
            self.is_on_trial = rate <= self.tile_rate();
            // The generations that HashLife makes in a trial are kept, so only the time by which it
            // falls behind the tile engine counts as lost.
            self.in_lost_trials += seconds * (1.0 - rate / self.tile_rate()).clamp(0.0, 1.0);
            if self.is_on_trial
                && self.since_switch >= self.trial
                && self.in_lost_trials > self.allowance
            {
                return self.return_to_tiles(0.0);
            }
        } else if self.since_switch >= self.next_review && (!is_measured || rate < self.tile_rate())
        {
            self.next_review = 2.0 * self.since_switch;
            let tiles = count_tiles().max(1) as f64;
            let estimate = if is_measured {
                self.tile_rate() * self.measured_tiles / tiles
            } else {
                1.0 / (tiles * self.step_seconds)
            };
            if rate > estimate * DECISIVE_MARGIN {
                return Decision::AllowLongJumps;
            } else if estimate > rate * MARGIN
                && self.since_switch > 8.0 * tiles * self.move_seconds
            {
                return self.return_to_tiles(rate);
            }
        }
        if is_measured && rate > self.tile_rate() * DECISIVE_MARGIN {
            Decision::AllowLongJumps
        } else {
            Decision::Stay
        }
    }

    fn return_to_tiles(&mut self, hashlife_rate: f64) -> Decision {
        self.since_switch = 0.0;
        self.is_on_trial = false;
        self.hashlife_rate = hashlife_rate;
        Decision::Switch
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that `generations` take under the chooser, on a pretend board of 500 tiles.
    /// Each engine's rate is a function of the time that it has had.
    fn race(generations: f64, tiles: impl Fn(f64) -> f64, hashlife: impl Fn(f64) -> f64) -> f64 {
        const SLICE: f64 = 0.001;
        let (mut chooser, mut done, mut times, mut active) =
            (EngineChooser::new(1), 0.0, [0.0; 2], 0);
        while done < generations {
            let rate = if active == 0 { tiles(times[0]) } else { hashlife(times[1]) };
            done += rate * SLICE;
            times[active] += SLICE;
            let decision = match active {
                0 => chooser.after_tiles(
                    SLICE,
                    (rate * SLICE) as u64,
                    (generations - done) as u64,
                    500,
                    || false,
                ),
                _ => chooser.after_hashlife(SLICE, rate, || 500),
            };
            active ^= usize::from(decision == Decision::Switch);
        }
        times[0] + times[1]
    }

    #[test]
    fn a_useless_hashlife_costs_little() {
        for seconds in [0.1, 1.0, 100.0] {
            let taken = race(1e4 * seconds, |_| 1e4, |_| 10.0);
            assert!(taken < 1.3 * seconds, "{taken} for {seconds}");
        }
    }

    #[test]
    fn a_hashlife_that_starts_slowly_is_found() {
        for warm_up in [0.01, 0.1, 1.0] {
            let taken = race(1e12, |_| 1e4, |time| if time < warm_up { 100.0 } else { 1e12 });
            assert!(taken < 1.0 + 5.0 * warm_up, "{taken} for {warm_up}");
        }
    }

    #[test]
    fn a_hashlife_that_slows_down_is_left() {
        let taken = race(2e5, |_| 1e4, |time| if time < 1.0 { 1e5 } else { 100.0 });
        assert!(taken < 1.3 * 11.0, "{taken}");
    }
}
