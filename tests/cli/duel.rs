//! `lifelapse duel --move`.

use super::*;

fn position(generation: u64, cells: &str) -> String {
    format!("#CXRLE Pos=-9,-8 Gen={generation}\nx = 18, y = 16, rule = Immigration:P18,16\n{cells}")
}

fn move_in(arguments: &str, position: &str) -> Value {
    serde_json::from_str(&stdout(&format!("duel {arguments} --move --json"), position)).unwrap()
}

#[test]
fn the_side_to_move_follows_from_the_generation() {
    // Each side has one blinker, and wins by killing a cell of the other's.
    for (generation, row) in [(0, 2), (1, -6), (98, 2), (99, -6)] {
        let chosen = move_in("- --level hard", &position(generation, "2$2.3A8$12.3B!"));
        assert_eq!((&chosen["move"], &chosen["cells"][0][1]), (&json!("kill"), &json!(row)));
        assert_eq!(chosen["cells"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_seed_gives_the_start_and_the_move() {
    let moves = [1, 1, 2].map(|seed| move_in(&format!("--level Easy --seed {seed}"), ""));
    assert!(moves[0] == moves[1] && moves[0] != moves[2], "{moves:?}");
    let cells =
        moves[0]["cells"].as_array().unwrap().iter().map(|it| format!(" {},{}", it[0], it[1]));
    let line = format!("{}{}\n", moves[0]["move"].as_str().unwrap(), String::from_iter(cells));
    assert_eq!(stdout("duel --move --level easy --seed 1", ""), line);
}

#[test]
fn what_is_no_position_to_move_in_is_refused() {
    for (arguments, input, status, message) in [
        (
            "- --move",
            GLIDER.into(),
            1,
            "a duel's rule is Immigration:P18,16, and this one is B3/S23",
        ),
        ("- --move", position(100, "2A2.2B!"), 1, "the duel is over"),
        ("- --move", position(3, "3A!"), 1, "the duel is over"),
        ("no-such.rle --move", String::new(), 1, "no-such.rle"),
        ("--move --level best", String::new(), 2, "easy, medium, hard"),
        ("--json", String::new(), 2, "--move"),
    ] {
        let output = lifelapse(&format!("duel {arguments}")).write_stdin(input).output().unwrap();
        assert_fails(output, status, message);
    }
}
