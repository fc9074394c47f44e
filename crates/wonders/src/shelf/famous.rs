//! The tours of the library's patterns.

use anyhow::{Context, Result};
use lifelapse_core::{Cell, Pattern, Snapshot, library};

use super::tour::{Tour, View};

pub const GUN: &str = "Gosper glider gun";
pub const BREEDER: &str = "Breeder 1";
pub const R_PENTOMINO: &str = "R-pentomino";
pub const CLOCK: &str = "WireWorld clock";
pub const ANT: &str = "Langton's ant";

pub fn later(name: &str, generation: u64) -> Result<Snapshot> {
    Ok(open(name)?.0.snapshot.advanced(generation)?)
}

/// Returns a library pattern, and a function that gives a view so far from its middle and so wide.
fn open(name: &str) -> Result<(Pattern, impl Fn(i64, i64, f64) -> View)> {
    let pattern = library::named(name).context("it is not in the library")?.pattern(None)?;
    let middle = pattern.snapshot.bounds().map_or(Cell::default(), |it| it.centre());
    Ok((pattern, move |right, down, width| View(middle.offset(right, down), width)))
}

/// The view of all that a pattern has become in a generation.
fn whole(pattern: &Pattern, generation: u64) -> Result<View> {
    Ok(View::of(pattern.snapshot.advanced(generation)?.bounds().context("it has died")?))
}

pub fn gun() -> Result<Pattern> {
    let (pattern, view) = open(GUN)?;
    let tour = Tour::from(
        view(0, 0, 50.0),
        "In 1970 Conway offered $50 for a pattern that grows for ever.",
    )
    .to(
        30,
        view(0, 2, 50.0),
        6.0,
        "Two shuttles bounce between two blocks, and meet in the middle.",
    )
    .to(90, view(2, 6, 56.0), 6.0, "Each meeting makes a glider, and leaves the shuttles unharmed.")
    .to(300, view(18, 28, 130.0), 7.0, "Every 30 generations there is another.")
    .to(
        1200,
        view(100, 110, 420.0),
        7.0,
        "Bill Gosper won the prize. Life's computers are made of streams like this.",
    );
    Ok(tour.and_wait().of(pattern))
}

pub fn breeder() -> Result<Pattern> {
    let (pattern, _) = open(BREEDER)?;
    let tour =
        Tour::from(whole(&pattern, 0)?, "This is a fleet of spaceships that throw out gliders.")
            .to(
                600,
                whole(&pattern, 600)?,
                9.0,
                "The gliders collide, and each group of them builds a glider gun.",
            )
            .to(
                2400,
                whole(&pattern, 2400)?,
                9.0,
                "Every gun fires for ever, and the fleet never stops building.",
            )
            .to(
                9600,
                whole(&pattern, 9600)?,
                9.0,
                "So the gliders fill a triangle. In twice the time, there are four times as many.",
            );
    Ok(tour.and_wait().of(pattern))
}

pub fn r_pentomino() -> Result<Pattern> {
    let (pattern, view) = open(R_PENTOMINO)?;
    let tour = Tour::from(
        view(0, 0, 20.0),
        "Every other joined-up shape of five cells comes to rest quickly.",
    )
    .to(30, view(-2, 0, 40.0), 6.0, "This one does not.")
    .to(
        69,
        view(-8, -2, 70.0),
        5.0,
        "At generation 69 it throws out a glider, the first that anyone saw.",
    )
    .and_wait()
    .to(500, view(0, 0, 130.0), 11.0, "It boils on, and leaves blocks and blinkers behind.")
    .to(
        1103,
        view(18, 8, 170.0),
        12.0,
        "It settles at generation 1,103, with 116 cells. Six gliders have flown away.",
    );
    Ok(tour.and_wait().of(pattern))
}

pub fn wire_clock() -> Result<Pattern> {
    let (pattern, _) = open(CLOCK)?;
    let view = whole(&pattern, 0)?;
    let tour = Tour::from(view, "Under another rule, WireWorld, cells are wires and electrons.")
        .to(8, view, 7.0, "A wire's cell lights up if one or two of its neighbours are lit.")
        .to(32, view, 7.0, "So one electron goes round the loop, and is copied at the fork.")
        .to(112, view, 7.0, "That is a clock, which ticks every eight generations.");
    Ok(tour.and_wait().of(pattern))
}

pub fn ant() -> Result<Pattern> {
    let (pattern, view) = open(ANT)?;
    let tour = Tour::from(
        view(0, 0, 16.0),
        "An ant turns right on an empty cell and left on a full one, and flips each.",
    )
    .to(24, view(0, 0, 16.0), 6.0, "That is its whole rule.")
    .to(470, view(0, 0, 30.0), 7.0, "At first it draws small, neat shapes.")
    .to(10_000, whole(&pattern, 10_000)?, 11.0, "Then it wanders for ten thousand steps.")
    .to(
        13_000,
        whole(&pattern, 13_000)?,
        9.0,
        "And then it builds a highway, for ever. No one has proved that it always must.",
    );
    Ok(tour.and_wait().of(pattern))
}
