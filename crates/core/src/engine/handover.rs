//! Moving the cells from one engine to the other, in a way that can pause at a deadline. The old
//! engine is shown until the move is complete.

use super::{hashlife::HashLife, tiled::TileEngine, universe::Active};
use crate::{
    Deadline, Options, Snapshot,
    cells::tree::{NodeStore, TileWalk},
};

/// How many tiles are moved between two checks of the deadline.
const TILES_PER_PART: usize = 128;

pub(super) enum Handover {
    /// The new engine, and how many of the tile engine's slots have been copied into it.
    ToHashLife(Box<HashLife>, usize),
    ToTiles(Box<TileEngine>, TileWalk),
}

pub(super) enum Progress {
    Working(Handover),
    Done(Active),
    NoRoom,
}

impl Handover {
    /// Begins to move the cells out of the engine `from`. `store` holds any results that HashLife
    /// kept from an earlier turn.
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

    /// Moves cells until the deadline. `from` must not have changed since the handover began.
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

/// The bytes that the new engine may take beside the old one. During a handover, the two together
/// may exceed the memory limit by a fifth.
fn room_beside(old_bytes: u64, options: Options) -> u64 {
    let limit = options.memory_bytes();
    limit.saturating_add(limit / 5).saturating_sub(old_bytes).min(limit)
}
