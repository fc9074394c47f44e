//! Tests of the formats other than RLE, and of round trips through every format that can be
//! written.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use lifelapse_core::{
    Cell, CellRect, Deadline, Engine, Format, Options, Pattern, Universe, Warning, WriteError,
};
use proptest::prelude::*;

use crate::{
    naive::{boards, engines, on},
    read, seeded,
};

fn cells(pattern: &Pattern) -> Vec<(i64, i64, u8)> {
    pattern
        .snapshot
        .cells()
        .unwrap()
        .into_iter()
        .map(|(Cell { x, y }, state)| (x, y, state))
        .collect()
}

fn written(pattern: &Pattern, name: &str) -> Result<Vec<u8>, WriteError> {
    let mut bytes = Vec::new();
    pattern.write(Format::for_file_name(name).unwrap(), &mut bytes).map(|_| bytes)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_glider_in_every_format_and_however_it_was_saved() {
    let glider = read("bo$2bo$3o!").snapshot;
    for text in [
        "!Name: Glider\n!\n.O.\n..O\nOOO\n",
        "\n.*\n..*\n***",
        ".o \n  o\nooo\n\n\n",
        "#Life 1.05\n#N\n#P 0 2\n***\n#P 1 0\n*\n\n.*\n",
        "#D no version\n#P\n.*\n..*\n***",
        "#Life 1.06\n2 2\n1 0\n+2\t1\n0 2\n1, 2\n1 0\n",
        "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
        "[M2] (golly 2.0)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
        "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#L .A$..B$\n#L 3\n#L A",
        "xq4_456",
    ] {
        let saved = [
            text.to_owned(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{}", text.replace('\n', " \n")),
        ];
        for bytes in
            saved.iter().map(|text| text.as_bytes().to_vec()).chain([gzip(text.as_bytes())])
        {
            assert_eq!(read(&bytes).snapshot, glider, "{}", bytes.escape_ascii());
        }
    }
    let marked = "[M2]\n#R LifeHistory\n1 2 0 0 1\n1 0 0 0 0\n1 0 0 3 1\n1 5 0 1 4\n2 0 0 1 2\n2 3 4 0 0\n3 0 5 0 6";
    assert_eq!(crate::without_marks(marked).snapshot, glider);
}

#[test]
fn small_cases() {
    assert_eq!(cells(&read("5o!")).len(), 5);
    assert_eq!(cells(&read("#N Two\n*\n\n*")), [(0, 0, 1), (0, 2, 1)]);
    assert_eq!(cells(&read("#P 3 3\nO\n#P 9 9\nO")), [(3, 3, 1), (9, 9, 1)]);
    assert_eq!(
        cells(&read([gzip(b"o"), gzip(b"2bo!"), b"\n\0".into()].concat())),
        [(0, 0, 1), (3, 0, 1)]
    );
    assert_eq!(cells(&read("O\n\nO")), [(0, 0, 1), (0, 2, 1)]);
    assert_eq!(cells(&read("#Life 1.06\n-7 20\n-6 20")), [(-7, 20, 1), (-6, 20, 1)]);
    assert_eq!(read("#Life 1.05\n#R 23/36\n*").snapshot.rule().to_string(), "B36/S23");
    assert_eq!(
        cells(&read("x = 4, y = 1, rule = /2/256\nApA\nyOo!")),
        [(0, 0, 1), (1, 0, 25), (2, 0, 255), (3, 0, 1)]
    );
    assert_eq!(cells(&read("[M2]\n#R /2/3\n1 2 0 0 0\n2 0 0 0 1")), [(0, 1, 2)]);
    assert_eq!(cells(&read("xs2_1y21zzx0w1")), [(0, 0, 1), (7, 0, 1), (6, 10, 1)]);

    let mcell = read(
        "#MCell 2.0\n#GAME Generations\n#RULE 345/2/30\n#BOARD 40x20\n#WRAP 1\n#D note\n#L 2B2.aC",
    );
    assert_eq!(
        (mcell.snapshot.rule().to_string(), &mcell.comments[..]),
        ("345/2/30:T40,20".into(), &["note".to_owned()][..])
    );
    assert_eq!(cells(&mcell), [(-2, 0, 2), (-1, 0, 2), (2, 0, 27)]);
}

#[test]
fn a_stated_rule_is_never_passed_over() {
    for text in [
        "#r23/36\n3o!",
        "#R B36/S23\n3o!",
        "x = 3, y = 1\n#r 23/36\n3o!",
        "#r 23/36\n***",
        "#Life 1.05\n#R23/36\n***",
        "!Rule: HighLife\nOOO",
    ] {
        let snapshot = read(text).snapshot;
        assert_eq!(
            (snapshot.rule().to_string(), snapshot.population()),
            ("B36/S23".into(), 3),
            "{text}"
        );
    }
}

#[test]
fn dark_opaque_pixels_are_alive() {
    let pixels = [[0, 0, 0, 255], [0, 0, 0, 20], [255, 255, 0, 255], [30, 0, 200, 200]];
    let picture = image::RgbaImage::from_fn(70, 2, |x, y| {
        image::Rgba(if x < 66 || y == 0 { [255; 4] } else { pixels[x as usize - 66] })
    });
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    assert_eq!(cells(&read(png.get_ref())), [(66, 1, 1), (69, 1, 1)]);
    assert!(Pattern::read(&png.get_ref()[..50], None).unwrap_err().to_string().contains("PNG"));
}

#[test]
fn errors_give_the_place_and_the_cause() {
    let deep = (4..10_000).fold("[M2]\n*$\n".to_owned(), |text, level| {
        text + &format!("{level} {} 0 0 0\n", level - 3)
    });
    for (text, expected) in [
        ("!only a comment", "line 1, column 1: there is no Life pattern"),
        ("!\n.O.\n.X.", "line 3, column 2: the symbol 'X' has no meaning in plaintext"),
        ("!\n.O.\n###", "line 3, column 1: the symbol '#' has no meaning in plaintext"),
        ("***\nChapter 1", "line 2, column 1: the symbol 'C' has no meaning"),
        ("#Life 1.06\n1 2 3", "line 2, column 1: expected two coordinates"),
        ("#Life 1.06\n1 9000000000000000000", "line 2, column 1: the pattern reaches the edge"),
        (
            "#Life 1.05\n#P 9223372036854775807 0\n.*",
            "line 3, column 1: the pattern reaches the edge",
        ),
        ("#Life 1.05\n#R 23/9H\n*", "line 2, column 4: cannot run the rule \"23/9H\""),
        ("[M2]\n*$\n4 1 2 0 0", "line 3, column 5: expected the number of an earlier node"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3, column 3: expected a node of half"),
        ("[M2]\n*$\n4 1 0", "line 3, column 6: expected four numbers"),
        ("[M2]\n........*$", "line 2, column 9: expected a leaf of at most"),
        ("[M2]\n1 0 2 0 0", "line 2, column 5: this cell is in state 2"),
        (&deep, "line 100, column 1: the pattern reaches the edge"),
        (
            "#MCell\n#GAME Vote for Life\n#RULE 56789\n#L A",
            "line 2, column 7: cannot run the rule \"Vote for Life\"",
        ),
        ("#MCell\n#RULE /2/3\n#L AC", "line 3, column 5: this cell is in state 3"),
        ("xq4_15y", "line 1, column 7: expected a digit after y"),
    ] {
        let message = Pattern::read(text.as_bytes(), None).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:.40}: {message}");
    }
}

#[test]
fn gzip_that_is_cut_short_or_endless_is_refused() {
    let zeros = gzip(&vec![0; 1 << 24]);
    assert!(
        Pattern::read(&zeros[..100], None)
            .unwrap_err()
            .to_string()
            .contains("gzip data cannot be read")
    );
    assert!(Pattern::read(&zeros.repeat(1000), None).unwrap_err().to_string().contains("512 MiB"));
}

/// Makes a square 2^`level` cells wide that is filled with blocks four cells apart.
fn field_of_blocks(level: u32) -> Pattern {
    read((4..=level).fold("[M2]\n**..**$**..**$$$**..**$**..**$\n".to_owned(), |text, level| {
        text + &format!("{level} {0} {0} {0} {0}\n", level - 3)
    }))
}

#[test]
fn a_macrocell_of_10_to_the_35_cells_is_never_expanded() {
    let field = field_of_blocks(60);
    assert_eq!(field.snapshot.population(), 1 << 118);
    assert_eq!(field.snapshot.bounds().map(CellRect::width), Some((1 << 60) - 2));

    let mut universe = Universe::new(&field.snapshot, Options::default()).unwrap();
    // A block that loses one cell grows it back.
    universe.set_cells(&[Cell::new(4_000_000_000_000, 5)], 0).unwrap();
    assert_eq!(universe.population(), (1 << 118) - 1);
    universe.advance(1 << 50, Deadline::NEVER).unwrap();
    let saved = written(&universe.snapshot().into(), "field.mc").unwrap();
    assert!(saved.len() < 2000 && read(saved).snapshot.population() == 1 << 118);

    assert!(Universe::new(&field.snapshot, on(Engine::Tiles)).is_err());
    for name in ["field.rle", "field.cells", "field.lif"] {
        assert!(matches!(written(&field, name), Err(WriteError::TooLarge)), "{name}");
    }
    assert_eq!(
        field.snapshot.with_rule("/2/3:T100,100".parse().unwrap()).unwrap().population(),
        2500
    );
}

#[test]
fn a_row_of_more_tiles_than_are_kept_loose_loads_whole() {
    let text = format!("x = 0, y = 0\n{}!", "o63b".repeat(300_000));
    let pattern = read(&text);
    assert_eq!(pattern.snapshot.population(), 300_000);
    assert_eq!(read(written(&pattern, "row.rle").unwrap()).snapshot, pattern.snapshot);
}

#[test]
fn a_format_says_what_it_cannot_hold() {
    let brain = read("x = 2, y = 1, rule = /2/3\nAB!");
    assert!(
        ["a.cells", "a.lif"]
            .iter()
            .all(|name| matches!(written(&brain, name), Err(WriteError::States)))
    );
    let warning =
        |text| read(text).write(Format::for_file_name("a.cells").unwrap(), Vec::new()).unwrap();
    assert_eq!([warning("#r 23/36\no!"), warning("o!")], [Some(Warning::LifeInGolly), None]);
    let flashing = read("#CXRLE Gen=1\n#r 23/03\no!")
        .write(Format::for_file_name("a.lif").unwrap(), Vec::new());
    assert_eq!(flashing.unwrap(), Some(Warning::GenerationNotSaved));
    assert_eq!(written(&read("bo2$o!"), "a.cells").unwrap(), b".O\n..\nO.\n");
}

#[test]
fn what_golly_or_this_reader_would_misread_is_warned_of() {
    let far = "#CXRLE Pos=2147483648,0\no!";
    for (text, name, warning) in [
        (far, "a.rle", Some(Warning::TooFarForGolly)),
        (far, "a.lif.gz", Some(Warning::TooFarForGolly)),
        (far, "a.mc", None),
        ("#CXRLE Pos=2147483000,0\no!", "a.rle", None),
        ("o19998bo!", "a.cells", Some(Warning::TooWideForGolly)),
        ("o19997bo!", "a.cells", None),
        ("#r B013568/S01\no!", "a.mc", Some(Warning::RuleNotForGolly)),
        ("#r B0123478/S01234678\no!", "a.mc", None),
        ("#CXRLE Gen=4\no!", "a.lif", Some(Warning::NotSaved("the generation"))),
    ] {
        let format = Format::for_file_name(name).unwrap();
        assert_eq!(read(text).write(format, Vec::new()).unwrap(), warning, "{text} as {name}");
        assert!(
            warning.is_none_or(|warning| warning.to_string().contains(" (.")),
            "names a format"
        );
    }
}

#[test]
fn comments_stay_comments() {
    let mut pattern = read("3o!");
    let comments = [
        "Rule: B36/S23",
        "rule: keep it small",
        "Name: no",
        " Author: no",
        "Comment: no",
        "###",
        "[code]o![/code]",
    ];
    pattern.comments = comments.map(String::from).into();
    for name in ["a.cells", "a.lif", "a.rle", "a.mc"] {
        assert_eq!(read(written(&pattern, name).unwrap()), pattern, "{name}");
    }
}

#[test]
fn a_format_that_refuses_the_cells_writes_nothing() {
    let (mut bytes, format) = (Vec::new(), Format::for_file_name("a.cells.gz").unwrap());
    assert!(read("#r /2/3\nAB!").write(format, &mut bytes).is_err() && bytes.is_empty());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_a_format_can_hold_survives(naive in boards(), options in engines(), generations in 0..9u64) {
        let mut universe = naive.universe(options);
        universe.advance(generations, Deadline::NEVER).unwrap();
        let mut pattern = Pattern::from(universe.snapshot());
        (pattern.name, pattern.author) = (Some("x = 1, o!".into()), Some("Ünal, 1971".into()));
        pattern.comments = vec!["#P 1 2".into(), String::new(), "  3o$ *".into()];

        for name in ["a.rle", "a.mc", "a.mc.gz"] {
            prop_assert_eq!(&read(written(&pattern, name).unwrap()), &pattern, "{}", name);
        }
        prop_assert!(written(&pattern, "a.rle").unwrap().split(|&byte| byte == b'\n').skip(7).all(|line| line.len() <= 70));
        if naive.rule.states == 2 {
            let [life, plain] = ["a.lif", "a.cells"].map(|name| read(written(&pattern, name).unwrap()));
            prop_assert_eq!((cells(&life), life.snapshot.rule()), (cells(&pattern), pattern.snapshot.rule()));
            let shape = crate::informal::shape;
            prop_assert_eq!((shape(&plain.snapshot), plain.snapshot.rule()), (shape(&pattern.snapshot), pattern.snapshot.rule()));
            for copy in [life, plain] {
                prop_assert_eq!((copy.name, copy.author, copy.comments), (pattern.name.clone(), pattern.author.clone(), pattern.comments.clone()));
            }
        }
    }

    #[test]
    fn any_text_is_read_or_refused(
        start in prop::sample::select(&["[M2]\n", "[M2]\n#R /2/5\n", "#Life 1.05\n", "#MCell\n#BOARD 9x9\n#L ", "!", "xp2_"][..]),
        rest in "([0-6] [0-3] [0-3] [0-3] [0-3]\n|[.*$OAaé#PRyz -]{0,5}\n?|#P -?[0-9]{1,19} 0\n|[0-9]{1,19}){0,12}",
    ) {
        if let Ok(pattern) = Pattern::read(format!("{start}{rest}").as_bytes(), None) {
            prop_assert_eq!(read(written(&pattern, "a.mc").unwrap()).snapshot, pattern.snapshot);
        }
    }
}

#[test]
fn every_format_keeps_the_rule_and_the_place_on_a_bounded_grid() {
    for rule in ["B36/S23", "B3/S23:P20,11", "B3/S23:K21*,10", "B2/S34H"] {
        let pattern = read(format!("#CXRLE Pos=4,-5\nx = 3, y = 3, rule = {rule}\nbo$2bo$3o!"));
        for name in ["a.cells", "a.lif", "a.rle", "a.mc"] {
            let again = read(written(&pattern, name).unwrap()).snapshot;
            assert_eq!(again.rule(), pattern.snapshot.rule(), "{name}");
            if rule.contains(':') {
                assert_eq!(again, pattern.snapshot, "{rule} as {name}");
            }
        }
    }
}

#[test]
fn a_pattern_that_a_given_grid_would_cut_is_centred_on_it() {
    let far = b"#CXRLE Pos=500,500\nbo$2bo$3o!";
    let pattern = Pattern::read(far, "B3/S23:T8,8".parse().ok()).unwrap();
    assert_eq!((pattern.snapshot.population(), pattern.warnings), (5, vec![]));
}

#[test]
fn letters_that_are_not_utf_8_are_reported() {
    let latin = read(b"#O J\xfcrgen\nbo$2bo$3o!");
    assert_eq!((latin.snapshot.population(), latin.warnings), (5, vec![Warning::NotUtf8]));
    assert!(Warning::NotUtf8.to_string().contains("Latin-1"));
    assert_eq!(read("#O Jürgen \u{fffd}\nbo$2bo$3o!").warnings, []);
}

#[test]
fn a_binary_file_is_refused_as_what_it_is() {
    let photo = |brand: &str| format!("\0\0\0\x18ftyp{brand}\0\0\0\0mif1{brand}\0\0\0o$o!");
    let noise = Vec::from_iter((0..4000u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8));
    for (bytes, words) in [
        (photo("heic").into_bytes(), "HEIC pictures cannot be read"),
        (photo("avif").into_bytes(), "AVIF pictures cannot be read"),
        (b"II*\0\x08\0\0\0\0\0o!".into(), "TIF pictures cannot be read"),
        (b"%PDF-1.7\n1 0 obj\n".into(), "PDF files cannot be read"),
        (b"\x93NUMPY\x01\0v\0{'descr': '|u1'}".into(), "NumPy"),
        (noise, "binary file"),
    ] {
        let error = Pattern::read(&bytes, None).unwrap_err().to_string();
        assert!(error.contains(words) && !error.contains("RLE"), "{error}");
    }
}

#[test]
fn a_zero_byte_in_a_comment_does_not_make_a_saved_pattern_binary() {
    let mut pattern = read("bo$2bo$3o!");
    pattern.comments = vec!["one\0two".into()];
    for name in ["a.rle", "a.mc", "a.lif", "a.cells"] {
        assert_eq!(read(written(&pattern, name).unwrap()).snapshot, pattern.snapshot, "{name}");
    }
}
