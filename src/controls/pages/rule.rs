//! The page for the rule: typed, toggled or picked from a list.

use bevy::prelude::*;
use bevy_egui::egui::{Button, DragValue, Id, Key, RichText, Stroke, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::{Grid, Rule, RuleError, Transition};
use lifelapse_files::{Tables, library::Entry};

use super::{grid, presets};
use crate::{
    board::BoardCommand,
    command::Requests,
    discover::library::LibraryCommand,
    files::rules::OwnRules,
    ui::{
        Game, Screen, Tile, fields, memory,
        screen_readers::named,
        style, thumbnails, tile,
        widgets::{self, note, row},
    },
};

/// A MAP rule takes 89 characters, and a custom neighbourhood may take far more.
const MAX_TYPED: usize = 4000;

pub fn show(InMut(ui): InMut<Ui>, game: Game, own: Res<OwnRules>, mut sent: ResMut<Requests>) {
    let rule = game.board.universe().rule();

    let changes = [
        text_field(ui, rule, &own.tables),
        toggles(ui, "Birth", Transition::Birth, rule),
        toggles(ui, "Survival", Transition::Survival, rule),
        states(ui, rule),
        marks(ui, rule),
        grid::choose(ui, game.board.universe()).map(|grid| rule.with_grid(grid)),
    ];
    sent.add_all(changes.into_iter().flatten().map(BoardCommand::SetRule));

    for (heading, group) in presets::GROUPS {
        widgets::section(ui, heading);
        group.iter().for_each(|&preset| offer(ui, preset, &game, &mut sent));
    }
    own_rules(ui, &own, &game, &mut sent);
}

/// Lists one preset. Clicking it changes the rule and keeps the cells, and the button beside it
/// opens a pattern that shows the rule off.
fn offer(ui: &mut Ui, (name, _, description): presets::Preset, game: &Game, sent: &mut Requests) {
    let rule = game.board.universe().rule();
    let Ok(preset) = name.parse::<Rule>().map(|preset| preset.with_grid(rule.grid())) else {
        return;
    };
    let preset = preset.with_marks(rule.has_marks()).unwrap_or(preset);
    let item = widgets::list_item(ui, name, description, Screen::of(ui).target(), preset == rule);
    let is_shown = thumbnails::beside(ui, &item, 0, Tile::icon(icon::PLAY, "Show me")).clicked();
    match presets::start_of(name).filter(|_| is_shown) {
        Some(start) => sent.add(LibraryCommand::Open(Entry::famous(start).into())),
        None => sent.add_if(item.clicked(), BoardCommand::SetRule(preset)),
    }
}

fn own_rules(ui: &mut Ui, rules: &OwnRules, game: &Game, sent: &mut Requests) {
    let (rule, id) = (game.board.universe().rule(), Id::new("own rule's fault"));
    widgets::section(ui, "Your own");
    let fault = memory::recall::<(String, String)>(ui, id);
    for name in &rules.names {
        let words = fault.as_ref().filter(|fault| fault.0 == *name).map_or("", |fault| &fault.1);
        let is_current = rule.with_grid(Grid::INFINITE).to_string() == *name;
        if widgets::list_item(ui, name, words, 0.0, is_current).clicked() {
            let fault = match rules.tables.rule(name, true) {
                Ok(own) => {
                    sent.add(BoardCommand::SetRule(own.with_grid(rule.grid())));
                    String::new()
                }
                Err(error) => format!("{error:#}."),
            };
            memory::keep(ui, id, (name.clone(), fault));
        }
    }
    note(ui, "Open or paste a .rule file, and it is kept here.");
}

/// The field for typing a rule. The text is checked as it is typed, but applied only by Enter or its button,
/// because a half-typed rule could lose cells.
fn text_field(ui: &mut Ui, rule: Rule, tables: &Tables) -> Option<Rule> {
    /// The board's rule when typing began, the text, and the rule or error that the text parses to.
    type Draft = (Rule, String, Result<Rule, String>);
    let id = Id::new("rule draft");
    let draft = memory::recall::<Draft>(ui, id).filter(|draft| draft.0 == rule);
    let (_, mut text, mut typed) = draft.unwrap_or_else(|| (rule, rule.to_string(), Ok(rule)));
    let response = ui.add(fields::text(ui, &mut text, "B3/S23, or a name", MAX_TYPED));
    let response = named(response, "Rule");
    if response.changed() {
        // The present rule is offered to the parser, because its table may be in no file.
        typed = Rule::parse_with(&text, true, Some(rule)).or_else(|fault| {
            tables.rule(&text, true).map_err(|error| match error.downcast_ref::<RuleError>() {
                Some(broken) => broken.cause().into(),
                None => fault.cause().to_owned(),
            })
        });
    }
    let mut is_entered = fields::was_left_by(&response, Key::Enter);
    match &typed {
        Ok(typed) if *typed == rule => {}
        Ok(typed) => {
            let loses_grid = typed.grid() == Grid::INFINITE && rule.grid() != Grid::INFINITE;
            let place = if loses_grid { ", on the infinite board" } else { "" };
            let button =
                Button::new(format!("Use {:.60}{place}", typed.to_string())).selected(true);
            is_entered |= ui.add(button.wrap()).clicked();
        }
        Err(cause) => {
            widgets::warning(ui, RichText::new(format!("That rule cannot run: {cause}.")).small())
        }
    }
    memory::keep(ui, id, (rule, text, typed.clone()));
    // A refused rule keeps the focus, so that the letters that correct it are not shortcuts.
    if is_entered && typed.is_err() {
        response.request_focus();
    }
    typed.ok().filter(|_| is_entered)
}

/// Shows a button for each count of neighbours. A count whose outcome depends on the neighbours'
/// arrangement is outlined.
fn toggles(ui: &mut Ui, name: &str, transition: Transition, rule: Rule) -> Option<Rule> {
    if let Err(error) = rule.allowing(transition, 1, true) {
        let words = RichText::new("Not by single counts").small();
        row(ui, name, |ui| widgets::unless(ui, Some(&why_not(&error)), |ui| ui.label(words)));
        return None;
    }
    ui.label(name);
    let (counts, target) = (usize::from(rule.neighbours()) + 1, Screen::of(ui).target());
    let rows = counts.div_ceil(((ui.available_width() / (target + 2.0)) as usize).max(1));
    let places = tile::grid(ui, counts, counts.div_ceil(rows), target + 2.0);
    let toggle = |(count, place): (u8, bevy_egui::egui::Rect)| {
        let allows = rule.allows(transition, count);
        let toggled = rule.allowing(transition, count, allows != Some(true)).ok();
        let mut button = Button::new(count.to_string()).selected(allows == Some(true));
        if allows.is_none() {
            button = button.stroke(Stroke::new(1.0, style::of(ui).accent));
        }
        let add = |ui: &mut Ui| ui.add_enabled(toggled.is_some(), button);
        let response = named(ui.place(place.shrink(1.0), add), &format!("{name} with {count}"));
        let response = if allows.is_none() {
            response.on_hover_text("Only in some arrangements")
        } else {
            response
        };
        toggled.filter(|_| response.clicked())
    };
    (0..).zip(places).map(toggle).fold(None, Option::or)
}

fn states(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let mut states = rule.states();
    let field = DragValue::new(&mut states).range(2..=256).speed(0.1).update_while_editing(false);
    let reason = rule.with_states(3).err().map(|error| why_not(&error));
    let response = row(ui, "States", |ui| {
        widgets::unless(ui, reason.as_deref(), |ui| fields::number(ui, "States", field))
    });
    let response =
        response.on_hover_text("With more than 2, cells fade away instead of dying at once");
    rule.with_states(states).ok().filter(|_| response.changed())
}

fn marks(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let (mut has_marks, toggled) = (rule.has_marks(), rule.with_marks(!rule.has_marks()));
    let reason = toggled.as_ref().err().map(why_not);
    let checkbox =
        |ui: &mut Ui| widgets::checkbox(ui, &mut has_marks, "Mark every cell that has lived");
    let is_changed = widgets::unless(ui, reason.as_deref(), checkbox).changed();
    toggled.ok().filter(|_| is_changed)
}

fn why_not(error: &RuleError) -> String {
    format!("Not here: {}", error.cause())
}
