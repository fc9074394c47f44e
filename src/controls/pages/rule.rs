//! The drawer's page for the rule: typed, toggled or picked from a list.

use bevy::prelude::*;
use bevy_egui::egui::{Button, DragValue, Id, Key, RichText, Stroke, Ui, vec2};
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
        Game, memory, style, thumbnails,
        widgets::{self, BUTTON_SIDE, note, row},
    },
};

/// A MAP rule takes 89 characters, and a custom neighbourhood may take far more.
const MAX_TYPED: usize = 4000;

pub fn show(InMut(ui): InMut<Ui>, game: Game, own: Res<OwnRules>, mut sent: ResMut<Requests>) {
    let rule = game.board.universe().rule();
    widgets::section(ui, "Rule");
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
    let item = widgets::list_item(ui, name, description, BUTTON_SIDE, preset == rule);
    let is_shown = thumbnails::beside(ui, &item, icon::PLAY).on_hover_text("Show me").clicked();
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

/// The field for typing a rule. The text is checked as it is typed, but applied only by Enter,
/// because a half-typed rule could lose cells.
fn text_field(ui: &mut Ui, rule: Rule, tables: &Tables) -> Option<Rule> {
    /// The board's rule when typing began, the text, and the rule or error that the text parses to.
    type Draft = (Rule, String, Result<Rule, String>);
    let id = Id::new("rule draft");
    let draft = memory::recall::<Draft>(ui, id).filter(|draft| draft.0 == rule);
    let (_, mut text, mut typed) = draft.unwrap_or_else(|| (rule, rule.to_string(), Ok(rule)));
    let response = ui.add(widgets::text_field(&mut text, "B3/S23, or a name", MAX_TYPED));
    if response.changed() {
        // The present rule is offered to the parser, because its table may be in no file.
        typed = Rule::parse_with(&text, true, Some(rule)).or_else(|fault| {
            tables.rule(&text, true).map_err(|error| match error.downcast_ref::<RuleError>() {
                Some(broken) => broken.cause().into(),
                None => fault.cause().to_owned(),
            })
        });
    }
    match &typed {
        Ok(typed) if *typed == rule => {}
        Ok(typed) if typed.grid() == Grid::INFINITE && rule.grid() != Grid::INFINITE => {
            note(ui, format!("Press Enter for {typed}, on the infinite board."))
        }
        Ok(typed) => note(ui, format!("Press Enter for {typed}.")),
        Err(cause) => {
            widgets::warning(ui, RichText::new(format!("Cannot run this: {cause}.")).small())
        }
    }
    memory::keep(ui, id, (rule, text, typed.clone()));
    typed.ok().filter(|_| widgets::was_left_by(&response, Key::Enter))
}

/// Shows a button for each count of neighbours. A count whose outcome depends on the neighbours'
/// arrangement is outlined.
fn toggles(ui: &mut Ui, name: &str, transition: Transition, rule: Rule) -> Option<Rule> {
    if let Err(error) = rule.allowing(transition, 1, true) {
        let words = RichText::new("Not by single counts").small();
        row(ui, name, |ui| widgets::unless(ui, Some(&why_not(&error)), |ui| ui.label(words)));
        return None;
    }
    row(ui, name, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        let toggle = |count: u8| {
            let allows = rule.allows(transition, count);
            let toggled = rule.allowing(transition, count, allows != Some(true)).ok();
            let button = Button::new(count.to_string())
                .selected(allows == Some(true))
                .min_size(vec2(23.0, 24.0));
            let response = match allows {
                None => ui
                    .add(button.stroke(Stroke::new(1.0, style::of(ui).accent)))
                    .on_hover_text("Only in some arrangements"),
                Some(_) => ui.add_enabled(toggled.is_some(), button),
            };
            toggled.filter(|_| response.clicked())
        };
        (0..=rule.neighbours()).rev().map(toggle).fold(None, Option::or)
    })
}

fn states(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let mut states = rule.states();
    let field = DragValue::new(&mut states).range(2..=256).speed(0.1).update_while_editing(false);
    let reason = rule.with_states(3).err().map(|error| why_not(&error));
    let response =
        row(ui, "States", |ui| widgets::unless(ui, reason.as_deref(), |ui| ui.add(field)));
    let response =
        response.on_hover_text("With more than 2, cells fade away instead of dying at once");
    rule.with_states(states).ok().filter(|_| response.changed())
}

fn marks(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let (mut has_marks, toggled) = (rule.has_marks(), rule.with_marks(!rule.has_marks()));
    let reason = toggled.as_ref().err().map(why_not);
    let checkbox = |ui: &mut Ui| {
        widgets::checkbox(ui, &mut has_marks, "Marks: trace every cell that has lived")
    };
    let is_changed = widgets::unless(ui, reason.as_deref(), checkbox).changed();
    toggled.ok().filter(|_| is_changed)
}

fn why_not(error: &RuleError) -> String {
    format!("Not here: {}", error.cause())
}
