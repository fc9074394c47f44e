//! The page that starts duels, and lists those that are kept.

use bevy::prelude::*;
use bevy_egui::egui::{Id, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::counted;
use lifelapse_duel::{Level, Side};

use super::{
    OpenDuel, Table,
    opening::GiveUp,
    records::{Opponent, Record, Records, Verdict},
    words,
};
use crate::{
    command::Requests,
    storage::StoredFile,
    ui::{
        Tile,
        thumbnails::{self, Thumbnails},
        widgets::{self, fine_print},
    },
};

const RULES: &str = "Kill a cell, give two of yours for a new one, or pass. Then Life takes a step. Whoever has no cells left loses.";

const OPPONENTS: [(Opponent, &str, &str); 5] = [
    (Opponent::Computer(Level::Easy), "Easy computer", "The one to start with."),
    (
        Opponent::Computer(Level::Medium),
        "Medium computer",
        "It finds good moves, but ignores yours.",
    ),
    (Opponent::Computer(Level::Hard), "Hard computer", "It looks many moves ahead."),
    (Opponent::Here, "Someone here", "Take turns at this screen."),
    (Opponent::Link, "Someone far away", "Send each other a link for each move."),
];

pub fn show(
    InMut(ui): InMut<Ui>,
    (records, table): (Res<StoredFile<Records>>, Option<Res<Table>>),
    mut thumbnails: ResMut<Thumbnails>,
    mut sent: ResMut<Requests>,
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let (unfinished, finished): (Vec<_>, Vec<_>) =
        records.latest().partition(|it| it.result.is_none());
    let mut list = |ui: &mut Ui, title, listed: &[&Record], sent: &mut Requests| {
        listed.first().inspect(|_| widgets::section(ui, title));
        for record in listed {
            let is_current = table.as_ref().is_some_and(|table| table.record.id == record.id);
            item(ui, record, is_current, &mut thumbnails, sent);
        }
    };
    list(ui, "Carry on", &unfinished, &mut sent);
    widgets::section(ui, "A new duel against");
    for (opponent, name, about) in OPPONENTS {
        let about = tally(opponent, &records).unwrap_or(about.into());
        let is_clicked = widgets::list_item(ui, name, &about, 0.0, false).clicked();
        sent.add_if(is_clicked, OpenDuel::New(opponent, Side::First));
    }
    widgets::note(ui, RULES);
    list(ui, "Replay", &finished, &mut sent);
}

/// The player's record against `opponent`, if they have one.
fn tally(opponent: Opponent, records: &Records) -> Option<String> {
    let played = records.all().iter().filter(|it| it.opponent == opponent);
    let with = |verdict| played.clone().filter(move |it| it.result == Some(verdict));
    let [won, lost, drawn] =
        [Verdict::Won, Verdict::Lost, Verdict::Drawn].map(|it| with(it).count());
    let helped = match with(Verdict::Won).filter(|it| it.is_helped).count() {
        0 => String::new(),
        count => format!(" ({count} with help)"),
    };
    (won + lost + drawn > 0).then(|| match opponent {
        Opponent::Here => format!("Squares won {won}, circles {lost}, drawn {drawn}."),
        _ => format!("You won {won}{helped}, lost {lost}, drew {drawn}."),
    })
}

fn item(
    ui: &mut Ui,
    record: &Record,
    is_current: bool,
    thumbnails: &mut Thumbnails,
    sent: &mut Requests,
) {
    let Some(position) = record.duel.as_ref().map(|duel| duel.position()) else { return };
    let state = match (record.result, record.opponent) {
        (Some(_), _) if position.outcome().is_none() => "Given up",
        (Some(Verdict::Drawn), _) => "Drawn",
        (Some(Verdict::Won), Opponent::Here) => "Squares won",
        (Some(Verdict::Lost), Opponent::Here) => "Circles won",
        (Some(Verdict::Won), _) => "Won",
        (Some(Verdict::Lost), _) => "Lost",
        (None, Opponent::Link) if position.mover() != record.own_side() => "Their move",
        (None, _) => "Your move",
    };
    let [first, second] = Side::BOTH.map(|side| position.cells(side));
    let lines = [
        RichText::new(format!("{state}, {}", words::against(record.opponent))),
        fine_print(format!(
            "{first} squares and {second} circles after {}",
            counted(position.generation(), "move")
        )),
    ];
    let picture = |ui: &mut Ui, place, _| {
        thumbnails.show(ui, place, Id::new(("duel", position)), &position.snapshot(), false)
    };
    let item =
        thumbnails::described(ui, lines, record.result.is_none().into(), is_current, picture);
    sent.add_if(item.clicked(), OpenDuel::Stored(record.id.clone()));
    if record.result.is_none() {
        let button = thumbnails::beside(ui, &item, 0, Tile::icon(icon::FLAG, "Give up"));
        sent.add_if(button.clicked(), GiveUp { id: record.id.clone(), is_meant: true });
    }
}
