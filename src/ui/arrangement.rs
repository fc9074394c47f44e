//! Sharing the window out among the panels. Each takes a strip from an edge of what is left, and the
//! board gets the rest, so nothing can overlap.

use bevy::prelude::Resource;
use bevy_egui::egui::{Pos2, Rect};

use super::{Screen, Shape};

/// The width of a page beside the board, and the least that it shrinks to, in points.
const PAGE_WIDTHS: [f32; 2] = [276.0, 348.0];

/// A screen that is lower than this, in points, has no room for every bar at once.
const LOW: f32 = 480.0;

/// On a phone a mode's panel takes this share of the screen, which leaves the board more than half.
const MODE_SHARE: f32 = 0.47;

/// Where a panel goes. Slots are drawn in this order, which is also the order of the Tab key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// Marks on the board that belong to a feature. Any number of panels can share this slot and the
    /// next.
    Marks,
    /// What the tools draw on the board, over those marks.
    ToolMarks,
    /// The bar with the menu and the five controls.
    Main,
    Tabs,
    /// A page of the menu, beside the board or on a sheet.
    Page,
    /// A mode's own panel, which has a page's place while no page is open.
    Mode,
    Welcome,
    Tools,
    /// The strip for what the player is doing just now, such as moving a selection.
    Context,
    /// Another board, which has half of what all the other panels leave.
    Beside,
    Timeline,
    Status,
    /// A dialog, which has the whole window to itself.
    Dialog,
    /// The toasts, which are the only things that float.
    Notices,
}

impl Slot {
    /// Whether the panel takes room from the board.
    pub fn is_docked(self) -> bool {
        (Self::Main..=Self::Status).contains(&self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

impl Edge {
    /// Whether a panel at this edge is a column.
    pub fn is_side(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// Cuts a strip off `rect`, and returns it.
    fn cut(self, rect: &mut Rect, thickness: f32) -> Rect {
        let room = if self.is_side() { rect.width() } else { rect.height() };
        let (thickness, mut strip) = (thickness.min(room), *rect);
        match self {
            Self::Top => strip.max.y = rect.min.y + thickness,
            Self::Bottom => strip.min.y = rect.max.y - thickness,
            Self::Left => strip.max.x = rect.min.x + thickness,
            Self::Right => strip.min.x = rect.max.x - thickness,
        }
        match self {
            Self::Top => rect.min.y = strip.max.y,
            Self::Bottom => rect.max.y = strip.min.y,
            Self::Left => rect.min.x = strip.max.x,
            Self::Right => rect.max.x = strip.min.x,
        }
        strip
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub slot: Slot,
    pub edge: Edge,
    pub rect: Rect,
}

/// Where everything is on screen, in points.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Arrangement {
    pub board: Rect,
    pub places: Vec<Place>,
    /// Whether a dialog is shown in place of all those panels.
    pub has_dialog: bool,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self { board: Rect::EVERYTHING, places: Vec::new(), has_dialog: false }
    }
}

impl Arrangement {
    /// Places those of the `wanted` slots that this screen has room for. `thickness` gives the room
    /// that a slot's contents need across its edge.
    pub fn new(screen: Screen, wanted: &[Slot], thickness: impl Fn(Slot) -> f32) -> Self {
        use Edge::*;
        use Slot::*;
        let wants = |slot| wanted.contains(&slot);
        let side = [Page, Mode].into_iter().find(|&slot| wants(slot));
        let page_width = (MODE_SHARE * screen.size.x).round().clamp(PAGE_WIDTHS[0], PAGE_WIDTHS[1]);
        let order: &[(Slot, Edge)] = match (screen.shape, side) {
            (Shape::Wide, _) => &[
                (Main, Top),
                (Tabs, Top),
                (side.unwrap_or(Page), Right),
                (Status, Bottom),
                (Timeline, Bottom),
                (Welcome, Top),
                (Tools, Left),
                (Context, Bottom),
            ],
            (Shape::Upright, Some(side)) => &[(side, Bottom)],
            (Shape::Sideways, Some(side)) => &[(side, Right)],
            (Shape::Upright, None) => &[
                (Status, Top),
                (Tabs, Top),
                (Welcome, Top),
                (Tools, Top),
                (Main, Bottom),
                (Timeline, Bottom),
                (Context, Bottom),
            ],
            (Shape::Sideways, None) => &[
                (Main, Right),
                (Tools, Left),
                (Status, Top),
                (Tabs, Top),
                (Welcome, Top),
                (Timeline, Bottom),
                (Context, Bottom),
            ],
        };
        let is_low = screen.size.y < LOW;
        let gives_way = |slot| match slot {
            Welcome => side.is_some() || wants(Context) || (wants(Tools) && is_low),
            Timeline | Tabs => wants(Context) && is_low,
            _ => false,
        };
        let mut board = Rect::from_min_size(Pos2::ZERO, screen.size);
        let mut places = Vec::new();
        for &(slot, edge) in order.iter().filter(|&&(slot, _)| wants(slot) && !gives_way(slot)) {
            let size = match (slot, edge) {
                (Page | Mode, Right) => page_width,
                (Mode, _) => (MODE_SHARE * screen.size.y).round(),
                _ => thickness(slot),
            };
            let mut rect = edge.cut(&mut board, size);
            // On a phone the strip takes its room from the mode's panel, so the scene stays still.
            if slot == Mode && !screen.is_wide() && wants(Context) {
                let edge = if edge == Bottom { Top } else { Bottom };
                places.push(Place {
                    slot: Context,
                    edge,
                    rect: edge.cut(&mut rect, thickness(Context)),
                });
            }
            places.push(Place { slot, edge, rect });
        }
        if wants(Beside) && (screen.is_wide() || side.is_none()) {
            let edge = if board.width() > board.height() { Right } else { Bottom };
            let half = (board.size().max_elem() / 2.0).round();
            places.push(Place { slot: Beside, edge, rect: edge.cut(&mut board, half) });
        }
        Self { board, places, has_dialog: wants(Dialog) }
    }

    pub fn place(&self, slot: Slot) -> Option<Place> {
        self.places.iter().copied().find(|place| place.slot == slot)
    }

    /// Where the page or the mode's panel is, if there is one.
    pub fn side(&self) -> Option<Place> {
        self.place(Slot::Page).or(self.place(Slot::Mode))
    }
}
