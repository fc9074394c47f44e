//! Surveying a square, to find the streams that it holds along one axis.

use super::{Cut, LINE, LINE_BIAS, MIN_LEVEL, SURVEY, Stop, Worker};
use crate::{
    cells::{
        tile::SIDE,
        tree::{EMPTY, Id, JumpName, Quad, TILE_LEVEL, ids},
    },
    engine::{
        hashlife::{
            jump::stages::nine,
            traffic::{Axis, Traffic},
        },
        kernel::BitKernel,
    },
};

/// The survey of a square that holds something other than streams. Any other survey is a leaf with
/// the packed [`Traffic`], and this is no leaf's id.
const IRREGULAR: Id = 1;

impl Worker<'_> {
    /// A square's streams along one axis, or `None` if it holds anything else.
    pub(super) fn traffic(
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
            let nine = nine(self.nodes.quads(square));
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
}
