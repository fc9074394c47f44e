//! Tests of seeking, undo and replay, against a model that keeps every state.

use std::time::Duration;

use lifelapse_core::{
    Board, Cell, CellRect, Deadline, Edit, Engine, Options, Replay, Rule, Snapshot, Soup, StoredRun,
};
use proptest::{collection::vec, prelude::*};

use crate::{
    GUN, cells_of,
    naive::{Naive, NaiveRule, boards, clumps, engines, on, rules},
    seeded,
};

#[derive(Clone, Debug)]
enum Action {
    Step(u64),
    Resume,
    Draw(Vec<Cell>, u8),
    Erase(CellRect),
    ChangeRule(NaiveRule),
    Replace(Naive),
    Seek(u64),
    /// Begins a seek to a generation, or an undo if there is none, and cancels it before it
    /// arrives.
    Abandon(Option<u64>),
    Undo,
    Redo,
}

fn actions() -> impl Strategy<Value = Action> {
    prop_oneof![
        5 => (1..4u64).prop_map(Action::Step),
        1 => Just(Action::Resume),
        6 => (clumps(), 0..4u8).prop_map(|(cells, state)| Action::Draw(cells, state)),
        1 => clumps().prop_map(|cells| Action::Erase(CellRect::spanning(cells[0], Cell::default()))),
        1 => rules().prop_map(Action::ChangeRule),
        1 => boards().prop_map(Action::Replace),
        4 => (0..12u64).prop_map(Action::Seek),
        1 => proptest::option::of(0..12u64).prop_map(Action::Abandon),
        4 => Just(Action::Undo),
        2 => Just(Action::Redo),
    ]
}

/// A place in the model: the run's first state and the state after each edit, and then the present
/// generation.
#[derive(Clone)]
struct Place(Vec<Naive>, u64);

impl Place {
    fn state(&self) -> Naive {
        let mut state = self.0.iter().rfind(|state| state.generation <= self.1).unwrap().clone();
        state.step(self.1 - state.generation);
        state
    }
}

/// A model of a board's undo and redo that has no memory budget, and so forgets nothing.
struct Model {
    here: Place,
    undo: Vec<Place>,
    redo: Vec<Place>,
    is_stepping: bool,
}

impl Model {
    fn remember(&mut self) {
        self.undo.push(self.here.clone());
        self.redo.clear();
    }

    fn edit(&mut self, change: impl FnOnce(&mut Naive)) {
        self.remember();
        let mut state = self.here.state();
        change(&mut state);
        self.here.0.retain(|earlier| earlier.generation <= state.generation);
        self.here.0.push(state);
    }

    /// Moves the model to where a board goes when it is asked for `generation`, which skips any
    /// forgotten stretch.
    fn go_to(&mut self, generation: u64, board: &Board) {
        let gap = board.timeline().forgotten().find(|gap| gap.contains(&generation));
        self.here.1 = gap.map_or(generation, |gap| gap.end);
    }
}

fn arrive(board: &mut Board) {
    while !board.travel(Deadline::after(Duration::ZERO)).unwrap() {}
}

