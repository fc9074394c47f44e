//! The grid of sites that a circuit is laid out on, and finding a way across it for a wire.

use std::{cmp::Reverse, collections::BinaryHeap, iter, mem};

use lifelapse_core::Cell;
use rustc_hash::{FxHashMap, FxHashSet};

use super::parts::{Crossing, PERIOD, Reflector};
use crate::track::{Heading, Track};

/// The diagonal steps from each site to the next. A site has room for a reflector.
pub const PITCH: i64 = 32;

/// What the search charges for a site, and on top of that for a turn and for being before a gate's door.
const COSTS: (u32, u32, u32) = (2, 14, 8);

/// The search keeps a wire off this many of its own latest sites.
const MEMORY: usize = 32;

/// Far from its goal, the search tries a site at only this many times, since the time can be put right later.
const FAR_TIMES: u32 = 4;
const NEAR_COST: u32 = 120;

/// The search gives up after this many steps.
const MAX_STEPS: usize = 1 << 21;

/// A place for a part, counted to the south-east and to the south-west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site(pub i64, pub i64);

impl Site {
    pub fn of(Cell { x, y }: Cell) -> Self {
        let nearest = |cells: i64| (cells + PITCH).div_euclid(2 * PITCH);
        Self(nearest(x + y), nearest(y - x))
    }

    pub fn centre(self) -> Cell {
        Cell::new(PITCH * (self.0 - self.1), PITCH * (self.0 + self.1))
    }

