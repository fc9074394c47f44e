//! The circuit of one unit cell.
//!
//! A loop of gliders holds the cell's state. Eight copies of it wind across the middle of the cell, which
//! lights it, and then go to the eight neighbours. Once in each period a clock empties the loop, and
//! fills it again if the neighbours' count says so.

use anyhow::Result;
use lifelapse_core::{Cell, Edit};

use super::{PERIOD, SIDE};
use crate::{
    circuit::{self, Circuit, Site, Wire},
    track::{Heading, live_cells, moved, snapshot_of},
};

const SE: Heading = Heading::SE;
const SW: Heading = Heading::SW;
const NW: Heading = Heading::NW;
const NE: Heading = Heading::NE;

/// Each copy of the state winds through this many lanes of this many sites.
const LAMP: [i64; 2] = [6, 52];

/// The neighbour that each copy comes from, as its column and its row.
const NEIGHBOURS: [(i64, i64); 8] =
    [(-1, 1), (0, 1), (-1, 0), (1, 1), (-1, -1), (1, 0), (0, -1), (1, -1)];

/// A period begins this long after the clock has started, so that the lamps are full before it ends.
const HEAD_START: u64 = PERIOD * 5 / 32;

const CLOCK_GUN: Site = Site(-37, 28);

/// The cells of a unit, which reach into the squares around its own.
pub struct Unit {
    /// A dead cell and a live one, at the start of a period.
    pub states: [Vec<Cell>; 2],
    /// The eaters that take a neighbour's signals where there is no cell.
    pub rim: Vec<Cell>,
    /// Cells that are the same at the start of every period.
    pub signature: Vec<Cell>,
    /// Places that gliders pass at the start of a period exactly if the cell is alive.
    pub probes: Vec<Cell>,
    /// Two places in the clock. At the start of a period, gliders pass only the first.
    pub clock_probes: Vec<Cell>,
}

/// What the description gives besides the cells.
#[derive(Default)]
struct Extras {
    /// The eaters that stop the wires to the neighbours and the clock while the unit is prepared.
    holds: Vec<Cell>,
    clock_hold: Vec<Cell>,
    /// The eaters that force the loop to be empty, and to be full.
    forces: [Vec<Cell>; 2],
    rim: Vec<Cell>,
    probes: Vec<Cell>,
    clock_probes: Vec<Cell>,
}

impl Unit {
    /// Lays the circuit out, and runs it with its clock held until each state has filled its wires.
    pub fn new() -> Result<Self> {
        let (extras, cells) = Circuit::lay_out(Some(SIDE), describe)?;
        let centred = |cells: &[Cell]| moved(cells, Cell::new(SIDE / 2, SIDE / 2));
        let state = |force: &[Cell]| {
            let eaters = [&extras.holds, force].concat();
            let held = snapshot_of(&[&cells[..], &eaters, &extras.clock_hold].concat())
                .advanced(PERIOD)?;
            let ready =
                held.edited(&Edit::Draw(extras.clock_hold.clone(), 0))?.advanced(HEAD_START)?;
            let ready = live_cells(&ready.edited(&Edit::Draw(eaters, 0))?);
            anyhow::Ok(centred(&ready))
        };
        Ok(Self {
            states: [state(&extras.forces[0])?, state(&extras.forces[1])?],
            rim: centred(&extras.rim),
            signature: centred(&Vec::from_iter(
                cells.iter().copied().filter(|&it| Site::of(it) == CLOCK_GUN),
            )),
            probes: centred(&extras.probes),
            clock_probes: centred(&extras.clock_probes),
        })
    }
}

