//! The built-in puzzles and their judge, against Life done cell by cell.
#![expect(clippy::unwrap_used, reason = "tests panic")]

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use lifelapse_core::{
    Cell, CellRect, Deadline, Snapshot,
    job::{Job, Progress},
    library,
};
use lifelapse_puzzle::{Check, Condition, Drawing, Judge, Judgement, Puzzle, chapters};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

/// The most drawings that are tried to show that a par is the least.
const MAX_SEARCH: usize = 16_000;

fn all() -> impl Iterator<Item = &'static Arc<Puzzle>> {
    chapters().iter().flat_map(|chapter| &chapter.puzzles)
}

fn judged(puzzle: &Arc<Puzzle>, drawing: &Drawing) -> Judgement {
    let mut judge = Judge::new(puzzle.clone(), drawing.clone());
    loop {
        if let Progress::Done(judgement) = judge.advance(Deadline::NEVER).unwrap() {
            return judgement;
        }
    }
}

fn solves(puzzle: &Arc<Puzzle>, drawing: &Drawing) -> bool {
    judged(puzzle, drawing).is_solved
}

/// The cells of the puzzle's region that the player may add.
fn free_cells(puzzle: &Puzzle) -> Vec<Cell> {
    let CellRect { left, top, right, bottom } = puzzle.region;
    let cells = (top..bottom).flat_map(|y| (left..right).map(move |x| Cell::new(x, y)));
    cells.filter(|&cell| puzzle.cases.iter().all(|case| case.given.state(cell) == 0)).collect()
}

fn scribbles(puzzle: &Puzzle, count: usize) -> Vec<Drawing> {
    let (free, mut rng) = (free_cells(puzzle), Xoshiro256PlusPlus::seed_from_u64(1970));
    let scribble = |_| {
        let cells = rng.random_range(1..=puzzle.budget);
        free.sample(&mut rng, cells).copied().collect()
    };
    (0..count).map(scribble).collect()
}

#[test]
fn each_answer_passes_at_par_and_nothing_or_one_cell_less_fails() {
    assert!(all().count() >= 24);
    for puzzle in all() {
        let (name, answer) = (&puzzle.name, puzzle.answer.as_ref().unwrap());
        let Judgement { is_solved, reason, .. } = judged(puzzle, answer);
        assert!(is_solved, "{name}: {reason}");
        assert_eq!(Some(answer.len()), puzzle.par, "{name}");
        assert!(puzzle.hint.is_some() && puzzle.lesson.is_some(), "{name}");
        assert!(!solves(puzzle, &Drawing::new()), "{name}");
        // A gun's block grows back from three cells, so those are not the ones to leave out.
        let mut near_miss = answer.clone();
        near_miss.remove(answer.iter().nth(answer.len() / 2).unwrap());
        assert!(!solves(puzzle, &near_miss), "{name}");
    }
}

/// Every way to choose fewer than `count` of `cells`, or `None` if they are too many.
fn smaller_drawings(cells: &[Cell], count: usize) -> Option<Vec<Drawing>> {
    let mut drawings = vec![Drawing::new()];
    for &cell in cells {
        let with_cell = |drawing: &Drawing| drawing.iter().copied().chain([cell]).collect();
        let grown = drawings.iter().filter(|drawing| drawing.len() + 1 < count).map(with_cell);
        drawings.extend(Vec::from_iter(grown));
        if drawings.len() > MAX_SEARCH {
            return None;
        }
    }
    Some(drawings)
}

#[test]
fn par_is_the_least_wherever_the_region_is_small() {
    let (mut unsearched, mut beaten) = (Vec::new(), Vec::new());
    for puzzle in all() {
        match smaller_drawings(&free_cells(puzzle), puzzle.par.unwrap()) {
            Some(drawings) => beaten.extend(
                (drawings.iter().find(|drawing| solves(puzzle, drawing)))
                    .map(|drawing| (&puzzle.name, lifelapse_puzzle::text_of(drawing).unwrap())),
            ),
            None => unsearched.push(puzzle.name.as_str()),
        }
    }
    assert_eq!((beaten, unsearched), (vec![], vec!["eat", "not-gate", "and-gate"]));
}

#[test]
fn scribbles_rarely_win() {
    let wins = |puzzle: &'static Arc<Puzzle>| {
        let count = scribbles(puzzle, 100).iter().filter(|it| solves(puzzle, it)).count();
        (puzzle.name.as_str(), count)
    };
    // The tour's first three each show one rule, and are meant to be easy.
    let too_easy =
        |&(index, (_, count)): &(usize, (&str, usize))| count > if index < 3 { 40 } else { 10 };
    assert_eq!(Vec::from_iter(all().map(wins).enumerate().filter(too_easy)), []);
}

type Cells = BTreeSet<(i64, i64)>;

fn listed(snapshot: &Snapshot) -> Cells {
    snapshot.cells().unwrap().into_iter().map(|(cell, _)| (cell.x, cell.y)).collect()
}

