//! Choosing each picture's quantiser, so that a group of pictures takes so many bytes.
//!
//! To reach its goal, a group goes no coarser than still shows every cell. Only to keep within a
//! limit does it go further, and then leave pictures out.

use crate::FilmError;

/// The quantiser while there is room, which keeps cells' colours flat.
const FINEST: u8 = 9;

/// Under a limit, pictures are left out rather than coded more coarsely than this.
const PLAIN: u8 = 40;

/// A quantiser that leaves little but the means of blocks, for a picture that cannot be left out.
const COARSEST: u8 = 69;

/// About how many steps of the quantiser halve a picture of cells. Beyond [`PLAIN`], where the cells
/// themselves go, half as many do.
const HALVING: f64 = 10.0;

/// A picture is coded again if it takes this many times its share, and the whole group if its first
/// two pictures promise this many times the budget.
const PICTURE_EXCESS: f64 = 3.0;
const GROUP_EXCESS: f64 = 1.3;

/// Pictures aim this far under their share, so that the last ones are not left out.
const MARGIN: f64 = 1.08;

/// What to do with a picture that has been coded.
pub(super) enum Verdict {
    Keep,
    /// Code it again, with the new quantiser.
    Again,
    /// Code the whole group again, with the new quantiser.
    Restart,
    /// Show the picture before in its place.
    LeaveOut,
}

/// What a group may take, in bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowance {
    /// What it aims at. That is never more than the limit.
    pub goal: u64,
    pub limit: Option<u64>,
    /// Whether it ends the film, which should stop on its last picture.
    pub is_last: bool,
}

#[derive(Default)]
pub(super) struct Budget {
    allowance: Allowance,
    /// The coarsest quantiser that shows every cell for certain.
    faithful: u8,
    quantiser: u8,
    frame_bytes: u64,
    pictures: usize,
    spent: u64,
    /// What the latest pictures would take at `quantiser`.
    usual: Option<f64>,
    /// The next picture that is worth coding.
    next: usize,
}

impl Budget {
    /// A frame of more than `frame_bytes` would need a higher level of its player, so it has that
    /// for a further goal.
    pub fn new(allowance: Allowance, faithful: u8, frame_bytes: u64, pictures: usize) -> Self {
        let faithful = faithful.clamp(FINEST, PLAIN - 1);
        Self { allowance, faithful, quantiser: FINEST, frame_bytes, pictures, ..Self::default() }
    }

    pub fn quantiser(&self) -> u8 {
        self.quantiser
    }

    /// Whether the next picture is to show every cell.
    pub fn is_faithful(&self) -> bool {
        self.quantiser <= self.faithful
    }

    /// Whether the goal has brought the quantiser as far as it can.
    pub fn is_at_coarsest(&self) -> bool {
        self.quantiser >= self.faithful
    }

    /// The bytes that the quantiser is being chosen for. Once the goal is out of reach, only a
    /// limit counts.
    fn target(&self) -> u64 {
        let Allowance { goal, limit, .. } = self.allowance;
        if self.is_at_coarsest() { limit.unwrap_or(u64::MAX) } else { goal }
    }

    /// A picture that takes more than this is not worth finishing at the present quantiser.
    pub fn left(&self) -> u64 {
        self.target().saturating_sub(self.spent)
    }

    /// The quantiser that the present target may lead to, for a picture that can be left out.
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
        // A keyframe and the film's last picture cannot be left out, so they go as coarse as need be.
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

    /// Shares what is left among the `later` pictures.
    fn plan(&mut self, picture: usize, later: usize) {
        self.quantiser = self.quantiser.min(PLAIN);
        let Some(usual) = self.usual.filter(|_| later > 0) else { return };
        let excess_over =
            |bytes: u64| usual * later as f64 / bytes.saturating_sub(self.spent).max(1) as f64;
        // A change of quantiser tells most on the very next picture, so it is made by halves.
        let steps_for = |excess: f64| (HALVING / 2.0 * (excess * MARGIN).log2()).round().max(-1.0);
        let excess = excess_over(self.target());
        if self.quantiser >= PLAIN {
            // Rounded mostly down, since soup thins out.
            self.next = picture + (excess + 0.25).min(later as f64 + 1.0) as usize;
        }
        // At the coarsest that the goal allows, only the goal can ask for a finer quantiser.
        let least = match self.quantiser == self.faithful {
            true => steps_for(excess_over(self.allowance.goal)).min(0.0),
            false => -1.0,
        };
        self.shift(steps_for(excess).clamp(least, 100.0), self.coarse());
    }

    /// Aims at pictures smaller by `excess`, if that is above 1. Says whether there was a way to.
    fn coarsen(&mut self, excess: f64, coarsest: u8) -> bool {
        let can = excess > 1.0 && self.quantiser < coarsest;
        if can {
            self.shift((HALVING * excess.log2()).ceil().clamp(2.0, 100.0), coarsest);
        }
        can
    }

    /// `steps` are counted as below [`PLAIN`].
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