fn describe(circuit: &mut Circuit) -> Result<Extras> {
    let mut extras = Extras::default();
    let [not_tick, also_not_tick] = clock(circuit, &mut extras)?;

    // The loop's gun fires while the cell is dead.
    let dead = circuit.one(Site(-68, -8), SE);
    let (dead, set) = circuit.socket(dead, Site(-65, -8), [SE, SW])?;
    let (dead, kept) = circuit.socket(dead, Site(-62, -8), [SE, NE])?;
    let (dead, force_alive) = circuit.switch(dead);
    let [looping, alive] = circuit.split(dead, Site(-56, -8), SE)?;
    let (looping, force_dead) = circuit.switch(looping);
    extras.forces = [force_dead, force_alive];
    let tick = circuit.not(also_not_tick, looping, Site(-76, 3), [NE, SE])?;
    let looping = circuit.unless([looping, tick], Site(-59, -3), [NW, NE])?;
    circuit.close(looping, kept, None)?;

    let [for_lamps, for_itself] = circuit.split(alive, Site(-50, -3), SE)?;
    // The cell's own state must not reach the count until the clock's tick is over.
    let own = circuit.lead(for_itself, Site(-52, 5), NW)?;
    let own = circuit.wind(own, SW, [5, 20]);
    let mut neighbours = Vec::new();
    for (index, (wire, (right, down))) in
        (0..).zip(copies(circuit, for_lamps)?.into_iter().zip(NEIGHBOURS))
    {
        let start = circuit.lead(wire, Site(-26, LAMP[0] * index - 24), SE)?;
        let end = circuit.wind(start, SW, LAMP);
        extras
            .probes
            .extend([start.ahead(LAMP[1] / 2).site.centre(), end.site.toward(SE, 2).centre()]);
        let (end, hold) = circuit.switch(end);
        // Every unit is alike, so this wire is also the one that comes here from a neighbour.
        let square = Cell::new(right * SIDE, down * SIDE);
        neighbours.push(Wire { site: end.site.plus(Site::of(square)), ..end });
        extras.rim.extend(moved(&hold, square));
        extras.holds.extend(hold);
    }

    let corner = Site(-90, -18);
    // What follows the count is laid before the long wires, which would hem it in.
    let mut rows = circuit.begin_count(neighbours[0], corner, 4)?;
    let fewer = Vec::from_iter(rows.iter().map(|row| circuit.door_out(row.ahead(2 * 7))));
    circuit.eat(fewer[0]);
    // The cell lives with fewer than four neighbours, unless it has fewer than three. If it is alive,
    // then two will do.
    let own = circuit.not(own, fewer[1], Site(-84, 2), [NE, SE])?;
    let survives = circuit.unless([own, fewer[1]], Site(-80, -4), [SE, SW])?;
    let starves = circuit.unless([fewer[2], survives], Site(-74, -4), [SW, SE])?;
    let lives = circuit.unless([fewer[3], starves], Site(-69, -14), [SE, NE])?;
    let tick = circuit.not(not_tick, dead, Site(-53, -18), [NE, NW])?;
    let dies = circuit.not(lives, tick, Site(-64, -17), [SE, NE])?;
    let lives_now = circuit.unless([tick, dies], Site(-59, -21), [SW, SE])?;
    circuit.close(lives_now, set, None)?;
    for &wire in &neighbours[1..] {
        let rest = circuit.count(wire, &mut rows)?;
        circuit.eat(rest);
    }
    Ok(extras)
}

/// Returns two wires that are 0 during the tick, which is a short while in each period.
fn clock(circuit: &mut Circuit, extras: &mut Extras) -> Result<[Wire; 2]> {
    // The ring inverts its signal three times, so it changes each time that it has gone round.
    let ring = circuit.one(CLOCK_GUN, SE);
    let (ring, back) = circuit.socket(ring, Site(-33, 28), [SE, SW])?;
    let (ring, hold) = circuit.switch(ring);
    extras.clock_hold = hold;
    let start = circuit.lead(ring, Site(-26, 25), SE)?;
    let ring = circuit.wind(start, SW, [8, 51]);
    extras.clock_probes = [1, 3].map(|lane| start.ahead(25).site.toward(SW, lane).centre()).into();
    let [tap, round] = circuit.split(ring, Site(-42, 36), NW)?;
    let round = circuit.not(round, start, Site(-42, 24), [NE, SE])?;
    circuit.close(round, back, Some(PERIOD as i64 / circuit::PERIOD / 2))?;

    // The tick lasts from when a change reaches one wire until it has wound along the other.
    let [early, late] = circuit.split(tap, Site(-50, 30), NW)?;
    let late = circuit.lead(late, Site(-55, 25), NW)?;
    let late = circuit.wind(late, NE, [3, 16]);
    let tick = circuit.unless([early, late], Site(-68, 19), [NW, NE])?;
    circuit.split(tick, Site(-76, 19), NW)
}

/// Returns eight copies of "not the wire", in the order of the lamps.
fn copies(circuit: &mut Circuit, wire: Wire) -> Result<Vec<Wire>> {
    let mut wires = vec![wire];
    for (level, column) in [-46, -40, -34].into_iter().enumerate() {
        let spacing = 48 >> level;
        let sites = (0..).map(|index| Site(column, spacing * index + spacing / 2 - 26));
        let pairs = wires.into_iter().zip(sites).map(|(wire, site)| circuit.split(wire, site, NE));
        wires = pairs
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flat_map(|[near, far]| [far, near])
            .collect();
    }
    Ok(wires)
}
