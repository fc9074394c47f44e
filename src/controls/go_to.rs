//! Going to a generation or to a cell that the player types.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelapse_core::{Cell, CellRect, numbers::parse_count};

use crate::{
    board::seek::SeekCommand,
    command::Requests,
    editing::CursorCommand,
    toasts::Toasts,
    ui::{AddPage, Game, Page, PanelCommand, Section, fields, widgets},
    view::ViewCommand,
};

const PAGE: Page = Page { name: "Go to", symbol: icon::MAP_PIN, section: Some(Section::Board(6)) };

const ADVICE: &str = "Type a generation, such as 1000, 1e12 or +100, or a cell, such as 120, -45.";

pub fn plugin(app: &mut App) {
    app.add_page(PAGE, page);
}

#[derive(Debug, PartialEq)]
enum Destination {
    Generation(u64),
    Cell(Cell),
}

fn page(InMut(ui): InMut<Ui>, game: Game, mut toasts: ResMut<Toasts>, mut sent: ResMut<Requests>) {
    let has_gone =
        field(ui, "A generation or a cell", f32::INFINITY, &game, &mut toasts, &mut sent);
    sent.add_if(has_gone, PanelCommand::CloseSheet);
    widgets::note(ui, ADVICE);
}

/// Shows the field, and returns whether it has just taken a destination.
pub fn field(
    ui: &mut Ui,
    hint: &str,
    width: f32,
    game: &Game,
    toasts: &mut Toasts,
    sent: &mut Requests,
) -> bool {
    let mut has_gone = false;
    fields::entry(ui, hint, width, |text| {
        let grid = game.board.universe().rule().grid().rect();
        match parse(text, game.board.destination().generation(), grid) {
            Ok(Destination::Generation(generation)) => sent.add(SeekCommand::GoTo(generation)),
            Ok(Destination::Cell(cell)) => {
                sent.add(ViewCommand::CentreOn(cell));
                sent.add(CursorCommand::PointAt(cell));
            }
            Err(message) => {
                toasts.warn(message);
                return false;
            }
        }
        has_gone = true;
        true
    });
    has_gone
}

/// Parses a generation, which with a leading plus or minus counts from `here`, or else a cell.
/// `120,450` could be either, and is the generation that the status line writes in that way.
fn parse(text: &str, here: u64, grid: CellRect) -> Result<Destination, String> {
    let text = text.trim().replace('−', "-");
    let generation = match text.split_at_checked(1) {
        Some(("+", count)) => parse_count(count).map(|count| here.saturating_add(count)),
        Some(("-", count)) => parse_count(count).map(|count| here.saturating_sub(count)),
        _ => parse_count(&text),
    };
    match (generation, parse_cell(&text)) {
        (Ok(generation), _) => Ok(Destination::Generation(generation)),
        (_, Some(cell)) if grid.contains(cell) => Ok(Destination::Cell(cell)),
        (_, Some(_)) => Err("That cell is beyond the edge of the board.".into()),
        (Err(cause), _) if cause.contains("largest") => Err(format!("That is too far: {cause}.")),
        (Err(_), _) => Err(format!("That is neither a generation nor a cell. {ADVICE}")),
    }
}

/// Parses two coordinates, with a comma, a space or both between them, and perhaps brackets around.
fn parse_cell(text: &str) -> Option<Cell> {
    let text = text.trim_matches(['(', ')', '[', ']', ' ']);
    let (x, y) = text.split_once(", ").or(text.split_once(' ')).or(text.split_once(','))?;
    let coordinate = |text: &str| {
        let (sign, digits) = text.trim().strip_prefix('-').map_or((1, text), |digits| (-1, digits));
        Some(sign * i64::try_from(parse_count(digits).ok()?).unwrap_or(i64::MAX))
    };
    Some(Cell::new(coordinate(x)?, coordinate(y.trim_start_matches([',', ' ']))?))
}

#[cfg(test)]
#[test]
fn generations_and_cells_are_told_apart() {
    for (text, generation) in [("1,000", 1000), ("120,450", 120_450), ("+1e3", 1007), ("-9", 0)] {
        assert_eq!(
            parse(text, 7, CellRect::WORLD),
            Ok(Destination::Generation(generation)),
            "{text}"
        );
    }
    let cells = [
        ("120, 450", 120, 450),
        ("12,45", 12, 45),
        ("120,-45", 120, -45),
        ("(−3, 4)", -3, 4),
        ("-5 -6", -5, -6),
        ("5 , 6", 5, 6),
        ("1,000, 2e6", 1000, 2_000_000),
    ];
    for (text, x, y) in cells {
        assert_eq!(
            parse(text, 7, CellRect::WORLD),
            Ok(Destination::Cell(Cell::new(x, y))),
            "{text}"
        );
    }
    for text in ["soon", "1, 2, 3", "1e19, 0", "2^64", "é"] {
        assert!(parse(text, 7, CellRect::WORLD).is_err(), "{text}");
    }
    let torus = CellRect::around(Cell::default(), 40, 40);
    assert!(parse("19, -20", 7, torus).is_ok() && parse("20, 0", 7, torus).is_err());
}
