//! Stepping streams of spaceships that pass each other, each one alone.
//!
//! Two streams that travel opposite ways are side by side in a new way at every moment, so their
//! squares never repeat, although each stream's own squares do. A large square that holds nothing but
//! [streams](super::super::traffic) is therefore cut along their lanes. Its parts are stepped
//! separately, and their results are laid over each other again.
//!
//! Surveying, cutting and overlaying are memoised beside the results of jumps, under names of their
//! own. They make no claims, since two threads seldom want the same one.

use std::array;

use super::{Job, Stop, Worker};
use crate::{
    cells::{
        tile::SIDE,
        tree::{
            EMPTY, FIRST_FREE_NAME, Id, JumpName, LEAF_LEVEL, PLANE_WORDS, Quad, TILE_LEVEL,
            UNKNOWN, ids, quad,
        },
    },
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

/// The survey of a square that holds something other than streams. Any other survey is a leaf with
/// the packed [`Traffic`], and this is no leaf's id.
const IRREGULAR: Id = 1;

/// A line between two lanes.
#[derive(Clone, Copy)]
struct Cut {
    /// An index into [`Axis::ALL`].
    axis: usize,
    /// The first lane after the line.
    lane: i32,
}

impl Cut {
    /// The same line, as each child of a square of this level sees it.
    fn in_children(self, level: u32) -> [Self; 4] {
        let offset = |index| Axis::ALL[self.axis].lane(index & 1, index >> 1) << (level - 1);
        [0, 1, 2, 3].map(|index| Self { lane: self.lane - offset(index), ..self })
    }

    fn key(self, id: Id) -> Quad {
        quad([id, self.lane as Id, self.axis as Id, 0])
    }
}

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

    /// A square's streams along one axis, or `None` if it holds anything else.
    fn traffic(
        &mut self,
        square: Quad,
        level: u32,
        axis: usize,
        kernel: &BitKernel,
    ) -> Result<Option<Traffic>, Stop> {
        let (survey, mut traffic) = (self.survey(square, level, axis, kernel)?, Traffic::default());
        let words = (survey != IRREGULAR).then(|| self.dag.leaf_words(survey));
        Ok(words.and_then(|words| traffic.add_packed(words, 0, Axis::ALL[axis])).map(|()| traffic))
    }

    /// Finds the streams of a square in which some child was overlaid from two sides of a line. Each
    /// side alone has far fewer different squares to survey. It returns `None` if that does not work.
    fn survey_by_sides(
        &mut self,
        square: Quad,
        level: u32,
        axis: usize,
        kernel: &BitKernel,
    ) -> Result<Option<Traffic>, Stop> {
        let origin = Cut { axis, lane: 0 };
        let children = ids(square).into_iter().zip(origin.in_children(level));
        let line = |(child, own): (Id, Cut)| {
            Some((self.recall(origin.key(child), LINE)? as i32 - LINE_BIAS) - own.lane)
        };
        let Some(lane) = children.filter(|it| it.0 != EMPTY).find_map(line) else {
            return Ok(None);
        };
        let [before, after] = self.cut_children(square, level, Cut { axis, lane })?;
        if before == [0; 2] || after == [0; 2] {
            return Ok(None);
        }
        let Some(mut both) = self.traffic(before, level, axis, kernel)? else { return Ok(None) };
        let Some(other) = self.traffic(after, level, axis, kernel)? else { return Ok(None) };
        // Streams of the two sides that became one would be close enough to affect each other.
        let count = both.len() + other.len();
        let added = both.add_packed(other.packed().into_iter(), 0, Axis::ALL[axis]);
        Ok(added.map(|()| both).filter(|both| both.len() == count))
    }

    /// Finds a square's streams along one axis. The nine overlapping squares of half its width
    /// between them show what becomes of every cell that is not at its own edge.
    fn survey(
        &mut self,
        square: Quad,
        level: u32,
        axis: usize,
        kernel: &BitKernel,
    ) -> Result<Id, Stop> {
        let name = SURVEY + axis as JumpName;
        if square == [0; 2] {
            return Ok(EMPTY);
        } else if let Some(known) = self.recall(square, name) {
            return Ok(known);
        }
        let traffic = if level == TILE_LEVEL {
            let mut rows = [0; SIDE];
            self.dag.tile_rows(ids(square), 0, |row, cells| rows[row] = cells);
            Traffic::of_tile(rows, Axis::ALL[axis], (kernel, self.jump.kernel.level))
        } else if level >= MIN_LEVEL
            && let Some(traffic) = self.survey_by_sides(square, level, axis, kernel)?
        {
            Some(traffic)
        } else {
            let nine = super::stages::nine(self.nodes.quads(square));
            nine.iter().for_each(|&part| self.memo.place(part, name).prefetch());
            let mut traffic = Some(Traffic::default());
            for (part, index) in nine.into_iter().zip(0..) {
                let Some(streams) = &mut traffic else { break };
                let survey = self.survey(part, level - 1, axis, kernel)?;
                let (axis, words) = (Axis::ALL[axis], || self.dag.leaf_words(survey));
                let offset = axis.lane(index % 3, index / 3) << (level - 2);
                if survey == IRREGULAR || streams.add_packed(words(), offset, axis).is_none() {
                    traffic = None;
                }
            }
            traffic
        };
        let survey = traffic.map_or(Ok(IRREGULAR), |traffic| self.leaf(traffic.packed()))?;
        self.remember(square, name, survey)
    }

    /// Divides a square's cells into those before a line and those after it.
    fn cut(&mut self, id: Id, level: u32, cut: Cut) -> Result<[Id; 2], Stop> {
        let (axis, key) = (Axis::ALL[cut.axis], cut.key(id));
        if id == EMPTY || cut.lane > *axis.lanes(level).end() {
            return Ok([id, EMPTY]);
        } else if cut.lane <= *axis.lanes(level).start() {
            return Ok([EMPTY, id]);
        } else if let [Some(before), Some(after)] = [CUT, CUT + 1].map(|it| self.recall(key, it)) {
            return Ok([before, after]);
        }
        let [before, after] = if level == LEAF_LEVEL {
            let (cells, mask) =
                (self.dag.leaf_part::<PLANE_WORDS>(id, 0), axis.leaf_below(cut.lane));
            [0, u64::MAX].map(|flip| self.leaf(array::from_fn(|at| cells[at] & (mask[at] ^ flip))))
        } else {
            self.cut_children(self.nodes.get(id).quad(), level, cut)?.map(|it| self.node(it))
        };
        self.remember_cut(key, [before?, after?])
    }

    fn cut_children(&mut self, square: Quad, level: u32, cut: Cut) -> Result<[Quad; 2], Stop> {
        let mut sides = [[EMPTY; 4]; 2];
        for (index, (child, cut)) in ids(square).into_iter().zip(cut.in_children(level)).enumerate()
        {
            [sides[0][index], sides[1][index]] = self.cut(child, level - 1, cut)?;
        }
        Ok(sides.map(quad))
    }

    /// The square with the cells of both `sides` of a line.
    fn overlay(&mut self, sides: [Id; 2], level: u32, cut: Cut) -> Result<Id, Stop> {
        let key = quad([sides[0], sides[1], 0, 0]);
        if sides.contains(&EMPTY) {
            return Ok(sides[0] | sides[1]);
        } else if let Some(known) = self.recall(key, OVERLAY) {
            return Ok(known);
        }
        let both = if level == LEAF_LEVEL {
            let [one, other] = sides.map(|id| self.dag.leaf_part::<PLANE_WORDS>(id, 0));
            self.leaf(array::from_fn(|word| one[word] | other[word]))?
        } else {
            let ([one, other], mut children) = (sides.map(|id| self.dag.children(id)), [EMPTY; 4]);
            for (one, other) in
                one.into_iter().zip(other).filter(|it| it.0 != EMPTY && it.1 != EMPTY)
            {
                self.memo.place(quad([one, other, 0, 0]), OVERLAY).prefetch();
                [one, other].into_iter().for_each(|id| self.dag.prefetch(id));
            }
            for (index, cut) in cut.in_children(level).into_iter().enumerate() {
                children[index] = self.overlay([one[index], other[index]], level - 1, cut)?;
            }
            self.node(quad(children))?
        };
        // A square that is large enough will soon be cut along the same line again.
        if level + 1 >= MIN_LEVEL {
            let line = Cut { lane: 0, ..cut }.key(both);
            self.memo.place(line, LINE).prefetch_to_write();
            self.remember_cut(cut.key(both), sides)?;
            self.remember(line, LINE, (cut.lane + LINE_BIAS) as Id)?;
        }
        self.remember(key, OVERLAY, both)
    }

    fn remember_cut(&mut self, key: Quad, [before, after]: [Id; 2]) -> Result<[Id; 2], Stop> {
        self.memo.place(key, CUT + 1).prefetch_to_write();
        Ok([self.remember(key, CUT, before)?, self.remember(key, CUT + 1, after)?])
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
