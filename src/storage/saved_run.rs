//! The edits and the populations of a saved board's run, so that all of it can be rewound after a
//! restart.

use std::fmt::Write;

use anyhow::{Context, Result};
use lifelapse_core::{
    Blend, CellRect, Change, Clip, Edit, Format, Moment, Pattern, Rule, Snapshot, StoredRun,
    Timeline,
};
use serde::{Deserialize, Serialize};

/// The room for a run's edits in its file. Where they take more, the oldest are left out.
pub const MAX_EDITS_BYTES: usize = 4 << 20;

/// Roughly how many bytes an edit takes in the file, besides its cells.
const EDIT_OVERHEAD: usize = 100;

/// A run as it is stored. Its generations are strings, since they outgrow TOML's integers.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedRun {
    last: String,
    /// The generations after which something happened that `edits` does not have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    breaks: Vec<String>,
    /// A generation and its population on each line.
    #[serde(default)]
    populations: String,
    /// The cells where the run goes on after a break.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    edits: Vec<SavedEdit>,
}

#[derive(Serialize, Deserialize)]
struct SavedEdit {
    generation: String,
    #[serde(flatten)]
    action: Action,
}

/// An edit as it is stored. Cells are a pattern's text, and a rectangle is its left, top, right and
/// bottom. The pattern that sets a rule is empty, and carries the rule with any table.
#[derive(Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
enum Action {
    Draw { state: u8, cells: String },
    SetRule { cells: String },
    Erase { rect: [i64; 4] },
    Crop { rect: [i64; 4] },
    Add { rect: [i64; 4], cells: String },
    Overwrite { rect: [i64; 4], cells: String },
    Xor { rect: [i64; 4], cells: String },
    And { rect: [i64; 4], cells: String },
}

impl Action {
    fn of(edit: &Edit) -> Result<Self> {
        let sides = |rect: CellRect| [rect.left, rect.top, rect.right, rect.bottom];
        Ok(match edit {
            Edit::Draw(cells, state) => {
                let inside = cells.iter().filter(|&&cell| CellRect::WORLD.contains(cell));
                let cells = Snapshot::from_cells(Rule::LIFE, inside.map(|&cell| (cell, 1)))?;
                Self::Draw { state: *state, cells: text_of(cells)? }
            }
            Edit::SetRule(rule) => Self::SetRule { cells: text_of(Snapshot::empty(*rule))? },
            Edit::Erase(rect) => Self::Erase { rect: sides(*rect) },
            Edit::Crop(rect) => Self::Crop { rect: sides(*rect) },
            Edit::Paste(clip, blend) => {
                let (rect, cells) = (sides(clip.frame()), text_of(clip.cells().clone())?);
                match blend {
                    Blend::Add => Self::Add { rect, cells },
                    Blend::Overwrite => Self::Overwrite { rect, cells },
                    Blend::Xor => Self::Xor { rect, cells },
                    Blend::And => Self::And { rect, cells },
                }
            }
        })
    }

    fn bytes(&self) -> usize {
        EDIT_OVERHEAD
            + match self {
                Self::Erase { .. } | Self::Crop { .. } => 0,
                Self::Draw { cells, .. }
                | Self::SetRule { cells }
                | Self::Add { cells, .. }
                | Self::Overwrite { cells, .. }
                | Self::And { cells, .. }
                | Self::Xor { cells, .. } => cells.len(),
            }
    }

    fn to_edit(&self) -> Result<Edit> {
        let rect_of = |&[left, top, right, bottom]: &[i64; 4]| {
            let rect = CellRect { left, top, right, bottom };
            rect.intersection(CellRect::WORLD).context("an edit has an empty rectangle")
        };
        let paste = |rect, cells: &str, blend| {
            anyhow::Ok(Edit::Paste(Clip::cut(&cells_in(cells)?, rect_of(rect)?)?, blend))
        };
        Ok(match self {
            Self::Draw { state, cells } => {
                let cells = cells_in(cells)?.cells()?.into_iter().map(|(cell, _)| cell);
                Edit::Draw(cells.collect(), *state)
            }
            Self::SetRule { cells } => Edit::SetRule(cells_in(cells)?.rule()),
            Self::Erase { rect } => Edit::Erase(rect_of(rect)?),
            Self::Crop { rect } => Edit::Crop(rect_of(rect)?),
            Self::Add { rect, cells } => paste(rect, cells, Blend::Add)?,
            Self::Overwrite { rect, cells } => paste(rect, cells, Blend::Overwrite)?,
            Self::Xor { rect, cells } => paste(rect, cells, Blend::Xor)?,
            Self::And { rect, cells } => paste(rect, cells, Blend::And)?,
        })
    }
}

