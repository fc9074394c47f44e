//! Encoding a reel as files. The calling thread paints the pictures and groups them into batches,
//! while worker threads scale and encode the earlier batches.

mod estimate;
mod gif;
mod mp4;
mod pngs;
mod report;
mod worker_pool;

use std::{
    io::{self, Seek, Write},
    mem,
    num::NonZeroUsize,
};

use lifelapse_core::Deadline;

pub use self::{estimate::Estimate, report::Report};
use self::{
    estimate::Length,
    worker_pool::{Task, WorkerPool},
};
use crate::{FileSize, FilmError, Reel, frame::Picture, reel::Next};

/// A batch ends early when its pictures take this much memory.
const MAX_BATCH_BYTES: usize = 48 << 20;

/// A file, or bytes in memory, that a film is written to from its start.
pub trait Sink: Write + Seek + Send {}

impl<T: Write + Seek + Send> Sink for T {}

/// A function that is given each frame as a PNG file, in order.
type PngTaker = Box<dyn FnMut(&[u8]) -> io::Result<()> + Send>;

/// A film's format, with the destination of its bytes.
#[non_exhaustive]
pub enum Output {
    /// H.264 in an MP4 that starts playing before it has fully loaded. An odd width or height gains
    /// a pixel. The film's [`Report`] says what a size limit cost.
    Mp4(Box<dyn Sink>, FileSize),
    /// A GIF that loops.
    Gif(Box<dyn Sink>),
    /// Each frame as a PNG file, in order.
    Pngs(PngTaker),
}

/// Consecutive pictures that one task encodes, each with the number of frames that it lasts.
type Batch = Vec<(Picture, u32)>;

/// The encoder of one format. It turns batches into tasks for the worker threads, and writes their
/// results to the file.
trait Codec: Send {
    type Task: Task;

    /// Returns the least and the most frames that a batch may have. The last batch may have fewer.
    fn batch_frames(&self) -> [u32; 2];
    /// Returns how many frames a batch must last for its share of a size limit to pay for a good
    /// keyframe of its first picture.
    fn frames_to_afford(&self, _first: &Picture) -> u32 {
        0
    }
    fn task(&mut self, batch: Batch) -> Self::Task;
    /// Writes the result of a task. Results arrive in the order of their batches.
    fn write(&mut self, result: <Self::Task as Task>::Output) -> Result<(), FilmError>;
    fn finish(&mut self) -> Result<(), FilmError>;
    fn report(&self) -> Report {
        Report::default()
    }

    /// Returns a task that encodes a short clip for an [`Estimate`], without affecting the film.
    fn trial(&self, pictures: Batch) -> Self::Task;
    /// Returns the size in bytes of a film of `length` whose pictures are all like those of the
    /// clip that gave the result `trial`.
    fn weigh(&self, trial: &<Self::Task as Task>::Output, length: Length) -> f64;
}

/// A [`Codec`] with its task's type erased, so that [`Output::codec`] can return any of them.
trait AnyCodec {
    fn film(self: Box<Self>, reel: Reel, threads: Option<NonZeroUsize>) -> Box<dyn AnyPipeline>;
    fn estimate(self: Box<Self>, reel: Reel) -> Estimate;
}

impl<C: Codec + 'static> AnyCodec for C {
    fn film(self: Box<Self>, reel: Reel, threads: Option<NonZeroUsize>) -> Box<dyn AnyPipeline> {
        Box::new(Pipeline {
            total: reel.frame_count(),
            workers: WorkerPool::new(threads, reel.size),
            reel,
            codec: *self,
            batch: Vec::new(),
            rest: None,
            needed: None,
            is_painted: false,
            pictures: 0,
            skipped: 0,
            given: 0,
            written: 0,
        })
    }

    fn estimate(self: Box<Self>, reel: Reel) -> Estimate {
        Estimate::with_codec(reel, *self)
    }
}

impl Output {
    /// Returns the codec that writes `reel` to this output. For an MP4 it also rounds the reel's
    /// width and height up to even numbers.
    fn codec(self, reel: &mut Reel) -> Result<Box<dyn AnyCodec>, FilmError> {
        let rate = reel.script.frames_per_second.get();
        Ok(match self {
            Self::Mp4(sink, size) => {
                reel.size = reel.size.map(|side| side.next_multiple_of(2));
                Box::new(mp4::Mp4::new(sink, reel.size, reel.frame_count(), rate, size)?)
            }
            Self::Gif(sink) => Box::new(gif::Gif::new(sink, reel.size, rate)?),
            Self::Pngs(take) => Box::new(pngs::Pngs(take)),
        })
    }
}

/// The work of encoding a film, which can pause at a deadline. Dropping it stops its threads.
pub struct Film {
    pipeline: Box<dyn AnyPipeline>,
    has_failed: bool,
}

impl Film {
    /// Starts encoding `reel` on so many `threads` besides the caller's, or one for each core with
    /// `None`. Where threads cannot be started, as in a browser, the caller does all the work.
    pub fn new(
        mut reel: Reel,
        output: Output,
        threads: Option<NonZeroUsize>,
    ) -> Result<Self, FilmError> {
        Ok(Self { pipeline: output.codec(&mut reel)?.film(reel, threads), has_failed: false })
    }

