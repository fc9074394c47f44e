//! Finding the faults of a screen: text or controls that overlap, are cut off, or are too small.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{self, Order, WidgetRect, accesskit::Role};
use lifelapse_core::CellRect;

use super::player::Player;
use crate::{command::Command, editing::Placing, toasts::Toasts, ui::Screen, view::PointedAt};

/// Rectangles that are off by less than this many points have only been rounded differently.
const SLACK: f32 = 0.6;

/// A player, with what has been found wrong on their screens.
#[derive(Deref, DerefMut)]
pub struct Inspector {
    #[deref]
    pub player: Player,
    pub faults: BTreeSet<String>,
}

fn overlap(one: egui::Rect, other: egui::Rect) -> bool {
    one.intersect(other).size().min_elem() > SLACK
}

impl Inspector {
    pub fn screen(&self) -> Screen {
        *self.app.world().resource()
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.ask(command);
        self.arrive();
    }

    pub fn controls(&self) -> Vec<WidgetRect> {
        let widgets = self.egui().viewport(|viewport| viewport.prev_pass.widgets.clone());
        let all = widgets.layers().flat_map(|(_, widgets)| widgets.iter().copied());
        // egui gives a list that drops down a widget of its own, which lies under all its items.
        all.filter(|widget| widget.id != widget.layer_id.id.with("move"))
            .filter(|widget| widget.sense.senses_click() && widget.sense.is_focusable())
            .collect()
    }

    /// Notes all that is wrong with the screen, which is called `name` in the report.
    pub fn inspect(&mut self, name: &str) {
        let faults =
            [self.faults_of_panels(), self.faults_of_text(), self.faults_of_controls()].concat();
        faults.into_iter().for_each(|fault| self.note(name, fault));
    }

    pub fn note(&mut self, name: &str, fault: String) {
        let Screen { size, is_touch, .. } = self.screen();
        self.faults.insert(format!("{size:?}, touch {is_touch}, {name}: {fault}"));
    }

    /// Inspects a page or a dialog at its top, and then as it is scrolled for up to `screens` more.
    pub fn inspect_scrolling(&mut self, name: &str, screens: usize) {
        for _ in 0..=screens {
            self.inspect(name);
            self.inspect_lists(name);
            let before = self.words();
            self.tap("⇟");
            if self.words() == before {
                break;
            }
        }
    }

    /// Drops down each list that is in view, and inspects that.
    pub fn inspect_lists(&mut self, name: &str) {
        let arrows =
            self.read_aloud().into_iter().filter(|(_, node)| node.role() == Role::ComboBox);
        let ids = Vec::from_iter(arrows.map(|(id, _)| id));
        let is_list =
            |it: &WidgetRect| it.interact_rect == it.rect && ids.contains(&it.id.accesskit_id());
        for list in self.controls().into_iter().filter(is_list) {
            let middle = self.in_pixels(list.rect.center());
            self.click(middle);
            assert!(self.egui().any_popup_open(), "{name}");
            self.inspect(&format!("a list in {name}"));
            self.tap("\u{1b}");
            self.point_at(Vec2::NEG_ONE);
        }
    }

    fn faults_of_panels(&self) -> Vec<String> {
        let (arrangement, window) = (self.arrangement(), self.egui().content_rect());
        let mut rects =
            Vec::from_iter(arrangement.places.iter().map(|it| (format!("{:?}", it.slot), it.rect)));
        rects.push(("the board".into(), arrangement.board));
        let mut faults = Vec::new();
        for (index, (name, rect)) in rects.iter().enumerate() {
            if !window.expand(SLACK).contains_rect(*rect) || rect.size().min_elem() < 20.0 {
                faults.push(format!("{name} is at {rect:?}"));
            }
            let covered = rects[..index].iter().filter(|other| overlap(*rect, other.1));
            faults.extend(covered.map(|other| format!("{name} covers {}", other.0)));
        }
        faults
    }