fn act(action: Action, board: &mut Board, model: &mut Model, options: Options) {
    let was_stepping = std::mem::take(&mut model.is_stepping);
    match action {
        Action::Step(generations) => {
            if !was_stepping {
                model.remember();
            }
            model.go_to(model.here.1 + generations, board);
            model.is_stepping = true;
            board.advance(generations, Deadline::NEVER).unwrap();
        }
        Action::Resume => board.mark_resumption(),
        Action::Draw(cells, state) => {
            model.edit(|naive| naive.set_cells(&cells, state));
            let (first, rest) = cells.split_at(cells.len() / 2);
            board.edit(vec![Edit::Draw(first.into(), state)]).unwrap();
            board.amend(vec![Edit::Draw(rest.into(), state)]).unwrap();
        }
        Action::Erase(rect) => {
            model.edit(|naive| naive.cells.retain(|&cell, _| !rect.contains(cell)));
            board.edit(vec![Edit::Erase(rect)]).unwrap();
        }
        Action::ChangeRule(rule) => {
            board.edit(vec![Edit::SetRule(rule.rule())]).unwrap();
            model.edit(|naive| {
                *naive =
                    Naive { generation: naive.generation, ..Naive::new(rule, naive.cells.clone()) }
            });
        }
        Action::Replace(naive) => {
            board.replace(Board::new(naive.snapshot(), options).unwrap());
            model.remember();
            model.here = Place(vec![naive], 0);
        }
        Action::Seek(generation) => {
            if generation > board.timeline().last() {
                model.remember();
            }
            model.go_to(generation, board);
            board.seek(generation);
        }
        Action::Abandon(generation) => {
            match generation {
                Some(generation) => board.seek(generation + 100_000),
                None => model.is_stepping = !board.undo() && was_stepping,
            }
            if generation.is_some() {
                assert!(!board.travel(Deadline::after(Duration::ZERO)).unwrap());
            }
            board.cancel_seek().unwrap();
        }
        Action::Undo if board.undo() => {
            model.redo.push(std::mem::replace(&mut model.here, model.undo.pop().unwrap()));
        }
        Action::Redo if board.redo() => {
            model.undo.push(std::mem::replace(&mut model.here, model.redo.pop().unwrap()));
        }
        Action::Undo | Action::Redo => model.is_stepping = was_stepping,
    }
    arrive(board);
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn any_sequence_of_steps_edits_seeks_and_undos_matches_the_model(
        start in boards(),
        options in engines(),
        budget in prop_oneof![Just(0), 2000..30_000usize, Just(usize::MAX)],
        actions in vec(actions(), 1..40),
    ) {
        let mut board = Board::new(start.snapshot(), options).unwrap();
        board.set_history_budget(budget);
        let here = Place(vec![start], 0);
        let mut model = Model { here, undo: Vec::new(), redo: Vec::new(), is_stepping: false };
        let mut seen = Vec::new();
        for action in actions {
            let was_edit = matches!(action, Action::Draw(..) | Action::Replace(_));
            act(action, &mut board, &mut model, options);
            let expected = model.here.state();
            expected.assert_matches(board.universe());
            prop_assert_eq!(board.universe().rule(), expected.rule.rule());
            prop_assert_eq!(board.universe().generation(), expected.generation);
            prop_assert!(board.can_undo() || !was_edit, "the latest undo is always kept");
            if budget == usize::MAX {
                prop_assert_eq!(board.can_undo(), !model.undo.is_empty());
                prop_assert_eq!(board.can_redo(), !model.redo.is_empty());
                prop_assert_eq!(board.timeline().forgotten().count(), 0);
            }
            seen.push((board.moment(), expected));
        }

        for (generation, population) in board.timeline().populations().filter(|&(at, _)| at < 12) {
            let expected = Place(model.here.0.clone(), generation).state();
            prop_assert_eq!(population, expected.cells.len() as u128, "at {}", generation);
        }
        let mut replay = Replay::new(board.history().clone(), Options::default());
        for (moment, expected) in seen.iter().rev() {
            prop_assert!(board.history().holds(*moment) || budget != usize::MAX);
            if board.history().holds(*moment) {
                let copy = replay.snapshot(*moment, Deadline::NEVER).unwrap().unwrap();
                let universe = replay.seek(*moment, Deadline::NEVER).unwrap().unwrap();
                expected.assert_matches(universe);
                prop_assert_eq!(copy, universe.snapshot());
            }
        }
    }
}

fn soup(side: u32) -> Snapshot {
    Soup::new(CellRect::around(Cell::default(), side, side), 0.35, 7).generate(Rule::LIFE).unwrap()
}

fn stroke(row: i64) -> Vec<Edit> {
    vec![Edit::Draw((-300..300).map(|x| Cell::new(x, row)).collect(), 1)]
}

#[test]
fn a_copy_of_the_start_needs_no_engine() {
    let mut board = Board::new(soup(4000), Options::default()).unwrap();
    let start = board.moment();
    board.advance(2, Deadline::NEVER).unwrap();
    let mut little = Options::default();
    little.memory_mebibytes = 1;
    let mut replay = Replay::new(board.history().clone(), little);
    assert!(replay.seek(start, Deadline::NEVER).is_err());
    assert_eq!(replay.snapshot(start, Deadline::NEVER), Ok(Some(soup(4000))));
}

/// The soup is large enough that snapshots are taken between the edits, and that seeks are
/// interrupted.
#[test]
fn a_busy_run_comes_back_through_its_snapshots() {
    let mut board = Board::new(soup(1024), Options::default()).unwrap();
    board.set_history_budget(2 << 20);
    let mut states = Vec::new();
    for round in 0..30 {
        board.advance(100, Deadline::NEVER).unwrap();
        board.edit(stroke(round * 10)).unwrap();
        states.push(board.universe().snapshot());
    }
    for expected in states.iter().rev().step_by(7).chain(&states) {
        board.seek(expected.generation());
        arrive(&mut board);
        assert_eq!(board.universe().snapshot(), *expected);
    }
}

