//! Finding the spaceships in the arena, and taking them out to fly by arithmetic.

use std::sync::Arc;

use super::{
    Run,
    arena::{Arena, INSIDE},
    cluster::FLOTILLA_CELLS,
    grid::{GROUP_ROWS, Region, ones, rows_of},
    ships::Flight,
};
use crate::search::tally::Codes;

/// A small spaceship changes at most this many groups of a strip, and reaches at most `SHIP_ROWS`
/// rows up or down.
const SHIP_GROUPS: u32 = 4;
const SHIP_ROWS: usize = 7;

/// When a spaceship reaches the edge, others within this many cells of the edge are taken out too,
/// or they would be in its way.
const EDGE_CELLS: i64 = 48;

impl Run {
    /// Takes out known spaceships. It looks wherever a small area is changing with nothing else
    /// near.
    #[inline(always)]
    pub fn take_ships(&mut self) {
        for strip in ones(self.arena.changing.strips.into()) {
            let changing = self.arena.changing.groups[strip];
            for first in ones(changing & !(changing << 1)) {
                let length = (changing >> first).trailing_ones();
                if length > SHIP_GROUPS {
                    continue;
                }
                let Arena { cells, previous, .. } = &self.arena;
                let rows = (first + 1) * GROUP_ROWS..(first + length as usize - 1) * GROUP_ROWS;
                let mut born = rows.map(|y| (y, cells.row(strip, y) & !previous.row(strip, y)));
                if let Some((y, seeds)) = born.find(|&(_, seeds)| seeds != 0) {
                    self.take_ship::<2>((strip, y), seeds, None);
                }
            }
        }
    }

    /// Takes out the cluster around the lowest bit of `seeds`, if it is a spaceship that will meet
    /// none of those in flight. Given `codes`, it can learn a new spaceship, and otherwise it takes
    /// only known ones.
    #[inline(always)]
    fn take_ship<const DISTANCE: usize>(
        &mut self,
        row: (usize, usize),
        seeds: u32,
        codes: Option<&mut Codes>,
    ) -> Option<()> {
        let reach = if codes.is_some() { usize::MAX } else { SHIP_ROWS };
        let cluster =
            self.finder.grow::<DISTANCE>(&self.arena.cells, row, seeds, reach)?.bitmap()?;
        if let Some(codes) = codes {
            self.known.learn_ship(cluster.rows, codes);
        }
        let flight = Flight::new(
            Arc::clone(self.known.ship(cluster.rows)?),
            cluster.corner,
            self.flights.now,
        );
        if self.flights.may_meet(&flight) {
            return None;
        }
        self.arena.flip(cluster);
        self.flights.add(flight);
        Some(())
    }

    /// Takes out the spaceships that are near the arena's edge. It returns `None` if anything else
    /// is there.
    #[inline(always)]
    pub fn clear_edge(&mut self, codes: &mut Codes) -> Option<()> {
        match self.arena.changing.bounds() {
            Some(bounds) if !INSIDE.encloses(bounds) => self.take_edge_ships(codes),
            _ => Some(()),
        }
    }

    #[cold]
    fn take_edge_ships(&mut self, codes: &mut Codes) -> Option<()> {
        let outside = |arena: &Arena, rect| {
            let (mut inside, mut outside) = (Region::EMPTY, Region::EMPTY);
            inside.add_rect(rect);
            arena
                .occupied
                .strips()
                .for_each(|(strip, groups)| outside.add(strip, groups & !inside.groups[strip]));
            outside
        };
        let mut has_taken = false;
        for (strip, groups) in outside(&self.arena, INSIDE).strips() {
            for y in rows_of(groups) {
                while let seeds @ 1.. = self.arena.cells.row(strip, y) {
                    self.take_ship::<FLOTILLA_CELLS>((strip, y), seeds, Some(codes))
                        .or_else(|| self.take_ship::<2>((strip, y), seeds, Some(codes)))?;
                    has_taken = true;
                }
            }
        }
        let near = outside(&self.arena, INSIDE.grown(-EDGE_CELLS));
        for (strip, groups) in near.strips().filter(|_| has_taken) {
            for y in rows_of(groups & self.arena.changing.groups[strip]) {
                for x in ones(self.arena.cells.row(strip, y).into()) {
                    self.take_ship::<2>((strip, y), 1 << x, None);
                }
            }
        }
        Some(())
    }
}
