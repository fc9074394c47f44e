//! Moving the cells to the other engine, in slices of time. The old one is shown until that is done.

use super::{hashlife::HashLife, tiled::TileEngine, universe::Active};
use crate::{
    Deadline, Options, Snapshot,
    cells::tree::{NodeStore, TileWalk},
};

/// Tiles moved between two looks at the clock.
const TILES_PER_PART: usize = 128;

pub(super) enum Handover {
    /// With the number of the old engine's places that have been gone through.
    ToHashLife(Box<HashLife>, usize),
    ToTiles(Box<TileEngine>, TileWalk),
}

pub(super) enum Progress {
    Working(Handover),
    Done(Active),
    NoRoom,
}

impl Handover {
    /// `store` is what HashLife had learnt before.
    pub fn begin(from: &mut Active, options: Options, store: Option<NodeStore>) -> Progress {
        Progress::Working(match from {
            Active::Tiles(old) => {
                let empty = Snapshot::empty(old.rule()).with_generation(old.generation());
                Self::ToHashLife(Box::new(HashLife::unchecked(&empty, options, store)), 0)
            }
            Active::HashLife(old) => {
                let empty = Snapshot::empty(old.rule()).with_generation(old.generation());
                let mut new = TileEngine::unchecked(&empty, options);
                let tiles = old.cells().0.tile_count(old.cells().1);
                let bytes = new.bytes_for(tiles);
                if bytes > options.memory_bytes() / 2 {
                    return Progress::NoRoom;
                } else if bytes > room_beside(old.bytes(), options) {
                    **old = HashLife::unchecked(&old.snapshot(), options, None);
                }
                new.reserve(tiles);
                Self::ToTiles(Box::new(new), TileWalk::new(old.cells()))
            }
        })
    }

    /// `from` must not have changed since the beginning.
    pub fn advance(mut self, from: &Active, options: Options, deadline: Deadline) -> Progress {
        loop {
            let is_done = match (&mut self, from) {
                (Self::ToHashLife(new, done), Active::Tiles(old)) => {
                    new.add_tiles(old.tiles_at(*done..*done + TILES_PER_PART));
                    *done += TILES_PER_PART;
                    if new.bytes() > room_beside(old.bytes_for(old.tile_count()), options) {
                        return Progress::NoRoom;
                    }
                    *done >= old.places()
                }
                (Self::ToTiles(new, walk), Active::HashLife(old)) => {
                    (0..TILES_PER_PART).any(|_| {
                        walk.next(old.cells().0)
                            .map(|(pos, planes)| new.add_tile(pos, planes))
                            .is_none()
                    })
                }
                _ => unreachable!("the engine changes only when its handover is done"),
            };
            match self {
                Self::ToHashLife(new, _) if is_done => {
                    return Progress::Done(Active::HashLife(new));
                }
                Self::ToTiles(mut new, _) if is_done => {
                    new.wake_all();
                    return Progress::Done(Active::Tiles(new));
                }
                _ if deadline.has_passed() => return Progress::Working(self),
                _ => {}
            }
        }
    }
}

/// While there are two engines, they may take a fifth more than one.
fn room_beside(old_bytes: u64, options: Options) -> u64 {
    let limit = options.memory_bytes();
    limit.saturating_add(limit / 5).saturating_sub(old_bytes).min(limit)
}
