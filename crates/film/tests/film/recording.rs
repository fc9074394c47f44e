//! Tests of which generation each frame of a recorded film shows.

use std::time::Duration;

use image::RgbImage;
use lifelapse_core::{Board, Deadline, Options};
use lifelapse_film::{Camera, Recording, Script, View};

use crate::{centred, drawn, filmed, plain, rate, staging, universe};

const GLIDER: &str = "#CXRLE Pos=-40,-40\nbo$2bo$3o!";

struct Studio {
    board: Board,
    recording: Recording,
    view: View,
}

impl Studio {
    fn new() -> Self {
        let board = Board::new(universe(GLIDER).snapshot(), Options::default()).unwrap();
        Self { board, recording: Recording::default(), view: centred(1.0, [90, 90]) }
    }

    /// Runs as the game does, at `speed` generations a second on a screen of `hertz`.
    fn run(&mut self, seconds: f64, speed: f64, hertz: f64) {
        let start = self.board.universe().generation();
        for refresh in 0..=(seconds * hertz) as u32 {
            let due = f64::from(refresh) / hertz * speed;
            let behind = start + due as u64 - self.board.universe().generation();
            self.board.advance(behind, Deadline::NEVER).unwrap();
            let elapsed = Duration::from_secs_f64(f64::from(refresh.min(1)) / hertz);
            let age = Duration::from_secs_f64(due.fract() / speed);
            self.recording.record(elapsed, self.board.moment(), age, self.view);
        }
    }

    fn script(&self, seconds: u64) -> Option<Script> {
        self.recording.script(self.board.history(), Duration::from_secs(seconds), rate(30))
    }

    /// Reads each frame's generation from the picture.
    fn generations(&self, seconds: u64) -> Vec<u64> {
        let mut glider = universe(GLIDER);
        let frames =
            filmed(self.script(seconds).unwrap(), staging([90, 90], Camera::AsSeen, plain()));
        let generation = |frame: RgbImage| {
            while drawn(&glider, self.view, plain()).pixels().as_flattened() != frame.as_raw() {
                glider.advance(1, Deadline::NEVER).unwrap();
                assert!(glider.generation() < 300, "a frame shows no generation");
            }
            glider.generation()
        };
        frames.into_iter().map(generation).collect()
    }
}

#[test]
fn the_pace_is_even_on_any_screen() {
    for hertz in [50.0, 59.94, 75.0, 144.0] {
        let mut studio = Studio::new();
        studio.run(5.02, 30.0, hertz);
        assert_eq!(studio.generations(2), Vec::from_iter(91..=150), "{hertz} Hz");
    }
}

#[test]
fn a_short_run_is_filmed_from_its_start_to_its_end() {
    let mut studio = Studio::new();
    studio.run(0.35, 10.0, 100.0);
    assert_eq!(studio.generations(10), [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3]);
}

#[test]
fn there_is_no_film_until_a_generation_has_passed() {
    let mut studio = Studio::new();
    assert!(studio.script(10).is_none());
    studio.run(0.9, 1.0, 60.0);
    assert!(studio.script(10).is_none());
}

#[test]
fn the_old_film_lasts_until_a_new_run_steps() {
    let mut studio = Studio::new();
    studio.run(1.05, 10.0, 100.0);
    for _ in 0..2 {
        studio.board.replace(Board::default());
        studio.run(0.05, 10.0, 100.0);
        assert_eq!(studio.generations(10).last(), Some(&10));
    }
    studio.run(0.1, 10.0, 100.0);
    assert_eq!(studio.script(10).unwrap().frame_count(), 5);
}

#[test]
fn only_the_last_minute_is_kept() {
    let mut studio = Studio::new();
    studio.run(200.0, 1.0, 10.0);
    assert_eq!(studio.script(1000).unwrap().frame_count(), 1800);
}

#[test]
fn generations_that_a_slow_window_passed_over_are_in_the_film() {
    let mut studio = Studio::new();
    studio.run(2.0, 15.0, 4.0);
    let mut generations = studio.generations(10);
    generations.dedup();
    assert_eq!(generations, Vec::from_iter(0..=30));
}

#[test]
fn a_run_knows_whether_it_outpaced_a_frame_rate() {
    for (speed, outpaces) in [(15.0, false), (30.0, false), (60.0, true)] {
        let mut studio = Studio::new();
        studio.run(1.0, speed, 60.0);
        assert_eq!(studio.recording.outpaces(Duration::from_secs(10), rate(30)), outpaces);
    }
}
