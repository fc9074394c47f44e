//! Life puzzles: their file format, the built-in ones, and judging an answer. `docs/puzzles.md`
//! describes the format.

mod built_in;
mod check;
mod file;
mod judge;
mod object;

use std::collections::BTreeSet;

use anyhow::Result;
use lifelapse_core::{
    Cell, CellRect, Format, LimitError, Pattern, Rule, Snapshot, library, numbers::counted,
};

pub use self::{
    built_in::{Chapter, chapters, named},
    check::{Check, Condition},
    file::is_puzzle_file,
    judge::{Judge, Judgement},
};

/// The cells that a player has added.
pub type Drawing = BTreeSet<Cell>;

/// A goal to reach by adding a limited number of cells to a board.
#[derive(Debug)]
pub struct Puzzle {
    /// The name by which the command line, links and stored progress refer to the puzzle.
    pub name: String,
    /// The title of the puzzle's chapter, or `None` if the puzzle is not a built-in one.
    pub chapter: Option<&'static str>,
    /// The title that the player sees.
    pub title: String,
    /// What the player is asked to do.
    pub goal: String,
    /// Help that the player can ask for.
    pub hint: Option<String>,
    /// The explanation that the player sees after solving the puzzle.
    pub lesson: Option<String>,
    /// The rectangle in which cells may be added.
    pub region: CellRect,
    /// The largest number of cells that may be added.
    pub budget: usize,
    /// The fewest cells that are known to solve the puzzle.
    pub par: Option<usize>,
    /// A solution, if the file gives one.
    pub answer: Option<Drawing>,
    /// The library patterns that the player is offered as ready-made parts.
    pub parts: Vec<&'static library::Entry>,
    /// The cases, all of which an answer must pass. There is at least one.
    pub cases: Vec<Case>,
    /// The file's text.
    pub source: String,
}

/// One starting board on which an answer is tried.
#[derive(Debug)]
pub struct Case {
    /// The name that the player sees for this case. It is empty if the puzzle's file has no
    /// `[[case]]` tables.
    pub name: String,
    /// The cells that are there before the player's.
    pub given: Snapshot,
    /// The conditions that the run must meet.
    pub checks: Vec<Check>,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Puzzle {
    /// Returns the player's drawing in `cells`: the live cells that no case gives.
    pub fn drawing_in(&self, cells: &Snapshot) -> Result<Drawing, LimitError> {
        if cells.population() > file::MAX_CELLS {
            return Err(LimitError::PatternSize);
        }
        let is_added = |cell: &Cell| self.cases.iter().all(|case| case.given.state(*cell) == 0);
        // Under a History rule, a marked dead cell has a non-zero state, so the marks are removed.
        let cells = cells.with_rule(cells.rule().with_marks(false).unwrap_or(cells.rule()))?;
        Ok(cells.cells()?.into_iter().map(|(cell, _)| cell).filter(is_added).collect())
    }

    /// Reads the player's drawing from the text that [`text_of`] wrote, or from any other pattern.
    pub fn read_drawing(&self, text: &str) -> Result<Drawing> {
        Ok(self.drawing_in(&text.parse::<Pattern>()?.snapshot)?)
    }

    /// Returns a sentence of explanation if `drawing` has a cell outside the region or exceeds the
    /// budget, and `None` if it can be judged.
    pub fn fault_in(&self, drawing: &Drawing) -> Option<String> {
        let CellRect { left, top, right, bottom } = self.region;
        match drawing.iter().find(|&&cell| !self.region.contains(cell)) {
            Some(Cell { x, y }) => Some(format!(
                "The cell at {x}, {y} is outside the region, which is from {left}, {top} to {}, {}.",
                right - 1,
                bottom - 1
            )),
            None => (drawing.len() > self.budget).then(|| {
                let cells = counted(drawing.len() as u64, "cell");
                format!("It has {cells}, and the budget is {}.", self.budget)
            }),
        }
    }
}

impl Case {
    /// Returns the board on which this case starts: its given cells together with `drawing`.
    pub fn start(&self, drawing: &Drawing) -> Result<Snapshot, LimitError> {
        let drawn = drawing.iter().map(|&cell| (cell, 1));
        Snapshot::from_cells(self.given.rule(), self.given.cells()?.into_iter().chain(drawn))
    }
}

/// Returns `drawing` as RLE that includes its position.
pub fn text_of(drawing: &Drawing) -> Result<String> {
    let cells = Snapshot::from_cells(Rule::LIFE, drawing.iter().map(|&cell| (cell, 1)))?;
    Ok(Pattern::from(cells).to_text(Format::RLE)?)
}
