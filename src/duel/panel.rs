//! The panel of the duel being played: the score, what to do next, and the buttons for that.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use lifelapse_duel::{LAST_GENERATION, Move, Outcome, Side};

use super::{DuelCommand, OpenDuel, Table, choice::Choice, marks, records::Opponent, words};
use crate::{
    board::seek::SeekCommand,
    command::{Command, Requests},
    controls::timeline_track,
    open_boards::ReturnToOwnBoard,
    ui::{
        Game, PanelCommand, Screen, Tile, menu, screen_readers, scrolling, shield, style, tile,
        widgets::{self, action, note},
    },
};

/// The heights of the score and of the row of buttons, in points.
const SCORE_HEIGHT: f32 = 30.0;
const BUTTONS_HEIGHT: f32 = 52.0;

/// In a wide window the text has this much room, so that the buttons stay still as it changes.
const TEXT_HEIGHT: f32 = 132.0;

const KEYS: &str = "Space plays the move, or with none chosen, chooses to pass. To choose cells with the keyboard, press Enter, move with the arrows, and press Enter again.";

pub fn show(InMut(ui): InMut<Ui>, game: Game, table: Res<Table>, mut sent: ResMut<Requests>) {
    let (screen, is_over) = (Screen::of(ui), table.outcome().is_some());
    ui.spacing_mut().item_spacing.y = 4.0;
    let menu = (!screen.is_wide()).then(|| Tile::icon(icon::LIST, "Menu"));
    let title = match game.board.destination().generation() {
        _ if is_over => "The duel is over".into(),
        generation => format!("Move {} of {LAST_GENERATION}", generation + 1),
    };
    let [is_menu, is_left] =
        widgets::heading(ui, menu, &title, Tile::inline(icon::SIGN_OUT, "Leave"));
    sent.add_if(is_menu, PanelCommand::OpenPage(menu::PAGE));
    sent.add_if(is_left, ReturnToOwnBoard);
    score(ui, &game, &table);

    // A phone has no bar for the timeline beside this panel.
    let has_track = is_over && !screen.is_wide();
    let below = BUTTONS_HEIGHT + 4.0 + if has_track { screen.target() + 4.0 } else { 0.0 };
    let (top, room) = (ui.cursor().top(), ui.available_height() - below);
    let height = if screen.is_wide() { room.min(TEXT_HEIGHT) } else { room };
    scrolling::show(ui, "duel", height, |ui| news(ui, &game, &table, &mut sent));
    ui.add_space((top + height + 4.0 - ui.cursor().top()).max(0.0));
    if has_track {
        sent.add_all(timeline_track(ui, ui.available_width(), &game.board));
    }

    let buttons = if is_over { buttons_once_over(&table, &game) } else { buttons(&table, &game) };
    let places = tile::grid(ui, buttons.len(), buttons.len(), BUTTONS_HEIGHT);
    let mut row = ui.new_child(UiBuilder::new().id(ui.id().with("buttons")));
    for ((tile, command), place) in buttons.into_iter().zip(places) {
        let is_repeated = command == DuelCommand::TakeBack || command == DuelCommand::ChoosePass;
        if game.button(&mut row, &mut sent, Some(place), tile, command).clicked() && !is_repeated {
            shield::expect_change(ui);
        }
    }
    if !is_over && screen.is_wide() && !screen.is_touch && ui.available_height() > 80.0 {
        scrolling::inset(ui, |ui| note(ui, KEYS));
    }
}

/// Each side's cells, and how many it will have after the move.
fn score(ui: &mut Ui, game: &Game, table: &Table) {
    let (position, choice) = marks::shown(table, game);
    let next = position.outcome().is_none().then(|| choice.made_in(position).stepped());
    for (side, place) in Side::BOTH.into_iter().zip(tile::grid(ui, 2, 2, SCORE_HEIGHT)) {
        // The shapes are on the board's background, since their colours are chosen to show on that.
        let (place, ground) = (place.shrink2(vec2(3.0, 0.0)), marks::colour_of(None, game));
        let swatch = place.with_max_x(place.left() + SCORE_HEIGHT);
        if next.is_some() && side == position.mover() {
            ui.painter().rect_filled(place, style::ROUNDING, style::of(ui).raised);
        }
        ui.painter().rect_filled(swatch.shrink(2.0), 5, ground);
        marks::paint_shape(
            ui.painter(),
            side,
            swatch.center(),
            15.0,
            marks::colour_of(Some(side), game),
        );
        let later = next.map(|next| format!(" {} {}", icon::ARROW_RIGHT, next.cells(side)));
        let text = format!(
            "{} {}{}",
            words::player(table, side),
            position.cells(side),
            later.unwrap_or_default()
        );
        let text = RichText::new(text).size(if place.width() < 160.0 { 11.5 } else { 14.0 });
        let room = UiBuilder::new().max_rect(place.with_min_x(swatch.right() + 3.0));
        ui.new_child(room.layout(Layout::left_to_right(Align::Center)))
            .add(Label::new(text).extend());
    }
}

