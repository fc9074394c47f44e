//! Rate control: choosing each picture's quantiser so that a group of pictures takes a given number
//! of bytes.
//!
//! To reach its goal, a group uses only quantisers that still show every cell. To keep within a
//! limit it goes coarser than that, and then leaves pictures out.

use crate::FilmError;

/// The quantiser that is used while there is room. It is fine enough to keep the cells' colours
/// flat.
const FINEST: u8 = 9;

/// Under a limit, pictures are left out rather than coded more coarsely than this.
const PLAIN: u8 = 40;

/// The last resort for a picture that cannot be left out. It keeps little but the mean of each
/// block.
const COARSEST: u8 = 69;

/// Raising the quantiser by about this much halves the size of a picture of cells. Beyond
/// [`PLAIN`], where the cells themselves are lost, half as much does.
const HALVING: f64 = 10.0;

/// A picture is coded again if it takes more than this many times its share of the bytes.
const PICTURE_EXCESS: f64 = 3.0;
/// A group is started again if its first two pictures predict more than this many times its bytes.
const GROUP_EXCESS: f64 = 1.3;

/// Each picture aims at its share divided by this factor, so that the group's last pictures are not
/// left out.
const MARGIN: f64 = 1.08;

/// What to do with a picture that has been coded.
pub(super) enum Verdict {
    Keep,
    /// Code the picture again, with the new quantiser.
    Again,
    /// Code the whole group again, with the new quantiser.
    Restart,
    /// Drop the picture, and show the previous one in its place.
    LeaveOut,
}

/// The number of bytes that a group of pictures may take.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowance {
    /// The size that the group aims at, which is never more than the limit.
    pub goal: u64,
    pub limit: Option<u64>,
    /// Whether this is the film's last group. Its last picture is kept if at all possible, so that
    /// the film ends on the right generation.
    pub is_last: bool,
}

#[derive(Default)]
pub(super) struct Budget {
    allowance: Allowance,
    /// The coarsest quantiser that is certain to show every cell.
    faithful: u8,
    quantiser: u8,
    frame_bytes: u64,
    pictures: usize,
    spent: u64,
    /// A moving average of the latest pictures' sizes, adjusted to the present `quantiser`.
    usual: Option<f64>,
    /// The index of the next picture to code. Those before it are left out.
    next: usize,
}

impl Budget {
    /// A frame larger than `frame_bytes` would raise the film's H.264 level, so it is coded more
    /// coarsely as long as every cell still shows.
    pub fn new(allowance: Allowance, faithful: u8, frame_bytes: u64, pictures: usize) -> Self {
        let faithful = faithful.clamp(FINEST, PLAIN - 1);
        Self { allowance, faithful, quantiser: FINEST, frame_bytes, pictures, ..Self::default() }
    }

    pub fn quantiser(&self) -> u8 {
        self.quantiser
    }

    /// Returns whether the present quantiser is fine enough to show every cell.
    pub fn is_faithful(&self) -> bool {
        self.quantiser <= self.faithful
    }

    /// Returns whether the quantiser is already as coarse as the goal alone may make it.
    pub fn is_at_coarsest(&self) -> bool {
        self.quantiser >= self.faithful
    }

    /// Returns the size that the quantiser is being chosen for. That is the goal until it is out of
    /// reach, and then the limit.
    fn target(&self) -> u64 {
        let Allowance { goal, limit, .. } = self.allowance;
        if self.is_at_coarsest() { limit.unwrap_or(u64::MAX) } else { goal }
    }

    /// Returns the bytes that remain of the target. A picture that takes more is not worth
    /// finishing at the present quantiser.
    pub fn left(&self) -> u64 {
        self.target().saturating_sub(self.spent)
    }

    /// Returns the coarsest quantiser that the present target allows for a picture that can be left
    /// out.
    fn coarse(&self) -> u8 {
        let Allowance { goal, limit, .. } = self.allowance;
        let is_limited = limit.is_some_and(|limit| limit == goal || self.is_at_coarsest());
        if is_limited { PLAIN } else { self.faithful }
    }

    pub fn wants(&self, picture: usize) -> bool {
        picture >= self.next || self.allowance.is_last && picture + 1 == self.pictures
    }