    /// Works until `deadline`, and returns whether the film is complete. After an error, every
    /// later call fails too.
    pub fn advance(&mut self, deadline: Deadline) -> Result<bool, FilmError> {
        if self.has_failed {
            return Err(FilmError::Failed);
        }
        self.pipeline.advance(deadline).inspect_err(|_| self.has_failed = true)
    }

    /// Works until the film is complete.
    pub fn finish(mut self) -> Result<(), FilmError> {
        self.advance(Deadline::NEVER).map(drop)
    }

    /// Returns the share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.pipeline.progress()
    }

    /// Returns the film's size and losses, which are final once it is complete.
    pub fn report(&self) -> Report {
        self.pipeline.report()
    }
}

trait AnyPipeline: Send {
    fn advance(&mut self, deadline: Deadline) -> Result<bool, FilmError>;
    fn progress(&self) -> f32;
    fn report(&self) -> Report;
}

struct Pipeline<C: Codec> {
    reel: Reel,
    codec: C,
    workers: WorkerPool<C::Task>,
    batch: Batch,
    /// A long-lasting picture that did not fit in the previous batch, with its remaining frames.
    rest: Option<(Picture, u32)>,
    /// This is set once the batch has filled its memory. It is the number of frames that the batch
    /// must last to afford its keyframe, or 0 if it already does.
    needed: Option<u32>,
    is_painted: bool,
    pictures: u32,
    /// The number of pictures that were left out of every batch, because the size limit would have
    /// had no room for them.
    skipped: u32,
    /// The number of frames that have been given to the workers.
    given: u32,
    written: u32,
    total: u32,
}

impl<C: Codec> Pipeline<C> {
    fn batched_frames(&self) -> u32 {
        self.batch.iter().map(|(_, frames)| frames).sum()
    }

    fn is_batch_ready(&self) -> bool {
        let ([least, most], frames) = (self.codec.batch_frames(), self.batched_frames());
        // A batch does not end just before the film does, since the few remaining frames could not
        // afford a keyframe.
        let left = self.total - self.given - frames;
        let is_enough = |needed: u32| frames >= least.max(needed) && left >= needed.max(frames / 2);
        frames >= most || self.needed.is_some_and(is_enough) || (frames > 0 && self.is_painted)
    }

    fn add(&mut self, picture: Picture, frames: u32) {
        let batched = self.batched_frames() + frames;
        let may_leave_out = self.needed > Some(0) && self.given + batched < self.total;
        match self.batch.last_mut() {
            // The batch has no memory for this picture and the file would have no room for it, so
            // the previous picture lasts longer.
            Some((_, last)) if may_leave_out => {
                *last += frames;
                self.skipped += 1;
            }
            _ => self.batch.push((picture, frames)),
        }
        let bytes: usize = self.batch.iter().map(|(picture, _)| picture.bytes()).sum();
        if self.needed.is_none() && bytes >= MAX_BATCH_BYTES {
            let needed = self.codec.frames_to_afford(&self.batch[0].0);
            self.needed = Some(if needed > batched { needed } else { 0 });
        }
    }

    fn paint(&mut self, deadline: Deadline) -> Result<(), FilmError> {
        let rest = self.rest.take().map(|(picture, frames)| Ok(Next::Picture(picture, frames)));
        let is_new = rest.is_none();
        match rest.unwrap_or_else(|| self.reel.next_picture(deadline))? {
            Next::Picture(picture, frames) => {
                self.pictures += u32::from(is_new);
                let taken = frames.min(self.codec.batch_frames()[1] - self.batched_frames());
                self.rest = (taken < frames).then(|| (picture.clone(), frames - taken));
                self.add(picture, taken);
            }
            Next::Pending => {}
            Next::End => self.is_painted = true,
        }
        Ok(())
    }
}

impl<C: Codec> AnyPipeline for Pipeline<C> {
    fn advance(&mut self, deadline: Deadline) -> Result<bool, FilmError> {
        while self.written < self.total {
            if !self.is_batch_ready() && !self.is_painted {
                self.paint(deadline)?;
            } else if self.is_batch_ready() && self.workers.has_room() {
                let frames = self.batched_frames();
                self.workers.give(self.codec.task(mem::take(&mut self.batch)), frames);
                (self.given, self.needed) = (self.given + frames, None);
            } else if let Some((result, frames)) = self.workers.take()? {
                self.codec.write(result)?;
                self.written += frames;
                if self.written == self.total {
                    self.codec.finish()?;
                }
            }
            if deadline.has_passed() {
                break;
            }
        }
        Ok(self.written == self.total)
    }

    fn progress(&self) -> f32 {
        self.reel.progress(self.written as f32 / self.total as f32)
    }

    fn report(&self) -> Report {
        let (coded, pictures) = (self.codec.report(), self.pictures);
        // A picture that lasts from one batch into the next is coded, and counted, in both.
        let left_out = (coded.left_out + self.skipped).min(pictures.saturating_sub(1));
        Report { pictures, left_out, coarse: coded.coarse.min(pictures - left_out), ..coded }
    }
}
