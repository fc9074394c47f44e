//! Picking the moves that are worth a look, from the 150,000 or so that a position has.

use rand::{Rng, RngExt};

use crate::{
    Move, Position, Spot,
    appraisal::{Candidate, appraise},
    spot::SPOTS,
};

/// How many moves are looked at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Breadth {
    /// The number of empty cells, and of the player's own, from which births are put together.
    pub born: usize,
    pub given: usize,
    /// The number of moves that are kept in the end.
    pub kept: usize,
}

/// Returns the moves that look best, the best first, and adds to `work`.
///
/// Nearly all moves are births, whose three cells seldom affect each other. So every cell is first flipped
/// alone, and births are then put together from the best cells to add and the best to give up.
pub(crate) fn promising(position: &Position, breadth: Breadth, work: &mut u64) -> Vec<Candidate> {
    let mut flips = Vec::from_iter(Spot::all().map(|spot| Move::Kill(spot).into()));
    *work += appraise(position, &mut flips);
    let (mut born, mut given) = (Best::new(breadth.born), Best::new(breadth.given));
    // Many moves lead to the same cells, so more are kept until those have been weeded out.
    let mut best = Best::new(4 * breadth.kept);
    for (Candidate { chosen, score }, spot) in flips.into_iter().zip(Spot::all()) {
        match position.owner(spot) {
            None => born.offer(spot, score),
            Some(owner) => {
                best.offer(chosen, score);
                if owner == position.mover() {
                    given.offer(spot, score);
                }
            }
        }
    }
    let mut others = Vec::with_capacity(SPOTS);
    others.push(Move::Pass.into());
    for &(born, _) in &born.items {
        for (index, &(one, _)) in given.items.iter().enumerate() {
            let birth =
                |&(other, _): &(Spot, f32)| Candidate::from(Move::Birth(born, [one, other]));
            others.extend(given.items[..index].iter().map(birth));
        }
    }
    *work += appraise(position, &mut others);
    others.into_iter().for_each(|Candidate { chosen, score }| best.offer(chosen, score));
    best.items.dedup_by_key(|&mut (_, score)| score);
    let kept = best.items.into_iter().take(breadth.kept);
    kept.map(|(chosen, score)| Candidate { chosen, score }).collect()
}

/// The best of a pass and of `count` kills and births that are picked at random.
pub(crate) fn best_of_some(position: &Position, count: usize, rng: &mut impl Rng) -> Move {
    let (live, empty): (Vec<_>, Vec<_>) = Spot::all().partition(|&it| position.owner(it).is_some());
    let own =
        Vec::from_iter(Spot::all().filter(|&it| position.owner(it) == Some(position.mover())));
    let mut pick = |spots: &[Spot]| spots[rng.random_range(0..spots.len() as u32) as usize];
    let mut random_move = |index: usize| match [pick(&own), pick(&own)] {
        given if index % 2 == 1 && given[0] != given[1] && !empty.is_empty() => {
            Move::Birth(pick(&empty), given)
        }
        _ => Move::Kill(pick(&live)),
    };
    let mut candidates = Vec::from_iter((0..count).map(|index| random_move(index).into()));
    candidates.push(Move::Pass.into());
    appraise(position, &mut candidates);
    let mut best = Best::new(1);
    candidates.into_iter().for_each(|Candidate { chosen, score }| best.offer(chosen, score));
    best.items[0].0
}

/// The items with the highest scores so far, in order. Of equals, the one that came first is ahead.
struct Best<T> {
    items: Vec<(T, f32)>,
    most: usize,
    /// The score that an item must beat to be kept.
    to_beat: f32,
}

impl<T> Best<T> {
    fn new(most: usize) -> Self {
        Self { items: Vec::with_capacity(most + 1), most, to_beat: f32::MIN }
    }

    #[inline(always)]
    fn offer(&mut self, item: T, score: f32) {
        if score > self.to_beat {
            let place = self.items.iter().filter(|kept| kept.1 >= score).count();
            self.items.insert(place, (item, score));
            self.items.truncate(self.most);
            self.to_beat = self.items.get(self.most - 1).map_or(f32::MIN, |last| last.1);
        }
    }
}
