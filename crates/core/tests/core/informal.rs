//! Tests of reading patterns as people draw, print and post them.

use std::io::{Cursor, Write};

use lifelapse_core::{Cell, Pattern, Snapshot, Warning};
use proptest::prelude::*;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{GLIDER, read, seeded};

fn refusal(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    Pattern::read(text, None).expect_err(&text.escape_ascii().to_string()).to_string()
}

/// Returns the live cells with their coordinates measured from the corner of their bounding box.
pub fn shape(cells: &Snapshot) -> Vec<(i64, i64)> {
    let corner = cells.bounds().map_or(Cell::default(), |bounds| bounds.corner());
    let moved = |(Cell { x, y }, _)| (x - corner.x, y - corner.y);
    cells.cells().unwrap().into_iter().map(moved).collect()
}

/// Asserts that each text reads as a glider with no warning, also with other line endings and a
/// byte-order mark.
#[track_caller]
fn assert_gliders(texts: &[&str]) {
    for text in texts {
        let saved = [
            text.to_string(),
            text.replace('\n', "\r\n") + "\r\n\r\n",
            format!("\u{feff}\n{}\n", text.replace('\n', " \n")),
        ];
        for text in saved {
            let pattern = read(&text);
            assert_eq!(shape(&pattern.snapshot), GLIDER, "{text:?}");
            assert_eq!(pattern.warnings, [], "{text:?}");
        }
    }
}

#[test]
fn drawings() {
    assert_gliders(&[
        ".#.\n..#\n###",
        ".#\n..#\n###",
        ".X.\n..X\nXXX",
        ".x.\n..x\nxxx",
        " * \n  *\n***",
        " #\n  #\n###",
        "-+-\n--+\n+++",
        "_@_\n__@\n@@@",
        "□■□\n□□■\n■■■",
        "⬛🟩⬛\n⬛⬛🟩\n🟩🟩🟩",
        "…\n.O.\n..O\nOOO",
        ". O .\n. . O\nO O O",
        ".  #  .\n.  .  #\n#  #  #",
        "3 3\n.#.\n..#\n###",
        "3 3\n.x.\n..x\nxxx",
        "10x10\n.*.\n..*\n***",
        "Generation 1:\n4 8\n........\n....*...\n.....*..\n...***..",
        "!Name: Glider\n3 3\n.O.\n..O\nOOO",
        "# A glider\n#\n.O.\n..O\nOOO",
        "# A glider\n.#.\n..#\n###",
        "Here is a glider:\n\t.O.\n\t..O\n\tOOO",
        ":glider: (c/4 diagonally, p4) The smallest ship.\n\t.*.\n\t..*\n\t***\nOnce it was a featherweight.",
        "Look at this...\n\n    *\n     *\n   ***\n\nIt moves!",
        ".#.\n    ..#\n    ###",
        "Glider\n======\n.#.\n..#\n###",
        "+---+\n| * |\n|  *|\n|***|\n+---+",
        "┌───┬───┬───┐\n│   │ X │   │\n├───┼───┼───┤\n│   │   │ X │\n├───┼───┼───┤\n│ X │ X │ X │\n└───┴───┴───┘",
        "Ada wrote:\n> .#.\n> ..#\n> ###\nNice.",
        "// .#.\n// ..#\n// ###\nlet period = 4;",
        "Try:\n```text\n.#.\n..#\n###\n```",
        "# Glider\n#\n.#.\n..#\n###",
        "#########\n# Glider\n#########\n.#.\n..#\n###",
        "##########\n# Glider #\n##########\n.O.\n..O\nOOO",
        "<pre>\n.<b>O</b>.\n..O\nOO<span class=\"new\">O</span>\n</pre>",
        "<p>&nbsp;*<br />&nbsp;&nbsp;*<br />***</p>",
        "Look:\n\n.\\*.\n..\\*\n\\*\\*\\*",
        "/*\n * .O.\n * ..O\n * OOO\n */",
        "BOARD = \"\"\".#.\n..#\n###\"\"\"",
        "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]",
        "  0 1 2\n0 . # .\n1 . . #\n2 # # #",
        "#####\n#.O.#\n#..O#\n#OOO#\n#####",
        "---+---\n----+--\n--+++--",
        "[code] *\n  *\n***[/code]",
    ]);
}

