//! A film's pictures, painted one at a time by replaying the run.

use std::{
    num::{NonZeroU32, NonZeroUsize},
    sync::Arc,
};

use lifelapse_core::{Board, CellRect, Deadline, Lattice, LimitError, Options, Replay, Snapshot};

use crate::{
    Camera, FilmError, Frame, Look, Pace, Painter, Script, View, camera, explanation::Explanation,
    frame::Picture, lettering, reversal::Reversal, words,
};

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
    pub(crate) size: [u32; 2],
    /// The default is [`Camera::Fit`].
    pub camera: Camera,
    /// Colours and effects.
    pub look: Look,
    /// Makes a caption from a frame's generation and population. The default is none.
    pub caption: Option<fn(u64, u128) -> String>,
    /// Whether cells at least 10 pixels wide show their count of neighbours, and what becomes of them.
    pub explain: bool,
}

impl Staging {
    /// A [`caption`](Self::caption) such as `Generation 1,103   Population 116`.
    pub const USUAL_CAPTION: fn(u64, u128) -> String = crate::caption::usual_text;

    /// For frames of this width and height in pixels, if that is not absurd.
    pub fn new(size: [u32; 2]) -> Result<Self, FilmError> {
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) || size[0] * size[1] > MAX_PIXELS
        {
            return Err(FilmError::Size);
        }
        Ok(Self { size, camera: Camera::Fit, look: Look::default(), caption: None, explain: false })
    }
}

/// A film waiting to be drawn. It owns all that it needs, and can go to another thread.
pub struct Reel {
    pub(crate) script: Script,
    staging: Staging,
    /// The size of the pictures. It differs from the staged one in a preview, or to be even.
    pub(crate) size: [u32; 2],
    /// Pixels of the pictures to a staged pixel.
    pub(crate) zoom: f64,
    title: Option<Arc<str>>,
    replay: Replay,
    painter: Painter,
    subjects: Vec<(usize, CellRect)>,
    /// That of the first picture, once it is known.
    lattice: Option<Lattice>,
    /// One for each entry, once the pattern has been located.
    views: Option<Vec<View>>,
    /// The next entry to locate the pattern in, or to paint.
    position: usize,
    reversal: Option<Reversal>,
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
            reversal: script.is_reversed.then(|| Reversal::new(&script)),
            title: None,
            script,
            staging,
            size: staging.size,
            zoom: 1.0,
            replay,
            painter,
            subjects,
            lattice: None,
            views: None,
            position: 0,
        }
    }

    /// The number of frames; at least 1.
    pub fn frame_count(&self) -> u32 {
        self.script.frame_count()
    }

    /// Returns the generations of the first and the last frame.
    pub fn generations(&self) -> [u64; 2] {
        self.script.generations()
    }

    /// The same, carrying on from the age and trails that `painter` has.
    #[must_use]
    pub fn after(self, painter: Painter) -> Self {
        Self { painter, ..self }
    }

    /// The same with a line of text at the top, if the font has all its letters.
    pub fn titled(self, title: &str) -> Result<Self, FilmError> {
        let title = words::composed(title);
        let title = Some(title.trim()).filter(|title| !title.is_empty());
        match title.and_then(lettering::missing_from) {
            Some(letter) => Err(FilmError::Letter(letter)),
            None => Ok(Self { title: title.map(Arc::from), ..self }),
        }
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
        let Some(reversal) = &mut self.reversal else { return self.paint(deadline) };
        if reversal.is_seeking {
            let moments = &reversal.moments[..=self.position];
            reversal.is_seeking = self.replay.seek_back(moments, deadline)?.is_none();
        } else if !reversal.stretch.is_empty() && self.position < reversal.stretch.end {
            let is_wanted = self.position >= reversal.stretch.start;
            if let (Next::Picture(picture, frames), Some(reversal)) =
                (self.paint(deadline)?, &mut self.reversal)
            {
                reversal.pictures.extend(is_wanted.then_some((picture, frames)));
            }
        } else if let Some((picture, frames)) = reversal.pictures.pop() {
            return Ok(Next::Picture(picture, frames));
        } else {
            let has_effects = self.staging.look.has_effects();
            let Some(first) = reversal.begin_earlier(&self.script, views, has_effects) else {
                return Ok(Next::End);
            };
            self.position = first;
            self.painter.forget();
        }
        Ok(Next::Pending)
    }

    /// Paints the next entry, once the replay has got there.
    fn paint(&mut self, deadline: Deadline) -> Result<Next, LimitError> {
        let view = self.views.as_ref().and_then(|views| views.get(self.position));
        let Some((entry, view)) = self.script.entries.get(self.position).zip(view) else {
            return Ok(Next::End);
        };
        let Some(universe) = self.replay.seek(entry.moment, deadline)? else {
            return Ok(Next::Pending);
        };
        if entry.is_cut {
            self.painter.forget();
        }
        let (Staging { look, caption, explain, .. }, view) =
            (self.staging, view.resized(self.size, self.zoom));
        let mut picture = Picture::paint(&mut self.painter, universe, view, look);
        picture.caption =
            caption.map(|caption| caption(universe.generation(), universe.population()));
        picture.title.clone_from(&self.title);
        picture.explanation = explain.then(|| Explanation::of(universe, view, self.zoom)).flatten();
        self.position += 1;
        Ok(if entry.frames == 0 { Next::Pending } else { Next::Picture(picture, entry.frames) })
    }

    /// Finds where the pattern is in one more picture, or else plans the camera.
    fn locate_subject(&mut self, deadline: Deadline) -> Result<(), LimitError> {
        let (Staging { camera, size, .. }, entries) = (self.staging, &self.script.entries);
        let Some(lattice) = self.lattice else {
            let first = self.replay.seek(entries[0].moment, deadline)?;
            self.lattice = first.map(|universe| universe.rule().lattice());
            return Ok(());
        };
        let Some(entry) =
            entries.get(self.position).filter(|_| camera.needs_subjects(&self.script))
        else {
            (self.views, self.position) =
                (Some(camera.views(&self.script, &self.subjects, size, lattice)), 0);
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
