//! The help: Life's four rules in pictures, and every control.

use bevy::prelude::*;
use bevy_egui::egui::{self, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;
use lifelapse_film::Look;

use crate::{
    command::{Bindings, Group, Requests},
    ui::{
        Game, PanelCommand, Screen, dialog, scrolling, style,
        widgets::{self, note},
    },
};

const INTRODUCTION: &str =
    "Every cell has eight neighbours. In each generation, all cells follow four rules at once.";

/// One of Life's rules, shown by what happens to the middle cell of nine.
struct Illustration {
    name: &'static str,
    words: &'static str,
    /// The nine cells in reading order, with `o` for a live one.
    before: &'static [u8; 9],
    lives: bool,
}

const RULES: [Illustration; 4] = [
    Illustration {
        name: "Loneliness",
        words: "A live cell with fewer than two neighbours dies.",
        before: b"o...o....",
        lives: false,
    },
    Illustration {
        name: "Survival",
        words: "A live cell with two or three neighbours lives on.",
        before: b"o...oo.o.",
        lives: true,
    },
    Illustration {
        name: "Crowding",
        words: "A live cell with more than three neighbours dies.",
        before: b"o.o.ooo.o",
        lives: false,
    },
    Illustration {
        name: "Birth",
        words: "An empty cell with exactly three neighbours is born.",
        before: b".o...oo..",
        lives: true,
    },
];

const GROUPS: [(Group, &str); 6] = [
    (Group::Playing, "Playing"),
    (Group::Time, "Time"),
    (Group::Looking, "Looking"),
    (Group::FindingOut, "Finding out"),
    (Group::Tools, "Tools"),
    (Group::Selection, "A selection or a pasted pattern"),
];

/// The lines of the help for controls that have no binding. Each has its group, its place in the
/// group, its label and its description.
const GESTURES: [(Group, usize, &str, &str); 5] = [
    (Group::Playing, 1, "Click", "Flip a cell; drag to draw"),
    (Group::Playing, 2, "Tab", "Go to the next control"),
    (Group::Looking, 0, "Right drag", "Move around"),
    (Group::Looking, 1, "Arrows", "Move around, or move the cell cursor"),
    (Group::Looking, 2, "Wheel", "Zoom"),
];

/// What fingers do, each with an icon.
const TOUCHES: [(&str, &str); 6] = [
    (icon::HAND_TAP, "Tap a cell to flip it, or drag one finger to draw."),
    (icon::ARROWS_OUT_SIMPLE, "Pinch to zoom, and drag two fingers to move around."),
    (icon::PLAY, "Play and Pause run and stop the board. Drag the timeline to go back."),
    (icon::DICE_FIVE, "Random fills the board, and Clear empties it."),
    (icon::VIDEO_CAMERA, "Video saves the last seconds that you watched."),
    (icon::LIST, "The menu has puzzles, famous patterns and the settings."),
];

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    mut wants_keys: Local<bool>,
    mut sent: ResMut<Requests>,
) {
    let is_touch = Screen::of(ui).is_touch;
    let is_closed = dialog::show(ui, "The Game of Life", vec2(760.0, 900.0), |ui| {
        scrolling::show(ui, "help", ui.available_height(), |ui| {
            let width = ui.available_width();
            ui.label(INTRODUCTION);
            ui.add_space(4.0);
            for row in RULES.chunks(if width >= 520.0 { 4 } else { 2 }) {
                ui.columns(row.len(), |columns| {
                    for (ui, rule) in columns.iter_mut().zip(row) {
                        illustrate(ui, rule, game.settings.look());
                    }
                });
            }
            if is_touch {
                touches(ui);
                widgets::checkbox(ui, &mut wants_keys, "I have a keyboard too");
            }
            if !is_touch || *wants_keys {
                controls(ui, &game.bindings, if width >= 600.0 { 2 } else { 1 });
            }
            if let Some(show_notices) = crate::platform::SHOW_NOTICES
                && ui.button("Credits and licences").clicked()
            {
                show_notices();
            }
        });
    });
    sent.add_if(is_closed, PanelCommand::ToggleHelp);
}

