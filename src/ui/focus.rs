//! Deciding what has the keys, and showing that.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, EguiInput, EguiPreUpdateSet, PrimaryEguiContext,
    egui::{
        self, FocusDirection, Id, LayerId, Order, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
        WidgetRect, WidgetType, text_selection::LabelSelectionState,
    },
};

use super::{Arrangement, style};
use crate::{command::Requests, editing::CursorCommand, view::PointedAt};

pub fn plugin(app: &mut App) {
    let system = keep_keys_for_the_game.after(EguiPreUpdateSet::ProcessInput);
    app.add_systems(PreUpdate, system.before(EguiPreUpdateSet::BeginPass));
}

/// What has the keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyOwner {
    Board,
    /// A button or a slider has been reached with Tab. It gets Enter and the arrows, and the other
    /// keys are still shortcuts.
    Control,
    Dialog,
    /// A list has been dropped down.
    Popup,
    Field,
}

impl KeyOwner {
    fn of(ctx: &egui::Context, arrangement: &Arrangement) -> Self {
        match ctx.memory(egui::Memory::focused) {
            _ if ctx.text_edit_focused() => Self::Field,
            _ if ctx.any_popup_open() => Self::Popup,
            _ if arrangement.has_dialog => Self::Dialog,
            Some(id) if id != board_id() => Self::Control,
            _ => Self::Board,
        }
    }
}

/// Tells which input belongs to the interface, going by the frame that is on screen.
#[derive(SystemParam)]
pub struct Interface<'w, 's> {
    context: Query<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
    arrangement: Res<'w, Arrangement>,
}

impl Interface<'_, '_> {
    /// Whether a click at `point`, in logical pixels, would not reach the board.
    pub fn covers(&mut self, point: Vec2) -> bool {
        self.ask(|ctx, arrangement| {
            let point = egui::pos2(point.x, point.y) / ctx.zoom_factor();
            arrangement.has_dialog
                || !arrangement.board.contains(point)
                || ctx.any_popup_open()
                || ctx.layer_id_at(point).is_some_and(|layer| layer.order != Order::Background)
        })
        .unwrap_or(false)
    }

    pub fn key_owner(&mut self) -> KeyOwner {
        self.ask(KeyOwner::of).unwrap_or(KeyOwner::Board)
    }

    /// Whether the player has selected some of a panel's text.
    pub fn has_selected_text(&mut self) -> bool {
        let has_selection = |state: &mut LabelSelectionState| state.has_selection();
        self.ask(|ctx, _| ctx.with_plugin(has_selection)).flatten() == Some(true)
    }

    pub fn give_keys_to_the_board(&mut self) {
        self.ask(|ctx, _| ctx.memory_mut(egui::Memory::stop_text_input));
    }

    fn ask<R>(&mut self, question: impl FnOnce(&egui::Context, &Arrangement) -> R) -> Option<R> {
        Some(question(self.context.single_mut().ok()?.get_mut(), &self.arrangement))
    }
}

fn board_id() -> Id {
    Id::new("the board")
}

/// Makes the board the first stop of the Tab key, where it shows the cell cursor.
pub(super) fn offer_board(ui: &mut Ui, world: &mut World) {
    // While the cursor shows, the board has the keys already, and Tab must go on from it.
    let is_left = ui.input(|input| input.key_pressed(egui::Key::Tab))
        && ui.memory(egui::Memory::focused).is_none();
    if is_left && world.resource::<PointedAt>().cursor.is_some() {
        return;
    }
    let board = ui.interact(ui.max_rect(), board_id(), Sense::focusable_noninteractive());
    let name = "The board. The arrows move the cell cursor, and Enter flips its cell.";
    board.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
    ui.accesskit_node_builder(board.id, |node| node.set_role(egui::accesskit::Role::Canvas));
    world.resource_mut::<Requests>().add_if(board.gained_focus(), CursorCommand::Show);
}

/// Whether a control has the focus, which only the keyboard or a screen reader gives it.
pub fn is_on_a_control(ctx: &egui::Context) -> bool {
    ctx.memory(egui::Memory::focused).is_some_and(|id| id != board_id())
}

/// Gives the focus to whichever control is drawn next.
pub fn pass_to_next_control(ctx: &egui::Context) {
    ctx.memory_mut(|memory| {
        memory.stop_text_input();
        memory.move_focus(FocusDirection::Next);
    });
}

/// The control that has the focus, if it has been drawn in this pass. Asking egui for its response
/// would take the focus away in a frame that has a click.
pub fn focused_control(ctx: &egui::Context) -> Option<WidgetRect> {
    let id = ctx.memory(egui::Memory::focused).filter(|&id| id != board_id())?;
    ctx.viewport(|viewport| viewport.this_pass.widgets.get(id).copied())
}

/// Draws a ring around the control that has the focus.
pub(super) fn show_ring(ctx: &egui::Context) {
    let Some(control) = focused_control(ctx) else { return };
    if control.interact_rect.is_positive() {
        let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, "focus ring".into()));
        // A dark line inside the ring sets it off from a button in the accent colour.
        let (palette, rect) = (style::of(ctx), control.interact_rect);
        for (width, colour) in [(4.0, palette.sunken), (2.0, palette.focus)] {
            let stroke = Stroke::new(width, colour);
            painter.rect_stroke(rect.expand(1.0), style::ROUNDING, stroke, StrokeKind::Inside);
        }
    }
}

/// Keeps the game's keys from egui. Otherwise Space would press the button that has the focus as
/// well as pausing, and the arrows would move the focus off the board.
fn keep_keys_for_the_game(
    mut contexts: Query<(&mut EguiContext, &mut EguiInput)>,
    arrangement: Res<Arrangement>,
) {
    use egui::Key::*;
    for (mut context, mut input) in &mut contexts {
        let the_games: &[egui::Key] = match KeyOwner::of(context.get_mut(), &arrangement) {
            KeyOwner::Board => &[Space, Enter, ArrowLeft, ArrowRight, ArrowUp, ArrowDown],
            KeyOwner::Control => &[Space],
            KeyOwner::Dialog | KeyOwner::Popup | KeyOwner::Field => &[],
        };
        input.events.retain(|it| !matches!(it, egui::Event::Key { key, pressed: true, .. } if the_games.contains(key)));
    }
}
