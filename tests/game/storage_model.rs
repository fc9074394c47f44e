//! The rule of storage against a model: whatever is done, each board that was made is stored once.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{
    collections::{BTreeSet, HashMap},
    fs,
};

use bevy::prelude::*;
use lifelapse_core::{Cell, Pattern, Snapshot};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    files::drop_file,
    player::{Home, Player, list},
    storage::{autosave, finish_saving},
};
use crate::{
    command::Command,
    editing::EditCommand,
    files::recent::{Recent, RecentCommand},
};

/// Each stroke is one cell, in a column of its own from here on, beyond any soup or file.
const FIRST_MARK: i64 = 100_000;

/// The columns that were drawn in.
type Marks = BTreeSet<i64>;

fn marks_in(snapshot: &Snapshot) -> Marks {
    let columns = snapshot.cells().unwrap().into_iter().map(|(cell, _)| cell.x);
    columns.filter(|&x| x >= FIRST_MARK).collect()
}

/// The marks on each stored board that has any, in order.
fn stored(home: &Home) -> Vec<Marks> {
    let read = |path| {
        let file: toml_edit::DocumentMut = fs::read_to_string(path).unwrap().parse().unwrap();
        let cells = file["cells"]["present"].as_str().unwrap();
        marks_in(&Pattern::read(cells.as_bytes(), None).unwrap().snapshot)
    };
    sorted(list(&home.path().join("boards")).into_iter().map(read))
}

fn sorted(boards: impl Iterator<Item = Marks>) -> Vec<Marks> {
    let mut boards: Vec<_> = boards.filter(|marks| !marks.is_empty()).collect();
    boards.sort();
    boards
}

#[derive(Clone, Default)]
struct Shown {
    board: usize,
    marks: Marks,
}

#[derive(Default)]
struct Model {
    shown: Shown,
    undo: Vec<Shown>,
    redo: Vec<Shown>,
    /// Each board as it was last shown.
    boards: HashMap<usize, Marks>,
    count: usize,
}

impl Model {
    fn show(&mut self, shown: Shown) -> Shown {
        self.boards.insert(shown.board, shown.marks.clone());
        std::mem::replace(&mut self.shown, shown)
    }

    fn change_to(&mut self, shown: Shown) {
        let before = self.show(shown);
        self.undo.push(before);
        self.redo.clear();
    }

    fn number(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    fn open(&mut self, marks: Marks) {
        let board = match marks.is_empty() {
            true => self.number(),
            false => *self.boards.iter().find(|(_, made)| **made == marks).expect("it was made").0,
        };
        self.change_to(Shown { board, marks });
    }
}

fn send(player: &mut Player, command: Command) {
    player.ask(command);
    player.arrive();
}

/// The steps are Draw, Clear, Random, Open, rEcent, Undo, redo (Y), Pan, Autosave and Quit.
fn play(steps: &str, rng: &mut Xoshiro256PlusPlus) {
    let (mut player, mut model) = (Player::cleared(), Model::default());
    player.app.world_mut().resource_mut::<crate::board::LiveBoard>().forget_undo();
    for (done, step) in steps.chars().chain(['Q']).enumerate() {
        let so_far = format!("after {}{step}", &steps[..done]);
        match step {
            'D' => {
                let mut shown = model.shown.clone();
                let cell = Cell::new(FIRST_MARK + model.number() as i64, 0);
                shown.marks.insert(cell.x);
                model.change_to(shown);
                player.ask(EditCommand::Press { cell, shift: false });
                send(&mut player, EditCommand::Release.into());
            }
            'C' if player.cells().is_empty() => player.tap("c"),
            'C' | 'R' => {
                player.tap(&step.to_lowercase().to_string());
                model.open(Marks::new());
            }
            'O' => {
                drop_file(&mut player, "block.rle", "2o$2o!");
                model.open(Marks::new());
            }
            'E' => {
                send(&mut player, RecentCommand::List(true).into());
                finish_saving(&mut player);
                let chosen = player.app.world().resource::<Recent>().choose(rng);
                if let Some(name) = chosen.map(|board| board.name.clone()) {
                    send(&mut player, RecentCommand::Open(name).into());
                    player.saved_files();
                    model.open(marks_in(&player.universe().snapshot()));
                }
            }
            'U' => {
                player.ctrl("z");
                let left = model.undo.pop().map(|shown| model.show(shown));
                model.redo.extend(left);
            }
            'Y' => {
                player.ctrl("y");
                let left = model.redo.pop().map(|shown| model.show(shown));
                model.undo.extend(left);
            }
            'P' => player.drag(MouseButton::Right, Vec2::splat(300.0), Vec2::splat(320.0)),
            'A' => autosave(&mut player),
            _ => {
                let (cells, home) = (player.cells(), player.quit());
                assert_eq!(stored(&home), sorted(model.boards.values().cloned()), "{so_far}");
                player = Player::returning(home);
                assert_eq!(player.cells(), cells, "{so_far}");
                (model.undo, model.redo) = Default::default();
            }
        }
        assert_eq!(marks_in(&player.universe().snapshot()), model.shown.marks, "{so_far}");
    }
}

#[test]
fn undoing_a_clear_or_an_opening_neither_loses_nor_doubles_a_board() {
    for steps in ["DCDEUP", "DCU", "DCAUA", "DCEDAUUU", "DCDAUUYY", "DQCEUU", "DCDCUUUUAYYYY"] {
        play(steps, &mut Xoshiro256PlusPlus::seed_from_u64(0));
    }
}

#[test]
fn after_any_steps_each_board_that_was_made_is_stored_once() {
    let choices = b"DDDDDCCROEEEUUUUUUYYYPAAQ";
    for seed in 0..6 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut choose = |_| char::from(choices[rng.random_range(0..choices.len())]);
        let steps: String = (0..70).map(&mut choose).collect();
        play(&steps, &mut rng);
    }
}
