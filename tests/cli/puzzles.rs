//! Tests of `lifelapse puzzle`, and of puzzle files as people write them.

use super::*;

const FILE: &str = r#"title = "Mine"
goal = "Make a block."
region = [0, 0, 3, 3]
budget = 4
board = """
x = 1, y = 1
o!
"""

[[check]]
is = "block"
by = 2
"#;

fn check(puzzle: impl AsRef<[u8]>, answer: &str) -> Output {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("mine.toml"), puzzle).unwrap();
    let mut command = lifelapse("puzzle mine.toml --check - --json");
    command.current_dir(&folder).write_stdin(answer).output().unwrap()
}

fn judged(name: &str, answer: &str) -> Value {
    serde_json::from_str(&stdout(&format!("puzzle {name} --check - --json"), answer)).unwrap()
}

#[test]
fn the_puzzles_are_listed_by_chapter() {
    let list: Vec<Value> = serde_json::from_str(&stdout("puzzle --json", "")).unwrap();
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/puzzles")).unwrap();
    assert_eq!(list.len(), files.count());
    let first = &list[0];
    assert_eq!(
        json!([first["name"], first["chapter"], first["par"]]),
        json!(["survive", "The tour", 2])
    );
    assert!(stdout("puzzle", "").starts_with("The tour\n  survive "));
    assert_fails(
        lifelapse("puzzle nothing --json").output().unwrap(),
        1,
        "no puzzle or file called nothing",
    );
}

#[test]
fn any_right_answer_passes_and_a_wrong_one_is_told_why() {
    for still_life in ["2o$2o!", "bo$obo$bo!", "2o$obo$bo!", ".OO.\nO..O\n.OO."] {
        assert_eq!(judged("still-life", still_life)["solved"], true, "{still_life}");
    }
    for (name, answer, cells, reason) in [
        ("still-life", "3o!", 3, "It changes, and comes back every 2 generations."),
        ("still-life", "b!", 0, "There are no cells yet."),
        ("still-life", "4b2o$4b2o!", 4, "The cell at 4, 0 is outside the region"),
        ("blinker", "4o$4o!", 8, "It has 8 cells, and the budget is 6."),
        ("thousand", "3o$bo!", 4, "It settled at generation 9."),
    ] {
        let result = judged(name, answer);
        assert_eq!(json!([result["solved"], result["cells"]]), json!([false, cells]));
        assert!(result["reason"].as_str().unwrap().starts_with(reason), "{result}");
    }
    assert!(stdout("puzzle glider --check -", GLIDER).starts_with("solved  yes\ncells   5\n"));
}

#[test]
fn a_file_gives_the_same_result_however_it_was_saved() {
    let utf16 = format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [FILE.into(), FILE.replace('\n', "\r\n"), format!("\u{feff}{FILE}")];
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        // An answer passes whether or not it includes the cell that the puzzle gives.
        for answer in ["2o$o!", "bo$o!"] {
            let result: Value = serde_json::from_slice(&check(&file, answer).stdout).unwrap();
            assert_eq!(json!([result["solved"], result["cells"]]), json!([true, 2]));
        }
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    for (old, new, message) in [
        ("budget = 4", "budget = 4000", "line 4: expected 1 to 1000, not 4000"),
        ("budget = 4", "budgit = 4", "line 4: unknown field `budgit`"),
        ("budget = 4", "budget = four", "line 4: "),
        (
            "budget = 4",
            "budget = 4\nformat = 2",
            "line 5: this version of Lifelapse reads only format 1",
        ),
        ("budget = 4", "budget = 4\nanswer = '9bo!'", "line 5: the answer cannot be tried"),
        ("3, 3]", "3]", "line 3: expected [left, top, width, height]"),
        ("[0, 0,", "[9223372036854775807, 0,", "line 3: expected [left, top, width, height]"),
        ("o!", "o?!", "line 7: "),
        ("o!", "30000o!", "line 5: a puzzle has at most 20,000 cells"),
        ("\"block\"", "\"blokc\"", "line 11: expected \"empty\""),
        ("\"block\"", "\"acorn\"", "line 11: it does not come back"),
        ("by = 2", "by = 2000000", "line 12: expected 0 to 10000"),
        ("by = 2", "period = 2", "line 10: a check has just one of"),
        ("by = 2", "heading = 'north'", "line 12: only a spaceship has a `heading`"),
        ("[[check]]\nis = \"block\"\nby = 2", "", "line 2: the goal needs at least one [[check]]"),
    ] {
        assert_fails(check(FILE.replace(old, new), "o!"), 1, &format!("mine.toml: {message}"));
    }
    assert_fails(check(FILE.to_owned() + &"#\n".repeat(1 << 18), "o!"), 1, "at most 256 KiB");
}