    pub fn toward(self, heading: Heading, sites: i64) -> Self {
        let Cell { x, y } = heading.turn(Cell::new(sites, 0));
        Self(self.0 + x, self.1 + y)
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

/// The open end of a wire. A stream of gliders on it is a 1, and none is a 0.
#[derive(Clone, Copy, Debug)]
#[must_use = "a wire must end in a gate or an eater"]
pub struct Wire {
    /// The site that the wire is about to enter.
    pub site: Site,
    pub heading: Heading,
    /// When one of its gliders reaches that site's centre.
    pub time: i64,
    /// Its lane is this many, 0 or 1, from the sites' centres. No reflector changes that.
    pub colour: i64,
}

impl Wire {
    pub fn track(self) -> Track {
        self.passing().moved(self.site.centre())
    }

    pub fn of(track: Track, site: Site) -> Self {
        let (heading, time) = (track.heading, track.arrival(site.centre()));
        Self { site, heading, time, colour: track.lane - heading.place_of(site.centre())[0] }
    }

    pub fn ahead(self, sites: i64) -> Self {
        Self {
            site: self.site.toward(self.heading, sites),
            time: self.time + 4 * PITCH * sites,
            ..self
        }
    }

    /// Returns the wire beyond its site, which it leaves with this heading, and any reflector for that.
    pub fn leaving(self, heading: Heading) -> (Self, Option<Reflector>) {
        let reflector = Reflector::new(
            self.track(),
            heading,
            heading.place_of(self.site.centre())[0] + self.colour,
        );
        (reflector.as_ref().map_or(self, |it| Self::of(it.exit, self.site)).ahead(1), reflector)
    }

    /// Its track, as seen from its site's centre.
    pub fn passing(self) -> Track {
        Track { heading: self.heading, lane: self.colour, time: self.time }
    }
}

#[derive(Default)]
pub struct Floor {
    /// For a circuit that tiles the plane, the width of its square in pairs of sites.
    pub repeat: Option<i64>,
    /// The sites that no wire may enter.
    taken: FxHashSet<Site>,
    /// The sites near a gate's doors, which wires avoid so as not to shut others out.
    /// Each has its distance from the door.
    doorways: FxHashMap<Site, i64>,
    /// For each diagonal of a site, the track of any wire that goes straight through.
    wires: FxHashMap<Site, [Option<Track>; 2]>,
}

/// A step of the search: a wire, the index of the step before, and the cost so far.
type Step = (Wire, usize, u32);

impl Floor {
    /// The site that stands for all the copies of this one.
    fn key(&self, site: Site) -> Site {
        let Some(repeat) = self.repeat else { return site };
        let squares = site.1.div_euclid(repeat) * repeat;
        Site((site.0 - squares).rem_euclid(2 * repeat), site.1 - squares)
    }

    pub fn take(&mut self, site: Site) {
        self.taken.insert(self.key(site));
    }

    /// Notes that a wire must come or go by the sites beyond `site`.
    pub fn keep_clear(&mut self, site: Site, heading: Heading) {
        for sites in 0..4 {
            let distance =
                self.doorways.entry(self.key(site.toward(heading, sites))).or_insert(sites);
            *distance = sites.min(*distance);
        }
    }

    /// Whether `wire` may go through its site, and leave with this heading.
    fn admits(&self, wire: Wire, heading: Heading) -> bool {
        let (site, axis) = (self.key(wire.site), heading.axis());
        let passes = |other| Crossing::of(wire.passing(), other) == Crossing::Pass;
        !self.taken.contains(&site)
            && self.wires.get(&site).is_none_or(|wires| {
                heading == wire.heading
                    && wires[axis].is_none()
                    && wires[1 - axis].is_none_or(passes)
            })
    }

    /// Takes `wire` through its site. Returns `None` if that has no room for it.
    pub fn lay(&mut self, wire: Wire, heading: Heading) -> Option<(Wire, Option<Reflector>)> {
        self.admits(wire, heading).then(|| {
            match heading == wire.heading {
                true => {
                    self.wires.entry(self.key(wire.site)).or_default()[heading.axis()] =
                        Some(wire.passing())
                }
                false => self.take(wire.site),
            }
            wire.leaving(heading)
        })
    }

    /// How many sites of a way can be laid before it comes near to crossing itself or one of its copies.
    pub fn clear_length(&self, start: Wire, way: &[Heading]) -> usize {
        let mut visited = FxHashSet::default();
        let mut sites = way
            .iter()
            .scan(start.site, |site, &heading| Some(mem::replace(site, site.toward(heading, 1))));
        let crossing = sites.position(|site| !visited.insert(self.key(site)));
        crossing.map_or(way.len(), |index| index.saturating_sub(MEMORY / 2).max(1))
    }

    /// Finds a way to a site and a heading that arrives at a time that is `wanted`, and
    /// returns the heading with which it leaves each site. Turns and detours are what change the time.
    /// Times are told apart only within a period, unless the search `is_exact`.
    pub fn way(
        &self,
        start: Wire,
        (site, heading): (Site, Heading),
        is_exact: bool,
        wanted: impl Fn(Wire) -> bool,
    ) -> Option<Vec<Heading>> {
        // The distance is overrated, which finds a good way far sooner than the best.
        let least = |wire: Wire| {
            let sites = (wire.site.0 - site.0).abs() + (wire.site.1 - site.1).abs();
            (COSTS.0 + 1) * sites as u32 + COSTS.1 * u32::from(wire.heading != heading)
        };
        let mut steps: Vec<Step> = vec![(start, 0, 0)];
        let (mut open, mut seen) = (BinaryHeap::from([(Reverse(0), 0)]), FxHashSet::default());
        let mut visits = FxHashMap::default();
        while let Some((_, index)) = open.pop().filter(|_| steps.len() < MAX_STEPS) {
            let (wire, _, cost) = steps[index];
            let back = |&index: &usize| (index > 0).then(|| steps[index].1);
            let path = iter::successors(Some(index), back).map(|index| steps[index].0);
            if (wire.site, wire.heading) == (site, heading) && wanted(wire) {
                let headings = Vec::from_iter(path.map(|wire| wire.heading));
                return Some(headings.into_iter().rev().skip(1).collect());
            }
            let time = if is_exact { wire.time } else { wire.time.rem_euclid(PERIOD) };
            if path.skip(1).take(MEMORY).any(|it| it.site == wire.site)
                || !seen.insert((wire.site, wire.heading, time))
            {
                continue;
            }
            let visits = visits.entry((wire.site, wire.heading)).or_insert(0);
            *visits += 1;
            if *visits > FAR_TIMES && least(wire) > NEAR_COST && !is_exact {
                continue;
            }
            let door = self.doorways.get(&self.key(wire.site));
            if door == Some(&0) && index > 0 && wire.site != site.toward(heading, -1) {
                continue;
            }
            let cost = cost + COSTS.0 + COSTS.2 * u32::from(door.is_some());
            for heading in [Heading::SE, Heading::SW, Heading::NE].map(|by| wire.heading.turned(by))
            {
                if self.admits(wire, heading) {
                    let (next, cost) = (
                        wire.leaving(heading).0,
                        cost + COSTS.1 * u32::from(heading != wire.heading),
                    );
                    open.push((Reverse(cost + least(next)), steps.len()));
                    steps.push((next, index, cost));
                }
            }
        }
        None
    }
}
