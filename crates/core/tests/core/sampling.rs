//! Samples for drawing, against counting the cells.

use lifelapse_core::{Blocks, CellRect};
use proptest::prelude::*;

use crate::{
    naive::{boards, engines},
    seeded,
};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_sample_is_its_blocks_share_of_live_cells(
        naive in boards(),
        options in engines(),
        level in 0..10u32,
        (left, top) in (-150..50i64, -150..50i64),
        (width, height) in (1..220i64, 1..220i64),
    ) {
        let asked = CellRect { left, top, right: left + width, bottom: top + height };
        let blocks = Blocks::covering(asked, level).unwrap();
        let (rect, side) = (blocks.rect(), 1i64 << level);
        prop_assert_eq!(rect.intersection(asked), Some(asked));
        prop_assert_eq!((rect.left % side, (rect.top - 1) % side), (0, 0));

        let mut counts = vec![0u64; blocks.columns() * blocks.rows()];
        for (cell, &state) in naive.cells.iter().filter(|(cell, _)| rect.contains(**cell)) {
            let (column, row) = ((cell.x - rect.left) / side, (cell.y - rect.top) / side);
            counts[row as usize * blocks.columns() + column as usize] += if level == 0 { state.into() } else { 1 };
        }
        let full = if level == 0 { 1 } else { 255 };
        let expected: Vec<u8> = counts.iter().map(|count| (count * full).div_ceil(1 << (2 * level)) as u8).collect();

        let mut samples = vec![9; 3];
        naive.universe(options).sample(blocks, &mut samples);
        prop_assert_eq!(samples, expected);
    }
}

#[test]
fn the_whole_world_can_be_sampled_coarsely_but_not_finely() {
    assert_eq!(Blocks::covering(CellRect::WORLD, 55).unwrap().columns(), 128);
    assert_eq!(Blocks::covering(CellRect::WORLD, 0), None);
}
