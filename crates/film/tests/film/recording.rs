//! Which generation each frame of a film shows.

use std::time::Duration;

use lifelapse_core::{Board, Deadline, Options};
use lifelapse_film::{Recording, Reel, Take, View};

use crate::{centred, drawn, plain, universe};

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

    fn reel(&self, seconds: u64) -> Option<Reel> {
        self.recording.reel(
            self.board.history(),
            Duration::from_secs(seconds),
            30.try_into().unwrap(),
            plain(),
            Options::default(),
        )
    }

    /// Reads each frame's generation from the picture.
    fn generations(&self, seconds: u64) -> Vec<u64> {
        let (mut reel, mut glider, mut found) =
            (self.reel(seconds).unwrap(), universe(GLIDER), Vec::new());
        loop {
            match reel.next_frame(Deadline::NEVER).unwrap() {
                Take::New(frame) => {
                    while drawn(&glider, centred(1.0, [90, 90]), plain()).pixels() != frame.pixels()
                    {
                        glider.advance(1, Deadline::NEVER).unwrap();
                        assert!(
                            glider.generation() < 300,
                            "frame {} shows no generation",
                            found.len()
                        );
                    }
                }
                Take::Repeat | Take::Pending => {}
                Take::End => return found,
            }
            found.push(glider.generation());
        }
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
    assert!(studio.reel(10).is_none());
    studio.run(0.9, 1.0, 60.0);
    assert!(studio.reel(10).is_none());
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
    assert_eq!(studio.reel(10).unwrap().frame_count(), 5);
}

#[test]
fn only_the_last_minute_is_kept() {
    let mut studio = Studio::new();
    studio.run(200.0, 1.0, 10.0);
    assert_eq!(studio.reel(1000).unwrap().frame_count(), 1800);
}

#[test]
fn a_film_is_even_and_fits_1080p() {
    let sizes = [
        ([801, 601], [802, 602]),
        ([3840, 2160], [1920, 1080]),
        ([1000, 3000], [360, 1080]),
        ([3, 1], [16, 16]),
    ];
    for (window, film) in sizes {
        let mut studio = Studio::new();
        studio.run(0.1, 10.0, 10.0);
        studio.view = centred(10.0, window);
        studio.run(0.1, 10.0, 10.0);
        let mut reel = studio.reel(1).unwrap();
        assert_eq!(reel.size(), film);
        assert!(
            matches!(reel.next_frame(Deadline::NEVER), Ok(Take::New(frame)) if frame.size() == film)
        );
    }
}
