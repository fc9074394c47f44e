//! The drawer at the side. Each feature registers its own pages.

use bevy::{ecs::system::SystemId, prelude::*};
use bevy_egui::egui::{self, Align2, Button, Ui};

use super::{AddPanel, PanelCommand, Panels, Slot, cards, layout, style, widgets};
use crate::{
    command::{Command, Requests},
    platform::is_for_fingers,
};

pub const WIDTH: f32 = 306.0;
/// What the drawer takes of the window's width.
pub const COVER: f32 = WIDTH + 34.0 + style::GAP;

pub fn plugin(app: &mut App) {
    app.init_resource::<Pages>();
    app.add_panel_if(Slot::Side, |panels: Res<Panels>| panels.drawer.is_some(), show);
}

/// A page of the drawer, which its feature defines as a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Page {
    pub name: &'static str,
    pub symbol: &'static str,
    pub tab: Tab,
}

/// Where a page's tab is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    /// In the first row, among the things to do.
    ToDo,
    /// In the second row, among the things to set.
    ToSet,
    /// The page has no tab, and shows its name as a title.
    None,
}

type Drawing = SystemId<InMut<'static, Ui>>;

/// A registered page, whose feature may fill in the optional parts.
#[derive(Clone)]
pub struct PageEntry {
    pub page: Page,
    body: Drawing,
    /// A search field that stays in view above the body, and takes the keys when the page opens.
    pub search_field: Option<Drawing>,
    pub on_open: Option<Command>,
    pub on_close: Option<Command>,
    /// Whether the toolbar has a button for the page.
    pub is_in_toolbar: bool,
}

/// The pages, in the order of their tabs.
#[derive(Resource, Default, Deref)]
pub struct Pages(Vec<PageEntry>);

impl Pages {
    pub fn entry(&self, page: Page) -> Option<&PageEntry> {
        self.iter().find(|entry| entry.page == page)
    }

    pub fn takes_typing(&self, page: Page) -> bool {
        self.entry(page).is_some_and(|entry| entry.search_field.is_some())
    }
}

pub trait AddPage {
    /// Registers a page, with the system that draws its body.
    fn add_page<M>(
        &mut self,
        page: Page,
        body: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut PageEntry;
}

impl AddPage for App {
    fn add_page<M>(
        &mut self,
        page: Page,
        body: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut PageEntry {
        let body = self.register_system(body);
        let entry = PageEntry {
            page,
            body,
            search_field: None,
            on_open: None,
            on_close: None,
            is_in_toolbar: false,
        };
        self.world_mut().resource_mut::<Pages>().into_inner().0.push_mut(entry)
    }
}

fn show(InRef(ctx): InRef<egui::Context>, world: &mut World) {
    let open = world.resource::<Panels>().drawer;
    let entry = open.and_then(|page| world.resource::<Pages>().entry(page)).cloned();
    let Some(PageEntry { page, body, search_field, .. }) = entry else { return };
    let height = (layout::height_between_bars(ctx) - 2.0 * style::GAP - 24.0).max(40.0);
    let area = cards::anchored("drawer", Align2::RIGHT_TOP, layout::TOP_HEIGHT);
    cards::show(ctx, area, [16, 12], |ui| {
        ui.set_width(WIDTH.min(ctx.content_rect().width() - 54.0).max(100.0));
        ui.spacing_mut().item_spacing.y = 5.0;
        let top = ui.cursor().top();
        let toggled = match page.tab {
            Tab::None => cards::title_bar(ui, page.name).then_some(page),
            Tab::ToDo | Tab::ToSet => tabs(ui, world.resource(), page),
        };
        world.resource_mut::<Requests>().add_all(toggled.map(PanelCommand::ToggleDrawer));
        let mut draw = |part, ui: &mut Ui| {
            world.run_system_with(part, ui).unwrap_or_else(|error| error!("{error}"));
        };
        search_field.into_iter().for_each(|field| draw(field, ui));
        let height = (height - (ui.cursor().top() - top)).max(40.0);
        widgets::scroll_area(height).id_salt(page).show(ui, |ui| draw(body, ui));
    });
}

/// Returns the page to toggle: another one, or the current one to close the drawer.
fn tabs(ui: &mut Ui, pages: &Pages, current: Page) -> Option<Page> {
    // The first row leaves room for the close button. In the second, long words need more than short.
    let (width, mut chosen) = (ui.available_width(), None);
    for (row, width) in [(Tab::ToDo, (width - 34.0) / 3.0), (Tab::ToSet, width / 4.5)] {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for page in pages.iter().map(|entry| entry.page).filter(|page| page.tab == row) {
                // At a finger's size, the second row's symbols and words do not all fit.
                let tab = match row == Tab::ToSet && is_for_fingers() {
                    true => Button::new(page.name),
                    false => Button::new((page.symbol, page.name)),
                };
                let tab = tab
                    .selected(page == current)
                    .frame_when_inactive(page == current)
                    .min_size(egui::vec2(width.floor(), 0.0));
                chosen = chosen.or((ui.add(tab).clicked() && page != current).then_some(page));
            }
            ui.spacing_mut().button_padding.x = 8.0;
            let is_closed = row == Tab::ToDo && widgets::close_button(ui).clicked();
            chosen = chosen.or(is_closed.then_some(current));
        });
    }
    chosen
}
