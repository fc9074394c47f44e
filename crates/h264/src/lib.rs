//! H.264 for pictures of cells. The transforms and the entropy code are a crate's; the choices are here.
//!
//! A general encoder suits Life badly: it deblocks edges that are meant, looks for motion where there
//! is none, and cannot pause inside a frame. This one copies what has not changed, or has come back,
//! with no further thought, and looks for the rest a whole number of cells away.

mod cell_map;
mod headers;
mod inter;
mod intra;
mod level;
mod macroblock;
mod neighbours;
mod planes;
mod residual;
#[cfg(test)]
mod tests;

use rusty_h264_common::BitWriter;

pub use self::{
    cell_map::CellGrid,
    headers::parameter_sets,
    level::Level,
    planes::{Plane, Planes},
};
use self::{
    cell_map::CellMap,
    headers::Slice,
    inter::{Prices, Search},
    macroblock::{Code, Macroblock, Site, first_intra_kind},
    neighbours::{Motion, Neighbours, Summary},
    residual::{Quantiser, Residual},
};

/// Enough for a glider to come back to its shape, and for the common oscillators.
const MAX_REFERENCES: u64 = 4;

/// This bounds their memory: four at 4K, and one at 8K.
const MAX_REFERENCE_MACROBLOCKS: u64 = 139_264;

/// A still macroblock is coded again once the quantiser is this much finer than it was for it.
const REFINEMENT: u8 = 4;

/// At less than the cost of so many bits, a skipped macroblock is not compared with other copies, nor a
/// copy with a prediction from the edges.
const CHEAP_SKIP_BITS: f32 = 24.0;
const CHEAP_COPY_BITS: f32 = 96.0;

/// The largest number of bytes that [`Encoder::repeat`] returns.
pub const REPEAT_BYTES: u64 = 18;

/// The picture size and the frame rate of a video.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The width and the height in pixels, which must both be even.
    pub size: [u32; 2],
    /// The frame rate.
    pub frames_per_second: u32,
}

impl Format {
    /// Returns the number of macroblocks across and down.
    pub fn macroblocks(self) -> [usize; 2] {
        self.size.map(|side| side.div_ceil(16) as usize)
    }

    /// In macroblocks.
    fn area(self) -> u64 {
        self.macroblocks().iter().product::<usize>() as u64
    }

    /// No more than the lowest level has room for.
    fn references(self) -> usize {
        let room = Level::least_for(self).in_references.min(MAX_REFERENCE_MACROBLOCKS);
        (room / self.area()).clamp(1, MAX_REFERENCES) as usize
    }
}

/// A picture as it was given, and as a player will have it.
#[derive(Debug)]
pub struct Coded {
    /// The picture to encode, which the caller fills in.
    pub source: Planes,
    decoded: Planes,
    cells: CellMap,
    /// For each reference picture, the motion vector that undoes the camera's movement since then.
    pans: Vec<[i16; 2]>,
    /// The quantiser that each macroblock was last corrected with.
    steps: Vec<u8>,
    /// The most that any of its luma samples is off by.
    tolerance: u8,
}

/// One try at coding a picture.
#[derive(Debug)]
pub struct Attempt {
    quantiser: Quantiser,
    /// A macroblock with a luma sample that would be further off than this is sent as it is.
    tolerance: u8,
    bits: BitWriter,
    summaries: Vec<Summary>,
    /// The macroblocks since the last that was written.
    skipped: u32,
}

/// Codes a keyframe and the frames that depend on it.
#[derive(Debug)]
pub struct Encoder {
    format: Format,
    next: Slice,
    /// The latest first.
    references: Vec<Coded>,
    /// Planes to use again.
    spare: Vec<Planes>,
}

impl Encoder {
    /// Starts the group of pictures that has the number `group` in its video.
    pub fn new(format: Format, group: u32) -> Self {
        let next = Slice { group, frames_before: 0, references_before: 0, is_reference: true };
        Self { format, next, references: Vec::new(), spare: Vec::new() }
    }

    /// Returns room for a picture, whose `source` the caller is to fill.
    ///
    /// Both arguments only guide the motion search. `cells` are the square cells that the picture
    /// shows. `pans` has a vector for each picture that has been accepted, the latest first: how
    /// many pixels away that picture showed what is now in the middle.
    pub fn prepare(
        &mut self,
        cells: Option<CellGrid>,
        pans: impl Iterator<Item = [i16; 2]>,
    ) -> Coded {
        let [source, decoded] = [(); 2]
            .map(|()| self.spare.pop().unwrap_or_else(|| Planes::new(self.format.macroblocks())));
        Coded {
            source,
            decoded,
            cells: cells.map(CellMap::of).unwrap_or_default(),
            pans: pans.chain(std::iter::repeat([0; 2])).take(self.references.len()).collect(),
            steps: vec![0; self.format.area() as usize],
            tolerance: u8::MAX,
        }
    }

    /// Starts a picture in which no luma sample will be off by more than `tolerance`.
    pub fn begin(&self, quantiser: u8, tolerance: u8) -> Attempt {
        let quantiser = Quantiser::new(quantiser);
        Attempt {
            quantiser,
            tolerance,
            bits: self.next.header(self.format, quantiser.step),
            summaries: Vec::with_capacity(self.format.area() as usize),
            skipped: 0,
        }
    }

