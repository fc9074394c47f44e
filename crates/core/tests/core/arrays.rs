//! Tests of `ArrayRun` against the same cells on a bounded grid, which is itself tested against the
//! naive reference.

use lifelapse_core::{
    ArrayRun, Boards, Deadline, Grid, Options, Output, Rule, Soup, Topology, Universe,
};
use proptest::{prelude::*, sample::select};

const RULES: &[&str] =
    &["B3/S23", "B36/S125", "B2-a/S12", "B2/S013V", "B2/S34H", "W110", "345/2/4"];

/// Makes `count` soups on grids of their own, and returns the states of them all in each of
/// `generations`.
fn on_grids(boards: &Boards, count: u64, seed: u64, generations: &[u64]) -> Vec<Vec<u8>> {
    let topology = if boards.wraps { Topology::Torus } else { Topology::Plane };
    let grid = Grid::new(topology, boards.size.map(|side| side as u32), [0, 0]).unwrap();
    let (rect, [width, height]) = (grid.rect(), boards.size);
    let mut frames = vec![Vec::new(); generations.len()];
    for index in 0..count {
        let start = Soup::new(rect, 0.3, seed ^ index).generate(boards.rule.with_grid(grid));
        let mut universe = Universe::new(&start.unwrap(), Options::default()).unwrap();
        for (frame, generation) in frames.iter_mut().zip(generations) {
            universe.advance(generation - universe.generation(), Deadline::NEVER).unwrap();
            let mut states = vec![9; width * height];
            universe.snapshot().write_rows(rect.corner(), &mut states, width).unwrap();
            frame.extend(states);
        }
    }
    frames
}

fn run(boards: Boards, generations: u64, output: Output) {
    let mut run = ArrayRun::new(boards, generations, output, Options::default()).unwrap();
    while !run.advance(Deadline::after(Default::default())).unwrap() {}
}

proptest! {
    #![proptest_config(super::seeded(150))]

    #[test]
    fn arrays_run_as_grids_do(
        rule in select(RULES),
        (size, count, generations) in prop_oneof![
            8 => ([1..40_usize, 1..40_usize], 1..3_u64, 0..130_u64),
            8 => ([1..70_usize, 1..70_usize], 1..70_u64, 0..130_u64),
            8 => ([1000..2200_usize, 250..300_usize], 1..2_u64, 0..130_u64),
            // These two are enough work for several threads.
            1 => ([1000..2200_usize, 1100..1200_usize], 1..2_u64, 1000..1100_u64),
            1 => ([60..70_usize, 60..70_usize], 150..170_u64, 1000..1100_u64),
        ],
        wraps: bool,
        seed: u64,
    ) {
        let boards = Boards { rule: rule.parse::<Rule>().unwrap(), states: &[], size, wraps };
        let frames = on_grids(&boards, count, seed, &[0, generations]);
        let mut last = vec![9; frames[0].len()];
        run(Boards { states: &frames[0], ..boards }, generations, Output::Last(&mut last));
        prop_assert!(last == frames[1]);
    }
}

proptest! {
    #![proptest_config(super::seeded(60))]

    #[test]
    fn every_generation_is_written_and_counted(
        rule in select(RULES),
        (size, count, generations) in prop_oneof![
            6 => ([1..70_usize, 1..40_usize], 1..70_u64, 0..12_u64),
            1 => ([900..1300_usize, 300..400_usize], 1..3_u64, 130..140_u64),
        ],
        wraps: bool,
        seed: u64,
    ) {
        let boards = Boards { rule: rule.parse::<Rule>().unwrap(), states: &[], size, wraps };
        let seen = Vec::from_iter((0..=generations).filter(|it| generations < 12 || it % 23 == 0));
        let frames = on_grids(&boards, count, seed, &seen);
        let (boards, length) = (Boards { states: &frames[0], ..boards }, generations as usize + 1);
        let (mut every, mut counts) = (vec![9; length * frames[0].len()], vec![9; length * count as usize]);
        run(boards, generations, Output::Every(&mut every));
        run(boards, generations, Output::Populations(&mut counts));
        for (frame, generation) in frames.iter().zip(seen.iter().map(|&it| it as usize)) {
            prop_assert!(every[generation * frame.len()..].starts_with(frame), "{}", generation);
            for (board, counts) in frame.chunks(size[0] * size[1]).zip(counts.chunks(length)) {
                prop_assert_eq!(counts[generation], board.iter().filter(|&&it| it != 0).count() as i64);
            }
        }
    }
}
