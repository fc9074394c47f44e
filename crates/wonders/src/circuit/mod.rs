//! Laying out circuits of guns, eaters and reflectors.
//!
//! A signal is a stream of gliders with period 120. Where two streams cross, their timing decides
//! whether they pass or vanish, and vanishing is the only logic: each stream goes on as "this and not
//! the other". Every glider meets the same fate whatever came before it, so a circuit is safe however
//! its inputs change.
//!
//! A description names each gate, its site and the wires that go into it. The guns' phases, the wires'
//! ways and every crossing's timing are worked out here.

mod floor;
mod parts;
mod splitter;

use anyhow::{Context, Result};
use lifelapse_core::Cell;

use self::{
    floor::{Floor, PITCH},
    parts::{Crossing, Gun, Reflector},
    splitter::SPLITTER,
};
pub use self::{
    floor::{Site, Wire},
    parts::PERIOD,
};
use crate::track::{Heading, Track};

/// A gate's gun is this many diagonal steps before the stream that it fires across.
const GUN_DISTANCE: i64 = 40;

/// The place where a wire that is not laid yet will stop another.
#[must_use = "the loop must be closed"]
pub struct Socket {
    stopped: Wire,
    heading: Heading,
}

pub struct Circuit {
    floor: Floor,
    cells: Vec<Cell>,
    /// Whether gates are only claiming their sites, so that no wire is laid where one will stand.
    is_planning: bool,
}

impl Circuit {
    /// Lays out what `describe` says, and returns its result and the cells. If `repeat` is given, the
    /// circuit may tile the plane in squares of that many cells.
    pub fn lay_out<T>(
        repeat: Option<i64>,
        describe: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Cell>)> {
        let mut circuit = Self { floor: Floor::default(), cells: Vec::new(), is_planning: true };
        circuit.floor.repeat = repeat.map(|cells| cells / (2 * PITCH));
        describe(&mut circuit)?;
        (circuit.is_planning, circuit.cells) = (false, Vec::new());
        Ok((describe(&mut circuit)?, circuit.cells))
    }

    /// A gun, whose wire is always 1.
    pub fn one(&mut self, site: Site, heading: Heading) -> Wire {
        let wire = Wire { site, heading, time: 0, colour: 0 };
        self.fire_at(wire.ahead(1));
        self.floor.take(wire.ahead(1).site);
        self.door_out(wire.ahead(2))
    }

    /// Ends a wire in an eater, where it is.
    pub fn eat(&mut self, wire: Wire) {
        self.floor.take(wire.site);
        self.cells.extend(parts::eater(wire.track(), wire.heading.place_of(wire.site.centre())[1]));
    }

    /// Takes a wire straight through its site, and returns an eater that would stop it there. In a
    /// generation that is a multiple of the period, that can be put down or taken away safely.
    pub fn switch(&mut self, wire: Wire) -> (Wire, Vec<Cell>) {
        self.floor.take(wire.site);
        let (track, step) = (wire.track(), wire.heading.place_of(wire.site.centre())[1]);
        // The eater is halfway between two gliders.
        let steps = (-wire.time).rem_euclid(PERIOD) / 4 - PERIOD / 8;
        (self.door_out(wire.ahead(1)), parts::eater(track, step + steps))
    }

    /// Crosses two wires at a site, which they enter with these headings. Returns "the first and not
    /// the second", and "the second and not the first".
    pub fn cross(
        &mut self,
        [one, other]: [Wire; 2],
        site: Site,
        headings: [Heading; 2],
    ) -> Result<[Wire; 2]> {
        let one = self.lead(one, site, headings[0])?;
        let other = self.wire_to(other, (site, headings[1]), false, |it| vanish(one, it))?;
        self.floor.take(site);
        Ok([one, other].map(|wire| self.door_out(wire.ahead(1))))
    }

    /// Returns "the first and not the second".
    pub fn unless(&mut self, wires: [Wire; 2], site: Site, headings: [Heading; 2]) -> Result<Wire> {
        let [kept, rest] = self.cross(wires, site, headings)?;
        self.eat(rest);
        Ok(kept)
    }

    /// Fires a gun across a wire, with the second heading. Returns "not the wire", in the colour that
    /// suits the `partner` which it is to cross later.
    pub fn not(
        &mut self,
        wire: Wire,
        partner: Wire,
        site: Site,
        headings: [Heading; 2],
    ) -> Result<Wire> {
        let wire = self.lead(wire, site, headings[0])?;
        let gun = self.gun_across(wire, partner, headings[1])?;
        self.unless([gun, wire], site, [headings[1], headings[0]])
    }