fn news(ui: &mut Ui, game: &Game, table: &Table, sent: &mut Requests) {
    let (generation, palette) = (game.board.destination().generation(), style::of(ui));
    let made = table.duel.at(generation).and_then(|(_, made)| made);
    let (text, colour) = match (made, table.outcome()) {
        (Some(made), _) => (words::of_move(table, generation, made), palette.text),
        (None, Some(outcome)) => {
            let is_lost = matches!(outcome, Outcome::Win(winner) if !table.is_here(winner));
            (
                words::of_outcome(table, outcome),
                if is_lost { palette.warning } else { palette.accent },
            )
        }
        (None, None) => (words::instruction(table, Screen::of(ui).verb()), palette.text),
    };
    screen_readers::announce(&ui.colored_label(colour, text));
    match table.blunder {
        Some(blunder) if blunder.generation == generation => note(
            ui,
            match blunder.better {
                Move::Pass => "This move cost most. Passing was better.",
                Move::Kill(_) => {
                    "This move cost most. Killing the cell in the blue ring was better."
                }
                Move::Birth(..) => {
                    "This move cost most. A birth in the thick blue ring, for the two in thin rings, was better."
                }
            },
        ),
        Some(blunder) => {
            let words = format!("Move {} cost most", blunder.generation + 1);
            action(ui, sent, icon::MAGNIFYING_GLASS, &words, SeekCommand::GoTo(blunder.generation))
        }
        None if table.reviewing.is_some() => note(ui, "Looking for the move that cost most…"),
        None if table.outcome().is_none() => note(ui, words::LEGEND),
        None => {}
    }
}

fn buttons(table: &Table, game: &Game) -> Vec<(Tile<'static>, Command)> {
    let (is_present, is_turn) = (table.is_present(&game.board), table.is_players_turn());
    let go = match (is_present, is_turn) {
        (false, _) => Tile::stacked(icon::FAST_FORWARD, "Go on").primary(table.showing.is_none()),
        (true, false) if table.opponent() == Opponent::Link => {
            Tile::stacked(icon::PAPER_PLANE_TILT, "Send").primary(true)
        }
        _ => Tile::stacked(icon::PLAY, "Play").primary(true).enabled(table.playable().is_some()),
    };
    let is_passing = table.choice == Choice::Whole(Move::Pass);
    let pass = Tile::stacked(icon::HOURGLASS_MEDIUM, "Pass").on(is_passing);
    let may_pass = is_turn && table.lesson().is_none_or(|(_, name)| name == Move::Pass.name());
    let mut buttons =
        vec![(go, DuelCommand::Go), (pass.enabled(may_pass), DuelCommand::ChoosePass)];
    if table.lesson().is_some() {
        buttons.push((Tile::stacked(icon::SKIP_FORWARD, "Skip lesson"), DuelCommand::SkipLessons));
    } else if table.is_against_computer() {
        buttons.push((Tile::stacked(icon::LIGHTBULB, "Hint").enabled(is_turn), DuelCommand::Hint));
    }
    let can_undo = table.can_take_back() || table.choice != Choice::Nothing;
    buttons.push((
        Tile::stacked(icon::ARROW_U_UP_LEFT, "Take back").enabled(can_undo),
        DuelCommand::TakeBack,
    ));
    buttons.into_iter().map(|(tile, command)| (tile, command.into())).collect()
}

fn buttons_once_over(table: &Table, game: &Game) -> Vec<(Tile<'static>, Command)> {
    // The players change sides, except that whoever sends a first link makes the first move.
    let own =
        if table.is_against_computer() { table.record.own_side().other() } else { Side::First };
    let has_to_send =
        table.opponent() == Opponent::Link && !table.is_here(table.duel.position().mover());
    let replay = match game.timer.paused {
        true => Tile::stacked(icon::PLAY, "Replay"),
        false => Tile::stacked(icon::PAUSE, "Pause"),
    };
    let mut buttons = vec![
        (replay, DuelCommand::Go.into()),
        (Tile::stacked(icon::VIDEO_CAMERA, "Film"), DuelCommand::Film.into()),
        (
            Tile::stacked(icon::PAPER_PLANE_TILT, "Send").primary(has_to_send),
            DuelCommand::SendLink.into(),
        ),
        (
            Tile::stacked(icon::SWORD, "Again").primary(!has_to_send),
            OpenDuel::New(table.opponent(), own).into(),
        ),
    ];
    let take_back =
        (Tile::stacked(icon::ARROW_U_UP_LEFT, "Take back"), DuelCommand::TakeBack.into());
    buttons.extend(table.can_take_back().then_some(take_back));
    buttons
}
