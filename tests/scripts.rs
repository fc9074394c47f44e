//! Words and titles in scripts that the built-in fonts lack.
//!
//! These need system fonts for Chinese, Japanese, Arabic and Devanagari, so `cargo test` leaves them
//! out unless it is given `-- --ignored`. They hold for any such fonts.
#![expect(clippy::unwrap_used, reason = "tests panic")]

use std::{collections::BTreeSet, process::Command};

use image::RgbImage;
use tempfile::TempDir;

/// Live cells as columns and rows, counted from the top left corner.
type Cells = BTreeSet<(usize, usize)>;

fn lifelapse(arguments: &str, last: &str, folder: &TempDir) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
    let output = command.args(arguments.split(' ')).arg(last).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{last}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn written(text: &str) -> Cells {
    let rle = lifelapse("run -g 0 --text-size 40 -o - --text", text, &TempDir::new().unwrap());
    let body = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::chars);
    let (mut cells, mut x, mut y, mut count) = (Cells::new(), 0, 0, 0);
    for symbol in body {
        if let Some(digit) = symbol.to_digit(10) {
            count = 10 * count + digit as usize;
            continue;
        }
        let run = std::mem::take(&mut count).max(1);
        cells.extend((x..x + run).filter(|_| symbol == 'o').map(|x| (x, y)));
        (x, y) = if symbol == '$' { (0, y + run) } else { (x + run, y) };
    }
    cells
}

fn width(cells: &Cells) -> usize {
    cells.last().unwrap().0 + 1
}

/// Counts the stretches of columns that have cells.
fn pieces(cells: &Cells) -> usize {
    let columns = BTreeSet::from_iter(cells.iter().map(|cell| cell.0));
    columns.iter().filter(|&x| !columns.contains(&(x + 1))).count()
}

/// Returns how far along the text its highest cells start, from 0 at the left to 1 at the right.
fn peak(cells: &Cells) -> f32 {
    cells.iter().find(|cell| cell.1 == 0).unwrap().0 as f32 / width(cells) as f32
}

#[test]
#[ignore = "needs system fonts"]
fn chinese_and_japanese_have_their_own_strokes() {
    let on_their_side = |text| Cells::from_iter(written(text).into_iter().map(|(x, y)| (y, x)));
    assert_eq!(["一", "二", "三"].map(|number| pieces(&on_their_side(number))), [1, 2, 3]);
    assert_eq!(["い", "ハ", "川"].map(|letter| pieces(&written(letter))), [2, 2, 3]);
    assert_eq!(pieces(&written("H川H")), 5);
}

#[test]
#[ignore = "needs system fonts"]
fn arabic_is_joined_and_runs_from_right_to_left() {
    assert_eq!(pieces(&written("محمد")), 1);
    // Alef is the only tall letter here.
    assert!(peak(&written("اسس")) > 0.8);
    assert!(peak(&written("سسا")) < 0.2);
    assert!(peak(&written("ا سس سس")) > 0.8);
}

#[test]
#[ignore = "needs system fonts"]
fn devanagari_is_reordered_and_conjoined() {
    // The sign for a short i is typed after its consonant, and rises on the left of it.
    assert!(peak(&written("किकक")) < 0.25);
    // A zero-width non-joiner keeps the same three characters from becoming one letter.
    assert!(4 * width(&written("क्ष")) < 3 * width(&written("क्\u{200c}ष")));
}

#[test]
#[ignore = "needs system fonts"]
fn tall_lines_do_not_touch() {
    let line = "र्कूँ";
    assert_eq!(written(&format!("{line}\n{line}")).len(), 2 * written(line).len());
}

#[test]
#[ignore = "needs system fonts"]
fn a_title_is_centred_and_fits_however_long_it_is() {
    let picture = |title: &str| -> RgbImage {
        let folder = TempDir::new().unwrap();
        lifelapse(
            "render --text . --view 90,90,64,36 --size 640x360 -o it.png --title",
            title,
            &folder,
        );
        image::open(folder.path().join("it.png")).unwrap().into()
    };
    for title in ["山田さくら", "محمد علي", "नमस्ते", &"生命".repeat(30)]
    {
        let picture = picture(title);
        let ink = picture.enumerate_pixels().filter(|pixel| pixel.2[0] > 110);
        let cells = Cells::from_iter(ink.map(|(x, y, _)| (x as usize, y as usize)));
        let (left, right) = (cells.first().unwrap().0, 640 - width(&cells));
        assert!(left > 10 && left.abs_diff(right) < 8, "{title}: {left} and {right}");
        assert!(cells.len() > 50 && cells.iter().all(|cell| cell.1 < 50), "{title}");
    }
}
