//! Tests of wrong usage, failures and interrupts, and of the files that they leave behind.

use super::*;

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
        ("run bad.rle -g 1 -o kept.rle", "bad.rle: line 2, column 6: the symbol '?'"),
        ("run absent.rle -g 1 -o kept.rle", "cannot read absent.rle"),
        ("run --soup 9x9 --rule W23 -g 1 -o kept.rle", "\"W23\""),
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
    // The warning about the truncated file is printed only after the signal handler is installed.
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
        // The command first tests the folder with a file that it removes at once, so the count must
        // hold twice in a row.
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
        ("-o a.gif --max-size 5", "only for an .mp4"),
        ("-o a.mp4 --max-size 0", "a number above 0"),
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
    for arguments in [
        "-o a.gif --loop",
        "-o a/ --step 2^63",
        "-o a.mp4 --accelerate 10",
        "-o a.mp4 --max-size 0.001",
    ] {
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

#[cfg(unix)]
#[test]
fn what_is_not_a_file_is_not_replaced_by_one() {
    let folder = TempDir::new().unwrap();
    for (name, command) in
        [("a.haul", "search --soups 1"), ("a.rle", "run glider -g 1"), ("a.png", "render glider")]
    {
        let pipe = folder.path().join(name);
        Command::new("mkfifo").arg(&pipe).assert().success();
        let output = lifelapse(&format!("{command} -o {name}")).current_dir(&folder).output();
        assert_fails(output.unwrap(), 1, "a device or a pipe");
        assert!(pipe.exists() && !pipe.is_file());
    }
}

#[test]
fn a_format_that_cannot_hold_the_rule_is_refused_before_the_run() {
    let folder = TempDir::new().unwrap();
    // This soup spreads for ever, so the run would never end.
    let mut command = lifelapse("run --soup 64x64 --rule 345/2/4 -g 1e9 -o a.cells");
    assert_fails(command.current_dir(&folder).output().unwrap(), 1, "a.cells");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_identifying_of_a_soup_that_spreads() {
    let mut command = Command::new("sh");
    let script = "(sleep 2; kill -INT $$) & exec \"$@\"";
    command.args(["-c", script, "sh", env!("CARGO_BIN_EXE_lifelapse")]);
    command.args("identify --soup 2048x2048 --rule 345/2/4".split(' ')).assert().code(130);
}
