//! The drawer's page for the rule: typed, toggled or picked from a list.

use bevy_egui::egui::{Button, DragValue, Id, Key, RichText, Stroke, TextEdit, Ui, vec2};
use lifelapse_core::{Grid, Rule, RuleError, Transition};

use super::{grid, presets::PRESETS};
use crate::{
    command::{BoardCommand, Command, SettingsCommand},
    settings::Settings,
    ui::{
        Game, style,
        widgets::{self, row},
    },
};

pub fn show(ui: &mut Ui, game: &Game, sent: &mut Vec<Command>) {
    let rule = game.board.universe().rule();
    widgets::section(ui, "Rule");
    let changes = [
        text_field(ui, rule),
        toggles(ui, "Birth", Transition::Birth, rule),
        toggles(ui, "Survival", Transition::Survival, rule),
        states(ui, rule),
        grid::choose(ui, game.board.universe()).map(|grid| rule.with_grid(grid)),
    ];
    sent.extend(changes.into_iter().flatten().map(|it| Command::Board(BoardCommand::SetRule(it))));

    widgets::section(ui, "Presets");
    for (name, density, description) in PRESETS {
        let Ok(preset) = name.parse::<Rule>().map(|preset| preset.with_grid(rule.grid())) else {
            continue;
        };
        if widgets::list_item(ui, name, description, preset == rule) {
            sent.extend([
                Command::Board(BoardCommand::SetRule(preset)),
                Command::Settings(SettingsCommand::Set(Settings { density, ..*game.settings })),
            ]);
        }
    }
}

/// The rule is checked as it is typed, and applied by Enter: a half-typed one could lose cells.
fn text_field(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let id = Id::new("rule draft");
    let draft =
        ui.data(|data| data.get_temp::<(Rule, String)>(id)).filter(|(base, _)| *base == rule);
    let mut text = draft.map_or_else(|| rule.to_string(), |(_, text)| text);
    let field = TextEdit::singleline(&mut text)
        .desired_width(f32::INFINITY)
        .margin(vec2(8.0, 5.0))
        .char_limit(400);
    let is_entered = ui.add(field.hint_text("B3/S23, or a name")).lost_focus()
        && ui.input(|input| input.key_pressed(Key::Enter));

    let typed: Result<Rule, RuleError> = text.parse();
    let note = match &typed {
        Ok(typed) if *typed == rule => None,
        Ok(typed) if typed.grid() == Grid::INFINITE && rule.grid() != Grid::INFINITE => {
            Some(RichText::new(format!("Press Enter for {typed}, on the infinite board.")).weak())
        }
        Ok(typed) => Some(RichText::new(format!("Press Enter for {typed}.")).weak()),
        Err(error) => Some(
            RichText::new(format!("Cannot run this: {}.", error.cause()))
                .color(style::of(ui).warning),
        ),
    };
    if let Some(note) = note {
        ui.label(note.small());
    }
    ui.data_mut(|data| data.insert_temp(id, (rule, text)));
    typed.ok().filter(|_| is_entered)
}

/// A button for each count of neighbours. One that depends on their arrangement is outlined.
fn toggles(ui: &mut Ui, name: &str, transition: Transition, rule: Rule) -> Option<Rule> {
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
    let response = row(ui, "States", |ui| ui.add_enabled(rule.with_states(3).is_ok(), field));
    let is_changed = response
        .on_hover_text("With more than 2, cells fade away instead of dying at once")
        .changed();
    rule.with_states(states).ok().filter(|_| is_changed)
}