fn touches(ui: &mut Ui) {
    widgets::section(ui, "Playing");
    for (symbol, words) in TOUCHES {
        ui.horizontal(|ui| {
            ui.label(RichText::new(symbol).size(22.0).color(style::of(ui).accent));
            ui.add(egui::Label::new(words).wrap());
        });
    }
}

fn illustrate(ui: &mut Ui, rule: &Illustration, look: Look) {
    const ARROW: f32 = 26.0;
    let cell = ((ui.available_width() - ARROW) / 6.0).min(20.0).floor();
    let (rect, _) = ui.allocate_exact_size(vec2(6.0 * cell + ARROW, 3.0 * cell), Sense::hover());
    let [alive, dead] = [look.colours.alive, look.colours.dead].map(widgets::colour);
    let (painter, palette) = (ui.painter(), style::of(ui));
    for (left, is_after) in [(0.0, false), (3.0 * cell + ARROW, true)] {
        for (index, &state) in rule.before.iter().enumerate() {
            let corner =
                rect.min + vec2(left + (index % 3) as f32 * cell, (index / 3) as f32 * cell);
            let square = Rect::from_min_size(corner, Vec2::splat(cell)).shrink(1.0);
            let is_middle = index == 4;
            let is_alive = if is_after && is_middle { rule.lives } else { state == b'o' };
            // The neighbours have fates of their own, which are not the point here.
            let strength = match (is_middle, is_after) {
                (true, _) => 1.0,
                (false, true) => 0.15,
                (false, false) => 0.55,
            };
            let fill = if is_alive { dead.lerp_to_gamma(alive, strength) } else { dead };
            painter.rect_filled(square, 3, fill);
            if is_middle {
                painter.rect_stroke(square, 3, Stroke::new(1.5, palette.text), StrokeKind::Inside);
            }
        }
    }
    widgets::paint_text(painter, rect.center(), icon::ARROW_RIGHT, 16.0, palette.muted);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(rule.name).size(15.0));
        note(ui, rule.words);
    });
}

fn controls(ui: &mut Ui, bindings: &Bindings, columns: usize) {
    for (group, title) in GROUPS {
        widgets::section(ui, title);
        let keys = bindings.iter().filter(|binding| binding.group == group);
        let mut controls =
            Vec::from_iter(keys.filter_map(|it| Some((it.label()?, it.description))));
        for (_, place, gesture, description) in GESTURES.into_iter().filter(|it| it.0 == group) {
            controls.insert(place, (gesture.into(), description));
        }
        let per_column = controls.len().div_ceil(columns);
        ui.columns(columns, |uis| {
            for (ui, column) in uis.iter_mut().zip(controls.chunks(per_column)) {
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (4.0, 20.0);
                for (keys, description) in column {
                    ui.horizontal(|ui| {
                        widgets::key_cap(ui, keys);
                        ui.add_space((92.0 - ui.min_rect().width()).max(0.0));
                        ui.add(egui::Label::new(*description).wrap());
                    });
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use lifelapse_core::{Cell, Deadline, Options, Rule, Snapshot, Universe};

    use super::*;

    #[test]
    fn the_pictures_are_true() {
        for rule in RULES {
            let cells = (0..9).filter(|&index| rule.before[index as usize] == b'o');
            let cells = cells.map(|index| (Cell::new(index % 3, index / 3), 1));
            let start = Snapshot::from_cells(Rule::LIFE, cells);
            let mut universe = Universe::new(&start.unwrap(), Options::default()).unwrap();
            universe.advance(1, Deadline::NEVER).unwrap();
            assert_eq!(universe.state(Cell::new(1, 1)) == 1, rule.lives, "{}", rule.name);
        }
    }
}
