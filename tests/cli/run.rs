//! Tests of the reports and the files of `lifelapse run`.

use super::*;

#[test]
fn json_reports_the_result() {
    let bounds = json!({ "x": "250000", "y": "250000", "width": "3", "height": "3" });
    let expected =
        json!({ "generation": "1000000", "population": "5", "rule": "B3/S23", "bounds": bounds });
    assert_eq!(report("run - -g 1e6", GLIDER), expected);
    assert_eq!(
        report("run - -g 1103 --threads 1 --engine tiles", R_PENTOMINO)["population"],
        "116"
    );
    assert_eq!(
        report("run - -g 2^60", "o!"),
        json!({
            "generation": "1152921504606846976", "population": "0", "rule": "B3/S23", "bounds": null
        })
    );
}

#[test]
fn text_reports_the_result() {
    let expected =
        "generation  4\npopulation  5\nrule        B3/S23\nbounds      3 x 3 at (1, 1)\n";
    assert_eq!(stdout("run - -g 4", GLIDER), expected);
}

#[test]
fn a_saved_file_carries_on_where_it_stopped() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("glider.rle"), GLIDER).unwrap();
    for _ in 0..2 {
        lifelapse("run glider.rle -g 8 -o glider.rle").current_dir(&folder).assert().success();
    }
    let expected = "#CXRLE Pos=4,4 Gen=16\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(fs::read_to_string(folder.path().join("glider.rle")).unwrap(), expected);
    assert_eq!(stdout("run - -g 2^4 -o -", GLIDER), expected);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_extension_picks_the_format_and_the_content_is_read_back() {
    let folder = TempDir::new().unwrap();
    for (name, start) in [
        ("a.cells", &b"!Name: xq4_153\n"[..]),
        ("a.LIF", b"#Life 1.06"),
        ("a.mc", b"[M2]"),
        ("a.rle.gz", b"\x1f\x8b"),
    ] {
        lifelapse(&format!("run xq4_153 -g 0 -o {name}")).current_dir(&folder).assert().success();
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
        let output = lifelapse(&format!("run {name} -g 0 -o -")).current_dir(&folder).unwrap();
        assert!(
            output.stdout.ends_with(b"#N xq4_153\nx = 3, y = 3, rule = B3/S23\n3o$2bo$bo!\n"),
            "{name}"
        );
    }
}

#[test]
fn every_engine_gives_the_same_file() {
    let result =
        |engine| stdout(&format!("run --soup 100x100 -g 12345 -o - --engine {engine}"), "");
    assert_eq!([result("hashlife"), result("auto")], [result("tiles"), result("tiles")]);
}

#[test]
fn until_stable_stops_early_and_says_when() {
    let output = lifelapse("run - -g 1e9 --until-stable --json").write_stdin(R_PENTOMINO).unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["population"], "116");
    assert!(report["generation"].as_str().unwrap().parse::<u64>().unwrap() < 2000);
    assert!(String::from_utf8(output.stderr).unwrap().contains("since generation 1,103"));
}

#[test]
fn until_stable_waits_for_a_glider_that_is_on_its_way() {
    // A glider takes four generations to move one cell.
    let cases = [
        ("bo$2bo$3o2000$2002b2o$2002b2o!", 7_900),
        ("x = 3, y = 3, rule = B3/S23:P1000,1000\nbo$2bo$3o!", 1_900),
    ];
    for (pattern, arrival) in cases {
        let settled = report("run - --until-stable", pattern);
        assert!(settled["generation"].as_str().unwrap().parse::<u64>().unwrap() > arrival);
        assert_eq!(settled["population"], report("run - -g 20000", pattern)["population"]);
    }
    let said = stderr(&mut lifelapse("run glider --until-stable"));
    assert!(said.contains("Spaceship: c/4 diagonal"), "{said}");
}

#[test]
fn a_glider_goes_round_a_torus_any_number_of_times() {
    // On this torus the glider is back in its place every 80 generations.
    let after =
        |generations| report(&format!("run glider --rule B3/S23:T20,20 -g {generations}"), "");
    assert_eq!(after("1000000000000012")["bounds"], after("12")["bounds"]);
}
