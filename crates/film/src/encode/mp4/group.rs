//! Encoding one group of pictures, which is a keyframe and the frames that depend on it, in short
//! steps.

use std::mem;

use lifelapse_core::Lattice;
use lifelapse_h264::{Attempt, CellGrid, Coded, Encoder, Format, Level, REPEAT_BYTES};

use super::{
    budget::{Allowance, Budget, Verdict},
    colour,
    fidelity::Fidelity,
};
use crate::{
    FilmError, Frame, View,
    encode::{Batch, worker_pool::Task},
    frame::Picture,
};

/// One step codes this many macroblocks, which takes a few milliseconds if all of them have
/// changed.
const MACROBLOCKS_PER_STEP: usize = 512;

/// The step that the current picture has reached.
enum Stage {
    Waiting,
    Scaling,
    /// The frame is being converted to luma and chroma, and this many rows are done.
    Converting(Coded, usize),
    Coding(Coded, Attempt),
}

/// The result of encoding a group of pictures.
#[derive(Default)]
pub(in crate::encode) struct CodedGroup {
    /// The MP4 sample of each frame.
    pub samples: Vec<Vec<u8>>,
    /// The number of pictures that were left out.
    pub left_out: u32,
    /// The number of pictures that were coded too coarsely to guarantee that every cell shows.
    pub coarse: u32,
    /// Whether the group ended at or beyond the coarsest quantiser that shows every cell.
    pub is_at_coarsest: bool,
}

pub(in crate::encode) struct Group {
    format: Format,
    number: u32,
    batch: Batch,
    budget: Budget,
    /// The largest error that a pixel's luma may have in a picture that must show every cell.
    tolerance: u8,
    encoder: Encoder,
    /// The views of the pictures that the encoder has accepted, oldest first.
    views: Vec<View>,
    /// The index in `batch` of the picture that is being coded.
    index: usize,
    stage: Stage,
    frame: Frame,
    coded: CodedGroup,
}

impl Group {
    pub(super) fn new(format: Format, number: u32, batch: Batch, mut allowance: Allowance) -> Self {
        let frames: u64 = batch.iter().map(|(_, frames)| u64::from(*frames)).sum();
        let repeats = REPEAT_BYTES * (frames - 1);
        allowance.goal = allowance.goal.saturating_sub(repeats);
        allowance.limit = allowance.limit.map(|limit| limit.saturating_sub(repeats));
        let fidelities = batch.iter().map(|(picture, _)| Fidelity::for_cells_in(picture));
        let Fidelity { tolerance, quantiser } =
            fidelities.min_by_key(|it| it.tolerance).expect("a batch has a picture");
        Self {
            format,
            number,
            budget: Budget::new(allowance, quantiser, Level::frame_bytes(format), batch.len()),
            tolerance,
            batch,
            encoder: Encoder::new(format, number),
            views: Vec::new(),
            index: 0,
            stage: Stage::Waiting,
            frame: Frame::default(),
            coded: CodedGroup::default(),
        }
    }

    /// Outputs the frames of the current picture and moves to the next. Without a `sample`, they
    /// all repeat the previous picture.
    fn pass(&mut self, sample: Option<Vec<u8>>) -> Stage {
        let repeats = self.batch[self.index].1 - u32::from(sample.is_some());
        self.coded.left_out += u32::from(sample.is_none());
        self.coded
            .samples
            .extend(sample.into_iter().chain((0..repeats).map(|_| self.encoder.repeat())));
        self.index += 1;
        Stage::Waiting
    }

    fn begin(&self, coded: Coded) -> Stage {
        let tolerance = if self.budget.is_faithful() { self.tolerance } else { u8::MAX };
        Stage::Coding(coded, self.encoder.begin(self.budget.quantiser(), tolerance))
    }

    /// Asks the budget what to do with a picture of so many `bytes`. `sample` is `None` if coding
    /// was abandoned because the picture was too large.
    fn judge(
        &mut self,
        coded: Coded,
        bytes: u64,
        sample: Option<Vec<u8>>,
    ) -> Result<Stage, FilmError> {
        let is_faithful = self.budget.is_faithful();
        Ok(match self.budget.judge(self.index, bytes)? {
            Verdict::Keep => {
                self.coded.coarse += u32::from(!is_faithful);
                self.encoder.accept(coded);
                self.views.push(view_of(&self.batch[self.index].0));
                self.pass(sample)
            }
            Verdict::Again => self.begin(coded),
            Verdict::Restart => {
                (self.encoder, self.index) = (Encoder::new(self.format, self.number), 0);
                self.views.clear();
                self.coded = CodedGroup::default();
                Stage::Waiting
            }
            Verdict::LeaveOut => self.pass(None),
        })
    }
}

impl Task for Group {
    type Output = CodedGroup;

    fn step(&mut self) -> Result<Option<Self::Output>, FilmError> {
        let Some((picture, _)) = self.batch.get(self.index) else {
            self.coded.is_at_coarsest = self.budget.is_at_coarsest();
            return Ok(Some(mem::take(&mut self.coded)));
        };
        self.stage = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Waiting if !self.budget.wants(self.index) => self.pass(None),
            Stage::Waiting => {
                self.frame.clear();
                Stage::Scaling
            }
            Stage::Scaling if !self.frame.scale_more(picture) => Stage::Scaling,
            Stage::Scaling => {
                let pans = self.views.iter().rev().map(|&earlier| pan(view_of(picture), earlier));
                Stage::Converting(self.encoder.prepare(cells_of(picture), pans), 0)
            }
            Stage::Converting(coded, done) if done == coded.source.size[1] => self.begin(coded),
            Stage::Converting(mut coded, done) => {
                let end = coded.source.size[1].min(done + self.frame.band_rows());
                colour::convert(&self.frame, done..end, &mut coded.source);
                Stage::Converting(coded, end)
            }
            Stage::Coding(mut coded, mut attempt) => {
                match self.encoder.advance(&mut coded, &mut attempt, MACROBLOCKS_PER_STEP) {
                    Some(sample) => self.judge(coded, sample.len() as u64, Some(sample))?,
                    None if attempt.bytes() > self.budget.left() => {
                        let bytes = attempt.likely_bytes(&coded);
                        self.judge(coded, bytes, None)?
                    }
                    None => Stage::Coding(coded, attempt),
                }
            }
        };
        Ok(None)
    }
}

/// Returns the cells of `picture` for the encoder's motion search, which only works on squares.
fn cells_of(picture: &Picture) -> Option<CellGrid<'_>> {
    let layout = picture.layout;
    (layout.lattice != Lattice::Hexagonal).then(|| CellGrid {
        colours: picture.texels(),
        size: layout.texels,
        corner: layout.corner,
        cell_pixels: layout.pixels_per_texel,
    })
}

fn view_of(picture: &Picture) -> View {
    picture.view.on(picture.layout.lattice)
}

/// Returns the motion vector, in pixels, from the middle of `view` to the same cell in `earlier`.
fn pan(view: View, earlier: View) -> [i16; 2] {
    let cell = view.cell_at(view.size().map(|side| f64::from(side / 2)));
    let (now, then) = (view.corner_of(cell), earlier.corner_of(cell));
    [0, 1].map(|axis| (then[axis] - now[axis]).round() as i16)
}
