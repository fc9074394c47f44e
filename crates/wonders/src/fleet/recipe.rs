//! The ways in which two gliders at right angles make a block, and whether two such acts disturb
//! each other.

use std::{ops::Range, sync::LazyLock};

use lifelapse_core::{Cell, CellRect};
use rustc_hash::FxHashMap;

use crate::track::{CROSSINGS, Heading, MOST_LAG, SPAN, Track, cells_of, moved, run};

/// A collision that leaves a block whose top-left cell is the origin.
#[derive(Debug)]
pub struct Recipe {
    /// The gliders, which are whole until time 0.
    gliders: [Track; 2],
    /// The cells from time 0 on. The last of these is the block.
    frames: Vec<Vec<Cell>>,
}

/// The recipes whose gliders come from the north, the east, the south and the west, with the quickest first.
pub static RECIPES: LazyLock<[Vec<Recipe>; 4]> = LazyLock::new(|| {
    let makes_block = |cells: &[Cell]| matches!(cells, [a, _, _, b] if a.offset(1, 1) == *b);
    let pairs = CROSSINGS.iter().filter(|(_, left)| makes_block(left));
    Heading::ALL.map(|turn| {
        let turned = pairs.clone().map(|it| Recipe::of(it.0.map(|it| it.turned(turn))));
        let mut recipes = Vec::from_iter(turned);
        recipes.sort_by_key(|recipe| recipe.frames.len());
        recipes
    })
});

/// No cell of a reaction is further than this from its block's top-left cell.
const REACH: i64 = 8;

impl Recipe {
    fn of(gliders: [Track; 2]) -> Self {
        let is_broken = |time| run(&cells_of(&gliders, time), 1) != cells_of(&gliders, time + 1);
        let contact = (-SPAN..SPAN).find(|&time| is_broken(time)).unwrap_or(SPAN);
        let mut frames = vec![cells_of(&gliders, contact)];
        while let Some(next) =
            frames.last().map(|it| run(it, 1)).filter(|it| frames.last() != Some(it))
        {
            frames.push(next);
        }
        let corner = frames[frames.len() - 1][0];
        let back = Cell::new(-corner.x, -corner.y);
        Self {
            gliders: gliders.map(|it| it.moved(back).delayed(-contact)),
            frames: frames.iter().map(|cells| moved(cells, back)).collect(),
        }
    }
}

/// A recipe at one place and time.
#[derive(Clone, Copy, Debug)]
pub struct Act {
    recipe: &'static Recipe,
    /// The block's top-left cell.
    pub place: Cell,
    /// The last generation in which the gliders are whole.
    pub time: i64,
    pub gliders: [Track; 2],
}

impl Act {
    pub fn new(recipe: &'static Recipe, place: Cell, time: i64) -> Self {
        Self {
            recipe,
            place,
            time,
            gliders: recipe.gliders.map(|it| it.moved(place).delayed(time)),
        }
    }

    /// The first generation in which only the block is left.
    pub fn end(&self) -> i64 {
        self.time + self.recipe.frames.len() as i64 - 1
    }

    /// The act's live cells at any time.
    fn cells(&self, time: i64) -> impl Iterator<Item = Cell> {
        let frames = &self.recipe.frames;
        let frame =
            (time >= self.time).then(|| &frames[(time.min(self.end()) - self.time) as usize]);
        let gliders = (time < self.time).then(|| self.gliders.map(|it| it.cells(time)));
        let reaction =
            frame.into_iter().flatten().map(|cell| cell.offset(self.place.x, self.place.y));
        reaction.chain(gliders.into_iter().flatten().flatten())
    }

    /// Whether the two acts disturb each other. If not, the times at which any of their cells share a
    /// neighbour are added to `contacts`, since a third act could then make a difference.
    fn clashes_with(&self, other: &Self, contacts: &mut Vec<i64>) -> bool {
        let (earlier, later) = if self.time < other.time { (self, other) } else { (other, self) };
        let pairs = self.gliders.iter().flat_map(|&one| other.gliders.map(|other| [one, other]));
        if pairs.clone().any(|pair| collide(pair, earlier.time)) {
            return true;
        }
        let meetings = pairs.flat_map(|pair| meeting(pair, earlier.time));
        let passing = |glider: Track| {
            let is_beside =
                (glider.heading.place_of(earlier.place)[0] - glider.lane).abs() <= 2 * (REACH + 4);
            let times = around(
                glider.arrival(earlier.place),
                4 * (REACH + 5) * i64::from(is_beside),
                earlier.time..later.time,
            );
            times.filter(move |&time| {
                distance(glider.middle(time), earlier.place)
                    <= 4 + if time < earlier.end() { REACH } else { 1 }
            })
        };
        let is_close = distance(self.place, other.place) <= 2 * REACH + 2;
        let reactions = later.time..if is_close { self.end().max(other.end()) } else { later.time };
        meetings.chain(later.gliders.into_iter().flat_map(passing)).chain(reactions).any(|time| {
            let outcome = interplay(self.cells(time), other.cells(time));
            contacts.extend(outcome.map(|_| time));
            outcome == Some(true)
        })
    }

    /// Whether the act and all the `others` together disturb each other at this time.
    pub fn clashes_at(&self, time: i64, others: &[&Self]) -> bool {
        interplay(self.cells(time), others.iter().flat_map(|it| it.cells(time))) == Some(true)
    }
}

