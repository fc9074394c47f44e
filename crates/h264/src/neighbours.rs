//! The predictions that H.264 makes from a macroblock's neighbours: intra modes, motion vectors and
//! coefficient counts (sections 8.3.1.1, 8.4.1 and 9.2.1).

use rusty_h264_common::predict::nc_from_neighbors;

/// The number of the DC intra mode for luma, which predicts a block as the mean of its edges.
pub const FLAT: u8 = 2;

/// The reference picture and the motion vector from which a partition's pixels are copied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// The index of the reference picture, where 0 is the latest.
    pub reference: u8,
    /// The motion vector, in whole pixels.
    pub vector: [i16; 2],
}

impl Motion {
    /// The motion of an intra macroblock, which matches no reference picture.
    const NONE: Self = Self { reference: u8::MAX, vector: [0; 2] };
}

/// What is kept of a coded macroblock in order to predict later ones. The arrays of blocks are
/// indexed by row and then by column.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub motions: [[Motion; 2]; 2],
    pub modes: [[u8; 4]; 4],
    /// The number of non-zero levels in each 4 × 4 block, for luma and then for the two chroma
    /// planes. A chroma plane uses only the top-left 2 × 2 of its array.
    pub counts: [[[u8; 4]; 4]; 3],
}

impl Default for Summary {
    fn default() -> Self {
        Self { motions: [[Motion::NONE; 2]; 2], modes: [[FLAT; 4]; 4], counts: Default::default() }
    }
}

/// A part of a macroblock that has one motion. Its position and size are in units of 8 pixels.
#[derive(Clone, Copy)]
pub struct Partition {
    pub at: [usize; 2],
    pub size: [usize; 2],
}

impl Partition {
    pub const WHOLE: Self = Self { at: [0; 2], size: [2; 2] };

    /// The four ways to partition a macroblock, indexed by their `mb_type` in a P slice.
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

/// The coded macroblocks next to the current one. A neighbour outside the picture is `None`.
#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    left: Option<&'a Summary>,
    /// The macroblocks above and to the left, directly above, and above and to the right.
    above: [Option<&'a Summary>; 3],
}

impl<'a> Neighbours<'a> {
    /// Returns the neighbours of the macroblock that follows those in `coded`, in a picture that is
    /// `columns` macroblocks wide.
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

    /// Returns the values that `grid` holds for the blocks to the left of and above block `[x, y]`.
    /// A macroblock has `side` × `side` blocks, and `own` describes the current one.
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

    /// Returns the motions from which a partition's vector is predicted: those to its left, above
    /// it, and at its upper right corner, or its upper left if that is not available.
    pub fn motions(self, own: &[[Motion; 2]; 2], partition: Partition) -> [Option<Motion>; 3] {
        // `x` and `y` count 8 × 8 quarters, and the macroblock's own top-left quarter is at (1, 1).
        let motion = |x: usize, y: usize| match (x, y) {
            (_, 0) => self.above[x.div_ceil(2)].map(|above| above.motions[1][(x + 1) % 2]),
            (0, _) => self.left.map(|left| left.motions[y - 1][1]),
            _ => own[y - 1].get(x - 1).copied(),
        };
        let [x, y] = partition.at;
        let corner = motion(x + 1 + partition.size[0], y).or_else(|| motion(x, y));
        [motion(x, y + 1), motion(x + 1, y), corner]
    }

    /// Returns the motion that a decoder infers for the current macroblock if it is skipped.
    pub fn skip_motion(self) -> Motion {
        let around = self.motions(&Default::default(), Partition::WHOLE);
        let is_still =
            around[..2].iter().any(|motion| motion.unwrap_or_default() == Motion::default());
        let vector = if is_still { [0; 2] } else { expected_vector(around, Partition::WHOLE, 0) };
        Motion { reference: 0, vector }
    }
}

/// Returns the predicted motion vector of a partition, given the motions `around` it. The stream
/// holds only the difference between the true vector and this one.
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
