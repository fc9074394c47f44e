//! Pictures as luma and chroma planes in 4:2:0, and square blocks of their samples.

use std::{array, iter};

pub type Block<const N: usize> = [[u8; N]; N];

/// The samples of one colour component of a picture.
#[derive(Debug, Default)]
pub struct Plane {
    /// The number of samples in a row.
    pub width: usize,
    /// The samples, row by row.
    pub samples: Vec<u8>,
}

impl Plane {
    #[inline(always)]
    pub(crate) fn block<const N: usize>(&self, [x, y]: [usize; 2]) -> Block<N> {
        let mut block = [[0; N]; N];
        for (y, row) in (y..).zip(&mut block) {
            *row = self.row([x, y]);
        }
        block
    }

    #[inline(always)]
    pub(crate) fn row<const N: usize>(&self, [x, y]: [usize; 2]) -> [u8; N] {
        let mut row = [0; N];
        row.copy_from_slice(&self.samples[y * self.width + x..][..N]);
        row
    }

    fn has_same<const N: usize>(&self, other: &Self, [x, y]: [usize; 2]) -> bool {
        (y..y + N).all(|y| self.row::<N>([x, y]) == other.row([x, y]))
    }

    pub(crate) fn column<const N: usize>(&self, [x, y]: [usize; 2]) -> [u8; N] {
        array::from_fn(|row| self.samples[(y + row) * self.width + x])
    }

    /// Returns the block at a position that is given in half samples, with the bilinear
    /// interpolation that a decoder uses for chroma.
    #[inline(always)]
    fn between<const N: usize>(&self, [x, y]: [usize; 2]) -> Block<N> {
        if x % 2 + y % 2 == 0 {
            return self.block([x / 2, y / 2]);
        }
        let mut sums = [[2; N]; N];
        for [dx, dy] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
            let block = self.block::<N>([(x + dx) / 2, (y + dy) / 2]);
            iter::zip(sums.as_flattened_mut(), block.as_flattened())
                .for_each(|(sum, &sample)| *sum += u16::from(sample));
        }
        sums.map(|row| row.map(|sum| (sum / 4) as u8))
    }

    fn put<const N: usize>(&mut self, [x, y]: [usize; 2], block: &Block<N>) {
        for (y, row) in (y..).zip(block) {
            self.samples[y * self.width + x..][..N].copy_from_slice(row);
        }
    }
}

/// The luma and chroma planes of a picture in 4:2:0, padded to a whole number of macroblocks.
#[derive(Debug, Default)]
pub struct Planes {
    /// The width and the height of the luma plane, which are whole macroblocks.
    pub size: [usize; 2],
    /// The luma plane.
    pub luma: Plane,
    /// The blue and the red chroma planes, at half the width and half the height.
    pub chroma: [Plane; 2],
}

impl Planes {
    pub(crate) fn new(macroblocks: [usize; 2]) -> Self {
        let plane = |side: usize| Plane {
            width: side * macroblocks[0],
            samples: vec![0; side * side * macroblocks[0] * macroblocks[1]],
        };
        Self {
            size: macroblocks.map(|count| 16 * count),
            luma: plane(16),
            chroma: [8; 2].map(plane),
        }
    }

    /// Returns the samples of the `N` × `N` square whose top-left pixel is `at`.
    pub(crate) fn square<const N: usize, const HALF: usize>(
        &self,
        at: [usize; 2],
    ) -> Square<N, HALF> {
        let [blue, red] = &self.chroma;
        Square { luma: self.luma.block(at), chroma: [blue.between(at), red.between(at)] }
    }

    /// Returns whether the macroblock at `at` has the same samples in `self` and in `other`.
    pub(crate) fn has_same(&self, other: &Self, at: [usize; 2]) -> bool {
        let half = at.map(|pixel| pixel / 2);
        self.luma.has_same::<16>(&other.luma, at)
            && iter::zip(&self.chroma, &other.chroma)
                .all(|(one, other)| one.has_same::<8>(other, half))
    }

    pub(crate) fn put(&mut self, at: [usize; 2], samples: &Samples) {
        self.luma.put(at, &samples.luma);
        for (plane, block) in iter::zip(&mut self.chroma, &samples.chroma) {
            plane.put(at.map(|pixel| pixel / 2), block);
        }
    }
}

/// The luma and chroma samples of a square of `N` × `N` pixels. `HALF` must be half of `N`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square<const N: usize, const HALF: usize> {
    pub luma: Block<N>,
    pub chroma: [Block<HALF>; 2],
}

/// A macroblock's pixels.
pub type Samples = Square<16, 8>;

impl<const N: usize, const HALF: usize> Square<N, HALF> {
    pub const BLANK: Self = Self { luma: [[0; N]; N], chroma: [[[0; HALF]; HALF]; 2] };

    pub fn distance(&self, other: &Self) -> u32 {
        let chroma = |plane: usize| distance(&self.chroma[plane], &other.chroma[plane]);
        distance(&self.luma, &other.luma) + chroma(0) + chroma(1)
    }

    pub fn squared_error(&self, other: &Self) -> u32 {
        let chroma = |plane: usize| squared_error(&self.chroma[plane], &other.chroma[plane]);
        squared_error(&self.luma, &other.luma) + chroma(0) + chroma(1)
    }
}

/// Returns the sum of absolute differences (SAD) between two blocks.
pub fn distance<const N: usize>(one: &Block<N>, other: &Block<N>) -> u32 {
    let pairs = iter::zip(one.as_flattened(), other.as_flattened());
    pairs.fold(0, |sum, (&one, &other)| sum.wrapping_add(one.abs_diff(other).into()))
}

pub fn squared_error<const N: usize>(one: &Block<N>, other: &Block<N>) -> u32 {
    let pairs = iter::zip(one.as_flattened(), other.as_flattened());
    pairs.fold(0, |sum, (&one, &other)| {
        let difference = u32::from(one.abs_diff(other));
        sum.wrapping_add(difference.wrapping_mul(difference))
    })
}

/// Returns the `N` × `N` block in column `x` and row `y` of the blocks that tile `whole`.
pub fn part<const N: usize, const WHOLE: usize>(
    whole: &Block<WHOLE>,
    [x, y]: [usize; 2],
) -> Block<N> {
    array::from_fn(|row| whole[N * y + row].as_chunks().0[x])
}

pub fn set_part<const N: usize, const WHOLE: usize>(
    whole: &mut Block<WHOLE>,
    [x, y]: [usize; 2],
    part: &Block<N>,
) {
    for (row, samples) in iter::zip(&mut whole[N * y..], part) {
        row.as_chunks_mut().0[x] = *samples;
    }
}
