//! Tests of paces, loops and cameras.

use image::RgbImage;
use lifelapse_film::{Camera, Pace, Script};

use crate::{board, filmed, plain, rate, staging};

const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// Returns the left, top, right and bottom of the frame's lit pixels.
fn lit(frame: &RgbImage) -> [u32; 4] {
    let points = frame.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 20);
    points.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y, _)| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}

fn film(pattern: &str, frames: u32, pace: Pace, camera: Camera) -> Vec<RgbImage> {
    filmed(
        Script::of_timeline(&board(pattern), 0, frames, pace, rate(30)).unwrap(),
        staging([320, 180], camera, plain()),
    )
}

#[test]
fn a_pace_gives_the_last_generation() {
    let cases = [
        (Pace::every(7), 11, 70),
        (Pace::every((1 << 53) + 1), 4, 3 * (1 << 53) + 3),
        (Pace::per_second(0.5), 121, 2),
        (Pace::per_second(0.5), 120, 1),
        (Pace::per_second(100.0), 31, 100),
        (Pace::every(3).accelerating(10.0), 19, 333_333_333_333_333_333),
        (Pace::every(16).accelerating(1.5), 5, 16 + 24 + 36 + 54),
    ];
    for (pace, frames, last) in cases {
        let script = Script::of_timeline(&board(GLIDER), 5, frames, pace, rate(30)).unwrap();
        assert_eq!(
            (script.frame_count(), script.generations()),
            (frames, [5, 5 + last]),
            "{pace:?}"
        );
    }
}

#[test]
fn fitting_holds_a_ships_whole_flight_but_lets_a_guns_gliders_go() {
    let flight = film(GLIDER, 40, Pace::every(4), Camera::Fit);
    let ([_, top, ..], [.., bottom]) = (lit(&flight[0]), lit(&flight[39]));
    assert!((1..45).contains(&top) && (135..179).contains(&bottom), "{top} {bottom}");

    let gun = film(GUN, 40, Pace::every(30), Camera::Fit);
    let ([left, _, right, _], [.., bottom]) = (lit(&gun[0]), lit(&gun[39]));
    assert!(right - left > 200 && bottom == 179);
}

#[test]
fn following_keeps_a_ship_in_the_middle_at_any_speed() {
    for pace in [Pace::every(1), Pace::every(1 << 40)] {
        for frame in film(GLIDER, 60, pace, Camera::Follow) {
            let [left, top, right, bottom] = lit(&frame);
            assert!(
                (left + right).abs_diff(320) < 30
                    && (top + bottom).abs_diff(180) < 30
                    && right - left > 20,
                "{pace:?}"
            );
        }
    }
}

#[test]
fn following_pulls_back_from_a_growing_pattern_without_losing_it() {
    // Under this rule a cell grows into a square at one cell a generation.
    let frames = film(
        "x = 1, y = 1, rule = B12345678/S012345678\no!",
        120,
        Pace::every(1).accelerating(1.15),
        Camera::Follow,
    );
    for frame in &frames[30..] {
        let [_, top, _, bottom] = lit(frame);
        assert!(top > 0 && bottom < 179 && bottom - top > 90, "{top} {bottom}");
    }
}

#[test]
fn a_loop_is_one_period_and_ends_where_it_began() {
    let mut look = plain();
    (look.trails, look.age, look.grid_lines) = (true, true, true);
    let looped = |period, shift, pace| {
        filmed(
            Script::of_loop(&board(GLIDER), period, shift, pace, look, rate(30)).unwrap(),
            staging([150, 150], Camera::Fit, look),
        )
    };
    let (once, twice) = (looped(4, [1, 1], Pace::every(1)), looped(8, [2, 2], Pace::every(1)));
    assert!(once.len() == 4 && once[0] != once[2] && twice[..4] == twice[4..]);
    assert_eq!(
        [Pace::every(3), Pace::every(2), Pace::per_second(10.0)].map(|pace| looped(
            4,
            [1, 1],
            pace
        )
        .len()),
        [4, 2, 12]
    );
}

#[test]
fn a_plain_loop_starts_at_the_present_and_on_a_torus_takes_a_lap() {
    for (rule, frames) in [("B3/S23", 4), ("B3/S23:T10,15", 120)] {
        let board = board(&format!("x = 3, y = 3, rule = {rule}\n{GLIDER}"));
        let script = Script::of_loop(&board, 4, [1, 1], Pace::every(1), plain(), rate(30)).unwrap();
        assert_eq!(
            (script.frame_count(), script.generations()),
            (frames, [0, u64::from(frames) - 1])
        );
    }
}
