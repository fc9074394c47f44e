//! Rebuilding a board and its history from a run that was stored.

use std::{collections::BTreeMap, time::Duration};

use super::Board;
use crate::{
    Edit, History, LimitError, Moment, Options, Snapshot, Timeline, Universe, history::Cursor,
};

/// The stored parts of a run, apart from its present state.
#[derive(Clone, Debug, Default)]
pub struct StoredRun {
    /// Snapshots of some generations, each taken after any edits that were made in its generation.
    pub states: Vec<Snapshot>,
    /// Edits in the order that they were made, each with its generation.
    pub edits: Vec<(u64, Edit)>,
    /// The generations after which the board changed in a way that `edits` does not record. The
    /// generations from each of these to the next of the `states` are forgotten.
    pub breaks: Vec<u64>,
    /// Generations and their populations, as [`Timeline::populations`] returned them.
    pub populations: Vec<(u64, u128)>,
    /// The furthest generation reached, if that is after all the states and edits.
    pub last: u64,
}

impl Board {
    /// Makes a board that continues a stored run at `present`. Nothing is replayed until the board
    /// seeks.
    pub fn resumed(
        present: Snapshot,
        run: StoredRun,
        options: Options,
    ) -> Result<Self, LimitError> {
        let (universe, now) = (Universe::new(&present, options.watched())?, present.generation());
        let StoredRun { states, edits, mut breaks, populations, last } = run;
        breaks.sort_unstable();
        let mut events: BTreeMap<u64, (Vec<Edit>, Option<Snapshot>)> = BTreeMap::new();
        for (generation, edit) in edits {
            events.entry(generation).or_default().0.push(edit);
        }
        for state in states.into_iter().chain([present]) {
            let generation = state.generation();
            events.entry(generation).or_default().1 = Some(state);
        }

        let (mut history, mut path) = (History::default(), Vec::new());
        // This is the last moment of the latest segment that stepping alone can reach.
        let mut end = None::<Moment>;
        let end_from = |moment: Moment| {
            let next_break = breaks.get(breaks.partition_point(|&it| it < moment.generation()));
            moment.at(next_break.copied().unwrap_or(u64::MAX))
        };
        let mut known = Vec::new();
        for (generation, (edits, state)) in events {
            let reached = end.filter(|end| end.generation() >= generation);
            let Some(mut moment) = reached.map(|end| end.at(generation)) else {
                let start = state.map(|state| history.push_snapshot(end, state));
                path.extend(start);
                end = start.map(end_from).or(end);
                continue;
            };
            history.note_reached(moment);
            for edit in edits {
                moment = *path.push_mut(history.push_edits(moment, vec![edit], None));
            }
            if let Some(state) = state {
                known.push((generation, state.population()));
                // The cost of reaching a stored state is unknown. It is taken to be an hour, so
                // that this checkpoint is among the last to be thinned.
                history.checkpoints.insert(moment, state, Duration::from_secs(3600), false);
            }
            end = Some(end_from(moment));
        }
        end.inspect(|end| history.note_reached(end.at(last.min(end.generation()))));

        let mut samples = BTreeMap::from_iter(populations);
        samples.extend(known);
        let timeline = Timeline { history: &history, path: &path };
        let placed = samples.into_iter().map(|sample| (timeline.moment_at(sample.0), sample));
        let placed = Vec::from_iter(placed.filter(|(moment, (generation, _))| {
            moment.generation() == *generation && *generation <= timeline.last()
        }));
        let moment = timeline.moment_at(now);
        for (moment, (_, population)) in placed {
            history.restore_population(moment, population);
        }
        Ok(Self { path, ..Self::with(Cursor { universe, moment }, history) })
    }
}
