//! Tests of reading pictures of patterns, as other programs draw them.

use std::{io::Cursor, num::NonZeroU32};

use image::{
    DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgba, RgbaImage, imageops::FilterType,
};
use lifelapse_core::{Cell, CellRect, Rule, Snapshot, Soup, Warning};

use crate::{cells_of, informal::shape, read, read_with};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

#[derive(Clone, Copy, Debug)]
struct Style {
    /// The colours of dead cells, of live cells and of the grid lines between them.
    colours: [[u8; 4]; 3],
    pitch: u32,
    line: u32,
    /// The width of the margin around the cells, in pixels.
    margin: u32,
}

fn drawn(cells: &Snapshot, Style { colours, pitch, line, margin }: Style) -> Vec<u8> {
    let (live, bounds) = (shape(cells), cells.bounds().unwrap());
    let side = |cells: u64| cells as u32 * pitch + 2 * margin;
    let picture = RgbaImage::from_fn(side(bounds.width()), side(bounds.height()), |x, y| {
        let [x, y] = [x, y].map(|at| i64::from(at) - i64::from(margin));
        let pitch = i64::from(pitch);
        let is_line = x.rem_euclid(pitch).min(y.rem_euclid(pitch)) < line.into();
        let is_alive = live.contains(&(x.div_euclid(pitch), y.div_euclid(pitch)));
        Rgba(colours[if is_line { 2 } else { usize::from(is_alive) }])
    });
    encoded(picture.into())
}

fn encoded(picture: DynamicImage) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

#[test]
fn the_ground_and_the_size_of_cells_are_worked_out() {
    let area = CellRect::around(Cell::default(), 24, 17);
    let soup = Soup::new(area, 0.3, 1).generate(Rule::LIFE).unwrap();
    let patterns =
        ["bo$2bo$3o!", "b2o$o2bo$b2o!", "bo2bo$o$o3bo$4o!", "2ob2o$2ob2o!"].map(cells_of);
    let palettes = [
        [WHITE, BLACK, [200, 200, 200, 255]],
        [WHITE, BLACK, BLACK],
        [BLACK, WHITE, BLACK],
        [BLACK, [0, 140, 0, 255], BLACK],
        [[0; 4], WHITE, [0; 4]],
    ];
    let sizes =
        [(1, 0, 0), (1, 0, 3), (10, 0, 0), (10, 0, 20), (7, 0, 12), (10, 1, 10), (16, 2, 32)];
    for pattern in patterns.iter().chain([&soup]) {
        for (colours, (pitch, line, margin)) in
            palettes.into_iter().flat_map(|p| sizes.map(|size| (p, size)))
        {
            let style = Style { colours, pitch, line, margin };
            // Two blocks give no single cell to measure the scale by, so they are tested only with
            // a margin that settles it.
            if pattern.population() == 8 && margin != 3 && margin != 20 {
                continue;
            }
            let found = read(drawn(pattern, style));
            assert_eq!(
                (shape(&found.snapshot), found.warnings),
                (shape(pattern), vec![]),
                "{style:?}"
            );
        }
    }
}

#[test]
fn the_ground_and_the_size_of_cells_can_be_given() {
    let glider = cells_of("bo$2bo$3o!");
    let png =
        drawn(&glider, Style { colours: [BLACK, WHITE, BLACK], pitch: 10, line: 0, margin: 10 });
    let told = |invert, pixels| {
        read_with(&png, |options| {
            options.invert = Some(invert);
            options.cell_pixels = NonZeroU32::new(pixels);
        })
    };
    assert_eq!(
        (shape(&told(true, 10).snapshot), told(true, 10).warnings),
        (shape(&glider), vec![])
    );
    assert_eq!((told(true, 5).snapshot.population(), told(false, 1).warnings), (20, vec![]));
    assert_eq!(told(false, 1).snapshot.population(), 50 * 50 - 500);
    assert_eq!(told(true, u32::MAX).snapshot.population(), 0);
}

#[test]
fn a_picture_that_was_resized_is_read_at_its_uneven_scale() {
    let area = CellRect::around(Cell::default(), 40, 30);
    let soup = Soup::new(area, 0.3, 2).generate(Rule::LIFE).unwrap();
    let plain = Style { colours: [WHITE, BLACK, WHITE], pitch: 8, line: 0, margin: 16 };
    let ruled =
        Style { colours: [WHITE, BLACK, [190, 190, 190, 255]], pitch: 16, line: 1, ..plain };
    for (pattern, style) in [(cells_of("bo$2bo$3o!"), plain), (soup.clone(), plain), (soup, ruled)]
    {
        let picture = image::load_from_memory(&drawn(&pattern, style)).unwrap();
        for (percent, filter) in
            [(90, FilterType::Triangle), (94, FilterType::Nearest), (133, FilterType::CatmullRom)]
        {
            let [width, height] =
                [picture.width(), picture.height()].map(|side| side * percent / 100);
            let found = read(encoded(picture.resize_exact(width, height, filter)));
            assert_eq!(shape(&found.snapshot), shape(&pattern), "{percent}");
        }
    }
}

