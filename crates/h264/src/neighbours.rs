//! What a macroblock's code takes for granted from those before it (H.264, 8.3.1.1, 8.4.1 and 9.2.1).

use rusty_h264_common::predict::nc_from_neighbors;

/// The mode that predicts a block as the mean of its edges.
pub const FLAT: u8 = 2;

/// Where pixels are copied from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// 0 is the latest reference picture.
    pub reference: u8,
    /// In whole pixels.
    pub vector: [i16; 2],
}

impl Motion {
    /// That of a macroblock that copies nothing.
    const NONE: Self = Self { reference: u8::MAX, vector: [0; 2] };
}

/// What later macroblocks need of one. Its arrays are by row and column.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub motions: [[Motion; 2]; 2],
    pub modes: [[u8; 4]; 4],
    /// The levels in each block of luma and of the two chromas, which use a quarter of theirs.
    pub counts: [[[u8; 4]; 4]; 3],
}

impl Default for Summary {
    fn default() -> Self {
        Self { motions: [[Motion::NONE; 2]; 2], modes: [[FLAT; 4]; 4], counts: Default::default() }
    }
}

/// A part of a macroblock with one motion, in units of 8 pixels.
#[derive(Clone, Copy)]
pub struct Partition {
    pub at: [usize; 2],
    pub size: [usize; 2],
}

impl Partition {
    pub const WHOLE: Self = Self { at: [0; 2], size: [2; 2] };

    /// The ways to divide a macroblock, in the order of their codes.
    pub const SHAPES: [&[Self]; 4] = [
        &[Self::WHOLE],
        &[Self { at: [0, 0], size: [2, 1] }, Self { at: [0, 1], size: [2, 1] }],
        &[Self { at: [0, 0], size: [1, 2] }, Self { at: [1, 0], size: [1, 2] }],
        &[Self::quarter(0, 0), Self::quarter(1, 0), Self::quarter(0, 1), Self::quarter(1, 1)],
    ];

    const fn quarter(x: usize, y: usize) -> Self {
        Self { at: [x, y], size: [1; 2] }
    }
}

/// `None` is beyond the picture.
#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    left: Option<&'a Summary>,
    /// From left to right.
    above: [Option<&'a Summary>; 3],
}

impl<'a> Neighbours<'a> {
    /// Those of the macroblock that follows `coded`.
    pub fn after(coded: &'a [Summary], columns: usize) -> Self {
        let column = coded.len() % columns;
        let back = |steps: usize, is_inside: bool| {
            coded.get(coded.len().checked_sub(steps).filter(|_| is_inside)?)
        };
        let above = [
            back(columns + 1, column > 0),
            back(columns, true),
            back(columns - 1, column + 1 < columns),
        ];
        Self { left: back(1, column > 0), above }
    }

    /// The values to the left of a block and above it, in a grid of `side` × `side` to a macroblock.
    fn beside(
        self,
        own: &Summary,
        [x, y]: [usize; 2],
        side: usize,
        grid: impl Fn(&Summary) -> &[[u8; 4]; 4],
    ) -> [Option<u8>; 2] {
        let left = if x > 0 { Some(own) } else { self.left };
        let above = if y > 0 { Some(own) } else { self.above[1] };
        [
            left.map(|left| grid(left)[y][(x + side - 1) % side]),
            above.map(|above| grid(above)[(y + side - 1) % side][x]),
        ]
    }

    pub fn expected_count(self, own: &Summary, plane: usize, block: [usize; 2]) -> i32 {
        let side = if plane == 0 { 4 } else { 2 };
        let [left, above] = self.beside(own, block, side, |summary| &summary.counts[plane]);
        nc_from_neighbors(left, above)
    }

    pub fn expected_mode(self, own: &Summary, block: [usize; 2]) -> u8 {
        let [left, above] = self.beside(own, block, 4, |summary| &summary.modes);
        left.min(above).unwrap_or(FLAT)
    }

    /// The motions to the left of a partition, above it, and at one of its upper corners.
    pub fn motions(self, own: &[[Motion; 2]; 2], partition: Partition) -> [Option<Motion>; 3] {
        // Counted from the quarter beyond the macroblock's top-left corner.
        let motion = |x: usize, y: usize| match (x, y) {
            (_, 0) => self.above[x.div_ceil(2)].map(|above| above.motions[1][(x + 1) % 2]),
            (0, _) => self.left.map(|left| left.motions[y - 1][1]),
            _ => own[y - 1].get(x - 1).copied(),
        };
        let [x, y] = partition.at;
        let corner = motion(x + 1 + partition.size[0], y).or_else(|| motion(x, y));
        [motion(x, y + 1), motion(x + 1, y), corner]
    }

    /// The vector of a macroblock that is skipped.
    pub fn skip_motion(self) -> Motion {
        let around = self.motions(&Default::default(), Partition::WHOLE);
        let is_still =
            around[..2].iter().any(|motion| motion.unwrap_or_default() == Motion::default());
        let vector = if is_still { [0; 2] } else { expected_vector(around, Partition::WHOLE, 0) };
        Motion { reference: 0, vector }
    }
}

/// The vector that a partition's is written as a difference from.
pub fn expected_vector(
    around: [Option<Motion>; 3],
    partition: Partition,
    reference: u8,
) -> [i16; 2] {
    if let [Some(left), None, None] = around {
        return left.vector;
    }
    let [left, above, corner] = around.map(|motion| motion.unwrap_or(Motion::NONE));
    let favoured = match (partition.size, partition.at) {
        ([2, 1], [_, 0]) => above,
        ([2, 1], _) | ([1, 2], [0, _]) => left,
        ([1, 2], _) => corner,
        _ => Motion::NONE,
    };
    match [favoured, left, above, corner].map(|motion| motion.reference == reference) {
        [true, ..] => favoured.vector,
        [_, true, false, false] => left.vector,
        [_, false, true, false] => above.vector,
        [_, false, false, true] => corner.vector,
        _ => [0, 1].map(|axis| {
            let [a, b] = [left.vector[axis], above.vector[axis]];
            corner.vector[axis].clamp(a.min(b), a.max(b))
        }),
    }
}
