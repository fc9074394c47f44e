//! Showing the interface's text in scripts that egui has no font for, such as Japanese or Arabic.
//!
//! egui cannot shape text, and draws a box for each such character. Once a frame's shapes are ready,
//! each run of boxes is hidden, and the same text, drawn with the system's fonts, is put in its
//! place. The text shapes keep their words, so whatever reads them is not affected.

mod lines;
mod row;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiPostUpdateSet,
    egui::{self, Shape, epaint::TextShape},
};

use self::{lines::Lines, row::Runs};

/// The room that a caret needs at each end of a field, in points.
const CARET_ROOM: f32 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        replace_boxes.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

fn replace_boxes(
    mut contexts: Query<(&mut EguiContext, &mut EguiFullOutput)>,
    mut lines: Local<Lines>,
) {
    for (mut context, mut output) in &mut contexts {
        let (ctx, Some(output)) = (context.get_mut(), &mut output.0) else { continue };
        let mut index = 0;
        while let Some((clipped, later)) = output.shapes[index..].split_first_mut() {
            index += 1;
            let Shape::Text(text) = &mut clipped.shape else { continue };
            if text.galley.text().is_ascii() {
                continue;
            }
            let clip_rect = clipped.clip_rect;
            let next = later.first_mut().map(|next| &mut next.shape);
            for shape in redraw(ctx, text, clip_rect, next, &mut lines) {
                output.shapes.insert(index, egui::epaint::ClippedShape { clip_rect, shape });
                index += 1;
            }
        }
        lines.drop_unused();
        // The pass has ended, so the new textures would otherwise arrive a frame after their shapes.
        output.textures_delta.append(ctx.tex_manager().write().take_delta());
    }
}

/// Hides the boxes in the visible rows of `text`, and returns the shapes that replace them. If `text`
/// is in a field that has the focus, the `next` shape is its caret, and both are moved to suit.
fn redraw(
    ctx: &egui::Context,
    text: &mut TextShape,
    clip_rect: egui::Rect,
    mut next: Option<&mut Shape>,
    lines: &mut Lines,
) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for index in 0..text.galley.rows.len() {
        let placed = &text.galley.rows[index];
        let rect = placed.rect().translate(text.pos.to_vec2());
        if text.angle != 0.0 || !clip_rect.intersects(rect) {
            continue;
        }
        let Some(runs) = Runs::of(ctx, &text.galley.job, placed, lines) else { continue };
        if let Some(Shape::LineSegment { points: [top, bottom], .. }) = next.as_deref_mut()
            && top.x == bottom.x
            && rect.expand(1.0).contains(top.lerp(*bottom, 0.5))
        {
            let caret = runs.place([top.x - rect.left(); 2])[0];
            let mut left = rect.left();
            // egui scrolls a field to suit its boxes, which may take far more room than the letters.
            if left < clip_rect.left() || rect.right() > clip_rect.right() {
                let (field, width) = (clip_rect.shrink(CARET_ROOM), rect.width() + runs.growth());
                left = (top.x - caret).max(field.right() - width).min(field.left());
                text.pos.x += left - rect.left();
            }
            top.x = left + caret;
            bottom.x = top.x;
        }
        shapes.extend(runs.shapes(text, placed, text.pos + placed.pos.to_vec2()));
        runs.make_room(Arc::make_mut(&mut Arc::make_mut(&mut text.galley).rows[index].row));
    }
    shapes
}
