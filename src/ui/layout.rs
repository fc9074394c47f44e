//! The one place that shows panels. Each feature registers its own for a [`Slot`], and draws in the
//! room that it is handed.

use std::collections::HashMap;

use bevy::{ecs::system::SystemId, prelude::*};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Id, Rect, Stroke, Ui, UiBuilder, accesskit::Role, vec2},
};

use super::{
    Arrangement, Panels, Screen, Slot,
    arrangement::{Edge, Place},
    focus,
    pages::Sheet,
    shield::Shield,
    style,
    thumbnails::Thumbnails,
};
use crate::{
    board::frame_cost::{FrameCost, Part},
    platform::Instant,
    settings::Settings,
    view::BoardArea,
};

/// The room around a bar's contents, in points.
pub const PADDING: f32 = 4.0;

/// A window with a side shorter than this, in points, shows only the board.
const SMALLEST_SIDE: f32 = 200.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Layout>().init_resource::<Arrangement>();
    app.add_systems(EguiPrimaryContextPass, show);
}

/// A system that draws a panel, or a part of one.
pub type Drawing = SystemId<InMut<'static, Ui>>;

#[derive(Clone, Copy)]
struct Panel {
    slot: Slot,
    is_wanted: Option<SystemId<(), bool>>,
    show: Drawing,
}

#[derive(Resource, Default)]
struct Layout {
    /// The panels, in the order of their slots. Within a slot, the first that is wanted is shown.
    panels: Vec<Panel>,
    /// How thick each bar's contents were when it was last drawn.
    thickness: HashMap<Slot, f32>,
}

pub trait AddPanel {
    /// Registers a system that draws a panel in every frame.
    fn add_panel<M>(
        &mut self,
        slot: Slot,
        show: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    );

    /// Registers a panel that is drawn only while the condition `is_wanted` holds.
    fn add_panel_if<M, N>(
        &mut self,
        slot: Slot,
        is_wanted: impl IntoSystem<(), bool, N> + 'static,
        show: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    );
}

impl AddPanel for App {
    fn add_panel<M>(
        &mut self,
        slot: Slot,
        show: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) {
        let show = self.register_system(show);
        add(self, Panel { slot, is_wanted: None, show });
    }

    fn add_panel_if<M, N>(
        &mut self,
        slot: Slot,
        is_wanted: impl IntoSystem<(), bool, N> + 'static,
        show: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) {
        let (is_wanted, show) = (self.register_system(is_wanted), self.register_system(show));
        add(self, Panel { slot, is_wanted: Some(is_wanted), show });
    }
}

fn add(app: &mut App, panel: Panel) {
    let panels = &mut app.world_mut().resource_mut::<Layout>().panels;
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
    let (started, settings) = (Instant::now(), *world.resource::<Settings>());
    world.resource_mut::<Thumbnails>().begin_pass(settings.look());
    ctx.set_theme(if settings.look().colours.is_light() {
        egui::Theme::Light
    } else {
        egui::Theme::Dark
    });
    world.resource_mut::<Screen>().update(&ctx, &settings);

    let panels = wanted_panels(world)?;
    let arrangement = arrange(world, &ctx, &panels);
    if !arrangement.has_dialog {
        focus::offer_board(&mut root(&ctx, "board", arrangement.board), world);
    }
    for Panel { slot, show, .. } in panels {
        let rect = match slot {
            Slot::Dialog => ctx.content_rect(),
            Slot::Notices if arrangement.has_dialog => ctx.content_rect(),
            _ if arrangement.has_dialog => continue,
            Slot::Marks | Slot::ToolMarks | Slot::Notices => arrangement.board,
            _ => {
                let place = arrangement.place(slot);
                place.map(|place| show_docked(world, &ctx, place, show)).transpose()?;
                continue;
            }
        };
        world.run_system_with(show, &mut root(&ctx, show, rect))?;
    }
    focus::show_ring(&ctx);
    let front =
        (world.resource::<Panels>().page, arrangement.has_dialog, arrangement.side().is_some());
    world.resource_mut::<Shield>().show(&ctx, front);
    world.resource_mut::<FrameCost>().add(Part::Interface, started.elapsed());
    Ok(())
}

