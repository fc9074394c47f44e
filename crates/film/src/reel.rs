//! A film's pictures, painted one at a time by replaying the run.

use std::{
    num::{NonZeroU32, NonZeroUsize},
    sync::Arc,
};

use lifelapse_core::{
    Board, CellRect, Commentary, Deadline, Lattice, LimitError, Options, Replay, Snapshot,
};

use crate::{
    Camera, Drawn, FilmError, Frame, Look, Pace, Painter, Script, View, camera,
    explanation::Explanation, frame::Picture, narration::Narration, reversal::Reversal,
    title::Title, words,
};

const MAX_SIDE: u32 = 7680;
const MAX_PIXELS: u32 = 7680 * 4320;

/// Locating the subject visits every cell, so one picture is skipped for each this many live cells,
/// up to [`MAX_SKIP`] pictures at a time.
const CELLS_PER_SKIP: u128 = 1 << 14;
const MAX_SKIP: u128 = 7;

/// The share of a film's progress that is assigned to locating the subject.
const LOCATING_SHARE: f32 = 0.15;

/// Labels keep their size in pixels in a film whose shorter side is up to this long, and grow with a
/// larger one.
const PLAIN_SIDE: f64 = 720.0;

/// How a script is shown: the size, the camera, the look and the overlays.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Staging {
    pub(crate) size: [u32; 2],
    /// Which part of the board is shown. The default is [`Camera::Fit`].
    pub camera: Camera,
    /// The colours and effects.
    pub look: Look,
    /// The function that makes a caption from a frame's generation and population. By default there
    /// is no caption.
    pub caption: Option<fn(u64, u128) -> String>,
    /// Whether each cell shows its count of neighbours and whether it will be born or die. This
    /// applies only to cells that are at least 10 pixels wide.
    pub explain: bool,
}

impl Staging {
    /// A [`caption`](Self::caption) such as `Generation 1,103   Population 116`.
    pub const USUAL_CAPTION: fn(u64, u128) -> String = crate::caption::usual_text;

    /// Returns the default staging for frames of this width and height in pixels. It fails if they
    /// are empty or larger than 7680 × 4320.
    pub fn new(size: [u32; 2]) -> Result<Self, FilmError> {
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) || size[0] * size[1] > MAX_PIXELS
        {
            return Err(FilmError::Size);
        }
        Ok(Self { size, camera: Camera::Fit, look: Look::default(), caption: None, explain: false })
    }
}

/// The source of a film's pictures. It owns everything that it needs, so it can move to another
/// thread.
pub struct Reel {
    pub(crate) script: Script,
    staging: Staging,
    /// The size of the pictures. It differs from the staging's size in a preview, and when an MP4
    /// rounds it up to even.
    pub(crate) size: [u32; 2],
    /// The scale of the pictures relative to the staging, which is below 1 in a preview.
    pub(crate) zoom: f64,
    title: Option<Arc<Title>>,
    commentary: Arc<Commentary>,
    replay: Replay,
    painter: Painter,
    subjects: Vec<(usize, CellRect)>,
    /// The shape of the cells in the first picture, once the replay has reached it.
    lattice: Option<Lattice>,
    /// The view of each of the script's entries, once the subject has been located.
    views: Option<Vec<View>>,
    /// The index of the next entry to locate the subject in, or to paint.
    position: usize,
    reversal: Option<Reversal>,
}

/// The result of one call to [`Reel::next_picture`].
#[allow(clippy::large_enum_variant, reason = "it is matched as soon as it is returned")]
pub(crate) enum Next {
    /// The next picture, and the number of frames that it lasts.
    Picture(Picture, u32),
    /// Some work was done but no picture is ready, so the caller should ask again.
    Pending,
    End,
}

impl Frame {
    /// Draws one picture of `cells`.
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
    /// Returns the reel that shows `script` with `staging`. `options` are for the engine that
    /// replays the script.
    pub fn new(mut script: Script, staging: Staging, mut options: Options) -> Self {
        // The replay gets one thread, which leaves the other cores to the encoder and to the live
        // board.
        options.threads = Some(NonZeroUsize::MIN);
        script.trim(staging.look.has_effects());
        let replay = Replay::new(std::mem::take(&mut script.history), options);
        let (painter, subjects) = Default::default();
        Self {
            reversal: script.is_reversed.then(|| Reversal::new(&script)),
            title: None,
            commentary: Arc::default(),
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

    /// Returns the number of frames, which is at least 1.
    pub fn frame_count(&self) -> u32 {
        self.script.frame_count()
    }

    /// Returns the generations of the first and the last frame.
    pub fn generations(&self) -> [u64; 2] {
        self.script.generations()
    }

    /// Makes the first picture continue from the age and trails that `painter` holds.
    #[must_use]
    pub fn after(self, painter: Painter) -> Self {
        Self { painter, ..self }
    }

    /// Draws the labels and arrows of `commentary`, and the captions of its tour.
    #[must_use]
    pub fn annotated(self, commentary: Arc<Commentary>) -> Self {
        Self { commentary, ..self }
    }

    /// Adds a line of text across the top, unless `title` is blank. It fails if no font has one
    /// of the characters.
    pub fn titled(self, title: &str) -> Result<Self, FilmError> {
        let title = words::composed(title);
        let title = Some(title.trim()).filter(|title| !title.is_empty());
        let title = title.map(Title::new).transpose().map_err(|it| FilmError::Letter(it.0))?;
        Ok(Self { title: title.map(Arc::new), ..self })
    }

    /// Returns the share of all the work that is done, including locating the subject, given the
    /// share of the pictures that are done.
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

    /// Replays toward the next entry, and paints it once the replay has reached it.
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
        let shorter = f64::from(self.staging.size[0].min(self.staging.size[1]));
        let scale = self.zoom * (shorter / PLAIN_SIDE).max(1.0);
        let stop = entry.stop.and_then(|stop| self.commentary.stops.get(stop));
        picture.narration = Narration {
            annotations: Drawn::all(&self.commentary, universe, view, scale),
            caption: stop.map(|stop| stop.caption.clone()).unwrap_or_default(),
        };
        self.position += 1;
        Ok(if entry.frames == 0 { Next::Pending } else { Next::Picture(picture, entry.frames) })
    }

    /// Locates the subject in one more picture. After the last, it computes the camera's views.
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
            let has_room = camera != Camera::Follow && self.script.drift.is_none();
            let with_labels = |cells| if has_room { self.commentary.around(cells) } else { cells };
            self.subjects.extend(subject.map(|subject| (self.position, with_labels(subject))));
        }
        let skipped = (universe.population() / CELLS_PER_SKIP).min(MAX_SKIP) as usize;
        self.position = (self.position + 1 + skipped).min(entries.len() - 1).max(self.position + 1);
        Ok(())
    }
}