    fn faults_of_text(&self) -> Vec<String> {
        let (arrangement, window) = (self.arrangement(), self.egui().content_rect());
        // The numbers that explain cells are part of the board, and end where that does.
        let texts = Vec::from_iter(
            self.texts().iter().filter(|it| arrangement.has_dialog || it.clip != arrangement.board),
        );
        let has_floats =
            !self.app.world().resource::<Toasts>().is_empty() || self.egui().any_popup_open();
        let mut faults = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            let scrolls =
                text.clip != window && arrangement.places.iter().all(|it| it.rect != text.clip);
            let mut room = text.clip.intersect(window).expand(SLACK);
            if scrolls {
                (room.min.y, room.max.y) = (f32::MIN, f32::MAX);
            }
            // Only a path may be shortened.
            let is_shortened = text.is_elided && !text.words.contains('/');
            if !room.contains_rect(text.rect) || is_shortened {
                faults.push(format!("{:?} is cut off", text.words));
            }
            let seen = |it: &&super::player::Text| it.rect.intersect(it.clip);
            let covered = texts[..index]
                .iter()
                .filter(|other| !has_floats && overlap(seen(text), seen(other)));
            faults
                .extend(covered.map(|other| format!("{:?} covers {:?}", text.words, other.words)));
        }
        faults
    }

    fn faults_of_controls(&self) -> Vec<String> {
        let (controls, screen, arrangement) = (self.controls(), self.screen(), self.arrangement());
        let least = if screen.is_touch || !screen.is_wide() { 44.0 } else { 24.0 };
        let name = |control: &WidgetRect| {
            let inside =
                self.texts().iter().filter(|text| control.rect.contains(text.rect.center()));
            format!("the control {:?}", Vec::from_iter(inside.map(|text| &text.words)))
        };
        let mut faults = Vec::new();
        for (index, control) in
            controls.iter().enumerate().filter(|it| it.1.interact_rect.is_positive())
        {
            let (whole, seen) =
                (control.rect, control.interact_rect.intersect(self.egui().content_rect()));
            if whole.size().min_elem() < least - 0.1 {
                faults.push(format!("{} is only {:?}", name(control), whole.size()));
            }
            let may_scroll = arrangement.has_dialog
                || self.egui().any_popup_open()
                || arrangement.side().is_some_and(|it| it.rect.intersects(seen));
            if seen.width() < whole.width() - SLACK
                || (!may_scroll && seen.height() < whole.height() - SLACK)
            {
                faults.push(format!("{} is cut off", name(control)));
            }
            let is_docked = control.layer_id.order == Order::Background;
            if is_docked && !arrangement.has_dialog && overlap(seen, arrangement.board) {
                faults.push(format!("{} is on the board", name(control)));
            }
            // A list's item may hold a button of its own.
            let covered = controls[..index].iter().filter(|other| {
                other.layer_id == control.layer_id
                    && overlap(seen, other.interact_rect)
                    && !other.rect.expand(SLACK).contains_rect(seen)
            });
            faults.extend(covered.map(|other| format!("{} covers {}", name(control), name(other))));
        }
        faults
    }

    pub fn check_subject(&mut self, name: &str, cells: CellRect) {
        let board = self.arrangement().board;
        let area =
            Rect::from_corners(self.in_pixels(board.min), self.in_pixels(board.max)).inflate(1.0);
        let corners =
            [cells.corner(), cells.corner().offset(cells.width() as i64, cells.height() as i64)];
        if !corners.into_iter().all(|corner| area.contains(self.view().point_of(corner))) {
            self.note(name, format!("{cells:?} is not inside the board's rectangle"));
        }
    }

    pub fn check_pattern_in_hand(&mut self, name: &str) {
        let world = self.app.world();
        let held = Option::as_ref(world.resource::<Placing>()).expect(name);
        let frame = held.frame_at(world.resource::<PointedAt>().cell(self.view()));
        self.check_subject(name, frame);
        self.inspect(name);
    }

    pub fn dismiss_toasts(&mut self) {
        self.app.insert_resource(Toasts::default());
        self.settle();
    }
}
