//! Cutting a square along a line between two lanes, and laying two sides over each other again.

use std::array;

use super::{CUT, LINE, LINE_BIAS, MIN_LEVEL, OVERLAY, Stop, Worker};
use crate::{
    cells::tree::{EMPTY, Id, LEAF_LEVEL, PLANE_WORDS, Quad, ids, quad},
    engine::hashlife::traffic::Axis,
};

/// A line between two lanes.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// An index into [`Axis::ALL`].
    pub axis: usize,
    /// The first lane after the line.
    pub lane: i32,
}

impl Cut {
    /// The same line, as each child of a square of this level sees it.
    pub fn in_children(self, level: u32) -> [Self; 4] {
        let offset = |index| Axis::ALL[self.axis].lane(index & 1, index >> 1) << (level - 1);
        [0, 1, 2, 3].map(|index| Self { lane: self.lane - offset(index), ..self })
    }

    pub fn key(self, id: Id) -> Quad {
        quad([id, self.lane as Id, self.axis as Id, 0])
    }
}

impl Worker<'_> {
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

    pub(super) fn cut_children(
        &mut self,
        square: Quad,
        level: u32,
        cut: Cut,
    ) -> Result<[Quad; 2], Stop> {
        let mut sides = [[EMPTY; 4]; 2];
        for (index, (child, cut)) in ids(square).into_iter().zip(cut.in_children(level)).enumerate()
        {
            [sides[0][index], sides[1][index]] = self.cut(child, level - 1, cut)?;
        }
        Ok(sides.map(quad))
    }

    /// The square with the cells of both `sides` of a line.
    pub(super) fn overlay(&mut self, sides: [Id; 2], level: u32, cut: Cut) -> Result<Id, Stop> {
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
}
