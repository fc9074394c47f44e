//! Replay, against a model that keeps every state.

use std::time::Duration;

use lifelapse_core::{Board, Cell, CellRect, Deadline, Options, Replay, Rule, Soup};
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::{
    naive::{Naive, NaiveRule, boards, clumps, engines, rules},
    seeded,
};

#[derive(Clone, Debug)]
enum Action {
    Step(u64),
    Draw(Vec<Cell>, u8),
    ChangeRule(NaiveRule),
}

fn actions() -> impl Strategy<Value = Action> {
    prop_oneof![
        3 => (1..5u64).prop_map(Action::Step),
        2 => (clumps(), 0..4u8).prop_map(|(cells, state)| Action::Draw(cells, state)),
        1 => rules().prop_map(Action::ChangeRule),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_moment_comes_back_in_any_order(
        mut naive in boards(),
        options in engines(),
        actions in vec(actions(), 1..12),
        visits in vec(any::<Index>(), 1..12),
    ) {
        let mut board = Board::new(naive.snapshot(), options).unwrap();
        let mut states = vec![(board.moment(), naive.clone())];
        for action in actions {
            match action {
                Action::Step(generations) => {
                    board.advance(generations, Deadline::NEVER).unwrap();
                    naive.step(generations);
                }
                Action::Draw(cells, state) => {
                    board.set_cells(&cells, state).unwrap();
                    naive.set_cells(&cells, state);
                }
                Action::ChangeRule(rule) => {
                    board.set_rule(rule.rule()).unwrap();
                    naive = Naive { generation: naive.generation, ..Naive::new(rule, naive.cells) };
                }
            }
            naive.assert_matches(board.universe());
            states.push((board.moment(), naive.clone()));
        }

        let mut replay = Replay::new(board.run().clone(), Options::default());
        for visit in visits {
            let (moment, expected) = visit.get(&states);
            let universe = replay.seek(*moment, Deadline::NEVER).unwrap().unwrap();
            expected.assert_matches(universe);
            prop_assert_eq!(universe.rule(), expected.rule.rule());
            prop_assert_eq!(universe.generation(), moment.generation());
        }
    }
}

/// Enough work that snapshots are taken between the edits, and that seeks are interrupted.
#[test]
fn a_busy_run_comes_back_through_its_snapshots() {
    let soup = Soup::new(CellRect::around(Cell::default(), 1024, 1024), 0.35, 7);
    let mut board = Board::new(soup.cook(Rule::LIFE).unwrap(), Options::default()).unwrap();
    let mut states = Vec::new();
    for round in 0..30 {
        board.advance(100, Deadline::NEVER).unwrap();
        states.push((board.moment(), board.universe().snapshot()));
        let stroke: Vec<Cell> = (-300..300).map(|x| Cell::new(x, round * 10)).collect();
        board.set_cells(&stroke, 1).unwrap();
        states.push((board.moment(), board.universe().snapshot()));
    }

    let mut replay = Replay::new(board.run().clone(), Options::default());
    for (moment, expected) in states.iter().chain(states.iter().rev().step_by(7)) {
        let found = loop {
            if let Some(universe) = replay.seek(*moment, Deadline::after(Duration::ZERO)).unwrap() {
                break universe.snapshot();
            }
        };
        assert_eq!(found, *expected);
    }
}
