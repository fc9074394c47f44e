//! Holding a group of pictures to so many bytes.
//!
//! Colours give way first, by a coarser quantiser, and then pictures are left out.

use crate::FilmError;

/// The quantiser while there is room, which keeps cells' colours flat.
const FINEST: u8 = 9;

/// The coarsest at which single cells stay plain, the coarsest at which they can be made out, and one
/// that leaves little but blocks' means.
const PLAIN: u8 = 40;
const GRAINY: u8 = 48;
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
    /// The same, from the group's keyframe.
    Restart,
    /// Show the picture before in its place.
    LeaveOut,
}

/// What gives way first when cells would no longer be plain.
#[derive(Clone, Copy)]
pub(super) enum Loss {
    Sharpness,
    Pictures,
}

/// What a group may take.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub bytes: u64,
    pub loss: Loss,
    /// Whether it ends the film, which should stop on its last picture.
    pub is_last: bool,
}

pub(super) struct Budget {
    /// The quantiser beyond which pictures are left out.
    coarse: u8,
    quantiser: u8,
    bytes: u64,
    is_last: bool,
    frame_bytes: u64,
    pictures: usize,
    spent: u64,
    /// What the latest pictures would take at `quantiser`.
    usual: Option<f64>,
    /// The next picture that is worth coding.
    next: usize,
}

impl Budget {
    /// No frame is to take more than `frame_bytes`.
    pub fn new(allowance: Allowance, frame_bytes: u64, pictures: usize) -> Self {
        let Allowance { bytes, loss, is_last } = allowance;
        let coarse = match loss {
            Loss::Sharpness => GRAINY,
            Loss::Pictures => PLAIN,
        };
        Self {
            coarse,
            is_last,
            quantiser: FINEST,
            bytes,
            frame_bytes,
            pictures,
            spent: 0,
            usual: None,
            next: 0,
        }
    }

    pub fn quantiser(&self) -> u8 {
        self.quantiser
    }

    pub fn left(&self) -> u64 {
        self.bytes - self.spent
    }

    pub fn wants(&self, picture: usize) -> bool {
        picture >= self.next || self.is_last && picture + 1 == self.pictures
    }

    pub fn judge(&mut self, picture: usize, bytes: u64) -> Result<Verdict, FilmError> {
        let (left, later) = (self.left(), self.pictures - picture - 1);
        let kept_back = if self.is_last && later > 0 { left / 2 } else { 0 };
        let (size, room) = (bytes as f64, self.frame_bytes.min(left - kept_back) as f64);
        if picture == 0 {
            let wanted = if later > 0 { room.min(left as f64 / 2.0) } else { room };
            if self.coarsen(size / wanted, self.coarse) || self.coarsen(size / room, COARSEST) {
                return Ok(Verdict::Again);
            } else if bytes > left {
                return Err(FilmError::TooLarge);
            }
        } else {
            let load = (self.spent as f64 + size * (later + 1) as f64) / self.bytes as f64;
            if picture == 1 && load > GROUP_EXCESS && self.coarsen(load, self.coarse) {
                (self.spent, self.next) = (0, 0);
                return Ok(Verdict::Restart);
            }
            let wanted = room.min(PICTURE_EXCESS * left as f64 / (later + 1) as f64);
            let coarsest = if self.is_last && later == 0 { COARSEST } else { self.coarse };
            if self.coarsen(size / wanted, coarsest) {
                return Ok(Verdict::Again);
            } else if size > room {
                self.next = picture + 1 + later / 2;
                return Ok(Verdict::LeaveOut);
            }
            self.usual = Some(self.usual.map_or(size, |usual| 0.7 * usual + 0.3 * size));
        }
        self.spent += bytes;
        self.plan(picture, later);
        Ok(Verdict::Keep)
    }

    /// Shares what is left among the `later` pictures.
    fn plan(&mut self, picture: usize, later: usize) {
        // Only a keyframe and the last picture cannot be left out instead.
        self.quantiser = self.quantiser.min(self.coarse);
        let Some(usual) = self.usual.filter(|_| later > 0) else { return };
        let excess = usual * later as f64 / self.left().max(1) as f64;
        if self.quantiser >= self.coarse {
            // Rounded mostly down, since soup thins out.
            self.next = picture + (excess + 0.25).min(later as f64 + 1.0) as usize;
        }
        // A change of quantiser tells most on the very next picture, so it is made by halves.
        let steps = (HALVING / 2.0 * (excess * MARGIN).log2()).round().max(-1.0);
        self.shift(steps, self.coarse);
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
