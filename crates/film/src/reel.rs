//! A film's pictures, painted one at a time by replaying the run.

use std::num::{NonZeroU32, NonZeroUsize};

use lifelapse_core::{Board, CellRect, Deadline, LimitError, Options, Replay, Snapshot};

use crate::{Camera, FilmError, Frame, Look, Pace, Painter, Script, View, camera, frame::Picture};

const MAX_SIDE: u32 = 7680;
const MAX_PIXELS: u32 = 7680 * 4320;

/// Locating the pattern skips a picture for each this many cells, up to a few, since it looks at every cell.
const CELLS_PER_SKIP: u128 = 1 << 14;
const MAX_SKIP: u128 = 7;

/// The share of the work that locating it is taken to be.
const LOCATING_SHARE: f32 = 0.15;

/// How a script is shown.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Staging {
    size: [u32; 2],
    /// The default is [`Camera::Fit`].
    pub camera: Camera,
    /// Colours and effects.
    pub look: Look,
    /// Makes a caption from a frame's generation and population. The default is none.
    pub caption: Option<fn(u64, u128) -> String>,
}

impl Staging {
    /// For frames of this width and height in pixels, if that is not absurd.
    pub fn new(size: [u32; 2]) -> Result<Self, FilmError> {
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) || size[0] * size[1] > MAX_PIXELS
        {
            return Err(FilmError::Size);
        }
        Ok(Self { size, camera: Camera::Fit, look: Look::default(), caption: None })
    }
}

/// A film waiting to be drawn. It owns all that it needs, and can go to another thread.
pub struct Reel {
    pub(crate) script: Script,
    staging: Staging,
    /// The size of the pictures. It differs from the staged one in a preview, or to be even.
    pub(crate) size: [u32; 2],
    /// Pixels of the pictures to a staged pixel.
    zoom: f64,
    replay: Replay,
    painter: Painter,
    subjects: Vec<(usize, CellRect)>,
    /// One for each entry, once the pattern has been located.
    views: Option<Vec<View>>,
    /// The next entry to locate the pattern in, or to paint.
    position: usize,
}

/// What [`Reel::next_picture`] came to.
pub(crate) enum Next {
    /// A picture, and how many frames it lasts.
    Picture(Picture, u32),
    /// Some work was done; ask again.
    Pending,
    End,
}

impl Frame {
    /// One picture of `cells`.
    pub fn of(cells: &Snapshot, staging: Staging) -> Result<Self, FilmError> {
        let board = Board::new(cells.clone(), Options::default())?;
        let script =
            Script::of_timeline(&board, cells.generation(), 1, Pace::every(0), NonZeroU32::MIN)?;
        let mut reel = Reel::new(script, staging, Options::default());
        loop {
            match reel.next_picture(Deadline::NEVER)? {
                Next::Picture(picture, _) => return Ok(picture.scaled()),
                Next::Pending => {}
                Next::End => unreachable!("the script has one frame"),
            }
        }
    }
}

impl Reel {
    /// `options` are for replaying the script.
    pub fn new(mut script: Script, staging: Staging, mut options: Options) -> Self {
        // The other cores are left to encoding, and to the live board.
        options.threads = Some(NonZeroUsize::MIN);
        script.trim(staging.look.has_effects());
        let replay = Replay::new(std::mem::take(&mut script.history), options);
        let (painter, subjects) = Default::default();
        Self {
            script,
            staging,
            size: staging.size,
            zoom: 1.0,
            replay,
            painter,
            subjects,
            views: None,
            position: 0,
        }
    }

    /// The number of frames; at least 1.
    pub fn frame_count(&self) -> u32 {
        self.script.frame_count()
    }

    /// The same, carrying on from the age and trails that `painter` has.
    #[must_use]
    pub fn after(self, painter: Painter) -> Self {
        Self { painter, ..self }
    }

