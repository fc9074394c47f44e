//! Putting the difference that a part makes into a few words.

use rustc_hash::FxHashSet;

use super::{JUDGED, Runs, body_of};
use crate::{
    Analysis, Cell, CellRect, Kind, LimitError, Snapshot,
    analysis::{Separation, Shape},
    description::{Tally, in_a_sentence},
    engine::sparse::SparseStepper,
    library,
    periodic::small_options,
};

/// A difference of more cells than this is not taken apart into objects.
const MAX_CELLS: usize = 1500;

/// What has gone from the board, or has appeared on it, in one frame.
#[derive(Default)]
struct Change {
    /// The groups of cells that hold a difference, or `None` if they are too large.
    groups: Option<Vec<Vec<Cell>>>,
    ships: Tally,
    others: Tally,
    /// Whether there is something that is no lasting object.
    has_more: bool,
}

/// Returns the words for the end of the `runs`, and whether the part survives.
pub(super) fn describe(runs: &Runs) -> Result<(String, bool), LimitError> {
    let mut frames = Vec::new();
    for index in runs.together.len().saturating_sub(JUDGED)..runs.together.len() {
        let (together, differences) = (&runs.together[index], runs.differences(index));
        let body = body_of(&runs.alone[index], runs.frame)?;
        let survives =
            !body.is_empty() && body.iter().all(|&(it, state)| together.state(it) == state);
        let (new, gone): (Vec<_>, _) = differences.iter().partition(|&&it| together.state(it) != 0);
        // A glider that was about to meet something else would look like a part of that.
        let groups = groups_in(&runs.board[index], &gone).unwrap_or_default();
        let spared = groups.iter().flatten().filter(|&&cell| together.state(cell) != 0).count();
        frames.push(((!survives, new.len(), spared), index, [gone, new]));
    }
    let ((is_harmed, ..), index, [gone, new]) =
        frames.into_iter().min().ok_or(LimitError::PatternSize)?;
    let (lost, made) =
        (Change::of(&runs.board[index], &gone)?, Change::of(&runs.together[index], &new)?);
    let words = match machine_among(&lost, &runs.board[index])? {
        Some(machine) => format!("destroys the {machine}"),
        None => {
            let has_left =
                runs.alone[index].bounds().is_some_and(|it| it.intersection(runs.frame).is_none());
            phrase(&lost, &made, !is_harmed, has_left)
        }
    };
    Ok((words, !is_harmed))
}

fn phrase(lost: &Change, made: &Change, survives: bool, is_ship: bool) -> String {
    let is_stream_alone = survives && !lost.ships.is_empty() && lost.others.is_empty();
    let first = match () {
        _ if is_stream_alone
            && !made.ships.is_empty()
            && made.others.is_empty()
            && !made.has_more =>
        {
            return format!("turns {}", lost.ships.definite());
        }
        _ if is_stream_alone && !made.has_more => Some(format!("eats {}", lost.ships.definite())),
        _ if lost.has_more => return "changes how the pattern runs".into(),
        _ if !lost.others.is_empty() => Some(format!("destroys {}", lost.others.definite())),
        _ if !lost.ships.is_empty() && is_ship => Some(format!("hits {}", lost.ships.definite())),
        _ if !lost.ships.is_empty() => Some(format!("is hit by {}", lost.ships.definite())),
        _ => None,
    };
    let left = made.others.with(&made.ships);
    let second = match () {
        _ if made.has_more => "makes a mess".into(),
        _ if !left.is_empty() => format!("leaves {}", left.indefinite()),
        _ if first.is_some() && survives => return first.unwrap_or_default(),
        _ if first.is_some() => "leaves nothing".into(),
        _ if survives => "changes nothing for long".into(),
        _ if is_ship => "is eaten".into(),
        _ => "is destroyed".into(),
    };
    Vec::from_iter(first.into_iter().chain([second])).join(" and ")
}

/// The groups of nearby cells of `frame` that hold any of `cells`, unless they are too large.
fn groups_in(frame: &Snapshot, cells: &[Cell]) -> Option<Vec<Vec<Cell>>> {
    let (mut groups, mut seen) = (Vec::new(), FxHashSet::default());
    for &cell in cells {
        if frame.state(cell) != 0 && !seen.contains(&cell) {
            seen.extend(
                groups.push_mut(frame.group_of(cell, 2, MAX_CELLS - seen.len())?).iter().copied(),
            );
        }
    }
    Some(groups)
}

impl Change {
    /// Names the objects of `frame` that hold any of `cells`.
    fn of(frame: &Snapshot, cells: &[Cell]) -> Result<Self, LimitError> {
        let groups = groups_in(frame, cells);
        let objects = frame.with_only(groups.iter().flatten().flatten().copied())?;
        let mut change = Self { has_more: groups.is_none(), groups, ..Self::default() };
        let Ok(census) = Separation::at_a_glance(&objects) else {
            return Ok(Self { has_more: change.has_more || objects.population() > 0, ..change });
        };
        for species in &census.species {
            // An object may only lie beside one that has changed.
            let is_changed =
                |place: &&CellRect| cells.iter().any(|&it| place.with_margin(1).contains(it));
            match &species.apgcode {
                None => change.has_more = true,
                Some(code) if code.starts_with("xq") => {
                    change.ships.add(species, species.places.len())
                }
                Some(_) => {
                    change.others.add(species, species.places.iter().filter(is_changed).count())
                }
            }
        }
        Ok(change)
    }
}

/// The name of a gun or an oscillator of `board` of which a working part is among what is `lost`.
fn machine_among(lost: &Change, board: &Snapshot) -> Result<Option<String>, LimitError> {
    let stepper = SparseStepper::unbounded(board.rule());
    let is_working = |group: &&Vec<Cell>| {
        let shape = Shape::of(group.iter().map(|&cell| (cell, board.state(cell))).collect());
        shape.is_some_and(|it| it.0.repeat(&stepper, board.generation(), 4).is_none())
    };
    let groups = lost.groups.iter().flatten().filter(|_| lost.has_more);
    for group in groups.filter(is_working).take(2) {
        let Some(object) = board.object_at(group[0])? else { continue };
        let identity = Analysis::new(object.clone(), small_options()).with_limit(1280).finish()?;
        match identity.kind {
            Kind::Gun { .. } => return Ok(Some("gun".into())),
            Kind::Oscillator { .. } => {
                let name = library::name_for(&identity, &object).unwrap_or("Oscillator");
                return Ok(Some(in_a_sentence(name)));
            }
            _ => {}
        }
    }
    Ok(None)
}
