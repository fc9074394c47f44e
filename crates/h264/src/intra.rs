//! Intra prediction: predicting a macroblock from the decoded samples above it and to its left.
//!
//! The sides of cells run down and across, so only the vertical, horizontal and DC (flat) modes are
//! tried.

use std::array;

use rusty_h264_common::predict::{LUMA_4X4_SCAN_XY, chroma8x8_dc};

use super::{
    macroblock::{Macroblock, Site},
    neighbours::{FLAT, Summary},
    planes::{Block, Plane, Planes, Samples, distance, part, set_part, squared_error},
    residual::Residual,
};

/// The decoded samples just above a block and just to its left. Each is `None` if it would be
/// outside the picture.
#[derive(Clone, Copy)]
struct Edges<const N: usize> {
    above: Option<[u8; N]>,
    left: Option<[u8; N]>,
}

impl<const N: usize> Edges<N> {
    fn of(plane: &Plane, [x, y]: [usize; 2]) -> Self {
        Self {
            above: y.checked_sub(1).map(|y| plane.row([x, y])),
            left: x.checked_sub(1).map(|x| plane.column([x, y])),
        }
    }

    fn down(self) -> Option<Block<N>> {
        self.above.map(|above| [above; N])
    }

    fn across(self) -> Option<Block<N>> {
        self.left.map(|left| array::from_fn(|y| [left[y]; N]))
    }

    fn flat(self) -> Block<N> {
        let sum = |edge: [u8; N]| edge.iter().map(|&sample| usize::from(sample)).sum::<usize>();
        let mean = match (self.above, self.left) {
            (Some(above), Some(left)) => (sum(above) + sum(left) + N) / (2 * N),
            (Some(edge), None) | (None, Some(edge)) => (sum(edge) + N / 2) / N,
            (None, None) => 128,
        };
        [[mean as u8; N]; N]
    }

    /// Returns the luma prediction mode with the least cost, its prediction, and that cost. The
    /// cost is the sum of absolute differences from `source`, plus `extra(mode)`.
    fn closest(self, source: &Block<N>, extra: impl Fn(u8) -> u32) -> (u8, Block<N>, u32) {
        let rated = |mode, block| (mode, block, distance(source, &block) + extra(mode));
        let mut best = rated(FLAT, self.flat());
        for (mode, block) in [(0, self.down()), (1, self.across())] {
            best =
                block.map(|block| rated(mode, block)).filter(|it| it.2 <= best.2).unwrap_or(best);
        }
        best
    }
}

/// Returns the cheapest intra coding of `site`, predicted from the `decoded` samples around it.
/// Returns `None` unless its rate-distortion cost is less than `rival`.
pub fn predict(site: &Site, decoded: &Planes, rival: f32) -> Option<Macroblock> {
    let (source, quantiser) = (&site.source, site.quantiser);
    let edges = Edges::<16>::of(&decoded.luma, site.at);
    let (mode, luma, whole_distance) = edges.closest(&source.luma, |_| 0);
    let (chroma_mode, chroma) = predict_chroma(site, decoded);
    let (mut samples, mut residual) = (Samples { luma, chroma }, Residual::default());

    // Intra 4 × 4 spends at least 16 bits on its blocks' modes, so it is not tried if the 16 × 16
    // prediction is already close.
    let is_plain = whole_distance as f32 <= 64.0 * quantiser.bit_distance;
    let blocks =
        if is_plain { None } else { Some(predict_blocks(site, edges, rival, &mut residual)?) };
    quantiser.correct_chroma(source, &mut samples, &mut residual);
    let mut best = None;
    if let Some((summary, luma, blocks_distance)) = blocks {
        best = Some(site.in_blocks(summary, chroma_mode, &residual, Samples { luma, ..samples }));
        if whole_distance > 2 * blocks_distance {
            return best.filter(|best| best.cost < rival);
        }
        residual.luma = Default::default();
    }
    quantiser.correct_whole_luma(source, &mut samples, &mut residual);
    let whole = site.whole([mode, chroma_mode], &residual, samples);
    Some(best.filter(|best| best.cost < whole.cost).unwrap_or(whole))
        .filter(|best| best.cost < rival)
}

/// Codes the luma of `site` as sixteen intra-predicted 4 × 4 blocks, and puts their levels in
/// `residual`.
///
/// Returns the blocks' modes, the luma as decoded, and the summed cost of the predictions. Returns
/// `None` as soon as a low estimate of the rate-distortion cost passes `rival`.
fn predict_blocks(
    site: &Site,
    outer: Edges<16>,
    rival: f32,
    residual: &mut Residual,
) -> Option<(Summary, Block<16>, u32)> {
    let (mut summary, mut luma, mut total) = (Summary::default(), [[0; 16]; 16], 0);
    let (price, surprise) =
        (site.quantiser.bit_price, (3.0 * site.quantiser.bit_distance).ceil() as u32);
    let mut least_cost = 20.0 * price;
    for (x, y) in LUMA_4X4_SCAN_XY {
        let above = if y > 0 { Some(luma[4 * y - 1]) } else { outer.above };
        let edges = Edges::<4> {
            above: above.map(|above| above.as_chunks().0[x]),
            left: match x {
                0 => outer.left.map(|left| left.as_chunks().0[y]),
                _ => Some(array::from_fn(|row| luma[4 * y + row][4 * x - 1])),
            },
        };
        let (source, expected) =
            (part(&site.source.luma, [x, y]), site.neighbours.expected_mode(&summary, [x, y]));
        let (mode, mut block, distance) =
            edges.closest(&source, |mode| surprise * u32::from(mode != expected));
        residual.luma[y][x] = site.quantiser.correct(&source, &mut block);
        set_part(&mut luma, [x, y], &block);
        (summary.modes[y][x], total) = (mode, total + distance);

        let levels =
            residual.luma[y][x].map_or(0, |levels| levels.iter().filter(|&&it| it != 0).count());
        least_cost += squared_error(&source, &block) as f32
            + 3.0 * price * (levels + usize::from(mode != expected)) as f32;
        if least_cost > rival {
            return None;
        }
    }
    Some((summary, luma, total))
}

fn predict_chroma(site: &Site, decoded: &Planes) -> (u8, [Block<8>; 2]) {
    let edges =
        decoded.chroma.each_ref().map(|plane| Edges::<8>::of(plane, site.at.map(|at| at / 2)));
    let flat = edges.map(|Edges { above, left }| {
        let [top, side] = [above, left].map(Option::unwrap_or_default);
        let samples = chroma8x8_dc(above.is_some(), left.is_some(), &top, &side);
        array::from_fn(|y| samples.as_chunks().0[y])
    });
    let both =
        |predict: fn(Edges<8>) -> Option<Block<8>>| Some([predict(edges[0])?, predict(edges[1])?]);
    let [blue, red] = &site.source.chroma;
    [(0, Some(flat)), (1, both(Edges::across)), (2, both(Edges::down))]
        .into_iter()
        .filter_map(|(mode, blocks)| Some((mode, blocks?)))
        .min_by_key(|(_, blocks)| distance(blue, &blocks[0]) + distance(red, &blocks[1]))
        .unwrap_or((0, flat))
}
