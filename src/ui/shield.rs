//! Catching the second half of a double click, when the first has closed or changed what it was aimed at.

use bevy::prelude::*;
use bevy_egui::egui::{self, Area, Id, Order, Pos2, Sense};

use super::Page;
use crate::pace::{AddWork, SHORT_SLEEP};

/// A second click counts as part of a double one within this many seconds, and this many points.
const SECONDS: f64 = 0.4;
const REACH: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Shield>().add_work(|shield: &Shield| shield.is_up.then_some(SHORT_SLEEP));
}

/// The open page, whether a dialog is shown, and whether anything is in a page's place.
type Front = (Option<Page>, bool, bool);

#[derive(Resource, Default)]
pub struct Shield {
    front: Front,
    /// Where and when the latest click was made.
    click: Option<(Pos2, f64)>,
    /// The control that took that click.
    control: Option<Id>,
    is_up: bool,
}

/// Says that the control that has just been clicked is about to mean something else.
pub fn expect_change(ctx: &egui::Context) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Changing));
}

#[derive(Clone, Copy, Default)]
struct Changing;

impl Shield {
    /// Covers the place of the latest click with an invisible area, if that click has changed what
    /// is in `front`, or has taken its own control away.
    pub fn show(&mut self, ctx: &egui::Context, front: Front) {
        let (now, click, has_key) = ctx.input(|input| {
            let click = input.pointer.interact_pos().filter(|_| input.pointer.primary_released());
            (input.time, click, input.events.iter().any(|it| matches!(it, egui::Event::Key { .. })))
        });
        self.click.take_if(|&mut (_, time)| has_key || now - time > SECONDS);
        self.is_up |= std::mem::replace(&mut self.front, front) != front;
        if let Some((control, (point, _))) = self.control.zip(self.click) {
            let place = ctx.viewport(|it| it.this_pass.widgets.get(control).map(|it| it.rect));
            self.is_up |= !place.is_some_and(|place| place.contains(point));
        }
        self.is_up &= click.is_none();
        self.is_up |= ctx.data_mut(|data| data.remove_temp::<Changing>(Id::NULL)).is_some();
        if let Some(point) = click {
            self.control = ctx.interaction_snapshot(|snapshot| snapshot.clicked);
            self.click = Some((point, now));
        }
        self.is_up &= self.click.is_some();

        // The area is always there, because egui ignores a new one for its first frame.
        let middle = self.click.filter(|_| self.is_up).map_or(Pos2::new(-1e3, -1e3), |it| it.0);
        let area = Area::new("shield".into()).order(Order::Foreground).constrain(false);
        area.fixed_pos(middle - egui::Vec2::splat(REACH)).sense(Sense::CLICK).show(ctx, |ui| {
            ui.allocate_space(egui::Vec2::splat(2.0 * REACH));
        });
    }
}