fn step(cells: &Cells) -> Cells {
    let mut counts = HashMap::<_, u8>::new();
    for &(x, y) in cells {
        (0..9).for_each(|at| *counts.entry((x + at % 3 - 1, y + at / 3 - 1)).or_default() += 1);
    }
    let lives = |(cell, count): &(_, u8)| *count == 3 || (*count == 4 && cells.contains(cell));
    counts.into_iter().filter(lives).map(|(cell, _)| cell).collect()
}

fn run_from(cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::successors(Some(cells), |cells| Some(step(cells)))
}

fn corner(cells: &Cells) -> [i64; 2] {
    let (xs, ys): (Vec<_>, Vec<_>) = cells.iter().copied().unzip();
    [xs, ys].map(|along| along.into_iter().min().unwrap_or(0))
}

fn shape(cells: &Cells) -> Cells {
    let [left, top] = corner(cells);
    cells.iter().map(|(x, y)| (x - left, y - top)).collect()
}

/// Every phase of a library pattern, turned and flipped every way.
fn shapes_of(name: &str, period: u64) -> BTreeSet<Cells> {
    let start = listed(&library::named(name).unwrap().pattern(None).unwrap().snapshot);
    let turned = |cells: &Cells, way: u8| {
        let sign = |bit| if way & bit == 0 { 1 } else { -1 };
        let flipped = cells.iter().map(|&(x, y)| (x * sign(1), y * sign(2)));
        shape(&flipped.map(|(x, y)| if way & 4 == 0 { (x, y) } else { (y, x) }).collect())
    };
    let phases = run_from(start).take(period as usize);
    phases.flat_map(|cells| (0..8).map(move |way| turned(&cells, way))).collect()
}

fn meets(check: &Check, run: &[Cells], given: &Cells) -> bool {
    let inside = |cells: &Cells| -> Cells {
        let is_inside =
            |&(x, y): &(i64, i64)| check.within.is_none_or(|it| it.contains(Cell::new(x, y)));
        cells.iter().copied().filter(is_inside).collect()
    };
    let shapes = match &check.condition {
        Condition::Is(object, _) => {
            shapes_of(object.name.split_once(' ').unwrap().1, object.period)
        }
        _ => BTreeSet::new(),
    };
    let is_met = |cells: Cells| match &check.condition {
        Condition::Empty => cells.is_empty(),
        Condition::Reached => !cells.is_empty(),
        Condition::Unchanged => cells == inside(given),
        Condition::Is(object, heading) => {
            let moves = |heading: [i64; 2]| {
                let later = run_from(cells.clone()).nth(object.period as usize).unwrap();
                [0, 1].map(|axis| (corner(&later)[axis] - corner(&cells)[axis]).signum()) == heading
            };
            shapes.contains(&shape(&cells)) && heading.is_none_or(moves)
        }
        &Condition::Period(period) => {
            let mut later = run_from(cells.clone()).skip(1).take(period as usize);
            !cells.is_empty() && later.position(|it| it == cells) == Some(period as usize - 1)
        }
        Condition::Lasts(_) => unreachable!(),
    };
    let [first, last] = check.generations.map(|generation| generation as usize);
    let mut seen = run[first..=last].iter().map(inside);
    if check.is_throughout { seen.all(is_met) } else { seen.any(is_met) }
}

fn is_about_lifespan(puzzle: &Puzzle) -> bool {
    puzzle.cases[0].checks.iter().any(|check| matches!(check.condition, Condition::Lasts(_)))
}

#[test]
fn the_judge_agrees_with_life_done_cell_by_cell() {
    for puzzle in all().filter(|puzzle| !is_about_lifespan(puzzle)) {
        let count = if puzzle.budget > 7 { 0 } else { 6 };
        for drawing in scribbles(puzzle, count).iter().chain(&puzzle.answer) {
            let expected = puzzle.cases.iter().all(|case| {
                let last = case.checks.iter().map(|check| check.generations[1]).max().unwrap();
                let run = run_from(listed(&case.start(drawing).unwrap())).take(last as usize + 1);
                let run = Vec::from_iter(run);
                case.checks.iter().all(|check| meets(check, &run, &listed(&case.given)))
            });
            assert_eq!(solves(puzzle, drawing), expected, "{}: {drawing:?}", puzzle.name);
        }
    }
}

#[test]
fn a_lifespan_is_judged_to_the_published_generation() {
    for (name, target, lifespan) in [("thousand", 1000, 1103), ("acorn", 5000, 5206)] {
        let lasts = |generations: u32| {
            let text = lifelapse_puzzle::named(name)
                .unwrap()
                .source
                .replace(&format!("lasts = {target}"), &format!("lasts = {generations}"));
            let puzzle = Arc::new(Puzzle::read(text.as_bytes()).unwrap());
            solves(&puzzle, puzzle.answer.as_ref().unwrap())
        };
        assert!(lasts(lifespan) && !lasts(lifespan + 1), "{name}");
    }
}
