//! Every panel, dialog and puzzle, at each size of screen and of interface.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Order, WidgetRect, accesskit::Role};
use egui_phosphor::regular as icon;
use lifelapse_core::{Cell, CellRect, Photo, Rule};
use lifelapse_duel::{BOARD, Duel, Level, Position};
use lifelapse_puzzle::{Puzzle, chapters};

use super::commentary;
use super::{duel, player::Player};
use crate::{
    board::{BoardCommand, seek::SeekCommand},
    command::Command,
    commentary::{AnnotateCommand, TourCommand},
    controls::Dismiss,
    discover::{
        identify::IdentifyCommand,
        library::{LibraryCommand, SAVING},
    },
    duel::{DuelCommand, OpenDuel},
    editing::Tool,
    editing::{CursorCommand, EditCommand, Placing},
    export::ExportDialogCommand,
    files::photo::PhotoCommand,
    open_boards::ReturnToOwnBoard,
    open_boards::TabCommand,
    puzzles::{Attempt, OpenPuzzle, PuzzleCommand},
    settings::Settings,
    tabs::CompareCommand,
    toasts::Toasts,
    ui::{PanelCommand, Screen, Slot, pages::Pages},
    view::PointedAt,
};

/// Rectangles that are off by less than this many points have only been rounded differently.
const SLACK: f32 = 0.6;

/// A player, with what has been found wrong on their screens.
#[derive(Deref, DerefMut)]
struct Inspector {
    #[deref]
    player: Player,
    faults: BTreeSet<String>,
}

fn overlap(one: egui::Rect, other: egui::Rect) -> bool {
    one.intersect(other).size().min_elem() > SLACK
}

impl Inspector {
    fn screen(&self) -> Screen {
        *self.app.world().resource()
    }

    fn send(&mut self, command: impl Into<Command>) {
        self.ask(command);
        self.arrive();
    }

    fn controls(&self) -> Vec<WidgetRect> {
        let widgets = self.egui().viewport(|viewport| viewport.prev_pass.widgets.clone());
        let all = widgets.layers().flat_map(|(_, widgets)| widgets.iter().copied());
        // egui gives a list that drops down a widget of its own, which lies under all its items.
        all.filter(|widget| widget.id != widget.layer_id.id.with("move"))
            .filter(|widget| widget.sense.senses_click() && widget.sense.is_focusable())
            .collect()
    }

    /// Notes all that is wrong with the screen, which is called `name` in the report.
    fn inspect(&mut self, name: &str) {
        let faults =
            [self.faults_of_panels(), self.faults_of_text(), self.faults_of_controls()].concat();
        faults.into_iter().for_each(|fault| self.note(name, fault));
    }

    fn note(&mut self, name: &str, fault: String) {
        let Screen { size, is_touch, .. } = self.screen();
        self.faults.insert(format!("{size:?}, touch {is_touch}, {name}: {fault}"));
    }

