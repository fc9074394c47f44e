//! Seeing what a part will do before it is put down.
//!
//! Three boards are run side by side: the neighbourhood alone, the part alone, and both together.
//! Wherever the third is not simply the first two, the part has made a difference.

mod path;
mod prospect;
mod snap;
mod words;

use self::prospect::STRIDE;
pub use self::{
    prospect::Prospect,
    snap::{Snap, Snapped},
};
use crate::{
    Blend, Cell, CellRect, Clip, Deadline, Edit, LimitError, Snapshot,
    job::{Job, Progress},
};

/// A part must touch something within this many frames, and its reaction is then followed for this
/// many more.
const WAIT: usize = 1024 / STRIDE;
const REACTION: usize = 400 / STRIDE;

/// The result is judged at the best of this many frames, since an eater of a stream is often in the
/// middle of a meal.
const JUDGED: usize = 12;

/// What will come of putting a part down.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// A few words that follow "It", such as "eats the glider".
    pub words: String,
    /// The cells along which things come to the part, and in which it changes what happens.
    pub path: Vec<Cell>,
    /// Whether the part is still there in the end.
    pub survives: bool,
}

/// The [`Job`] that makes a [`Forecast`]. It gives its prospect back, to be used for the next.
#[derive(Debug)]
pub struct Forecasting {
    board: Option<Prospect>,
    part: (Clip, Blend),
    /// The part alone, and the board with it.
    others: Option<[Prospect; 2]>,
    /// The number of frames that have been compared.
    compared: usize,
    /// The first frame in which the part made a difference.
    contact: Option<usize>,
}

impl Forecasting {
    /// Prepares the forecast for pasting `part` where its frame is.
    pub fn new(board: Prospect, part: Clip, blend: Blend) -> Self {
        Self { board: Some(board), part: (part, blend), others: None, compared: 0, contact: None }
    }

    fn work(
        &mut self,
        board: &mut Prospect,
        deadline: Deadline,
    ) -> Result<Option<Forecast>, LimitError> {
        let (clip, blend) = &self.part;
        let [alone, together] = match &mut self.others {
            Some(others) => others,
            none => {
                let start = board.start()?;
                let clip = Clip::cut(&clip.cells().unmarked()?, clip.frame())?;
                let with = |cells: &Snapshot, blend| {
                    cells.edited(&Edit::Paste(clip.clone(), blend)).map(Prospect::of)
                };
                let empty = Snapshot::empty(start.rule()).with_generation(start.generation());
                none.insert([with(&empty, Blend::Add)?, with(&start, *blend)?])
            }
        };
        while self.compared < self.contact.map_or(WAIT, |contact| contact + REACTION) {
            let index = self.compared;
            let (Some(board), Some(alone), Some(together)) =
                (board.frame(index)?, alone.frame(index)?, together.frame(index)?)
            else {
                break;
            };
            if self.contact.is_none() && !together.differences(&[board, alone]).is_empty() {
                self.contact = Some(index);
            }
            self.compared += 1;
            if deadline.has_passed() {
                return Ok(None);
            }
        }
        let runs = Runs {
            board: &board.frames()[..self.compared],
            alone: &alone.frames()[..self.compared],
            together: &together.frames()[..self.compared],
            frame: clip.frame(),
        };
        let (words, survives) = match self.contact {
            None if self.compared < WAIT => return Err(LimitError::PatternSize),
            None => ("touches nothing".into(), true),
            Some(_) => words::describe(&runs)?,
        };
        Ok(Some(Forecast { words, path: path::trace(&runs, self.contact)?, survives }))
    }
}

impl Job for Forecasting {
    /// There is no forecast if the part or what is near it is too large to follow.
    type Output = (Option<Forecast>, Prospect);

    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<Self::Output>> {
        let mut board =
            self.board.take().ok_or_else(|| anyhow::anyhow!("the job is already done"))?;
        Ok(match self.work(&mut board, deadline).transpose() {
            Some(forecast) => Progress::Done((forecast.ok(), board)),
            None => {
                self.board = Some(board);
                Progress::Working(0.0)
            }
        })
    }
}

/// The frames of the three boards, which are equally many.
struct Runs<'a> {
    board: &'a [Snapshot],
    alone: &'a [Snapshot],
    together: &'a [Snapshot],
    /// Where the part was put.
    frame: CellRect,
}

impl Runs<'_> {
    /// The cells in which the part has made a difference by the frame at `index`.
    fn differences(&self, index: usize) -> Vec<Cell> {
        self.together[index].differences(&[&self.board[index], &self.alone[index]])
    }
}

/// The states that a part's own cells, and those that touch them, have if it is unharmed. What it has
/// sent out of its `frame` does not count, unless it has left the frame altogether.
fn body_of(alone: &Snapshot, frame: CellRect) -> Result<Vec<(Cell, u8)>, LimitError> {
    let (all, home) = (alone.cells()?, frame.with_margin(4));
    let has_left = !all.iter().any(|(cell, _)| home.contains(*cell));
    let own = all.into_iter().filter(|(cell, _)| has_left || home.contains(*cell));
    let near = own.flat_map(|(cell, _)| CellRect::spanning(cell, cell).with_margin(1).cells());
    Ok(near.map(|cell| (cell, alone.state(cell))).collect())
}
