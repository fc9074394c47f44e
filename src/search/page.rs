//! The page for the soup search, and for what it has collected.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Button, Id, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::{
    Haul, Pattern, Rule, Snapshot, SoupSymmetry, finds,
    numbers::{counted, grouped},
};

use super::{
    SearchCommand, SoupSearch,
    collections::Findings,
    opening::{FindCommand, Opening},
};
use crate::{
    command::{ClipboardCommand, Requests},
    ui::{
        Game, lists, style,
        thumbnails::{self, Thumbnails},
        widgets::{self, fine_print},
    },
};

/// The list grows by this many kinds at a time.
const KINDS_PER_PAGE: usize = 100;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum List {
    #[default]
    Objects,
    LongestLived,
}

/// What the page shows.
#[derive(SystemParam, Deref)]
pub struct Inputs<'w> {
    #[deref]
    game: Game<'w>,
    search: Res<'w, SoupSearch>,
    opening: Res<'w, Opening>,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Inputs,
    (mut list, mut more_pages): (Local<List>, Local<usize>),
    mut thumbnails: ResMut<Thumbnails>,
    mut sent: ResMut<Requests>,
) {
    let rule = game.search.rule(&game.board);
    controls(ui, rule, &game, &mut sent);
    if game.opening.shows_birth(&game.board) {
        widgets::action(ui, &mut sent, icon::FILM_SLATE, "Film its birth…", FindCommand::FilmBirth);
    }
    let Some(findings) = &game.search.findings else { return };
    let haul = &findings.haul;
    let census = finds::rarest_first(haul);
    let summary =
        format!("{} from {}", counted(census.len() as u64, "kind"), counted(haul.soups(), "soup"));
    widgets::section(ui, &summary);

    ui.horizontal(|ui| {
        ui.selectable_value(&mut *list, List::Objects, "Rarest first");
        ui.selectable_value(&mut *list, List::LongestLived, "Longest-lived");
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    let listed = (*more_pages + 1) * KINDS_PER_PAGE;
    let clicked = match *list {
        List::Objects => {
            let finds = census.iter().take(listed);
            finds.map(|&find| object(ui, haul, find, &mut thumbnails)).fold(None, Option::or)
        }
        List::LongestLived => longest_lived(ui, findings, &mut thumbnails),
    };
    sent.add_all(clicked);
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        if *list == List::Objects && census.len() > listed && ui.button("Show more").clicked() {
            *more_pages += 1;
        }
        let copy = ui.button((icon::COPY, "Copy the haul"));
        if copy.on_hover_text("All of this, as apgsearch writes it").clicked() {
            let (text, news) = (haul.to_string(), "Copied the haul.".into());
            sent.add(ClipboardCommand::SetText { text, news });
        }
    });
}

fn controls(ui: &mut Ui, rule: Rule, game: &Inputs, sent: &mut Requests) {
    let search = &game.search;
    let under = match rule == Rule::LIFE {
        true => String::new(),
        false => format!(" under {:.40}", rule.to_string()),
    };
    ui.label(format!("Run random soups{under} while you play, and collect what they leave."));
    if Haul::new("k", rule, search.symmetry).is_err() {
        let why = "This rule cannot be searched: that needs two states, square cells and no more than eight neighbours.";
        return widgets::warning(ui, why);
    }
    let (symbol, word, command) = match search.is_running() {
        true => (icon::STOP, "Stop", SearchCommand::Stop),
        false => (icon::MAGNIFYING_GLASS, "Start searching", SearchCommand::Start),
    };
    ui.horizontal_wrapped(|ui| {
        let button = Button::new((symbol, word)).selected(!search.is_running());
        sent.add_if(ui.add(button).clicked(), command);
        if game.opening.is_looking() {
            ui.weak("Opening…");
        } else if search.is_running() {
            ui.label(
                RichText::new(format!("{} a second", counted(search.rate.round() as u64, "soup")))
                    .weak(),
            );
        }
    });
    let named = |symmetry: SoupSymmetry| {
        let name = symmetry.to_string();
        let words = match name.get(..4).unwrap_or(&name) {
            "C1" => "None",
            "D2_+" => "Mirror",
            "D2_x" => "Diagonal mirror",
            "D4_+" => "Two mirrors",
            "D4_x" => "Two diagonals",
            start if start.starts_with("C2") => "Half turn",
            start if start.starts_with("C4") => "Quarter turn",
            _ => "Kaleidoscope",
        };
        (symmetry, format!("{words} ({name})"))
    };
    let options = Vec::from_iter(SoupSymmetry::all().map(named));
    let mut symmetry = search.symmetry;
    lists::menu(ui, "Symmetry", &mut symmetry, &options, "");
    sent.add_if(symmetry != search.symmetry, SearchCommand::SetSymmetry(symmetry));
}

fn object(
    ui: &mut Ui,
    haul: &Haul,
    (code, count): (&str, u64),
    thumbnails: &mut Thumbnails,
) -> Option<FindCommand> {
    let (rarity, how_often) = finds::rarity(count, haul.soups());
    let lines = [
        RichText::new(finds::name_of(code, haul.rule())).size(15.0),
        fine_print(format!("{} found · {how_often}", grouped(count))),
        RichText::new(rarity).small().color(style::of(ui).accent),
    ];
    let picture = |ui: &mut Ui, place, _| {
        let cells = Pattern::is_apgcode(code).then(|| cells_of(code, haul.rule())).flatten();
        match cells {
            Some(cells) => {
                let id = Id::new(("find", code, haul.rule()));
                thumbnails.show(ui, place, id, &cells, !code.starts_with("xs"));
            }
            None => thumbnails::symbol(ui, place, icon::TREND_UP),
        }
    };
    let item = thumbnails::described(ui, lines, 0, false, picture);
    let item = item.on_hover_text(format!("{code:.60}\nOpen the soup that made it"));
    if item.clicked() { FindCommand::opening(haul, code) } else { None }
}

fn longest_lived(
    ui: &mut Ui,
    findings: &Findings,
    thumbnails: &mut Thumbnails,
) -> Option<FindCommand> {
    let (haul, mut clicked) = (&findings.haul, None);
    for (address, soup) in findings.longest_lived.iter().cloned() {
        let lines = [
            RichText::new(counted(soup.generations, "generation")).size(15.0),
            fine_print(format!("Soup {}", grouped(soup.index))),
        ];
        let picture = |ui: &mut Ui, place, is_hovered| {
            if let Some(cells) = cells_of(&address, haul.rule()) {
                thumbnails.show(ui, place, Id::new(&address), &cells, is_hovered);
            }
        };
        if thumbnails::described(ui, lines, 0, false, picture).clicked() {
            clicked = Some(FindCommand::OpenSoup { address, generations: soup.generations });
        }
    }
    clicked
}

fn cells_of(code: &str, rule: Rule) -> Option<Snapshot> {
    Pattern::read(code.as_bytes(), Some(rule)).ok().map(|pattern| pattern.snapshot)
}
