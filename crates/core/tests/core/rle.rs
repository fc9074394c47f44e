//! Tests of RLE, both as this crate writes it and as other programs and people do.

use lifelapse_core::{Cell, Format, Pattern, Rule, Warning};
use proptest::prelude::*;

use crate::{GLIDER, read, seeded};

fn cells(text: &str) -> Vec<(i64, i64)> {
    read(text).snapshot.cells().unwrap().into_iter().map(|(Cell { x, y }, _)| (x, y)).collect()
}

fn written(pattern: &Pattern) -> String {
    pattern.to_text(Format::RLE).unwrap()
}

#[test]
fn a_glider_however_it_was_saved() {
    for text in [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
        "bo$2bo$3o",
        "Look what I found\nby the way:\n\u{200b}x = 3, y = 3, rule = Life\u{200b}\nbo$2bo$3o!",
        "X=3,Y=3,RULE=life\r\nbob$2bo$3o!\r\n",
        "#N Glider\rx = 3, y = 3\rbo$2b\ro$3\ro!",
        "\u{feff}\n\n   #C indented\n  x = 3, y = 3\n  bo$2bo$3o!",
        "The glider\nx\u{a0}=\u{a0}3,\u{a0}y\u{a0}=\u{a0}3\u{a0}\n\u{a0}bo$2bo$\u{200b}3o!",
        "x = 0, y = 0, rule = 23/3\nbo$2bo$3o5$! Found in 1969, x = 9.",
        "x = 1, y = 1\n#C a late comment\nbo$\n # and another\n2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3\n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2by$ozo!",
    ] {
        assert_eq!(cells(text), GLIDER, "{text:?}");
        assert_eq!(
            (read(text).snapshot.rule(), read(text).warnings),
            (Rule::LIFE, vec![]),
            "{text:?}"
        );
    }
}

#[test]
fn other_encodings() {
    let text = "#C caf\u{e9}\nx = 3, y = 3\nbo$2bo$3o!";
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [latin1, utf16] {
        assert_eq!(Pattern::read(&bytes, None).unwrap().snapshot, read(text).snapshot);
    }
}

#[test]
fn rows_positions_and_grids() {
    assert_eq!(cells("x = 1, y = 5\no4$o!"), [(0, 0), (0, 4)]);
    assert_eq!(cells("$o17000000bo!"), [(0, 1), (17_000_001, 1)]);
    assert_eq!(cells("#CXRLE Pos=-7,20 Gen=3\n2o!"), [(-7, 20), (-6, 20)]);
    assert_eq!(cells("x = 3, y = 2, rule = B3/S23:P10,10\no$2bo!"), [(-1, -1), (1, 0)]);
    assert_eq!(cells("x = 0, y = 0, rule = B3/S23:P10,6\no!"), [(-5, -3)]);
    assert_eq!(cells("x = 0, y = 0\n!"), []);
}

#[test]
fn notes_rule_and_generation() {
    let pattern = read("#CXRLE Gen=1,024\n#N Name\n#O Author\n#C one\n#D  two\n#r 23/36\n2o!");
    assert_eq!(
        (pattern.name.as_deref(), pattern.author.as_deref()),
        (Some("Name"), Some("Author"))
    );
    assert_eq!(pattern.comments, ["one", " two"]);
    assert_eq!(pattern.snapshot.rule().to_string(), "B36/S23");
    assert_eq!(pattern.snapshot.generation(), 1024);
}

#[test]
fn a_given_rule_replaces_even_an_unsupported_one() {
    let pattern = Pattern::read(b"x = 1, y = 1, rule = W22\no!", Some(Rule::LIFE)).unwrap();
    assert_eq!(pattern.snapshot.rule(), Rule::LIFE);
}

#[test]
fn doubts_are_reported() {
    assert_eq!(read("x = 3, y = 3\nbo$2b").warnings, [Warning::Truncated]);
    assert_eq!(read("x = 5, y = 1, rule = Life:P3,3\n5o!").warnings, [Warning::OutsideGrid(2)]);
    let bounded = "x = 2, y = 1, rule = LifeHistory\nAF!";
    assert_eq!(read(bounded).warnings, []);
    assert_eq!(
        crate::without_marks(bounded).warnings,
        [Warning::BoundaryCells, Warning::MarksLeftOut]
    );
    let two = "bo$2bo$3o!\nx = 1, y = 1\no!";
    assert_eq!((cells(two), read(two).warnings), (GLIDER.into(), vec![Warning::MorePatterns]));
}

