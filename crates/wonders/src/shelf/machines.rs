//! The tours of this crate's own machines.

use anyhow::{Context, Result};
use lifelapse_core::{
    Cell, CellRect, Clip, Deadline, Pattern, Rule, Snapshot,
    commentary::{Annotation, Figure, Spot},
    job::{Job, Progress},
    numbers::{counted, grouped},
};
use lifelapse_film::words;

use super::tour::{Tour, View};
use crate::{
    Fleet, FleetPlanner,
    adder::Adder,
    meta::{self, PERIOD, SIDE},
};

/// The width of the view in which a fleet's first collisions are shown, in cells.
const CLOSE: f64 = 150.0;

impl Fleet {
    /// Returns the gliders, with a tour that watches them build.
    pub fn toured(&self) -> Pattern {
        let near = View::of(self.picture.with_margin(12));
        let far = self.cells.bounds().map_or(near, View::of);
        let first = if near.1 > CLOSE { View(self.early_block, CLOSE) } else { near };
        let seconds = (self.generations as f64 / 120.0).clamp(3.0, 14.0).round();
        let caption = format!("Here are {} gliders, and nothing else.", grouped(self.gliders()));
        let result = format!("They have left {}, for good.", counted(self.blocks, "block"));
        let tour = Tour::from(View(near.0, far.1.clamp(near.1, 4.0 * near.1)), &caption)
            .to(self.generations / 16, first, 3.0, "Two by two, they collide.")
            .to(self.generations / 6, first, 3.0, "Each pair leaves a block.")
            .to(self.generations / 2, near, seconds / 2.0, "Each pair leaves a block.")
            .to(self.generations, near, seconds / 2.0, &result)
            .and_wait();
        tour.of(self.cells.clone().into())
    }
}

/// Plans the fleet for a picture, and returns it with its tour.
pub fn built(picture: &Snapshot) -> Result<Pattern> {
    let mut planner = FleetPlanner::new(picture)?;
    loop {
        if let Progress::Done(fleet) = planner.advance(Deadline::NEVER)? {
            return Ok(fleet.toured());
        }
    }
}

pub fn fleet() -> Result<Pattern> {
    built(&written("Life")?)
}

pub fn written(text: &str) -> Result<Snapshot> {
    Ok(words::pattern(text, words::DEFAULT_SIZE, Rule::LIFE)?.snapshot)
}

pub fn small_fleet() -> Result<Snapshot> {
    Ok(built(&"3o$3o$3o!".parse::<Pattern>()?.snapshot)?.snapshot)
}

pub fn glider_of_gliders() -> Result<Snapshot> {
    let glider: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let cell = |(column, row): (i64, i64)| {
        glider.map(|(x, y)| (Cell::new(6 * column + x, 6 * row + y), 1))
    };
    Ok(Snapshot::from_cells(Rule::LIFE, glider.into_iter().flat_map(cell))?)
}

/// A label at `place` that shows the number whose binary digits are at `probes`, the lowest first.
fn readout(words: &str, place: Cell, probes: &[Cell]) -> Annotation {
    let offset = |probe: &Cell| format!("{},{}", probe.x - place.x, probe.y - place.y);
    let text = format!("{words}#[{}]", Vec::from_iter(probes.iter().rev().map(offset)).join(" "));
    Annotation::new(Figure::Label(text), vec![Spot::middle_of(place)], 0.125)
}

pub fn adder() -> Result<Pattern> {
    let adder = Adder::get()?;
    let (cells, mut labels) = (adder.adding([5, 7]), Vec::new());
    let right = adder.outputs[0].x + 900;
    for (switches, sign) in adder.inputs.iter().zip(["", "+ "]) {
        labels.extend(switches.iter().map(|it| readout("", it.label(), &[it.probe])));
        let probes = Vec::from_iter(switches.iter().map(|it| it.probe));
        labels.push(readout(sign, Cell::new(right, probes[0].y), &probes));
    }
    labels.extend(adder.outputs.iter().map(|&probe| readout("", probe.offset(0, 260), &[probe])));
    labels.push(readout("= ", Cell::new(right, adder.outputs[0].y + 260), &adder.outputs));

    let bounds = cells.bounds().context("the adder has no cells")?;
    let all = View::of(CellRect { right: right + 100, bottom: bounds.bottom + 250, ..bounds });
    let gun = |bit: usize| View(adder.inputs[0][bit].probe.offset(64, -64), 250.0);
    let gate = View(adder.gate, 200.0);
    let mut tour = Tour::from(gun(0), "This machine is made of guns, eaters and mirrors.")
        .to(720, gun(0), 6.0, "A stream of gliders stands for a 1.")
        .to(1200, gun(1), 3.0, "An eater stops the stream, and that is a 0.")
        .to(1560, gun(1), 3.0, "An eater stops the stream, and that is a 0.")
        .to(4800, gate, 3.0, "Where two streams meet, both vanish. That is all the logic there is.")
        .to(5400, gate, 6.0, "Where two streams meet, both vanish. That is all the logic there is.")
        .to(15_360, all, 6.0, "Four such circuits add two numbers, digit by digit.")
        .to(
            Adder::DELAY,
            all,
            6.0,
            "The labels read the streams. Press a digit at the top to change it.",
        )
        .and_wait();
    tour.0.annotations = labels;
    Ok(tour.of(cells.into()))
}

pub fn life_in_life() -> Result<Pattern> {
    let board: Pattern =
        "#CXRLE Pos=-2,-2\nx = 3, y = 3, rule = B3/S23:P7,7\nbo$2bo$3o!".parse()?;
    let cells = meta::metafy(&board.snapshot)?;
    // The zoom begins on a glider in the middle of the live cell (0, 0).
    let around = CellRect::around(Cell::new(SIDE / 2, SIDE / 2), 36, 36);
    let glider = Clip::cut(&cells, around)?.cells().cells()?.first().context("the lamp is dark")?.0;
    let along = |steps: i64, width| View(glider.offset(steps, steps + 1), width);
    let cell = around.centre();
    let (circuit, rule) = (
        "They are a lamp, in one large circuit.",
        "It counts the lit circuits around it, by Life's own rule.",
    );
    let legs = [
        (24, along(6, 30.0), 3.0, "This is one glider."),
        (120, along(30, 110.0), 3.5, "It is one of thousands."),
        (600, along(60, 400.0), 3.5, "It is one of thousands."),
        (2880, View(cell, 1500.0), 3.5, circuit),
        (15_360, View(cell, 5500.0), 3.5, circuit),
        (PERIOD / 2, View(cell, 14_000.0), 3.5, rule),
        (PERIOD, View(cell, 22_000.0), 3.5, rule),
        (2 * PERIOD, View(cell, 28_000.0), 3.0, "So each circuit is a cell."),
    ];
    let tour = Tour::from(along(0, 20.0), "This is one glider.");
    let leg = |tour: Tour, (generation, view, seconds, caption)| {
        tour.to(generation, view, seconds, caption).steadily()
    };
    let mut tour = legs.into_iter().fold(tour, leg);
    // The lamps are full only at whole periods, so the tour lingers on each.
    for period in 3..=8 {
        let cells = (period - 2) as i64 * SIDE / 8;
        tour = tour.to(
            period * PERIOD,
            View(cell.offset(cells, cells), 28_000.0),
            1.0,
            "This is one glider.",
        );
        tour = tour.steadily().waiting(if period < 8 { 0.7 } else { 3.0 });
    }
    Ok(tour.of(cells.into()))
}
