//! A slider that tells a finger's sideways drag from a swipe that scrolls the page.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    self, EventFilter, Key, Rect, Response, Sense, Sides, Ui, WidgetInfo, accesskit::Action,
    emath::Numeric, pos2, vec2,
};

use super::{Screen, memory, style};

const HANDLE_RADIUS: f32 = 9.0;

/// A finger's direction is decided once it has moved this many points.
const DECIDING_DISTANCE: f32 = 10.0;

/// An arrow key moves the handle by this share of the rail, or by one if that is more.
const STEP: f64 = 0.02;

/// A slider for a whole number.
pub struct Slider<'a, N> {
    value: &'a mut N,
    ends: [f64; 2],
    is_logarithmic: bool,
}

impl<'a, N: Numeric> Slider<'a, N> {
    pub fn new(value: &'a mut N, range: RangeInclusive<N>) -> Self {
        Self { value, ends: [range.start().to_f64(), range.end().to_f64()], is_logarithmic: false }
    }

    /// Gives each doubling the same length of rail. The range must be above zero.
    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: true, ..self }
    }

    fn along(&self, value: f64) -> f64 {
        if self.is_logarithmic { value.ln() } else { value }
    }

    fn share_of(&self, value: f64) -> f64 {
        let [first, last] = self.ends.map(|end| self.along(end));
        if first < last {
            ((self.along(value) - first) / (last - first)).clamp(0.0, 1.0)
        } else {
            0.0
        }
    }

    fn value_at(&self, share: f64) -> f64 {
        let [first, last] = self.ends.map(|end| self.along(end));
        let along = first + share * (last - first);
        if self.is_logarithmic { along.exp() } else { along }.round()
    }

    /// Shows the name and the value in `words`, with the rail below. Returns whether that was moved.
    pub fn show(self, ui: &mut Ui, name: &str, words: &str) -> bool {
        let (screen, old) = (Screen::of(ui), self.value.to_f64());
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        ui.add_space(4.0);
        Sides::new().height(18.0).show(ui, |ui| ui.label(name), |ui| ui.weak(words));
        ui.spacing_mut().item_spacing.y = gap;
        // For a finger the slider senses no drag, so that the page beneath it gets that.
        let sense = if screen.is_touch { Sense::click() } else { Sense::click_and_drag() };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), screen.target()), sense);
        let rail = rect.x_range().shrink(HANDLE_RADIUS.min(rect.width() / 4.0));

        let pointed = match screen.is_touch {
            true => touched_at(ui, &response).filter(|_| !screen.is_pinch),
            false => response.interact_pointer_pos(),
        };
        let new = match (pointed, steps(ui, &response)) {
            (Some(point), _) => self.value_at(egui::remap_clamp(point.x, rail, 0.0..=1.0).into()),
            (None, 0.0) => old,
            (None, steps) => {
                let stride = (self.value_at(self.share_of(old) + STEP) - old).max(1.0);
                (old + steps * stride).min(self.ends[1]).max(self.ends[0])
            }
        };

        let (palette, painter) = (style::of(ui), ui.painter());
        let handle = pos2(egui::lerp(rail, self.share_of(new) as f32), rect.center().y);
        let whole = Rect::from_x_y_ranges(rail, handle.y - 2.5..=handle.y + 2.5);
        painter.rect_filled(whole, 3, palette.hovered);
        painter.rect_filled(whole.with_max_x(handle.x), 3, palette.accent);
        painter.circle_filled(handle, HANDLE_RADIUS, palette.text);
        response.widget_info(|| WidgetInfo::slider(true, new, name));
        ui.accesskit_node_builder(response.id, |node| {
            node.set_value(words);
            node.set_min_numeric_value(self.ends[0]);
            node.set_max_numeric_value(self.ends[1]);
            node.add_action(Action::Increment);
            node.add_action(Action::Decrement);
        });
        *self.value = N::from_f64(new);
        new != old
    }
}

/// Where a finger has tapped the slider, or is dragging it after setting off sideways.
pub fn touched_at(ui: &Ui, response: &Response) -> Option<egui::Pos2> {
    let (origin, now) =
        ui.input(|input| (input.pointer.press_origin(), input.pointer.interact_pos()));
    let is_ours =
        |&origin: &egui::Pos2| ui.layer_id_at(origin).is_none_or(|it| it == ui.layer_id());
    let moved = origin.filter(is_ours).zip(now).map(|(origin, now)| (origin, now - origin));
    let is_sideways = moved.and_then(|(origin, moved)| {
        let decided = memory::recall::<Option<bool>>(ui, response.id).flatten();
        decided.or(match () {
            // The page may scroll another slider to where the finger started, which is no grab.
            _ if !response.interact_rect.contains(origin) => Some(false),
            _ if moved.length() >= DECIDING_DISTANCE => Some(moved.x.abs() > moved.y.abs()),
            _ => None,
        })
    });
    memory::keep(ui, response.id, is_sideways);
    now.filter(|_| is_sideways == Some(true) || response.clicked_by(egui::PointerButton::Primary))
}

/// How many steps up the arrow keys or a screen reader have asked for.
pub fn steps(ui: &Ui, response: &Response) -> f64 {
    let filter = EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let has_focus = response.has_focus();
    ui.input(|input| {
        let count = |key, action| {
            let presses = if has_focus { input.num_presses(key) } else { 0 };
            (presses + input.num_accesskit_action_requests(response.id, action)) as f64
        };
        count(Key::ArrowRight, Action::Increment) - count(Key::ArrowLeft, Action::Decrement)
    })
}