#[test]
fn endless_editing_stays_within_the_budget_and_keeps_the_start_and_the_recent_past() {
    const BUDGET: usize = 1 << 20;
    let mut board = Board::new(soup(64), Options::default()).unwrap();
    board.set_history_budget(BUDGET);
    board.edit(stroke(0)).unwrap();
    let (start, mut states) = (board.universe().snapshot(), Vec::new());
    for round in 0..1000 {
        board.advance(1, Deadline::NEVER).unwrap();
        board.edit(stroke(round % 50)).unwrap();
        states.push(board.universe().snapshot());
        assert!(board.history().bytes() < BUDGET + BUDGET / 8, "{}", board.history().bytes());
    }
    let forgotten = board.timeline().forgotten().next().unwrap();
    assert!(forgotten.start == 1 && (900..980).contains(&forgotten.end), "{forgotten:?}");
    for (generation, expected) in
        [(0, &start), (500, &states[forgotten.end as usize - 1]), (990, &states[989])]
    {
        board.seek(generation);
        arrive(&mut board);
        assert_eq!(board.universe().snapshot(), *expected);
    }
}

#[test]
fn a_gun_steps_back_and_takes_an_edit_after_a_trillion_generations() {
    const FAR: u64 = 30 * 40_000_000_000;
    for engine in [Engine::Auto, Engine::HashLife] {
        let mut board = Board::new(cells_of(GUN), on(engine)).unwrap();
        let population_at = |generation, board: &mut Board| {
            board.seek(generation);
            arrive(board);
            board.universe().population()
        };
        // The gun has 36 cells, and adds a glider of 5 in every 30 generations.
        let expected = |generation: u64| u128::from(36 + generation / 6);
        let early = population_at(29, &mut board);
        assert_eq!(population_at(FAR, &mut board), expected(FAR));
        assert_eq!(population_at(FAR - 1, &mut board), early + u128::from(FAR - 30) / 6);
        assert_eq!(population_at(FAR / 2, &mut board), expected(FAR / 2));

        board.edit(vec![Edit::Erase(CellRect::around(Cell::default(), 4000, 4000))]).unwrap();
        assert_eq!(board.timeline().last(), FAR / 2);
        assert!(population_at(FAR, &mut board) < expected(FAR / 2));
        assert!(board.undo() && board.undo());
        assert_eq!(board.timeline().last(), FAR);
        assert_eq!(population_at(FAR, &mut board), expected(FAR));
    }
}

#[test]
fn a_run_is_taken_up_from_a_few_of_its_states() {
    let mut board = Board::new(soup(32), Options::default()).unwrap();
    for _ in 0..2 {
        board.advance(20, Deadline::NEVER).unwrap();
        board.edit(stroke(0)).unwrap();
    }
    let state_at = |generation, board: &mut Board| {
        board.seek(generation);
        arrive(board);
        (board.universe().snapshot(), board.timeline().break_after(generation))
    };
    for (present, gaps) in [
        (0, vec![(20, 50)]),
        (10, vec![(20, 50)]),
        (30, vec![(20, 30), (40, 50)]),
        (50, vec![(20, 50)]),
    ] {
        let [present, start, end] =
            [present, 0, 50].map(|generation| state_at(generation, &mut board));
        let run = StoredRun {
            breaks: Vec::from_iter([&start, &present, &end].into_iter().filter_map(|it| it.1)),
            states: vec![start.0, end.0],
            ..StoredRun::default()
        };
        let mut resumed = Board::resumed(present.0.clone(), run, Options::default()).unwrap();
        assert_eq!(resumed.universe().snapshot(), present.0);
        assert_eq!(
            Vec::from_iter(resumed.timeline().forgotten().map(|gap| (gap.start, gap.end))),
            gaps
        );
        for generation in
            (0..55).filter(|generation| !gaps.iter().any(|gap| (gap.0..gap.1).contains(generation)))
        {
            assert_eq!(state_at(generation, &mut resumed), state_at(generation, &mut board));
        }
    }
}

#[test]
fn a_copy_made_in_slices_is_of_the_board_as_it_is_at_the_end() {
    let soup = Soup::new(CellRect::around(Cell::default(), 1000, 1000), 0.4, 1);
    let soup = soup.generate(Rule::LIFE).unwrap();
    let mut board = Board::new(soup.clone(), on(Engine::HashLife)).unwrap();
    let instant = || Deadline::after(Duration::ZERO);
    assert_eq!(board.snapshot_by(instant()), None);
    board.advance(3, Deadline::NEVER).unwrap();
    let copy = std::iter::repeat_with(|| board.snapshot_by(instant())).flatten().next();
    assert_eq!(copy, Some(soup.advanced(3).unwrap()));
}