#[test]
fn a_large_plaintext_file_reads_as_the_same_drawing_in_other_symbols() {
    let row = |y: usize| {
        String::from_iter((0..301 - y % 7).map(|x| if (x * x + y) % 5 < 2 { 'O' } else { '.' }))
    };
    let rows = Vec::from_iter((0..260).map(|y| if y % 9 == 4 { String::new() } else { row(y) }));
    for heading in ["", "!Name: A\n\n", "!Rule: B3/S23:T400,400\n"] {
        let rows = rows.join("\r\n") + "\n\n";
        assert_eq!(
            read(format!("{heading}{rows}")),
            read(format!("{heading}{}", rows.replace('O', "X")))
        );
    }
}

#[test]
fn a_doubled_carriage_return_ends_one_line() {
    assert_eq!(shape(&read("!\r\r\n.O\r\r\n..O\r\r\nOOO\r\r\n").snapshot), GLIDER);
}

#[test]
fn arrays() {
    assert_gliders(&[
        "010\n001\n111",
        "3\n010\n001\n111",
        "P1\n# A bitmap\n3 3\n0 1 0\n0 0 1\n1 1 1",
        "0,1,0\n0,0,1\n1,1,1",
        "0;1;0\n\n0;0;1\n\n1;1;1",
        "a,b,c\n\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1",
        ",x,\n,,x\nx,x,x",
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        "\t1\t\n\t\t1\n1\t1\t1",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[[False  True False]\n [False False  True]\n [ True  True  True]]",
        "glider = np.array([\n  [0, 1, 0],  # top\n  [0, 0, 1],\n  [1, 1, 1],\n], dtype=int)",
        "int glider[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "{\"cells\": [\n [\n  0,\n  1,\n  0\n ],\n [\n  0,\n  0,\n  1\n ],\n [\n  1,\n  1,\n  1\n ]\n]}",
        "[['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']]",
        "rows = [\".#.\", \"..#\", \"###\"]",
        "A = [0 1 0; 0 0 1; 1 1 1];",
        "A = [0 1 0\n     0 0 1\n     1 1 1];",
        "let g = vec![\n  vec![0, 1, 0],\n  vec![0, 0, 1],\n  vec![1, 1, 1],\n];",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "[[  0   0   0]\n [  0   0   0]\n [  0 255   0]\n [  0   0 255]\n [255 255 255]]",
        &format!("10\n11\n01000000000\n00100000000\n11100000000{}", "\n00000000000".repeat(7)),
    ]);
}

#[test]
fn boards_with_one_row_one_column_or_no_dead_cell() {
    let cases = [
        ("3o!", &["[[1, 1, 1]]", "■■■", "3 1\n###", "Mine:\n\n    ***\n\nNice?"][..]),
        ("o$o$o!", &["[[1], [1], [1]]", "A = [1; 1; 1];", "#\n#\n#", "+-+\n|*|\n|*|\n|*|\n+-+"]),
        ("2o$2o!", &["A = [1 1; 1 1];", "[[1 1]\n [1 1]]", "⬛⬛\n⬛⬛", "P1\n2 2\n1 1\n1 1"]),
    ];
    for (rle, text) in
        cases.into_iter().flat_map(|(rle, all)| all.iter().map(move |text| (rle, text)))
    {
        let Pattern { snapshot, warnings, .. } = read(text);
        assert_eq!((shape(&snapshot), warnings), (shape(&read(rle).snapshot), vec![]), "{text}");
    }
}

#[test]
fn lists_of_coordinates() {
    assert_gliders(&[
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "# cells\n-9,10\n-8,11\n-10,12\n-9,12\n-8,12",
        "x,y\n11,10\n12,11\n10,12\n11,12\n12,12",
        "row col\n0 1\n1 2\n2 0\n2 1\n2 2",
        "5\n1.0\t0.0\n2.0\t1.0\n0.0\t2.0\n1.0\t2.0\n2.0\t2.0",
        "# row,col\n0,1\n1,2\n2,0\n2,1\n2,2",
        "Live cells (row, column):\n0 1\n1 2\n2 0\n2 1\n2 2",
        ",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
        "x,y,alive\n0,0,0\n1,0,1\n2,1,1\n0,2,1\n1,2,1\n2,2,1",
        "1 0 # first\n2 1\n0 2\n1 2\n2 2",
        "The cells are (1,0), (2,1), (0,2),\n(1,2) and (2,2).",
        r#"[{"row":0,"col":1},{"row":1,"col":2},{"row":2,"col":0},{"row":2,"col":1},{"row":2,"col":2}]"#,
        "live = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "[[1,0],[2,1],[0,2],[1,2],[2,2]]",
        r#"[{"x":1,"y":0},{"y":1,"x":2},{"x":0,"y":2},{"x":1,"y":2},{"x":2,"y":2}]"#,
    ]);
    assert_eq!(read("-7 20\n-6 20\n-5 20").snapshot, read("#CXRLE Pos=-7,20\n3o!").snapshot);
}

#[test]
fn posts() {
    let chatter = "It was found by chance, and x = 3 is its width (or so I think).\n".repeat(30);
    assert_gliders(&[
        "Hello!\n[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]\nBye!",
        "See [code]bo$2bo$3o![/code].",
        &format!("{chatter}#N Glider\nx = 3, y = 3\nbo$2bo$\n3o!\n{chatter}"),
        "Code: Select all x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "> x = 3, y = 3\n> bo$2bo$\n> 3o!",
        "<p>Look:</p><pre class=\"rle\">x = 3, y = 3<br>bo$2bo$3o!</pre>",
        "Paste bo$2bo$3o! into it.",
        "I got this from run 3\nbo$2b\no$3o!\nWhat is it?",
        "Mine:\n[code]#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n[/code]",
        "https://catagolue.hatsya.com/object/xq4_456/b3s23",
        "It is at <http://catagolue.appspot.com/object/xq4_456/b3s23/>.",
        "catagolue.hatsya.com/object?apgcode=xq4_456&rule=b3s23#comments",
        "I found xq4_456! Is it new?",
        "Is xq4_456, then, the commonest?",
    ]);
    let ship = read("https://catagolue.hatsya.com/object/xq1_03_3/g3b2s").snapshot;
    assert_eq!((ship.rule().to_string(), ship.population()), ("/2/3".into(), 4));
    assert!(refusal("catagolue.hatsya.com/object/yl144_1_16_af/b3s23").contains("the apgcode of"));

    for two in
        ["[code]3o![/code] or [code]o![/code]", "3o!\nx = 1, y = 1\no!", "XXX\n...\nThen:\n.X\n.X"]
    {
        let first = read(two);
        assert_eq!((first.snapshot.population(), first.warnings), (3, vec![Warning::MorePatterns]));
    }
}

#[test]
fn what_golly_reads() {
    assert_gliders(&[
        "x = 3, y = 3, h = 5\nbo$2bo$3o!",
        "#Life 1.05\n#P -1 -1 glider\n.*\n..*\n***",
        "#P -1 -1 glider\n.*\n..*\n***",
        "!Rule: see the wiki\n.O\n..O\nOOO",
        "bw$2bq$3w!",
        "! dblife\n2k3h@!\n.O\n2.O\n3O",
    ]);
    assert_eq!(read("3w!").snapshot, read("3o!").snapshot);
    for (fields, rule) in [
        ("rule = B36/S23 (HighLife)", "B36/S23"),
        ("rule = B36/S23 HighLife", "B36/S23"),
        ("rule = B36/S23, h = 5", "B36/S23"),
        ("gen = 5, rule = B36/S23", "B36/S23"),
        ("rule = B36/S23:T20,20, gen = 5", "B36/S23:T20,20"),
        ("rule = Day & Night, gen=5", "B3678/S34678"),
    ] {
        for gap in ["\n", " "] {
            let cells = read(format!("x = 3, y = 1, {fields}{gap}3o!")).snapshot;
            assert_eq!(
                (cells.rule().to_string(), cells.population()),
                (rule.into(), 3),
                "{fields}"
            );
        }
    }
    for text in ["Rule: B36/S23\n###\n...", "!Rule: B36/S23 (HighLife)\nOOO", "#R 23/36\n0 0"] {
        assert_eq!(read(text).snapshot.rule().to_string(), "B36/S23", "{text}");
    }
    assert!(refusal("!Rule: B7/S34H\nOOO").contains("at most 6"));
}

#[test]
fn a_guess_is_said_to_be_one() {
    for (text, doubt) in [
        ("  *\n    *\n* * *", "every other column"),
        ("  ██\n    ██\n██████", "every other column"),
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", "the bolder was taken"),
        (".#.\n\n..#\n\n###", "every other line"),
        (".0.\n..0\n000", "the bolder was taken"),
    ] {
        let Pattern { snapshot, warnings, .. } = read(text);
        assert_eq!(shape(&snapshot), GLIDER, "{text}");
        assert!(warnings[0].to_string().contains(doubt), "{text}");
    }
    for (text, doubt) in [
        ("3 3\n1 0\n2 1\n0 2", "could be a size"),
        ("[0,1,0,0,0,1,1,1,1]", "could be a square board"),
        ("O*O\nOO*\n***", "both symbols"),
        ("...\n###\n...\n\n.#.\n.#.\n.#.", "several boards"),
    ] {
        assert!(format!("{:?}", read(text).warnings).contains(doubt), "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_has_a_slip_is_refused_with_the_reason() {
    for (text, reason) in [
        ("OXO\nOOX\nXXX", "either symbol could be the live cells"),
        ("0 0\n1 0\n0 1", "could be rows of cells or coordinates"),
        ("Cells: 1,0\n2,1\n0,2\n1,2\n2,2", "line 1, column 1: expected two coordinates"),
        ("x,y\nn/a,0\n2,1\n0,2\n1,2", "line 2, column 1: expected two coordinates"),
        ("x,y\n2,1\n0,2\n1,2\n2,", "line 5, column 1: expected two coordinates"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1", "line 1, column 1: the symbol '#'"),
        ("7 7\n8 8", "needs three cells"),
        (".#.\n..#\n#?#", "line 3, column 2: the symbol '?'"),
        (".#.\n..#\n### <- it", "line 3, column 5: the symbol '<'"),
        ("Here: .#.\n..#\n###", "line 1, column 1: the symbol 'H'"),
        ("0,1,0\n0,0,1\n1,2,1", "line 3, column 3: the symbol '2'"),
        ("[[0,1,0],[0,0,1],[1,2,1]]", "line 1, column 21: the symbol '2'"),
        ("1 0\n2 1\n0 2\n1 2 2 2", "line 4, column 1: expected two coordinates"),
    ] {
        assert!(refusal(text).contains(reason), "{text}: {}", refusal(text));
    }
    assert_eq!(read("x y\n0 0\n1 0\n0 1").snapshot, read("2o$o!").snapshot);
    assert_eq!(read("1,1\n1,1\n0,0").snapshot, read("2o$2o!").snapshot);
    for prose in ["sorry!", "top 10!", "---\n\n---", "Well...\n...\n...", "{\n}\n", "A"] {
        refusal(prose);
    }
}

#[test]
fn marks_that_are_dropped_are_reported() {
    for marked in ["x = 2, y = 1, rule = LifeHistory\nAB!", "[M2]\n#R LifeSuper\n1 0 0 3 0"] {
        assert_eq!(crate::without_marks(marked).warnings, [Warning::MarksLeftOut]);
    }
    assert_eq!(crate::without_marks("x = 2, y = 1, rule = LifeHistory\n2A!").warnings, []);
}

#[test]
fn no_control_character_of_a_file_reaches_a_message_or_a_note() {
    for text in
        ["x = 1, y = 1, rule = B3\u{1b}[2J/S\u{9b}\no!", "#MCell\n#GAME \u{1b}]0;\u{7}\n#L A"]
    {
        assert!(!refusal(text).contains(char::is_control), "{:?}", refusal(text));
    }
    assert_eq!(read("#N a\u{1b}[2J\no!").name.as_deref(), Some("a[2J"));
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        archive.start_file(*name, options).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_zip_archive_opens_if_it_holds_one_pattern() {
    let glider = ("ships/Glider.RLE", "bo$2bo$3o!");
    let alone = read(zipped(&[("ships/", ""), ("__MACOSX/ships/._Glider.RLE", "\0"), glider]));
    assert_eq!((shape(&alone.snapshot), alone.warnings), (GLIDER.into(), vec![]));
    let with_others = read(zipped(&[("notes.txt", "OOO"), glider, ("run.lua", "")]));
    assert_eq!((shape(&with_others.snapshot), with_others.warnings.len()), (GLIDER.into(), 1));

    assert!(refusal(zipped(&[glider, ("b.mc", "")])).contains("holds 2 patterns"));
    assert!(refusal(zipped(&[("README.txt", "OOO")])).contains("no pattern file"));
    assert!(refusal(zipped(&[("a.rle", "o?")])).starts_with("\"a.rle\": line 1, column 2"));
    assert!(refusal(&zipped(&[glider])[..60]).contains("zip data cannot be read"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_grid_reads_back_in_any_style(
        mut grid in (3..14usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(any::<bool>(), width), 2..14)),
        symbols in prop::sample::select(&[[".", "#"], [".", "O"], ["0", "1"], ["-", "X"], ["·", "■"], ["_", "x"]][..]),
        between in prop::sample::select(&["", " ", ",", ", ", "\t", " | "][..]),
        (start, end) in prop::sample::select(&[("", "\n"), ("  ", "\r\n"), ("[", "],\n"), ("{", "}, "), ("> ", "\n")][..]),
        before in prop::sample::select(&["", "My board, after a while:\n", "# board\n\n"][..]),
    ) {
        // Both symbols must occur, since a grid of only one symbol is read by different rules.
        (grid[0][0], grid[0][1]) = (true, false);
        let row = |row: &Vec<bool>| Vec::from_iter(row.iter().map(|&cell| symbols[usize::from(cell)])).join(between);
        let text: String = grid.iter().map(|cells| format!("{start}{}{end}", row(cells))).collect();
        let rows = (0..).zip(&grid);
        let live = rows.flat_map(|(y, row)| (0..).zip(row).filter(|cell| *cell.1).map(move |(x, _)| (x, y)));
        prop_assert_eq!(shape(&read(format!("{before}{text}")).snapshot), Vec::from_iter(live), "{}", text);
    }

    #[test]
    fn any_loose_text_is_read_or_refused(text in r#"([\[\](){}"';,|\n\t .#O01x2$!bé█>-]|\[code\]|\[/code\]|```|x = 1, y = 1|true|xq4_1|…){0,24}"#) {
        if let Err(error) = Pattern::read(text.as_bytes(), None) {
            prop_assert!(error.to_string().starts_with("line "));
        }
    }
}

#[test]
fn a_csv_may_have_other_columns() {
    assert_gliders(&[
        "id,x,y,note\n1,1,0,\"first, at the top\"\n2,2,1,\n3,0,2,7\n4,1,2,a\n5,2,2,b",
        "Y;X;alive\n0;0;false\n0;1;true\n1;2;true\n2;0;true\n2;1;true\n2;2;true",
    ]);
    assert!(refusal("gen,x,y\n0,1,0\n0,2,1\n1,0,2").contains("several generations"));
}

#[test]
fn a_row_with_further_symbols_is_never_dropped_as_prose() {
    for text in [".##.\n#..#\n.tH.", "0 1 0\n0 0 1\n1 2 1", "tH..\n.##.\n#..#"] {
        assert!(refusal(text).contains("the symbol"), "{text}: {}", refusal(text));
    }
    for circuit in [
        "Ht....\n.    .\n......",
        ".....\n.   .\n..tH.",
        " ..\nH  ...\n t.",
        "tH..........",
        "###\n# #\n@~#",
    ] {
        let error = Pattern::read(circuit.as_bytes(), "WireWorld".parse().ok()).unwrap_err();
        assert!(error.to_string().contains("the symbol"), "{circuit}: {error}");
    }
}

#[test]
fn an_array_holds_states_under_a_rule_that_has_them() {
    let array = b"0 3 3 0\n2 0 0 3\n0 1 3 0\n";
    let cells = Pattern::read(array, "WireWorld".parse().ok()).unwrap().snapshot.cells().unwrap();
    assert_eq!(Vec::from_iter(cells.into_iter().map(|(_, state)| state)), [3, 3, 2, 3, 1, 3]);
    let error = Pattern::read(array, "/2/3".parse().ok()).unwrap_err().to_string();
    assert!(error.contains("state 3"), "{error}");
}

#[test]
fn older_programs_leave_their_traces() {
    assert_gliders(&["! dblife\n3k2h@!\n.O\n2.O\n3O"]);
    for text in [
        "xq4_153/b36s23",
        "xq4_153, B36/S23",
        "#MCell 4.20\n#GAME Life\n#RULE 23/36\nx = 3, y = 3\nbo$2bo$3o!",
    ] {
        let cells = read(text).snapshot;
        assert_eq!((cells.population(), cells.rule().to_string()), (5, "B36/S23".into()), "{text}");
    }
}
