//! Tests of `--text`, which writes words in cells.

use super::*;

fn written(text: &str, flags: &str) -> Output {
    lifelapse(&format!("run -g 0 {flags} --text")).arg(text).output().unwrap()
}

/// Returns the population, the width and the height of `text` when it is written in cells.
fn measure(text: &str, flags: &str) -> [u64; 3] {
    let report: Value =
        serde_json::from_slice(&written(text, &format!("--json {flags}")).stdout).unwrap();
    [&report["population"], &report["bounds"]["width"], &report["bounds"]["height"]]
        .map(|count| count.as_str().unwrap().parse().unwrap())
}

#[test]
fn capitals_are_as_high_as_asked_and_a_letter_is_the_same_anywhere() {
    for size in [7, 16, 45, 200] {
        let flags = format!("--text-size {size}");
        let [cells, width, height] = measure("H", &flags);
        assert_eq!(height, size);
        let [more, wider, _] = measure("H HH", &flags);
        assert!(more == 3 * cells && wider > 3 * width, "{size}");
    }
}

#[test]
fn an_accent_is_drawn_however_it_was_typed() {
    assert_eq!(written("É", "-o -").stdout, written("E\u{301}", "-o -").stdout);
    for (accented, plain) in
        [("É", "E"), ("ñ", "n"), ("ç", "c"), ("Ż", "Z"), ("й", "и"), ("ά", "α")]
    {
        let ([more, _, higher], [cells, _, height]) = (measure(accented, ""), measure(plain, ""));
        assert!(more > cells && higher > height, "{accented}");
    }
}

#[test]
fn what_cannot_be_written_is_named() {
    // Unicode has given this code no character, so that no font can have it.
    assert_fails(written("a\u{3fffd}b", ""), 1, "no font here has '\\u{3fffd}' (U+3FFFD)");
    assert_fails(written("a\u{7}b", ""), 1, "(U+0007)");
    assert_fails(written(" ", ""), 1, "there are no letters");
    assert_fails(written(&"a".repeat(201), ""), 1, "the limit is 200 characters");
    assert_fails(written("Hello", "--rule B3/S23:T20,20"), 1, "the board is smaller");
}
