//! A board as one TOML file: a short heading, then its patterns in ordinary formats.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use lifelapse_core::{
    About, Board, Commentary, Deadline, History, Moment, Options, Pattern, Replay, Rule, Snapshot,
    Speed, StoredRun, soup_spec::SoupSpec,
};
use lifelapse_film::Viewpoint;
use serde::{Deserialize, Serialize};
use toml_edit::{de::from_document, ser::to_string_pretty};

use super::{
    saved_run::{MAX_EDITS_BYTES, RunToSave, SavedRun, cells_in, text_of},
    versioned::{self, FORMAT},
};

/// A saved board's heading ends at this line, which lies within its first `HEADING_BYTES`.
const CELLS: &str = "[cells]";
pub const HEADING_BYTES: u64 = 4096;

/// The room for cells in a file of at most 512 MiB. A board that does not fit together with its
/// start is saved without the start.
pub const MAX_CELLS_BYTES: usize = 500 << 20;

/// The first part of a saved board. Its counts are strings, since they outgrow TOML's integers.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Heading {
    format: i64,
    /// The title, time, generation and population are for the list of recent boards.
    pub title: String,
    pub saved: String,
    pub generation: String,
    pub population: String,
    /// Whether the player has changed any cell, or the rule.
    edited: Option<bool>,
    speed: Speed,
    soup: Option<String>,
    /// The last generation before the first edit after the start, and before the first edit after
    /// the present. These are read only from a file that does not have its run's edits.
    first_break: Option<String>,
    next_break: Option<String>,
    view: Viewpoint,
}

#[derive(Serialize, Deserialize)]
struct Cells {
    present: String,
    /// The cells of the run's first generation, unless that is the present one.
    start: Option<String>,
    /// The end of the timeline, if the board has been rewound to before an edit.
    furthest: Option<String>,
    /// The labels and the tour, as a script that counts from cell (0, 0) and generation 0.
    script: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Body {
    cells: Cells,
    /// The run's edits and populations, unless it has only one generation.
    run: Option<SavedRun>,
}

impl Heading {
    /// Parses the heading, for which the start of a file is enough.
    pub fn parse(text: &str) -> Result<Self> {
        let heading = text.split_once(&format!("\n{CELLS}")).map_or(text, |(heading, _)| heading);
        Ok(from_document(versioned::parse(heading.trim_end())?)?)
    }

    /// Whether the player has changed the board. A file that does not say is taken to be edited.
    pub fn is_edited(&self) -> bool {
        self.edited.unwrap_or(true)
    }
}

/// What is saved of a board. It is gathered within a frame, and written off the frame.
pub struct BoardToSave {
    heading: Heading,
    about: About,
    commentary: Arc<Commentary>,
    present: Moment,
    /// The cells of the present generation, if they were copied. Otherwise they are replayed from
    /// the history.
    cells: Option<Snapshot>,
    history: History,
    start: Option<Moment>,
    furthest: Option<Moment>,
    run: Option<RunToSave>,
    max_cells_bytes: usize,
}

impl BoardToSave {
    pub fn of(
        board: &Board,
        about: &About,
        view: Viewpoint,
        speed: Speed,
        is_edited: bool,
        max_cells_bytes: usize,
    ) -> Self {
        let (present, timeline) = (board.moment(), board.timeline());
        let break_after =
            |generation| timeline.break_after(generation).map(|last| last.to_string());
        let heading = Heading {
            format: FORMAT,
            title: title_of(about, board.universe().rule()),
            saved: jiff::Zoned::now().strftime("%Y-%m-%d %H:%M").to_string(),
            generation: present.generation().to_string(),
            population: board.universe().population().to_string(),
            edited: Some(is_edited),
            speed,
            soup: about.soup.map(|soup| soup.to_string()),
            first_break: break_after(timeline.first()),
            next_break: break_after(present.generation()),
            view,
        };
        let start =
            Some(timeline.moment_at(timeline.first())).filter(|&start| start != board.moment());
        let furthest = heading.next_break.is_some().then(|| timeline.moment_at(timeline.last()));
        let (about, history) = (about.clone(), board.history().clone());
        let (cells, run) = (None, RunToSave::of(timeline));
        let commentary = board.commentary().clone();
        Self {
            heading,
            about,
            commentary,
            present,
            cells,
            history,
            start,
            furthest,
            run,
            max_cells_bytes,
        }
    }

    /// Adds the cells of the present generation, which spares the writer a replay.
    pub fn with_cells(self, cells: Snapshot) -> Self {
        Self { cells: Some(cells), ..self }
    }