/// Remembers how pairs of acts get on. A picture has the same pairs again and again, in other places.
#[derive(Debug, Default)]
pub struct Clashes {
    /// The value is `None` for a clash, and otherwise the times of contact, counted from the first act's.
    known: FxHashMap<Pair, Option<Box<[i64]>>>,
}

/// The addresses of two acts' recipes, and the differences of their places and their times.
type Pair = ([usize; 2], [i32; 3]);

impl Clashes {
    /// Acts that are further apart than this are quick to judge, and seldom come again.
    const REACH: i64 = 20;
    const MOST_KEPT: usize = 1 << 19;

    /// Whether the two acts disturb each other, as `Act::clashes_with` says.
    pub fn between(&mut self, one: &Act, other: &Act, contacts: &mut Vec<i64>) -> bool {
        if distance(one.place, other.place) > Self::REACH {
            return one.clashes_with(other, contacts);
        }
        if self.known.len() >= Self::MOST_KEPT {
            self.known.clear();
        }
        let recipes = [one, other].map(|act| std::ptr::from_ref(act.recipe).addr());
        let gap = [other.place.x - one.place.x, other.place.y - one.place.y, other.time - one.time];
        let times = self.known.entry((recipes, gap.map(|it| it as i32))).or_insert_with(|| {
            let mut times = Vec::new();
            let is_clash = one.clashes_with(other, &mut times);
            (!is_clash).then(|| times.iter().map(|time| time - one.time).collect())
        });
        contacts.extend(times.iter().flatten().map(|time| time + one.time));
        times.is_none()
    }
}

/// Whether two sets of cells change each other's next generation, or `None` if they share no neighbour.
fn interplay(own: impl Iterator<Item = Cell>, others: impl Iterator<Item = Cell>) -> Option<bool> {
    let own = Vec::from_iter(own);
    let near = Vec::from_iter(others.filter(|&cell| own.iter().any(|&it| distance(it, cell) <= 2)));
    let count =
        |cells: &[Cell], place| cells.iter().filter(|&&it| distance(it, place) <= 1).count();
    // A count includes the cell itself, so 3 always lives, and 4 does if the cell is alive.
    let lives = |count, is_alive| count == 3 || (count == 4 && is_alive);
    let differs = |place: Cell| {
        let [mine, theirs] =
            [&own, &near].map(|cells| (count(cells, place), cells.contains(&place)));
        mine.0 > 0
            && lives(mine.0 + theirs.0, mine.1 || theirs.1)
                != (lives(mine.0, mine.1) || lives(theirs.0, theirs.1))
    };
    let mut places =
        near.iter().flat_map(|&cell| CellRect::spanning(cell, cell).with_margin(1).cells());
    (!near.is_empty()).then(|| places.any(differs))
}

/// Whether two gliders are known to collide at right angles before generation `last`. Most clashes
/// are of this kind, and looking them up is far quicker than following their cells.
fn collide(mut pair: [Track; 2], last: i64) -> bool {
    if pair[1].heading.from(pair[0].heading) != Heading::SW {
        pair.reverse();
    }
    let [one, other] = pair.map(|it| it.turned(Heading::SE.from(pair[0].heading)));
    // The pair is moved to where the crossings were tried, with the first glider on lane 0.
    let parity = (other.lane - one.lane).rem_euclid(2);
    let down = (one.lane - other.lane + parity) / 2;
    let [one, other] = [one, other].map(|it| it.moved(Cell::new(down - one.lane, down)));
    let lag = other.time - one.time;
    other.heading == Heading::SW
        && lag.abs() <= MOST_LAG
        && one.time.max(other.time) + MOST_LAG < last
        && CROSSINGS[(parity * (2 * MOST_LAG + 1) + MOST_LAG + lag) as usize].1.len() != 10
}

/// The times before generation `last` at which two gliders may share a neighbour.
fn meeting([one, other]: [Track; 2], last: i64) -> impl Iterator<Item = i64> {
    let gap = move |time| {
        let (one, other) = (one.middle(time), other.middle(time));
        [other.x - one.x, other.y - one.y]
    };
    let (now, then) = (gap(last), gap(last + 4));
    let change = [then[0] - now[0], then[1] - now[1]];
    let (nearest, span) = match change[0].abs() + change[1].abs() {
        0 => (last, 4),
        sum => (last - 2 * (now[0] * change[0] + now[1] * change[1]) / sum, 20),
    };
    let is_within = move |time, reach| gap(time).iter().all(|cells| cells.abs() <= reach);
    around(nearest, span * i64::from(is_within(nearest, 8)), i64::MIN..last)
        .filter(move |&time| is_within(time, 6))
}

fn around(time: i64, span: i64, within: Range<i64>) -> Range<i64> {
    (time - span).max(within.start)..(time + span).min(within.end)
}

fn distance(one: Cell, other: Cell) -> i64 {
    (one.x - other.x).abs().max((one.y - other.y).abs())
}

#[cfg(test)]
#[test]
fn every_reaction_keeps_within_its_reach() {
    let cells = RECIPES.iter().flatten().flat_map(|recipe| recipe.frames.iter().flatten());
    assert!(cells.map(|&cell| distance(cell, Cell::default())).max().unwrap() <= REACH);
}
