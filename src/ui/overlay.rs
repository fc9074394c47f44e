//! Drawing over the board: the selection, ghosts, the brush and its axes, and helpers for features' marks.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Color32, ColorImage, CursorIcon, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui, epaint::Vertex, pos2, vec2,
};
use lifelapse_core::{Blocks, Cell, CellRect, Edit, Lattice, StateRole, Symmetry};

use super::{
    Game, Screen, focus,
    memory::{CachedTexture, SameArc},
    style, widgets,
};
use crate::editing::{Gesture, Ghost, Tool};

/// A texture has at most this many texels each way. More cells are drawn in coarser blocks.
const MAX_TEXTURE_SIDE: usize = 1024;

/// A preview of a line leaves out cells rather than draw more than this.
const MAX_PREVIEW_CELLS: usize = 20_000;

/// The latest ghost's visible part, as a texture.
type GhostPicture = CachedTexture<(SameArc<Ghost>, Blocks)>;

/// Paints in the board's coordinates, beneath the panels.
pub struct Overlay<'a, 'w> {
    pub painter: Painter,
    game: &'a Game<'w>,
    /// A colour that stands out on the board.
    pub ink: Color32,
    /// How far everything is drawn from its place on the board, in points.
    pub shift: egui::Vec2,
}

pub fn show(InMut(ui): InMut<Ui>, game: Game, mut picture: Local<GhostPicture>) {
    let (overlay, picture) = (Overlay::new(ui, &game), &mut *picture);
    let (editor, cell) = (&game.editor, game.pointer.cell(&game.view));
    let is_pointing = game.pointer.point.is_some() && !Screen::of(ui).is_touch;
    let is_drawing = editor.tools.tool == Tool::Draw && editor.placing.is_none();

    if let Some(rect) = editor.selection.rect() {
        overlay.outline(rect, 0.08);
    }

    if is_drawing {
        overlay.axes(editor.tools.axes, editor.tools.brush.symmetry);
    }
    match (&**editor.placing, &*editor.gesture) {
        (Some(held), _) => {
            // What has been lifted is still on the board, and is faded to show that it will go.
            if let [Edit::Erase(rect), ..] = held.removal(&game.board) {
                let dead = widgets::colour(game.settings.look().colours.dead);
                let corners = overlay.corners_of(*rect).into();
                overlay.painter.add(Shape::convex_polygon(
                    corners,
                    dead.gamma_multiply(0.75),
                    Stroke::NONE,
                ));
            }
            overlay.ghost(&held.ghost, held.frame_at(cell), picture)
        }
        (_, Gesture::Move { from, to, ghost }) => {
            let frame = ghost.clip.frame();
            let corner = frame.corner().offset(to.x - from.x, to.y - from.y);
            overlay.ghost(ghost, frame.moved_to(corner), picture);
        }
        (_, Gesture::None) if let Some(carried) = editor.selection.carried() => {
            overlay.ghost(carried, carried.clip.frame(), picture)
        }
        (_, Gesture::Line { from, to, .. }) => {
            overlay.cells(&editor.tools.figure(*from, *to), overlay.ink.gamma_multiply(0.7))
        }
        (_, Gesture::Sketch { cells, state, .. }) => {
            let colour =
                game.settings.look().colours.of_state(game.board.universe().rule(), *state);
            overlay.cells(cells, widgets::colour(colour))
        }
        (_, Gesture::None) if is_drawing && is_pointing && game.view.can_draw() => {
            picture.clear();
            let cells = editor.tools.cells_along(cell, cell);
            // A plain brush needs no preview: the pointer is one.
            if cells.len() > 1 {
                overlay.cells(&cells, overlay.ink.gamma_multiply(0.3));
            }
        }
        _ => picture.clear(),
    }
    if let Some(cursor) = game.pointer.cursor.filter(|_| editor.placing.is_none()) {
        // The cursor is faint while a control has the keys.
        overlay.cursor(cursor, if focus::is_on_a_control(ui) { 0.35 } else { 1.0 });
    }
    if is_pointing {
        ui.set_cursor_icon(match editor.tools.tool {
            _ if editor.placing.is_some() => CursorIcon::Copy,
            Tool::Draw => CursorIcon::Default,
            Tool::Select if editor.selection.rect().is_some_and(|rect| rect.contains(cell)) => {
                CursorIcon::Move
            }
            Tool::Select | Tool::Annotate => CursorIcon::Crosshair,
            Tool::Pan => CursorIcon::Grab,
        });
    }
}

