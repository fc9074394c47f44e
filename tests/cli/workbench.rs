//! `collide`, the figures of `identify`, and labels and tours in files and films.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{assert_fails, identity, lifelapse, stdout};

fn collisions(arguments: &str, home: &TempDir) -> Vec<Value> {
    let output = lifelapse(&format!("collide {arguments} --json"))
        .env("LIFELAPSE_HOME", home.path())
        .unwrap();
    let mut report: Value = serde_json::from_slice(&output.stdout).unwrap();
    serde_json::from_value(report["collisions"].take()).unwrap()
}

#[test]
fn each_collision_of_two_gliders_leaves_its_census() {
    let all = collisions("", &TempDir::new().unwrap());
    assert_eq!(all.len(), 71);
    for collision in all.iter().step_by(7) {
        let report = stdout("identify - --census --json", collision["rle"].as_str().unwrap());
        let report: Value = serde_json::from_str(&report).unwrap();
        assert_eq!((&report["census"], &collision["gliders"]), (&collision["census"], &json!(2)));
        assert_eq!(report["generation"], collision["generations"].to_string());
    }
}

#[test]
fn a_search_is_remembered_and_a_damaged_memory_is_passed_over() {
    let home = TempDir::new().unwrap();
    let (file, memory) = (home.path().join("tub.rle"), home.path().join("collisions/xs4_252.txt"));
    let found = collisions(&format!("tub -o {}", file.display()), &home);
    assert!(!found.is_empty() && found.iter().all(|it| it["census"] == json!({"xs4_252": 1})));
    assert_eq!(identity(&format!("{} --census", file.display()))["census"], json!({"xs4_252": 1}));

    let text = std::fs::read_to_string(&memory).unwrap();
    let first = &text[..text.find("!\n").unwrap() + 2];
    std::fs::write(&memory, format!("{first}End\n")).unwrap();
    assert_eq!(collisions("xs4_252", &home), found[..1]);
    std::fs::write(&memory, text.replace('$', "2$")).unwrap();
    assert_eq!(collisions("xs4_252", &home), found);
    assert_eq!(collisions("tub --gliders 2", &home), [] as [Value; 0]);
}

#[test]
fn what_cannot_be_made_is_refused_with_the_reason() {
    let fails = |arguments, status, message| {
        assert_fails(lifelapse(arguments).output().unwrap(), status, message)
    };
    fails("collide r-pentomino", 1, "a target is a still life, an oscillator or a spaceship");
    fails("collide tub --gliders 4", 2, "2..=3");
    fails("collide tub --gliders 2 -o tub.rle", 1, "no collision of up to 2 gliders");
    fails("render glider --camera tour -o a.gif", 1, "has no tour");
    fails("render glider --camera tour --loop -o a.gif", 2, "sets its own pace");
}

#[test]
fn identify_reports_heat_rotor_and_the_range_of_population() {
    let names = ["heat", "rotor", "stator", "volatility", "least_population", "most_population"];
    let figures = |pattern| Value::from_iter(names.map(|name| identity(pattern)[name].clone()));
    assert_eq!(figures("beacon"), json!([2.0, 2, 6, 0.25, 6, 8]));
    assert_eq!(figures("lwss"), json!([11.0, null, null, null, 9, 12]));
}

const TOUR: &str =
    "#C [[ THEME 4 LABEL 1 -6 8 \"Block\" ZOOM 8 PAUSE 1 T 10 GPS 10 ZOOM 16 \"Closer\" ]]\n2o$2o!";

#[test]
fn a_tour_is_filmed_with_its_views_labels_and_captions() {
    let folder = TempDir::new().unwrap();
    let film = |options: &str, input: &str| {
        let frames = folder.path().join(format!("{}", input.len() + options.len()));
        let command = format!(
            "render - --size 320x240 --fps 5 --colours #ffffff,#ffffff,#ffffff,#000000 {options} -o {}/",
            frames.display()
        );
        stdout(&command, input);
        let mut paths = Vec::from_iter(frames.read_dir().unwrap().map(|it| it.unwrap().path()));
        paths.sort();
        Vec::from_iter(paths.iter().map(|path| image::open(path).unwrap().into_rgb8()))
    };
    let frames = film("--camera tour", TOUR);
    let count = |frame: &image::RgbImage,
                 rows: std::ops::Range<u32>,
                 is_it: fn([u8; 3]) -> bool| {
        frame.enumerate_pixels().filter(|(_, y, pixel)| rows.contains(y) && is_it(pixel.0)).count()
    };
    let cells = [0, 5, 10].map(|index| count(&frames[index], 100..140, |it| it == [255; 3]));
    assert_eq!((frames.len(), cells), (11, [16 * 16, 16 * 16, 32 * 32]));
    let is_label = |[red, _, blue]: [u8; 3]| red > blue.saturating_add(60);
    assert!(count(&frames[0], 55..80, is_label) > 40 && count(&frames[0], 90..240, is_label) == 0);
    let captions = [5, 6].map(|index| count(&frames[index], 200..240, |it| it[0] > 128) > 0);
    assert_eq!(captions, [false, true]);
    // Any other camera draws the labels too, and leaves room for them.
    assert!(count(&film("--frames 1", TOUR)[0], 0..240, is_label) > 40);
}

#[test]
fn a_picture_with_one_pixel_for_each_cell_reads_back_however_large_it_is() {
    let folder = TempDir::new().unwrap();
    let (soup, picture) = ("--soup 4200x1100 --seed 3", folder.path().join("soup.png"));
    let picture = picture.display();
    stdout(&format!("render {soup} --view=-2100,-550,4200,1100 --size 4200x1100 -o {picture}"), "");
    let population =
        |input: &str| super::report(&format!("run {input} -g 0"), "")["population"].clone();
    assert_eq!(population(&format!("{picture} --invert --cell-pixels 1")), population(soup));
}
