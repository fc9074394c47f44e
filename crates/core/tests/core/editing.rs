//! Tests of cutting, moving, turning and pasting, against the same edits done cell by cell.

use std::collections::BTreeMap;

use lifelapse_core::{
    Blend, Cell, CellRect, Clip, Edit, LimitError, Options, Orientation, Pattern, Rule, Snapshot,
    Soup, Symmetry, Universe, drawing,
};
use proptest::prelude::*;

use crate::{
    cells_of,
    naive::{Naive, boards, cell_map},
    seeded,
};

fn rects() -> impl Strategy<Value = CellRect> {
    let cell = || (-90..90i64, -90..90i64).prop_map(|(x, y)| Cell::new(x, y));
    (cell(), cell()).prop_map(|(one, other)| CellRect::spanning(one, other))
}

/// Returns a clip's cells with their coordinates measured from the corner of its frame.
fn framed(clip: &Clip) -> BTreeMap<(i64, i64), u8> {
    let corner = clip.frame().corner();
    let cells = cell_map(clip.cells()).into_iter();
    cells.map(|(cell, state)| ((cell.x - corner.x, cell.y - corner.y), state)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_clip_moves_anywhere(naive in boards(), rect in rects(), far in 0..61u32, x: i8, y: i8) {
        let clip = Clip::cut(&naive.snapshot(), rect).unwrap();
        let inside = naive.cells.iter().filter(|(cell, _)| rect.contains(**cell));
        prop_assert_eq!(cell_map(clip.cells()), inside.map(|(cell, state)| (*cell, *state)).collect());

        let corner = Cell::new((1 << far) + i64::from(x), i64::from(y) - (1 << far) / 3);
        let moved = clip.moved_to(corner).unwrap();
        prop_assert_eq!((moved.frame().corner(), framed(&moved)), (corner, framed(&clip)));
    }

    #[test]
    fn a_clip_turns_and_flips_in_its_place(naive in boards(), rect in rects()) {
        let clip = Clip::cut(&naive.snapshot(), rect).unwrap();
        let (right, bottom) = (rect.width() as i64 - 1, rect.height() as i64 - 1);
        type Map<'a> = &'a dyn Fn(i64, i64) -> (i64, i64);
        let cases: [(_, Map); 4] = [
            (Orientation::CLOCKWISE, &|x, y| (bottom - y, x)),
            (Orientation::ANTICLOCKWISE, &|x, y| (y, right - x)),
            (Orientation::FLIP_X, &|x, y| (right - x, y)),
            (Orientation::FLIP_Y, &|x, y| (x, bottom - y)),
        ];
        for (orientation, map) in cases {
            let turned = clip.turned(orientation).unwrap();
            let expected = framed(&clip).into_iter().map(|((x, y), state)| (map(x, y), state));
            prop_assert_eq!(framed(&turned), expected.collect());
            let round = (0..3).fold(turned, |clip, _| clip.turned(orientation).unwrap());
            prop_assert_eq!((round.frame(), round.cells()), (rect, clip.cells()));
        }
    }

    #[test]
    fn a_paste_blends_within_the_rule(under in boards(), over in boards(), rect in rects()) {
        let clip = Clip::cut(&over.snapshot(), rect).unwrap();
        let pasted = Naive::new(under.rule.clone(), cell_map(clip.cells())).cells;
        for blend in [Blend::Add, Blend::Overwrite, Blend::Xor] {
            let mut expected = under.cells.clone();
            expected.retain(|&cell, _| blend != Blend::Overwrite || !rect.contains(cell));
            for (&cell, &state) in &pasted {
                if expected.insert(cell, state).is_some() && blend == Blend::Xor {
                    expected.remove(&cell);
                }
            }
            let result = under.snapshot().edited(&Edit::Paste(clip.clone(), blend)).unwrap();
            prop_assert_eq!(cell_map(&result), expected, "{:?}", blend);
        }
    }
}

/// Makes a square 2^40 cells wide that has a block in every 8 × 8 cells.
fn endless_blocks() -> Snapshot {
    let mut text = "[M2]\n**$**$\n".to_owned();
    (4..=40).for_each(|level| text += &format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    Pattern::read(text.as_bytes(), None).unwrap().snapshot
}

#[test]
fn a_huge_tree_is_edited_as_a_tree() {
    let blocks = endless_blocks();
    let corner = blocks.bounds().unwrap().corner();
    let rect = CellRect::spanning(corner.offset(1, 0), corner.offset((1 << 35) - 1, (1 << 30) - 1));
    let clip = Clip::cut(&blocks, rect).unwrap().turned(Orientation::CLOCKWISE).unwrap();
    let clip = clip.moved_to(Cell::new(1 << 50, 12_345)).unwrap();
    let lifted = (4 << 59) - (2 << 27);
    assert_eq!(clip.cells().population(), lifted);
    assert_eq!(blocks.edited(&Edit::Erase(rect)).unwrap().population(), (4 << 74) - lifted);
    let pasted = blocks.edited(&Edit::Paste(clip.clone(), Blend::Add)).unwrap();
    assert_eq!(pasted.population(), (4 << 74) + lifted);
    // The halved blocks along one edge die.
    assert_eq!(clip.advanced(Options::default()).unwrap().cells().population(), lifted - (2 << 27));
    assert_eq!(clip.moved_to(Cell::new((1 << 61) - 5, 0)).err(), Some(LimitError::Coordinates));
}

#[test]
fn a_soup_has_its_symmetry_and_its_density() {
    type Map = fn(i64, i64, i64, i64) -> (i64, i64);
    let (across, down): (Map, Map) =
        (|x, y, right, _| (right - x, y), |x, y, _, bottom| (x, bottom - y));
    let (half, quarter): (Map, Map) =
        (|x, y, right, bottom| (right - x, bottom - y), |x, y, right, _| (right - y, x));
    let cases = [
        (Symmetry::LeftRight, vec![across]),
        (Symmetry::TopBottom, vec![down]),
        (Symmetry::BothMirrors, vec![across, down]),
        (Symmetry::HalfTurn, vec![half]),
        (Symmetry::QuarterTurn, vec![quarter]),
        (Symmetry::Kaleidoscope, vec![across, quarter]),
    ];
    for (symmetry, maps) in cases {
        for (width, height) in [(300, 200), (201, 301), (1, 1)] {
            let area = CellRect::around(Cell::new(7, -9), width, height);
            let soup = |density| {
                Soup::new(area, density, 3).with_symmetry(symmetry).generate(Rule::LIFE).unwrap()
            };
            let fitted = symmetry.fit(area);
            let size = u128::from(fitted.width() * fitted.height());
            assert_eq!((soup(1.0).bounds(), soup(1.0).population()), (Some(fitted), size));

            let cells = framed(&Clip::cut(&soup(0.3), fitted).unwrap());
            assert!(size == 1 || (cells.len() as f64 / size as f64 - 0.3).abs() < 0.02);
            let (right, bottom) = (fitted.width() as i64 - 1, fitted.height() as i64 - 1);
            let keeps = |map: &Map| {
                cells.keys().all(|&(x, y)| cells.contains_key(&map(x, y, right, bottom)))
            };
            assert!(maps.iter().all(keeps), "{symmetry:?}");
            assert!(
                size == 1 || keeps(&across) == (maps.len() == 2 || symmetry == Symmetry::LeftRight)
            );
        }
    }
}

/// Cells that are moved over a joined edge are where they would be had they flown there.
#[test]
fn a_clip_wraps_as_a_glider_flies() {
    for grid in ["T12,9", "T12+3,9", "T12,9-2", "K12*,9", "K12,9*", "K12*+1,9", "C12,9"] {
        let rule: Rule = format!("B3/S23:{grid}").parse().unwrap();
        let glider = Pattern::read(b"#CXRLE Pos=-4,-1\nbo$2bo$3o!", Some(rule)).unwrap().snapshot;
        let clip = Clip::whole(&glider).unwrap();
        for distance in 0..if grid.starts_with('C') { 5 } else { 14 } {
            let moved = clip.moved_to(clip.frame().corner().offset(distance, distance)).unwrap();
            let wrapped = moved.wrapped_onto(rule.grid()).unwrap();
            let flown = glider.advanced(4 * distance as u64).unwrap();
            assert_eq!(cell_map(wrapped.cells()), cell_map(&flown), "{grid} by {distance}");
        }
    }
}

#[test]
fn a_clip_is_refused_where_it_would_lose_a_cell() {
    let row = Clip::whole(&"#CXRLE Pos=0,0\n6o!".parse::<Pattern>().unwrap().snapshot).unwrap();
    for grid in ["P8,8", "T4,4"] {
        let grid = format!("B3/S23:{grid}").parse::<Rule>().unwrap().grid();
        assert_eq!(row.wrapped_onto(grid).err(), Some(LimitError::Grid));
    }
}

#[test]
fn and_keeps_what_both_have_inside_the_frame_and_all_outside_it() {
    let rule = "B2/S/C4".parse().unwrap();
    let soup = |rect, seed| Soup::new(rect, 0.5, seed).generate(rule).unwrap().advanced(2).unwrap();
    let (frame, all) =
        (CellRect::around(Cell::new(9, 3), 70, 40), CellRect::around(Cell::default(), 150, 90));
    let (board, clip) = (soup(all, 1), Clip::cut(&soup(frame, 2), frame).unwrap());
    let mut expected = board.cells().unwrap();
    expected.retain(|&(cell, _)| !frame.contains(cell) || clip.cells().state(cell) != 0);
    assert_eq!(board.edited(&Edit::Paste(clip, Blend::And)).unwrap().cells().unwrap(), expected);
}

#[test]
fn a_tiled_clip_repeats_from_the_corner_and_is_cut_at_the_frame() {
    let unit =
        Clip::cut(&cells_of("bo$2bo$3o!"), CellRect::spanning(Cell::default(), Cell::new(4, 3)))
            .unwrap();
    let frame = CellRect::spanning(Cell::new(-7, 2), Cell::new(95, 71));
    let tiled = unit.tiled(frame).unwrap();
    for cell in frame.with_margin(6).cells() {
        let state = unit.cells().state(Cell::new((cell.x + 7) % 5, (cell.y - 2) % 4));
        assert_eq!(tiled.cells().state(cell), if frame.contains(cell) { state } else { 0 });
    }
    let dot = Clip::whole(&cells_of("x = 1, y = 1\no!")).unwrap();
    let huge = CellRect::around(Cell::default(), 1_000_001, 999_999);
    assert_eq!(dot.tiled(huge).unwrap().cells().population(), 1_000_001 * 999_999);
}

#[test]
fn figures_are_closed_and_symmetric_and_a_flood_stays_inside_them() {
    for (width, height) in
        (0..24).flat_map(|width| [0, 1, 2, 5, 8, 23].map(|height| (width, height)))
    {
        let (from, to) = (Cell::new(width - 3, -4), Cell::new(-3, height - 4));
        let rect = CellRect::spanning(from, to);
        for (path, is_round) in
            [(drawing::ellipse(from, to), true), (drawing::rectangle(from, to).collect(), false)]
        {
            assert!(
                path.windows(2)
                    .all(|it| (it[0].x - it[1].x).abs() <= 1 && (it[0].y - it[1].y).abs() <= 1)
            );
            let cells = Snapshot::from_cells(Rule::LIFE, path.iter().map(|&it| (it, 1))).unwrap();
            let clip = Clip::whole(&cells).unwrap();
            assert_eq!(clip.frame(), rect);
            assert!(
                [Orientation::FLIP_X, Orientation::FLIP_Y]
                    .iter()
                    .all(|&it| clip.turned(it).unwrap() == clip)
            );
            if width.min(height) >= 5 {
                let universe = Universe::new(&cells, Default::default()).unwrap();
                let inside = drawing::flood(&universe, rect.centre(), rect.with_margin(3)).unwrap();
                let share = if is_round { std::f64::consts::FRAC_PI_4 } else { 1.0 };
                let area = inside.len() as f64 + cells.population() as f64;
                let error = area - share * (rect.width() * rect.height()) as f64;
                assert!(
                    error.abs() <= if is_round { (width + height) as f64 / 2.0 } else { 0.0 },
                    "{rect:?}: {error}"
                );
            }
        }
    }
}