impl<'a, 'w> Overlay<'a, 'w> {
    pub fn new(ui: &Ui, game: &'a Game<'w>) -> Self {
        Self {
            painter: ui.painter().clone(),
            game,
            ink: style::of(ui).warning,
            shift: egui::Vec2::ZERO,
        }
    }

    pub fn point_of(&self, cell: Cell) -> Pos2 {
        let point = self.game.view.point_of(cell) / self.painter.ctx().zoom_factor();
        pos2(point.x, point.y) + self.shift
    }

    /// The corners of a rectangle of cells, clockwise from the top left. On hexagons they make a
    /// parallelogram.
    fn corners_of(&self, CellRect { left, top, right, bottom }: CellRect) -> [Pos2; 4] {
        [(left, top), (right, top), (right, bottom), (left, bottom)]
            .map(|(x, y)| self.point_of(Cell::new(x, y)))
    }

    pub fn rect_of(&self, rect: CellRect) -> Rect {
        Rect::from_points(&self.corners_of(rect))
    }

    fn outline(&self, rect: CellRect, tint: f32) {
        let (view, painter) = (&self.game.view, &self.painter);
        let (fill, stroke) = (self.ink.gamma_multiply(tint), Stroke::new(1.5, self.ink));
        if view.lattice == Lattice::Hexagonal {
            let seen = view.visible().intersection(rect).map(|seen| self.corners_of(seen));
            let shape = seen.map(|seen| Shape::convex_polygon(seen.into(), fill, stroke));
            return painter.extend(shape);
        }
        let rect = self.rect_of(rect).intersect(painter.clip_rect().expand(8.0));
        if !rect.is_negative() {
            painter.rect(rect, 0, fill, stroke, StrokeKind::Outside);
        }
    }

    /// Marks an object, so that it can be seen however small it is.
    pub fn ring(&self, place: CellRect) {
        if place.intersection(self.game.view.visible()).is_none() {
            return;
        }
        let rect = self.rect_of(place).expand(self.game.view.cell_width() / 2.0 + 3.0);
        self.painter.rect_stroke(rect, 5, Stroke::new(1.5, self.ink), StrokeKind::Outside);
    }

    fn cursor(&self, cell: Cell, opacity: f32) {
        let (ctx, rect) = (self.painter.ctx(), self.rect_of(CellRect::spanning(cell, cell)));
        let side = (self.game.view.cell_width() / ctx.zoom_factor()).max(8.0);
        let rect = Rect::from_center_size(rect.center(), egui::Vec2::splat(side));
        let stroke = Stroke::new(2.5, style::of(ctx).focus.gamma_multiply(opacity));
        self.painter.rect_stroke(rect, 3, stroke, StrokeKind::Outside);
    }

    pub fn cells(&self, cells: &[Cell], ink: Color32) {
        let stride = cells.len() / MAX_PREVIEW_CELLS + 1;

        for &cell in cells.iter().step_by(stride) {
            let rect = self.rect_of(CellRect::spanning(cell, cell));
            match self.game.view.lattice {
                Lattice::Hexagonal => self.painter.add(hexagon(rect, ink)),
                _ => self.painter.rect_filled(rect, 0, ink),
            };
        }
    }