    /// Places a gun whose stream would vanish with `wire` at that wire's site, and returns the stream
    /// as it enters there.
    fn gun_across(&mut self, wire: Wire, partner: Wire, heading: Heading) -> Result<Wire> {
        // Streams of different colours have four times as many ways to vanish.
        let colour = 1 - partner.colour;
        let streams = (-PERIOD / 2..PERIOD / 2).map(|later| Wire {
            heading,
            time: wire.time + later,
            colour,
            ..wire
        });
        let stream = streams
            .filter(|&it| vanish(wire, it))
            .max_by_key(|&it| ways_to_vanish(it, partner))
            .context("parallel streams do not cross")?;
        self.fire_at(stream);
        Ok(stream)
    }

    /// Begins to count wires that are 1, with the `first`. Guns fire so many `rows` south-east, two sites
    /// apart from `corner` on. Each wire goes across them, and stops the first that is still going. So
    /// the nth row is "fewer than n".
    pub fn begin_count(&mut self, first: Wire, corner: Site, rows: i64) -> Result<Vec<Wire>> {
        let first = self.lead(first, corner, Heading::SW)?;
        let row = |index| self.gun_across(first.ahead(2 * index), first, Heading::SE);
        let mut rows: Vec<_> = (0..rows).map(row).collect::<Result<_>>()?;
        let rest = self.count(first, &mut rows)?;
        self.eat(rest);
        Ok(rows)
    }

    /// Takes a wire across the `rows` where they are, and returns what is left of it.
    pub fn count(&mut self, mut wire: Wire, rows: &mut [Wire]) -> Result<Wire> {
        for row in rows {
            let crossed = self.cross([*row, wire], row.site, [Heading::SE, Heading::SW])?;
            [*row, wire] = crossed.map(|it| self.straight(it, 1));
        }
        Ok(wire)
    }

    /// Returns two copies of "not the wire", which leave side by side at right angles to it.
    pub fn split(&mut self, wire: Wire, site: Site, heading: Heading) -> Result<[Wire; 2]> {
        let wire = self.lead(wire, site.toward(heading, -3), heading)?.ahead(3);
        // The splitter is moved onto the wire's lane, in such a way that its first stream is on a lane too.
        let placed = |by| {
            SPLITTER.map(|it| {
                it.moved(by).turned(heading).moved(site.centre()).delayed(wire.time + 4 * by.y)
            })
        };
        let shifts = (-1..=1).map(|steps| Cell::new(wire.colour + steps, steps));
        let fits = |streams: &[Track; 2]| Wire::of(streams[0], site).colour == 1 - wire.colour;
        let [first, second] = shifts.map(placed).find(fits).context("the splitter fits no lane")?;
        let [step_of_first, step_of_second] =
            [first, second].map(|it| it.heading.place_of(site.centre())[1]);
        self.fire(Gun { track: first, step: step_of_first - 2 * PITCH, is_mirrored: false });
        // The second gun's body must lie on the side away from the wire.
        let guns = [false, true].map(|is_mirrored| Gun {
            track: second,
            step: step_of_second - 2 * PITCH,
            is_mirrored,
        });
        let clearance = |gun: &Gun| {
            gun.envelope()
                .into_iter()
                .map(|it| (heading.place_of(it)[0] - wire.track().lane).abs())
                .min()
        };
        self.fire(guns.into_iter().max_by_key(clearance).context("there is no gun")?);

        let beyond = site.toward(heading, 1);
        let turn = Reflector::new(
            second,
            first.heading,
            first.heading.place_of(beyond.centre())[0] + 1 - wire.colour,
        );
        let turn = turn.context("the splitter's second stream is of the wrong colour")?;
        self.cells.extend(turn.cells());
        for (along, aside) in (-3..=1).flat_map(|along| [(along, 0), (along, -1)]) {
            self.floor.take(site.toward(heading, along).toward(first.heading, aside));
        }
        Ok([Wire::of(first, site), Wire::of(turn.exit, beyond)]
            .map(|it| self.door_out(it.ahead(1))))
    }

    /// Takes a wire straight through so many sites, which no other wire may cross.
    pub fn straight(&mut self, wire: Wire, sites: i64) -> Wire {
        self.wind(wire, wire.heading, [1, sites])
    }

