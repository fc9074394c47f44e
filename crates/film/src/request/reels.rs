//! Turning a [`FilmRequest`] into the [`Reel`] that it describes.

use lifelapse_core::{
    Analysis, Board, Deadline, Identity, LimitError, Options, Snapshot,
    description::{describe_kind, sentence},
    job::{Job, Progress},
};

use super::FilmRequest;
use crate::{Camera, FilmError, FilmFormat, Pace, Reel, Script, View};

impl FilmRequest {
    /// Returns the job that makes the requested reel of `cells`. For a loop, it first has to run
    /// the pattern to find its period.
    pub fn reel_job(&self, cells: Snapshot) -> Result<ReelJob, FilmError> {
        let first = cells.generation().checked_add(self.start).ok_or(LimitError::Generations)?;
        let mut board = Board::new(cells, Options::default())?;
        if self.is_loop {
            board.seek(first);
        }
        Ok(ReelJob { request: self.clone(), board, first, analysis: None })
    }

    /// Returns the script of the requested frames of `board`'s timeline, from generation `first`.
    pub fn timeline_script(&self, board: &Board, first: u64) -> Result<Script, FilmError> {
        self.check_timing()?;
        if self.camera == Some(Camera::Tour) {
            return self.arrange(self.tour_script(board, first)?);
        }
        let pace = self.pace().accelerating(self.accelerate.unwrap_or(1.0));
        self.arrange(Script::of_timeline(board, first, self.frame_count() as u32, pace, self.fps)?)
    }

    fn tour_script(&self, board: &Board, first: u64) -> Result<Script, FilmError> {
        let Self { commentary, size, fps, .. } = self;
        if !commentary.stops.is_empty() {
            let whole =
                ((commentary.duration() * f64::from(fps.get())).round() as u64).saturating_add(1);
            let frames =
                self.frames.unwrap_or(if self.format == FilmFormat::Png { 1 } else { whole });
            return Script::of_tour(board, commentary, frames, *size, *fps);
        }
        // A script with no waypoints still has a view, and perhaps a speed.
        let sight = commentary.sight.ok_or_else(|| {
            FilmError::request("the pattern has no tour; record one in the game, under Labels")
        })?;
        let pace = commentary.speed.map_or(self.pace(), Pace::per_second);
        let mut script = Script::of_timeline(board, first, self.frame_count() as u32, pace, *fps)?;
        let view = View::of(sight, commentary.magnification(size.map(f64::from)), *size);
        script.entries.iter_mut().for_each(|entry| entry.view = Some(view));
        Ok(script)
    }

    /// Reverses `script` and holds its last picture, if those are requested.
    pub fn arrange(&self, script: Script) -> Result<Script, FilmError> {
        let held_frames = (self.hold.unwrap_or(0.0) * f64::from(self.fps.get())).round() as u32;
        if self.reverse { script.reversed() } else { script }.held(held_frames)
    }

    /// Returns the reel that shows an [arranged](Self::arrange) `script` as requested. `options`
    /// are for the engine that replays it.
    pub fn reel(&self, script: Script, options: Options) -> Result<Reel, FilmError> {
        Reel::new(script, self.staging()?, options)
            .annotated(self.commentary.clone())
            .titled(&self.title)
    }

    /// Returns a reel of one period of `cells` that loops without a jump. It fails unless their
    /// `identity` is that of a still life, an oscillator, a spaceship or a gun.
    pub fn loop_reel(
        &self,
        cells: Snapshot,
        identity: &Identity,
        options: Options,
    ) -> Result<Reel, FilmError> {
        let (mut staging, kind) = (self.staging()?, identity.kind);
        let script = match (kind.period(), kind.shift(), &identity.gun) {
            (Some(period), Some(shift), _) => {
                let board = Board::new(cells, options)?;
                Script::of_loop(&board, period, shift, self.pace(), staging.look, self.fps)?
            }
            (Some(period), _, Some(gun)) => {
                Script::of_gun(gun, period, self.pace(), self.fps, &mut staging)?
            }
            _ => {
                let found = sentence(describe_kind(kind, cells.generation()));
                let needs = "a loop needs an oscillator, a spaceship or a gun";
                return Err(FilmError::request(format!("{needs}. {found}")));
            }
        };
        Reel::new(self.arrange(script)?, staging, options)
            .annotated(self.commentary.clone())
            .titled(&self.title)
    }

    fn pace(&self) -> Pace {
        self.speed.map_or(Pace::every(self.step), Pace::per_second)
    }
}

/// The [`Job`] that prepares the [`Reel`] of a [`FilmRequest`].
#[derive(Debug)]
pub struct ReelJob {
    request: FilmRequest,
    board: Board,
    /// The generation of the film's first picture.
    first: u64,
    /// The search for a loop's period, which starts once the board has reached `first`.
    analysis: Option<Analysis>,
}

impl Job for ReelJob {
    type Output = Reel;

    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<Reel>> {
        let (Self { request, board, first, analysis }, options) = (self, Options::default());
        if !request.is_loop {
            let script = request.timeline_script(board, *first)?;
            return Ok(Progress::Done(request.reel(script, options)?));
        }
        if !board.travel(deadline)? {
            return Ok(Progress::Working(board.seek_progress().unwrap_or(0.0)));
        }
        let cells = || board.universe().snapshot();
        let analysis = analysis.get_or_insert_with(|| Analysis::new(cells(), options));
        Ok(match analysis.advance(deadline)? {
            Some(identity) => Progress::Done(request.loop_reel(cells(), &identity, options)?),
            None => Progress::Working(analysis.progress()),
        })
    }
}