#[test]
fn a_lone_square_is_a_block_and_other_doubts_are_reported() {
    let style = Style { colours: [WHITE, BLACK, WHITE], pitch: 10, line: 0, margin: 20 };
    let block = read(drawn(&cells_of("2o$2o!"), style));
    assert_eq!(block.snapshot.population(), 4);

    let cropped = drawn(&cells_of("b2o$2o$bo!"), Style { margin: 0, ..style });
    assert_eq!(read(&cropped).warnings, [Warning::UnclearGround]);

    let orange = Style { colours: [WHITE, [255, 165, 0, 255], WHITE], pitch: 1, ..style };
    let pale = drawn(&cells_of("bo$2bo$3o!"), orange);
    assert_eq!(shape(&read(&pale).snapshot), shape(&cells_of("bo$2bo$3o!")));
    assert_eq!(read_with(&pale, |options| options.invert = Some(false)).snapshot.population(), 5);
}

/// A glider with an empty border, as an array.
const GLIDER: [[u8; 5]; 5] = [[0; 5], [0, 0, 1, 0, 0], [0, 0, 0, 1, 0], [0, 1, 1, 1, 0], [0; 5]];

#[test]
fn an_array_that_was_saved_as_a_picture_has_its_numbers_as_cells() {
    let value = |x: u32, y: u32| GLIDER[y as usize][x as usize];
    let narrow = GrayImage::from_fn(5, 5, |x, y| [value(x, y)].into());
    let wide = ImageBuffer::<Luma<u16>, _>::from_fn(5, 5, |x, y| [value(x, y).into()].into());
    for picture in [narrow.into(), wide.into()] {
        let found = read(encoded(picture));
        assert_eq!(
            (shape(&found.snapshot), found.warnings),
            (shape(&cells_of("bo$2bo$3o!")), vec![])
        );
    }

    let wire = GrayImage::from_raw(5, 1, vec![0, 2, 1, 3, 3]).unwrap();
    let found = read_with(&encoded(wire.into()), |options| options.rule = "WireWorld".parse().ok());
    let states = found.snapshot.cells().unwrap().into_iter().map(|(_, state)| state);
    assert_eq!(Vec::from_iter(states), [2, 1, 3, 3]);
}

#[test]
fn netpbm_is_read_in_its_plain_and_raw_forms() {
    let values = || GLIDER.into_iter().flatten();
    let words = |of: fn(u8) -> &'static str| String::from_iter(values().map(of));
    let packed = GLIDER.map(|row| row.into_iter().fold(0, |bits, cell| bits << 1 | cell) << 3);
    let files = [
        format!("P1\n# A glider\n5 5\n{}", words(|cell| ["0", "1"][usize::from(cell)])).into(),
        format!("P2 5 5 15\n{}", words(|cell| ["0 ", "15\n"][usize::from(cell)])).into(),
        format!("P3 5 5 9\n{}", words(|cell| ["9 9 9 ", "0 0 2 "][usize::from(cell)])).into(),
        [&b"P4\n5 5\n"[..], &packed].concat(),
        [b"P5\n5 5\n255\n".into(), Vec::from_iter(values())].concat(),
    ];
    for file in files {
        let found = shape(&read(&file).snapshot);
        assert_eq!(found, shape(&cells_of("bo$2bo$3o!")), "{}", file.escape_ascii());
    }
}

#[test]
fn a_sparse_board_among_close_grid_lines_is_no_photo() {
    let area = CellRect::around(Cell::default(), 31, 23);
    let soup = Soup::new(area, 0.08, 4).generate(Rule::LIFE).unwrap();
    let [grey, yellow] = [[126, 126, 126, 255], [255, 255, 0, 255]];
    for colours in [[WHITE, BLACK, [192, 192, 192, 255]], [grey, yellow, [153, 153, 153, 255]]] {
        let found = read(drawn(&soup, Style { colours, pitch: 4, line: 1, margin: 8 }));
        assert_eq!((shape(&found.snapshot), found.warnings), (shape(&soup), vec![]));
    }
}