    pub fn to_text(
        &self,
        options: Options,
        deadline: Deadline,
    ) -> Result<(String, Option<String>)> {
        let mut replay = Replay::new(self.history.clone(), options);
        let mut cells_at = |moment: Moment| -> Result<_> {
            replay.snapshot(moment, deadline)?.context("there was no time to work it out")
        };
        let present = self.cells.clone().map_or_else(|| cells_at(self.present), Ok)?;
        let present = text_of(self.about.describing(present))?;
        let mut text_at = |moment: Moment| text_of(cells_at(moment)?);
        let start = self.start.map(&mut text_at).transpose()?;
        let furthest = self.furthest.map(&mut text_at).transpose()?;
        let other_text_at = |moment| {
            ensure!(moment != self.present, "these cells are saved already");
            text_at(moment)
        };
        let mut run = self.run.as_ref().map(|run| run.to_saved(MAX_EDITS_BYTES, other_text_at));
        let script = Some(self.commentary.to_stored()).filter(|script| !script.is_empty());
        let mut cells = Cells { present, start, furthest, script };
        let states = run.iter().flat_map(|run| &run.states);
        let texts = cells.start.iter().chain(&cells.furthest).chain([&cells.present]).chain(states);
        let is_too_large = texts.map(String::len).sum::<usize>() > self.max_cells_bytes;
        run.iter_mut().filter(|_| is_too_large).for_each(|run| run.states.clear());
        let warning = cells.start.take_if(|_| is_too_large).map(|_| {
            format!(
                "“{}” is too large to be saved with its start. When it is next opened, it will not rewind.",
                self.heading.title
            )
        });
        Ok((file_of(&self.heading, &Body { cells, run })?, warning))
    }
}

/// A saved board, ready to play.
pub struct LoadedBoard {
    pub board: Board,
    pub about: About,
    pub viewpoint: Viewpoint,
    pub speed: Speed,
    pub is_edited: bool,
}

impl LoadedBoard {
    pub fn parse(text: &str, options: Options) -> Result<Self> {
        let Body { cells, run } = versioned::read(text)?;
        let heading = Heading::parse(text)?;
        let is_edited = heading.is_edited();
        let present: Pattern = cells.present.parse().context("its cells")?;
        let mut run = match run {
            Some(run) => run.read().context("its run")?,
            None => {
                let breaks = heading.first_break.iter().chain(&heading.next_break);
                let breaks = breaks.map(|text| text.parse()).collect::<Result<_, _>>();
                StoredRun { breaks: breaks.context("its break")?, ..StoredRun::default() }
            }
        };
        for text in cells.start.iter().chain(&cells.furthest) {
            run.states.push(cells_in(text).context("its other states")?);
        }
        let script = cells.script.as_deref().unwrap_or_default();
        let mut commentary = Commentary::from_stored(script).context("its script is too long")?;
        // The comments of the cells have a script if the player has typed one there.
        commentary.absorb(&present.commentary, [0; 2]);
        Ok(Self {
            about: About {
                soup: heading.soup.as_deref().and_then(SoupSpec::parse),
                ..About::of(&present)
            },
            board: Board::resumed(present.snapshot, run, options)?
                .with_commentary(commentary.into()),
            viewpoint: heading.view,
            speed: heading.speed,
            is_edited,
        })
    }
}

/// The present cells of a saved board, with its name and comments.
pub fn present_in(text: &str) -> Result<Pattern> {
    Ok(versioned::read::<Body>(text)?.cells.present.parse()?)
}

/// The text of a saved board after `describe` has changed its name and comments. All else stays as
/// it was.
pub fn redescribed(text: &str, describe: impl FnOnce(&mut About)) -> Result<String> {
    let (mut heading, present) = (Heading::parse(text)?, present_in(text)?);
    let mut about =
        About { soup: heading.soup.as_deref().and_then(SoupSpec::parse), ..About::of(&present) };
    describe(&mut about);
    (heading.title, heading.edited) = (title_of(&about, present.snapshot.rule()), Some(true));
    let mut body: Body = versioned::read(text)?;
    let mut described = about.describing(present.snapshot);
    described.commentary = present.commentary;
    body.cells.present = text_of(described)?;
    file_of(&heading, &body)
}

fn title_of(about: &About, rule: Rule) -> String {
    about.title().unwrap_or_else(|| format!("A board under {:.80}", rule.to_string()))
}

fn file_of(heading: &Heading, body: &Body) -> Result<String> {
    Ok(format!("{}\n{}", to_string_pretty(heading)?, to_string_pretty(body)?))
}