pub fn text_of(cells: impl Into<Pattern>) -> Result<String> {
    let pattern = cells.into();
    Ok(pattern.to_text(Format::suited_to(&pattern.snapshot))?)
}

pub fn cells_in(text: &str) -> Result<Snapshot> {
    Ok(text.parse::<Pattern>()?.snapshot)
}

/// What is saved of a timeline. It is taken within a frame, and holds no copy of any cells.
pub struct RunToSave {
    changes: Vec<Change>,
    populations: Vec<(u64, u128)>,
    last: u64,
}

impl RunToSave {
    /// Returns `None` if the run has only one generation, since the board's cells then say
    /// everything.
    pub fn of(timeline: Timeline) -> Option<Self> {
        (timeline.first() < timeline.last()).then(|| Self {
            changes: timeline.changes().collect(),
            populations: timeline.populations().collect(),
            last: timeline.last(),
        })
    }

    /// Keeps the latest changes that fit in `room` bytes. `text_at` works out the cells of a moment,
    /// which are needed wherever the edits that led to it are not kept.
    pub fn to_saved(
        &self,
        mut room: usize,
        mut text_at: impl FnMut(Moment) -> Result<String>,
    ) -> SavedRun {
        let mut run = SavedRun { last: self.last.to_string(), ..SavedRun::default() };
        for (generation, population) in &self.populations {
            _ = writeln!(run.populations, "{generation} {population}");
        }
        let mut is_full = false;
        let is_together = |a: &Change, b: &Change| a.moment.generation() == b.moment.generation();
        for changes in self.changes.chunk_by(is_together).rev() {
            let (first, last) = (&changes[0], &changes[changes.len() - 1]);
            if let Some(actions) = (!is_full).then(|| actions_of(changes, &mut room)).flatten() {
                let generation = last.moment.generation().to_string();
                let saved = |action| SavedEdit { generation: generation.clone(), action };
                run.edits.extend(actions.into_iter().rev().map(saved));
                continue;
            }
            run.breaks.push(first.after.to_string());
            if !is_full {
                // Without these cells, the edits that were kept would have nothing to start from.
                let cells = text_at(last.moment).ok();
                room = room.saturating_sub(cells.as_ref().map_or(0, String::len));
                is_full = room == 0 || first.edits.is_some();
                run.states.extend(cells);
            }
        }
        run.edits.reverse();
        run.breaks.reverse();
        run
    }
}

/// The edits of one generation, if they are all known and fit in `room`, which is then reduced.
fn actions_of(changes: &[Change], room: &mut usize) -> Option<Vec<Action>> {
    let mut edits: Vec<Edit> = Vec::new();
    for change in changes {
        for edit in change.edits.as_deref()? {
            match (edits.last_mut(), edit) {
                // Strokes in the same state are joined, since a stroke makes one edit in each frame
                // that it lasts.
                (Some(Edit::Draw(cells, state)), Edit::Draw(more, next)) if state == next => {
                    cells.extend(more);
                }
                _ => edits.push(edit.clone()),
            }
        }
    }
    let mut left = *room;
    let fitting = edits.iter().map(|edit| {
        let action = Action::of(edit).ok()?;
        left = left.checked_sub(action.bytes())?;
        Some(action)
    });
    let actions = fitting.collect::<Option<_>>()?;
    *room = left;
    Some(actions)
}

impl SavedRun {
    pub fn read(&self) -> Result<StoredRun> {
        let sample = |line: &str| {
            let (generation, population) =
                line.split_once(' ').context("a population is missing")?;
            anyhow::Ok((generation.parse()?, population.parse()?))
        };
        let edit = |it: &SavedEdit| anyhow::Ok((it.generation.parse()?, it.action.to_edit()?));
        Ok(StoredRun {
            states: self.states.iter().map(|text| cells_in(text)).collect::<Result<_>>()?,
            edits: self.edits.iter().map(edit).collect::<Result<_>>()?,
            breaks: self.breaks.iter().map(|text| text.parse()).collect::<Result<_, _>>()?,
            populations: self.populations.lines().map(sample).collect::<Result<_>>()?,
            last: self.last.parse()?,
        })
    }
}