    /// Inspects a page or a dialog at its top, and then as it is scrolled for up to `screens` more.
    fn inspect_scrolling(&mut self, name: &str, screens: usize) {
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
    fn inspect_lists(&mut self, name: &str) {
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

    fn check_subject(&mut self, name: &str, cells: CellRect) {
        let board = self.arrangement().board;
        let area =
            Rect::from_corners(self.in_pixels(board.min), self.in_pixels(board.max)).inflate(1.0);
        let corners =
            [cells.corner(), cells.corner().offset(cells.width() as i64, cells.height() as i64)];
        if !corners.into_iter().all(|corner| area.contains(self.view().point_of(corner))) {
            self.note(name, format!("{cells:?} is not inside the board's rectangle"));
        }
    }

    fn check_pattern_in_hand(&mut self, name: &str) {
        let world = self.app.world();
        let held = Option::as_ref(world.resource::<Placing>()).expect(name);
        let frame = held.frame_at(world.resource::<PointedAt>().cell(self.view()));
        self.check_subject(name, frame);
        self.inspect(name);
    }

    fn dismiss_toasts(&mut self) {
        self.app.insert_resource(Toasts::default());
        self.settle();
    }

    fn visit_bars(&mut self) {
        self.inspect("the first screen");
        self.tap("c");
        self.inspect("the tools and the timeline");
        self.paste("x = 300, y = 200, rule = B36/S23\no199$299bo!");
        self.dismiss_toasts();
        self.check_pattern_in_hand("a large pattern in hand");
        self.tap("\n");
        self.paste("x = 3, y = 900, rule = B3/S23\n3o899$o!");
        self.check_pattern_in_hand("a tall pattern for another rule");
        self.send(Dismiss);
        self.send(EditCommand::SelectAll);
        self.inspect("a selection");
        self.send(Dismiss);
        self.send(PanelCommand::TogglePlot);
        self.inspect("the plot");
        self.send(PanelCommand::ToggleExplain);
        self.inspect("the legend");
        self.send(CursorCommand::Show);
        self.inspect("an explanation");
        self.send(PanelCommand::ToggleExplain);
        self.send(BoardCommand::SetRule("WireWorld".parse().unwrap()));
        self.inspect("the palette");
        self.tap("c");
        self.send(BoardCommand::SetRule("B3/S23:T60,40".parse().unwrap()));
        self.paste("x = 3, y = 3\nbo$2bo$3o!");
        self.tap("\n");
        self.step(4);
        self.send(LibraryCommand::Add("A glider of my very own".into()));
        self.tap("e");
        self.saved_files();
        self.app.world_mut().resource_mut::<Toasts>().offer(
            "This is a warning. ".repeat(6),
            "Put it right".into(),
            Dismiss,
        );
        self.settle();
        self.inspect("toasts");
        self.dismiss_toasts();
    }

    fn visit_workbench(&mut self) {
        self.send(TabCommand::New);
        self.send(BoardCommand::SetRule(Rule::LIFE));
        self.paste(commentary::TOURED);
        self.tap("\n");
        self.dismiss_toasts();
        self.inspect("a tour, and the tabs");
        self.send(AnnotateCommand::Begin);
        self.inspect("the strip for labels");
        for name in ["Tour", "Tabs", "Text"] {
            let page = self.app.world().resource::<Pages>().all().find(|page| page.name == name);
            self.send(PanelCommand::OpenPage(page.unwrap()));
            self.inspect_scrolling(name, 2);
            self.send(PanelCommand::TogglePage(page.unwrap()));
        }
        self.send(ExportDialogCommand::Tour);
        self.inspect_scrolling("a film of a tour", 6);
        self.send(ExportDialogCommand::Toggle);
        self.send(TourCommand::End);
        self.send(EditCommand::ChooseTool(Tool::Draw));
        self.send(CompareCommand::With(0));
        self.inspect("two boards side by side");
        self.send(TabCommand::Close);
        self.dismiss_toasts();
    }

    fn visit_pages(&mut self) {
        for page in Vec::from_iter(self.app.world().resource::<Pages>().all()) {
            self.send(PanelCommand::OpenPage(page));
            self.inspect_scrolling(
                page.name,
                if matches!(page.name, "Library" | "Puzzles") { 1 } else { 4 },
            );
        }
        self.send(PanelCommand::OpenPage(SAVING));
        self.send(IdentifyCommand::Start);
        self.await_words("Glider");
        self.inspect_scrolling("what was identified", 2);
        self.send(Dismiss);
    }

    fn visit_dialogs(&mut self) {
        let tones = (0..48 * 32_u32).map(|index| (index * 7 % 256) as u8);
        let file = Vec::from_iter(b"P5 48 32 255\n".iter().copied().chain(tones));
        let photo = Photo::read(&file).unwrap().unwrap();
        let dialogs: [(_, Command); 4] = [
            ("the help", PanelCommand::ToggleHelp.into()),
            ("the export dialog", ExportDialogCommand::Toggle.into()),
            ("a backward film", ExportDialogCommand::Backwards.into()),
            ("the photo dialog", PhotoCommand::Show(Arc::new(photo), "a photo".into()).into()),
        ];
        for (name, command) in dialogs {
            self.send(command);
            assert!(self.arrangement().has_dialog, "{name}");
            self.inspect_scrolling(name, 6);
            self.send(Dismiss);
        }
    }

    fn check_scene(&mut self, puzzle: &Puzzle, stage: &str) {
        let name = format!("{}, {stage}", puzzle.name);
        let cases = puzzle.cases.iter();
        let targets = cases.clone().flat_map(|case| &case.checks).filter_map(|check| check.within);
        let given = cases.filter_map(|case| case.given.bounds());
        self.check_subject(&name, targets.chain(given).fold(puzzle.region, CellRect::union));
        if self.arrangement().board.area() < self.egui().content_rect().area() / 2.0
            && !self.screen().is_wide()
        {
            self.note(&name, "the board has less than half of the screen".into());
        }
        self.inspect(&name);
    }

    /// Loses a first duel to the hard computer, and looks at its review.
    fn visit_duel(&mut self) {
        let stage = |inspector: &mut Self, command: Command| {
            let name = format!("a duel after {command:?}");
            inspector.send(command);
            for _ in 0..2 {
                inspector.check_subject(&name, BOARD);
                inspector.inspect(&name);
                duel::await_turn(inspector);
            }
        };
        let press = |x, y| DuelCommand::Press(Cell::new(x, y)).into();
        stage(self, OpenDuel::Challenge(Duel::new(Position::start(1)), Level::Hard, 0).into());
        stage(
            self,
            OpenDuel::Challenge(duel::duel_from(0, "2$2.3A7$2.2B6.3B$2.2B!"), Level::Hard, 0)
                .into(),
        );
        stage(self, press(-7, 1));
        stage(self, DuelCommand::Go.into());
        assert!(self.words().contains("Computer won!"), "{}", self.words());
        self.send(SeekCommand::GoToStart);
        self.inspect("a duel's costliest move");
        self.send(ReturnToOwnBoard);
        let page = self.app.world().resource::<Pages>().all().find(|page| page.name == "Duel");
        self.send(PanelCommand::OpenPage(page.unwrap()));
        self.inspect_scrolling("the duels", 3);
    }

    /// Runs the drawing to the generation that decides it.
    fn try_the_drawing(&mut self) {
        while self.app.world().resource::<Attempt>().is_judging() {
            self.frame_of(default());
        }
        self.send(SeekCommand::GoTo(3000));
    }

    fn visit_puzzle(&mut self, puzzle: &Arc<Puzzle>) {
        self.send(OpenPuzzle::This(puzzle.clone(), None));
        self.ask(PuzzleCommand::ShowHint);
        self.try_the_drawing();
        let words = self.words();
        assert!(
            self.arrangement().place(Slot::Mode).is_some() && words.contains(icon::LIGHTBULB),
            "{}: {words}",
            puzzle.name
        );
        assert!(!self.app.world().resource::<Attempt>().result().unwrap().is_solved);
        self.check_scene(puzzle, "failed, with its hint");
        if !puzzle.parts.is_empty() {
            self.send(PuzzleCommand::PickUpPart(0));
            self.check_pattern_in_hand(&puzzle.name);
            self.send(EditCommand::Press { cell: puzzle.region.centre(), shift: false });
            self.check_scene(puzzle, "with a part");
        }
        if puzzle.name == chapters()[0].puzzles[0].name {
            self.send(PanelCommand::ToggleExplain);
            self.check_scene(puzzle, "explained");
            self.send(PanelCommand::ToggleExplain);
            self.send(PuzzleCommand::ShowAnswer);
            self.try_the_drawing();
            self.check_scene(puzzle, "solved");
        }
    }
}

/// Visits everything by touch at the usual and the largest interface size, and all but the puzzles
/// with a mouse.
fn inspect_everything(width: u32, height: u32) {
    let mut faults = BTreeSet::new();
    for (is_touch, interface_scale) in [(true, 1.0), (true, 2.5), (false, 1.0)] {
        let mut inspector = Inspector { player: Player::new(), faults };
        inspector.app.world_mut().resource_mut::<Screen>().is_touch = is_touch;
        inspector.app.world_mut().resource_mut::<Settings>().interface_scale = interface_scale;
        inspector.resize(width, height);
        inspector.settle();
        assert_eq!(inspector.egui().zoom_factor() > 1.0, interface_scale > 1.0);
        inspector.visit_bars();
        inspector.visit_workbench();
        inspector.visit_pages();
        inspector.visit_dialogs();
        inspector.visit_duel();
        let puzzles = chapters().iter().flat_map(|chapter| &chapter.puzzles);
        puzzles
            .take(if is_touch { usize::MAX } else { 1 })
            .for_each(|puzzle| inspector.visit_puzzle(puzzle));
        inspector.send(ReturnToOwnBoard);
        faults = inspector.faults;
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn everything_fits_an_upright_phone() {
    inspect_everything(360, 640);
}

#[test]
fn everything_fits_a_phone_on_its_side() {
    inspect_everything(640, 360);
}

#[test]
fn everything_fits_a_tablet() {
    inspect_everything(768, 1024);
}

#[test]
fn everything_fits_a_small_window() {
    inspect_everything(1100, 680);
}

#[test]
fn everything_fits_a_large_window() {
    inspect_everything(1920, 1080);
}

#[test]
fn the_smallest_window_still_has_a_board_between_its_bars() {
    let mut inspector = Inspector { player: Player::cleared(), faults: default() };
    inspector.resize(360, 300);
    inspector.settle();
    inspector.inspect("the bars");
    assert!(inspector.faults.is_empty(), "{:?}", inspector.faults);
    assert!(inspector.view().area.height() > 120.0, "{:?}", inspector.arrangement());
}

#[test]
fn the_first_screen_has_at_most_twelve_controls_and_says_what_it_is() {
    for (width, height) in [(360, 640), (640, 360), (1280, 720)] {
        let mut inspector = Inspector { player: Player::new(), faults: default() };
        inspector.resize(width, height);
        assert!((6..=12).contains(&inspector.controls().len()), "{}", inspector.words());
        assert!(inspector.words().contains("Conway's Game of Life"));
    }
}
