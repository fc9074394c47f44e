//! Players that share no code with the computer opponent, on a board and with rules of their own.

use std::time::{Duration, Instant};

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

const WIDTH: usize = 18;
const HEIGHT: usize = 16;

/// The greedy player's sample of births.
const GREEDY_BIRTHS: usize = 300;

/// The two-ply player's sample of births for a reply. It samples its own until its time is up.
const REPLY_BIRTHS: usize = 2000;

/// A cell's column and row, from the top left.
pub type Place = (usize, usize);

/// The cells that a move changes: none, the one killed, or the one born and the two given up.
#[derive(Clone, Copy, Default)]
pub struct Change {
    places: [Place; 3],
    count: usize,
}

impl Change {
    pub fn places(&self) -> &[Place] {
        &self.places[..self.count]
    }
}

/// The rows of the mover's cells and of the other player's, with an empty row at each end.
#[derive(Clone, Copy, Default)]
pub struct Board(pub [[u32; HEIGHT + 2]; 2]);

/// Which cells of a row have at least two live neighbours, at least three, and at least four.
#[inline(always)]
fn crowding(above: u32, own: u32, below: u32) -> [u32; 3] {
    let around = [above << 1, above, above >> 1, own << 1, own >> 1, below << 1, below, below >> 1];
    let [_, two, three, four] =
        around.into_iter().fold([0; 4], |[one, two, three, four], cells| {
            [one | cells, two | one & cells, three | two & cells, four | three & cells]
        });
    [two, three, four]
}

impl Board {
    fn has(&self, player: usize, (x, y): Place) -> bool {
        self.0[player][y + 1] >> x & 1 == 1
    }

    /// Makes a move and steps. The other player is then the mover.
    fn after(mut self, change: &Change) -> Self {
        for &(x, y) in change.places() {
            let owner = usize::from(self.has(1, (x, y)));
            self.0[owner][y + 1] ^= 1 << x;
        }
        let ([own, other], mut next) = (&self.0, Self::default());
        for y in 1..=HEIGHT {
            let all = [y - 1, y, y + 1].map(|y| own[y] | other[y]);
            let [two, three, four] = crowding(all[0], all[1], all[2]);
            let alive = (three | two & all[1]) & !four & ((1 << WIDTH) - 1);
            let is_own = own[y] | !all[1] & crowding(own[y - 1], own[y], own[y + 1])[0];
            (next.0[1][y], next.0[0][y]) = (alive & is_own, alive & !is_own);
        }
        next
    }

    fn counts(&self) -> [i32; 2] {
        self.0.map(|rows| rows.iter().map(|row| row.count_ones() as i32).sum())
    }

    /// The score for the player who has just moved, if one of the two has no cells.
    fn ending(&self) -> Option<i32> {
        let [other, own] = self.0.map(|rows| rows.iter().any(|&row| row != 0));
        (!own || !other).then_some(1000 * (i32::from(own) - i32::from(other)))
    }

    /// The lead in cells of the player who has just moved, a generation later still.
    fn score(&self) -> i32 {
        self.ending().unwrap_or_else(|| {
            let [own, other] = self.after(&Change::default()).counts();
            own - other
        })
    }

    /// The pass and every kill, and then random births without end if any birth is possible.
    fn moves<'a>(
        &self,
        rng: &'a mut Xoshiro256PlusPlus,
    ) -> (Vec<Change>, impl Iterator<Item = Change> + use<'a>) {
        let places = || (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
        let (live, empty): (Vec<_>, Vec<_>) =
            places().partition(|&it| self.has(0, it) || self.has(1, it));
        let own = Vec::from_iter(places().filter(|&it| self.has(0, it)));
        let kills = live.into_iter().map(|place| Change { places: [place; 3], count: 1 });
        let births = std::iter::from_fn(move || {
            let spare = own.len().checked_sub(1).filter(|&spare| spare > 0)?;
            let one = rng.random_range(0..own.len());
            let other = (one + 1 + rng.random_range(0..spare)) % own.len();
            Some(Change {
                places: [empty[rng.random_range(0..empty.len())], own[one], own[other]],
                count: 3,
            })
        });
        (kills.chain([Change::default()]).collect(), births)
    }

    /// A pass, a kill or a birth, each as likely.
    pub fn random(&self, rng: &mut Xoshiro256PlusPlus) -> Change {
        let (kind, kill) = (rng.random_range(0..3), rng.random::<u32>() as usize);
        let (plain, mut births) = self.moves(rng);
        [None, Some(plain[kill % (plain.len() - 1)]), births.next()][kind].unwrap_or_default()
    }

    /// The best of every kill and of 300 births, two generations on.
    pub fn greedy(&self, rng: &mut Xoshiro256PlusPlus) -> Change {
        let (plain, births) = self.moves(rng);
        let moves = plain.into_iter().chain(births.take(GREEDY_BIRTHS));
        moves.max_by_key(|change| self.after(change).score()).unwrap_or_default()
    }

    /// The move that leaves the other player the worst greedy reply, of as many as there is `time` for.
    pub fn two_ply(&self, time: Duration, rng: &mut Xoshiro256PlusPlus) -> Change {
        let (started, mut for_replies) = (Instant::now(), rand::SeedableRng::from_rng(rng));
        let (plain, births) = self.moves(rng);
        let mut best = (i32::MIN, Change::default());
        for change in plain.into_iter().chain(births.take_while(|_| started.elapsed() < time)) {
            let next = self.after(&change);
            let worst = next.ending().unwrap_or_else(|| {
                let (plain, births) = next.moves(&mut for_replies);
                let mut worst = i32::MAX;
                // Once one reply makes this move no better than the best, the rest need not be tried.
                for reply in plain.into_iter().chain(births.take(REPLY_BIRTHS)) {
                    worst = worst.min(-next.after(&reply).score());
                    if worst <= best.0 {
                        break;
                    }
                }
                worst
            });
            if worst > best.0 {
                best = (worst, change);
            }
        }
        best.1
    }
}
