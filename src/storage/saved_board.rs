//! A board as one TOML file: a short heading, then its patterns in ordinary formats.

use anyhow::{Context, Result};
use lifelapse_core::{Board, Deadline, Format, History, Moment, Options, Pattern, Replay};
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, de::from_document, ser::to_string_pretty};

use super::{FORMAT, check_format, syntax_error};
use crate::{
    board::{About, LiveBoard},
    camera::Viewpoint,
    soup::Recipe,
    speed::Speed,
};

/// The heading ends at this line, within this many bytes.
const CELLS: &str = "[cells]";
pub const HEADING_BYTES: u64 = 4096;

const MAX_TITLE: usize = 80;

/// Counts are strings, since they outgrow TOML's integers.
#[derive(Serialize, Deserialize)]
pub struct Heading {
    format: i64,
    /// These four are for the list of recent boards.
    pub title: String,
    pub saved: String,
    pub generation: String,
    pub population: String,
    speed: f64,
    soup: Option<String>,
    /// See [`Board::resumed`].
    first_break: Option<String>,
    view: Viewpoint,
}

#[derive(Serialize, Deserialize)]
struct Cells {
    present: String,
    /// Left out if the run is at its start.
    start: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Body {
    cells: Cells,
}

impl Heading {
    /// From the start of a file.
    pub fn parse(text: &str) -> Result<Self> {
        let heading = text.split_once(&format!("\n{CELLS}")).map_or(text, |(heading, _)| heading);
        Ok(from_document(document(heading.trim_end())?)?)
    }
}

fn document(text: &str) -> Result<DocumentMut> {
    let file: DocumentMut = text.parse().map_err(|error| syntax_error(&error, text))?;
    check_format(&file)?;
    Ok(file)
}

/// What is saved of a board, taken within a frame and written off it.
pub struct Departure {
    heading: Heading,
    present: Pattern,
    start: Option<(History, Moment)>,
}

impl Departure {
    pub fn of(board: &LiveBoard, view: Viewpoint, speed: Speed) -> Self {
        let (present, timeline, about) = (board.pattern(), board.timeline(), board.about());
        let rule = present.snapshot.rule();
        let title = match (&about.name, about.soup) {
            (Some(name), _) => name.chars().take(MAX_TITLE).collect(),
            (_, Some(soup)) => format!("Soup {}", soup.seed),
            _ => format!("A board under {:.MAX_TITLE$}", rule.to_string()),
        };
        let heading = Heading {
            format: FORMAT,
            title: title.replace(char::is_control, " "),
            saved: jiff::Zoned::now().strftime("%Y-%m-%d %H:%M").to_string(),
            generation: present.snapshot.generation().to_string(),
            population: board.universe().population().to_string(),
            speed: speed.per_second(),
            soup: about.soup.map(|soup| soup.to_string()),
            first_break: timeline.first_break().map(|generation| generation.to_string()),
            view,
        };
        let start =
            Some(timeline.moment_at(timeline.first())).filter(|&start| start != board.moment());
        Self { heading, present, start: start.map(|start| (board.history().clone(), start)) }
    }

    pub fn into_text(self, options: Options) -> Result<String> {
        let text = |pattern: Pattern| pattern.to_text(Format::suited_to(&pattern.snapshot));
        let start = self.start.map(|(history, start)| -> Result<_> {
            let mut replay = Replay::new(history, options);
            let universe =
                replay.seek(start, Deadline::NEVER)?.context("the start was not reached")?;
            Ok(text(universe.snapshot().into())?)
        });
        let cells = Cells { start: start.transpose()?, present: text(self.present)? };
        Ok(format!("{}\n{}", to_string_pretty(&self.heading)?, to_string_pretty(&Body { cells })?))
    }
}

/// A saved board, ready to play.
pub struct Arrival {
    pub board: Board,
    pub about: About,
    pub viewpoint: Viewpoint,
    pub speed: Speed,
}

impl Arrival {
    pub fn parse(text: &str, options: Options) -> Result<Self> {
        let Body { cells } = from_document(document(text)?)
            .map_err(|error| anyhow::anyhow!("{}", error.message()))?;
        let heading = Heading::parse(text)?;
        let present = Pattern::read(cells.present.as_bytes(), None).context("its cells")?;
        let start = match cells.start {
            Some(start) => Pattern::read(start.as_bytes(), None).context("its start")?.snapshot,
            None => present.snapshot.clone(),
        };
        let first_break =
            heading.first_break.map(|text| text.parse()).transpose().context("its first_break")?;
        Ok(Self {
            about: About {
                soup: heading.soup.as_deref().and_then(Recipe::parse),
                ..About::of(&present)
            },
            board: Board::resumed(start, first_break, present.snapshot, options)?,
            viewpoint: heading.view,
            speed: heading.speed.to_string().parse().unwrap_or(Speed::NORMAL),
        })
    }
}
