//! The run along the bottom of the window: its population curve, its edits and the present.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, CursorIcon, Label, Mesh, Painter, Pos2, Rangef, Rect, Sense, Shape, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::{brief, grouped};

use super::go_to;
use crate::{
    board::{LiveBoard, seek::SeekCommand, timer::TimeCommand},
    command::Requests,
    toasts::Toasts,
    ui::{Game, PanelCommand, Screen, Tile, slider, style, widgets},
};

const FIELD_WIDTH: f32 = 120.0;

/// A timeline of this many points has room for the plot's button and the field. The menu has both.
const ROOMY_FROM: f32 = 600.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    mut toasts: ResMut<Toasts>,
    mut sent: ResMut<Requests>,
) {
    let (timeline, here) = (game.board.timeline(), game.board.destination().generation());
    let (screen, sent) = (Screen::of(ui), &mut *sent);
    let is_roomy = screen.is_wide() && ui.available_width() >= ROOMY_FROM;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let has_past = here > timeline.first();
        let start = Tile::icon(icon::REWIND, "Back to the start").enabled(has_past);
        game.button(ui, sent, None, start, SeekCommand::GoToStart);
        let back = Tile::icon(icon::SKIP_BACK, "Step back").enabled(has_past);
        game.button(ui, sent, None, back, SeekCommand::StepBack);
        game.button(ui, sent, None, Tile::icon(icon::SKIP_FORWARD, "Step"), TimeCommand::Step);
        let reserved = if is_roomy { FIELD_WIDTH + 2.0 * screen.target() + 6.0 } else { 0.0 };
        let width = ui.available_width() - reserved - 4.0;
        sent.add_all(track(ui, width, &game.board));
        if is_roomy {
            let end =
                Tile::icon(icon::FAST_FORWARD, "On to the end").enabled(here < timeline.last());
            game.button(ui, sent, None, end, SeekCommand::GoToEnd);
            let plot = Tile::icon(icon::CHART_LINE, "Plot").on(game.panels.plot);
            game.button(ui, sent, None, plot, PanelCommand::TogglePlot);
            go_to::field(ui, "Go to…", FIELD_WIDTH, &game, &mut toasts, sent);
        }
    });
}

/// The mapping between generations and points along the track.
#[derive(Clone, Copy)]
struct Scale {
    across: Rangef,
    first: u64,
    span: u64,
}

impl Scale {
    fn x_of(self, generation: u64) -> f32 {
        let share = generation.saturating_sub(self.first) as f64 / self.span.max(1) as f64;
        egui::lerp(self.across, share.min(1.0) as f32)
    }

    fn generation_at(self, x: f32) -> u64 {
        let share = f64::from(egui::remap_clamp(x, self.across, 0.0..=1.0));
        self.first + ((share * self.span as f64).round() as u64).min(self.span)
    }
}

/// Draws the track, and returns the command for the generation that it is being dragged to.
pub fn track(ui: &mut Ui, width: f32, board: &LiveBoard) -> Option<SeekCommand> {
    let (timeline, here) = (board.timeline(), board.destination().generation());
    let screen = Screen::of(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(width.max(40.0), screen.target()), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, here as f64, "Timeline"));
    let rect = rect.shrink2(vec2(0.0, (screen.target() - 32.0) / 2.0));
    let span = timeline.last() - timeline.first();
    let scale = Scale { across: rect.x_range().shrink(7.0), first: timeline.first(), span };
    let (painter, palette) = (ui.painter_at(rect), style::of(ui));
    let playhead = scale.x_of(here);
    painter.rect_filled(rect, 7, palette.sunken);
    let most = timeline.populations().map(|(_, population)| population).max().unwrap_or(0);
    for samples in timeline.population_curves() {
        curve(&painter, &samples, most, scale, playhead);
    }

    for gap in timeline.forgotten() {
        let gap =
            Rect::from_x_y_ranges(scale.x_of(gap.start - 1)..=scale.x_of(gap.end), rect.y_range());
        painter.rect_filled(gap, 0, palette.raised);
        if gap.width() > 110.0 {
            widgets::paint_text(&painter, gap.center(), "not remembered", 12.0, palette.muted);
        }
    }
    let marked = board.landmarks.clone().unwrap_or_else(|| timeline.edits().collect());
    let mut marks = Vec::from_iter(marked.into_iter().map(|it| scale.x_of(it).round()));
    marks.dedup();
    for x in marks {
        let corners = [(-4.0, 0.0), (4.0, 0.0), (0.0, 7.0)]
            .map(|(right, down)| pos2(x + right, rect.top() + down));
        painter.add(Shape::convex_polygon(corners.into(), palette.warning, Stroke::NONE));
    }
    painter.vline(playhead, rect.y_range(), Stroke::new(2.0, palette.text));
    painter.circle_filled(pos2(playhead, rect.center().y), 5.5, palette.text);

    let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    if let Some(point) = response.hover_pos().filter(|_| !response.dragged()) {
        let (pointed, last) = (scale.generation_at(point.x), timeline.last());
        let words = format!("Generation {} of {}", grouped(pointed), brief(last, 15));
        response.clone().on_hover_ui_at_pointer(|ui| _ = ui.add(Label::new(words).extend()));
    }
    let pointed = match screen.is_touch {
        true => slider::touched_at(ui, &response).filter(|_| !screen.is_pinch),
        false => response.interact_pointer_pos(),
    };
    let steps = (slider::steps(ui, &response) as i64).saturating_mul((span / 100).max(1) as i64);
    let stepped = (steps != 0)
        .then(|| here.saturating_add_signed(steps).clamp(timeline.first(), timeline.last()));
    pointed.map(|point| scale.generation_at(point.x)).or(stepped).map(SeekCommand::Scrub)
}

/// Draws one stretch of the population curve, brighter up to the present. A population of `most`
/// reaches the top of the track.
fn curve(painter: &Painter, samples: &[(u64, u128)], most: u128, scale: Scale, playhead: f32) {
    // Only the highest population in each column of the track is kept.
    let mut points: Vec<Pos2> = Vec::new();
    for &(generation, population) in samples {
        let point = pos2(scale.x_of(generation).round(), population as f32);
        match points.last_mut() {
            Some(last) if last.x == point.x => last.y = last.y.max(point.y),
            _ => points.push(point),
        }
    }
    // A lone sample is given some width, so that it shows. A run of one generation fills the track.
    let width = if scale.span == 0 { scale.across.span() } else { 1.0 };
    points.extend(points.last().map(|last| pos2(last.x + width, last.y)));
    let (rect, most) = (painter.clip_rect(), most.max(1) as f32);
    for point in &mut points {
        point.y = rect.bottom() - 2.0 - point.y / most * (rect.height() - 7.0);
    }

    let (past, future) = rect.split_left_right_at_x(playhead);
    let palette = style::of(painter.ctx());
    for (part, colour) in [(past, palette.accent), (future, palette.muted.gamma_multiply(0.7))] {
        let mut area = Mesh::default();
        for (index, point) in (0..).zip(&points) {
            area.colored_vertex(*point, colour.gamma_multiply(0.3));
            area.colored_vertex(pos2(point.x, rect.bottom()), colour.gamma_multiply(0.08));
            if index > 0 {
                area.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
                area.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
            }
        }
        let painter = painter.with_clip_rect(part);
        painter.add(area);
        // The curve is drawn as separate segments, because egui draws a path's sharp corners as
        // long spikes.
        for &[from, to] in points.array_windows() {
            painter.line_segment([from, to], Stroke::new(1.2, colour));
        }
    }
}
