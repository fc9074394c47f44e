//! The one place that shows panels. Each feature registers its own for a [`Slot`].

use bevy::{ecs::system::SystemId, prelude::*};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext, egui};

use super::{Panels, style::GAP, thumbnails::Thumbnails, widgets::BUTTON_SIDE};
use crate::{
    board::frame_cost::{FrameCost, Part},
    platform::Instant,
    settings::Settings,
};

/// The room that the toolbar, the timeline and one column of tools take, with the gap beside each.
pub const TOP_HEIGHT: f32 = BUTTON_SIDE + 12.0 + GAP;
pub const BOTTOM_HEIGHT: f32 = BUTTON_SIDE + 32.0 + GAP;
pub const LEFT_WIDTH: f32 = BUTTON_SIDE + 12.0 + GAP;

pub fn plugin(app: &mut App) {
    app.init_resource::<Layout>().add_systems(EguiPrimaryContextPass, show);
}

/// Whether there is room for words beside icons, and for panels beside each other.
pub fn is_wide(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() >= 860.0
}

/// Whether the window is an upright phone's.
pub fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < 420.0
}

pub fn is_upright(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < ctx.content_rect().height()
}

/// The height of the window without the toolbar and the timeline.
pub fn height_between_bars(ctx: &egui::Context) -> f32 {
    ctx.content_rect().height() - TOP_HEIGHT - BOTTOM_HEIGHT
}

/// Where a panel goes. Slots are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// Marks on the board that belong to a feature.
    Marks,
    /// What the tools draw on the board, over those marks.
    Tools,
    /// The bars along the window's edges.
    Bars,
    AboveTimeline,
    BesideTools,
    /// The drawer, or a mode's own panel.
    Side,
    Notices,
    Dialogs,
}

impl Slot {
    /// Whether only one panel fits. The one that was registered first then has precedence.
    fn holds_one(self) -> bool {
        matches!(self, Self::AboveTimeline | Self::BesideTools | Self::Side)
    }

    /// Whether H hides it.
    fn is_hideable(self) -> bool {
        self == Self::Bars || self.holds_one()
    }
}

type Context = InRef<'static, egui::Context>;

#[derive(Clone, Copy)]
struct Panel {
    slot: Slot,
    is_wanted: Option<SystemId<(), bool>>,
    show: SystemId<Context>,
}

/// The panels, in the order of their slots.
#[derive(Resource, Default)]
struct Layout(Vec<Panel>);

pub trait AddPanel {
    /// Registers a system that draws a panel in every frame.
    fn add_panel<M>(&mut self, slot: Slot, show: impl IntoSystem<Context, (), M> + 'static);

    /// Registers a panel that is drawn only while the condition `is_wanted` holds.
    fn add_panel_if<M, N>(
        &mut self,
        slot: Slot,
        is_wanted: impl IntoSystem<(), bool, N> + 'static,
        show: impl IntoSystem<Context, (), M> + 'static,
    );
}

impl AddPanel for App {
    fn add_panel<M>(&mut self, slot: Slot, show: impl IntoSystem<Context, (), M> + 'static) {
        let show = self.register_system(show);
        add(self, Panel { slot, is_wanted: None, show });
    }

    fn add_panel_if<M, N>(
        &mut self,
        slot: Slot,
        is_wanted: impl IntoSystem<(), bool, N> + 'static,
        show: impl IntoSystem<Context, (), M> + 'static,
    ) {
        let (is_wanted, show) = (self.register_system(is_wanted), self.register_system(show));
        add(self, Panel { slot, is_wanted: Some(is_wanted), show });
    }
}

fn add(app: &mut App, panel: Panel) {
    let panels = &mut app.world_mut().resource_mut::<Layout>().0;
    panels.push(panel);
    panels.sort_by_key(|panel| panel.slot);
}

fn show(
    world: &mut World,
    context: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) -> Result {
    let Ok(ctx) = context.single_mut(world).map(|mut it| it.get_mut().clone()) else {
        return Ok(());
    };
    let look = world.resource::<Settings>().look();
    world.resource_mut::<Thumbnails>().look = look;
    ctx.set_theme(if look.colours.is_light() { egui::Theme::Light } else { egui::Theme::Dark });
    let (started, is_hidden) = (Instant::now(), world.resource::<Panels>().hidden);
    let mut full = None;
    for Panel { slot, is_wanted, show } in world.resource::<Layout>().0.clone() {
        let has_room = full != Some(slot) && !(is_hidden && slot.is_hideable());
        if has_room && is_wanted.map(|it| world.run_system(it)).transpose()?.unwrap_or(true) {
            world.run_system_with(show, &ctx)?;
            full = slot.holds_one().then_some(slot);
        }
    }
    world.resource_mut::<FrameCost>().add(Part::Interface, started.elapsed());
    Ok(())
}
