//! `build`, `metafy` and `wonder`.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::lifelapse;

fn in_folder(folder: &TempDir) -> impl Fn(&str) -> String {
    |arguments| {
        String::from_utf8(lifelapse(arguments).current_dir(folder.path()).unwrap().stdout).unwrap()
    }
}

fn parsed(text: String) -> Value {
    serde_json::from_str(&text).unwrap()
}

#[test]
fn a_fleet_leaves_a_block_for_each_cell() {
    let folder = TempDir::new().unwrap();
    let run = in_folder(&folder);
    let fleet = parsed(run("build pulsar -o fleet.rle --json"));
    assert_eq!([&fleet["gliders"], &fleet["blocks"], &fleet["pitch"]], [96, 48, 5]);
    run(&format!("run fleet.rle -g {} -o built.rle", fleet["generations"]));
    let built = parsed(run("identify built.rle --census --json"));
    assert_eq!(
        (&built["kind"], &built["census"]),
        (&json!("still_life"), &json!({ "xs4_33": 48 }))
    );
}

#[test]
fn a_machine_is_read_as_its_board_a_generation_on() {
    let folder = TempDir::new().unwrap();
    let run = in_folder(&folder);
    let unit = parsed(run("metafy toad -o machine.mc --json"));
    run(&format!("run machine.mc -g {} -o later.mc", unit["period"]));
    run("metafy later.mc --read -o board.rle");
    let cells = |text: String| {
        Vec::from_iter(
            text.lines().filter(|it| !it.starts_with('#') || it.contains("Pos=")).map(String::from),
        )
    };
    assert_eq!(cells(run("run board.rle -g 0 -o -")), cells(run("run toad -g 1 -o -")));
}

#[test]
fn a_wonder_is_saved_with_its_tour() {
    let folder = TempDir::new().unwrap();
    let run = in_folder(&folder);
    assert_eq!(run("wonder").lines().count(), 8);
    run("wonder gun -o gun.rle");
    assert!(run("run gun.rle -g 0 -o -").contains("Bill Gosper won the prize."));
    let unknown = lifelapse("wonder computer -o out.rle").current_dir(folder.path()).output();
    super::assert_fails(unknown.unwrap(), 1, "there are fleet,");
}
