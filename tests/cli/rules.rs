//! Tests of the flags `--rules` and `--marks`.

use super::*;

/// Returns the text of a table in which a lone cell in state 1 changes to `state`.
fn table(name: &str, state: u8) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:6\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{state}\n"
    )
}

#[test]
fn a_table_is_looked_for_in_each_place_in_turn() {
    let root = TempDir::new().unwrap();
    let places = ["home/rules", "second", "first", "patterns"];
    places.iter().for_each(|place| fs::create_dir_all(root.path().join(place)).unwrap());
    let (file, cells) = (root.path().join("patterns/a.rle"), "x = 1, y = 1, rule = Mine\nA!\n");
    fs::write(&file, cells).unwrap();
    let run = || {
        let mut command = lifelapse("run patterns/a.rle -g 1 -o - --rules first --rules second");
        command.current_dir(&root).env("LIFELAPSE_HOME", "home").output().unwrap()
    };
    let result = || String::from_utf8(run().stdout).unwrap().lines().nth(2).unwrap().to_owned();

    for place in ["no Mine.rule in ", "patterns or first or second or home"] {
        assert_fails(run(), 1, place);
    }
    for (state, place) in (1..).zip(places) {
        fs::write(root.path().join(place).join("Mine.rule"), table("Mine", state)).unwrap();
        assert_eq!(result(), format!("{}!", char::from(b'@' + state)));
    }
    let beside = root.path().join("patterns/Mine.rule");
    fs::write(&beside, table("Mine", 6)).unwrap();
    assert_fails(run(), 1, "line 6: there is no state 6");
    // As in Golly, a table is found by its file's name and not by the name inside, and a file with
    // no table is skipped.
    fs::write(&beside, table("Yours", 1)).unwrap();
    assert_eq!(result(), "A!");
    fs::write(&beside, "@RULE Mine\n@COLORS\n1 255 0 0\n").unwrap();
    assert_eq!(result(), format!("{}!", char::from(b'@' + places.len() as u8 - 1)));
    fs::write(&file, table("Mine", 5) + cells).unwrap();
    assert_eq!(result(), "E!");
}

#[test]
fn marks_are_kept_unless_refused() {
    let blinker = "x = 3, y = 1, rule = LifeHistory\n3C!";
    for flag in ["", "--marks"] {
        let result = stdout(&format!("run - -g 1 -o - {flag}"), blinker);
        assert!(result.ends_with("rule = LifeHistory\n.A$DCD$.A!\n"));
    }
    assert_eq!(report("run - -g 1", blinker)["population"], "3");
    assert!(stdout("run - -g 1 -o - --marks=false", blinker).ends_with("rule = B3/S23\no$o$o!\n"));
}
