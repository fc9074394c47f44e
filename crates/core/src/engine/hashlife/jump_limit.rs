//! Choosing the length of HashLife's jumps. Long jumps are quicker, and short ones show new
//! generations more often.

use std::time::Duration;

/// The first jump is of 2^4 generations, since the base case makes 16 at little more than the cost
/// of one.
const FIRST_JUMP_LOG2: u32 = 4;

/// The longest that one jump should take on a board that is being watched.
const WATCHED_JUMP: Duration = Duration::from_millis(100);

/// A jump of twice the length is worth waiting for if it takes less than this many times as long.
const NEARLY_FREE: f64 = 1.4;

/// The current limit on the length of a jump, and the timings from which it is adjusted.
pub(crate) struct JumpLimit {
    /// A jump may make at most 2^`limit` generations.
    pub(super) limit: u32,
    /// How much is added to `limit` after a jump of the full length.
    growth: u32,
    is_watched: bool,
    /// Whether a run makes its longest jumps first, so as to show progress soon.
    pub shows_progress: bool,
    /// The base-2 logarithm of the unfinished jump's length, and the time spent on it so far.
    pub(super) in_flight: Option<(u32, Duration)>,
    /// The base-2 logarithm of the last finished jump's length, and the time that it took.
    last: Option<(u32, Duration)>,
    /// The generations and the seconds of the jumps so far, as sums in which each jump weighs twice
    /// as much as the one before.
    recent_generations: f64,
    recent_seconds: f64,
}

impl JumpLimit {
    pub(super) fn new(is_watched: bool) -> Self {
        Self {
            limit: FIRST_JUMP_LOG2,
            growth: if is_watched { 1 } else { 2 },
            is_watched,
            shows_progress: is_watched,
            in_flight: None,
            last: None,
            recent_generations: 0.0,
            recent_seconds: 0.0,
        }
    }

    /// Starts a trial with jumps of `generations`, which must be a power of two.
    pub fn start_trial(&mut self, generations: u64) {
        self.limit = generations.ilog2();
        self.shows_progress = true;
    }

    /// The recent rate in generations per second, capped by the best rate that the unfinished jump
    /// can still reach.
    pub fn rate(&self) -> f64 {
        let (generations, seconds) = (self.recent_generations, self.recent_seconds);
        let in_flight = self
            .in_flight
            .map_or(f64::INFINITY, |(log2, time)| f64::from(log2).exp2() / time.as_secs_f64());
        if generations == 0.0 { 0.0 } else { in_flight.min(generations / seconds) }
    }

    /// Lets a jump be as long as the caller asks for, unless the board is being watched.
    pub fn allow_long_jumps(&mut self) {
        if !self.is_watched {
            self.growth = u64::BITS;
            if self.in_flight.is_none() && self.last.is_none() {
                self.limit = u64::BITS;
            }
        }
    }

    /// Lowers the limit to 2^`log2` generations, and lets it grow only slowly from there.
    pub(super) fn hold_to(&mut self, log2: u32) {
        self.limit = log2;
        self.growth = 1;
    }

    /// Records a finished jump, and adjusts the limit by the time that it took.
    pub(super) fn note_jump(&mut self, log2: u32, time: Duration) {
        self.recent_generations = self.recent_generations / 2.0 + f64::from(log2).exp2();
        self.recent_seconds = self.recent_seconds / 2.0 + time.as_secs_f64();
        // The ever shorter jumps that end a seek say nothing about those that follow.
        let is_remainder = log2 < self.limit && self.last.is_some_and(|(last, _)| last > log2);
        // Any jump is a pass over the whole tree. Where that alone is slow, shortening jumps to
        // save time would end at one generation for each pass.
        let is_length_free = match self.last.replace((log2, time)) {
            Some((longer, other)) if longer == log2 + 1 => other < time.mul_f64(NEARLY_FREE),
            Some((shorter, other)) if shorter + 1 == log2 => time < other.mul_f64(NEARLY_FREE),
            Some(_) => log2 == 0,
            None => time <= WATCHED_JUMP,
        };
        if !self.is_watched || is_length_free || time <= WATCHED_JUMP / 2 {
            self.limit += if log2 >= self.limit { self.growth } else { 0 };
        } else if time > WATCHED_JUMP && !is_remainder {
            self.limit = log2.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generations and the seconds of an average jump once the limit has settled, on a watched
    /// board that takes `pass` seconds for any jump and a microsecond for each generation.
    fn settled(mut jumps: JumpLimit, pass: f64) -> (f64, f64) {
        let jumps = (0..200).map(|_| {
            let generations = f64::from(jumps.limit).exp2();
            jumps.note_jump(jumps.limit, Duration::from_secs_f64(pass + generations * 1e-6));
            generations
        });
        let generations = jumps.skip(100).sum::<f64>() / 100.0;
        (generations, pass + generations * 1e-6)
    }

    #[test]
    fn watched_jumps_are_short_but_never_mostly_overhead() {
        for (pass, first) in [0.001, 0.06, 0.09, 0.3, 5.0]
            .into_iter()
            .flat_map(|pass| [(pass, 0), (pass, 4), (pass, 30)])
        {
            let (generations, seconds) =
                settled(JumpLimit { limit: first, ..JumpLimit::new(true) }, pass);
            assert!(generations * 1e-6 > 0.2 * seconds, "{generations} for {pass} from {first}");
            assert!(seconds < (3.0 * pass).max(0.1), "{seconds} s for {pass} from {first}");
        }
    }

    #[test]
    fn the_end_of_a_seek_does_not_shorten_later_jumps() {
        let mut jumps =
            JumpLimit { limit: 16, last: Some((16, WATCHED_JUMP)), ..JumpLimit::new(true) };
        [9, 5, 3].into_iter().for_each(|log2| jumps.note_jump(log2, 3 * WATCHED_JUMP));
        assert_eq!(jumps.limit, 16);
    }
}