    pub fn judge(&mut self, picture: usize, bytes: u64) -> Result<Verdict, FilmError> {
        let (left, later) = (self.left(), self.pictures - picture - 1);
        let (is_last, coarse) = (self.allowance.is_last, self.coarse());
        let kept_back = if is_last && later > 0 && coarse == PLAIN { left / 2 } else { 0 };
        let (size, room) = (bytes as f64, (left - kept_back).max(1) as f64);
        // A keyframe and the film's last picture cannot be left out, so they may use the coarsest
        // quantiser of all.
        let is_needed = picture == 0 || is_last && later == 0;
        let coarsest = if is_needed && coarse == PLAIN { COARSEST } else { coarse };

        let load = (self.spent as f64 + size * (later + 1) as f64) / self.target() as f64;
        if picture == 1 && load > GROUP_EXCESS && self.coarsen(load, coarse) {
            (self.spent, self.next) = (0, 0);
            return Ok(Verdict::Restart);
        }
        let share = match picture {
            0 if later > 0 => left as f64 / 2.0,
            _ => PICTURE_EXCESS * left as f64 / (later + 1) as f64,
        };
        if self.coarsen(size / room.min(share), coarse)
            || self.coarsen(size / room, coarsest)
            || self.coarsen(size / self.frame_bytes as f64, self.faithful)
        {
            return Ok(Verdict::Again);
        } else if picture == 0 && bytes > left {
            return Err(FilmError::TooLarge);
        } else if picture > 0 && size > room {
            self.next = picture + 1 + later / 2;
            return Ok(Verdict::LeaveOut);
        }
        if picture > 0 {
            self.usual = Some(self.usual.map_or(size, |usual| 0.7 * usual + 0.3 * size));
        }
        self.spent += bytes;
        self.plan(picture, later);
        Ok(Verdict::Keep)
    }

    /// Chooses the quantiser, and any pictures to skip, so that the `later` pictures share the
    /// remaining bytes.
    fn plan(&mut self, picture: usize, later: usize) {
        self.quantiser = self.quantiser.min(PLAIN);
        let Some(usual) = self.usual.filter(|_| later > 0) else { return };
        let excess_over =
            |bytes: u64| usual * later as f64 / bytes.saturating_sub(self.spent).max(1) as f64;
        // A change of quantiser has an outsized effect on the very next picture, so only half of
        // the change is made.
        let steps_for = |excess: f64| (HALVING / 2.0 * (excess * MARGIN).log2()).round().max(-1.0);
        let excess = excess_over(self.target());
        if self.quantiser >= PLAIN {
            // The number of pictures to skip is mostly rounded down, because a soup thins out and
            // its pictures shrink.
            self.next = picture + (excess + 0.25).min(later as f64 + 1.0) as usize;
        }
        // At the coarsest quantiser that the goal allows, room under the limit is no reason to go
        // finer. Only room under the goal is.
        let least = match self.quantiser == self.faithful {
            true => steps_for(excess_over(self.allowance.goal)).min(0.0),
            false => -1.0,
        };
        self.shift(steps_for(excess).clamp(least, 100.0), self.coarse());
    }

    /// If `excess` is above 1, raises the quantiser to shrink pictures by that factor, as far as
    /// `coarsest`. Returns whether it did.
    fn coarsen(&mut self, excess: f64, coarsest: u8) -> bool {
        let can = excess > 1.0 && self.quantiser < coarsest;
        if can {
            self.shift((HALVING * excess.log2()).ceil().clamp(2.0, 100.0), coarsest);
        }
        can
    }

    /// Moves the quantiser by `steps`. Above [`PLAIN`] each unit of the quantiser counts as two
    /// steps, because it has twice the effect there.
    fn shift(&mut self, steps: f64, coarsest: u8) {
        let beyond = |steps: f64| (steps - f64::from(PLAIN)).max(0.0);
        let counted = |quantiser: u8| f64::from(quantiser) + beyond(quantiser.into());
        let old = counted(self.quantiser);
        let new = old + steps - beyond(old + steps) / 2.0;
        self.quantiser = (new as u8).clamp(FINEST, coarsest);
        let change = old - counted(self.quantiser);
        self.usual = self.usual.map(|usual| usual * (change / HALVING).exp2());
    }
}
