//! A machine that adds two numbers of four bits.

use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use lifelapse_core::{Cell, Snapshot, Universe, commentary::probe};

use crate::{
    circuit::{Circuit, PERIOD, Site, Wire},
    track::{Heading, snapshot_of},
};

const SE: Heading = Heading::SE;
const SW: Heading = Heading::SW;

/// The number of bits in each input.
pub const BITS: usize = 4;

/// Each bit's circuit is this many sites each way from the last, which puts it to the left.
const SPACING: i64 = 15;

/// One bit of an input, which is 0 while an eater stands in front of its gun.
#[derive(Clone, Debug)]
pub struct Switch {
    /// The eater's cells.
    pub eater: Vec<Cell>,
    /// A place on the wire beyond the eater, which gliders pass while the bit is 1.
    pub probe: Cell,
}

/// The adder's cells, and where its inputs and its outputs are. Lists of bits begin with the lowest.
#[derive(Clone, Debug)]
pub struct Adder {
    /// The machine before it has run, with every input at 1.
    cells: Vec<Cell>,
    /// The switches of the two inputs.
    pub inputs: [Vec<Switch>; 2],
    /// For each bit of the sum, a place that gliders pass while it is 1.
    pub outputs: Vec<Cell>,
    /// A place where the lowest bit of the first input meets a gun's stream.
    pub gate: Cell,
}

impl Adder {
    /// A switch may be changed in any generation that is a multiple of this.
    pub const PERIOD: u64 = PERIOD as u64;
    /// The sum is right this many generations after the inputs have changed.
    pub const DELAY: u64 = 512 * Self::PERIOD;

    /// Returns the adder, which is laid out the first time that it is asked for.
    pub fn get() -> Result<&'static Self> {
        static ADDER: LazyLock<Result<Adder>> = LazyLock::new(|| {
            Circuit::lay_out(None, describe).map(|(adder, cells)| Adder { cells, ..adder })
        });
        ADDER.as_ref().map_err(|cause| anyhow!("the adder could not be laid out: {cause:#}"))
    }

    /// Returns the machine before it has run, set to add the low four bits of these numbers.
    pub fn adding(&self, numbers: [u8; 2]) -> Snapshot {
        let mut cells = self.cells.clone();
        for (switches, number) in self.inputs.iter().zip(numbers) {
            let closed = switches.iter().enumerate().filter(|(bit, _)| number >> bit & 1 == 0);
            cells.extend(closed.flat_map(|(_, switch)| &switch.eater));
        }
        snapshot_of(&cells)
    }

    /// Reads the sum from the cells.
    pub fn sum(&self, universe: &Universe) -> u8 {
        self.outputs.iter().rev().fold(0, |sum, &place| 2 * sum + u8::from(probe(universe, place)))
    }
}

impl Switch {
    /// The place of the label that shows the bit.
    pub fn label(&self) -> Cell {
        self.probe.offset(-190, 0)
    }

    /// Whether the bit is 1, in a generation that is a multiple of the period.
    pub fn is_open(&self, universe: &Universe) -> bool {
        self.eater.iter().any(|&cell| universe.state(cell) == 0)
    }
}

/// The site of a bit's circuit that is so far from its first gate.
fn site_of(bit: usize, [right, left]: [i64; 2]) -> Site {
    Site(right - SPACING * bit as i64, left + SPACING * bit as i64)
}

fn describe(circuit: &mut Circuit) -> Result<Adder> {
    let mut adder = Adder {
        cells: Vec::new(),
        inputs: Default::default(),
        outputs: Vec::new(),
        gate: site_of(0, [0, 0]).centre(),
    };
    let mut carry = None;
    for bit in 0..BITS {
        let mut wires = Vec::new();
        for (switches, height) in adder.inputs.iter_mut().zip([-18, -9]) {
            let wire = circuit.one(site_of(bit, [height + 3, height - 4]), SW);
            let (wire, eater) = circuit.switch(wire);
            switches.push(Switch { eater, probe: wire.site.centre() });
            wires.push(circuit.straight(wire, 2));
        }
        wires.extend(carry.take());
        let [sum, carried] = add_bits(circuit, &wires, |place| site_of(bit, place))?;
        adder.outputs.push(show(circuit, sum, site_of(bit, [16, 15]))?);
        carry = Some(carried);
    }
    if let Some(carry) = carry {
        adder.outputs.push(show(circuit, carry, site_of(BITS, [16, 15]))?);
    }
    Ok(adder)
}

/// Adds two or three bits, and returns the sum and the carry.
fn add_bits(
    circuit: &mut Circuit,
    bits: &[Wire],
    at: impl Fn([i64; 2]) -> Site,
) -> Result<[Wire; 2]> {
    let mut rows = circuit.begin_count(bits[0], at([0, 0]), 2)?;
    let rest = circuit.count(bits[1], &mut rows)?;
    circuit.eat(rest);
    let three = bits.get(2).map(|&carry| circuit.count(carry, &mut rows)).transpose()?;
    let (none, under_two) = (rows[0], rows[1]);
    let [two_or_more, carry] = circuit.split(under_two, at([11, 3]), SE)?;
    let two = match three {
        Some(three) => circuit.unless([two_or_more, three], at([11, 8]), [SW, SE])?,
        None => two_or_more,
    };
    let not_two = circuit.not(two, none, at([11, 11]), [SW, SE])?;
    Ok([circuit.unless([not_two, none], at([16, 11]), [SE, SW])?, carry])
}

/// Ends a wire with a straight stretch, and returns the middle of that.
fn show(circuit: &mut Circuit, wire: Wire, site: Site) -> Result<Cell> {
    let wire = circuit.lead(wire, site, SW)?;
    let wire = circuit.straight(wire, 3);
    circuit.eat(wire);
    Ok(site.toward(SW, 1).centre())
}
