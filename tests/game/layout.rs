//! Every panel, dialog and puzzle, at each size of screen and of interface.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use lifelapse_core::{Cell, CellRect, Photo, Rule};
use lifelapse_duel::{BOARD, Duel, Level, Position};
use lifelapse_puzzle::{Puzzle, chapters};

use super::{commentary, duel, inspector::Inspector, player::Player};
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
    editing::{CursorCommand, EditCommand, Tool},
    export::ExportDialogCommand,
    files::photo::PhotoCommand,
    open_boards::{ReturnToOwnBoard, TabCommand},
    puzzles::{Attempt, OpenPuzzle, PuzzleCommand},
    settings::Settings,
    tabs::CompareCommand,
    toasts::Toasts,
    ui::{PanelCommand, Screen, Slot, pages::Pages},
};

impl Inspector {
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