    /// Codes up to `count` more macroblocks, and returns the frame after the last.
    pub fn advance(
        &self,
        picture: &mut Coded,
        attempt: &mut Attempt,
        count: usize,
    ) -> Option<Vec<u8>> {
        let (columns, reach) = (self.format.macroblocks()[0], Level::least_for(self.format).reach);
        let prices = Prices::new(attempt.quantiser);
        picture.tolerance = attempt.tolerance;
        for index in (attempt.summaries.len()..picture.steps.len()).take(count) {
            let at = [index % columns * 16, index / columns * 16];
            let neighbours = Neighbours::after(&attempt.summaries, columns);
            let seen = (0..).zip(&self.references).find(|(_, earlier)| {
                earlier.steps[index] < attempt.quantiser.step + REFINEMENT
                    && earlier.tolerance <= attempt.tolerance
                    && earlier.source.has_same(&picture.source, at)
            });
            picture.steps[index] = seen.map_or(attempt.quantiser.step, |(_, it)| it.steps[index]);
            // Most of most pictures goes this way.
            if let Some((0, latest)) = seen
                && neighbours.skip_motion() == Motion::default()
            {
                picture.decoded.put(at, &latest.decoded.square(at));
                attempt.skip(Summary { motions: Default::default(), ..Summary::default() });
                continue;
            }
            let (source, references) = (picture.source.square(at), &self.references[..]);
            let site = &Site {
                at,
                source,
                neighbours,
                quantiser: attempt.quantiser,
                references: references.len(),
            };
            let macroblock = match seen {
                Some((reference, earlier)) => {
                    let motions = [[Motion { reference, vector: [0; 2] }; 2]; 2];
                    site.copied(motions, &Residual::default(), earlier.decoded.square(at))
                }
                None => choose(
                    &Search {
                        site,
                        cells: &picture.cells,
                        references,
                        pans: &picture.pans,
                        prices: &prices,
                        reach,
                    },
                    &picture.decoded,
                ),
            };
            let macroblock = site.within(attempt.tolerance, macroblock);
            picture.decoded.put(at, &macroblock.decoded);
            attempt.write(&macroblock, references.len());
        }
        (attempt.summaries.len() == picture.steps.len()).then(|| {
            if attempt.skipped > 0 {
                attempt.bits.write_ue(attempt.skipped);
            }
            self.next.sample(std::mem::take(&mut attempt.bits))
        })
    }

    /// Makes the picture's latest attempt the next frame.
    pub fn accept(&mut self, picture: Coded) {
        self.references.insert(0, picture);
        if self.references.len() > self.format.references() {
            self.spare
                .extend(self.references.pop().into_iter().flat_map(|it| [it.source, it.decoded]));
        }
        self.next.frames_before += 1;
        self.next.references_before += 1;
    }

    /// A frame that shows the last again. It is no reference, so that those stay different pictures.
    pub fn repeat(&mut self) -> Vec<u8> {
        let slice = Slice { is_reference: false, ..self.next };
        let mut bits = slice.header(self.format, 26);
        bits.write_ue(self.format.area() as u32);
        self.next.frames_before += 1;
        slice.sample(bits)
    }
}

/// The way with the least error for its bits.
fn choose(search: &Search, decoded: &Planes) -> Macroblock {
    let site = search.site;
    if site.references == 0 {
        return intra::predict(site, decoded, f32::INFINITY)
            .expect("any cost beats an infinite one");
    }
    let is_under = |way: &Macroblock, bits: f32| way.cost < bits * site.quantiser.bit_price;
    let copy = match search.skipped() {
        Some(skipped) if is_under(&skipped, CHEAP_SKIP_BITS) => return skipped,
        skipped => {
            let best = search.best();
            skipped.filter(|skipped| skipped.cost < best.cost).unwrap_or(best)
        }
    };
    if is_under(&copy, CHEAP_COPY_BITS) {
        copy
    } else {
        intra::predict(site, decoded, copy.cost).unwrap_or(copy)
    }
}

impl Attempt {
    /// Returns the number of bytes that the attempt has written so far.
    pub fn bytes(&self) -> u64 {
        self.bits.bit_len() as u64 / 8
    }

    /// What all of `picture` would take, at the same rate.
    pub fn likely_bytes(&self, picture: &Coded) -> u64 {
        self.bytes() * picture.steps.len() as u64 / self.summaries.len().max(1) as u64
    }

    fn skip(&mut self, summary: Summary) {
        self.summaries.push(summary);
        self.skipped += 1;
    }

    fn write(&mut self, macroblock: &Macroblock, references: usize) {
        if matches!(macroblock.code, Code::Skipped) {
            return self.skip(macroblock.summary);
        }
        self.summaries.push(macroblock.summary);
        if references > 0 {
            self.bits.write_ue(std::mem::take(&mut self.skipped));
        }
        if let Code::Bits(bits) = &macroblock.code {
            return self.bits.append(bits);
        }
        self.bits.write_ue(first_intra_kind(references) + 25);
        self.bits.align_zero();
        self.bits.write_aligned_bytes(macroblock.decoded.luma.as_flattened());
        self.bits.write_aligned_bytes(macroblock.decoded.chroma.as_flattened().as_flattened());
    }
}
