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

/// The most reference pictures that are kept. Four are enough for a glider to come back to its
/// shape, and for the common oscillators.
const MAX_REFERENCES: u64 = 4;

/// The most macroblocks in all the reference pictures together, which bounds their memory. It
/// allows four pictures at 4K, and one at 8K.
const MAX_REFERENCE_MACROBLOCKS: u64 = 139_264;

/// An unchanged macroblock is coded again, to sharpen it, once the quantisation parameter has
/// fallen this far below the one that it was coded with.
const REFINEMENT: u8 = 4;

/// If skipping a macroblock costs less than the price of this many bits, no motion search is run.
const CHEAP_SKIP_BITS: f32 = 24.0;
/// If inter prediction costs less than the price of this many bits, intra prediction is not tried.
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

    /// Returns the number of macroblocks in a picture.
    fn area(self) -> u64 {
        self.macroblocks().iter().product::<usize>() as u64
    }

    /// Returns the number of reference pictures to keep. It is never more than the lowest level for
    /// this format has room for, so reference pictures do not raise a video's level.
    fn references(self) -> usize {
        let room = Level::least_for(self).in_references.min(MAX_REFERENCE_MACROBLOCKS);
        (room / self.area()).clamp(1, MAX_REFERENCES) as usize
    }
}

/// A picture to encode, together with the reconstruction of it that a decoder will have.
#[derive(Debug)]
pub struct Coded {
    /// The picture to encode, which the caller fills in.
    pub source: Planes,
    decoded: Planes,
    cells: CellMap,
    /// For each reference picture, the motion vector that undoes the camera's movement since then.
    pans: Vec<[i16; 2]>,
    /// For each macroblock, the quantisation parameter with which its content was last coded.
    steps: Vec<u8>,
    /// The bound on the error of each decoded luma sample.
    tolerance: u8,
}

/// One attempt at coding a picture with one quantiser. A caller may discard it and begin another.
#[derive(Debug)]
pub struct Attempt {
    quantiser: Quantiser,
    /// The bound on the error of each decoded luma sample. A macroblock that would exceed it is
    /// sent uncompressed (`I_PCM`).
    tolerance: u8,
    bits: BitWriter,
    summaries: Vec<Summary>,
    /// The number of macroblocks skipped since the last one that was written (`mb_skip_run`).
    skipped: u32,
}

/// The encoder for one group of pictures: a keyframe and the frames that depend on it.
#[derive(Debug)]
pub struct Encoder {
    format: Format,
    next: Slice,
    /// The reference pictures, the latest first.
    references: Vec<Coded>,
    /// The planes of dropped reference pictures, which are reused to save allocations.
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

    /// Starts an attempt at coding the next picture, with `quantiser` as its quantisation
    /// parameter. No decoded luma sample will differ from the source by more than `tolerance`.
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

    /// Codes up to `count` more macroblocks of `picture`. Once the last macroblock is coded,
    /// returns the frame as an MP4 sample.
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
            // This fast path takes most macroblocks: they are unchanged since the latest reference
            // picture, and can be skipped.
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

    /// Makes the latest attempt at `picture` the next frame of the video, and keeps the picture as
    /// a reference. That attempt must have been finished.
    pub fn accept(&mut self, picture: Coded) {
        self.references.insert(0, picture);
        if self.references.len() > self.format.references() {
            self.spare
                .extend(self.references.pop().into_iter().flat_map(|it| [it.source, it.decoded]));
        }
        self.next.frames_before += 1;
        self.next.references_before += 1;
    }

    /// Returns the MP4 sample of a frame that shows the previous picture again. The frame is not a
    /// reference picture, so that duplicates do not push different pictures out of the references.
    pub fn repeat(&mut self) -> Vec<u8> {
        let slice = Slice { is_reference: false, ..self.next };
        let mut bits = slice.header(self.format, 26);
        bits.write_ue(self.format.area() as u32);
        self.next.frames_before += 1;
        slice.sample(bits)
    }
}

/// Chooses among skipping, inter prediction and intra prediction for one macroblock, by their
/// rate-distortion cost.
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

    /// Estimates the size in bytes of all of `picture`, from the macroblocks coded so far.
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