    /// Winds a wire to and fro from where it is, in lanes of this many sites, each to one `side` of the
    /// last. That delays it, and fills an area with its gliders.
    pub fn wind(&mut self, mut wire: Wire, side: Heading, [lanes, length]: [i64; 2]) -> Wire {
        let ways = [wire.heading, wire.heading.turned(Heading::NW)];
        for index in 0..lanes * length {
            let (lane, place) = (index / length, index % length);
            let heading = if place + 1 == length && lane + 1 < lanes {
                side
            } else {
                ways[lane as usize % 2]
            };
            self.floor.take(wire.site);
            let (next, reflector) = wire.leaving(heading);
            self.cells.extend(reflector.iter().flat_map(Reflector::cells));
            wire = next;
        }
        self.door_out(wire)
    }

    /// Takes `wire` across a site at which a wire that is laid later will stop it.
    pub fn socket(
        &mut self,
        wire: Wire,
        site: Site,
        headings: [Heading; 2],
    ) -> Result<(Wire, Socket)> {
        let stopped = self.lead(wire, site, headings[0])?;
        self.floor.take(site);
        Ok((self.door_out(stopped.ahead(1)), Socket { stopped, heading: headings[1] }))
    }

    /// Closes a loop. If `periods` is given, a change takes exactly so many to go round it.
    pub fn close(
        &mut self,
        wire: Wire,
        Socket { stopped, heading }: Socket,
        periods: Option<i64>,
    ) -> Result<()> {
        let is_right = |wire: Wire| {
            periods.is_none_or(|it| (wire.time - stopped.time - it * PERIOD).abs() < PERIOD / 2)
                && vanish(stopped, wire)
        };
        let wire = self.wire_to(wire, (stopped.site, heading), periods.is_some(), is_right)?;
        self.eat(wire.ahead(1));
        Ok(())
    }

    /// Leads a wire to a site, at any time.
    pub fn lead(&mut self, wire: Wire, site: Site, heading: Heading) -> Result<Wire> {
        self.wire_to(wire, (site, heading), false, |_| true)
    }

    fn wire_to(
        &mut self,
        mut wire: Wire,
        goal: (Site, Heading),
        is_exact: bool,
        wanted: impl Fn(Wire) -> bool,
    ) -> Result<Wire> {
        let (site, heading) = goal;
        if self.is_planning {
            self.floor.keep_clear(site.toward(heading, -1), heading.turned(Heading::NW));
            return Ok(Wire { site, heading, ..wire });
        }
        let from = wire.site;
        let failure = || format!("there is no way for a wire from {from:?} to {site:?}");
        loop {
            let way = self.floor.way(wire, goal, is_exact, &wanted).with_context(failure)?;
            // A wire is searched for again before it crosses itself, so that this is timed like any crossing.
            let length = self.floor.clear_length(wire, &way);
            for &heading in &way[..length] {
                let (next, reflector) = self.floor.lay(wire, heading).with_context(failure)?;
                self.cells.extend(reflector.iter().flat_map(Reflector::cells));
                wire = next;
            }
            if length == way.len() {
                return Ok(wire);
            }
        }
    }

    /// Notes that a wire leaves a gate here, so that others keep out of its way.
    pub fn door_out(&mut self, wire: Wire) -> Wire {
        self.floor.keep_clear(wire.site, wire.heading);
        wire
    }

    /// Places the gun for a stream, just before that stream's site.
    fn fire_at(&mut self, stream: Wire) {
        let step = stream.heading.place_of(stream.site.centre())[1] - GUN_DISTANCE;
        self.fire(Gun { track: stream.track(), step, is_mirrored: false });
    }

    fn fire(&mut self, gun: Gun) {
        if self.is_planning {
            gun.envelope().into_iter().for_each(|cell| self.floor.take(Site::of(cell)));
        } else {
            self.cells.extend(gun.cells());
        }
    }
}

/// The fewest times in a period at which two wires could vanish, of the two ways in which they can cross.
///
/// A wire's route changes its time only by multiples of eight, and by two for each turn to the right.
fn ways_to_vanish(wire: Wire, other: Wire) -> usize {
    let ways = |turn| {
        let heading = other.heading.turned(turn);
        let time = wire.time + 2 * heading.from(wire.heading).quarters();
        (0..PERIOD)
            .step_by(8)
            .filter(|later| vanish(other, Wire { heading, time: time + later, ..wire }))
            .count()
    };
    ways(Heading::SW).min(ways(Heading::NE))
}

fn vanish(one: Wire, other: Wire) -> bool {
    Crossing::of(one.passing(), other.passing()) == Crossing::Vanish
}