fn wanted_panels(world: &mut World) -> Result<Vec<Panel>> {
    let (Panels { hidden, is_bare, .. }, mut wanted) = (*world.resource(), Vec::<Panel>::new());
    if world.resource::<Screen>().size.min_elem() < SMALLEST_SIDE {
        return Ok(wanted);
    }
    for panel in world.resource::<Layout>().panels.clone() {
        let is_taken =
            panel.slot > Slot::ToolMarks && wanted.iter().any(|it| it.slot == panel.slot);
        let is_spared = hidden || (is_bare && !matches!(panel.slot, Slot::Main | Slot::Context));
        let is_left_out = is_taken || (is_spared && panel.slot.is_docked());
        if !is_left_out
            && panel.is_wanted.map(|it| world.run_system(it)).transpose()?.unwrap_or(true)
        {
            wanted.push(panel);
        }
    }
    Ok(wanted)
}

/// Shares the window out, and tells the camera what is left for the board.
fn arrange(world: &mut World, ctx: &egui::Context, panels: &[Panel]) -> Arrangement {
    let (screen, layout) = (*world.resource::<Screen>(), world.resource::<Layout>());
    let thickness = |slot| match slot {
        Slot::Page => world.resource::<Sheet>().height(screen),
        _ => layout.thickness.get(&slot).copied().unwrap_or(screen.target()),
    };
    let slots = Vec::from_iter(panels.iter().map(|panel| panel.slot));
    let arrangement = Arrangement::new(screen, &slots, thickness);

    let in_pixels = |points: egui::Vec2| Vec2::new(points.x, points.y) * ctx.zoom_factor();
    let after = screen.size - arrangement.board.max.to_vec2();
    let page = arrangement.side().map_or(egui::Vec2::ZERO, |place| match place.edge {
        Edge::Right => vec2(after.x, 0.0),
        _ => vec2(0.0, after.y),
    });
    world.resource_mut::<BoardArea>().set_if_neq(BoardArea {
        before: in_pixels(arrangement.board.min.to_vec2()).round(),
        after: in_pixels(after).round(),
        page: in_pixels(page).round(),
        is_sheet: arrangement.side().is_some() && !screen.is_wide(),
    });
    world.insert_resource(arrangement.clone());
    arrangement
}

/// A `Ui` that fills `rect`, and draws nothing outside it.
fn root(ctx: &egui::Context, name: impl std::hash::Hash, rect: Rect) -> Ui {
    Ui::new(ctx.clone(), Id::new(name), UiBuilder::new().max_rect(rect))
}

fn show_docked(world: &mut World, ctx: &egui::Context, place: Place, show: Drawing) -> Result {
    let (Place { slot, edge, rect }, palette) = (place, style::of(ctx));
    let mut ui = root(ctx, show, rect);
    ctx.accesskit_node_builder(ui.unique_id(), |node| node.set_role(Role::Group));
    ui.painter().rect_filled(rect, 0, palette.panel);
    let inner = rect.shrink(0.5);
    let border = match edge {
        Edge::Top => [inner.left_bottom(), inner.right_bottom()],
        Edge::Bottom => [inner.left_top(), inner.right_top()],
        Edge::Left => [inner.right_top(), inner.right_bottom()],
        Edge::Right => [inner.left_top(), inner.left_bottom()],
    };
    // The timeline and the status below it read as one bar.
    if slot != Slot::Status
        || edge == Edge::Top
        || world.resource::<Arrangement>().place(Slot::Timeline).is_none()
    {
        ui.painter().line_segment(border, Stroke::new(1.0, palette.raised));
    }

    let room = Rect::from_min_size(
        rect.min + egui::Vec2::splat(PADDING),
        (rect.size() - egui::Vec2::splat(2.0 * PADDING)).max(egui::Vec2::splat(1.0)),
    );
    let mut contents = ui.new_child(UiBuilder::new().max_rect(room));
    world.run_system_with(show, &mut contents)?;
    if !matches!(slot, Slot::Page | Slot::Mode | Slot::Beside) {
        let used = contents.min_size();
        let needed = (if edge.is_side() { used.x } else { used.y } + 2.0 * PADDING).round();
        if world.resource_mut::<Layout>().thickness.insert(slot, needed) != Some(needed) {
            // The pass is made again at once, so that the bar is never seen at its old size.
            ctx.request_discard("a bar has changed its size");
        }
    }
    Ok(())
}
