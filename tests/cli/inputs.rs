//! Tests of inputs given as names, pictures, soups and addresses, of their warnings, and of shell
//! completions.

use super::*;

#[test]
fn the_rule_can_be_replaced() {
    assert_eq!(report("run - -g 1 --rule Seeds", "2o!")["population"], "4");
    // A glider that meets the corner of a plane becomes a block.
    let cornered = report("run - -g 100 --rule B3/S23:P10,10", GLIDER);
    assert_eq!(cornered["bounds"], json!({ "x": "3", "y": "3", "width": "2", "height": "2" }));
}

#[test]
fn soups_follow_their_seed_and_density() {
    let soup = |options: &str| stdout(&format!("run --soup 40x30 -g 0 -o - {options}"), "");
    assert_eq!(soup(""), soup("--seed 0 --density 0.35"));
    assert_ne!(soup(""), soup("--seed 1"));
    let full = report("run --soup 41x30 --density 1 -g 0", "");
    assert_eq!(full["bounds"], json!({ "x": "-20", "y": "-15", "width": "41", "height": "30" }));
    assert_eq!(full["population"], "1230");
}

#[test]
fn what_is_dropped_or_would_be_misread_is_said() {
    let folder = TempDir::new().unwrap();
    for (arguments, input, words) in [
        (
            "- -g 0 -o a.rle --marks=false",
            "x = 2, y = 1, rule = LifeHistory\nAB!",
            "marks were dropped",
        ),
        ("r-pentomino -g 1e10 -o a.rle", "", "macrocell (.mc)"),
        ("- -g 0 -o a.cells", "o20000bo!", "RLE (.rle)"),
        ("- -g 0 -o a.mc --rule B013568/S01", "3o!", "RLE (.rle)"),
    ] {
        let said =
            stderr(lifelapse(&format!("run {arguments}")).current_dir(&folder).write_stdin(input));
        assert!(said.starts_with("warning: ") && said.contains(words), "{arguments}: {said}");
    }
}

#[test]
fn a_picture_is_read_as_it_is_drawn_unless_flags_say_otherwise() {
    let folder = TempDir::new().unwrap();
    let blinker = |x: u32, y: u32| [255 * u8::from((10..40).contains(&x) && y / 10 == 1)].into();
    image::GrayImage::from_fn(60, 30, blinker).save(folder.path().join("a.png")).unwrap();
    let run = |flags: &str| {
        lifelapse(&format!("run a.png -g 0 -o - {flags}")).current_dir(&folder).unwrap()
    };

    for flags in ["", "--invert --cell-pixels 10"] {
        let read = run(flags);
        assert!(read.stdout.ends_with(b"\n3o!\n") && read.stderr.is_empty(), "{flags}");
    }
    let each_pixel = String::from_utf8(run("--invert=false --cell-pixels 1").stdout).unwrap();
    assert!(each_pixel.contains("x = 60, y = 30"));
}

#[test]
fn a_catagolue_address_is_an_input() {
    let found = identity("https://catagolue.hatsya.com/object/xq4_153/b3s23");
    assert_eq!(found["name"], "Glider");
}

#[test]
fn identify_tries_as_many_generations_as_it_is_asked_to() {
    let early = identity("r-pentomino --limit 1e3");
    assert_eq!((&early["kind"], &early["limit"]), (&json!("unknown"), &json!(1000)));
    // This glider takes longer to reach the block, which destroys it, than is tried by default.
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("far.rle");
    fs::write(&file, "bo$2bo$3o40000$40002b2o$40002b2o!").unwrap();
    let kind = |flags| identity(&format!("{} {flags}", file.display()))["kind"].clone();
    assert_eq!([kind(""), kind("--limit 2e5")], ["unknown", "dies"]);
}

#[test]
fn identify_reports_the_kind_the_motion_and_the_names() {
    let glider = identity("xq4_153");
    let fields = ["kind", "period", "dx", "dy", "apgcode", "name", "speed"]
        .map(|field| glider[field].clone());
    assert_eq!(
        Value::from(fields),
        json!(["spaceship", 4, 1, -1, "xq4_153", "Glider", "c/4 diagonal"])
    );

    let ash = identity("r-pentomino --census");
    assert_eq!(
        (&ash["kind"], &ash["generation"], &ash["census"]["xq4_153"]),
        (&json!("settles"), &json!("1103"), &json!(6))
    );
    let gun = identity("Gosper_Glider_Gun --census");
    assert_eq!(
        json!([gun["kind"], gun["period"], gun["census"], gun["apgcode"]]),
        json!(["gun", 30, null, null])
    );
    assert!(stdout("identify - --census", R_PENTOMINO).contains("8  Block"));
}

#[test]
fn a_name_is_an_input_unless_a_file_has_it_and_a_slip_gets_a_suggestion() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("library")).unwrap();
    fs::write(folder.path().join("library/My thing.rle"), "4o!").unwrap();
    fs::write(folder.path().join("glider"), "2o!").unwrap();
    let run = |arguments: &str| {
        lifelapse(arguments)
            .current_dir(&folder)
            .env("LIFELAPSE_HOME", folder.path())
            .output()
            .unwrap()
    };
    let text = |arguments: &str| String::from_utf8(run(arguments).stdout).unwrap();
    for (name, population) in [("glider", 2), ("lwss", 9), ("my-thing", 4)] {
        assert!(
            text(&format!("run {name} -g 0")).contains(&format!("population  {population}\n")),
            "{name}"
        );
    }
    let slip = run("run gosper-glidergnu -g 0");
    assert!(
        slip.status.code() == Some(1)
            && String::from_utf8(slip.stderr).unwrap().contains("gosper-glider-gun?")
    );

    assert!(text("library").lines().count() > 120 && text("library").contains("my-thing"));
    assert!(
        text("library period 15").starts_with("pentadecathlon ")
            && text("library p15").lines().count() == 2
    );
    assert!(text("library (2,1)c/6").starts_with("sir-robin "));
    assert_eq!(run("library plusar").status.code(), Some(1));
}

#[test]
fn completions_know_the_subcommands_and_the_themes() {
    for shell in ["bash", "fish", "zsh"] {
        let script = stdout(&format!("completions {shell}"), "");
        assert!(script.contains("identify") && script.contains("blueprint"), "{shell}");
    }
}
