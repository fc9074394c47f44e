//! Keeping a forecast, and the lanes, up to date for the part in hand. All of the work is off the frame.

use std::{sync::Arc, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_core::{
    Blend, CellRect, Clip, Deadline, Moment,
    workbench::{Forecast, Forecasting, Lane, LaneSearch, Prospect},
};

use crate::{
    board::{LiveBoard, timer::SimulationTimer},
    editing::{Editor, Ghost, Held},
    pace::{AddWork, EVERY_FRAME, SHORT_SLEEP},
    platform::Background,
    schedule::Stage,
    ui::memory::SameArc,
    view::{BoardView, PointedAt},
};

/// A part with more cells than this gets no forecast.
const MAX_POPULATION: u128 = 5000;

/// The share of a frame in which a large board may be copied.
const COPY_TIME: Duration = Duration::from_millis(2);

pub fn plugin(app: &mut App) {
    app.init_resource::<Foresight>()
        .add_systems(Update, (forecast, find_lanes).in_set(Stage::Show));
    app.add_work(|it: &Foresight| {
        let is_due = it.wanted.is_some() && it.wanted != it.asked;
        is_due
            .then_some(EVERY_FRAME)
            .or((it.job.is_some() || it.lane_job.is_some()).then_some(SHORT_SLEEP))
    });
}

/// A part in one place on the board of one moment.
#[derive(PartialEq)]
pub(super) struct Question {
    pub moment: Moment,
    pub part: SameArc<Ghost>,
    pub frame: CellRect,
    blend: Blend,
}

#[derive(Resource, Default)]
pub struct Foresight {
    /// What is to be forecast now, and what the latest job was started for.
    wanted: Option<Question>,
    asked: Option<Question>,
    job: Option<Background<Forecasting>>,
    /// The future of the board of the moment that was last asked about.
    prospect: Option<Prospect>,
    /// The latest forecast, which stays while the next is worked out.
    pub forecast: Option<Forecast>,
    lane_job: Option<Background<LaneSearch>>,
    /// The part whose lanes have been looked for.
    searched: Option<SameArc<Ghost>>,
    pub lanes: Vec<Lane>,
    /// Whether a better place is being looked for.
    pub(super) is_snapping: bool,
}

impl Foresight {
    pub fn sentence(&self) -> Option<String> {
        match &self.forecast {
            _ if self.is_snapping => Some("Looking for a place where it works…".into()),
            forecast => forecast.as_ref().map(|forecast| format!("It {}", forecast.words)),
        }
    }

    /// Whether the forecast is that of the part where it is now.
    #[cfg(test)]
    pub fn is_up_to_date(&self) -> bool {
        self.wanted == self.asked
            && self.job.is_none()
            && self.lane_job.is_none()
            && !self.is_snapping
    }
}

/// The part in hand, with the board that it is held over.
#[derive(SystemParam)]
pub(super) struct Bench<'w> {
    editor: Editor<'w>,
    board: ResMut<'w, LiveBoard>,
    timer: Res<'w, SimulationTimer>,
    view: Res<'w, BoardView>,
    pointer: Res<'w, PointedAt>,
}

impl Bench<'_> {
    /// A puzzle's parts get no help, since finding their places is the puzzle.
    fn held(&self) -> Option<&Held> {
        let is_part =
            |held: &&Held| !held.is_words && held.ghost.universe.population() <= MAX_POPULATION;
        Option::as_ref(&self.editor.placing)
            .filter(|held| self.board.permissions.owner.is_none() && is_part(held))
    }

    pub fn question(&self) -> Option<Question> {
        let held = self.held().filter(|_| self.timer.paused && !self.board.is_seeking())?;
        let (part, frame) =
            (SameArc(Arc::clone(&held.ghost)), held.frame_at(self.pointer.cell(&self.view)));
        Some(Question { moment: self.board.moment(), part, frame, blend: self.editor.tools.blend })
    }

    /// The future of the board without the part, or `None` if the deadline passes first.
    pub fn prospect(&mut self, frame: CellRect, deadline: Deadline) -> Option<Prospect> {
        let cells = self.board.bypass_change_detection().snapshot_by(deadline)?;
        let mut removal = self.held()?.removal(&self.board).iter();
        let without = removal.try_fold(cells.clone(), |cells, edit| cells.edited(edit));
        Some(Prospect::new(without.unwrap_or(cells), frame.centre()))
    }
}

impl Question {
    pub fn clip(&self) -> Option<Clip> {
        self.part.0.clip.moved_to(self.frame.corner()).ok()
    }
}

/// A job is never cancelled, since it holds the prospect. The next starts from wherever the part is by
/// the time it ends.
fn forecast(mut foresight: ResMut<Foresight>, mut bench: Bench) {
    let foresight = &mut *foresight;
    if let Some(outcome) = Background::collect(&mut foresight.job) {
        (foresight.forecast, foresight.prospect) =
            outcome.map_or((None, None), |it| (it.0, Some(it.1)));
    }
    foresight.wanted = bench.question().filter(|_| bench.board.universe().population() > 0);
    let Some(wanted) = &foresight.wanted else {
        foresight.job.take().inspect(Background::cancel);
        return (foresight.asked, foresight.prospect, foresight.forecast) = (None, None, None);
    };
    if foresight.job.is_some() || foresight.wanted == foresight.asked {
        return;
    }
    // Another part may have been lifted from the board, which changes the board without it.
    let is_same = foresight
        .asked
        .as_ref()
        .is_some_and(|it| it.moment == wanted.moment && it.part == wanted.part);
    let kept = foresight.prospect.take().filter(|it| is_same && it.serves(wanted.frame.centre()));
    let Some(prospect) = kept.or_else(|| bench.prospect(wanted.frame, Deadline::after(COPY_TIME)))
    else {
        return;
    };
    let job = wanted.clip().map(|clip| Forecasting::new(prospect, clip, wanted.blend));
    foresight.job = job.and_then(|job| Background::start(job).ok());
    foresight.asked = bench.question();
}

fn find_lanes(mut foresight: ResMut<Foresight>, bench: Bench) {
    let part = bench.held().map(|held| SameArc(Arc::clone(&held.ghost)));
    if part != foresight.searched {
        foresight.lanes.clear();
        foresight.lane_job.take().inspect(Background::cancel);
        let search = part.as_ref().map(|part| LaneSearch::new(part.0.clip.cells().clone()));
        (foresight.lane_job, foresight.searched) =
            (search.and_then(|it| Background::start(it).ok()), part);
    } else if let Some(Ok(lanes)) = Background::collect(&mut foresight.lane_job) {
        foresight.lanes = lanes;
    }
}