    fn axes(&self, area: CellRect, symmetry: Symmetry) {
        let near = |side: u64| 2 - (side % 2) as u32;
        let area = symmetry.fit(area);
        let middle = CellRect::around(area.centre(), near(area.width()), near(area.height()));
        let middle = self.rect_of(middle).center();
        let directions: &[(f32, f32)] = match symmetry {
            Symmetry::None => return,
            Symmetry::LeftRight => &[(0.0, 1.0)],
            Symmetry::TopBottom => &[(1.0, 0.0)],
            Symmetry::BothMirrors => &[(0.0, 1.0), (1.0, 0.0)],
            Symmetry::Kaleidoscope => &[(0.0, 1.0), (1.0, 0.0), (1.0, 1.0), (1.0, -1.0)],
            _ => &[],
        };
        let stroke = Stroke::new(1.0, self.ink.gamma_multiply(0.6));
        let screen = self.painter.clip_rect();
        let reach = (middle - screen.center()).length() + screen.size().length();
        for &(right, down) in directions {
            let ends = [-reach, reach].map(|along| middle + vec2(right, down) * along);
            self.painter.line_segment(ends, stroke);
        }
        self.painter.circle_stroke(middle, 7.0, stroke);
    }

    /// Draws `ghost` with its frame at `frame`. Its cells are sampled where they are, not moved.
    fn ghost(&self, ghost: &Arc<Ghost>, frame: CellRect, picture: &mut GhostPicture) {
        self.outline(frame, 0.06);
        let own = ghost.clip.frame();
        let shifted = |rect: CellRect, from: CellRect, to: CellRect| {
            let right = to.left.saturating_sub(from.left);
            let down = to.top.saturating_sub(from.top);
            rect.moved_to(rect.corner().offset(right, down))
        };
        let Some(visible) = self.game.view.visible().intersection(frame) else { return };
        let Some(blocks) = self.blocks_for(shifted(visible, frame, own)) else { return };

        let has_colours =
            blocks.level() == 0 && ghost.universe.rule().role_of(1) != StateRole::Alive;
        let paint = || {
            let mut samples = Vec::new();
            ghost.universe.sample(blocks, &mut samples);
            let (rule, colours) = (ghost.universe.rule(), self.game.settings.look().colours);
            let shade = |sample: u8| match (sample, blocks.level()) {
                (0, _) => Color32::TRANSPARENT,
                (_, 0) if has_colours => widgets::colour(colours.of_state(rule, sample)),
                (1, 0) => Color32::WHITE,
                (_, 0) => Color32::from_white_alpha(130),
                _ => Color32::from_white_alpha(sample.saturating_add(130)),
            };
            let pixels = samples.into_iter().map(shade).collect();
            Some(ColorImage::new([blocks.columns(), blocks.rows()], pixels))
        };
        let ctx = self.painter.ctx();
        let key = (SameArc(Arc::clone(ghost)), blocks);
        let Some(texture) = picture.get(ctx, key, TextureOptions::NEAREST, paint) else { return };
        let color = if has_colours { Color32::WHITE } else { self.ink }.gamma_multiply(0.85);
        self.texture(texture, shifted(blocks.rect(), own, frame), color);
    }

    /// The finest blocks in which a texture can show `cells` at the present zoom.
    pub fn blocks_for(&self, cells: CellRect) -> Option<Blocks> {
        let finest = (-self.game.view.pixels_per_cell().log2()).ceil().max(0.0) as u32;
        let mut levels = (finest..=60).filter_map(|level| Blocks::covering(cells, level));
        levels.find(|blocks| blocks.columns().max(blocks.rows()) <= MAX_TEXTURE_SIDE)
    }

    /// Stretches `texture` over `cells`, tinted with a colour.
    pub fn texture(&self, texture: &TextureHandle, cells: CellRect, color: Color32) {
        let corners = self.corners_of(cells).into_iter();
        let within = [Pos2::ZERO, pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
        let vertices = corners.zip(within).map(|(pos, uv)| Vertex { pos, uv, color }).collect();
        let indices = vec![0, 1, 2, 0, 2, 3];
        self.painter.add(Mesh { indices, vertices, texture_id: texture.id() });
    }
}

/// The hexagon for the cell whose rhombus has these bounds.
fn hexagon(bounds: Rect, fill: Color32) -> Shape {
    let corner = |index: u8| {
        let angle = (f32::from(index) + 0.5) * std::f32::consts::FRAC_PI_3;
        bounds.center() + egui::Vec2::angled(angle) * bounds.height() / 1.5
    };
    Shape::convex_polygon((0..6).map(corner).collect(), fill, Stroke::NONE)
}
