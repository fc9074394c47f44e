//! The pages that the menu leads to. Each feature registers its own. A page is shown beside the
//! board, or on an upright phone, on a sheet below it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Rect, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    AddPanel, PanelCommand, Panels, Screen, Shape, Slot, Tile, focus,
    layout::{Drawing, PADDING},
    menu::{self, AddMenuEntry, MenuEntry, Section},
    scrolling, style, widgets,
};
use crate::command::{Command, Requests};

/// The most of an upright screen that a sheet takes until it is pulled up: for the menu, which is not
/// about the board, and for any other page.
const MENU_SHARE: f32 = 0.88;
const PAGE_SHARE: f32 = 0.6;

/// A sheet that has been pulled up leaves this much of the board, in points.
const PEEK: f32 = 40.0;

/// A sheet's heading must be dragged this far, in points, to pull it up or push it down.
const PULL: f32 = 24.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Pages>().init_resource::<Sheet>();
    app.add_panel_if(Slot::Page, |panels: Res<Panels>| panels.page.is_some(), show);
}

/// A page, which its feature defines as a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Page {
    pub name: &'static str,
    pub symbol: &'static str,
    /// Where the menu lists the page, if it does.
    pub section: Option<Section>,
}

/// A registered page, whose feature may fill in the optional parts.
#[derive(Clone)]
pub struct PageEntry {
    pub page: Page,
    body: Drawing,
    /// A text field that stays in view above the body, and takes the keys when the page opens.
    pub field: Option<Drawing>,
    pub on_open: Option<Command>,
    pub on_close: Option<Command>,
}

#[derive(Resource, Default)]
pub struct Pages(Vec<PageEntry>);

impl Pages {
    pub fn entry(&self, page: Page) -> Option<&PageEntry> {
        self.0.iter().find(|entry| entry.page == page)
    }

    #[cfg(test)]
    pub fn all(&self) -> impl Iterator<Item = Page> {
        self.0.iter().map(|entry| entry.page)
    }

    pub fn takes_typing(&self, page: Page) -> bool {
        self.entry(page).is_some_and(|entry| entry.field.is_some())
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
        if let Some(section) = page.section {
            let command = PanelCommand::OpenPage(page);
            self.add_menu_entry(MenuEntry::new(section, page.symbol, page.name, command));
        }
        let body = self.register_system(body);
        let entry = PageEntry { page, body, field: None, on_open: None, on_close: None };
        self.world_mut().resource_mut::<Pages>().into_inner().0.push_mut(entry)
    }
}

/// The state of the page that is on screen.
#[derive(Resource, Default)]
pub(super) struct Sheet {
    page: Option<Page>,
    /// The greatest height that the page has needed since it opened. A sheet never shrinks, so that
    /// its controls stay under the finger.
    needed: f32,
    is_pulled_up: bool,
    /// Whether the player is typing by touch, with a keyboard that hides the foot of the screen.
    is_typing: bool,
    /// Whether the page is being opened from the keyboard, so that its first control gets the focus.
    pub takes_focus: bool,
}

impl Sheet {
    pub fn height(&self, screen: Screen) -> f32 {
        let share = if self.page == Some(menu::PAGE) { MENU_SHARE } else { PAGE_SHARE };
        match self.is_pulled_up || self.is_typing {
            true => (screen.size.y - PEEK).max(0.0),
            false => self.needed.min((share * screen.size.y).round()),
        }
    }

    pub fn reset(&mut self) {
        *self = Self::default();
    }
}

fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    let open = world.resource::<Panels>().page;
    let entry = open.and_then(|page| world.resource::<Pages>().entry(page)).cloned();
    let Some(PageEntry { page, body, field, .. }) = entry else { return };
    let (screen, top) = (Screen::of(ui), ui.cursor().top());
    let height = world.resource::<Sheet>().height(screen);
    let pull = if screen.shape == Shape::Upright { grip(ui, screen) } else { 0.0 };

    let back = (page != menu::PAGE).then(|| Tile::icon(icon::CARET_LEFT, "Back to the menu"));
    let close = Tile::icon(icon::X, "Close");
    let [is_back, is_closed] = widgets::heading(ui, back, page.name, close);
    let mut sheet = world.resource_mut::<Sheet>();
    let is_pushed_away = pull > PULL && !sheet.is_pulled_up;
    sheet.is_pulled_up = (sheet.is_pulled_up && pull <= PULL) || pull < -PULL;
    if std::mem::take(&mut sheet.takes_focus) {
        focus::pass_to_next_control(ui);
    }
    let mut sent = world.resource_mut::<Requests>();
    sent.add_if(is_back, PanelCommand::OpenPage(menu::PAGE));
    sent.add_if(is_closed || is_pushed_away, PanelCommand::TogglePage(page));

    let mut draw = |part, ui: &mut Ui| {
        world.run_system_with(part, ui).unwrap_or_else(|error| error!("{error}"));
    };
    field.into_iter().for_each(|field| scrolling::inset(ui, |ui| draw(field, ui)));
    let above = ui.cursor().top() - top;
    let contents = scrolling::show(ui, page, ui.available_height(), |ui| draw(body, ui));

    let mut sheet = world.resource_mut::<Sheet>();
    sheet.page = Some(page);
    sheet.needed = sheet.needed.max((above + contents + 2.0 * PADDING).ceil());
    // The sheet stays up until a finger is lifted, or the button that it is pressing would move away.
    let is_pressed = ui.input(|input| input.pointer.any_down());
    sheet.is_typing =
        screen.is_touch && (ui.text_edit_focused() || (sheet.is_typing && is_pressed));
    if screen.shape == Shape::Upright && sheet.height(screen) != height {
        ui.request_discard("a sheet has changed its height");
    }
}

/// Draws a sheet's grip, and returns how far down its heading has just been dragged.
fn grip(ui: &mut Ui, screen: Screen) -> f32 {
    let heading = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), screen.target()));
    let grip = Rect::from_center_size(heading.center_top() + vec2(0.0, 2.0), vec2(36.0, 4.0));
    ui.painter().rect_filled(grip, 2, style::of(ui).hovered);
    let (id, now) = (ui.id().with("grip"), ui.pointer_interact_pos());
    let response = ui.interact(heading, id, Sense::DRAG);
    if let Some(origin) = ui.input(|input| input.pointer.press_origin()) {
        super::memory::keep(ui, id, origin);
    }
    let ends = super::memory::recall::<egui::Pos2>(ui, id).zip(now);
    ends.filter(|_| response.drag_stopped() && !screen.is_pinch)
        .map_or(0.0, |(from, to)| to.y - from.y)
}
