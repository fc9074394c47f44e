//! Explaining the next step: each cell's count of neighbours and its fate, with the reason in words
//! for the cell that is pointed at.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Color32, Label, Layout, Rect, RichText, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use egui_phosphor::regular as icon;
use lifelapse_core::{CellRect, Lattice, Outlook, Rule, Transition, numbers::counted};

use crate::{
    command::Requests,
    editing::CursorCommand,
    ui::{Game, PanelCommand, Screen, Tile, screen_readers, scrolling, style, tile, widgets},
};

/// The least width of a cell at which its number can be read, in logical pixels.
const MIN_CELL_WIDTH: f32 = 15.0;

const LEGEND: &str = "Numbers count neighbours. A ring is a birth, and a red corner a death.";
const DEATH: Color32 = Color32::from_rgb(0xe1, 0x1d, 0x48);

/// Why the next step cannot be explained, if it cannot.
pub fn why_not(rule: Rule) -> Option<&'static str> {
    match rule.neighbours() {
        0 if rule.is_long_range() => Some("This rule counts too many neighbours to explain."),
        0 => Some("A table does not count neighbours, so there is nothing to explain."),
        _ if rule.states() > 2 && !rule.has_marks() && rule.name_of(2).is_some() => {
            Some("This rule's states do more than count, so it cannot be explained.")
        }
        _ => None,
    }
}

fn obstacle(game: &Game) -> Option<&'static str> {
    let is_too_small = game.view.cell_width() < MIN_CELL_WIDTH;
    why_not(game.board.universe().rule())
        .or(is_too_small.then_some("Zoom in to see the next step explained."))
}

/// The strip that gives the reason for one cell's fate. Its height does not depend on the words, so
/// that the board stays still while the pointer moves.
pub fn show(InMut(ui): InMut<Ui>, game: Game, mut sent: ResMut<Requests>) {
    let (screen, universe) = (Screen::of(ui), game.board.universe());
    let cell = game.pointed_cell().filter(|_| obstacle(&game).is_none());
    let answer =
        cell.and_then(|cell| universe.outlook(CellRect::spanning(cell, cell)).into_iter().next());
    let words = match (obstacle(&game), answer) {
        (Some(obstacle), _) => obstacle.into(),
        (_, Some((_, outlook))) => why(outlook, universe.rule()),
        _ if screen.is_touch => format!("Tap a cell to ask why. {LEGEND}"),
        _ => format!("Point at a cell to ask why. {LEGEND}"),
    };
    let buttons = if screen.is_touch { 2 } else { 1 };
    let width = (ui.available_width() - buttons as f32 * screen.target()).max(40.0);
    let (size, lines) = match width {
        ..220.0 => (12.5, 4.0),
        ..400.0 => (13.0, 3.0),
        _ => (style::BODY, 2.0),
    };
    let height = (lines * size * 1.2_f32).ceil().max(screen.target());
    let (_, strip) = ui.allocate_space(vec2(ui.available_width(), height));
    let (text, rest) = strip.split_left_right_at_x(strip.left() + width);
    let builder =
        |rect| egui::UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
    scrolling::inset(&mut ui.new_child(builder(text)), |ui| {
        screen_readers::announce(&ui.add(Label::new(RichText::new(words).size(size)).wrap()));
    });
    let mut places = tile::grid(&mut ui.new_child(builder(rest)), buttons, buttons, height);
    if screen.is_touch {
        // A tap only asks, so a finger needs another way to change the cell.
        let flip = Tile::stacked(icon::PENCIL_SIMPLE, "Flip").enabled(answer.is_some());
        let is_flipped = places.next().is_some_and(|place| flip.show_at(ui, place).clicked());
        sent.add_if(is_flipped, CursorCommand::Press);
    }
    let close = Tile::icon(icon::X, "Stop explaining");
    game.button(ui, &mut sent, places.next(), close, PanelCommand::ToggleExplain);
}

pub fn mark_cells(InMut(ui): InMut<Ui>, game: Game) {
    let (width, universe) = (game.view.cell_width() / ui.zoom_factor(), game.board.universe());
    if obstacle(&game).is_some() || game.board.is_seeking() {
        return;
    }
    let painter = ui.painter();
    let colours = game.settings.look().colours;
    let [alive, dead] = [colours.alive, colours.dead].map(widgets::colour);
    let pointed = game.pointed_cell().filter(|_| game.editor.placing.is_none());
    let ring = Stroke::new(width / 14.0, alive);
    // The font size is rounded, because egui rasterises the glyphs again for each new size.
    let font_size = (width * 0.5).min(48.0).round();
    for (cell, outlook) in universe.outlook(game.view.visible()) {
        let middle = game.view.middle_of(cell) / ui.zoom_factor();
        let square = Rect::from_center_size(pos2(middle.x, middle.y), Vec2::splat(width));
        match (outlook.state, outlook.next) {
            (0, 1) => _ = painter.circle_stroke(square.center(), 0.38 * width, ring),
            (1, 0 | 2..) => {
                let (tip, side) = (square.right_top() + vec2(0.0, 1.0), 0.42 * width);
                let (tip, back) = match game.view.lattice {
                    Lattice::Hexagonal => (tip + vec2(0.0, 0.21 * width), vec2(0.866, 0.5)),
                    _ => (tip, vec2(1.0, 0.0)),
                };
                let corners = vec![tip, tip + vec2(0.0, side), tip - back * side];
                painter.add(egui::Shape::convex_polygon(corners, DEATH, Stroke::NONE));
            }
            _ => {}
        }
        if outlook.neighbours > 0 || outlook.state == 1 {
            let ink = match (outlook.state, outlook.next) {
                (1, _) => dead,
                (_, 1) => alive,
                _ => style::of(ui).muted,
            };
            widgets::paint_text(painter, square.center(), outlook.neighbours, font_size, ink);
        }
        if pointed == Some(cell) {
            let radius = if game.view.lattice == Lattice::Hexagonal { 1.5 * width } else { 3.0 };
            let stroke = Stroke::new(1.5, style::of(ui).warning);
            painter.rect_stroke(square.expand(width), radius, stroke, StrokeKind::Outside);
        }
    }
}

fn why(Outlook { state, neighbours, next, .. }: Outlook, rule: Rule) -> String {
    let outcome = match (state, next) {
        (0, 0) => "stays empty",
        (0, _) => "is born",
        (1, 1) => "survives",
        (1, 0) => "dies",
        (1, _) => "starts to fade",
        (_, 0) => return "This cell is fading, and will be empty whatever its neighbours.".into(),
        _ => return "This cell goes on fading, whatever its neighbours.".into(),
    };
    let transition = if state == 0 { Transition::Birth } else { Transition::Survival };
    let counts: Vec<String> = (0..=rule.neighbours())
        .filter(|&count| rule.allows(transition, count) != Some(false))
        .map(|count| count.to_string())
        .collect();
    let what = if state == 0 { "Birth" } else { "Survival" };
    let reason = match (counts.split_last(), rule.allows(transition, neighbours)) {
        _ if rule.allows(Transition::Birth, 0) == Some(true) => {
            "Space flashes in this rule, so only what differs is shown.".into()
        }
        (None, _) => format!("This rule has no {}.", what.to_lowercase()),
        (_, None) => format!("With {neighbours}, that depends on where they are."),
        (Some((only, [])), _) => format!("{what} takes exactly {only}."),
        (Some((last, others)), _) => format!("{what} takes {} or {last}.", others.join(", ")),
    };
    let now = if state == 0 { "empty" } else { "live" };
    format!("This {now} cell has {}, so it {outcome}. {reason}", counted(neighbours, "neighbour"))
}
