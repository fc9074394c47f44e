//! The binary from outside, with no display.
#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests panic, and use files")]

use std::{fs, process::Output};

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use serde_json::{Value, json};
use tempfile::TempDir;

const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!";
const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!";

fn lifelapse(arguments: &str) -> Command {
    let mut command = cargo_bin_cmd!("lifelapse");
    command
        .args(arguments.split_whitespace())
        .env_remove("DISPLAY")
        .env("LIFELAPSE_HOME", "no-such-folder");
    command
}

fn stdout(arguments: &str, input: &str) -> String {
    String::from_utf8(
        lifelapse(arguments).write_stdin(input).assert().success().get_output().stdout.clone(),
    )
    .unwrap()
}

fn report(arguments: &str, input: &str) -> Value {
    let mut report: Value =
        serde_json::from_str(&stdout(&format!("{arguments} --json"), input)).unwrap();
    assert!(
        report.as_object_mut().unwrap().remove("step_seconds").unwrap().as_f64().unwrap() >= 0.0
    );
    report
}

#[track_caller]
fn assert_fails(output: Output, status: i32, message: &str) {
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{stderr}");
    assert!(stderr.contains(message) && !stderr.contains("panicked"), "{stderr}");
}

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
fn until_stable_stops_early_and_says_when() {
    let output = lifelapse("run - -g 1e9 --until-stable --json").write_stdin(R_PENTOMINO).unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["population"], "116");
    assert!(report["generation"].as_str().unwrap().parse::<u64>().unwrap() < 2000);
    assert!(String::from_utf8(output.stderr).unwrap().contains("since generation 1,103"));
}

fn stderr(command: &mut Command) -> String {
    String::from_utf8(command.unwrap().stderr).unwrap()
}

#[test]
fn until_stable_waits_for_a_glider_that_is_on_its_way() {
    // A glider takes four generations to a cell.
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
    // It is back every 80 generations.
    let after =
        |generations| report(&format!("run glider --rule B3/S23:T20,20 -g {generations}"), "");
    assert_eq!(after("1000000000000012")["bounds"], after("12")["bounds"]);
}

