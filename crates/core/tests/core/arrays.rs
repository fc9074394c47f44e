//! Tests of `ArrayRun` against the same cells on a bounded grid, which is itself tested against the
//! naive reference.

use lifelapse_core::{ArrayRun, Deadline, Grid, Options, Rule, Snapshot, Soup, Topology};
use proptest::{prelude::*, sample::select};

const RULES: &[&str] =
    &["B3/S23", "B36/S125", "B2-a/S12", "B2/S013V", "B2/S34H", "W110", "345/2/4"];

proptest! {
    #![proptest_config(super::seeded(150))]

    #[test]
    fn an_array_runs_as_a_grid_does(
        rule in select(RULES),
        size in prop_oneof![[1..40_u32, 1..40_u32], [1000..2200_u32, 250..300_u32]],
        wraps: bool,
        generations in 0..130_u64,
        seed: u64,
    ) {
        let grid = Grid::new(if wraps { Topology::Torus } else { Topology::Plane }, size, [0, 0]).unwrap();
        let (rule, rect, width) = (rule.parse::<Rule>().unwrap().with_grid(grid), grid.rect(), size[0] as usize);
        let start = Soup::new(rect, 0.3, seed).generate(rule).unwrap();
        let mut states = vec![9; width * size[1] as usize];
        start.write_rows(rect.corner(), &mut states, width).unwrap();
        let mut run = ArrayRun::new(rule, &states, width, wraps, generations, Options::default()).unwrap();
        while !run.advance(Deadline::after(Default::default())).unwrap() {}
        run.write(&mut states).unwrap();
        let after = Snapshot::from_rows(rule, rect.corner(), &states, width).unwrap();
        prop_assert!(after.with_generation(generations) == start.advanced(generations).unwrap());
    }
}
