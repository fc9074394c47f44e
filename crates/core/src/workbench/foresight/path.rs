//! The path of what a part will touch.

use rustc_hash::FxHashSet;

use super::Runs;
use crate::{Cell, CellRect, LimitError, Snapshot};

/// A reaction is drawn for this many frames, and a part that touches nothing for this many.
const REACTION_FRAMES: usize = 48;
const FLIGHT_FRAMES: usize = 64;

/// A track is followed back only while so few of its cells move, which ends it at a gun.
const MAX_MOVING: usize = 24;

/// Nothing is added to a path that has this many cells.
const MAX_CELLS: usize = 8000;

/// Returns the cells of the path, given the first frame in which the part makes a difference.
pub(super) fn trace(runs: &Runs, contact: Option<usize>) -> Result<Vec<Cell>, LimitError> {
    let mut path = FxHashSet::default();
    match contact {
        None => {
            for frame in runs.alone.iter().take(FLIGHT_FRAMES) {
                let cells = (path.len() < MAX_CELLS).then(|| frame.cells()).transpose()?;
                let home = runs.frame.with_margin(2);
                path.extend(
                    cells.into_iter().flatten().map(|it| it.0).filter(|&it| !home.contains(it)),
                );
            }
        }
        Some(contact) => {
            let touched = runs.differences(contact);
            for frames in [runs.board, runs.alone] {
                follow_back(&frames[..=contact], &touched[..touched.len().min(64)], &mut path);
            }
            for index in contact..runs.together.len().min(contact + REACTION_FRAMES) {
                if path.len() < MAX_CELLS {
                    let is_new = |cell: &Cell| runs.together[index].state(*cell) != 0;
                    path.extend(runs.differences(index).into_iter().filter(is_new));
                }
            }
        }
    }
    let mut path = Vec::from_iter(path);
    path.sort_unstable();
    Ok(path)
}

/// Adds the track by which something moved through `frames`, to end near `touched` in the last.
fn follow_back(frames: &[Snapshot], touched: &[Cell], path: &mut FxHashSet<Cell>) {
    let mut front = touched.to_vec();
    for pair in frames.windows(2).rev() {
        let near = front.iter().flat_map(|&it| CellRect::spanning(it, it).with_margin(3).cells());
        let alive = FxHashSet::from_iter(near).into_iter().filter(|&it| pair[0].state(it) != 0);
        front = alive.filter(|&cell| pair[0].state(cell) != pair[1].state(cell)).collect();
        if front.len() > MAX_MOVING {
            return;
        }
        path.extend(&front);
    }
}
