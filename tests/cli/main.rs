//! Tests that run the built program as a user would, with no display.
#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests panic, and use files")]

mod duel;
mod failures;
mod inputs;
mod puzzles;
mod rules;
mod run;
mod search;
mod wonders;
mod words;
mod workbench;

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

fn stderr(command: &mut Command) -> String {
    String::from_utf8(command.unwrap().stderr).unwrap()
}

fn identity(arguments: &str) -> Value {
    serde_json::from_str(&stdout(&format!("identify {arguments} --json"), "")).unwrap()
}
