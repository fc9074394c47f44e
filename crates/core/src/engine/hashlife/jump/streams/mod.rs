//! Stepping streams of spaceships that pass each other, each one alone.
//!
//! Two streams that travel opposite ways are side by side in a new way at every moment, so their
//! squares never repeat, although each stream's own squares do. A large square that holds nothing but
//! [streams](crate::engine::hashlife::traffic) is therefore cut along their lanes. Its parts are stepped
//! separately, and their results are laid over each other again.
//!
//! Surveying, cutting and overlaying are memoised beside the results of jumps, under names of their
//! own. They make no claims, since two threads seldom want the same one.

mod cutting;
mod survey;

use self::cutting::Cut;
use super::{Job, Stop, Worker};
use crate::{
    cells::tree::{EMPTY, FIRST_FREE_NAME, Id, JumpName, PLANE_WORDS, Quad, UNKNOWN},
    engine::{
        hashlife::traffic::{Axis, MAX_LEVEL, Traffic},
        kernel::{BitKernel, Program},
    },
};

/// In smaller squares than those of this level, stepping streams together costs less than cutting.
const MIN_LEVEL: u32 = 10;

/// The memo's names: one for the survey of each axis, one for each side of a cut, and one for an
/// overlay.
const SURVEY: JumpName = FIRST_FREE_NAME;
const CUT: JumpName = SURVEY + Axis::ALL.len() as JumpName;
const OVERLAY: JumpName = CUT + 2;

/// The name under which an overlay's line is kept, and what is added to its lane to make that an id.
const LINE: JumpName = OVERLAY + 1;
const LINE_BIAS: i32 = 1 << MAX_LEVEL;

impl<'a> Worker<'a> {
    /// The kernel with which squares of this level are surveyed, or `None` if they are never cut.
    #[inline(always)]
    pub(super) fn stream_kernel(&self, level: u32) -> Option<&'a BitKernel> {
        let is_worth_it =
            (MIN_LEVEL..=MAX_LEVEL).contains(&level) && self.jump.log2 + 2 >= MIN_LEVEL;
        match &self.jump.kernel.program {
            Program::Bits(kernel) if is_worth_it && self.dag.planes == 1 => {
                Some(kernel).filter(|_| !self.jump.kernel.alternates)
            }
            Program::Bits(_) | Program::Bytes(_) | Program::Range(_) => None,
        }
    }

    /// Works out the results of `batch`, by cutting those squares whose streams pass each other.
    #[inline(never)]
    pub(super) fn solve_with_streams(
        &mut self,
        batch: &mut [Job],
        level: u32,
        kernel: &BitKernel,
    ) -> Result<(), Stop> {
        self.jump.allowance.note_results(self.report.results - self.results_noted);
        self.results_noted = self.report.results;
        for job in batch.iter_mut().filter(|job| !self.jump.unfinished.has(job.quad)) {
            if let Some(result) = self.step_apart(job.quad, level, kernel)? {
                self.finish(job, result, level);
            }
        }
        let mut whole = Vec::from_iter(batch.iter().filter(|job| job.result == UNKNOWN).copied());
        self.solve(&mut whole, level)?;
        let open = batch.iter_mut().filter(|job| job.result == UNKNOWN);
        open.zip(whole).for_each(|(job, solved)| *job = solved);
        Ok(())
    }

    /// The result of a square, or `None` if it does not consist of streams that pass each other.
    fn step_apart(
        &mut self,
        square: Quad,
        level: u32,
        kernel: &BitKernel,
    ) -> Result<Option<Id>, Stop> {
        // A square that is stopped outside its parts' own jumps is reported as unfinished, and so is
        // stepped whole if memory is short. Otherwise it might be stopped at the same point for ever.
        let stopped = |worker: &mut Self| {
            worker.report_unfinished(&[Job { quad: square, result: UNKNOWN }], level, &[UNKNOWN; 9])
        };
        let (cuts, parts) = self.cut_apart(square, level, kernel).inspect_err(|_| stopped(self))?;
        let Some(&Cut { axis, .. }) = cuts.first() else { return Ok(None) };
        // This thread holds claims at this level, so it may not look the parts up in the memo.
        let mut results = Vec::new();
        for parts in parts.chunks(self.jump.batch) {
            self.compute(parts, level)?;
            results.extend(&self.joined[..parts.len()]);
        }
        let (last, before) = (results.pop().unwrap_or(EMPTY), self.report.results);
        let result = results.into_iter().zip(cuts).try_rfold(last, |after, (before, cut)| {
            let lane = cut.lane - (Axis::ALL[cut.axis].lane(1, 1) << (level - 2));
            self.overlay([before, after], level - 1, Cut { lane, ..cut })
        });
        self.jump.allowance.note_overlay(axis, level, self.report.results - before);
        result.map(Some).inspect_err(|_| stopped(self))
    }

    /// Returns the lines between a square's passing streams, and the parts that they leave.
    fn cut_apart(
        &mut self,
        mut rest: Quad,
        level: u32,
        kernel: &BitKernel,
    ) -> Result<(Vec<Cut>, Vec<Job>), Stop> {
        let (mut cuts, mut parts, allowance) = (Vec::new(), Vec::new(), self.jump.allowance);
        for axis in (0..Axis::ALL.len()).filter(|&axis| allowance.covers(axis)) {
            let before = self.report.results;
            let traffic = self.traffic(rest, level, axis, kernel)?;
            cuts.extend(traffic.iter().flat_map(Traffic::cuts).map(|lane| Cut { axis, lane }));
            // A cut through streams that repeat makes about one new square at each level.
            let cutting = cuts.len() as u64 * u64::from(level);
            allowance.note_attempt(axis, self.report.results - before + cutting);
            if traffic.is_some() {
                break;
            }
        }
        for &cut in &cuts {
            let part;
            [part, rest] = self.cut_children(rest, level, cut)?;
            parts.push(Job { quad: part, result: UNKNOWN });
        }
        parts.extend((!cuts.is_empty()).then_some(Job { quad: rest, result: UNKNOWN }));
        Ok((cuts, parts))
    }

    #[inline(always)]
    fn recall(&self, key: Quad, name: JumpName) -> Option<Id> {
        Some(self.memo.place(key, name).get(key, self.is_sharing)).filter(|&id| id != UNKNOWN)
    }

    #[inline(always)]
    fn remember(&mut self, key: Quad, name: JumpName, id: Id) -> Result<Id, Stop> {
        self.memo.place(key, name).set(key, id, self.is_sharing);
        self.count(1).map(|()| id)
    }

    fn leaf(&mut self, words: [u64; PLANE_WORDS]) -> Result<Id, Stop> {
        let mut id = [EMPTY];
        self.joiner.leaves(&words, &mut id)?;
        Ok(id[0])
    }

    fn node(&mut self, children: Quad) -> Result<Id, Stop> {
        let mut id = [EMPTY];
        self.joiner.nodes(&[children], &mut id)?;
        Ok(id[0])
    }
}