#[test]
fn what_is_dropped_or_would_be_misread_is_said() {
    let folder = TempDir::new().unwrap();
    for (arguments, input, words) in [
        ("- -g 0 -o a.rle", "x = 2, y = 1, rule = LifeHistory\nAB!", "marks were dropped"),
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
fn a_picture_is_read_pixel_by_pixel_unless_flags_say_otherwise() {
    let folder = TempDir::new().unwrap();
    let blinker = |x: u32, y: u32| [255 * u8::from((10..40).contains(&x) && y / 10 == 1)].into();
    image::GrayImage::from_fn(60, 30, blinker).save(folder.path().join("a.png")).unwrap();
    let run = |flags: &str| {
        lifelapse(&format!("run a.png -g 0 -o - {flags}")).current_dir(&folder).unwrap()
    };

    let plain = run("");
    let said = String::from_utf8(plain.stderr).unwrap();
    assert!(said.contains("--invert") && said.contains("--cell-pixels 10"), "{said}");
    assert!(String::from_utf8(plain.stdout).unwrap().contains("x = 60, y = 30"));
    let told = run("--invert --cell-pixels 10");
    assert!(told.stdout.ends_with(b"\n3o!\n") && told.stderr.is_empty());
}

#[test]
fn a_catagolue_address_is_an_input() {
    let found = identity("https://catagolue.hatsya.com/object/xq4_153/b3s23");
    assert_eq!(found["name"], "Glider");
}

#[test]
fn wrong_usage_is_status_2() {
    for (arguments, message) in [
        ("run -", "--generations"),
        ("run -g 1", "--soup"),
        ("run - -g -1", "whole number"),
        ("run - -g 2^64", "largest count"),
        ("run - --soup 4x4 -g 1", "cannot be used with"),
        ("run - --seed 3 -g 1", "cannot be used with"),
        ("run --soup 0x4 -g 1", "width and a height"),
        ("run --soup 4x4 --density 35 -g 1", "from 0 to 1"),
        ("run - -g 1 -o - --json", "standard output"),
        ("run - -g 1 -o result.doc", "extension"),
        ("run - -g 1 --threads 0", "--threads"),
        ("--speed 0", "generations per second"),
    ] {
        assert_fails(lifelapse(arguments).output().unwrap(), 2, message);
    }
}

#[test]
fn a_failure_is_status_1_and_leaves_the_output_as_it_was() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("bad.rle"), "x = 3, y = 3\nbo$2b?o!").unwrap();
    fs::write(folder.path().join("kept.rle"), "precious").unwrap();
    for (arguments, message) in [
        ("run bad.rle -g 1 -o kept.rle", "bad.rle: line 2, column 6: '?'"),
        ("run absent.rle -g 1 -o kept.rle", "cannot read absent.rle"),
        ("run --soup 9x9 --rule W22 -g 1 -o kept.rle", "\"W22\""),
        ("run --soup 1000000x1000000 -g 1 -o kept.rle", "too large"),
        ("run --soup 9x9 --rule B2/S0 -g 1e6 --memory 1 -o kept.rle", "1 MiB"),
        ("run --soup 9x9 --rule /2/3 -g 1 -o new.cells", "only two states"),
        ("run xq4_15! -g 1", "xq4_15!: line 1, column 7"),
        ("run --soup 9x9 -g 1 -o absent/new.rle", "cannot write absent/new.rle"),
        #[cfg(feature = "game")]
        ("bad.rle", "bad.rle: line 2"),
    ] {
        assert_fails(lifelapse(arguments).current_dir(&folder).output().unwrap(), 1, message);
    }
    assert_eq!(fs::read_to_string(folder.path().join("kept.rle")).unwrap(), "precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(not(feature = "game"))]
#[test]
fn a_build_with_no_game_says_so() {
    assert_fails(lifelapse("glider").output().unwrap(), 1, "only the subcommands");
}

#[cfg(all(target_os = "linux", feature = "game"))]
#[test]
fn with_no_display_the_game_says_so() {
    assert_fails(lifelapse("").output().unwrap(), 1, "no display");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_run_and_leaves_no_file() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("short.rle"), "x = 9, y = 9\nbo$2bo$3o").unwrap();
    let mut run = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
    run.args("run short.rle -g 2^60 --engine tiles -o new.rle".split(' ')).current_dir(&folder);
    let mut run = run.stderr(Stdio::piped()).spawn().unwrap();
    // The warning that the file is cut short comes once the signal is being listened for.
    BufReader::new(run.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn what_a_killed_run_leaves_is_swept_and_what_a_running_one_uses_is_not() {
    use std::{process::Command, thread::sleep, time::Duration};

    let folder = TempDir::new().unwrap();
    let count = || fs::read_dir(&folder).unwrap().count();
    fs::write(folder.path().join(".lifelapse-backup"), "").unwrap();
    let save = || lifelapse("run glider -g 0 -o a.rle").current_dir(&folder).assert().success();
    save();
    for (output, hidden) in [("a.gif", 1), ("frames/", 2)] {
        let mut render = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
        render.args("render glider --frames 1e5 --view 0,0,64,36 -o".split(' ')).arg(output);
        let mut render = render.current_dir(&folder).spawn().unwrap();
        // It first tries the folder with a file that it removes at once.
        let is_writing =
            |_| (0..2).all(|_| (sleep(Duration::from_millis(50)), count()).1 == 2 + hidden);
        let has_begun = (0..1000).any(is_writing);
        save();
        let while_running = count();
        render.kill().and_then(|()| render.wait()).unwrap();
        assert_eq!((has_begun, while_running, count()), (true, 2 + hidden, 2 + hidden));
        save();
        assert_eq!(count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_compressing_of_a_file() {
    let folder = TempDir::new().unwrap();
    let script = "(until [ -n \"$(find . -type f -size +0)\" ]; do sleep 0.02; done; kill -INT $$) & exec \"$@\"";
    let mut command = Command::new("sh");
    command.args(["-c", script, "sh", env!("CARGO_BIN_EXE_lifelapse")]).current_dir(&folder);
    command.args("run --soup 8000x8000 -g 0 -o a.rle.gz".split(' ')).assert().code(130);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn render_refuses_what_it_cannot_make_before_any_work() {
    let folder = TempDir::new().unwrap();
    let cases = [
        ("-o a.mp4 --frames 0", "from 1 to 216,000 frames"),
        ("-o a.mp4 --frames 1e9", "from 1 to 216,000 frames"),
        ("-o a.mp4 --size 100000x100000", "7,680 pixels"),
        ("-o a.avi", "the extension of -o picks the format"),
        ("-o a.png --frames 2", "one picture"),
        ("-o a.gif --fps 200", "at most 100 frames a second"),
        ("-o a/ --theme plaid", "possible values"),
        ("-o a.gif --view 0,0,0,5", "a width and a height"),
        ("-o a.gif --loop --accelerate 2", "cannot be used with"),
    ];
    for (arguments, cause) in cases {
        let output = lifelapse(&format!("render missing.rle {arguments}"))
            .current_dir(&folder)
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && stderr.contains(cause), "{arguments}: {stderr}");
    }
    for arguments in ["-o a.gif --loop", "-o a/ --step 2^63", "-o a.mp4 --accelerate 10"] {
        lifelapse(&format!("render - {arguments}"))
            .current_dir(&folder)
            .write_stdin(R_PENTOMINO)
            .assert()
            .code(1);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_render_that_is_interrupted_or_runs_out_of_room_leaves_things_as_they_were() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.mp4"), "old").unwrap();
    // Past the shell's limit on file size, a write fails as on a full disk.
    let full = "trap '' XFSZ; ulimit -f 20; exec \"$@\"";
    let interrupted = "(until ls -A | grep -q '^.lifelapse-'; do sleep 0.1; done; sleep 0.5; kill -INT $$; kill -TERM $$) & exec \"$@\"";
    for (script, code) in [(full, 1), (interrupted, 130)] {
        for output in ["a.mp4", "a.gif", "new/frames/"] {
            let mut command = Command::new("sh");
            command
                .args(["-c", script, "sh", env!("CARGO_BIN_EXE_lifelapse")])
                .current_dir(&folder);
            command
                .args("render --soup 600x300 --frames 1e5 --view -320,-180,640,360 -o".split(' '))
                .arg(output)
                .assert()
                .code(code);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{output}");
        }
    }
    assert_eq!(fs::read_to_string(folder.path().join("a.mp4")).unwrap(), "old");
}

fn identity(arguments: &str) -> Value {
    serde_json::from_str(&stdout(&format!("identify {arguments} --json"), "")).unwrap()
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
            && text("library p15").lines().count() == 1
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

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for arguments in ["library", "identify glider", "run acorn -g 9 -o -", "completions zsh"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_lifelapse"));
        let output = command.args(arguments.split(' ')).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]), "{arguments}");
    }
}