    /// How much of all the work is done, given that share of the pictures.
    pub(crate) fn progress(&self, pictures_done: f32) -> f32 {
        let share =
            if self.staging.camera.needs_subjects(&self.script) { LOCATING_SHARE } else { 0.0 };
        match self.views {
            None => share * self.position as f32 / self.script.entries.len() as f32,
            Some(_) => share + (1.0 - share) * pictures_done,
        }
    }

    pub(crate) fn next_picture(&mut self, deadline: Deadline) -> Result<Next, LimitError> {
        let Some(views) = &self.views else {
            return self.locate_subject(deadline).map(|()| Next::Pending);
        };
        let Some(entry) = self.script.entries.get(self.position) else { return Ok(Next::End) };
        let Some(universe) = self.replay.seek(entry.moment, deadline)? else {
            return Ok(Next::Pending);
        };
        if entry.is_cut {
            self.painter.forget();
        }
        let Staging { look, caption, .. } = self.staging;
        let mut picture = Picture::paint(
            &mut self.painter,
            universe,
            views[self.position].resized(self.size, self.zoom),
            look,
        );
        picture.caption =
            caption.map(|caption| caption(universe.generation(), universe.population()));
        self.position += 1;
        Ok(if entry.frames == 0 { Next::Pending } else { Next::Picture(picture, entry.frames) })
    }

    /// Finds where the pattern is in one more picture, or else plans the camera.
    fn locate_subject(&mut self, deadline: Deadline) -> Result<(), LimitError> {
        let (Staging { camera, size, .. }, entries) = (self.staging, &self.script.entries);
        let Some(entry) =
            entries.get(self.position).filter(|_| camera.needs_subjects(&self.script))
        else {
            (self.views, self.position) =
                (Some(camera.views(&self.script, &self.subjects, size)), 0);
            return Ok(());
        };
        let Some(universe) = self.replay.seek(entry.moment, deadline)? else { return Ok(()) };
        if entry.frames > 0 {
            let subject = camera::subject(&universe.snapshot(), self.script.drift.is_some());
            self.subjects.extend(subject.map(|subject| (self.position, subject)));
        }
        let skipped = (universe.population() / CELLS_PER_SKIP).min(MAX_SKIP) as usize;
        self.position = (self.position + 1 + skipped).min(entries.len() - 1).max(self.position + 1);
        Ok(())
    }
}

/// A few small frames from all through a reel.
pub struct Preview {
    reel: Reel,
    count: u32,
    frames_passed: u32,
    frames: Vec<Frame>,
}

impl Preview {
    /// At most `count` frames, scaled down to fit `size`.
    pub fn new(mut reel: Reel, size: [u32; 2], count: u32) -> Self {
        reel.zoom = [0, 1]
            .map(|axis| f64::from(size[axis]) / f64::from(reel.size[axis]))
            .into_iter()
            .fold(1.0, f64::min);
        reel.size = reel.size.map(|side| ((f64::from(side) * reel.zoom).round() as u32).max(1));
        Self { reel, count, frames_passed: 0, frames: Vec::new() }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.reel.progress(self.frames_passed as f32 / self.reel.script.frame_count() as f32)
    }

    /// Works on, and returns the frames once they are all drawn.
    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<Vec<Frame>>, LimitError> {
        let total = u64::from(self.reel.script.frame_count());
        loop {
            match self.reel.next_picture(deadline)? {
                Next::Picture(picture, frames) => {
                    self.frames_passed += frames;
                    if self.frames.len() as u64 * total
                        < u64::from(self.frames_passed) * u64::from(self.count)
                    {
                        self.frames.push(picture.scaled());
                    }
                }
                Next::Pending => {}
                Next::End => return Ok(Some(std::mem::take(&mut self.frames))),
            }
            if deadline.has_passed() {
                return Ok(None);
            }
        }
    }
}

impl std::fmt::Debug for Reel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reel")
            .field("script", &self.script)
            .field("staging", &self.staging)
            .finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Preview {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Preview").field("progress", &self.progress()).finish_non_exhaustive()
    }
}