#[test]
fn without_its_marks_a_pattern_is_its_live_cells() {
    for text in [
        "x = 3, y = 3, rule = LifeHistory\nBA$D.C$AEA!",
        "x = 3, y = 3, rule = LifeSuper\n.pA$pB.M$3A!",
    ] {
        assert_eq!(crate::without_marks(text).snapshot, read("bo$2bo$3o!").snapshot);
    }
}

#[test]
fn errors_give_the_place_and_the_cause() {
    for (text, expected) in [
        ("", "line 1, column 1: there is no Life pattern here"),
        ("#C only a comment\n", "line 2, column 1: there is no Life pattern here"),
        ("Dear reader,", "line 1, column 1: there is no Life pattern here"),
        ("x y\n0 1\n1 2", "line 1, column 1: there is no Life pattern here"),
        ("box", "line 1, column 1: there is no Life pattern here"),
        ("1 2\n3 4\n", "line 1, column 1: there is no Life pattern here"),
        ("<!DOCTYPE html>", "line 1, column 1: the symbol '<' has no meaning"),
        ("x = 3, y = 3\r\nbo$\r\n2b?o!", "line 3, column 3: the symbol '?' has no meaning"),
        ("x = 3, y = 3\nAB!", "line 2, column 2: this cell is in state 2, but the rule has only 2"),
        ("x = three, y = 3\no!", "line 1, column 1: expected a width"),
        ("x = 3\no!", "line 1, column 6: expected a height"),
        ("#CXRLE Pos=1\no!", "line 1, column 12: expected a position"),
        (
            "x = 1, y = 1, rule = NoSuchRule\no!",
            "line 1, column 22: cannot run the rule \"NoSuchRule\"",
        ),
        ("1000000000000000000o!", "line 1, column 20: the pattern is too large"),
        ("99999999999999999999b!", "line 1, column 20: this count is too large"),
        ("9000000000000000000$o!", "line 1, column 21: the pattern reaches the edge"),
    ] {
        let message = Pattern::read(text.as_bytes(), None).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?}: {message}");
    }
}

#[test]
fn what_is_written() {
    let mut pattern = read("#CXRLE Pos=60,-1 Gen=9\n#N Bars\nb70o3$2o!");
    pattern.comments.push("two\nlines".into());
    assert_eq!(
        written(&pattern),
        "#CXRLE Pos=60,-1 Gen=9\n#N Bars\n#C two\n#C lines\nx = 71, y = 4, rule = B3/S23\nb70o3$2o!\n"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_is_read_or_refused_with_a_place(
        text in "(#CXRLE Pos=-?[0-9]{1,20},[0-9]{1,20}\n)?(x ?= ?[0-9]{1,20}, y=[0-9]{1,20}(, rule=Life:P[0-9],[0-9])?\n)?([0-9]{0,3}[bo$pAx!#é \r\n]|[0-9]{19}[b$]){0,20}",
    ) {
        match Pattern::read(text.as_bytes(), None) {
            Ok(pattern) => prop_assert_eq!(read(written(&pattern)).snapshot, pattern.snapshot),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}

#[test]
fn rows_of_millions_of_cells_are_read_whole() {
    const PAIRS: i64 = 1_200_000;
    let text =
        format!("#CXRLE Pos=0,0\n{}${}!", "bo".repeat(PAIRS as usize), "ob".repeat(PAIRS as usize));
    let snapshot = Pattern::read(text.as_bytes(), None).unwrap().snapshot;
    let row = |y: i64| (0..PAIRS).map(move |pair| (Cell::new(2 * pair + 1 - y, y), 1));
    assert!(snapshot.cells().unwrap().into_iter().eq(row(0).chain(row(1))));
}

#[test]
fn long_runs_keep_their_ends_and_their_neighbours() {
    let cells = crate::cells_of("x = 0, y = 0, rule = 345/2/4\n3.203210010A.C$70.999999B$A!");
    let corner = cells.bounds().unwrap().corner();
    let states =
        |y, xs: &[i64]| Vec::from_iter(xs.iter().map(|&x| cells.state(corner.offset(x, y))));
    assert_eq!(cells.population(), 203_210_010 + 1 + 999_999 + 1);
    assert_eq!(
        states(0, &[2, 3, 77_777_777, 203_210_012, 203_210_013, 203_210_014]),
        [0, 1, 1, 1, 0, 3]
    );
    assert_eq!(states(1, &[69, 70, 555_555, 1_000_068, 1_000_069]), [0, 2, 2, 2, 0]);
    assert_eq!(states(2, &[0, 1, 555_555]), [1, 0, 0]);
}
